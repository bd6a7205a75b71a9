// Builds one test case: a base, mutations that never touch the same block, and a layout for each version.
import { between, pick, type Random, shuffle } from '../../random.js';
import type { Language } from './boilerplate.js';
import { movesAreClear, related } from './fairness.js';
import { apply, type Change, type Model } from './model.js';
import { type Context, type Kind, MUTATORS, type Proposal } from './mutations.js';
import type { NumberingName } from './numbering.js';
import { type Layout, type Rendered, render } from './render.js';
import { bareBody, vocabularyOf } from './words.js';

export interface Source {
  name: string;
  language: Language;
  model: Model;
}

export interface Mutation extends Proposal {
  kind: Kind;
}

export interface Case {
  source: Source;
  base: Model;
  mutations: readonly Mutation[];
  layouts: { old: Layout; new: Layout };
}

/** Every case tries each of these, and one kind of boilerplate, in a random order. */
const DECK: readonly Kind[] = [
  ...(['verbatim move', 'verbatim move', 'move, 1/8 changed', 'move, 30% changed'] as const),
  ...(['section move', 'sentence move', 'split', 'join', 'skipped number'] as const),
  ...(['insertion', 'insertion', 'deletion', 'deletion', 'light edit', 'rewording', 'rewording'] as const),
];
/** Longer documents give an excerpt, so that mutations are dense enough to get in each other's way. */
const EXCERPT_BLOCKS = 120;
/** A short document takes mutations until this share of its blocks is touched. */
const TOUCHED_SHARE = 0.4;
/** Proposals to try before a kind is left out of a case. */
const ATTEMPTS = 30;
/** The alphabet, less the letter that may be skipped. */
const LETTERED_HEADINGS = 25;

const NUMBERED: Record<Language, readonly NumberingName[]> = {
  en: ['decimal', 'deep', 'section', 'article', 'lettered', 'none'],
  de: ['statute', 'statute', 'art', 'decimal'],
  fr: ['art', 'decimal', 'article', 'none'],
  zh: ['chinese', 'chinese', 'decimal', 'none'],
  ar: ['decimal', 'deep', 'none'],
};

function excerpt(random: Random, model: Model): Model {
  const latest = model.length - EXCERPT_BLOCKS;
  const starts = model.flatMap(({ role }, i) => (i === 0 || (role === 'heading' && i <= latest) ? [i] : []));
  const start = pick(random, starts);
  return model.slice(start, start + EXCERPT_BLOCKS);
}

/** The versions are both Markdown or both plain text. In half of the cases each has its own layout. */
function chooseLayouts(random: Random, language: Language, document: Model): Case['layouts'] {
  const headings = document.filter(({ role }) => role === 'heading').length;
  const numbering = pick(
    random,
    NUMBERED[language].filter((name) => name !== 'lettered' || headings <= LETTERED_HEADINGS),
  );
  const markdown = random() < 0.4;
  const draw = (): Layout => {
    const form = markdown ? 'markdown' : pick(random, ['lines', 'spaced', 'indented'] as const);
    const wrapped = markdown ? random() < 0.5 : form !== 'lines';
    return { form, width: wrapped ? between(random, 60, 100) : null, hanging: random() < 0.5, numbering };
  };
  const old = draw();
  return { old, new: random() < 0.5 ? old : draw() };
}

/** The ids of the blocks that a change moves whole. */
export function movedBlocks({ steps }: Change): string[] {
  return steps.flatMap((step) => (step.op === 'move' ? step.blocks : []));
}

function plan(random: Random, language: Language, document: Model): Mutation[] {
  const mutations: Mutation[] = [];
  const touched = () => mutations.flatMap(({ blocks }) => blocks);
  const taken = new Set<string>();
  const bodies = document.map(bareBody);
  const unique = new Set(document.filter((_, i) => bodies.every((body, j) => j === i || body !== bodies[i])));
  const context: Context = {
    random,
    language,
    base: document,
    vocabulary: vocabularyOf(document),
    free: ({ id }) => !taken.has(id),
    unique: (block) => unique.has(block),
  };

  const fair = (proposal: Proposal) => {
    if (proposal.anchor && proposal.blocks.includes(proposal.anchor)) return false;
    if (proposal.blocks.some((block) => touched().some((other) => related(block, other)))) return false;
    const changed = new Set([...touched(), ...proposal.blocks]);
    const steady = document.filter((block) => block.role !== 'literal' && unique.has(block) && !changed.has(block));
    const moves = [...mutations, proposal].map(({ steps }) => ({
      steps: steps.filter((s) => s.op === 'move'),
      edits: [],
    }));
    const moved = new Set(moves.flatMap(movedBlocks));
    return movesAreClear(document, apply(document, moves), moved, new Set(steady.map(({ id }) => id)));
  };

  const boilerplate = pick(random, ['boilerplate with siblings', 'boilerplate alone'] as const);
  for (const kind of shuffle(random, [...DECK, boilerplate])) {
    if (touched().length > TOUCHED_SHARE * document.length) break;
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      const proposal = MUTATORS[kind](context);
      if (!proposal || !fair(proposal)) continue;
      mutations.push({ kind, ...proposal });
      for (const { id } of proposal.blocks) taken.add(id);
      if (proposal.anchor) taken.add(proposal.anchor.id);
      for (const step of proposal.prepare?.steps ?? []) if (step.op === 'insert') taken.add(step.before);
      break;
    }
  }
  return mutations;
}

export function generate(random: Random, source: Source): Case {
  const document = excerpt(random, source.model);
  const layouts = chooseLayouts(random, source.language, document);
  const mutations = plan(random, source.language, document);
  const base = apply(
    document,
    mutations.flatMap(({ prepare }) => prepare ?? []),
  );
  return { source, base, mutations, layouts };
}

/** The base, and the base after `changes`: any of the case's mutations, and any further word edits. */
export function versions(test: Case, changes: readonly Change[] = test.mutations): { old: Rendered; new: Rendered } {
  return { old: render(test.base, test.layouts.old), new: render(apply(test.base, changes), test.layouts.new) };
}
