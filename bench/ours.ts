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
