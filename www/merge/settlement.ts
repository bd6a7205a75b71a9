// A merge, and the user's choice for each of its conflicts.
import type { Merge } from 'anchorline';
import { engine } from '../shell/engine.js';
import { slice } from '../words.js';

export const TAKES = ['ours', 'theirs', 'both'] as const;
export type Take = (typeof TAKES)[number];
export type Choice = Take | { typed: string };

export interface Texts {
  base: string;
  ours: string;
  theirs: string;
}

export class Settlement {
  readonly texts: Texts;
  /** The same conflicts, settled each way. The engine's wording of a take has its line ends and numbers right. */
  readonly merges: Record<Take, Merge>;
  readonly choices = new Map<number, Choice>();

  static async of(texts: Texts, signal: AbortSignal): Promise<Settlement> {
    const settledFor = (onConflict: Take) => engine().merge(texts, { onConflict }, { signal });
    const ours = await settledFor('ours');
    const isClean = ours.conflicts.length === 0;
    const [theirs, both] = isClean ? [ours, ours] : await Promise.all([settledFor('theirs'), settledFor('both')]);
    return new Settlement(texts, { ours, theirs, both });
  }

  private constructor(texts: Texts, merges: Record<Take, Merge>) {
    this.texts = texts;
    this.merges = merges;
  }

  get open(): number {
    return this.merges.ours.conflicts.length - this.choices.size;
  }

  wording(index: number, choice: Choice): string {
    if (typeof choice === 'object') return choice.typed;
    const { text, conflicts } = this.merges[choice];
    const conflict = conflicts[index];
    return conflict ? slice(text, conflict.merged) : '';
  }

  /** The take that every choice so far agrees on, if there is one. */
  get #unanimous(): Take | undefined {
    const choices = [...this.choices.values()];
    return TAKES.find((take) => choices.every((choice) => choice === take));
  }

  /** The merge that supplies the text between conflicts, whose clause numbers can depend on the take. */
  get frame(): Merge {
    return this.merges[this.#unanimous ?? 'ours'];
  }

  /** Choices that add or remove clauses were mixed, so none of the engine's numberings is known to fit. */
  get isNumberingInDoubt(): boolean {
    if (this.#unanimous) return false;
    const between = (take: Take) => gaps(this.merges[take]).join('');
    return new Set(TAKES.map(between)).size > 1;
  }

  /** Null while a conflict is open. */
  get text(): string | null {
    if (this.open > 0) return null;
    const chosen = (index: number) => this.wording(index, this.choices.get(index) ?? { typed: '' });
    return gaps(this.frame)
      .map((gap, index) => gap + chosen(index))
      .join('');
  }
}

/** The text before each conflict, and after the last. */
function gaps({ text, conflicts }: Merge): string[] {
  const starts = [0, ...conflicts.map(({ merged }) => merged.end)];
  return starts.map((start, index) => text.slice(start, conflicts[index]?.merged.start));
}
