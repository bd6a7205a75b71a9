import type { Browser, LaunchOptions } from 'puppeteer-core';
import { findProgram } from './apt.ts';

/** A first start makes a profile, while the other browser tests compete for the processor. */
const START_TIMEOUT_MS = 120_000;

const HOW_TO_INSTALL_FIREFOX =
  'install Firefox (Debian: `sudo apt-get install firefox-esr`), or set FIREFOX_BIN to its path';

function findFirefox(): string | undefined {
  return findProgram(process.env.FIREFOX_BIN, ['firefox-esr', 'firefox']);
}

export function missingFirefox(): string[] {
  return findFirefox() ? [] : ['firefox-esr'];
}

/** The options of a test that needs Firefox. */
export function needsFirefox(): { skip?: string } {
  return findFirefox() ? {} : { skip: HOW_TO_INSTALL_FIREFOX };
}

export async function launchFirefox(options: LaunchOptions = {}): Promise<Browser> {
  const { launch } = await import('puppeteer-core');
  return launch({ browser: 'firefox', executablePath: findFirefox(), timeout: START_TIMEOUT_MS, ...options });
}
