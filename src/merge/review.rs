//! Sentences that both sides edited. They merged cleanly, but nobody wrote them as they now stand.

use super::Conflict;
use super::draft::Draft;
use super::region::{Outcome, Region};
use crate::document::is_break;
use crate::lists::Gather;
use crate::span::Span;
use crate::text::trimmed;

pub(super) fn sentences(base: &str, regions: &[Region], draft: &Draft, conflicts: &[Conflict]) -> Vec<Span> {
    let text = draft.text.as_str();
    let edits = regions
        .iter()
        .zip(&draft.places)
        .filter(|(region, _)| matches!(region.outcome, Outcome::Edited(_)) && !region.is_numbering);
    let mut sentences: Vec<Span> = Vec::new();
    for ((left, left_place), (right, right_place)) in edits.clone().zip(edits.skip(1)) {
        let (from, to) = (left_place.end, right_place.start);
        let is_listed = sentences.last().is_some_and(|last| last.end >= to);
        if left.outcome == right.outcome || from > to || is_listed {
            continue;
        }
        // An edit that starts or ends at a break belongs to the sentence on one side of it only.
        let parted = (is_break(base, left.base.end) && is_break(text, from))
            || (is_break(base, right.base.start) && is_break(text, to))
            || (from + 1..to).any(|at| is_break(text, at));
        if !parted {
            let start = (0..=from).rfind(|&at| is_break(text, at)).unwrap_or(0);
            let end = (to.max(start + 1)..text.len()).find(|&at| is_break(text, at)).unwrap_or(text.len());
            sentences.push(Span::new(start, end));
        }
    }
    let is_in_conflict = |sentence: &Span| {
        let next = conflicts.partition_point(|conflict| conflict.merged.end <= sentence.start);
        conflicts.get(next).is_some_and(|conflict| conflict.merged.overlaps(*sentence))
    };
    let sentences = sentences.into_iter().map(|sentence| trimmed(text, sentence));
    sentences.filter(|sentence| !sentence.is_empty() && !is_in_conflict(sentence)).gather()
}
