import { run, say } from '../shell.ts';
import { installChromium } from '../tools/chromium.ts';
import build from './build.ts';

export default async function bench([name, ...args]: string[]): Promise<void> {
  if (['viewer', 'editors', 'browser', 'pdf'].includes(name ?? '')) await installChromium();
  await build();
  say('Measuring');
  await run(process.execPath, ['--import', 'tsx', `bench/${name}.ts`, ...args]);
}
