// What each tool says about two texts, in one shape for the scoring.
import { compare, type Match, type Move, type Span } from 'anchorline';
import { DefaultLinesDiffComputer, type LinesDiff } from 'vscode-diff';
import type { Pair } from '../workloads.js';

export type ReportedMove = Pick<Move, 'level' | 'old' | 'new'>;

export interface Reading {
  moves: ReportedMove[];
  matches: (Pick<Match, 'kind' | 'moved' | 'renumbered'> & { old: Span[]; new: Span[] })[];
}

export type Reader = (texts: Pair) => Reading;

export const anchorline: Reader = (texts) => {
  const comparison = compare(texts.old, texts.new);
  const blocks = (side: 'old' | 'new', match: Match) => match[side].flatMap((i) => comparison[side].blocks[i] ?? []);
  return {
    moves: comparison.moves,
    matches: comparison.matches.map((match) => ({ ...match, old: blocks('old', match), new: blocks('new', match) })),
  };
};

/** Gives the span from the start of one line to the start of another. Lines count from 1. */
function lineSpans(text: string): (from: number, to: number) => Span {
  const starts = [0, ...[...text.matchAll(/\n/g)].map(({ index }) => index + 1)];
  return (from, to) => ({ start: starts[from - 1] ?? text.length, end: starts[to - 1] ?? text.length });
}

/** vscode-diff takes minutes over a few inputs. At this limit, its own option, it returns a coarser result. */
const PEER_LIMIT_MS = 2000;

/** Its search for moves throws on a few inputs. Those are reported, and count as finding no move. */
function diffLines(texts: Pair, computeMoves = true): LinesDiff {
  const options = { computeMoves, ignoreTrimWhitespace: true, maxComputationTimeMs: PEER_LIMIT_MS };
  try {
    return new DefaultLinesDiffComputer().computeDiff(texts.old.split('\n'), texts.new.split('\n'), options);
  } catch (error) {
    if (!computeMoves) throw error;
    console.error(`vscode-diff failed to compute the moves of one input: ${error}`);
    return diffLines(texts, false);
  }
}

/** It knows moved lines and unchanged lines, and nothing of splits, joins or labels. */
export const vscodeDiff: Reader = (texts) => {
  const result = diffLines(texts);
  if (result.hitTimeout) console.error(`vscode-diff reached its limit of ${PEER_LIMIT_MS} ms on one input`);
  const [oldLines, newLines] = [lineSpans(texts.old), lineSpans(texts.new)];
  return {
    moves: result.moves.map(({ lineRangeMapping: { original, modified } }) => ({
      level: 'block',
      old: oldLines(original.startLineNumber, original.endLineNumberExclusive),
      new: newLines(modified.startLineNumber, modified.endLineNumberExclusive),
    })),
    matches: [undefined, ...result.changes].map((before, i) => {
      const after = result.changes[i];
      return {
        kind: 'unchanged',
        moved: false,
        renumbered: false,
        old: [oldLines(before?.original.endLineNumberExclusive ?? 1, after?.original.startLineNumber ?? Infinity)],
        new: [newLines(before?.modified.endLineNumberExclusive ?? 1, after?.modified.startLineNumber ?? Infinity)],
      };
    }),
  };
};

export function overlap(a: Span, b: Span): number {
  return Math.max(0, Math.min(a.end, b.end) - Math.max(a.start, b.start));
}
