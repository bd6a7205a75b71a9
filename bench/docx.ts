// `redlineDocx` beside docxodus, from the bytes of two Word files to the bytes of their redline.
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { redlineDocx } from 'anchorline/docx';
import { root } from '../scripts/project.ts';
import { run, say } from '../scripts/shell.ts';
import { cached } from '../scripts/tools/cache.ts';
import { table } from './report.js';

const LEAST_SPEED_UP = 20;
/** Each contestant's best round counts. The early ones warm it up. */
const ROUNDS = 10;
/** Long enough for a CPU clock that counts in 10 ms ticks. */
const ROUND_MS = 700;
/** At 43 MB it is installed for this benchmark alone. */
const PEER_VERSION = '12.6.2';

const PAIRS = [
  ['contract', '../shared/contract', 'v1.docx', 'v2.docx'],
  ['large-agreement', '../shared/documents/pairs/large-agreement', 'old.docx', 'new.docx'],
] as const;

interface Peer {
  initialize(): Promise<void>;
  compareDocuments(oldBytes: Uint8Array, newBytes: Uint8Array): Promise<Uint8Array>;
}

async function loadPeer(): Promise<Peer> {
  const bin = await cached(`docxodus-${PEER_VERSION}`, (folder) => {
    say(`Installing docxodus ${PEER_VERSION} into ${folder}`);
    mkdirSync(folder, { recursive: true });
    const flags = ['--ignore-scripts', '--legacy-peer-deps', '--no-audit', '--no-fund', '--prefix', folder];
    return run('npm', ['install', ...flags, `docxodus@${PEER_VERSION}`]);
  });
  const peer: Peer = await import(pathToFileURL(join(dirname(bin), 'node_modules/docxodus/dist/core.js')).href);
  await peer.initialize();
  return peer;
}

async function time(redline: () => Uint8Array | Promise<Uint8Array>): Promise<number> {
  let least = Number.POSITIVE_INFINITY;
  for (let round = 0; round < ROUNDS; round++) {
    const [cpuBefore, start] = [process.cpuUsage(), performance.now()];
    let calls = 0;
    for (; performance.now() - start < ROUND_MS; calls++) {
      if ((await redline()).length === 0) throw new Error('The redline is empty');
    }
    const { user, system } = process.cpuUsage(cpuBefore);
    // The lesser of the two discounts the time that a busy machine gave to other processes.
    least = Math.min(least, Math.min(performance.now() - start, (user + system) / 1000) / calls);
  }
  return least;
}

const peer = await loadPeer();
const rows: string[][] = [];
for (const [name, folder, oldName, newName] of PAIRS) {
  if (!existsSync(join(root, folder))) {
    say(`Skipped ${name}: ${folder} is missing`);
    continue;
  }
  const read = (file: string) => new Uint8Array(readFileSync(join(root, folder, file)));
  const [before, after] = [read(oldName), read(newName)];
  const ours = await time(() => redlineDocx(before, after).bytes);
  const theirs = await time(() => peer.compareDocuments(before, after));
  const isMet = theirs / ours >= LEAST_SPEED_UP;
  rows.push([name, ours.toFixed(1), theirs.toFixed(0), `${Math.floor(theirs / ours)}x`, isMet ? 'yes' : 'NO']);
  if (!isMet) process.exitCode = 1;
}
console.log(table(['Pair', 'Ours, ms', 'docxodus, ms', 'Ratio', `At least ${LEAST_SPEED_UP}x`], rows));
