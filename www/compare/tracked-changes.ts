import type { CompareOptions } from 'anchorline';
import { find, part } from '../dom.js';
import { download, nameAfter } from '../shell/download.js';
import { engine } from '../shell/engine.js';
import type { SlowDownload } from '../shell/mode.js';
import type { Source } from '../shell/source.js';
import { messageOf } from '../words.js';

const WORD_TYPE = 'application/vnd.openxmlformats-officedocument.wordprocessingml.document';

const wordBytes = ({ document }: Source) => (document?.doc.format === 'docx' ? document.bytes : undefined);

/** The revised Word file, with its differences from the original as Word's own tracked changes. */
export class TrackedChanges implements SlowDownload {
  readonly action = 'tracked';
  readonly activity = 'Tracking changes';
  readonly #controls: HTMLElement;
  #offered: { name: string; before: Uint8Array; after: Uint8Array; options: CompareOptions } | undefined;
  /** The redline repeats these, but they are on screen already. */
  #shownWarnings: string[] = [];

  constructor(root: HTMLElement) {
    this.#controls = part('.tracked', root);
  }

  /** Shows the download if both inputs are Word files. */
  offer([original, revised]: readonly [Source, Source], options: CompareOptions): void {
    const [before, after] = [wordBytes(original), wordBytes(revised)];
    this.#offered = before && after && { name: nameAfter(revised, 'tracked.docx'), before, after, options };
    this.#shownWarnings = [...original.warnings, ...revised.warnings];
    this.#controls.hidden = !this.#offered;
  }

  async save(signal: AbortSignal): Promise<{ name: string; warnings: string[] }> {
    if (!this.#offered) throw new Error('Tracked changes need two Word files.');
    const { name, before, after, options } = this.#offered;
    const field = find('input', HTMLInputElement, this.#controls);
    const author = field.value.trim() || field.placeholder;
    try {
      const { bytes, warnings } = await engine().redlineDocx(before, after, { ...options, author }, { signal });
      download(name, bytes, WORD_TYPE);
      const isNew = (warning: string) => !this.#shownWarnings.some((shown) => warning.endsWith(shown));
      return { name, warnings: warnings.filter(isNew) };
    } catch (error) {
      throw new Error(`“${name}” could not be made: ${messageOf(error)}`);
    }
  }
}
