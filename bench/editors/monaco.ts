import { redline } from 'anchorline/monaco';
import { editor } from 'monaco-editor/editor';
import { measure } from './probe.js';

measure((host, texts) => {
  const view = editor.create(host, { value: texts.new, wordWrap: 'on', minimap: { enabled: false } });
  redline(view, { original: texts.old });
  return {
    inserted: '.anchorline-inserted',
    place(offset) {
      const position = (view.getModel() as editor.ITextModel).getPositionAt(offset);
      view.focus();
      view.setPosition(position);
      view.revealPositionInCenter(position, editor.ScrollType.Immediate);
    },
  };
});
