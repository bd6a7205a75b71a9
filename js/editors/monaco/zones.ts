// Whole blocks that are gone, shown between the editor's lines.
import type { editor } from 'monaco-editor';

export interface Zone {
  /** 0 is above the first line. */
  afterLine: number;
  /** Zones with the same key look the same, so that one that is on show can stay. */
  key: string;
  draw(document: Document): HTMLElement;
}

interface Shown {
  id: string;
  key: string;
  view: editor.IViewZone;
  content: HTMLElement;
}

/** The zones of one model. Monaco leaves their text, wrapping and height to whoever adds them. */
export class Zones {
  readonly #editor: editor.ICodeEditor;
  #shown: Shown[] = [];

  constructor(target: editor.ICodeEditor) {
    this.#editor = target;
  }

  set(zones: Zone[]): void {
    const isShown = ({ key, afterLine }: Zone, index: number) =>
      this.#shown[index]?.key === key && this.#shown[index].view.afterLineNumber === afterLine;
    if (zones.length === this.#shown.length && zones.every(isShown)) return;
    const spare = new Map<string, Shown[]>();
    for (const shown of [...this.#shown].reverse()) {
      const alike = spare.get(shown.key);
      if (alike) alike.push(shown);
      else spare.set(shown.key, [shown]);
    }
    const wanted = zones.map((zone) => spare.get(zone.key)?.pop() ?? this.#create(zone));
    this.#measure(wanted.filter(({ id }) => !id));
    this.#change((accessor) => {
      for (const { id } of [...spare.values()].flat()) accessor.removeZone(id);
      // Zones under one line stand in the order in which they were added, so a new one displaces those after it.
      let lineAddedTo = -1;
      for (const [index, shown] of wanted.entries()) {
        const line = zones[index]?.afterLine ?? 0;
        shown.view.afterLineNumber = line;
        if (shown.id && line !== lineAddedTo) {
          accessor.layoutZone(shown.id);
          continue;
        }
        if (shown.id) accessor.removeZone(shown.id);
        shown.id = accessor.addZone(shown.view);
        lineAddedTo = line;
      }
    });
    this.#shown = wanted;
  }

  /** The struck-out text of a zone, if it is one of these. */
  markIn(id: string): Element | null {
    return this.#shown.find((shown) => shown.id === id)?.content.firstElementChild ?? null;
  }

  /** The struck-out text that matches a selector. */
  find(selector: string): Element | undefined {
    return this.#shown.flatMap(({ content }) => content.querySelector(selector) ?? [])[0];
  }

  /** For a change of width, font or wrapping. */
  layOut(): void {
    if (this.#shown.length === 0) return;
    this.#measure(this.#shown);
    this.#change((accessor) => {
      for (const { id } of this.#shown) accessor.layoutZone(id);
    });
  }

  #create({ key, afterLine, draw }: Zone): Shown {
    const document = this.#editor.getContainerDomNode().ownerDocument;
    const content = draw(document);
    content.style.overflowWrap = 'anywhere';
    const domNode = document.createElement('div');
    // Suppressed, a press gives the editor the focus, as one on its own text does.
    return { id: '', key, content, view: { afterLineNumber: afterLine, domNode, suppressMouseDown: true } };
  }

  /** A zone out of sight is not laid out, so each is measured in the editor's own element, all in one reflow. */
  #measure(zones: Shown[]): void {
    const host = this.#editor.getDomNode();
    if (!host || zones.length === 0) return;
    const { wrappingColumn, contentWidth, verticalScrollbarWidth } = this.#editor.getLayoutInfo();
    const wraps = wrappingColumn > 0;
    const ruler = host.ownerDocument.createElement('div');
    Object.assign(ruler.style, { position: 'absolute', visibility: 'hidden', height: '0', overflow: 'hidden' });
    for (const { content } of zones) {
      this.#editor.applyFontInfo(content);
      Object.assign(content.style, {
        whiteSpace: wraps ? 'break-spaces' : 'pre',
        width: wraps ? `min(${wrappingColumn}ch, ${contentWidth - verticalScrollbarWidth}px)` : 'max-content',
        tabSize: this.#editor.getModel()?.getOptions().tabSize,
      });
      ruler.append(content);
    }
    host.append(ruler);
    for (const { content, view } of zones) {
      view.heightInPx = content.offsetHeight;
      view.minWidthInPx = wraps ? 0 : content.offsetWidth;
    }
    for (const { content, view } of zones) view.domNode.append(content);
    ruler.remove();
  }

  /** Keeps the text on screen where it is when zones above it come and go. */
  #change(change: (accessor: editor.IViewZoneChangeAccessor) => void): void {
    const target = this.#editor;
    const [first] = target.getScrollTop() > 0 ? target.getVisibleRanges() : [];
    const top = () => (first ? target.getTopForPosition(first.startLineNumber, first.startColumn) : 0);
    const [scrolled, before] = [target.getScrollTop(), top()];
    target.changeViewZones(change);
    if (top() !== before) target.setScrollTop(scrolled + top() - before);
  }
}
