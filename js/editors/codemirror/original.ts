// The settings and the original, as part of the editor's state.

import { type EditorState, Facet, StateEffect, StateField } from '@codemirror/state';
import type { EditorView } from '@codemirror/view';
import { text } from '../../base/arguments.js';
import type { Config } from '../config.js';

export const settings = Facet.define<Config<string>, Config<string> | undefined>({ combine: (all) => all[0] });

const replaceOriginal = StateEffect.define<string>();

export const originalField = StateField.define<string>({
  create: (state) => state.facet(settings)?.original ?? '',
  update(original, transaction) {
    for (const effect of transaction.effects) if (effect.is(replaceOriginal)) return effect.value;
    if (!transaction.reconfigured) return original;
    // A framework may build the extension afresh at every render. That must not forget what was accepted.
    const [before, now] = [transaction.startState, transaction.state].map((state) => state.facet(settings)?.original);
    return now === undefined || now === before ? original : now;
  },
});

/** The original, with every change that has been accepted. Null if the editor has no redline. */
export function getOriginal(state: EditorState): string | null {
  return state.field(originalField, false) ?? null;
}

/** Compares against another original from now on. False if the editor has no redline. */
export function setOriginal(view: EditorView, original: string): boolean {
  text('original', original);
  if (getOriginal(view.state) === null) return false;
  view.dispatch({ effects: replaceOriginal.of(original) });
  return true;
}
