import { element, onAction, part } from '../dom.js';
import { MERGE_EXAMPLE } from '../examples.js';
import { downloadVersion } from '../shell/download.js';
import { engine } from '../shell/engine.js';
import { fillList } from '../shell/list.js';
import type { Mode } from '../shell/mode.js';
import { EMPTY, type Source } from '../shell/source.js';
import { count, slice } from '../words.js';
import { ConflictCard } from './card.js';
import { Preview } from './preview.js';
import { type Choice, Settlement } from './settlement.js';

type Inputs = readonly [base: Source, ours: Source, theirs: Source];

/** Two revisions of one text, combined, with each conflict put to the user. */
export class MergeMode implements Mode<Inputs> {
  readonly roles = [
    { title: 'Base', words: ['base', 'old', 'orig', 'original', 'before'] },
    { title: 'Ours', words: ['ours', 'mine', 'local'] },
    { title: 'Theirs', words: ['theirs', 'yours', 'remote'] },
  ] as const;
  readonly example = MERGE_EXAMPLE;
  readonly activity = 'Merging';
  readonly documentCaveat =
    'Only the text is merged, without formatting or pictures, and the result is saved as plain text.';
  readonly #root: HTMLElement;
  readonly #preview: Preview;
  readonly #save: HTMLButtonElement;
  readonly #saveMarked: HTMLButtonElement;
  #settlement: Settlement | undefined;
  #cards: ConflictCard[] = [];
  #ours = EMPTY;
  #marked = '';
  #isSaved = true;

  constructor(root: HTMLElement) {
    this.#root = root;
    this.#preview = new Preview(part('.sheet', root));
    this.#save = onAction(root, 'save', () => {
      const text = this.#settlement?.text;
      if (typeof text !== 'string') return;
      downloadVersion(this.#ours, 'merged', text);
      this.#isSaved = true;
    });
    this.#saveMarked = onAction(root, 'save-marked', () => downloadVersion(this.#ours, 'conflicts', this.#marked));
    onAction(root, 'rest-ours', () => this.#settleRest('ours'));
    onAction(root, 'rest-theirs', () => this.#settleRest('theirs'));
  }

  async prepare([base, ours, theirs]: Inputs, signal: AbortSignal): Promise<() => void> {
    const texts = { base: base.text, ours: ours.text, theirs: theirs.text };
    const settlement = await Settlement.of(texts, signal);
    const marked = settlement.open > 0 ? (await engine().merge(texts, {}, { signal })).text : '';
    return () => {
      this.#settlement = settlement;
      this.#ours = ours;
      this.#marked = marked;
      this.#listConflicts(settlement);
      this.#listSentences(settlement);
      this.#refresh(settlement);
      this.#preview.scrollToFirstMark();
    };
  }

  get hasUnsavedWork(): boolean {
    return !this.#isSaved && (this.#settlement?.choices.size ?? 0) > 0;
  }

  discardWork(): void {
    this.#isSaved = true;
  }

  #listConflicts(settlement: Settlement): void {
    this.#cards = [];
    fillList(part('.conflicts', this.#root), settlement.frame.conflicts, (conflict, index) => {
      const card = new ConflictCard(settlement, conflict, index, {
        onChoice: (choice) => this.#choose(settlement, [index], choice),
        onLocate: () => this.#preview.locateConflict(index),
      });
      this.#cards.push(card);
      return card.root;
    });
  }

  #listSentences({ frame: { text, review } }: Settlement): void {
    part('.to-read', this.#root).hidden = review.length === 0;
    fillList(part('.sentences', this.#root), review, (span, index) => {
      const button = element('button', 'sentence', [slice(text, span)]);
      button.dir = 'auto';
      button.addEventListener('click', () => this.#preview.locateSentence(index));
      return element('li', '', [button]);
    });
  }

  #settleRest(choice: Choice): void {
    const settlement = this.#settlement;
    if (!settlement) return;
    const open = [...settlement.frame.conflicts.keys()].filter((index) => !settlement.choices.has(index));
    this.#choose(settlement, open, choice);
    this.#save.focus();
  }

  #choose(settlement: Settlement, indexes: number[], choice: Choice | undefined): void {
    for (const index of indexes) {
      if (choice) settlement.choices.set(index, choice);
      else settlement.choices.delete(index);
      this.#cards[index]?.refresh();
    }
    this.#isSaved = false;
    this.#refresh(settlement);
  }

  #refresh(settlement: Settlement): void {
    const { open, choices, frame } = settlement;
    const settled = choices.size > 0 ? 'Every conflict is settled' : 'Merged with no conflicts';
    part('.headline', this.#root).textContent = open > 0 ? `${count(open, 'conflict')} to settle` : settled;
    part('.rest', this.#root).hidden = open < 2;
    part('.coarse', this.#root).hidden = !frame.approximate;
    part('.numbering', this.#root).hidden = !settlement.isNumberingInDoubt;
    part('.explanation', this.#root).textContent =
      open > 0
        ? 'Both sides changed the same words. Choose a version for each, then download. All other edits are merged.'
        : 'The merged text is ready to download.';
    this.#save.disabled = open > 0;
    // The marked text holds none of the user's choices.
    this.#saveMarked.hidden = open === 0 || choices.size > 0;
    this.#preview.show(settlement);
  }
}
