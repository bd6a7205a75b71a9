// Importing this defines <anchorline-viewer>. On a server it does nothing.

import { AnchorlineViewer } from './viewer/element.js';

export type { ChangeEntry } from './redline/entry.js';
export type { PagePainter } from './viewer/pages/painter.js';
export { AnchorlineViewer };

declare global {
  interface HTMLElementTagNameMap {
    'anchorline-viewer': AnchorlineViewer;
  }
}

if (globalThis.customElements && !customElements.get('anchorline-viewer')) {
  customElements.define('anchorline-viewer', AnchorlineViewer);
}
