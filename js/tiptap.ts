// A live redline for Tiptap.

import { type CommandProps, createDocument, type Editor, Extension, type JSONContent } from '@tiptap/core';
import type { Node, NodeType } from 'prosemirror-model';
import type { Command } from 'prosemirror-state';
import { reject } from './base/arguments.js';
import * as commands from './editors/prosemirror/commands.js';
import type { Ignored } from './editors/prosemirror/ignored.js';
import { fromJson, isNode } from './editors/prosemirror/original.js';
import { type ProseMirrorOptions, redlineIgnoring } from './editors/prosemirror/plugin.js';
import { useInlineCore } from './runtime/inline.js';

useInlineCore();

export { getChanges, getOriginal } from './editors/prosemirror/commands.js';
export type { EditorChange } from './editors/types.js';

/** HTML, a document as JSON, or a node. */
type Original = string | JSONContent | Node;

declare module '@tiptap/core' {
  interface Commands<ReturnType> {
    redline: {
      /** Makes the change that is picked, or at the cursor, in the original too. */
      acceptChange: () => ReturnType;
      /** Undoes the change that is picked, or at the cursor. */
      rejectChange: () => ReturnType;
      /** Accepts the change at this index of `getChanges`. */
      acceptChangeAt: (index: number) => ReturnType;
      /** Rejects the change at this index of `getChanges`. */
      rejectChangeAt: (index: number) => ReturnType;
      /** Picks the change at this index of `getChanges`, and scrolls to it. */
      selectChangeAt: (index: number) => ReturnType;
      /** Makes the editor's document the original. */
      acceptAll: () => ReturnType;
      /** Undoes every change, as one step in the undo history. */
      rejectAll: () => ReturnType;
      /** Picks the next change, going round at the end. */
      nextChange: () => ReturnType;
      /** Picks the previous change, going round at the start. */
      previousChange: () => ReturnType;
      /** Compares with another original from now on. */
      setOriginal: (original: Original) => ReturnType;
    };
  }
}

function toNode(name: string, original: unknown, { schema, options }: Editor): Node {
  if (typeof original === 'string') return createDocument(original, schema, options.parseOptions);
  if (isNode(original)) return original;
  // Tiptap would read JSON that does not fit as an empty document, and so everything would be shown as inserted.
  const isJson = typeof (original as JSONContent | undefined)?.type === 'string';
  return isJson ? fromJson(original, schema) : reject(name, 'HTML, a document as JSON, or a node', original);
}

/** What UniqueID writes. Even where it is given all types, an atom's own id, such as a mention's, is its content. */
function uniqueIds({ extensionManager, schema }: Editor): Ignored[] {
  const { extensions, attributes } = extensionManager;
  return extensions
    .filter(({ name }) => name === 'uniqueID')
    .map(({ options: { attributeName: name, types } }) => {
      const isOwn = (type: string) => attributes.filter((each) => each.type === type && each.name === name).length > 1;
      const isGiven = (type: NodeType) =>
        types === 'all' ? !(type.isAtom && isOwn(type.name)) : types.includes(type.name);
      return { name, types: Object.values(schema.nodes).filter(isGiven) };
    });
}

const run =
  (command: Command) =>
  ({ state, dispatch, view }: CommandProps) =>
    command(state, dispatch, view);

/** Shows the editor's document as a live redline: `Redline.configure({ original })`. */
export const Redline: Extension<{ original: Original } & ProseMirrorOptions> = Extension.create({
  name: 'redline',
  // Above Link's, which would take a click on a change for itself.
  priority: 1001,

  addProseMirrorPlugins() {
    const { editor, options } = this;
    return [
      redlineIgnoring(uniqueIds(editor), { ...options, original: toNode('config.original', options.original, editor) }),
    ];
  },

  addCommands() {
    return {
      acceptChange: () => run(commands.acceptChange),
      rejectChange: () => run(commands.rejectChange),
      acceptChangeAt: (index) => run(commands.acceptChangeAt(index)),
      rejectChangeAt: (index) => run(commands.rejectChangeAt(index)),
      selectChangeAt: (index) => run(commands.selectChangeAt(index)),
      acceptAll: () => run(commands.acceptAll),
      rejectAll: () => run(commands.rejectAll),
      nextChange: () => run(commands.nextChange),
      previousChange: () => run(commands.previousChange),
      setOriginal: (original) => run(commands.setOriginal(toNode('original', original, this.editor))),
    };
  },
});
