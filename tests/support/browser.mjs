import { tsImport } from 'tsx/esm/api';

export const { launchChromium: launch } = await tsImport('../../scripts/tools/browser.ts', import.meta.url);
