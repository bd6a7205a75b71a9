// Starts the editors page: one contract in three editors, each with its own buttons.
import original from '../../tests/fixtures/contract/v1.md';
import text from '../../tests/fixtures/contract/v2.md';
import { copyOf, onAction, part } from '../dom.js';
import { mountCodeMirror } from './codemirror.js';
import { mountMonaco } from './monaco.js';
import type { Commands, Mount } from './pane.js';
import { mountProseMirror } from './prosemirror.js';

const EDITORS: Record<string, Mount> = {
  CodeMirror: mountCodeMirror,
  ProseMirror: mountProseMirror,
  Monaco: mountMonaco,
};

const NOTHING_TO_DO: Record<keyof Commands, string> = {
  previousChange: 'There is no change to go to.',
  nextChange: 'There is no change to go to.',
  acceptChange: 'Put the cursor in a change first, or press Next.',
  rejectChange: 'Put the cursor in a change first, or press Next.',
  undo: 'There is nothing to undo.',
  setOriginal: '',
};

for (const [name, mount] of Object.entries(EDITORS)) {
  const pane = copyOf('pane');
  pane.ariaLabel = name;
  part('h2', pane).textContent = name;
  part('code', pane).textContent = `anchorline/${name.toLowerCase()}`;
  part('.panes', document).append(pane);

  const [host, status] = [part('.host', pane), part(':scope > [role="status"]', pane)];
  const { commands, focus } = mount(host, { original, text, label: `The contract in ${name}` });
  for (const action of Object.keys(commands) as (keyof Commands)[]) {
    onAction(pane, action, () => {
      status.textContent = commands[action]() ? '' : NOTHING_TO_DO[action];
      focus();
    });
  }
  for (const event of ['keydown', 'pointerdown']) host.addEventListener(event, () => status.replaceChildren(), true);
}
