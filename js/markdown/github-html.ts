// Writes markup as the HTML that GitHub keeps, on one line. Markdown reads nothing in a line that starts with a block's tag.

import { CONTROLS, spelled } from '../base/controls.js';
import { shortened } from '../frontends/shortened.js';
import { escapeHtml } from '../html/write.js';
import type { Tree } from '../redline/tree.js';

/** How much of a long stretch that did not change is shown at each end. */
const CONTEXT = 200;

/** Any other tag is left out, since GitHub would drop it or draw it like a change. */
const KEPT_TAG = /^(?:p|pre|t[dhr]|hr|code|strong|em|su[bp]|del|ins)$/;

/** By class or tag. GitHub drops every class, and nothing in a document is drawn as `kbd`. */
const SPELLINGS: Record<string, [open: string, close: string]> = {
  note: [' <kbd>', '</kbd>'],
  former: ['<kbd>', '</kbd> '],
  'moved-out': ['<del><em>', '</em></del>'],
  'moved-in': ['<em>', '</em>'],
  'block-heading': ['<p><b>', '</b></p>'],
  object: ['[', ']'],
  picture: ['[', ']'],
  invisible: ['<kbd>invisible:</kbd>[', ']'],
  s: ['<kbd>struck:</kbd>[', ']'],
};

/**
 * GitHub looks for these in the text of the finished HTML, where no escape is left: mentions, maths, issues, emoji, URLs,
 * alerts, task boxes, keys such as GH-12, and commits. It finds none that has a tag in it.
 */
const TRIGGER = /[@$]|#(?=\w)|:(?=[\w+/-])|\[(?=[ !x])|(?<=www)\.|(?<=[a-z])-(?=\d)|[\da-f]{6}(?=[\da-f])/gi;

/** `html` has no attributes, so whatever is found is text. */
export const defused = (html: string) => html.replace(TRIGGER, '<span>$&</span>');

/** The isolates that `cite` puts around a right-to-left title, which a browser needs. */
const isOwnIsolate = (text: string, at: number) => text.endsWith('“\u2068', at + 1) || text.startsWith('\u2069”', at);

export function writeText(text: string): string {
  const spell = (line: string) =>
    line.replace(CONTROLS, (control, at: number) => (isOwnIsolate(line, at) ? control : spelled(control)));
  return text
    .split(/\r\n?|\n/)
    .map((line) => escapeHtml(spell(line)))
    .join('<br>');
}

/** The end of a deletion, if only styles part it from an insertion. Side by side, 30 and 45 would read as 3045. */
const TOUCHING = /<\/del>(?:<\/(?:strong|em|code|su[bp])>)*(?=(?:<(?:strong|em|code|su[bp])>)*<ins>)/g;

export function writeTree(tree: Tree, isEdit = false): string {
  if (typeof tree === 'string') {
    if (isEdit || tree.length < 5 * CONTEXT) return writeText(tree);
    const end = [...tree.slice(-2 * CONTEXT)].slice(-CONTEXT).join('');
    return `${writeText(shortened(tree, CONTEXT))}<kbd>text left out</kbd>…${writeText(end)}`;
  }
  const { tag, attributes, children } = tree;
  const [open, close] =
    SPELLINGS[attributes.class?.split(' ')[0] ?? tag] ?? (KEPT_TAG.test(tag) ? [`<${tag}>`, `</${tag}>`] : ['', '']);
  const standIn = attributes['data-signs'] ?? attributes.alt;
  // Line ends between blocks and cells are only there to be copied.
  const shown = standIn ? [standIn] : children.filter((child) => child !== '\n' || !/^(?:div|tr)$/.test(tag));
  const content = shown.map((child) => writeTree(child, isEdit || tag === 'del' || tag === 'ins')).join('');
  return open + content.replace(TOUCHING, '$& ') + (tag === 'hr' ? '' : close);
}
