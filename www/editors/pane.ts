/** What a pane's buttons do, each by its `data-action`. False means that there was nothing to do. */
export type Commands = Record<
  'previousChange' | 'nextChange' | 'acceptChange' | 'rejectChange' | 'undo' | 'setOriginal',
  () => boolean
>;

/** Fills `host` with an editor that shows `text` as a redline against `original`. */
export type Mount = (
  host: HTMLElement,
  contents: { original: string; text: string; label: string },
) => { commands: Commands; focus(): void };
