// Other libraries, with their time limits switched off. `cm` and `vscode` ignore the unit and can mark
// part of a word, so they may mark fewer characters than an exact word diff.
import { createRequire } from 'node:module';
import type { ChangeObject } from 'diff';
import { type Subject, sum } from './subject.js';
import { indexable, packed, spacedWords } from './tokens.js';
import type { Unit } from './workloads.js';

// For a CommonJS package with a default export, which `import` would wrap in a second one.
const require = createRequire(import.meta.url);

export const peers: readonly Subject[] = [
  {
    name: 'jsdiff',
    async diff() {
      const { diffChars, diffLines, diffWordsWithSpace } = await import('diff');
      const byUnit: Record<Unit, (a: string, b: string) => ChangeObject<string>[]> = {
        line: diffLines,
        word: diffWordsWithSpace,
        char: diffChars,
      };
      return (texts, unit) =>
        sum(byUnit[unit](texts.old, texts.new), (part) => (part.added || part.removed ? part.value.length : 0));
    },
  },
  {
    name: 'dmp',
    async diff() {
      const { default: DiffMatchPatch } = await import('diff-match-patch');
      const dmp = new DiffMatchPatch();
      dmp.Diff_Timeout = 0;
      return (texts, unit) => {
        const { a, b, width } = packed(texts, unit);
        return sum(dmp.diff_main(a, b, false), (part) => (part[0] ? width(part[1], 0, part[1].length) : 0));
      };
    },
  },
  {
    name: 'seq',
    async diff() {
      const { default: diffSequences }: typeof import('diff-sequences') = require('diff-sequences');
      return (texts, unit) => {
        const { a, b, width } = indexable(texts, unit);
        let common = 0;
        diffSequences(
          a.length,
          b.length,
          (i, j) => a[i] === b[j],
          (count, i) => {
            common += width(a, i, i + count);
          },
        );
        return texts.old.length + texts.new.length - 2 * common;
      };
    },
  },
  {
    name: 'myers',
    async diff() {
      const { diff } = await import('fast-myers-diff');
      return (texts, unit) => {
        const { a, b, width } = indexable(texts, unit);
        return sum(diff(a, b), (c) => width(a, c[0], c[1]) + width(b, c[2], c[3]));
      };
    },
  },
  {
    name: 'cm',
    async diff() {
      const { diff } = await import('@codemirror/merge');
      return (texts) => sum(diff(texts.old, texts.new), (c) => c.toA - c.fromA + c.toB - c.fromB);
    },
  },
  {
    name: 'vscode',
    async diff() {
      const { createDiffComputer } = await import('@vscode/diff');
      const computer = await createDiffComputer({ useWasm: true });
      return (texts) => {
        const { edits } = computer.computeDiff(texts.old, texts.new, { maxComputationTimeMs: 0, computeMoves: false });
        return sum(edits.replacements, (edit) => edit.range.length + edit.newText.length);
      };
    },
  },
  {
    name: 'diff3',
    async merge() {
      const { diff3Merge } = await import('node-diff3');
      return ({ base, ours, theirs }) =>
        sum(diff3Merge(spacedWords(ours), spacedWords(base), spacedWords(theirs)), (part) => (part.conflict ? 1 : 0));
    },
  },
];
