// Spells a document's text so that none of it is read as CriticMarkup. docs/markdown.md says how to undo it.

import { OBJECT } from '../base/objects.js';
import { spelledOut } from '../redline/objects.js';
import type { Version } from '../redline/version.js';

/** A brace that is part of a delimiter, or the & of what would be read as one of these escapes. */
const CLASH = /\{(?=\+\+|--|~~|>>|==)|(?<=\+\+|--|~~|<<|==)\}|&(?=#(?:38|92|12[35]);)/y;
/** What Markdown could read as syntax, and every brace. */
const SYNTAX = /[\\`*_[\]<>&~|$#@{}\ufffc]|^[-+=: \t]|(?<=^\d{1,9})[.)]|:(?=\/\/)|(?<=www)\./imy;

/** A text in which a stretch stands, or will once its marks are settled, and its offset there. */
export type Setting = [text: string, offset: number];

/**
 * `isLiteral` text is no Markdown, and must not become any. Whether a character is syntax depends on its neighbours, so it
 * is looked at in each of its `settings`. The first is in `version`, if there is one.
 */
export function spelled(text: string, isLiteral: boolean, settings: Setting[], version?: Version): string {
  const pattern = isLiteral ? SYNTAX : CLASH;
  return text.replace(isLiteral ? /[^\p{L}\p{N}]/gu : /[{}&\\]/g, (character, at: number) => {
    const reference = `&#${character.charCodeAt(0)};`;
    // Some readers would take it to escape the delimiter that comes next.
    if (character === '\\' && at === text.length - 1) return reference;
    const isSyntax = settings.some(([whole, offset]) => {
      pattern.lastIndex = offset + at;
      return pattern.test(whole);
    });
    if (!isSyntax) return character;
    if (character !== OBJECT) return isLiteral && /[^{}\s]/.test(character) ? `\\${character}` : reference;
    const start = (settings[0] as Setting)[1] + at;
    return spelledRemark(
      (version ? spelledOut(version, { start, end: start + 1 }) : OBJECT).replace(OBJECT, '[object]'),
    );
  });
}

export const spelledRemark = (text: string): string => spelled(text, true, [[` ${text}`, 1]]);
