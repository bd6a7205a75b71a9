// Every difference is drawn at its place and named, in the saved page and on a terminal.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { compare, toHtml } from 'anchorline';
import { readDocx } from 'anchorline/docx';
import { folder } from '../support/command.mjs';
import { markedDoc, table } from '../support/drawn.mjs';
import { textOf } from '../support/redline.mjs';
import { run, wordFileOf } from '../support/word-file.mjs';

const draw = (before, after, options) =>
  toHtml(compare(before, after, { format: 'markdown', ...options }), { layout: 'inline' });
const unescaped = (text) => textOf(`<p>${text}</p>`, 'p');
/** The remarks of one kind, with "!" before a weighty one. */
const notes = (html, kind) =>
  [...html.matchAll(new RegExp(`class="note ${kind}( weighty)?"[^>]*>([^<]*)`, 'g'))].map(
    ([, isWeighty, text]) => (isWeighty ? '!' : '') + unescaped(text),
  );
const summary = (html) => /<p class="summary">(.*?)</.exec(html)[1];
/** Each row's cells, with "-" before deleted words and "+" before inserted ones. */
const rows = (html) =>
  [...html.matchAll(/<tr>(.*?)<\/tr>/gs)].map(([, row]) =>
    [...row.matchAll(/<t[dh] .*?<\/t[dh]>/gs)].map(([cell]) =>
      cell
        .replace(/<span class="note .*?<\/span>/g, '')
        .replaceAll('<del>', '-')
        .replaceAll('<ins>', '+')
        .replace(/<.*?>/g, ''),
    ),
  );

test('says how a block’s frame changed', () => {
  const cases = [
    ['- Rent\n- Water', '- Rent\n  - Water', 'restyled: now a sub-item'],
    ['- Rent\n  - Water', '- Rent\n- Water', 'restyled: no longer a sub-item'],
    ['Keys are held.', '> Keys are held.', 'restyled: now quoted'],
    ['> Keys are held.', '> > Keys are held.', 'restyled: quoted further'],
    ['Keys are held', '- Keys are held', 'restyled: paragraph → list item'],
    ['- 500 for repairs', '+ 500 for repairs', '!restyled: bullet - → +'],
    ['Pay the rent.\n\nKeep it clean.', 'Pay the rent.\n\n    Keep it clean.', 'restyled: now indented', 'text'],
    ['○ Monthly\n○ Yearly', '● Monthly\n○ Yearly', '!restyled: chosen', 'text'],
  ];
  for (const [before, after, said, format = 'markdown'] of cases) {
    const html = draw(before, after, { format });
    assert.deepEqual(notes(html, 'restyled'), [said]);
    assert.equal(summary(html), '1 restyled');
  }
  assert.deepEqual(notes(draw('- [ ] Sign it', '- [x] Sign it'), 'unseen-edit'), ['ticked']);
});

const SENTENCE = 'The tenant shall not sublet more than 106 square metres.';

test('marks the words that were restyled, and says how', () => {
  const cases = [
    [[], [['not', 'strike']], 'not', '!“not” struck through'],
    [[['6', 'superscript']], [], '106', '!“6” no longer raised'],
    [[], [['metres', 'subscript']], 'metres', '“metres” lowered'],
    [[], [['not', 'invisible', 'white']], 'not', '!turned white'],
    [[['tenant', 'aside', 'ruby: a']], [['tenant', 'aside', 'ruby: b']], 'tenant', '!ruby: a → b'],
    [[], [['shall not', 'bold']], 'shall not', 'bold'],
    [[['sublet', 'highlight']], [], 'sublet', 'no longer highlighted'],
    [[['The', 'format', 'font: Arial']], [['The', 'format', 'font: <b>"']], 'The', 'font: Arial → <b>"'],
  ];
  for (const [before, after, words, said] of cases) {
    const html = draw(markedDoc(SENTENCE, before), markedDoc(SENTENCE, after));
    assert.deepEqual([textOf(html, 'restyled-words'), notes(html, 'restyled')], [words, [said]]);
    assert.doesNotMatch(html, /<(del|ins|b)\b/);
  }
});

test('says once what changed in a Word file', () => {
  const cases = {
    'checkbox-bullet': ['!restyled: ticked'],
    'clauses-change-column': Array(2).fill('!column: Landlord duties → Tenant duties'),
    exponent: ['!“6” no longer raised'],
    strike: ['!“not” struck through'],
    'white-text': ['!turned white'],
  };
  for (const [name, said] of Object.entries(cases)) {
    const read = (side) => readDocx(readFileSync(new URL(`../fixtures/word/${name}/${side}.docx`, import.meta.url)));
    assert.deepEqual(notes(draw(read('old'), read('new')), 'restyled'), said, name);
  }
});

test('draws the marks that change how a word reads', () => {
  const marks = { s: ['not', 'strike'], sup: ['6', 'superscript'], mark: ['sublet', 'highlight'] };
  const doc = markedDoc(SENTENCE, [...Object.values(marks), ['square', 'invisible', 'tiny']]);
  const html = draw(doc, doc);
  for (const [tag, [words]] of Object.entries(marks)) assert.equal(textOf(html, tag), words);
  assert.equal(textOf(html, 'invisible'), 'square');
});

test('says so when hidden text comes with inserted words', () => {
  const html = draw(markedDoc('Pay the rent'), markedDoc('Pay the full rent', [['full', 'aside', 'hidden text: net']]));
  assert.deepEqual(notes(html, 'unseen-edit'), ['hidden text: net']);
});

test('shows and names an edit that is only white space', () => {
  const cases = [
    ['Run `rm -rf /tmp` now.', 'Run `rm -rf / tmp` now.', 'space added', '·'],
    ['Jane Doe  \nHigh Street', 'Jane Doe\nHigh Street', 'line break removed', '··↵'],
    [markedDoc('Pay the rent'), markedDoc('Pay\tthe rent'), 'space → tab', '⇥'],
  ];
  for (const [before, after, said, signs] of cases) {
    const html = draw(before, after);
    assert.deepEqual(notes(html, 'unseen-edit'), [said]);
    assert.ok(html.includes(`data-signs="${signs}"`), said);
  }
});

test('counts the places where the layout differs, and holds each ready to show', () => {
  const cases = [
    ['One two\nthree four.', 'One\ntwo three four.', '1 place', ['· → ↵', '↵ → ·']],
    ['One.\n\nTwo.\n', 'One.\n\n\nTwo.', '2 places', ['above: ↵↵ → ↵↵↵', 'below: ↵ → none']],
    ['- Rent', '* Rent', '1 place', ['- → *']],
    ['The Tenant pays.', 'The tenant pays.', '1 place', ['Tenant → tenant'], { ignoreCase: true }],
    ['', '\n', '1 place', []],
  ];
  for (const [before, after, places, said, options] of cases) {
    const html = draw(before, after, options);
    assert.equal(summary(html), `No changes in wording; layout differs in ${places}`);
    assert.deepEqual(notes(html, 'layout'), said);
  }
  assert.equal(summary(draw('Pay ten\npounds.', 'Pay ten pounds now.')), '1 edited; layout differs in 1 place');
  assert.doesNotMatch(draw('Pay.', 'Pay.'), /<details/);
});

const PARTS = table('Part Net Tax', 'Bolt 1 7', 'Nut 2 _', 'Gear 3 9', 'Cog 4 6');
const UNTAXED = table('Part Net', 'Bolt 1', 'Nut 2', 'Gear 3', 'Cog 4');

test('announces a column once, and keeps every cell under its heading', () => {
  const html = draw(PARTS, `${UNTAXED}| Washer | 5 |\n`);
  assert.deepEqual([notes(html, 'column'), notes(html, 'restyled')], [['column “Tax” deleted'], []]);
  assert.deepEqual(rows(html), [
    ['Part', 'Net', '-Tax'],
    ['Bolt', '1', '-7'],
    ['Nut', '2', ''],
    ['Gear', '3', '-9'],
    ['Cog', '4', '-6'],
    ['+Washer', '+5', ''],
  ]);
  assert.doesNotMatch(html, /<pre|layout differs/);
  const sideBySide = toHtml(compare(UNTAXED, PARTS));
  assert.deepEqual(notes(sideBySide, 'column'), ['column “Tax” inserted']);
  const widths = [...sideBySide.matchAll(/<tr>.*?<\/tr>/gs)].map(([row]) => row.match(/width="\d+%"/g).join());
  assert.deepEqual([widths.length, new Set(widths).size], [10, 1]);
});

test('a value that changed in a moved column is not lost in the move', () => {
  const moved = table('Part Tax Net', 'Bolt 7 1', 'Nut _ 2', 'Gear 10 3', 'Cog 6 4');
  assert.deepEqual(notes(draw(PARTS, moved), 'column'), ['column “Tax” moved', '!Tax: 9 → 10']);
});

test('says that a value changed column, unless it took the place of another', () => {
  const ledger = (row) => table('Item Debit Credit', `Rent ${row}`);
  const said = (before, after) => notes(draw(ledger(before), ledger(after)), 'column');
  assert.deepEqual(said('100 _', '_ 100'), ['!100 moved from Debit to Credit']);
  assert.deepEqual(said('0 100', '100 0'), ['!100 moved from Credit to Debit']);
  assert.deepEqual(said('100 50', '50 100'), ['!100 moved from Debit to Credit, and 50 the other way']);
  assert.deepEqual(said('100 50', '_ 100'), []);
  assert.deepEqual(rows(draw(ledger('100 _'), ledger('_ 100')))[1], ['Rent', '-100', '+100']);
});

test('the command says the same', (t) => {
  const { run, put } = folder(t);
  const drawn = (before, after, flags = '') => {
    put({ a: before, b: after });
    const { status, out } = run(`compare a b --input-format markdown ${flags}`.trim());
    return [status, ...out.trimEnd().split('\n')];
  };
  assert.deepEqual(drawn('It is due now.', 'It is **due** now.'), [1, '~ It is {=due=} «bold» now.', '', '1 restyled']);
  assert.equal(drawn('Run `a b`.', 'Run `a  b`.')[1], '~ Run a[-·-]{+··+} «space added»b.');
  assert.deepEqual(drawn('One\ntwo.', 'One two.', '--show-layout'), [
    0,
    '  One  «↵ → ·»two.',
    '',
    'No changes in wording; layout differs in 1 place',
  ]);
  assert.deepEqual(drawn(UNTAXED, PARTS.replace('| 3 |', '| 8 |'), '-U 0').slice(1, -2), [
    '~ | Part | Net | {+Tax+} | «column “Tax” inserted»',
    '  ⋯ 3 blocks, 2 changed only with the columns',
    '~ | Gear | [-3-]{+8+} | {+9+} | «in Net»',
    '  ⋯ 1 block, 1 changed only with the columns',
  ]);
});

test('draws with no engine, and draws what 0.1.0 stored', () => {
  const withoutEngine = (comparison) => {
    const script = `import { toHtml } from 'anchorline/slim';
      import { json } from 'node:stream/consumers';
      process.stdout.write(toHtml(await json(process.stdin)));`;
    const options = { input: JSON.stringify(comparison), encoding: 'utf8', cwd: new URL('../..', import.meta.url) };
    return execFileSync(process.execPath, ['--input-type=module', '-e', script], options);
  };
  const comparison = compare(`One\ntwo is due.\n\n${PARTS}`, `One two is **due**.\n\n${UNTAXED}`);
  assert.equal(withoutEngine(comparison), toHtml(comparison));

  const { changeSet, ...older } = compare('One\ntwo.\n\nIt is due.', 'One two.\n\nIt is **due**.', {
    format: 'markdown',
  });
  for (const match of older.matches) delete match.restylings;
  const html = withoutEngine(older);
  assert.deepEqual([notes(html, 'restyled'), notes(html, 'layout')], [['restyled: formatting'], ['↵ → ·']]);

  const stored = JSON.parse(readFileSync(new URL('../fixtures/stored/review-0.1.0.json', import.meta.url))).comparison;
  assert.equal(textOf(withoutEngine(stored), 'ins'), textOf(toHtml(stored), 'ins'));
});

test('a frame is named before a label, under a heading and in a later part of a split', () => {
  const [fee, goods] = ['The Buyer shall pay the fee on time.', 'The Seller shall keep the goods safe.'];
  for (const [old, now, said, format = 'markdown'] of [
    ['☐ 1. Pay now\n☐ 2. Pay later', '☑ 1. Pay now\n☐ 2. Pay later', '!restyled: ticked'],
    ['▫ Yes\n▫ No', '▪ Yes\n▫ No', '!restyled: chosen'],
    ['- 2.5 Points', '+ 2.5 Points', '!restyled: bullet - → +'],
    ['1. A one\n2. B two\n', '1. A one\n   2. B two\n', 'restyled: now a sub-item'],
    [`${fee} ${goods}`, `${fee}\n\n> ${goods}`, 'restyled: now quoted'],
    ['Fees\n~~~~\n\nPay them.\n', 'Fees\n^^^^\n\nPay them.\n', 'restyled: underline ~ → ^', 'text'],
  ]) {
    assert.deepEqual(notes(draw(old, now, { format }), 'restyled'), [said]);
  }
});

const wordDoc = (...paragraphs) => readDocx(wordFileOf(paragraphs.map((runs) => `<w:p>${runs}</w:p>`).join('')));

test('in a Word file, a box before a label is compared, and so are the marks on a number that changed', () => {
  const restyled = (old, now) => compare(wordDoc(...old), wordDoc(...now)).summary.restyled;
  const later = run('☐ 2. Pay later');
  assert.equal(restyled([run('☐ 1. Pay now'), later], [run('☑ 1. Pay now'), later]), 1);
  assert.equal(restyled([run('1. Pay the fee now.')], [run('2.', '<w:strike/>') + run(' Pay the fee now.')]), 1);
  assert.equal(restyled([run('1. Pay the fee now.', '<w:b/>')], [run('10. Pay the fee now.', '<w:b/>')]), 0);
});

test('a word that was struck in a sentence that moved is named', () => {
  const stays = run('Invoices are sent monthly in arrears and each must quote the purchase order number. ');
  const other = run('The Seller shall keep the goods safe and insured at all times until they are delivered. ');
  const moved = (marks) =>
    run('The Buyer shall ') + run('not', marks) + run(' pay any of the fees that the carrier charges for storage.');
  const comparison = compare(wordDoc(stays + moved(''), other), wordDoc(stays, other + moved('<w:strike/>')));
  assert.deepEqual(notes(toHtml(comparison, { layout: 'inline' }), 'unseen-edit'), ['“not” struck through']);
});
