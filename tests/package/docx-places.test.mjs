// In a negotiation, words, comments and authors stay where they belong: in their clause, note or header.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { compare, revisions } from 'anchorline';
import { editDocx, mergeDocx, readDocx, redlineDocx, reviewDocx } from 'anchorline/docx';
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

const DELIVERY = 'The Seller shall deliver the goods on time.';
const LAW = 'This Agreement is governed by English law.';
const payment = (days) => `The Buyer shall pay within ${days} days of the invoice.`;
const notice = (days) => `Notice of termination takes ${days} days to run.`;
const combined = (base, ...files) =>
  mergeDocx(
    base,
    files.map((bytes, at) => ({ bytes, author: ['Ann', 'Bo'][at] })),
  );
const settled = (bytes) => reviewDocx(bytes, { accept: 'all' }).bytes;
const inserted = (bytes) => listed(bytes).filter((line) => line.includes('insertion'));
const undated = (name, text, id) =>
  `<w:${name} w:id="${id}" w:author="Author">${name === 'del' ? run(text).replaceAll('w:t', 'w:delText') : run(text)}</w:${name}>`;

test('an edit that was slipped in does not take the author of the same edit elsewhere', () => {
  const sent = rewrite(contractOf([payment(30), notice(30)]), { 'takes 30': 'takes 45' }, { author: 'Us' });
  const kept = (file, options) =>
    inserted(redlineDocx(sent, file, { author: 'Slip', existing: 'keep', ...options }).bytes);
  assert.deepEqual(kept(contractOf([payment(45), notice(45)])), ['Slip insertion 45', 'Us insertion 45']);
  assert.deepEqual(kept(contractOf([payment(45), notice(30)])), ['Slip insertion 45']);
});

test('nor when another revision is decided', () => {
  const base = contractOf([payment(30), notice(30), LAW]);
  const theirs = rewrite(contractOf([payment(30), notice(45), `${LAW} Always.`]), { 30: '45' }, { author: 'Ann' });
  const { bytes } = redlineDocx(base, theirs, {
    author: 'Slip',
    existing: 'keep',
    decisions: { accepted: [], rejected: [2] },
  });
  assert.deepEqual(inserted(bytes), ['Ann insertion 45', 'Slip insertion 45']);
});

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

test('a comment covers its words in a numbered clause and in a note', () => {
  const notes = ['Business days only.'];
  for (const blocks of [
    [clause(run(DELIVERY), noteReference(1)), clause(run(payment(30)))],
    [paragraph(run(`1. ${DELIVERY}`), noteReference(1)), `2. ${payment(30)}`],
  ]) {
    const file = contractOf(blocks, { notes });
    const text = readDocx(file).text.replace('invoice', 'bill');
    const on = (words) => ({ start: text.indexOf(words), end: text.indexOf(words) + words.length, text: words });
    const doc = readDocx(editDocx(file, text, { comments: ['Seller', '30 days', 'Business'].map(on) }).bytes);
    assert.deepEqual(
      doc.comments.map(({ start, end }) => doc.text.slice(start, end)),
      ['Seller', '30 days', 'Business'],
    );
  }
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

test('a header or a note that keeps none of its words is rewritten where it is', () => {
  const file = contractOf([paragraph(run(DELIVERY), noteReference(1)), LAW], {
    notes: ['Business days only.'],
    header: 'Confidential draft',
  });
  const edits = { 'Confidential draft': 'Execution version', 'Business days only.': 'Calendar time applies!' };
  const bytes = rewrite(file, edits);
  assert.ok(readDocx(bytes).text.endsWith(`${LAW}\n\n1  Calendar time applies!\n\nExecution version`));
  assert.doesNotMatch(mainXml(bytes), /Execution|Calendar/);
  assert.match(mainXml(rewrite(file, { draft: 'draft\n\nEach party bears its costs.' })), /bears its costs/);
});

test('a note that takes another number stays a note', () => {
  const notes = ['price price notice tax', 'days deliver court goods'];
  const [first, second] = ['tax fee term fee court within.', 'price court term deliver tax party.'];
  const [third, last] = [clause(run('buyer term shall buyer term.')), 'court days deliver court notice party.'];
  const noted = (text, id) => clause(run(text), noteReference(id));
  const file = contractOf([noted(first, 1), noted(second, 2), third, last], { notes });
  const { text } = readDocx(
    contractOf([noted(second, 1), last, noted(first, 2), third], { notes: notes.toReversed() }),
  );
  assert.equal(readDocx(editDocx(file, text).bytes).text, text);
});

test('one sign of Markdown in the own text is a character, and emphasis leaves the notes alone', () => {
  const file = contractOf([paragraph(run(payment(30)), noteReference(1)), table([['Bolts', '10']]), LAW], {
    notes: ['Business days only.'],
  });
  assert.deepEqual(inserted(rewrite(file, { Bolts: '> Bolts' }, { author: 'M' })), ['M insertion >']);
  assert.deepEqual(inserted(rewrite(file, { This: '# of copies: two. This' }, { author: 'M' })), [
    'M insertion # of copies: two.',
  ]);
  assert.deepEqual(inserted(rewrite(file, { 30: '**45**' }, { author: 'M' })), ['M insertion 45']);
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

test('`readDocx` can be given to `map`', () => {
  assert.deepEqual(
    [contractOf([LAW]), contractOf([DELIVERY])].map(readDocx).map(({ text }) => text),
    [LAW, DELIVERY],
  );
});

test('a paragraph that cannot go where the text has it is warned of', () => {
  const file = contractOf([
    DELIVERY,
    table([
      ['Bolts', '10'],
      ['Nuts', '20'],
    ]),
    LAW,
  ]);
  const { warnings } = editDocx(file, readDocx(file).text.replace('\nNuts', '\n\nOptional items follow.\n\nNuts'));
  assert.deepEqual(warnings, ['Not all of the revised wording could be written, as at “Optional items follow.”.']);
});

test('a deleted row keeps its author when another revision is decided', () => {
  const file = (...rows) => contractOf([table(rows), LAW]);
  const base = file(['Bolts', '10'], ['Nuts', '20']);
  const theirs = rewrite(base, { '\nNuts\t20': '', English: 'Irish' }, { author: 'Them' });
  const { bytes } = redlineDocx(base, theirs, { existing: 'keep', decisions: { accepted: [1], rejected: [] } });
  assert.deepEqual(
    readDocx(bytes).trackedChanges.map(({ author }) => author),
    ['Them'],
  );
});

test('a new last clause goes in the body, though it stands for a header or starts like a note', () => {
  const file = contractOf([paragraph(run(DELIVERY), noteReference(1)), LAW], { notes: ['By noon.'], header: 'Draft' });
  assert.match(mainXml(rewrite(file, { Draft: payment(30) })), /The Buyer shall pay/);
  assert.match(mainXml(rewrite(file, { 'law.': 'law.\n\n1  Prices are fixed.' })), /Prices are fixed/);
});

test('a paragraph that reads like the header is a paragraph', () => {
  const file = (...added) => contractOf([DELIVERY, ...added, LAW], { header: 'Acme Ltd' });
  assert.equal(combined(file(), file('Acme Ltd'), file('Beta plc')).conflicts.length, 1);
  const priced = contractOf([DELIVERY, LAW, 'Price list'], { header: 'Price list' });
  const { conflicts } = combined(contractOf([DELIVERY, LAW]), priced, contractOf([DELIVERY, LAW, payment(30)]));
  assert.equal(conflicts.length, 1);
});

test('a comment over two paragraphs stays one when the first moves', () => {
  const file = contractOf(
    [
      paragraph('<w:commentRangeStart w:id="0"/>', run(DELIVERY)),
      paragraph(run(payment(30)), '<w:commentRangeEnd w:id="0"/><w:r><w:commentReference w:id="0"/></w:r>'),
      LAW,
    ],
    { comments: ['Why?'] },
  );
  assert.equal(readDocx(editDocx(file, [payment(30), LAW, DELIVERY].join('\n\n')).bytes).comments.length, 1);
});

test('a new heading in Markdown is no typed sign, and a sign for a word is no heading', () => {
  const file = contractOf(['Number of copies', LAW]);
  assert.doesNotMatch(readDocx(rewrite(file, { This: '## Notices\n\nThis' })).text, /#/);
  assert.match(readDocx(rewrite(file, { Number: '#' })).text, /^# of copies/);
});

test('who struck out a whole figure is not given a digit of it', () => {
  const base = contractOf([payment(30), LAW]);
  const slipped = paragraph(run('The Buyer shall pay within '), undated('del', '30', 1), run('3 days of the invoice.'));
  assert.deepEqual(inserted(combined(base, base, contractOf([slipped, LAW])).bytes), ['Bo insertion 3']);
});

test('a note that grows stays a note, and a company name is a header', () => {
  const file = contractOf([paragraph(run(DELIVERY), noteReference(1)), LAW], { notes: ['By noon.'], header: 'Draft' });
  const bytes = rewrite(file, {
    'noon.': 'noon. Late delivery counts as a breach of this Agreement.',
    Draft: 'Acme Inc.',
  });
  assert.match(readDocx(bytes).text, /a breach of this Agreement.\n\nAcme Inc.$/);
  assert.doesNotMatch(mainXml(bytes), /breach|Acme/);
});

test('a new header that repeats the title is in no conflict with a new last clause', () => {
  const blocks = ['Supply Agreement', LAW];
  const versions = [contractOf(blocks, { header: 'Supply Agreement' }), contractOf([...blocks, payment(30)])];
  const { bytes, conflicts } = combined(contractOf(blocks), ...versions);
  assert.deepEqual([conflicts, readDocx(bytes).text], [[], [...blocks, payment(30), blocks[0]].join('\n\n')]);
});

const signed = (name, text, author) => undated(name, text, text.length).replace('"Author"', `"${author}"`);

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

test('a short paragraph that moves keeps its formatting, and one added among moved ones is there once', () => {
  const file = contractOf([paragraph(run('Reserved.', '<w:b/>')), DELIVERY, LAW, payment(30), notice(30)]);
  const moved = readDocx(editDocx(file, [DELIVERY, LAW, 'Reserved.', payment(30), notice(30)].join('\n\n')).bytes);
  assert.deepEqual(
    moved.marks.filter(({ type }) => type === 'bold').map(({ start, end }) => moved.text.slice(start, end)),
    ['Reserved.'],
  );
  const long = `${notice(30)} ${notice(60)} ${payment(90)}`;
  const text = [long, DELIVERY, 'Time is of the essence.', LAW].join('\n\n');
  assert.equal(readDocx(editDocx(contractOf([DELIVERY, LAW, long]), text).bytes).text, text);
});

test('the last paragraph keeps its number when a table and the paragraphs after it go', () => {
  const kept = contractOf([clause(run(DELIVERY))]);
  const base = contractOf([clause(run(DELIVERY)), table([['Bolts', '10']]), '<w:p/>', clause(run(LAW))]);
  assert.equal(readDocx(redlineDocx(base, kept).bytes).text, readDocx(kept).text);
  assert.equal(rejected(redlineDocx(kept, base).bytes).text, readDocx(kept).text);
});

test('two tables stay apart, with no number between them, when the clause there is deleted', () => {
  const file = contractOf([table([['Bolts', '10']]), clause(run(DELIVERY)), table([['Nuts', '20']]), LAW]);
  const { text, blocks } = readDocx(rewrite(file, { [`1. ${DELIVERY}`]: '' }));
  assert.deepEqual(
    blocks.map(({ start, end }) => text.slice(start, end)),
    ['Bolts\t10', 'Nuts\t20', LAW],
  );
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

test('a clause whose words are all struck out with tracking is no slip', () => {
  const file = (words) => readDocx(contractOf([clause(run(DELIVERY)), clause(words), clause(run(LAW))]));
  const found = revisions(compare(file(run(payment(30))), file(signed('del', payment(30), 'Ann'))));
  assert.deepEqual([...new Set(found.map(({ authors, untracked }) => `${authors} ${untracked}`))], ['Ann false']);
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

test('ordinary text in an equation comes and goes with it', () => {
  const MATHS = 'xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math"';
  const equation = `<m:oMath ${MATHS}><m:r><m:t>x</m:t></m:r>${run(' per day')}</m:oMath>`;
  const [without, within] = ['', equation].map((own) => contractOf([paragraph(run('Pay '), own), LAW]));
  assert.match(readDocx(within).text, /per day/);
  assert.equal(readDocx(redlineDocx(within, without).bytes).text, readDocx(without).text);
  assert.equal(rejected(redlineDocx(without, within).bytes).text, readDocx(without).text);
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
