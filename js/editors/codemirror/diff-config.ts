// Nothing here imports @codemirror/merge, so that those who use only `redline` need not install it.

import { diff } from '../../calls/diff.js';

interface Ranges {
  readonly fromA: number;
  readonly toA: number;
  readonly fromB: number;
  readonly toB: number;
}

/** The merge package calls `offset` on what it is given, though its types do not say so. */
class Change implements Ranges {
  constructor(
    readonly fromA: number,
    readonly toA: number,
    readonly fromB: number,
    readonly toB: number,
  ) {}

  offset(a: number, b = a): Change {
    return new Change(this.fromA + a, this.toA + a, this.fromB + b, this.toB + b);
  }
}

const LOW_HALF = /^[\udc00-\udfff]$/;
const HIGH_HALF = /^[\ud800-\udbff]$/;

/** Makes @codemirror/merge, 6.12 or later, use this engine. */
export const diffConfig: { override(a: string, b: string): readonly Ranges[] } = {
  override(a, b) {
    // The texts are windows, whose edges may cut a character in two. No change may begin or end there.
    const head = Number(a[0] === b[0] && LOW_HALF.test(a.charAt(0)));
    const tail = Number(a.at(-1) === b.at(-1) && HIGH_HALF.test(a.slice(-1)));
    const { changes } = diff(a.slice(head, a.length - tail), b.slice(head, b.length - tail));
    return changes.map(({ oldStart, oldEnd, newStart, newEnd }) =>
      new Change(oldStart, oldEnd, newStart, newEnd).offset(head),
    );
  },
};
