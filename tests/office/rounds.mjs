// What each call of a negotiation writes, as a case for the checks: `redline` must read as `after` once accepted,
// and as `before` once rejected. It must have the tracked changes and comments of the files in `kept`.

import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { compare, revisions } from 'anchorline';
import { editDocx, mergeDocx, readDocx, redlineDocx, reviewDocx } from 'anchorline/docx';
import { shared } from '../support/shared.mjs';
import { documents, read } from './cases.mjs';
import { lostAuthors } from './credit.mjs';
import { edited, isPageNumber, randomFrom } from './edits.mjs';
import { SEEDS } from './judge.mjs';
import { WordFile } from './package.mjs';
import { resolved } from './resolve.mjs';
import { applied, KINDS, plan, tracked } from './reviewers.mjs';

const inFolder = (folder) => readdirSync(shared(`documents/rounds/${folder}`));
const round = (path) => read(`documents/rounds/${path}.docx`);
const rejected = (bytes) => resolved(bytes, 'reject', { keepsControls: true }).save();
const authorsOf = (edits) => [...new Set(edits.map(({ author }) => author))];
const by = (edits, ...authors) => edits.filter(({ author }) => authors.includes(author));
const keep = (before, after) => redlineDocx(before, after, { existing: 'keep' }).bytes;

/** A few long files would take most of the time, so they wait for a longer search. */
const LONG_BYTES = 60_000;
function isWanted({ after }) {
  const { parts, main } = new WordFile(after);
  return SEEDS || parts.get(main).length < LONG_BYTES;
}

const marked = () => inFolder('marked').map((name) => ({ name, after: read(`documents/rounds/marked/${name}`) }));

/** Gives each group of edits a verdict at random. Rejecting all must then leave the accepted, and accepting all the pending too. */
function decide({ base, edits }, groups, random) {
  const verdicts = groups.map(() => random.pick(['accept', 'reject', 'pending']));
  const chosen = (...wanted) => groups.filter((_, at) => wanted.includes(verdicts[at]));
  const [before, after] = [chosen('accept'), chosen('accept', 'pending')].map((each) =>
    applied(
      base,
      edits.filter((edit) => each.flat().includes(edit)),
    ),
  );
  return { chosen, before, after };
}

const except = (...kinds) => KINDS.filter((kind) => !kinds.includes(kind));

/** Each law names the kinds of edit that it takes, and makes a case of a plan. */
const LAWS = {
  // The old file has the first reviewer's changes pending, and the last reviewer turned tracking off.
  keep: [
    KINDS,
    ({ base, edits }, random) => {
      const [first, ...others] = authorsOf(edits);
      const old = random.pick([base, tracked(base, by(edits, first))]);
      const after = tracked(base, by(edits, first, ...others.slice(0, -1)), by(edits, others.at(-1)));
      return { before: base, after, redline: keep(old, after), kept: [after] };
    },
  ],
  decisions: [
    except('comment'),
    ({ base, edits }, random) => {
      const { chosen, before, after } = decide(
        { base, edits },
        edits.map((edit) => [edit]),
        random,
      );
      const listed = (bytes) => revisions(compare(readDocx(base), readDocx(bytes)));
      const whole = random.pick([tracked, applied])(base, edits);
      const all = listed(whole);
      // An edit's revisions are those that it makes when alone.
      const indexes = (verdict) => {
        const own = chosen(verdict)
          .flatMap((group) => listed(applied(base, group)))
          .filter(({ kind }) => kind !== 'renumbering');
        const touches = ({ kind, old }) =>
          kind !== 'renumbering' && own.some((each) => each.old.start <= old.end && old.start <= each.old.end);
        return [...all.keys()].filter((at) => touches(all[at]));
      };
      const decisions = { accepted: indexes('accept'), rejected: indexes('reject') };
      return { before, after, redline: redlineDocx(base, whole, { decisions }).bytes };
    },
  ],
  reviewDocx: [
    KINDS,
    ({ base, edits }, random) => {
      const { chosen, before, after } = decide(
        { base, edits },
        authorsOf(edits).map((author) => by(edits, author)),
        random,
      );
      const whole = tracked(base, edits);
      const ids = (verdict) =>
        by(readDocx(whole).trackedChanges, ...authorsOf(chosen(verdict).flat())).map(({ id }) => id);
      const kept = [
        tracked(
          base,
          edits.filter((edit) => edit.kind === 'comment' || chosen('pending').flat().includes(edit)),
        ),
      ];
      return {
        before,
        after,
        redline: reviewDocx(whole, { accept: ids('accept'), reject: ids('reject') }).bytes,
        kept,
      };
    },
  ],
  // The first reviewer's changes may be pending in the file. The text has everyone's.
  editDocx: [
    except('comment', 'strike'),
    ({ base, edits }, random) => {
      const file = random.pick([base, tracked(base, by(edits, edits[0].author))]);
      const after = applied(base, edits);
      return {
        before: base,
        after,
        redline: editDocx(file, readDocx(after).text).bytes,
        kept: [file],
        isWording: true,
      };
    },
  ],
  mergeDocx: [
    KINDS,
    ({ base, edits }, random) => {
      const versions = authorsOf(edits).map((author) => ({
        author,
        bytes: random.pick([tracked, applied])(base, by(edits, author)),
      }));
      const { bytes, conflicts } = mergeDocx(base, versions);
      if (conflicts.length > 0) throw new Error(`edits that are far apart conflict: ${JSON.stringify(conflicts)}`);
      return {
        before: base,
        after: applied(base, edits),
        redline: bytes,
        kept: versions.map((each) => each.bytes),
        isSigned: true,
      };
    },
  ],
  // Edits of every kind, which nothing keeps apart, so all reviewers make the same ones.
  'mergeDocx of the same edits': [
    KINDS,
    ({ base, edits }, random) => {
      const { bytes } = edited(base, random, undefined, isPageNumber);
      const versions = authorsOf(edits).map((author) => ({ author, bytes }));
      return { before: base, after: bytes, redline: mergeDocx(base, versions).bytes };
    },
  ],
  'mergeDocx through a move': [
    ['move'],
    ({ base, edits: [move, other] }) => {
      const edits = [move, { ...other, kind: 'reword', at: move.at, author: 'Bob' }];
      const versions = edits.map((edit) => ({ author: edit.author, bytes: applied(base, [edit]) }));
      return { before: base, after: applied(base, edits), redline: mergeDocx(base, versions).bytes, isSigned: true };
    },
  ],
  // Two reviewers replace the same word, and one of them is chosen.
  'mergeDocx at a conflict': [
    ['reword'],
    ({ base, edits: [edit] }, random) => {
      const kept = ['Ann', 'Bob'].map((author) => tracked(base, [{ ...edit, author }]));
      const versions = kept.map((bytes) => ({ author: 'Unused', bytes }));
      const open = mergeDocx(base, versions);
      assert.equal(open.conflicts.length, 1, 'there is not one conflict');
      assert.deepEqual(lostAuthors({ redline: open.bytes, isSigned: true }), []);
      assert.match(readDocx(open.bytes).text, /byAnn.*byBob/s, 'a rival is missing');
      const choice = random.below(2);
      const redline = mergeDocx(base, versions, { choices: [choice] }).bytes;
      return { before: base, after: kept[choice], redline, kept: [kept[choice]] };
    },
  ],
};

export const LAW_NAMES = Object.keys(LAWS);

function attempted(name, make) {
  try {
    return { name, ...make() };
  } catch (error) {
    return { name, error };
  }
}

export function seededRounds(law, count) {
  const [kinds, make] = LAWS[law];
  const all = [...documents(), ...marked()].filter(isWanted);
  return Array.from({ length: count }, (_, index) => {
    const random = randomFrom(index + 1e6 * LAW_NAMES.indexOf(law));
    for (;;) {
      const { name, after } = random.pick(all);
      const planned = plan(after, random, kinds);
      // Most files are too short for two edits.
      if (planned.edits.length < 2) continue;
      const edits = planned.edits.map(({ kind }) => kind).join('+');
      return attempted(`${law}-${index}.${name}.${edits}`, () => ({
        ...make(planned, random),
        isSeeded: true,
      }));
    }
  });
}

/** Files that people marked up in Word. */
export function realRounds() {
  const triples = inFolder('triples').map((name) => ({ name, after: round(`triples/${name}/tracked`) }));
  const whole = [...triples, ...marked()].filter(isWanted).flatMap(({ name, after }) => {
    const before = rejected(after);
    const review = (verdict, twin) => ({
      before: twin,
      after: twin,
      redline: reviewDocx(after, { [verdict]: 'all' }).bytes,
      inputs: [after],
    });
    return [
      attempted(`accept.${name}`, () => review('accept', after)),
      attempted(`reject.${name}`, () => review('reject', before)),
      attempted(`keep.${name}`, () => ({ before, after, redline: keep(before, after), kept: [after] })),
      attempted(`edit.${name}`, () => ({
        before,
        after,
        redline: editDocx(after, readDocx(after).text).bytes,
        kept: [after],
      })),
      attempted(`merge.${name}`, () => ({
        before,
        after,
        redline: mergeDocx(before, [{ bytes: after, author: 'Ann' }]).bytes,
        kept: [after],
      })),
    ];
  });
  const merges = ['two-reviewers', 'two-reviewers-b'].flatMap((name) =>
    ['first', 'second'].map((author, version, authors) =>
      attempted(`merge.${name}.${author}`, () => {
        const before = round(`${name}/base`);
        const versions = authors.map((each) => ({ author: each, bytes: round(`${name}/${each}`) }));
        const choices = mergeDocx(before, versions).conflicts.map(() => version);
        return {
          before,
          redline: mergeDocx(before, versions, { choices }).bytes,
          inputs: versions.map(({ bytes }) => bytes),
        };
      }),
    ),
  );
  return [...whole, ...merges];
}
