// Combining reviewers' Word files.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { compare, revisions } from 'anchorline';
import { editDocx, mergeDocx, readDocx, reviewDocx } from 'anchorline/docx';
import { listed, rejected, rewrite } from '../support/negotiation.mjs';
import { needsShared, shared } from '../support/shared.mjs';
import { paragraph, run, wordFile, wordFileOf } from '../support/word-file.mjs';

const fixture = (name) => readFileSync(new URL(`../fixtures/contract/${name}`, import.meta.url));
const settled = (bytes) => reviewDocx(bytes, { accept: 'all' }).bytes;
const named = (...files) => files.map((bytes, index) => ({ bytes, author: ['Ann', 'Bo', 'Cy', 'Di'][index] }));
const CLAUSES = [
  'The cap is $500 in any year.',
  'Pay within 30 days of the invoice.',
  'Notices must be in writing and signed by an officer.',
];
const base = wordFile(...CLAUSES);
const version = (edits) => settled(rewrite(base, edits));

for (const kind of ['', '-typed']) {
  const [v1, v2] = ['v1', 'v2'].map((name) => fixture(`${name}${kind}.docx`));
  const [v2b, v2c, merged] = ['v2b', 'v2c', 'merged'].map((name) =>
    settled(editDocx(v1, `${fixture(`${name}.md`)}`).bytes),
  );

  test(`the contract${kind} combines through its moves, in either order`, () => {
    for (const versions of [named(v2, v2b), named(v2, v2b).reverse()]) {
      const { bytes, conflicts, warnings } = mergeDocx(v1, versions);
      assert.deepEqual([conflicts, warnings], [[], []]);
      assert.equal(readDocx(bytes).text, readDocx(merged).text);
      assert.deepEqual(
        revisions(compare(readDocx(bytes), `${fixture('merged.md')}`)).filter((own) => own.kind !== 'spacing'),
        [],
      );
      assert.deepEqual(revisions(compare(readDocx(v1), rejected(bytes))), []);
      assert.deepEqual(
        revisions(compare(readDocx(v1), readDocx(bytes))).filter(({ untracked }) => untracked),
        [],
      );
      const words = (wanted) =>
        listed(bytes)
          .filter((line) => line.startsWith(wanted))
          .map((line) => line.slice(wanted.length))
          .sort();
      assert.deepEqual(words('Bo deletion '), ['Apart from', 'nominated', 'perpetual', 'public']);
      assert.deepEqual(words('Bo insertion '), ['Except for', 'confirmed', 'general', 'renewable']);
    }
  });

  test(`the contract${kind} has one conflict with v2c`, () => {
    const { bytes, conflicts } = mergeDocx(v1, named(v2, v2c));
    const [{ base: span, rivals }, ...others] = conflicts;
    assert.deepEqual([readDocx(v1).text.slice(span.start, span.end), others], ['500,000', []]);
    assert.deepEqual(rivals, [
      { version: 0, text: '750,000' },
      { version: 1, text: '600,000' },
    ]);
    assert.ok(['Ann insertion 750,000', 'Bo insertion 600,000'].every((line) => listed(bytes).includes(line)));
    assert.match(readDocx(bytes).comments[0].text, /^Conflict.*Ann: “750,000”\nBo: “600,000”$/s);
    assert.equal(readDocx(mergeDocx(v1, named(v2, v2c), { choices: [0] }).bytes).text, readDocx(merged).text);
  });
}

test('the same edit by two is there once', () => {
  const same = version({ 30: '45', 'officer.': 'officer.\n\nEach party bears its own costs.' });
  assert.deepEqual(listed(mergeDocx(base, named(same, same)).bytes), listed(mergeDocx(base, named(same)).bytes));
});

test('three rivals are one conflict, and a choice leaves no trace of the others', () => {
  const versions = named(
    version({ 500: '600' }),
    version({ 500: '700', 30: '45' }),
    version({ 500: '600' }),
    version({ 500: '800' }),
  );
  const open = mergeDocx(base, versions);
  assert.deepEqual(
    open.conflicts.map(({ rivals }) => rivals.map(({ text }) => text)),
    [['600', '700', '600', '800']],
  );
  const inserted = (bytes) => listed(bytes).filter((line) => line.includes('insertion'));
  assert.deepEqual(inserted(open.bytes), [
    'Ann insertion 600',
    'Bo insertion 700',
    'Di insertion 800',
    'Bo insertion 45',
  ]);
  assert.equal(readDocx(open.bytes).comments.length, 1);

  const chosen = mergeDocx(base, versions, { choices: [3] });
  assert.deepEqual(listed(chosen.bytes), ['Di deletion 500', 'Di insertion 800', 'Bo deletion 30', 'Bo insertion 45']);
  assert.deepEqual([chosen.conflicts, readDocx(chosen.bytes).comments], [open.conflicts, []]);
  assert.throws(() => mergeDocx(base, versions, { choices: [4] }), { code: 'invalid-argument' });
});

test('a clause that one deletes and another edits shows both, and can be settled either way', () => {
  const [deleted, edited] = [version({ [`${CLAUSES[1]}\n\n`]: '' }), version({ 30: '45' })];
  for (const files of [
    [deleted, edited],
    [edited, deleted],
  ]) {
    const { bytes, conflicts } = mergeDocx(base, named(...files));
    assert.deepEqual([conflicts.length, readDocx(bytes).comments.length], [1, 1]);
    assert.equal(new Set(readDocx(bytes).trackedChanges.map(({ author }) => author)).size, 2);
    for (const [choice, file] of files.entries()) {
      assert.equal(readDocx(mergeDocx(base, named(...files), { choices: [choice] }).bytes).text, readDocx(file).text);
    }
  }
});

test('what a file tracks keeps its author and date, in the base too', () => {
  const date = new Date('2030-01-02T03:04:05Z');
  const sent = rewrite(base, { 500: '600' }, { author: 'Them', date });
  const tracked = rewrite(sent, { 30: '45' }, { author: 'Counsel', date });
  const { bytes } = mergeDocx(sent, named(settled(rewrite(sent, { writing: 'English' })), tracked));
  assert.deepEqual(
    listed(bytes).filter((line) => line.includes('insertion')),
    ['Them insertion 600', 'Counsel insertion 45', 'Ann insertion English'],
  );
  assert.equal(readDocx(bytes).trackedChanges.find(({ text }) => text === '45').date, '2030-01-02T03:04:05Z');
  assert.equal(rejected(bytes).text, readDocx(base).text);
});

test('a rival wording that was tracked keeps its author', () => {
  const tracked = (figure, author) => rewrite(base, { 500: figure }, { author });
  const { bytes } = mergeDocx(base, named(tracked('600', 'Counsel'), tracked('700', 'Finance')));
  assert.deepEqual(listed(bytes), ['Counsel deletion 500', 'Counsel insertion 600', 'Finance insertion 700']);
});

test('formatting comes from each reviewer', () => {
  const file = (first, second) =>
    wordFileOf(paragraph(run('The cap is ', first), run('five hundred', second), run(' a year.')));
  const { bytes } = mergeDocx(file('', ''), named(file('<w:strike/>', '<w:u w:val="single"/>'), file('', '<w:b/>')));
  const looks = ({ text, marks }) =>
    marks.map(({ type, start, end }) => `${type} ${text.slice(start, end).trim()}`).sort();
  assert.deepEqual(looks(readDocx(bytes)), ['bold five hundred', 'strike The cap is', 'underline five hundred']);
  assert.deepEqual(looks(rejected(bytes)), []);
});

test('comments come from every file, each once, and follow a clause that another moved', () => {
  const commented = (file, words, author) => {
    const { text } = readDocx(file);
    const start = text.indexOf(words);
    return editDocx(file, text, { author, comments: [{ start, end: start + words.length, text: `On ${words}` }] })
      .bytes;
  };
  const sent = commented(base, 'any year', 'Them');
  const moved = settled(editDocx(sent, [CLAUSES[2], CLAUSES[0], CLAUSES[1]].join('\n\n')).bytes);
  const { text, comments } = readDocx(
    mergeDocx(sent, named(commented(moved, '30 days', 'Ann'), commented(sent, 'in writing', 'Bo'))).bytes,
  );
  assert.deepEqual(
    comments.map((own) => [own.author, own.text, text.slice(own.start, own.end)]),
    [
      ['Them', 'On any year', 'any year'],
      ['Ann', 'On 30 days', '30 days'],
      ['Bo', 'On in writing', 'in writing'],
    ],
  );
});

test('threads of comments keep their replies and states', needsShared, () => {
  for (const name of ['comment-threads', 'dense-comments']) {
    const file = readFileSync(shared(`documents/rounds/marked/${name}.docx`));
    const threads = ({ text, comments }) =>
      comments.map(({ id, start, end, parent, ...rest }) => ({
        ...rest,
        on: text.slice(start, end),
        parent: comments.findIndex((own) => own.id === parent),
      }));
    const doc = readDocx(file);
    const bare = wordFile(...doc.text.split('\n\n'));
    assert.deepEqual(threads(readDocx(mergeDocx(bare, named(file, file)).bytes)), threads(doc), name);
  }
});

test('an error says which file it is about', () => {
  const message = /^versions\[1]: /;
  assert.throws(() => mergeDocx(base, named(base, base.subarray(0, -30))), { code: 'corrupt-document', message });
});
