// Browsers optimise WebAssembly only once it has run for a while, so the first long comparison would be the slowest.
import { COMPARE_EXAMPLE } from '../examples.js';
import { engine } from '../shell/engine.js';

/** About a tenth of a second's work in all. Half as much made little difference. */
const ROUNDS = 20;

/** Compares the example over and over in the idle worker, until the user gives it something real. */
export function warmUpWhenIdle(): void {
  let isWanted = true;
  const stop = () => {
    isWanted = false;
  };
  for (const type of ['drop', 'input']) addEventListener(type, stop, { once: true, capture: true });
  const [before, after] = COMPARE_EXAMPLE;
  const rehearse = async () => {
    // No signal: aborting a call would restart the worker, and lose what it has gained.
    for (let round = 0; round < ROUNDS && isWanted; round++) {
      await engine().compare(before.text, after.text, { format: round % 2 ? 'markdown' : 'text' });
    }
  };
  // A real job reports whatever is wrong with the worker.
  (window.requestIdleCallback ?? setTimeout)(() => void rehearse().catch(stop));
}
