// A merge, and the user's choice for each group of its conflicts.
import type { Choice, Conflict, Merge } from 'anchorline';
import { engine } from '../shell/engine.js';
import { slice } from '../words.js';

export type Texts = Record<'base' | 'ours' | 'theirs', string>;
type Choices = readonly (Choice | null)[];

/** Open conflicts read as ours, so that the text around them has no markers. */
const mergeWith = (texts: Texts, choices: Choices, signal?: AbortSignal) =>
  engine().merge(texts, { onConflict: 'ours', choices }, { signal });

export class Settlement {
  readonly texts: Texts;
  /** The places of each group, which no choice changes in the three texts. */
  readonly groups: Conflict[][] = [];
  /** Replaced, never changed, so that a result can be told to belong to them. */
  #choices: Choices;
  #merged: { choices: Choices; result: Merge };
  #turn: Promise<unknown> = Promise.resolve();

  static async of(texts: Texts, signal: AbortSignal): Promise<Settlement> {
    return new Settlement(texts, await mergeWith(texts, [], signal));
  }

  private constructor(texts: Texts, result: Merge) {
    this.texts = texts;
    for (const conflict of result.conflicts) {
      this.groups[conflict.group] ??= [];
      this.groups[conflict.group]?.push(conflict);
    }
    this.#choices = this.groups.map(() => null);
    this.#merged = { choices: this.#choices, result };
  }

  get choices(): Choices {
    return this.#choices;
  }

  get open(): number {
    return this.#choices.filter((choice) => !choice).length;
  }

  get isUntouched(): boolean {
    return this.open === this.groups.length;
  }

  /** The latest answer, which may be for earlier choices. */
  get result(): Merge {
    return this.#merged.result;
  }

  choose(group: number, choice: Choice | null): void {
    this.#choices = this.#choices.map((earlier, index) => (index === group ? choice : earlier));
  }

  chooseRest(choice: Choice): void {
    this.#choices = this.#choices.map((earlier) => earlier ?? choice);
  }

  /** What the result has at a group's places. */
  wording(group: number): string {
    const { text, conflicts } = this.result;
    const passages = conflicts.filter((place) => place.group === group).map(({ merged }) => slice(text, merged));
    return passages.filter((passage) => passage.trim()).join('\n');
  }

  /** Resolves once `result` fits the choices. Calls take turns, so no answer overtakes another or piles up behind it. */
  catchUp(): Promise<void> {
    const run = async () => {
      while (this.#merged.choices !== this.#choices) {
        const choices = this.#choices;
        this.#merged = { choices, result: await mergeWith(this.texts, choices) };
      }
    };
    const turn = this.#turn.then(run, run);
    this.#turn = turn;
    return turn;
  }
}
