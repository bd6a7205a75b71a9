// Times the built package beside other libraries. Tables go to standard output, progress to standard error.
import { choose } from './choice.js';
import { htmlReport } from './html.js';
import { compileCell, measure, type Result } from './measure.js';
import { report } from './report.js';

const { chosen, others, subjects, seed } = choose('npm run bench', [], ['html']);
await compileCell();
const results: Result[] = [];
for (const workload of chosen) {
  console.error(`Timing ${workload.name} (${results.length + 1} of ${chosen.length})`);
  results.push(await measure(workload, subjects, seed));
}
if (results.length > 0) console.log(`${report(results, seed)}\n`);
// Its peers are its own, and are timed all or none.
if (others.includes('html')) console.log(htmlReport(seed, subjects.peers.length > 0));
