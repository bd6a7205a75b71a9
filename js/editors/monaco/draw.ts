// Says which of Monaco's means shows each mark: a decoration, injected text or a view zone.
import type { Span } from '../../base/types.js';
import { pointClass } from '../clicks.js';
import { className, describe, drawPoint } from '../look.js';
import type { Picked } from '../redline.js';
import type { LiveMark, MarkKind } from '../types.js';
import type { Decoration } from './decorations.js';
import { CURRENT_CLASS } from './style.js';
import type { Text } from './text.js';
import type { Zone } from './zones.js';

/** `TrackedRangeStickiness.GrowsOnlyWhenTypingAfter`: until the next update, typing goes after what is struck out. */
const GROWS_AT_END = 3;
/** `InjectedTextCursorStops.Right`: an arrow key crosses struck-out words in one press. */
const STOP_AFTER = 1;

/** The kinds that can have other marks inside them, outermost first. */
const OUTER: MarkKind[] = ['restyled', 'moved-to'];
const depth = ({ kind }: LiveMark) => (OUTER.includes(kind) ? OUTER.indexOf(kind) : OUTER.length);

export function draw(
  marks: LiveMark[],
  original: string,
  text: Text,
  picked?: Picked,
): { decorations: Decoration[]; zones: Zone[] } {
  const decorations: Decoration[] = [];
  const zones: Zone[] = [];
  const current = new Set(picked?.listed.marks);
  let injected = { at: -1, key: '' };
  for (const [index, mark] of marks.entries()) {
    let inlineClassName = className({ ...mark, block: false });
    if (mark.start === mark.end) inlineClassName += ` ${pointClass(mark)}`;
    if (current.has(mark)) inlineClassName += ` ${CURRENT_CLASS}`;
    const options = { stickiness: GROWS_AT_END, hoverMessage: { value: describe(mark) } };
    if (mark.start < mark.end) {
      for (const span of uncovered(marks, index)) {
        decorations.push({ key: inlineClassName, range: text.range(span), options: { ...options, inlineClassName } });
      }
      continue;
    }
    const gap = mark.block ? blockGap(mark, text, original) : linesGap(mark, text);
    if (gap) {
      zones.push(zone(mark, gap, inlineClassName));
      continue;
    }
    const content = mark.text.replaceAll('\n', '↵');
    // Texts at one place stand in the order in which they were added, so each key takes in those before it.
    injected = {
      at: mark.start,
      key: `${injected.at === mark.start ? injected.key : ''}\n${inlineClassName} ${content}`,
    };
    const before = { content, inlineClassName, cursorStops: STOP_AFTER };
    decorations.push({
      key: injected.key,
      range: text.range(mark),
      options: { ...options, before, showIfCollapsed: true },
    });
  }
  return { decorations, zones };
}

/** Monaco puts all the classes that cover a character on one element, so a range makes way for the marks inside it. */
function uncovered(marks: LiveMark[], index: number): Span[] {
  const outer = marks[index] as LiveMark;
  if (depth(outer) === OUTER.length) return [outer];
  const spans: Span[] = [];
  let { start } = outer;
  let next = index;
  while (marks[next - 1]?.start === start) next--;
  for (let inner = marks[next]; inner && inner.start < outer.end; inner = marks[++next]) {
    if (depth(inner) <= depth(outer)) continue;
    spans.push({ start, end: inner.start });
    start = Math.max(start, inner.end);
  }
  return [...spans, { start, end: outer.end }].filter((span) => span.start < span.end);
}

/** Lines that are gone, and the line of the editor that they go under. */
interface Gap {
  afterLine: number;
  lines: string;
}

function blockGap(mark: LiveMark, text: Text, original: string): Gap {
  const { lineNumber, column } = text.position(mark.start);
  const isBelow = column > 1 && mark.start === text.value.length;
  const blankLine = /[ \t]*\n[ \t]*\n/y;
  blankLine.lastIndex = mark.old.end;
  const lead = original.slice(original.lastIndexOf('\n', mark.old.start) + 1, mark.old.start);
  const lines = (lead.trim() ? '' : lead) + mark.text + (blankLine.test(original) ? '\n' : '');
  return { afterLine: isBelow ? lineNumber : lineNumber - 1, lines };
}

/** Whole lines that are gone from within a block, as in code or verse, get lines of their own too. */
function linesGap(mark: LiveMark, text: Text): Gap | undefined {
  if (!mark.text.includes('\n') || !mark.text.trim()) return undefined;
  const { lineNumber, column } = text.position(mark.start);
  const indent = text.value.slice(mark.start - column + 1, mark.start);
  const lastBreak = mark.text.lastIndexOf('\n');
  if (!indent.trim() && !mark.text.slice(lastBreak).trim()) {
    return { afterLine: lineNumber - 1, lines: indent + mark.text.slice(0, lastBreak) };
  }
  const endsLine = (text.value[mark.start] ?? '\n') === '\n';
  return endsLine && mark.text.startsWith('\n') ? { afterLine: lineNumber, lines: mark.text.slice(1) } : undefined;
}

function zone(mark: LiveMark, { afterLine, lines }: Gap, classes: string): Zone {
  return {
    afterLine,
    key: `${classes} ${lines}`,
    draw(document) {
      const struck = drawPoint(document, { ...mark, text: lines });
      struck.className = classes;
      const box = document.createElement('div');
      // The break makes a last line count even if it is empty.
      box.append(struck, document.createElement('br'));
      return box;
    },
  };
}
