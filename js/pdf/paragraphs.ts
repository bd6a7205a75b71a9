// Where one paragraph ends and the next begins, within a region and from one region to the next.

import { commonest, first, groupBy, last, runs } from '../base/lists.js';
import { isBold } from './lines.js';
import type { Paragraph, PlacedLine, Row } from './model.js';
import {
  couldOpenSentence,
  endsItem,
  endsStatement,
  isMarker,
  labelForm,
  opensItem,
  startsLowerCase,
  UNSPACED,
} from './wording.js';

/** In ems from baseline to baseline, for a document with no wrapped line to measure. */
const USUAL_PITCH = 1.3;
/** Single spacing is less than this. A wider step to a capital letter may be to a new paragraph. */
const SINGLE_PITCH = 1.6;
/** Double spacing is a little less than this. */
const WIDEST_PITCH = 3;
/** Ems beyond the pitch that show space between paragraphs. */
const EXTRA_SPACE = 0.2;
/** Sizes that differ by more than this share belong to different blocks. */
const SIZE_STEP = 0.07;
/** Edges within this many ems of each other are aligned. */
const ALIGNED = 0.4;
/** Ems allowed for a space and for the error in guessing a word's width. */
const SLACK = 1;
/** One word may have letters this much wider than its line's average. */
const WIDE_LETTERS = 1.15;
/** An unfinished line that covers this much of the measure was wrapped, perhaps to a margin of its own. */
const NEARLY_FULL = 0.7;
/** With room for this many more lines, a page did not end for want of it. Widow control leaves fewer. */
const SPARE_LINES = 4;

export function findParagraphs(flow: (PlacedLine | Row)[]): (Paragraph | Row)[] {
  const pitchAt = measurePitch(flow);
  const groups = runs(flow, (run, next) => {
    return (
      first(run).kind === 'line' && next.kind === 'line' && continues(run as PlacedLine[], next, pitchAt(next.size))
    );
  });
  return groups.map((group) => {
    const head = first(group);
    return head.kind === 'row' ? head : { kind: 'paragraph', lines: group as PlacedLine[] };
  });
}

/** The usual step between wrapped lines of each size, in ems. */
function measurePitch(flow: (PlacedLine | Row)[]): (size: number) => number {
  const steps = flow.flatMap((line, index) => {
    const above = flow[index - 1];
    if (line.kind !== 'line' || above?.kind !== 'line' || above.region !== line.region) return [];
    const step = Math.round((20 * (line.y - above.y)) / line.size) / 20;
    const isWrapped = above.size === line.size && isFull(above, line) && !endsItem(above.text) && !labelForm(line.text);
    return isWrapped && step < WIDEST_PITCH && (!/^\p{Lu}/u.test(line.text) || step < SINGLE_PITCH)
      ? { size: line.size, step }
      : [];
  });
  const usual = (some: typeof steps) => commonest(some, ({ step }) => step);
  const bySize = new Map([...groupBy(steps, ({ size }) => size)].map(([size, some]) => [size, usual(some)]));
  const overall = usual(steps) ?? USUAL_PITCH;
  return (size) => bySize.get(size) ?? Math.max(overall, USUAL_PITCH);
}

/** Whether the first word of the next line would not have fitted on this one. */
function isFull(line: PlacedLine, next: PlacedLine, slack = SLACK): boolean {
  const head = first(next.fragments);
  // Closing punctuation takes a character down with it.
  const letters = UNSPACED.test(head.text.charAt(0)) ? 2 : (/^\S*/.exec(next.text)?.[0].length ?? 0);
  const word = (WIDE_LETTERS * letters * (head.right - head.left)) / head.text.length;
  return line.right + word + slack * line.size > line.region.area.right;
}

const indentOf = ({ left, region }: PlacedLine) => left - region.area.left;

/** The surest signs come first. */
function continues(lines: PlacedLine[], line: PlacedLine, pitch: number): boolean {
  const above = last(lines);
  if (opensItem(line.text)) return false;
  const isSameRegion = above.region === line.region;
  const isMidSentence = !endsItem(above.text) && startsLowerCase(line.text);
  const [tagAbove, tag] = [last(above.fragments).tag, last(line.fragments).tag];
  if (tagAbove && tag && above.region.page === line.region.page) {
    if (tagAbove.block === tag.block) return true;
    if (!isMidSentence) return false;
  }
  if (Math.abs(above.size - line.size) > SIZE_STEP * line.size) return false;
  if (isSameRegion ? isSpaced(lines, line, pitch, isMidSentence) : !isMidSentence && endsEarly(above, line, pitch)) {
    return false;
  }
  if (lines.length === 1 && isMarker(above.text) && /^\S+[.)]$/.test(above.text)) return isSameRegion;
  if (startsTypedItem(lines, line)) return false;
  if (isMidSentence && (isNearlyFull(above) || isFull(above, line))) return true;
  if (changesWeight(lines, line) || breaksIndent(lines, line)) return false;
  if (endsItem(above.text)) return isFull(above, line, isSameRegion ? SLACK : SLACK / 3) && !fallsShort(lines);
  return isFull(above, line) || (isSameRegion && lines.length > 1 && isNearlyFull(above));
}

function isNearlyFull({ right, region: { area } }: PlacedLine): boolean {
  return right - area.left > NEARLY_FULL * (area.right - area.left);
}

function isSpaced(lines: PlacedLine[], line: PlacedLine, pitch: number, isMidSentence: boolean): boolean {
  const step = (line.y - last(lines).y) / line.size;
  const isWrapped = isMidSentence && isFull(last(lines), line) && !labelForm(line.text) && step < WIDEST_PITCH;
  return step > pitch + EXTRA_SPACE && !isWrapped && !keepsStep(lines, line);
}

/** Whether a region ended for some other reason than want of room. */
function endsEarly({ region, y, size }: PlacedLine, next: PlacedLine, pitch: number): boolean {
  const changesLayout = region.page === next.region.page && region.isColumn !== next.region.isColumn;
  return changesLayout || region.area.bottom - y > SPARE_LINES * pitch * size;
}

/** A bold heading begins or ends here. A bold phrase may happen to fill the last line of a sentence. */
function changesWeight(lines: PlacedLine[], line: PlacedLine): boolean {
  const above = last(lines);
  return isBold(line) ? !isBold(above) && endsItem(above.text) : lines.every(isBold);
}

/** A paragraph may have wider line spacing than the rest. */
function keepsStep(lines: PlacedLine[], line: PlacedLine): boolean {
  const [before, above] = [lines.at(-2), last(lines)];
  return (
    before?.region === line.region && Math.abs(line.y - above.y - (above.y - before.y)) < (EXTRA_SPACE / 2) * line.size
  );
}

/** A label with only a space after it may be a reference, or part of a list within a sentence, that wrapped here. */
function startsTypedItem(lines: PlacedLine[], line: PlacedLine): boolean {
  const [form, above] = [labelForm(line.text), last(lines)];
  if (!form) return false;
  if (!isFull(above, line)) return true;
  if (!endsItem(above.text)) return false;
  const isUnderLabel = Math.abs(indentOf(line) - indentOf(first(lines))) < ALIGNED * line.size;
  if (form === labelForm(first(lines).text) && isUnderLabel) return true;
  if (couldOpenSentence(line.text) && (isUnderLabel || lines.length > 1)) return false;
  return endsStatement(above.text) && !above.text.endsWith(':');
}

/** Only a paragraph's first line may start at a different place from the rest, unless all are centred. */
function breaksIndent(lines: PlacedLine[], line: PlacedLine): boolean {
  const above = last(lines);
  const shift = (indentOf(line) - indentOf(above)) / line.size;
  const isCentred = Math.abs(line.left + line.right - above.left - above.right) < ALIGNED * line.size;
  if (above.region !== line.region && !endsItem(above.text)) return false;
  if (lines.length > 1) return Math.abs(shift) > ALIGNED && !(isCentred && !endsItem(above.text));
  const hangs = opensItem(above.text) || labelForm(above.text) !== undefined;
  return shift > ALIGNED && !hangs && endsStatement(above.text);
}

/** In justified text, only the last line stops short of the margin. */
function fallsShort(lines: PlacedLine[]): boolean {
  const room = ({ right, region, size }: PlacedLine) => (region.area.right - right) / size;
  const earlier = lines.slice(-4, -1);
  return earlier.length > 1 && earlier.every((line) => room(line) < ALIGNED / 2) && room(last(lines)) > ALIGNED;
}
