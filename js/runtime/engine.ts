// The core module's instance, and how texts are handed to it.

import * as core from '../../build/core/core.js';
import { isWellFormed, withoutStandIns, withStandIns } from '../base/surrogates.js';
import { Instance, Runtime } from './runtime.js';

/** The input buffer grows by whole wasm pages, so that a text growing as it is typed seldom moves it. */
const PAGE = 1 << 16;
const WORD = 4;
const MAX_BYTES_PER_UNIT = 3;

export type { Engine };

class Engine extends Instance {
  readonly core = core;
  private readonly encoder = new TextEncoder();
  private inputAddress = 0;
  private inputSize = 0;
  private hasStandIns = false;

  /** Readies an option's string, which may reappear in the result. */
  toCore(phrase: string | undefined): string | undefined {
    return phrase && this.hasStandIns ? withStandIns(phrase) : phrase;
  }

  /** Restores a string that the core returned. */
  override fromCore(text: string): string {
    return this.hasStandIns ? withoutStandIns(text) : text;
  }

  load(texts: readonly string[]): void {
    this.hasStandIns = false;
    const isAscii = this.write(texts);
    if (isAscii || texts.every(isWellFormed)) return;
    this.hasStandIns = true;
    this.write(texts.map(withStandIns));
  }

  /** Fills the buffer as src/wasm/texts/input.rs describes. Returns whether every unit took one byte. */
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

export const coreRuntime = new Runtime(core, (memory) => new Engine(memory));

/** Says where the core module comes from. `source` runs on first use. */
export function setModuleSource(source: () => WebAssembly.Module): void {
  coreRuntime.source = source;
}

/** Hands `texts` to the core and runs `work`, which calls one export and copies out its result. */
export function call<T>(texts: readonly string[], work: (engine: Engine) => T): T {
  return coreRuntime.run((engine) => {
    engine.load(texts);
    return work(engine);
  });
}
