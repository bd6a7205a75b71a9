// Gives Node as much of a page as ProseMirror's view needs. Import it before the editor.

import { JSDOM } from 'jsdom';

const { window } = new JSDOM('<!doctype html><body>', { pretendToBeVisual: true });
const { document, getComputedStyle, requestAnimationFrame, cancelAnimationFrame } = window;
Object.assign(globalThis, { window, document, getComputedStyle, requestAnimationFrame, cancelAnimationFrame });
globalThis.navigator ??= window.navigator;
