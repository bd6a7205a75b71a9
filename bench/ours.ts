import { type Subject, sum } from './subject.js';

/** The built package, called as its users call it. Each subject gets a row for every workload it can do. */
export const ours: readonly Subject[] = [
  {
    name: 'anchorline',
    async diff() {
      const { diff } = await import('anchorline');
      return (texts, unit) =>
        sum(diff(texts.old, texts.new, { unit }).changes, (c) => c.oldEnd - c.oldStart + c.newEnd - c.newStart);
    },
    async merge() {
      const { merge } = await import('anchorline');
      return (texts) => merge(texts).conflicts.length;
    },
  },
];
