// One function for each kind of mutation. Each proposes a change to free blocks, or gives up.
import { between, pick, type Random, shuffle } from '../../random.js';
import { BOILERPLATE, type Language } from './boilerplate.js';
import type { Block, Change, Model, Word, WordEdit } from './model.js';
import { bare, editWords, endsSentence, phraseStarts, sentenceStarts, textOf, toWords } from './words.js';

export interface Proposal extends Change {
  /** The blocks that it changes, moves, adds or removes. No other mutation may touch them. */
  blocks: readonly Block[];
  /** A block that it places something before, which must therefore stay where it is. */
  anchor?: Block;
  /** What has to be in the base for it, and what must be left out. */
  prepare?: Change;
}

export interface Context {
  random: Random;
  language: Language;
  base: Model;
  vocabulary: readonly string[];
  /** No mutation has taken it. */
  free(block: Block): boolean;
  /** No other block has the same words. */
  unique(block: Block): boolean;
}

type Mutator = (context: Context) => Proposal | null;

/** The least that a moved passage has, as in the corpus's manifest. */
const MOVED_WORDS = 12;
/** The least that a part of a split or a join has. */
const PART_WORDS = 6;
/** Half of the moves go no further than this, where telling what moved is hardest. */
const NEAR_BLOCKS = 6;
/** Any closer, and a carried sentence is a shifted boundary, or a deletion and an insertion an edit in place. */
const APART_BLOCKS = 4;
const SECTION_BLOCKS = { least: 3, most: 14 };
/** The share of words edited inside half of the sections, sentences, splits and joins. */
const INNER_SHARE = 1 / 16;

const isProse = ({ role }: Block) => role === 'clause' || role === 'item';
const size = (words: readonly Word[]) => bare(words).length;
const ids = (items: readonly { id: string }[]) => items.map(({ id }) => id);

function choose<T>(random: Random, items: readonly T[]): T | undefined {
  return items.length > 0 ? pick(random, items) : undefined;
}

function passage({ random, base, free, unique }: Context): Block | undefined {
  const block = choose(
    random,
    base.filter((b) => isProse(b) && b.words.length >= MOVED_WORDS && free(b) && unique(b)),
  );
  return block && size(block.words) >= MOVED_WORDS ? block : undefined;
}

/** A free block from `least` to `most` blocks away. Nothing goes before the first. */
function away({ random, base, free }: Context, from: Block, least: number, most = base.length): Block | undefined {
  const origin = base.indexOf(from);
  const inRange = (i: number) => i > 0 && Math.abs(i - origin) >= least && Math.abs(i - origin) <= most;
  return choose(
    random,
    base.filter((block, i) => inRange(i) && free(block)),
  );
}

function innerEdits({ random, vocabulary }: Context, words: readonly Word[]): WordEdit[] {
  return random() < 0.5 ? (editWords(random, vocabulary, words, INNER_SHARE) ?? []) : [];
}

function move(share: number): Mutator {
  return (context) => {
    const { random, vocabulary } = context;
    const block = passage(context);
    const anchor = block && away(context, block, 1, random() < 0.5 ? NEAR_BLOCKS : undefined);
    if (!block || !anchor) return null;
    const edits = share > 0 ? editWords(random, vocabulary, block.words, share) : [];
    return edits && { blocks: [block], anchor, edits, steps: [{ op: 'move', blocks: [block.id], before: anchor.id }] };
  };
}

const moveSection: Mutator = (context) => {
  const { random, base, free, unique } = context;
  const headings = base.filter((block, i) => i > 0 && block.role === 'heading');
  const [heading, anchor] = shuffle(random, headings);
  if (!heading || !anchor || !free(anchor)) return null;
  const next = headings[headings.indexOf(heading) + 1];
  const blocks = base.slice(base.indexOf(heading), next && base.indexOf(next));
  const longest = blocks.filter(isProse).toSorted((a, b) => b.words.length - a.words.length)[0];
  if (!longest || size(longest.words) < MOVED_WORDS || !unique(longest) || !blocks.every(free)) return null;
  if (blocks.length < SECTION_BLOCKS.least || blocks.length > SECTION_BLOCKS.most) return null;
  const edits = innerEdits(context, longest.words);
  return { blocks, anchor, edits, steps: [{ op: 'move', blocks: ids(blocks), before: anchor.id }] };
};

const moveSentence: Mutator = (context) => {
  const { random, base, unique } = context;
  const from = passage(context);
  const into = from && away(context, from, APART_BLOCKS);
  if (!from || !into || !isProse(into) || !unique(into) || size(into.words) < MOVED_WORDS) return null;
  const starts = [0, ...sentenceStarts(from.words)];
  const chosen = between(random, 0, starts.length - 1);
  const words = from.words.slice(starts[chosen], starts[chosen + 1]);
  // A sentence that is most of its block would be that block moving.
  if (size(words) < MOVED_WORDS || 2 * words.length > from.words.length || !endsSentence(words)) return null;
  const text = textOf(words);
  if (base.some((block) => block !== from && textOf(block.words).includes(text))) return null;
  const places = [0, ...sentenceStarts(into.words), ...(endsSentence(into.words) ? [into.words.length] : [])];
  return {
    blocks: [from, into],
    edits: innerEdits(context, words),
    steps: [{ op: 'carry', words: ids(words), from: from.id, into: into.id, index: pick(random, places) }],
  };
};

const split: Mutator = (context) => {
  const { random } = context;
  const block = passage(context);
  if (!block) return null;
  const places = pick(random, [sentenceStarts, sentenceStarts, sentenceStarts, phraseStarts])(block.words);
  const cuts = shuffle(random, places)
    .slice(0, between(random, 1, 3))
    .sort((a, b) => a - b);
  const parts = [0, ...cuts].map((start, i) => block.words.slice(start, cuts[i]));
  if (parts.length < 2 || parts.some((part) => size(part) < PART_WORDS)) return null;
  const at = ids(block.words.filter((_, i) => cuts.includes(i)));
  return { blocks: [block], edits: innerEdits(context, block.words), steps: [{ op: 'split', block: block.id, at }] };
};

const join: Mutator = (context) => {
  const { random, base, free, unique } = context;
  const start = between(random, 0, base.length - 2);
  const blocks = base.slice(start, start + between(random, 2, 4));
  if (!blocks.every((block) => isProse(block) && free(block) && unique(block) && size(block.words) >= PART_WORDS)) {
    return null;
  }
  const edits = innerEdits(
    context,
    blocks.flatMap(({ words }) => words),
  );
  return { blocks, edits, steps: [{ op: 'join', blocks: ids(blocks) }] };
};

/** The inserted block is one of the document's own, left out of the base. */
const insert: Mutator = (context) => {
  const block = passage(context);
  const anchor = block && away(context, block, 1);
  if (!block || !anchor) return null;
  const prepare: Change = { steps: [{ op: 'delete', block: block.id }], edits: [] };
  return { blocks: [block], anchor, prepare, edits: [], steps: [{ op: 'insert', block, before: anchor.id }] };
};

const remove: Mutator = (context) => {
  const block = passage(context);
  return block ? { blocks: [block], edits: [], steps: [{ op: 'delete', block: block.id }] } : null;
};

const renumber: Mutator = ({ random, base, free }) => {
  const heading = choose(
    random,
    base.filter((block) => block.role === 'heading' && free(block)),
  );
  return heading
    ? { blocks: [], anchor: heading, edits: [], steps: [{ op: 'skip-number', heading: heading.id }] }
    : null;
};

function reword(least: number, most: number): Mutator {
  return (context) => {
    const { random, vocabulary } = context;
    const block = passage(context);
    const edits = block && editWords(random, vocabulary, block.words, least + random() * (most - least));
    return block && edits ? { blocks: [block], edits, steps: [] } : null;
  };
}

/** A stock clause goes, and elsewhere comes the same for another party or subject. `siblings` more of them stay. */
function boilerplate(siblings: number): Mutator {
  return (context) => {
    const { random, base, free, language } = context;
    const stock = BOILERPLATE[language];
    const form = pick(random, stock.forms);
    const [party = '', otherParty = ''] = shuffle(random, stock.parties);
    const [subject = '', otherSubject = '', ...spare] = shuffle(random, stock.subjects);
    const block = (id: string, text: string): Block => ({ id, role: 'clause', words: toWords(id, text) });
    const clause = (id: string, who: string, what: string) =>
      block(id, form.replaceAll('{party}', who).replaceAll('{subject}', what));

    const gone = clause('gone', party, subject);
    const come = pick(random, [
      clause('come', otherParty, subject),
      clause('come', party, otherSubject),
      clause('come', otherParty, otherSubject),
    ]);
    const staying = spare.slice(0, siblings).map((what, i) => clause(`stays${i}`, pick(random, stock.parties), what));
    const added = [gone, block('recital', stock.recital), ...staying];
    const places = shuffle(random, base.slice(1).filter(free));
    const anchor = places[0] && away(context, places[0], APART_BLOCKS);
    if (!anchor || places.length < added.length) return null;
    return {
      blocks: [come, ...added],
      anchor,
      prepare: { steps: added.map((block, i) => ({ op: 'insert', block, before: places[i]?.id ?? '' })), edits: [] },
      edits: [],
      steps: [
        { op: 'delete', block: gone.id },
        { op: 'insert', block: come, before: anchor.id },
      ],
    };
  };
}

export const MUTATORS = {
  'verbatim move': move(0),
  'move, 1/8 changed': move(1 / 8),
  'move, 30% changed': move(0.3),
  'section move': moveSection,
  'sentence move': moveSentence,
  split,
  join,
  insertion: insert,
  deletion: remove,
  'skipped number': renumber,
  'light edit': reword(0.02, 0.15),
  rewording: reword(0.4, 0.7),
  'boilerplate with siblings': boilerplate(2),
  'boilerplate alone': boilerplate(0),
} satisfies Record<string, Mutator>;

export type Kind = keyof typeof MUTATORS;
