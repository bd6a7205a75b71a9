//! A merged text with every conflict settled one way or another, and where each part of it came from.

use super::model::{Conflict, Merge, Relabelled};
use super::sides::VersionId;
use crate::lists::Gather;
use crate::sort::Order;
use crate::span::{Slice, Span};

#[derive(Default)]
pub(super) struct Draft {
    pub text: String,
    /// In order. Text that both sides have is there once for each.
    pub pieces: Vec<Piece>,
    /// Where each block, or each unit of a split or a join, was written, and which node it is. In order.
    pub nodes: Vec<(Span, usize)>,
    /// Each `merged` span takes in the white space between blocks on either side, which depends on what is chosen.
    pub conflicts: Vec<Placed>,
    pub review: Vec<Span>,
    pub relabelled: Vec<Relabelled>,
}

/// Text that was copied from a version.
#[derive(Clone, Copy)]
pub(super) struct Piece {
    pub at: usize,
    pub version: VersionId,
    pub source: Span,
}

impl Piece {
    pub const fn span(&self) -> Span {
        Span::new(self.at, self.at + self.source.len())
    }
}

pub(super) struct Placed {
    pub conflict: Conflict,
    /// It is of whole blocks.
    pub is_whole_blocks: bool,
    /// No choice was made for its group.
    pub is_open: bool,
}

impl Draft {
    /// `replacements` are in order and apart.
    pub fn replace(&mut self, replacements: &[(Span, String)]) -> Vec<Span> {
        let (mut text, mut done, mut places) = (String::with_capacity(self.text.len()), 0, Vec::new());
        for (span, replacement) in replacements {
            text.push_str(&self.text[Span::new(done, span.start)]);
            places.push(Span::new(0, replacement.len()).shifted(text.len()));
            text.push_str(replacement);
            done = span.end;
        }
        text.push_str(self.text.slice(done..));
        self.text = text;
        let carried = |at: usize| {
            let passed = replacements.partition_point(|(span, _)| span.start < at).checked_sub(1);
            passed.map_or(at, |last| places[last].end + at.saturating_sub(replacements[last].0.end))
        };
        let spans = self.conflicts.iter_mut().map(|placed| &mut placed.conflict.merged).chain(&mut self.review);
        spans.for_each(|span| *span = Span::new(carried(span.start), carried(span.end)));
        self.relabelled.iter_mut().for_each(|own| (own.start, own.end) = (carried(own.start), carried(own.end)));
        places
    }

    /// Writes new numbers, and lists them.
    pub fn relabel(&mut self, mut numbers: Vec<(Span, String)>) {
        numbers.order_by(|&(span, _)| span);
        numbers.dedup_by(|next, last| next.0.start < last.0.end);
        let before: Vec<String> = numbers.iter().map(|&(span, _)| self.text[span].into()).gather();
        for (Span { start, end }, was) in self.replace(&numbers).into_iter().zip(before) {
            self.relabelled.push(Relabelled { start, end, was });
        }
    }

    pub fn into_merge(mut self) -> Merge {
        self.review.retain(|span| !span.is_empty());
        self.review.order_by(|&span| span);
        self.review.dedup_by(|next, last| next.overlaps(*last).then(|| *last = last.cover(*next)).is_some());
        let conflicts = self.conflicts.iter().map(|placed| placed.conflict).gather();
        Merge { text: self.text, conflicts, review: self.review, relabelled: self.relabelled, approximate: false }
    }
}
