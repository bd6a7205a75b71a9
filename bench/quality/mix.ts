// The fixed mix of generated cases. docs/quality.md publishes it.
import { readFileSync } from 'node:fs';
import { type Random, seeded } from '../random.js';
import { realPairs } from './corpus.js';
import type { Language } from './generator/boilerplate.js';
import { type Case, generate, type Source } from './generator/case.js';
import { read } from './generator/read.js';

/** The seed that a release is judged on. */
export const GATE_SEED = 1;

const CONTRACT_CASES = 60;
const CORPUS_CASES: [Language, number][] = [
  ['en', 198],
  ['de', 60],
  ['fr', 22],
  ['zh', 40],
  ['ar', 40],
];
const SLUG_LANGUAGES: [Language, RegExp][] = [
  ['de', /^gesetze-/],
  ['fr', /-fr$/],
  ['zh', /-zh-/],
  ['ar', /-ar-/],
];
/** From the Arabic site, but not yet translated. */
const MISNAMED = 'react-ar-refs';

export interface NamedCase extends Case {
  /** The seed, the document and the case's number, which together rebuild it. */
  name: string;
}

export function streamFor(name: string): Random {
  return seeded([...name].reduce((total, character) => (Math.imul(total, 31) + character.charCodeAt(0)) | 0, 0));
}

/** Takes the sources in turn. Each case has a stream of its own, so that none depends on those before it. */
function cases(seed: number, sources: readonly Source[], count: number): NamedCase[] {
  return Array.from({ length: count }, (_, i) => {
    const source = sources[i % sources.length];
    if (!source) throw new Error('the corpus lacks one of the languages of the mix');
    const name = `${seed}/${source.name}/${i}`;
    return { name, ...generate(streamFor(name), source) };
  });
}

export function contractCases(seed: number): NamedCase[] {
  const text = readFileSync(new URL('../../tests/fixtures/contract/v1.md', import.meta.url), 'utf8');
  return cases(seed, [{ name: 'contract', language: 'en', model: read(text) }], CONTRACT_CASES);
}

export function corpusCases(seed: number): NamedCase[] {
  const pairs = realPairs().filter(({ slug }) => slug !== MISNAMED);
  const sources = pairs.map(
    (pair): Source => ({
      name: pair.slug,
      language: SLUG_LANGUAGES.find(([, pattern]) => pattern.test(pair.slug))?.[0] ?? 'en',
      model: read(pair.new),
    }),
  );
  return CORPUS_CASES.flatMap(([language, count]) =>
    cases(
      seed,
      sources.filter((source) => source.language === language),
      count,
    ),
  );
}
