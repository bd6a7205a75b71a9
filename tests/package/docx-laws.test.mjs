// What a reader would see is reported at its place, and the list of revisions agrees with the redline.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { compare, revisions } from 'anchorline';
import { readDocx, redlineDocx } from 'anchorline/docx';
import { crossed, pairs } from '../office/cases.mjs';
import { edited, randomFrom } from '../office/edits.mjs';
import { WordFile } from '../office/package.mjs';
import { CHANGES, versions, WORD } from '../office/visible.mjs';
import { needsShared, shared } from '../support/shared.mjs';

/** Files for each kind of change. Set OFFICE_SEEDS for a longer search. */
const SEEDS = Number(process.env.OFFICE_SEEDS ?? 4);

const singles = needsShared.skip ? [] : readdirSync(shared('documents/singles'));
const FILES = [
  ...['v1', 'v2-typed'].map((name) => new URL(`../fixtures/contract/${name}.docx`, import.meta.url)),
  ...singles.filter((name) => /^(?!format-).*\.docx$/.test(name)).map((name) => shared(`documents/singles/${name}`)),
].map((path) => readFileSync(path));

function tracksAnything(bytes) {
  const file = new WordFile(bytes);
  return file
    .stories()
    .some((part) => /<\w+:(ins|del|move(From|To)|\w+Change|customXml\w+Start) /.test(file.text(part)));
}

for (const [index, [name, change]] of Object.entries(CHANGES).entries()) {
  test(`one change is listed at its word, and tracked: ${name}`, () => {
    const random = randomFrom(index);
    for (let done = 0; done < SEEDS; ) {
      const files = versions(random.pick(FILES), change, random.below(1000));
      if (!files) continue;
      const comparison = compare(readDocx(files[0]), readDocx(files[1]));
      const { text, blocks } = comparison.old;
      const at = text.indexOf(WORD);
      const found = revisions(comparison).filter(({ kind }) => kind !== 'spacing');
      const shown = `round ${done++}: ${JSON.stringify(found)} for ${at}`;
      assert.ok(
        found.some(({ old }) => old.start <= at && at + WORD.length <= old.end),
        shown,
      );
      // Two clauses change column together.
      const first = blocks.findIndex(({ end }) => end > at);
      const [start, end] = [blocks[first].start, blocks[name === 'column' ? first + 1 : first].end];
      assert.ok(
        found.every(({ old }) => start <= old.start && old.end <= end),
        shown,
      );
      assert.ok(tracksAnything(redlineDocx(...files).bytes), shown);
    }
  });
}

function disagreements(cases) {
  return cases.flatMap(({ name, before, after }) => {
    const kinds = revisions(compare(readDocx(before), readDocx(after))).map(({ kind }) => kind);
    const { bytes, warnings } = redlineDocx(before, after);
    if (tracksAnything(bytes)) return kinds.length > 0 ? [] : [`${name} is tracked but not listed`];
    const isExcused =
      kinds.every((kind) => kind === 'renumbering') || warnings.some((each) => /(un|not )track/.test(each));
    return isExcused ? [] : [`${name} is listed (${kinds}) but not tracked`];
  });
}

test('after seeded edits, revisions are listed just when the redline tracks some', () => {
  const cases = Array.from({ length: 15 * SEEDS }, (_, seed) => {
    const random = randomFrom(seed);
    const before = random.pick(FILES);
    const { bytes, edits } = edited(before, random, 1);
    return { name: `${seed} ${edits}`, before, after: bytes };
  });
  assert.deepEqual(disagreements(cases), []);
});

test('so they are for real pairs and unrelated files', needsShared, () => {
  assert.deepEqual(disagreements([...pairs(), ...crossed(2 * SEEDS)]), []);
});
