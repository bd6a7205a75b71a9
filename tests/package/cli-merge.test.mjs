import assert from 'node:assert/strict';
import { chmodSync, lstatSync, readdirSync, statSync, symlinkSync } from 'node:fs';
import { test } from 'node:test';
import { folder, installed, SAVED_AS, savedAs } from '../support/command.mjs';
import { samples } from '../support/samples.mjs';

const order = (count, day) => `Café, €5.\r\n\r\nShip ${count} crates on ${day}.\r\n`;
const [BASE, OURS, THEIRS, MERGED] = [
  order('ten', 'Monday'),
  order('two', 'Monday'),
  order('ten', 'Friday'),
  order('two', 'Friday'),
];
const MERGE = 'merge base ours theirs -o ours';

test('every line in the docs runs', (t) => {
  const { shell } = installed(t, { 'sent/a.md': BASE, 'returned/a.md': OURS });
  const lines = samples('docs/command.md', 'sh')
    .filter((sample) => !sample.startsWith('git '))
    .flatMap((sample) => sample.trim().split('\n'));
  assert.ok(lines.length > 0);
  for (const line of lines) assert.equal(shell(line).status, line.includes(' compare ') ? 1 : 0, line);
});

test('a merge keeps the encoding and the line ends', (t) => {
  const { run, put, read } = folder(t);
  for (const [name, save] of Object.entries(SAVED_AS)) {
    put({ base: save(BASE), ours: save(OURS), theirs: save(THEIRS) });
    const { status, err } = run(MERGE);
    assert.deepEqual([status, read('ours')], [0, save(MERGED)], name);
    assert.match(err, /^ours:3: review: check “Ship two crates on Friday\.”$/m);
  }
});

test('sides in different encodings lose no character', (t) => {
  const { run, put, read } = folder(t);
  const { 'Windows-1252': narrow, 'UTF-16BE': wide, 'UTF-8': utf8 } = SAVED_AS;
  const merged = (base, ours, theirs) => {
    put({ base, ours, theirs });
    const { status, err } = run(MERGE);
    assert.equal(status, 0);
    return { bytes: read('ours'), err };
  };
  assert.deepEqual(merged(narrow(BASE), narrow(OURS), wide(THEIRS)).bytes, wide(MERGED));
  assert.deepEqual(merged(narrow(BASE), utf8(OURS), wide(THEIRS)).bytes, utf8(MERGED));
  assert.deepEqual(
    merged('A tea and one bun.', 'A tea and two bun.', narrow('A café and one bun.')).bytes,
    narrow('A café and two bun.'),
  );
  const { bytes, err } = merged(utf8(BASE), narrow(OURS), utf8(order('ten', 'środa')));
  assert.deepEqual(bytes, utf8(order('two', 'środa')));
  assert.match(err, /now UTF-8, because Windows-1252 cannot hold “ś”/);
});

const note = (first, second) => `${first}\n\nSigned in May.\n\n${second}\n`;
const FOREIGN = [
  ['windows-1251', 'Оплата в течение месяца.'],
  ['windows-1253', 'Πληρωμή εντός μηνός.'],
  ['windows-1250', 'Zapłata nastąpi w ciągu miesiąca.'],
  ['shift_jis', '支払いは一か月以内です。'],
  ['shift_jis', '日本語'],
  ['gbk', '一个月内付款。'],
  ['big5', '一個月內付款。'],
  ['euc-kr', '한 달 안에 지불합니다.'],
];

test('sides that could garble each other are refused, and the output is untouched', (t) => {
  const { run, put, read } = folder(t);
  const { 'Windows-1252': narrow, 'UTF-8': utf8, 'UTF-16LE': wide } = SAVED_AS;
  const refused = (base, ours, theirs) => {
    put({ base, ours, theirs });
    const { status, err } = run(MERGE);
    assert.deepEqual([status, read('ours')], [2, ours], err);
    assert.match(err, /could garble them: convert the files to UTF-8/);
  };
  const base = note('Tea.', 'Pay.');
  for (const [label, words] of FOREIGN) {
    const foreign = savedAs(label)(note('Tea.', words));
    refused(base, narrow(note('Café.', 'Pay.')), foreign);
    refused(base, foreign, utf8(note('Café.', 'Pay.')));
  }
  const [cyrillic, japanese, czech] = ['windows-1251', 'shift_jis', 'windows-1250'].map(savedAs);
  refused(base, cyrillic(note('Чай.', 'Pay.')), japanese(note('Tea.', 'ください')));
  refused(base, cyrillic(note('Чай.', 'Pay.')), wide(note('Tea.', 'Paid.')));
  refused(narrow(note('Café.', 'Pay.')), narrow(note('Café crème.', 'Pay.')), cyrillic(note('Cafe.', 'Оплата.')));
  refused(czech(note('Čaj.', 'Pay.')), czech(note('Čaj, večer.', 'Pay.')), utf8(note('Čaj.', 'Paid.')));
});

test('sides in one other encoding keep their bytes, and Western text is converted', (t) => {
  const { run, put, read } = folder(t);
  const { 'Windows-1252': narrow, 'UTF-8': utf8 } = SAVED_AS;
  const merges = (base, ours, theirs, merged) => {
    put({ base, ours, theirs });
    const { status, err } = run(MERGE);
    assert.deepEqual([status, read('ours')], [0, merged], err);
  };
  for (const [label, words] of FOREIGN) {
    const save = savedAs(label);
    const version = (first, second) => save(`${words}\n\n${note(first, second)}`);
    merges(version('Tea.', 'Pay.'), version('Buns.', 'Pay.'), version('Tea.', words), version('Buns.', words));
    merges(note('Tea.', 'Pay.'), note('Buns.', 'Pay.'), save(note('Tea.', words)), save(note('Buns.', words)));
  }
  for (const words of ['« Été », créée à 5 €.', 'Größe, Maß.', '¿Qué año?', 'Informações não.', 'Hyvää päivää.']) {
    const [base, ours, theirs] = [note('Tea.', 'Pay.'), note('Café.', 'Pay.'), note('Tea.', words)];
    merges(base, utf8(ours), narrow(theirs), utf8(note('Café.', words)));
    merges(base, narrow(ours), narrow(theirs), narrow(note('Café.', words)));
  }
});

test('it says what was relabelled', (t) => {
  const base = '1. Fees are due monthly.\n\n2. Notices go by post.\n';
  const ours = '1. Goods are sent weekly.\n\n2. Fees are due monthly.\n\n3. Notices go by post.\n';
  const { run } = folder(t, { base, ours, theirs: `${base}\n3. Disputes go to court.\n` });
  const { status, err } = run(MERGE);
  assert.equal(status, 0);
  assert.equal(err, 'ours:7: relabelled: “3.” is now “4.”\nours: merged cleanly, 1 number relabelled\n');
});

test('the output is replaced whole, through its link and with its mode', (t) => {
  const { run, path, read } = folder(t, { base: BASE, real: OURS, theirs: THEIRS });
  chmodSync(path('real'), 0o751);
  symlinkSync('real', path('ours'));
  const [names, { ino }] = [readdirSync(path('.')), statSync(path('real'))];
  assert.equal(run(MERGE).status, 0);
  const after = statSync(path('real'));
  assert.deepEqual([String(read('real')), after.mode & 0o777, readdirSync(path('.'))], [MERGED, 0o751, names]);
  assert.ok(after.ino !== ino && lstatSync(path('ours')).isSymbolicLink());
});

test('what is not sound text is refused, and the output is untouched', (t) => {
  const { run, read } = folder(t, {
    base: BASE,
    ours: OURS,
    nul: 'a\0\0\0b',
    torn: Buffer.of(0xef, 0xbb, 0xbf, 0x41, 0xff),
  });
  for (const [name, cause] of Object.entries({
    'v1.docx': /Word/,
    'v1.pdf': /PDF/,
    nul: /binary/,
    torn: /not valid/,
  })) {
    const { status, err } = run(`merge base ours ${name} -o ours`);
    assert.deepEqual([status, String(read('ours'))], [2, OURS]);
    assert.match(err, cause);
  }
});

test('flags choose the unit, the labels and the settlement', (t) => {
  const { run } = folder(t, { base: BASE, ours: OURS, theirs: THEIRS });
  const marked = run('merge base ours theirs --unit line --ours-label mine --theirs-label yours');
  assert.equal(marked.status, 1);
  assert.match(marked.out, /<<<<<<< mine\r\n.*>>>>>>> yours\r\n/s);
  const wide = run('merge base ours theirs --unit line --diff3 --marker-size 3');
  assert.match(wide.out, /^<<< ours\r\n.*\r\n\|\|\| base\r\nShip ten crates on Monday\.\r\n===\r\n/m);
  assert.match(
    run('merge base ours theirs --marker-size 0').err,
    /--marker-size must be a whole number from 1 to 1000/,
  );
  const settled = run('merge base ours theirs --unit sentence --on-conflict theirs');
  assert.deepEqual([settled.status, settled.out], [0, THEIRS]);
  assert.match(settled.err, /1 conflict, settled by --on-conflict theirs/);
  assert.equal(run('merge v1.md v2.md v2b.md --no-follow-moves').status, 1);
});

test('check-base passes only a safe correction whose publication is known', (t) => {
  const shipped = 'Refunds take ten days.\nGift cards never expire.\nKeep your receipt from the café.\n';
  const working = shipped.replace('never', 'soon');
  const [good, bad] = [shipped, working].map((text) => text.replace('ten', 'five'));
  const resaved = SAVED_AS['UTF-16LE'](working.replaceAll('\n', '\r\n').normalize('NFD'));
  const { run } = folder(t, { shipped, working, good, bad, resaved });
  const outcomes = {
    'good shipped working --publication live': [0, /^Safe to apply/],
    'shipped shipped working --publication queued': [0, /^Already applied/],
    'good shipped working': [1, /^Not safe yet/],
    'shipped shipped working': [1, /^Not safe yet/],
    'bad shipped working --publication live': [1, /“never” → “soon” \(in the correction\)/],
  };
  for (const [line, [status, words]] of Object.entries(outcomes)) {
    const result = run(`check-base ${line}`);
    assert.equal(result.status, status, line);
    assert.match(result.out, words);
  }
  const { safe, verdict, drift, rebased } = JSON.parse(
    run('check-base bad shipped resaved --publication live -f json').out,
  );
  assert.deepEqual(
    [safe, verdict, drift.map(({ newText }) => newText), rebased.text],
    [false, 'carries-drift', ['soon'], good],
  );
});
