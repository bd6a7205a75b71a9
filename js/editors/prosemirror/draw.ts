// Draws what is gone, as the schema would have drawn it.

import { type DOMOutputSpec, DOMSerializer, Fragment, type Node, type Schema } from 'prosemirror-model';
import { OBJECT } from '../../base/objects.js';
import type { Span } from '../../base/types.js';
import { describe } from '../look.js';
import type { MarkKind } from '../types.js';
import { numberOf } from './read.js';
import { isBreak, tokensIn } from './tokens.js';

/** No line can be drawn through or under a picture. */
export const outline = (style: 'solid' | 'dashed') => `outline: 2px ${style} var(--anchorline-ink);`;

const serializers = new WeakMap<Schema, DOMSerializer>();

/** A node that only a node view can draw has no `toDOM`. */
function plainly(node: Node): DOMOutputSpec {
  const tag = node.isInline ? 'span' : 'div';
  return node.isLeaf ? [tag, node.textContent || `[${node.type.name}]`] : [tag, 0];
}

function serializerFor(schema: Schema): DOMSerializer {
  let serializer = serializers.get(schema);
  if (!serializer) {
    const { nodes, marks } = DOMSerializer.fromSchema(schema);
    const plain = Object.fromEntries(Object.keys(schema.nodes).map((name) => [name, plainly]));
    serializer = new DOMSerializer({ ...plain, ...nodes }, marks);
    serializers.set(schema, serializer);
  }
  return serializer;
}

function dress(element: HTMLElement, kind: MarkKind): HTMLElement {
  element.classList.add(`anchorline-${kind}`, 'anchorline-point');
  element.title = describe({ kind });
  if (kind === 'old-number') element.style.marginInlineEnd = '0.3em';
  // A copy must not answer to the name of the node that it shows, nor take input.
  for (const each of [element, ...element.querySelectorAll('[id]')]) each.removeAttribute('id');
  for (const control of element.querySelectorAll('input, button, select, textarea'))
    control.setAttribute('disabled', '');
  for (const picture of element.querySelectorAll<HTMLElement>('img, hr, video, iframe')) {
    picture.style.cssText += `${outline('dashed')} opacity: 0.5;`;
  }
  return element;
}

export function drawSign(document: Document, kind: MarkKind, text: string): HTMLElement {
  const element = document.createElement(kind === 'split' ? 'ins' : 'del');
  element.textContent = text;
  return dress(element, kind);
}

export function drawInline(document: Document, kind: MarkKind, original: Node, range: Span): HTMLElement {
  const { schema } = original.type;
  const nodes = tokensIn(original, range, true).flatMap(({ kind: part, node }) => {
    if (part === 'whole') return isBreak(node) ? schema.text('↵') : node;
    if (part === 'open') return node.isInline ? schema.text(OBJECT) : [];
    return node.isTextblock ? schema.text('¶') : [];
  });
  const element = document.createElement('del');
  serializerFor(schema).serializeFragment(Fragment.fromArray(nodes), { document }, element);
  return dress(element, kind);
}

export function drawBlock(document: Document, kind: MarkKind, original: Node, position: number): HTMLElement {
  const place = original.resolve(position);
  const node = place.nodeAfter as Node;
  const drawn = serializerFor(original.type.schema).serializeNode(node, { document }) as HTMLElement;
  if (node.isTextblock && node.content.size === 0) drawn.append('¶');
  const number = numberOf(place.parent, place.index());
  if (number !== null) {
    // As a list item it would take a number from those that remain.
    drawn.style.display = 'block';
    (drawn.querySelector('p') ?? drawn).prepend(`${number}. `);
  }
  // Items, rows and cells must be children of their list, table and row.
  if (/^(LI|TR|TD|TH)$/.test(drawn.nodeName)) return dress(drawn, kind);
  const element = document.createElement('del');
  element.style.display = 'block';
  element.append(drawn);
  return dress(element, kind);
}

/** Where, in something that was drawn, more can be written. */
export function lastLineIn(element: HTMLElement): Element {
  return [...element.querySelectorAll('p, h1, h2, h3, h4, h5, h6, pre, td, th')].at(-1) ?? element;
}
