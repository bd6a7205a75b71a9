// A live redline for ProseMirror.

import { useInlineCore } from './runtime/inline.js';

useInlineCore();

export {
  acceptAll,
  acceptChange,
  acceptChangeAt,
  getChanges,
  getOriginal,
  nextChange,
  previousChange,
  rejectAll,
  rejectChange,
  rejectChangeAt,
  selectChangeAt,
  setOriginal,
} from './editors/prosemirror/commands.js';
export { redline } from './editors/prosemirror/plugin.js';
export type { EditorChange } from './editors/types.js';
