// A live redline for ProseMirror, and so for Tiptap.

import { useInlineCore } from './runtime/inline.js';

useInlineCore();

export {
  acceptChange,
  getOriginal,
  nextChange,
  previousChange,
  rejectChange,
  setOriginal,
} from './editors/prosemirror/commands.js';
export { redline } from './editors/prosemirror/plugin.js';
