// Each check takes `{ before, after, redline }`, three files as bytes, and lists the redline's faults.
// `inputs` are any other files that went into it. With no `after`, only rejecting is judged.

import { lostAuthors, lostComments } from './credit.mjs';
import { outline } from './outline.mjs';
import { child, descendants, WordFile } from './package.mjs';
import { libreOfficeLines, newLibreOfficeLines, pandocLines, validatorErrors } from './programs.mjs';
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
function bothWays(read, differ = (actual, expected) => firstDifference(actual, expected)) {
  return async ({ before, after, redline, isWording }) => {
    const sides = Object.entries({ accept: after, reject: before }).map(async ([verdict, input]) => {
      if (!input) return [];
      const [actual, expected] = await Promise.all([read(redline, verdict), read(input, 'accept')]);
      const difference = differ(actual, expected, isWording && verdict === 'accept');
      return difference ? [`${verdict}: ${difference}`] : [];
    });
    return (await Promise.all(sides)).flat();
  };
}

function outlineDifference(actual, expected, isWording) {
  const column = (name) => [actual, expected].map((lines) => lines.map((line) => line[name]));
  const place = (line) => ` (${actual[line].text.slice(0, CONTEXT / 2)}), in its formatting,`;
  return firstDifference(...column('text')) ?? (!isWording && firstDifference(...column('format'), place));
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

const inputsOf = ({ before, after = before, inputs = [], kept = [] }) => [before, after, ...inputs, ...kept];

/** Parts that must take in what deleted content needs. */
const REGISTRY = /\.rels$|^\[Content_Types\]\.xml$/;

function rewrittenParts({ after, redline }) {
  const [input, output] = [after, redline].map((bytes) => new WordFile(bytes));
  const hasRevisions = (file, part) => descendants(file.root(part)).some(isRevision);
  const isExcused = (part) => {
    if (input.stories().includes(part)) return hasRevisions(input, part) || hasRevisions(output, part);
    // It would hide the changes.
    if (input.partOfType('settings') === part) return Boolean(child(input.root(part), 'w:revisionView'));
    if (!REGISTRY.test(part) && !['styles', 'numbering'].some((type) => input.partOfType(type) === part)) return false;
    return hasRevisions(input, part) || descendants(output.root(part)).length > descendants(input.root(part)).length;
  };
  return [...input.parts].flatMap(([part, bytes]) => {
    if (!output.parts.has(part)) return [`${part} is missing`];
    return Buffer.compare(bytes, output.parts.get(part)) === 0 || isExcused(part) ? [] : [`${part} was rewritten`];
  });
}

/** Java and LibreOffice from 24.8.2 refuse a stored entry whose CRC and sizes are not in its local header. */
function unsizedEntries({ redline }) {
  const zip = Buffer.from(redline);
  const faults = [];
  let at = zip.readUInt32LE(zip.lastIndexOf('PK\x05\x06') + 16);
  while (zip.toString('latin1', at, at + 4) === 'PK\x01\x02') {
    const [name, extra, comment] = [28, 30, 32].map((offset) => zip.readUInt16LE(at + offset));
    const local = zip.subarray(zip.readUInt32LE(at + 42));
    const [isStored, hasDescriptor] = [zip.readUInt16LE(at + 10) === 0, local[6] & 8];
    if (isStored && (hasDescriptor || !local.subarray(14, 26).equals(zip.subarray(at + 16, at + 28)))) {
      faults.push(`${zip.toString('utf8', at + 46, at + 46 + name)} is stored without its sizes`);
    }
    at += 46 + name + extra + comment;
  }
  return faults;
}

export const CHECKS = {
  xml: bothWays((bytes, verdict) => outline(resolved(bytes, verdict)), outlineDifference),
  rules(each) {
    const faults = brokenRules(new WordFile(each.redline));
    return faults.length > 0
      ? without(
          faults,
          inputsOf(each).flatMap((input) => brokenRules(new WordFile(input))),
        )
      : [];
  },
  parts: rewrittenParts,
  zip: unsizedEntries,
  authors: lostAuthors,
  comments: lostComments,
  pandoc: bothWays(pandocLines, pandocDifference),
  libreoffice: bothWays(libreOfficeLines),
  'libreoffice-new': bothWays(newLibreOfficeLines),
  async validator(each) {
    const errors = await validatorErrors(each.redline);
    return errors.length > 0
      ? without(errors, (await Promise.all(inputsOf(each).map((input) => validatorErrors(input)))).flat())
      : [];
  },
};

/** The faults that one check finds in many redlines, each under its case's name. */
export async function faultsIn(cases, check) {
  const lists = cases.map(async (each) => {
    if (each.error) return [`${each.name} throws: ${each.error.message}`];
    const faults = await (async () => CHECKS[check](each))().catch((error) => [`unreadable: ${error.message}`]);
    return faults.map((fault) => `${each.name} [${check}] ${fault}`);
  });
  return (await Promise.all(lists)).flat();
}
