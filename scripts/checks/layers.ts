// Which code may import which. docs/how-it-works.md says what each layer is for.

import { join } from 'node:path';
import { filesIn } from '../files.ts';
import { readText, root } from '../project.ts';
import { Failure } from '../shell.ts';
import { circleFaults, type Import } from './circles.ts';
import { moduleOf, rustImports, scriptImports } from './imports.ts';

/** A part is a folder, or a file beside the folders. It may import from the rows above its own, and from no other. */
const LAYERS = {
  src: [
    ['random.rs', 'span.rs', 'error.rs', 'budget.rs'],
    ['sort.rs', 'lists.rs', 'sets.rs'],
    ['text'],
    ['sequence'],
    ['diff'],
    ['document'],
    ['compare'],
    ['changes'],
    ['merge'],
    ['docx'],
    ['lib.rs'],
    ['wasm'],
  ],
  js: [
    ['base'],
    ['runtime', 'frontends'],
    ['wire'],
    ['print'],
    ['calls'],
    ['stored'],
    ['redline', 'revisions'],
    ['html'],
    ['markdown'],
    ['api.ts'],
    ['docx', 'pdf', 'hypertext'],
    ['worker', 'viewer', 'editors'],
    ['index', 'slim', 'worker', 'viewer', 'docx', 'pdf', 'html', 'codemirror', 'prosemirror', 'tiptap', 'monaco'].map(
      (e) => `${e}.ts`,
    ),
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

/** What the layers would allow, but these parts must not import: they take the change set, and never diff again. */
const BARRED: Record<string, string> = {
  'src/docx': 'src/diff/',
  'js/revisions': 'js/calls/diff.ts',
  'js/markdown': 'js/calls/diff.ts',
};

/** Each broken rule, as a sentence. `texts` holds the files' texts by their paths from the project's root. */
export function layerFaults(texts: ReadonlyMap<string, string>): string[] {
  const sources = new Map(
    [...texts].map(([path, text]) => [path, text.replace(/^\s*(\/\/|\/?\* ).*|\s\/\/ .*/gm, '')]),
  );
  const imports: Import[] = [];
  const faults = [...sources].flatMap(([path, code]) => {
    const isRust = path.endsWith('.rs');
    const imported = isRust ? rustImports(path, sources) : scriptImports(path, code);
    imports.push(...imported.map((file): Import => [moduleOf(path), moduleOf(file)]));
    const own = imported.flatMap((file) => importFault(path, file) ?? []);
    const crates = isRust && partOf(path) !== 'src/wasm' ? (code.match(BOUNDARY_CRATE) ?? []) : [];
    own.push(...crates.map((name) => `names ${name}, which only src/wasm may`));
    if (treeOf(path) in LAYERS && rowOf(path) < 0) own.push('has no layer in scripts/checks/layers.ts');
    return [...new Set(own)].map((fault) => `${path} ${fault}`);
  });
  return [...faults, ...circleFaults(imports)];
}

const treeOf = (path: string) => path.split('/', 1).join();
const partOf = (path: string) => path.split('/', 2).join('/');

function rowOf(path: string): number {
  const [tree, part = ''] = path.split('/');
  return LAYERS[tree === 'src' ? 'src' : 'js'].findIndex((row) => row.includes(part));
}

function importFault(path: string, imported: string): string | undefined {
  const [tree, barred] = [treeOf(path), BARRED[partOf(path)]];
  if (treeOf(imported) === 'anchorline') return tree === 'js' ? `imports its own package, as ${imported}` : undefined;
  if (treeOf(imported) !== tree) {
    const ways = WAYS_OUT[tree];
    if (!ways || ways.some((way) => imported.startsWith(way))) return undefined;
    return `imports ${imported}, but ${tree}/ may reach only ${ways.join(' and ')}`;
  }
  if (barred && imported.startsWith(barred)) return `imports ${barred}, but must work from the change set`;
  if (!(tree in LAYERS) || rowOf(path) < 0) return undefined;
  const isAllowed = partOf(imported) === partOf(path) || rowOf(imported) < rowOf(path);
  return isAllowed ? undefined : `imports ${partOf(imported)}, which is not in an earlier layer`;
}

export async function checkLayers(): Promise<void> {
  const paths = ['src', 'js', 'www', 'scripts'].flatMap((tree) =>
    filesIn(join(root, tree)).map((file) => `${tree}/${file}`),
  );
  const sources = paths.filter((path) => /\.(rs|ts)$/.test(path)).map((path) => [path, readText(path)] as const);
  const faults = layerFaults(new Map(sources));
  if (faults.length > 0) throw new Failure(`imports do not follow the layers:\n  ${faults.join('\n  ')}`);
}
