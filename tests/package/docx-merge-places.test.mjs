// When reviewers' files are combined, words, looks and authors stay where they belong, or a warning says so.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { editDocx, mergeDocx, readDocx, reviewDocx } from 'anchorline/docx';
import { DELIVERY, inserted, LAW, notice, payment, signed, undated } from '../support/clauses.mjs';
import { listed, rejected, rewrite } from '../support/negotiation.mjs';
import {
  clause,
  contractOf,
  mainXml,
  noteReference,
  paragraph,
  run,
  table,
  wordFileOf,
} from '../support/word-file.mjs';

const combined = (base, ...files) =>
  mergeDocx(
    base,
    files.map((bytes, at) => ({ bytes, author: ['Ann', 'Bo'][at] })),
  );
const settled = (bytes) => reviewDocx(bytes, { accept: 'all' }).bytes;

test('who tracked a deletion is not given the words that were typed beside it', () => {
  const base = contractOf([payment(30), LAW]);
  const slipped = paragraph(
    run('The Buyer shall pay within '),
    undated('del', '30', 1),
    run('90 days of the invoice.'),
  );
  assert.deepEqual(inserted(combined(base, base, contractOf([slipped, LAW])).bytes), ['Bo insertion 90']);
});

test('a change without a date is not taken for one that the base has', () => {
  const file = (...more) =>
    contractOf([
      paragraph(run('Pay within '), undated('ins', '45', 1), run(' days of the '), ...more, run('invoice.')),
    ]);
  const { bytes } = combined(file(), file(undated('ins', 'final ', 2)));
  assert.deepEqual(inserted(bytes), ['Author insertion 45', 'Author insertion final']);
});

test('the same comment on two clauses is two comments', () => {
  const agreed = (text) =>
    paragraph(
      `<w:commentRangeStart w:id="0"/>${run(text)}<w:commentRangeEnd w:id="0"/><w:r><w:commentReference w:id="0"/></w:r>`,
    );
  const version = (...blocks) => contractOf(blocks, { comments: ['Agreed'] });
  const count = (...files) => readDocx(combined(contractOf([DELIVERY, LAW]), ...files).bytes).comments.length;
  assert.equal(count(version(agreed(DELIVERY), LAW), version(DELIVERY, agreed(LAW))), 2);
  assert.equal(count(version(agreed(DELIVERY), LAW), version(agreed(DELIVERY), LAW)), 1);
});

test('a new note or header is in no conflict with a new last paragraph', () => {
  const [base, longer] = [contractOf([DELIVERY, LAW]), contractOf([DELIVERY, LAW, payment(30)])];
  const noted = contractOf([paragraph(run(DELIVERY), noteReference(1)), LAW], { notes: ['By noon.'] });
  for (const [other, end] of [
    [noted, '1  By noon.'],
    [contractOf([DELIVERY, LAW], { header: 'Draft' }), 'Draft'],
  ]) {
    for (const { bytes, conflicts } of [combined(base, other, longer), combined(base, longer, other)]) {
      assert.deepEqual(conflicts, []);
      assert.deepEqual(readDocx(bytes).text.split('\n\n').slice(1), [LAW, payment(30), end]);
    }
  }
});

test('a new column meets a new row', () => {
  const file = (...rows) => contractOf([DELIVERY, table(rows.map((row) => row.split(' '))), LAW]);
  const row = file('Item Price', 'Bolts 10', 'Nuts 20', 'Screws 30');
  const column = file('Item Price Qty', 'Bolts 10 5', 'Nuts 20 6');
  for (const files of [
    [row, column],
    [column, row],
  ]) {
    const { bytes } = combined(file('Item Price', 'Bolts 10', 'Nuts 20'), ...files);
    assert.match(readDocx(bytes).text, /Item\tPrice\tQty\nBolts\t10\t5\nNuts\t20\t6\nScrews\t30/);
  }
});

test('the last paragraph gets its own number back, or none, when all is rejected', () => {
  for (const [first, last] of [
    [clause(run(DELIVERY)), payment],
    [DELIVERY, (days) => clause(run(payment(days)))],
  ]) {
    const base = contractOf([first, last(30)]);
    const { bytes } = combined(base, contractOf([first]), contractOf([first, last(45)]));
    assert.equal(rejected(bytes).text, readDocx(base).text);
  }
  const base = contractOf([clause(run(DELIVERY)), LAW]);
  assert.equal(rejected(rewrite(base, { 'law.': `law.\n\n2. \n\n3. ${payment(30)}` })).text, readDocx(base).text);
});

test("words that one put in and another struck out stay in the first version's markup", () => {
  const base = contractOf([payment(30)]);
  const history = rewrite(rewrite(base, { 30: '45' }, { author: 'Jane' }), { 45: '60' }, { author: 'Bob' });
  assert.deepEqual(listed(combined(base, history, settled(base)).bytes), listed(history));
});

test('a paragraph that reads like the header is a paragraph', () => {
  const file = (...added) => contractOf([DELIVERY, ...added, LAW], { header: 'Acme Ltd' });
  assert.equal(combined(file(), file('Acme Ltd'), file('Beta plc')).conflicts.length, 1);
  const priced = contractOf([DELIVERY, LAW, 'Price list'], { header: 'Price list' });
  const { conflicts } = combined(contractOf([DELIVERY, LAW]), priced, contractOf([DELIVERY, LAW, payment(30)]));
  assert.equal(conflicts.length, 1);
});

test('who struck out a whole figure is not given a digit of it', () => {
  const base = contractOf([payment(30), LAW]);
  const slipped = paragraph(run('The Buyer shall pay within '), undated('del', '30', 1), run('3 days of the invoice.'));
  assert.deepEqual(inserted(combined(base, base, contractOf([slipped, LAW])).bytes), ['Bo insertion 3']);
});

test('a new header that repeats the title is in no conflict with a new last clause', () => {
  const blocks = ['Supply Agreement', LAW];
  const versions = [contractOf(blocks, { header: 'Supply Agreement' }), contractOf([...blocks, payment(30)])];
  const { bytes, conflicts } = combined(contractOf(blocks), ...versions);
  assert.deepEqual([conflicts, readDocx(bytes).text], [[], [...blocks, payment(30), blocks[0]].join('\n\n')]);
});

test('neighbouring changes in a later version keep their own authors', () => {
  const sentence = (...middle) => contractOf([paragraph(run('The Seller shall '), ...middle, run('deliver.')), LAW]);
  const base = sentence(run('promptly and fully '));
  const listedFor = (...middle) => listed(combined(base, base, sentence(...middle)).bytes);
  assert.deepEqual(listedFor(signed('del', 'promptly ', 'Cy'), signed('del', 'and fully ', 'Di')), [
    'Cy deletion promptly',
    'Di deletion and fully',
  ]);
  assert.deepEqual(listedFor(signed('del', 'promptly ', 'Cy')), ['Cy deletion promptly', 'Bo deletion and fully']);
  assert.deepEqual(listedFor(run('promptly and fully '), signed('ins', 'pack, ', 'Cy'), run('insure or ')), [
    'Cy insertion pack,',
    'Bo insertion insure or',
  ]);
});

test('the same comment in the same minute on two clauses is two comments', () => {
  const [base, date] = [contractOf([DELIVERY, LAW]), new Date('2030-01-02T03:04:05Z')];
  const { text } = readDocx(base);
  const agreed = (start) => editDocx(base, text, { date, comments: [{ start, end: start + 3, text: 'Agreed' }] }).bytes;
  assert.equal(readDocx(combined(base, agreed(0), agreed(text.indexOf(LAW))).bytes).comments.length, 2);
  assert.equal(readDocx(combined(base, agreed(0), agreed(0)).bytes).comments.length, 1);
});

test('damaged comments are warned of, and refused where they would be lost', () => {
  const file = contractOf([LAW], { comments: ['<unclosed>'] });
  assert.deepEqual(readDocx(file).warnings, ["The document's comments are damaged, and were not read."]);
  const refusal = { code: 'corrupt-document', message: /comments\.xml/ };
  assert.throws(() => combined(contractOf([LAW]), file), refusal);
  assert.throws(() => editDocx(file, LAW, { comments: [{ start: 0, end: 4, text: 'Which?' }] }), refusal);
});

test('rival headers both stay in the header', () => {
  const file = (header) => contractOf([DELIVERY, LAW], { header });
  const { bytes, conflicts } = combined(file('Confidential draft'), file('Execution version'), file('Board paper'));
  assert.equal(conflicts.length, 1);
  assert.deepEqual(readDocx(bytes).text.split('\n\n').slice(2).sort(), ['Board paper', 'Execution version']);
  assert.doesNotMatch(mainXml(bytes), /Execution|Board/);
});

test('words typed where the base has a pending deletion are there, under their author', () => {
  const file = (first, ...typed) => contractOf([first, paragraph(signed('del', payment(30), 'Eve'), ...typed), LAW]);
  const versions = [file(DELIVERY, run(payment(90))), file(DELIVERY.replace('goods', 'parts'))];
  for (const count of [1, 2]) {
    const { bytes, warnings } = combined(file(DELIVERY), ...versions.slice(0, count));
    assert.deepEqual([inserted(bytes).at(-1), warnings], [`Ann insertion ${payment(90)}`, []]);
  }
});

test('a slipped figure that is part of the old one is not credited to a neighbour', () => {
  const base = contractOf(['Pay 1000 dollars on signing.']);
  const tracked = [signed('del', 'dollars', 'Eve'), signed('ins', 'euros', 'Eve')];
  const { bytes } = combined(base, base, contractOf([paragraph(run('Pay 100 '), ...tracked, run(' on signing.'))]));
  assert.deepEqual(inserted(bytes), ['Bo insertion 100', 'Eve insertion euros']);
});

test("the base's pending insertion stays in a clause that one edits and another moves", () => {
  const cover = (verb) =>
    paragraph(run(`The Provider ${verb} keep liability insurance of `), signed('ins', 'two', 'Eve'), run(' million.'));
  const rest = [DELIVERY, LAW, notice(30)];
  const [base, ...versions] = [
    [...rest, cover('shall')],
    [...rest, cover('must')],
    [cover('shall'), ...rest],
  ].map((own) => contractOf(own));
  const { bytes, warnings } = combined(base, ...versions);
  const reject = readDocx(bytes).trackedChanges.flatMap(({ id, author }) => (author === 'Eve' ? [] : [id]));
  assert.deepEqual([readDocx(reviewDocx(bytes, { reject }).bytes).text, warnings], [readDocx(base).text, []]);
});

test('two who put the same paragraph into a table make one change', () => {
  const [base, version] = [
    contractOf([DELIVERY, '<w:p/>']),
    contractOf([
      table([
        [DELIVERY, ''],
        ['', ''],
      ]),
      '<w:p/>',
    ]),
  ];
  assert.deepEqual(listed(combined(base, version, version).bytes), listed(combined(base, version).bytes));
});

test('the same note by two is there once, and two other looks of one clause are both there', () => {
  const noted = contractOf([paragraph(run(DELIVERY), noteReference(1))], { notes: ['By noon.'] });
  const once = combined(contractOf([DELIVERY]), noted, noted);
  assert.deepEqual([readDocx(once.bytes).text, once.warnings], [readDocx(noted).text, []]);
  const looking = (format) => contractOf([paragraph(run(DELIVERY, format))]);
  const { marks } = readDocx(combined(looking(''), looking('<w:b/>'), looking('<w:i/>')).bytes);
  assert.deepEqual(marks.map(({ type }) => type).sort(), ['bold', 'italic']);
});

test('two other changes of formatting are not one, though each runs on from the paragraph before', () => {
  const [RED, LARGE] = ['<w:color w:val="FF0000"/>', '<w:sz w:val="40"/>'];
  const file = (format) => contractOf([paragraph(run(DELIVERY, RED + LARGE)), paragraph(run(LAW, format))]);
  const { text, marks } = readDocx(combined(file(''), file(RED), file(LARGE)).bytes);
  assert.deepEqual(
    marks
      .filter(({ end }) => end === text.length)
      .map(({ value }) => value)
      .sort(),
    ['colour: #FF0000', 'size: 20 pt'],
  );
});

test("a reviewer's margins are kept though another added the same last paragraph", () => {
  const file = (left, ...texts) =>
    wordFileOf(`${texts.map((text) => paragraph(run(text))).join('')}<w:sectPr><w:pgMar w:left="${left}"/></w:sectPr>`);
  const { bytes } = combined(file(1440, DELIVERY), file(1440, DELIVERY, LAW), file(500, DELIVERY, LAW));
  assert.match(mainXml(bytes), /<w:pgMar w:left="500"\/><w:sectPrChange [^>]*w:author="Bo"/);
});

test('emphasis in words that another added too is warned of', () => {
  const file = (format) => contractOf([DELIVERY, paragraph(run(payment(30), format)), LAW]);
  const warned = (format) => combined(contractOf([DELIVERY, LAW]), file(''), file(format)).warnings.length;
  assert.deepEqual([warned(''), warned('<w:b/>')], [0, 1]);
});

test('of the same words by two, other emphasis is warned of, and the same is not', () => {
  const file = (party, days, format) =>
    contractOf([paragraph(run(`The ${party} shall pay the whole price within `), run(days, format), run(' days.'))]);
  const [base, ann] = [file('Buyer', 'thirty', '<w:i/>'), file('Buyer', 'ten', '<w:b/>')];
  const warned = (format) =>
    combined(base, ann, file('Customer', 'ten', format))
      .warnings.join()
      .includes('emphasis');
  assert.deepEqual([warned('<w:b/>'), warned('<w:u w:val="single"/>')], [false, true]);
});

test("a neighbour's emphasis hides no loss, and a deletion loses none", () => {
  const BOLD = '<w:b/>';
  const file = (days, format, before = '') =>
    contractOf([
      paragraph(run('The Buyer shall pay the price within ', before), run(days, format), run('days.', BOLD)),
    ]);
  const isWarned = (bo) => combined(file('thirty '), file('ten '), bo).warnings.join().includes('emphasis');
  assert.deepEqual([isWarned(file('ten ', BOLD)), isWarned(file('', BOLD, BOLD))], [true, false]);
});

test('emphasis is warned of though some of the replaced words had it, but not where a paragraph starts with it', () => {
  const BOLD = '<w:b/>';
  const isWarned = (...files) =>
    combined(...files)
      .warnings.join()
      .includes('emphasis');
  const term = (...runs) => contractOf([paragraph(run('The Buyer shall pay the whole price within '), ...runs), LAW]);
  const base = term(run('thirty '), run('days', BOLD));
  assert.ok(isWarned(base, term(run('two weeks')), term(run('one month', BOLD))));
  const opened = (word) => contractOf([LAW, paragraph(run(`${word}the Buyer shall pay the whole price.`, BOLD))]);
  assert.ok(!isWarned(opened(''), opened('Monthly, '), opened('Yearly, ')));
  const cell = (words, format) => `<w:tc>${paragraph(run(words, format))}</w:tc>`;
  const row = (word) =>
    contractOf([
      `<w:tbl><w:tr>${cell('Price')}${cell(`${word}the Buyer shall pay the whole price.`, BOLD)}</w:tr></w:tbl>`,
      LAW,
    ]);
  assert.ok(!isWarned(row(''), row('Monthly, '), row('Yearly, ')));
});
