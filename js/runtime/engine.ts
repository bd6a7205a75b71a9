// The one wasm instance: starting it, handing it texts, and replacing it when it cannot be kept.

import * as core from '../../build/core/core.js';
import { AnchorlineError } from '../error.js';
import { isWellFormed, withoutStandIns, withStandIns } from './surrogates.js';
import { unavailable } from './unavailable.js';

/** Wasm memory never shrinks, so an instance that has grown past this is dropped. Books fit well within it. */
const MAX_IDLE_MEMORY = 128 << 20;
/** The input buffer grows by whole wasm pages, so that a text growing as it is typed seldom moves it. */
const PAGE = 1 << 16;
const WORD = 4;
const MAX_BYTES_PER_UNIT = 3;

export type { Engine };

class Engine {
  readonly core = core;
  private readonly encoder = new TextEncoder();
  private readonly memory: WebAssembly.Memory = core.start();
  private view = new Uint32Array(this.memory.buffer);
  private inputAddress = 0;
  private inputSize = 0;
  private hasStandIns = false;

  /** All of the memory. The word at an address that the core returned has the index `address / 4`. */
  get words(): Uint32Array {
    // Growing the memory empties every view of it.
    if (this.view.length === 0) this.view = new Uint32Array(this.memory.buffer);
    return this.view;
  }

  /** Readies, in place, those strings among the checked options that may reappear in the result. */
  toCore<K extends string>(options: { [key in K]?: string } | undefined, ...keys: K[]): void {
    if (!options || !this.hasStandIns) return;
    for (const key of keys) {
      const phrase = options[key];
      if (phrase) options[key] = withStandIns(phrase);
    }
  }

  /** Restores a string that the core returned. */
  fromCore(text: string): string {
    return this.hasStandIns ? withoutStandIns(text) : text;
  }

  load(texts: readonly string[]): void {
    this.hasStandIns = false;
    const isAscii = this.write(texts);
    if (isAscii || texts.every(isWellFormed)) return;
    this.hasStandIns = true;
    this.write(texts.map(withStandIns));
  }

  /** Fills the buffer as src/wasm/input.rs describes. Returns whether every unit took one byte. */
  private write(texts: readonly string[]): boolean {
    let end = (texts.length + 1) * WORD;
    let unitsLeft = 0;
    for (const text of texts) unitsLeft += text.length;
    const asciiEnd = end + unitsLeft;
    this.reserve(asciiEnd);
    let slot = 0;
    for (const text of texts) {
      unitsLeft -= text.length;
      const { read, written } = this.encode(text, end);
      end += written;
      if (read < text.length) {
        this.reserve(end + (text.length - read) * MAX_BYTES_PER_UNIT + unitsLeft);
        end += this.encode(text.slice(read), end).written;
      }
      this.words[this.inputAddress / WORD + ++slot] = end;
    }
    this.words[this.inputAddress / WORD] = Number(this.hasStandIns);
    return end === asciiEnd;
  }

  private encode(text: string, at: number): { read: number; written: number } {
    const space = new Uint8Array(this.words.buffer, this.inputAddress + at, this.inputSize - at);
    return this.encoder.encodeInto(text, space);
  }

  private reserve(size: number): void {
    if (size <= this.inputSize) return;
    this.inputSize = Math.ceil(size / PAGE) * PAGE;
    this.inputAddress = core.reserve(this.inputSize);
  }
}

let compile: () => WebAssembly.Module;
let compiled: WebAssembly.Module | undefined;
let current: Engine | undefined;

/** Says where the module comes from. `source` runs on first use. */
export function setModuleSource(source: () => WebAssembly.Module): void {
  compile = source;
}

function start(): Engine {
  try {
    if (compiled) {
      core.__wbg_reset_state();
    } else {
      const module = compile();
      core.initSync({ module });
      compiled = module;
    }
    return new Engine();
  } catch (cause) {
    throw unavailable(cause);
  }
}

/** Swaps the instance now, not at the next call, so that its memory can be freed. */
function replace(): void {
  current = undefined;
  try {
    current = start();
  } catch {
    // This call's outcome stands. The next one tries again, and reports why if it cannot start.
  }
}

/** Hands `texts` to the core and runs `work`, which calls one export and copies out its result. */
export function call<T>(texts: readonly string[], work: (engine: Engine) => T): T {
  current ??= start();
  const engine = current;
  let isInDoubt = false;
  try {
    engine.load(texts);
    return work(engine);
  } catch (cause) {
    if (Array.isArray(cause)) throw new AnchorlineError(cause[0], cause[1]);
    isInDoubt = true;
    const message = `the engine ran out of memory or met a bug, and has been restarted: ${String(cause)}`;
    throw new AnchorlineError('internal', message, { cause });
  } finally {
    if (isInDoubt || engine.words.byteLength > MAX_IDLE_MEMORY) replace();
  }
}
