// A Word file as parts and relationships, read by libraries that share no code with the writer under test.

import { createHash } from 'node:crypto';
import { posix } from 'node:path';
import { DOMParser, onErrorStopParsing, XMLSerializer } from '@xmldom/xmldom';
import { unzipSync, zipSync } from 'fflate';

const PREFIXES = [
  [/\/wordprocessingml\/(2006\/)?main$/, 'w'],
  [/\/officeDocument\/(2006\/)?relationships$/, 'r'],
  [/\/officeDocument\/(2006\/)?math$/, 'm'],
  [/\/markup-compatibility\/2006$/, 'mc'],
];
const NAME = Symbol();

function prefixedName({ namespaceURI: uri, localName }) {
  const prefix = PREFIXES.find(([pattern]) => pattern.test(uri))?.[1];
  return prefix ? `${prefix}:${localName}` : localName;
}

/** An element's or attribute's name: prefixed in the four namespaces that matter here, whatever the dialect. */
export function nameOf(node) {
  // Kept on the node, since working it out took most of the suite's time.
  node[NAME] ??= prefixedName(node);
  return node[NAME];
}

export function children(element, name) {
  const found = [];
  for (let node = element?.firstChild; node; node = node.nextSibling) {
    if (node.nodeType === node.ELEMENT_NODE && (!name || nameOf(node) === name)) found.push(node);
  }
  return found;
}

export function descendants(element, name, found = []) {
  for (const each of children(element)) {
    if (!name || nameOf(each) === name) found.push(each);
    descendants(each, name, found);
  }
  return found;
}

export const child = (element, ...path) => path.reduce((parent, name) => children(parent, name)[0], element);
export const attributes = (element) => Array.from(element?.attributes ?? []);
export const attribute = (element, name) => attributes(element).find((each) => nameOf(each) === name)?.value;
export const valueAt = (element, ...path) => attribute(child(element, ...path), 'w:val');
export const digest = (bytes) => createHash('sha256').update(bytes).digest('hex').slice(0, 12);

export function closest(element, ...names) {
  const parent = element.parentNode;
  return !parent || names.includes(nameOf(parent)) ? parent : closest(parent, ...names);
}

const STORY_TYPES = ['footnotes', 'endnotes', 'header', 'footer'];

export class WordFile {
  #trees = new Map();

  constructor(bytes) {
    this.parts = new Map(Object.entries(unzipSync(bytes)).filter(([name]) => !name.endsWith('/')));
    this.main = this.relationships('').find(({ type }) => type === 'officeDocument').part;
  }

  text(part) {
    return new TextDecoder().decode(this.parts.get(part));
  }

  /** The root element of a part, if there is such a part. */
  root(part) {
    if (this.parts.has(part) && !this.#trees.has(part)) {
      const parser = new DOMParser({ onError: onErrorStopParsing, locator: false, normalizeLineEndings });
      this.#trees.set(part, parser.parseFromString(this.text(part), 'text/xml').documentElement);
    }
    return this.#trees.get(part);
  }

  relationships(source) {
    const folder = posix.dirname(source);
    return children(this.root(posix.join(folder, '_rels', `${posix.basename(source)}.rels`))).map((element) => {
      const [id, type, target, mode] = ['Id', 'Type', 'Target', 'TargetMode'].map((name) => attribute(element, name));
      const part = mode === 'External' ? undefined : posix.resolve('/', folder, target).slice(1);
      return { id, type: posix.basename(type), target, part };
    });
  }

  /** The part that the main part names by this type of relationship. */
  partOfType(type) {
    return this.relationships(this.main).find((each) => each.type === type)?.part;
  }

  /** The parts that hold the document's paragraphs. */
  stories() {
    const others = this.relationships(this.main).filter(({ type }) => STORY_TYPES.includes(type));
    return [...new Set([this.main, ...others.map(({ part }) => part)])].filter((part) => this.parts.has(part));
  }

  /** Stores the edits to a part's tree. */
  write(part) {
    this.parts.set(part, Buffer.from(new XMLSerializer().serializeToString(this.root(part).ownerDocument)));
  }

  /** The file again, with any edits to the trees of its stories. */
  save() {
    for (const part of this.stories()) this.write(part);
    return zipSync(Object.fromEntries(this.parts), { level: 1, mtime: '2026-01-01' });
  }
}

/** By the rule of XML 1.0. The parser's default is that of 1.1, which also takes U+0085 and U+2028. */
function normalizeLineEndings(xml) {
  return xml.replace(/\r\n?/g, '\n');
}
