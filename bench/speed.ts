// Times the built package beside other libraries. Tables go to standard output, progress to standard error.
import { choose } from './choice.js';
import { compileCell, measure, type Result } from './measure.js';
import { report } from './report.js';

const { chosen, subjects, seed } = choose('npm run bench');
await compileCell();
const results: Result[] = [];
for (const workload of chosen) {
  console.error(`Timing ${workload.name} (${results.length + 1} of ${chosen.length})`);
  results.push(await measure(workload, subjects, seed));
}
console.log(report(results, seed));
