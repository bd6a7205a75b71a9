//! Any number of reviewers' versions of a Word file, as tracked changes to it.
//!
//! Each version is added to the file so far in two steps:
//!
//! 1. Its revisions of the base are tracked as they are, with their formatting, pictures and notes. Those that meet an
//!    earlier reviewer's are withheld.
//! 2. The file is edited, under the same name, to read as the merge of the texts does. That brings in what was withheld:
//!    an edit to a clause that another moved, a label that both changed, the rival wording at a conflict.

mod check;
mod conflicts;
mod looks;
mod withheld;
mod wording;

pub use conflicts::{DocxConflict, Rival};

use super::edit::{Target, reword};
use super::import::Importer;
use super::nearby::Nearby;
use super::package::WordFile;
use super::quote::quoted;
use super::read::{Walked, read, read_docx};
use super::tracking::{Verdict, add_spare_paragraph, remove_spare_paragraph};
use super::write::{Credits, Manner, Pair, Redline, Signature};
use crate::changes::{Revision, RevisionKind, read_masked_copy};
use crate::compare::CompareOptions;
use crate::document::{Doc, TrackedChange};
use crate::error::{Error, ErrorCode, Result};
use crate::lists::{Gather, PushAll};
use crate::merge::{Choice, Conflict};
use crate::span::{NEW, OLD, Slice, Span};
use crate::text::is_blank;
use crate::text::simd::common_prefix;
use conflicts::{Clash, clashes, meet, only_adds_notes};
use std::rc::Rc;
use withheld::{Earlier, withheld};
use wording::{Merged, Merger, Wording, span_without};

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
    merge_with_base_text(base, versions, options).map(|(merge, _)| merge)
}

/// Also gives the text that the conflicts' spans are in, or an empty one if there are no conflicts.
pub fn merge_with_base_text(
    base: &[u8],
    versions: &[(&[u8], &str)],
    options: &MergeDocxOptions,
) -> Result<(DocxMerge, String)> {
    if let Some(index) = options.choices.iter().position(|choice| choice.is_some_and(|own| own >= versions.len())) {
        return Err(Error::new(ErrorCode::InvalidArgument, format!("choices[{index}] is not the index of a version")));
    }
    let open =
        |bytes, beside| WordFile::load(bytes, beside)?.with_whole_comments().map(|own| with_spare(own.accepted()));
    let original = open(base, None).map_err(|error| error.in_argument("base"))?;
    let walked = Rc::new(read(&original, None).map_err(|error| error.in_argument("base"))?);
    let named = |index: usize| move |error: Error| error.in_argument(&format!("versions[{index}]"));
    let (mut files, mut signatures, mut reviewed) = (Vec::new(), Vec::new(), Vec::new());
    for (index, &(bytes, author)) in versions.iter().enumerate() {
        files.push(open(bytes, Some(&original)).map_err(named(index))?);
        let signature = Signature::new(Some(author), options.date.as_deref(), options.utc_offset);
        signatures.push(signature.map_err(named(index))?);
    }
    for (index, file) in files.iter().enumerate() {
        reviewed.push(Rc::new(read(file, Some(&walked)).map_err(named(index))?));
    }
    let (merger, wordings) = (Merger::new(&walked.doc), reviewed.iter().map(|own| Wording::of(&own.doc)).gather());
    let (mut clashes, first_merge) = clashes(&merger, &wordings);
    let texts = reviewed.iter().map(|own| own.doc.text.as_str()).gather();
    clashes.iter_mut().zip(&options.choices).for_each(|(clash, &choice)| clash.winner = choice);

    let mut combined = Combined {
        base: &walked,
        signatures: &signatures,
        conflicts: clashes.iter().map(|clash| clash.conflict(&walked.doc.text, &texts)).gather(),
        first_merge: first_merge.filter(|_| clashes.iter().all(|clash| clash.winner.is_none())),
        clashes,
        wording: merger.base.clone(),
        merger,
        keys: Vec::new(),
        is_mended: false,
        redline: Redline { bytes: base.into(), warnings: Vec::new() },
    };
    for (index, (version, wording)) in reviewed.iter().zip(wordings).enumerate() {
        combined.add(index, version, wording, versions[index].0).map_err(named(index))?;
    }
    if !versions.is_empty() {
        combined.finish()?;
    }
    let mut text = String::new();
    if !combined.conflicts.is_empty() {
        text = read_docx(base)?.text;
        // The spare paragraph may have put line ends after the body's text.
        let longer = &walked.doc.text;
        let spare = Span::new(0, longer.len() - text.len()).shifted(common_prefix(text.as_bytes(), longer.as_bytes()));
        combined.conflicts.iter_mut().for_each(|conflict| conflict.base = span_without(conflict.base, &[spare]));
    }
    Ok((DocxMerge { redline: combined.redline, conflicts: combined.conflicts }, text))
}

fn with_spare(mut file: WordFile) -> WordFile {
    file.main.root.child_mut("w:body").into_iter().for_each(add_spare_paragraph);
    file.main.revised = true;
    file
}

struct Combined<'a> {
    base: &'a Rc<Walked<'a>>,
    merger: Merger,
    signatures: &'a [Signature],
    /// One for each of the conflicts.
    clashes: Vec<Clash>,
    conflicts: Vec<DocxConflict>,
    /// Of the first two versions, if that is still what they merge to.
    first_merge: Option<Merged>,
    /// What the file so far reads as, with every change accepted.
    wording: Wording,
    /// Of the revisions so far, in order.
    keys: Vec<u64>,
    /// A revision was withheld, or the file had to be edited, so the result is checked. What the writer alone made is
    /// right by construction.
    is_mended: bool,
    redline: Redline,
}

impl Combined<'_> {
    fn add(&mut self, index: usize, version: &Rc<Walked>, mut wording: Wording, bytes: &[u8]) -> Result<()> {
        let (base, original) = (self.base, self.base.file);
        let is_later = |own: &TrackedChange| !original.has_change_like(own);
        let file = (index > 0).then(|| self.as_base()).transpose()?;
        let so_far = file.as_ref().map_or_else(|| Ok(Rc::clone(base)), |file| read(file, Some(base)).map(Rc::new))?;
        let pair = Pair::of([Rc::clone(version), so_far], &CompareOptions::default())?;
        let mut credits = Credits::default();
        credits.learn(pair.history(OLD), version.file, &|_| true, &is_later);

        let changes = pair.docs()[NEW].tracked_changes.iter().filter(|own| is_later(own)).gather();
        let (mut keys, mut warnings) = (std::mem::take(&mut self.keys), Vec::new());
        let claims = self.claims_of(index);
        let clash_of =
            pair.changes.revisions.iter().map(|own| self.clash_over(index, &claims, own, pair.docs()[NEW])).gather();
        let have_lost =
            clash_of.iter().map(|own| own.is_some_and(|own| own.winner.is_some_and(|winner| winner != index))).gather();
        let earlier = Earlier { changes, keys: &mut keys };
        let withheld = withheld(&pair, earlier, &have_lost, &|at| clash_of[at].is_some() && index > 0, &mut warnings);
        self.keys = keys;

        let manner = Manner { credits: Some(&credits), base: Some(original), ..Manner::new(&self.signatures[index]) };
        let manner = manner.onto_new();
        let decider = |tag: Option<usize>| withheld[tag?].then_some(Verdict::Reject);
        let (is_whole, is_marked) = (!withheld.contains(&true), version.file.changes.iter().any(is_later));
        let marked = (index == 0 && is_whole && is_marked).then(|| self.as_marked(bytes)).transpose()?;
        let afresh = Manner { decider: (!is_whole).then_some(&decider), tracks_unseen: is_marked, ..manner };
        let mut step = marked.flatten().map_or_else(|| pair.write(afresh), Ok)?;

        // In this change set it is the base that is new, so to keep a revision is to undo it.
        if have_lost.contains(&true) {
            let text = pair.masked_text(have_lost);
            let doc = read_masked_copy(&version.doc, &text, None);
            wording = Wording::divided(text, &doc);
        }
        let comments = self.merge_in(index, &wording);
        if index > 0 || !is_whole {
            let target = Target { text: &self.wording.plain(), notes: Some(self.wording.notes()), comments: &comments };
            let written = step.bytes.clone();
            step = reword(step, base, target, manner)?;
            self.is_mended |= !is_whole || step.bytes != written;
        }
        warnings.append(&mut step.warnings);
        for warning in warnings.iter().map(|warning| [self.signatures[index].author(), ": ", warning].concat()) {
            self.redline.warnings.push_all((!self.redline.warnings.contains(&warning)).then_some(warning));
        }
        self.redline.bytes = step.bytes;
        Ok(())
    }

    /// The file so far.
    fn file(&self) -> Result<WordFile> {
        WordFile::load(&self.redline.bytes, Some(self.base.file))
    }

    /// The file so far, with the reviewers' changes rejected. Those that the base already tracks are part of it.
    fn as_base(&self) -> Result<WordFile> {
        let original = self.base.file;
        let is_kept = |own: Option<&TrackedChange>| own.is_some_and(|own| original.has_change_like(own));
        Ok(self.file()?.view(&|own| if is_kept(own) { Verdict::Accept } else { Verdict::Reject }))
    }

    /// Takes out the spare paragraph, and checks a result that was mended.
    fn finish(&mut self) -> Result<()> {
        let file = self.file()?;
        let (mut root, mut importer) = (file.main.root.clone(), Importer::new([&file; 2], [&self.base.definitions; 2]));
        root.child_mut("w:body").into_iter().for_each(|body| remove_spare_paragraph(body, &mut || importer.next_id()));
        self.redline.bytes = importer.finish(vec![(file.main.name.clone(), root)], &mut self.redline.warnings)?;
        if !self.is_mended {
            return Ok(());
        }
        let checks = [
            (self.as_base()?, &self.merger.base, "Rejecting every change does not give the base"),
            (self.file()?.accepted(), &self.wording, "Accepting every change does not give the merged wording"),
        ];
        for (view, wanted, fault) in &checks {
            self.redline.warnings.push_all(check::warning(&read(view, Some(self.base))?.doc, wanted, fault));
        }
        Ok(())
    }

    /// The first version with its own markup, which may hold more than its differences do: words that one author put
    /// in and another struck out, say. What it changed without tracking is tracked too.
    ///
    /// None if something of the base could be lost that way: its own changes, its comments or its definitions.
    fn as_marked(&self, bytes: &[u8]) -> Result<Option<Redline>> {
        let original = self.base.file;
        if original.is_tracked() || !self.base.doc.comments.is_empty() {
            return Ok(None);
        }
        let unmarked = with_spare(WordFile::load(bytes, Some(original))?.view(&|_| Verdict::Reject));
        let walked = [Rc::clone(self.base), Rc::new(read(&unmarked, Some(self.base))?)];
        let pair = Pair::of(walked, &CompareOptions::default())?;
        let redline = pair.write(Manner { keeps: true, ..Manner::new(&self.signatures[0]) })?;
        Ok(Some(redline).filter(|own| own.warnings.is_empty()))
    }

    /// Where a version has claims in its own text and in the base, each with the index of its conflict.
    fn claims_of(&self, version: usize) -> [Nearby; 2] {
        let (mut own, mut base) = (Vec::new(), Vec::new());
        for (at, clash) in self.clashes.iter().enumerate() {
            for claim in clash.claims.iter().filter(|claim| claim.version == version) {
                own.push((claim.own, at));
                base.push((claim.base, at));
            }
        }
        [Nearby::new(own), Nearby::new(base)]
    }

    /// The conflict that a version's revision is wholly in. Its old side is the version, and its new side the base.
    fn clash_over(&self, version: usize, claims: &[Nearby; 2], revision: &Revision, base: &Doc) -> Option<&Clash> {
        let is_in = |claimed: Span, own: Span| {
            // A conflict may leave out a block's label, or the space beside a word.
            let block = base.blocks.get(base.blocks.partition_point(|block| block.span.start < own.start));
            let block = block.filter(|block| block.span.start == own.start && block.span.end <= own.end);
            let own = block.filter(|_| revision.kind == RevisionKind::Insertion).map_or(own, |block| block.body());
            !own.is_empty() && meet(claimed, own) && 2 * own.within(claimed).len() > own.len()
        };
        let is_about = |&at: &usize| {
            let mut claims = self.clashes[at].claims.iter().filter(|claim| claim.version == version);
            claims.any(|claim| is_in(claim.base, revision.new) || is_in(claim.own, revision.old))
        };
        let mut near = claims[OLD].touching(revision.old);
        near.append(&mut claims[NEW].touching(revision.new));
        let first = near.into_iter().filter(is_about).min().filter(|_| revision.kind != RevisionKind::Spacing);
        first.map(|at| &self.clashes[at])
    }

    /// Merges a version's text into the text so far. Gives the comments for the conflicts that this writes first.
    fn merge_in(&mut self, index: usize, theirs: &Wording) -> Vec<(Span, String)> {
        let known = self.first_merge.take_if(|_| index == 1);
        let mut merge = known.unwrap_or_else(|| self.merger.merge([&self.wording, theirs], Vec::new()));
        let plain = [&self.merger.base, &self.wording, theirs].map(Wording::plain);
        let (texts, mut choices, mut places) = (plain.each_ref().map(String::as_str), Vec::new(), Vec::new());
        for group in &merge.groups {
            if only_adds_notes(group, &self.wording) {
                choices.push(None);
                places.push(None);
                continue;
            }
            let found = Clash::of(group, [index.saturating_sub(1), index]);
            let place = self.clashes.iter().position(|clash| clash.meets(&found)).unwrap_or(self.clashes.len());
            // A new conflict: it disagrees with what the earlier reviewers merge to, but with no one of them alone.
            if place == self.clashes.len() {
                let mut all = vec![texts[1]; index + 1];
                all[index] = texts[2];
                self.conflicts.push(found.conflict(texts[0], &all));
                self.clashes.push(found);
            }
            let rivals = &self.conflicts[place].rivals;
            let own = rivals.iter().find(|rival| rival.version == index);
            let is_repeat =
                own.is_some_and(|own| rivals.iter().any(|other| other.version < index && other.text == own.text));
            let chosen =
                self.clashes[place].winner.map(|winner| if winner == index { Choice::Theirs } else { Choice::Ours });
            choices.push(chosen.or_else(|| unsettled(group, texts, is_repeat)));
            places.push(Some(place));
        }
        if choices.iter().any(Option::is_some) {
            merge = self.merger.merge([&self.wording, theirs], choices);
        }
        let (text, mut comments) = (merge.wording.plain(), Vec::new());
        for (group, place) in merge.groups.iter().zip(places) {
            let Some(place) = place else { continue };
            let clash = &mut self.clashes[place];
            if clash.winner.is_none() && !std::mem::replace(&mut clash.is_noted, true) {
                let span = group.iter().map(|own| own.merged).find(|&span| !is_blank(&text[span]));
                comments.push((span.unwrap_or(group[0].merged), self.comment(&self.conflicts[place])));
            }
        }
        self.wording = merge.wording;
        comments
    }

    fn comment(&self, conflict: &DocxConflict) -> String {
        let mut comment = String::from("Conflict: the reviewers changed this in different ways. Keep one.");
        for Rival { version, text } in &conflict.rivals {
            let wording = if is_blank(text) { "nothing here".into() } else { quoted(text.trim(), QUOTED) };
            comment.extend(["\n", self.signatures[*version].author(), ": ", &wording]);
        }
        comment
    }
}

/// For a conflict that nobody settled. None for both wordings.
fn unsettled(group: &[Conflict], [base, ours, theirs]: [&str; 3], is_repeat: bool) -> Option<Choice> {
    // The deletion of a paragraph that another edited is tracked too, over that edit.
    let is_block = |own: &Conflict| {
        base[own.base].contains('\n') || base.slice(..own.base.start).ends_with('\n') || own.base.start == 0
    };
    let deletes = group.iter().all(|own| is_blank(&theirs[own.theirs])) && group.iter().any(is_block);
    let is_there = |own: &Conflict| ours.contains(theirs[own.theirs].trim());
    if is_repeat && group.iter().all(is_there) { Some(Choice::Ours) } else { deletes.then_some(Choice::Theirs) }
}
