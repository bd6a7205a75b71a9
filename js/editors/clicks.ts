// Tells from an element's classes which mark it shows. Monaco lets a mark have nothing else.

import { ANY_MARK, KINDS } from './look.js';
import type { Clicked } from './redline.js';
import type { LiveMark } from './types.js';

export const pointClass = ({ old }: LiveMark) => `anchorline-was-at-${old.start}`;

/** The innermost mark around an element. */
export function markAround(element: Element | null): Omit<Clicked, 'offset'> | undefined {
  const mark = element?.closest(ANY_MARK);
  const kind = KINDS.find((each) => mark?.classList.contains(`anchorline-${each}`));
  const oldStart = /anchorline-was-at-(\d+)/.exec(mark?.className ?? '')?.[1];
  return kind && { kind, oldStart: oldStart === undefined ? undefined : Number(oldStart) };
}
