import assert from 'node:assert/strict';
import { readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { tsImport } from 'tsx/esm/api';
import { CONTROL, folder, SAVED_AS } from '../support/command.mjs';
import { contract } from '../support/contract.mjs';
import { needsShared, shared } from '../support/shared.mjs';
import { contractOf, wordFile } from '../support/word-file.mjs';

const { sameDocuments } = await tsImport('../../js/cli/folders/same-documents.ts', import.meta.url);

const [V1, V2] = ['v1', 'v2'].map(contract);
const png = (byte) => Buffer.from(`\x89PNG\r\n${byte}`, 'latin1');
const fates = ({ out }) =>
  JSON.parse(out).files.map(
    ({ status, oldPath, newPath }) => `${status} ${[...new Set([oldPath, newPath])].filter(Boolean).join(' → ')}`,
  );

test('files are paired by path and by content, and none that differs goes unmentioned', (t) => {
  const { run } = folder(t, {
    ...{ 'A/same.png': png(1), 'B/same.png': png(1), 'A/logo.png': png(2), 'B/logo.png': png(3) },
    ...{ 'A/cut.docx': 'PK\x03\x04', 'B/cut.docx': wordFile('Whole.') },
    ...{ 'A/deal.md': V1, 'B/signed/agreement.md': V2, 'A/x/note': 'Hi.', 'B/y/a': 'Hi.', 'B/y/note': 'Hi.' },
    ...{
      'A/void': '',
      'B/blank': '',
      'B/break': '\n',
      'A/thing': 'A file.',
      'B/thing/in.docx': contractOf(['New.'], { header: 'Draft' }),
    },
    ...{ 'A/café': 'Ten buns.', ['B/café'.normalize('NFD')]: 'Two buns.' },
  });
  const { status, out } = run('compare A B');
  assert.equal(status, 1);
  assert.deepEqual(out.normalize().match(/(?<=^=== ).*(?= ===$)/gm), [
    'blank (added)',
    'break (added)',
    'café',
    'cut.docx',
    'logo.png',
    'signed/agreement.md (renamed from deal.md)',
    'thing (deleted)',
    'thing/in.docx (added)',
    'void (deleted)',
    'y/a (added)',
    'y/note (renamed from x/note)',
  ]);
  for (const words of [
    '[-Ten-]{+Two+}',
    '[-30-]{+45+}',
    '- [-A file.-]',
    '(added) ===\nThe file has no words to show.\n\n',
    '(deleted) ===\nThe file is empty.\n\n',
    '+ {+New.+}\n+ {+Draft+}',
    'not compared. Original is a PNG picture\n',
  ]) {
    assert.ok(out.includes(words), words);
  }
  assert.ok(
    out.endsWith('\n3 files changed, 4 added, 2 deleted, 2 renamed; 2 of them could not be compared; 1 identical\n'),
  );
});

test('"No changes" is true, and says what it leaves out', (t) => {
  const { run, put, path } = folder(t, {
    'A/a': 'Café',
    'B/a': 'Café',
    'A/.git/HEAD': 'x',
    'B/.DS_Store': '\0',
    'B/~$deal.docx': '\x03Ann\0',
  });
  for (const side of 'AB') {
    for (const [name, target] of Object.entries({ up: '..', dead: 'nowhere', self: 'self' }))
      symlinkSync(target, path(`${side}/${name}`));
  }
  const outcome = (line = 'compare A B') => {
    const { status, out } = run(line);
    return `${status} ${out}`;
  };
  assert.equal(outcome(), '0 Left out: .git, .DS_Store, ~$deal.docx\nNo changes; 4 files identical\n');
  put({ 'B/a': SAVED_AS['UTF-16LE']('Café') });
  assert.match(
    outcome(),
    /^0 === a ===\nThe text is stored in other bytes.*\nNo changes in what was compared; 1 file differs/s,
  );
  put({ 'A/p.png': png(1), 'B/p.png': png(2) });
  const { status, err } = run('compare A B -o r.html');
  assert.equal(status, 1);
  assert.match(err, /1 file changed; 1 of them could not be compared/);
});

test('what cannot be read is trouble, and the rest is still reported', (t) => {
  const { run, shell, path } = folder(t, { 'A/a': 'Ten.', 'B/a': 'Two.', 'A/sub/b': 'Here.' });
  shell('mkfifo B/sub');
  symlinkSync('nowhere', path('B/dead'));
  // Two names that are not UTF-8, and would be shown alike.
  for (const [side, byte] of [
    ['A', 0xe8],
    ['B', 0xe9],
  ]) {
    writeFileSync(Buffer.concat([Buffer.from(path(`${side}/z`)), Buffer.of(byte)]), side);
  }
  const result = run('compare A B -f json');
  assert.deepEqual(
    [result.status, fates(result)],
    [2, ['changed a', 'added dead', 'unreadable sub', 'deleted z\ufffd', 'added z\ufffd']],
  );
  assert.match(result.err, /sub: Revised: it is a pipe/);
  assert.equal(JSON.parse(result.out).files[0].comparison.new.text, 'Two.');
});

test('the output and the other folder are not compared, and no compared file is overwritten', (t) => {
  const { run, shell, read, put } = folder(t, { 'B/old/a': 'Ten.', 'B/a': 'Ten.' });
  assert.equal(run('compare B/old B -o B/r.txt').status, 0);
  assert.equal(shell('"$COMMAND" compare B/old B > B/r.txt').status, 0);
  assert.equal(String(read('B/r.txt')), 'Left out: old, r.txt\nNo changes; 1 file identical\n');
  put({ 'B/.git/HEAD': 'main', 'B/void': '', 'B/old/void': '' });
  for (const [line, cause] of Object.entries({
    'B/old B -o B/a': /being compared/,
    'B/old B -o B/r.txt': /B\/r\.txt is a file in B, which is being compared/,
    'B/old B -o B/.git/HEAD': /being compared/,
    'B/old B -o B/void': /one of the files being compared/,
    'B/old B -f criticmarkup': /holds one document/,
    'B gone': /gone: no such file/,
  })) {
    const { status, err } = run(`compare ${line}`);
    assert.equal(status, 2);
    assert.match(err, cause);
  }
  assert.equal(String(read('B/a')), 'Ten.');
});

test('one page holds every redline, with links that stay in their own file and names that stay text', (t) => {
  const name = '<img src=x>"\u202e\n@me.md';
  const { run } = folder(t, {
    'A/a.md': V1,
    'B/a.md': V2,
    [`A/${name}`]: V1,
    [`B/${name}`]: `${V2}\n<script>x</script>`,
  });
  const { out } = run('compare A B -f html');
  assert.equal(out.match(/<!doctype|Content-Security-Policy" content="default-src 'none'/g).length, 2);
  assert.doesNotMatch(out, /<img|<script/);
  assert.doesNotMatch(out, CONTROL);
  const all = (html, pattern) => [...html.matchAll(pattern)].map(([, id]) => id);
  const ids = all(out, / id="([^"]*)"/g);
  assert.equal(new Set(ids).size, ids.length);
  const [index, ...files] = out.split('<div class="file"');
  assert.deepEqual(all(index, /href="#([^"]*)"/g), ['file-1', 'file-2']);
  for (const file of files) {
    const links = all(file, /href="#(?!index)([^"]*)"/g);
    assert.ok(links.length > 6 && links.every((id) => file.includes(` id="${id}"`)));
  }
  assert.match(
    run('compare A B -f markdown').out,
    /^\*\*2 files changed\*\*\n\n<h3>&lt;img src=x&gt;.*<span>@<\/span>me\.md<\/h3>\n/,
  );
});

test('a comment on many files fits, and names them all', (t) => {
  const { run } = folder(t, {
    'A/same': '',
    'B/same': '',
    ...Object.fromEntries([...'abcdef'].map((name) => [`B/${name}`, V1])),
  });
  const { out } = run('compare A B -f markdown');
  assert.ok(out.length < 65_536);
  assert.equal(out.match(/<h3>/g).length, 6);
  assert.match(out, /<ins>.*The redline is left out/s);
});

test('a patch turns one folder into the other, in any encoding', (t) => {
  const { run, shell } = folder(t, {
    ...{
      'A/a b.md': V1,
      'B/é/"c".md': V2,
      'A/gone': 'Bye.\n',
      'B/new': 'Hi.',
      'B/empty': '',
      'A/x': 'Same.',
      'B/y': 'Same.',
    },
    ...{ 'A/old': SAVED_AS['Windows-1252']('Café €5\r\n'), 'B/old': 'Café €6\r\n', 'B/w.docx': wordFile('Word.') },
  });
  const { status, err } = run('compare A B -o p.patch');
  assert.deepEqual([status, err], [1, 'warning: w.docx: a patch cannot hold it, so it is left out.\n']);
  for (const apply of ['git apply', 'patch -s -p1 --binary']) {
    const { out, err } = shell(`rm -rf C; cp -r A C; (cd C; ${apply} < ../p.patch); diff -r C B`);
    assert.equal(out, 'Only in B: w.docx\n', err);
  }
});

test('a patch leaves out what lies behind a link in OLD, and takes a link in NEW for its file', (t) => {
  const { run, shell } = folder(t, { 'A/d/a': 'Ten.', 'B/d/a': 'Two.', 'B/d/new': 'Hi.', 'A/b': 'One.', six: 'Six.' });
  shell('for side in A B; do ln -s d/a $side/file; ln -s d $side/folder; done; ln -s ../six B/b');
  const { err } = run('compare A B -o p.patch');
  assert.deepEqual(err.match(/\S+(?=: a patch cannot follow)/g), ['file', 'folder/a', 'folder/new']);
  assert.equal(shell('git init -q && git apply --directory=A p.patch && diff -r A B').status, 0);
});

/** Takes texts by their paths, and gives each rename as "old new". */
async function renames(before, after) {
  const files = (texts) => Object.entries(texts).map(([path, text]) => ({ path, text }));
  const pairs = await sameDocuments(files(before), files(after), async ({ text }) => text);
  return pairs.map(([old, now]) => `${old.path} ${now.path}`);
}

test('an edited file is renamed only if nothing else explains it', async () => {
  const form = (party) => V1.replace('the Supplier', party);
  assert.deepEqual(await renames({ acme: form('Acme') }, { 'acme final': `${form('Acme')} Signed.` }), [
    'acme acme final',
  ]);
  assert.deepEqual(await renames({ acme: form('Acme') }, { zenith: form('Zenith') }), []);
  assert.deepEqual(await renames({ 'nda-41': form('Acme Corp') }, { 'nda-57': form('Zenith') }), []);
  const named = (party, more) => `${V1.replaceAll('Supplier', party)} ${more}`;
  assert.deepEqual(
    await renames({ a: named('Acme', 'It sells hot buns.') }, { b: named('Bolt', 'It digs deep wells.') }),
    [],
  );
  assert.deepEqual(await renames({ a: form('Acme'), b: form('Bolt') }, { c: form('Cog') }), []);
  assert.deepEqual(await renames({ a: V1 }, { b: V1.slice(0, V1.length / 3) }), []);
  assert.deepEqual(await renames({ a: 'Pay within thirty days.' }, { b: 'Pay within thirty days, please.' }), []);
  const chinese = '买方应当在收到发票后三十日内付清全部货款，逾期未付的按日计收违约金。';
  assert.deepEqual(await renames({ a: chinese }, { b: chinese.replace('三十', '六十') }), ['a b']);
});

test('thousands of files are told apart, despite what they all share', async () => {
  const numbers = Array.from({ length: 3000 }, (_, number) => number);
  const text = (number) => `${V1.slice(0, 150)} ${Array.from({ length: 30 }, (_, at) => `w${number}x${at}`).join(' ')}`;
  const side = (name, more) => Object.fromEntries(numbers.map((number) => [name + number, text(number) + more]));
  assert.deepEqual(
    await renames(side('a', ''), side('b', ' Signed.')),
    numbers.map((number) => `a${number} b${number}`),
  );
});

test(
  'most real revisions are known under a new name, and another agreement on the same terms is not',
  needsShared,
  async () => {
    const names = readdirSync(shared('corpus/pairs')).filter((name) => name.startsWith('gh-'));
    const read = (name, side) => readFileSync(shared(`corpus/pairs/${name}/${side}.md`), 'utf8');
    const side = (its) => Object.fromEntries(names.map((name, at) => [`${its}/${its}${at}`, read(name, its)]));
    const found = await renames(side('old'), side('new'));
    assert.ok(found.length >= 4 && found.every((pair) => /^old\/old(\d+) new\/new\1$/.test(pair)), found.join());
    assert.deepEqual(
      await renames({ a: read('gh-volume-licensing', 'old') }, { b: read('gh-volume-licensing', 'new') }),
      [],
    );
  },
);
