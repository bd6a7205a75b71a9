import { findProgram, isRoot, tryApt } from './apt.ts';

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

export function findChromium(): string | undefined {
  return findProgram(process.env.CHROME_BIN, ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable']);
}

export function findDriver(): string | undefined {
  return findProgram(process.env.CHROMEDRIVER, ['chromedriver']);
}

export function missingChromium(): string[] {
  return findChromium() && findDriver() ? [] : ['chromium', 'chromium-driver'];
}

export function installChromium(): Promise<void> {
  return tryApt(missingChromium());
}
