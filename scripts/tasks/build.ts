import { join } from 'node:path';
import { buildPackage } from '../build/package.ts';
import { buildSite } from '../build/site.ts';
import { buildModule } from '../build/wasm.ts';
import { exclusively } from '../files.ts';
import { recipe, root } from '../project.ts';
import { Failure } from '../shell.ts';

async function buildModules(): Promise<void> {
  for (const [name, module] of Object.entries(recipe.modules)) await buildModule(name, module);
}

/** Each stage reads what the one before it wrote. */
const STAGES = { wasm: buildModules, package: buildPackage, site: buildSite };

/** Runs the named stages, or all of them. */
export default async function build(names: string[] = []): Promise<void> {
  const unknown = names.find((name) => !Object.hasOwn(STAGES, name));
  if (unknown) throw new Failure(`"${unknown}" is not one of ${Object.keys(STAGES).join(', ')}`);
  await exclusively(join(root, 'build', 'outputs'), async () => {
    for (const [name, stage] of Object.entries(STAGES)) {
      if (names.length === 0 || names.includes(name)) await stage();
    }
  });
}
