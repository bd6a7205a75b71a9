// With `renumber`, any choice of revisions gives a sound document.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { compare, resolve, revisions } from 'anchorline';
import fc from 'fast-check';
import { bench } from '../support/bench.mjs';
import { contract } from '../support/contract.mjs';
import { needsShared } from '../support/shared.mjs';
import { judge, numberingFaults } from '../support/soundness.mjs';
import { KINDS, structuredPair } from '../support/structured.mjs';
import { check, versions as editedTexts } from './texts.mjs';

const { realPairs } = await bench('quality/corpus');
const { seeded } = await bench('random');

const SEEDS = Number(process.env.RESOLVE_SEEDS ?? 200);
/** The chance of each revision to be rejected, in one trial after another. */
const SHARES = [0.2, 0.5, 0.8, 0.2, 0.5, 0.8];
const RENUMBER = { renumber: true };

/** The result of rejecting the revisions that pass a test, which is also given each one's two texts. */
function rejecting(old, now, isRejected, options = RENUMBER) {
  const comparison = compare(old, now);
  const text = (source, { start, end }) => source.slice(start, end);
  const rejected = revisions(comparison).flatMap((own, index) =>
    isRejected({ index, kind: own.kind, old: text(old, own.old), new: text(now, own.new) }) ? index : [],
  );
  return resolve(comparison, rejected, options);
}
const ofKind =
  (...kinds) =>
  ({ kind }) =>
    kinds.includes(kind);

function assertBothEnds([old, now], name, options) {
  const comparison = compare(old, now, options);
  assert.equal(resolve(comparison, [], RENUMBER), now, name);
  assert.equal(resolve(comparison, [...revisions(comparison).keys()], RENUMBER), old, name);
  return comparison;
}

/** What is wrong with some random choices of revisions. */
function faultsOfSubsets(versions, name, { options = RENUMBER, isReal = false, isNumbered = false }) {
  const comparison = assertBothEnds(versions, name);
  const [all, faultsOf, random] = [
    [...revisions(comparison).keys()],
    judge(versions, isReal),
    seeded(versions[0].length),
  ];
  return SHARES.flatMap((share) => {
    const text = resolve(
      comparison,
      all.filter(() => random() < share),
      options,
    );
    return [...faultsOf(text), ...(isNumbered ? numberingFaults(text, comparison) : [])].map(
      (fault) => `${fault} (${name})`,
    );
  });
}

function faultsOfKind(kind, seeds, options) {
  const ofSeed = (_, seed) =>
    faultsOfSubsets(structuredPair(kind, seed), `${kind} ${seed}`, { options, isNumbered: kind === 'clauses' });
  return Array.from({ length: seeds }, ofSeed).flat();
}

for (const { id, old, new: now, reject, right } of JSON.parse(
  readFileSync(new URL('../fixtures/resolve.json', import.meta.url)),
)) {
  test(id, () => {
    const alone = [...revisions(compare(old, now)).keys()].map(
      (only) =>
        ({ index }) =>
          index === only,
    );
    for (const isRejected of reject === 'each' ? alone : [ofKind(...reject)]) {
      const text = rejecting(old, now, isRejected);
      assert.ok(right.includes(text), text);
    }
  });
}

for (const kind of [...Object.keys(KINDS), 'mixed']) {
  test(`any choice of revisions is sound: ${kind}`, () => assert.deepEqual(faultsOfKind(kind, SEEDS), []));
}

test('and the same trials do find faults when each revision is undone just as it stands', () => {
  const rules = ['table', 'prose', 'clauses']
    .flatMap((kind) => faultsOfKind(kind, 40, {}))
    .map((fault) => fault.split(':')[0]);
  for (const rule of ['ragged', 'delimiter', 'tag', 'label', 'reference']) assert.ok(rules.includes(rule), rule);
  // A divider is always paired with its head, so no trial parts them.
  assert.deepEqual(judge(['| a |\n| --- |\n| b |\n'])('| a |\n| b |\n| --- |\n'), ['divider: table']);
});

test('any choice of revisions is sound in the real pairs, both ways round', needsShared, () => {
  const bothWays = realPairs().flatMap(({ old, new: now, slug }) => [
    [[old, now], slug],
    [[now, old], `${slug}, reversed`],
  ]);
  assert.deepEqual(
    bothWays.flatMap(([versions, name]) => faultsOfSubsets(versions, name, { isReal: true })),
    [],
  );
});

test('rejecting nothing gives the new text and everything the old, however odd the labels', () => {
  const label = fc.constantFrom(
    '1.',
    '2.',
    '3.',
    '7.',
    '1.1',
    '2.1',
    '2.2',
    '(a)',
    '(b)',
    '(i)',
    '5a.',
    '第三条',
    '## 2.',
    '-',
    '',
  );
  const body = fc.constantFrom(
    'Pay the fee.',
    'See Section 2.',
    'See Sections 1, 2 and 2.1(a).',
    '**Late** rent is due in May.',
    '见第三条。',
  );
  const text = fc
    .array(fc.tuple(label, body), { maxLength: 9 })
    .map((lines) => lines.map((line) => line.join(' ')).join('\n\n'));
  check([text, text], (old, now) => void assertBothEnds([old, now]));
  check([editedTexts(2), fc.boolean()], (versions, ignoreCase) => void assertBothEnds(versions, '', { ignoreCase }));
});

test("the contract's renumberings and followed references are no decisions", () => {
  const [old, now] = [contract('v1'), contract('v2')];
  assert.equal(rejecting(old, now, ofKind('renumbering')), now);
  const isNumber = ({ kind, old }) => kind === 'renumbering' || (kind === 'edit' && /^(\d+\.\d|17|11)$/.test(old));
  assert.equal(
    rejecting(old, now, (revision) => !isNumber(revision)),
    old,
  );
});

test('a rejected move in the real terms of service leaves its definitions in sequence', needsShared, () => {
  const { old, new: now } = realPairs().find(({ slug }) => slug === 'gh-terms-of-service');
  const definitions = /Definitions\n[\s\S]*?\n#/.exec(rejecting(old, now, ofKind('move')))[0];
  assert.deepEqual(definitions.match(/^\d+(?=\. )/gm).map(Number), [1, 2, 3, 4, 5, 6, 7, 8]);
  const frontMatter = (text) => /^---\n[\s\S]*?\n---/.exec(text)[0].split('\n');
  const known = [old, now].flatMap(frontMatter);
  for (const line of frontMatter(rejecting(old, now, ({ index }) => index === 0)))
    assert.ok(known.includes(line), line);
});

const CLAUSES = {
  A: 'The supplier delivers the goods within ten working days of each order.',
  B: 'Either party may end this agreement by giving written notice.',
  C: 'All disputes go before the courts of England and nowhere else.',
  D: 'Nothing here limits liability for death or for personal injury.',
  E: 'Insurance cover must be held throughout, with a reputable firm.',
};
/** "1. A|2. B" as a document. */
const clauses = (short) => `${short.replace(/\b[A-E]\b/g, (key) => CLAUSES[key]).replaceAll('|', '\n\n')}\n`;

for (const [name, old, now, rejectedWords, expected] of [
  ['letters', '(a) A|(b) B', '(a) E|(b) A|(c) D|(d) B', /Insurance/, '(a) A|(b) D|(c) B'],
  [
    'Roman numerals',
    'ARTICLE I A|ARTICLE II B',
    'ARTICLE I A|ARTICLE II E|ARTICLE III D|ARTICLE IV B',
    /Insurance/,
    'ARTICLE I A|ARTICLE II D|ARTICLE III B',
  ],
  [
    'Han numerals',
    '第一条 A|第二条 B',
    '第一条 A|第二条 E|第三条 D|第四条 B',
    /Insurance/,
    '第一条 A|第二条 D|第三条 B',
  ],
  ['a list that numbers every item 1', '1. A|1. B|1. C', '1. E|1. B|1. C', /supplier/, '1. A|1. E|1. B|1. C'],
  ['gaps that were left on purpose', '4. A|5. B|6. C|7. D', '4. A|7. D', /disputes/, '4. A|6. C|7. D'],
  ['a clause that was put in as 1a', '§ 1 A|§ 2 B|§ 3 C', '§ 1 A|§ 1a E|§ 2 C', /Either/, '§ 1 A|§ 2 B|§ 2a E|§ 3 C'],
  ['a heading that is gone', '1. A|1.1 B|1.2 C', '1. A|1.1 B|2. E|2.1 C', /Insurance/, '1. A|1.1 B|1.2 C'],
  ['a new item beside a restored clause', '1. A|1.1 B|2. C', '1. A|1.1 B|1.2 E', /disputes/, '1. A|1.1 B|1.2 E|2. C'],
  [
    'a reference in restored text',
    '1. A|2. B|3. C See Section 2.',
    '1. E|2. A|3. B',
    /disputes/,
    '1. E|2. A|3. B|4. C See Section 3.',
  ],
  [
    'a list of references',
    '1. A|2. B|3. C See Sections 1, 2.',
    '1. E|2. D|3. A|4. B|5. C See Sections 3, 4.',
    /Insurance/,
    '1. D|2. A|3. B|4. C See Sections 2, 3.',
  ],
  [
    'a reference to a statute',
    '1. A|2. B See Section 2 of the Sherman Act.',
    '1. A|2. E|3. D|4. B See Section 2 of the Sherman Act.',
    /Insurance/,
    '1. A|2. D|3. B See Section 2 of the Sherman Act.',
  ],
]) {
  test(`numbering: ${name}`, () => {
    const isRejected = (revision) =>
      ['insertion', 'deletion'].includes(revision.kind) && rejectedWords.test(revision.old + revision.new);
    assert.equal(rejecting(clauses(old), clauses(now), isRejected), clauses(expected));
  });
}

test('a renumbering with no cause stays a decision, and the labels after it follow', () => {
  const [old, now] = [clauses('1. A|2. B|3. C'), clauses('1. A|10. B|11. C')];
  assert.equal(
    rejecting(old, now, (revision) => revision.new.startsWith('10')),
    old,
  );
  assert.equal(
    rejecting(old, now, (revision) => revision.new.startsWith('11')),
    now,
  );
});

test('a column stays while any cell of it does, and a restored row gets an empty one', () => {
  const old = '| Item | Fee |\n| --- | --- |\n| Rent | 100 |\n| Heating and water | 20 |\n';
  const now = '| Item | Due | Fee |\n| --- | --- | --- |\n| Rent | May | 100 |\n';
  assert.equal(rejecting(old, now, ofKind('deletion')), `${now}| Heating and water |  | 20 |\n`);
  assert.equal(
    rejecting(old, now, (revision) => revision.new === 'May'),
    now.replace(' May', ''),
  );
  assert.equal(
    rejecting(old, now, (revision) => /Due|May/.test(revision.new)),
    old.replace(/\| Heat.*\n/, ''),
  );
});

test('the two ends of a link go together', () => {
  const [old, now] = ['Read all the terms of sale first.', 'Read all [the terms of sale](https://example.com) first.'];
  for (const only of [0, 1, 2])
    assert.equal(
      rejecting(old, now, ({ index }) => index === only),
      old,
    );
});

test('a restored row keeps its values under their headings when one column went and another came', () => {
  const old = '| Name | Notes | Price |\n| --- | --- | --- |\n| Pear tree | ripe | 10 |\n| Plum | sour | 30 |\n';
  const now = '| Name | Price | Stock |\n| --- | --- | --- |\n| Pear tree | 10 | 7 |\n';
  const [head, , , plum] = rejecting(old, now, ofKind('deletion')).split('\n');
  const cells = (row) =>
    row
      .split('|')
      .slice(1, -1)
      .map((cell) => cell.trim());
  assert.deepEqual([head, plum].map(cells), [
    ['Name', '', 'Price', 'Stock'],
    ['Plum', 'sour', '30', ''],
  ]);
});

test('the language of a fence comes and goes without its line end', () => {
  const pair = ['', 'sh'].map((language) => `\`\`\`${language}\nnpm install foo\nnpm test\n\`\`\`\n`);
  for (const [old, now] of [pair, pair.toReversed()]) assert.equal(rejecting(old, now, ofKind('edit')), old);
});

test('an element around blocks closes if it opens', () => {
  const [old, now] = [`# Notes\n\n<details>\n\n${CLAUSES.A}\n\n</details>\n`, `# Notes\n\n${CLAUSES.A}\n`];
  assert.deepEqual(
    [0, 1].map((only) => rejecting(old, now, ({ index }) => index === only)),
    [old, now],
  );
});

test('an item that has lost its list is not indented into code', () => {
  const [old, now] = [
    '# Stock\n\nWe hold these.\n',
    '# Stock\n\nWe hold these.\n\n- Vegetables\n  - carrots\n    - baby ones\n',
  ];
  assert.equal(
    rejecting(old, now, ({ index }) => index < 2),
    `${old}\n- baby ones\n`,
  );
});

test('an unknown option is refused', () => {
  for (const options of [{ renumbered: true }, { renumber: 1 }, true]) {
    assert.throws(() => resolve(compare('a', 'b'), [], options), { code: 'invalid-argument' });
  }
});

test('clauses count on through those that are headings in one version only', () => {
  const random = seeded(1);
  const topics = [
    'Fees are due monthly',
    'Notices go by post',
    'Disputes go to court',
    'Taxes fall on the buyer',
    'Records are kept',
  ];
  for (let trial = 0; trial < SEEDS; trial++) {
    const clauses = topics.map((words) =>
      random() < 0.3 ? `${words}\n\n(a) ${words} here\n\n(b) ${words} there` : words,
    );
    const [turned, turns] = [Math.floor(random() * topics.length), random() < 0.5];
    const version = (share, isTurnedHeading) =>
      clauses
        .map((words, at) => [words, at === turned ? isTurnedHeading : random() < share])
        .filter((_, at) => at === turned || random() < 0.8)
        .map(([words, isHeading], at) => `${isHeading ? '## ' : ''}${at + 1}. ${words}\n`)
        .join('\n');
    const versions = [version(random(), turns), version(random(), !turns)];
    const text = rejecting(...versions, () => random() < 0.5);
    assert.ok('123456789'.startsWith(text.replace(/\D/g, '')), JSON.stringify([...versions, text]));
  }
});

test('running numbers of paragraphs stay apart from those of the headings above them', () => {
  const report = (...paragraphs) => {
    const counts = [0, 0];
    return paragraphs
      .map((words) => (words.endsWith('.') ? `${++counts[0]}. ${words}\n` : `## ${++counts[1]}. ${words}\n`))
      .join('\n');
  };
  const start = ['We recommend approval.', 'Background', 'The site is a former mill.'];
  const [closed, costs, grants] = [
    'It closed in spring.',
    ['Costs', 'The budget is fixed.'],
    'Grants cover half of everything.',
  ];
  const end = ['Risks', 'Floods are likely.'];
  assert.equal(
    rejecting(
      `${report(...start, closed, ...costs, ...end)}\n## Further reading and sources\n`,
      report(...start, ...costs, grants, ...end, 'Further reading and sources'),
      ofKind('deletion'),
    ),
    report(...start, closed, ...costs, grants, ...end, 'Further reading and sources'),
  );
});
