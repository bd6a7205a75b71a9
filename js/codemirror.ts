// A live redline for CodeMirror 6, and this engine for @codemirror/merge.

import { useInlineCore } from './runtime/inline.js';

useInlineCore();

export { acceptChange, nextChange, previousChange, rejectChange } from './editors/codemirror/commands.js';
export { diffConfig } from './editors/codemirror/diff-config.js';
export { redline } from './editors/codemirror/extension.js';
export { getOriginal, setOriginal } from './editors/codemirror/original.js';
