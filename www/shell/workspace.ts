import { copyOf, onAction, part } from '../dom.js';
import { readSource, readSources, withoutCompanions } from './files.js';
import { FilesBar } from './files-bar.js';
import { Jobs } from './jobs.js';
import { Messages } from './messages.js';
import type { Mode, SlowDownload } from './mode.js';
import { inRoleOrder } from './roles.js';
import { rememberSettings, watchSettings } from './settings.js';
import { type Role, Slot } from './slot.js';
import { continues, EMPTY, isGiven, type Source } from './source.js';
import { drawWarnings, inputWarnings } from './warnings.js';

/** Longer than the gap between keystrokes, so that a long document is not redrawn for each one. */
const TYPING_PAUSE_MS = 150;

const DISCARD_QUESTION = 'You have decisions that are not downloaded yet. Starting afresh discards them. Go on?';

const UNDO_QUESTION = 'Going back undoes all that you typed since those decisions last fitted. Go on?';

const tooMany = (files: number) =>
  new Error(`That is ${files} files. Give two to compare, or three to merge, or more if all are Word files.`);

/** One mode's inputs, and the running of its job whenever they change. */
export class Workspace {
  readonly root: HTMLElement;
  readonly mode: Mode;
  readonly slots: Slot[] = [];
  readonly #jobs: Jobs;
  readonly #bar: FilesBar;
  readonly #messages = new Messages({
    goBack: () => this.#goBack(),
    drop: () => this.#dropSetAside(),
    reorder: () => this.#putNextFirst(),
    acknowledge: () => {
      this.#doubt = undefined;
      this.#messages.notify(undefined);
    },
  });
  /** The latest read that is headed for each slot. */
  readonly #reads = new Map<Slot, AbortController>();
  #job: AbortController | undefined;
  #saving: AbortController | undefined;
  #pause: ReturnType<typeof setTimeout> | undefined;
  #isUsed = false;
  /** What to say before the files' names while their order is in doubt. */
  #doubt: string | undefined;
  /** The inputs and settings of the last result that had a place for every decision. */
  #earlier: { sources: readonly Source[]; restoreSettings(): void } | undefined;

  constructor(root: HTMLElement, mode: Mode) {
    this.root = root;
    this.mode = mode;
    for (const role of mode.roles) this.#addSlot(role);
    part('.tools', root).prepend(copyOf('input-tools'));
    part('.bar', root).after(this.#messages.root);
    this.#bar = new FilesBar(root, this.slots);
    this.#jobs = new Jobs(part('.progress', root), () => {
      if (this.#job) this.#showState('cancelled');
    });

    onAction(root, 'example', () => this.#mayDiscard() && this.#replace(mode.example) && this.#bar.fold());
    onAction(root, 'clear', () => this.#replace([]) && this.#bar.showEditors(true));
    onAction(root, 'retry', () => void this.#run());
    if (root.querySelector('[data-action="swap"]')) onAction(root, 'swap', () => this.#swapLastTwo());
    if (mode.more) onAction(root, 'add', () => this.#fill([...this.#sources, EMPTY]) && this.#pickLast());
    const { slowDownload } = mode;
    if (slowDownload) onAction(root, slowDownload.action, () => void this.#save(slowDownload));
    watchSettings(root, () => this.#runAfterPause());
  }

  get hasUnsavedWork(): boolean {
    return this.mode.hasUnsavedWork || Boolean(this.mode.setAside?.length);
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
      const { files: ordered, guess } = inRoleOrder(
        files,
        files.map((_, index) => slots[index]?.role),
      );
      const read = new AbortController();
      // The worker answers in order, so the files would otherwise wait behind a job that they are about to outdate.
      this.#job?.abort();
      for (const slot of slots) this.#claim(slot, read);
      const sources = await this.#jobs
        .run('Reading', read, (signal, report) => readSources(ordered, signal, report))
        .finally(() => this.#release(read));
      if (!sources) return;
      const { roles, more } = this.mode;
      const all = sources.length >= roles.length ? sources : this.#sourcesWith(slots, sources);
      if (all.length > roles.length && !more?.fits(all)) throw tooMany(all.length);
      if (this.#fill(all, guess && `The order is a guess, from ${guess}`) && all.every(isGiven)) this.#bar.fold();
    } catch (error) {
      if (this.#job?.signal.aborted) void this.#run();
      this.#messages.report(error);
    }
  }

  get #sources(): Source[] {
    return this.slots.map((slot) => slot.source);
  }

  /** Nobody wants their own text compared with half of the example. */
  #sourcesWith(slots: readonly Slot[], given: readonly Source[]): Source[] {
    return this.slots.map(
      (slot) => given[slots.indexOf(slot)] ?? (slot.source.origin === 'example' ? EMPTY : slot.source),
    );
  }

  async #reopen(file: File, encoding: string): Promise<void> {
    const slot = this.slots.find(({ source }) => source.encoded?.file === file);
    if (!slot) return;
    const read = new AbortController();
    this.#claim(slot, read);
    try {
      const source = await this.#jobs.run('Reading', read, (signal) => readSource(file, signal, { encoding }));
      if (source) this.#fill(this.#sourcesWith([slot], [source]), this.#doubt);
    } catch (error) {
      this.#messages.report(error);
    } finally {
      this.#release(read);
    }
  }

  #addSlot(role: Role): void {
    const slot = new Slot(role, {
      onEdit: (slot, source) => this.#acceptEdit(slot, source),
      onPaste: (slot, source) => this.#replace(this.#sourcesWith([slot], [source])),
      onFiles: (files, slot) => void this.open(withoutCompanions(files), slot),
      onRemove: (slot) => {
        this.#replace(this.slots.filter((other) => other !== slot).map(({ source }) => source));
        part('[data-action="add"]', this.root).focus();
      },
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
    this.#messages.report('');
    try {
      const saved = await this.#jobs.run(file.activity, this.#saving, (signal) => file.save(signal));
      if (saved) this.#messages.warnOfSaved(drawWarnings([saved.name], saved.warnings));
    } catch (error) {
      this.#messages.report(error);
    }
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

  #acceptEdit(slot: Slot, source: Source): boolean {
    if (!this.#mayTake(this.slots.map((own) => (own === slot ? source : own.source)))) return false;
    this.#doubt = undefined;
    this.#claim(slot);
    return this.#runAfterPause();
  }

  /** Two files have only the one other order, but among more the user may have to go on. */
  #putNextFirst(): void {
    const sources = this.#sources;
    this.#fill([...sources.slice(1), ...sources.slice(0, 1)], sources.length > 2 ? 'The order is now' : undefined);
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

  #fill(sources: readonly Source[], doubt?: string): boolean {
    if (!this.#mayTake(sources)) return false;
    this.#doubt = doubt;
    this.#put(sources);
    return true;
  }

  #put(sources: readonly Source[]): void {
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
  }

  #mayTake(sources: readonly Source[]): boolean {
    return continues(this.#sources, sources) || this.#mayDiscard();
  }

  #mayDiscard(): boolean {
    if (this.hasUnsavedWork && !confirm(DISCARD_QUESTION)) return false;
    this.mode.discardWork?.();
    return true;
  }

  #rememberInputs(): void {
    this.#earlier = { sources: this.#sources, restoreSettings: rememberSettings(this.root) };
  }

  #goBack(): void {
    const earlier = this.#earlier;
    const isTypedSince = (source: Source) =>
      source.verbatim === null && isGiven(source) && !earlier?.sources.includes(source);
    if (!earlier || (this.#sources.some(isTypedSince) && !confirm(UNDO_QUESTION))) return;
    // Decisions made since may not fit the earlier inputs. Going back a second time then returns to these.
    this.#rememberInputs();
    earlier.restoreSettings();
    this.#doubt = undefined;
    for (const slot of this.slots) this.#claim(slot);
    this.#put(earlier.sources);
  }

  #dropSetAside(): void {
    this.mode.setAside = [];
    this.#messages.askAbout([]);
    this.#rememberInputs();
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
    this.#messages.warnOfSaved([]);
    this.root.ariaBusy = 'true';
    this.#lock(true);
    this.#messages.report('');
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
    this.#bar.describe();
    if (!sources.every(isGiven) && !this.mode.suffices?.(sources)) return this.#showState('waiting');
    const job = new AbortController();
    this.#job = job;
    try {
      const show = await this.#jobs.run(this.mode.activity, job, (signal) => this.mode.prepare(sources, signal));
      if (!show) return;
      this.#showState('done');
      show();
      this.#tell();
      if (!this.mode.setAside?.length) this.#rememberInputs();
    } catch (error) {
      this.#showState('failed');
      this.#messages.report(error);
    }
  }

  #showState(state: 'waiting' | 'done' | 'cancelled' | 'failed'): void {
    this.#job = undefined;
    this.root.dataset.state = state;
    this.root.ariaBusy = 'false';
    this.#lock(state !== 'done');
    const missing = this.slots.filter((slot) => !isGiven(slot.source)).map((slot) => slot.title);
    part('.missing', this.root).textContent = missing.join(', ');
    if (state !== 'done') this.#tell();
  }

  #tell(): void {
    const { mode } = this;
    const [sources, isDone] = [this.#sources, this.root.dataset.state === 'done'];
    const names = sources.filter(isGiven).map(({ name }) => `“\u2068${name}\u2069”`);
    const doubt = this.#doubt && `${this.#doubt}: ${names.join(', then ')}.`;
    this.#messages.notify(doubt ?? (isDone ? mode.notice : undefined), doubt !== undefined);
    this.#messages.askAbout((isDone && mode.setAside) || []);
    const reopen = (file: File, encoding: string) => void this.#reopen(file, encoding);
    this.#messages.warn(
      inputWarnings(sources, {
        caveat: mode.caveat?.(sources),
        areShown: isDone && Boolean(mode.showsWarnings),
        reopen,
      }),
    );
  }

  #lock(isLocked: boolean): void {
    for (const area of this.root.querySelectorAll<HTMLElement>('.result, .downloads, .set-aside'))
      area.inert = isLocked;
  }
}
