import { ask } from '../shell.ts';

/** The browser tests print PDFs, whose lines break by the face, and one is in Chinese. Chromium brings no fonts. */
const FONTS = { 'fonts-liberation': 'Liberation Serif', 'fonts-wqy-microhei': ':lang=zh' };

export function missingFonts(): string[] {
  return Object.entries(FONTS).flatMap(([name, pattern]) => (ask('fc-list', [pattern]) ? [] : [name]));
}
