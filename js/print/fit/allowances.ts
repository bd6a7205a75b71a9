// The ways in which a page may differ from the text that it prints, though the wording is the same.
// Each asks for evidence on both sides, since what it excuses is no longer a finding.

import { isPrintOfBullet } from './bullets.js';
import { CALL, ECHO, FILLER, PAGE_NUMBER, spelt } from './keys.js';
import type { Model } from './model.js';
import type { Printed } from './printed.js';
import { TRAIT } from './traits.js';

/** A drawn letter, and the model's letter that is due there. */
export interface Meeting {
  printed: Printed;
  model: Model;
  drawn: number;
  due: number;
}

/** So many drawn letters stand for so many of the model's. */
export interface Step {
  drawn: number;
  due: number;
  kind?: 'same' | 'bullet' | 'hyphen' | 'misspelt' | 'volatile' | 'equation';
}

const NUMBER = /^(?:\d+|[IVXLC]+(?![A-Z]))/;
/** What Word's fonts draw as one glyph. */
const LIGATURE = /^(?:ff[il]?|f[ijlt]|tt?i|t[tf])/;

const wordAt = ({ printed, drawn }: Meeting) => printed.keys.slice(drawn, printed.wordEnd(drawn));
const numberAt = (at: Meeting) =>
  at.printed.keys[at.drawn] === PAGE_NUMBER ? PAGE_NUMBER : NUMBER.exec(wordAt(at))?.[0];
const isLast = ({ printed, drawn }: Meeting, length: number) => printed.segment(drawn).end === drawn + length;
const step = (isSo: unknown, drawn: number, due: number, kind?: Step['kind']) =>
  isSo ? { drawn, due, kind } : undefined;
const endsContentsEntry = ({ model, due }: Meeting) => model.startsBlock(due) && model.has(due - 1, TRAIT.contents);

type Allowances = Record<string, (at: Meeting) => Step | undefined>;

/** Where a block starts. These come first, since a page's number may be the next label's first digit too. */
export const BETWEEN_BLOCKS: Allowances = {
  /** The Word reader leaves out the page numbers of the contents. */
  contents(at) {
    const { printed, drawn } = at;
    if (!endsContentsEntry(at)) return undefined;
    const { length = 0 } = numberAt(at) ?? {};
    const isApart = printed.segment(drawn).start === drawn || ['.', FILLER].includes(printed.keys[drawn - 1] ?? '');
    return step(length && isApart && isLast(at, length), length, 0);
  },

  /** One sign may be drawn for another as a bullet, as "o" is for ◦. */
  bullet({ printed, model, drawn, due }) {
    if (due >= model.length || printed.segment(drawn).start !== drawn) return undefined;
    const sign = printed.text(drawn);
    const isTouching = printed.joint(drawn + 1) === 'tight';
    const isSecond = printed.joint(drawn) === 'gap' && printed.segment(drawn - 1).start === drawn - 1;
    return step(!isSecond && isPrintOfBullet(model.doc, model.block(due), sign, isTouching), 1, 0, 'bullet');
  },
};

/** In the order in which they are tried, where the two letters differ. */
export const ALLOWANCES: Allowances = {
  /** "Page 1" prints as "Page 12". */
  pageNumber(at) {
    const { printed, model, drawn, due } = at;
    const word = numberAt(at);
    if (model.keys[due] === PAGE_NUMBER && model.print && due < model.running.start) {
      const isSame = word === PAGE_NUMBER || word === model.text(due, due + 1);
      return step(word && (isSame || printed.startsContentsNumber(drawn)), word?.length ?? 0, 1);
    }
    if (model.keys[due] === PAGE_NUMBER) {
      // Word may count in letters. Another PDF may only seem to count, and then "Schedule 5" is not on its second page.
      const own = word ?? (/^[A-Z]$/.test(wordAt(at)) && !model.print ? wordAt(at) : '');
      const isAhead =
        model.print && Number(own) > printed.segment(drawn).sheet.page && Number(own) !== printed.print.pages.length;
      return step(own && !isAhead, own.length, 1);
    }
    if (!word) return undefined;
    const isUnstored = [due - 1, due].some((letter) => model.has(letter, TRAIT.besidePageNumber));
    const isApart =
      !/[\dA-Z]/.test(model.startsWord(due) ? '' : (model.keys[due] ?? '')) && !/\d/.test(model.keys[due] ?? '');
    return step(isUnstored && isApart && !model.has(due - 1, TRAIT.contents), word.length, 0);
  },

  /** A note's call prints as its number. */
  call(at) {
    const { printed, model, drawn, due } = at;
    if (model.keys[due] !== CALL) return undefined;
    const label = model.calls.get(due);
    if (label && printed.keys.startsWith(label, drawn)) return step(true, label.length, 1);
    return step(printed.has(drawn, 'superscript'), wordAt(at).length, 1);
  },

  /** The reader took the 2 of "m²" for a call, or that of "Schedule 2" for the page's number. */
  mistaken({ printed, model, drawn, due }) {
    if (printed.keys[drawn] !== CALL && printed.keys[drawn] !== PAGE_NUMBER) return undefined;
    const keys = spelt(printed.text(drawn));
    return step(model.keys.startsWith(keys, due), 1, keys.length);
  },

  /** A header shows the name of the chapter that it is in. */
  echo({ printed, model, drawn, due }) {
    if (model.keys[due] !== ECHO) return undefined;
    for (let end = printed.segment(drawn).end; end > drawn; end--) {
      const isWhole = printed.startsWord(end);
      if (isWhole && model.hasBlock(printed.keys.slice(drawn, end))) return step(true, end - drawn, 1);
    }
    return undefined;
  },

  /** "indem-" ends a line, and the model has "indemnity". */
  hyphen(at) {
    const { printed, model, drawn, due } = at;
    const isInWord =
      due > 0 &&
      due < model.length &&
      model.before(due) === '' &&
      /^\p{L}[\p{L}\p{M}]$|^\p{M}\p{L}$/u.test(model.keys.slice(due - 1, due + 1));
    return step(printed.keys[drawn] === '-' && isLast(at, 1) && isInWord, 1, 0, 'hyphen');
  },

  /** A tab prints as dots. They may swallow the full stop before them, or be too few to look like a leader. */
  leader(at) {
    const { printed, model, drawn, due } = at;
    const sign = printed.text(drawn).charAt(0);
    const isFiller = printed.keys[drawn] === FILLER;
    if (!/[._·…-]/.test(sign)) return step(printed.run(drawn).role === 'leader', 1, 0);
    if (model.keys[due - 1] === FILLER && model.text(due - 1, due).startsWith(sign))
      return step(isFiller || printed.joint(drawn) === 'line', 1, 0);
    let own = 0;
    while (isFiller && model.keys[due + own] === sign && !/\t|\n/.test(model.before(due + own))) own++;
    const next = { ...at, due: due + own };
    const isAtTab = model.before(next.due).includes('\t') || endsContentsEntry(next);
    const isExpected = isFiller || model.has(due - 1, TRAIT.leader);
    return step((isAtTab && isExpected) || printed.run(drawn).role === 'leader', 1, own);
  },

  /** In capitals, a Turkish i keeps its dot, and ß may have a letter of its own. */
  capital({ printed, model, drawn, due }) {
    if (printed.keys[drawn] === '\u0307')
      return step(model.keys[due - 1] === 'I' && model.has(due - 1, TRAIT.capitals), 1, 0);
    return step(
      printed.keys[drawn] === 'ẞ' && model.text(due, due + 1) === 'ß' && model.has(due, TRAIT.capitals),
      1,
      2,
    );
  },

  /** A font of symbols gives private characters, and a careless one gives "?" for "ff". A warning names each. */
  misspelt({ printed, model, drawn, due }) {
    if (due >= model.length) return undefined;
    const sign = printed.text(drawn);
    if (/[\p{Co}\ufffd]/u.test(sign) && model.text(due, due + 1) > '\x7f') return step(true, 1, 1, 'misspelt');
    const [ligature] = LIGATURE.exec(model.text(due, Math.min(due + 3, model.slot(due).end))) ?? [];
    const isInWord = printed.joint(drawn) === 'tight' && !model.startsWord(due);
    const isOdd = !/\p{L}/u.test(sign) || (isInWord && /\p{Lu}/u.test(sign));
    return step(ligature && isOdd && sign.length === 1, 1, ligature?.length ?? 0, 'misspelt');
  },
};
