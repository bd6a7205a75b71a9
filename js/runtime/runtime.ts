// The life of a wasm module's one instance: starting it, and replacing it when it cannot be kept.

import { AnchorlineError } from '../base/error.js';
import { unavailable } from './unavailable.js';

/** Wasm memory never shrinks, so an instance that has grown past this is dropped. Books fit well within it. */
const MAX_IDLE_MEMORY = 128 << 20;

const NOT_LOADED =
  'the WebAssembly module has not been loaded; with anchorline/slim, await init() before any other call';

/** What wasm-bindgen writes for each module, and the one export that they all have. */
interface Glue {
  initSync(input: { module: WebAssembly.Module }): unknown;
  __wbg_reset_state(): void;
  start(): WebAssembly.Memory;
}

export class Instance {
  private readonly memory: WebAssembly.Memory;
  private view: Uint32Array;

  constructor(memory: WebAssembly.Memory) {
    this.memory = memory;
    this.view = new Uint32Array(memory.buffer);
  }

  /** All of the memory. The word at an address that the module returned has the index `address / 4`. */
  get words(): Uint32Array {
    // Growing the memory empties every view of it.
    if (this.view.length === 0) this.view = new Uint32Array(this.memory.buffer);
    return this.view;
  }

  /** Restores a string that the module returned. */
  fromCore(text: string): string {
    return text;
  }
}

export class Runtime<I extends Instance> {
  /** Where the module comes from. It runs on first use. */
  source: (() => WebAssembly.Module) | undefined;
  private readonly glue: Glue;
  private readonly create: (memory: WebAssembly.Memory) => I;
  private isCompiled = false;
  private current: I | undefined;

  constructor(glue: Glue, create: (memory: WebAssembly.Memory) => I) {
    this.glue = glue;
    this.create = create;
  }

  /** Runs `work`, which calls the module and copies out its result. It may use another module's runtime. */
  run<T>(work: (instance: I) => T): T {
    this.current ??= this.start();
    const instance = this.current;
    let isInDoubt = false;
    try {
      return work(instance);
    } catch (cause) {
      // A refusal is a code and a message, and then `true` if it cut the call short.
      isInDoubt = !Array.isArray(cause) || cause[2] === true;
      if (Array.isArray(cause)) throw new AnchorlineError(cause[0], cause[1]);
      // Another module's failure, which has cut this one's work short.
      if (cause instanceof AnchorlineError) throw cause;
      const message = `the engine ran out of memory or met a bug, and has been restarted: ${String(cause)}`;
      throw new AnchorlineError('internal', message, { cause });
    } finally {
      if (isInDoubt || instance.words.byteLength > MAX_IDLE_MEMORY) this.replace();
    }
  }

  private start(): I {
    const { source } = this;
    if (!source) throw new AnchorlineError('wasm-unavailable', NOT_LOADED);
    try {
      if (this.isCompiled) {
        this.glue.__wbg_reset_state();
      } else {
        this.glue.initSync({ module: source() });
        this.isCompiled = true;
      }
      return this.create(this.glue.start());
    } catch (cause) {
      throw unavailable(cause);
    }
  }

  /** Swaps the instance now, not at the next call, so that its memory can be freed. */
  private replace(): void {
    this.current = undefined;
    try {
      this.current = this.start();
    } catch {
      // This call's outcome stands. The next one tries again, and reports why if it cannot start.
    }
  }
}
