//! A merged text before its markers, and new numbers to be written into it.

use super::region::{Outcome, Region};
use crate::lists::Gather;
use crate::span::Span;

pub(super) struct Draft {
    pub(super) text: String,
    /// Where each region stands in it.
    pub(super) places: Vec<Span>,
}

/// Replacements that fit any draft of the same regions, however it settles the conflicts.
#[derive(Default)]
pub(super) struct Renumbering {
    /// The region where each starts, its span from that region's start, and its text.
    replacements: Vec<(usize, Span, String)>,
}

impl Renumbering {
    /// From replacements in one draft. Those that reach into a conflict are left to whoever settles it.
    pub(super) fn new(regions: &[Region], draft: &Draft, replacements: Vec<(Span, String)>) -> Self {
        let placed = replacements.into_iter().filter_map(|(span, text)| {
            let first = draft.places.partition_point(|place| place.end <= span.start).min(regions.len() - 1);
            let last = draft.places.partition_point(|place| place.start < span.end).max(first + 1);
            let start = draft.places[first].start;
            let is_clear = regions[first..last].iter().all(|region| region.outcome != Outcome::Conflict);
            is_clear.then_some((first, Span::new(span.start - start, span.end - start), text))
        });
        Self { replacements: placed.gather() }
    }

    pub(super) fn apply(&self, draft: Draft) -> Draft {
        if self.replacements.is_empty() {
            return draft;
        }
        let (mut text, mut done) = (String::with_capacity(draft.text.len()), 0);
        // Where each replacement ends, before and after.
        let mut ends = Vec::with_capacity(self.replacements.len());
        for (region, span, replacement) in &self.replacements {
            let span = span.shifted(draft.places[*region].start);
            text.extend([&draft.text[done..span.start], replacement]);
            done = span.end;
            ends.push((span, text.len()));
        }
        text.push_str(&draft.text[done..]);
        let carried = |at: usize| {
            let passed = ends[..ends.partition_point(|(span, _)| span.start < at)].last();
            passed.map_or(at, |&(span, end)| end + at.saturating_sub(span.end))
        };
        Draft {
            places: draft.places.iter().map(|place| Span::new(carried(place.start), carried(place.end))).gather(),
            text,
        }
    }
}

pub(super) fn content(line: &str) -> &str {
    line.trim_end_matches(['\n', '\r'])
}

pub(super) fn line_end(line: &str) -> &str {
    &line[content(line).len()..]
}
