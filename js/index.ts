// The main entry: the API, with the wasm module carried inline.

import { useInlineCore } from './runtime/inline.js';

useInlineCore();

export * from './api.js';
