import type { Extension } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import { text } from '../../base/arguments.js';
import { readConfig } from '../config.js';
import { DARK_CLASS } from '../look.js';
import type { RedlineOptions } from '../types.js';
import { controls } from './controls.js';
import { theme } from './decorations.js';
import { originalField, settings } from './original.js';
import { live } from './plugin.js';
import { clicks } from './pointer.js';
import { reviewField } from './review.js';
import { shownField } from './shown.js';

const darkness = EditorView.editorAttributes.compute(
  [EditorView.darkTheme],
  (state): Record<string, string> => (state.facet(EditorView.darkTheme) ? { class: DARK_CLASS } : {}),
);

/** Shows the editor's text as a live redline against `original`. */
export function redline(config: { original: string } & RedlineOptions): Extension {
  return [
    settings.of(readConfig(config, text)),
    originalField,
    reviewField,
    shownField,
    live,
    clicks,
    controls,
    theme,
    darkness,
  ];
}
