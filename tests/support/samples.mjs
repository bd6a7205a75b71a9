// The fenced code blocks of the README and the docs.

import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';

const root = new URL('../../', import.meta.url);
const FENCED = /^( *)(`{3,}|~{3,}) *(\S*).*\n([\s\S]*?)^ *\2$/gm;

export const pages = [
  'README.md',
  ...readdirSync(new URL('docs', root), { recursive: true })
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];

export function samplesIn(markdown) {
  return [...markdown.matchAll(FENCED)].map(({ 1: indent, 3: language, 4: code, index }) => ({
    language,
    code: code.replace(new RegExp(`^${indent}`, 'gm'), ''),
    line: markdown.slice(0, index).split('\n').length,
  }));
}

export const allSamples = pages.flatMap((page) =>
  samplesIn(readFileSync(new URL(page, root), 'utf8')).map((sample) => ({
    ...sample,
    page,
    name: `${page}:${sample.line}`,
  })),
);

export const samplesOf = (...languages) => allSamples.filter(({ language }) => languages.includes(language));

/** A page's samples in one language. A test that asks for them, by literal arguments, undertakes to run them all. */
export function samples(page, language) {
  const found = samplesOf(language).filter((sample) => sample.page === page);
  assert.notEqual(found.length, 0, `${page} has no ${language} sample`);
  return found.map(({ code }) => code);
}
