// Carries the choices at conflicts over to another merge, wherever those conflicts still exist.

import type { Span } from 'anchorline';
import { shortened } from '../../js/frontends/shortened.js';
import type { Decision } from '../shell/mode.js';
import { following } from '../shell/places.js';
import { slice } from '../words.js';

const MAX_QUOTED = 60;

/** A conflict of texts or of Word files, apart from which side is which. */
export interface Question {
  /** Its first place. */
  base: Span;
  /** The wording of each rival. */
  rivals: string[];
}

export interface MergeChoice extends Decision, Question {
  baseText: string;
  /** The wordings taken, in order, or the user's own. */
  answer: string[] | { text: string };
}

export function choiceOf(baseText: string, question: Question, answer: MergeChoice['answer']): MergeChoice {
  const words = (Array.isArray(answer) ? answer.join(' ') : answer.text).trim();
  const label = words ? `Took “${shortened(words, MAX_QUOTED)}”` : 'Took nothing';
  return { ...question, baseText, answer, label };
}

/** Offers `take` each earlier answer whose question is still asked, and resolves to the choices that were not taken. */
export async function carryChoices(
  choices: readonly MergeChoice[],
  baseText: string,
  questions: readonly Question[],
  take: (question: number, answer: MergeChoice['answer']) => boolean,
  signal: AbortSignal,
): Promise<MergeChoice[]> {
  const follow = await following(
    choices.map((choice) => choice.baseText),
    baseText,
    signal,
  );
  const keyOf = (start: number | null, text: string, { base, rivals }: Question) =>
    JSON.stringify([start, slice(text, base), [...rivals].sort()]);
  const indexes = new Map(questions.map((question, index) => [keyOf(question.base.start, baseText, question), index]));
  return choices.filter((choice) => {
    const index = indexes.get(keyOf(follow(choice.baseText, choice.base.start), choice.baseText, choice));
    return index === undefined || !take(index, choice.answer);
  });
}
