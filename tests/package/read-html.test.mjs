// `readHtml`, and HTML in `compare`, `resolve`, `merge` and the command.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { compare, merge, resolve, revisions } from 'anchorline';
import { readDocx } from 'anchorline/docx';
import { readHtml } from 'anchorline/html';
import { marked } from 'marked';
import { parseFragment, serialize } from 'parse5';
import { folder, SAVED_AS } from '../support/command.mjs';
import { contract, contractFile } from '../support/contract.mjs';

const tiptap = ['old', 'new'].map((side) =>
  readFileSync(new URL(`../fixtures/html/tiptap-${side}.html`, import.meta.url), 'utf8').trim(),
);
const blocksOf = (html) => {
  const { text, blocks } = readHtml(html);
  return blocks.map(({ kind, label, bodyStart, end, cells }) => [
    kind,
    label,
    cells?.map((cell) => text.slice(cell.start, cell.end)) ?? text.slice(bodyStart, end),
  ]);
};

test('blocks are what a reader sees', () => {
  const html = `<!doctype html><title>Unseen</title><h2>3. Fees</h2>Loose\n words<br> here<p>3.1 Pay.<script>x</script>
    <ol type="I" start="4"><li><p>Four<p>More<ul><li>Dot</ul><li value="9">Nine</ol><pre>  a\n  b\n</pre>`;
  assert.deepEqual(blocksOf(html), [
    ['heading', '3.', 'Fees'],
    ['paragraph', null, 'Loose words\nhere'],
    ['item', '3.1', 'Pay.'],
    ['item', 'IV.', 'Four'],
    ['paragraph', null, 'More'],
    ['item', null, 'Dot'],
    ['item', 'IX.', 'Nine'],
    ['code', null, '  a\n  b'],
  ]);
});

test('a row has a cell for each column, unless its table arranges a page', () => {
  assert.deepEqual(blocksOf('<table><tr><td rowspan=2>a<td colspan=2>b<td>c<tr><td>d<td><td><p>e<p>f</table>'), [
    ['row', null, ['a', 'b', '', 'c']],
    ['row', null, ['', 'd', '', 'e\nf']],
  ]);
  const page = (left, right) => `<table><tr><td><h1>Menu</h1><p></p><p>${left}</p><td>${right}</table>`;
  assert.deepEqual(blocksOf(page('', 'Pay all')), [
    ['heading', null, 'Menu'],
    ['paragraph', null, 'Pay all'],
  ]);
  assert.equal(compare(readHtml(page('', 'Pay all')), readHtml(page('Pay all', ''))).summary.restyled, 1);
});

test('a list is renumbered, and a reference to it goes stale', () => {
  const list = (...items) => readHtml(`<ol>${items.map((item) => `<li>${item}`).join('')}</ol>`);
  const kept = ['The Buyer pays the price.', 'Late payment under Section 1 bears interest.'];
  const { summary, references } = compare(list(...kept), list('The Seller delivers the goods.', ...kept));
  assert.deepEqual([summary.inserted, summary.renumbered, summary.edited], [1, 2, 0]);
  assert.deepEqual(
    references.map(({ status, shouldBe }) => [status, shouldBe]),
    [['stale', '2']],
  );
});

test('the contract as HTML gives the findings of its Markdown', () => {
  const findings = (comparison) => {
    const words = (side, start, end) =>
      comparison[side].text
        .slice(start, end)
        .replace(/[\s*|]+/g, ' ')
        .trim();
    return {
      summary: comparison.summary,
      edits: comparison.matches
        .flatMap(({ changes }) => changes)
        .map((edit) => [
          edit.about,
          words('old', edit.oldStart, edit.oldEnd),
          words('new', edit.newStart, edit.newEnd),
        ]),
      moves: comparison.moves.map(({ level, new: { start } }) => [level, words('new', start, start + 20)]),
      references: comparison.references.map(({ status, shouldBe, start, end }) => [
        status,
        shouldBe,
        words('new', start, end),
      ]),
    };
  };
  for (const version of ['v2', 'v2b', 'v2c', 'merged']) {
    const texts = [contract('v1'), contract(version)];
    assert.deepEqual(
      findings(compare(...texts.map((text) => readHtml(marked(text))))),
      findings(compare(...texts)),
      version,
    );
  }
});

test('against another format only the wording counts, and a stored comparison is the same', () => {
  const html = readHtml(marked(contract('v1')));
  for (const other of [contract('v1'), readDocx(contractFile('v1.docx'))]) {
    const { summary, new: now } = compare(html, other);
    assert.deepEqual(Object.values(summary).filter(Boolean), []);
    assert.match(now.warnings.join(), /different formats/);
  }
  const comparison = compare(...tiptap.map(readHtml));
  const { changeSet: _, ...stored } = JSON.parse(JSON.stringify(comparison));
  assert.deepEqual(revisions(stored), revisions(comparison));
  assert.equal(resolve(stored, [...revisions(stored).keys()]), comparison.old.text);
});

const isSound = (html) => serialize(parseFragment(html)) === html;

test('any revisions of HTML source can be rejected, and leave it as the parser would write it', () => {
  const comparison = compare(...tiptap);
  const all = [...revisions(comparison).keys()];
  for (const renumber of [false, true]) {
    for (const one of all) {
      for (const other of all) assert.ok(isSound(resolve(comparison, [one, other], { renumber })), `${one}, ${other}`);
    }
  }
  const opening = revisions(comparison).findIndex((own) => tiptap[1].slice(own.new.start, own.new.end) === '<em>');
  assert.equal(resolve(comparison, [opening]), tiptap[1].replace(/<\/?em>/g, ''));
  assert.deepEqual([resolve(comparison, all), resolve(comparison, [])], tiptap);
});

/** There are revisions, and rejecting any one of them gives the whole old text. */
function assertEachRestores(old, now) {
  const comparison = compare(old, now);
  assert.deepEqual([...new Set(revisions(comparison).map((_, index) => resolve(comparison, [index])))], [old]);
}

test('no tag or comment is torn, though words went into it', () => {
  const pairs = [
    ['<p>See the <a href=/terms/ title="full terms">page</a> now.</p>', '<p>See the full terms page now.</p>'],
    ['<p>See <img src="a.png" alt="our office"> now.</p>', '<p>See our office now.</p>'],
    ['<p>Pay <style-guide>all the fees</style-guide> ok</p>', '<p>Pay all the fees ok</p>'],
    ['<p>Pay the fee now ok</p>', '<p>Pay <!-- the fee now --> ok</p>'],
  ];
  for (const pair of pairs) assertEachRestores(...pair);
});

test('a list that changed its kind goes back whole', () => {
  const lists = (name) => `<ul><li><p>Goods</p>\n</li>\n</ul>\n<${name}><li><p>Pay now</p>\n</li>\n</${name}>\n`;
  assertEachRestores(lists('ul'), lists('ol'));
});

test('a conflict in HTML source is settled with no lone tag, and the place is listed for review', () => {
  const texts = {
    base: '<h2>Pay now</h2><ul><li>Goods</li></ul>',
    ours: '<ul><li>Goods</li></ul>',
    theirs: '<h2>Pay later</h2><ul><li>Goods</li></ul>',
  };
  const { text, review } = merge(texts, { onConflict: 'both' });
  assert.ok(isSound(text), text);
  assert.deepEqual(
    review.map(({ start, end }) => text.slice(start, end)),
    ['    '],
  );
});

test('the command shows what a reader sees, however the files were saved, and patches the source', (t) => {
  const { run, put } = folder(t, {
    'a.html': tiptap[0],
    'b.HTM': tiptap[1],
    'c.html': `${tiptap[0]}<script>x</script>`,
  });
  const { status, out } = run('compare a.html b.HTM');
  assert.equal(status, 1);
  assert.match(out, /^~ if \(a \[-<-\]\{\+>\+\} b\) run\(\);$/m);
  assert.doesNotMatch(out, /<\/|&lt;/);
  assert.equal(run('compare a.html -', { input: tiptap[1] }).out, out);
  for (const name of ['UTF-8 with a mark', 'UTF-16LE']) {
    put({ 'saved.html': SAVED_AS[name](tiptap[1]) });
    assert.equal(run('compare a.html saved.html').out, out, name);
  }
  put({ 'a.txt': tiptap[0], 'b.txt': tiptap[1] });
  assert.equal(run('compare a.txt b.txt --input-format html').out, out);
  assert.match(run('compare a.html b.HTM -f patch').out, /^\+<h1>/m);

  const same = run('compare a.html c.html');
  assert.deepEqual([same.status, same.out.trim()], [0, 'No changes in what was compared']);
  assert.match(same.err, /Scripts, style sheets.*\n.*--input-format text/);
  assert.equal(run('compare a.html c.html --input-format text').status, 1);
});
