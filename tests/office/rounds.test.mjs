// The laws of a negotiation: keeping, deciding, editing and combining.

import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { compare, resolve, revisions } from 'anchorline';
import { readDocx, redlineDocx } from 'anchorline/docx';
import { needsShared } from '../support/shared.mjs';
import { contracts, mutated } from './cases.mjs';
import { faultsIn } from './checks.mjs';
import { judge, lazy, PROGRAMS, SEEDS } from './judge.mjs';
import { WordFile } from './package.mjs';
import { resolved } from './resolve.mjs';
import { LAW_NAMES, realRounds, seededRounds } from './rounds.mjs';
import { elementsOf, isRevision } from './rules.mjs';

const OWN = ['xml', 'rules', 'authors', 'comments'];

// The body's last mark is inserted. Our resolver leaves its empty paragraph, and the file's rejected twin does not.
// That goes for each call that keeps the markup as it is.
const LAST_MARK =
  /^(reject|keep|merge)\.39-inserted-paras-at-end \[xml] \w+: line \d is\s+"(¶⏎)?<section>", not\s+"(¶⏎)?<section>"$/;

describe('a round', { concurrency: true }, () => {
  const seeded = lazy(() => LAW_NAMES.map((law) => seededRounds(law, SEEDS || 6)));
  judge('of seeded edits', () => seeded().flat(), OWN);
  judge('of seeded edits', () => seeded().flatMap((cases) => cases.slice(0, SEEDS || 2)), PROGRAMS);
  judge('of files marked up in Word', lazy(realRounds), OWN, [LAST_MARK]);
});

describe('what a redline tracks is what `revisions` lists', () => {
  const listed = ({ before, after }) => {
    const comparison = compare(readDocx(before), readDocx(after));
    const redline = (accepted, rejected) => redlineDocx(before, after, { decisions: { accepted, rejected } }).bytes;
    return { comparison, all: revisions(comparison), redline };
  };
  const cases = lazy(() => [...contracts().slice(0, SEEDS ? undefined : 1), ...mutated(SEEDS || 12)]);
  const isTracked = (bytes) => elementsOf(new WordFile(bytes)).some(isRevision);
  /** Labels count by themselves in a Word file, so only words are compared. */
  const words = (text) => text.match(/(?!\b[ivxlc]+\b)\p{L}{3,}/giu)?.join(' ');

  test('with all of them decided, nothing is tracked', needsShared, async () => {
    const faults = [];
    for (const { name, before, after } of cases()) {
      const { all, redline } = listed({ before, after });
      for (const [verdict, bytes, twin] of [
        ['accepted', redline([...all.keys()], []), after],
        ['rejected', redline([], [...all.keys()]), before],
      ]) {
        if (isTracked(bytes)) faults.push(`${name} ${verdict}: a change is left`);
        else faults.push(...(await faultsIn([{ name: `${name} ${verdict}`, before: twin, redline: bytes }], 'xml')));
      }
    }
    assert.equal(faults.length, 0, faults.join('\n'));
  });

  test('rejecting one alone undoes just that one', needsShared, () => {
    const faults = [];
    for (const each of cases()) {
      const { comparison, all, redline } = listed(each);
      // In Word a note and its reference come and go together. In a text they are two revisions.
      const holdsNote = ({ text, blocks }, { start, end }) =>
        blocks.some(
          (block) =>
            block.kind === 'note' &&
            ((block.start === start && block.end === end) || text.slice(start, end).includes('\ufffc')),
        );
      for (const [at, { kind, old, new: now }] of all.entries()) {
        if (kind === 'renumbering') continue;
        if (
          kind === 'deletion' ? holdsNote(comparison.old, old) : kind === 'insertion' && holdsNote(comparison.new, now)
        )
          continue;
        const actual = readDocx(resolved(redline([], [at]), 'accept').save()).text;
        if (words(actual) !== words(resolve(comparison, [at]))) faults.push(`${each.name}: ${kind} ${at}`);
      }
    }
    assert.equal(faults.length, 0, faults.join('\n'));
  });
});
