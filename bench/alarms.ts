// Prints what "Read these first" would hold on the real pairs, with enough of both versions to judge each entry.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { sep } from 'node:path';
import { parseArgs } from 'node:util';
import { type Comparison, compare, type Doc, type Edit, type Reference, type Span } from 'anchorline';
import { readDocx } from 'anchorline/docx';
import { hasCorpus, realMerges, realPairs } from './quality/corpus.js';

const USAGE = `Usage: npm run bench:alarms -- [options] [OLD NEW]...

Reads these pairs of text or Word files, or else the real pairs.

  --seed N       draw another sample (default 1)
  --sample N     how many weighty edits to print (default 100)
  --merges       read each side of the real merges against its base, instead of the real pairs
  --only REGEXP  keep the pairs whose names match`;

const WEIGHTY = ['figure', 'negation', 'obligation'];
/** In characters: how much is shown on each side of an entry, and of a block that a reference may name. */
const CONTEXT = 160;
/** Labels repeat, so the nearest few blocks that fit a reference are shown. */
const MAX_TARGETS = 2;

interface Entry {
  id: string;
  lines: string[];
}

const digest = (...parts: unknown[]) => createHash('sha256').update(parts.join('\0')).digest('hex');
const oneLine = (text: string) => text.replace(/\s+/g, ' ');
const blockAt = ({ blocks }: Doc, at: number) => Math.max(0, blocks.filter(({ start }) => start <= at).length - 1);
const spanOf = (edit: Edit, side: 'old' | 'new') => ({ start: edit[`${side}Start`], end: edit[`${side}End`] });

function inContext({ text }: Doc, { start, end }: Span): string {
  const [before, after] = [text.slice(Math.max(0, start - CONTEXT), start), text.slice(end, end + CONTEXT)];
  return oneLine(`${before}⟦${text.slice(start, end)}⟧${after}`);
}

/** `6.1(b)` and `6 Absatz 1 Buchstabe b` both give 6, 1 and b. A count of sentences names no block. */
function numbersIn(written: string): string[] {
  const labelled = written.replace(/(?:Satz|sentence)\s+\d+|第.{1,3}款/g, '');
  return labelled.match(/\d+[a-z]?|\b(?:[ivx]+|[IVX]+|[a-zA-Z])\b|[零一二三四五六七八九十百]+/g) ?? [];
}

/** The blocks whose labels end in these numbers. It shares nothing with the core's search, which it is to check. */
function named(doc: Doc, written: string, near: number): string[] {
  // The 6 of "§ 13 Absatz 1 Nr. 3, 6" is within what the list began with.
  const lead = doc.text.slice(Math.max(0, near - CONTEXT), near);
  const outer = /§\s(\d+\w?(?:\sAbs\S+\s\d+)?)\s(?:Nr\.|Nummer)\s(?:\d+,?\s|und\s|bis\s)*$/.exec(lead)?.[1] ?? '';
  const wanted = `.${numbersIn(`${outer} ${written}`).join('.')}`;
  let home = '';
  const open: { level: number; address: string }[] = [];
  const found = doc.blocks.flatMap(({ label, level, start }) => {
    if (!label) return [];
    while ((open.at(-1)?.level ?? -1) >= level) open.pop();
    const own = numbersIn(label);
    const address = `${own.length > 1 ? '' : (open.at(-1)?.address ?? '')}.${own.join('.')}`;
    open.push({ level, address });
    if (start <= near) home = address;
    const distance = address === wanted ? 0 : Math.abs(start - near);
    return address.endsWith(wanted) ? [{ address, start, distance }] : [];
  });
  const isAway = ({ address }: { address: string }) =>
    Number(!`${home}.`.startsWith(`${address.slice(0, -wanted.length)}.`));
  const nearest = found.sort((a, b) => isAway(a) - isAway(b) || a.distance - b.distance).slice(0, MAX_TARGETS);
  const shown = nearest.map(({ address, start }) => `[${address.slice(1)}] ${doc.text.slice(start, start + CONTEXT)}`);
  return shown.length > 0 ? shown.map(oneLine) : ['no block has this number'];
}

/** Where the old version has the reference: in the edits that touch it, or else where its words recur. */
function formerly({ old, new: now, matches, moves }: Comparison, reference: Reference): Span {
  const holds = (span: Span) => span.start <= reference.start && reference.end <= span.end;
  const sentence = moves.find((move) => move.level === 'sentence' && holds(move.new));
  const match = matches.find((found) => found.new.includes(blockAt(now, reference.start)));
  const edits = (sentence ?? match)?.changes ?? [];
  const touching = edits.filter((edit) => edit.newStart < reference.end && reference.start < edit.newEnd);
  const [first, last] = [touching[0], touching.at(-1)];
  if (first && last) {
    const [lead, tail] = [first.newStart - reference.start, reference.end - last.newEnd];
    return { start: first.oldStart - Math.max(0, lead), end: last.oldEnd + Math.max(0, tail) };
  }
  const earlier = edits.filter((edit) => edit.newEnd <= reference.start).at(-1);
  const [oldFrom, newFrom] = [
    earlier?.oldEnd ?? sentence?.old.start ?? old.blocks[match?.old[0] ?? 0]?.bodyStart ?? 0,
    earlier?.newEnd ?? sentence?.new.start ?? now.blocks[match?.new[0] ?? 0]?.bodyStart ?? 0,
  ];
  const written = now.text.slice(reference.start, reference.end);
  let start = old.text.indexOf(written, oldFrom);
  for (const _ of now.text.slice(newFrom, reference.start).split(written).slice(1)) {
    start = old.text.indexOf(written, start + written.length);
  }
  return start < 0 ? { start: oldFrom, end: oldFrom } : { start, end: start + written.length };
}

function alarm(name: string, comparison: Comparison, reference: Reference): Entry {
  const { old, new: now } = comparison;
  const { status, shouldBe, start, end } = reference;
  const before = formerly(comparison, reference);
  const [was, is] = [old.text.slice(before.start, before.end), now.text.slice(start, end)];
  const targets = (title: string, found: string[]) => found.map((target) => `${title}: ${target}`);
  return {
    id: `${name}@${start}`,
    lines: [
      `${status} “${oneLine(is)}”${shouldBe === null ? '' : `, should be “${oneLine(shouldBe)}”`}`,
      `old: ${inContext(old, before)}`,
      `new: ${inContext(now, reference)}`,
      ...targets('it named', named(old, was, before.start)),
      ...targets('it now names', named(now, is, start)),
      ...(shouldBe === null ? [] : targets('the correction names', named(now, shouldBe, start))),
    ],
  };
}

function weighty(name: string, comparison: Comparison): Entry[] {
  const { matches, moves } = comparison;
  const edits = [...matches, ...moves.filter(({ level }) => level === 'sentence')].flatMap(({ changes }) => changes);
  return edits
    .filter(({ about }) => WEIGHTY.includes(about))
    .map((edit) => ({
      id: `${name}@${edit.oldStart}:${edit.newStart}`,
      lines: [
        edit.about,
        `old: ${inContext(comparison.old, spanOf(edit, 'old'))}`,
        `new: ${inContext(comparison.new, spanOf(edit, 'new'))}`,
      ],
    }));
}

function print(title: string, entries: Entry[]): void {
  console.log(`# ${title}\n`);
  for (const { id, lines } of entries) console.log(`${id} ${lines.join('\n  ')}\n`);
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    seed: { type: 'string', default: '1' },
    sample: { type: 'string', default: '100' },
    merges: { type: 'boolean' },
    only: { type: 'string', default: '' },
    help: { type: 'boolean', short: 'h' },
  },
});
const hasPairs = hasCorpus || positionals.length > 0;
if (values.help || !/^\d+$/.test(values.sample) || positionals.length % 2 === 1 || !hasPairs) {
  console.error(hasPairs ? USAGE : '../shared/corpus is missing');
  process.exit(values.help ? 0 : 1);
}

const sides = () =>
  realMerges().flatMap(({ slug, texts }) =>
    (['ours', 'theirs'] as const).map((side) => ({ slug: `${slug}/${side}`, old: texts.base, new: texts[side] })),
  );
const read = (path: string) => (path.endsWith('.docx') ? readDocx(readFileSync(path)) : readFileSync(path, 'utf8'));
const given = positionals.flatMap((path, at) => {
  const old = positionals[at - 1];
  return old && at % 2 === 1 ? [{ slug: path.split(sep).slice(-2).join('/'), old: read(old), new: read(path) }] : [];
});
const pairs = given.length > 0 ? given : values.merges ? sides() : realPairs();
const [alarms, edits]: [Entry[], Entry[]] = [[], []];
for (const pair of pairs.filter(({ slug }) => new RegExp(values.only).test(slug))) {
  const comparison = compare(pair.old, pair.new);
  const raised = comparison.references.filter(({ status }) => status === 'stale' || status === 'dangling');
  alarms.push(...raised.map((reference) => alarm(pair.slug, comparison, reference)));
  edits.push(...weighty(pair.slug, comparison));
}
// Drawn by a digest of the id, so that most of a sample stays in it when other edits come or go.
const drawn = edits.map(({ id }) => digest(values.seed, id));
const sample = new Set([...drawn].sort().slice(0, Number(values.sample)));
print(`All ${alarms.length} stale and dangling references`, alarms);
print(
  `${sample.size} of ${edits.length} weighty edits`,
  edits.filter((_, index) => sample.has(drawn[index] ?? '')),
);
