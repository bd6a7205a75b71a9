//! Any number of reviewers' versions of a Word file, as tracked changes to it.
//!
//! Each version is added to the file so far in two steps:
//!
//! 1. Its revisions of the base are tracked as they are, with their formatting, pictures and notes. Those that meet an
//!    earlier reviewer's are withheld.
//! 2. The file is edited, under the same name, to read as the merge of the texts does. That brings in what was withheld:
//!    an edit to a clause that another moved, a label that both changed, the rival wording at a conflict.

mod conflicts;

pub use conflicts::{DocxConflict, Rival};

use super::edit::reword;
use super::elements::OBJECT;
use super::package::WordFile;
use super::read::read_alone;
use super::tracking::Verdict;
use super::write::{Credits, Manner, Pair, Redline, Signature, are_together};
use crate::changes::{Revision, RevisionKind, is_aside, masked};
use crate::compare::CompareOptions;
use crate::document::{BlockKind, Doc, TrackedChange, TrackedKind};
use crate::error::{Error, ErrorCode, Result};
use crate::lists::{Gather, PushAll};
use crate::merge::{Choice, Conflict, Merge, MergeOptions};
use crate::span::{NEW, OLD, Span};
use crate::text::is_blank;
use conflicts::{Asides, Clash, clashes, groups, meet, merged};

const LOST_FORMAT: &str =
    "A change of formatting is in text that another reviewer moved, and shows only where that stood.";
const SHARED_FORMAT: &str =
    "Another reviewer changed the formatting of the same words. Word tracks the two as one change.";
const LOST_OBJECT: &str =
    "A picture, a note or a link is in words that another reviewer changed too, and may be missing.";
/// How much of each rival's wording the comment at a conflict quotes, in characters.
const QUOTED: usize = 200;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct MergeDocxOptions {
    /// As in [`RedlineOptions`](crate::RedlineOptions), like the next.
    pub date: Option<String>,
    pub utc_offset: i32,
    /// For each conflict, the index of the version to take. Where there is none, every rival is written.
    pub choices: Vec<Option<usize>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DocxMerge {
    pub redline: Redline,
    /// In the order of the base, whether or not there is a choice for them.
    pub conflicts: Vec<DocxConflict>,
}

/// The base, with the changes of each of `versions`, a Word file and its author, tracked under that name.
///
/// # Errors
/// If any is not a readable Word file or is past a limit, or if an option is invalid.
pub fn merge_docx(base: &[u8], versions: &[(&[u8], &str)], options: &MergeDocxOptions) -> Result<DocxMerge> {
    if let Some(index) = options.choices.iter().position(|choice| choice.is_some_and(|own| own >= versions.len())) {
        return Err(Error::new(ErrorCode::InvalidArgument, format!("choices[{index}] is not the index of a version")));
    }
    let original = WordFile::open(base).map_err(|error| error.in_argument("base"))?;
    let names = (0..versions.len()).map(|index| format!("versions[{index}]")).gather();
    let mut reviewers = Vec::new();
    for (&(bytes, author), name) in versions.iter().zip(&names) {
        let open = || -> Result<_> {
            let file = WordFile::load(bytes, Some(&original))?.accepted();
            Ok((file, Signature::new(Some(author), options.date.as_deref(), options.utc_offset)?))
        };
        reviewers.push(open().map_err(|error| error.in_argument(name))?);
    }
    let mut walked = Vec::new();
    for (reviewer, name) in reviewers.iter().zip(&names) {
        walked.push(read_alone(&reviewer.0).map_err(|error| error.in_argument(name))?.doc);
    }
    let base_doc = read_alone(&original).map_err(|error| error.in_argument("base"))?.doc;
    let (base_text, masked_texts) = (masked(&base_doc).text, walked.iter().map(|doc| masked(doc).text).gather());
    let mut running = Vec::new();
    for (doc, text) in walked.iter().zip(&masked_texts) {
        let lines = doc.blocks.iter().filter(|own| own.kind == BlockKind::Running).map(|own| &text[own.span]);
        let is_in_body = |line: &str| doc.blocks.iter().any(|own| !is_aside(own) && text[own.span] == *line);
        running.push_all(lines.filter(|line| !is_in_body(line) || base_text.lines().any(|own| own == *line)));
    }
    let body_end = base_doc.blocks.iter().rfind(|block| !is_aside(block)).map_or(0, |last| last.span.end);
    let asides = Asides { body_end, running };
    let (mut clashes, first_merge) = clashes(&base_text, &masked_texts, &asides)?;
    let texts = walked.iter().map(|doc| doc.text.as_str()).gather();
    clashes.iter_mut().zip(&options.choices).for_each(|(clash, &choice)| clash.winner = choice);

    let mut combined = Combined {
        original: &original,
        base: &base_text,
        asides: &asides,
        signatures: reviewers.iter().map(|reviewer| &reviewer.1).gather(),
        conflicts: clashes.iter().map(|clash| clash.conflict(&base_doc.text, &texts)).gather(),
        first_merge: first_merge.filter(|_| clashes.iter().all(|clash| clash.winner.is_none())),
        clashes,
        text: base_text.clone(),
        redline: Redline { bytes: base.into(), warnings: Vec::new() },
    };
    for (index, reviewer) in reviewers.iter().enumerate() {
        combined.add(index, &reviewer.0, versions[index].0, &names[index])?;
    }
    Ok(DocxMerge { redline: combined.redline, conflicts: combined.conflicts })
}

struct Combined<'a> {
    original: &'a WordFile,
    base: &'a str,
    asides: &'a Asides<'a>,
    signatures: Vec<&'a Signature>,
    /// One for each of the conflicts.
    clashes: Vec<Clash>,
    conflicts: Vec<DocxConflict>,
    /// Of the first two versions, if that is still what they merge to.
    first_merge: Option<Merge>,
    /// What the file so far reads as, with every change accepted. Like the other texts here, it is [`masked`].
    text: String,
    redline: Redline,
}

impl Combined<'_> {
    fn add(&mut self, index: usize, version: &WordFile, bytes: &[u8], name: &str) -> Result<()> {
        let original = self.original;
        // The changes that the base already tracks are part of it.
        let is_later = |own: &TrackedChange| !original.has_change_like(own);
        let as_base =
            |own: Option<&TrackedChange>| if own.is_none_or(is_later) { Verdict::Reject } else { Verdict::Accept };
        let so_far =
            if index == 0 { original } else { &WordFile::load(&self.redline.bytes, Some(original))?.view(&as_base) };
        let pair = Pair::new([version, so_far], [name, "base"], &CompareOptions::default())?;
        let mut credits = Credits::default();
        credits.learn(pair.history(OLD), version, &|_| true, &is_later);

        let earlier = pair.docs()[NEW].tracked_changes.iter().filter(|own| is_later(own)).gather();
        let clashes = pair.changes.revisions.iter().map(|own| self.clash_over(index, own, pair.docs()[NEW])).gather();
        let has_lost =
            clashes.iter().map(|own| own.is_some_and(|own| own.winner.is_some_and(|winner| winner != index))).gather();
        let mut warnings = Vec::new();
        let withholds = |(at, revision): (usize, &Revision)| {
            let (is_clashing, docs) = (clashes[at].is_some() && index > 0, pair.docs());
            has_lost[at] || is_withheld(revision, docs, &earlier, is_clashing, &mut warnings)
        };
        let mut withheld = pair.changes.revisions.iter().enumerate().map(withholds).gather();
        pair.owners.nested().for_each(|(edit, moved)| withheld[moved] |= withheld[edit]);
        pair.owners.nested().for_each(|(edit, moved)| withheld[edit] |= withheld[moved]);

        let manner = Manner { credits: Some(&credits), ..Manner::new(self.signatures[index]) }.onto_new();
        let decider = |tag: Option<usize>| withheld[tag?].then_some(Verdict::Reject);
        let (is_whole, is_marked) = (!withheld.contains(&true), version.changes.iter().any(is_later));
        let marked = (index == 0 && is_whole && is_marked).then(|| self.as_marked(bytes, name)).transpose()?;
        let afresh = Manner { decider: (!is_whole).then_some(&decider), tracks_unseen: is_marked, ..manner };
        let mut step = marked.flatten().map_or_else(|| pair.write(afresh), Ok)?;

        // In this change set it is the base that is new, so to keep a revision is to undo it.
        let has_losses = has_lost.contains(&true);
        let theirs = if has_losses { pair.masked_text(has_lost) } else { masked(pair.docs()[OLD]).text };
        let comments = self.merge_in(index, theirs)?;
        if index > 0 || has_losses {
            step = reword(step, original, &self.text, &comments, manner)?;
        }
        warnings.append(&mut step.warnings);
        for warning in warnings.iter().map(|warning| [self.signatures[index].author(), ": ", warning].concat()) {
            self.redline.warnings.push_all((!self.redline.warnings.contains(&warning)).then_some(warning));
        }
        self.redline.bytes = step.bytes;
        Ok(())
    }

    /// The first version with its own markup, which may hold more than its differences do: words that one author put
    /// in and another struck out, say. What it changed without tracking is tracked too.
    ///
    /// None if something of the base could be lost that way: its own changes, its comments or its definitions.
    fn as_marked(&self, bytes: &[u8], name: &str) -> Result<Option<Redline>> {
        if self.original.is_tracked()
            || self.original.comments.iter().any(|part| part.root.child("w:comment").is_some())
        {
            return Ok(None);
        }
        let unmarked = WordFile::load(bytes, Some(self.original))?.view(&|_| Verdict::Reject);
        let pair = Pair::new([self.original, &unmarked], ["base", name], &CompareOptions::default())?;
        let redline = pair.write(Manner { keeps: true, ..Manner::new(self.signatures[0]) })?;
        Ok(Some(redline).filter(|own| own.warnings.is_empty()))
    }

    /// The conflict that a version's revision is wholly in. Its old side is the version, and its new side the base.
    fn clash_over(&self, version: usize, revision: &Revision, base: &Doc) -> Option<&Clash> {
        let is_in = |claimed: Span, own: Span| {
            // A conflict may leave out a block's label, or the space beside a word.
            let block = base.blocks.iter().find(|block| block.span.start == own.start && block.span.end <= own.end);
            let own = block.filter(|_| revision.kind == RevisionKind::Insertion).map_or(own, |block| block.body());
            !own.is_empty() && meet(claimed, own) && 2 * own.within(claimed).len() > own.len()
        };
        let is_about = |clash: &&Clash| {
            let mut claims = clash.claims.iter().filter(|claim| claim.version == version);
            claims.any(|claim| is_in(claim.base, revision.new) || is_in(claim.own, revision.old))
        };
        self.clashes.iter().find(is_about).filter(|_| revision.kind != RevisionKind::Spacing)
    }

    /// Merges a version's text into the text so far. Gives the comments for the conflicts that this writes first.
    fn merge_in(&mut self, index: usize, theirs: String) -> Result<Vec<(Span, String)>> {
        let texts = [self.base, &self.text, &theirs];
        let known = self.first_merge.take_if(|_| index == 1);
        let mut merge = known.map_or_else(|| merged(texts, MergeOptions::default()), Ok)?;
        let (mut choices, mut places) = (Vec::new(), Vec::new());
        for group in groups(&merge) {
            if self.asides.keep_apart(&group, [texts[1], texts[2]]) {
                choices.push(self.asides.in_order(&group, [texts[1], texts[2]]));
                places.push(None);
                continue;
            }
            let found = Clash::of(&group, [index.saturating_sub(1), index]);
            let place = self.clashes.iter().position(|clash| clash.meets(&found)).unwrap_or(self.clashes.len());
            // Only the reviewers before this one together disagree with it.
            if place == self.clashes.len() {
                let mut all = vec![texts[1]; index + 1];
                all[index] = texts[2];
                self.conflicts.push(found.conflict(self.base, &all));
                self.clashes.push(found);
            }
            let rivals = &self.conflicts[place].rivals;
            let own = rivals.iter().find(|rival| rival.version == index);
            let is_repeat =
                own.is_some_and(|own| rivals.iter().any(|other| other.version < index && other.text == own.text));
            let chosen =
                self.clashes[place].winner.map(|winner| if winner == index { Choice::Theirs } else { Choice::Ours });
            choices.push(chosen.or_else(|| unsettled(&group, texts, is_repeat)));
            places.push(Some(place));
        }
        if choices.iter().any(Option::is_some) {
            merge = merged(texts, MergeOptions { choices, ..MergeOptions::default() })?;
        }
        let mut comments = Vec::new();
        for (group, place) in groups(&merge).iter().zip(places) {
            let Some(place) = place else { continue };
            let clash = &mut self.clashes[place];
            if clash.winner.is_none() && !std::mem::replace(&mut clash.is_noted, true) {
                let span = group.iter().map(|own| own.merged).find(|&span| !is_blank(&merge.text[span]));
                comments.push((span.unwrap_or(group[0].merged), self.comment(&self.conflicts[place])));
            }
        }
        self.text = merge.text;
        Ok(comments)
    }

    fn comment(&self, conflict: &DocxConflict) -> String {
        let mut comment = String::from("Conflict: the reviewers changed this in different ways. Keep one.");
        for Rival { version, text } in &conflict.rivals {
            let words: String = text.trim().chars().take(QUOTED).collect();
            let end = if words.len() < text.trim().len() { "…”" } else { "”" };
            let wording = if words.is_empty() { ["nothing here", "", ""] } else { ["“", &words, end] };
            comment.extend(["\n", self.signatures[*version].author(), ": "].into_iter().chain(wording));
        }
        comment
    }
}

/// For a conflict that nobody settled. None for both wordings.
fn unsettled(group: &[Conflict], [base, _, theirs]: [&str; 3], is_repeat: bool) -> Option<Choice> {
    // The deletion of a paragraph that another edited is tracked too, over that edit.
    let is_block =
        |own: &Conflict| base[own.base].contains('\n') || base[..own.base.start].ends_with('\n') || own.base.start == 0;
    let deletes = group.iter().all(|own| is_blank(&theirs[own.theirs])) && group.iter().any(is_block);
    if is_repeat { Some(Choice::Ours) } else { deletes.then_some(Choice::Theirs) }
}

/// Whether a revision must wait for the merge of the texts, because it meets one of the `earlier` reviewers' changes.
fn is_withheld(
    revision: &Revision,
    [version, base]: [&Doc; 2],
    earlier: &[&TrackedChange],
    is_clashing: bool,
    warnings: &mut Vec<String>,
) -> bool {
    let (words, was) = (&version.text[revision.old], &base.text[revision.new]);
    let mut met = earlier.iter().filter(|own| are_together(&base.text, own.span, revision.new));
    let is_withheld = match revision.kind {
        RevisionKind::Spacing => false,
        RevisionKind::Restyling => {
            let other = met.find(|own| own.kind != TrackedKind::Deletion && own.span.overlaps(revision.new));
            warnings.push_all(
                other.map(|own| if own.kind == TrackedKind::Format { SHARED_FORMAT } else { LOST_FORMAT }.into()),
            );
            false
        }
        // A block that only the version has waits only if another added it too. An automatic label is in no tracked change.
        RevisionKind::Deletion => {
            let block = version.blocks.iter().find(|block| block.span == revision.old);
            let body = block.map_or(words, |block| &version.text[block.body()]);
            met.any(|own| own.kind == TrackedKind::Insertion && own.text.replace("\n\n", "\t").contains(body))
        }
        _ => is_clashing || met.any(|own| own.kind != TrackedKind::Format),
    };
    // With the same words, an edit is to a picture or to where a link leads.
    let has_object = words.matches(OBJECT).count() > was.matches(OBJECT).count()
        || (words == was && revision.kind == RevisionKind::Edit);
    warnings.push_all((is_withheld && has_object).then(|| LOST_OBJECT.into()));
    is_withheld
}
