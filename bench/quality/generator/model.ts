// A document as blocks and words with identities, and changes that name only those identities. Any subset of a
// case's mutations therefore applies, and so do a second author's word edits, wherever their words have gone.

export interface Word {
  id: string;
  /** With its punctuation. */
  text: string;
  /** False between Chinese words. */
  spaceAfter: boolean;
}

export interface Block {
  id: string;
  /** A 'literal' is a code sample or a table: its words are its lines, and only Markdown shows it. */
  role: 'heading' | 'clause' | 'item' | 'literal';
  words: readonly Word[];
  /** Headings only: the numbering leaves out a number before this one. */
  skipsNumber?: boolean;
}

/** Labels are not stored: they follow from the order when it is rendered. */
export type Model = readonly Block[];

export type Step =
  | { op: 'move'; blocks: readonly string[]; before: string }
  | { op: 'insert'; block: Block; before: string }
  | { op: 'delete'; block: string }
  /** Each later part begins at one of these words, and takes that word's id as its own. */
  | { op: 'split'; block: string; at: readonly string[] }
  | { op: 'join'; blocks: readonly string[] }
  | { op: 'carry'; words: readonly string[]; from: string; into: string; index: number }
  | { op: 'skip-number'; heading: string };

/** A replacement keeps the word's id, an insertion adds a word with a new one, and a deletion leaves nothing. */
export interface WordEdit {
  word: string;
  becomes: readonly Word[];
}

export interface Change {
  steps: readonly Step[];
  edits: readonly WordEdit[];
}

function indexOf(model: Model, id: string): number {
  const index = model.findIndex((block) => block.id === id);
  if (index < 0) throw new Error(`the document has no block ${id}`);
  return index;
}

function blockOf(model: Model, id: string): Block {
  return model[indexOf(model, id)] as Block;
}

function replace(model: Model, id: string, change: (block: Block) => Block[]): Model {
  return model.toSpliced(indexOf(model, id), 1, ...change(blockOf(model, id)));
}

function without(model: Model, ids: readonly string[]): Model {
  return model.filter(({ id }) => !ids.includes(id));
}

function split(block: Block, at: readonly string[]): Block[] {
  const starts = [0, ...at.map((id) => block.words.findIndex((word) => word.id === id))];
  return starts.map((start, i) => ({
    ...block,
    id: at[i - 1] ?? block.id,
    words: block.words.slice(start, starts[i + 1]),
  }));
}

function take(model: Model, step: Step): Model {
  switch (step.op) {
    case 'move': {
      const moved = step.blocks.map((id) => blockOf(model, id));
      return replace(without(model, step.blocks), step.before, (next) => [...moved, next]);
    }
    case 'insert':
      return replace(model, step.before, (next) => [step.block, next]);
    case 'delete':
      return replace(model, step.block, () => []);
    case 'split':
      return replace(model, step.block, (block) => split(block, step.at));
    case 'join': {
      const [first = '', ...rest] = step.blocks;
      const words = step.blocks.flatMap((id) => blockOf(model, id).words);
      return replace(without(model, rest), first, (block) => [{ ...block, words }]);
    }
    case 'carry': {
      const carried = blockOf(model, step.from).words.filter(({ id }) => step.words.includes(id));
      const left = replace(model, step.from, (b) => [{ ...b, words: b.words.filter((w) => !carried.includes(w)) }]);
      return replace(left, step.into, (b) => [{ ...b, words: b.words.toSpliced(step.index, 0, ...carried) }]);
    }
    case 'skip-number':
      return replace(model, step.heading, (heading) => [{ ...heading, skipsNumber: true }]);
  }
}

/** Structure first and words last, so that an edit lands on its word after any move, split or join. */
export function apply(base: Model, changes: readonly Change[]): Model {
  const arranged = changes.flatMap(({ steps }) => steps).reduce(take, base);
  const edits = new Map<string, readonly Word[]>();
  for (const { word, becomes } of changes.flatMap((change) => change.edits)) {
    if (edits.has(word)) throw new Error(`two changes edit the word ${word}`);
    edits.set(word, becomes);
  }
  return arranged.map((block) =>
    block.words.some(({ id }) => edits.has(id))
      ? { ...block, words: block.words.flatMap((word) => edits.get(word.id) ?? word) }
      : block,
  );
}
