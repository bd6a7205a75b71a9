// A revision that is no Word file, as tracked changes to the original, following the reviewer's decisions.
import { type Comparison, type Revision, resolve, revisions } from 'anchorline';
import type { Redline, RedlineOptions } from 'anchorline/docx';
import { engine } from '../shell/engine.js';

const STILL_TRACKED = 'Some changes that you accepted may still be tracked. Accept them in Word.';
const NOT_MADE =
  'Some changes that you accepted were not made: the file keeps what the revision cannot show, such as notes, headers and automatic numbers.';
const REWRITTEN =
  'What you rejected was put back as text, which may have changed its wording. Check the tracked changes in Word.';

export async function trackRewrite(
  original: Uint8Array,
  comparison: Comparison,
  { decisions = { accepted: [], rejected: [] }, existing: _, ...options }: RedlineOptions,
  signal: AbortSignal,
): Promise<Redline> {
  const edit = (revised: Comparison['new'] | string) => engine().editDocx(original, revised, options, { signal });
  // As a string, text may be recognised as the file's own, headers and notes included.
  const edited = await edit(comparison.new.format === 'text' ? comparison.new.text : comparison.new);
  if (decisions.accepted.length + decisions.rejected.length === 0) return edited;

  // Decisions apply between two Word files, so they are carried over to the edited one.
  const { author, date, utcOffset, ...settings } = options;
  const doc = await engine().readDocx(edited.bytes, { signal });
  const carry = carrier(
    revisions(comparison),
    revisions(await engine().compare(comparison.old, doc, settings, { signal })),
  );
  const [accepted, rejected] = [carry(decisions.accepted), carry(decisions.rejected)];
  if (rejected.includes('unsure')) {
    const { bytes, warnings } = await edit(resolve(comparison, decisions.rejected, { renumber: true }));
    return { bytes, warnings: [...warnings, REWRITTEN, ...(accepted.length > 0 ? [STILL_TRACKED] : [])] };
  }
  const found = (all: Carried[]) => all.filter((index) => typeof index === 'number');
  const carried = { accepted: found(accepted), rejected: found(rejected) };
  const decided = { ...options, existing: 'keep', decisions: carried } as const;
  const { bytes, warnings } = await engine().redlineDocx(original, edited.bytes, decided, { signal });
  const all = [...edited.warnings, ...warnings];
  if (accepted.includes('unsure')) all.push(STILL_TRACKED);
  if (accepted.includes('unwritten')) all.push(NOT_MADE);
  return { bytes, warnings: [...new Set(all)] };
}

type Carried = number | 'unwritten' | 'unsure';

/** Finds revisions again by their kind and their place in the original. */
function carrier(from: Revision[], to: Revision[]): (indexes: readonly number[]) => Carried[] {
  const placeOf = ({ kind, old }: Revision) => `${kind} ${old.start} ${old.end}`;
  const byPlace = (all: Revision[]) => {
    const places = new Map<string, number[]>();
    for (const [index, place] of all.map(placeOf).entries()) {
      if (!places.get(place)?.push(index)) places.set(place, [index]);
    }
    return places;
  };
  const [own, others] = [byPlace(from), byPlace(to)];
  // A revision that is missing may have been written another way, unless all that was written is accounted for.
  const isAllFound = to.every(
    (revision) =>
      revision.kind === 'spacing' ||
      revision.kind === 'restyling' ||
      own.get(placeOf(revision))?.length === others.get(placeOf(revision))?.length,
  );
  return (indexes) =>
    indexes.flatMap((index): Carried | [] => {
      const revision = from[index];
      if (!revision || revision.kind === 'spacing') return [];
      const [here = [], there = []] = [own.get(placeOf(revision)), others.get(placeOf(revision))];
      if (here.length === there.length) return there[here.indexOf(index)] ?? 'unsure';
      // Only wording is written into the file, so a restyling need not be there.
      if (revision.kind === 'restyling') return [];
      return isAllFound ? 'unwritten' : 'unsure';
    });
}
