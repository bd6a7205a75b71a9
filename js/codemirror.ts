// A live redline for CodeMirror 6, and this engine for @codemirror/merge.

import { useInlineCore } from './runtime/inline.js';

useInlineCore();

export {
  acceptAll,
  acceptChange,
  acceptChangeAt,
  nextChange,
  previousChange,
  rejectAll,
  rejectChange,
  rejectChangeAt,
  selectChangeAt,
} from './editors/codemirror/commands.js';
export { diffConfig } from './editors/codemirror/diff-config.js';
export { redline } from './editors/codemirror/extension.js';
export { getOriginal, setOriginal } from './editors/codemirror/original.js';
export { getChanges } from './editors/codemirror/review.js';
export type { EditorChange } from './editors/types.js';
