// `diffHtml` beside the npm packages that make a redline of HTML, from two strings to a string.
import { createRequire } from 'node:module';
import { diffHtml } from 'anchorline/html';
import { JSDOM } from 'jsdom';
import { edit, english, type Prose, prose, render } from './prose.js';
import { seeded } from './random.js';
import { table } from './report.js';
import { timeBatch } from './timing.js';

const require = createRequire(import.meta.url);

const SIZE = 200_000;
/** Of the HTML, about this much is words. */
const PROSE_SHARE = 0.86;
const EDITED_SHARES = [0.01, 0.1];
const LEAST_SPEED_UP = 10;
/** Each contestant's best run counts, of as many as fit in this time, and at least two. */
const TRIAL_MS = 3000;
const MARKED = 'ins, del, [data-change], .vdd-added, .vdd-removed';

type Redliner = (oldHtml: string, newHtml: string) => string;

const { document } = new JSDOM().window;
const parsed = (innerHTML: string) => Object.assign(document.createElement('div'), { innerHTML });

const PEERS: Record<string, Redliner> = {
  'htmldiff-js': (oldHtml, newHtml) => require('htmldiff-js').default.execute(oldHtml, newHtml),
  'node-htmldiff': require('node-htmldiff'),
  'visual-dom-diff, in jsdom': (oldHtml, newHtml) =>
    require('visual-dom-diff').visualDomDiff(parsed(oldHtml), parsed(newHtml)).firstChild.innerHTML,
};

/** Marks up prose by its place alone, so that both versions get the same headings, lists, tables, links and emphasis. */
function article(words: Prose): string {
  const inline = words.map(([word, gap], at): Prose[number] => {
    if (!word || at % 37 > 0) return [word, gap];
    return [
      at % 3 === 0
        ? `<a href="/page/${at}">${word}</a>`
        : at % 3 === 1
          ? `<em>${word}</em>`
          : `<strong>${word}</strong>`,
      gap,
    ];
  });
  const blocks = render(inline).split('\n\n');
  const each = (text: string, name: string) => text.split(/(?<=[.?!]) /).map((own) => `<${name}>${own}</${name}>`);
  const html = blocks.map((text, at) => {
    if (at % 5 === 2) return `<ul>${each(text, 'li').join('')}</ul>`;
    if (at % 20 !== 9) return `${at % 8 === 0 ? `<h2>Part ${at / 8 + 1}</h2>\n` : ''}<p>${text}</p>`;
    return `<table><tbody>${each(text, 'td')
      .map((cell, row) => `<tr><td>R${at}-${row}</td>${cell}</tr>`)
      .join('')}</tbody></table>`;
  });
  return html.join('\n');
}

/** Characters other than white space that are shown as deleted or inserted. */
function markedIn(html: string): number {
  const outermost = [...parsed(html).querySelectorAll(MARKED)].filter((node) => !node.parentElement?.closest(MARKED));
  return outermost
    .map((node) => node.textContent)
    .join('')
    .replace(/\s/g, '').length;
}

function trial(redline: Redliner, oldHtml: string, newHtml: string) {
  let [least, result] = [Infinity, ''];
  for (let [runs, start] = [0, performance.now()]; runs < 2 || performance.now() - start < TRIAL_MS; runs++) {
    const run = () => {
      result = redline(oldHtml, newHtml);
      return 0;
    };
    least = Math.min(least, timeBatch(run, 1).milliseconds);
  }
  return { milliseconds: least, marked: markedIn(result) };
}

export function htmlReport(seed: number, withPeers: boolean): string {
  const rows = EDITED_SHARES.flatMap((share) => {
    const random = seeded(seed);
    const language = english(random);
    const words = prose(random, language, SIZE * PROSE_SHARE);
    const [oldHtml, newHtml] = [article(words), article(edit(random, language, words, () => random() < share))];
    const name = `${Math.round(oldHtml.length / 1000)} KB, ${100 * share}% of words edited`;
    const ours = trial(diffHtml, oldHtml, newHtml);
    const peers = Object.entries(withPeers ? PEERS : {}).map(([peer, redline]) => {
      console.error(`Timing ${peer} on ${name}`);
      const { milliseconds, marked } = trial(redline, oldHtml, newHtml);
      const ratio = milliseconds / ours.milliseconds;
      const verdict = ratio < LEAST_SPEED_UP ? 'too slow' : ours.marked > marked ? 'marks more' : 'yes';
      return ['', peer, milliseconds.toFixed(0), marked.toLocaleString('en'), `${ratio.toFixed(1)}x`, verdict];
    });
    return [[name, 'diffHtml', ours.milliseconds.toFixed(1), ours.marked.toLocaleString('en'), '', ''], ...peers];
  });
  return table(['HTML', 'Package', 'ms', 'Marked', 'Ratio', `Met ${LEAST_SPEED_UP}x`], rows);
}
