// Merges of short, repetitive documents, each with its known answer or with none.
import { pick, type Random, shuffle } from '../../random.js';
import type { Texts } from '../merge/judge.js';
import { streamFor } from '../mix.js';
import { answerTo } from './answer.js';
import { some } from './changes.js';
import { type Change, copy, inOrder, isWhole, type Subject } from './model.js';
import { NUMBERS } from './numbers.js';
import type { Reader } from './readers.js';
import { TABLES } from './tables.js';
import { TREES } from './trees.js';

export const KINDS = { ...TABLES, ...TREES, ...NUMBERS };

/** The trials of each kind in each mix. Each trial is two merges. */
const COUNTS = { edited: 400, restructured: 280, rival: 120 };
/** Ours restructures. Theirs edits, restructures too, or does something rival. */
export type Mix = keyof typeof COUNTS;
export const MIXES = Object.keys(COUNTS) as Mix[];

export interface Trial {
  /** The seed, the kind, the mix and a number, which together rebuild it. */
  name: string;
  kind: string;
  mix: Mix;
  texts: Texts;
  read: Reader;
  /** One right text, and the pairs of its facts whose order matters. Null where no clean result is right. */
  answer: { text: string; orders: [string, string][] } | null;
}

/** Null where the draw is no trial: a side did nothing, or two sides that should agree clash. */
function attempt(random: Random, subject: Subject, mix: Mix): Pick<Trial, 'texts' | 'read' | 'answer'> | null {
  const { base, render, read, restructurings, edits } = subject;
  const [ours, theirs] = [copy(base), copy(base)];
  if (mix === 'rival') pick(random, subject.rivalries)(ours, theirs);
  else {
    const draw = (changes: Change[]) => shuffle(random, changes).slice(0, pick(random, [1, 1, 2]));
    for (const change of draw(restructurings)) change(ours);
    if (mix === 'edited') some(random, 1, 2, () => pick(random, edits)(theirs));
    else for (const change of draw(restructurings)) change(theirs);
  }
  if (!isWhole(ours) || !isWhole(theirs)) return null;
  const texts = { base: render(base), ours: render(ours), theirs: render(theirs) };
  if (new Set(Object.values(texts)).size < 3) return null;
  if (mix === 'rival') return { texts, read, answer: null };

  const answer = answerTo(base, ours, theirs);
  if (!answer) return null;
  const text = render(answer.model);
  const { facts } = read(text);
  const factOf = new Map(inOrder(answer.model).map(({ id }, i) => [id, facts[i] ?? '']));
  const orders = answer.orders.map(([a, b]): [string, string] => [factOf.get(a) ?? '', factOf.get(b) ?? '']);
  // Each side must have done something that the answer is held to, and that the other has not.
  const isAnswer = (side: string) => {
    const found = read(side).facts;
    return (
      `${found.toSorted()}` === `${facts.toSorted()}` && orders.every(([a, b]) => found.indexOf(a) < found.indexOf(b))
    );
  };
  return isAnswer(texts.ours) || isAnswer(texts.theirs) ? null : { texts, read, answer: { text, orders } };
}

/** Each trial has a stream of its own, so that `only` changes none. */
export function trials(seed: number, only = /(?:)/): Trial[] {
  return Object.entries(KINDS).flatMap(([kind, make]) =>
    MIXES.flatMap((mix) =>
      Array.from({ length: COUNTS[mix] }, (_, i) => `${seed}/structures/${kind}/${mix}/${i}`)
        .filter((name) => only.test(name))
        .map((name) => {
          const random = streamFor(name);
          for (;;) {
            const made = attempt(random, make(random), mix);
            if (made) return { name, kind, mix, ...made };
          }
        }),
    ),
  );
}
