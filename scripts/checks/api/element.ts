// What the viewer offers besides its class's declaration.

import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { STYLES } from '../../../js/viewer/style.ts';
import { readText, root } from '../../project.ts';

export async function describeElement(): Promise<string> {
  const { AnchorlineViewer } = await import(pathToFileURL(join(root, 'dist/viewer.mjs')).href);
  const events = readText('js/viewer/element.ts').matchAll(/dispatchEvent\(new \w*Event\('([^']+)'/g);
  const lines = [
    ...AnchorlineViewer.observedAttributes.map((name: string) => `attribute ${name}`),
    ...[...events].map(([, name]) => `event ${name}`),
    ...(STYLES.match(/--anchorline-[\w-]+/g) ?? []).map((name) => `style ${name}`),
  ];
  return [...new Set(lines)].sort().join('\n');
}
