// `anchorline/monaco`. It imports only types from monaco-editor, so it works on whichever copy made the editor.
import { useInlineCore } from './runtime/inline.js';

export { type MonacoChange, type MonacoRedline, redline } from './editors/monaco/plugin.js';
export type { EditorChange } from './editors/types.js';

useInlineCore();
