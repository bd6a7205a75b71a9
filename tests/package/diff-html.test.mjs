// `diffHtml`: what it marks, and its laws.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { compare, toHtml } from 'anchorline';
import { diffHtml, readHtml } from 'anchorline/html';
import { createEngine } from 'anchorline/worker';
import fc from 'fast-check';
import { marked } from 'marked';
import { contract } from '../support/contract.mjs';
import { assertLaws, marksIn, soupPairs, treePairs } from '../support/hypertext.mjs';
import { needsShared, shared } from '../support/shared.mjs';

const PAY = 'The Buyer shall pay the whole price within 30 days of the invoice.';
const LAW = 'This Agreement is governed by the law of England and Wales, and no other.';
const TERM = 'Either party may end it by giving three months of written notice to the other party at its address.';
const each = (name, ...texts) => texts.map((text) => `<${name}>${text}</${name}>`).join('');
const table = (...rows) => `<table><tbody>${each('tr', ...rows.map((row) => each('td', ...row)))}</tbody></table>`;
const PRICES = [
  ['Item', 'Price'],
  ['Bolts', '5'],
  ['Nuts', '7'],
];

function redline(oldHtml, newHtml, laws) {
  const result = diffHtml(oldHtml, newHtml);
  assertLaws(oldHtml, newHtml, result, laws);
  return result;
}

const CASES = {
  'a word, inside its emphasis': [
    '<p>Pay <b>30 days</b> net.</p>',
    '<p>Pay <b>45 days</b> net.</p>',
    'deleted: 30',
    'inserted: 45',
  ],
  'a character reference is its character': [
    '<p>a &lt; b &amp; c</p>',
    '<p>a &gt; b &#38; c</p>',
    'deleted: <',
    'inserted: >',
  ],
  'white space in the markup': [
    '<p>Pay now.</p><p>Or later.</p>',
    '<p>\n  Pay\n  now.\n</p>\n<p></p><p>Or later.<br></p>',
  ],
  'white space in code': ['<pre>a\n  b</pre>', '<pre>a\nb</pre>', 'deleted:   '],
  'scripts, styles and comments': [
    '<p>Pay.</p><script>a</script><!--a-->',
    '<style>b{}</style><p>Pay.</p><script>b</script>',
  ],
  'a whole paragraph': [each('p', PAY, LAW), each('p', LAW, TERM), `deleted <p>: ${PAY}`, `inserted <p>: ${TERM}`],
  'a paragraph that moved and was edited': [
    each('p', PAY, LAW, TERM),
    each('p', LAW, TERM, PAY.replace('30', '45')),
    `moved-from <p>: ${PAY}`,
    `moved-to <p>: ${PAY.replace('30', '3045')}`,
    'deleted: 30',
    'inserted: 45',
  ],
  'an item, and not the numbers after it': [
    `<ol>${each('li', LAW, TERM)}</ol>`,
    `<ol>${each('li', PAY, LAW, TERM)}</ol>`,
    `inserted <li>: ${PAY}`,
  ],
  'a list that counts from another number': [
    `<ol><li>${PAY}</ol>`,
    `<ol start="3"><li>${PAY}</ol>`,
    `restyled <li>: ${PAY}`,
  ],
  'a typed number': [each('p', `1. ${PAY}`), each('p', `2. ${PAY}`), 'deleted: 1. ', 'inserted: 2. '],
  'a cell': [table(...PRICES), table(...PRICES).replace('7', '9'), 'deleted: 7', 'inserted: 9'],
  'a cell that was emptied': [table(...PRICES), table(...PRICES).replace('7', ''), 'deleted: 7'],
  'a row': [table(...PRICES), table(PRICES[0], PRICES[2]), 'deleted <tr>: Bolts5'],
  'a column': [
    table(...PRICES.map((row, at) => [row[0], ['Unit', 'box', ''][at], row[1]])),
    table(...PRICES),
    'deleted <td>: Unit',
    'deleted <td>: box',
    'deleted <td>: ',
  ],
  'a picture': [
    '<p>See <img src="a.png">.</p>',
    '<p>See <img src="b.png">.</p>',
    'deleted <img>: ',
    'inserted <img>: ',
  ],
  "a picture's description": [
    '<p>See <img src="a" alt="Us">.</p>',
    '<p>See <img src="a" alt="Them">.</p>',
    'restyled <img>: ',
  ],
  "a link's target": [
    '<p>See <a href="/a">the terms</a>.</p>',
    '<p>See <a href="/b">the terms</a>.</p>',
    'deleted: the terms',
    'inserted: the terms',
  ],
  'emphasis that came': ['<p>Pay it now.</p>', '<p>Pay <em>it</em> now.</p>', 'restyled <em>: it'],
  'emphasis that went': ['<p>Pay <em>it</em> now.</p>', '<p>Pay it now.</p>', 'restyled: it'],
  'emphasis that is spelt otherwise': ['<p>Pay <b>it</b>.</p>', '<p>Pay <span style="font-weight: 700">it</span>.</p>'],
  'a word that was hidden': ['<p>Do not pay.</p>', '<p>Do <span hidden>not</span> pay.</p>', 'restyled <span>: not'],
  "a heading's rank": ['<h2>Fees</h2>', '<h3>Fees</h3>', 'restyled <h3>: Fees'],
  'a paragraph that is now quoted': [
    each('p', PAY, LAW),
    `<blockquote><p>${PAY}</p></blockquote><p>${LAW}</p>`,
    `restyled <p>: ${PAY}`,
  ],
  'a box that was ticked': [
    '<p><input type="checkbox"> I agree</p>',
    '<p><input type="checkbox" checked> I agree</p>',
    'deleted <input>: ',
    'inserted <input>: ',
  ],
  'a choice in a menu': [
    '<p>Pick <select><option>a</select></p>',
    '<p>Pick <select><option>b</select></p>',
    'deleted <select>: a',
    'inserted <select>: b',
  ],
  'a paragraph that was split': [
    each('p', `${PAY} ${LAW}`),
    each('p', PAY, LAW),
    `restyled <p>: ${PAY} `,
    'deleted:  ',
    `restyled <p>: ${LAW}`,
  ],
  'a line beside another, where neither has an element': [`<div>${PAY}</div>${LAW}`, PAY, `deleted: ${LAW}`],
};

for (const [name, [oldHtml, newHtml, ...marks]] of Object.entries(CASES)) {
  test(name, () => assert.deepEqual(marksIn(redline(oldHtml, newHtml, { spacing: true })), marks));
}

test('what is gone keeps its emphasis and its number, but not its id, scripts or styles', () => {
  assert.equal(
    redline('<p>Pay <b>all</b> fees.</p>', '<p>Pay fees.</p>'),
    '<p>Pay <del data-change="deleted"><b>all</b> </del>fees.</p>',
  );
  const gone = `<li id="pay">${PAY}<script>run()</script><svg><style>p{}</style></svg></li>`;
  assert.equal(
    redline(`<ol type="a"><li>${LAW}</li>${gone}</ol>`, `<ol type="a"><li>${LAW}</li></ol>`),
    `<ol type="a"><li>${LAW}</li><li style="list-style-type: 'b. '; counter-increment: list-item 0" data-change="deleted">${PAY}<svg></svg></li></ol>`,
  );
});

test('whatever a reader would see differently has a finding and a mark', () => {
  const cell = (content) => table(['Terms', content]);
  const pairs = [
    ['<p class="centre"><span class="large">Pay</span></p>', 'centre', 'right'],
    ['<div style="font-size:0"><div style="font-size:13px;">Do not pay</div></div>', '13px;', '13px;display:none'],
    [
      '<ol><li data-list="unchecked"><span class="ql-ui" contenteditable="false"></span>Pay</ol>',
      'unchecked',
      'checked',
    ],
    ['<p>Area <span data-latex="r^2"></span></p>', '2', '3'],
    ['<figure><oembed url="https://a.example"></oembed></figure>', 'a.example', 'b.example'],
    [cell('<i class="icon tick"></i>'), 'tick', 'cross'],
    ['<table><tr><td bgcolor="green"><p>Status</table>', 'green', 'red'],
    ['<table><tr style="background: green"><td><p>Status</table>', 'green', 'red'],
    ['<details open><p>Pay</details>', ' open', ''],
    ['<p>Pay</p>', /.+/, '<dialog>$&</dialog>'],
    ['<table><tr><td bgcolor="green"><ul><li>Pay</table>', 'green', 'red'],
    ['<div data-video-id="a1"></div>', 'a1', 'b2'],
    ['<svg><text><tspan>not </tspan><tspan>able</tspan></text></svg>', 'not ', 'not'],
    ['<svg><foreignObject><p>not <b>able</b></p></foreignObject></svg>', 'not ', 'not'],
    ['<p>Approved <span class="bi bi-check"></span></p>', 'check', 'x'],
    ['<ul><li class="done">Pay<ul><li class="done">Sign</ul></ul>', ' class="done">Sign', '>Sign'],
    ['<svg><text>not <tspan>able</tspan></text></svg>', 'not ', 'not'],
    ['<ol><li>Pay</ol>', '<ol', '<ol style="list-style: none"'],
    [cell('<p>Pay</p>'), '<p>Pay</p>', '<ul><li><p>Pay</p></li></ul>'],
    [cell('<p>Pay</p>'), '<p>Pay</p>', '<pre>Pay</pre>'],
    [cell('<ul><li>Pay<li>Sign</ul>'), '<li>Sign', '<ul><li>Sign</ul>'],
    [cell('<p>甲方付款。乙方交货。</p>'), '。乙', '。</p><p>乙'],
    ['<ol><li><h2>Fees</h2></li></ol>', /<\/?(?:ol|li)>/g, ''],
    [`<ol><li>${PAY}<li>${LAW}</ol>`, `<li>${LAW}`, `</ol><ol><li>${LAW}`],
    [table(['<h3>A</h3>', '<h3>B</h3>'], ['', 'Yes'], ['', '']), /Yes(.*<td>)/, '$1Yes'],
  ];
  for (const [before, from, to] of pairs) {
    const after = before.replace(from, to);
    assert.ok(Object.values(compare(readHtml(before), readHtml(after)).summary).some(Boolean), after);
    assert.notDeepEqual(marksIn(redline(before, after)), [], after);
  }
});

test('another way of writing the same thing has no mark', () => {
  const before =
    '<p>Pay it</p><hr data-id="1"><input size="3" name="a"><svg><g><path d="M0 0"/></g></svg><select><option>A</select>';
  const after =
    '<p>Pay&nbsp;it</p><hr data-id="2"><input name="a" size="3"><svg>\n <g>\n  <path d="M0 0"/></g></svg><select><option>\n A\n</select>';
  assert.deepEqual(marksIn(diffHtml(before, after)), []);
  const icons = [
    '<p>Yes <i class="fa tick"></i></p>',
    '<p>Yes <i class="tick fa"></i></p><p><span class="c1"></span></p>',
  ];
  assert.deepEqual(marksIn(diffHtml(...icons)), []);
});

const cellsOf = (html) => html.match(/<tr.*?<\/tr>/g).map((row) => row.replaceAll('</td>', '|').replace(/<.*?>/g, ''));

test('a merged cell does not draw the others out of their columns', () => {
  const cities = (...rows) =>
    table(['Area', 'City', 'Rate'], ...rows).replace('<td>EU', `<td rowspan="${rows.length}">EU`);
  const [rome, paris, bonn] = [
    ['EU', 'Rome', '5'],
    ['Paris', '6'],
    ['Bonn', '7'],
  ];
  assert.deepEqual(cellsOf(redline(cities(rome, paris, bonn), cities(rome, bonn))).slice(2), ['Paris|6|', '|Bonn|7|']);
  const bill = (...rows) =>
    table(...rows, ['Total', '12']).replace('<td>Total', `<td colspan="${rows[0].length - 1}">Total`);
  const rows = [
    ['Item', 'Unit', 'Count', 'Price'],
    ['Bolts', 'box', '2', '5'],
    ['Nuts', 'bag', '1', '7'],
  ];
  assert.equal(cellsOf(redline(bill(...rows), bill(...rows.map((row) => row.toSpliced(1, 1))))).at(-1), 'Total||12|');
});

test('a cell that came, went or was merged is no column, and pushes none aside', () => {
  /** Rows are parted by `/` and cells by `|`. `>` merges a cell with the next, and each `v` with one more below. */
  const written = (rows) =>
    table(...rows.split('/').map((row) => row.split('|')))
      .replaceAll('<td>>', '<td colspan="2">')
      .replace(/<td>(v+)/g, (_, below) => `<td rowspan="${below.length + 1}">`);
  const drawn = (before, after) =>
    redline(written(before), written(after))
      .replace(/<td rowspan="(\d)"/g, (tag, rows) => `${'v'.repeat(rows - 1)}${tag}`)
      .replaceAll('</div>', '~')
      .replaceAll('</td></tr>', '/')
      .replaceAll('</td>', '|')
      .replace(/<.*?>/g, '');
  assert.equal(
    drawn('Item|Price/Pins|3/Bolts|5/Nuts', 'Item|Price/Bolts|5/Nuts|7'),
    'Item|Price/Pins|3/Bolts|5/Nuts|7/',
  );
  assert.equal(drawn('Item|Price/Nuts|7/Pins|3', 'Item|Price/Nuts/Pins|3'), 'Item|Price/Nuts|7/Pins|3/');
  assert.equal(
    drawn('Item|Qty|Price/Bolts|2|5/Nuts|1|7', 'Item|Qty|Price/Bolts|2|5/>Nuts|7'),
    'Item|Qty|Price/Bolts|2|5/Nuts1~|7/',
  );
  const [wide, narrow] = ['Item|Qty|Price/Bolts|2|5/Nuts|1|7', 'Item|Price/Bolts|5/Nuts|7'];
  assert.equal(drawn(`${wide}/>Total|12`, `${narrow}/Total|12`), `${wide}/Total||12/`);
  assert.equal(drawn('>Item|Qty|Price/>Bolts|2|5/>Nuts|1|7', '>Item|Price/>Bolts|5/>Nuts|7'), `${wide}/`);
  assert.equal(
    drawn(`${wide}|sale`, 'Item|Qty|Price/Bolts|2|5/>Nuts|7|sale'),
    'Item|Qty|Price/Bolts|2|5/Nuts1~|7|sale/',
  );
  const cities = 'Area|City|Rate/vvvEU|Rome|5/Paris|6/Bonn|7/Oslo|8';
  assert.equal(drawn(cities, 'Area|Rate/vvvEU|5/6/7/8'), `${cities}/`);
  const footed = written(narrow).replace('</table>', '<tfoot><tr><td>Total<td>12</table>');
  assert.equal(marksIn(redline(written(wide), footed)).filter((own) => own.startsWith('deleted <td>')).length, 4);
  assert.equal(drawn('Area|City/EU|Rome/EU|Paris', 'Area|City/vEU|Rome/Paris'), 'Area|City/vEU|Rome/EU~Paris/');
  assert.equal(
    drawn('Area|City|Rate/vvEU|Rome|5/Paris|6/Bonn|7', 'Area|City|Rate/vEU|Paris|6/Bonn|7'),
    'Area|City|Rate/EU|Rome|5/vEU|Paris|6/Bonn|7/',
  );
});

test('a row that came or went stands under its own columns', () => {
  const before = table(['Item', 'Unit', 'Price'], ['Bolts', 'box', '5'], ['Hinges', 'pair', '8'], ['Nuts', 'bag', '7']);
  const after = table(['Item', 'Price', 'Tax'], ['Bolts', '5', '1'], ['Nuts', '7', '2'], ['Screws', '9', '3']);
  const rows = cellsOf(redline(before, after));
  assert.deepEqual(rows, ['Item|Unit|Price|Tax|', 'Bolts|box|5|1|', 'Hinges|pair|8|', 'Nuts|bag|7|2|', 'Screws||9|3|']);
});

test('a whole page keeps its doctype and its head, and code its first line end', () => {
  const page = (title, days) =>
    `<!DOCTYPE HTML PUBLIC "-//W3C//DTD HTML 4.01 Transitional//EN"><html><head><title>${title}</title></head><body><pre>\n\nWithin ${days} days</pre></body></html>`;
  const days = '<del data-change="deleted">30</del><ins data-change="inserted">45</ins>';
  assert.equal(diffHtml(`\ufeff${page('A', 30)}`, page('B', 45)), page('B', days));
});

test('text stays escaped, and marks in the inputs are not passed on', () => {
  const result = redline('<p>Run &lt;script&gt;a&lt;/script&gt; now</p>', '<p>Run &lt;img src=x&gt; now</p>');
  assert.doesNotMatch(result, /<script|<img/);
  assert.equal(diffHtml('<p>Pay.</p>', '<p data-change="deleted">Pay.</p>'), '<p>Pay.</p>');
});

test('it takes the options of compare, in a worker too', async () => {
  const texts = ['<p>Pay <b>NOW</b>, in 30 days.</p>', '<p>Pay <b>now</b>, in 45 days.</p>', { ignoreCase: true }];
  assert.deepEqual(marksIn(diffHtml(...texts)), ['deleted: 30', 'inserted: 45']);
  const engine = createEngine();
  assert.equal(await engine.diffHtml(...texts), diffHtml(...texts));
  assert.equal((await engine.readHtml(texts[0])).text, 'Pay NOW, in 30 days.');
  engine.close();
});

test('bad input is refused by its name and cause', () => {
  assert.throws(() => diffHtml('', 1), { code: 'invalid-argument', message: /newHtml/ });
  assert.throws(() => diffHtml('', '', { ignoreCase: 1 }), { code: 'invalid-argument', message: /ignoreCase/ });
  assert.throws(() => diffHtml('<div>'.repeat(100_000), ''), { code: 'too-large', message: /oldHtml.*nested/ });
  assert.throws(() => diffHtml('', '<html><frameset></frameset>'), { code: 'unsupported-format', message: /frameset/ });
  assert.equal(marksIn(diffHtml(`${'<b>'.repeat(990)}Pay 30`, `${'<b>'.repeat(990)}Pay 45`)).length, 2);
});

test('each law can fail', () => {
  const [before, after] = [table(...PRICES), table(PRICES[0], PRICES[2])];
  const result = diffHtml(before, after);
  const wrapped = result.replace(/<tr data-change="deleted">.*?<\/tr>/, '<del data-change="deleted">$&</del>');
  assert.throws(() => assertLaws(before, after, wrapped), /parses as written/);
  assert.throws(() => assertLaws(before, after, before), /new document/);
  assert.throws(() => assertLaws(before, after, after), /old text/);
});

/** Set HTML_SEEDS for a longer search. */
const numRuns = Number(process.env.HTML_SEEDS ?? 1500);

for (const [name, pairs] of Object.entries({ trees: treePairs, 'heaps of tags': soupPairs })) {
  test(`the laws hold on random ${name}`, () => {
    fc.assert(
      fc.property(pairs, (pair) => void redline(...pair)),
      { seed: 1, numRuns },
    );
  });
}

test('on random trees, a finding has a mark unless it is only another number', () => {
  const isMarkedIfFound = (pair) => {
    const { renumbered: _, ...counts } = compare(...pair.map(readHtml)).summary;
    return !Object.values(counts).some(Boolean) || marksIn(diffHtml(...pair)).length > 0;
  };
  fc.assert(fc.property(treePairs, isMarkedIfFound), { seed: 3, numRuns });
});

test('the laws hold on whole pages', () => {
  const own = ['index.html', 'editors/editors.html'].map((name) =>
    readFileSync(new URL(`../../www/${name}`, import.meta.url), 'utf8'),
  );
  const written = ['v2', 'v2b'].map((version) => toHtml(compare(contract('v1'), contract(version))));
  for (const one of [...own, ...written]) for (const other of [...own, ...written]) redline(one, other);
});

test('the laws hold on the real pairs, rendered', needsShared, () => {
  for (const name of readdirSync(shared('corpus/pairs'))) {
    const [before, after] = ['old', 'new'].map((side) =>
      marked(readFileSync(shared(`corpus/pairs/${name}/${side}.md`), 'utf8')),
    );
    assert.notDeepEqual(marksIn(redline(before, after)), [], name);
  }
});
