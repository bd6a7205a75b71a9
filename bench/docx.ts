// `redlineDocx` and `mergeDocx` beside docxodus, from the bytes of Word files to the bytes of the result.
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { editDocx, mergeDocx, readDocx, redlineDocx, reviewDocx } from 'anchorline/docx';
import { root } from '../scripts/project.ts';
import { run, say } from '../scripts/shell.ts';
import { cached } from '../scripts/tools/cache.ts';
import { table } from './report.js';

const LEAST_SPEED_UP = { redlineDocx: 40, mergeDocx: 20 };
/** Each contestant's best round counts. The early ones warm it up. */
const ROUNDS = 10;
/** Long enough for a CPU clock that counts in 10 ms ticks. */
const ROUND_MS = 700;
/** At 43 MB it is installed for this benchmark alone. */
const PEER_VERSION = '12.6.2';

/** The second reviewer's edits. In the contract they are those of v2b.md. */
const REWORDINGS = {
  contract: [
    [/\bpublic\b/, 'general'],
    [/perpetual/, 'renewable'],
    [/Apart from/, 'Except for'],
    [/nominated/, 'confirmed'],
  ],
  'large-agreement': [[/\bpowerful\b/g, 'simple']],
} as const;

const PAIRS = [
  ['contract', '../shared/contract', 'v1.docx', 'v2.docx'],
  ['large-agreement', '../shared/documents/pairs/large-agreement', 'old.docx', 'new.docx'],
] as const;

interface Peer {
  initialize(): Promise<void>;
  compareDocuments(oldBytes: Uint8Array, newBytes: Uint8Array): Promise<Uint8Array>;
  docxDiffConsolidate(base: Uint8Array, reviewers: { document: Uint8Array; author: string }[]): Promise<Uint8Array>;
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

/** The file with some words changed, untracked. */
function reworded(bytes: Uint8Array, rewordings: readonly (readonly [RegExp, string])[]): Uint8Array {
  const text = rewordings.reduce((text, [from, to]) => text.replace(from, to), readDocx(bytes).text);
  return reviewDocx(editDocx(bytes, text).bytes, { accept: 'all' }).bytes;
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
  const versions = [
    { author: 'Ann', bytes: after },
    { author: 'Bob', bytes: reworded(before, REWORDINGS[name]) },
  ];
  const reviewers = versions.map(({ author, bytes }) => ({ author, document: bytes }));
  const contests = [
    ['redlineDocx', () => redlineDocx(before, after).bytes, () => peer.compareDocuments(before, after)],
    ['mergeDocx', () => mergeDocx(before, versions).bytes, () => peer.docxDiffConsolidate(before, reviewers)],
  ] as const;
  for (const [call, ourCall, theirCall] of contests) {
    const [ours, theirs, least] = [await time(ourCall), await time(theirCall), LEAST_SPEED_UP[call]];
    const isMet = theirs / ours >= least;
    rows.push([
      call,
      name,
      ours.toFixed(1),
      theirs.toFixed(0),
      `${Math.floor(theirs / ours)}x`,
      `${least}x`,
      isMet ? 'yes' : 'NO',
    ]);
    if (!isMet) process.exitCode = 1;
  }
}
console.log(table(['Call', 'Files', 'Ours, ms', 'docxodus, ms', 'Ratio', 'Target', 'Met'], rows));
