// `anchorline compare`.

import { basename, extname } from 'node:path';
import type { RedlineOptions } from '../docx/types.js';
import { hasMarkup, unseen, withMarkupShown } from '../frontends/word.js';
import { type CompareOptions, type Comparison, compare, toHtml } from '../index.js';
import { Redline } from '../redline/redline.js';
import { type Caveats, pdfCaveats, warningLines } from '../redline/words.js';
import { creditsOf } from '../revisions/authors.js';
import { changeSetOf } from '../revisions/change-set.js';
import { defineCommand, STATUS, type Status, UsageError, type Values } from './command.js';
import { drawRedline } from './draw.js';
import { asPages, type Input, interpret, readInput } from './input.js';
import { checkSpares, write } from './output.js';
import { patchOf } from './patch.js';
import { inertHtml, inertJson, tell, visible, wantsColour, warn } from './terminal.js';
import { checkWordName, DATE_FLAG, timeOf, writeWord } from './word-output.js';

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
    choices: ['auto', 'text', 'markdown', 'html'],
    help: 'How to read a file that is not Word or PDF (default: auto). text shows the source of HTML',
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
  comments: { help: 'html: include the comments in NEW' },
  author: { value: 'NAME', help: 'docx: who made the changes that nobody tracked (default: Anchorline)' },
  date: DATE_FLAG,
  'keep-tracked': { help: 'docx: keep the tracked changes in NEW, under their authors' },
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
const UNWRITABLE = ['.pdf', '.doc', '.rtf', '.odt'];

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
  comments: ['html'],
  author: ['docx'],
  date: ['docx'],
  'keep-tracked': ['docx'],
};

export const compareCommand = defineCommand({
  name: 'compare',
  operands: ['OLD'],
  more: { name: 'NEW', max: 1 },
  purpose: 'Show what changed between two documents',
  details: `Each may be text, Markdown, HTML, Word or PDF, and one may be - for standard input.
One Word file alone shows its own tracked changes and comments.
The format docx has the differences as tracked changes, and needs OLD to be a Word file.
Without colour, words are marked [-deleted-], {+inserted+}, [<moved away<], {>moved here>},
and {=restyled=}.`,
  flags: FLAGS,
  statuses: '0 no changes; 1 changes',

  async run(paths, flags) {
    const { output = '-' } = flags;
    const format = formatOf(flags);
    const time = timeOf(flags.date);
    const files = await readVersions(paths);
    await checkSpares(output, paths, 'compared');
    if (format === 'patch') return writePatch(...files, output, flags);
    const [before, after] = await asPages(files, flags['input-format']);

    const options = optionsOf(flags);
    const comparison = compareInputs(before, after, options);
    const isSame = Object.values(comparison.summary).every((count) => count === 0);
    const caveats = pdfCaveats(comparison);
    const warnings = caveats ? [] : warningLines(comparison);
    const redline = new Redline(comparison, changeSetOf, creditsOf);
    redline.showsLayout = flags['show-layout'] ?? false;
    if (isSame && format === 'text' && !redline.showsLayout && redline.layout.count > 0) {
      warnings.push('The texts are not identical: --show-layout shows where.');
    }
    if (isSame && before.doc?.format === 'html' && after.doc?.format === 'html' && before.text !== after.text) {
      warnings.push('The markup is not identical: --input-format text shows where.');
    }
    if (format === 'docx') {
      const existing = flags['keep-tracked'] || paths.length === 1 ? 'keep' : 'accept';
      const tracked = await trackChanges(before, after, { ...options, ...time, author: flags.author, existing });
      await writeWord(output, tracked.bytes);
      warnings.push(...unseen(tracked.warnings, [...before.warnings, ...after.warnings]));
    } else {
      const title = flags.title ?? `${basename(before.name)} → ${basename(after.name)}`;
      await write(output, (isTerminal) => {
        if (format === 'json') return inertJson(withoutPrint(comparison));
        if (format === 'html')
          return inertHtml(toHtml(comparison, { layout: flags.layout, title, comments: flags.comments }));
        return drawRedline(redline, {
          context: flags.full ? Infinity : (flags.context ?? 1),
          hasColour: wantsColour(flags['no-color'] ? 'never' : (flags.color ?? 'auto'), output === '-'),
          width: (isTerminal && process.stdout.columns) || Infinity,
        });
      });
    }
    for (const warning of warnings) warn(warning);
    const isSummaryShown = format === 'text' && output === '-';
    const isQualified = caveats !== undefined || (isSame && redline.summary !== 'No changes');
    if (!isSummaryShown && (isQualified || (output !== '-' && process.stderr.isTTY))) tell(redline.summary);
    if (caveats) tellCaveats(caveats);
    return isSame ? STATUS.yes : STATUS.no;
  },
});

function tellCaveats({ scope, lists }: Caveats): void {
  tell(scope);
  for (const [title, lines] of lists) {
    tell(`${title}:`);
    for (const line of lines) tell(`  ${line}`);
  }
}

/** Where each letter stands on a PDF's pages runs to megabytes, and only the library can read it. */
function withoutPrint(comparison: Comparison): Comparison {
  const { old, new: now } = comparison;
  return { ...comparison, old: { ...old, print: undefined }, new: { ...now, print: undefined } };
}

/** One Word file is compared with what it was before its tracked changes. */
async function readVersions([oldPath, newPath]: [string, ...string[]]): Promise<[Input, Input]> {
  const first = await readInput(oldPath);
  if (newPath !== undefined) return [first, await readInput(newPath)];
  if (first.kind !== 'word') {
    throw new UsageError(`compare takes 2 files (OLD NEW), or one Word file, and ${first.name} is not one`);
  }
  if (!hasMarkup(first.doc)) {
    throw new UsageError(
      `compare takes 2 files (OLD NEW): ${first.name} has no tracked changes or comments to show alone`,
    );
  }
  const { bytes } = (await import('../docx.js')).reviewDocx(first.bytes, { reject: 'all' });
  const shown = (input: Input) => ({ ...input, doc: input.doc && withMarkupShown(input.doc) });
  return [shown(await interpret({ ...first, bytes: Buffer.from(bytes) })), shown(first)];
}

function formatOf(flags: Flags): Format {
  checkWordName(flags.output ?? '');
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

function optionsOf(flags: Flags): CompareOptions {
  return {
    format: flags['input-format'] === 'html' ? undefined : flags['input-format'],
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

async function trackChanges(before: Input, after: Input, { existing, ...options }: RedlineOptions) {
  if (before.kind !== 'word') {
    throw new Error(`tracked changes need OLD to be a Word file, and ${before.name} is not one. Try --format html`);
  }
  const { editDocx, redlineDocx } = await import('../docx.js');
  if (after.kind === 'word') return redlineDocx(before.bytes, after.bytes, { ...options, existing });
  return editDocx(before.bytes, after.doc ?? after.text, options);
}
