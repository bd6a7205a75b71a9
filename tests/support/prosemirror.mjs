// A schema with one of everything, and a short way to write its documents.

import { Schema } from 'prosemirror-model';
import { schema as basic } from 'prosemirror-schema-basic';
import { addListNodes } from 'prosemirror-schema-list';

const holding = (tag, content, more) => ({ content, toDOM: () => [tag, 0], parseDOM: [{ tag }], ...more });

export function makeSchema() {
  return new Schema({
    nodes: addListNodes(basic.spec.nodes, 'paragraph block*', 'block')
      .update('doc', { content: 'block+', attrs: { language: { default: 'en' } } })
      .update('paragraph', { ...basic.spec.nodes.get('paragraph'), attrs: { align: { default: null } } })
      .append({
        table: holding('table', 'table_row+', { group: 'block', toDOM: () => ['table', ['tbody', 0]] }),
        table_row: holding('tr', 'table_cell+'),
        table_cell: holding('td', 'block+', { isolating: true }),
        footnote: holding('small', 'text*', { group: 'inline', inline: true, atom: true }),
      }),
    marks: basic.spec.marks.append({ highlight: { attrs: { colour: { default: 'gold' } }, toDOM: () => ['mark', 0] } }),
  });
}

export function builders(schema) {
  const inline = (parts) => parts.map((part) => (typeof part === 'string' ? schema.text(part) : part));
  const node =
    (name, attrs) =>
    (...parts) =>
      schema.node(name, attrs, inline(parts));
  const p = node('paragraph');
  const blocks = (parts) => parts.map((part) => (typeof part === 'string' ? p(part) : part));
  const holder =
    (name, attrs) =>
    (...parts) =>
      schema.node(name, attrs, blocks(parts));
  const [li, td] = [holder('list_item'), holder('table_cell')];
  const items = (parts) => parts.map((part) => (typeof part === 'string' ? li(part) : part));
  return {
    node,
    holder,
    p,
    li,
    doc: holder('doc'),
    quote: holder('blockquote'),
    h: (level, text) => node('heading', { level })(text),
    code: node('code_block'),
    ol: (...parts) => schema.node('ordered_list', null, items(parts)),
    ul: (...parts) => schema.node('bullet_list', null, items(parts)),
    table: (...rows) => node('table')(...rows.map((cells) => node('table_row')(...cells.map((cell) => td(cell))))),
    image: (src) => schema.node('image', { src }),
    marked: (name, text, attrs) => schema.text(text, [schema.mark(name, attrs)]),
  };
}

export const CLAUSES = [
  'The Supplier shall deliver the goods to the premises within thirty days of the order.',
  'Each invoice is payable in euros by bank transfer, without any deduction or set-off.',
  'Neither party may disclose confidential information unless a court requires it to do so.',
  'This agreement is governed by the laws of Ireland, whose courts have sole jurisdiction.',
  'Notices must be given in writing and sent by registered post to the address above.',
  'Risk passes to the Customer on delivery, and title passes once payment has been made in full.',
  'A waiver of any right takes effect only if it is signed by an authorised officer.',
  'Either side can end the contract by giving ninety days of warning before its anniversary.',
];
