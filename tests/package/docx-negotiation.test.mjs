// Reading a Word file's markup, deciding on it, and keeping it in a redline.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { compare, resolve, revisions } from 'anchorline';
import { editDocx, readDocx, redlineDocx, reviewDocx } from 'anchorline/docx';
import { randomFrom } from '../office/edits.mjs';
import { contractFile } from '../support/contract.mjs';
import { FILES, LAWS, listed, rejected, rewrite } from '../support/negotiation.mjs';
import { needsShared, shared } from '../support/shared.mjs';
import { mainXml, wordFile } from '../support/word-file.mjs';

/** For each law. Set OFFICE_SEEDS for a longer search. */
const SEEDS = Number(process.env.OFFICE_SEEDS ?? 40);
const contract = (name) => contractFile(`${name}.docx`);
const date = new Date('2031-04-15T23:30:00Z');
const base = wordFile('Pay within 30 days of the invoice.', 'The Supplier shall not assign this Agreement.');

for (const [name, law] of Object.entries(LAWS)) {
  test(`the laws hold on seeded edits: ${name}`, () => {
    for (let seed = 0; seed < SEEDS; seed++) {
      const random = randomFrom(seed);
      const path = random.pick(FILES);
      assert.doesNotThrow(() => law(readFileSync(path), random), `seed ${seed}, ${path}`);
    }
  });
}

test('each real file with tracked changes reads as its accepted and rejected twins', needsShared, () => {
  // The program that made the twins left out the page's size and margins from some.
  const reading = ({ text, blocks, marks }) => ({
    text,
    blocks,
    marks: marks.filter(({ value }) => !/^page /.test(value)),
  });
  for (const name of readdirSync(shared('documents/rounds/triples'))) {
    const read = (kind) => readFileSync(shared(`documents/rounds/triples/${name}/${kind}.docx`));
    for (const [verdict, twin] of Object.entries({ accept: 'accepted', reject: 'rejected' })) {
      const reviewed = readDocx(reviewDocx(read('tracked'), { [verdict]: 'all' }).bytes);
      for (const doc of [readDocx(read('tracked'), { tracked: verdict }), reviewed]) {
        assert.deepEqual(reading(doc), reading(readDocx(read(twin))), `${name}, ${twin}`);
      }
      assert.deepEqual(reviewed.trackedChanges, [], name);
    }
  }
});

test('tracked changes are listed at their places, in either reading', () => {
  const bytes = rewrite(wordFile('😀 Pay in 30 days.'), { 30: '45' }, { author: 'Ann', date });
  const [signed, bare] = [{ author: 'Ann', date: '2031-04-15T23:30:00Z' }, ({ id, ...rest }) => rest];
  assert.deepEqual(readDocx(bytes).trackedChanges.map(bare), [
    { start: 10, end: 10, kind: 'deletion', text: '30', ...signed },
    { start: 10, end: 12, kind: 'insertion', text: '45', ...signed },
  ]);
  assert.deepEqual(rejected(bytes).trackedChanges.map(bare), [
    { start: 10, end: 12, kind: 'deletion', text: '30', ...signed },
    { start: 12, end: 12, kind: 'insertion', text: '45', ...signed },
  ]);
});

test('both ends of a move have one id, and are decided together', () => {
  const { bytes } = redlineDocx(contract('v1'), contract('v2'));
  const moves = readDocx(bytes).trackedChanges.filter(({ kind }) => kind.startsWith('move'));
  assert.deepEqual([moves.length, new Set(moves.map(({ id }) => id)).size], [6, 3]);
  const { id, text } = moves.find((move) => move.text.startsWith('Neither party'));
  const doc = readDocx(reviewDocx(bytes, { reject: [id] }).bytes);
  assert.equal(doc.text.split(text).length, 2);
  assert.ok(doc.text.indexOf(text) < doc.text.indexOf('Timesheets'));
});

test('comments have their ranges, replies and authors', needsShared, () => {
  const { text, comments } = readDocx(readFileSync(shared('documents/rounds/marked/comment-threads.docx')));
  assert.deepEqual(
    comments.map(({ id, parent }) => [id, parent]),
    [
      ['1', null],
      ['2', null],
      ['3', null],
      ['4', '1'],
      ['5', '2'],
    ],
  );
  const [first, , , reply] = comments;
  assert.deepEqual([first.author, first.text], ['Sarah Chen', 'Should this reference the protective order?']);
  assert.ok(first.start < first.end && text.slice(first.start, first.end) === text.slice(reply.start, reply.end));
});

test('a review decides what it names, and refuses what makes no sense', () => {
  const bytes = rewrite(base, { 30: '45', 'not ': '' });
  const [gone, come, not] = readDocx(bytes).trackedChanges.map(({ id }) => id);
  const some = reviewDocx(bytes, { accept: [gone, come] }).bytes;
  assert.deepEqual(listed(some), ['Anchorline deletion not']);
  assert.match(rejected(some).text, /45 days.*shall not/s);
  assert.match(readDocx(reviewDocx(bytes, { accept: 'all', reject: [not] }).bytes).text, /45 days.*shall not/s);
  for (const decisions of [{ accept: ['none'] }, { accept: [not], reject: [not] }, { accept: 'all', reject: 'all' }]) {
    assert.throws(() => reviewDocx(bytes, decisions), { code: 'invalid-argument' });
  }
});

test('a redline keeps their changes, and gives our name only to the one that they did not track', () => {
  const slipped = wordFile('Pay within 30 days of the invoice.', 'The Supplier shall assign this Agreement.');
  const theirs = rewrite(slipped, { 30: '45' }, { author: 'Them', date });
  const { bytes, warnings } = redlineDocx(base, theirs, { author: 'Us', existing: 'keep' });
  assert.deepEqual([listed(bytes), warnings], [['Them deletion 30', 'Them insertion 45', 'Us deletion not'], []]);
  assert.equal(readDocx(bytes).trackedChanges[0].date, '2031-04-15T23:30:00Z');
});

test('in a second round, our changes stay ours whether they accepted them or not', () => {
  const ours = rewrite(
    base,
    { 30: '45', 'this Agreement': 'any of its rights under this Agreement' },
    { author: 'Us', date },
  );
  const figure = readDocx(ours)
    .trackedChanges.slice(0, 2)
    .map(({ id }) => id);
  const theirs = rewrite(reviewDocx(ours, { accept: figure }).bytes, { rights: 'duties' }, { author: 'Them' });
  const comparison = compare(readDocx(ours), readDocx(theirs));
  assert.deepEqual(
    revisions(comparison).map(({ authors, untracked }) => [authors, untracked]),
    [[['Them'], false]],
  );

  const options = { author: 'Nobody', existing: 'keep' };
  const { bytes } = redlineDocx(ours, theirs, options);
  assert.deepEqual([readDocx(bytes).text, rejected(bytes).text], [readDocx(theirs).text, readDocx(base).text]);
  assert.deepEqual(
    listed(bytes).filter((line) => !line.startsWith('Us')),
    ['Them deletion rights', 'Them insertion duties'],
  );

  const refused = redlineDocx(ours, theirs, { ...options, decisions: { accepted: [], rejected: [0] } }).bytes;
  assert.deepEqual([readDocx(refused).text, rejected(refused).text], [readDocx(ours).text, readDocx(base).text]);
  assert.deepEqual(
    listed(refused).filter((line) => !line.startsWith('Us')),
    [],
  );
});

test('once all is decided nothing stays tracked, even what cancels out', needsShared, () => {
  for (const path of FILES.filter((own) => own.includes('/rounds/'))) {
    const file = readFileSync(path);
    const before = reviewDocx(file, { reject: 'all' }).bytes;
    const all = [...revisions(compare(readDocx(before), readDocx(file))).keys()];
    for (const [decisions, like] of all.length > 0
      ? [
          [{ accepted: all, rejected: [] }, file],
          [{ accepted: [], rejected: all }, before],
        ]
      : []) {
      const { bytes } = redlineDocx(before, file, { existing: 'keep', decisions });
      assert.deepEqual([listed(bytes), readDocx(bytes).text], [[], readDocx(like).text], path);
    }
    assert.deepEqual(listed(redlineDocx(before, file, { existing: 'keep' }).bytes), listed(file), path);
  }
});

test('a move and the edit in it are decided apart', () => {
  const [before, after] = [contract('v1-typed'), contract('v2-typed')];
  const comparison = compare(readDocx(before), readDocx(after));
  const all = revisions(comparison);
  const edit = all.findIndex(
    ({ kind, new: { start, end } }) => kind === 'edit' && comparison.new.text.slice(start, end) === '7',
  );
  const move = all.findIndex(
    ({ kind, new: own }) => kind === 'move' && own.start < all[edit].new.start && all[edit].new.end < own.end,
  );
  for (const [accepted, refused] of [
    [edit, move],
    [move, edit],
  ]) {
    const { bytes } = redlineDocx(before, after, { decisions: { accepted: [accepted], rejected: [refused] } });
    assert.equal(readDocx(bytes).text, resolve(comparison, [refused]));
    assert.equal(
      rejected(bytes).text,
      resolve(
        comparison,
        [...all.keys()].filter((index) => index !== accepted),
      ),
    );
  }
  const decisions = { accepted: [all.length], rejected: [] };
  assert.throws(() => redlineDocx(before, after, { decisions }), {
    code: 'invalid-argument',
    message: /not the index/,
  });
});

test('Word shows the local time, and the file has UTC beside it', () => {
  const comments = [{ start: 0, end: 3, text: 'Why?' }];
  const { bytes } = editDocx(base, readDocx(base).text.replace('30', '45'), { date, utcOffset: 90, comments });
  assert.match(mainXml(bytes), /w:date="2031-04-16T01:00:00Z" w16du:dateUtc="2031-04-15T23:30:00Z"/);
  const doc = readDocx(bytes);
  assert.deepEqual(
    [doc.trackedChanges[0].date, doc.comments[0].date],
    ['2031-04-15T23:30:00Z', '2031-04-15T23:30:00Z'],
  );
});

test('pictures come on request, by the values of their marks', needsShared, () => {
  const bytes = readFileSync(shared('documents/pairs/image-replaced/new.docx'));
  const { marks, pictures } = readDocx(bytes, { pictures: true });
  assert.match(pictures[marks.find(({ type }) => type === 'picture').value], /^data:image\/(png|jpeg);base64,/);
  assert.equal(readDocx(bytes).pictures, undefined);
});
