//! The redline of two Word files, with what the new one already tracks and what a reviewer has decided.

use super::edit::{Target, reword};
use super::nearby::Nearby;
use super::package::WordFile;
use super::read::AS_ACCEPTED;
use super::tracking::Verdict;
use super::write::{Credits, History, Manner, Pair, Redline, Signature};
use crate::changes::RevisionKind;
use crate::compare::CompareOptions;
use crate::document::{Doc, TrackedKind};
use crate::error::{Error, ErrorCode, Result};
use crate::lists::{Gather, PushAll};
use crate::sets::Set;
use crate::sort::Order;
use crate::span::{NEW, OLD, SIDES, Side, Span};

const NAMES: [&str; 2] = ["oldBytes", "newBytes"];

#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct RedlineOptions {
    /// A difference that its equivalence ignores is not tracked: the redline has the new text there.
    pub compare: CompareOptions,
    /// The name on the changes, of at most 255 characters. "Anchorline" by default.
    pub author: Option<String>,
    /// The time of the changes in UTC, as in `2026-01-31T09:30:00Z`. The present by default.
    pub date: Option<String>,
    /// Minutes east of UTC, for the time that Word shows.
    pub utc_offset: i32,
    /// The new file's tracked changes stay as they are, and are not accepted first.
    pub keep_tracked: bool,
    /// Indexes into the [`revisions`](crate::revisions) of the two files as they are read. These are applied untracked.
    pub accepted: Vec<usize>,
    /// Likewise, and these are undone.
    pub rejected: Vec<usize>,
}

/// The new Word file, with every difference from the old one as a tracked change.
///
/// # Errors
/// If either is not a readable Word file or is past a limit, or if an option is invalid.
pub fn redline_docx(old: &[u8], new: &[u8], options: &RedlineOptions) -> Result<Redline> {
    let signature = Signature::new(options.author.as_deref(), options.date.as_deref(), options.utc_offset)?;
    let job = Job { options, signature: &signature };
    let mut credits = Credits::default();
    if options.keep_tracked
        && let Ok(file) = WordFile::load(old, None)
        && file.is_tracked()
    {
        // Ann tracked a change in the old file, and the new one has it accepted. It is tracked again, under her name.
        let before = file.view(&|_| Verdict::Reject);
        let after = WordFile::load(old, Some(&before))?.accepted();
        let files = [before, after];
        credits.learn(job.pair(&files)?.history(NEW), &files[NEW], &|_| true, &|_| true);
    }
    if options.accepted.is_empty() && options.rejected.is_empty() {
        return job.redline([old, new], &credits);
    }

    let files = open([old, new], Verdict::Accept)?;
    let pair = job.pair(&files)?;
    let verdicts = job.verdicts(pair.changes.revisions.len())?;
    let mut ends = [job.outcome(&pair, &verdicts, Verdict::Reject)?, job.outcome(&pair, &verdicts, Verdict::Accept)?];
    if options.keep_tracked {
        credits.learn(pair.history(NEW), &files[NEW], &|index| verdicts[index].is_none(), &|_| true);
        for side in SIDES.into_iter().filter(|&side| files[side].is_tracked()) {
            ends[side].bytes =
                job.with_tracked([old, new][side], &pair, side, &verdicts, &ends[side].bytes, &files[OLD])?;
        }
    }
    let bytes = job.redline([&ends[OLD].bytes, &ends[NEW].bytes], &credits)?.bytes;
    Ok(job.with_warnings(&pair, Redline { bytes, warnings: std::mem::take(&mut ends[NEW].warnings) }))
}

fn open(bytes: [&[u8]; 2], verdict: Verdict) -> Result<[WordFile; 2]> {
    let open = |side: Side, beside| {
        let file = WordFile::load(bytes[side], beside).map_err(|error| error.in_argument(NAMES[side]))?;
        Ok(file.view(&|_| verdict))
    };
    let old = open(OLD, None)?;
    let new = open(NEW, Some(&old))?;
    Ok([old, new])
}

struct Job<'a> {
    options: &'a RedlineOptions,
    signature: &'a Signature,
}

impl Job<'_> {
    fn pair<'f>(&self, files: &'f [WordFile; 2]) -> Result<Pair<'f>> {
        Pair::new(files.each_ref(), NAMES, &self.options.compare)
    }

    /// Each difference is accepted as soon as it is written.
    fn untracked(&self) -> Manner<'_> {
        Manner { decider: Some(&|_| Some(Verdict::Accept)), ..Manner::new(self.signature) }
    }

    /// If the files' own tracked changes are kept, the files are compared as they were before those changes.
    fn redline(&self, bytes: [&[u8]; 2], credits: &Credits) -> Result<Redline> {
        let keeps = self.options.keep_tracked;
        let files = open(bytes, if keeps { Verdict::Reject } else { Verdict::Accept })?;
        let pair = self.pair(&files)?;
        let redline = pair.write(Manner { credits: Some(credits), keeps, ..Manner::new(self.signature) })?;
        Ok(self.with_warnings(&pair, redline))
    }

    fn with_warnings(&self, pair: &Pair, mut redline: Redline) -> Redline {
        let mut warnings = Vec::new();
        for (doc, side) in pair.docs().iter().zip(["Old document: ", "New document: "]) {
            let own = doc.warnings.iter().filter(|&own| !self.options.keep_tracked || own != AS_ACCEPTED);
            warnings.push_all(own.map(|warning| [side, warning].concat()));
        }
        warnings.append(&mut redline.warnings);
        Redline { warnings, ..redline }
    }

    fn verdicts(&self, count: usize) -> Result<Vec<Option<Verdict>>> {
        let mut verdicts = vec![None; count];
        for (indexes, verdict) in [(&self.options.accepted, Verdict::Accept), (&self.options.rejected, Verdict::Reject)]
        {
            for &index in indexes {
                let why = match verdicts.get_mut(index).map(|own| *own.get_or_insert(verdict)) {
                    Some(own) if own == verdict => continue,
                    Some(_) => format!("decisions: {index} is both accepted and rejected"),
                    None => format!("decisions: {index} is not the index of one of the {count} revisions"),
                };
                return Err(Error::new(ErrorCode::InvalidArgument, why));
            }
        }
        Ok(verdicts)
    }

    /// The file with no tracked changes that follows if all that is undecided goes one way.
    fn outcome(&self, pair: &Pair, verdicts: &[Option<Verdict>], rest: Verdict) -> Result<Redline> {
        let own: Vec<_> = verdicts.iter().map(|verdict| verdict.unwrap_or(rest)).gather();
        // What belongs to no revision goes as they all do, if they agree.
        let unowned = own.first().filter(|&first| own.iter().all(|other| other == first)).map_or(rest, |&all| all);
        // Word cannot decide a move apart from an edit to the moved text: the old word is at one end and the new word at
        // the other. So the edit first gets its move's verdict, and the wording is put right afterwards.
        let mut as_written = own.clone();
        pair.owners.nested().for_each(|(edit, moved)| as_written[edit] = own[moved]);
        let decider = |tag: Option<usize>| Some(tag.map_or(unowned, |tag| as_written[tag]));
        let mut outcome = pair.write(Manner { decider: Some(&decider), ..Manner::new(self.signature) })?;
        if own.iter().any(|&verdict| verdict != unowned) {
            let text = pair.masked_text(own.iter().map(|&own| own == Verdict::Accept).gather());
            let target = Target { text: &text, notes: None, comments: &[] };
            outcome = reword(outcome, &pair.walked[NEW], target, self.untracked())?;
        }
        Ok(outcome)
    }

    /// One side's file, made to read as its `outcome` does. Its tracked changes stay, unless a decision touches them.
    fn with_tracked(
        &self,
        bytes: &[u8],
        pair: &Pair,
        side: Side,
        verdicts: &[Option<Verdict>],
        outcome: &[u8],
        earlier: &WordFile,
    ) -> Result<Vec<u8>> {
        let revisions = pair.changes.revisions.iter().zip(verdicts).filter(|own| own.0.kind != RevisionKind::Spacing);
        let decided = revisions.clone().filter(|own| own.1.is_some_and(|own| side == NEW || own == Verdict::Accept));
        let (doc, spans) = (pair.docs()[side], decided.map(|own| History::span(own.0, side)).gather());
        let mut touched = touched(doc, spans);
        // Changes that cancel out, or do not show, are in no revision. They go once nothing is left to decide.
        if side == NEW && revisions.clone().all(|own| own.1.is_some() || own.0.kind == RevisionKind::Renumbering) {
            let later = doc.tracked_changes.iter().filter(|own| !earlier.has_change_like(own));
            later.for_each(|own| _ = touched.insert(&own.id));
        }
        let mut file = WordFile::load(bytes, None)?;
        file.decide(&|change| change.filter(|change| touched.contains(change.id.as_str())).map(|_| Verdict::Accept));
        let files = [WordFile::load(outcome, Some(&file))?.accepted(), file.accepted()];
        Ok(self.pair(&files)?.write(self.untracked().onto_new())?.bytes)
    }
}

/// The ids of the tracked changes at some spans, and of those that they touch in turn, at either end of a move.
fn touched(doc: &Doc, mut spans: Vec<Span>) -> Set<&str> {
    let (changes, mut by_id, mut ids) =
        (Nearby::tracked_changes(doc), doc.tracked_changes.iter().gather(), Set::default());
    by_id.order_by(|&own| own.id.as_str());
    while let Some(span) = spans.pop() {
        for at in changes.together(&doc.text, span) {
            let id = doc.tracked_changes[at].id.as_str();
            if ids.insert(id) {
                let ends = by_id.iter().skip(by_id.partition_point(|own| *own.id < *id)).take_while(|own| own.id == id);
                spans.push_all(ends.filter(|own| own.kind != TrackedKind::Format).map(|own| own.span));
            }
        }
    }
    ids
}
