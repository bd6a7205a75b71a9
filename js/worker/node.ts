/** Node's threads, if this is Node. An import of them, even a dynamic one, would trouble bundlers for the browser. */
export function nodeThreads(): typeof import('node:worker_threads') | undefined {
  return globalThis.process?.getBuiltinModule?.('node:worker_threads');
}
