// What a PDF's `Doc` keeps of its pages: every character as it was drawn, where it stands, and what it was taken for.

import { sealOfStructure } from '../base/seal.js';
import type { Doc, Mark, Span } from '../base/types.js';

export interface Print {
  /** Each page's size as it is shown, in points. */
  pages: { width: number; height: number }[];
  sheets: SheetFrame[];
  /** The body in reading order. The rest comes in any order. */
  runs: Run[];
  /** Those of the Doc's warnings that another version of the document puts to rest. */
  doubts: string[];
}

/** The text of one page that runs in one direction. It is turned, and mirrored, so as to run to the right. */
export interface SheetFrame {
  /** From 1. */
  page: number;
  /** In degrees, clockwise on the page as shown. */
  angle: number;
  isMirrored: boolean;
  /** Of the turned page. */
  top: number;
  height: number;
  /** Most of the page's text runs in another direction, so this is a stamp, a turned cell or the like. */
  isAside: boolean;
}

/**
 * What is between a run and the one before. A 'space' was drawn, and 'tight' letters touch. A 'gap' is as wide as a tab.
 * Narrower room with nothing drawn in it may be a space or kerning, and is 'unsure'.
 */
export type Joint = 'tight' | 'space' | 'unsure' | 'gap' | 'line';

/**
 * Why a run is not in the text as it is drawn. A 'call' is a note's number in the body, and a 'hyphen' broke a word.
 * A 'head' is a table's, repeated on a later page, and a 'stamp' is a watermark or the label of a chart.
 */
export type Role = 'call' | 'hyphen' | 'leader' | 'page number' | 'line number' | 'head' | 'stamp';

/** A cell of a ruled table: the rule above it, its column from 0, and how many its row has. */
export interface Fence {
  top: number;
  column: number;
  columns: number;
}

export type Look = Pick<Mark, 'type' | 'value'>;

/** Characters side by side that look alike. Its span is its place in the Doc's text, unless it was left out. */
export interface Run extends Partial<Span> {
  text: string;
  /** Where each UTF-16 unit starts along the line, and where the last one ends. `edgeOf` reads it. */
  edges: string;
  sheet: number;
  /** The baseline, from the sheet's top. */
  y: number;
  size: number;
  /** Its place in the page's drawing order. */
  order: number;
  joint: Joint;
  looks: Look[];
  role?: Role;
  fence?: Fence;
  /** What the text has for a page's number: 1, unless the count runs ahead of the pages, as that of lots 41, 42 does. */
  reads?: string;
  /** It is in a header or a footer. The text has each of those once. */
  isRunning?: boolean;
  /** It is drawn among shapes, as the labels of a chart are. */
  isInFigure?: boolean;
}

/** To be raised with any change to `Print`. One of another version is passed over. */
const VERSION = 1;

/** One string, since a Doc is copied whole each time that it goes to a worker. */
interface Kept {
  version: typeof VERSION;
  json: string;
  seal: number;
}

export function withPrint(doc: Doc, print: Print): Doc {
  const json = JSON.stringify(print);
  doc.print = { version: VERSION, json, seal: sealOfStructure(doc, doc.text + json) } satisfies Kept;
  return doc;
}

/** Undefined if the Doc has none, or is no longer what was read. */
export function printOf(doc: Doc): Print | undefined {
  const { version, json, seal } = (doc.print ?? {}) as Partial<Kept>;
  if (version !== VERSION || typeof json !== 'string') return undefined;
  return seal === sealOfStructure(doc, doc.text + json) ? JSON.parse(json) : undefined;
}

/** An edge is kept as one character, which counts whole points from this one. A list of numbers is many times as slow. */
const EDGE_ZERO = 0x6000;

export function packEdges(edges: readonly number[]): string {
  let packed = '';
  for (const edge of edges)
    packed += String.fromCharCode(EDGE_ZERO + Math.max(-EDGE_ZERO, Math.min(EDGE_ZERO, Math.round(edge))));
  return packed;
}

export const edgeOf = ({ edges }: Run, unit: number) => edges.charCodeAt(unit) - EDGE_ZERO;

export const isPlaced = (run: Run): run is Run & Span => run.start !== undefined;

/** A point of the page, as a sheet at this angle has it. The opposite angle turns it back. */
export function turn(x: number, y: number, angle: number): { x: number; y: number } {
  if (angle === 0) return { x, y };
  const [cos, sin] = [Math.cos((angle * Math.PI) / 180), Math.sin((angle * Math.PI) / 180)];
  return { x: x * cos + y * sin, y: y * cos - x * sin };
}

/** Type reaches this many ems above its baseline, and below. */
export const ASCENT = 0.85;
export const DESCENT = 0.25;

/** Word numbers endnotes i, ii, iii. */
export const noteKind = (label: string) => (/^[ivx]+$/.test(label) ? 'endnote' : 'footnote');

export const overlap = (a: { left: number; right: number }, b: typeof a) => a.left < b.right && b.left < a.right;
