import type { BaseCheck, Merge } from 'anchorline';
import { STEPS, VERDICTS } from '../../js/frontends/base-check-words.js';
import { savedLike } from '../../js/frontends/saved-like.js';
import { element, find, onAction, part } from '../dom.js';
import { CHECK_EXAMPLE } from '../examples.js';
import { downloadVersion } from '../shell/download.js';
import { engine } from '../shell/engine.js';
import { fillList } from '../shell/list.js';
import type { Mode } from '../shell/mode.js';
import { fillSheet } from '../shell/sheet.js';
import { EMPTY, type Source } from '../shell/source.js';
import { contextOf, count } from '../words.js';

type Inputs = readonly [shipped: Source, working: Source, correction: Source];

const PUBLICATIONS = ['unverified', 'queued', 'live'] as const;

/** Which text a correction was written against, and what to do about it. */
export class CheckMode implements Mode<Inputs> {
  readonly roles = [
    { title: 'Published', words: ['published', 'shipped', 'live', 'original'] },
    { title: 'Working copy', words: ['working', 'draft', 'local'] },
    { title: 'Correction', words: ['correction', 'corrected', 'fix', 'fixed'] },
  ] as const;
  readonly example = CHECK_EXAMPLE;
  readonly activity = 'Checking';
  readonly caveat = () =>
    'Only the text is checked, without formatting or pictures, and a rebased text is saved as plain text.';
  readonly hasUnsavedWork = false;
  readonly #root: HTMLElement;
  #shipped = EMPTY;
  #rebased = '';

  constructor(root: HTMLElement) {
    this.#root = root;
    onAction(root, 'save', () => downloadVersion(this.#shipped, 'rebased', this.#rebased));
  }

  async prepare([shipped, working, correction]: Inputs, signal: AbortSignal): Promise<() => void> {
    const { value } = find('select', HTMLSelectElement, this.#root);
    const publication = PUBLICATIONS.find((state) => state === value);
    const evened = ({ text }: Source) => savedLike(shipped.text, text);
    const texts = { shipped: shipped.text, working: evened(working), correction: evened(correction) };
    const check = await engine().checkBase(texts, { publication }, { signal });
    const edits = check.rebased && (await engine().diff(shipped.text, check.rebased.text, {}, { signal }));
    return () => {
      this.#shipped = shipped;
      this.#showVerdict(check);
      this.#showDrift(check, shipped.text, texts.working);
      this.#showRebased(check.rebased, edits?.changes ?? []);
    };
  }

  #showVerdict({ verdict, toShipped, toWorking, nextSteps, approximate }: BaseCheck): void {
    const root = this.#root;
    part('.verdict', root).dataset.verdict = verdict;
    part('.headline', root).textContent = VERDICTS[verdict].headline;
    part('.explanation', root).textContent = VERDICTS[verdict].explanation;
    part('.coarse', root).hidden = !approximate;
    for (const [name, score] of Object.entries({ shipped: toShipped, working: toWorking })) {
      find(`.to-${name} meter`, HTMLMeterElement, root).value = score;
      // Rounded down, so that only equal texts score 100%.
      part(`.to-${name} .score`, root).textContent = `${(Math.floor(score * 1000) / 10).toFixed(1)}%`;
    }
    const steps = nextSteps.map((step) => {
      const [action, reason] = STEPS[step];
      return element('li', '', [element('strong', '', [action]), ` ${reason}`]);
    });
    part('.steps', root).replaceChildren(...steps);
  }

  #showDrift({ drift }: BaseCheck, shipped: string, working: string): void {
    part('.drift-summary', this.#root).textContent =
      `${count(drift.length, 'difference')} between the published text and the working copy.`;
    fillList(part('.drift', this.#root), drift, ({ oldStart, oldEnd, newStart, newEnd, inCorrection }) => {
      const [before, after] = contextOf(shipped, { start: oldStart, end: oldEnd });
      const marked = (tag: string, text: string) =>
        text && element(tag, '', [text.trim() ? text : text.replaceAll('\n', '¶')]);
      const [removed, added] = [shipped.slice(oldStart, oldEnd), working.slice(newStart, newEnd)];
      const excerpt = element('p', 'excerpt', [before, marked('del', removed), marked('ins', added), after]);
      excerpt.dir = 'auto';
      const tag = inCorrection ? 'In the correction' : 'Not in the correction';
      return element('li', '', [excerpt, element('span', inCorrection ? 'pill caution' : 'pill', [tag])]);
    });
  }

  #showRebased(rebased: Merge | null, edits: readonly { newStart: number; newEnd: number }[]): void {
    part('.rebased', this.#root).hidden = !rebased;
    if (!rebased) return;
    const { text, conflicts } = rebased;
    this.#rebased = text;
    const notice = part('.unplaced', this.#root);
    notice.hidden = conflicts.length === 0;
    notice.textContent = `${count(conflicts.length, 'edit')} did not fit the published text. Both versions are kept, between conflict markers.`;
    const pieces = edits.flatMap(({ newStart, newEnd }, index) => [
      text.slice(edits[index - 1]?.newEnd ?? 0, newStart),
      newEnd > newStart ? element('ins', '', [text.slice(newStart, newEnd)]) : '',
    ]);
    fillSheet(part('.sheet', this.#root), [...pieces, text.slice(edits.at(-1)?.newEnd ?? 0)]);
  }
}
