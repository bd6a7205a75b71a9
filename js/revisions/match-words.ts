// Finds the words of one text in another, in order. Both have lost their white space.

export interface Letters {
  text: string;
  /** Whether a word may start or end at this offset. */
  isEdge(at: number): boolean;
  /** Whether the word at this offset is the one to take, of several alike. */
  isPreferred?(at: number): boolean;
}

/** So many words of each text are weighed at once, which keeps the work linear. */
const WINDOW = 300;

function edges({ isEdge }: Letters, start: number, end: number): number[] {
  const found = [start];
  for (let at = start + 1; at <= end; at++) if (at === end || isEdge(at)) found.push(at);
  return found;
}

/**
 * Pairs off as many letters as it can, by whole words of `words`. Each may span several of `source`, which is cut
 * wherever pieces were put together. Gives the start of each pair in both, and its length.
 */
export function* matchWords(
  words: Letters,
  source: Letters,
  [start, end]: [number, number],
  [from, to]: [number, number],
): Generator<[word: number, source: number, length: number]> {
  const [rows, columns] = [edges(words, start, end), edges(source, from, to)];
  const columnAt = new Map(columns.map((at, index) => [at, index]));
  const all = rows.slice(1).map((stop, row) => words.text.slice(rows[row], stop));
  /** The column after the word, if it is found at this one. */
  const past = (row: number, column: number) => {
    const [word, at] = [all[row] as string, columns[column] as number];
    return source.text.startsWith(word, at) ? columnAt.get(at + word.length) : undefined;
  };

  for (let [row, column] = [0, 0]; row < all.length && column < columns.length - 1; ) {
    const [top, left] = [row, column];
    const [bottom, right] = [Math.min(all.length, top + WINDOW), Math.min(columns.length - 1, left + WINDOW)];
    const cell = (y: number, x: number) => (y - top) * (right - left + 1) + Math.min(x, right) - left;
    const scores = new Uint32Array(cell(bottom, right) + 1);
    const best = (y: number, x: number) => scores[cell(y, x)] as number;
    const paired = (y: number, x: number) => {
      const next = past(y, x);
      if (next === undefined) return -1;
      const bonus = source.isPreferred?.(columns[x] as number) ? 1 : 0;
      return (all[y] as string).length * WINDOW + bonus + best(y + 1, next);
    };
    for (let y = bottom - 1; y >= top; y--) {
      for (let x = right - 1; x >= left; x--)
        scores[cell(y, x)] = Math.max(paired(y, x), best(y + 1, x), best(y, x + 1));
    }
    // The far half of a window is weighed again, with more of what follows it in view.
    while (row < Math.min(bottom, top + WINDOW / 2) && column < Math.min(right, left + WINDOW / 2)) {
      if (paired(row, column) === best(row, column)) {
        yield [rows[row] as number, columns[column] as number, (all[row] as string).length];
        column = past(row++, column) as number;
      } else if (best(row, column + 1) > best(row + 1, column) || (best(row, column) === 0 && bottom === all.length))
        column++;
      else row++;
    }
  }
}
