// Starts the editors page: one contract in three editors, of which one shows at a time. Each keeps its own work.
import original from '../../tests/fixtures/contract/v1.md';
import text from '../../tests/fixtures/contract/v2.md';
import { copyOf, element, onAction, part } from '../dom.js';
import { mountCodeMirror } from './codemirror.js';
import { showChanges, unmarkRow } from './list.js';
import { mountMonaco } from './monaco.js';
import type { Commands, Editor, Mount } from './pane.js';
import { mountProseMirror } from './prosemirror.js';

const EDITORS: Record<string, Mount> = {
  CodeMirror: mountCodeMirror,
  ProseMirror: mountProseMirror,
  Monaco: mountMonaco,
};

const NOTHING_TO_DO: Record<keyof Commands, string> = {
  previousChange: 'There is no change to go to.',
  nextChange: 'There is no change to go to.',
  acceptChange: 'Click a change first, or press Next.',
  rejectChange: 'Click a change first, or press Next.',
  undo: 'There is nothing to undo.',
};

const DISCARD_QUESTION = 'You have changed this text. Rejecting all discards your own edits too. Go on?';

function start(pane: HTMLElement, name: string, mount: Mount): Editor {
  const [host, status, panel] = [part('.host', pane), part('[role="status"]', pane), part('.review', pane)];
  const editor: Editor = mount(host, {
    original,
    text,
    label: `The contract in ${name}`,
    onChanges: (changes) => showChanges(panel, editor.review, changes),
  });
  const { commands, review } = editor;
  for (const action of Object.keys(commands) as (keyof Commands)[]) {
    onAction(pane, action, () => {
      status.textContent = commands[action]() ? '' : NOTHING_TO_DO[action];
      editor.focus();
    });
  }
  onAction(panel, 'acceptAll', () => review.acceptAll());
  onAction(panel, 'rejectAll', () => (!editor.isEdited() || confirm(DISCARD_QUESTION)) && review.rejectAll());
  for (const event of ['keydown', 'pointerdown']) pane.addEventListener(event, () => status.replaceChildren(), true);
  // Any of these may pick another change than the row that is marked.
  for (const event of ['keydown', 'pointerdown', 'click'])
    part('.writing', pane).addEventListener(event, () => unmarkRow(panel), true);
  // The second half of a double click would land on the row that has moved up.
  panel.addEventListener('click', (event) => event.detail > 1 && event.stopPropagation(), true);
  return editor;
}

const started = new Map<string, Editor>();

const tabs = Object.entries(EDITORS).map(([name, mount]) => {
  const [button, pane] = [element('button', '', [name]), copyOf('pane')];
  pane.ariaLabel = name;
  part('code', pane).textContent = `anchorline/${name.toLowerCase()}`;
  part('.choice', document).append(button);
  part('main', document).append(pane);
  button.addEventListener('click', () => {
    for (const tab of tabs) [tab.button.ariaPressed, tab.pane.hidden] = [String(tab.pane === pane), tab.pane !== pane];
    // An editor measures its text as it starts, so it must be showing by then.
    if (!started.has(name)) started.set(name, start(pane, name, mount));
  });
  return { button, pane };
});
tabs[0]?.button.click();

addEventListener('beforeunload', (event) => {
  if ([...started.values()].some((editor) => editor.isEdited() || editor.hasAccepted())) event.preventDefault();
});
