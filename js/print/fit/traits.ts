// What a document's marks say about how its text is printed.

import type { Doc, Span } from '../../base/types.js';
import { keptStructure } from '../../wire/structure.js';
import { isPlaced, type Print } from '../model.js';
import { contentsNumbers } from './contents.js';

export const TRAIT = {
  /** Markdown's delimiters, and the words that describe a picture. */
  unprinted: 1,
  call: 1 << 1,
  /** A picture, a chart or the like. */
  object: 1 << 2,
  pageNumber: 1 << 3,
  echo: 1 << 4,
  capitals: 1 << 5,
  contents: 1 << 6,
  leader: 1 << 7,
  /** It has no fixed place in the order of the page. */
  floating: 1 << 8,
  strike: 1 << 9,
  tiny: 1 << 10,
  superscript: 1 << 11,
  subscript: 1 << 12,
  /** It is in a table whose cells hold whole clauses. */
  column: 1 << 13,
  /** A page number that stores no result is beside it. */
  besidePageNumber: 1 << 14,
  /** A field that is worked out afresh for each print, such as today's date. */
  volatile: 1 << 15,
  equation: 1 << 16,
  aside: 1 << 17,
  /** Its row is repeated at the top of each page. */
  head: 1 << 18,
  /** An object that is no picture. */
  chart: 1 << 19,
  /** Its table's columns run from right to left. */
  reversed: 1 << 20,
} as const;

const OF_BLOCK = TRAIT.column | TRAIT.floating | TRAIT.head;

/** By a mark's type and value, as the Word reader writes them. The tests of prints hold the two together. */
const BY_MARK: [RegExp, number][] = [
  [/^object (foot|end)note$/, TRAIT.call],
  [/^picture/, TRAIT.object | TRAIT.unprinted],
  [/^object/, TRAIT.object | TRAIT.chart | TRAIT.unprinted],
  [/^format field: (PAGE|PAGEREF|NUMPAGES|SECTIONPAGES|SECTION)\b/, TRAIT.pageNumber],
  [/^format field: (DATE|TIME|PRINTDATE|SAVEDATE|FILENAME)\b/, TRAIT.volatile],
  [/^format field: STYLEREF\b/, TRAIT.echo],
  [/^format capitals:/, TRAIT.capitals],
  [/^format (style: (TOC \d|Table of figures)|field: TOC\b)/i, TRAIT.contents],
  [/^format tab stops:.*leader/, TRAIT.leader],
  [/^format (in a text box|frame|table position):/, TRAIT.floating],
  [/^aside column: /, TRAIT.column | TRAIT.aside],
  [/^aside/, TRAIT.aside],
  [/^format equation:/, TRAIT.equation],
  [/^format row repeats on each page:/, TRAIT.head],
  [/^format table bidi visual: yes/, TRAIT.reversed],
  [/^strike/, TRAIT.strike],
  [/^invisible tiny/, TRAIT.tiny],
  [/^superscript/, TRAIT.superscript],
  [/^subscript/, TRAIT.subscript],
];

/** The traits of each UTF-16 unit of the text. */
export function traitsOf(doc: Doc, print: Print | undefined): Uint32Array {
  const traits = new Uint32Array(doc.text.length + 1);
  const give = ({ start, end }: Span, trait: number) => {
    if (trait) for (let at = start; at < end; at++) (traits[at] as number) |= trait;
  };
  const known = new Map<string, number>();
  for (const mark of doc.marks) {
    const name = `${mark.type} ${mark.value}`;
    if (!known.has(name)) known.set(name, BY_MARK.find(([pattern]) => pattern.test(name))?.[1] ?? 0);
    const trait = known.get(name) as number;
    // A field with no result has its mark on the nearest word.
    const isEmpty = trait === TRAIT.pageNumber && !/^(\d+|[ivx]+)$/i.test(doc.text.slice(mark.start, mark.end));
    give(mark, isEmpty ? TRAIT.besidePageNumber : trait);
  }
  // The marks of a block may leave out its label.
  for (const { start, bodyStart } of doc.blocks)
    give({ start, end: bodyStart }, (traits[bodyStart] as number) & OF_BLOCK);
  for (const run of print?.runs ?? []) if (run.role === 'page number' && isPlaced(run)) give(run, TRAIT.pageNumber);
  for (const span of print ? contentsNumbers(doc, print) : []) give(span, TRAIT.pageNumber);
  if (doc.format !== 'markdown') return traits;

  const structure = keptStructure(doc);
  for (const [index, { start }] of doc.blocks.entries()) {
    for (const syntax of structure?.syntax(index) ?? []) {
      give({ start: start + syntax.start, end: start + syntax.end }, TRAIT.unprinted);
    }
  }
  for (const { 0: call, index } of doc.text.matchAll(/\[\^[\w-]+\](?!:)/g)) {
    traits.fill(TRAIT.call, index, index + call.length);
  }
  return traits;
}
