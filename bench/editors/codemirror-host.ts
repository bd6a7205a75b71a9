import { deleteCharBackward, history, historyKeymap, insertNewline } from '@codemirror/commands';
import type { Extension } from '@codemirror/state';
import { EditorView, keymap } from '@codemirror/view';
import { measure, type Subject } from './probe.js';

export function measureCodeMirror(
  marks: Pick<Subject, 'inserted' | 'countBreaks'>,
  extension: (original: string) => Extension,
): void {
  measure((parent, texts) => {
    const height = EditorView.theme({ '&': { height: '100%' } });
    const keys = keymap.of([
      { key: 'Enter', run: insertNewline },
      { key: 'Backspace', run: deleteCharBackward },
      ...historyKeymap,
    ]);
    const extensions = [EditorView.lineWrapping, height, history(), keys, extension(texts.old)];
    const view = new EditorView({ parent, doc: texts.new, extensions });
    return {
      ...marks,
      place(anchor) {
        view.focus();
        view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: 'center' }) });
      },
    };
  });
}
