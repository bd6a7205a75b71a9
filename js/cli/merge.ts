// `anchorline merge`, which is also git's merge driver.

import { firstPast } from '../base/bisect.js';
import { count } from '../base/count.js';
import { type Merge, merge, type Span } from '../index.js';
import { defineCommand, STATUS } from './command.js';
import { encodingsOf, mergedEncoding, UTF_8 } from './encoding.js';
import { interpret, readFile } from './input.js';
import { checkReadAlike, type Version } from './mixed-encodings.js';
import { write } from './output.js';
import { quote, tell, visible, warn } from './terminal.js';

export const mergeCommand = defineCommand({
  name: 'merge',
  operands: ['BASE', 'OURS', 'THEIRS'],
  purpose: 'Merge two edited versions of a text',
  details: `It keeps the encoding, and lists conflicts, passages to review and new numbers on standard error.
One file may be - for standard input.
As git's merge driver: anchorline merge %O %A %B -o %A --name=%P --marker-size=%L`,
  flags: {
    output: { short: 'o', value: 'FILE', help: 'Replace FILE, which may be OURS, once the result is complete' },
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
    name: { value: 'PATH', help: 'What to call the file in messages' },
  },
  statuses: '0 clean, or settled by --on-conflict; 1 conflicts are marked',

  async run([basePath, oursPath, theirsPath], flags) {
    const { output = '-', unit, 'on-conflict': onConflict = 'mark' } = flags;
    const name = flags.name ?? (output === '-' ? 'merged' : output);
    const read = (path: string, role: string) => readVersion(path, flags.name && `${flags.name} (${role})`);
    const base = await read(basePath, 'base');
    const ours = await read(oursPath, 'ours');
    const theirs = await read(theirsPath, 'theirs');
    checkReadAlike(base, ours, theirs);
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
      isTerminal ? visible(result.text.replaceAll('\r\n', '\n')) : (bytes ?? UTF_8.encode(result.text)),
    );

    if (!bytes) {
      const misfit = [...new Set(result.text)].find((character) => !wanted.encode(character));
      warn(`${name} is now UTF-8, because ${wanted.name} cannot hold “${misfit}”.`);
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

async function readVersion(path: string, alias: string | undefined): Promise<Version> {
  const file = await readFile(path);
  const name = alias ?? file.name;
  if (file.kind !== 'text') {
    throw new Error(
      `${name} is ${file.kind === 'pdf' ? 'a PDF' : 'a Word file or an archive'}, and only text can be merged`,
    );
  }
  const input = await interpret({ ...file, name });
  const encodings = encodingsOf(input);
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
      'A passage to review has edits from both sides, the other side’s columns, or a number that may be out of date.',
    );
  }
}
