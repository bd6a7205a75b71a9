import type { Range, Text } from '@codemirror/state';
import { Decoration, type DecorationSet, EditorView, WidgetType } from '@codemirror/view';
import { pointClass } from '../clicks.js';
import { className, describe, drawPoint } from '../look.js';
import type { Picked } from '../redline.js';
import type { LiveMark } from '../types.js';

export const CURRENT_CLASS = 'cm-anchorline-current';
export const BLOCKS_CLASS = 'cm-anchorline-blocks';

export const theme = EditorView.baseTheme({
  // The inset of a line. Padding, since the editor cannot measure margins.
  '.cm-anchorline-blocks': { padding: '0 2px 0 6px' },
  '.cm-anchorline-gap-after': { paddingBottom: '1lh' },
  '.cm-anchorline-gap-before': { paddingTop: '1lh' },
  '.cm-anchorline-blocks .anchorline-block': { whiteSpace: 'inherit' },
  '.cm-anchorline-current': { outline: '1px solid', borderRadius: '2px' },
  '.cm-tooltip.anchorline-controls': { margin: '0', border: 'none', background: 'none' },
});

class Point extends WidgetType {
  constructor(
    private readonly mark: LiveMark,
    private readonly isCurrent: boolean,
    /** The classes of the box around whole blocks. */
    private readonly box: string,
  ) {
    super();
  }

  override eq({ mark, isCurrent, box }: Point): boolean {
    const { kind, text, old } = this.mark;
    const isSameMark = mark.kind === kind && mark.text === text && mark.old.start === old.start;
    return isSameMark && isCurrent === this.isCurrent && box === this.box;
  }

  toDOM({ dom: { ownerDocument } }: EditorView): HTMLElement {
    const element = drawPoint(ownerDocument, this.mark);
    element.classList.add(pointClass(this.mark));
    element.classList.toggle(CURRENT_CLASS, this.isCurrent);
    if (!this.box) return element;
    const box = ownerDocument.createElement('div');
    box.className = this.box;
    box.append(element);
    return box;
  }

  override get lineBreaks(): number {
    return this.box ? 0 : this.mark.text.split('\n').length - 1;
  }

  /** A click must reach the editor's handlers, which pick it. */
  override ignoreEvent(): boolean {
    return false;
  }
}

/** Whole blocks go between lines, with a blank line if that is what parts the blocks around them. */
function blocks(doc: Text, mark: LiveMark, isCurrent: boolean): Range<Decoration> {
  const line = doc.lineAt(mark.start);
  const isLast = mark.start === doc.length && line.length > 0;
  const isSpaced = line.number > 1 && doc.line(line.number - 1).length === 0;
  const gap = isLast ? 'before' : 'after';
  const widget = new Point(mark, isCurrent, `${BLOCKS_CLASS}${isSpaced ? ` cm-anchorline-gap-${gap}` : ''}`);
  return Decoration.widget({ widget, block: true, side: isLast ? 1 : -1 }).range(isLast ? line.to : line.from);
}

export function decorate(doc: Text, marks: readonly LiveMark[], picked?: Picked): DecorationSet {
  const current = new Set(picked?.listed.marks);
  const ranges = marks.map((mark) => {
    const isCurrent = current.has(mark);
    if (mark.start < mark.end) {
      const classes = className(mark) + (isCurrent ? ` ${CURRENT_CLASS}` : '');
      return Decoration.mark({ class: classes, attributes: { title: describe(mark) } }).range(mark.start, mark.end);
    }
    if (mark.block) return blocks(doc, mark, isCurrent);
    // What is typed at a deletion follows it. What is typed at the end of a split block comes before the sign.
    const side = mark.kind === 'split' ? 1 : -1;
    return Decoration.widget({ widget: new Point(mark, isCurrent, ''), side }).range(mark.start);
  });
  return Decoration.set(ranges, true);
}
