// Gives each role a file, since a drop has no useful order.
import { datesIn, mayBeVersionOrDate, undated } from './name-dates.js';
import type { Role } from './slot.js';

/** Files that were copied or unpacked together differ by less. */
const MIN_AGE_GAP_MS = 60_000;

/** A name with none of these words stands between them. */
const STAGES = {
  early: ['sent', 'draft', 'first', 'initial', 'previous', 'prior', 'template'],
  late: [
    'returned',
    'received',
    'reply',
    'comments',
    'markup',
    'redline',
    'tracked',
    'edited',
    'edits',
    'amended',
    'updated',
    'second',
    'latest',
    'final',
    'signed',
    'executed',
  ],
};

const stem = (file: File) => file.name.replace(/\.[a-z]+$/i, '').toLowerCase();
const hasWord = (file: File, words: readonly string[]) =>
  stem(file)
    .split(/[^\p{Script=Latin}\p{M}]/u)
    .some((word) => words.includes(word));

/** The number after one of these words in each name, or NaN. */
function numbersAfter(words: string, files: readonly File[]): number[] {
  const pattern = new RegExp(`(?<![a-z])(?:${words})[ ._-]?(\\d+)(?:\\.(\\d+))?`);
  const found = files.map((file) => pattern.exec(undated(stem(file))));
  return found.map((own) => Number(own?.[1]) + Number(own?.[2] ?? 0) / 1000);
}

/** The index of the lowest rank, unless two share it or one is NaN. */
function firstOf(ranks: readonly number[]): number | undefined {
  const at = ranks.indexOf(Math.min(...ranks));
  return at >= 0 && at === ranks.lastIndexOf(Math.min(...ranks)) ? at : undefined;
}

/** A rank for each file, the earliest lowest, and for a guess what it is from. */
type Clue = (files: readonly File[]) => { ranks: number[]; guess?: string | undefined } | undefined;

const NAMES = 'the names';

/** From the surest to the least sure. */
const CLUES: Clue[] = [
  // "v9" and "v10", or else "28 Nov" and "3 Dec", or else "draft 2" and "draft 3".
  (files) => {
    const dates = datesIn(files.map(stem));
    // These come after the date, since "draft 28 Nov" is no 28th draft.
    const counted = ['ver|version', 'rev|revision', 'draft', 'round'].map((words) => numbersAfter(words, files));
    const all = [numbersAfter('v', files), dates?.ranks ?? [], ...counted];
    const [ranks, ...others] = all.filter((own) => firstOf(own) !== undefined);
    if (!ranks) return undefined;
    const isDisputed = others.some((own) => firstOf(own) !== firstOf(ranks));
    const isVague = ranks === dates?.ranks ? !dates.hasYears : files.some((file) => mayBeVersionOrDate(stem(file)));
    return { ranks, guess: isDisputed || isVague ? NAMES : undefined };
  },
  // "sent" and "returned".
  (files) => ({
    ranks: files.map((file) => Number(hasWord(file, STAGES.late)) - Number(hasWord(file, STAGES.early))),
    guess: NAMES,
  }),
  // "lease" and "lease (1)", or "lease 2" and "lease 3".
  (files) => {
    const [first = '', ...others] = files.map((file) => stem(file).replace(/\d+(?=\D*$)/, ''));
    const isSeries = others.every((other) => other.startsWith(first)) && new Set(files.map(stem)).size === files.length;
    return isSeries ? { ranks: [...files.keys()], guess: NAMES } : undefined;
  },
  (files) => {
    const first = Math.min(...files.map((file) => file.lastModified));
    return {
      ranks: files.map((file) => Math.floor((file.lastModified - first) / MIN_AGE_GAP_MS)),
      guess: 'when the files were saved',
    };
  },
];

/** From the earliest, by the first clue that tells which that is, or else by name. */
function byAge(files: readonly File[]): { files: File[]; guess: string | undefined } {
  const named = [...files].sort((a, b) => stem(a).localeCompare(stem(b), 'en', { numeric: true }));
  for (const clue of CLUES) {
    const { ranks = [], guess } = clue(named) ?? {};
    if (firstOf(ranks) === undefined) continue;
    const rankOf = (file: File) => ranks[named.indexOf(file)] ?? 0;
    return { files: [...named].sort((a, b) => rankOf(a) - rankOf(b)), guess };
  }
  return { files: named, guess: 'the alphabet' };
}

/** A name with one of a role's words takes that role, and the rest go by age. `guess` is what a doubtful order is from. */
export function inRoleOrder(
  files: readonly File[],
  roles: readonly (Role | undefined)[],
): { files: File[]; guess: string | undefined } {
  const rest = [...files];
  const named = roles.map((role) => {
    const [match, rival] = rest.filter((file) => hasWord(file, role?.words ?? []));
    return match && !rival ? rest.splice(rest.indexOf(match), 1)[0] : undefined;
  });
  const [onlyNamed, another] = named.filter((file) => file !== undefined);
  const all = byAge(files);
  const [isNamedFirst, isEarliest] = [onlyNamed === named[0], onlyNamed === all.files[0]];
  // One word does not outweigh a sure order: in "Old Street v2" beside "v1", it is no role.
  if (onlyNamed && !another && !all.guess && isNamedFirst !== isEarliest) return { ...all, guess: NAMES };
  const { files: aged, guess } = byAge(rest);
  const matters = rest.length > 1 && roles.some((role, index) => !named[index] && role && !role.isPeer);
  return { files: named.flatMap((file) => file ?? aged.shift() ?? []), guess: matters ? guess : undefined };
}
