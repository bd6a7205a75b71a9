// The process that times one subject on one workload, and writes its progress a line at a time.
import { writeSync } from 'node:fs';
import { inputOf, type Order, runPass } from './pass.js';
import { seeded } from './random.js';
import { workloads } from './workloads.js';

const order: Order = JSON.parse(process.argv[2] ?? '');
const workload = workloads.find(({ name }) => name === order.workload);
if (!workload) throw new Error(`There is no workload "${order.workload}"`);
await runPass(order, inputOf(workload, seeded(order.seed)), (progress) => {
  writeSync(process.stdout.fd, `${JSON.stringify(progress)}\n`);
});
