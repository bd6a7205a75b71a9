// The results, as Markdown.
import { availableParallelism, cpus } from 'node:os';
import { fastest, type Result, type Timing } from './measure.js';
import { type Host, leastRatio, mostMarked } from './targets.js';

const threeFigures = new Intl.NumberFormat('en', { maximumSignificantDigits: 3 });
const twoFigures = new Intl.NumberFormat('en', { maximumSignificantDigits: 2 });

function time(timing: Timing | undefined): string {
  if (!timing) return '';
  return `${timing.marked === null ? '>' : ''}${threeFigures.format(timing.milliseconds)}`;
}

function marked({ workload }: Result, timing: Timing | undefined): string {
  if (!timing || timing.marked === null) return '';
  const count = timing.marked.toLocaleString('en');
  return workload.task === 'merge' ? `${count} ${timing.marked === 1 ? 'conflict' : 'conflicts'}` : count;
}

/** How many times as fast we are: only a bound if either side was cut off. */
function ratio(ours: Timing, peer: Timing | undefined): string {
  if (!peer || (ours.marked === null && peer.marked === null)) return '';
  const times = `${twoFigures.format(peer.milliseconds / ours.milliseconds)}x`;
  if (peer.marked === null) return `>${times}`;
  return ours.marked === null ? `<${times}` : times;
}

/** Padded, so that it reads in a terminal too. Every column but the first is right-aligned. */
export function table(head: string[], rows: string[][]): string {
  const widths = head.map((title, i) => Math.max(title.length, ...rows.map((row) => row[i]?.length ?? 0)));
  const line = (cells: string[]) =>
    `| ${widths.map((width, i) => (i === 0 ? cells[i]?.padEnd(width) : cells[i]?.padStart(width))).join(' | ')} |`;
  const rule = widths.map((width, i) => (i === 0 ? '' : ':').padStart(width, '-'));
  return [head, rule, ...rows].map(line).join('\n');
}

/** A row for each of our subjects on each workload. Any but the first is named. */
function ourRows(results: Result[], cells: (result: Result, ours: Timing) => string[]): string[][] {
  return results.flatMap((result) =>
    result.ours.map((ours) => [
      ours !== result.ours[0] ? `${result.workload.name} (${ours.subject})` : result.workload.name,
      ...cells(result, ours),
    ]),
  );
}

function floors({ floor }: Result, ours: Timing): string {
  return twoFigures.format(ours.milliseconds / floor.milliseconds);
}

function oursAlone(results: Result[]): string {
  return table(
    ['Workload', 'Ours, ms', 'Floors', 'Marked'],
    ourRows(results, (result, ours) => [time(ours), floors(result, ours), marked(result, ours)]),
  );
}

function verdict(result: Result, ours: Timing, peer: Timing, target: number | undefined): string {
  if (target !== undefined && ours.milliseconds * target > peer.milliseconds) return 'too slow';
  if ((ours.marked ?? Infinity) > (mostMarked(result) ?? Infinity)) return 'too coarse';
  return target === undefined ? '' : 'yes';
}

function againstFastestPeer(results: Result[], host: Host): string {
  return table(
    ['Workload', 'Ours, ms', 'Floors', 'Fastest peer', 'Peer, ms', 'Ratio', 'Target', 'Marked', 'By peer', 'Met'],
    ourRows(results, (result, ours) => {
      const [peer, target] = [fastest(result.peers), leastRatio(result, ours, host)];
      return [
        time(ours),
        floors(result, ours),
        peer?.marked === null ? 'none finished' : (peer?.subject ?? ''),
        time(peer),
        ratio(ours, peer),
        target === undefined ? '' : `${target}x`,
        marked(result, ours),
        marked(result, peer),
        peer ? verdict(result, ours, peer, target) : '',
      ];
    }),
  );
}

function everyPeer(results: Result[], names: string[]): string {
  return table(
    ['Workload, ms', ...names],
    results.map(({ workload, peers }) => [
      workload.name,
      ...names.map((name) => time(peers.find(({ subject }) => subject === name))),
    ]),
  );
}

export function report(results: Result[], seed: number, chromiumVersion?: string): string {
  const host = chromiumVersion ? 'chromium' : 'node';
  const peerNames = [...new Set(results.flatMap(({ peers }) => peers.map(({ subject }) => subject)))];
  const tables =
    peerNames.length > 0 ? [againstFastestPeer(results, host), everyPeer(results, peerNames)] : [oursAlone(results)];
  const engine = chromiumVersion ? `Chromium ${chromiumVersion}` : `Node ${process.versions.node}`;
  const machine = `${engine}, ${availableParallelism()} cores of ${cpus()[0]?.model ?? process.arch}`;
  return [`${machine}, seed ${seed}. "Marked" is characters deleted plus inserted.`, ...tables].join('\n\n');
}
