// Shows each change, and notes where the cursor finds it.

import type { Node } from 'prosemirror-model';
import { Selection } from 'prosemirror-state';
import { Decoration, type EditorView } from 'prosemirror-view';
import type { Both } from '../../base/change-set.js';
import { size } from '../../base/spans.js';
import type { Span } from '../../base/types.js';
import { describe } from '../look.js';
import type { MarkKind } from '../types.js';
import { type Change, isMoveEnd, type NodeRedline } from './changes.js';
import { drawBlock, drawInline, drawSign, lastLineIn, outline } from './draw.js';
import type { Hunk } from './hunks.js';
import { isBreak, span, tokensIn } from './tokens.js';

/** Where a cursor is at a change. */
export interface Place extends Span {
  change: Change;
  /** Names its hunk by the original, so that it can be found again after an edit. Insertions can share a name. */
  name: string;
  /** What is marked. For what is gone it is empty. */
  shown: Span;
  /** Where stepping to it puts the selection. */
  cursor: number;
  /** Stepping halts once at a change, and at both ends of a move. */
  isStop: boolean;
  /** Blocks that are gone have lines of their own, so what is on the cursor's line comes before them. */
  isAside: boolean;
}

export interface Picture {
  decorations: Decoration[];
  /** By their cursor. */
  places: Place[];
}

/** The changes that the user has pointed at, and where. A reference is no change, and has no place. */
export interface Picked {
  changes: readonly Change[];
  place: Place | undefined;
  cursor: number;
}

/** What a decoration's spec says of its hunk. */
export interface Origin {
  /** Its position in the original. */
  at?: number;
  isMove?: boolean;
}

type DrawControls = (view: EditorView) => HTMLElement;

export const PICKED_CLASS = 'anchorline-picked';
const PICKED_STYLE = `${outline('solid')} outline-offset: 1px; border-radius: 2px; scroll-margin: 4em;`;

/** For each element that stands for something which is not in the document, the way back to its place. */
export const widgets = new WeakMap<EventTarget, { name: string; position(): number | undefined }>();

/** A widget keeps its element for as long as its key is the same, so the key must name the original too. */
const editions = new WeakMap<Node, number>();
let editionCount = 0;

const stopEvent = ({ target }: Event) => Boolean((target as Element).closest?.('.anchorline-controls'));

/** How the hunk at hand is to be drawn. */
interface Brush {
  name: string;
  origin: Origin;
  isPicked: boolean;
  /** Only for blocks that are gone: no button can stand between two rows or items, so they hold their own. */
  controls?: DrawControls | undefined;
}

class Painter {
  readonly decorations: Decoration[] = [];
  brush: Brush = { name: '', origin: {}, isPicked: false };

  constructor(private readonly docs: Both<Node>) {
    if (!editions.has(docs.old)) editions.set(docs.old, editionCount++);
  }

  widget(position: number, key: string, draw: (document: Document) => HTMLElement, side = -1): void {
    const { name, origin, isPicked, controls } = this.brush;
    const toDOM = (view: EditorView, position: () => number | undefined) => {
      const element = draw(view.dom.ownerDocument);
      if (isPicked) {
        element.classList.add(PICKED_CLASS);
        element.style.cssText += PICKED_STYLE;
      }
      if (controls) lastLineIn(element).append(controls(view));
      if (name) widgets.set(element, { name, position });
      return element;
    };
    const fullKey = `anchorline ${editions.get(this.docs.old)} ${name} ${key} ${isPicked} ${!controls}`;
    this.decorations.push(Decoration.widget(position, toDOM, { ...origin, key: fullKey, side, marks: [], stopEvent }));
  }

  /** After the change, or if that goes on, after the line that the cursor is in. */
  controls(shown: Span, cursor: number, draw: DrawControls): void {
    const place = this.docs.new.resolve(cursor);
    const position = place.parent.inlineContent ? Math.max(cursor, Math.min(shown.end, place.end())) : shown.end;
    this.decorations.push(Decoration.widget(position, draw, { side: 2, marks: [], stopEvent }));
  }

  /** Returns the range that shows it. */
  hunk(hunk: Hunk, isMove: boolean): Span {
    const { kind, old, new: now } = hunk;
    if (kind === 'frame') return this.frame(hunk);
    if (kind === 'format') return this.inline('restyled', now);
    const [gone, come]: [MarkKind, MarkKind] = isMove
      ? ['moved-from', 'moved-to']
      : kind === 'label'
        ? ['old-number', 'new-number']
        : ['deleted', 'inserted'];
    if (size(old) > 0) {
      const draw = (document: Document) =>
        kind === 'node'
          ? drawBlock(document, gone, this.docs.old, old.start)
          : drawInline(document, gone, this.docs.old, old);
      // Several at one position stand in the order that they had.
      this.widget(now.start, gone, draw, old.start / this.docs.old.content.size - 1);
    }
    if (size(now) === 0) return now;
    return kind === 'node' ? this.node(come, now.start) : this.inline(come, now);
  }

  /** What an atom holds is drawn by its own view, or not at all, so a change in it shows on the atom. */
  atomAround(position: number): Span | null {
    const place = this.docs.new.resolve(position);
    for (let depth = 1; depth <= place.depth; depth++) {
      if (place.node(depth).isAtom) return this.node('restyled', place.before(depth));
    }
    return null;
  }

  private attributes(kind: MarkKind, style?: string) {
    const plain = { class: `anchorline-${kind}`, title: describe({ kind }), ...(style && { style }) };
    if (!this.brush.isPicked) return plain;
    return { ...plain, class: `${plain.class} ${PICKED_CLASS}`, style: PICKED_STYLE };
  }

  private node(kind: MarkKind, start: number): Span {
    const node = this.docs.new.nodeAt(start) as Node;
    const bar = kind === 'restyled' ? 'box-shadow: -3px 0 0 var(--anchorline-ink);' : undefined;
    const attributes = this.attributes(kind, node.isAtom ? outline('solid') : bar);
    this.decorations.push(Decoration.node(start, start + node.nodeSize, attributes, this.brush.origin));
    return span(start, start + node.nodeSize);
  }

  private inline(kind: MarkKind, range: Span): Span {
    this.decorations.push(Decoration.inline(range.start, range.end, this.attributes(kind), this.brush.origin));
    for (const { kind: part, node, start } of tokensIn(this.docs.new, range, true)) {
      const sign = (text: string) => this.widget(start, text, (document) => drawSign(document, 'split', text), 1);
      if (part === 'close') {
        if (node.isTextblock) sign('¶');
      } else if (isBreak(node)) sign('↵');
      else if (node.isAtom && !node.isText) this.node(kind, start);
    }
    return range;
  }

  /** Shown on the node that it opens, or else on the block beside it. */
  private frame({ old, new: now }: Hunk): Span {
    const opened = tokensIn(this.docs.new, now).find(({ kind }) => kind === 'open');
    if (opened) return this.node('restyled', opened.start);
    const isOpening = tokensIn(this.docs.old, old).some(({ kind }) => kind === 'open');
    const { $from } = Selection.near(this.docs.new.resolve(now.start), isOpening ? 1 : -1);
    if ($from.parent.isTextblock && $from.depth > 0) return this.node('restyled', $from.before());
    return $from.nodeAfter ? this.node('restyled', $from.pos) : now;
  }
}

export function paint({ docs, changes, renumbered }: NodeRedline, picked?: Picked, controls?: DrawControls): Picture {
  const painter = new Painter(docs);
  const places: Place[] = [];
  const near = (position: number, bias: 1 | -1) => Selection.near(docs.new.resolve(position), bias).from;
  for (const { position, was } of renumbered) {
    painter.widget(position, `number ${was}`, (document) => drawSign(document, 'old-number', `${was}.`), -2);
  }
  const holder = picked?.place?.isAside ? picked.place : undefined;
  for (const change of changes) {
    const isPicked = picked?.changes.includes(change) ?? false;
    const brush = (name: string, origin: Origin) => {
      const holdsControls = holder?.change === change && holder.name === name;
      painter.brush = { name, origin, isPicked, controls: holdsControls ? controls : undefined };
    };
    if (change.hunks.length === 0) {
      const [name, cursor] = ['document', near(0, 1)];
      brush(name, {});
      painter.widget(0, '', (document) => drawSign(document, 'restyled', describe({ kind: 'restyled' })), -3);
      places.push({ ...span(0, cursor), change, name, shown: span(0), cursor, isStop: true, isAside: true });
    }
    const stopped = new Set<boolean>();
    for (const hunk of change.hunks) {
      const [name, isMove] = [`${hunk.kind} ${hunk.old.start} ${hunk.old.end}`, isMoveEnd(hunk, change)];
      brush(name, { at: hunk.old.start, isMove });
      const shown = painter.atomAround(hunk.new.start) ?? painter.hunk(hunk, isMove);
      const cursor = near(shown.start, 1);
      const isAside = hunk.kind === 'node' && size(shown) === 0;
      const end = isMove && size(shown) === 0;
      const range = isAside ? span(Math.min(cursor, near(shown.start, -1)), cursor) : shown;
      places.push({ ...range, change, name, shown, cursor, isStop: !stopped.has(end), isAside });
      stopped.add(end);
    }
  }
  if (controls && picked?.place && !holder) painter.controls(picked.place.shown, picked.cursor, controls);
  return {
    decorations: painter.decorations,
    places: places.sort((a, b) => a.cursor - b.cursor || Number(b.isAside) - Number(a.isAside)),
  };
}
