// Has the exact redline drawn when there is time for it, and reports its changes.

import { type EditorView, ViewPlugin, type ViewUpdate } from '@codemirror/view';
import { addStyles } from '../look.js';
import { Reporter } from '../reporter.js';
import { Scheduler } from '../scheduler.js';
import type { EditorChange } from '../types.js';
import { settings } from './original.js';
import { getChanges, reviewField } from './review.js';
import { show, shownField } from './shown.js';

class Live {
  readonly scheduler: Scheduler;
  readonly reporter: Reporter<EditorChange>;

  constructor(private readonly view: EditorView) {
    this.reporter = new Reporter(() => view.state.field(reviewField).redline?.changes);
    this.scheduler = new Scheduler({
      update: () => this.refresh(),
      preview: () => view.state.field(shownField).draft !== null,
      isComposing: () => view.composing,
      onError: (error) => view.state.facet(settings)?.onError(error),
    });
    this.scheduler.changed();
  }

  update({ startState, state }: ViewUpdate): void {
    if (startState.field(reviewField, false) !== state.field(reviewField)) this.scheduler.changed();
  }

  destroy(): void {
    this.scheduler.dispose();
    this.reporter.dispose();
  }

  report(): void {
    const onChanges = this.view.state.facet(settings)?.onChanges;
    this.reporter.report(onChanges && (() => onChanges(getChanges(this.view.state))));
  }

  private refresh(): void {
    const { view } = this;
    addStyles(view.dom);
    const review = view.state.field(reviewField);
    // Compared here, and not in the transaction, so that `onError` may dispatch.
    void review.redline;
    const { exact, held } = view.state.field(shownField);
    if (exact !== review) view.dispatch({ effects: show.of(held) });
    this.report();
  }
}

export const live = ViewPlugin.define((view) => new Live(view));
