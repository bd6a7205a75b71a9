// The life of the one instance: starting it, and replacing it when it cannot be kept or a call needs a larger module.

import { AnchorlineError } from '../base/error.js';
import { Engine } from './engine.js';
import { type Glues, holds, type ModuleName, offerHandedIn, sourceFor, type WasmSource } from './modules.js';
import { notLoaded, unavailable } from './unavailable.js';

/** Wasm memory never shrinks, so an instance that has grown past this is dropped. Books fit well within it. */
const MAX_IDLE_MEMORY = 128 << 20;

/** Each of these keeps its compiled module. */
const startedGlues = new Set<WasmSource['glue']>();
let running: { source: WasmSource; engine: Engine } | undefined;

/** Hands `texts` to a module that holds the one `needed`. `work` calls one export and copies out its result. */
export function call<Name extends ModuleName, T>(
  needed: Name,
  texts: readonly string[],
  work: (engine: Engine<Glues[Name]>) => T,
): T {
  const engine = engineFor(needed);
  let isInDoubt = false;
  try {
    engine.load(texts);
    return work(engine as Engine<Glues[Name]>);
  } catch (cause) {
    // A refusal is a code and a message, and then `true` if it cut the call short.
    isInDoubt = !Array.isArray(cause) || cause[2] === true;
    if (Array.isArray(cause)) throw new AnchorlineError(cause[0], cause[1]);
    const message = `the engine ran out of memory or met a bug, and has been restarted: ${String(cause)}`;
    throw new AnchorlineError('internal', message, { cause });
  } finally {
    if (isInDoubt || engine.words.byteLength > MAX_IDLE_MEMORY) dropInstance();
  }
}

/** Whether a call that needs the core would find one that runs. It starts the engine to find out, and never throws. */
export function hasCore(): boolean {
  try {
    return sourceFor('core') !== undefined && engineFor('core') !== undefined;
  } catch {
    return false;
  }
}

/** Starts a module that the host has compiled, so that a failure shows here and not at the first call. */
export function handIn(source: WasmSource): void {
  if (!running || !holds(running.source, source.name)) start(source);
  offerHandedIn(source);
}

function engineFor(needed: ModuleName): Engine {
  if (running && holds(running.source, needed)) return running.engine;
  const source = sourceFor(needed);
  if (!source) throw notLoaded(needed);
  return start(source, needed);
}

/** If it fails, the smaller module that was running goes on. */
function start(source: WasmSource, needed = source.name): Engine {
  const { glue } = source;
  let engine: Engine;
  try {
    if (startedGlues.has(glue)) glue.__wbg_reset_state();
    else glue.initSync({ module: source.compile() });
    startedGlues.add(glue);
    engine = new Engine(glue);
  } catch (cause) {
    throw unavailable(cause, needed);
  }
  if (running && running.source.glue !== glue) freeMemory(running.source);
  running = { source, engine };
  return engine;
}

/** Swaps the instance now, not at the next call, so that its memory can be freed. */
function dropInstance(): void {
  const source = running?.source;
  running = undefined;
  try {
    if (source) start(source);
  } catch {
    // This call's outcome stands. The next one tries again, and reports why if it cannot start.
  }
}

/** The glue holds on to its instance, so it is given an empty one. */
function freeMemory({ glue }: WasmSource): void {
  try {
    glue.__wbg_reset_state();
  } catch {
    // Only the memory is lost.
  }
}
