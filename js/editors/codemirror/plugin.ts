// Keeps one editor's redline up to date.

import { Decoration, type EditorView, ViewPlugin, type ViewUpdate } from '@codemirror/view';
import { Baseline } from '../baseline.js';
import { addStyles } from '../look.js';
import type { Redline } from '../redline.js';
import { Scheduler } from '../scheduler.js';
import type { LiveChange, LiveMark } from '../types.js';
import { decorate, decorations, redraw } from './decorations.js';
import { originalField, settings } from './original.js';

class Live {
  private baseline: Baseline | undefined;
  private redline: Redline | undefined;
  /** The change that was stepped to. It is outlined until the cursor leaves. */
  private current: LiveChange | null = null;
  private readonly scheduler: Scheduler;

  constructor(private readonly view: EditorView) {
    this.scheduler = new Scheduler({
      update: () => this.refresh(),
      preview: () => this.preview(),
      isComposing: () => view.composing,
      onError: (error) => {
        view.dispatch({ effects: redraw.of(Decoration.none) });
        view.state.facet(settings)?.onError(error);
      },
    });
    this.scheduler.changed();
  }

  update({ startState, state, docChanged, selectionSet, transactions }: ViewUpdate): void {
    const isRebased =
      startState.field(originalField, false) !== state.field(originalField) ||
      startState.facet(settings) !== state.facet(settings);
    const isStep = transactions.some(({ effects }) => effects.some((effect) => effect.is(redraw)));
    if (isRebased) this.baseline = undefined;
    if (isRebased || docChanged) this.redline = undefined;
    if (isRebased || docChanged || (this.current && selectionSet && !isStep)) {
      this.current = null;
      this.scheduler.changed();
    }
  }

  destroy(): void {
    this.scheduler.dispose();
  }

  /** The redline of the text as it is now, if that can be had. */
  upToDate(): Redline | undefined {
    return this.scheduler.flush() ? this.redline : undefined;
  }

  /** The effect that outlines a change. */
  outline(change: LiveChange) {
    this.current = change;
    return redraw.of(decorate(this.view.state.doc, this.redline?.marks ?? [], change));
  }

  private refresh(): void {
    const { state, dom } = this.view;
    addStyles(dom);
    // The editor counts a line end as one unit, whatever it was, so the original is read as the editor would read it.
    this.baseline ??= new Baseline(
      state.toText(state.field(originalField)).toString(),
      state.facet(settings)?.options ?? {},
    );
    this.redline ??= this.baseline.compare(state.doc.toString());
    this.draw(this.redline.marks);
  }

  private preview(): boolean {
    const marks = this.redline?.marks ?? this.baseline?.preview(this.view.state.doc.toString());
    if (marks) this.draw(marks);
    return Boolean(marks);
  }

  private draw(marks: readonly LiveMark[]): void {
    const { state } = this.view;
    const drawn = decorate(state.doc, marks, null);
    if (drawn.size + state.field(decorations).size > 0) this.view.dispatch({ effects: redraw.of(drawn) });
  }
}

export const live = ViewPlugin.define((view) => new Live(view));
