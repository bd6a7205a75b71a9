// Small pieces of wording that the modes share.
import type { Span } from 'anchorline';

/** About a line on each side: enough to recognise the sentence. */
const CONTEXT_CHARACTERS = 70;

export function count(number: number, noun: string): string {
  return `${number === 0 ? 'No' : number.toLocaleString('en')} ${noun}${number === 1 ? '' : 's'}`;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function slice(text: string, { start, end }: Span): string {
  return text.slice(start, end);
}

/** The words just before and after a span, on its own line. */
export function contextOf(text: string, { start, end }: Span): [before: string, after: string] {
  const lead = text.slice(Math.max(0, start - CONTEXT_CHARACTERS), start);
  const before = lead.slice(lead.lastIndexOf('\n') + 1);
  const endsLine = end > start && text[end - 1] === '\n';
  const [after = ''] = endsLine ? [] : text.slice(end, end + CONTEXT_CHARACTERS).split('\n');
  return [
    before.length < CONTEXT_CHARACTERS ? before : `…${before.replace(/^\S* |^\p{Cs}/u, '')}`,
    after.length < CONTEXT_CHARACTERS ? after : `${after.replace(/ \S*$|\p{Cs}$/u, '')}…`,
  ];
}
