// The git recipes of docs/command.md, in real repositories. cli-merge.test.mjs runs that page's other samples.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { installed } from '../support/command.mjs';
import { text as drawn, pdf } from '../support/pdf.mjs';
import { samples } from '../support/samples.mjs';
import { wordFile } from '../support/word-file.mjs';

const SAMPLES = samples('docs/command.md', 'sh').filter((lines) => lines.startsWith('git '));
const unused = new Set(SAMPLES);

function sample(words) {
  const found = SAMPLES.find((lines) => lines.includes(words));
  unused.delete(found);
  return found;
}

const headings = (out) => [...out.matchAll(/^=== (.*) ===$/gm)].map(([, title]) => title);

/** A repository in repo/, with a commit for each set of files. */
function repository(t, ...commits) {
  const place = installed(t);
  const git = (script) => {
    const result = place.shell(`set -e; mkdir -p repo; cd repo\n${script}`);
    assert.equal(result.status, 0, result.err);
    return result;
  };
  git('git init -q -b main');
  for (const files of commits) {
    place.put(Object.fromEntries(Object.entries(files).map(([name, data]) => [`repo/${name}`, data])));
    git('git add -A; git commit -qm Save');
  }
  return { ...place, git };
}

const DEAL = [{ '-the deal.docx': wordFile('Ship ten crates.') }, { '-the deal.docx': wordFile('Ship two crates.') }];
const REDLINE = '=== -the deal.docx ===\n~ Ship [-ten-]{+two+} crates.\n\n1 edited\n';

test('git diff, log and show give named redlines, and go on past a damaged file', (t) => {
  const { git, shellOnTerminal } = repository(t, { ...DEAL[0], '-cut.docx': 'PK\x03\x04' }, DEAL[1]);
  git(sample('diff.anchorline.command'));
  const [diff, log, show] = sample('git log -p --ext-diff')
    .trim()
    .split('\n')
    .map((line) => git(line).out);
  assert.equal(diff, `${REDLINE}\n`);
  assert.ok(show.includes(REDLINE) && log.includes(REDLINE));
  assert.match(log, /=== -cut\.docx \(added\) ===\nNot compared\. Revised: .*damaged.*\{\+Ship ten crates\.\+\}/s);
  assert.ok(shellOnTerminal('cd repo; GIT_PAGER="cat -" git diff HEAD~1').out.includes('\x1b[31;9mten\x1b[0m'));
});

test('git-diff takes every form of git’s arguments', (t) => {
  const terms = (days) => `Notices go by post.\n\nGoods are sent weekly.\n\nPay in ${days} days.\n`;
  const { git, put } = repository(t, {
    'old.md': terms(30),
    'mode.md': 'Run.',
    'gone.md': 'Bye.',
    '-': 'One.',
    'p.png': '\0\0a',
  });
  git(`${sample('diff.anchorline.command')} echo '* diff=anchorline' > .git/info/attributes; git mv old.md new.md`);
  put({ 'repo/new.md': terms(45), 'repo/-': 'Two.', 'repo/p.png': '\0\0b' });
  const { out } = git(`rm gone.md; chmod +x mode.md; ln -s new.md link.html; git add link.html
    git init -q sub; git -C sub commit -q --allow-empty -m Start; git add sub; git diff HEAD`);
  for (const section of [
    /^=== - ===\n.*One.*Two/ms,
    /^=== gone\.md \(deleted\) ===\n- \[-Bye\.-\]/m,
    /^=== link\.html \(added\) ===\nIt is a symbolic link\.\n\+ \{\+new\.md\+\}/m,
    /^=== mode\.md ===\nThe mode changed from 100644 to 100755\.\nThe content is the same\./m,
    /^=== new\.md \(renamed from old\.md\) ===\n.*\[-30-\]\{\+45\+\}/ms,
    /^=== p\.png ===\nThe files differ, but were not compared\. Original is binary data/m,
    /^=== sub \(added\) ===\nIt is a submodule\.\n\+ \{\+Subproject commit/m,
  ]) {
    assert.match(out, section);
  }
  assert.deepEqual(headings(git('git diff HEAD:old.md HEAD:gone.md').out), ['old.md → gone.md']);
  const unmerged = git(`git commit -qam More; git checkout -qb side; echo a > ./-x.md; git add ./-x.md; git commit -qm a
    git checkout -q main; echo b > ./-x.md; git add ./-x.md; git commit -qm b; git merge -q side >&2 || git diff --cached`);
  assert.equal(unmerged.out, '=== -x.md ===\nThe file is unmerged.\n\n');
});

test('textconv shows Word files and PDFs in git’s own log, and a damaged file does not end it', (t) => {
  const scan = pdf([[drawn('Signed in May.', 72, 300)]]);
  const { git } = repository(t, DEAL[0], { ...DEAL[1], '-cut.docx': 'PK\x03\x04', 'a.pdf': scan });
  const { out, err } = git(sample('textconv'));
  assert.match(out, /Ship \[-ten-\]\{\+two\+\} crates\..*\{\+Signed in May\.\+\}.*\{\+Ship ten crates\.\+\}/s);
  assert.match(err, /cut\.docx: .*damaged/);
});

test('difftool names each file, or gives one report', (t) => {
  const page = (word) => ({ 'web/fees.html': `<p>Pay <b>${word}</b>.</p>` });
  const { git, put, read } = repository(t, { ...DEAL[0], ...page('ten') }, { ...DEAL[1], ...page('two') });
  assert.equal(
    git(sample('difftool.anchorline.cmd')).out,
    `${REDLINE}=== web/fees.html ===\n~ Pay [-ten-]{+two+}.\n\n1 edited\n`,
  );
  assert.deepEqual(headings(git(`git difftool -y -x 'anchorline compare' HEAD~1 HEAD -- web`).out), ['fees.html']);
  git(`cd web; ${sample('difftool.report.cmd')}`);
  assert.match(String(read('repo/report.html')), /2 files changed.*<del[^>]*>ten</s);
  // Git links to the files of the work tree.
  put({ 'repo/web/fees.html': page('six')['web/fees.html'] });
  const { out } = git(sample('-d --tool anchorline'));
  assert.ok(out.startsWith(REDLINE));
  assert.match(out, /\[-ten-\]\{\+six\+\}.*\n2 files changed\n$/s);
});

test('git merges the contract with the driver set up as the docs say', (t) => {
  const { shell, read } = installed(t);
  const setUp = shell(`set -e; git init -q -b base
    ${sample('merge.anchorline.driver')}
    save() { cp "$1.md" "the deal.md"; git add "the deal.md" .gitattributes; git commit -qm "$1"; }
    save v1
    for version in v2b v2c v2; do git checkout -qb $version base; save $version; done`);
  assert.equal(setUp.status, 0, setUp.err);
  assert.match(shell(sample('difftool.anchorline.cmd')).out, /\[-30-\]\{\+45\+\}/);

  const clean = shell('git checkout -qb clean v2 && git merge --no-edit v2b');
  assert.equal(clean.status, 0, clean.err);
  assert.deepEqual(read('the deal.md'), read('merged.md'));
  assert.match(clean.err, /^the deal\.md:\d+: review: .*renewable license/m);

  const stopped = shell('git checkout -q v2 && git merge --no-edit v2c');
  assert.equal(stopped.status, 1);
  assert.equal(shell('git status --short -uno').out, 'UU "the deal.md"\n');
  const lines = String(read('the deal.md')).split('\n');
  assert.equal(lines.filter((line) => line.startsWith('<<<<<<<')).length, 1);
  const [, line] = /^the deal\.md:(\d+): conflict: ours has “750,000”, theirs has “600,000”$/m.exec(stopped.err);
  assert.equal(lines[line - 1], '<<<<<<< ours');
});

test('markers have the length that git looks for, even under an underlined heading', (t) => {
  const { shell, read } = installed(t);
  const setUp = shell(`set -e; git init -q -b base
    ${sample('merge.anchorline.driver')}
    save() { printf 'Payments\\n========\\n\\nPay in %s days.\\n' $1 > a.md; git add a.md; git commit -qm $1; }
    save 30
    for days in 45 60; do git checkout -qb in$days base; save $days; done`);
  assert.equal(setUp.status, 0, setUp.err);
  for (const size of [7, 12]) {
    if (size !== 7) shell(`git merge --abort; echo "*.md conflict-marker-size=${size}" >> .gitattributes`);
    assert.equal(shell('git merge --no-edit in45').status, 1);
    assert.match(String(read('a.md')), new RegExp(`^<{${size}} ours$`, 'm'));
    assert.equal(shell('git diff --check').out.match(/leftover conflict marker/g)?.length, 3);
  }
});

test('every recipe was run', () => assert.deepEqual([...unused], []));
