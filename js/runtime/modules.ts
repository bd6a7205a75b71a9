// The three wasm modules, and which of them a call should run on.

import type core from '../../build/core/glue.js';
import type diff from '../../build/diff/glue.js';
import type docx from '../../build/docx/glue.js';

/** What wasm-bindgen writes for each module: its exports as functions, and the means to start it. */
export interface Glues {
  diff: typeof diff;
  core: typeof core;
  docx: typeof docx;
}

export type ModuleName = keyof Glues;

export interface WasmSource {
  name: ModuleName;
  glue: Pick<Glues['diff'], 'initSync' | '__wbg_reset_state' | 'start' | 'reserve' | 'mayHaveReplacement'>;
  /** Runs on first use. */
  compile(): WebAssembly.Module;
}

/** Each module holds all those of a lower rank. */
const RANKS = { diff: 0, core: 1, docx: 2 };

export function holds(source: WasmSource, needed: ModuleName): boolean {
  return RANKS[source.name] >= RANKS[needed];
}

const inline: Partial<Record<ModuleName, WasmSource>> = {};
let handedIn: WasmSource | undefined;

/** Notes a copy that the program carries. Nothing is compiled yet. */
export function offerInline(source: WasmSource): void {
  inline[source.name] ??= source;
}

/** Notes a module that the host has compiled. Of several, the one that holds most is kept. */
export function offerHandedIn(source: WasmSource): void {
  if (!handedIn || holds(source, handedIn.name)) handedIn = source;
}

/**
 * The host's module comes first, since the host may forbid compiling another. The core comes before the diff module,
 * so that a program that has both starts only one.
 */
export function sourceFor(needed: ModuleName): WasmSource | undefined {
  return [handedIn, inline.core, inline.diff, inline.docx].find((source) => source && holds(source, needed));
}
