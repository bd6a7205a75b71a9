import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { compare, toHtml } from 'anchorline';
import { contract } from '../support/contract.mjs';
import { assertReadsAs, column, letters, textOf } from '../support/redline.mjs';
import { needsShared, shared } from '../support/shared.mjs';

const pair = ['v1', 'v2'].map(contract);
const LAYOUTS = ['side-by-side', 'inline'];

const draw = (before, after, layout) => toHtml(compare(before, after, { format: 'markdown' }), { layout });
const notes = (html, kind) => [...html.matchAll(new RegExp(`class="note ${kind}"[^>]*>([^<]*)`, 'g'))].map((m) => m[1]);
const body = (html) => textOf(html, 'part', ['note']).trim();

function assertComplete(before, after) {
  const comparison = compare(before, after);
  const [sideBySide, inline] = LAYOUTS.map((layout) => toHtml(comparison, { layout }));
  assertReadsAs(column(sideBySide, 'old'), before);
  assertReadsAs(column(sideBySide, 'new'), after);
  assertReadsAs(textOf(inline, 'part', ['note', 'former', 'del', 'moved-out', 'left', 'deleted']), after);
  // Inline, a move's lost words show at both of its ends.
  const [struck, struckInline] = [sideBySide, inline].map((html) => letters(textOf(html, 'del')));
  if (comparison.moves.length === 0) assert.equal(struckInline, struck);
  else assert.ok(struckInline.length >= struck.length);
  for (const row of sideBySide.split('<div class="row">').filter((row) => row.includes('class="part edited"'))) {
    assert.match(row, /<del|<ins|class="(moved-|note)/, `an edit does not show: ${row}`);
  }
  for (const html of [sideBySide, inline]) {
    const ids = [...html.matchAll(/<[^<>]* id="(.*?)"/g)].map((match) => match[1]);
    assert.equal(new Set(ids).size, ids.length);
    for (const [, target] of html.matchAll(/<a [^<>]*href="(.*?)"/g)) assert.ok(ids.includes(target.slice(1)), target);
    assert.equal(notes(html, 'moved').length, 2 * comparison.moves.length);
  }
}

test('each version of the contract reads back from its redline', () => {
  assertComplete(...pair);
  assertComplete(...pair.toReversed());
});

test('each version of every real pair reads back from its redline', needsShared, async (t) => {
  for (const pair of readdirSync(shared('corpus/pairs'))) {
    const files = readdirSync(shared(`corpus/pairs/${pair}`));
    const read = (side) =>
      readFileSync(shared(`corpus/pairs/${pair}/${files.find((f) => f.startsWith(side))}`), 'utf8');
    await t.test(pair, () => assertComplete(read('old.'), read('new.')));
  }
});

test('names the contract’s moves, split, join and broken references', () => {
  for (const layout of LAYOUTS) {
    const html = draw(...pair, layout);
    const moves = notes(html, 'moved');
    assert.equal(moves.filter((note) => /^moved to \d/.test(note)).length, 3);
    assert.equal(moves.filter((note) => /^moved from \d/.test(note)).length, 3);
    for (const kind of ['split', 'joined', 'stale', 'dangling']) assert.equal(notes(html, kind).length, 1, kind);
    assert.match(notes(html, 'stale')[0], /should be \d/);
    assert.match(textOf(html, 'summary'), /3 moved, 1 split, 1 joined, 73 renumbered/);
  }
});

test('shows a renumbering as the old label and the new, and no edit', () => {
  const html = draw('1.1 Pay the rent.', '1.2 Pay the rent.', 'inline');
  assert.equal(body(html), '1.1 → 1.2 Pay the rent.');
  assert.doesNotMatch(html, /<(del|ins)\b/);
});

test('sets Markdown without its delimiters, and reflows it', () => {
  const text = '## A **title** ##\n\n> One ***two*** `a*b`\n> [three](x.md) 2\\*3 &amp; <Customer>\n\n中文\n折行';
  const html = draw(text, text, 'inline');
  assert.deepEqual(
    ['block-heading', 'quoted'].map((name) => textOf(html, name).trim()),
    ['A title', 'One two a*b three 2*3 & <Customer>'],
  );
  assert.ok(body(html).endsWith('中文折行'));
  assert.match(html, /<h3 .*<strong>title<\/strong>/);
  assert.equal(textOf(html, 'summary'), 'No changes');
});

test('shows a link’s target where it changed', () => {
  const html = draw('See [the terms](one/a) and [us](home).', 'See [the terms](one/a/b) and [us](home).');
  assert.equal(column(html, 'old').trim(), 'See the terms(one/a) and us.');
  assert.equal(column(html, 'new').trim(), 'See the terms(one/a/b) and us.');
});

test('keeps the spaces around words deleted inline', () => {
  const html = draw('The tenant shall not sublet the flat.', 'The tenant shall sublet the flat.', 'inline');
  assert.equal(body(html), 'The tenant shall not sublet the flat.');
  assert.equal(textOf(html, 'del'), 'not');
});

test('draws tables, notes restyling, and gives Arabic its direction', () => {
  const table = (rate) => `| Service | Rate |\n| --- | --- |\n| Help desk on weekdays | ${rate} |`;
  assert.match(draw(table(5), table(6), 'inline'), /<th .*Service.*<td [^>]*><del>5<\/del><ins>6<\/ins><\/td>/s);
  assert.deepEqual(notes(draw('## Fees', '### Fees'), 'restyled'), ['restyled: heading level 2 → 3']);
  assert.match(draw('', 'React مكتبة لبناء واجهات المستخدم'), /<p [^>]*dir="rtl"/);
});

test('keeps texts, labels, warnings and the title as text', () => {
  const markup = '</style><script>go()</script> <img src="//example.com/a.png"> <b onclick="go()">';
  const text = `# ${markup}\n\n${markup}\n\n[go](javascript:go()) ![a](//example.com/a.png)\n\n\`\`\`\n${markup}\n\`\`\``;
  for (const layout of LAYOUTS) {
    for (const comparison of [compare(text, text), compare('', text), compare(text, '', { format: 'text' })]) {
      comparison.new.warnings.push(markup);
      for (const block of comparison.new.blocks) block.label = markup;
      const html = toHtml(comparison, { layout, title: markup });
      assert.doesNotMatch(html, /<(script|img|b)\b|<[^<>]*(onclick|src=|href="[^#])/);
      assert.equal(html.match(/<\/style>/g).length, 1);
      assert.equal(textOf(html, 'title'), markup);
      assert.ok(textOf(html, 'remarks').includes(markup));
      assert.ok(body(html).includes('<script>go()</script>'));
      assert.match(html, /<meta http-equiv="Content-Security-Policy" content="default-src 'none';/);
    }
  }
});

test('draws a comparison that has been through JSON, and refuses what is not one', () => {
  const comparison = compare(...pair);
  assert.equal(toHtml(JSON.parse(JSON.stringify(comparison))), toHtml(comparison));
  const refusals = [
    [[null], /^comparison must be/],
    [[{}], /^comparison\.old must be/],
    [[{ ...comparison, new: compare('', '').new }], /^comparison\.matches\[0\]\.new\[0\]/],
    [[comparison, { layout: 'wide' }], /^options\.layout/],
    [[comparison, { title: 1 }], /^options\.title/],
  ];
  for (const [given, message] of refusals) assert.throws(() => toHtml(...given), { code: 'invalid-argument', message });
});
