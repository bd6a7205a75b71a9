import type { editor, IDisposable, IRange } from 'monaco-editor';
import { text as checkText, reject as refuse } from '../../base/arguments.js';
import { Baseline } from '../baseline.js';
import { readConfig } from '../config.js';
import { accept, reject, type Scope } from '../decisions.js';
import type { Draft } from '../draft.js';
import { everyIndexHolds, indexHolds } from '../indexes.js';
import { drawControls } from '../look.js';
import type { Clicked, LiveRedline, Picked } from '../redline.js';
import { Reporter } from '../reporter.js';
import { Scheduler } from '../scheduler.js';
import type { EditorChange, RedlineOptions } from '../types.js';
import { Picture } from './picture.js';
import { normalize, Text } from './text.js';

/** `from` and `to` are the model's own offsets, in which CRLF counts as two. */
export interface MonacoChange extends EditorChange {
  range: IRange;
}

interface MonacoOptions extends Omit<RedlineOptions, 'onChanges'> {
  /** Told the list of `getChanges` once the redline is first drawn, and then whenever that list is another. */
  onChanges?: (changes: MonacoChange[]) => void;
}

/** A live redline on one editor. The commands need no `this`, and return false if there was nothing to do. */
export interface MonacoRedline extends IDisposable {
  /** Picks the next change, going round at the end. */
  nextChange(): boolean;
  previousChange(): boolean;
  /** Makes the change that is picked, or else at the cursor, in the original too. The editor's text stays as it is. */
  acceptChange(): boolean;
  /** Undoes the change that is picked, or else at the cursor, as one step in the editor's history. */
  rejectChange(): boolean;
  /** The changes in the text as it is now, as the viewer lists them. */
  getChanges(): MonacoChange[];
  /** Picks a change by its index in `getChanges`, and scrolls to it. */
  selectChangeAt(index: number): boolean;
  acceptChangeAt(index: number): boolean;
  rejectChangeAt(index: number): boolean;
  acceptAll(): boolean;
  /** Restores the original, as one step in the editor's history. */
  rejectAll(): boolean;
  setOriginal(original: string): void;
  /** The original with the changes accepted so far, with the line ends of the editor's model. */
  getOriginal(): string;
}

/** One state of the text, compared. */
interface Review {
  redline: LiveRedline;
  text: Text;
  changes?: MonacoChange[];
}

type Find<Found> = (redline: LiveRedline, cursor: number) => Found;

const ACTIONS = [
  ['nextChange', 'Go to Next Change'],
  ['previousChange', 'Go to Previous Change'],
  ['acceptChange', 'Accept Change'],
  ['rejectChange', 'Reject Change'],
] as const;

/** What the editor's events give as the source of the plugin's edits and cursor moves. */
const SOURCE = 'anchorline';

/** `CursorChangeReason.RecoverFromMarkers`: an edit has carried the cursor along. */
const CARRIED = 2;

const attached = new WeakMap<editor.ICodeEditor, MonacoRedline>();

/** Shows an editor's text as a redline against `config.original`, in place of any redline that it already has. */
export function redline(target: editor.ICodeEditor, config: { original: string } & MonacoOptions): MonacoRedline {
  if (typeof target?.changeViewZones !== 'function') refuse('target', 'a Monaco code editor', target);
  const { original, options, controls, onChanges, onError } = readConfig(config, checkText);
  attached.get(target)?.dispose();

  const picture = new Picture(target);
  let baseline = new Baseline(normalize(original), options);
  /** The last comparison, and which state of which model it is of. Its review is null if it failed. */
  let compared: { state: string; review: Review | null } | undefined;
  let draft: Draft | null = null;
  /** The pick until the cursor moves, even if it is gone from the text: no other change may be taken for it. */
  let held: Picked | undefined;
  /** The list that the application last got. */
  let given: MonacoChange[] | undefined;
  let pressed: { mark: Omit<Clicked, 'offset'> | undefined; at: editor.IEditorMouseEvent } | undefined;
  let isComposing = target.inComposition;

  const reporter = new Reporter(() => (exact() ? list() : undefined));
  const report = () => reporter.report(onChanges && (() => onChanges(self.getChanges())));
  const scheduler = new Scheduler({
    update() {
      show(held);
      report();
    },
    preview() {
      const model = target.getModel();
      // A draft cannot show a pick.
      if (!model || !draft || held) return false;
      const text = new Text(model);
      draft = draft.mend(text.value);
      if (draft) picture.paint(draft.marks, baseline.text, text);
      return draft !== null;
    },
    isComposing: () => isComposing,
    onError,
  });

  /** It goes by the model's version, since a listener that was added before the plugin's hears of an edit first. */
  function exact(): Review | null {
    const model = target.getModel();
    if (!model || attached.get(target) !== self) return null;
    const state = `${model.id} ${model.getVersionId()}`;
    if (compared?.state === state) return compared.review;
    const made: typeof compared = { state, review: null };
    compared = made;
    try {
      const text = new Text(model);
      made.review = { text, redline: baseline.compare(text.value) };
    } catch (error) {
      onError(error);
    }
    return made.review;
  }

  function list(): MonacoChange[] {
    const [now, model] = [exact(), target.getModel()];
    if (!now || !model) return [];
    now.changes ??= now.redline.changes.map((change) => {
      const [from, to] = [change.from, change.to].map((at) => model.getOffsetAt(now.text.position(at))) as [
        number,
        number,
      ];
      return { ...change, from, to, range: now.text.range({ start: change.from, end: change.to }) };
    });
    return now.changes;
  }

  /** Draws the exact redline, with this change picked. */
  function show(pick: Picked | undefined): void {
    const now = exact();
    const cursor = target.getPosition();
    const picked = now && cursor ? now.redline.pickAgain(pick, now.text.offset(cursor)) : undefined;
    held = picked ?? pick;
    draft = now && baseline.draft(now.redline);
    if (now) picture.paint(now.redline.marks, baseline.text, now.text, picked, buttons(picked));
    else picture.clear();
  }

  function buttons(picked: Picked | undefined): HTMLElement | undefined {
    if (!controls || !picked?.listed.change.isDecidable) return undefined;
    return drawControls(target.getContainerDomNode().ownerDocument, {
      Accept: self.acceptChange,
      Reject: target.getRawOptions().readOnly ? undefined : self.rejectChange,
    });
  }

  function dropPick(): void {
    held = undefined;
    picture.hideControls();
    scheduler.changed();
  }

  function setOriginal(text: string): void {
    baseline = new Baseline(normalize(checkText('original', text)), options);
    [compared, draft] = [undefined, null];
    scheduler.changed();
  }

  /** Looks in the redline, once that is up to date. */
  function look<Found>(find: Find<Found>) {
    const position = scheduler.flush() && target.getPosition();
    const review = position && exact();
    return review ? { ...review, found: find(review.redline, review.text.offset(position)) } : undefined;
  }

  function select(find: Find<Picked | undefined>): boolean {
    const now = look(find);
    if (!now?.found) return false;
    const { mark, listed } = now.found;
    // What has no mark to make stand out is selected.
    const range = now.text.range({ start: mark?.start ?? listed.change.from, end: mark?.start ?? listed.change.to });
    target.setSelection(range, SOURCE);
    show(now.found);
    // A line can be on screen while the zone above it is not.
    if (mark?.block) target.revealRangeInCenter(range);
    else target.revealRangeInCenterIfOutsideViewport(range);
    return true;
  }

  function pickClicked(clicked: Omit<Clicked, 'offset'>): void {
    const now = look((redline, offset) => redline.pickClicked({ ...clicked, offset }));
    const mark = now?.found?.mark;
    if (!now || !mark) return;
    if (mark.start === mark.end) target.setPosition(now.text.position(mark.start), SOURCE);
    show(now.found);
  }

  function accepting(find: Find<Scope>): boolean {
    const now = look(find);
    const accepted = now && accept(now.redline, now.found);
    if (!now || accepted === undefined) return false;
    release(now.found);
    setOriginal(accepted);
    return finish(now);
  }

  function rejecting(find: Find<Scope>): boolean {
    const now = look(find);
    const edits = now ? reject(now.redline, now.found) : [];
    // A read-only editor refuses the undo stop.
    if (!now || edits.length === 0 || !target.pushUndoStop()) return false;
    release(now.found);
    target.executeEdits(
      SOURCE,
      edits.map((edit) => ({ range: now.text.range(edit), text: edit.text })),
    );
    target.pushUndoStop();
    return finish(now);
  }

  /** Whoever decides one change after another expects the indexes to have moved up, if they had seen them all. */
  function finish(decided: Review): true {
    scheduler.flush();
    if (given && everyIndexHolds(given, decided.redline.changes)) given = list();
    return true;
  }

  /** A pick ends when it is decided. */
  function release(scope: Scope): void {
    if (scope === 'all' || scope === held?.listed) dropPick();
  }

  const atCursor: Find<Scope> = (redline, cursor) =>
    (held ? redline.pickAgain(held, cursor) : redline.pickAtCursor(cursor))?.listed;

  function atIndex(redline: LiveRedline, index: number): Picked | undefined {
    if (!given || indexHolds(given, redline.changes, index)) return redline.pickAt(index);
    reporter.forget();
    report();
    return undefined;
  }

  const self: MonacoRedline = {
    nextChange: () => select((redline, cursor) => redline.step(cursor, 1, redline.pickAgain(held, cursor))),
    previousChange: () => select((redline, cursor) => redline.step(cursor, -1, redline.pickAgain(held, cursor))),
    acceptChange: () => accepting(atCursor),
    rejectChange: () => rejecting(atCursor),
    getChanges() {
      given = list();
      return [...given];
    },
    selectChangeAt: (index) => select((redline) => atIndex(redline, index)),
    acceptChangeAt: (index) => accepting((redline) => atIndex(redline, index)?.listed),
    rejectChangeAt: (index) => rejecting((redline) => atIndex(redline, index)?.listed),
    acceptAll: () => accepting(() => 'all'),
    rejectAll: () => rejecting(() => 'all'),
    setOriginal,
    getOriginal: () => baseline.text.replaceAll('\n', target.getModel()?.getEOL() ?? '\n'),
    dispose() {
      if (attached.get(target) !== self) return;
      attached.delete(target);
      for (const each of [scheduler, reporter, ...listeners]) each.dispose();
      picture.remove();
    },
  };

  const listeners = [
    target.onDidChangeModelContent(({ isFlush }) => {
      // `setValue` drops the decorations but not the zones.
      if (isFlush) picture.clear();
      scheduler.changed();
    }),
    target.onDidChangeCursorPosition(({ source, reason }) => {
      // Through the scheduler, since an edit moves the cursor too, and then what is shown is out of date.
      if (held && source !== SOURCE && reason !== CARRIED) dropPick();
    }),
    target.onMouseDown((at) => {
      const isButton = at.target.element?.closest('.anchorline-controls');
      pressed = at.event.leftButton && !isButton ? { mark: picture.markAt(at), at } : undefined;
    }),
    target.onMouseUp(({ event: { posx, posy } }) => {
      const { mark, at } = pressed ?? {};
      pressed = undefined;
      if (!mark || !at) return;
      // A press within a selection may start a drag, so the editor has kept that selection.
      const isClick = at.event.detail === 1 && !at.event.shiftKey && at.event.posx === posx && at.event.posy === posy;
      if (isClick && at.target.position && !target.getSelection()?.isEmpty()) target.setPosition(at.target.position);
      // A drag or a double click selects text instead.
      if (target.getSelection()?.isEmpty()) pickClicked(mark);
    }),
    target.onDidChangeModel(() => {
      [isComposing, draft] = [false, null];
      picture.clear();
      dropPick();
    }),
    target.onDidCompositionStart(() => {
      isComposing = true;
    }),
    target.onDidCompositionEnd(() => {
      isComposing = false;
    }),
    target.onDidChangeConfiguration(() => {
      picture.layOut();
      // The buttons depend on whether the editor is read-only.
      if (held) scheduler.changed();
    }),
    target.onDidChangeModelOptions(() => picture.layOut()),
    target.onDidDispose(self.dispose),
    ...addActions(target, self),
  ];
  attached.set(target, self);
  scheduler.changed();
  return self;
}

/** Only a standalone editor takes actions. They appear in its command palette. */
function addActions(target: editor.ICodeEditor, commands: MonacoRedline): IDisposable[] {
  if (!('addAction' in target)) return [];
  return ACTIONS.map(([name, label]) =>
    (target as editor.IStandaloneCodeEditor).addAction({
      id: `anchorline.${name}`,
      label: `Redline: ${label}`,
      run: () => void commands[name](),
    }),
  );
}
