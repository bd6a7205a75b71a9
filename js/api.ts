// Everything public, without saying where the wasm module comes from.

export { anchor } from './anchor.js';
export { autoMerge } from './auto-merge.js';
export { checkBase, similarity } from './base-check.js';
export { compare } from './compare.js';
export { diff, diffParts } from './diff.js';
export { AnchorlineError } from './error.js';
export { toHtml } from './html/page.js';
export { merge } from './merge.js';
export { parse } from './parse.js';
export { applyPatch, createPatch } from './patch.js';
export { resolve, revisions } from './revisions/resolve.js';
export type * from './types.js';
