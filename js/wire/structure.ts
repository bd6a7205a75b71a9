// The `structure` that the core leaves on a Doc: its tree, its frames and the spans of its syntax.

import { hasSums, sealOfStructure } from '../base/seal.js';
import type { Block, Doc, Span } from '../base/types.js';

/** These two are in the order of the enums in src/document. Stored documents depend on it. */
const PARTS = ['ordinary', 'definition', 'rule', 'table-head', 'divider'] as const;
const SHOWINGS = ['never', 'where-changed', 'quietly', 'as-line-break'] as const;

/** A stretch of Markdown's syntax. Its offsets count from its block's start. */
export interface Syntax extends Span {
  shown: (typeof SHOWINGS)[number];
}

/** src/document/frame.rs describes the members. */
export interface Frame {
  part: (typeof PARTS)[number];
  isQuoted: boolean;
  rank: number;
  shownLabel: string;
}

/** All by the index of a block. src/document/tree.rs describes the tree. */
export interface Structure {
  readonly parents: readonly (number | undefined)[];
  readonly depths: readonly number[];
  frame(index: number): Frame;
  syntax(index: number): readonly Syntax[];
}

/** A structure as it is kept, with what it takes to tell whether its Doc was altered since. */
interface Kept {
  version: typeof VERSION;
  /** Laid out as src/wasm/wire/structure.rs says. */
  blocks: string;
  textSum: [number, number];
  seal: number;
}

/** To be raised with any change to the layout. A structure of another version is passed over. */
const VERSION = 1;
const BASE = 16;
const [LAST_ZERO, INNER_ZERO] = [0x41, 0x61];

/** Gives a Doc the structure that the core has just worked out for it. */
export function withStructure(doc: Doc, textSum: [number, number], blocks: string): Doc {
  doc.structure = { version: VERSION, blocks, textSum, seal: sealOfStructure(doc, blocks) } satisfies Kept;
  return doc;
}

/** Undefined if the Doc has none, or is no longer what the core read. */
export function keptStructure(doc: Doc): Structure | undefined {
  const { version, blocks, textSum, seal } = (doc.structure ?? {}) as Partial<Kept>;
  if (version !== VERSION || typeof blocks !== 'string' || seal !== sealOfStructure(doc, blocks)) return undefined;
  return hasSums(doc, textSum) ? decode(doc, blocks) : undefined;
}

function decode({ blocks }: Doc, encoded: string): Structure {
  let at = 0;
  const next = () => {
    for (let [number, unit] = [0, 1]; ; unit *= BASE) {
      const code = at < encoded.length ? encoded.charCodeAt(at++) : LAST_ZERO;
      if (code < INNER_ZERO) return number + unit * (code - LAST_ZERO);
      number += unit * (code - INNER_ZERO);
    }
  };
  const several = <T>(length: number, read: () => T) => Array.from({ length }, read);
  const ownLabel = (index: number) => (blocks[index] as Block).label ?? '';
  const parents: (number | undefined)[] = [];
  const depths: number[] = [];
  const details = new Map<number, { frame: Frame; syntax: Syntax[] }>();
  for (let index = 0; index < blocks.length; index++) {
    const back = next();
    parents.push(back > 0 ? index - back : undefined);
    depths.push(next());
    if (next() === 0) continue;
    const [part = 'ordinary', quoteLevel, rank, label] = [PARTS[next()], next(), next(), next()];
    const shownLabel = label > 0 ? several(label - 1, () => String.fromCodePoint(next())).join('') : ownLabel(index);
    const syntax = several(next(), () => {
      const [shown = 'never', start, length] = [SHOWINGS[next()], next(), next()];
      return { shown, start, end: start + length };
    });
    details.set(index, { frame: { part, isQuoted: quoteLevel > 0, rank, shownLabel }, syntax });
  }
  return {
    parents,
    depths,
    frame: (index) =>
      details.get(index)?.frame ?? { part: 'ordinary', isQuoted: false, rank: 0, shownLabel: ownLabel(index) },
    syntax: (index) => details.get(index)?.syntax ?? [],
  };
}
