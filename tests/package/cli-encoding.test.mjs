import assert from 'node:assert/strict';
import { test } from 'node:test';
import { folder, SAVED_AS, savedAs } from '../support/command.mjs';

const note = (first, second) => `${first}\n\nSigned in May.\n\n${second}\n`;
const cyrillic = savedAs('windows-1251');
const raw = (text) => Buffer.from(text, 'latin1');

test('every command reads the encoding that it is told, and guesses nothing', (t) => {
  const { run, shell, read } = folder(t, {
    'A/a': cyrillic('Оплата в мае.\n'),
    'B/a': cyrillic('Оплата в июне.\n'),
    utf8: 'é',
  });
  for (const [line, words] of Object.entries({
    'compare A/a B/a': '[-мае-]{+июне+}',
    'compare A B': '[-мае-]{+июне+}',
    'text A/a': 'Оплата в мае.',
    'check-base B/a A/a B/a': '“мае” → “июне”',
  })) {
    const { out, err } = run(`${line} --encoding cp1251`);
    assert.deepEqual([out.includes(words), err], [true, ''], line);
  }
  assert.match(run('git-diff --encoding cp1251 a A/a 1 100644 B/a 2 100644').out, /мае/);
  const misnamed = run('text utf8 --encoding cp1251');
  assert.equal(misnamed.out, 'Г©');
  assert.match(misnamed.err, /looks like UTF-8/);
  shell('cp A/a счёт');
  shell('git apply -p0', { input: run('compare A/a B/a --encoding cp1251 -f patch --name счёт').bytes });
  assert.deepEqual(read('счёт'), read('B/a'));
});

test('an empty patch of files that differ says so', (t) => {
  const { status, out, err } = folder(t, { a: 'Tea.', b: SAVED_AS['UTF-16LE']('Tea.') }).run('compare a b -f patch');
  assert.deepEqual([status, out], [0, '']);
  assert.match(err, /the text is the same, but the files differ/);
});

test('bytes that cannot be read never make two files the same', (t) => {
  const { run } = folder(t, {
    ...{ 'A/a': raw('caf\xe9'), 'B/a': raw('caf\xe8'), whole: 'caf\ufffd' },
    ...{ c: raw('\xef\xbb\xbfcaf\xe9'), d: raw('\xef\xbb\xbfcaf\xe8') },
  });
  for (const line of [
    'compare A/a B/a --encoding utf-8',
    'compare A/a B/a --encoding shift_jis -f patch',
    'compare c d',
    'check-base c d d --publication live',
  ]) {
    const { status, out, err } = run(line);
    assert.deepEqual([status, out], [2, ''], line);
    assert.match(err, /has bytes that are not valid/);
  }
  assert.match(run('compare A B --encoding utf-8').out, /not valid utf-8.*1 of them could not be compared/s);
  assert.equal(run('compare c A/a').status, 1);
  assert.equal(run('text whole --encoding utf-8').err, '');
  assert.match(run('text A/a').err, /read as Windows-1252\. If that is wrong, give --encoding/);
});

function merging(t) {
  const { run, put } = folder(t);
  return (label, base, ours, theirs) => {
    put({ base, ours, theirs });
    return run(`merge base ours theirs --encoding ${label}`);
  };
}

test('a merge keeps the encoding that it is told', (t) => {
  const merge = merging(t);
  for (const [label, save, first, second] of [
    // With nothing in common beyond ASCII, these are refused unless their encoding is named.
    ['windows-1251', cyrillic, 'Чай.', 'Оплата.'],
    // The second of two spellings of ∵, and a character whose second byte is a backslash.
    ['shift_jis', raw, '\xfa\x5b', '\x95\x5c'],
    ['gb18030', raw, '\x95\x32\x82\x36', '\xb8\xb6'],
    ['utf-16le', SAVED_AS['UTF-16 with no mark'], '茶', '付'],
  ]) {
    const { status, bytes, err } = merge(
      label,
      save(note('Tea.', 'Pay.')),
      save(note(first, 'Pay.')),
      save(note('Tea.', second)),
    );
    assert.deepEqual([status, bytes, err], [0, save(note(first, second)), ''], label);
  }
  // No version has the number 四.
  const gbk = savedAs('gbk');
  const clauses = (...words) => gbk(words.map((its, at) => `第${'一二三四'[at]}条 ${its}。\n\n`).join(''));
  const [fees, notices, goods, courts] = ['费用按月支付', '通知以书面发出', '货物每周交付', '争议由法院解决'];
  const { bytes } = merge('gbk', clauses(fees, notices), clauses(goods, fees, notices), clauses(fees, notices, courts));
  assert.deepEqual(bytes, clauses(goods, fees, notices, courts));
});

test('a merge that cannot keep it is UTF-8 and says so, and one that would be garbled is refused', (t) => {
  const merge = merging(t);
  const base = note('Tea.', 'Pay.');
  const shifted = merge(
    'iso-2022-jp',
    base,
    note(`${'Tea is served at four. '.repeat(4)}\x1b$BCc\x1b(B`, 'Pay.'),
    note('Tea.', 'Paid.'),
  );
  assert.match(shifted.out, /茶.*Paid/s);
  assert.match(shifted.err, /is now UTF-8, because iso-2022-jp can only be read/);
  for (const [label, theirs, cause] of [
    ['windows-1251', note('Tea.', 'Оплата.'), /theirs is UTF-8 and not windows-1251/],
    ['utf-8', note('Tea.', 'Paid.'), /ours: it has bytes that are not valid utf-8/],
  ]) {
    const { status, out, err } = merge(label, base, cyrillic(note('Чай.', 'Pay.')), theirs);
    assert.deepEqual([status, out], [2, '']);
    assert.match(err, cause);
  }
});
