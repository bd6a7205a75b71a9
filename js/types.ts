/** A stretch of a text in UTF-16 units, such that `text.slice(start, end)` gives it. */
export interface Span {
  start: number;
  end: number;
}

/** A stretch of the old text and what took its place in the new. Either may be empty, but not both. */
export interface Change {
  oldStart: number;
  oldEnd: number;
  newStart: number;
  newEnd: number;
}

/** Differences to overlook. Offsets still point into the texts as given. */
export interface Equivalence {
  ignoreCase?: boolean;
  /** Any run of white space equals any other, but not none at all. Except by line, that includes line breaks. */
  ignoreWhitespace?: boolean;
  /** LF, CRLF and CR are equal, and the last line end may be left off. */
  ignoreLineEndings?: boolean;
  /** Styles of quote, dash, ellipsis and space are equal, as are ligatures and their letters, and NFC and NFD. */
  ignoreTypography?: boolean;
  /** The most by which two numbers may differ and still be equal. The arithmetic is decimal. */
  numericTolerance?: number;
}

export interface DiffOptions extends Equivalence {
  /** The least that a change can cover. Default 'word'. A 'char' is a grapheme cluster; a 'line' has its end. */
  unit?: 'line' | 'sentence' | 'word' | 'char';
  /** 'patience', the default, is for people to read. 'minimal' changes the fewest units, unless `approximate`. */
  algorithm?: 'patience' | 'minimal';
}

export interface Diff {
  /** In order, with unchanged text between any two. */
  changes: Change[];
  /** Some part took too much work, so its changes are correct but larger than they need be. */
  approximate: boolean;
}

/** A run of text that was added, removed or, if neither, kept. */
export interface DiffPart {
  value: string;
  added: boolean;
  removed: boolean;
}

export interface MergeOptions {
  /** Default 'word'. 'line' follows git's rules. */
  unit?: 'line' | 'sentence' | 'word';
  /** What to write where the sides conflict. Default 'mark': both versions of the lines, between git's markers. */
  onConflict?: 'mark' | 'ours' | 'theirs' | 'both';
  /** Edits do not follow text that the other side moved, so only false is accepted. */
  followMoves?: false;
  /** The names on the conflict markers, each of one line. */
  labels?: { ours?: string; theirs?: string };
}

/** One conflict's place in each of the three texts and in the merged one. */
export interface Conflict {
  base: Span;
  ours: Span;
  theirs: Span;
  merged: Span;
}

export interface Merge {
  text: string;
  /** Every conflict, even those that `onConflict` settled. */
  conflicts: Conflict[];
  /** Sentences in `text` that both sides edited without conflict. Neither author has seen them in this form. */
  review: Span[];
  /** One of the underlying diffs was approximate. */
  approximate: boolean;
}

export interface PatchOptions {
  /** Unchanged lines shown on each side of a change. Default 3. */
  context?: number;
  /** The name on the `---` line. Default: `newName`, or else 'a/file'. */
  oldName?: string;
  /** The name on the `+++` line. Default: `oldName`, or else 'b/file'. */
  newName?: string;
}
