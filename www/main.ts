// Wires the page's controls to its views.
import { find } from './dom.js';
import { Editor } from './editor.js';
import exampleOriginal from './example/original.md';
import exampleRevised from './example/revised.md';
import exampleSecond from './example/second-revision.md';
import { oldestFirst, readText, type Source } from './files.js';
import { mergeView, narrowScreen, redlineView, type View } from './views.js';

/** Longer than the gap between keystrokes, so that a long document is not redrawn for each one. */
const TYPING_PAUSE_MS = 150;
const EMPTY: Source = { text: '', description: '' };
const EXAMPLE = 'example';

const compareMode = find('#compare', HTMLInputElement);
const mergeMode = find('#merge', HTMLInputElement);
const problem = find('#problem', HTMLElement);
const summary = find('#summary', HTMLElement);
const result = find('#result', HTMLElement);

const listeners = { onEdit: drawAfterPause, onFiles: open };
const original = new Editor('original', 'Original', listeners);
const revised = new Editor('revised', 'Revised', listeners);
const second = new Editor('second', 'Second revision', listeners);
const editors = [original, revised, second];
let pendingDraw: ReturnType<typeof setTimeout> | undefined;

function currentView(): View {
  if (!mergeMode.checked) {
    if (original.text || revised.text) return redlineView(original.text, revised.text);
    return { summary: 'Add two texts to compare them', content: [] };
  }
  if (revised.text && second.text) return mergeView(original.text, revised.text, second.text);
  return { summary: 'Add two revisions of the original to merge them', content: [] };
}

function draw(): void {
  clearTimeout(pendingDraw);
  second.root.hidden = !mergeMode.checked;
  for (const part of [problem, summary, result]) part.replaceChildren();
  try {
    const view = currentView();
    summary.textContent = view.summary;
    for (const part of view.content) result.append(part);
  } catch (error) {
    showProblem(error);
  }
}

function drawAfterPause(): void {
  clearTimeout(pendingDraw);
  pendingDraw = setTimeout(draw, TYPING_PAUSE_MS);
}

function showProblem(error: unknown): void {
  problem.textContent = error instanceof Error ? error.message : String(error);
}

function fill(sources: Source[]): void {
  for (const [i, editor] of editors.entries()) editor.source = sources[i] ?? EMPTY;
  draw();
}

function showExample(): void {
  const texts = [exampleOriginal, exampleRevised, ...(mergeMode.checked ? [exampleSecond] : [])];
  fill(texts.map((text) => ({ text, description: EXAMPLE })));
}

function exampleIsShown(): boolean {
  const isExample = (editor: Editor) => editor.source.description === EXAMPLE;
  return isExample(original) && isExample(revised) && (isExample(second) || !second.text);
}

/** One file goes into `target`; two or three replace every text. If any is refused, nothing changes. */
async function open(files: File[], target: Editor | undefined): Promise<void> {
  try {
    if (files.length > editors.length) {
      throw new Error(`That is ${files.length} files. Drop two to compare them, or three to merge them.`);
    }
    const [first, ...rest] = await Promise.all(oldestFirst(files).map(readText));
    if (!first) return;
    if (rest.length > 0) {
      (files.length === editors.length ? mergeMode : compareMode).checked = true;
      fill([first, ...rest]);
    } else {
      (target ?? vacantEditor()).source = first;
      draw();
    }
  } catch (error) {
    showProblem(error);
  }
}

/** Where a file dropped beside the boxes goes: never over the user's own text. */
function vacantEditor(): Editor {
  const vacant = editors.find(({ root, source }) => !root.hidden && (!source.text || source.description === EXAMPLE));
  if (!vacant) throw new Error('Drop the file on the text that it should replace.');
  return vacant;
}

function acceptDrops(): void {
  const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes('Files');
  document.addEventListener('dragover', (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    document.body.classList.add('dragging');
  });
  document.addEventListener('dragleave', () => document.body.classList.remove('dragging'));
  document.addEventListener('drop', (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    document.body.classList.remove('dragging');
    const target = editors.find(({ root }) => event.composedPath().includes(root));
    void open([...(event.dataTransfer?.files ?? [])], target);
  });
}

function onClick(selector: string, action: () => void): void {
  find(selector, HTMLButtonElement).addEventListener('click', action);
}

find('#editors', HTMLElement).append(...editors.map(({ root }) => root));
find('#modes', HTMLElement).addEventListener('change', () => (exampleIsShown() ? showExample() : draw()));
onClick('#swap', () => fill([revised.source, original.source, second.source]));
onClick('#example', showExample);
onClick('#clear', () => fill([]));
narrowScreen.addEventListener('change', draw);
acceptDrops();
showExample();
