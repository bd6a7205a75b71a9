// Running headers, footers and page numbers. In doubt, a line stays.

import { first, groupBy, last, most, runs, share } from '../base/lists.js';
import { ordersOf, toLine, toLines } from './lines.js';
import type { Fragment, Line, Running, Sheet } from './model.js';
import { withRole } from './runs.js';

/** Running lines lie within this share of the height from an edge. */
const ZONE = 0.17;
/** Nearer the edge than this share is outside the body on nearly any page. */
const MARGIN = 0.095;
const MAX_LINES = 5;
/** Ems from a running line's baseline to the body's, for a line in the margin and for one further in. */
const CLEARANCE = { margin: 1.3, zone: 2.2 };
/** Points by which one running line's height may vary from page to page. */
const DRIFT = 2;
/** A running line has its twin on the next page, or on the next that faces the same way. */
const NEARBY = [-2, -1, 1, 2];
/** A numbered line this much larger than the body is a heading, even if there is one on each page. */
const HEADING_SCALE = 1.1;
const PAGE_NUMBER =
  /^(?:(page|p\.|seite|página|pagina|стр\.|第) ?)?[-–—[(]? ?(\d{1,4}|[ivx]{1,6}) ?[-–—\])页頁]?(?: ?(of|von|de|sur|di|\/) ?\d{1,4})?$/i;

const NUMBERS = /\d+|\b[ivx]+\b|(?<=[Pp]age )[IVX]+\b/g;

/** What stands before the number of pages, and before that of one page. */
const OF = /(?:(?<!\p{L})(?:of|von|de|sur|di)|\/) *$/iu;
const NAMED = /(?:page|seite|página|pagina) +$/i;

interface Candidate {
  sheet: Sheet;
  line: Line;
  /** From the nearer edge. */
  distance: number;
  keys: string[];
}

export function takeRunning(sheets: Sheet[], size: number, pageCount: number): { body: Sheet[]; running: Running[] } {
  const lined = sheets.map((sheet) => ({ sheet, lines: toLines(sheet.fragments) }));
  const edges = [true, false].map((isTop) =>
    lined.map(({ sheet, lines }) => {
      const inward = isTop ? lines : lines.toReversed();
      const candidates = inward.slice(0, MAX_LINES).map((line) => {
        const distance = isTop ? line.y : sheet.height - line.y;
        return { sheet, line, distance, keys: keysOf(line, sheet.page, size) };
      });
      return { isTop, inward, candidates: candidates.filter(({ distance }) => distance < ZONE * sheet.height) };
    }),
  );
  const repeated = new Set(edges.flatMap((pages) => findRepeated(pages.flatMap(({ candidates }) => candidates))));
  const isSure = (candidate: Candidate) => repeated.has(candidate) || speaksForItself(candidate);
  // A first page may have words of its own, as far out as the others' or drawn before the text above them.
  const outermost = edges.flat().flatMap(({ candidates }) => candidates.slice(0, 1).filter(isSure));
  const reach = most(outermost, ({ distance, line, sheet }) => distance + (line.y > sheet.height / 2 ? line.size : 0));

  const taken = edges.map((pages) =>
    pages.flatMap(({ isTop, inward, candidates }) => {
      const isEarly = ({ line }: Candidate) => !isTop && isDrawnBefore(line, inward.slice(candidates.length));
      const isLone = (own: Candidate) =>
        isInMargin(own) && (own.distance + (isTop ? 0 : own.line.size) <= reach + DRIFT || isEarly(own));
      const stop = candidates.findIndex((candidate) => !isSure(candidate) && !isLone(candidate));
      const outer = candidates.slice(0, stop < 0 ? undefined : stop);
      while (outer.length > 0 && !isClearOf(last(outer), inward[outer.length])) outer.pop();
      return isTop ? outer : outer.reverse();
    }),
  );
  const dropped = new Set(taken.flat().map(({ line }) => line));
  const running = taken.flatMap((own) => distinct(own, pageCount));

  const body = lined.map(({ sheet, lines }) => {
    const gone = ordersOf(lines.filter((line) => dropped.has(line)));
    return { ...sheet, fragments: sheet.fragments.filter(({ order }) => !gone.has(order)) };
  });
  // Pages that hold nothing else are not empty.
  if (body.every(({ fragments }) => fragments.length === 0)) return { body: sheets, running: [] };
  return { body: body.filter(({ fragments }) => fragments.length > 0), running };
}

/** Lines are copies of one another if they differ only in the number of the page. */
function distinct(taken: Candidate[], pageCount: number): Running[] {
  const uses = groupBy(
    taken.flatMap(({ keys, line, sheet: { page } }) => keys.slice(1).map((key) => ({ key, text: line.text, page }))),
    ({ key }) => key,
  );
  // "Schedule 1" and then "Schedule 2" is no count if either stays for a second page.
  const seenOn = new Set(taken.map(({ line, sheet }) => `${sheet.page} ${line.text}`));
  const stays = ({ page, text }: { page: number; text: string }) =>
    seenOn.has(`${page - 1} ${text}`) || seenOn.has(`${page + 1} ${text}`);
  const counters = new Set(
    [...uses]
      .filter(([, own]) => own.some(({ text }) => text !== first(own).text) && !own.some(stays))
      .map(([key]) => key),
  );
  const hasPageCount = new Set(taken.map(({ line }) => line.text).filter((text) => PAGE_NUMBER.test(text))).size > 1;
  const lines = taken.map(({ line, keys, sheet: { page } }) => {
    const isAlone = PAGE_NUMBER.test(line.text);
    let [seen, hasCounted] = [0, false];
    const reading = (number: string, before: string, isApart: boolean): string | undefined => {
      const varies = counters.has(keys[++seen] ?? '');
      // "117/2024" is no page of 2024.
      if (OF.test(before) && (hasCounted || Number(number) === pageCount)) return '1';
      // A first page may follow another, as in 1, 1, 2.
      const startsAgain = isAlone && hasPageCount && /^[1i]$/i.test(number);
      if (stays({ page, text: line.text }) && !startsAgain) return undefined;
      hasCounted = isAlone && (varies || NAMED.test(before));
      if (isAlone && NAMED.test(before)) return '1';
      const lead = Math.max(0, (Number(number) || 0) - page);
      // A number that is ahead of the pages and never varies, such as a year, is wording.
      const isNamed = Number(number) === page && (isApart || NAMED.test(before));
      return varies || isNamed || (isAlone && lead === 0) ? String(1 + lead) : undefined;
    };
    let before = '';
    const fragments = line.fragments.flatMap((whole) => {
      const parts = [whole];
      for (const { 0: number, index } of whole.text.matchAll(NUMBERS)) {
        const reads = reading(
          number,
          `${before} ${whole.text.slice(0, index)}`,
          line.text.split('\t').includes(number),
        );
        if (!reads) continue;
        const rest = parts.pop() as Fragment;
        const from = index - (whole.text.length - rest.text.length);
        parts.push(
          ...withRole(rest, from, from + number.length, 'page number').map((own) =>
            own.role ? { ...own, reads } : own,
          ),
        );
      }
      before += ` ${whole.text}`;
      return parts;
    });
    return toLine(fragments);
  });
  const pattern = ({ fragments }: Line) =>
    fragments.map(({ reads, text }) => (reads ? `\n${reads}` : text.replaceAll(' ', ''))).join('');
  return [...groupBy(lines, pattern).values()].map((copies) => ({ kind: 'running', copies }));
}

/** Two lines share a key if they are the same, or differ by one number that keeps step with the page. */
function keysOf({ text: spaced, size }: Line, page: number, bodySize: number): string[] {
  const text = spaced.replace(/\s/g, '');
  if (size > HEADING_SCALE * bodySize && !PAGE_NUMBER.test(spaced)) return [text];
  const counted = [...spaced.matchAll(NUMBERS)].map(({ 0: number, index }) => {
    const [before, after] = [spaced.slice(0, index), spaced.slice(index + number.length)].map((part) =>
      part.replace(/\s/g, ''),
    );
    return `${before}\n${/\d/.test(number) ? Number(number) - page : 'roman'}\n${after}`;
  });
  return [text, ...counted];
}

/** The lines that recur at a height where most lines do. At the first line of the body, few do. */
function findRepeated(candidates: Candidate[]): Candidate[] {
  const byDistance = candidates.toSorted((a, b) => a.distance - b.distance);
  const levels = runs(byDistance, (level, next) => next.distance - first(level).distance <= DRIFT);
  const pageCount = new Set(candidates.map(({ sheet }) => sheet.page)).size;
  return levels.flatMap((level) => {
    const uses = new Set(level.flatMap(({ keys, sheet }) => keys.map((key) => `${sheet.page} ${key}`)));
    const recurs = ({ keys, sheet }: Candidate) =>
      keys.some((key) => NEARBY.some((offset) => uses.has(`${sheet.page + offset} ${key}`)));
    const isWidespread = isInMargin(first(level)) || 2 * level.length > pageCount;
    return isWidespread && share(level, recurs) > 0.5 ? level.filter(recurs) : [];
  });
}

const isDrawnBefore = (line: Line, others: Line[]) =>
  others.length > 1 &&
  first(last(others).fragments).order < first(first(others).fragments).order &&
  others.every(({ fragments }) => first(fragments).order > first(line.fragments).order);

const isInMargin = ({ distance, sheet }: Candidate) => distance < MARGIN * sheet.height;

/** A line that needs no twin on another page: one that is tagged as furniture, or that gives the page's number. */
function speaksForItself(candidate: Candidate): boolean {
  const { line, sheet } = candidate;
  if (line.fragments.every(({ isArtifact }) => isArtifact) && isInMargin(candidate)) return true;
  const [, word, number, total] = PAGE_NUMBER.exec(line.text) ?? [];
  if (word) return true;
  return (
    (Number(number) === sheet.page && (total !== undefined || line.y > sheet.height / 2)) ||
    (isInMargin(candidate) && /^[ivx]+$/.test(number ?? ''))
  );
}

function isClearOf(candidate: Candidate, body: Line | undefined): boolean {
  if (!body || PAGE_NUMBER.test(candidate.line.text)) return true;
  const clearance = CLEARANCE[isInMargin(candidate) ? 'margin' : 'zone'];
  return Math.abs(body.y - candidate.line.y) > clearance * Math.min(body.size, candidate.line.size);
}
