import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export interface WasmModule {
  /** Cargo features, on top of none. */
  features: string[];
  /** Whether it is compiled with the recipe's `compact` options. */
  isCompact?: boolean;
  /** More arguments for wasm-opt. */
  optimise?: string[];
  gzipBudgetBytes: number;
}

interface Recipe {
  /** What to install where the machine's own tools won't do. */
  tools: { rust: string };
  /** The WebAssembly features that the compiler may use. */
  targetFeatures: string[];
  /** Options for rustc that make a module smaller and slower. */
  compact: string[];
  /** Arguments for wasm-opt. */
  optimise: string[];
  modules: Record<'diff' | 'core' | 'docx', WasmModule>;
}

interface Manifest {
  exports: Record<string, string | Partial<Record<'import' | 'require', { types: string }>>>;
  bin: Record<string, string>;
  devDependencies: Record<string, string>;
}

export const root = fileURLToPath(new URL('..', import.meta.url));

export function readText(path: string): string {
  return readFileSync(join(root, path), 'utf8');
}

export const recipe: Recipe = JSON.parse(readText('pkg.json'));
export const manifest: Manifest = JSON.parse(readText('package.json'));
