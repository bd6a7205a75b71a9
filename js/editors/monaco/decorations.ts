// Marks within the editor's lines.
import type { editor, IRange } from 'monaco-editor';

export interface Decoration extends editor.IModelDeltaDecoration {
  /** Decorations with the same key and range look the same. */
  key: string;
}

const placed = (key: string, range: IRange | null | undefined) =>
  `${range?.startLineNumber}:${range?.startColumn}-${range?.endLineNumber}:${range?.endColumn} ${key}`;

/** The decorations of one editor. Monaco wraps a line afresh when its injected text is set, so only news is passed on. */
export class Decorations {
  readonly #editor: editor.ICodeEditor;
  #keys = new Map<string, string>();

  constructor(target: editor.ICodeEditor) {
    this.#editor = target;
  }

  set(decorations: Decoration[]): void {
    const model = this.#editor.getModel();
    const present = new Map([...this.#keys].map(([id, key]) => [placed(key, model?.getDecorationRange(id)), id]));
    const keys = new Map<string, string>();
    const added = decorations.filter(({ key, range }) => {
      const id = present.get(placed(key, range));
      if (id) keys.set(id, key);
      return !id;
    });
    const removed = [...this.#keys.keys()].filter((id) => !keys.has(id));
    // A decorations collection can only be replaced whole.
    const ids = this.#editor.deltaDecorations(removed, added);
    for (const [index, id] of ids.entries()) keys.set(id, added[index]?.key ?? '');
    this.#keys = keys;
  }
}
