//! Comparing a Word or PDF file with another format: what only one of the two can show is left out.

use super::flat::{Flat, Rules};
use super::{Comparison, Match, MatchKind, NEW, OLD};
use crate::document::{Block, BlockKind, Doc, Format, MarkKind};
use crate::lists::{Gather, PushAll};
use crate::span::{SIDES, Side, Slice, Span};
use std::ops::Range;

/// Plain text and Markdown can show the same things, in different ways.
pub(super) fn applies(old: &Doc, new: &Doc) -> bool {
    old.format != new.format && (is_paged(old) || is_paged(new))
}

pub(super) const fn is_paged(doc: &Doc) -> bool {
    matches!(doc.format, Format::Docx | Format::Pdf)
}

/// Pictures, objects and the markers of notes.
#[inline(never)]
pub(crate) fn wordless(doc: &Doc) -> Vec<Span> {
    let is_object = |kind| matches!(kind, MarkKind::Picture | MarkKind::Object);
    let mut spans: Vec<_> = doc.marks.iter().filter(|mark| is_object(mark.kind)).map(|mark| mark.span).gather();
    if doc.format == Format::Markdown {
        for (start, opening) in doc.text.match_indices("[^") {
            let name = doc.text.slice(start + opening.len()..);
            let rest = name.trim_start_matches(|c: char| c.is_alphanumeric() || matches!(c, '-' | '_'));
            let opens_note = start == 0 || doc.text.slice(..start).ends_with('\n');
            let after = rest.strip_prefix("]:").filter(|_| opens_note).or_else(|| rest.strip_prefix(']'));
            spans.push_all(after.map(|after| Span::new(start, doc.text.len() - after.len())));
        }
    }
    spans
}

/// A document with only the blocks that any format could have.
pub(super) struct Shared {
    pub(super) doc: Doc,
    /// Where each of its blocks is in the whole document.
    places: Vec<usize>,
    whole_len: usize,
}

impl Shared {
    #[inline(never)]
    pub(super) fn of(whole: &Doc, keeps_running: bool) -> Self {
        let flat = Flat::new(whole, Rules { across_formats: true, ..Rules::default() }, wordless(whole));
        let is_shared = |&index: &usize| {
            let (block, body) = (whole.block(index), &flat.text[flat.body(index)]);
            // A line to sign on is a rule in Markdown.
            let is_blank = body.bytes().all(|byte| b"-_*= ".contains(&byte));
            let is_left_out = block.kind == BlockKind::Markup || (block.kind == BlockKind::Running && !keeps_running);
            !is_left_out && (block.label.is_some() || !is_blank)
        };
        let places: Vec<_> = (0..whole.blocks.len()).filter(is_shared).gather();
        let mut doc = whole.clone();
        doc.blocks = places.iter().map(|&index| as_others_have_it(whole.block(index).clone())).gather();
        Self { doc, places, whole_len: whole.blocks.len() }
    }

    fn in_whole(&self, blocks: &Range<usize>) -> Range<usize> {
        if blocks.is_empty() { 0..0 } else { self.places[blocks.start]..self.places[blocks.end - 1] + 1 }
    }

    /// The blocks that were left out just before this one, or after the last.
    fn left_out_before(&self, block: usize) -> Range<usize> {
        let start = block.checked_sub(1).map_or(0, |before| self.places[before] + 1);
        start..self.places.get(block).copied().unwrap_or(self.whole_len)
    }
}

/// Only Word numbers a row. Elsewhere that number is the start of the first cell.
fn as_others_have_it(mut block: Block) -> Block {
    if let Some(cell) = block.cells.first_mut()
        && block.label.take().is_some()
    {
        (cell.start, block.body_start) = (block.span.start, block.span.start);
    }
    block
}

/// Turns a comparison of the shared blocks into one of the whole documents. Each block that was left out gets a match
/// to itself, as unchanged, unless it lies between the parts of a split or a join.
#[inline(never)]
pub(super) fn restore(comparison: &mut Comparison, whole: [&Doc; 2], shared: &[Shared; 2], kept_running: bool) {
    let mut matches: Vec<Match> = Vec::with_capacity(comparison.matches.len());
    let add_left_out = |matches: &mut Vec<Match>, side: Side, before: usize| {
        matches.push_all(shared[side].left_out_before(before).map(|block| {
            let (old, new) = if side == OLD { (block..block + 1, 0..0) } else { (0..0, block..block + 1) };
            Match::one_sided(MatchKind::Unchanged, old, new)
        }));
    };
    for mut found in std::mem::take(&mut comparison.matches) {
        for (side, blocks) in [(OLD, &mut found.old), (NEW, &mut found.new)] {
            if blocks.start < blocks.end {
                add_left_out(&mut matches, side, blocks.start);
            }
            *blocks = shared[side].in_whole(blocks);
        }
        matches.push(found);
    }
    for side in SIDES {
        add_left_out(&mut matches, side, shared[side].places.len());
    }
    comparison.matches = matches;

    if !kept_running && whole.iter().any(|doc| doc.blocks.iter().any(|block| block.kind == BlockKind::Running)) {
        comparison.warnings.push("Page headers and footers were not compared, because the formats differ.".into());
    }
    if whole.iter().any(|doc| !wordless(doc).is_empty()) {
        let warning = "Pictures, objects and the places of note markers were not compared, because the formats differ.";
        comparison.warnings.push(warning.into());
    }
}
