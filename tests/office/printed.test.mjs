// Real Word files against their own prints, by Word and by LibreOffice: the same wording gives no findings, and one
// changed character gives just the findings that it gives between two Word files.

import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { compare } from 'anchorline';
import { readDocx } from 'anchorline/docx';
import { readPdf } from 'anchorline/pdf';
import { contractFile } from '../support/contract.mjs';
import { findings } from '../support/pdf.mjs';
import { needsShared, shared } from '../support/shared.mjs';
import { randomFrom } from './edits.mjs';
import { needsToolFor } from './needs.mjs';
import { printedByLibreOffice } from './programs.mjs';
import { CHANGES, changer, laidOut, PLACES } from './reprints.mjs';

/** With more rounds, every file is also changed in every way. */
const ROUNDS = Number(process.env.PRINT_ROUNDS ?? 0);
const needs = { ...needsShared, ...needsToolFor('libreoffice') };

/** LibreOffice does not print what these say, so the findings are true. Each must be of the kind that is given. */
const MISPRINTED = {
  'singles/complicated': ['it needs LibreOffice Math to print an equation', /^deletion “\(x\+a\)/],
  'singles/contract-excerpt': ['it prints no LISTNUM field', /^renumbering “[\d.]+” → “”$/],
  'singles/format-cardinal-text': ['it says "one thousand and one"', /^renumbering .* → .* and /],
  'singles/format-ordinal-text': ['it says "one thousand and first"', /^renumbering .* → .* and /],
  'singles/format-enclosed-circle': [
    'it puts 21 to 50 in circles, and its font calls them all ㉑',
    /^renumbering “\d\d\|”/,
  ],
  'singles/format-lower-letter': ['the longest labels run off the page', /^(renumbering|edit|deletion|split|join) /],
  'singles/list-legal-headings': ['7.4 prints Section I.01 for Section 1.01', /^renumbering “Section 1\.01”/],
  'singles/tracked-field': ['it prints a deleted date field', /^insertion “” → “[\d/]+”$/],
};
const WARNED = {
  'printed/charts': /labels of a chart or a picture on pages 1, 2/,
  'printed/wrong-text-layer': /On page 1 the PDF’s own text is at fault/,
};
/** Changing these takes seconds each time. */
const LONG = /long-book|charter|format-|large-agreement/;

const names = (folder) => (needs.skip ? [] : readdirSync(shared(`documents/${folder}`)));
const FILES = [
  ...names('printed').map((name) => [`printed/${name}`, `printed/${name}/source.docx`]),
  ...names('singles')
    .filter((name) => name.endsWith('.docx'))
    .map((name) => [`singles/${name.slice(0, -'.docx'.length)}`, `singles/${name}`]),
  ...names('pairs/large-agreement').map((name) => [`large-agreement/${name}`, `pairs/large-agreement/${name}`]),
].map(([name, path]) => {
  const [bytes, own] = [readFileSync(shared(`documents/${path}`)), shared(`documents/${name}/printed.pdf`)];
  return { name, bytes, print: existsSync(own) ? readFileSync(own) : printedByLibreOffice(bytes) };
});

test('there are files to print', needs, () => assert.ok(FILES.length > 40));

/** With the capitals that its styles make. A change that leaves this as it is cannot be seen on a page. */
function asPrinted({ text, marks }) {
  const units = text.split('');
  for (const { start, end } of marks.filter(({ value }) => value?.startsWith('capitals:'))) {
    for (let at = start; at < end; at++) units[at] = units[at].toUpperCase();
  }
  return units.join('');
}

/** One change in each kind of place that the file has, or with `rounds`, that many of every kind. */
function* changed(bytes, seed, rounds) {
  const [change, random, kinds] = [changer(bytes), randomFrom(seed), Object.keys(CHANGES)];
  const original = asPrinted(readDocx(bytes));
  for (const place of Object.keys(PLACES)) {
    for (const kind of rounds ? Array(rounds).fill(kinds).flat() : [random.pick(kinds)]) {
      const file = change(place, kind, random);
      const doc = file && readDocx(file);
      if (doc && asPrinted(doc) !== original) yield { file, doc, what: `${kind} in ${place}` };
    }
  }
}

/** The print knows nothing of fonts or hidden text, and has a changed word in the case that its style gives it. */
const worded = (found) => found.filter((own) => !own.startsWith('restyling')).map((own) => own.toUpperCase());

const quoted = (finding) => /“(.*)” → “(.*)”/.exec(finding).slice(1);

/** Between Word files a short block that changed, or a label, may be two findings. On a print it may be one. */
function check(comparison, between, what, known = []) {
  const [found, expected] = [findings(comparison).filter((own) => !known.includes(own)), findings(between)].map(worded);
  if (expected.length === 2 && found.length === 1 && /^(DELETION|RENUMBERING|INSERTION)/.test(expected[0])) {
    const [went, came] = quoted(found[0]);
    const [before, after] = [0, 1].map((side) => expected.map((own) => quoted(own)[side]).join(' '));
    const isPart = before.includes(went) && after.includes(came);
    // A finding with only one side must account for all that differs.
    const [was, is] = [before.replace(went, ''), after.replace(came, '')].map((rest) => rest.replace(/\s/g, ''));
    assert.ok(went !== came && isPart && ((went && came) || was === is), `${what}: ${found} for ${expected}`);
  } else {
    assert.deepEqual(found, expected, what);
  }
}

for (const [seed, { name, bytes, print }] of FILES.entries()) {
  test(`${name} against its print`, async (t) => {
    const [word, printed] = [readDocx(bytes), await readPdf(await print)];
    const comparison = compare(word, printed);
    const known = findings(comparison);
    const [reason, kind] = MISPRINTED[name] ?? [];
    assert.deepEqual(
      known.filter((own) => !kind?.test(own)),
      [],
      reason,
    );
    if (WARNED[name]) assert.match(comparison.new.warnings.join(), WARNED[name]);

    // Here it is the Word file that changes, since Word is not at hand to print it again.
    let count = 0;
    for (const { doc, what } of LONG.test(name) && !ROUNDS ? [] : changed(bytes, seed, LONG.test(name) ? 0 : ROUNDS)) {
      check(compare(doc, printed), compare(doc, word), what, known);
      count++;
    }
    if (ROUNDS) t.diagnostic(`${count} changes`);
  });
}

const AGREEMENTS = [
  'singles/services-agreement',
  'singles/contract-german',
  'singles/headers-footers',
  'printed/sample-11',
  'printed/wrong-text-layer',
  'printed/sample-6',
  'printed/charter',
];
const sources = [
  { name: 'the contract', bytes: contractFile('v2.docx') },
  ...FILES.filter(({ name }) => AGREEMENTS.includes(name) || name === 'large-agreement/new.docx'),
];
const LAYOUTS = [
  { margin: 100, scale: 1.15 },
  { margin: 45, scale: 0.85 },
];

// All are asked for at once, so that one LibreOffice prints them.
const reprinted = (needsToolFor('libreoffice').skip ? [] : sources).map(({ name, bytes }, seed) => ({
  name,
  bytes,
  layouts: LAYOUTS.map((layout) => printedByLibreOffice(laidOut(bytes, layout))),
  changes: [
    ...(LONG.test(name) && !ROUNDS ? [] : changed(laidOut(bytes, LAYOUTS[0]), seed, LONG.test(name) ? 0 : ROUNDS)),
  ].map((own) => ({ ...own, print: printedByLibreOffice(own.file) })),
}));

for (const { name, bytes, layouts, changes } of reprinted) {
  test(`${name}, printed with other margins and type, and then changed`, async (t) => {
    const [large, small] = await Promise.all(layouts.map(async (print) => readPdf(await print)));
    assert.deepEqual(findings(compare(small, large)), []);
    const word = readDocx(laidOut(bytes, LAYOUTS[0]));
    for (const { doc, what, print } of changes) {
      const [expected, printed] = [compare(word, doc), await readPdf(await print)];
      check(compare(word, printed), expected, `${what}, against the Word file`);
      check(compare(small, printed), expected, `${what}, against the other print`);
    }
    if (ROUNDS) t.diagnostic(`${changes.length} changes`);
  });
}
