// git apply and GNU patch, given our patches: on the text that each was made from, and on one that has drifted.

import { applyPatch, createPatch } from 'anchorline';
import { files, sample } from '../support/edits.mjs';
import { appliedBy, filePairs, GIT_APPLY, GNU_PATCH } from '../support/tools.mjs';

function inputs() {
  const exact = [['a\n', ''], ['', 'a'], ...sample(filePairs, 120)].map(([old, edited]) => [old, edited, old]);
  return [...exact, ...sample(files, 250)]
    .map(([old, edited, text], index) => ({
      text,
      patch: createPatch(old, edited, { context: (index + 3) % 4 }),
      drifted: text !== old,
    }))
    .filter(({ patch }) => patch !== '');
}

function anchorline({ text, patch }) {
  try {
    return applyPatch(text, patch);
  } catch (error) {
    if (error.code !== 'patch-mismatch') throw error;
    return null;
  }
}

function hunksOf(patch) {
  const hunks = [...patch.matchAll(/^@@ -(\d+).*\n((?:[-+ \\][^\n]*\n)+)/gm)];
  return hunks.map(([, start, body]) => {
    const lines = body.split('\n').filter((line) => /^[-+ ]/.test(line));
    const signs = lines.map((line) => line[0]).join('');
    const old = lines.filter((line) => line[0] !== '+').map((line) => line.slice(1));
    return { start: Number(start), old, leading: signs.search(/[-+]/), trailing: signs.match(/ *$/)[0].length };
  });
}

const linesOf = (text) => (text === '' ? [] : text.replace(/\n$/, '').split('\n'));
const placesOf = ({ old }, lines) => [...lines.keys()].filter((at) => old.every((line, n) => lines[at + n] === line));
const isUnterminated = (text) => text !== '' && !text.endsWith('\n');
const addsPastEnd = ({ input: { text, patch } }) =>
  hunksOf(patch).some(({ start, old }) => old.length === 0 && start > linesOf(text).length);

const traits = {
  weRefuse: ({ anchorline }) => anchorline === null,
  toolRefuses: ({ reference }) => reference === null,
  bothApply: ({ anchorline, reference }) => anchorline !== null && reference !== null,
  addsPastEnd,
  lacksFinalLineEnd: ({ input }) => isUnterminated(input.text) || input.patch.includes('\n\\ No newline'),
  contextIsUneven: ({ input }) => hunksOf(input.patch).some(({ leading, trailing }) => leading !== trailing),
  addsAtAnEdge: ({ input }) =>
    hunksOf(input.patch).some(
      ({ old, leading, trailing }) => old.length > 0 && (old.length === leading || old.length === trailing),
    ),
  hasNoContext: ({ input }) => hunksOf(input.patch).every(({ leading, trailing }) => leading + trailing === 0),
  aHunkHasShifted: ({ input }) =>
    hunksOf(input.patch).some((hunk) => !placesOf(hunk, linesOf(input.text)).includes(hunk.start - 1)),
  aHunkFitsTwice: ({ input }) => hunksOf(input.patch).some((hunk) => placesOf(hunk, linesOf(input.text)).length > 1),
  textHasDrifted: ({ input }) => input.drifted,
};

export const [gitApply, gnuPatch] = [GIT_APPLY, GNU_PATCH].map((tool) => ({
  inputs,
  anchorline,
  reference: (cases) => cases.map(({ text, patch }) => appliedBy(tool, 'file', text, patch)),
  traits,
}));
