// Pipe tables and tab-separated ones, in which many cells are equal or empty.
import { pick, type Random } from '../../random.js';
import { changesTo, dealer, drop, put, some } from './changes.js';
import { type Change, childrenOf, type Kind, type Model, thing } from './model.js';
import { LAST_ID, readTable, within } from './readers.js';

const ROWS = 'Bolt Nut Screw Washer Rivet Hinge Clamp Spring Pin Hook Nail Bracket Latch Peg';
const COLUMNS = 'Price Qty Tax Stock Q1 Q2 Q3 Size Weight Bin';
const CELLS = ['', '0', '10', '40', 'yes', 'no', '55', '200'];
/** One cell of each new row or column, so that it cannot be a deleted one under another name. */
const NOVEL = '7';
const TITLE = '# Parts\n\n';

type Style = 'plain' | 'padded' | 'tabs';

function write(grid: string[][], style: Style): string {
  if (style === 'tabs') return grid.map((row) => `${row.join('\t')}\n`).join('');
  const [head = [], ...rows] = grid;
  const widths = head.map((_, i) => (style === 'padded' ? Math.max(3, ...grid.map((row) => row[i]?.length ?? 0)) : 0));
  const line = (row: string[]) => `| ${row.map((cell, i) => cell.padEnd(widths[i] ?? 0)).join(' | ')} |\n`;
  return TITLE + [head, widths.map((width) => '-'.repeat(width || 3)), ...rows].map(line).join('');
}

function table(random: Random, style: Style, hasIds: boolean): ReturnType<Kind> {
  const [rowName, columnName] = [dealer(random, ROWS), dealer(random, COLUMNS)];
  const usual = some(random, 2, 4, () => pick(random, CELLS));
  const keys = (hasIds ? ['ID', 'Item'] : ['Item']).map((name) => thing('columns', name));
  const columns = some(random, 2, 4, () => thing('columns', columnName()));
  const rowsOf = (model: Model) => childrenOf(model, 'body');
  const newRow = (model: Model, id: number) => {
    const name = rowName();
    const cells = Object.fromEntries(childrenOf(model, 'columns').map((column) => [column.id, pick(random, usual)]));
    return thing('body', name, { ...cells, 'columns/Item': name, 'columns/ID': `${id}` });
  };
  const nextId = (model: Model) =>
    Math.max(LAST_ID, ...rowsOf(model).map((row) => Number(row.values['columns/ID']))) + 1;
  const rows = changesTo(random, 'body', (_, model) => {
    const row = newRow(model, nextId(model));
    row.values[pick(random, columns).id] = NOVEL;
    return [row];
  });
  const { on } = changesTo(random, 'columns', () => []);
  const holdsData = ({ id }: { id: string }) => keys.every((key) => key.id !== id);
  const somewhere = (model: Model) => keys.length + Math.floor(random() * (childrenOf(model, 'columns').length - 1));

  const sort = on(
    () => true,
    (model, { id }) => {
      const sorted = rowsOf(model).sort((a, b) => (a.values[id] ?? '').localeCompare(b.values[id] ?? '', 'en'));
      for (const row of sorted) put(model, row, 'body');
    },
  );
  const reverse: Change = (model) => {
    for (const row of rowsOf(model)) put(model, row, 'body', 0);
  };
  const addColumn: Change = (model) => {
    const column = thing('columns', columnName());
    put(model, column, 'columns', somewhere(model));
    for (const row of rowsOf(model)) row.values[column.id] = pick(random, usual);
    pick(random, rowsOf(model)).values[column.id] = NOVEL;
  };
  const moveColumn = on(holdsData, (model, column) => put(model, column, 'columns', somewhere(model)));
  const disputed = pick(random, columns).id;
  return {
    base: [...keys, ...columns, ...some(random, 2, 6, (i) => newRow(columns, LAST_ID - i)).reverse()],
    render(model) {
      const head = childrenOf(model, 'columns');
      const ids = rowsOf(model).map(({ values }) => values['columns/ID'] ?? '');
      const cells = rowsOf(model).map(({ values }, i) => {
        // In an answer, each side may have added a row with the same id.
        const rowId = ids.indexOf(ids[i] ?? '') < i ? `${nextId(model)}` : ids[i];
        return head.map(({ id }) => (id === 'columns/ID' ? rowId : values[id]) ?? '');
      });
      return write([head.map(({ name }) => name), ...cells], style);
    },
    read: style === 'tabs' ? readTable : within(TITLE, '', readTable),
    restructurings: [sort, reverse, rows.add, rows.remove, rows.move, addColumn, moveColumn, on(holdsData, drop)],
    edits: columns.map(({ id }) => rows.edit(id, CELLS)),
    rivalries: [
      ...rows.rivalries(disputed, CELLS),
      (ours, theirs) => {
        on(({ id }) => id === disputed, drop)(ours);
        rows.edit(disputed, CELLS)(theirs);
      },
      // The first month is dropped, and a new last one has the same values.
      (ours, theirs) => {
        const [first, last] = [childrenOf(ours, 'columns')[keys.length]?.id ?? '', thing('columns', columnName())];
        put(ours, last, 'columns');
        for (const { values } of rowsOf(ours)) values[last.id] = values[first] ?? '';
        on(({ id }) => id === first, drop)(ours);
        rows.edit(first, CELLS)(theirs);
      },
    ],
  };
}

export const TABLES: Record<string, Kind> = {
  table: (random) => table(random, 'plain', false),
  'padded-table': (random) => table(random, 'padded', false),
  'table-with-ids': (random) => table(random, pick(random, ['plain', 'padded']), true),
  'tab-table': (random) => table(random, 'tabs', random() < 0.3),
};
