// Tiny documents in which every word is unique, and both sides move, split, join and edit sentences.
// Each word can then be followed into the result, whatever the merge made of the blocks.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { merge } from 'anchorline';
import { bench } from '../support/bench.mjs';

const { pick, seeded } = await bench('random');

const TRIALS = 4000;

function versions(random) {
  let count = 0;
  const below = (limit) => Math.floor(random() * limit);
  const several = (length, make) => Array.from({ length }, make);
  const word = () => `w${String(count++).replace(/\d/g, (digit) => 'aeiounlrst'[digit])}k`;
  const sentence = () => several(pick(random, [2, 5, 8]), word);
  const block = () => ({ frame: pick(random, ['', '', '', '- ', '# ', '> ']), all: several(1 + below(3), sentence) });
  const insert = (list, items) => list.splice(below(list.length + 1), 0, ...items);
  const mutations = [
    (blocks, at) => blocks.splice(at, 1),
    (blocks) => insert(blocks, [block()]),
    (blocks, at) => insert(blocks, blocks.splice(at, 1)),
    (_, __, all, which) => all[which]?.splice(below(all[which].length), 1, word()),
    (blocks, _, all, which) => insert(pick(random, blocks).all, all.splice(which, 1)),
    (_, __, all, which) => all.splice(which, 1),
    (_, __, all) => insert(all, [sentence()]),
    (blocks, at, all, which) => blocks.splice(at + 1, 0, { frame: blocks[at].frame, all: all.splice(which) }),
    (blocks, at, all) => all.push(...(blocks.splice(at + 1, 1)[0]?.all ?? [])),
  ];
  const revised = (base) => {
    const blocks = structuredClone(base);
    for (let left = 1 + below(2); left > 0 && blocks.length > 0; left--) {
      const at = below(blocks.length);
      pick(random, mutations)(blocks, at, blocks[at].all, below(blocks[at].all.length));
    }
    return blocks;
  };
  const line = ({ frame, all }) => frame + all.map((words) => `W${words.join(' ').slice(1)}.`).join(' ');
  const text = (blocks) => `${blocks.flatMap((own) => (own.all.length > 0 ? line(own) : [])).join('\n\n')}\n`;
  const base = several(1 + below(3), block);
  return { base: text(base), ours: text(revised(base)), theirs: text(revised(base)) };
}

const wordsOf = (text) => text.toLowerCase().match(/w[a-z]+k/g) ?? [];

function faultOf(texts, text, isClean) {
  const [base, ours, theirs, result] = [texts.base, texts.ours, texts.theirs, text].map(wordsOf);
  const kept = ours.filter((word) => theirs.includes(word));
  const added = [...ours, ...theirs].filter((word) => !base.includes(word));
  if (new Set(result).size < result.length) return 'doubled';
  if (!kept.every((word) => result.includes(word))) return 'lost what both kept';
  const isExact = `${result.toSorted()}` === `${[...kept, ...added].sort()}`;
  return isClean && !isExact ? 'lost an addition or undid a deletion' : undefined;
}

for (const unit of ['word', 'sentence']) {
  test(`by ${unit}, a clean merge has just the right words, and no choice loses or doubles one`, () => {
    const [random, faults] = [seeded(1), []];
    let clean = 0;
    for (let trial = 0; trial < TRIALS; trial++) {
      const texts = versions(random);
      const { conflicts } = merge(texts, { unit });
      const choices = conflicts.map(() => pick(random, ['ours', 'theirs']));
      const { text } = merge(texts, { unit, choices });
      const fault = faultOf(texts, text, conflicts.length === 0);
      if (fault) faults.push(JSON.stringify({ fault, ...texts, choices, text }));
      if (conflicts.length === 0) clean++;
    }
    assert.equal(
      faults.length,
      0,
      `${faults.length}:\n${faults
        .sort((a, b) => a.length - b.length)
        .slice(0, 8)
        .join('\n')}`,
    );
    assert.ok(clean > TRIALS / 2, `only ${clean} are clean`);
  });
}
