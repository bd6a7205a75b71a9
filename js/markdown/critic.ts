// The whole document in CriticMarkup. Each text is read once from start to end, so neither can lose a character.

import { type Both, both, isSource, type Passage, SIDES, type Side, spansOf } from '../base/change-set.js';
import { OBJECT } from '../base/objects.js';
import type { Span } from '../base/types.js';
import { spelledOut } from '../redline/objects.js';
import { quote } from '../redline/quote.js';
import type { Redline } from '../redline/redline.js';
import { warningLines } from '../redline/words.js';
import { type Setting, spelled, spelledRemark } from './critic-text.js';

/** Text that both versions have, or a change, and what is said after it. */
interface Stretch extends Both<Span> {
  isKept: boolean;
  /** One mark is for one move, by its revision, or else for one passage at most, so that it can be settled alone. */
  subject: number | Passage | undefined;
  remarks: string[];
}

type Remark = [at: number, text: string];

const SIGNS = { old: '--', new: '++' };

export function criticMarkup(redline: Redline): string {
  const { versions, comparison } = redline;
  const isLiteral = SIDES.some((side) => !isSource(comparison[side]));
  const write = (stretch: Stretch) => {
    const texts = both((side) => versions[side].text(stretch[side]));
    const setting = (side: Side): Setting => [comparison[side].text, stretch[side].start];
    if (stretch.isKept) return spelled(texts.new, isLiteral, [setting('new'), setting('old')], versions.new);
    const { old, new: now } = both((side) => {
      const marked: Setting = [SIGNS[side] + texts[side] + SIGNS[side], SIGNS[side].length];
      return spelled(texts[side], isLiteral, [setting(side), marked], versions[side]);
    });
    // These could join up with a substitution's delimiters, and two marks need no escape for them.
    if (old && now && !/[{}~>]/.test(old + now)) return `{~~${old}~>${now}~~}`;
    return (old && `{--${old}--}`) + (now && `{++${now}++}`);
  };
  const say = (remarks: string[]) =>
    remarks.map((text) => `{>>${spelledRemark(text.replace(/\s+/g, ' '))}<<}`).join('');
  const body = stretchesOf(redline).map((stretch) => write(stretch) + say(stretch.remarks));
  return body.join('') + say(warningLines(comparison));
}

function stretchesOf(redline: Redline): Stretch[] {
  const { versions } = redline;
  const remarks = remarksOf(redline);
  const stretches: Stretch[] = [];
  const at = { old: 0, new: 0 };
  let subject: Stretch['subject'];
  const add = (lengths: Both<number>, isKept: boolean) => {
    let last = stretches.at(-1);
    if (last?.isKept !== isKept || (!isKept && last.subject !== subject) || last.remarks.length > 0) {
      last = { ...both((side) => ({ start: at[side], end: 0 })), isKept, subject, remarks: [] };
      stretches.push(last);
    }
    for (const side of SIDES) {
      last[side].end = at[side] += lengths[side];
      while ((remarks[side].at(-1)?.[0] ?? Infinity) <= at[side]) last.remarks.push((remarks[side].pop() as Remark)[1]);
    }
  };
  const next = (lengths: Both<number>, side: Side) => ({ start: at[side], end: at[side] + lengths[side] });
  /** Stops for each remark, and for each call of a note, which may have another number now. */
  const keep = (text: string) => {
    for (const part of text.split(/(\ufffc)/)) {
      const [end, one] = [at.new + part.length, { old: 1, new: 1 }];
      const name = (side: Side) => spelledOut(versions[side], next(one, side));
      if (part === OBJECT) add(one, name('old') === name('new'));
      while (at.new < end) {
        const length = Math.min(end, remarks.new.at(-1)?.[0] ?? end) - at.new;
        add({ old: length, new: length }, true);
      }
    }
  };
  /** Goes on to these offsets. White space that both ends share stays outside the mark. */
  const reach = (ends: Partial<Both<number>>) => {
    const { old, new: now } = both((side) => versions[side].text({ start: at[side], end: ends[side] ?? 0 }));
    if (old === now) return keep(now);
    const most = Math.min(old.length, now.length);
    const isShared = (index: number) => old.at(index) === now.at(index) && /\s/.test(now.at(index) ?? '');
    let [head, tail] = [0, 0];
    while (head < most && isShared(head)) head++;
    while (head + tail < most && isShared(-1 - tail)) tail++;
    keep(now.slice(0, head));
    add({ old: old.length - head - tail, new: now.length - head - tail }, false);
    keep(now.slice(now.length - tail));
  };

  for (const passage of redline.changeSet.passages) {
    const { moved } = passage;
    const sides = SIDES.filter((side) => passage[side].start < passage[side].end && (moved?.side ?? side) === side);
    if (sides.length === 2) {
      reach(both((side) => versions[side].block(passage[side].start).start));
      for (const piece of passage.pieces) {
        const spans = spansOf(piece);
        const own = piece.moved?.side;
        subject = piece.moved?.revision ?? passage;
        if (own) reach({ [own]: spans[own].end });
        else for (const edge of ['start', 'end'] as const) reach(both((side) => spans[side][edge]));
      }
    } else subject = moved?.revision ?? passage;
    reach(both((side) => (sides.includes(side) ? versions[side].block(passage[side].end - 1).end : 0)));
  }
  reach(both((side) => versions[side].doc.text.length));
  return stretches;
}

/** The redline's notes, from the last to the first. */
function remarksOf(redline: Redline): Both<Remark[]> {
  const { versions, comparison } = redline;
  const remarks = both((): Remark[] => []);
  for (const side of SIDES) {
    for (const row of redline.rows) {
      const cells = redline.blockViews(row, side).flatMap((view) => view.cells);
      const whole = { end: redline.span(row, side)?.end ?? 0, notes: redline.notes(row, side) };
      for (const { end, notes = [] } of [...cells.flatMap((cell) => [...cell.segments, cell]), whole]) {
        for (const { kind, text, index } of notes) {
          const moved = kind === 'moved' ? comparison.moves[index ?? -1] : undefined;
          remarks[side].push([moved?.[side].end ?? end, kind === 'author' ? `by ${text}` : text]);
        }
      }
    }
  }
  // Marks cannot nest, and what moved is one already.
  for (const edit of comparison.moves.flatMap(({ changes }) => changes)) {
    const words = SIDES.map((side) => `“${quote(spelledOut(versions[side], spansOf(edit)[side]))}”`);
    remarks.new.push([edit.newEnd, `edited: ${words.join(' → ')}`]);
  }
  return both((side) => remarks[side].sort((a, b) => a[0] - b[0]).reverse());
}
