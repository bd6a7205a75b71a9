// Imported on demand, so that bundlers make it a chunk of its own. A named export survives CommonJS unchanged.

export { default as wasm } from '../../build/docx/inline.js';
