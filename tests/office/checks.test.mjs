// The checks themselves: each passes a redline written by hand, and fails it once it is broken.

import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { Zip, ZipPassThrough, zipSync } from 'fflate';
import { CHECKS, faultsIn } from './checks.mjs';
import {
  by,
  del,
  FIELD,
  fieldMark,
  gone,
  ins,
  item,
  MADE_BOLD,
  mark,
  NOTE,
  p,
  picture,
  row,
  run,
  withBody,
  zipped,
} from './handmade.mjs';
import { needsToolFor } from './needs.mjs';
import { applied, tracked } from './reviewers.mjs';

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
  [
    'a deleted cell with its words kept',
    '<w:tc>',
    `<w:tc><w:tcPr><w:cellDel ${by(40)}/></w:tcPr>`,
    { xml: /accept/, rules: /tracked row or cell/ },
  ],
  [
    'a range with no reference',
    NOTE,
    `<w:commentRangeStart w:id="0"/>${NOTE}<w:commentRangeEnd w:id="0"/>`,
    { rules: /no reference/ },
  ],
  ['a reference with no range', NOTE, `${NOTE}<w:r><w:commentReference w:id="0"/></w:r>`, { rules: /no range/ }],
  ['a lost bookmark', 'QUOTE x', 'REF x ', { rules: /bookmark x is missing/ }],
  ['a change under another name', by(2), by(2).replace('"A"', '"B"'), { authors: /"45" is no longer added by A/ }],
  ['a change at another time', by(1), by(1).replace('2026', '2025'), { authors: /"30" is no longer removed/ }],
  ['a part written again', '</w:numbering>', ' </w:numbering>', { parts: /numbering.xml was rewritten/ }],
];

const [before, after] = [zipped(0), zipped(1)];
const faultsOf = (check, ...damage) =>
  faultsIn([{ name: '', before, after, kept: [zipped(2)], redline: zipped(2, ...damage) }], check);

describe('the checks', { concurrency: true }, () => {
  for (const check of Object.keys(CHECKS).filter((each) => !['zip', 'comments'].includes(each))) {
    test(`${check} passes a right redline and fails broken ones`, needsToolFor(check), async () => {
      const kind = check.replace('-new', '');
      const broken = BROKEN.filter(([, , , messages]) => kind in messages);
      const [none, ...found] = await Promise.all([
        faultsOf(check),
        ...broken.map(([, right, wrong]) => faultsOf(check, right, wrong)),
      ]);
      assert.deepEqual(none, []);
      for (const [index, [fault, , , messages]] of broken.entries()) {
        assert.match(found[index].join('\n'), messages[kind], `${fault}: ${found[index].join('\n') || 'not seen'}`);
      }
    });
  }

  test('zip fails an entry that was stored as a stream', () => {
    const chunks = [];
    const zip = new Zip((_, chunk) => chunks.push(chunk));
    const entry = new ZipPassThrough('picture.png');
    zip.add(entry);
    entry.push(after, true);
    zip.end();
    assert.match(CHECKS.zip({ redline: Buffer.concat(chunks) }).join(), /picture.png is stored without/);
    assert.deepEqual(CHECKS.zip({ redline: zipSync({ 'picture.png': after }, { level: 0 }) }), []);
  });

  test("comments and authors fail a reviewer's lost comment and unsigned word", () => {
    const base = withBody(p(run('Pay the whole sum now.')));
    const edit = (kind) => [{ kind, at: 0, index: 0, author: 'Ann' }];
    const commented = tracked(base, edit('comment'));
    assert.deepEqual(CHECKS.comments({ redline: commented, kept: [commented, commented] }), []);
    assert.match(CHECKS.comments({ redline: base, kept: [commented] }).join(), /lost: Ann.*on "the"/);
    assert.match(CHECKS.comments({ redline: commented, kept: [base] }).join(), /extra/);
    assert.match(CHECKS.authors({ redline: applied(base, edit('reword')), isSigned: true }).join(), /of Ann's/);
  });
});
