// The test contract, whose right answers are known.
import { readFileSync } from 'node:fs';

export const contractFile = (name) => readFileSync(new URL(`../fixtures/contract/${name}`, import.meta.url));

/** One version's Markdown. */
export const contract = (version) => contractFile(`${version}.md`).toString();
