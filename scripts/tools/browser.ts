import { type Browser, chromium } from 'playwright-core';
import { CHROMIUM_FLAGS, findChromium, HOW_TO_INSTALL } from './chromium.ts';

/** Starts the machine's Chromium, headless. */
export function launchChromium(): Promise<Browser> {
  const executablePath = findChromium();
  if (!executablePath) throw new Error(`No browser was found: ${HOW_TO_INSTALL}`);
  return chromium.launch({ executablePath, args: CHROMIUM_FLAGS });
}
