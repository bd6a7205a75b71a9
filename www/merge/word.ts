// Reviewers' Word files, combined into the base as tracked changes.
import type { Comparison } from 'anchorline';
import type { DocxMerge } from 'anchorline/docx';
import { AnchorlineViewer } from 'anchorline/viewer';
import { localTime, reviewerOf, withMarkupShown } from '../../js/frontends/word.js';
import { copyOf, find, part } from '../dom.js';
import { download, nameAfter, WORD_TYPE } from '../shell/download.js';
import { engine } from '../shell/engine.js';
import { readWord } from '../shell/files.js';
import { fillList } from '../shell/list.js';
import type { WordSource } from '../shell/source.js';
import { drawWarnings } from '../shell/warnings.js';
import { messageOf } from '../words.js';
import { headlineOf } from './card.js';
import { carryChoices, choiceOf, type MergeChoice, type Question } from './choices.js';
import { RivalsCard } from './rivals.js';

/** A name stays with its file while other reviewers come and go. */
const typedNames = new WeakMap<WordSource, string>();

const questionOf = ({ base, rivals }: DocxMerge['conflicts'][number]): Question => ({
  base,
  rivals: rivals.map(({ text }) => text),
});

export class WordMerge {
  readonly #root: HTMLElement;
  readonly #base: WordSource;
  readonly #versions: readonly WordSource[];
  readonly #viewer = new AnchorlineViewer();
  readonly #cards: RivalsCard[] = [];
  #conflicts: DocxMerge['conflicts'] = [];
  #choices: (number | null)[] = [];
  /** How many times the user has changed something, now and at the last download. */
  #edits = 0;
  #savedEdits = 0;

  constructor(root: HTMLElement, base: WordSource, versions: readonly WordSource[]) {
    this.#root = root;
    this.#base = base;
    this.#versions = versions;
  }

  get hasUnsavedWork(): boolean {
    return this.#edits > this.#savedEdits && this.#choices.some((choice) => choice !== null);
  }

  /** The choices made, in a form that outlives this merge. */
  get made(): MergeChoice[] {
    return this.#conflicts.flatMap((conflict, index) => {
      const taken = conflict.rivals.find(({ version }) => version === this.#choices[index]);
      return taken ? choiceOf(this.#base.document.doc.text, questionOf(conflict), [taken.text]) : [];
    });
  }

  /** Makes `earlier` choices again. `setAside` are those that have no place in this merge. */
  async prepare(
    earlier: readonly MergeChoice[],
    signal: AbortSignal,
  ): Promise<{ show(): void; setAside: MergeChoice[] }> {
    const open = await this.#merge(signal);
    const { conflicts } = open;
    [this.#conflicts, this.#choices] = [conflicts, conflicts.map(() => null)];
    const take = (index: number, answer: MergeChoice['answer']) => {
      // Rivals that differ only in their formatting cannot be told apart by their words.
      const [rival, twin] =
        conflicts[index]?.rivals.filter(({ text }) => JSON.stringify([text]) === JSON.stringify(answer)) ?? [];
      if (rival && !twin) this.#choices[index] = rival.version;
      return rival !== undefined && !twin;
    };
    const setAside = await carryChoices(earlier, this.#base.document.doc.text, conflicts.map(questionOf), take, signal);
    this.#edits = earlier.length - setAside.length;
    const result = await this.#preview(this.#edits > 0 ? await this.#merge(signal) : open, signal);
    const show = () => {
      part('.reviewers ul', this.#root).replaceChildren(...this.#versions.map((version) => this.#drawName(version)));
      fillList(part('.conflicts', this.#root), conflicts, (conflict, index) => {
        const card = new RivalsCard(this.#base.document.doc, conflict, index + 1, (version) => {
          this.#choices[index] = this.#choices[index] === version ? null : version;
          void this.#update();
        });
        card.refresh(this.#authors, this.#choices[index] ?? null);
        this.#cards.push(card);
        return card.root;
      });
      part('.result', this.#root).append(this.#viewer);
      this.#refresh();
      this.#show(result);
    };
    return { show, setAside };
  }

  remove(): void {
    this.#viewer.remove();
  }

  async download(): Promise<void> {
    const edits = this.#edits;
    await this.#attempt(async () => {
      download(this.#name, (await this.#merge()).bytes, WORD_TYPE);
      this.#savedEdits = edits;
    });
  }

  get #name(): string {
    return nameAfter(this.#base, 'merged.docx');
  }

  get #authors(): string[] {
    return this.#versions.map((version) => typedNames.get(version)?.trim() || this.#usualName(version));
  }

  #usualName({ document, name }: WordSource): string {
    return reviewerOf(document.doc, this.#base.document.doc, name);
  }

  #drawName(version: WordSource): HTMLElement {
    const row = copyOf('reviewer');
    part('bdi', row).textContent = version.name;
    const field = find('input', HTMLInputElement, row);
    field.placeholder = this.#usualName(version);
    field.value = typedNames.get(version) ?? field.placeholder;
    field.addEventListener('change', () => {
      typedNames.set(version, field.value);
      void this.#update();
    });
    return row;
  }

  #merge(signal?: AbortSignal): Promise<DocxMerge> {
    const authors = this.#authors;
    const versions = this.#versions.map(({ document }, at) => ({ bytes: document.bytes, author: authors[at] ?? '' }));
    const options = { ...localTime(), choices: this.#choices };
    return engine().mergeDocx(this.#base.document.bytes, versions, options, { signal });
  }

  async #preview(merged: DocxMerge, signal?: AbortSignal): Promise<DocxMerge & { comparison: Comparison }> {
    const [base, result] = [this.#base.document.doc, await readWord(merged.bytes, signal)];
    const comparison = await engine().compare(withMarkupShown(base), withMarkupShown(result), {}, { signal });
    return { ...merged, comparison };
  }

  async #update(): Promise<void> {
    const edits = ++this.#edits;
    this.#refresh();
    this.#viewer.ariaBusy = 'true';
    await this.#attempt(async () => {
      const result = await this.#preview(await this.#merge());
      if (edits === this.#edits && this.#viewer.isConnected) this.#show(result);
    });
    if (edits === this.#edits) this.#viewer.ariaBusy = 'false';
  }

  async #attempt(work: () => Promise<void>): Promise<void> {
    const problem = part('.problem', this.#root);
    problem.textContent = '';
    await work().catch((error) => {
      if (this.#viewer.isConnected) problem.textContent = `“${this.#name}” could not be made: ${messageOf(error)}`;
    });
  }

  #refresh(): void {
    const authors = this.#authors;
    for (const [index, card] of this.#cards.entries()) card.refresh(authors, this.#choices[index] ?? null);
    const open = this.#choices.filter((choice) => choice === null).length;
    part('.headline', this.#root).textContent = headlineOf(open, this.#choices.length);
    part('.explanation', this.#root).textContent =
      open > 0
        ? 'Choose a wording for each, or leave it open: the Word file then has every wording, with a comment.'
        : 'The Word file is ready to download, with each change tracked under its author’s name.';
  }

  #show({ comparison, warnings }: { comparison: Comparison; warnings: string[] }): void {
    this.#viewer.comparison = comparison;
    part('.saved-warnings', this.#root).replaceChildren(...drawWarnings([this.#name], warnings));
  }
}
