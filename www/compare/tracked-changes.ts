import type { CompareOptions } from 'anchorline';
import type { AnchorlineViewer } from 'anchorline/viewer';
import { hasTrackedChanges, localTime, unseen } from '../../js/frontends/word.js';
import { find, onAction, part } from '../dom.js';
import { download, nameAfter, WORD_TYPE } from '../shell/download.js';
import { engine } from '../shell/engine.js';
import type { SlowDownload } from '../shell/mode.js';
import { EMPTY, type Source, wordFileOf } from '../shell/source.js';
import { messageOf } from '../words.js';
import { trackRewrite } from './rewrite.js';

/** The review as a Word file: what is decided is done, and the rest is Word's own tracked changes. */
export class TrackedChanges implements SlowDownload {
  readonly action = 'tracked';
  readonly activity = 'Tracking changes';
  readonly #viewer: AnchorlineViewer;
  readonly #button: HTMLButtonElement;
  readonly #dialog: HTMLDialogElement;
  readonly #onSaved: () => void;
  #inputs: readonly [Source, Source] = [EMPTY, EMPTY];
  #options: CompareOptions = {};

  constructor(root: HTMLElement, viewer: AnchorlineViewer, onSaved: () => void) {
    this.#viewer = viewer;
    this.#onSaved = onSaved;
    this.#dialog = find('dialog', HTMLDialogElement, root);
    this.#button = onAction(root, 'ask-author', () => {
      // The menu takes the focus back as it closes, and the dialog must come after that.
      setTimeout(() => this.#dialog.showModal());
    });
    onAction(this.#dialog, 'dismiss', () => this.#dialog.close());
  }

  /** Shows the download if the original is a Word file. */
  offer(inputs: readonly [Source, Source], options: CompareOptions): void {
    this.#inputs = inputs;
    this.#options = options;
    this.#button.hidden = !wordFileOf(inputs[0]);
    part('.rewritten', this.#dialog).hidden = wordFileOf(inputs[1]) !== undefined;
    this.#dialog.close();
  }

  async save(signal: AbortSignal): Promise<{ name: string; warnings: string[] }> {
    const [original, revised] = this.#inputs;
    const [before, after] = this.#inputs.map(wordFileOf);
    const { comparison, fullDecisions: decisions } = this.#viewer;
    if (!before || !comparison) throw new Error('Tracked changes need the original to be a Word file.');
    const name = nameAfter(after ? revised : original, 'tracked.docx');
    const field = find('input', HTMLInputElement, this.#dialog);
    const author = field.value.trim() || field.placeholder;
    const existing = hasTrackedChanges(after?.doc) ? 'keep' : 'accept';
    const options = { ...this.#options, ...localTime(), author, existing, decisions } as const;
    try {
      const { bytes, warnings } = await (after
        ? engine().redlineDocx(before.bytes, after.bytes, options, { signal })
        : trackRewrite(before.bytes, comparison, options, signal));
      download(name, bytes, WORD_TYPE);
      // A decision made while the worker was busy is not in the file.
      if (JSON.stringify(decisions) === JSON.stringify(this.#viewer.fullDecisions)) this.#onSaved();
      return { name, warnings: unseen(warnings, [...original.warnings, ...revised.warnings]) };
    } catch (error) {
      throw new Error(`“${name}” could not be made: ${messageOf(error)}`);
    }
  }
}
