// Which code may import which. docs/how-it-works.md says what each layer is for.

import { join, posix } from 'node:path';
import { filesIn } from '../files.ts';
import { readText, root } from '../project.ts';
import { Failure } from '../shell.ts';

/** A part is a folder, or a file beside the folders. It may import from the rows above its own, and from no other. */
const LAYERS = {
  src: [
    ['random.rs', 'span.rs', 'error.rs', 'budget.rs'],
    ['sort.rs'],
    ['text'],
    ['sequence'],
    ['diff'],
    ['document'],
    ['compare'],
    ['merge'],
    ['docx'],
    ['lib.rs'],
    ['wasm'],
  ],
  js: [
    ['base'],
    ['runtime', 'frontends'],
    ['wire'],
    ['calls'],
    ['redline', 'revisions'],
    ['html'],
    ['api.ts'],
    ['docx', 'pdf'],
    ['worker', 'viewer', 'editors'],
    ['index', 'slim', 'worker', 'viewer', 'docx', 'pdf', 'codemirror', 'prosemirror', 'monaco'].map((e) => `${e}.ts`),
    ['cli'],
  ],
};

/** All that each tree may import by a path that leads out of it. The page gets the package by its name. */
const WAYS_OUT: Record<string, string[]> = {
  js: ['build/'],
  www: ['js/frontends/', 'tests/fixtures/contract/'],
};

/** Tests may name wasm-bindgen-test anywhere, to run in a browser. */
const BOUNDARY_CRATE = /\b(wasm_bindgen|js_sys|serde_wasm_bindgen)\b/g;
const RUST_PATH = /\b(crate::|(?:super::)+)(\{[^;]*|\w+|\*)/g;
const SCRIPT_IMPORT = /\b(from|import)\s*\(?\s*['"](\.[^'"]*|anchorline(?:\/[^'"]*)?)['"]/g;

/** Each broken rule, as a sentence. `sources` holds the files' texts by their paths from the project's root. */
export function layerFaults(sources: ReadonlyMap<string, string>): string[] {
  return [...sources].flatMap(([path, text]) => {
    const code = text.replace(/^\s*(\/\/|\/?\* ).*|\s\/\/ .*/gm, '');
    const faults = path.endsWith('.rs') ? rustFaults(path, code, sources) : scriptFaults(path, code);
    if (!path.startsWith('www/') && rowOf(path) < 0) faults.push('has no layer in scripts/checks/layers.ts');
    return [...new Set(faults)].map((fault) => `${path} ${fault}`);
  });
}

const partOf = (path: string) => path.split('/', 2).join('/');

function rowOf(path: string): number {
  const [tree, part = ''] = path.split('/');
  return LAYERS[tree === 'src' ? 'src' : 'js'].findIndex((row) => row.includes(part));
}

function orderFaults(path: string, imported: string): string[] {
  const isAllowed = partOf(imported) === partOf(path) || rowOf(imported) < rowOf(path) || rowOf(path) < 0;
  return isAllowed ? [] : [`imports ${partOf(imported)}, which is not in an earlier layer`];
}

function rustFaults(path: string, code: string, sources: ReadonlyMap<string, string>): string[] {
  // What is no module of the root is one of its exports.
  const home = (name: string) =>
    [`src/${name}.rs`, `src/${name}/mod.rs`].find((file) => sources.has(file)) ?? 'src/lib.rs';
  const crates = partOf(path) === 'src/wasm' ? [] : (code.match(BOUNDARY_CRATE) ?? []);
  return [
    ...namesFromRoot(path, code).flatMap((name) => orderFaults(path, home(name))),
    ...crates.map((name) => `names ${name}, which only src/wasm may`),
  ];
}

/** The first name of each path that starts at the crate's root, or climbs to it. */
function namesFromRoot(path: string, code: string): string[] {
  const depth = path.replace('/mod.rs', '').split('/').length - 1;
  // By custom a file's one inline module is its tests, at its end.
  const inlineModule = code.search(/^mod \w+ \{/m);
  return [...code.matchAll(RUST_PATH)].flatMap(({ 1: start = '', 2: rest = '', index }) => {
    const climbs = start.split('::').length - 1 - Number(inlineModule >= 0 && index > inlineModule);
    return start === 'crate::' || climbs >= depth ? firstNames(rest) : [];
  });
}

/** `a` and `d`, for `{a::{b, c}, d}`. */
function firstNames(tree: string): string[] {
  let flat = tree.replace(/^\{/, '');
  while (/\{[^{}]*\}/.test(flat)) flat = flat.replace(/\{[^{}]*\}/g, '');
  return flat.split(',').flatMap((branch) => /\w+|\*/.exec(branch) ?? []);
}

function scriptFaults(path: string, code: string): string[] {
  const [tree = ''] = path.split('/');
  return [...code.matchAll(SCRIPT_IMPORT)].flatMap(({ 2: specifier = '' }) => {
    if (!specifier.startsWith('.')) return tree === 'js' ? [`imports its own package, as ${specifier}`] : [];
    const imported = posix.join(posix.dirname(path), specifier).replace(/\.js$/, '.ts');
    if (imported.startsWith(`${tree}/`)) return tree === 'js' ? orderFaults(path, imported) : [];
    const ways = WAYS_OUT[tree] ?? [];
    if (ways.some((way) => imported.startsWith(way))) return [];
    return [`imports ${imported}, but ${tree}/ may reach only ${ways.join(' and ')}`];
  });
}

export async function checkLayers(): Promise<void> {
  const paths = ['src', 'js', 'www'].flatMap((tree) => filesIn(join(root, tree)).map((file) => `${tree}/${file}`));
  const sources = paths.filter((path) => /\.(rs|ts)$/.test(path)).map((path) => [path, readText(path)] as const);
  const faults = layerFaults(new Map(sources));
  if (faults.length > 0) throw new Failure(`imports do not follow the layers:\n  ${faults.join('\n  ')}`);
}
