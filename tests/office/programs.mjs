// pandoc, LibreOffice and the Open XML validator, each asked about a file's bytes.

import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { DOMParser } from '@xmldom/xmldom';
import pLimit from 'p-limit';
import { findLibreOffice, findNewLibreOffice, findPandoc, findValidator } from '../../scripts/tools/office.ts';
import { children, digest } from './package.mjs';

const folder = mkdtempSync(join(tmpdir(), 'anchorline-office-'));
process.on('exit', () => rmSync(folder, { recursive: true, force: true }));

/** Far more than any batch needs: it only turns a hang into a failure. */
const TIMEOUT_MS = 600_000;

async function run(program, args) {
  const options = { maxBuffer: 1 << 28, timeout: TIMEOUT_MS };
  return (await promisify(execFile)(program, args, options)).stdout;
}

/** For the programs that start once for each file. LibreOffice's one long run does not wait behind them. */
const queue = pLimit(availableParallelism());

function pathOf(bytes, own) {
  const path = join(own, `${digest(bytes)}.docx`);
  if (!existsSync(path)) writeFileSync(path, bytes);
  return path;
}

/** Most files are asked about more than once. */
function once(ask) {
  const answers = new Map();
  // LibreOffice locks a file that it has open, so each program gets its own copy.
  const own = mkdtempSync(join(folder, 'files-'));
  return (bytes, verdict) => {
    const key = `${digest(bytes)}-${verdict}`;
    if (!answers.has(key)) answers.set(key, ask(pathOf(bytes, own), verdict, join(own, key)));
    return answers.get(key);
  };
}

/** It says this of a tracked run in an equation, also where Word wrote the file. */
const IN_MATH_RUN =
  /invalid child element '[^']*main:(ins|del)'\. List of possible elements expected: <[^>]*math:rPr>\.$/;

/** The validator's errors, without their places, which differ between a redline and its inputs. */
export const validatorErrors = once(async (path) => {
  const { errors } = JSON.parse(await queue(run, findValidator(), [path]));
  return errors.map(({ description }) => description).filter((error) => !IN_MATH_RUN.test(error));
});

/** The words of each paragraph, heading and cell, then of each note. A deleted row stays as an empty one. */
export const pandocLines = once(async (path, verdict) => {
  const tree = JSON.parse(
    await queue(run, findPandoc(), [`--track-changes=${verdict}`, '-f', 'docx', '-t', 'json', path]),
  );
  return pandocText(tree.blocks)
    .concat(pandocText(Object.values(tree.meta)))
    .split('\n')
    .map((line) => line.replace(/ +/g, ' ').trim())
    .filter(Boolean);
});

function pandocText(node) {
  if (Array.isArray(node)) return node.map(pandocText).join('');
  if (!node?.t) return '';
  if (node.t === 'Str') return node.c;
  if (node.t === 'Space' || node.t === 'SoftBreak') return ' ';
  if (node.t === 'LineBreak') return '\n';
  if (node.t === 'Image') return '[picture]';
  // It drops an equation that is tracked, whether accepted or rejected.
  if (node.t === 'Math') return '';
  if (['Code', 'CodeBlock'].includes(node.t)) return node.c[1];
  const text = pandocText(node.c);
  return ['Para', 'Plain', 'Header', 'Note', 'MetaInlines'].includes(node.t) ? `\n${text}\n` : text;
}

/** LibreOffice puts this in a tracked row that has no text, to have something to track. */
const EMPTY_ROW_FILLER = '\u200d';

/** Gives a function that adds a job to those that `work` is soon to get all at once, and waits for that. */
function batched(work) {
  let batch;
  return (job) => {
    if (!batch) {
      const jobs = [];
      const done = new Promise(setImmediate).then(() => {
        batch = undefined;
        return work(jobs);
      });
      batch = { jobs, done };
    }
    batch.jobs.push(job);
    return batch.done;
  };
}

/** The text with its list labels, then the rows, notes, text boxes and headers. Calls made together share a process. */
function libreOfficeReader(find) {
  const together = batched((jobs) => runLibreOffice(find(), jobs));
  return once(async (path, verdict, output) => {
    await together([pathToFileURL(path), verdict === 'accept' ? 'Accept' : 'Reject', pathToFileURL(output)].join('\n'));
    if (!existsSync(`${output}.fodt`)) throw new Error('LibreOffice could not read the file');
    const flat = new DOMParser().parseFromString(readFileSync(`${output}.fodt`, 'utf8'), 'text/xml');
    const [running, body] = ['master-styles', 'body'].map((name) => flat.getElementsByTagName(`office:${name}`)[0]);
    return [
      ...readFileSync(`${output}.txt`, 'utf8')
        .replace(/^\ufeff/, '')
        .split('\n')
        .map((line) => line.trim()),
      ...openDocumentText(body).split('\n'),
      ...[...new Set(children(running).flatMap((page) => children(page).map(openDocumentText)))].sort(),
    ]
      .map((line) => line.replaceAll(EMPTY_ROW_FILLER, ''))
      .filter((line) => line.trim());
  });
}

export const libreOfficeLines = libreOfficeReader(findLibreOffice);
export const newLibreOfficeLines = libreOfficeReader(findNewLibreOffice);

const UNREAD =
  /^(office:(binary-data|annotation)|svg:(title|desc)|text:(tracked-changes|page-(number|count)|time|date))$/;

function openDocumentText(node) {
  if (node.nodeType === node.TEXT_NODE)
    return /^(text:(p|h|span|a)|loext:content-control)$/.test(node.parentNode.nodeName) ? node.data : '';
  if (UNREAD.test(node.nodeName)) return '';
  if (node.nodeName === 'text:s') return ' '.repeat(Number(node.getAttribute('text:c') ?? 1));
  if (node.nodeName === 'text:tab') return '\t';
  const text = Array.from(node.childNodes ?? [], openDocumentText).join('');
  if (node.nodeName === 'table:table-row') return `<row>\n${text}`;
  return /^text:(p|h|line-break)$/.test(node.nodeName) ? `${text}\n` : text;
}

function withNewProfile(program) {
  const profile = mkdtempSync(join(folder, 'profile-'));
  const flags = [`-env:UserInstallation=${pathToFileURL(profile)}`, '--headless', '--norestore'];
  return { profile, soffice: (...args) => run(program, [...flags, ...args]) };
}

const printTogether = batched((paths) =>
  withNewProfile(findLibreOffice()).soffice('--convert-to', 'pdf', '--outdir', dirname(paths[0]), ...paths),
);

/** The PDF that LibreOffice makes of a Word file. */
export const printedByLibreOffice = once(async (path) => {
  await printTogether(path);
  return readFileSync(path.replace(/docx$/, 'pdf'));
});

async function runLibreOffice(program, jobs) {
  const { profile, soffice } = withNewProfile(program);
  // A new profile would overwrite the macro.
  await soffice('--terminate_after_init');
  const library = join(profile, 'user/basic/Standard');
  mkdirSync(library, { recursive: true });
  writeFileSync(join(library, 'Module1.xba'), readFileSync(new URL('resolve.xba', import.meta.url)));
  writeFileSync(join(profile, 'jobs'), `${jobs.join('\n')}\n`);
  await soffice(`macro:///Standard.Module1.ResolveAll("${join(profile, 'jobs')}")`);
}
