// Documents as people really save them give the findings of the clean ones.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { checkBase, compare, merge, resolve, revisions } from 'anchorline';
import { SAVED_AS } from '../support/command.mjs';
import { contract } from '../support/contract.mjs';

const LABEL = /^((?:#+ )?(?:\d+(?:\.\d+)*\.?|\([a-z]+\))) /gm;
const OF_THE_FILE = {
  CRLF: (text) => text.replaceAll('\n', '\r\n'),
  'a byte order mark': (text) => `\ufeff${text}`,
  NFD: (text) => text.normalize('NFD'),
};
const OF_THE_TEXT = {
  ...OF_THE_FILE,
  'trailing spaces': (text) => text.replaceAll('\n', '  \n'),
  'no final line end': (text) => text.trimEnd(),
  'tabs after labels': (text) => text.replace(LABEL, '$1\t'),
  'no-break spaces after labels': (text) => text.replace(LABEL, '$1\u00a0'),
  'no-break spaces in references': (text) => text.replace(/(Sections?) (?=\d)/g, '$1\u00a0'),
};

const accented = (version) => contract(version).replaceAll('Agreement', 'Agréément').replaceAll('days', 'días');
const plain = (text) => text.normalize().replace(/\s+/g, ' ').trim();

/** Saves all the texts in each way, and then each text alone. */
function assertSameFindings(ways, texts, findings) {
  const clean = findings(...texts);
  for (const [name, save] of Object.entries(ways)) {
    assert.deepEqual(findings(...texts.map(save)), clean, name);
    for (const [index, text] of texts.entries()) {
      assert.deepEqual(findings(...texts.with(index, save(text))), clean, `${name}, in text ${index} alone`);
    }
  }
  return clean;
}

function compared(oldDoc, newDoc) {
  const { old: before, new: after, matches, moves, references } = compare(oldDoc, newDoc);
  const words = ({ text }, start, end) => plain(text.slice(start, end));
  const edit = (e) => [words(before, e.oldStart, e.oldEnd), words(after, e.newStart, e.newEnd), e.about];
  return {
    matches: matches.map((match) => ({ ...match, changes: match.changes.map(edit) })),
    moves: moves.map((move) => [words(before, move.old.start, move.old.end), move.changes.map(edit)]),
    references: references.map(({ start, end, status, shouldBe }) => [words(after, start, end), status, shouldBe]),
  };
}

test('compare', () => {
  const texts = ['v1', 'v2'].map(accented);
  assert.ok(assertSameFindings(OF_THE_TEXT, texts, compared).references.length > 0);
  const latin = texts.map((text) => text.replace(/[\u0100-\uffff]/g, "'"));
  assertSameFindings(SAVED_AS, latin, compared);
});

test('compare, with labels and scripts that decompose', () => {
  const articles = (first) =>
    `Artículo ${first}. 한국어 계약은 여기에서 끝납니다.\n\nArtículo ${first + 1}. ガイドブックです。 Hợp đồng thứ ${first}.\n`;
  const { matches } = assertSameFindings({ NFD: OF_THE_FILE.NFD }, [articles(1), articles(2)], compared);
  assert.deepEqual(
    matches.map(({ renumbered, changes }) => [renumbered, changes.length]),
    [
      [true, 0],
      [true, 1],
    ],
  );
  assert.equal(compare('Meet at the café at noon.', 'Meet at the cafe\u0300 at noon.').summary.edited, 1);
});

test('rejecting everything gives back the old text with its own accents', () => {
  const comparison = compare(accented('v1').normalize('NFD'), accented('v2'));
  assert.equal(resolve(comparison, [...revisions(comparison).keys()]), comparison.old.text);
});

test('merge', () => {
  const merged = (base, ours, theirs) => {
    const { text, conflicts } = merge({ base, ours, theirs }, { onConflict: 'ours' });
    const words = (source, { start, end }) => plain(source.slice(start, end));
    const sides = (c) => [words(base, c.base), words(ours, c.ours), words(theirs, c.theirs), words(text, c.merged)];
    return { text: plain(text), conflicts: conflicts.map(sides) };
  };
  assert.equal(assertSameFindings(OF_THE_TEXT, ['v1', 'v2', 'v2c'].map(accented), merged).conflicts.length, 1);
  const marked = { base: 'One fee applies.', ours: '\ufeffOne fee applies.', theirs: 'No fee applies.' };
  assert.equal(merge(marked).text, '\ufeffNo fee applies.');
});

test('checkBase is exact, and names what was saved in another way', () => {
  const shipped = 'Refunds at the café take ten days.\nGift cards never expire.\n';
  const texts = { shipped, working: shipped.replace('never', 'soon'), correction: shipped.replace('ten', 'five') };
  const causes = { CRLF: /line ends/, 'a byte order mark': /byte order mark/, NFD: /NFD/ };
  for (const [name, save] of Object.entries(OF_THE_FILE)) {
    const alike = checkBase(Object.fromEntries(Object.entries(texts).map(([role, text]) => [role, save(text)])));
    assert.deepEqual([alike.verdict, alike.drift.length, alike.warnings], ['apply', 1, undefined]);
    for (const [role, text] of Object.entries(texts)) {
      const { warnings } = checkBase({ ...texts, [role]: save(text) });
      assert.equal(warnings.length, 1);
      assert.match(warnings[0], causes[name]);
    }
  }
});
