// Who made each revision, and which were slipped in without tracking.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { compare, revisions, toHtml } from 'anchorline';
import { editDocx, readDocx, redlineDocx, reviewDocx } from 'anchorline/docx';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { contractFile } from '../support/contract.mjs';
import { seededBelow } from '../support/random.mjs';
import { needsShared, shared } from '../support/shared.mjs';
import { clause, contractOf, paragraph, run, wordFileOf } from '../support/word-file.mjs';

const compared = (old, now) => compare(...[old, now].map((own) => (own.text === undefined ? readDocx(own) : own)));

function listed(comparison) {
  const words = (side, { start, end }) => comparison[side].text.slice(start, end).trim();
  return revisions(comparison).map((own) => ({ ...own, said: `${words('old', own.old)}>${words('new', own.new)}` }));
}

const slips = (old, now) =>
  listed(compared(old, now)).flatMap(({ kind, said, untracked }) => (untracked ? `${kind} ${said}` : []));

const TAGS = { '+': 'ins', '-': 'del', '<': 'moveFrom', '>': 'moveTo' };

/** {+in}, {-out}, {<moved away}, {>moved here}, {*bold} and {~bold, tracked}. A ¶ ends a paragraph, and may be in a change. */
function file(source) {
  let [body, runs, id] = ['', '', 0];
  const signed = () => `w:id="${++id}" w:author="Ann" w:date="2030-01-01T00:00:00Z"`;
  for (const [, sign, inner, plain] of source.matchAll(/\{(.)(.*?)\}|([^{]+)/g)) {
    const tag = TAGS[sign];
    for (const words of (inner ?? plain).split(/(¶)/).filter(Boolean)) {
      const look = { '*': '<w:b/>', '~': `<w:b/><w:rPrChange ${signed()}><w:rPr/></w:rPrChange>` }[sign] ?? '';
      const name = sign === '-' ? 'delText' : 't';
      const run = `<w:r><w:rPr>${look}</w:rPr><w:${name} xml:space="preserve">${words}</w:${name}></w:r>`;
      if (words !== '¶') runs += tag ? `<w:${tag} ${signed()}>${run}</w:${tag}>` : run;
      else
        [body, runs] = [
          `${body}<w:p><w:pPr><w:rPr>${tag ? `<w:${tag} ${signed()}/>` : ''}</w:rPr></w:pPr>${runs}</w:p>`,
          '',
        ];
    }
  }
  return wordFileOf(`${body}<w:p>${runs}</w:p>`);
}

const PAY = 'The Buyer shall pay the price within 30 days of delivery.';
const KEEP = 'Each party keeps the secrets of the other for five years after the end.';
const LAW =
  'This agreement is governed by the law of England and Wales, whose courts alone may hear any dispute about it.';
const pay = (from, to) => PAY.replace(from, to);
const moved = (from, to) => `{<${from}¶}${LAW}¶${KEEP}¶{>${to}¶}End.`;
const STILL = `${PAY}¶${LAW}¶${KEEP}¶End.`;

for (const [name, old, now, expected] of [
  ['a word beside a tracked edit', PAY, pay('30', '{-30}{+45} working'), ['edit 30>45 working']],
  ['a word in the same sentence', PAY, pay('30', '{-30}{+45}').replace('shall', 'may'), ['edit shall>may']],
  [
    'a word cut beside a tracked deletion',
    PAY,
    pay(' within 30 days of delivery', '{- of delivery}'),
    ['edit within 30 days of delivery>'],
  ],
  ['part of a word', PAY, pay('Buyer', 'Buyer{+s}').replace('days', 'day{-s}'), []],
  ['the other part of the word', PAY, pay('30', '13{-0}{+5}'), ['edit 30>135']],
  ['a sentence typed again', PAY, `{-${PAY}}{+${pay('30', '45').replace('shall', 'may')}}`, []],
  ['a figure changed and then tracked', PAY, pay('30', '{-60}{+45}'), ['edit 30>45']],
  ['the first of like words', 'It is very very very late.', 'It is {-very }very very late.', []],
  ['the last of like words', 'It is very very very late.', 'It is very very {-very }late.', []],
  ['one like word tracked and one not', 'It is very very very late.', 'It is {-very }very late.', ['edit very very>']],
  ['a word doubled beside a tracked deletion', PAY, pay('shall', '{-shall}pay'), ['edit shall>pay']],
  ['the first of like paragraphs', `${PAY}¶`.repeat(6) + LAW, `{-${PAY}¶}${`${PAY}¶`.repeat(5)}${LAW}`, []],
  ['the last of like paragraphs', `${PAY}¶`.repeat(6) + LAW, `${`${PAY}¶`.repeat(6)}{+${PAY}¶}${LAW}`, []],
  ['a move', STILL, moved(PAY, PAY), []],
  ['a move as a deletion and an insertion', STILL, `{-${PAY}¶}${LAW}¶${KEEP}¶{+${pay('30', '45')}¶}End.`, []],
  ['the longer of two said to move', STILL, `{>${LAW}¶${KEEP}¶}${PAY}¶{<${LAW}¶${KEEP}¶}End.`, []],
  ['a tracked edit in a move', STILL, moved(PAY, pay('30', '}{-30}{+45}{>')), []],
  ['an edit after a move', STILL, moved(PAY, pay('30', '45')), ['edit 30>45']],
  ['an edit before a move', STILL, moved(pay('shall', 'shall not'), pay('shall', 'shall not')), ['edit >not']],
  [
    'a move around a tracked edit',
    STILL,
    `${LAW}¶${KEEP}¶${pay('30', '{-30}{+45}')}¶End.`,
    [`move ${PAY}>${pay('30', '45')}`],
  ],
  ['a split', `${PAY} ${KEEP}`, `${PAY}{- }{+¶}${KEEP}`, []],
  ['a join', `${PAY}¶${KEEP}`, `${PAY}{+ }{-¶}${KEEP}`, []],
  ['a split beside a tracked edit', `${PAY} ${KEEP}`, `${PAY}¶{-Each}{+Every}${KEEP.slice(4)}`, ['split']],
  ['a join beside a tracked edit', `${PAY}¶${KEEP}`, `${pay('30', '{-30}{+45}')} ${KEEP}`, ['join']],
  ['two words made one', 'Keep a part of it, and pay.', 'Keep apart of it, and {+then }pay.', ['edit a part>apart']],
  ['two figures made one', 'Pay 10 00 units now.', 'Pay 1000 {-units}{+parts} now.', ['edit 10 00 units>1000 parts']],
  [
    'a word cut beside its tracked twin',
    'Give notice to shall days.',
    'Give {-notice }{+shall }{-to }{+and }days.',
    ['edit'],
  ],
  ['a word typed only to be deleted', PAY, pay('pay', '{-not pay}{+settle}'), ['edit pay>settle']],
  ['a typed label', `30. ${PAY}¶${LAW}`, `60. ${PAY}¶${LAW}{+ So.}`, ['renumbering 30.>60.']],
  ['a typed label, in part', `30. ${PAY}¶${LAW}`, `{-3}{+6}00. ${PAY}¶${LAW}`, ['renumbering 30.>600.']],
  ['a typed label with tracking on', `30. ${PAY}¶${LAW}`, `{-3}{+6}0. ${PAY}¶${LAW}`, []],
  ['typed labels that follow', `1. ${PAY}¶2. ${KEEP}`, `{+1. ${LAW}¶}2. ${PAY}¶3. ${KEEP}`, []],
  [
    'an edit within a pending insertion',
    pay('the', '{+all of its share of }the'),
    pay('the', '{+all of }{-its}{+our}{+ share of }the'),
    [],
  ],
  [
    'an insertion within a pending deletion',
    pay('the', '{-all of its share of }the'),
    pay('the', '{-all of }{+half }{-its share of }the'),
    [],
  ],
  ['a word inserted and deleted before its twin', PAY, pay('the', '{+all }{-the }{+of }the'), []],
  ['bold', PAY, pay('price', '{~price}'), []],
  ['bold in two places, tracked in one', PAY, pay('price', '{~price}').replace('days', '{*days}'), ['restyling']],
  ['a change that was pending already', pay('30', '{-20}{+30} working'), pay('30', '{-20}{+30}'), ['edit working>']],
  [
    'a deletion that was pending already',
    pay('shall', 'shall{- not} not'),
    pay('shall', 'shall{- not}'),
    ['edit not>'],
  ],
]) {
  test(`${name}: ${expected.length > 0 ? 'is a slip' : 'is tracked'}`, () => {
    const found = slips(file(old), file(now)).map((said, at) =>
      expected[at]?.includes(' ') ? said : said.split(' ')[0],
    );
    assert.deepEqual(found, expected);
    for (const { kind, authors, untracked } of listed(compared(file(old), file(now)))) {
      if (!untracked && kind !== 'spacing') assert.deepEqual(authors, ['Ann']);
    }
  });
}

const byBob = (tag, content) => `<w:${tag} w:id="9" w:author="Bob">${content}</w:${tag}>`;
const cell = (...paragraphs) => `<w:tc>${paragraphs.join('')}</w:tc>`;
const rowOf = (...cells) => `<w:tbl><w:tr>${cells.join('')}</w:tr></w:tbl>`;

test('a slip in a cell is not put down to the tracked edit in the next', () => {
  const term = (...more) => cell(paragraph(run('Support, paid monthly'), ...more));
  const price = (text) => cell(paragraph(run(text)));
  for (const pair of [
    '100.00>900.00',
    '1.5 EUR>9.5 EUR',
    '1.2.2030>1.3.2030',
    '30.>60.',
    'A. Plan>B. Plan',
    '>5.00',
    '1 0>10',
  ]) {
    const [was, now] = pair.split('>');
    const found = listed(
      compared(wordFileOf(rowOf(term(), price(was))), wordFileOf(rowOf(term(byBob('ins', run(' ahead'))), price(now)))),
    ).filter(({ kind }) => kind !== 'spacing');
    assert.deepEqual(
      found.map(({ authors, untracked }) => [authors, untracked]),
      [
        [['Bob'], false],
        [[], true],
      ],
      pair,
    );
  }
});

test('the bullets that Word puts in a cell need no tracking', () => {
  const item = (text, isNew) =>
    clause(isNew ? byBob('ins', run(text)) : run(text)).replace(
      '</w:numPr>',
      isNew ? `$&<w:rPr>${byBob('ins', '')}</w:rPr>` : '$&',
    );
  for (const [format, pattern] of [
    ['bullet', '•'],
    ['bullet', '–'],
    ['lowerLetter', '(%1)'],
  ]) {
    const listing = (...items) => {
      const parts = unzipSync(contractOf([rowOf(cell(paragraph(run('Duties'))), cell(...items))]));
      const lists = strFromU8(parts['word/numbering.xml']).replace('decimal', format).replace('%1.', pattern);
      return zipSync({ ...parts, 'word/numbering.xml': strToU8(lists) });
    };
    const old = listing(item(PAY), item(KEEP));
    for (const at of [0, 1, 2]) {
      const now = listing(...[item(PAY), item(KEEP)].toSpliced(at, 0, item(LAW, true)));
      assert.deepEqual(slips(old, now), [], `${pattern} at ${at}`);
    }
  }
});

test('the tracked mark of a comment accounts for no paragraph after it', () => {
  const marked = (tag) => paragraph(run(PAY), byBob(tag, '<w:r><w:commentReference w:id="0"/></w:r>'));
  const having = (...blocks) => contractOf(blocks, { comments: ['Why?'] });
  assert.deepEqual(slips(having(PAY, LAW), having(marked('ins'), KEEP, LAW)), [`insertion >${KEEP}`]);
  assert.deepEqual(slips(having(PAY, KEEP, LAW), having(marked('del'), LAW)), [`deletion ${KEEP}>`]);
});

test('if rejecting the tracked changes does not give the old wording, a revision is untracked', () => {
  const WORDS = 'the buyer shall not pay any fee to seller within 30 days of notice and or'.split(' ');
  const below = seededBelow(1);
  const word = () => `${WORDS[below(WORDS.length)]} `;
  const accepted = (source) => source.replace(/\{-.*?\}|\{\+|\}/g, '');
  for (let round = 0; round < 1500; round++) {
    const words = Array.from({ length: 24 }, word);
    const places = new Set();
    while (places.size < 4) places.add(below(words.length));
    const [slip, ...tracked] = [...places].map((at, index) => {
      const [own, other] = [words[at], word()];
      const ways = index === 0 ? ['', other + own] : [`{-${own}}`, `{+${other}}${own}`, `{-${own}}{+${other}}`];
      return [at, ways[below(ways.length)]];
    });
    const written = (edits) =>
      `${Object.assign([...words], Object.fromEntries(edits))
        .toSpliced(12, 0, '¶')
        .join('')}¶End.`;
    const [old, now] = [written([]), written([slip, ...tracked])];
    assert.deepEqual(slips(file(old), file(written(tracked))), [], written(tracked));
    // A slip that only undoes a tracked edit leaves no revision to carry it.
    if (tracked.some((edit) => accepted(written([slip, edit])) === old)) continue;
    assert.notDeepEqual(slips(file(old), file(now)), [], `${old} > ${now}`);
  }
});

test('each round has its author, also after JSON, and a file with no tracked changes has none', () => {
  const base = contractFile('v1.docx');
  const first = redlineDocx(base, contractFile('v2.docx'), { author: 'Ann' }).bytes;
  const second = editDocx(first, readDocx(first).text.replace('750,000', '600,000'), { author: 'Bo' }).bytes;
  const all = revisions(JSON.parse(JSON.stringify(compared(base, first))));
  assert.deepEqual(all, revisions(compared(base, first)));
  for (const { kind, authors, untracked } of all)
    if (kind !== 'spacing') assert.deepEqual([authors, untracked], [['Ann'], false]);
  assert.deepEqual(
    revisions(compared(first, second)).map(({ authors, untracked }) => [authors, untracked]),
    [[['Bo'], false]],
  );
  assert.deepEqual(slips(base, second), []);
  assert.deepEqual(Object.keys(revisions(compared(base, contractFile('v2.docx')))[0]), ['kind', 'old', 'new']);
});

test('the markup of a Doc that is handed in is checked', () => {
  const doc = readDocx(file(pay('30', '{+45}')));
  const [change] = doc.trackedChanges;
  for (const [members, message] of [
    [{ trackedChanges: {} }, /trackedChanges must be an array/],
    [{ trackedChanges: [{ ...change, end: -1 }] }, /trackedChanges\[0\]\.end/],
    [{ trackedChanges: [{ ...change, kind: 'x' }] }, /trackedChanges\[0\]\.kind/],
    [{ comments: [{ ...change, parent: null }] }, /comments\[0\]\.resolved/],
    [{ pictures: { a: 1 } }, /pictures must be a string/],
  ]) {
    assert.throws(() => compare(doc, { ...doc, ...members }), { code: 'invalid-argument', message });
  }
});

test('a Doc that was shortened is still compared, without the markup that no longer fits', () => {
  const old = readDocx(file(`${PAY}¶${LAW}`));
  const comments = [{ start: PAY.length + 2, end: PAY.length + 6, text: 'Why?' }];
  for (const [revised, options] of [
    [old.text.replace('England', 'France'), {}],
    [old.text, { comments }],
  ]) {
    const doc = readDocx(editDocx(file(`${PAY}¶${LAW}`), revised, options).bytes);
    const comparison = compare(old, { ...doc, text: PAY, blocks: doc.blocks.slice(0, 1), marks: [] });
    assert.deepEqual(Object.keys(revisions(comparison)[0]), ['kind', 'old', 'new']);
    assert.doesNotMatch(toHtml(comparison, { comments: true }), /Why\?|without tracking/);
  }
});

/** Tracks seeded edits, and then accepts one of them, which leaves it in the text with no trace. */
function checkSeeded(name, base, rounds) {
  const doc = readDocx(base);
  const words = [...doc.text.matchAll(/(?<= )[a-z]{2,}(?= )/g)];
  for (let round = 1; round <= rounds && words.length > 20; round++) {
    const below = seededBelow(round * 7919);
    // Close together, so that the edits meet.
    const first = below(words.length);
    const places = new Set(Array.from({ length: 6 }, () => (first + below(25)) % words.length));
    let { text } = doc;
    for (const { 0: word, index } of [...places].sort((a, b) => b - a).map((at) => words[at])) {
      const other = words[below(words.length)][0];
      const written = ['', other, `${word} ${other}`, `${word}s`, `${word} ${word}`][below(5)];
      text = text.slice(0, index) + written + text.slice(index + word.length + Number(!written));
    }
    const tracked = editDocx(base, text, { author: 'Ann' }).bytes;
    assert.deepEqual(slips(doc, tracked), [], `${name}, round ${round}`);
    checkSlip(`${name}, round ${round}`, doc, tracked, below);
  }
}

function checkSlip(name, doc, tracked, below) {
  const all = readDocx(tracked).trackedChanges;
  const worded = all.filter(({ kind, text }) => /^(ins|del)/.test(kind) && /\w/.test(text));
  if (worded.length < 2) return;
  const slip = worded[below(worded.length)];
  const comparison = compared(doc, reviewDocx(tracked, { accept: [slip.id] }).bytes);
  const found = listed(comparison).filter(({ untracked }) => untracked);
  const message = `${name}: ${JSON.stringify([slip, found])}`;
  assert.ok(found.length > 0, message);
  const isThere = (own) => own.new.start <= slip.end + 4 && own.new.end >= slip.start - 4;
  // The contract's edit of 3 to 7 is in a moved clause: it is struck at the old place and listed at the new.
  assert.ok(
    found.every((own) => isThere(own) || own.said === `${slip.text}>7`),
    message,
  );
}

test('seeded edits to the contract are all tracked, until one is accepted', () => {
  for (const name of ['v1.docx', 'v1-typed.docx']) checkSeeded(name, contractFile(name), 40);
});

test('each change of the contract is missed if it is accepted, and no other is', () => {
  for (const kind of ['', '-typed']) {
    const base = contractFile(`v1${kind}.docx`);
    const tracked = redlineDocx(base, contractFile(`v2${kind}.docx`)).bytes;
    assert.deepEqual(slips(base, tracked), []);
    if (!kind) for (let at = 0; at < 30; at++) checkSlip('v1.docx', readDocx(base), tracked, (limit) => at % limit);
  }
});

const inShared = (folder) =>
  readdirSync(shared(`documents/${folder}`)).map((name) => shared(`documents/${folder}/${name}`));

test('seeded edits to real files are all tracked, until one is accepted', needsShared, () => {
  for (const path of inShared('singles').filter((own) => own.endsWith('.docx'))) {
    checkSeeded(path, reviewDocx(readFileSync(path), { accept: 'all' }).bytes, 4);
  }
});

test('nothing is untracked in real files, nor in the redlines of real pairs', needsShared, () => {
  const found = [];
  // `readDocx` gives no true place or text for a deletion in an equation, or for one across cells that were split.
  const known = /(math|13-deleted-math-control-char|35-inserted-cells)$/;
  const check = (name, old, now) =>
    known.test(name) || found.push(...slips(old, now).map((said) => `${name}: ${said}`));
  for (const path of inShared('rounds/triples')) {
    check(path, readFileSync(`${path}/rejected.docx`), readFileSync(`${path}/tracked.docx`));
  }
  for (const path of [...inShared('rounds/marked'), ...inShared('singles')].filter((own) => own.endsWith('.docx'))) {
    check(path, readDocx(readFileSync(path), { tracked: 'reject' }), readFileSync(path));
  }
  for (const path of inShared('pairs')) {
    const files = readdirSync(path).filter((name) => name.endsWith('.docx'));
    const [a, b] = files.map((name) => reviewDocx(readFileSync(`${path}/${name}`), { accept: 'all' }).bytes);
    for (const [old, now] of [
      [a, b],
      [b, a],
    ]) {
      const { bytes } = redlineDocx(old, now);
      check(path, readDocx(bytes, { tracked: 'reject' }), bytes);
    }
  }
  assert.deepEqual(found, []);
});
