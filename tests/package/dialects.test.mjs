// Text that is not Markdown, tab-separated rows, and numbers that may or may not be labels.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { compare, merge, parse, resolve, revisions } from 'anchorline';
import { seededBelow } from '../support/random.mjs';

const outline = (text) => parse(text).blocks.map(({ kind, level }) => `${kind} ${level}`);
const kinds = (text) => parse(text).blocks.map(({ kind }) => kind);
const labels = (text) => parse(text).blocks.flatMap(({ label }) => label ?? []);
const counts = (old, now) => Object.fromEntries(Object.entries(compare(old, now).summary).filter(([, count]) => count));
const cells = (text) => parse(text).blocks.map((row) => row.cells?.map(({ start, end }) => text.slice(start, end)));

/** The change is listed, and rejecting it gives the old text back. */
function assertShown(text, from, to) {
  assert.ok(text.includes(from), from);
  const comparison = compare(text, text.replace(from, to));
  const all = revisions(comparison).map((_, index) => index);
  assert.ok(Object.values(comparison.summary).some(Boolean), to);
  assert.equal(resolve(comparison, all), text);
  assert.equal(resolve(comparison, []), text.replace(from, to));
}

const assertLayout = (text, from, to) => {
  assert.ok(text.includes(from), from);
  assert.deepEqual(counts(text, text.replace(from, to)), {}, to);
};

const REST = `======
Studio
======

Firing
~~~~~~

Let the kiln cool overnight before
anyone opens the door. Book it so::

    # one shelf
    if free:
        book()
        pay()

.. warning::

   The door is hot.

.. code-block:: yaml

   kiln:
     cone: 6

.. a comment

Glaze
=====

====  ====
Cone  Heat
====  ====
6     1222
====  ====

slip
    Clay and water.

Wax
~~~
`;

test('reStructuredText has headings by first use, code and nested bodies', () => {
  assert.equal(parse(REST).format, 'text');
  assert.deepEqual(outline(REST), [
    ...['heading 0', 'heading 1', 'paragraph 2', 'code 3', 'paragraph 2', 'paragraph 3', 'code 2', 'markup 2'],
    ...['heading 2', 'code 3', 'paragraph 3', 'paragraph 4', 'heading 1'],
  ]);
  assertShown(REST, '        pay()', '    pay()');
  assertShown(REST, '     cone', '   cone');
  assertShown(REST, '   The door', 'The door');
  assertShown(REST, '6     1222', '      6 1222');
  assertLayout(REST, 'before\nanyone', 'before anyone');
  assertLayout(REST, 'Firing\n~~~~~~', 'Firing\n~~~~~~~~~');
});

test('a tilde fence is still a fence', () => {
  for (const above of ['', 'Run\n', 'Run this:\n', 'Title\n=====\n\n']) {
    const text = `${above}~~~\nmake all\n~~~\n\nDone.\n`;
    assert.deepEqual([parse(text).format, ...kinds(text).slice(-2)], ['markdown', 'code', 'paragraph'], text);
  }
  assert.deepEqual(kinds('API\n~~~\nCall it.\n\nFAQ\n~~~\nAsk.\n'), ['heading', 'paragraph', 'heading', 'paragraph']);
});

const ASCIIDOC = `= Studio
:toc:

== 1. Firing

// Ask the steward.
* Load the kiln with
care.
** Leave a gap.
. Close it.

[source,sh]
----
# one shelf
  book
----

|===
|Cone |Heat
|===
`;

test('AsciiDoc has headings and lists by count, and listings', () => {
  assert.deepEqual(outline(ASCIIDOC), [
    ...['heading 0', 'markup 1', 'heading 1', 'markup 2', 'item 2', 'item 3', 'item 2', 'markup 2', 'code 2', 'code 2'],
  ]);
  assert.deepEqual([parse(ASCIIDOC).format, labels(ASCIIDOC)], ['text', ['1.', '.']]);
  assertShown(ASCIIDOC, '  book', 'book');
  assertShown(ASCIIDOC, '** Leave', '* Leave');
  assertShown(ASCIIDOC, '. Close', '* Close');
  assertShown(ASCIIDOC, '== 1.', '=== 1.');
  assertLayout(ASCIIDOC, 'with\ncare', 'with care');
});

const LATEX = String.raw`\section{Firing}
The kiln loses 5\% of its heat
in an hour. % check this
It is safe by morning.
\begin{itemize}
  \item Load it.
  \begin{enumerate}
    \item Leave a gap.
  \end{enumerate}
\end{itemize}
\subsection*{Booking}
\begin{verbatim}
# one shelf
  book
\end{verbatim}
`;

test('LaTeX has headings, lists and verbatim text, and a comment ends its line', () => {
  assert.deepEqual(outline(LATEX), [
    ...['heading 2', 'paragraph 3', 'paragraph 3', 'markup 3', 'item 3', 'markup 4', 'item 4', 'markup 5', 'markup 4'],
    ...['heading 3', 'code 4'],
  ]);
  assertShown(LATEX, 'this\nIt is', 'this It is');
  assertShown(LATEX, 'this\nIt is', 'this It\nis');
  assertShown(LATEX, 'check this\n', 'check\nthis ');
  assertShown(LATEX, '  book', 'book');
  assertShown(LATEX, 'section*', 'section');
  assertLayout(LATEX, 'heat\nin', 'heat in');
  assert.deepEqual(outline(LATEX.replace(/^ +/gm, '')), outline(LATEX));
});

test('a few lines that look like code do not make a note source code', () => {
  for (const text of [
    '# Setup\n\nname: your name\nemail: your address\n\nThen send it.\n',
    '# API\n\n## Firing\n\nfire(cone)\n\n## Cooling\n\ncool(hours)\n',
    '# Notes\n\n- call the potter\n- buy clay\n\ndate: Monday\nplace: Rome\n',
  ]) {
    assert.deepEqual([parse(text).format, kinds(text)[0]], ['markdown', 'heading'], text);
  }
  assert.equal(kinds('Dear all,\n\nre: rent\ncc: the treasurer\n\nThanks\n')[0], 'paragraph');
});

test('no indent or line break of source code is lost', () => {
  for (const text of [
    '# Totals\ndef total(rows):\n    for row in rows:\n        add(row)\n\n    return done\n',
    '# The kiln\nkiln:\n  cone: 6\n  shelves:\n    - top\n    - low\n',
    'CC      = cc\n\nall: kiln\n\tstrip kiln\n\techo done\n',
    '{\n  "cone": 6,\n  "hot": true\n}\n',
    '#!/bin/sh\ncd build\nmake all\n',
  ]) {
    assert.deepEqual([parse(text).format, ...new Set(kinds(text))], ['text', 'code'], text);
    for (const { 0: space, index } of text.trimEnd().matchAll(/\n\s*/g)) {
      const before = text.slice(0, index);
      assertShown(text, before + space, `${before} `);
      assertShown(text, before + space, `${before}${space}  `);
    }
  }
  const letter = 'The script that you asked for is below.\n\nif hot:\n    wait()\n    vent()\n\nIt runs at night.\n';
  assert.deepEqual(kinds(letter), ['paragraph', 'code', 'paragraph']);
});

test('tab-separated lines are rows, with their empty cells', () => {
  assert.deepEqual(cells('\tdebit\tcredit\r\nrent\t100\t\r\n\t\t5\r\n'), [
    ['', 'debit', 'credit'],
    ['rent', '100', ''],
    ['', '', '5'],
  ]);
  assert.deepEqual(kinds('#\tName\n1\tAda\n2\tBo\n'), ['row', 'row', 'row']);
  assert.deepEqual(kinds('100\t200\n300\t400\n'), ['row', 'row']);
  for (const prose of [
    '1.\tPay now.\n2.\t(a)\tPay later.',
    '\tPay now.\n\tOr later.',
    'Pay (i)\tnow or (ii)\tlater.',
    'Pay the\tfee when\nit is due.',
  ]) {
    assert.ok(!kinds(prose).includes('row'), prose);
  }
});

test('any decisions on tab-separated rows leave each cell old or new', () => {
  const below = seededBelow(1);
  const value = () => ['', '', '5', '70', 'due'][below(5)];
  const written = (rows) => `${[['name', 'debit', 'credit'], ...rows].map((row) => row.join('\t')).join('\n')}\n`;
  for (let round = 0; round < 150; round++) {
    const old = ['rent', 'light', 'water'].map((name) => [name, value(), value()]);
    const now = old.map((row) => (below(2) ? row : row.with(1 + below(2), value())));
    const comparison = compare(written(old), written(now));
    const all = revisions(comparison).map((_, index) => index);
    assert.equal(Object.values(comparison.summary).some(Boolean), written(old) !== written(now));
    assert.equal(resolve(comparison, all), written(old));
    const rejected = all.filter(() => below(2));
    const result = resolve(comparison, rejected);
    for (const row of cells(result).slice(1)) {
      const versions = [old, now].map((rows) => rows.find(([name]) => name === row[0]));
      assert.ok(row.length === 3 && row.every((cell, at) => versions.some((own) => own[at] === cell)), result);
    }
  }
});

test('a number with no dot is a label only in a series', () => {
  for (const [text, expected] of [
    ['1 Services\n\nWe sweep.\n\n2 Fees\n\nYou pay.', ['1', '2']],
    ['7 The Tenant shall pay.\n\n8 The Landlord shall mend.\n\n10 Either may leave.', ['7', '8', '10']],
    ['7 Fees\n\n7.1 Pay monthly.', ['7', '7.1']],
    ['Notice\n\n3 Days', []],
    ['Notice\n\n1 Month', []],
    ['Notice\n\n2 Days\n\n3 Days', []],
    ['1.5 Percent is added each month.', []],
    ['2.5 Litres of oil', []],
    ['7.2 The Tenant shall pay.', ['7.2']],
  ]) {
    assert.deepEqual(labels(text), expected, text);
  }
});

const table = (head, first) => `| ${head} | Rule |\n|---|---|\n| ${first} | Lock the shed when you leave. |\n`;

test('an id in the first column is a label, and a value is not', () => {
  for (const [head, old, now] of [
    ['Id', '2.1.4', '6.2.1'],
    ['#', '**V2.1.4**', '**V6.2.1**'],
    ['Order', '7.', '8.'],
  ]) {
    assert.deepEqual(counts(table(head, old), table(head, now)), { renumbered: 1 }, old);
    assertShown(table(head, old), old, now);
    const texts = { base: table(head, old), ours: table(head, now), theirs: table(head, old.replace(/\d/, '9')) };
    assert.equal(merge(texts).conflicts.length, 1, old);
  }
  for (const [head, old, now] of [
    ['Version', '2.1.4', '2.1.5'],
    ['Year', '2030', '2031'],
    ['Days', '1', '2'],
    ['Loss', '(5)', '(6)'],
  ]) {
    assert.deepEqual(counts(table(head, old), table(head, now)), { edited: 1 }, old);
  }
});

test('a sign before a figure is no quote mark, and a box is a bullet', () => {
  const bodies = (text) => parse(text).blocks.map(({ bodyStart, end }) => text.slice(bodyStart, end));
  assert.deepEqual(bodies('# T\n\n>5 mg\n\n>=5 mg\n\n> 5 mg\n\n>1. Pay'), ['T', '>5 mg', '>=5 mg', '5 mg', 'Pay']);
  assert.deepEqual(bodies('☐ Pay\n☑ Sign\n☒ Send\n□ File'), ['Pay', 'Sign', 'Send', 'File']);
});
