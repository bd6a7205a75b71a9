// Three-way merges with a known answer, made from the generated cases.

import { pick, type Random, shuffle } from '../../random.js';
import type { Mutation } from '../generator/case.js';
import { apply, type Block, type Change, type Model, type Word } from '../generator/model.js';
import type { Kind } from '../generator/mutations.js';
import { remembering } from '../generator/remember.js';
import { type Rendered, render } from '../generator/render.js';
import { bare, editWords, vocabularyOf } from '../generator/words.js';
import { type NamedCase, streamFor } from '../mix.js';
import { MOVE_KINDS } from '../score.js';

/** The mutations in whose blocks the second author edits. The others delete or reword text. */
const RESTRUCTURINGS = [...MOVE_KINDS, 'split', 'join', 'skipped number', 'insertion'] as const satisfies Kind[];

/** Trials in which ours makes one change. */
export const SINGLE_KINDS = [...RESTRUCTURINGS, 're-wrapping'] as const;
export type TrialKind = (typeof SINGLE_KINDS)[number] | 'whole revision' | 'both restructure';

export interface Trial {
  /** The case's name, the kind, and the mutation's number if there is just one. */
  name: string;
  kind: TrialKind;
  test: NamedCase;
  /** Ours has the case's new layout, and so has the answer. Theirs keeps the base's. */
  ours: readonly Change[];
  theirs: readonly Change[];
}

export type TrialTexts = Record<'base' | 'ours' | 'theirs' | 'expected', Rendered>;

/** The most passages that the second author edits for one mutation. */
const EDITED_PASSAGES = 4;
/** A shorter passage may not be itself after an edit. */
const PASSAGE_WORDS = 3;
/** Both sides restructure in one case in this many. */
const BOTH_STEP = 3;
const MUTATIONS_A_SIDE = 2;

type Passage = readonly Word[];

const restructures = ({ kind }: Mutation) => RESTRUCTURINGS.some((other) => other === kind);
const prose = (model: Model) => model.filter(({ role }) => role !== 'literal');

const realWords = remembering(({ words }: Block) => words.filter((word) => bare([word]).length > 0));

/** The words that ours edits and their neighbours, before and after restructuring, and all that it deletes or rewords. */
function offLimits(base: Model, mutations: readonly Mutation[]): Set<string> {
  const edited = new Set(mutations.flatMap(({ edits }) => edits.map(({ word }) => word)));
  const arranged = apply(
    base,
    mutations.map(({ steps }) => ({ steps, edits: [] })),
  );
  const near = [base, arranged].flatMap((model) => {
    const words = ([] as Word[]).concat(...prose(model).map(realWords));
    return words.flatMap(({ id }, i) => (edited.has(id) ? words.slice(Math.max(0, i - 1), i + 2) : []));
  });
  const lost = mutations.flatMap((m) => (restructures(m) || m.kind === 'light edit' ? [] : m.blocks));
  return new Set([...near, ...lost.flatMap(({ words }) => words)].map(({ id }) => id));
}

/** What a mutation moves, cuts or joins. For an insertion or a renumbering, the blocks on either side of its place. */
function passages(base: Model, mutation: Mutation): Passage[] {
  const { kind, blocks, steps, anchor } = mutation;
  const wordsOf = (model: Model) => prose(model).map(({ words }) => words);
  if (kind === 'split') return wordsOf(apply(blocks, [{ steps, edits: [] }]));
  if (kind === 'insertion' || kind === 'skipped number') {
    const at = base.findIndex(({ id }) => id === anchor?.id);
    return [...wordsOf(base.slice(0, at)).slice(-1), ...wordsOf(base.slice(at)).slice(0, 2)];
  }
  const carried = steps.flatMap((step) => (step.op === 'carry' ? step.words : []));
  return [...wordsOf(blocks), blocks.flatMap(({ words }) => words.filter(({ id }) => carried.includes(id)))];
}

/** One edit in each passage: a quarter on its first word, a quarter on its last. Adds them to `taken`. */
function edit(random: Random, vocabulary: string[], among: Passage[], taken: Set<string>): Change {
  const long = among.filter((words) => words.length >= PASSAGE_WORDS);
  const edits = shuffle(random, long)
    .slice(0, EDITED_PASSAGES)
    .flatMap((words) => {
      const preferred = pick(random, [words.slice(0, 1), words.slice(-1), [], []]);
      for (const word of [...preferred, ...shuffle(random, words)]) {
        const made = taken.has(word.id) ? null : editWords(random, vocabulary, [word], 1);
        if (!made) continue;
        taken.add(word.id);
        return made;
      }
      return [];
    });
  return { steps: [], edits };
}

function againstEdits(test: NamedCase): Trial[] {
  const { base, mutations, layouts } = test;
  const vocabulary = vocabularyOf(base);
  const trial = (kind: TrialKind, ours: readonly Mutation[], targets: Passage[][], number = ''): Trial => {
    const name = `${test.name}/${kind.replace(/\W+/g, '-')}${number}`;
    const [random, taken] = [streamFor(name), offLimits(base, ours)];
    return { name, kind, test, ours, theirs: targets.map((among) => edit(random, vocabulary, among, taken)) };
  };
  const singles = mutations.flatMap((mutation, i) => {
    const kind = RESTRUCTURINGS.find((other) => other === mutation.kind);
    const idle = kind === 'skipped number' && layouts.old.numbering === 'none';
    return kind && !idle ? [trial(kind, [mutation], [passages(base, mutation)], `-${i}`)] : [];
  });
  const longest = prose(base).toSorted((a, b) => b.words.length - a.words.length);
  const wrapped = longest.slice(0, EDITED_PASSAGES).map(({ words }) => words);
  const everywhere = mutations.filter(restructures).map((mutation) => passages(base, mutation));
  return [
    ...singles,
    ...(layouts.old.width === layouts.new.width ? [] : [trial('re-wrapping', [], [wrapped])]),
    trial('whole revision', mutations, everywhere),
  ].filter(({ theirs }) => theirs.some(({ edits }) => edits.length > 0));
}

function bothRestructure(test: NamedCase): Trial[] {
  // What is put at the end of a section that the other side moves could as well travel with it as stay.
  const inSections = test.mutations.flatMap(({ kind, blocks }) => (kind === 'section move' ? blocks : []));
  const endsSection = (anchor?: Block) =>
    inSections.some((block) => test.base[test.base.indexOf(block) + 1] === anchor);
  const chosen = test.mutations
    .filter((mutation) => restructures(mutation) && !(mutation.anchor && endsSection(mutation.anchor)))
    .slice(0, 2 * MUTATIONS_A_SIDE);
  if (chosen.length < 2) return [];
  const side = (parity: number) => chosen.filter((_, i) => i % 2 === parity);
  return [{ name: `${test.name}/both-restructure`, kind: 'both restructure', test, ours: side(0), theirs: side(1) }];
}

export function trials(cases: readonly NamedCase[]): Trial[] {
  return cases.flatMap((test, i) => [...againstEdits(test), ...(i % BOTH_STEP === 0 ? bothRestructure(test) : [])]);
}

/** A case's trials come one after another, so only the last base is kept. */
let lastBase: { test: NamedCase; base: Rendered } | undefined;

export function inputsOf({ test, ours, theirs }: Trial): Omit<TrialTexts, 'expected'> {
  if (lastBase?.test !== test) lastBase = { test, base: render(test.base, test.layouts.old) };
  return {
    base: lastBase.base,
    ours: render(apply(test.base, ours), test.layouts.new),
    theirs: render(apply(test.base, theirs), test.layouts.old),
  };
}

export function textsOf(trial: Trial): TrialTexts {
  const { test, ours, theirs } = trial;
  return { ...inputsOf(trial), expected: render(apply(test.base, [...ours, ...theirs]), test.layouts.new) };
}

/** Ours swaps a clause for another from the same form, somewhere else, and theirs edits the one that went. */
export function againstBoilerplate(test: NamedCase): Trial[] {
  const vocabulary = vocabularyOf(test.base);
  return test.mutations.flatMap((mutation, i) => {
    const [name, gone] = [`${test.name}/boilerplate-${i}`, mutation.blocks[1]];
    if (!mutation.kind.startsWith('boilerplate') || !gone) return [];
    const change = edit(streamFor(name), vocabulary, [gone.words], new Set());
    return change.edits.length > 0 ? { name, kind: 'insertion', test, ours: [mutation], theirs: [change] } : [];
  });
}
