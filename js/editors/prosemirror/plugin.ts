import type { Node } from 'prosemirror-model';
import { Plugin, type PluginView } from 'prosemirror-state';
import type { EditorView } from 'prosemirror-view';
import { list, object, text } from '../../base/arguments.js';
import { readConfig } from '../config.js';
import { addStyles } from '../look.js';
import { Reporter } from '../reporter.js';
import { Scheduler } from '../scheduler.js';
import type { RedlineOptions } from '../types.js';
import { current, entriesOf, getChanges } from './commands.js';
import type { Ignored } from './ignored.js';
import { adopt, checkNode } from './original.js';
import { pointerProps, renewControls, scrollToPick, showPick } from './pointer.js';
import { Reviewer } from './review.js';
import { isExact, key, nextState, order, type RedlineState } from './state.js';
import { closeHistory } from './undo.js';

export interface ProseMirrorOptions extends RedlineOptions {
  /** Attributes of nodes and marks that are no change, such as ids. */
  ignoreAttributes?: readonly string[];
}

function checkIgnored(names: unknown = []): Ignored[] {
  const name = 'config.ignoreAttributes';
  return Array.from(list(name, names), (each, index) => ({ name: text(`${name}[${index}]`, each) }));
}

/** Keeps one editor's redline up to date. While it does, `retellers` has the way to tell its list again. */
function watch(view: EditorView, retellers: Map<EditorView, () => void>): PluginView {
  const value = () => key.getState(view.state) as RedlineState;
  let isDestroyed = false;
  const afterUpdate = (act: () => void) => queueMicrotask(() => isDestroyed || act());
  const scheduler = new Scheduler({
    update() {
      const now = isExact(value(), view.state.doc) ? null : current(view.state);
      if (now) view.dispatch(order(now.tr));
    },
    preview: () => value().drawing.anchors !== null,
    isComposing: () => view.composing,
    onError: (error) => value().reviewer.config.onError(error),
  });
  const reporter = new Reporter(() => (current(view.state)?.review.hasFailed ? undefined : entriesOf(view.state)));
  const report = () => {
    const { onChanges } = value().reviewer.config;
    reporter.report(onChanges && (() => onChanges(getChanges(view.state))));
  };
  const changed = () => (isExact(value(), view.state.doc) ? report() : scheduler.changed());
  retellers.set(view, () => {
    reporter.forget();
    report();
  });

  addStyles(view.dom);
  // A framework may build the editor first, and put it into a shadow root or a frame afterwards.
  afterUpdate(() => addStyles(view.dom));
  changed();
  return {
    update(_view, before) {
      const [was, { review, original, pick, isAfterReject }] = [key.getState(before), value()];
      addStyles(view.dom);
      if (before.doc !== view.state.doc || was?.original !== original || was.review !== review) changed();
      if (pick) renewControls(view);
      if (pick?.shouldScroll && pick !== was?.pick) scrollToPick(view, pick);
      // What another plugin appended to a reject has the time of now, so the next keystroke would join it.
      if (isAfterReject && !isExact(value(), view.state.doc)) {
        afterUpdate(() => value().isAfterReject && view.dispatch(order(closeHistory(view.state.tr))));
      }
    },
    destroy() {
      isDestroyed = true;
      scheduler.dispose();
      reporter.dispose();
      retellers.delete(view);
    },
  };
}

/** Shows the editor's document as a live redline against `original`. */
export function redline(config: { original: Node } & ProseMirrorOptions): Plugin {
  return redlineIgnoring([], config);
}

/** `ids` are the attributes that another plugin is known to write. */
export function redlineIgnoring(ids: readonly Ignored[], config: { original: Node } & ProseMirrorOptions): Plugin {
  const { ignoreAttributes, ...shared } = object('config', config);
  const given = readConfig(shared, checkNode);
  const ignored = [...checkIgnored(ignoreAttributes), ...ids];
  const views = new Map<EditorView, () => void>();
  const onStale = () => {
    for (const retell of views.values()) retell();
  };
  return new Plugin<RedlineState>({
    key,
    state: {
      init(_config, { doc, plugins }) {
        const [reviewer, original] = [new Reviewer(given, ignored, onStale), adopt(given.original, doc)];
        const review = reviewer.review({ old: original, new: doc }, plugins);
        return { reviewer, original, review, drawing: review, pick: null, isAfterReject: false, isAfterIndex: false };
      },
      apply: (tr, value, before) =>
        nextState(
          tr,
          value,
          before,
          [...views.keys()].some(({ composing }) => composing),
        ),
    },
    props: {
      ...pointerProps,
      decorations(state) {
        const value = key.getState(state);
        return value?.pick ? showPick(value.pick, given.controls) : value?.drawing.decorations;
      },
    },
    view: (view) => watch(view, views),
  });
}
