// How an editor saved a text: its line ends, its byte order mark, and whether it stores accents apart from letters.

/** Pairs are tried, because normalising a whole text costs the square of its longest run of marks. */
const LETTER_AND_MARK = /\p{L}[\u0300-\u036f\u0653-\u0655\u1161-\u1175\u3099\u309a]/gu;
/** Enough to meet a common accent. Each costs a search of the other texts. */
const PAIRS_TRIED = 16;

export const lineEndOf = (text: string) => /\r?\n|\r/.exec(text)?.[0];

/** Whether an accent that `text` stores apart is stored with its letter in another of `texts`. */
function isDecomposed(text: string, _: number, texts: readonly string[]): boolean {
  let tried = 0;
  for (const [pair] of text.matchAll(LETTER_AND_MARK)) {
    const composed = pair.normalize();
    if (composed !== pair && texts.some((other) => !other.includes(pair) && other.includes(composed))) return true;
    if (++tried === PAIRS_TRIED) break;
  }
  return false;
}

/** The ways in which these texts were not all saved alike, by name. */
export function differencesOfSaving(texts: readonly string[]): string[] {
  const differ = (values: unknown[]) => new Set(values.filter((value) => value !== undefined)).size > 1;
  const ways = {
    'their line ends': differ(texts.map(lineEndOf)),
    'a byte order mark': differ(texts.map((text) => text.startsWith('\ufeff'))),
    'how accents are stored (NFC or NFD)': texts.some(isDecomposed),
  };
  return Object.entries(ways).flatMap(([name, differs]) => (differs ? [name] : []));
}
