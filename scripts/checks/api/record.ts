// The record of everything that users may depend on, so that no change to it lands unseen.

import { writeFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { createPatch } from 'diff';
import { manifest, readText, root } from '../../project.ts';
import { Failure, say } from '../../shell.ts';
import { describeCommand } from './command.ts';
import { describeCrate } from './crate.ts';
import { describeDeclarations } from './declarations.ts';
import { describeElement } from './element.ts';

const RECORD = 'docs/public-api.txt';
const PREFACE =
  'The public API, as `npm run api` writes it. What is here must keep working; CI fails on any difference.';

/** The package must have been built. */
async function describeApi(): Promise<string> {
  const specifier = (subpath: string) => posix.join('anchorline', subpath);
  const entries = Object.entries(manifest.exports).flatMap(([subpath, target]) =>
    typeof target === 'object' && target.require
      ? [[specifier(subpath), join(root, target.require.types)] as const]
      : [],
  );
  const sections = {
    'npm: subpaths': Object.keys(manifest.exports).map(specifier).sort().join('\n'),
    'npm: declarations': describeDeclarations(join(root, 'dist'), new Map(entries)),
    '<anchorline-viewer>': await describeElement(),
    'The command': Object.values(manifest.bin).map(describeCommand).join('\n\n'),
    'The crate': await describeCrate(),
  };
  return `${[PREFACE, ...Object.entries(sections).map(([title, text]) => `# ${title}\n\n${text}`)].join('\n\n')}\n`;
}

export async function renewApi(): Promise<void> {
  writeFileSync(join(root, RECORD), await describeApi());
  say(`Wrote ${RECORD}`);
}

export async function checkApi(): Promise<void> {
  const [recorded, current] = [readText(RECORD), await describeApi()];
  if (recorded === current) return;
  console.error(createPatch(RECORD, recorded, current, 'recorded', 'now'));
  throw new Failure(`the public API differs from ${RECORD}. If that is meant and breaks nobody, run \`npm run api\``);
}
