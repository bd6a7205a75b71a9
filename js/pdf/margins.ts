// What is printed beside the text or across it, and is no part of it: the numbers of lines, and watermarks.

import { first, groupBy, last, least, most, share } from '../base/lists.js';
import { ordersOf, sharesBaseline, toLines, toSegments } from './lines.js';
import type { Fragment, Line, Sheet } from './model.js';
import { startsLowerCase } from './wording.js';

/** Pale type this many times the size of the body, across other text, is a watermark. */
const WATERMARK_SCALE = 2.5;
/** So many numbers in step on one page show that lines are numbered. */
const MIN_NUMBERS = 3;
/** In points: how far an edge of such numbers may be from the others'. */
const ALIGNED = 3;

/** A line was wrapped if it covers this share of a measure of so many ems. */
const FULL = 0.7;
const MIN_MEASURE = 18;
/** A dropped capital is this many times the size of the text that it starts. */
const DROPPED_SCALE = 1.8;

const without = (sheet: Sheet, gone: Set<number>): Sheet => ({
  ...sheet,
  fragments: sheet.fragments.filter(({ order }) => !gone.has(order)),
});

/** Slanted text, large pale text over the body, and turned text that most pages have. */
export function takeWatermarks(sheets: Sheet[], size: number): { rest: Sheet[]; stamps: Line[] } {
  const asides = sheets.filter(({ isAside }) => isAside);
  const wordsOf = ({ fragments }: Sheet) => fragments.map(({ text }) => text).join();
  const copies = groupBy(asides, wordsOf);
  const isOnMostPages = (sheet: Sheet) => {
    const { length } = copies.get(wordsOf(sheet)) ?? [];
    return length > 1 && 2 * length > sheets.length - asides.length;
  };
  const stamps: Line[] = [];
  const rest = sheets.map((sheet) => {
    const crossesText = (large: Fragment) =>
      sheet.fragments.some(
        (own) =>
          !own.isPale &&
          own.y < large.y &&
          own.y > large.y - large.size &&
          own.right > large.left &&
          own.left < large.right,
      );
    const isStamp = (own: Fragment) =>
      own.isPale && own.size > WATERMARK_SCALE * size && (own.isArtifact || crossesText(own));
    const isAllStamp = sheet.isAside && (sheet.angle % 90 !== 0 || isOnMostPages(sheet));
    const lines = toSegments(isAllStamp ? sheet.fragments : sheet.fragments.filter(isStamp));
    stamps.push(...lines);
    return without(sheet, ordersOf(lines));
  });
  return { rest: rest.filter(({ fragments }) => fragments.length > 0), stamps };
}

/** Unlike the labels of a list, they also stand beside a wrapped line or none, or count in steps. */
export function takeLineNumbers(sheets: Sheet[]): { rest: Sheet[]; numbers: Line[] } {
  const columns = sheets.map(marginNumbers);
  const sure = columns.filter(({ isSure }) => isSure).map(({ numbers }) => first(numbers));
  const found = columns.map(({ numbers }) => {
    const isLike = (other: Line) =>
      Math.abs(other.right - first(numbers).right) < ALIGNED || Math.abs(other.left - first(numbers).left) < ALIGNED;
    return numbers.length > 0 && sure.some(isLike) ? numbers : [];
  });
  return { rest: sheets.map((sheet, at) => without(sheet, ordersOf(found[at] ?? []))), numbers: found.flat() };
}

/** Whole numbers in step, to one side of all that is level with them. */
function marginNumbers({ fragments }: Sheet): { numbers: Line[]; isSure: boolean } {
  const isNumber = ({ text, fence, tag }: Fragment) => /^\d{1,5}$/.test(text) && !fence && tag?.cell === undefined;
  const bare = fragments.filter(isNumber);
  const [top, bottom] = [least(bare, ({ y }) => y), most(bare, ({ y }) => y)];
  const words = fragments.filter((own) => !isNumber(own) && own.y > top - own.size && own.y < bottom + own.size);
  const [left, right] = [least(words, (own) => own.left), most(words, (own) => own.right)];
  for (const side of [
    bare.filter((own) => own.right + own.size / 2 < left),
    bare.filter((own) => own.left - own.size > right),
  ]) {
    const numbers = toLines(side);
    const values = numbers.map(({ text }) => Number(text));
    const step = (values[1] ?? 0) - (values[0] ?? 0);
    if (
      words.length === 0 ||
      numbers.length === 0 ||
      values.some((value, at) => !(value > 0) || (at > 0 && (step <= 0 || value !== first(values) + at * step)))
    )
      continue;
    if (numbers.length < MIN_NUMBERS) return { numbers, isSure: false };
    const lines = toLines(words).filter(
      ({ y, size }) => y > first(numbers).y - size / 2 && y < last(numbers).y + size / 2,
    );
    const beside = numbers.map((number) => lines.find((line) => sharesBaseline(line, number)));
    const measure = most(lines, (line) => line.right) - left;
    const isFull = (line?: Line) => line && line.right - left > FULL * measure && measure > MIN_MEASURE * line.size;
    const isWrapped = (line: Line | undefined) =>
      !line || (startsLowerCase(line.text) && !line.text.includes('\t') && isFull(lines[lines.indexOf(line) - 1]));
    const countsLines =
      step === 1
        ? share(lines, (line) => beside.includes(line)) > 0.9 && beside.some(isWrapped) && !beside.every(isWrapped)
        : first(values) % step === 0 &&
          Math.abs((lines.length - 1) / (numbers.length - 1) - step) <= step / 2 &&
          step <= 10;
    return { numbers, isSure: countsLines };
  }
  return { numbers: [], isSure: false };
}

/** A dropped capital stands in the margin of several lines, and belongs to the first. */
export function raiseDroppedCapitals({ fragments }: Sheet): void {
  for (const capital of fragments.filter(({ text }) => /^\p{Pi}?\p{Lu}$/u.test(text))) {
    const isBeside = ({ left, y, size }: Fragment) =>
      capital.size > DROPPED_SCALE * size &&
      Math.abs(left - capital.right) < size &&
      y < capital.y + 1 &&
      y > capital.y - capital.size;
    const [head, second] = fragments.filter(isBeside).sort((a, b) => a.y - b.y);
    if (head && second) Object.assign(capital, { y: head.y, size: head.size, right: head.left });
  }
}
