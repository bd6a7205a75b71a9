// All that the plugin shows in one editor.
import type { editor } from 'monaco-editor';
import { markAround, pointClass } from '../clicks.js';
import type { Picked } from '../redline.js';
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
    const zone = mark.start === mark.end ? this.#zones.holding(`.${CURRENT_CLASS}.${pointClass(mark)}`) : undefined;
    this.#controls.show(buttons, zone);
  }

  /** The mark under the pointer. A zone lies beneath the lines, so its element is never the target. */
  markAt(target: editor.IMouseTarget): ReturnType<typeof markAround> {
    const { viewZoneId } = ('detail' in target ? target.detail : {}) as { viewZoneId?: string };
    return markAround(viewZoneId ? this.#zones.markIn(viewZoneId) : target.element);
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
