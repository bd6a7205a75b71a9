// Reads the words back out of a redline's HTML, to check them against the texts.

import assert from 'node:assert/strict';

const ENTITIES = { amp: '&', lt: '<', gt: '>', quot: '"' };

/** The text inside elements of the class `within`, leaving out elements whose tag or class is in `without`. */
export function textOf(html, within, without = []) {
  const open = [];
  let text = '';
  for (const [token, slash, tag, attributes] of html.matchAll(/<(\/?)(\w+)([^>]*)>|[^<]+/g)) {
    if (!tag) {
      const names = open.flat();
      if (names.includes(within) && !without.some((name) => names.includes(name))) text += token;
    } else if (slash) assert.equal(open.pop()[0], tag, 'the tags are not nested');
    else if (tag !== 'meta' && tag !== 'hr')
      open.push([tag, ...(/class="(.*?)"/.exec(attributes)?.[1].split(' ') ?? [])]);
  }
  return text.replace(/&(amp|lt|gt|quot);/g, (_, name) => ENTITIES[name]);
}

/** One version as the side-by-side layout shows it. */
export const column = (html, side) => textOf(html, side, ['note', 'former']);

export const letters = (text) => text.replace(/[^\p{L}\p{N}]/gu, '');

/** Without link targets, tags, anchors, entities and the languages of code blocks, which a redline need not show. */
const prose = (markdown) =>
  markdown.replace(/\]\((?:[^()]|\([^()]*\))*\)|\]\[[^\]]*\]|<\/?[a-z][^<>]*>|\{#\S+\}|&#?\w+;|(?:```|~~~).*/gi, '');

function assertSubsequence(part, whole, problem) {
  let at = 0;
  for (let index = 0; index < part.length; index++) {
    at = whole.indexOf(part[index], at) + 1;
    if (at === 0) assert.fail(`${problem}, at or before “${part.slice(Math.max(0, index - 40), index + 40)}”`);
  }
}

/** `shown` has all the words of `text`, in order, and no others. */
export function assertReadsAs(shown, text) {
  assertSubsequence(letters(prose(text)), letters(shown), 'words are missing');
  assertSubsequence(letters(shown), letters(text), 'words were added');
}
