// What the passes hand to one another. Lengths are in points, and thresholds in ems: multiples of the font size.

import type { Fence, Look, Role, SheetFrame } from '../print/model.js';
import type { Sighting } from '../print/phrases.js';

/** Text is turned, and right-to-left pages are mirrored, so that it always runs to the right and y grows downward. */
export interface Box {
  left: number;
  right: number;
  /** The baseline. */
  y: number;
  size: number;
}

/** What a tagged PDF, or the rules of a table, say of a fragment. These are identities within one page. */
export interface Tag {
  block: number | string;
  /** A heading's level, from 0. */
  heading?: number;
  row?: number | string;
  cell?: number | string;
}

/** Whether a character is read leftward, and whether the stretch of the line that it is in is. */
export interface Direction {
  isBackward: boolean;
  isLeftward: boolean;
}

/** Characters that were drawn together in one font. */
export interface Fragment extends Box, Direction {
  text: string;
  /** As in a run. */
  edges: number[];
  looks: Look[];
  sheet?: SheetFrame;
  role?: Role;
  fence?: Fence;
  reads?: string;
  /** Its place in the page's drawing order. */
  order: number;
  /** A space was drawn just before it. */
  followsSpace: boolean;

  isMirrored: boolean;
  /** Light in colour, or partly transparent. */
  isPale: boolean;
  isInFigure: boolean;
  /** The PDF marks it as no part of the content. */
  isArtifact: boolean;
  tag?: Tag;
  /** It is the number that calls a note. */
  callsNote?: 'footnote' | 'endnote';
}

/** A level line that is drawn. */
export type Rule = Omit<Box, 'size'>;

export interface Sheet extends SheetFrame {
  fragments: Fragment[];
  rules: Rule[];
}

/** Fragments on one baseline, from left to right. */
export interface Line extends Box {
  fragments: Fragment[];
  /** With a tab at each wide gap. */
  text: string;
}

/** The margins that lines were wrapped to, and the lowest baseline that they may have. */
export interface TextArea {
  left: number;
  right: number;
  bottom: number;
}

/** A column, or a stretch of a page that has none. */
export interface Region {
  page: number;
  isColumn: boolean;
  area: TextArea;
  fragments: Fragment[];
  /** Those of its page. */
  rules: Rule[];
}

export interface PlacedLine extends Line {
  kind: 'line';
  region: Region;
}

export interface Row {
  kind: 'row';
  cells: Line[][];
}

export interface Paragraph {
  kind: 'paragraph';
  lines: Line[];
}

export interface Note {
  kind: 'note';
  label: string;
  /** What was drawn for the label. */
  marker: Line;
  lines: Line[];
}

/** One line of a header or a footer, on each page that has it. */
export interface Running {
  kind: 'running';
  copies: Line[];
}

export type Part = Paragraph | Row | Note | Running;

/** What the file holds that was not read. The lists are of page numbers. */
export interface Omissions {
  blank: number[];
  scanned: number[];
  recognised: number[];
  damaged: number[];
  garbled: number[];
  pictured: number[];
  overlaid: number[];
  annotated: number[];
  withFields: number[];
  withLinks: number[];
  covered: Sighting[];
  hasAttachments: boolean;
  lacksCharacterMap: boolean;
}

export const cellTag = (row: string, column: number): Tag => ({
  block: `${row} ${column}`,
  row,
  cell: `${row} ${column}`,
});
