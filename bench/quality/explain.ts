// Misses, false moves and unjudged moves, written out to be read.
import type { Span } from 'anchorline';
import type { Pair } from '../workloads.js';
import type { Layout } from './generator/render.js';
import { overlap, type Reading } from './readers.js';
import { identify, type RealScore } from './real.js';
import type { Score, Site } from './score.js';

const SIDES = ['old', 'new'] as const;
const QUOTED_CHARACTERS = 300;
/** A judge reads nearly all of a move. */
const JUDGED_CHARACTERS = 1200;
const NEIGHBOURS = 2;
/** A section that was missed has a match for every block, and the first few tell the story. */
const SHOWN_MATCHES = 6;

function quote(text: string, { start, end }: Span, limit = QUOTED_CHARACTERS): string {
  const flat = text.slice(start, end).replace(/\s*\n\s*/g, '⏎');
  return flat.length <= limit ? flat : `${flat.slice(0, limit / 2)} […] ${flat.slice(-limit / 2)}`;
}

const range = (spans: Span[]) => spans.map(({ start, end }) => `${start}-${end}`).join(',') || '-';

function describe(title: string, site: Site, texts: Pair, reading: Reading): string {
  const touches = (other: Site) => SIDES.some((side) => other[side].some((a) => site[side].some((b) => overlap(a, b))));
  const moves = reading.moves.map((move) => ({ what: `${move.level} move`, old: [move.old], new: [move.new] }));
  const matches = reading.matches.map((match) => ({
    ...match,
    what: `${match.kind}${match.moved ? ' moved' : ''}${match.renumbered ? ' renumbered' : ''}`,
  }));
  const said = [...moves.filter(touches), ...matches.filter(touches).slice(0, SHOWN_MATCHES)];
  return [
    title,
    ...SIDES.flatMap((side) => site[side].map((span) => `  ${side} ${range([span])}: ${quote(texts[side], span)}`)),
    `  reported: ${said.map((item) => `${item.what} ${range(item.old)} > ${range(item.new)}`).join('; ')}`,
  ].join('\n');
}

export function layoutName({ form, width, hanging }: Layout): string {
  return `${form}${width ?? ''}${hanging && width && form !== 'markdown' ? ' hanging' : ''}`;
}

export function generatedFaults({ test, texts, reading, planted, falseMoves }: Score): string[] {
  const { old, new: revised } = test.layouts;
  const where = `${test.name} [${old.numbering}, ${layoutName(old)} > ${layoutName(revised)}]`;
  return [
    ...planted
      .filter(({ found }) => !found)
      .map((miss) => describe(`MISS ${miss.measure}: ${where}`, miss, texts, reading)),
    ...falseMoves.map((move) =>
      describe(`FALSE ${move.cause}: ${where}`, { old: [move.old], new: [move.new] }, texts, reading),
    ),
  ];
}

export function realFaults({ pair, reading, listed, reported }: RealScore): string[] {
  const show = (title: string, move: { old: Span; new: Span }) =>
    describe(`${title}: ${pair.slug}`, { old: [move.old], new: [move.new] }, pair, reading);
  return [
    ...listed.filter(({ found }) => !found).map((miss) => show('MISS real', miss)),
    ...reported.flatMap((move) =>
      move.verdict?.verdict === 'wrong' ? show(`FALSE real (${move.verdict.reason})`, move) : [],
    ),
  ];
}

/** The span among its neighbours. Paragraphs are cut at blank lines, so that a judge needn't trust the engine's. */
function inContext(text: string, span: Span): string[] {
  const paragraphs = (part: string) => part.split(/\n\s*\n/).filter((paragraph) => paragraph.trim());
  const line = (paragraph: string) => `      ${quote(paragraph.trim(), { start: 0, end: paragraph.length })}`;
  const heading = text
    .slice(0, span.start)
    .match(/^#+ .*(?=\n)/gm)
    ?.at(-1);
  return [
    `    under ${heading ?? 'no heading'}`,
    ...paragraphs(text.slice(0, span.start)).slice(-NEIGHBOURS).map(line),
    `    > ${quote(text, span, JUDGED_CHARACTERS)}`,
    ...paragraphs(text.slice(span.end)).slice(0, NEIGHBOURS).map(line),
  ];
}

/** Each begins with the line to complete and add to the verdicts. */
export function unjudgedMoves({ pair, reported }: RealScore): string[] {
  return reported
    .filter(({ verdict }) => !verdict)
    .map((move) =>
      [
        JSON.stringify({ ...identify(pair.slug, move), verdict: '', reason: '' }),
        ...SIDES.flatMap((side) => [`  ${side}:`, ...inContext(pair[side], move[side])]),
      ].join('\n'),
    );
}
