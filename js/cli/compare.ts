// `anchorline compare`.

import { basename, extname } from 'node:path';
import { type CompareOptions, type Comparison, compare, toHtml } from '../index.js';
import { Redline } from '../redline/redline.js';
import { warningLines } from '../redline/words.js';
import { changeSetOf } from '../revisions/change-set.js';
import { defineCommand, STATUS, type Status, UsageError, type Values } from './command.js';
import { drawRedline } from './draw.js';
import { type Input, readInput } from './input.js';
import { overwrites, write } from './output.js';
import { patchOf } from './patch.js';
import { inertHtml, inertJson, tell, visible, wantsColour, warn } from './terminal.js';

const FLAGS = {
  format: {
    short: 'f',
    value: 'FORMAT',
    choices: ['text', 'html', 'json', 'patch', 'docx'],
    help: 'What to write (default: by the extension of -o, or else text)',
  },
  output: { short: 'o', value: 'FILE', help: 'Write to FILE instead of standard output' },
  'input-format': {
    value: 'FORMAT',
    choices: ['auto', 'text', 'markdown'],
    help: 'How to read a file that is not Word or PDF (default: auto)',
  },
  'ignore-case': { short: 'i', help: 'Take capitals and small letters as the same' },
  'ignore-whitespace': { short: 'w', help: 'Ignore spacing in code too, as it always is in prose' },
  'ignore-line-endings': { help: 'Take LF, CRLF and CR as the same' },
  'ignore-typography': { help: 'Take curly and straight quotes, dashes and ligatures as the same' },
  'numeric-tolerance': { value: 'N', number: {}, help: 'Take numbers no more than N apart as the same' },
  'no-moves': { help: 'Show a move as a deletion and an insertion' },
  context: {
    short: 'U',
    value: 'N',
    number: { isWhole: true },
    help: 'text, patch: show N blocks (default: 1) or lines (3) around a change',
  },
  full: { help: 'text: show the whole document' },
  'show-layout': { help: 'text: show differences of spacing and markup, and what an option ignores' },
  color: {
    value: 'WHEN',
    choices: ['auto', 'always', 'never'],
    help: 'text: use colour (default: auto, on a terminal)',
  },
  'no-color': { help: 'The same as --color never' },
  layout: { value: 'LAYOUT', choices: ['side-by-side', 'inline'], help: 'html: the layout (default: side-by-side)' },
  title: { value: 'TEXT', help: 'html: the title (default: the names of the files)' },
  author: { value: 'NAME', help: 'docx: who made the changes (default: Anchorline)' },
  date: { value: 'DATE', help: 'docx: when, as 2030-01-31 or 2030-01-31T09:00Z (default: now)' },
} as const;

type Flags = Values<typeof FLAGS>;
type Format = NonNullable<Flags['format']>;

const BY_EXTENSION: Record<string, Format> = {
  '.html': 'html',
  '.htm': 'html',
  '.json': 'json',
  '.patch': 'patch',
  '.diff': 'patch',
  '.docx': 'docx',
};
/** A text redline under such a name would not open. */
const UNWRITABLE = ['.pdf', '.doc', '.docm', '.rtf', '.odt'];

/** A patch has to be exact, so nothing can be ignored in one. */
const REDLINES: Format[] = ['text', 'html', 'json', 'docx'];
const FORMATS_OF_FLAG: Partial<Record<keyof Flags, Format[]>> = {
  'ignore-case': REDLINES,
  'ignore-whitespace': REDLINES,
  'ignore-line-endings': REDLINES,
  'ignore-typography': REDLINES,
  'numeric-tolerance': REDLINES,
  context: ['text', 'patch'],
  full: ['text'],
  'show-layout': ['text'],
  layout: ['html'],
  title: ['html'],
  author: ['docx'],
  date: ['docx'],
};

export const compareCommand = defineCommand({
  name: 'compare',
  operands: ['OLD', 'NEW'],
  purpose: 'Show what changed between two documents',
  details: `Each may be text, Markdown, Word or PDF, whatever its name, and one may be - for standard input.
The format docx is NEW with tracked changes, and needs two Word files.
Without colour, words are marked [-deleted-], {+inserted+}, [<moved away<], {>moved here>},
and {=restyled=}.`,
  flags: FLAGS,
  statuses: '0 no changes; 1 changes',

  async run([oldPath, newPath], flags) {
    const { output = '-' } = flags;
    const format = formatOf(flags);
    const date = flags.date === undefined ? undefined : dateOf(flags.date);
    const [before, after] = [await readInput(oldPath), await readInput(newPath)];
    if ((await overwrites(output, oldPath)) || (await overwrites(output, newPath))) {
      throw new Error(
        `${output === '-' ? 'standard output' : output} is one of the files being compared: write to another`,
      );
    }
    if (format === 'patch') return writePatch(before, after, output, flags);

    const options = optionsOf(flags);
    const comparison = compareInputs(before, after, options);
    const isSame = Object.values(comparison.summary).every((count) => count === 0);
    const warnings = warningLines(comparison);
    const redline = new Redline(comparison, changeSetOf);
    redline.showsLayout = flags['show-layout'] ?? false;
    if (isSame && format === 'text' && !redline.showsLayout && redline.layout.count > 0) {
      warnings.push('The texts are not identical: --show-layout shows where.');
    }
    if (format === 'docx') {
      const tracked = await trackChanges(before, after, { ...options, author: flags.author, date });
      await write(output, (isTerminal) => {
        if (isTerminal) throw new UsageError('a Word file cannot be shown on a terminal: name a file with -o');
        return tracked.bytes;
      });
      const shown = [...before.warnings, ...after.warnings];
      warnings.push(...tracked.warnings.filter((warning) => !shown.some((known) => warning.endsWith(known))));
    } else {
      const title = flags.title ?? `${basename(before.name)} → ${basename(after.name)}`;
      await write(output, (isTerminal) => {
        if (format === 'json') return inertJson(comparison);
        if (format === 'html') return inertHtml(toHtml(comparison, { layout: flags.layout, title }));
        return drawRedline(redline, {
          context: flags.full ? Infinity : (flags.context ?? 1),
          hasColour: wantsColour(flags['no-color'] ? 'never' : (flags.color ?? 'auto'), output === '-'),
          width: (isTerminal && process.stdout.columns) || Infinity,
        });
      });
    }
    for (const warning of warnings) warn(warning);
    const isSummaryShown = format === 'text' && output === '-';
    const isQualified = isSame && redline.summary !== 'No changes';
    if (!isSummaryShown && (isQualified || (output !== '-' && process.stderr.isTTY))) tell(redline.summary);
    return isSame ? STATUS.yes : STATUS.no;
  },
});

function formatOf(flags: Flags): Format {
  const extension = extname(flags.output ?? '').toLowerCase();
  if (!flags.format && UNWRITABLE.includes(extension)) {
    throw new UsageError(`${extension} files cannot be written: use .html, which prints well, or .docx`);
  }
  const format = flags.format ?? BY_EXTENSION[extension] ?? 'text';
  for (const [flag, formats] of Object.entries(FORMATS_OF_FLAG)) {
    if (flag in flags && !formats.includes(format)) {
      throw new UsageError(`--${flag} does not apply to the format ${format}, only to ${formats.join(', ')}`);
    }
  }
  return format;
}

/** `Date` alone would guess at 01/02/2030, and take 30 February for a day in March. */
function dateOf(given: string): Date {
  const day = /^\d{4}-\d\d-\d\d(?=$|T)/.exec(given)?.[0];
  const date = new Date(given);
  if (day && date.toJSON() && new Date(day).toJSON().startsWith(day)) return date;
  throw new UsageError(`--date must be a date such as 2030-01-31 or 2030-01-31T09:00Z, not “${given}”`);
}

function optionsOf(flags: Flags): CompareOptions {
  return {
    format: flags['input-format'],
    detectMoves: !flags['no-moves'],
    ignoreCase: flags['ignore-case'],
    ignoreWhitespace: flags['ignore-whitespace'],
    ignoreLineEndings: flags['ignore-line-endings'],
    ignoreTypography: flags['ignore-typography'],
    numericTolerance: flags['numeric-tolerance'],
  };
}

function compareInputs(before: Input, after: Input, options: CompareOptions): Comparison {
  const comparison = compare(before.doc ?? before.text, after.doc ?? after.text, options);
  if (!before.doc) comparison.old.warnings.unshift(...before.warnings);
  if (!after.doc) comparison.new.warnings.unshift(...after.warnings);
  return comparison;
}

async function writePatch(before: Input, after: Input, output: string, { context }: Flags): Promise<Status> {
  const { text, bytes, warnings } = patchOf(before, after, context);
  await write(output, (isTerminal) => (isTerminal ? visible(text) : bytes));
  for (const warning of warnings) warn(warning);
  return text ? STATUS.no : STATUS.yes;
}

async function trackChanges(before: Input, after: Input, options: CompareOptions & { author?: string; date?: Date }) {
  const other = [before, after].find(({ kind }) => kind !== 'word');
  if (other) throw new Error(`tracked changes need two Word files, and ${other.name} is not one. Try --format html`);
  const { redlineDocx } = await import('../docx.js');
  return redlineDocx(before.bytes, after.bytes, options);
}
