// `anchorline merge`, which is also git's merge driver.

import { firstPast } from '../base/bisect.js';
import { count } from '../base/count.js';
import { sum } from '../base/lists.js';
import { type Merge, merge, type Span } from '../index.js';
import { defineCommand, STATUS, UsageError } from './command.js';
import { type Encoding, encodingsOf, mergedEncoding, namedEncoding, UTF_8 } from './encoding.js';
import { type Input, type InputFile, interpret, readFile } from './input.js';
import { mergeWord } from './merge-word.js';
import { checkReadAlike, checkReadAsNamed, type Version } from './mixed-encodings.js';
import { ENCODING_FLAG, labelOf } from './named-encoding.js';
import { checkSpares, write } from './output.js';
import { showProgress } from './progress.js';
import { quote, safeFor, tell, warn } from './terminal.js';
import { DATE_FLAG } from './word-output.js';

export const mergeCommand = defineCommand({
  name: 'merge',
  operands: ['BASE', 'OURS', 'THEIRS'],
  more: { name: 'MORE...', max: Infinity },
  purpose: 'Merge edited versions of a text or a Word file',
  details: `It keeps the encoding, and lists conflicts, passages to review and new numbers on standard error.
Word files, of which there may be more than three, give BASE with every reviewer's changes tracked.
They take only -o, --name, --author and --date.
One file may be - for standard input.
As git's merge driver: anchorline merge %O %A %B -o %A --name=%P --marker-size=%L`,
  flags: {
    output: {
      short: 'o',
      value: 'FILE',
      help: 'Replace FILE, which for text may be OURS, once the result is complete',
    },
    unit: { value: 'UNIT', choices: ['word', 'sentence', 'line'], help: 'How finely to merge (default: word)' },
    'on-conflict': {
      value: 'RULE',
      choices: ['mark', 'ours', 'theirs', 'both', 'auto'],
      help: 'What to write at a conflict (default: mark, as git does)',
    },
    'follow-moves': { help: 'Carry edits into moved text (the default, except by line)' },
    'no-follow-moves': { help: 'Treat a move as a deletion and an insertion' },
    'ours-label': { value: 'TEXT', help: 'The name after <<<<<<<' },
    'theirs-label': { value: 'TEXT', help: 'The name after >>>>>>>' },
    'marker-size': {
      value: 'N',
      number: { min: 1, max: 1000, isWhole: true },
      help: 'The length of the markers (default: 7, or more if a line looks like one)',
    },
    diff3: { help: 'Write the base between the markers too' },
    encoding: ENCODING_FLAG,
    name: { value: 'PATH', help: 'What to call the file in messages' },
    author: {
      value: 'NAME',
      repeats: true,
      help: 'docx: once for each version, in order (default: its one author, or its name)',
    },
    date: DATE_FLAG,
  },
  statuses: '0 clean, or settled by --on-conflict; 1 conflicts are marked',

  async run(paths, flags) {
    const { output = '-', unit, 'on-conflict': onConflict = 'mark' } = flags;
    const label = labelOf(flags.encoding);
    const files: InputFile[] = [];
    for (const [index, path] of paths.entries()) {
      const file = await readFile(path);
      const role = ['base', 'ours', 'theirs'][index] ?? `version ${index}`;
      files.push(flags.name ? { ...file, name: `${flags.name} (${role})` } : file);
    }
    const [baseFile, ...versions] = files as [InputFile, InputFile, InputFile];
    if (sharedKind(files) === 'word') {
      if (flags.name && output !== '-' && paths.includes(output)) {
        throw new Error(
          `${flags.name} is a Word file, and the merge driver is for text only: merge its versions into a new file`,
        );
      }
      await checkSpares(output, paths, 'merged');
      return mergeWord(baseFile, versions, flags);
    }
    if (files.length > 3)
      throw new UsageError(
        `only Word files can be merged more than three at a time, and these ${files.length} are text`,
      );
    const misfit = ['author', 'date'].find((flag) => flag in flags);
    if (misfit) throw new UsageError(`--${misfit} does not apply to text, only to Word files`);

    const name = flags.name ?? (output === '-' ? 'merged' : output);
    const inputs = await Promise.all(files.map((file) => interpret(file, label)));
    const named = namedEncoding(label, inputs);
    const [base, ours, theirs] = inputs.map((input) => versionOf(input, named)) as [Version, Version, Version];
    if (named) checkReadAsNamed(ours, theirs);
    else checkReadAlike(base, ours, theirs);
    showProgress(
      'Merging',
      sum(inputs, ({ text }) => text.length),
    );
    const texts = { base: base.text, ours: ours.text, theirs: theirs.text };
    const result = merge(texts, {
      unit,
      onConflict,
      followMoves: flags['no-follow-moves'] ? false : flags['follow-moves'],
      labels: { ours: flags['ours-label'], theirs: flags['theirs-label'] },
      markerSize: flags['marker-size'],
      conflictStyle: flags.diff3 && 'diff3',
    });

    const wanted = mergedEncoding(base.encodings, ours.encodings, theirs.encodings);
    const bytes = wanted.encode(result.text);
    await write(output, (isTerminal) =>
      isTerminal ? safeFor(isTerminal, result.text) : (bytes ?? UTF_8.encode(result.text)),
    );

    if (!bytes) {
      const misfit = [...new Set(result.text)].find((character) => !wanted.encode(character));
      const isHeld = inputs.some(({ text, decoded }) => decoded?.encoding === label && text.includes(misfit ?? ''));
      warn(`${name} is now UTF-8, because ${wanted.name} ${isHeld ? 'can only be read' : `cannot hold “${misfit}”`}.`);
    } else if (![ours, theirs].every(({ encodings }) => encodings.includes(wanted))) {
      warn(
        `${name} is written as ${wanted.name}: ours is ${ours.encodings[0]?.name}, and theirs ${theirs.encodings[0]?.name}.`,
      );
    }
    if (result.approximate) warn('The versions differ so heavily that there may be more conflicts than need be.');
    report(name, texts, result, onConflict === 'mark' ? '' : `, settled by --on-conflict ${onConflict}`);
    return onConflict === 'mark' && result.conflicts.length > 0 ? STATUS.no : STATUS.yes;
  },
});

function sharedKind(files: InputFile[]): 'word' | 'text' {
  const [pdf, word, text] = ['pdf', 'word', 'text'].map((kind) => files.find((file) => file.kind === kind));
  if (pdf) throw new Error(`${pdf.name} is a PDF, and only text or Word files can be merged`);
  if (word && text) {
    throw new Error(
      `${word.name} is a Word file or an archive, and ${text.name} is not: merge all text or all Word files`,
    );
  }
  return word ? 'word' : 'text';
}

function versionOf(input: Input, named: Encoding | undefined): Version {
  const { name } = input;
  const encodings = encodingsOf(input, named);
  if (encodings.length === 0)
    throw new Error(`${name} has bytes that are not valid in its encoding, which a merge would lose`);
  for (const warning of input.warnings) warn(`${name}: ${warning}`);
  return { ...input, encodings };
}

/** Each line starts with `FILE:LINE:`, which editors can jump to. */
function report(name: string, texts: Record<'ours' | 'theirs', string>, result: Merge, settlement: string): void {
  const { text, conflicts, review, relabelled } = result;
  if (conflicts.length + review.length + relabelled.length === 0) return;
  const lineEnds = Array.from(text.matchAll(/\r?\n|\r/g), ({ index }) => index);
  const lineOf = ({ start }: Span) => 1 + firstPast(lineEnds.length, (line) => (lineEnds[line] as number) >= start);
  const words = (source: string, { start, end }: Span) => {
    const passage = source.slice(start, end);
    return passage.trim() ? quote(passage) : 'nothing';
  };
  for (const { merged, ours, theirs } of conflicts) {
    const sides = `ours has ${words(texts.ours, ours)}, theirs has ${words(texts.theirs, theirs)}`;
    tell(`${name}:${lineOf(merged)}: conflict: ${sides}`);
  }
  for (const span of review) tell(`${name}:${lineOf(span)}: review: check ${words(text, span)}`);
  for (const span of relabelled) {
    tell(`${name}:${lineOf(span)}: relabelled: ${quote(span.was)} is now ${words(text, span)}`);
  }
  const summary = [conflicts.length > 0 ? count(conflicts.length, 'conflict') + settlement : 'merged cleanly'];
  if (review.length > 0) summary.push(`${count(review.length, 'passage')} to review`);
  if (relabelled.length > 0) summary.push(`${count(relabelled.length, 'number')} relabelled`);
  tell(`${name}: ${summary.join(', ')}`);
  if (review.length > 0) {
    tell(
      'A passage to review has edits from both sides, the other side’s columns, a number that may be out of date, or changed surroundings.',
    );
  }
}
