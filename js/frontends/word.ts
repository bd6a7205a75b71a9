// What the page and the command both decide about Word files.

import type { Doc } from '../base/types.js';

/** The longest name that Word takes for an author, in UTF-16 units. */
const MAX_AUTHOR = 255;

export const hasTrackedChanges = (doc: Doc | undefined): boolean => Boolean(doc?.trackedChanges?.length);

/** Whether a Word file has anything to show when it is alone. */
export const hasMarkup = (doc: Doc | undefined): boolean => hasTrackedChanges(doc) || Boolean(doc?.comments?.length);

/** A time with this machine's zone, so that Word shows it as the user's clock did. */
export function localTime(date = new Date()): { date: Date; utcOffset: number } {
  return { date, utcOffset: Math.round(0 - date.getTimezoneOffset()) };
}

/** The one author of the tracked changes that a version adds to its base, or else its file's name. */
export function reviewerOf(version: Doc, base: Doc, fileName: string): string {
  const signature = ({ author, date }: { author: string; date: string | null }) => `${date} ${author}`;
  const earlier = new Set(base.trackedChanges?.map(signature));
  const own = version.trackedChanges?.filter((change) => !earlier.has(signature(change)));
  const [author, another] = new Set(own?.map((change) => change.author.trim()));
  const name = (another === undefined && author) || fileName.replace(/(?<=.)\.[^.]*$/, '');
  return name.slice(0, MAX_AUTHOR).replace(/[\ud800-\udbff]$/, '');
}

/** As in " at 7.2 of the base", if a conflict's paragraph has a number. The result may number it differently. */
export function placeInBase({ blocks }: Doc, offset: number): string {
  const label = blocks.findLast(({ start }) => start <= offset)?.label;
  return label ? ` at ${label.replace(/\.$/, '')} of the base` : '';
}

/** For a file whose markup is the very thing on show: without the reader's warnings that it has some. */
export function withMarkupShown(doc: Doc): Doc {
  const isAboutMarkup = (warning: string) => /^The document (already has tracked changes|has comments),/.test(warning);
  return { ...doc, warnings: doc.warnings.filter((warning) => !isAboutMarkup(warning)) };
}

/** A writer repeats its readers' warnings, after the name of the side. */
export function unseen(warnings: readonly string[], seen: readonly string[]): string[] {
  return warnings.filter((warning) => !seen.some((known) => warning.endsWith(known)));
}
