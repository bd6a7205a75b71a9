import { copyOf, onAction, part } from '../dom.js';
import { messageOf } from '../words.js';
import { readSources } from './files.js';
import { Jobs } from './jobs.js';
import type { Mode, SlowDownload } from './mode.js';
import { inRoleOrder } from './roles.js';
import { watchSettings } from './settings.js';
import { type Role, Slot } from './slot.js';
import { EMPTY, isGiven, type Source } from './source.js';
import { drawWarnings, inputWarnings } from './warnings.js';

/** Longer than the gap between keystrokes, so that a long document is not redrawn for each one. */
const TYPING_PAUSE_MS = 150;

const DISCARD_QUESTION = 'You have decisions that are not downloaded yet. Changing the input discards them. Go on?';

const tooMany = (files: number) =>
  new Error(`That is ${files} files. Give two to compare, or three to merge, or more if all are Word files.`);

/** One mode's inputs, and the running of its job whenever they change. */
export class Workspace {
  readonly root: HTMLElement;
  readonly mode: Mode;
  readonly slots: Slot[] = [];
  readonly #jobs: Jobs;
  /** The latest read that is headed for each slot. */
  readonly #reads = new Map<Slot, AbortController>();
  #job: AbortController | undefined;
  #saving: AbortController | undefined;
  #pause: ReturnType<typeof setTimeout> | undefined;
  #isUsed = false;

  constructor(root: HTMLElement, mode: Mode) {
    this.root = root;
    this.mode = mode;
    for (const role of mode.roles) this.#addSlot(role);
    part('.tools', root).prepend(copyOf('input-tools'));
    part('.bar', root).after(copyOf('messages'));
    this.#jobs = new Jobs(part('.progress', root), () => {
      if (this.#job) this.#showState('cancelled');
    });

    onAction(root, 'edit', () => this.#showEditors(!root.classList.contains('editing')));
    onAction(root, 'example', () => this.#replace(mode.example));
    onAction(root, 'clear', () => this.#replace([]) && this.#showEditors(true));
    onAction(root, 'retry', () => void this.#run());
    if (root.querySelector('[data-action="swap"]')) onAction(root, 'swap', () => this.#swapLastTwo());
    if (mode.more) onAction(root, 'add', () => this.#fill([...this.#sources, EMPTY]) && this.#pickLast());
    const { slowDownload } = mode;
    if (slowDownload) onAction(root, slowDownload.action, () => void this.#save(slowDownload));
    watchSettings(root, () => this.#mayDiscard() && this.#runAfterPause());
  }

  /** A mode opens on its example, unless files got there first. */
  greet(): void {
    if (!this.#isUsed) this.#replace(this.mode.example);
  }

  /** One file goes into `target`, and a full set replaces every text. If any is refused, nothing changes. */
  async open(files: File[], target?: Slot): Promise<void> {
    if (files.length === 0) return;
    if (!this.#isUsed) this.#fill([]);
    try {
      const slots = this.#slotsFor(files.length, target);
      const ordered = inRoleOrder(
        files,
        files.map((_, index) => slots[index]?.role.words ?? []),
      );
      const read = new AbortController();
      // The worker answers in order, so the files would otherwise wait behind a job that they are about to outdate.
      this.#job?.abort();
      for (const slot of slots) this.#claim(slot, read);
      const sources = await this.#jobs
        .run('Reading', read, (signal, report) => readSources(ordered, signal, report))
        .finally(() => this.#release(read));
      if (!sources) return;
      // Nobody wants their own file compared with half of the example.
      const kept = ({ source }: Slot) => (source.origin === 'example' ? EMPTY : source);
      const { roles, more } = this.mode;
      const all =
        sources.length >= roles.length ? sources : this.slots.map((slot) => sources[slots.indexOf(slot)] ?? kept(slot));
      if (all.length > roles.length && !more?.fits(all)) throw tooMany(all.length);
      this.#fill(all);
    } catch (error) {
      if (this.#job?.signal.aborted) void this.#run();
      this.#report(error);
    }
  }

  get #sources(): Source[] {
    return this.slots.map((slot) => slot.source);
  }

  #addSlot(role: Role): void {
    const slot = new Slot(role, {
      onEdit: (slot) => this.#acceptEdit(slot),
      onFiles: (files, slot) => void this.open(files, slot),
      onRemove: (slot) => this.#replace(this.slots.filter((other) => other !== slot).map(({ source }) => source)),
    });
    this.slots.push(slot);
    part('.slots', this.root).append(slot.root);
  }

  #pickLast(): void {
    part('.slot:last-child [data-action="open"]', this.root).click();
  }

  async #save(file: SlowDownload): Promise<void> {
    this.#saving?.abort();
    this.#saving = new AbortController();
    this.#report('');
    try {
      const saved = await this.#jobs.run(file.activity, this.#saving, (signal) => file.save(signal));
      if (saved) part('.saved-warnings', this.root).replaceChildren(...drawWarnings([saved.name], saved.warnings));
    } catch (error) {
      this.#report(error);
    }
  }

  #report(error: unknown): void {
    part('.problem', this.root).textContent = messageOf(error);
  }

  #slotsFor(files: number, target: Slot | undefined): readonly Slot[] {
    const roles = this.mode.roles.length;
    if (files > roles && !this.mode.more) throw tooMany(files);
    if (files >= roles) return [...this.slots];
    if (files > 1) return this.slots.slice(-files);
    const isVacant = (slot: Slot) =>
      !this.#reads.has(slot) && (!isGiven(slot.source) || slot.source.origin === 'example');
    const slot = target ?? this.slots.find(isVacant);
    if (!slot) throw new Error('Drop the file on the text that it should replace.');
    return [slot];
  }

  /** Stops a file that is still being read from landing on a newer input. */
  #claim(slot: Slot, read?: AbortController): void {
    this.#reads.get(slot)?.abort();
    if (read) this.#reads.set(slot, read);
  }

  #release(read: AbortController): void {
    for (const [slot, held] of this.#reads) if (held === read) this.#reads.delete(slot);
  }

  #acceptEdit(slot: Slot): boolean {
    if (!this.#mayDiscard()) return false;
    this.#claim(slot);
    return this.#runAfterPause();
  }

  #swapLastTwo(): void {
    const sources = this.#sources;
    this.#fill([...sources.slice(0, -2), ...sources.slice(-2).reverse()]);
  }

  #replace(sources: readonly Source[]): boolean {
    if (!this.#fill(sources)) return false;
    for (const slot of this.slots) this.#claim(slot);
    return true;
  }

  #fill(sources: readonly Source[]): boolean {
    if (!this.#mayDiscard()) return false;
    this.#isUsed = true;
    const { roles } = this.mode;
    while (this.slots.length < sources.length) this.#addSlot({ title: `Reviewer ${this.slots.length}`, words: [] });
    for (const slot of this.slots.splice(Math.max(roles.length, sources.length))) {
      this.#claim(slot);
      slot.root.remove();
    }
    for (const [index, slot] of this.slots.entries()) {
      const source = sources[index] ?? EMPTY;
      if (slot.source !== source) slot.source = source;
    }
    void this.#run();
    return true;
  }

  #mayDiscard(): boolean {
    if (this.mode.hasUnsavedWork && !confirm(DISCARD_QUESTION)) return false;
    this.mode.discardWork?.();
    return true;
  }

  #runAfterPause(): true {
    this.#retire();
    this.#pause = setTimeout(() => void this.#run(), TYPING_PAUSE_MS);
    return true;
  }

  /** The result on screen is out of date, so it takes no more decisions and gives no downloads. */
  #retire(): void {
    clearTimeout(this.#pause);
    this.#job?.abort();
    this.#job = undefined;
    this.#saving?.abort();
    part('.saved-warnings', this.root).replaceChildren();
    this.root.ariaBusy = 'true';
    this.#lock(true);
    part('.problem', this.root).textContent = '';
  }

  async #run(): Promise<void> {
    this.#retire();
    const sources = this.#sources;
    this.mode.receive?.(sources);
    const { more } = this.mode;
    const takesMore = more?.fits(sources) ?? false;
    this.root.classList.toggle('takes-more', takesMore);
    this.root.classList.toggle('many', sources.length > this.mode.roles.length);
    for (const [index, slot] of this.slots.entries())
      slot.title = more && takesMore ? more.title(index) : slot.role.title;
    part('.warnings', this.root).replaceChildren(...inputWarnings(sources, this.mode.caveat?.(sources)));
    if (!sources.every(isGiven) && !this.mode.suffices?.(sources)) return this.#showState('waiting');
    const job = new AbortController();
    this.#job = job;
    try {
      const show = await this.#jobs.run(this.mode.activity, job, (signal) => this.mode.prepare(sources, signal));
      if (!show) return;
      this.#showState('done');
      show();
    } catch (error) {
      this.#showState('failed');
      this.#report(error);
    }
  }

  #showState(state: 'waiting' | 'done' | 'cancelled' | 'failed'): void {
    this.#job = undefined;
    this.root.dataset.state = state;
    this.root.ariaBusy = 'false';
    this.#lock(state !== 'done');
    const missing = this.slots.filter((slot) => !isGiven(slot.source)).map((slot) => slot.title);
    part('.missing', this.root).textContent = missing.join(', ');
  }

  #lock(isLocked: boolean): void {
    for (const area of this.root.querySelectorAll<HTMLElement>('.result, .downloads')) area.inert = isLocked;
  }

  #showEditors(isShown: boolean): void {
    this.root.classList.toggle('editing', isShown);
    part('[data-action="edit"]', this.root).ariaExpanded = String(isShown);
    if (isShown) (this.slots.find((slot) => !isGiven(slot.source)) ?? this.slots.at(-1))?.focus();
  }
}
