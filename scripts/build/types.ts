import { rmSync } from 'node:fs';
import { join, posix } from 'node:path';
import { readText, root } from '../project.ts';
import { Failure, runBin } from '../shell.ts';

/** A relative specifier after `from` or `import`, its extension left out of the second group. */
const RELATIVE_IMPORT = /((?:from|import)\s*\(?['"])(\.\.?\/[^'"]+?)(?:\.[jt]s)?(?=['"])/g;

/** The declarations that the entries reach, once for `import` and once for `require`, by their paths in dist/. */
export async function declarations(entries: string[]): Promise<Map<string, string>> {
  rmSync(join(root, 'build/types'), { recursive: true, force: true });
  await runBin('tsc', ['--project', 'tsconfig.types.json']);

  const files = new Map<string, string>();
  // Iterating a set also visits what is added on the way.
  const modules = new Set(entries);
  for (const module of modules) {
    // index.ts passes the functions of api.ts on as constants, whose declarations would lose their comments.
    const text = module === 'index' ? "export * from './api.js';\n" : readText(`build/types/js/${module}.d.ts`);
    // A project that has both kinds of module would otherwise meet a global twice, with two types.
    const forImport = text.includes('declare global')
      ? `export * from './${posix.basename(module)}.cjs';\n`
      : text.replace(RELATIVE_IMPORT, '$1$2.js');
    files.set(`types/${module}.d.ts`, forImport);
    files.set(`types/${module}.d.cts`, text.replace(RELATIVE_IMPORT, '$1$2.cjs'));
    for (const [, , specifier = ''] of text.matchAll(RELATIVE_IMPORT)) {
      const imported = posix.join(posix.dirname(module), specifier);
      if (imported.startsWith('..')) {
        throw new Failure(`The public types reach outside js/: js/${module}.ts exposes ${specifier}`);
      }
      modules.add(imported);
    }
  }
  return files;
}
