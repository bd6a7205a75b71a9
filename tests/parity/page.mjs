// Makes docs/parity.md from the registry. Run this file to write the page.

import { readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

export const registry = JSON.parse(readFileSync(new URL('registry.json', import.meta.url), 'utf8'));
export const pageFile = new URL('../../docs/parity.md', import.meta.url);

const INTRODUCTION = `# Parity with reference tools

Where another tool sets the standard, the tests run it beside Anchorline on fixed and on seeded inputs. This page lists
every kind of difference that they find. It is made from \`tests/parity/registry.json\` by \`node tests/parity/page.mjs\`.

| Class | Meaning |
| --- | --- |
| accepted | Deliberate |
| tracked | A gap to close. The example shows the current result, and the reference's is the ideal one |
| non-goal | Out of scope |

An entry explains a difference that has all the traits in its \`when\`. Traits are predicates on the input and the two
results, defined beside each oracle in \`tests/parity\`. \`npm test -- parity\` fails on a difference that no entry explains,
on an entry that never occurs or that passes its share of the inputs, and on an example that is out of date.`;

/** Of a result with several parts, only those that differ. */
function shown(result, other) {
  if (typeof result !== 'object' || typeof other !== 'object' || !result || !other) return JSON.stringify(result);
  return JSON.stringify(Object.fromEntries(Object.entries(result).filter(([part, value]) => value !== other[part])));
}

function section({ id, class: kind, difference, reason, when, maxPercent, example }) {
  const { input, anchorline, reference } = example;
  const rows = [
    ...Object.entries(input).map(([name, value]) => [name, JSON.stringify(value)]),
    ['Anchorline', shown(anchorline, reference)],
    ['Reference', shown(reference, anchorline)],
  ];
  return [
    `### ${id} (${kind})`,
    `${difference} ${reason}`,
    `Bounds: ${when.map((trait) => `\`${trait}\``).join(', ')}; at most ${maxPercent}% of the inputs.`,
    ['```text', ...rows.map(([name, value]) => `${name.padEnd(12)}${value}`), '```'].join('\n'),
  ];
}

export function page() {
  const oracles = Object.values(registry.oracles).flatMap(({ title, method, entries }) => [
    `## ${title}`,
    method,
    ...entries.flatMap(section),
  ]);
  return `${[INTRODUCTION, ...oracles].join('\n\n')}\n`;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) writeFileSync(pageFile, page());
