// The checks themselves: each passes a redline written by hand, and fails it once it is broken.

import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { CHECKS, faultsIn } from './checks.mjs';
import { by, run, ins, del, gone, p, mark, item, row, picture, fieldMark, MADE_BOLD, NOTE, FIELD, zipped } from './handmade.mjs';
import { needsToolFor } from './needs.mjs';

/** A fault, the right XML, the wrong XML, and what each check that must see it says. */
const BROKEN = [
  ['an untracked insertion', ins(2, run('45')), run('45'), { xml: /reject/, pandoc: /reject/, libreoffice: /reject/ }],
  ['a lost insertion', ins(2, run('45')), '', { xml: /accept/, pandoc: /accept/, libreoffice: /accept/ }],
  ['an untracked split', mark('ins', 3), '', { xml: /reject/, pandoc: /reject/ }],
  ['an untracked note', del(35, gone('Net')), '', { xml: /footnote/, pandoc: /Net/, libreoffice: /Net/ }],
  ['an untracked header', del(33, gone('Draft')), '', { xml: /header/, libreoffice: /Draft/ }],
  ['an untracked text box', 'Boxed', 'Caged', { xml: /Caged/, libreoffice: /Caged/ }],
  ['a row only emptied', `<w:del ${by(9)}/>`, '', { xml: /accept/ }],
  ['a row left behind', '</w:tbl>', `${row(p(''))}</w:tbl>`, { xml: /w:tr/, libreoffice: /<row>/ }],
  ['an item put in another list', item(1), item(2), { libreoffice: /1\. Second/ }],
  ['an empty paragraph left behind', mark('del', 4), '', { xml: /accept/ }],
  ['a space that Word would trim', '<w:t xml:space="preserve"> days', '<w:t> days', { xml: /45days/ }],
  ['untracked bold', MADE_BOLD, '', { xml: /reject.*formatting/ }],
  ['untracked centring', mark('del', 4), `<w:jc w:val="center"/>${mark('del', 4)}`, { xml: /reject.*formatting/ }],
  ['the wrong picture', picture('red'), picture('blue'), { xml: /reject/ }],
  ['w:t in a deletion', gone('30'), run('30'), { rules: /w:t inside/ }],
  ['a field code in a deletion', FIELD, del(40, FIELD), { rules: /w:instrText inside/ }],
  ['w:delText outside one', run('45'), gone('45'), { rules: /w:delText outside/ }],
  ['half a move', 'w:name="move"', 'w:name="other"', { rules: /lacks its source/ }],
  ['an open move range', '<w:moveToRangeEnd w:id="20"/>', '', { rules: /has no end/ }],
  ['an open field', fieldMark('end'), '', { rules: /field has no end/ }],
  ['half a field inserted', fieldMark('end'), ins(40, fieldMark('end')), { rules: /tracked in part/ }],
  ['an unknown list', item(1), item(3), { rules: /names no list/ }],
  ['an unknown style', item(1), '<w:pStyle w:val="Lost"/>', { rules: /Lost is not defined/ }],
  ['a cell with no paragraph', p(run('Kept')), '', { rules: /end with a paragraph/ }],
  ['a deleted row with a kept mark', mark('del', 8), '', { rules: /tracked row/ }],
  ['a note with no reference', NOTE, '', { rules: /one reference/ }],
  ['a picture with no type', 'Extension="svg"', 'Extension="png"', { rules: /no content type/ }],
  ['a picture that is not there', 'Target="red.svg"', 'Target="lost.svg"', { rules: /is missing/ }],
  ['a repeated id', by(2), by(32), { rules: /share an id/, validator: /unique/ }],
  ['a change with no author', by(2), 'w:id="2"', { validator: /author/ }],
  ['a part written again', '</w:numbering>', ' </w:numbering>', { parts: /numbering.xml was rewritten/ }],
];

const [before, after] = [zipped(0), zipped(1)];
const faultsOf = (check, ...damage) => faultsIn([{ name: '', before, after, redline: zipped(2, ...damage) }], check);

describe('the checks', { concurrency: true }, () => {
  for (const check of Object.keys(CHECKS)) {
    test(`${check} passes a right redline and fails broken ones`, needsToolFor(check), async () => {
      const broken = BROKEN.filter(([, , , messages]) => check in messages);
      const [none, ...found] = await Promise.all([
        faultsOf(check),
        ...broken.map(([, right, wrong]) => faultsOf(check, right, wrong)),
      ]);
      assert.deepEqual(none, []);
      for (const [index, [fault, , , messages]] of broken.entries()) {
        assert.match(found[index].join('\n'), messages[check], `${fault}: ${found[index].join('\n') || 'not seen'}`);
      }
    });
  }
});
