import which from 'which';
import { attempt, say } from '../shell.ts';

const isRoot = process.getuid?.() === 0;

/** Keep the browser off the network, so that any request a test sees is the page's own. */
export const CHROMIUM_FLAGS = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  // Chromium refuses to start its sandbox as root.
  ...(isRoot ? ['--no-sandbox'] : []),
];

export const HOW_TO_INSTALL =
  'install Chromium and its driver (Debian: `sudo apt-get install chromium chromium-driver`), ' +
  'or set CHROME_BIN and CHROMEDRIVER to their paths';

function find(setting: string | undefined, names: string[]): string | undefined {
  return (setting ? [setting] : names).map((name) => which.sync(name, { nothrow: true }) ?? undefined).find(Boolean);
}

export function findChromium(): string | undefined {
  return find(process.env.CHROME_BIN, ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable']);
}

export function findDriver(): string | undefined {
  return find(process.env.CHROMEDRIVER, ['chromedriver']);
}

/** Installs Chromium and its driver if either is missing and apt can do it without asking for a password. */
export async function installChromium(): Promise<void> {
  if ((findChromium() && findDriver()) || !isRoot || !find(undefined, ['apt-get'])) return;
  say('Installing Chromium and its driver with apt');
  const env = { DEBIAN_FRONTEND: 'noninteractive' };
  await attempt('apt-get', ['update', '-qq'], env);
  await attempt('apt-get', ['install', '-qq', '--yes', '--no-install-recommends', 'chromium', 'chromium-driver'], env);
}
