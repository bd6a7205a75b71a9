import { findProgram, tryApt } from './apt.ts';

export const HOW_TO_INSTALL_FIREFOX =
  'install Firefox (Debian: `sudo apt-get install firefox-esr`), or set FIREFOX_BIN to its path';

export function findFirefox(): string | undefined {
  return findProgram(process.env.FIREFOX_BIN, ['firefox-esr', 'firefox']);
}

export async function installFirefox(): Promise<void> {
  if (!findFirefox()) await tryApt(['firefox-esr']);
}
