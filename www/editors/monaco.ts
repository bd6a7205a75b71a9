import { redline } from 'anchorline/monaco';
// The editor's core, without its languages and their workers.
import { editor } from 'monaco-editor/editor';
import 'monaco-editor/features/wordOperations/register';
import type { Mount } from './pane.js';

export const mountMonaco: Mount = (host, { original, text, label, onChanges }) => {
  const dark = matchMedia('(prefers-color-scheme: dark)');
  const theme = () => (dark.matches ? 'vs-dark' : 'vs');
  const { fontFamily, fontSize, lineHeight } = getComputedStyle(host);
  const view = editor.create(host, {
    value: text,
    ariaLabel: label,
    theme: theme(),
    fontFamily,
    fontSize: Number.parseFloat(fontSize),
    lineHeight: Number.parseFloat(lineHeight),
    automaticLayout: true,
    wordWrap: 'on',
    lineNumbers: 'off',
    lineDecorationsWidth: 14,
    folding: false,
    minimap: { enabled: false },
    padding: { top: 12, bottom: 12 },
    renderLineHighlight: 'none',
    scrollBeyondLastLine: false,
    scrollbar: { alwaysConsumeMouseWheel: false },
    tabFocusMode: true,
  });
  dark.addEventListener('change', () => editor.setTheme(theme()));

  const review = redline(view, { original, controls: true, onChanges });
  return {
    focus: () => view.focus(),
    isEdited: () => view.getValue() !== text,
    hasAccepted: () => review.getOriginal() !== original,
    commands: {
      previousChange: review.previousChange,
      nextChange: review.nextChange,
      acceptChange: review.acceptChange,
      rejectChange: review.rejectChange,
      undo() {
        const version = view.getModel()?.getVersionId();
        view.trigger('button', 'undo', null);
        return view.getModel()?.getVersionId() !== version;
      },
    },
    review,
  };
};
