import { lineEndOf } from '../base/saving.js';

/** `text` with the line ends of `model`, and its way of storing accents. An editor's choice of those is not drift. */
export function savedLike(model: string, text: string): string {
  const lineEnd = lineEndOf(model) ?? '\n';
  const form = ['NFC', 'NFD'].find((name) => model === model.normalize(name));
  const ended = lineEndOf(text) === lineEnd ? text : text.replace(/\r?\n|\r/g, lineEnd);
  return form ? ended.normalize(form) : ended;
}
