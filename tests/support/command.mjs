import { spawnSync } from 'node:child_process';
import { chmodSync, cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const COMMAND = fileURLToPath(new URL('../../dist/cli.cjs', import.meta.url));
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
    for (const [name, data] of Object.entries(more)) {
      mkdirSync(dirname(path(name)), { recursive: true });
      writeFileSync(path(name), data);
    }
  };
  put(files);
  const spawn = (program, words, { env, input } = {}) => {
    const options = { cwd, input, maxBuffer: 1e8, env: { PATH: process.env.PATH, HOME: cwd, COMMAND, ...env } };
    const { status, signal, stdout, stderr, error } = spawnSync(program, words, options);
    if (error) throw error;
    return { status, signal, bytes: stdout, out: stdout.toString(), err: stderr.toString() };
  };
  const onTerminal = (words, options) => {
    const script = 'import os, pty, sys; sys.exit(os.waitstatus_to_exitcode(pty.spawn(sys.argv[1:])))';
    const { status, out } = spawn('python3', ['-c', script, ...words], options);
    return { status, out: out.replaceAll('\r\n', '\n') };
  };
  const wordsOf = (line) => line.split(' ').filter(Boolean);
  return {
    path,
    put,
    read: (name) => readFileSync(path(name)),
    run: (line, options) => spawn(process.execPath, [...BRIEFLY, ...wordsOf(line)], options),
    shell: (script, options) => spawn('sh', ['-c', script], options),
    /** Standard output and error together, as a terminal gets them. */
    onTerminal: (line, options) => onTerminal([process.execPath, ...BRIEFLY, ...wordsOf(line)], options),
    shellOnTerminal: (script, options) => onTerminal(['sh', '-c', script], options),
  };
}

/** The same, with a shell that finds the command, and a git that has no settings but an author. */
export function installed(t, files) {
  const place = folder(t, {
    ...files,
    '.gitconfig': '[user]\nname = Test\nemail = test@example.com\n',
    'bin/anchorline': `#!/bin/sh\nexec '${[process.execPath, ...BRIEFLY].join("' '")}' "$@"\n`,
  });
  chmodSync(place.path('bin/anchorline'), 0o755);
  const env = { PATH: `${place.path('bin')}:${process.env.PATH}`, GIT_CONFIG_NOSYSTEM: '1' };
  return {
    ...place,
    shell: (script) => place.shell(script, { env }),
    shellOnTerminal: (script) => place.shellOnTerminal(script, { env }),
  };
}

/** Writes the characters of one byte, or of two, by looking them up. */
export function savedAs(label) {
  const decoder = new TextDecoder(label);
  const bytesOf = new Map();
  for (let code = label.startsWith('windows') ? 0xff : 0xfcfc; code > 0; code--) {
    const bytes = code > 0xff ? [code >> 8, code & 0xff] : [code];
    bytesOf.set(decoder.decode(Uint8Array.from(bytes)), bytes);
  }
  return (text) => Buffer.from([...text].flatMap((character) => bytesOf.get(character)));
}
