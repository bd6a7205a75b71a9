// The comments of one version, as threads, by the blocks that they are about.

import { markupOf } from '../base/markup.js';
import type { Comment } from '../base/types.js';
import type { Version } from './version.js';

/** A comment, and then its replies. */
export type Thread = [Comment, ...Comment[]];

export class Threads {
  /** Those with no anchor, which the reader lists at the very end of the text. */
  readonly loose: Thread[] = [];
  private readonly ending = new Map<number, Thread[]>();
  private readonly covering: Map<number, Comment[]>;

  constructor(version: Version) {
    const { text, blocks } = version.doc;
    const { comments } = markupOf(version.doc);
    const threadOf = new Map<string | null, Thread>();
    const anchored: Comment[] = [];
    // A reply to a comment that is missing, or that comes later, stands alone.
    for (const comment of comments) {
      const answered = threadOf.get(comment.parent);
      const thread = answered ?? [comment];
      threadOf.set(comment.id, thread);
      if (answered) answered.push(comment);
      else if (comment.start === text.length || blocks.length === 0) this.loose.push(thread);
      else {
        const block = version.blockAt(comment.end - 1);
        if (!this.ending.get(block)?.push(thread)) this.ending.set(block, [thread]);
        anchored.push(comment);
      }
    }
    for (const threads of this.ending.values()) threads.sort(([a], [b]) => a.start - b.start);
    this.covering = version.byBlock(anchored.filter(({ start, end }) => start < end));
  }

  /** Those that a comment is about, or stands under. */
  get blocks(): number[] {
    return [...this.covering.keys(), ...this.ending.keys()];
  }

  /** A thread stands under the last block of its range. */
  under(block: number): readonly Thread[] {
    return this.ending.get(block) ?? [];
  }

  over(block: number): readonly Comment[] {
    return this.covering.get(block) ?? [];
  }
}
