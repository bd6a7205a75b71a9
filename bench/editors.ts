// Times a keystroke to its redline in each editor, beside the unified view of @codemirror/merge in the same browser.
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import type { Page } from 'playwright-core';
import { root } from '../scripts/project.ts';
import { launchChromium } from '../scripts/tools/browser.ts';
import type { Keystroke } from './editors/probe.js';
import { edit, english, prose, render } from './prose.js';
import { seeded } from './random.js';
import { table } from './report.js';
import type { Pair } from './workloads.js';

const SIZE = 100_000;
const KEYSTROKES = 15;
const WARM_UP = 4;
const MOST_TIMES_PEER = 2;
const EDITED_SHARE = 0.005;
/** Lets the work that one editor puts off until a pause finish before the next is timed. */
const REST_MS = 220;

const SUBJECTS = {
  peer: '@codemirror/merge, unified',
  codemirror: 'CodeMirror',
  prosemirror: 'ProseMirror',
  monaco: 'Monaco',
};
const asked = process.argv.slice(2);
const subjects = Object.entries(SUBJECTS).filter(([key]) => key === 'peer' || !asked.length || asked.includes(key));

const random = seeded(1);
const language = english(random);
const words = prose(random, language, SIZE);
const original = render(words);
const revised = render(edit(random, language, words, () => random() < EDITED_SHARE)).split('\n\n');
revised.splice(100, 0, ...revised.splice(20, 1));
revised.splice(50, 2, revised.slice(50, 52).join(' '));

/** The ends of words, evenly spread. */
function places(text: string, shift = 0): number[] {
  const ends = [...text.matchAll(/ [a-z]+(?= )/g)].map((word) => shift + word.index + word[0].length);
  const count = WARM_UP + KEYSTROKES;
  return Array.from({ length: count }, (_, i) => ends[Math.floor(((i + 0.5) * ends.length) / count)] as number);
}

const [edited, joined] = [revised.join('\n\n'), revised[50] as string];
const scenes = [
  { scene: 'Untouched', texts: { old: original, new: original }, offsets: places(original) },
  { scene: 'Revised', texts: { old: original, new: edited }, offsets: places(edited) },
  // Here the block typed in cannot be compared alone, so every keystroke compares the whole document.
  { scene: 'At the join', texts: { old: original, new: edited }, offsets: places(joined, edited.indexOf(joined)) },
];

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

async function type(page: Page, offset: number): Promise<Keystroke> {
  await page.evaluate((at) => editorProbe.arm(at), offset);
  await page.keyboard.press('7');
  const keystroke = await page.evaluate(() => editorProbe.result as Promise<Keystroke>);
  await page.keyboard.press('Backspace');
  await page.waitForTimeout(REST_MS);
  return keystroke;
}

const median = (times: number[]) => times.sort((a, b) => a - b)[times.length >> 1] as number;

try {
  const rows: string[][] = [];
  const verdicts: string[] = [];
  for (const { scene, texts, offsets } of scenes) {
    const runs = [];
    for (const [key, name] of subjects)
      runs.push({ key, name, page: await open(key, texts), times: [] as Keystroke[] });
    // The editors take turns, so that a busy moment falls on all alike.
    for (const offset of offsets) for (const { page, times } of runs) times.push(await type(page, offset));

    console.error(`Measured: ${scene}`);
    let peer = 0;
    for (const { key, name, page, times } of runs) {
      const of = (figure: keyof Keystroke) => median(times.slice(WARM_UP).map((time) => time[figure]));
      if (key === 'peer') peer = of('laidOut');
      const ratio = of('laidOut') / peer;
      if (key === 'codemirror') verdicts.push(`${scene}: ${ratio <= MOST_TIMES_PEER ? 'met' : 'MISSED'}.`);
      rows.push([`${scene}: ${name}`, of('laidOut').toFixed(1), `${ratio.toFixed(2)}x`, of('painted').toFixed(1)]);
      await page.close();
    }
  }
  console.log(`Chromium ${browser.version()}, the median of ${KEYSTROKES} keystrokes in 100 KB.\n`);
  console.log(table(['Typing, and editor', 'Laid out, ms', 'To the peer', 'Painted, ms'], rows));
  console.log(`\nCodeMirror in at most ${MOST_TIMES_PEER} times the peer's time. ${verdicts.join(' ')}`);
} finally {
  await browser.close();
}
