// The list of changes, in a reviewer's words.

import { firstPast } from '../base/bisect.js';
import { spanOn } from '../base/change-set.js';
import { flatMap } from '../base/lists.js';
import type { Edit, Match, Reference, Revision, Span } from '../base/types.js';
import { cite, labelOf, placeOf } from './cite.js';
import { editSummary, figureSummary } from './edit-summary.js';
import type { ChangeEntry } from './entry.js';
import { SIDES, type Side } from './model.js';
import { type ObjectKind, objectsAlone, spelledOut, unseenEdit, wordsOf } from './objects.js';
import { quote } from './quote.js';
import type { Redline } from './redline.js';
import { restylingSummary, WEIGHT } from './restylings.js';
import type { Finding } from './tables.js';
import type { Versions } from './version.js';
import { matchNotes, moveNote, referenceNote } from './words.js';

const WEIGHTY: readonly ChangeEntry['about'][] = [
  'stale',
  'dangling',
  'figure',
  'negation',
  'obligation',
  'picture',
  'object',
  'cell',
  'meaning',
];

/** Untracked entries first, then weighty ones, and otherwise in reading order. */
export function listChanges(redline: Redline): ChangeEntry[] {
  const { comparison, changeSet, tables } = redline;
  const { revisions, consequences } = changeSet;
  const lister = new Lister(redline);
  const entries = comparison.references.flatMap((reference) => lister.reference(reference) ?? []);
  const causes = new Map(consequences.map(({ revision, cause }) => [revision, cause]));
  /** Renumberings that share one entry: those with the same cause or, without a cause, those that follow one another. */
  const runs = new Map<string, { entry: ChangeEntry; first: Revision; lastBlock: number }>();
  const findings = new Map<number, Finding>();
  for (const finding of tables.findings) for (const index of finding.revisions) findings.set(index, finding);
  const listed = new Set<Finding>();
  for (const [index, revision] of revisions.entries()) {
    if (revision.kind === 'spacing') continue;
    const finding = findings.get(index);
    if (finding) {
      if (!listed.has(finding)) entries.push(lister.finding(finding));
      listed.add(finding);
      continue;
    }
    const [cause, block] = [causes.get(index), lister.versions.new.blockAt(revision.new.start)];
    // A moved clause has a run of its own: if 2 moves below 5, "2 → 5" is listed apart from "3–5 → 2–4".
    const key =
      revision.kind === 'renumbering' &&
      `${cause} ${cause !== undefined && lister.isMoved(block)} ${lister.labelKinds(revision)}`;
    const run = key && runs.get(key);
    if (run && (cause !== undefined || !lister.keepsLabelBetween(run.lastBlock, block))) {
      run.entry.revisions.push(index);
      run.entry.summary = lister.renumbering(run.first, revision, run.entry.revisions.length);
      for (const side of SIDES) {
        const earlier = run.entry.revisions.length > 2 ? run.entry[`${side}Text`] : lister.label(side, run.first);
        run.entry[`${side}Text`] = earlier && `${earlier}, ${lister.label(side, revision)}`;
      }
      run.lastBlock = block;
      continue;
    }
    const entry = lister.revision(revision, revision.kind, index);
    if (cause !== undefined) entry.cause = cause;
    if (key) runs.set(key, { entry, first: revision, lastBlock: block });
    entries.push(entry);
  }
  for (const entry of entries) Object.assign(entry, redline.credits.of(entry.revisions));
  const rank = ({ untracked, isWeighty }: ChangeEntry) => (untracked ? 0 : 2) + Number(!isWeighty);
  return entries.sort((a, b) => rank(a) - rank(b));
}

class Lister {
  readonly versions: Versions;
  private readonly matchOfBlock: Match[] = [];
  /** By where they start on each side. */
  private readonly edits: Record<Side, Edit[]>;
  /** For each new block, how many up to it kept a label such as "7.2" or "Article 4". An "(a)" stays whatever its clause does. */
  private readonly steadyLabels: number[] = [];
  private readonly places = { old: new Map<number, string>(), new: new Map<number, string>() };

  constructor(private readonly redline: Redline) {
    const { comparison, versions } = redline;
    this.versions = versions;
    let steady = 0;
    for (const match of comparison.matches) {
      for (const block of match.new) {
        this.matchOfBlock[block] = match;
        const { label } = this.versions.new.block(block);
        const isSteady =
          label !== null && match.old.length === match.new.length && !match.renumbered && /\d\.\d|\s/.test(label);
        steady += Number(isSteady);
        this.steadyLabels[block] = steady;
      }
    }
    const sentences = comparison.moves.filter(({ level }) => level === 'sentence');
    const edits = flatMap([...sentences, ...comparison.matches], ({ changes }) => changes);
    this.edits = {
      old: [...edits].sort((a, b) => a.oldStart - b.oldStart),
      new: edits.sort((a, b) => a.newStart - b.newStart),
    };
  }

  isMoved(block: number): boolean {
    return this.matchOfBlock[block]?.moved ?? false;
  }

  /** Clauses, notes and blocks with no number are counted apart, so no run is of more than one of them. */
  labelKinds(revision: Revision): string[] {
    return SIDES.map((side) => {
      const { kind, label } = this.versions[side].block(this.versions[side].blockAt(revision[side].start));
      return label ? (kind === 'note' ? 'note' : 'clause') : 'none';
    });
  }

  /** A clause that kept its number ends a run of renumberings. */
  keepsLabelBetween(from: number, to: number): boolean {
    return to > from && this.steadyLabels[from] !== this.steadyLabels[to];
  }

  reference(reference: Reference): ChangeEntry | null {
    const note = referenceNote(reference, 0);
    if (!note || reference.status === 'followed') return null;
    const written = this.text('new', reference);
    const summary = `“${quote(written)}” ${reference.status === 'retargeted' ? '' : 'is a '}${note.text}`;
    const entry = this.entry('reference', reference.status, 'new', reference.start);
    return {
      ...entry,
      summary,
      oldText: written,
      newText: reference.shouldBe ?? '',
    };
  }

  revision(revision: Revision, kind: ChangeEntry['kind'], index: number): ChangeEntry {
    const side = kind === 'deletion' ? 'old' : 'new';
    const edit = kind === 'edit' ? this.editIn(revision) : undefined;
    const isBlank = SIDES.every((its) => !this.text(its, revision[its]).trim());
    const spans = edit && !isBlank ? { old: spanOn('old', edit), new: spanOn('new', edit) } : revision;
    const unseen = kind === 'edit' ? unseenEdit(this.versions, spans) : null;
    const object = this.loneObject(revision);
    const about = kind === 'restyling' ? this.aboutRestyling(revision) : (unseen?.about ?? object ?? edit?.about);
    const entry = this.entry(kind, about ?? null, side, revision[side].start);
    entry.revisions.push(index);
    entry.oldText = this.text('old', revision.old).trim();
    entry.newText = this.text('new', revision.new).trim();
    const said =
      unseen?.text ?? (object ? `${object} ${entry.newText ? 'added' : 'deleted'}` : this.summary(revision, entry));
    const worded = entry.newText ? 'new' : 'old';
    const [version, { start }] = [this.versions[worded], spans[worded]];
    const column = kind === 'edit' && !version.isHead(version.blockAt(start)) && version.columnAt(start);
    entry.summary = column ? `${column}: ${said}` : said;
    return entry;
  }

  finding({ about, kind, text, block, cells, revisions, partOf }: Finding): ChangeEntry {
    const abouts = revisions.map((index) => this.editIn(this.redline.changeSet.revisions[index] as Revision)?.about);
    const weighty = abouts.find((its) => WEIGHTY.includes(its ?? null));
    const offset = cells.new?.start ?? this.versions.new.block(block).start;
    const entry = this.entry(kind, about === 'value' ? (weighty ?? 'wording') : about, 'new', offset);
    return {
      ...entry,
      isWeighty: entry.isWeighty || (kind !== 'move' && weighty !== undefined),
      place: (about === 'column' && cite(this.versions.new, block)) || entry.place,
      summary: text,
      oldText: cells.old ? this.text('old', cells.old).trim() : '',
      newText: cells.new ? this.text('new', cells.new).trim() : '',
      revisions: [...revisions].sort((a, b) => a - b),
      // To undo one cell of a moved column would leave the table with that column twice.
      ...(partOf && { cause: partOf.revisions[0] as number }),
    };
  }

  /** Empty if the block has none of its own. */
  label(side: Side, revision: Revision): string {
    const [version, block] = [this.versions[side], this.versions[side].blockAt(revision[side].start)];
    return version.block(block).label ? labelOf(version, block) : '';
  }

  renumbering(first: Revision, last: Revision, count: number): string {
    const range = (side: Side) =>
      [...new Set([first, last].map((end) => this.label(side, end) || 'no number'))].join('–');
    return `${range('old')} → ${range('new')}${count === 1 ? '' : ` (${count} labels)`}`;
  }

  private summary(revision: Revision, { kind, about }: ChangeEntry): string {
    const body = (side: Side) => {
      const { bodyStart } = this.versions[side].block(this.versions[side].blockAt(revision[side].start));
      const span = { start: Math.max(bodyStart, revision[side].start), end: revision[side].end };
      // A block that is only markup, such as a tag, is known by that.
      return quote(wordsOf(this.versions[side], span)) || quote(this.text(side, span));
    };
    switch (kind) {
      case 'edit':
        return (about === 'figure' ? figureSummary : editSummary)(this.versions, revision);
      case 'insertion':
        return body('new') ? `added “${body('new')}”` : 'added, with no words';
      case 'deletion':
        return body('old') ? `deleted “${body('old')}”` : 'deleted, with no words';
      case 'renumbering':
        return this.renumbering(revision, revision, 1);
      case 'move': {
        const isDownward = revision.new.start > revision.old.start;
        const level = this.isMoved(this.versions.new.blockAt(revision.new.start)) ? 'block' : 'sentence';
        return `${moveNote(this.versions, { ...revision, level, changes: [] }, 0, 'new', isDownward).text}: “${body('new')}”`;
      }
      case 'restyling':
        return restylingSummary(this.versions, this.redline.restylings(this.matchOf(revision)));
      default:
        return matchNotes(this.versions, this.matchOf(revision))[0]?.text ?? kind;
    }
  }

  private matchOf(revision: Revision): Match {
    return this.matchOfBlock[this.versions.new.blockAt(revision.new.start)] as Match;
  }

  private aboutRestyling(revision: Revision): ChangeEntry['about'] {
    const weights = this.redline.restylings(this.matchOf(revision)).map(({ weight }) => weight);
    if (weights.includes(WEIGHT.meaning)) return 'meaning';
    return weights.includes(WEIGHT.ordinary) ? null : 'formatting';
  }

  /** The kind of object that came or went, if nothing else did. */
  private loneObject(revision: Revision): ObjectKind | null {
    const [side, other] = SIDES.filter((its) => this.text(its, revision[its]).trim());
    return side && !other ? objectsAlone(this.versions[side], revision[side]) : null;
  }

  /** A revision takes in the white space beside its edit, and an empty side may be a space or a cell further on. */
  private editIn(revision: Revision): Edit | undefined {
    const [side] = SIDES.filter((its) => this.text(its, revision[its]).trim());
    const [edits, { start, end }] = [this.edits[side ?? 'old'], revision[side ?? 'old']];
    const own = (index: number) => spanOn(side ?? 'old', edits[index] as Edit);
    const first = firstPast(edits.length, (index) => own(index).start >= start);
    for (let at = first; at < edits.length && own(at).start <= end; at++) {
      if (own(at).end <= end && (!side || own(at).start < own(at).end)) return edits[at];
    }
    return undefined;
  }

  private entry(kind: ChangeEntry['kind'], about: ChangeEntry['about'], side: Side, offset: number): ChangeEntry {
    const place = this.place(side, this.versions[side].blockAt(offset));
    return {
      kind,
      about,
      isWeighty: WEIGHTY.includes(about),
      place,
      summary: '',
      oldText: '',
      newText: '',
      side,
      offset,
      revisions: [],
    };
  }

  private place(side: Side, block: number): string {
    const place = this.places[side].get(block) ?? placeOf(this.versions[side], block);
    this.places[side].set(block, place);
    return place;
  }

  private text(side: Side, span: Span): string {
    return spelledOut(this.versions[side], span);
  }
}
