//! Sentences that both sides edited. They merged cleanly, but nobody wrote them as they now stand.

use super::sides::MergeSide;
use crate::document::is_break;
use crate::lists::PushAll;
use crate::span::{Slice, Span};
use crate::text::{simd, trimmed};

/// An edit of one side alone, where the base has it and where the result does.
pub(super) struct Applied {
    pub side: MergeSide,
    pub base: Span,
    pub place: Span,
}

/// `edits` are in order. `within` is the part of `text` that they are in.
pub(super) fn sentences(base: &str, text: &str, within: Span, edits: &[Applied], sentences: &mut Vec<Span>) {
    for (left, right) in edits.iter().zip(edits.iter().skip(1)) {
        let (from, to) = (left.place.end.min(within.end), right.place.start.min(within.end));
        if left.side == right.side || from > to || sentences.last().is_some_and(|last| last.end >= to) {
            continue;
        }
        // The quickest break to find is a line's end. An edit that starts or ends at one belongs to one sentence only.
        let line_end = simd::find_line_end(text.as_bytes().slice(from..to)).filter(|&len| len > 0);
        let parted = line_end.is_some_and(|len| is_break(text, from + len))
            || (is_break(base, left.base.end) && is_break(text, from))
            || (is_break(base, right.base.start) && is_break(text, to))
            || (from + 1..to).any(|at| is_break(text, at));
        if !parted {
            let start = (within.start..=from).rfind(|&at| is_break(text, at)).unwrap_or(within.start);
            let end = (to.max(start + 1)..within.end).find(|&at| is_break(text, at)).unwrap_or(within.end);
            sentences.push_all(Some(trimmed(text, Span::new(start, end))).filter(|sentence| !sentence.is_empty()));
        }
    }
}
