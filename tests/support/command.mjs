import { spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const COMMAND = fileURLToPath(new URL('../../dist/cli.cjs', import.meta.url));
/** In so short a run, optimising the wasm costs more than all the rest. */
const BRIEFLY = ['--liftoff-only', COMMAND];
const CONTRACT = fileURLToPath(new URL('../fixtures/contract', import.meta.url));

/** C0 but for tab and LF, C1, and the controls of direction. */
export const CONTROL = /(?![\t\n])[\p{Cc}\p{Bidi_Control}]/u;

export const SAVED_AS = {
  'UTF-8': (text) => Buffer.from(text),
  'UTF-8 with a mark': (text) => Buffer.from(`\ufeff${text}`),
  'UTF-16LE': (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
  'UTF-16BE': (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
  'UTF-16 with no mark': (text) => Buffer.from(text, 'utf16le'),
  'Windows-1252': (text) => Buffer.from(text.replaceAll('€', '\x80'), 'latin1'),
};

/** A scratch folder with the contract's files and `files`, and ways to run things in it. */
export function folder(t, files = {}) {
  const cwd = mkdtempSync(join(tmpdir(), 'anchorline-command-'));
  t.after(() => rmSync(cwd, { recursive: true }));
  cpSync(CONTRACT, cwd, { recursive: true });
  const path = (name) => join(cwd, name);
  const put = (more) => {
    for (const [name, data] of Object.entries(more)) writeFileSync(path(name), data);
  };
  put(files);
  const spawn = (program, words, { env, input } = {}) => {
    const options = { cwd, input, maxBuffer: 1e8, env: { PATH: process.env.PATH, HOME: cwd, COMMAND, ...env } };
    const { status, stdout, stderr, error } = spawnSync(program, words, options);
    if (error) throw error;
    return { status, bytes: stdout, out: stdout.toString(), err: stderr.toString() };
  };
  const wordsOf = (line) => (Array.isArray(line) ? line : line.split(' ').filter(Boolean));
  return {
    path,
    put,
    read: (name) => readFileSync(path(name)),
    run: (line, options) => spawn(process.execPath, [...BRIEFLY, ...wordsOf(line)], options),
    shell: (script, options) => spawn('sh', ['-c', script], options),
    /** Standard output and error together, as a terminal gets them. */
    onTerminal(line, options) {
      const script = 'import os, pty, sys; sys.exit(os.waitstatus_to_exitcode(pty.spawn(sys.argv[1:])))';
      const { status, out } = spawn('python3', ['-c', script, process.execPath, ...BRIEFLY, ...wordsOf(line)], options);
      return { status, out: out.replaceAll('\r\n', '\n') };
    },
  };
}
