import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

/** The viewer alone, bundled for a page that has no engine. */
export async function viewerScript() {
  const stdin = {
    contents: "import 'anchorline/viewer';",
    resolveDir: fileURLToPath(new URL('../..', import.meta.url)),
  };
  return (await build({ stdin, bundle: true, write: false, tsconfigRaw: {} })).outputFiles[0].text;
}
