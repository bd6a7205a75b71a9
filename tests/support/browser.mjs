import { chromium } from 'playwright-core';
import { tsImport } from 'tsx/esm/api';

const { CHROMIUM_FLAGS, findChromium, HOW_TO_INSTALL } = await tsImport(
  '../../scripts/tools/chromium.ts',
  import.meta.url,
);

/** Starts the machine's Chromium, headless. */
export function launch() {
  const executablePath = findChromium();
  if (!executablePath) throw new Error(`No browser was found: ${HOW_TO_INSTALL}`);
  return chromium.launch({ executablePath, args: CHROMIUM_FLAGS });
}
