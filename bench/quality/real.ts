// Scores a reading of a real pair: the manifest's moves that it finds, and the verdicts on those that it reports.
import { readFileSync } from 'node:fs';
import type { Span } from 'anchorline';
import { sum } from '../subject.js';
import type { RealPair } from './corpus.js';
import { overlap, type Reader, type Reading, type ReportedMove } from './readers.js';

export interface Verdict {
  slug: string;
  level: ReportedMove['level'];
  old: [start: number, end: number];
  new: [start: number, end: number];
  verdict: 'right' | 'wrong';
  reason: string;
}

export interface RealScore {
  pair: RealPair;
  reading: Reading;
  listed: { old: Span; new: Span; found: boolean }[];
  reported: (ReportedMove & { verdict: Verdict | undefined })[];
}

/** The rest of a paragraph may be its labels, its bullets and the space between its blocks. */
const COVERED_SHARE = 0.75;

export function loadVerdicts(): Verdict[] {
  return JSON.parse(readFileSync(new URL('../../tests/fixtures/verdicts.json', import.meta.url), 'utf8')).verdicts;
}

/** The part of a verdict that says which move it is about. */
export function identify(slug: string, move: ReportedMove): Omit<Verdict, 'verdict' | 'reason'> {
  return { slug, level: move.level, old: [move.old.start, move.old.end], new: [move.new.start, move.new.end] };
}

function isFound(old: Span, revised: Span, { moves, matches }: Reading): boolean {
  const covered = (links: { old: Span[]; new: Span[] }[]) => {
    const arriving = links.filter((link) => link.new.some((span) => overlap(span, revised) > 0));
    return (
      sum(
        arriving.flatMap((link) => link.old),
        (span) => overlap(span, old),
      ) >=
      COVERED_SHARE * (old.end - old.start)
    );
  };
  if (covered(moves.map((move) => ({ old: [move.old], new: [move.new] })))) return true;
  // When two passages swap either may be the move: this one may be matched in place, with the other crossing it.
  const crosses = (move: ReportedMove) =>
    (move.old.end <= old.start && move.new.start >= revised.end) ||
    (move.old.start >= old.end && move.new.end <= revised.start);
  return covered(matches) && moves.some((move) => move.level === 'block' && crosses(move));
}

export function scoreReal(pair: RealPair, reader: Reader, verdicts: readonly Verdict[]): RealScore {
  const reading = reader(pair);
  const key = (move: ReturnType<typeof identify>) => [move.slug, move.level, move.old, move.new].join();
  const byMove = new Map(verdicts.map((verdict) => [key(verdict), verdict]));
  return {
    pair,
    reading,
    listed: pair.moves.map((move) => {
      const old = { start: move.oldStart, end: move.oldEnd };
      const revised = { start: move.newStart, end: move.newEnd };
      return { old, new: revised, found: isFound(old, revised, reading) };
    }),
    reported: reading.moves.map((move) => ({ ...move, verdict: byMove.get(key(identify(pair.slug, move))) })),
  };
}
