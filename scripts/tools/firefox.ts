import { findProgram } from './apt.ts';

export const HOW_TO_INSTALL_FIREFOX =
  'install Firefox (Debian: `sudo apt-get install firefox-esr`), or set FIREFOX_BIN to its path';

export function findFirefox(): string | undefined {
  return findProgram(process.env.FIREFOX_BIN, ['firefox-esr', 'firefox']);
}

export function missingFirefox(): string[] {
  return findFirefox() ? [] : ['firefox-esr'];
}
