// The dates in files' names, and how to tell them from versions. Names are in lower case, without their extension.

interface Day {
  year?: number | undefined;
  month: number;
  day: number;
}

/** Near enough to order by. */
const DAYS = { month: 31, year: 12 * 31 };

/** Figures that can only be a date, even after "v" or "draft". */
const FULL_DATE = /(?<!\d)(?:(?:19|20)\d\d([-._ ]?)\d\d\1\d\d|\d\d?([-._ ])\d\d?\2(?:19|20)\d\d)(?!\d)/;
/** In a name with no full date, "v1.10.12" is a version and no day in October. */
const DOTTED_VERSION = /(?<![a-z])(?:v|ver|version|rev|revision)[ ._-]?\d+(?:\.\d+)+/;
/** Figures that may be a version or a date, as in "v28.11.30", "v281130" or "rev 12-2030". */
const VERSION_OR_DATE =
  /(?<![a-z])(?:v|ver|version|rev|revision|draft|round)[ ._-]?(?:\d{6}|\d\d[-._](?:\d\d[-._]|19|20)\d\d)/;

/** A sign stands for the date, so that the time in "v2030-11-28 1700" does not become the version. */
export const undated = (name: string) => name.replace(FULL_DATE, '#');

export const mayBeVersionOrDate = (name: string) => VERSION_OR_DATE.test(undated(name));

const wordsOf = (name: string): string[] => name.toLowerCase().match(/\p{L}+|\d+/gu) ?? [];

/** In English and the user's own languages, whole and cut short. */
function monthsByName(): Map<string, number> {
  const months = new Map([['sept', 9]]);
  for (const language of [...navigator.languages, 'en']) {
    for (const month of ['long', 'short'] as const) {
      // Some systems name a language as in "en-US@posix", which Intl refuses.
      const { format } = new Intl.DateTimeFormat(language.replace(/[@.].*/, ''), { month, calendar: 'gregory' });
      for (let at = 0; at < 12; at++) months.set(wordsOf(format(new Date(2030, at, 15))).join(' '), at + 1);
    }
  }
  return months;
}

/** "28 Nov", "November 28th 2030" or "Nov 2030". */
function spelled(name: string, months: Map<string, number>): Day | undefined {
  const words = wordsOf(name).filter((word) => !/^(?:st|nd|rd|th|of)$/.test(word));
  const at = words.findLastIndex((word) => months.has(word));
  const month = months.get(words[at] ?? '');
  const year = words.find((word) => /^(?:19|20)\d\d$/.test(word));
  const day = [words[at - 1], words[at + 1]].map(Number).find((number) => number <= DAYS.month);
  return month ? { year: year ? Number(year) : undefined, month, day: day ?? 1 } : undefined;
}

const YEAR_FIRST = /(?<!\d)(?<year>(?:19|20)\d\d)[-._ ]?(?<month>\d\d)[-._ ]?(?<day>\d\d)/;
const YEAR_LAST = [
  /(?<!\d)(?<day>\d\d?)[-._ ](?<month>\d\d?)[-._ ](?<year>\d\d(?:\d\d)?)(?!\d)/,
  /(?<!\d)(?<month>\d\d?)[-._ ](?<day>\d\d?)[-._ ](?<year>\d\d(?:\d\d)?)(?!\d)/,
];

function numeric(name: string, pattern: RegExp): Day | undefined {
  const [year = 0, month = 0, day = 0] = ['year', 'month', 'day'].map((part) =>
    Number(pattern.exec(name)?.groups?.[part]),
  );
  return month <= 12 && day <= DAYS.month ? { year: year < 100 ? 2000 + year : year, month, day } : undefined;
}

/** Without years, the dates are taken to lie close together: "3 Jan" follows "28 Dec". */
function counted(dates: readonly Day[]): number[] {
  const days = dates.map(({ month, day }) => month * DAYS.month + day);
  if (dates.every(({ year }) => year !== undefined))
    return dates.map(({ year = 0 }, at) => year * DAYS.year + (days[at] ?? 0));
  return days.map((day) => (Math.max(...days) - day > DAYS.year / 2 ? day + DAYS.year : day));
}

/**
 * A number for each name that grows with its date, and whether all have a year. Undefined unless each name has a date,
 * and if the order depends on whether the day or the month is written first.
 */
export function datesIn(names: readonly string[]): { ranks: number[]; hasYears: boolean } | undefined {
  const months = monthsByName();
  const dated = names.map((name) => FULL_DATE.exec(name)?.[0] ?? name.replace(DOTTED_VERSION, ''));
  const readers = YEAR_LAST.map(
    (pattern) => (name: string) => spelled(name, months) ?? numeric(name, YEAR_FIRST) ?? numeric(name, pattern),
  );
  const readings = readers
    .map((read) => dated.flatMap((name) => read(name) ?? []))
    .filter((dates) => dates.length === names.length);
  const [dates] = readings;
  const orders = new Set(
    readings.map(counted).map((ranks) => ranks.map((rank) => ranks.filter((other) => other < rank).length).join()),
  );
  return dates && orders.size === 1
    ? { ranks: counted(dates), hasYears: dates.every(({ year }) => year !== undefined) }
    : undefined;
}
