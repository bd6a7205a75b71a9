// Runs inside the page, around one editor.
import type { Pair } from '../workloads.js';

/** An editor that takes Enter, Backspace, a paste, and Control+Z to undo that. */
export interface Subject {
  /** Matches the elements that mark inserted text. */
  inserted: string;
  /** How many paragraph breaks in view are marked as new. Default: the redline's signs are counted. */
  countBreaks?(): number;
  /** Puts the cursor at an offset of the text, in view and with the focus. */
  place(offset: number): void;
}

export interface Keystroke {
  /** Until what the key did is in the page, marked, and the page is laid out. */
  laidOut: number;
  /** Until the frame that shows it has been drawn. */
  painted: number;
}

export interface Probe {
  open(texts: Pair): void;
  /** Gets ready to time the next key, which adds a digit or a paragraph break. */
  arm(offset: number, adds: 'digit' | 'break'): Promise<void>;
  result?: Promise<Keystroke>;
}

declare global {
  var editorProbe: Probe;
}

/** The documents have no digits. */
const TYPED = /\d/;
const GIVE_UP_MS = 5000;
/** Lets the editor finish scrolling and measuring, and leaves keystrokes about as far apart as a fast typist's. */
const SETTLE_MS = 60;

const afterFrame = () =>
  new Promise<void>((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve();
    requestAnimationFrame(() => port2.postMessage(null));
  });

export function measure(mount: (host: HTMLElement, texts: Pair) => Subject): void {
  const host = document.body.appendChild(document.createElement('div'));
  host.style.cssText = 'height: 800px; width: 900px; overflow: auto; font: 14px/20px monospace';
  let subject: Subject;
  let pressed = 0;
  addEventListener('keydown', () => (pressed = performance.now()), { capture: true });
  const countBreaks = () => subject.countBreaks?.() ?? host.querySelectorAll('.anchorline-split').length;
  const hasDigit = () =>
    [...host.querySelectorAll(subject.inserted)].some((mark) => TYPED.test(mark.textContent ?? ''));

  globalThis.editorProbe = {
    open(texts) {
      subject = mount(host, texts);
    },
    async arm(offset, adds) {
      subject.place(offset);
      do await new Promise((resolve) => setTimeout(resolve, SETTLE_MS));
      while (hasDigit());
      const breaks = countBreaks();
      const isMarked = adds === 'digit' ? hasDigit : () => countBreaks() > breaks;
      this.result = new Promise((resolve, reject) => {
        setTimeout(() => reject(new Error('The keystroke was never marked')), GIVE_UP_MS);
        const observer = new MutationObserver(async () => {
          if (!isMarked()) return;
          observer.disconnect();
          host.getBoundingClientRect();
          const laidOut = performance.now() - pressed;
          await afterFrame();
          resolve({ laidOut, painted: performance.now() - pressed });
        });
        observer.observe(host, { subtree: true, childList: true, characterData: true, attributes: true });
      });
    },
  };
}
