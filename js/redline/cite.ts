// Names a place in one version as a reader would cite it.

import { groupBy } from '../base/lists.js';
import { hasRightToLeft } from './block-view.js';
import { wordsOf } from './objects.js';
import { MAX_NAME, quote } from './quote.js';
import type { Version } from './version.js';

/** Enough of a heading to know it by, and short enough for a note. */
const MAX_TITLE_LENGTH = 40;
/** No citation goes deeper. It also bounds the work on an outline that does. */
const MAX_CITED_LEVELS = 8;
/**
 * Of the labels that the core found, "(b)", "iv" or "3" needs its parent's to be cited. "7.2" and "§ 5" do not.
 * It is decided here because a stored comparison is shown with no engine.
 */
const PARTIAL_LABEL = /^[(（]?[\p{sc=Latin}\p{N}一二三四五六七八九十]{1,4}[.)）]?$/u;
const FRONT_MATTER = /^(?:---|\+\+\+)[ \t]*[\r\n]/;

/** A block and those that it lies in, from the innermost. */
function outwards(version: Version, index: number): number[] {
  const blocks = [];
  for (
    let at: number | undefined = index;
    at !== undefined && blocks.length < MAX_CITED_LEVELS;
    at = version.parent(at)
  )
    blocks.push(at);
  return blocks;
}

/** The labels of these blocks as one, such as "6.1(b)" or "D.2". */
function pathOf(version: Version, blocks: readonly number[]): string {
  let path = '';
  for (const index of blocks) {
    const { label } = version.block(index);
    if (!label) continue;
    const [outer, isPartial] = [label.replace(/\.$/, ''), PARTIAL_LABEL.test(label)];
    // Item 1 of clause 4 is "4.1", unless the document has a 4.1 of its own.
    const dotted = `${outer}.${path.split(/[.( ]/, 1)[0]}`;
    const isDotted = isPartial && !/[)）]/.test(dotted) && !version.hasLabel(dotted);
    path = outer + (path === '' || /^[(（]/.test(path) ? '' : isDotted ? '.' : ' ') + path;
    if (!isPartial) break;
  }
  return path;
}

/** By labels alone. Empty if neither the block nor any that it lies in has one. */
export function labelOf(version: Version, index: number): string {
  const isNote = version.block(index).kind === 'note';
  if (isNote) return `note ${version.block(version.parent(index) ?? index).label ?? ''}`.trim();
  return pathOf(version, outwards(version, index));
}

const blocksByLabel = new WeakMap<Version, Map<string, number[]>>();

function isShared(version: Version, label: string): boolean {
  const labelled = () => [...version.doc.blocks.keys()].filter((index) => version.block(index).label);
  const blocks = blocksByLabel.get(version) ?? groupBy(labelled(), (index) => labelOf(version, index));
  blocksByLabel.set(version, blocks);
  return (blocks.get(label)?.length ?? 0) > 1;
}

function title(version: Version, index: number): string {
  const { bodyStart: start, end } = version.block(index);
  const text = quote(wordsOf(version, { start, end }), MAX_TITLE_LENGTH);
  return hasRightToLeft(text) ? `“\u2068${text}\u2069”` : `“${text}”`;
}

/** How to cite a block: "6.1(b)", "2 under “Fees”", or the heading above it. Empty if there is nothing to go by. */
export function cite(version: Version, index: number): string {
  const block = version.block(index);
  if (block.kind === 'running') return 'header or footer';
  if (index === 0 && block.kind === 'markup' && FRONT_MATTER.test(version.text(block))) return 'front matter';
  const [blocks, label] = [outwards(version, index), labelOf(version, index)];
  const isTitled = (at: number) => at !== index && version.block(at).kind === 'heading' && !version.block(at).label;
  const heading = blocks.find(isTitled);
  if (heading === undefined || block.kind === 'note') return label;
  const inner = blocks.slice(0, blocks.indexOf(heading));
  const [path, labels] = [pathOf(version, inner), inner.flatMap((at) => version.block(at).label ?? [])];
  if (!path) return title(version, heading);
  // The heading is named only if the label needs it: "2 under “Fees”" where there is another 2. A title tells nothing.
  const isClear =
    labels.some((own) => !PARTIAL_LABEL.test(own)) || version.isTitle(heading) || !isShared(version, label);
  return isClear ? label : `${path} under ${title(version, heading)}`;
}

/** The same, or else the block's first words. A row is better known by its first cell than by the clause around it. */
export function placeOf(version: Version, index: number): string {
  const { bodyStart: start, end, cells, label } = version.block(index);
  const opening = () =>
    quote(wordsOf(version, cells?.find((cell) => cell.start < cell.end) ?? { start, end }), MAX_NAME);
  return (cells && !label && opening()) || cite(version, index) || opening();
}
