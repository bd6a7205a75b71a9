// Shows each change, and notes where the cursor finds it.

import type { Node } from 'prosemirror-model';
import { Selection } from 'prosemirror-state';
import { Decoration, DecorationSet } from 'prosemirror-view';
import type { Span } from '../../base/types.js';
import { describe } from '../look.js';
import type { MarkKind } from '../types.js';
import type { Change, Redline } from './changes.js';
import { drawBlock, drawInline, drawSign, outline } from './draw.js';
import type { Hunk } from './hunks.js';
import { type Both, isBreak, size, span, tokensIn } from './tokens.js';

/** Where a cursor is at a change. */
export interface Place extends Span {
  change: Change;
  /** Where stepping to it puts the selection. */
  cursor: number;
  /** Stepping halts once at a change, and at both ends of a move. */
  isStop: boolean;
  /** Blocks that are gone have lines of their own, so what is on the cursor's line comes before them. */
  isAside: boolean;
}

export interface Picture {
  decorations: DecorationSet;
  /** By their cursor. */
  places: Place[];
}

/** A widget keeps its element for as long as its key is the same, so the key must name the original too. */
const editions = new WeakMap<Node, number>();
let editionCount = 0;

const attributes = (kind: MarkKind) => ({ class: `anchorline-${kind}`, title: describe({ kind }) });

class Painter {
  readonly decorations: Decoration[] = [];

  constructor(private readonly docs: Both<Node>) {
    if (!editions.has(docs.old)) editions.set(docs.old, editionCount++);
  }

  widget(position: number, key: string, draw: (document: Document) => HTMLElement, side = -1): void {
    const spec = { key: `anchorline ${editions.get(this.docs.old)} ${key}`, side, marks: [] };
    this.decorations.push(Decoration.widget(position, (view) => draw(view.dom.ownerDocument), spec));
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
      this.widget(now.start, `${gone} ${old.start} ${old.end}`, (document) =>
        kind === 'node'
          ? drawBlock(document, gone, this.docs.old, old.start)
          : drawInline(document, gone, this.docs.old, old),
      );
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

  private node(kind: MarkKind, start: number): Span {
    const node = this.docs.new.nodeAt(start) as Node;
    const bar = kind === 'restyled' ? { style: 'box-shadow: -3px 0 0 var(--anchorline-ink);' } : {};
    const style = node.isAtom ? { style: outline('solid') } : bar;
    this.decorations.push(Decoration.node(start, start + node.nodeSize, { ...attributes(kind), ...style }));
    return span(start, start + node.nodeSize);
  }

  private inline(kind: MarkKind, range: Span): Span {
    this.decorations.push(Decoration.inline(range.start, range.end, attributes(kind)));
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

export function paint({ docs, changes, renumbered }: Redline): Picture {
  const painter = new Painter(docs);
  const places: Place[] = [];
  const near = (position: number, bias: 1 | -1) => Selection.near(docs.new.resolve(position), bias).from;
  for (const { position, was } of renumbered) {
    painter.widget(position, `number ${was}`, (document) => drawSign(document, 'old-number', `${was}.`), -2);
  }
  for (const change of changes) {
    if (change.hunks.length === 0) {
      painter.widget(0, 'document', (document) => drawSign(document, 'restyled', describe({ kind: 'restyled' })), -3);
      places.push({ ...span(0, near(0, 1)), change, cursor: near(0, 1), isStop: true, isAside: true });
    }
    const stopped = new Set<boolean>();
    for (const hunk of change.hunks) {
      const isMove = Boolean(change.inner && hunk.link === change.hunks[0]?.link);
      const shown = painter.atomAround(hunk.new.start) ?? painter.hunk(hunk, isMove);
      const cursor = near(shown.start, 1);
      const isAside = hunk.kind === 'node' && size(shown) === 0;
      const end = isMove && size(shown) === 0;
      const range = isAside ? span(Math.min(cursor, near(shown.start, -1)), cursor) : shown;
      places.push({ ...range, change, cursor, isStop: !stopped.has(end), isAside });
      stopped.add(end);
    }
  }
  return {
    decorations: DecorationSet.create(docs.new, painter.decorations),
    places: places.sort((a, b) => a.cursor - b.cursor || Number(b.isAside) - Number(a.isAside)),
  };
}
