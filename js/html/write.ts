// Writes markup as HTML. Every string from a document goes through `escapeHtml`.

import type { Tree } from '../redline/tree.js';

const ESCAPES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', '\0': '\ufffd' };
const ESCAPED = /[&<>"\0]/g;

export function escapeHtml(text: string): string {
  // Most text has nothing to escape, and a search costs much less than `replace` with a function.
  return text.search(ESCAPED) < 0 ? text : text.replace(ESCAPED, (character) => ESCAPES[character] as string);
}

/** `scope` goes before each id, and each link to one, so that a page can hold several redlines. */
export function writeHtml(tree: Tree, scope = ''): string {
  if (typeof tree === 'string') return escapeHtml(tree);
  const { tag, attributes, children } = tree;
  let html = `<${tag}`;
  for (const name in attributes) {
    const value = attributes[name] as string;
    const scoped = name === 'id' ? scope + value : name === 'href' ? value.replace(/^#/, `#${scope}`) : value;
    html += ` ${name}="${escapeHtml(scoped)}"`;
  }
  if (tag === 'hr' || tag === 'img') return `${html}>`;
  // A browser drops the first line end in a <pre>, which must not be one of the text's.
  html += tag === 'pre' ? '>\n' : '>';
  for (const child of children) html += writeHtml(child, scope);
  return `${html}</${tag}>`;
}
