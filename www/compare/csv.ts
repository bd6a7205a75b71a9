// The list of changes as a spreadsheet.
import type { AnchorlineViewer, ChangeEntry } from 'anchorline/viewer';

type Decisions = AnchorlineViewer['decisions'];

const HEADINGS = ['Place', 'Kind', 'About', 'Change', 'Original', 'Revised', 'Decision'];

/**
 * Where a spreadsheet could see a formula begin. One that expects semicolons or tabs ignores our
 * quotes, and starts a cell after each of those and after each line break.
 */
const FORMULA_START = /(^|[;\t\r\n])(?=(?:[^\S\t\r\n]|["\p{Cf}])*[=+\-@＝＋－＠])|^(?=[\t\r\n])/gu;

function cell(text: string): string {
  return `"${text.replace(FORMULA_START, "$1'").replaceAll('"', '""')}"`;
}

export function changesAsCsv(changes: readonly ChangeEntry[], { accepted, rejected }: Decisions): string {
  const decided = new Map<number, string>();
  for (const index of accepted) decided.set(index, 'accepted');
  for (const index of rejected) decided.set(index, 'rejected');
  const hasCredits = changes.some(({ authors }) => authors);
  const rows = changes.map(
    ({ place, kind, about, summary, oldText, newText, revisions, cause, authors, untracked }) => {
      const [decision = '', another] = new Set(
        (cause === undefined ? revisions : [cause]).map((index) => decided.get(index) ?? ''),
      );
      const credit = hasCredits ? [authors?.join(', ') ?? '', untracked ? 'yes' : 'no'] : [];
      return [
        place,
        kind,
        about ?? '',
        summary,
        oldText,
        newText,
        another === undefined ? decision : 'mixed',
        ...credit,
      ];
    },
  );
  const headings = hasCredits ? [...HEADINGS, 'Author', 'Untracked'] : HEADINGS;
  // Without the byte order mark, Excel does not read the file as UTF-8.
  return `\ufeff${[headings, ...rows].map((row) => `${row.map(cell).join(',')}\r\n`).join('')}`;
}
