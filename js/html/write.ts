// Writes markup as HTML. Every string from a document goes through `escapeHtml`.

import type { Tree } from '../redline/tree.js';

const ESCAPES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', '\0': '\ufffd' };

export function escapeHtml(text: string): string {
  return text.replace(/[&<>"\0]/g, (character) => ESCAPES[character] as string);
}

export function writeHtml(tree: Tree): string {
  if (typeof tree === 'string') return escapeHtml(tree);
  const { tag, attributes, children } = tree;
  let html = `<${tag}`;
  for (const name in attributes) html += ` ${name}="${escapeHtml(attributes[name] as string)}"`;
  if (tag === 'hr' || tag === 'img') return `${html}>`;
  // A browser drops the first line end in a <pre>, which must not be one of the text's.
  return `${html}>${tag === 'pre' ? '\n' : ''}${children.map(writeHtml).join('')}</${tag}>`;
}
