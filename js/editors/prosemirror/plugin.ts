import type { Node, Schema } from 'prosemirror-model';
import { type EditorState, Plugin, PluginKey } from 'prosemirror-state';
import { DecorationSet } from 'prosemirror-view';
import { reject } from '../../base/arguments.js';
import { AnchorlineError } from '../../base/error.js';
import { type Config, readConfig } from '../config.js';
import { addStyles } from '../look.js';
import { Scheduler } from '../scheduler.js';
import type { RedlineOptions } from '../types.js';
import { findChanges, type Redline } from './changes.js';
import { type Picture, type Place, paint } from './decorations.js';
import { type Reading, read } from './read.js';

export interface Review extends Redline, Picture {}

export interface RedlineState extends Config<Node> {
  /** The latest, which may be of an earlier document. Null after an error. */
  review: Review | null;
  /** Mapped through the edits since. */
  decorations: DecorationSet;
  /** Several changes can share a position, so the cursor alone does not say which one was stepped to. */
  visited: Place | null;
}

/** A transaction's meta under this key is the part of the state that it replaces. */
export const key = new PluginKey<RedlineState>('anchorline');

const originals = new WeakMap<Node, Reading>();

export function checkNode(name: string, value: unknown): Node {
  const node = value as Node | null | undefined;
  return node?.type?.schema && typeof node.toJSON === 'function' ? node : reject(name, 'a ProseMirror node', value);
}

/** Types are compared by identity, and each Tiptap editor makes a schema of its own. */
export function adopt(original: Node, { type }: Node): Node {
  if (original.type === type) return original;
  const schema: Schema = type.schema;
  try {
    if (original.type.name === type.name) return schema.nodeFromJSON(original.toJSON());
  } catch (cause) {
    const message = `original does not fit the editor's schema: ${(cause as Error).message}`;
    throw new AnchorlineError('invalid-argument', message, { cause });
  }
  throw new AnchorlineError(
    'invalid-argument',
    `original must be a '${type.name}' node, but is a '${original.type.name}'`,
  );
}

const isCurrent = ({ review, original }: RedlineState, doc: Node) =>
  review?.docs.new === doc && review.docs.old === original;

/** Tiptap keeps an empty paragraph after a last block of another kind, and would put it back if it were rejected. */
function dropTrailingParagraph(redline: Redline, { plugins }: EditorState): void {
  if (!plugins.some((plugin) => 'key' in plugin && String(plugin.key).startsWith('trailingNode$'))) return;
  const { docs, hunks, changes } = redline;
  const [last, paragraph] = [hunks.at(-1), docs.new.lastChild];
  if (!last || !paragraph?.isTextblock || paragraph.content.size > 0) return;
  if (docs.new.maybeChild(docs.new.childCount - 2)?.type === paragraph.type) return;
  if (last.kind !== 'node' || last.new.start !== docs.new.content.size - paragraph.nodeSize) return;
  if (last.old.start === last.old.end) redline.changes = changes.filter((change) => change.hunks[0] !== last);
}

/** The review of this very state, made now if need be. An error is reported, and leaves no redline. */
export function refresh(value: RedlineState, state: EditorState): RedlineState {
  if (isCurrent(value, state.doc)) return value;
  try {
    const old = originals.get(value.original) ?? read(value.original);
    originals.set(value.original, old);
    const redline = findChanges({ old, new: read(state.doc) }, value.options);
    dropTrailingParagraph(redline, state);
    const review = { ...redline, ...paint(redline) };
    return { ...value, review, decorations: review.decorations, visited: null };
  } catch (error) {
    value.onError(error);
    return { ...value, review: null, decorations: DecorationSet.empty, visited: null };
  }
}

/** Shows the editor's document as a live redline against `original`. */
export function redline(config: { original: Node } & RedlineOptions): Plugin {
  const given = readConfig(config, checkNode);
  return new Plugin<RedlineState>({
    key,
    state: {
      init(_config, state) {
        const original = adopt(given.original, state.doc);
        return refresh({ ...given, original, review: null, decorations: DecorationSet.empty, visited: null }, state);
      },
      apply(tr, value) {
        const update: Partial<RedlineState> | undefined = tr.getMeta(key);
        const next = update ? { ...value, ...update } : value;
        if (!tr.docChanged) return next;
        return { ...next, decorations: next.decorations.map(tr.mapping, tr.doc), visited: null };
      },
    },
    props: { decorations: (state) => key.getState(state)?.decorations },
    view(view) {
      const value = () => key.getState(view.state) as RedlineState;
      const scheduler = new Scheduler({
        update() {
          const fresh = refresh(value(), view.state);
          if (fresh === value()) return;
          const { review, decorations, visited } = fresh;
          view.dispatch(view.state.tr.setMeta(key, { review, decorations, visited }));
        },
        isComposing: () => view.composing,
        onError: given.onError,
      });
      addStyles(view.dom);
      // A framework may build the editor first, and put it into a shadow root or a frame afterwards.
      queueMicrotask(() => addStyles(view.dom));
      if (value().review && !isCurrent(value(), view.state.doc)) scheduler.changed();
      return {
        update(_view, before) {
          addStyles(view.dom);
          if (before.doc !== view.state.doc || key.getState(before)?.original !== value().original) scheduler.changed();
        },
        destroy: () => scheduler.dispose(),
      };
    },
  });
}
