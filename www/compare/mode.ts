import { toHtml } from 'anchorline';
import { AnchorlineViewer } from 'anchorline/viewer';
import { areHtml } from '../../js/frontends/file-kind.js';
import { areSameBytes, ofOneFile } from '../../js/frontends/one-file.js';
import { find, onAction, part } from '../dom.js';
import { COMPARE_EXAMPLE } from '../examples.js';
import { download, downloadVersion, nameAfter } from '../shell/download.js';
import { engine } from '../shell/engine.js';
import { hasReturned, type Mode } from '../shell/mode.js';
import { EMPTY, type Source, writtenLike } from '../shell/source.js';
import { messageOf } from '../words.js';
import { beforeAndAfter, markedAlone } from './alone.js';
import { changesAsCsv } from './csv.js';
import { areSwapped, carrying, decisionsIn, type ReviewDecision } from './decisions.js';
import { passKeysTo } from './keys.js';
import { Opening } from './opening.js';
import { readOptions } from './options.js';
import { Painters } from './painters.js';
import { TrackedChanges } from './tracked-changes.js';

type Inputs = readonly [original: Source, revised: Source];

const UNREAD_BYTES = 'Bytes that could not be read are shown as \ufffd, and were not compared.';
const SWAPPED = 'The wording that you chose stays, so what you accepted is now rejected, and the other way round.';

/** Two versions as a redline to review. */
export class CompareMode implements Mode<Inputs> {
  readonly roles = [
    { title: 'Original', words: ['old', 'orig', 'original', 'base', 'before'] },
    { title: 'Revised', words: ['new', 'revised', 'after'] },
  ] as const;
  readonly example = COMPARE_EXAMPLE;
  readonly activity = 'Comparing';
  readonly slowDownload: TrackedChanges;
  readonly #root: HTMLElement;
  readonly #viewer: AnchorlineViewer;
  readonly #opening: Opening;
  readonly #painters = new Painters();
  #inputs: Inputs = [EMPTY, EMPTY];
  #isSaved = true;
  setAside: ReviewDecision[] = [];
  notice: string | undefined;
  readonly showsWarnings = true;

  constructor(root: HTMLElement) {
    this.#root = root;
    this.#viewer = find('anchorline-viewer', AnchorlineViewer, root);
    this.#opening = new Opening(this.#viewer);
    this.slowDownload = new TrackedChanges(root, this.#viewer, () => {
      this.#isSaved = true;
    });
    passKeysTo(this.#viewer);
    this.#viewer.reviewable = true;
    this.#viewer.addEventListener('change', () => {
      this.#isSaved = false;
      // What was said of the last download may no longer hold.
      part('.problem', root).textContent = '';
    });
    onAction(root, 'html', () => this.#saveRedline(false));
    onAction(root, 'html-comments', () => this.#saveRedline(true));
    onAction(root, 'csv', () => this.#saveChanges());
    onAction(root, 'text', () => this.#saveText());
    onAction(root, 'patch', () => void this.#savePatch());
  }

  receive(sources: readonly Source[]): void {
    if (this.#painters.holdOnly(sources)) this.#viewer.pages = null;
  }

  suffices(sources: readonly Source[]): boolean {
    return markedAlone(sources) !== undefined;
  }

  caveat(sources: readonly Source[]): string | undefined {
    return (
      markedAlone(sources) &&
      'These are the file’s own tracked changes and comments. To find untracked edits, make it the revised version and give the one you sent as the original.'
    );
  }

  async prepare(given: Inputs, signal: AbortSignal): Promise<() => void> {
    const alone = markedAlone(given);
    const inputs: Inputs = alone ? await beforeAndAfter(alone, signal) : given;
    const options = readOptions(this.#root, inputs);
    const isHtml = areHtml(inputs);
    const markupOption = find('input[name="asMarkup"]', HTMLInputElement, this.#root);
    const read = async (side: 0 | 1) => {
      const { document, text } = inputs[side];
      return document?.doc ?? (isHtml[side] && !markupOption.checked ? engine().readHtml(text, { signal }) : text);
    };
    const comparison = await engine().compare(await read(0), await read(1), options, { signal });
    const [one, other] = inputs.map(({ document }) => document?.bytes);
    if (!alone && one && other && areSameBytes(one, other)) ofOneFile(comparison);
    for (const [index, { encoded, text }] of inputs.entries()) {
      if (encoded && text.includes('\ufffd')) comparison[index === 0 ? 'old' : 'new'].warnings.push(UNREAD_BYTES);
    }
    const decisions = decisionsIn(this.#viewer, this.#inputs);
    const carry = await carrying([...this.setAside, ...decisions], comparison, inputs, signal);
    return () => {
      const isNewExample =
        inputs.every((source, index) => source === this.example[index]) && inputs[0] !== this.#inputs[0];
      const areNewFiles = inputs.some(({ document }) => !this.#inputs.some((earlier) => earlier.document === document));
      this.#inputs = inputs;
      this.slowDownload.offer(inputs, options);
      (markupOption.parentElement as HTMLElement).hidden = !isHtml.includes(true);
      // No patch can be applied to a Word file or a PDF, nor made from what a reader sees of HTML.
      const isRendered = comparison.old.format === 'html' || comparison.new.format === 'html';
      part('[data-action="patch"]', this.#root).hidden = inputs[0].document !== null || isRendered;
      part('[data-action="html-comments"]', this.#root).hidden = !comparison.new.comments?.length;
      const [old, now] = inputs.map((source) => this.#painters.of(source));
      if (areNewFiles) Object.assign(this.#viewer, { pages: null, showsPages: Boolean(old && now) });
      this.#opening.show(comparison, isNewExample);
      this.#viewer.pages = { old, new: now };
      const setAside = carry(this.#viewer);
      this.#isSaved &&= !hasReturned(this.setAside, setAside);
      this.setAside = setAside;
      this.notice = decisions[0] && areSwapped(decisions[0].inputs, inputs) ? SWAPPED : undefined;
    };
  }

  get hasUnsavedWork(): boolean {
    return !this.#isSaved && this.#hasDecisions;
  }

  get #hasDecisions(): boolean {
    const { accepted, rejected } = this.#viewer.decisions;
    return accepted.length + rejected.length > 0;
  }

  discardWork(): void {
    // Setting them draws the redline again.
    if (this.#hasDecisions) this.#viewer.decisions = { accepted: [], rejected: [] };
    this.setAside = [];
  }

  #saveRedline(comments: boolean): void {
    const { comparison, layout } = this.#viewer;
    if (!comparison) return;
    const [original, revised] = this.#inputs;
    const title = `${original.name || 'Original'} → ${revised.name || 'Revised'}`;
    download(nameAfter(revised, 'redline.html'), toHtml(comparison, { layout, title, comments }), 'text/html');
  }

  #saveChanges(): void {
    const { changes, decisions } = this.#viewer;
    download(nameAfter(this.#inputs[1], 'changes.csv'), changesAsCsv(changes, decisions), 'text/csv');
  }

  #saveText(): void {
    downloadVersion(this.#inputs[1], 'reviewed', this.#viewer.result);
    this.#isSaved = true;
  }

  /** Both sides are written like the original, which is the file that the patch must fit. */
  async #savePatch(): Promise<void> {
    const [original] = this.#inputs;
    const name = original.name || 'document.txt';
    const [before, after] = [writtenLike(original, original.text), writtenLike(original, this.#viewer.result)];
    if (before === after) {
      part('.problem', this.#root).textContent =
        'There is no patch to save: the reviewed text is the same as the original.';
      return;
    }
    // Set first, so that a decision made while the worker is busy still counts as unsaved.
    this.#isSaved = true;
    try {
      const patch = await engine().createPatch(before, after, { oldName: `a/${name}`, newName: `b/${name}` });
      download(nameAfter(original, 'changes.patch'), patch, 'text/x-diff');
    } catch (error) {
      this.#isSaved = false;
      part('.problem', this.#root).textContent = `The patch could not be made: ${messageOf(error)}`;
    }
  }
}
