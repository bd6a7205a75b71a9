// In a negotiation, words, comments and authors stay where they belong: in their clause, note or header.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { compare, revisions } from 'anchorline';
import { editDocx, readDocx, redlineDocx } from 'anchorline/docx';
import { DELIVERY, inserted, LAW, notice, payment, signed } from '../support/clauses.mjs';
import { rejected, rewrite } from '../support/negotiation.mjs';
import { clause, contractOf, mainXml, noteReference, paragraph, run, table } from '../support/word-file.mjs';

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

test('a note that grows stays a note, and a company name is a header', () => {
  const file = contractOf([paragraph(run(DELIVERY), noteReference(1)), LAW], { notes: ['By noon.'], header: 'Draft' });
  const bytes = rewrite(file, {
    'noon.': 'noon. Late delivery counts as a breach of this Agreement.',
    Draft: 'Acme Inc.',
  });
  assert.match(readDocx(bytes).text, /a breach of this Agreement.\n\nAcme Inc.$/);
  assert.doesNotMatch(mainXml(bytes), /breach|Acme/);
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

test('a clause whose words are all struck out with tracking is no slip', () => {
  const file = (words) => readDocx(contractOf([clause(run(DELIVERY)), clause(words), clause(run(LAW))]));
  const found = revisions(compare(file(run(payment(30))), file(signed('del', payment(30), 'Ann'))));
  assert.deepEqual([...new Set(found.map(({ authors, untracked }) => `${authors} ${untracked}`))], ['Ann false']);
});

test('ordinary text in an equation comes and goes with it', () => {
  const MATHS = 'xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math"';
  const equation = `<m:oMath ${MATHS}><m:r><m:t>x</m:t></m:r>${run(' per day')}</m:oMath>`;
  const [without, within] = ['', equation].map((own) => contractOf([paragraph(run('Pay '), own), LAW]));
  assert.match(readDocx(within).text, /per day/);
  assert.equal(readDocx(redlineDocx(within, without).bytes).text, readDocx(without).text);
  assert.equal(rejected(redlineDocx(without, within).bytes).text, readDocx(without).text);
});
