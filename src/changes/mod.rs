//! The change set: what a comparison found, as pieces that cover both documents exactly. It is made once, and either
//! text, any mix of the two, or a Word file with tracked changes is written from it.

mod conditions;
mod cut;
mod delimiters;
#[cfg(feature = "docx")]
mod edited_copy;
mod gaps;
mod margins;
mod model;
mod numbering;
mod numbers;
mod order;
mod rows;
mod sentences;
mod source;
mod tables;
mod tags;
mod wording;
mod write;

pub(crate) use conditions::Condition;
#[cfg(feature = "docx")]
pub(crate) use edited_copy::{NOTE_NUMBER, is_aside, label_shape, masked, read_edited_copy, read_masked_copy};
pub(crate) use model::{ChangeSet, Passage, Piece, Role};
pub use model::{Revision, RevisionKind};
#[cfg(feature = "wasm")]
pub(crate) use {model::MoveEnd, numbers::Event, numbers::Numbers};

use crate::compare::{Citations, CompareOptions, Comparison, compare_citing};
use crate::document::{Doc, markup};
use crate::error::{Error, ErrorCode, Result};
use crate::sort::Order;
use crate::span::{Change, NEW, OLD, SIDES, Span, on_both, per_side};
use conditions::SPACING;
use cut::Cutter;
use gaps::gap_before;
use source::Version;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ResolveOptions {
    /// Labels, and the references that followed them, come out right for what was kept. So do a table's columns, and
    /// the two ends of emphasis or a link. Without it, each revision is undone just as it stands.
    pub renumber: bool,
}

/// Everything in a comparison of these documents that can be accepted or rejected, in reading order.
///
/// # Errors
/// `InvalidArgument` if the comparison does not fit the documents.
pub fn revisions(old: &Doc, new: &Doc, comparison: &Comparison) -> Result<Vec<Revision>> {
    Ok(ChangeSet::rebuilt([old, new], comparison)?.revisions)
}

/// The new text with the [`revisions`] at these indexes undone. Rejecting none gives the new text, and all the old.
///
/// # Errors
/// `InvalidArgument` if the comparison does not fit the documents, or an index is of no revision.
pub fn resolve(
    old: &Doc,
    new: &Doc,
    comparison: &Comparison,
    rejected: &[usize],
    options: &ResolveOptions,
) -> Result<String> {
    let set = ChangeSet::rebuilt([old, new], comparison)?;
    let mut is_kept = vec![true; set.revisions.len()];
    for &index in rejected {
        let refusal = || format!("{index} is not the index of one of the {} revisions", set.revisions.len());
        *is_kept.get_mut(index).ok_or_else(|| Error::new(ErrorCode::InvalidArgument, refusal()))? = false;
    }
    Ok(write::write(&set, [old, new], is_kept, options.renumber))
}

impl ChangeSet {
    /// Compares the documents first.
    #[cfg_attr(not(any(feature = "docx", feature = "wasm")), expect(dead_code))]
    pub(crate) fn between(docs: [&Doc; 2], options: &CompareOptions) -> Result<(Comparison, Self)> {
        let (comparison, citations) = compare_citing(docs[OLD], docs[NEW], options, None)?;
        let set = Self::new(docs, &comparison, citations);
        Ok((comparison, set))
    }

    /// The text that has the new side of each revision that `is_kept`, and the old side of the others.
    #[cfg(feature = "docx")]
    pub(crate) fn text(&self, docs: [&Doc; 2], is_kept: Vec<bool>) -> String {
        write::write(self, docs, is_kept, false)
    }

    /// Of a comparison that a caller handed back.
    pub(crate) fn rebuilt(docs: [&Doc; 2], comparison: &Comparison) -> Result<Self> {
        comparison.check(docs).map(|()| Self::new(docs, comparison, None))
    }

    fn new(docs: [&Doc; 2], comparison: &Comparison, citations: Option<Citations>) -> Self {
        let is_across_formats = docs[OLD].format != docs[NEW].format;
        let versions =
            per_side(|side| Version { doc: docs[side], markup: markup(docs[side], is_across_formats, Vec::new()) });
        let mut cutter = Cutter::new(&versions, comparison);
        let drafts = order::arrange(&mut cutter, comparison);
        let passages = tables::lay_out(&mut cutter, drafts);
        let mut set = Self { passages, ..cutter.set };
        numbering::add_numbers(&mut set, docs, comparison, citations);
        tags::close_with_opening(&mut set, docs);
        set.trace_causes();
        set.add_spacing(docs, comparison);
        set.join_unchanged(docs);
        set
    }

    /// Leaves each consequence once, with a cause that is a decision.
    fn trace_causes(&mut self) {
        let count = self.revisions.len();
        self.consequences.retain(|own| own.cause.max(own.revision) < count && own.cause != own.revision);
        self.consequences.order_by(|own| own.revision);
        self.consequences.dedup_by_key(|own| own.revision);
        let all = self.consequences.clone();
        self.consequences.retain(|own| all.binary_search_by_key(&own.cause, |other| other.revision).is_err());
    }

    /// One last revision holds everything that `compare` ignored, if there is anything.
    fn add_spacing(&mut self, docs: [&Doc; 2], comparison: &Comparison) {
        let index = self.revisions.len();
        let mut is_needed = self.has_spacing || differs_between_blocks(docs, comparison);
        for passage in &mut self.passages {
            for owner in passage.pieces.iter_mut().map(|piece| &mut piece.revision).chain([&mut passage.revision]) {
                if *owner == Some(SPACING) {
                    (*owner, is_needed) = (Some(index), true);
                }
            }
            for piece in passage.pieces.iter_mut().filter(|piece| piece.is_new == Condition::SPACING_KEPT) {
                piece.is_new = Condition::kept(index);
            }
        }
        if is_needed {
            self.add(RevisionKind::Spacing, Change::of(|side| Span::whole(&docs[side].text)));
            self.conditions.set_spacing(index..index + 1);
        } else if index > 0 && !self.numbers.events.is_empty() {
            // A label that reads the same but counts differently has no revision. It is old only if everything is.
            self.conditions.set_spacing(0..index);
        }
    }

    /// Most of a document is unchanged, and need not be carried block by block.
    fn join_unchanged(&mut self, docs: [&Doc; 2]) {
        let is_unchanged = |passage: &Passage| {
            let is_one_to_one = passage.blocks[OLD].len() == passage.blocks[NEW].len() && passage.cells.is_empty();
            let is_same = matches!(passage.pieces[..], [Piece { revision: None, role: Role::Text, .. }]);
            is_one_to_one && is_same && passage.is_in_place() && passage.when == Condition::ALWAYS
        };
        self.passages.dedup_by(|next, run| {
            let is_next = on_both(|side| run.blocks[side].end == next.blocks[side].start);
            let gaps = || per_side(|side| gap_before(docs[side], next.blocks[side].start));
            let joins =
                is_next && is_unchanged(run) && is_unchanged(next) && matches!(gaps(), [old, new] if old == new);
            if joins {
                run.pieces[0].spans = run.pieces[0].spans.cover(next.pieces[0].spans);
                SIDES.into_iter().for_each(|side| run.blocks[side].end = next.blocks[side].end);
            }
            joins
        });
    }
}

/// Whether two neighbours on both sides, or an end of the text and its neighbour, are parted differently.
fn differs_between_blocks(docs: [&Doc; 2], comparison: &Comparison) -> bool {
    let paired = comparison.matches.iter().filter(|found| found.is_paired());
    let end = per_side(|side| docs[side].blocks.len()..docs[side].blocks.len());
    let mut next = [0, 0];
    paired.map(|found| [found.old.clone(), found.new.clone()]).chain([end]).any(|[old, new]| {
        let are_neighbours = std::mem::replace(&mut next, [old.end, new.end]) == [old.start, new.start];
        are_neighbours && gap_before(docs[OLD], old.start) != gap_before(docs[NEW], new.start)
    })
}
