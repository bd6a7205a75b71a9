import type { Span } from 'anchorline';
import { element, onAction, part } from '../dom.js';
import { MERGE_EXAMPLE } from '../examples.js';
import { downloadVersion } from '../shell/download.js';
import { engine } from '../shell/engine.js';
import { fillList } from '../shell/list.js';
import { hasReturned, type Mode } from '../shell/mode.js';
import { EMPTY, isGiven, isWord, type Source } from '../shell/source.js';
import { contextOf, messageOf, slice } from '../words.js';
import { ConflictCard, headlineOf } from './card.js';
import type { MergeChoice } from './choices.js';
import { Preview } from './preview.js';
import { Settlement } from './settlement.js';
import { WordMerge } from './word.js';

type Inputs = readonly [base: Source, ours: Source, theirs: Source];

const isOnlyWordGiven = (sources: readonly Source[]) => sources.some(isGiven) && sources.filter(isGiven).every(isWord);

/** No label or reference is longer. */
const NUMBER_CHARACTERS = 16;

/** Revisions of one document, combined, with each conflict put to the user. */
export class MergeMode implements Mode<Inputs> {
  readonly roles = [
    { title: 'Base', words: ['base', 'old', 'orig', 'original', 'before'] },
    { title: 'Ours', words: ['ours', 'mine', 'local'], isPeer: true },
    { title: 'Theirs', words: ['theirs', 'yours', 'remote'], isPeer: true },
  ] as const;
  readonly example = MERGE_EXAMPLE;
  readonly activity = 'Merging';
  readonly #root: HTMLElement;
  readonly #preview: Preview;
  readonly #save: HTMLButtonElement;
  readonly #saveMarked: HTMLButtonElement;
  #settlement: Settlement | undefined;
  #word: WordMerge | undefined;
  #cards: ConflictCard[] = [];
  #ours = EMPTY;
  #marked = '';
  #isSaved = true;
  /** The merge on show is of other documents than the next. */
  #isDiscarded = false;
  setAside: MergeChoice[] = [];

  constructor(root: HTMLElement) {
    this.#root = root;
    this.#preview = new Preview(part('.sheet', root));
    this.#save = onAction(root, 'save', () => void (this.#word?.download() ?? this.#download()));
    this.#saveMarked = onAction(root, 'save-marked', () => downloadVersion(this.#ours, 'conflicts', this.#marked));
    onAction(root, 'rest-ours', () => this.#settleRest('ours'));
    onAction(root, 'rest-theirs', () => this.#settleRest('theirs'));
    // The second click of a double click would undo the first, or land on whatever moved under the pointer.
    part('.decisions', root).addEventListener('click', (event) => event.detail > 1 && event.stopPropagation(), true);
  }

  caveat(sources: readonly Source[]): string | undefined {
    if (isOnlyWordGiven(sources)) return undefined;
    return 'Only the text is merged, without formatting or pictures, and the result is saved as plain text. Give only Word files to get a Word file.';
  }

  readonly more = {
    fits: isOnlyWordGiven,
    title: (index: number) => (index === 0 ? 'Base' : `Reviewer ${index}`),
  };

  async prepare(inputs: Inputs, signal: AbortSignal): Promise<() => void> {
    const [base, ours, theirs] = inputs;
    const [wordBase, ...versions] = inputs.filter(isWord);
    const earlier = this.#isDiscarded ? [] : [...this.setAside, ...((this.#word ?? this.#settlement)?.made ?? [])];
    if (wordBase && isOnlyWordGiven(inputs)) {
      const word = new WordMerge(this.#root, wordBase, versions);
      const { show, setAside } = await word.prepare(earlier, signal);
      return () => {
        this.#switchTo(word, setAside);
        show();
      };
    }
    if (inputs.length > this.roles.length) {
      const other = inputs.find((input) => !isWord(input))?.name || 'Your text';
      throw new Error(`More than three versions can be merged only if all are Word files, and “${other}” is not one.`);
    }
    const texts = { base: base.text, ours: ours.text, theirs: theirs.text };
    const settlement = await Settlement.of(texts, signal);
    const marked = settlement.open > 0 ? (await engine().merge(texts, {}, { signal })).text : '';
    const setAside = await settlement.adopt(earlier, signal);
    return () => {
      const keepsPlace = this.#settlement !== undefined && !this.#isDiscarded;

      this.#switchTo(undefined, setAside);
      this.#settlement = settlement;
      this.#ours = ours;
      this.#marked = marked;
      this.#listConflicts(settlement);
      this.#refresh(settlement);
      this.#showResult(settlement);
      if (!keepsPlace) this.#preview.scrollToFirstMark();
    };
  }

  get hasUnsavedWork(): boolean {
    if (this.#isDiscarded) return false;
    return this.#word?.hasUnsavedWork ?? (!this.#isSaved && this.#settlement?.isUntouched === false);
  }

  get showsWarnings(): boolean {
    return this.#word !== undefined;
  }

  discardWork(): void {
    this.#isDiscarded = true;
    this.setAside = [];
  }

  #switchTo(word: WordMerge | undefined, setAside: MergeChoice[]): void {
    this.#isSaved &&= !hasReturned(this.setAside, setAside);
    [this.setAside, this.#isDiscarded] = [setAside, false];
    this.#word?.remove();
    this.#word = word;
    this.#settlement = undefined;
    this.#save.disabled = false;
    this.#root.classList.toggle('of-word', word !== undefined);
  }

  #listConflicts(settlement: Settlement): void {
    this.#cards = [];
    fillList(part('.conflicts', this.#root), settlement.groups, (_, group) => {
      const card = new ConflictCard(settlement, group, {
        onChoice: (choice) => {
          settlement.choose(group, choice);
          this.#takeChoices(settlement, [card]);
        },
        onLocate: (place) => this.#preview.locateConflict(group, place),
      });
      this.#cards.push(card);
      return card.root;
    });
  }

  #settleRest(side: 'ours' | 'theirs'): void {
    if (!this.#settlement) return;
    this.#settlement.chooseRest(side);
    this.#takeChoices(this.#settlement, this.#cards);
    this.#save.focus();
  }

  #takeChoices(settlement: Settlement, cards: ConflictCard[]): void {
    for (const card of cards) card.refresh();
    this.#isSaved = false;
    this.#refresh(settlement);
    void this.#catchUp(settlement);
  }

  /** Resolves to whether the text on show is now this settlement's, with all its choices. */
  async #catchUp(settlement: Settlement): Promise<boolean> {
    const [sheet, problem] = [part('.sheet', this.#root), part('.problem', this.#root)];
    sheet.ariaBusy = 'true';
    problem.textContent = '';
    try {
      await settlement.catchUp();
      if (settlement !== this.#settlement) return false;
      if (!this.#preview.shows(settlement.result)) this.#showResult(settlement);
      return true;
    } catch (error) {
      if (settlement === this.#settlement) problem.textContent = messageOf(error);
      return false;
    } finally {
      sheet.ariaBusy = 'false';
    }
  }

  async #download(): Promise<void> {
    const settlement = this.#settlement;
    if (!settlement || !(await this.#catchUp(settlement)) || settlement.open > 0) return;
    downloadVersion(this.#ours, 'merged', settlement.result.text);
    this.#isSaved = true;
  }

  #refresh({ open, groups, isUntouched }: Settlement): void {
    part('.headline', this.#root).textContent = headlineOf(open, groups.length);
    part('.rest', this.#root).hidden = open < 2;
    part('.explanation', this.#root).textContent =
      open > 0
        ? 'The two sides’ changes clash here. Choose a version for each, then download. All other edits are merged.'
        : 'The merged text is ready to download.';
    this.#save.disabled = open > 0;
    // The marked text holds none of the user's choices.
    this.#saveMarked.hidden = open === 0 || !isUntouched;
  }

  #showResult(settlement: Settlement): void {
    const { text, review, relabelled, approximate } = settlement.result;
    part('.coarse', this.#root).hidden = !approximate;
    this.#preview.show(settlement);
    this.#listPassages('.to-read', review, (span) => {
      const passage = slice(text, span);
      // A number alone would not say which one it is.
      return passage.length > NUMBER_CHARACTERS ? [passage] : inContext(text, span, element('b', '', [passage]));
    });
    this.#listPassages('.renumbered', relabelled, (span) =>
      inContext(text, span, element('del', '', [span.was]), ' → ', element('ins', '', [slice(text, span)])),
    );
  }

  #listPassages<T extends Span>(selector: string, spans: T[], draw: (span: T) => (Node | string)[]): void {
    const section = part(selector, this.#root);
    section.hidden = spans.length === 0;
    fillList(part('.passages', section), spans, (span) => {
      const button = element('button', 'passage', draw(span));
      button.dir = 'auto';
      button.addEventListener('click', () => this.#preview.locate(span));
      return element('li', '', [button]);
    });
  }
}

function inContext(text: string, span: Span, ...middle: (Node | string)[]): (Node | string)[] {
  const [before, after] = contextOf(text, span);
  return [before, ...middle, after];
}
