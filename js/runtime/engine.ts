// One running wasm instance, and how texts are handed to it.

import { isWellFormed, withoutStandIns, withStandIns } from '../base/surrogates.js';
import type { WasmSource } from './modules.js';

/** The input buffer grows by whole wasm pages, so that a text growing as it is typed seldom moves it. */
const PAGE = 1 << 16;
const WORD = 4;
const MAX_BYTES_PER_UNIT = 3;

export class Engine<Glue extends WasmSource['glue'] = WasmSource['glue']> {
  /** The module's exports. */
  readonly core: Glue;
  private readonly memory: WebAssembly.Memory;
  private view: Uint32Array;
  private readonly encoder = new TextEncoder();
  private inputAddress = 0;
  private inputSize = 0;
  private hasStandIns = false;

  constructor(glue: Glue) {
    this.core = glue;
    this.memory = glue.start();
    this.view = new Uint32Array(this.memory.buffer);
  }

  /** All of the memory. The word at an address that the module returned has the index `address / 4`. */
  get words(): Uint32Array {
    // Growing the memory empties every view of it.
    if (this.view.length === 0) this.view = new Uint32Array(this.memory.buffer);
    return this.view;
  }

  /** Readies an option's string, which may reappear in the result. */
  toCore<Phrase extends string | undefined>(phrase: Phrase): Phrase | string {
    return phrase && this.hasStandIns ? withStandIns(phrase) : phrase;
  }

  /** Restores a string that the core returned. */
  fromCore(text: string): string {
    return this.hasStandIns ? withoutStandIns(text) : text;
  }

  load(texts: readonly string[]): void {
    this.hasStandIns = false;
    const isSurelyWhole = this.write(texts);
    if (isSurelyWhole || texts.every(isWellFormed)) return;
    this.hasStandIns = true;
    this.write(texts.map(withStandIns));
  }

  /** Fills the buffer as src/wasm/input.rs describes. Returns false if a lone surrogate may have been lost. */
  private write(texts: readonly string[]): boolean {
    let end = (texts.length + 1) * WORD;
    let unitsLeft = 0;
    for (const text of texts) unitsLeft += text.length;
    const asciiEnd = end + unitsLeft;
    this.reserve(asciiEnd);
    let slot = 0;
    for (const text of texts) {
      unitsLeft -= text.length;
      for (let rest = text; rest !== ''; ) {
        const { read, written } = this.encode(rest, end);
        end += written;
        rest = rest.slice(read);
        this.reserve(end + rest.length * MAX_BYTES_PER_UNIT + unitsLeft);
      }
      this.words[this.inputAddress / WORD + ++slot] = end;
    }
    this.words[this.inputAddress / WORD] = Number(this.hasStandIns);
    return end === asciiEnd || !this.core.mayHaveReplacement(end);
  }

  private encode(text: string, at: number): { read: number; written: number } {
    const space = new Uint8Array(this.words.buffer, this.inputAddress + at, this.inputSize - at);
    return this.encoder.encodeInto(text, space);
  }

  private reserve(size: number): void {
    if (size <= this.inputSize) return;
    this.inputSize = Math.ceil(size / PAGE) * PAGE;
    this.inputAddress = this.core.reserve(this.inputSize);
  }
}
