// Each check takes `{ before, after, redline }`, three files as bytes, and lists the redline's faults.

import { outline } from './outline.mjs';
import { descendants, WordFile } from './package.mjs';
import { libreOfficeLines, pandocLines, validatorErrors } from './programs.mjs';
import { resolved } from './resolve.mjs';
import { brokenRules, isRevision } from './rules.mjs';

/** Characters to show on either side of a difference. */
const CONTEXT = 90;

function firstDifference(actual, expected, describe = () => '') {
  const line = Array.from({ length: Math.max(actual.length, expected.length) }).findIndex(
    (_, index) => actual[index] !== expected[index],
  );
  if (line < 0) return undefined;
  const [got, wanted] = [actual, expected].map((lines) => lines.slice(line, line + 3).join('⏎'));
  let at = 0;
  while (at < got.length && got[at] === wanted[at]) at++;
  const near = (text) => JSON.stringify(text.slice(Math.max(0, at - CONTEXT), at + CONTEXT));
  return `line ${line + 1}${describe(line)} is\n      ${near(got)}, not\n      ${near(wanted)}`;
}

/** Accepted, the redline must read as the new file does, and rejected as the old, once their own changes are accepted. */
function bothWays(read, differ = firstDifference) {
  return async ({ before, after, redline }) => {
    const sides = Object.entries({ accept: after, reject: before }).map(async ([verdict, input]) => {
      const difference = differ(...(await Promise.all([read(redline, verdict), read(input, 'accept')])));
      return difference ? [`${verdict}: ${difference}`] : [];
    });
    return (await Promise.all(sides)).flat();
  };
}

function outlineDifference(actual, expected) {
  const column = (name) => [actual, expected].map((lines) => lines.map((line) => line[name]));
  const place = (line) => ` (${actual[line].text.slice(0, CONTEXT / 2)}), in its formatting,`;
  return firstDifference(...column('text')) ?? firstDifference(...column('format'), place);
}

/** Where pandoc takes out a paragraph mark it puts in a space, so the redline may have spaces that an input lacks. */
function pandocDifference(actual, expected) {
  const hasOnlyMoreSpaces = (line, wanted = '') => {
    let at = 0;
    for (const character of line) {
      if (wanted.startsWith(character, at)) at += character.length;
      else if (character !== ' ') return false;
    }
    return at === wanted.length;
  };
  const forgiven = actual.map((line, index) => (hasOnlyMoreSpaces(line, expected[index]) ? expected[index] : line));
  return firstDifference(forgiven, expected);
}

const without = (faults, excused) => [...new Set(faults)].filter((fault) => !excused.includes(fault));

/** Parts that must take in what deleted content needs. */
const REGISTRY = /\.rels$|^\[Content_Types\]\.xml$/;

function rewrittenParts({ after, redline }) {
  const [input, output] = [after, redline].map((bytes) => new WordFile(bytes));
  const hasRevisions = (file, part) => descendants(file.root(part)).some(isRevision);
  const isExcused = (part) => {
    if (input.stories().includes(part)) return hasRevisions(input, part) || hasRevisions(output, part);
    if (!REGISTRY.test(part) && !['styles', 'numbering'].some((type) => input.partOfType(type) === part)) return false;
    return hasRevisions(input, part) || descendants(output.root(part)).length > descendants(input.root(part)).length;
  };
  return [...input.parts].flatMap(([part, bytes]) => {
    if (!output.parts.has(part)) return [`${part} is missing`];
    return Buffer.compare(bytes, output.parts.get(part)) === 0 || isExcused(part) ? [] : [`${part} was rewritten`];
  });
}

export const CHECKS = {
  xml: bothWays((bytes, verdict) => outline(resolved(bytes, verdict)), outlineDifference),
  rules({ before, after, redline }) {
    const faults = brokenRules(new WordFile(redline));
    return faults.length > 0
      ? without(
          faults,
          [before, after].flatMap((input) => brokenRules(new WordFile(input))),
        )
      : [];
  },
  parts: rewrittenParts,
  pandoc: bothWays(pandocLines, pandocDifference),
  libreoffice: bothWays(libreOfficeLines),
  async validator({ before, after, redline }) {
    const errors = await validatorErrors(redline);
    return errors.length > 0 ? without(errors, (await Promise.all([before, after].map(validatorErrors))).flat()) : [];
  },
};

/** The faults that one check finds in many redlines, each under its case's name. */
export async function faultsIn(cases, check) {
  const lists = cases.map(async (each) => {
    const faults = await (async () => CHECKS[check](each))().catch((error) => [`unreadable: ${error.message}`]);
    return faults.map((fault) => `${each.name} [${check}] ${fault}`);
  });
  return (await Promise.all(lists)).flat();
}
