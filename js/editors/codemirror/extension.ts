import type { Extension } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import { text } from '../../base/arguments.js';
import { readConfig } from '../config.js';
import { DARK_CLASS } from '../look.js';
import type { RedlineOptions } from '../types.js';
import { decorations, theme } from './decorations.js';
import { originalField, settings } from './original.js';
import { live } from './plugin.js';

const darkness = EditorView.editorAttributes.compute(
  [EditorView.darkTheme],
  (state): Record<string, string> => (state.facet(EditorView.darkTheme) ? { class: DARK_CLASS } : {}),
);

/** Shows the editor's text as a live redline against `original`. */
export function redline(config: { original: string } & RedlineOptions): Extension {
  return [settings.of(readConfig(config, text)), originalField, decorations, live, theme, darkness];
}
