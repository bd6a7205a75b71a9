// Cuts the text of matches into pieces, and gives each difference to the revision that it belongs to.

import { firstPast } from '../base/bisect.js';
import type { Block, Change, Comparison, Match, Move, Revision, Span } from '../base/types.js';
import { diff } from '../calls/diff.js';
import type { Choice, Piece, Side } from './model.js';

export type Pair = Record<Side, Span>;

const SIDES = ['old', 'new'] as const;
const MARKUP = /[*_`~\\<>|]/;
/** The marks and white space at the ends of a text, as far as they could belong to an edit beside it. */
const LEADING = /^[\s*_`~\\|]*/;
const TRAILING = /[\s*_`~\\|]*$/;
const REACH = 16;
const NOTHING = { old: 0, new: 0 } as const;

const span = (start: number, end: number): Span => ({ start, end: Math.max(start, end) });
const pairOf = (change: Change): Pair => ({
  old: span(change.oldStart, change.oldEnd),
  new: span(change.newStart, change.newEnd),
});

export class Cutter {
  readonly revisions: Revision[] = [];
  readonly spacing: Revision;
  hasSpacing = false;
  /** The sentence moves on each side, in order. */
  private readonly sentences: Record<Side, Move[]>;
  private readonly sentenceContents = new Map<Move, { move: Revision; content: Piece[] }>();

  constructor(private readonly comparison: Comparison) {
    const whole = (side: Side) => span(0, comparison[side].text.length);
    this.spacing = { kind: 'spacing', old: whole('old'), new: whole('new') };
    const sentences = (side: Side) =>
      comparison.moves.filter(({ level }) => level === 'sentence').sort((a, b) => a[side].start - b[side].start);
    this.sentences = { old: sentences('old'), new: sentences('new') };
  }

  add(kind: Revision['kind'], { old, new: now }: Pair): Revision {
    const revision = { kind, old: span(old.start, old.end), new: span(now.start, now.end) };
    this.revisions.push(revision);
    return revision;
  }

  /** The markup, label and body of a match with both sides. */
  paired(match: Match, blocks: Record<Side, Block[]>): { frame: Piece[]; body: Piece[] } {
    const [old, now] = [blocks.old[0] as Block, blocks.new[0] as Block];
    const [oldEnd, newEnd] = [(blocks.old.at(-1) as Block).end, (blocks.new.at(-1) as Block).end];
    const whole = { old: span(old.start, oldEnd), new: span(now.start, newEnd) };
    const isRegrouped = match.old.length !== match.new.length;
    const regrouping = isRegrouped ? this.add(match.kind === 'split' ? 'split' : 'join', whole) : null;
    const frames = { old: span(old.start, old.bodyStart), new: span(now.start, now.bodyStart) };
    const renumbering =
      old.label === now.label || !(match.renumbered || isRegrouped) ? null : this.add('renumbering', frames);
    const restyling = match.restyled ? this.add('restyling', whole) : null;

    // The markup before a label is the block's style, and what follows it goes with the number.
    const labelAt = (side: Side, { start, bodyStart, label }: Block) => {
      const at = label ? this.comparison[side].text.slice(start, bodyStart).indexOf(label.slice(0, 1)) : -1;
      return at < 0 || !old.label || !now.label ? start : start + at;
    };
    const [oldLabel, newLabel] = [labelAt('old', old), labelAt('new', now)];
    const frame = [
      this.choice({ old: span(old.start, oldLabel), new: span(now.start, newLabel) }, restyling ?? regrouping),
      this.choice(
        { old: span(oldLabel, old.bodyStart), new: span(newLabel, now.bodyStart) },
        renumbering ?? restyling ?? regrouping,
      ),
    ];

    const seams = (side: Side) =>
      blocks[side].slice(1).map((block, i) => span((blocks[side][i] as Block).end, block.bodyStart));
    const owners = { regrouping, restyling, seams: { old: seams('old'), new: seams('new') } };
    const bodies = { old: span(old.bodyStart, oldEnd), new: span(now.bodyStart, newEnd) };
    return { frame, body: this.edited(bodies, match.changes, owners, true) };
  }

  /** Text that one side alone has, or that is replaced. Moved sentences in it are pieces of their own. */
  replaced(pair: Pair, revision: () => Revision): Piece[] {
    const moved = { old: this.sentencesIn('old', pair.old), new: this.sentencesIn('new', pair.new) };
    if (moved.old.length + moved.new.length === 0) return [this.texts(pair, revision())];

    const pieces: Piece[] = [];
    const rest: { side: Side; text: string; index: number }[] = [];
    for (const side of SIDES) {
      const { text } = this.comparison[side];
      let done = pair[side].start;
      const leave = (end: number) =>
        rest.push({ side, text: text.slice(done, end), index: pieces.push({ old: '', new: '', revision: null }) - 1 });
      for (const [i, move] of moved[side].entries()) {
        const { start, end } = move[side];
        const lead = text.slice(done, start);
        const tail = text.slice(end, moved[side][i + 1]?.[side].start ?? pair[side].end);
        const after = tail.slice(0, tail.length - tail.trimStart().length);
        const before = after && lead.trim() ? '' : lead.slice(lead.trimEnd().length);
        leave(start - before.length);
        pieces.push({ side, before, after, ...this.sentence(move) });
        done = end + after.length;
      }
      leave(pair[side].end);
    }
    // White space that is left over came or went with the sentence, and is no edit.
    const isEdit = rest.some(({ text }) => text.trim());
    const owner = isEdit ? revision() : this.sentence((moved.old[0] ?? moved.new[0]) as Move).move;
    for (const { side, text, index } of rest) pieces[index] = { old: '', new: '', [side]: text, revision: owner };
    return pieces;
  }

  private sentencesIn(side: Side, { start, end }: Span): Move[] {
    const all = this.sentences[side];
    if (all.length === 0) return all;
    const low = firstPast(all.length, (index) => (all[index] as Move)[side].start >= start);
    let high = low;
    while (high < all.length && (all[high] as Move)[side].end <= end) high++;
    return all.slice(low, high);
  }

  private sentence(move: Move): { move: Revision; content: Piece[] } {
    let known = this.sentenceContents.get(move);
    if (!known) {
      const revision = this.add('move', move);
      const owners = { regrouping: null, restyling: revision, seams: { old: [], new: [] } };
      known = { move: revision, content: this.edited(move, move.changes, owners, false) };
      this.sentenceContents.set(move, known);
    }
    return known;
  }

  private edited(whole: Pair, changes: readonly Change[], owners: Owners, holdsMoves: boolean): Piece[] {
    const done = { old: whole.old.start, new: whole.new.start };
    const edits = changes.map(pairOf);
    const pieces: Piece[] = [];
    for (const [index, edit] of edits.entries()) {
      for (const side of SIDES) {
        const start = Math.min(Math.max(edit[side].start, done[side]), whole[side].end);
        edit[side] = span(start, Math.min(edit[side].end, whole[side].end));
      }
      const until = (next: Pair | undefined, side: Side) => (next ? next[side].start : whole[side].end);
      const before = { old: span(done.old, edit.old.start), new: span(done.new, edit.new.start) };
      const after = {
        old: span(edit.old.end, until(edits[index + 1], 'old')),
        new: span(edit.new.end, until(edits[index + 1], 'new')),
      };
      const back = this.belongingToEdit(before, 'end', owners);
      const ahead = this.belongingToEdit(after, 'start', owners);
      for (const side of SIDES) {
        before[side].end -= back[side];
        edit[side] = span(before[side].end, edit[side].end + ahead[side]);
        done[side] = edit[side].end;
      }
      this.kept(before, owners, pieces);
      const revision = () => this.add('edit', edit);
      pieces.push(...(holdsMoves ? this.replaced(edit, revision) : [this.texts(edit, revision())]));
    }
    this.kept({ old: span(done.old, whole.old.end), new: span(done.new, whole.new.end) }, owners, pieces);
    return pieces;
  }

  /** How much of one end of kept text came or went with the edit beside it, like the space after a deleted word. */
  private belongingToEdit(kept: Pair, end: 'start' | 'end', owners: Owners): Record<Side, number> {
    const [oldEnd, newEnd] = [
      endOf(this.comparison.old.text, kept.old, end),
      endOf(this.comparison.new.text, kept.new, end),
    ];
    if (oldEnd === newEnd) return NOTHING;
    const pattern = end === 'start' ? LEADING : TRAILING;
    const [old, now] = [pattern.exec(oldEnd)?.[0] ?? '', pattern.exec(newEnd)?.[0] ?? ''];
    const at = (side: Side, { length }: string) =>
      end === 'start'
        ? span(kept[side].start, kept[side].start + length)
        : span(kept[side].end - length, kept[side].end);
    const isSame = old === now || old.replace(/\s+/g, ' ') === now.replace(/\s+/g, ' ');
    return isSame || touchesSeam({ old: at('old', old), new: at('new', now) }, owners)
      ? NOTHING
      : { old: old.length, new: now.length };
  }

  /** Text with the same words on both sides. */
  private kept(pair: Pair, owners: Owners, pieces: Piece[]): void {
    const texts = owners.regrouping || owners.restyling ? this.texts(pair) : null;
    if (!texts || texts.old === texts.new) {
      pieces.push(this.choice(pair, null));
      return;
    }
    let done = 0;
    for (const change of diff(texts.old, texts.new).changes) {
      const same = texts.old.slice(done, change.oldStart);
      const { old, new: now } = pairOf(change);
      const part = {
        old: span(pair.old.start + old.start, pair.old.start + old.end),
        new: span(pair.new.start + now.start, pair.new.start + now.end),
      };
      const isMarkup = MARKUP.test(texts.old.slice(old.start, old.end) + texts.new.slice(now.start, now.end));
      const owner = touchesSeam(part, owners)
        ? owners.regrouping
        : isMarkup
          ? (owners.restyling ?? owners.regrouping)
          : null;
      pieces.push({ old: same, new: same, revision: null }, this.choice(part, owner));
      done = change.oldEnd;
    }
    pieces.push({ old: texts.old.slice(done), new: texts.old.slice(done), revision: null });
  }

  /** A difference with no other owner is spacing. */
  private choice(pair: Pair, owner: Revision | null): Piece {
    const choice = this.texts(pair);
    if (choice.old === choice.new) return choice;
    this.hasSpacing ||= !owner;
    choice.revision = owner ?? this.spacing;
    return choice;
  }

  private texts({ old, new: now }: Pair, revision: Revision | null = null): Choice {
    return {
      old: this.comparison.old.text.slice(old.start, old.end),
      new: this.comparison.new.text.slice(now.start, now.end),
      revision,
    };
  }
}

/** What may own a difference between the edits of one match. */
interface Owners {
  regrouping: Revision | null;
  restyling: Revision | null;
  /** What parts the blocks of a split or a join, labels included. */
  seams: Record<Side, Span[]>;
}

function endOf(text: string, { start, end }: Span, which: 'start' | 'end'): string {
  return which === 'start'
    ? text.slice(start, Math.min(end, start + REACH))
    : text.slice(Math.max(start, end - REACH), end);
}

function touchesSeam(pair: Pair, { seams }: Owners): boolean {
  return SIDES.some((side) => seams[side].some(({ start, end }) => pair[side].start <= end && start <= pair[side].end));
}
