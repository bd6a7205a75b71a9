// The worker that times one subject on one workload.
import { type Input, type Order, runPass } from '../pass.js';

addEventListener('message', ({ data }: MessageEvent<{ order: Order; input: Input }>) => {
  runPass(data.order, data.input, (progress) => postMessage(progress)).then(() => postMessage('done'), reportError);
});
