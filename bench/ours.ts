import type { Change, Doc } from 'anchorline';
import { type Subject, sum } from './subject.js';

const marked = (changes: Change[]) => sum(changes, (c) => c.oldEnd - c.oldStart + c.newEnd - c.newStart);
const length = ({ blocks }: Doc, indexes: number[]) =>
  sum(indexes, (i) => (blocks[i]?.end ?? 0) - (blocks[i]?.start ?? 0));

/** The built package, called as its users call it. Each subject gets a row for every workload it can do. */
export const ours: readonly Subject[] = [
  {
    name: 'anchorline',
    async diff() {
      const { diff } = await import('anchorline');
      return (texts, unit) => marked(diff(texts.old, texts.new, { unit }).changes);
    },
    async merge() {
      const { merge } = await import('anchorline');
      return (texts) => merge(texts).conflicts.length;
    },
  },
  {
    name: 'compare',
    unit: 'word',
    async diff() {
      const { compare } = await import('anchorline');
      return (texts) => {
        const result = compare(texts.old, texts.new);
        return sum(result.matches, (match) =>
          match.kind === 'inserted' || match.kind === 'deleted'
            ? length(result.old, match.old) + length(result.new, match.new)
            : marked(match.changes),
        );
      };
    },
  },
];

/** Enough for the largest workload. */
const FLOOR_PAGES = 256;

function copier(): (...texts: string[]) => number {
  const [encoder, memory] = [new TextEncoder(), new WebAssembly.Memory({ initial: FLOOR_PAGES })];
  return (...texts) => {
    let end = 0;
    for (const text of texts) end += encoder.encodeInto(text, new Uint8Array(memory.buffer, end)).written;
    return end;
  };
}

/** Only copies the strings into a wasm memory, as UTF-8. */
export const floor: Subject = {
  name: 'floor',
  async diff() {
    const copy = copier();
    return (texts) => copy(texts.old, texts.new);
  },
  async merge() {
    const copy = copier();
    return (texts) => copy(texts.base, texts.ours, texts.theirs);
  },
};
