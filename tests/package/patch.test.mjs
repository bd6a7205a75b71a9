import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { applyPatch, createPatch } from 'anchorline';
import fc from 'fast-check';
import { appliedBy, filePairs, folder, GIT_APPLY, GNU_PATCH, run, write } from '../support/tools.mjs';
import { check } from './texts.mjs';

test('we apply the patches of git and diff', () => {
  const applies = ([before, edited], context) => {
    write('old', before);
    write('new', edited);
    const args = [`-U${context}`, 'old', 'new'];
    assert.equal(applyPatch(before, run('git', ['diff', '--no-index', ...args], { status: 1 })), edited);
    assert.equal(applyPatch(before, run('diff', args, { status: 1 })), edited);
  };
  check([filePairs, fc.nat(3)], applies, 150);
});

test('odd file names reach both tools whole', () => {
  for (const name of ['my file.txt', 'é北', 'a"b\\c', 'tab\there', 'two\n@@ -1 +1 @@\r\n', 'bell\x07', 'end ']) {
    const patch = createPatch('a\n', 'b\n', { oldName: `a/${name}`, newName: `b/${name}` });
    for (const tool of [GIT_APPLY, GNU_PATCH]) assert.equal(appliedBy(tool, name, 'a\n', patch), 'b\n', tool[0]);
    assert.equal(applyPatch('a\n', patch), 'b\n');
  }
});

test('a mail from git format-patch applies, and a series is refused', () => {
  const git = (...args) => run('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args]);
  git('init');
  for (const text of ['a\n- \n', 'a\n', 'b\n']) {
    write('list', text);
    git('add', 'list');
    git('commit', '-m', 'Edit the list\n\n- one\n+ two\n--- three');
  }
  assert.equal(applyPatch('a\n- \n', git('format-patch', '--stdout', '-1', 'HEAD~')), 'a\n');
  assert.throws(() => applyPatch('a\n- \n', git('format-patch', '--stdout', '-2')), /second file/);
  rmSync(join(folder, '.git'), { recursive: true });
});

const NAMES = '--- a/file\n+++ b/file\n';
const HUNK = '@@ -1,3 +1,3 @@\n a\n\n-b\n+c\n';

test('patches survive what editors and mailers do to them', () => {
  const patch = NAMES + HUNK;
  for (const form of [patch, HUNK, patch.trim(), `${patch}\n\nThanks\n`, `\ufeff${HUNK}`]) {
    assert.equal(applyPatch('a\n\nb\n', form), 'a\n\nc\n');
  }
  const crlf = (text) => text.replaceAll('\n', '\r\n');
  assert.equal(applyPatch('a\n\nb\n', crlf(patch)), 'a\n\nc\n');
  assert.equal(applyPatch(crlf('a\n\nb\n'), crlf(patch)), crlf('a\n\nc\n'));
  assert.equal(applyPatch('a\r\nb', crlf(createPatch('a\nb', 'a\nc'))), 'a\r\nc');
});

test('a patch with no edits changes nothing', () => {
  assert.equal(createPatch('a\n', 'a\n'), '');
  for (const patch of ['', NAMES, 'diff --git a/x b/x\nold mode 100644\nnew mode 100755\n']) {
    assert.equal(applyPatch('a\n', patch), 'a\n');
  }
});

test('a patch that cannot be read is refused with the reason', () => {
  const patches = [
    ['Dear all,\n', /not a unified diff/],
    [`diff --git a/x b/x\nindex 1..2\n${NAMES}`, /no @@ hunk/],
    [NAMES + HUNK + NAMES + HUNK, /line 8 .* second file/],
    [`diff --git a/x b/y\nrename to y\ndiff --git a/z b/z\n${NAMES}${HUNK}`, /second file/],
    ['Binary files a/x and b/x differ\n', /binary/],
    [`${NAMES}@@@ -1 -1 +1 @@@\n`, /combined/],
    [`${NAMES}-a\n+b\n`, /line 3 .* hunk header/],
    ...['-x +1', '-0,1 +1', '-1 +-1', '-99999999999 +1'].map((ranges) => [`@@ ${ranges} @@\n-a\n+b\n`, /hunk header/]),
    ['@@ -1,2 +1,2 @@\n-a\n+b\n', /hunk 1 .* fewer lines/],
    ['@@ -1 +1 @@\n-a\n-b\n+c\n', /hunk 1 .* disagree/],
    ...['+d\n', '\n-d\n', '-- \n', 'note\n+d\n'].map((extra) => [HUNK + extra, /hunk 1 .* more lines/]),
    [`${HUNK}note\n@@ -9 +9 @@\n-a\n+b\n`, /line 7 .* starts a hunk/],
    [HUNK + HUNK, /hunk 2 .* overlaps/],
    ['@@ -1,2 +1 @@\n-a\n\\ No newline at end of file\n b\n', /misplaced/],
  ];
  for (const [patch, message] of patches) {
    assert.throws(() => applyPatch('a\n\nb\n', patch), { code: 'invalid-patch', message }, patch);
  }
});

test('a hunk that does not fit is named', () => {
  const misfits = [
    ['a\n\nb\nx\n', `${HUNK}@@ -4 +4 @@\n-y\n+z\n`, /^hunk 2 \(@@ -4 \+4 @@\)/],
    ['xa\n\nb\n', HUNK, /^hunk 1/],
    ['a\n\nb', HUNK, /^hunk 1/],
    ['a\n', '@@ -5,0 +6 @@\n+b\n', /^hunk 1/],
    ['a', '@@ -1,0 +2 @@\n+b\n', /no line end/],
    ['a\nb\n', '@@ -1 +1 @@\n-a\n+c\n\\ No newline at end of file\n', /^hunk 1/],
    ['a\n', '--- /dev/null\n+++ b/x\n@@ -0,0 +1 @@\n+b\n', /creates a file/],
    ['a\nb\n', '--- a/x\n+++ /dev/null\n@@ -1 +0,0 @@\n-a\n', /deletes a file/],
  ];
  for (const [text, patch, message] of misfits) {
    assert.throws(() => applyPatch(text, patch), { code: 'patch-mismatch', message }, patch);
  }
});

test('a shifted hunk goes to the nearest place that fits, the later of two as near', () => {
  const lines = (minLength, maxLength) =>
    fc.array(fc.constantFrom('a\n', 'aa\n', '\n'), { minLength, maxLength, size: 'max' });
  const agreesWithTryingAll = (text, sought, stated) => {
    const patch = `@@ -${stated + 1},${sought.length} +1 @@\n${sought.map((line) => `-${line}`).join('')}+X\n`;
    const places = [...text.keys()].filter((at) => sought.every((line, index) => text[at + index] === line));
    const [best] = places.sort((a, b) => Math.abs(a - stated) - Math.abs(b - stated) || b - a);
    if (best === undefined) assert.throws(() => applyPatch(text.join(''), patch), { code: 'patch-mismatch' });
    else assert.equal(applyPatch(text.join(''), patch), text.toSpliced(best, sought.length, 'X\n').join(''));
  };
  check([lines(0, 60), lines(1, 4), fc.nat(70)], agreesWithTryingAll, 2000);
});

// Trying each place in turn would take about 10^11 steps here.
test('a long hunk is found in repetitive text', () => {
  const context = ' a\n'.repeat(200_000);
  const text = `${'a\n'.repeat(1_000_000)}b\n`;
  assert.ok(applyPatch(text, `@@ -1,200001 +1,200001 @@\n${context}-b\n+c\n`) === text.replace('b', 'c'));
});

test('hunk after hunk that names a line far past the text ends the search', () => {
  const numbers = [...Array(5000).keys()];
  const text = numbers.map((n) => `${n}\n`).join('') + 'filler\n'.repeat(200_000);
  const patch = numbers.map((n) => `@@ -${(n + 1) * 400_000} +1 @@\n-${n}\n+x\n`).join('');
  assert.throws(() => applyPatch(text, patch), { code: 'patch-mismatch', message: /too far/ });
});
