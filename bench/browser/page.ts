// Runs inside the page: it holds a workload's texts, and gives each subject a worker of its own.
import { type Input, type Order, type Progress, runPass } from '../pass.js';
import type { Sample } from '../timing.js';

const input: Promise<Input> = fetch('input.json').then((response) => response.json());

async function inWorker(order: Order, cutOff: number): Promise<Sample[]> {
  const worker = new Worker('cell.js', { type: 'module' });
  const samples: Sample[] = [];
  let watchdog: ReturnType<typeof setTimeout> | undefined;
  const ended = new Promise<void>((resolve, reject) => {
    worker.onerror = ({ message }) => reject(new Error(`${order.subject} failed on ${order.workload}: ${message}`));
    worker.onmessage = ({ data }: MessageEvent<Progress | 'done'>) => {
      clearTimeout(watchdog);
      if (data === 'done') return resolve();
      if (data !== 'ready') samples.push(data);
      watchdog = setTimeout(resolve, cutOff);
    };
  });
  worker.postMessage({ order, input: await input });
  await ended.finally(() => worker.terminate());
  return samples;
}

/** On the page's own thread. The script has loaded; decoding and compiling the wasm are part of the call. */
async function firstCall(order: Order): Promise<number> {
  let milliseconds = Number.NaN;
  await runPass(order, await input, (progress) => {
    if (progress !== 'ready') milliseconds = progress.milliseconds;
  });
  return milliseconds;
}

declare global {
  var cells: { inWorker: typeof inWorker; firstCall: typeof firstCall };
}
globalThis.cells = { inWorker, firstCall };
