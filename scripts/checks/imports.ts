// What a source file imports, read from its text.

import { posix } from 'node:path';

/** The files' code, without comments, by their paths from the project's root. */
export type Sources = ReadonlyMap<string, string>;

const SCRIPT_IMPORT = /\b(?:from|import)\s*\(?\s*['"](\.[^'"]*|anchorline(?:\/[^'"]*)?)['"]/g;
const RUST_PATH = /\b(?:crate|super)::(?:\w+::)*(?:\{[^;]*|\w+|\*)/g;
const RUST_USE = /^(?:pub\S* )?use ([^;]*)/gm;

/** The files that a script imports, if only for their types. An import of the package by name stays as written. */
export function scriptImports(path: string, code: string): string[] {
  return [...code.matchAll(SCRIPT_IMPORT)].map(({ 1: specifier = '' }) =>
    specifier.startsWith('.') ? posix.join(posix.dirname(path), specifier).replace(/\.js$/, '.ts') : specifier,
  );
}

/** `src/a`, for `src/a.rs` and for `src/a/mod.rs`. */
export const moduleOf = (path: string) => path.replace(/(\/mod|\/lib)?\.rs$/, '');

const fileOf = (module: string, sources: Sources) =>
  [`${module}.rs`, `${module}/mod.rs`, `${module}/lib.rs`].find((file) => sources.has(file));

/** The files that define what a Rust file names through `crate::` or `super::`. */
export function rustImports(path: string, sources: Sources): string[] {
  const code = sources.get(path) ?? '';
  // By custom a file's inline modules, such as its tests, are at its end.
  const inlineModule = code.search(/^mod \w+ \{/m);
  return [...code.matchAll(RUST_PATH)].flatMap(({ 0: tree, index }) => {
    const module = moduleOf(path) + (inlineModule >= 0 && index > inlineModule ? '/inline' : '');
    return branches(tree).map((names) => definingFile(module, names, sources));
  });
}

/** Follows a path from `module`, and on through the `use` by which a parent passes on an item of its child. */
function definingFile(module: string, [name = '', ...rest]: string[], sources: Sources): string {
  if (name === 'crate') return definingFile('src', rest, sources);
  if (name === 'super') return definingFile(posix.dirname(module), rest, sources);
  if (name && fileOf(`${module}/${name}`, sources)) return definingFile(`${module}/${name}`, rest, sources);
  // The crate's own exports are a layer of their own.
  const file = fileOf(module, sources) ?? 'src/lib.rs';
  if (file === 'src/lib.rs') return file;
  const passedOn = [...(sources.get(file) ?? '').matchAll(RUST_USE)]
    .flatMap(({ 1: tree = '' }) => branches(tree))
    .find((names) => names.at(-1) === name && fileOf(`${module}/${names[0]}`, sources));
  return passedOn ? definingFile(module, passedOn, sources) : file;
}

/** `a::b` and `a::c::d` as lists of names, for `a::{b, c::d}`. */
function branches(tree: string): string[][] {
  const found: string[][] = [];
  let names: string[] = [];
  const prefixes = [names];
  for (const [token] of `${tree},`.matchAll(/\w+|[*{},]/g)) {
    if (token === '{') prefixes.push(names);
    else if (token !== ',' && token !== '}') names = [...names, token];
    else {
      if (names !== prefixes.at(-1)) found.push(names);
      if (token === '}') prefixes.pop();
      names = prefixes.at(-1) ?? [];
    }
  }
  return found;
}
