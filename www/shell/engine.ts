import { createEngine, type Engine } from 'anchorline/worker';

let started: Engine | undefined;

/** The page's one worker. It starts inside the first job, so that a failure to start is reported like any other. */
export function engine(): Engine {
  started ??= createEngine();
  return started;
}
