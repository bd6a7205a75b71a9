// All that the plugin shows in one editor.
import type { editor } from 'monaco-editor';
import { markAround, pointClass } from '../clicks.js';
import type { Clicked, Picked } from '../redline.js';
import type { LiveMark } from '../types.js';
import { Controls } from './controls.js';
import { Decorations } from './decorations.js';
import { draw } from './draw.js';
import { CURRENT_CLASS, Style } from './style.js';
import type { Text } from './text.js';
import { Zones } from './zones.js';

export class Picture {
  readonly #decorations: Decorations;
  readonly #zones: Zones;
  readonly #style: Style;
  readonly #controls: Controls;

  constructor(target: editor.ICodeEditor) {
    this.#decorations = new Decorations(target);
    this.#zones = new Zones(target);
    this.#style = new Style(target);
    this.#controls = new Controls(target);
  }

  paint(marks: LiveMark[], original: string, text: Text, picked?: Picked, buttons?: HTMLElement): void {
    const { decorations, zones } = draw(marks, original, text, picked);
    this.#controls.hide();
    this.#style.apply();
    this.#decorations.set(decorations);
    this.#zones.set(zones);
    const mark = picked?.mark;
    if (!mark || !buttons) return;
    const struck = mark.start === mark.end ? this.#zones.find(`.${CURRENT_CLASS}.${pointClass(mark)}`) : undefined;
    this.#controls.show(buttons, struck);
    // They may need a line of their own.
    if (struck) this.#zones.layOut();
  }

  /** The mark under the pointer. A zone lies beneath the lines, so its element is never the target. */
  markAt({ target, event }: editor.IEditorMouseEvent): Omit<Clicked, 'offset'> | undefined {
    const { viewZoneId } = ('detail' in target ? target.detail : {}) as { viewZoneId?: string };
    const mark = markAround(viewZoneId ? this.#zones.markIn(viewZoneId) : target.element);
    const box = target.element?.getBoundingClientRect();
    return mark && box ? { ...mark, isAtEnd: event.browserEvent.clientX > box.left + box.width / 2 } : mark;
  }

  hideControls(): void {
    this.#controls.hide();
  }

  layOut(): void {
    this.#style.apply();
    this.#zones.layOut();
  }

  clear(): void {
    this.#controls.hide();
    this.#decorations.set([]);
    this.#zones.set([]);
  }

  remove(): void {
    this.clear();
    this.#style.remove();
  }
}
