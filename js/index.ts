// The main entry: the API, with the wasm module carried inline.

import { setModuleSource } from './runtime/engine.js';
import { compileInline } from './runtime/inline.js';

setModuleSource(compileInline);

export * from './api.js';
