import { run, say } from '../shell.ts';
import build from './build.ts';

export default async function bench([name, ...args]: string[]): Promise<void> {
  await build(['wasm', 'package']);
  say('Measuring');
  await run(process.execPath, ['--import', 'tsx', `bench/${name}.ts`, ...args]);
}
