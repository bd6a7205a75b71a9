import type { Extension } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import { measure } from './probe.js';

export function measureCodeMirror(inserted: string, extension: (original: string) => Extension): void {
  measure((parent, texts) => {
    const height = EditorView.theme({ '&': { height: '100%' } });
    const extensions = [EditorView.lineWrapping, height, extension(texts.old)];
    const view = new EditorView({ parent, doc: texts.new, extensions });
    return {
      inserted,
      place(anchor) {
        view.focus();
        view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: 'center' }) });
      },
    };
  });
}
