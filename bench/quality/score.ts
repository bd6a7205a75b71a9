// Scores a reading of a generated case against what was planted, by the identities of the words in each span.
import type { Span } from 'anchorline';
import { type Mutation, movedBlocks, versions } from './generator/case.js';
import type { Kind } from './generator/mutations.js';
import type { PlacedWord, Rendered } from './generator/render.js';
import { bareBody } from './generator/words.js';
import type { NamedCase } from './mix.js';
import { overlap, type Reader, type Reading, type ReportedMove } from './readers.js';

export const MOVE_KINDS = [
  'verbatim move',
  'move, 1/8 changed',
  'move, 30% changed',
  'section move',
  'sentence move',
] as const satisfies Kind[];

export type Measure = (typeof MOVE_KINDS)[number] | 'split' | 'join' | 'renumbering';

/** Where something is in each version. */
export interface Site {
  old: Span[];
  new: Span[];
}

export interface Score {
  test: NamedCase;
  texts: { old: string; new: string };
  reading: Reading;
  planted: (Site & { measure: Measure; found: boolean })[];
  /** With the mutations that each touches. */
  falseMoves: (ReportedMove & { cause: string })[];
}

type Versions = ReturnType<typeof versions>;

/** A move is found when one reported move carries this share of its words. Edits at its ends may be left outside. */
const FOUND_SHARE = 0.8;

const SIDES = ['old', 'new'] as const;

function wordsIn({ words }: Rendered, span: Span): PlacedWord[] {
  // Half of a word is enough, because a line of code or a table's row counts as one.
  return words.filter((word) => word.end > span.start && 2 * overlap(word, span) > word.end - word.start);
}

/** The ids of the words that a mutation took elsewhere, code and tables included. */
function travellers(mutation: Mutation): string[] {
  const whole = movedBlocks(mutation).length > 0 ? mutation.blocks.flatMap(({ words }) => words) : [];
  return [...whole.map(({ id }) => id), ...mutation.steps.flatMap((step) => (step.op === 'carry' ? step.words : []))];
}

/** The travelled words at both of its ends. It is right if they are most of each end, and in every block of it. */
function judge(move: ReportedMove, texts: Versions, travelled: Set<string>) {
  const ends = SIDES.map((side) => wordsIn(texts[side], move[side]));
  const [from, to] = ends.map((words) => new Set(words.map(({ id }) => id)));
  const carried = new Set([...(from ?? [])].filter((id) => to?.has(id) && travelled.has(id)));
  const right = ends.every((words) => {
    const blocks = new Set(words.filter(({ id }) => carried.has(id)).map(({ block }) => block));
    return 2 * carried.size > words.length && words.every(({ block }) => blocks.has(block));
  });
  return { move, carried, right, blocks: new Set(ends.flat().map(({ block }) => block)) };
}

function scoreMove(mutation: Mutation, texts: Versions, judged: ReturnType<typeof judge>[]) {
  const literal = new Set(mutation.blocks.filter(({ role }) => role === 'literal').map(({ id }) => id));
  const ids = new Set(travellers(mutation));
  const [before = [], after = []] = SIDES.map((side) =>
    texts[side].words.filter(({ id, block }) => ids.has(id) && !literal.has(block)),
  );
  const found = judged.some(({ move, carried, right }) => {
    if (!right || (move.level === 'sentence' && mutation.kind !== 'sentence move')) return false;
    const held = after.filter(({ id }) => carried.has(id));
    const blocks = new Set(held.map(({ block }) => block));
    return held.length >= FOUND_SHARE * after.length && after.every(({ block }) => blocks.has(block));
  });
  const extent = (words: PlacedWord[]) => [{ start: words[0]?.start ?? 0, end: words.at(-1)?.end ?? 0 }];
  return { found, old: extent(before), new: extent(after) };
}

/** Whether the reported blocks are the planted ones, one for one, each covering most of its words. */
function same(reported: Span[], planted: Span[]): boolean {
  const covers = (span: Span, i: number) => 2 * overlap(reported[i] ?? span, span) > span.end - span.start;
  return reported.length === planted.length && planted.every(covers);
}

function scoreRegrouping({ kind, blocks, steps }: Mutation, texts: Versions, { matches }: Reading) {
  const ids = [...blocks.map(({ id }) => id), ...steps.flatMap((step) => (step.op === 'split' ? step.at : []))];
  const [old = [], revised = []] = SIDES.map((side) => ids.flatMap((id) => texts[side].blocks.get(id) ?? []));
  const wanted = kind === 'split' ? 'split' : 'joined';
  const found = matches.some((match) => match.kind === wanted && same(match.old, old) && same(match.new, revised));
  return { found, old, new: revised };
}

/** Mutations after which a block is plainly still itself. Elsewhere a miss would be counted twice. */
const KEEPS_IDENTITY: readonly Kind[] = ['verbatim move', 'section move', 'light edit'];

function scoreRenumbering(test: NamedCase, texts: Versions, { matches }: Reading): Score['planted'] {
  const reworked = new Set(test.mutations.flatMap(({ kind, blocks }) => (KEEPS_IDENTITY.includes(kind) ? [] : blocks)));
  return test.base.flatMap((block) => {
    const [before, after] = SIDES.map((side) => texts[side].blocks.get(block.id));
    if (!before || !after || before.label === after.label || reworked.has(block)) return [];
    const match = matches.find((candidate) => same(candidate.new, [after]));
    // Where blocks have the same words, any of them may be taken for this one.
    const twins = test.base.filter((other) => bareBody(other) === bareBody(block));
    const origin = twins
      .flatMap(({ id }) => texts.old.blocks.get(id) ?? [])
      .find((twin) => same(match?.old ?? [], [twin]));
    const found = origin !== undefined && match?.renumbered === (origin.label !== after.label);
    return [{ measure: 'renumbering', found, old: [before], new: [after] }];
  });
}

export function score(test: NamedCase, reader: Reader): Score {
  const rendered = versions(test);
  const texts = { old: rendered.old.text, new: rendered.new.text };
  const reading = reader(texts);
  const travelled = new Set(test.mutations.flatMap(travellers));
  const judged = reading.moves.map((move) => judge(move, rendered, travelled));

  const planted = test.mutations.flatMap((mutation): Score['planted'] => {
    const { kind } = mutation;
    if (kind === 'split' || kind === 'join')
      return [{ measure: kind, ...scoreRegrouping(mutation, rendered, reading) }];
    const measure = MOVE_KINDS.find((move) => move === kind);
    return measure ? [{ measure, ...scoreMove(mutation, rendered, judged) }] : [];
  });
  const falseMoves = judged
    .filter(({ right }) => !right)
    .map(({ move, blocks }) => {
      const kinds = test.mutations.filter((m) => m.blocks.some(({ id }) => blocks.has(id))).map(({ kind }) => kind);
      return { ...move, cause: [...new Set(kinds)].sort().join(' + ') || 'untouched text' };
    });
  return { test, texts, reading, falseMoves, planted: [...planted, ...scoreRenumbering(test, rendered, reading)] };
}
