import type { CompareOptions, Span } from '../base/types.js';

export interface ReadDocxOptions {
  /** Whether the text is that after the file's tracked changes, which is the default, or before them. */
  tracked?: 'accept' | 'reject';
  /** Whether the `Doc` gets `pictures`, for the viewer to show. Default false. */
  pictures?: boolean;
}

export interface RedlineOptions extends CompareOptions {
  /** Whom Word shows as having made the changes. Default 'Anchorline'. */
  author?: string;
  /** When they were made. Default now. The same files, options and date give the same bytes. */
  date?: Date;
  /** Minutes east of UTC, for the time that Word shows. Default 0. */
  utcOffset?: number;
  /** 'keep' leaves the new file's tracked changes as they are, under their authors. Default 'accept'. */
  existing?: 'accept' | 'keep';
  /**
   * Indexes into `revisions(compare(readDocx(old), readDocx(new), options))`, as the viewer gives them.
   * The accepted are applied, the rejected undone, and the rest stay tracked.
   */
  decisions?: { accepted: readonly number[]; rejected: readonly number[] };
}

export interface Redline {
  /** A .docx file. */
  bytes: Uint8Array;
  /** Everything that was not compared or could not be tracked, one sentence each. */
  warnings: string[];
}

/** Tracked changes by their ids. 'all' is every one that the other list does not name. */
export interface ReviewDecisions {
  accept?: readonly string[] | 'all';
  reject?: readonly string[] | 'all';
}

export interface EditDocxOptions extends Omit<RedlineOptions, 'existing' | 'decisions'> {
  /** Spans are in the revised text. */
  comments?: readonly (Span & { text: string })[];
}

export interface MergeDocxOptions extends Pick<RedlineOptions, 'date' | 'utcOffset'> {
  /** For each conflict, the index of the version to take. Where it is null or missing, all rivals are written. */
  choices?: readonly (number | null)[];
}

export interface DocxMerge extends Redline {
  /** Those that `choices` settled too. `base` is in the base's text, and each rival is a version's wording for it. */
  conflicts: { base: Span; rivals: { version: number; text: string }[] }[];
}
