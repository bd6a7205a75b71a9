// The same inputs give the same results natively, in Node, in Chromium and in Firefox.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { resolve, revisions } from 'anchorline';
import { buildSync } from 'esbuild';
import { hasCorpus, realMerges, realPairs } from '../../bench/quality/corpus.ts';
import { root } from '../../scripts/project.ts';
import { serve } from '../../scripts/serve.ts';
import { launchFirefox, needsFirefox } from '../../scripts/tools/firefox.ts';
import { nativeRust } from '../../scripts/tools/rust.ts';
import { launch } from '../support/browser.mjs';
import { contract } from '../support/contract.mjs';
import { digestsOf, resultOf } from '../support/results.mjs';
import { needsShared, shared } from '../support/shared.mjs';
import { KINDS, structuredPair } from '../support/structured.mjs';

/** Larger Word files take seconds in each host, and run no other code. */
const MAX_WORD_BYTES = 50_000;

const accented = (version) => contract(version).replaceAll('Supplier', 'Société');
const cases = [
  { name: 'composed and decomposed', texts: [accented('v1'), accented('v2').normalize('NFD')] },
  { name: 'contract merge', texts: ['v1', 'v2', 'v2c'].map(contract) },
];
// JavaScript and Rust each join the change set's pieces, so they are also held together on what is hardest to join.
for (const kind of [...Object.keys(KINDS), 'mixed']) {
  for (let seed = 0; seed < 60; seed++) cases.push({ name: `${kind} ${seed}`, texts: structuredPair(kind, seed) });
}
if (hasCorpus) {
  cases.push(...realPairs().map((pair) => ({ name: pair.slug, texts: [pair.old, pair.new] })));
  cases.push(...realMerges().map(({ slug, texts }) => ({ name: slug, texts: [texts.base, texts.ours, texts.theirs] })));
  for (const name of readdirSync(shared('documents/pairs'))) {
    const files = ['old', 'new'].map((side) => readFileSync(shared(`documents/pairs/${name}/${side}.docx`)));
    if (files[1].length <= MAX_WORD_BYTES) cases.push({ name, files: files.map((file) => file.toString('base64')) });
  }
}

const folder = mkdtempSync(join(tmpdir(), 'anchorline-hosts-'));
let results;
let digests;
let server;

before(async () => {
  results = cases.map(resultOf);
  digests = await digestsOf(cases, results);
  const entryPoints = [join(root, 'tests/support/results.mjs')];
  buildSync({ entryPoints, bundle: true, globalName: 'results', outfile: join(folder, 'results.js') });
  writeFileSync(join(folder, 'cases.json'), JSON.stringify(cases));
  writeFileSync(join(folder, 'index.html'), '<!doctype html><meta charset="utf-8"><script src="results.js"></script>');
  server = await serve(folder);
});

after(async () => {
  await server?.close();
  rmSync(folder, { recursive: true });
});

/** As tests/native/results.rs writes it. */
function laidOut({ merge, diff, comparison }) {
  if (merge) return merge;
  const span = ({ start, end }) => ({ start, end });
  const offsets = (change) => [change.oldStart, change.oldEnd, change.newStart, change.newEnd];
  const edits = ({ changes }) => changes.map((edit) => [offsets(edit), edit.about]);
  const doc = ({ format, blocks }) => [format, blocks.map((b) => [span(b), b.kind, b.label, b.bodyStart, b.level])];
  const all = revisions(comparison);
  const resolved = ([step, renumber]) =>
    resolve(
      comparison,
      [...all.keys()].filter((index) => index % step === 0),
      { renumber },
    );
  return {
    revisions: all.map((revision) => [revision.kind, revision.old, revision.new]),
    resolved: [
      [2, true],
      [3, true],
      [2, false],
    ].map(resolved),
    diff: diff.changes.map(offsets),
    docs: [doc(comparison.old), doc(comparison.new)],
    matches: comparison.matches.map((m) => [m.kind, m.old, m.new, m.moved, m.renumbered, m.restyled, edits(m)]),
    moves: comparison.moves.map((move) => [move.level, move.old, move.new, edits(move)]),
    references: comparison.references.map((reference) => [span(reference), reference.status, reference.shouldBe]),
    approximate: [diff.approximate, comparison.approximate],
  };
}

async function assertAgrees(t, browser) {
  t.after(() => browser.close());
  const page = await browser.newPage();
  await page.goto(server.url);
  assert.deepEqual(await page.evaluate("fetch('cases.json').then((r) => r.json()).then(results.digestsOf)"), digests);
}

test('the real documents are among the cases', needsShared, () => {
  assert.ok(cases.filter(({ name }) => !/ \d+$/.test(name)).length > 100 && cases.some(({ files }) => files));
});

test('the native crate agrees with Node', async () => {
  const texts = cases.flatMap(({ texts }) => (texts ? [texts] : []));
  const options = { cwd: root, env: { ...process.env, ...(await nativeRust()) }, maxBuffer: 1e8 };
  // `cargo test` has built it already.
  const output = execFileSync('cargo', ['run', '-q', '--example', 'results'], {
    ...options,
    input: JSON.stringify(texts),
  });
  const native = JSON.parse(output);
  for (const index of texts.keys()) assert.deepEqual(native[index], laidOut(results[index]), cases[index].name);
});

test('Chromium agrees with Node', async (t) => assertAgrees(t, await launch()));

test('Firefox agrees with Node', needsFirefox(), async (t) => assertAgrees(t, await launchFirefox()));
