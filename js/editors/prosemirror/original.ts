// Checks the original, and brings it into the editor's schema.

import type { Node, Schema } from 'prosemirror-model';
import { reject } from '../../base/arguments.js';
import { AnchorlineError } from '../../base/error.js';

export function isNode(value: unknown): value is Node {
  const node = value as Node | null | undefined;
  return Boolean(node?.type?.schema) && typeof node?.toJSON === 'function';
}

export function checkNode(name: string, value: unknown): Node {
  return isNode(value) ? value : reject(name, 'a ProseMirror node', value);
}

export function fromJson(json: unknown, schema: Schema): Node {
  try {
    return schema.nodeFromJSON(json);
  } catch (cause) {
    const message = `original does not fit the editor's schema: ${(cause as Error).message}`;
    throw new AnchorlineError('invalid-argument', message, { cause });
  }
}

/** Types are compared by identity, and each Tiptap editor makes a schema of its own. */
export function adopt(original: Node, { type }: Node): Node {
  if (original.type === type) return original;
  if (original.type.name === type.name) return fromJson(original.toJSON(), type.schema);
  throw new AnchorlineError(
    'invalid-argument',
    `original must be a '${type.name}' node, but is a '${original.type.name}'`,
  );
}
