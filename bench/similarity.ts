// `similarity` beside Python's difflib, on two versions of a licence.
import { execFileSync } from 'node:child_process';
import { similarity } from 'anchorline';
import { licence } from './prose.js';
import { table } from './report.js';
import { timeBatch } from './timing.js';

const LEAST_SPEED_UP = 20;
const ROUNDS = 5;
/** Enough calls for a round to outlast the clock's noise. */
const CALLS = 100;

/** Python times itself, so that starting it and passing it the texts are left out. */
const DIFFLIB = `
import difflib, json, sys, time, timeit
a, b = json.load(sys.stdin.buffer)
ratio = lambda: difflib.SequenceMatcher(None, a, b).ratio()
print(json.dumps([ratio(), 1000 * min(timeit.repeat(ratio, timer=time.process_time, repeat=${ROUNDS}, number=1))]))`;

const [a, b] = [licence('GFDL-1.2'), licence('GFDL-1.3')];

const reply = execFileSync('python3', ['-c', DIFFLIB], { input: JSON.stringify([a, b]), encoding: 'utf8' });
const [expected, theirs] = JSON.parse(reply) as [number, number];
const ours = Math.min(...Array.from({ length: ROUNDS }, () => timeBatch(() => similarity(a, b), CALLS).milliseconds));
const ratio = similarity(a, b);
const isMet = ratio === expected && theirs / ours >= LEAST_SPEED_UP;
console.log(
  table(
    ['Similarity', "difflib's", 'Ours, ms', 'difflib, ms', 'Ratio', `Equal and at least ${LEAST_SPEED_UP}x`],
    [
      [
        `${ratio}`,
        `${expected}`,
        ours.toFixed(2),
        theirs.toFixed(0),
        `${Math.round(theirs / ours)}x`,
        isMet ? 'yes' : 'NO',
      ],
    ],
  ),
);
if (!isMet) process.exitCode = 1;
