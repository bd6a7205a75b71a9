// What has been accepted and rejected, with a way back.

import type { ChangeSet } from '../base/change-set.js';
import { AnchorlineError } from '../base/error.js';

export type Verdict = 'accepted' | 'rejected';

/** Indexes into `revisions(comparison)`. */
export type Decisions = Record<Verdict, number[]>;

/** `total` is the number of revisions. */
export function checkDecisions(decisions: Decisions, total: number): Decisions {
  const fail = (problem: string) => new AnchorlineError('invalid-argument', `decisions${problem}`);
  for (const verdict of ['accepted', 'rejected'] as const) {
    if (!Array.isArray(decisions?.[verdict])) throw fail(`.${verdict} must be an array of indexes`);
    for (const index of decisions[verdict]) {
      if (Number.isInteger(index) && index >= 0 && index < total) continue;
      throw fail(`.${verdict} holds ${String(index)}, which is not the index of a revision`);
    }
  }
  const accepted = new Set(decisions.accepted);
  const both = decisions.rejected.find((index) => accepted.has(index));
  if (both !== undefined) throw fail(` both accept and reject revision ${both}`);
  return { accepted: [...accepted], rejected: [...decisions.rejected] };
}

export class Review {
  private readonly verdicts = new Map<number, Verdict>();
  /** For each step, what its revisions were before it. */
  private readonly history: [revision: number, verdict: Verdict | undefined][][] = [];

  constructor({ accepted, rejected }: Decisions = { accepted: [], rejected: [] }) {
    for (const index of accepted) this.verdicts.set(index, 'accepted');
    for (const index of rejected) this.verdicts.set(index, 'rejected');
  }

  get decisions(): Decisions {
    const decisions: Decisions = { accepted: [], rejected: [] };
    for (const [index, verdict] of [...this.verdicts].sort(([a], [b]) => a - b)) decisions[verdict].push(index);
    return decisions;
  }

  /** A copy in which each consequence has the verdict of its cause, or like it none. */
  following(consequences: ChangeSet['consequences']): Review {
    const copy = new Review(this.decisions);
    for (const { revision, cause } of consequences) copy.set(revision, this.verdicts.get(cause));
    return copy;
  }

  get canUndo(): boolean {
    return this.history.length > 0;
  }

  /** The verdict that all these revisions share, if there is one. */
  verdictOn(revisions: readonly number[]): Verdict | undefined {
    const verdict = this.verdicts.get(revisions[0] ?? -1);
    return revisions.every((index) => this.verdicts.get(index) === verdict) ? verdict : undefined;
  }

  /** No verdict reopens them. Returns whether anything changed. */
  decide(revisions: readonly number[], verdict: Verdict | undefined): boolean {
    const affected = revisions.filter((index) => this.verdicts.get(index) !== verdict);
    if (affected.length === 0) return false;
    this.history.push(affected.map((index) => [index, this.verdicts.get(index)]));
    for (const index of affected) this.set(index, verdict);
    return true;
  }

  /** Returns the revisions that it restored. */
  undo(): number[] {
    const step = this.history.pop() ?? [];
    for (const [index, verdict] of step) this.set(index, verdict);
    return step.map(([index]) => index);
  }

  private set(index: number, verdict: Verdict | undefined): void {
    if (verdict) this.verdicts.set(index, verdict);
    else this.verdicts.delete(index);
  }
}
