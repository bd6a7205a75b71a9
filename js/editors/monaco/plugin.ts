import type { editor, IDisposable } from 'monaco-editor';
import { text as checkText, reject } from '../../base/arguments.js';
import { Baseline } from '../baseline.js';
import { readConfig } from '../config.js';
import type { Redline } from '../redline.js';
import { Scheduler } from '../scheduler.js';
import type { LiveChange, LiveMark, RedlineOptions } from '../types.js';
import { Decorations } from './decorations.js';
import { draw } from './draw.js';
import { Style } from './style.js';
import { normalize, Text } from './text.js';
import { Zones } from './zones.js';

/** A live redline on one editor. The commands need no `this`, and return false if there was nothing to do. */
export interface MonacoRedline extends IDisposable {
  /** Puts the cursor at the next change, going round at the end. */
  nextChange(): boolean;
  previousChange(): boolean;
  /** Makes the change at the cursor in the original too. The editor's text stays as it is. */
  acceptChange(): boolean;
  /** Undoes the change at the cursor, as one step in the editor's history. */
  rejectChange(): boolean;
  setOriginal(original: string): void;
  /** The original with the changes accepted so far, with the line ends of the editor's model. */
  getOriginal(): string;
}

const ACTIONS = [
  ['nextChange', 'Go to Next Change'],
  ['previousChange', 'Go to Previous Change'],
  ['acceptChange', 'Accept Change'],
  ['rejectChange', 'Reject Change'],
] as const;

/** What the editor's events give as the source of the plugin's edits and cursor moves. */
const SOURCE = 'anchorline';

const attached = new WeakMap<editor.ICodeEditor, MonacoRedline>();

/** Shows an editor's text as a redline against `config.original`, in place of any redline that it already has. */
export function redline(target: editor.ICodeEditor, config: { original: string } & RedlineOptions): MonacoRedline {
  if (typeof target?.changeViewZones !== 'function') reject('target', 'a Monaco code editor', target);
  const { original, options, onError } = readConfig(config, checkText);
  attached.get(target)?.dispose();

  const [decorations, zones, style] = [new Decorations(target), new Zones(target), new Style(target)];
  let baseline = new Baseline(normalize(original), options);
  let shown: { changes: Redline; text: Text } | undefined;
  let isHighlighting = false;
  let isComposing = target.inComposition;

  const scheduler = new Scheduler({
    update() {
      const model = target.getModel();
      if (!model) return;
      const text = new Text(model);
      shown = { text, changes: baseline.compare(text.value) };
      paint(shown.changes.marks, text);
    },
    preview() {
      const model = target.getModel();
      const text = model && new Text(model);
      const marks = text && baseline.preview(text.value);
      if (marks) paint(marks, text);
      return Boolean(marks);
    },
    isComposing: () => isComposing,
    onError(error) {
      clear();
      onError(error);
    },
  });

  function paint(marks: LiveMark[], text: Text, steppedTo?: LiveChange): void {
    isHighlighting = steppedTo !== undefined;
    const drawing = draw(marks, baseline.text, text, steppedTo);
    style.apply();
    decorations.set(drawing.decorations);
    zones.set(drawing.zones);
  }

  function layOut(): void {
    style.apply();
    zones.layOut();
  }

  function clear(): void {
    shown = undefined;
    decorations.set([]);
    zones.set([]);
  }

  function setOriginal(text: string): void {
    baseline = new Baseline(normalize(checkText('original', text)), options);
    scheduler.changed();
  }

  /** The redline, brought up to date, and the cursor's offset in it. */
  function current() {
    const position = scheduler.flush() && target.getPosition();
    return position && shown ? { ...shown, cursor: shown.text.offset(position) } : undefined;
  }

  function step(direction: 1 | -1): boolean {
    const now = current();
    const mark = now?.changes.step(now.cursor, direction);
    if (!now || !mark) return false;
    const position = now.text.position(mark.start);
    target.setPosition(position, SOURCE);
    paint(now.changes.marks, now.text, mark.change);
    // A line can be on screen while the zone above it is not.
    if (mark.block) target.revealPositionInCenter(position);
    else target.revealPositionInCenterIfOutsideViewport(position);
    return true;
  }

  const self: MonacoRedline = {
    nextChange: () => step(1),
    previousChange: () => step(-1),
    acceptChange() {
      const now = current();
      const change = now?.changes.at(now.cursor);
      if (!now || !change) return false;
      setOriginal(now.changes.accept(change));
      return true;
    },
    rejectChange() {
      const now = current();
      const change = now?.changes.at(now.cursor);
      // A read-only editor refuses the undo stop.
      if (!now || !change || !target.pushUndoStop()) return false;
      const edits = now.changes.reject(change).map((edit) => ({ range: now.text.range(edit), text: edit.text }));
      return target.executeEdits(SOURCE, edits) && target.pushUndoStop();
    },
    setOriginal,
    getOriginal: () => baseline.text.replaceAll('\n', target.getModel()?.getEOL() ?? '\n'),
    dispose() {
      if (attached.get(target) !== self) return;
      attached.delete(target);
      scheduler.dispose();
      for (const listener of listeners) listener.dispose();
      clear();
      style.remove();
    },
  };

  const listeners = [
    target.onDidChangeModelContent(({ isFlush }) => {
      // `setValue` drops the decorations but not the zones.
      if (isFlush) zones.set([]);
      scheduler.changed();
    }),
    target.onDidChangeCursorPosition(({ source }) => {
      // Through the scheduler, since an edit moves the cursor too, and then what is shown is out of date.
      if (isHighlighting && source !== SOURCE) scheduler.changed();
    }),
    target.onDidChangeModel(() => {
      isComposing = false;
      clear();
      scheduler.changed();
    }),
    target.onDidCompositionStart(() => {
      isComposing = true;
    }),
    target.onDidCompositionEnd(() => {
      isComposing = false;
    }),
    target.onDidChangeConfiguration(layOut),
    target.onDidChangeModelOptions(layOut),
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
