// Putting a rewrite back into a Word file.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { compare, parse, revisions } from 'anchorline';
import { editDocx, readDocx } from 'anchorline/docx';
import { contract, contractFile } from '../support/contract.mjs';
import { FILES, listed, rejected, rewrite } from '../support/negotiation.mjs';
import { needsShared, shared } from '../support/shared.mjs';
import { mainXml, paragraph, run, table, wordFile, wordFileOf } from '../support/word-file.mjs';

const marked = ({ text, marks }, wanted) =>
  marks.filter(({ type }) => type === wanted).map(({ start, end }) => text.slice(start, end));

for (const kind of ['', '-typed']) {
  test(`the contract${kind} takes a revision as Markdown, as a Doc and as its own text`, () => {
    const [before, after, markdown] = [
      contractFile(`v1${kind}.docx`),
      readDocx(contractFile(`v2${kind}.docx`)),
      contract('v2'),
    ];
    for (const revised of [markdown, parse(markdown), after, after.text]) {
      const { bytes, warnings } = editDocx(before, revised);
      const doc = readDocx(bytes);
      assert.deepEqual([doc.text, revisions(compare(after, doc)), warnings], [after.text, [], []]);
      assert.deepEqual(revisions(compare(readDocx(before), rejected(bytes))), []);
      const count = (wanted) => doc.trackedChanges.filter((change) => change.kind === wanted).length;
      assert.deepEqual([count('move-to'), count('format')], [3, 0]);
    }
  });
}

test("a file's own text changes nothing", () => {
  for (const path of FILES) {
    const bytes = readFileSync(path);
    const doc = readDocx(bytes);
    assert.deepEqual(revisions(compare(doc, doc.text)), [], path);
    const same = editDocx(bytes, doc.text);
    assert.deepEqual([readDocx(same.bytes), same.warnings], [doc, []], path);
  }
});

test('new words take the formatting of those that they replace, or else of those before them', () => {
  const file = wordFileOf(
    paragraph(run('The '), run('Buyer', '<w:b/>'), run(' pays within '), run('30 days', '<w:i/>'), run('.')),
  );
  const doc = readDocx(rewrite(file, { Buyer: 'Purchaser', days: 'days net', within: 'only within' }));
  assert.deepEqual(
    [marked(doc, 'bold').map((own) => own.trim()), marked(doc, 'italic')],
    [['Purchaser'], ['30 days net']],
  );
});

test('a new clause joins its list, and its number is not typed', () => {
  const file = contractFile('v1.docx');
  const bytes = rewrite(file, { '\n\n2.2 ': '\n\n2.2 The term may be extended once.\n\n2.3 ' });
  assert.deepEqual(listed(bytes), ['Anchorline insertion The term may be extended once.']);
  assert.match(readDocx(bytes).text, /\n\n2\.2 The term may be extended once\.\n\n2\.3 /);
});

test('a number that Word would not give is warned of', () => {
  const file = contractFile('v1.docx');
  const { warnings } = editDocx(
    file,
    readDocx(file).text.replace('\n\n2.2 ', '\n\n2.7 The term may be extended once.\n\n2.2 '),
  );
  assert.match(warnings.join(), /Word numbers some clauses in another way.*2\.7 The term/);
});

test('a field keeps its code when its result is edited, and goes with the last of its words', () => {
  const field = `<w:fldSimple w:instr="REF cap \\r">${run('7.1')}</w:fldSimple>`;
  const file = wordFileOf(
    paragraph(run('Fraud is outside the cap in clause '), field, run(' of these terms, as agreed.')),
  );
  assert.match(mainXml(rewrite(file, { 7.1: '8.1' })), /<w:fldSimple.*7\.1.*8\.1.*<\/w:fldSimple>/);
  assert.deepEqual(readDocx(rewrite(file, { ' in clause 7.1 of these terms': '' })).marks, []);
});

test('notes, pictures and headers outlast a text that has none', needsShared, () => {
  for (const name of ['pairs/footnote-added/new', 'pairs/image-replaced/new', 'singles/headers-footers']) {
    const file = readFileSync(shared(`documents/${name}.docx`));
    const { text, blocks } = readDocx(file);
    const body = blocks.filter(({ kind }) => !['note', 'running'].includes(kind));
    const bare = body.map(({ start, end }) => text.slice(start, end).replaceAll('\ufffc', '')).join('\n\n');
    assert.deepEqual(listed(editDocx(file, bare).bytes), [], name);
  }
});

test('rows and columns come, go and move', () => {
  const rows = [
    ['Service', 'Rate'],
    ['Help desk', '100'],
    ['Training days', '200'],
    ['Development work', '300'],
  ];
  const file = wordFileOf(paragraph(run('Fees')) + table(rows) + paragraph(run('End')));
  const cases = [
    [rows.toSpliced(2, 0, ['Hosting', '50']), /<w:trPr><w:ins /],
    [rows.toSpliced(2, 1), /<w:trPr><w:del /],
    [[rows[0], rows[3], rows[1], rows[2]], /<w:moveTo /],
    [rows.map((row, at) => row.toSpliced(1, 0, ['Unit', 'Month', 'Session', 'Hour'][at])), /<w:cellIns /],
  ];
  for (const [revised, markup] of cases) {
    const own = `Fees\n\n${revised.map((row) => row.join('\t')).join('\n')}\n\nEnd`;
    const lines = revised
      .toSpliced(
        1,
        0,
        revised[0].map(() => '---'),
      )
      .map((row) => `| ${row.join(' | ')} |`);
    for (const text of [own, `Fees\n\n${lines.join('\n')}\n\nEnd`]) {
      const { bytes } = editDocx(file, text);
      assert.deepEqual([readDocx(bytes).text, rejected(bytes).text], [own, readDocx(file).text]);
      assert.match(mainXml(bytes), markup);
      assert.equal(mainXml(bytes).match(/<w:tbl>/g).length, 1);
    }
  }
});

test('a new table is a table, and emphasis and wrapped lines are no words', () => {
  const markdown = 'Pay **these**\nfees:\n\n| Service | Rate |\n| --- | --- |\n| Help desk | 100 |\n\nThat is all.\n';
  const doc = readDocx(editDocx(wordFile('Pay these fees:', 'That is all.'), markdown).bytes);
  assert.equal(doc.text, 'Pay these fees:\n\nService\tRate\nHelp desk\t100\n\nThat is all.');
  assert.deepEqual(
    doc.blocks.map(({ kind }) => kind),
    ['paragraph', 'row', 'row', 'paragraph'],
  );
});

test('an edit goes over the changes that the file tracks', () => {
  const first = rewrite(
    wordFile('Pay in thirty days of the invoice.'),
    { thirty: 'forty five working' },
    { author: 'Ann' },
  );
  assert.deepEqual(listed(rewrite(first, { five: 'two' }, { author: 'Bo' })), [
    'Ann deletion thirty',
    'Ann insertion forty',
    'Bo deletion five',
    'Bo insertion two',
    'Ann insertion working',
  ]);
});

test('comments are anchored in the revised text, and follow a clause that moves', () => {
  const clauses = [
    'Notices must be in writing and signed by an officer.',
    'Pay within 30 days of the invoice.',
    'Each party bears its own costs of this deal.',
  ];
  const text = clauses.join('\n\n').replace('30', '45');
  const on = (words, note) => ({ start: text.indexOf(words), end: text.indexOf(words) + words.length, text: note });
  const comments = [on('in writing', 'Is <e-mail> & fax enough?\nAsk.'), on('45 days', 'Our usual term.')];
  const { bytes } = editDocx(wordFile(...clauses), text, { comments, author: 'Ann' });
  const anchored = (file) => {
    const doc = readDocx(file);
    return doc.comments.map(({ start, end, author, text }) => [doc.text.slice(start, end), author, text]);
  };
  const expected = [
    ['in writing', 'Ann', comments[0].text],
    ['45 days', 'Ann', comments[1].text],
  ];
  assert.deepEqual(anchored(bytes), expected);
  const [first, ...rest] = text.split('\n\n');
  assert.deepEqual(anchored(editDocx(bytes, [...rest, first].join('\n\n')).bytes), expected);
  assert.throws(() => editDocx(bytes, text, { comments: [{ start: 0, end: 999, text: '' }] }), {
    code: 'invalid-argument',
  });
});
