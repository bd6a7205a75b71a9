// Sets a text out like a document, character for character.
import { element } from '../dom.js';

/** The browser lays out only the groups near the screen. An ordinary contract fits in the first. */
const GROUP_CHARACTERS = 30_000;

/** Strings are split into lines. Elements stay whole, so that the caller can go on changing them. */
export function fillSheet(sheet: HTMLElement, pieces: Iterable<string | HTMLElement>): void {
  const groups = document.createDocumentFragment();
  let group = groups.appendChild(element('div', 'group'));
  let size = 0;
  let line: HTMLElement | undefined;
  const startLine = (opening: string) => {
    if (size > GROUP_CHARACTERS) {
      group = groups.appendChild(element('div', 'group later'));
      size = 0;
    }
    const started = element('p', /^#{1,6} /.test(opening) ? 'heading' : '');
    started.dir = 'auto';
    return group.appendChild(started);
  };
  for (const piece of pieces) {
    for (const run of typeof piece === 'string' ? (piece.match(/[^\n]*\n+|[^\n]+/g) ?? []) : [piece]) {
      const text = typeof run === 'string' ? run : '';
      line ??= startLine(text);
      line.append(run);
      size += text.length;
      if (text.endsWith('\n')) line = undefined;
    }
  }
  sheet.replaceChildren(groups);
}
