// HTML’s character references, which Markdown has too.

const NAMED_CHARACTERS = new Map(
  Object.entries({
    ...{ amp: '&', lt: '<', gt: '>', quot: '"', apos: "'", nbsp: '\u00a0', ensp: '\u2002', emsp: '\u2003' },
    ...{ ndash: '–', mdash: '—', lsquo: '‘', rsquo: '’', ldquo: '“', rdquo: '”', hellip: '…', bull: '•' },
    ...{ sect: '§', para: '¶', copy: '©', reg: '®', trade: '™', euro: '€', pound: '£', times: '×', le: '≤', ge: '≥' },
  }),
);
const MAX_CODE_POINT = 0x10ffff;

/** Writes out numbered characters and the common named ones. The rest stay as they were typed. */
export function decodeEntities(text: string): string {
  if (!text.includes('&')) return text;
  return text.replace(/&(?:#(\d+|x[\da-f]+)|([a-z]+));/gi, (entity, digits?: string, name?: string) => {
    if (name) return NAMED_CHARACTERS.get(name) ?? entity;
    const codePoint = Number(`0${digits}`);
    return codePoint >= 0x20 && codePoint <= MAX_CODE_POINT ? String.fromCodePoint(codePoint) : entity;
  });
}
