// Documents are drawn from the structure that the core found, or as 0.1.0 drew them where there is none to trust.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { compare, parse, toHtml } from 'anchorline';
import { readDocx } from 'anchorline/docx';
import { readPdf } from 'anchorline/pdf';

const fixture = (name) => readFileSync(new URL(`../fixtures/${name}`, import.meta.url));
const rowsOf = (html) => html.slice(html.indexOf('<div class="row">'));
const drawn = (doc) => rowsOf(toHtml(compare(doc, doc)));
const without = ({ structure, ...doc }) => doc;

/** What 0.1.0 saved, and the rows that it drew. */
const stored = JSON.parse(fixture('stored/markdown-0.1.0.json'));

test('a comparison stored by 0.1.0 is drawn as it was, and so are its texts when read afresh', () => {
  const { comparison, rows } = stored;
  assert.equal(rowsOf(toHtml(comparison)), rows);
  const fresh = { ...comparison, old: parse(comparison.old.text), new: parse(comparison.new.text) };
  assert.deepEqual(without(fresh.old), comparison.old);
  assert.equal(rowsOf(toHtml(fresh)), rows);
});

// 0.1.0 left the quote marks in code, so this shows which way a document was drawn.
const QUOTED_CODE = '> ```\n> é😀\n> two\n> ```\n\n1. Pay **it** now.\n\n| a | b |\n';
const isFromStructure = (doc) => !drawn(doc).includes('&gt; two');

test('the structure is drawn from, also after JSON and postMessage, whatever the length of the text', () => {
  for (let length = 0; length < 17; length++) {
    const doc = parse(`${QUOTED_CODE}\n${'x'.repeat(length)}`);
    for (const copy of [doc, JSON.parse(JSON.stringify(doc)), structuredClone(doc)]) assert.ok(isFromStructure(copy));
    assert.ok(!isFromStructure(without(doc)));
  }
  assert.ok(isFromStructure(compare('', QUOTED_CODE).new));
  assert.ok(isFromStructure(parse(`${QUOTED_CODE}\n\nA lone \ud800 surrogate.`)));
});

test('the structure of an altered Doc is ignored, and so is one that was itself altered', () => {
  for (const alter of [
    (doc) => (doc.text = doc.text.replace('now', '<b>')),
    (doc) => (doc.text = doc.text.replace('now', 'won')),
    (doc) => (doc.format = 'text'),
    (doc) => doc.blocks.pop(),
    (doc) => doc.blocks[1].level++,
    (doc) => doc.blocks[1].bodyStart--,
    (doc) => (doc.blocks[1].kind = 'heading'),
    (doc) => (doc.blocks[1].label = '2.'),
    (doc) => doc.blocks[2].cells.pop(),
    (doc) => doc.marks.pop(),
    (doc) => (doc.marks[0].type = 'italic'),
    (doc) => (doc.structure = parse(`${QUOTED_CODE}.`).structure),
    (doc) => (doc.structure = JSON.parse(JSON.stringify(doc.structure).replace('AA', 'AB'))),
    ...[null, 7, 'x', [], {}].map((structure) => (doc) => (doc.structure = structure)),
  ]) {
    const doc = parse(QUOTED_CODE);
    alter(doc);
    assert.equal(drawn(doc), drawn(without(doc)), String(alter));
  }
});

test('Word and PDF files have a structure, and are drawn the same without it', async () => {
  for (const doc of [readDocx(fixture('contract/v1.docx')), await readPdf(fixture('contract/v1.pdf'))]) {
    assert.ok(doc.structure);
    assert.equal(drawn(doc), drawn(without(doc)));
  }
});

test('syntax is hidden, and text that only looks like syntax is shown', () => {
  const seen = (text) =>
    drawn(parse(text, { format: 'markdown' }))
      .split('<div class="new">')[0]
      .replace(/<[^>]*>/g, '')
      .trim();
  assert.equal(seen('Run ``  a ``.'), 'Run  a .');
  assert.equal(seen('Type \\{#a}'), 'Type {#a}');
  assert.equal(seen('- ```js\n  a\n  ```'), 'a');
  assert.equal(seen('---\npath: a\\_b\n---'), '---\npath: a\\_b\n---');
  assert.match(drawn(parse('> | a |\n> |---|\n> | b |')), /<th /);
});
