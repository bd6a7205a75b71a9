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

/** A heading, paragraph, list item, table row or the like. Its span includes its markup and its label. */
export interface Block extends Span {
  /** 'running' is a page's header or footer. 'markup' has no prose: front matter, a rule, a table's dividing line. */
  kind: 'heading' | 'paragraph' | 'item' | 'row' | 'code' | 'note' | 'running' | 'markup';
  /** Its number just as the text has it, such as "7.2", "(a)" or "第三条". A bullet is none. */
  label: string | null;
  /** The offset of its first word, past markup and label. */
  bodyStart: number;
  /** How deep it lies in the outline. The top is 0. */
  level: number;
  /** A row's cells. */
  cells?: Span[];
  /** The table that a row belongs to, counting from 0. */
  table?: number;
}

/** Formatting over a stretch of text, or an object for which the text has U+FFFC. */
export interface Mark extends Span {
  /** 'invisible' text is white or tiny. An 'aside' is ruby or hidden text. A 'format' changes no meaning. */
  type:
    | 'bold'
    | 'italic'
    | 'underline'
    | 'code'
    | 'link'
    | 'picture'
    | 'object'
    | 'superscript'
    | 'subscript'
    | 'strike'
    | 'highlight'
    | 'invisible'
    | 'aside'
    | 'format';
  /** Where a link leads, what tells one object from another, or one property: 'font: Arial', 'ruby: かん'. */
  value?: string;
}

export interface Doc {
  format: 'text' | 'markdown' | 'docx' | 'pdf' | 'html';
  /** The string that was given, or what the bytes decode to. */
  text: string;
  /** In order and apart, with nothing but white space between them. */
  blocks: Block[];
  marks: Mark[];
  /** A sentence for each guess or omission. */
  warnings: string[];
  /** What the reader worked out for drawing it, as opaque plain data. It is ignored once the Doc is altered. */
  structure?: unknown;
  /** PDFs only: what was drawn where, as opaque plain data. It too is ignored once the Doc is altered. */
  print?: unknown;
  /** Word files only, like `comments`. Spans are in `text`; what that leaves out has an empty span where it stood. */
  trackedChanges?: TrackedChange[];
  comments?: Comment[];
  /** By the value of a 'picture' mark, the picture as a `data:` URL. Only on request, and only kinds that browsers show. */
  pictures?: Record<string, string>;
}

export interface TrackedChange extends Span {
  /** Unique in the file. Both ends of a move have the same one. */
  id: string;
  kind: 'insertion' | 'deletion' | 'move-from' | 'move-to' | 'format';
  author: string;
  /** ISO 8601. */
  date: string | null;
  text: string;
}

export interface Comment extends Span {
  id: string;
  author: string;
  /** ISO 8601. */
  date: string | null;
  text: string;
  /** The id of the comment that this answers. */
  parent: string | null;
  resolved: boolean;
}

export interface ParseOptions {
  /** Default 'auto', which goes by the text. */
  format?: 'auto' | 'text' | 'markdown';
  /** For bytes: a label that TextDecoder knows, such as 'shift_jis'. With it nothing is guessed. */
  encoding?: string;
}

/** A text, the bytes of a text file, or a document that has been read already. */
export type Source = string | Uint8Array | Doc;

export interface CompareOptions extends Equivalence, ParseOptions {
  /** Default true. Without it, moved text is a deletion and an insertion. */
  detectMoves?: boolean;
}

export interface Edit extends Change {
  /** What it touches. A 'figure' is a number, sum, date or period; an 'obligation' is a word like shall or may. */
  about: 'figure' | 'negation' | 'obligation' | 'reference' | 'wording';
}

/** Blocks of the old document and what became of them. Each block is in one match and no other. */
export interface Match {
  /** An 'unchanged' match with one side empty is a block left out because the other format cannot show it. */
  kind: 'unchanged' | 'edited' | 'inserted' | 'deleted' | 'split' | 'joined';
  /** Indexes into the old document's blocks. */
  old: number[];
  /** Indexes into the new document's blocks. */
  new: number[];
  moved: boolean;
  /** It has another label. This is not an edit, and does not affect `kind`. */
  renumbered: boolean;
  /** It has another kind, depth, quote level, chosen bullet or marks. This is not an edit either. */
  restyled: boolean;
  /**
   * Where it is restyled, in order: the words whose marks differ. For the block as a whole, the first is what stands
   * before its body, which may be nothing.
   */
  restylings?: Change[];
  /** Offsets are into the whole texts. An unchanged, inserted or deleted block has none. */
  changes: Edit[];
}

/** A sentence, or a run of blocks, that now stands elsewhere. A sentence's move is among its matches' changes too. */
export interface Move {
  level: 'block' | 'sentence';
  old: Span;
  new: Span;
  changes: Edit[];
}

/** The label, in the new text, of a cross-reference that the revision bears on. */
export interface Reference extends Span {
  /**
   * 'followed' kept up with its target's renumbering, and 'stale' did not. 'retargeted' now names a different block.
   * 'dangling' names one that was deleted.
   */
  status: 'followed' | 'stale' | 'retargeted' | 'dangling';
  /** The label that would name its original target. */
  shouldBe: string | null;
}

export interface Comparison {
  old: Doc;
  /** Its warnings include those about the comparison itself. */
  new: Doc;
  /** They follow the new document, with deleted blocks in their former places. */
  matches: Match[];
  moves: Move[];
  references: Reference[];
  /** Numbers of matches, except that `moved` is the number of moves. */
  summary: Record<'edited' | 'inserted' | 'deleted' | 'moved' | 'renumbered' | 'restyled' | 'split' | 'joined', number>;
  /** Some part took too much work, so more is marked there than changed. */
  approximate: boolean;
  /** What `revisions`, `resolve` and the viewer work from. Store it with the rest; its shape is not for reading. */
  changeSet?: unknown;
}

export interface HtmlOptions {
  /** Default 'side-by-side'. */
  layout?: 'side-by-side' | 'inline';
  /** The page's title and heading. Default 'Redline'. */
  title?: string;
  /** Whether to include the comments of the revised Word file, which may be private. Default false. */
  comments?: boolean;
}

export interface MarkdownOptions {
  /** Default 'github': a comment for a pull request. 'criticmarkup' is the whole document with its changes marked. */
  style?: 'github' | 'criticmarkup';
}

export interface MergeOptions {
  /** Default 'word'. 'line' follows git's rules. */
  unit?: 'line' | 'sentence' | 'word';
  /** What to write where the sides conflict. Default 'mark': both versions of the lines, between git's markers. */
  onConflict?: 'mark' | 'ours' | 'theirs' | 'both' | 'auto';
  /** Whether an edit follows text that the other side moved, split, joined or renumbered. Default true, except by line. */
  followMoves?: boolean;
  /** The names on the conflict markers, each of one line. */
  labels?: { ours?: string; theirs?: string };
  /** One for each group. Where it is null or missing, `onConflict` applies. Own words go at the group's first conflict. */
  choices?: readonly (Choice | null)[];
  /** Exactly this long, as git's %L asks. By default 7, or longer than any line that could be taken for a marker. */
  markerSize?: number;
  /** 'diff3' also writes the base between the markers. */
  conflictStyle?: 'merge' | 'diff3';
}

/** How one group of conflicts is settled. */
export type Choice = 'ours' | 'theirs' | 'both' | { text: string };

/** One conflict's place in each of the three texts and in the merged one. */
export interface Conflict {
  base: Span;
  ours: Span;
  theirs: Span;
  merged: Span;
  /** Conflicts that are one decision, such as the two ends of a move, share it. From 0, in reading order. */
  group: number;
}

export interface Merge {
  text: string;
  /** Every conflict, even those that `onConflict` settled. */
  conflicts: Conflict[];
  /**
   * What is clean in `text`, but neither author has seen so: sentences that both edited, rows that were given the other
   * side's columns, numbers that may be out of date, and new words whose surroundings the other side changed.
   */
  review: Span[];
  /** Each label or reference in `text` that neither side wrote, and what stood there. */
  relabelled: (Span & { was: string })[];
  /** One of the underlying diffs was approximate. */
  approximate: boolean;
}

export interface BaseCheckOptions {
  /** By how much, from 0 to 1, the correction may be more like the working text than the shipped one. Default 0.15. */
  margin?: number;
  /** What the publisher's own log says of the shipped text. Default 'unverified'. */
  publication?: 'unverified' | 'queued' | 'live';
}

export interface BaseCheck {
  verdict: 'apply' | 'already-applied' | 'carries-drift' | 'base-mismatch' | 'unrelated';
  /** `similarity(correction, shipped)`. */
  toShipped: number;
  /** `similarity(correction, working)`. */
  toWorking: number;
  /** The word diff from the shipped text (old) to the working one (new), marking what the correction repeats. */
  drift: (Change & { inCorrection: boolean })[];
  /** With 'carries-drift' and 'base-mismatch': the merge of shipped (ours) and correction (theirs) on working. */
  rebased: Merge | null;
  /** What to do, first to last. */
  nextSteps: (
    | 'verify-publication'
    | 'audit-shipped'
    | 'review'
    | 'discard-correction'
    | 'patch-queued'
    | 'republish'
    | 'reconcile-working'
  )[];
  /** The ratios come from the word diff, or the drift is coarser than it could be. */
  approximate: boolean;
  /** Only if the texts were saved in different ways, such as with other line ends. The check is exact, so that counts. */
  warnings?: string[];
}

export interface PatchOptions {
  /** Unchanged lines shown on each side of a change. Default 3. */
  context?: number;
  /** The name on the `---` line. Default: `newName`, or else 'a/file'. */
  oldName?: string;
  /** The name on the `+++` line. Default: `oldName`, or else 'b/file'. */
  newName?: string;
}

/** One thing to accept or reject. 'spacing' is a single revision for every difference that `compare` ignored. */
export interface Revision {
  kind: 'edit' | 'insertion' | 'deletion' | 'move' | 'split' | 'join' | 'renumbering' | 'restyling' | 'spacing';
  old: Span;
  new: Span;
  /** Only when the new document has tracked changes, like `untracked`: who made this one. */
  authors?: string[];
  /** The tracked changes fail to account for all of it. */
  untracked?: boolean;
}
