// Says how a block's frame, or the marks on its words, changed.

import { gapBefore, spanOn } from '../base/change-set.js';
import { OBJECT } from '../base/objects.js';
import type { Block, Mark, Match, Span } from '../base/types.js';
import { SIDES, type Side } from './model.js';
import { MAX_NAME, quote } from './quote.js';
import { hasPdf, type Version, type Versions } from './version.js';

/** From least to most: it only looks different, it is arranged differently, or it may be read differently. */
export const WEIGHT = { formatting: 0, ordinary: 1, meaning: 2 } as const;

interface Phrase {
  text: string;
  weight: number;
}

export interface Restyling extends Phrase, Record<Side, Span> {
  /** It concerns the block as a whole, and not some of its words. */
  isOfBlock: boolean;
}

/** The places of a match's restyling, in order. */
export function restylingsOf(versions: Versions, match: Match): Restyling[] {
  const [oldIndex, newIndex] = [match.old[0], match.new[0]];
  if (!match.restyled || oldIndex === undefined || newIndex === undefined) return [];
  const [before, after] = [versions.old.block(oldIndex), versions.new.block(newIndex)];
  // In a split or a join, it may be a later part that stands otherwise.
  const frame = () => {
    const [old, now] = SIDES.map((side) => match[side].map((index) => frameOf(versions[side], index))) as [
      Frame[],
      Frame[],
    ];
    const parts = old.flatMap((was) => now.map((is) => framePhrases(was, is)));
    return parts.find((phrases) => phrases.length > 0) ?? [];
  };
  if (!match.restylings?.length) {
    // Version 0.1.0 gave no places. It knew of no marks but emphasis.
    const phrases = before.kind === after.kind && after.kind !== 'heading' ? [] : frame();
    const said = joined(phrases, { text: 'formatting', weight: WEIGHT.formatting });
    return [{ ...said, old: before, new: after, isOfBlock: true }];
  }
  const marks = { old: markReader(versions, 'old', match.old), new: markReader(versions, 'new', match.new) };
  let isBulletNamed = false;
  const places = match.restylings.flatMap((place) => {
    const [old, now] = [spanOn('old', place), spanOn('new', place)];
    const isOfBlock = old.end <= before.bodyStart && now.end <= after.bodyStart;
    // A typed number can be struck through like any word.
    const ofMarks = markPhrases(marks.old(old), marks.new(now));
    // The Word reader also notes a bullet on the first word of its item.
    const unsaid = ofMarks.filter(({ text }) => !(isBulletNamed && text.startsWith('bullet: ')));
    if (unsaid.length === 0 && ofMarks.length > 0) return [];
    const isOfFrame = isOfBlock && !(isAcrossPrint(versions) && unsaid.length > 0);
    const phrases = [...(isOfFrame ? frame() : []), ...unsaid];
    isBulletNamed ||= isOfBlock && bulletOf(versions.old, oldIndex) !== bulletOf(versions.new, newIndex);
    const said = joined(phrases, { text: isOfBlock ? 'set differently' : 'restyled', weight: WEIGHT.ordinary });
    return { ...said, old, new: now, isOfBlock };
  });
  // A mark over a whole block, label and all, is said once.
  return places[0]?.isOfBlock && places[0].text === places[1]?.text ? places.slice(1) : places;
}

/** The weightiest first, since a long remark may be cut short. */
function joined(phrases: Phrase[], otherwise: Phrase): Phrase {
  const [first] = phrases.sort((a, b) => b.weight - a.weight);
  return first ? { text: phrases.map(({ text }) => text).join(', '), weight: first.weight } : otherwise;
}

interface Frame extends Record<'rank' | 'quotes' | 'indent' | 'level' | 'depth' | 'cells', number> {
  kind: Block['kind'];
  bullet: string;
  /** What the line under a heading in plain text is drawn with. */
  underline: string;
}

const KIND_NAMES: Partial<Record<Block['kind'], string>> = { item: 'list item', running: 'header or footer' };
const TAB_WIDTH = 4;
const TICKED = /\[[xX]\]|[☑☒✓✔]/u;
const CHOSEN = /[●◉■▪]/u;
const UNCHOSEN = /[○◯□▫◦]/u;
const UNTICKED = /\[ ?\]|☐/u;
const CROSSED = /[✗✘]/u;
const BEFORE_LABEL = /^[\s>]*(?:[^\p{L}\p{N}\s#§]\s+)*/u;
const SIGN = /^[-+−–±]$/;

/** The bullet or box before a block, as it is written. */
export function bulletOf(version: Version, index: number): string {
  const { kind, label, start, bodyStart } = version.block(index);
  if (kind !== 'item') return '';
  const frame = version.text({ start, end: bodyStart });
  return (label ? (BEFORE_LABEL.exec(frame)?.[0] ?? '') : frame)
    .replace(/^[\s>]+/, '')
    .replace(/\s+/g, ' ')
    .trim();
}

function frameOf(version: Version, index: number): Frame {
  const { kind, level, start, bodyStart, end, cells } = version.block(index);
  const gap = version.text(gapBefore(version.doc, index));
  const [opening = ''] = /^[\s>]*/.exec(version.text({ start, end: bodyStart })) ?? [];
  const indent = gap.slice(Math.max(gap.lastIndexOf('\n'), gap.lastIndexOf('\r')) + 1) + opening.replace(/> ?/g, '');
  return {
    kind,
    rank: version.structure.frame(index).rank,
    quotes: opening.split('>').length - 1,
    indent: indent.replaceAll('\t', ' '.repeat(TAB_WIDTH)).length,
    level,
    depth: version.structure.depths[index] ?? 0,
    cells: cells?.length ?? 0,
    bullet: bulletOf(version, index),
    underline: (kind === 'heading' && /[\r\n]\s*(\S)\1+$/.exec(version.text({ start, end }))?.[1]) || '',
  };
}

function framePhrases(before: Frame, after: Frame): Phrase[] {
  const phrases: Phrase[] = [];
  const say = (text: string, weight: number = WEIGHT.ordinary) => phrases.push({ text, weight });
  const step = (word: string, from: number, to: number) =>
    say(from === 0 ? `now ${word}` : to === 0 ? `no longer ${word}` : `${word} ${to > from ? 'further' : 'less'}`);
  if (before.quotes !== after.quotes) step('quoted', before.quotes, after.quotes);
  if (before.kind !== after.kind) say([before, after].map(({ kind }) => KIND_NAMES[kind] ?? kind).join(' → '));
  else if (before.cells !== after.cells) say(`empty cell ${after.cells > before.cells ? 'added' : 'removed'}`);
  else if (after.kind === 'heading') {
    const [from, to] = before.rank === after.rank ? [before.level + 1, after.level + 1] : [before.rank, after.rank];
    if (from !== to) say(`heading level ${from} → ${to}`);
    else if (before.underline && after.underline && before.underline !== after.underline)
      say(`underline ${before.underline} → ${after.underline}`);
  } else {
    if (before.bullet !== after.bullet) phrases.push(bulletPhrase(before.bullet, after.bullet));
    // A block's level also shifts with what stands above it, so it is named only if nothing else explains.
    const descent = after.indent - before.indent || (phrases.length === 0 ? after.level - before.level : 0);
    if (descent === 0) return phrases;
    if (after.kind === 'item' && descent > 0) say(before.depth === 0 ? 'now a sub-item' : 'now a level deeper');
    else if (after.kind === 'item') say(after.depth === 0 ? 'no longer a sub-item' : 'now a level higher');
    else if (before.indent === after.indent) say(descent > 0 ? 'now a level deeper' : 'now a level higher');
    else step('indented', before.indent, after.indent);
  }
  return phrases;
}

function choiceMade(before: string, after: string): string | null {
  const turned = (off: RegExp, on: RegExp) => off.test(before) && on.test(after);
  if (turned(UNTICKED, TICKED)) return 'ticked';
  if (turned(TICKED, UNTICKED)) return 'no longer ticked';
  if (turned(UNCHOSEN, CHOSEN)) return 'chosen';
  return turned(CHOSEN, UNCHOSEN) ? 'no longer chosen' : null;
}

function bulletPhrase(before: string, after: string): Phrase {
  const choice = choiceMade(before, after);
  if (choice) return { text: choice, weight: WEIGHT.meaning };
  const text = `bullet ${before || 'none'} → ${after || 'none'}`;
  const isTelling =
    (SIGN.test(before) && SIGN.test(after)) || TICKED.test(before + after) || CROSSED.test(before + after);
  return { text, weight: isTelling ? WEIGHT.meaning : WEIGHT.ordinary };
}

/** What one kind of mark, or one property such as the font, covers of a place. */
interface Look {
  type: Mark['type'];
  name: string;
  words: string;
  values: Set<string>;
}

/** The only marks that are compared between a PDF and another format. */
const SEEN_IN_PRINT: readonly Mark['type'][] = ['strike', 'invisible', 'superscript', 'subscript', 'aside'];

const isAcrossPrint = ({ old, new: now }: Versions) => old.doc.format !== now.doc.format && hasPdf(old.doc, now.doc);

/** Gives the looks of one place after another. The places must be in order. */
function markReader(versions: Versions, side: Side, blocks: readonly number[]): (place: Span) => Map<string, Look> {
  const version = versions[side];
  const all = [...new Set(blocks.flatMap((block) => version.marks.get(block) ?? []))];
  const ahead = isAcrossPrint(versions) ? all.filter(({ type }) => SEEN_IN_PRINT.includes(type)) : all;
  ahead.sort((a, b) => b.start - a.start);
  let open: Mark[] = [];
  return ({ start, end }) => {
    while ((ahead.at(-1)?.start ?? Infinity) <= end) open.push(ahead.pop() as Mark);
    open = open.filter((mark) => mark.end >= start);
    const looks = new Map<string, Look>();
    for (const mark of open) {
      const words = version.words({ start: Math.max(start, mark.start), end: Math.min(end, mark.end) });
      if (!words && mark.start < mark.end) continue;
      const { type, value = '' } = mark;
      const [name = type, setting = ''] =
        type === 'aside' || type === 'format' ? value.split(/: (.*)/s) : [type, value];
      const look = looks.get(type + name) ?? { type, name, words: '', values: new Set() };
      look.words += words;
      if (setting) look.values.add(setting);
      looks.set(type + name, look);
    }
    return looks;
  };
}

const EMPHASIS: readonly Mark['type'][] = ['bold', 'italic', 'underline', 'code', 'format'];
const TELLING: readonly Mark['type'][] = ['strike', 'invisible', 'aside'];
const PARTICIPLES: Partial<Record<Mark['type'], string>> = {
  underline: 'underlined',
  code: 'set as code',
  link: 'linked',
  superscript: 'raised',
  subscript: 'lowered',
  strike: 'struck through',
  highlight: 'highlighted',
};

function markPhrases(...sides: [Map<string, Look>, Map<string, Look>]): Phrase[] {
  const keys = new Set(sides.flatMap((looks) => [...looks.keys()]));
  return [...keys].flatMap((key) => {
    const [before, after] = sides.map((looks) => looks.get(key));
    const { type, name } = (after ?? before) as Look;
    const [was = '', is = ''] = [before, after].map((look) => [...(look?.values ?? [])].join(', '));
    const [had = '', has = ''] = [before, after].map((look) => look?.words.replace(/[\s*_`]/g, ''));
    if (before && after && was === is && had === has) return [];

    const isShifted = type === 'superscript' || type === 'subscript';
    const isTelling = TELLING.includes(type) || (isShifted && /\p{N}/u.test(had + has));
    const weight = isTelling ? WEIGHT.meaning : EMPHASIS.includes(type) ? WEIGHT.formatting : WEIGHT.ordinary;
    // What stands for a picture or an object in a document's text is known by a digest, which tells a reader nothing.
    if (was !== is && before && after && has === OBJECT && (type === 'picture' || type === 'object'))
      return { text: `${type} changed`, weight };
    if (was !== is && (type === 'aside' || type === 'format' || (before && after))) {
      const none = type === 'format' ? 'default' : 'none';
      return { text: `${name}: ${quote(was) || none} → ${quote(is) || none}`, weight };
    }
    const isGained = !before || (after !== undefined && has.length >= had.length);
    const { words } = (isGained ? after : before) as Look;
    // These may cover a part of a word, or one word that turns a sentence round.
    const subject = isShifted || type === 'strike' ? `“${quote(words, MAX_NAME)}” ` : '';
    const state = type === 'invisible' ? is || was || type : (PARTICIPLES[type] ?? name);
    return { text: `${subject}${isGained ? (type === 'invisible' ? 'turned ' : '') : 'no longer '}${state}`, weight };
  });
}

/** How the marks differ on words that are otherwise the same, as the edits of a moved sentence may be. */
export function markEdit(versions: Versions, spans: Record<Side, Span>): Phrase | null {
  const looks = (side: Side) => markReader(versions, side, [versions[side].blockAt(spans[side].start)])(spans[side]);
  const phrases = markPhrases(looks('old'), looks('new'));
  return phrases[0] ? joined(phrases, phrases[0]) : null;
}

/** Far enough to find the end of most struck passages. */
const STRUCK_REACH = 400;

/** What an edit means that only ticks a box, or opens a strike-through, in text that spells these out. */
export function typedRestyling(versions: Versions, spans: Record<Side, Span>): string | null {
  const texts = SIDES.map((side) => versions[side].text(spans[side]).trim());
  const [before = '', after = ''] = texts;
  if (texts.join('') === '~~' && versions.new.doc.format === 'markdown') {
    const side = after ? 'new' : 'old';
    const { end } = spans[side];
    const [, words] =
      /^([\p{L}\p{N}][^~]*)~~/u.exec(versions[side].text({ start: end, end: end + STRUCK_REACH })) ?? [];
    return words ? `“${quote(words, MAX_NAME)}” ${after ? '' : 'no longer '}struck through` : null;
  }
  if (before.length > 1 || after.length > 1) return null;
  // The edit is the box itself, or what stands between its brackets.
  const box = (side: Side, own: string) =>
    /^[xX]?$/.test(own)
      ? versions[side].text({ start: Math.max(0, spans[side].start - 2), end: spans[side].end + 2 })
      : own;
  return choiceMade(box('old', before), box('new', after));
}

/** All the places of one restyling, each with its words, for a list that does not show them. */
export function restylingSummary(versions: Versions, places: readonly Restyling[]): string {
  const said = [...places]
    .sort((a, b) => b.weight - a.weight)
    .map(({ text, isOfBlock, new: span }) => {
      const words = quote(versions.new.words(span).replaceAll(OBJECT, ''), MAX_NAME);
      return isOfBlock || text.startsWith('“') || !words ? text : `“${words}” ${text}`;
    });
  return [...new Set(said)].join('; ');
}
