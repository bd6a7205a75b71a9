import { site } from '../build/site.ts';
import { serve } from '../serve.ts';
import { Failure } from '../shell.ts';
import { buildPageAlone } from './build.ts';

const DEFAULT_PORT = 8080;
const LAST_PORT = 65_535;

export default async function start(): Promise<void> {
  const port = Number(process.env.PORT || DEFAULT_PORT);
  if (!Number.isInteger(port) || port < 0 || port > LAST_PORT) {
    throw new Failure(`PORT must be a whole number from 0 to ${LAST_PORT}, not "${process.env.PORT}"`);
  }
  await buildPageAlone();
  const { url } = await serve(site, port);
  console.log(`\nAnchorline is at ${url} (Ctrl+C stops it)`);
}
