import type { EditorChange } from 'anchorline/codemirror';

/** What the buttons above an editor do, each by its `data-action`. False means that there was nothing to do. */
export type Commands = Record<
  'previousChange' | 'nextChange' | 'acceptChange' | 'rejectChange' | 'undo',
  () => boolean
>;

/** What the list of changes does. */
export type Review = Record<'selectChangeAt' | 'acceptChangeAt' | 'rejectChangeAt', (index: number) => boolean> &
  Record<'acceptAll' | 'rejectAll', () => boolean>;

export interface Editor {
  commands: Commands;
  review: Review;
  focus(): void;
  /** Whether the text is another than it was at first, by typing or by a reject. */
  isEdited(): boolean;
  hasAccepted(): boolean;
}

/** Fills `host` with an editor that shows `text` as a redline against `original`. */
export type Mount = (
  host: HTMLElement,
  contents: { original: string; text: string; label: string; onChanges(changes: EditorChange[]): void },
) => Editor;
