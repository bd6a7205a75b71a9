// git merge-file, against the merge by line and the default merge.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { merge } from 'anchorline';
import { bench } from '../support/bench.mjs';
import { files, sample } from '../support/edits.mjs';
import { needsShared, shared } from '../support/shared.mjs';
import { attempt, write } from '../support/tools.mjs';

const { TRAITS } = await bench('quality/merge/registered');

const FLAGS = { mark: [], ours: ['--ours'], theirs: ['--theirs'], both: ['--union'] };
const MODES = Object.keys(FLAGS);
/** Git joins two conflicts that have at most this many lines between them. */
const JOINED_WITHIN = 3;

const byMode = (answer) => Object.fromEntries(MODES.map((mode) => [mode, answer(mode)]));

function mergeFile(texts, mode) {
  for (const name of ['base', 'ours', 'theirs']) write(name, texts[name]);
  const { status, stdout, stderr } = attempt('git', ['merge-file', '-p', ...FLAGS[mode], 'ours', 'base', 'theirs']);
  assert.ok(status < 128, stderr);
  return stdout;
}

const linesOf = (text) => text.match(/.*\r?\n|.+/g) ?? [];
const withoutReturns = (text) => text.replaceAll('\r', '');

/** Each marked block: its two versions, and the lines since the block before. */
function blocksOf(text) {
  const blocks = [...text.matchAll(/(.*?)^<{7} ours\r?\n(.*?)^={7}\r?\n(.*?)^>{7} theirs\r?\n/gms)];
  return blocks.map(([, gap, ours, theirs]) => ({ gap: linesOf(gap), ours: linesOf(ours), theirs: linesOf(theirs) }));
}

/** Whether more than one set of lines is a longest common subsequence of the two texts. */
function alignsSeveralWays(before, after) {
  const [a, b] = [before, after].map(linesOf);
  const lengths = (xs, ys) => {
    const table = [Array(ys.length + 1).fill(0)];
    for (const x of xs) {
      const [above, row] = [table.at(-1), [0]];
      for (const [j, y] of ys.entries()) row.push(x === y ? above[j] + 1 : Math.max(above[j + 1], row[j]));
      table.push(row);
    }
    return table;
  };
  const [ahead, behind] = [lengths(a, b), lengths(a.toReversed(), b.toReversed())];
  const longest = ahead[a.length][b.length];
  const onBestPath = (i, j) => ahead[i][j] + 1 + behind[a.length - i - 1][b.length - j - 1] === longest;
  return a.flatMap((x, i) => b.filter((y, j) => x === y && onBestPath(i, j))).length > longest;
}

const picksAgree = ({ anchorline, reference }) =>
  anchorline.ours === reference.ours && anchorline.theirs === reference.theirs;

export const byLine = {
  inputs: () => sample(files, 250).map(([base, ours, theirs]) => ({ base, ours, theirs })),
  anchorline: (texts) => byMode((onConflict) => merge(texts, { unit: 'line', onConflict }).text),
  reference: (inputs) => inputs.map((texts) => byMode((mode) => mergeFile(texts, mode))),
  traits: {
    bothConflict: ({ anchorline, reference }) => [anchorline, reference].every(({ mark }) => blocksOf(mark).length > 0),
    picksAgree,
    picksDiffer: (difference) => !picksAgree(difference),
    onlyReturnsDiffer: ({ anchorline, reference }) =>
      MODES.every((mode) => withoutReturns(anchorline[mode]) === withoutReturns(reference[mode])),
    aTextHasNoLineEnd: ({ input }) => Object.values(input).some((text) => !text.includes('\n')),
    markersAgree: ({ anchorline, reference }) => withoutReturns(anchorline.mark) === withoutReturns(reference.mark),
    unionGainsLineEnd: ({ anchorline, reference }) =>
      !anchorline.both.endsWith('\n') && reference.both.replace(/\r?\n$/, '') === anchorline.both,
    conflictsAreClose: ({ anchorline }) =>
      blocksOf(anchorline.mark).some(({ gap }, index) => index > 0 && gap.length <= JOINED_WITHIN),
    gitHasFewerBlocks: ({ anchorline, reference }) =>
      blocksOf(reference.mark).length < blocksOf(anchorline.mark).length,
    versionsShareLines: ({ anchorline }) =>
      blocksOf(anchorline.mark).some(({ ours, theirs }) => ours.some((line) => theirs.includes(line))),
    gitHasMoreBlocks: ({ anchorline, reference }) => blocksOf(reference.mark).length > blocksOf(anchorline.mark).length,
    alignsSeveralWays: ({ input }) => [input.ours, input.theirs].some((side) => alignsSeveralWays(input.base, side)),
    oneIsClean: ({ anchorline, reference }) => [anchorline, reference].some(({ mark }) => blocksOf(mark).length === 0),
  },
};

/** An input is three texts, or the name of a real merge. */
function textsOf({ slug, ext, ...texts }) {
  if (!slug) return texts;
  const read = (name) => readFileSync(shared(`corpus/merges/${slug}/${name}.${ext}`), 'utf8');
  return { base: read('base'), ours: read('ours'), theirs: read('theirs') };
}

export const byDefault = {
  skip: needsShared.skip,
  inputs() {
    const { merges } = JSON.parse(readFileSync(shared('corpus/manifest.json'), 'utf8'));
    const clean = merges.filter(({ gitConflicts }) => gitConflicts === 0);
    assert.equal(clean.length, 40);
    return clean.map(({ slug, ext }) => ({ slug, ext }));
  },
  anchorline: (input) => merge(textsOf(input)).text,
  reference: (inputs) => inputs.map((input) => mergeFile(textsOf(input), 'mark')),
  traits: Object.fromEntries(
    Object.entries(TRAITS).map(([name, holds]) => [name, (found) => holds({ ...found, texts: textsOf(found.input) })]),
  ),
};
