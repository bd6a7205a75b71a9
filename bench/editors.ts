// Times a keystroke, Enter and a paste to their redline in each editor, beside the unified view of @codemirror/merge.
// Name editors, actions or scenes to run only those: `npm run bench:editors -- monaco paste revised`.
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import type { Page } from 'playwright-core';
import { root } from '../scripts/project.ts';
import { launchChromium } from '../scripts/tools/browser.ts';
import type { Keystroke } from './editors/probe.js';
import { edit, english, prose, render } from './prose.js';
import { seeded } from './random.js';
import { table } from './report.js';
import { median } from './timing.js';
import type { Pair } from './workloads.js';

const SIZE = 100_000;
const KEYSTROKES = 15;
const WARM_UP = 4;
const EDITED_SHARE = 0.005;
/** Lets the work that one editor puts off until a pause finish before the next is timed. */
const REST_MS = 220;

const PASTED = ' within 7 days of the notice.\n\nThe other party may then end the agreement, and need give no reason';

const PEER = { key: 'peer', name: '@codemirror/merge, unified', mostTimesPeer: Infinity };
const SUBJECTS = [
  { key: 'codemirror', name: 'CodeMirror', mostTimesPeer: 1.2 },
  { key: 'prosemirror', name: 'ProseMirror', mostTimesPeer: 2 },
  { key: 'monaco', name: 'Monaco', mostTimesPeer: 2 },
];

function asked<T extends { key: string }>(all: readonly T[]): readonly T[] {
  const named = all.filter(({ key }) => process.argv.includes(key));
  return named.length > 0 ? named : all;
}

const random = seeded(1);
const language = english(random);
const words = prose(random, language, SIZE);
const original = render(words);
const revised = render(edit(random, language, words, () => random() < EDITED_SHARE)).split('\n\n');
revised.splice(100, 0, ...revised.splice(20, 1));
revised.splice(50, 2, revised.slice(50, 52).join(' '));

const WORD_END = / [a-z]+(?= )/g;
/** With enough of the paragraph on both sides for a break to be a split. */
const SENTENCE_END = /(?<=.{80})\.(?= .{80})/g;

/** The ends of matches, evenly spread. */
function places(pattern: RegExp, text: string, shift: number): number[] {
  const ends = [...text.matchAll(pattern)].map((found) => shift + found.index + found[0].length);
  const count = WARM_UP + KEYSTROKES;
  return Array.from({ length: count }, (_, i) => ends[Math.floor(((i + 0.5) * ends.length) / count)] as number);
}

const [edited, joined] = [revised.join('\n\n'), revised[50] as string];
const SCENES = [
  { key: 'untouched', name: 'Untouched', text: original, part: original },
  { key: 'revised', name: 'Revised', text: edited, part: edited },
  { key: 'join', name: 'At the join', text: edited, part: joined },
];

const ACTIONS = [
  { key: 'keystroke', name: 'a keystroke', where: WORD_END, press: '7', adds: 'digit', undo: 'Backspace' },
  { key: 'enter', name: 'Enter', where: SENTENCE_END, press: 'Enter', adds: 'break', undo: 'Backspace' },
  { key: 'paste', name: 'a paste', where: WORD_END, press: 'ControlOrMeta+v', adds: 'digit', undo: 'ControlOrMeta+z' },
] as const;

const browser = await launchChromium();

async function open(subject: string, texts: Pair): Promise<Page> {
  const { outputFiles } = buildSync({
    entryPoints: [join(root, `bench/editors/${subject}.ts`)],
    bundle: true,
    minify: true,
    write: false,
    outdir: 'out',
    loader: { '.ttf': 'dataurl' },
  });
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.setContent('<!doctype html><body>');
  for (const { path, text: content } of outputFiles) {
    await (path.endsWith('.css') ? page.addStyleTag({ content }) : page.addScriptTag({ content }));
  }
  await page.evaluate((pair) => editorProbe.open(pair), texts);
  return page;
}

async function copy(text: string): Promise<void> {
  const page = await browser.newPage();
  await page.setContent('<textarea></textarea>');
  await page.fill('textarea', text);
  for (const key of ['a', 'c']) await page.keyboard.press(`ControlOrMeta+${key}`);
  await page.close();
}

async function time(page: Page, offset: number, { press, adds, undo }: (typeof ACTIONS)[number]): Promise<Keystroke> {
  await page.evaluate(([at, what]) => editorProbe.arm(at, what), [offset, adds] as const);
  await page.keyboard.press(press);
  const keystroke = await page.evaluate(() => editorProbe.result as Promise<Keystroke>);
  await page.keyboard.press(undo);
  await page.waitForTimeout(REST_MS);
  return keystroke;
}

try {
  await copy(PASTED);
  const rows: string[][] = [];
  for (const { key, name: scene, text, part } of asked(SCENES)) {
    const editors = [];
    for (const subject of [PEER, ...asked(SUBJECTS)])
      editors.push({ ...subject, page: await open(subject.key, { old: original, new: text }) });

    for (const action of asked(ACTIONS)) {
      // A break in a joined paragraph is no split, so there is no one mark to wait for.
      if (key === 'join' && action.key === 'enter') continue;
      const runs = editors.map((editor) => ({ ...editor, times: [] as Keystroke[] }));
      // The editors take turns, so that a busy moment falls on all alike.
      for (const offset of places(action.where, part, text.indexOf(part)))
        for (const { page, times } of runs) times.push(await time(page, offset, action));

      console.error(`Measured: ${scene}, ${action.name}`);
      let peer = 0;
      for (const { key, name, mostTimesPeer, times } of runs) {
        const of = (figure: keyof Keystroke) => median(times.slice(WARM_UP).map((time) => time[figure]));
        if (key === PEER.key) peer = of('laidOut');
        const ratio = of('laidOut') / peer;
        const target = key === PEER.key ? '' : `${mostTimesPeer}x: ${ratio <= mostTimesPeer ? 'met' : 'MISSED'}`;
        const figures = [of('laidOut').toFixed(1), `${ratio.toFixed(2)}x`, target, of('painted').toFixed(1)];
        rows.push([`${scene}, ${action.name}: ${name}`, ...figures]);
      }
    }
    for (const { page } of editors) await page.close();
  }
  console.log(`Chromium ${browser.version()}, the median of ${KEYSTROKES} presses in 100 KB.\n`);
  console.log(table(['Typing, and editor', 'Laid out, ms', 'To the peer', 'Target', 'Painted, ms'], rows));
} finally {
  await browser.close();
}
