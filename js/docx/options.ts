// Checks on what callers pass to the Word functions.

import {
  type Check,
  fileBytes,
  flag,
  list,
  object,
  oneOf,
  optional,
  phrase,
  reject,
  typeTag,
} from '../base/arguments.js';
import { compareChecks } from '../calls/compare.js';
import { offset, whole } from '../calls/shapes.js';
import type { EditDocxOptions, MergeDocxOptions, ReadDocxOptions, RedlineOptions, ReviewDecisions } from './types.js';

/** A Word file's dates have years of four digits. */
const MAX_YEAR = 9999;
const DAY_MINUTES = 24 * 60;
const MAX_INDEX = 2 ** 31 - 1;

function checkDate(name: string, value: unknown): Date {
  const year = typeTag(value) === 'Date' ? (value as Date).getUTCFullYear() : Number.NaN;
  return year >= 1 && year <= MAX_YEAR
    ? (value as Date)
    : reject(name, `a valid Date, in the years 1 to ${MAX_YEAR}`, value);
}

function listOf<T>(check: Check<T>): Check<T[]> {
  return (name, value) => Array.from(list(name, value), (item, at) => check(`${name}[${at}]`, item));
}

/** Options that are left out are none. */
function options<T extends object>(check: Check<T>): (value: unknown) => Partial<T> {
  return (value) => (value === undefined ? {} : check('options', value));
}

const index: Check<number> = (name, value) => whole(name, value, 0, MAX_INDEX);
const timeChecks = {
  date: checkDate,
  utcOffset: (name: string, value: unknown) => whole(name, value, -DAY_MINUTES, DAY_MINUTES),
};
const checkDecisions = optional({ accepted: listOf(index), rejected: listOf(index) });
const selection = (name: string, value: unknown) =>
  value === 'all'
    ? value
    : Array.isArray(value)
      ? listOf(phrase)(name, value)
      : reject(name, "a list of ids, or 'all'", value);

export const checkReadOptions = options(
  optional<ReadDocxOptions>({ tracked: oneOf('accept', 'reject'), pictures: flag }),
);

export const checkRedlineOptions = options(
  optional<RedlineOptions>({
    author: phrase,
    ...timeChecks,
    existing: oneOf('accept', 'keep'),
    decisions: checkDecisions,
    ...compareChecks,
  }),
);

export const checkReviewDecisions = optional<ReviewDecisions>({ accept: selection, reject: selection });

export function checkEditOptions(value: unknown, revised: string): EditDocxOptions {
  const comment = (name: string, value: unknown) => {
    const given = object(name, value);
    const start = offset(`${name}.start`, given.start, revised, 0, revised.length);
    const end = offset(`${name}.end`, given.end, revised, start, revised.length);
    return { start, end, text: phrase(`${name}.text`, given.text) };
  };
  return options(
    optional<EditDocxOptions>({ author: phrase, ...timeChecks, comments: listOf(comment), ...compareChecks }),
  )(value);
}

export const checkVersions = listOf((name, value) => {
  const { bytes, author } = object(name, value);
  return { bytes: fileBytes(`${name}.bytes`, bytes), author: phrase(`${name}.author`, author) };
});

export const checkMergeOptions = options(
  optional<MergeDocxOptions>({
    ...timeChecks,
    choices: listOf((name, value) => (value == null ? null : index(name, value))),
  }),
);
