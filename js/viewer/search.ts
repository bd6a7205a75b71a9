// Finds words in both versions, wherever they are, and highlights those that are drawn.

import type { Span } from '../base/types.js';
import { SIDES, type Side } from '../redline/model.js';
import type { Model } from './model.js';
import type { Pane } from './pane.js';
import { textNodes } from './reading.js';

/** One version of a row as it reads on screen, and the parts of it that the other lacks. */
interface RowText {
  row: number;
  side: Side;
  text: string;
  changed: Span[];
}

interface Hit {
  row: number;
  side: Side;
  /** How many matches come before it in the same text. */
  ordinal: number;
}

function read(model: Model, row: number, side: Side): RowText {
  const rowText: RowText = { row, side, text: '', changed: [] };
  const add = (text: string, isChanged = false) => {
    if (isChanged) rowText.changed.push({ start: rowText.text.length, end: rowText.text.length + text.length });
    rowText.text += text;
  };
  for (const { label, cells } of model.redline.blockViews(model.row(row), side)) {
    if (label) add(`${label} `, model.row(row).kind !== 'paired');
    for (const { segments } of cells) {
      for (const { text, state } of segments) add(text, state !== 'kept');
      add('\n');
    }
  }
  return rowText;
}

function readAll(model: Model): RowText[] {
  return model.redline.rows.flatMap((row, index) =>
    (model.redline.isChanged(row) || row.new.length === 0 ? SIDES : (['new'] as const)).map((side) =>
      read(model, index, side),
    ),
  );
}

/** Blind to case, to the amount of space, and to the curl of quotation marks, which keyboards lack. */
function patternFor(query: string): RegExp {
  const source = query
    .replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')
    .replace(/\s+/g, '\\s+')
    .replace(/['‘’]/g, "['‘’]")
    .replace(/["“”]/g, '["“”]');
  return new RegExp(source, 'giu');
}

function rangesIn(part: Element, side: Side, pattern: RegExp): Range[] {
  const nodes = textNodes(part, side);
  let [at, passed] = [0, 0];
  const locate = (offset: number, isEnd: boolean): [Text, number] => {
    while (offset + Number(!isEnd) > passed + (nodes[at] as Text).length) passed += (nodes[at++] as Text).length;
    return [nodes[at] as Text, offset - passed];
  };
  const text = nodes.map(({ data }) => data).join('');
  return Array.from(text.matchAll(pattern), ({ index, 0: found }) => {
    const range = new Range();
    range.setStart(...locate(index, false));
    range.setEnd(...locate(index + found.length, true));
    return range;
  });
}

/** Highlights are named for the whole page, so every viewer on it shares them. */
function highlight(name: string): Highlight | null {
  if (!CSS.highlights) return null;
  if (!CSS.highlights.has(name)) CSS.highlights.set(name, new Highlight());
  return CSS.highlights.get(name) ?? null;
}

export class Search {
  hits: Hit[] = [];
  /** An index into `hits`, or -1. */
  current = -1;
  private pattern: RegExp | null = null;
  private readonly rowTexts = new WeakMap<Model, RowText[]>();
  private painted: [Highlight | null, Range][] = [];

  constructor(private readonly pane: Pane) {}

  find(query: string): void {
    const { model } = this.pane;
    const pattern = query.trim() ? patternFor(query.trim()) : null;
    [this.pattern, this.hits, this.current] = [pattern, [], -1];
    if (model && pattern) {
      const rowTexts = this.rowTexts.get(model) ?? readAll(model);
      this.rowTexts.set(model, rowTexts);
      for (const { row, side, text, changed } of rowTexts) {
        for (const [ordinal, { index, 0: found }] of [...text.matchAll(pattern)].entries()) {
          // Words that both versions have count once.
          const counts =
            side === 'new' || changed.some(({ start, end }) => start < index + found.length && end > index);
          const isOnlyOld = !counts && read(model, row, 'new').text.search(pattern) < 0;
          if (counts || isOnlyOld) this.hits.push({ row, side, ordinal });
        }
      }
    }
    this.paint();
  }

  /** The first step goes to the nearest hit from the top of the screen. */
  step(direction: 1 | -1): void {
    const { hits, pane } = this;
    if (hits.length === 0) return;
    const top = pane.list.position.index;
    const nearest = () =>
      Math.max(
        0,
        hits.findIndex(({ row }) => pane.lineOf(row) >= top),
      );
    const next = this.current < 0 ? nearest() - Number(direction < 0) : this.current + direction;
    this.current = (next + hits.length) % hits.length;
    pane.reveal((hits[this.current] as Hit).row, () => this.currentRange());
    this.paint();
  }

  paint(): void {
    this.clear();
    const { pattern } = this;
    if (!pattern) return;
    const add = (name: string, range: Range, priority: number) => {
      const group = highlight(name);
      if (group) group.add(range).priority = priority;
      this.painted.push([group, range]);
    };
    for (const line of this.pane.content.querySelectorAll('.line:not(.fold)')) {
      for (const side of SIDES) for (const range of rangesIn(line, side, pattern)) add('anchorline-found', range, 0);
    }
    const current = this.currentRange();
    if (current) add('anchorline-current', current, 1);
  }

  clear(): void {
    for (const [group, range] of this.painted) group?.delete(range);
    this.painted = [];
  }

  private currentRange(): Range | undefined {
    const hit = this.hits[this.current];
    const line = hit && this.pane.list.drawn.get(this.pane.lineOf(hit.row));
    if (!line || !this.pattern || line.matches('.fold')) return undefined;
    return rangesIn(line, hit.side, this.pattern)[hit.ordinal];
  }
}
