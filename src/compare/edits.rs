//! The word edits inside a link, in flat offsets.

use super::flat::Flat;
use super::links::Link;
use super::{NEW, OLD};
use crate::budget::Budget;
use crate::diff::{Differ, Texts};
use crate::document::BlockKind;
use crate::sequence::{gaps_between, myers};
use crate::sort::Order;
use crate::span::{Change, Span};
use crate::text::{Splitter, is_blank, trimmed};

pub(super) struct Editor<'a> {
    flats: &'a [Flat<'a>; 2],
    differ: Differ,
    /// The formats may cut one row into cells differently.
    ignores_layout: bool,
}

impl<'a> Editor<'a> {
    pub(super) const fn new(flats: &'a [Flat<'a>; 2], differ: Differ, ignores_layout: bool) -> Self {
        Self { flats, differ, ignores_layout }
    }

    pub(super) const fn approximate(&self) -> bool {
        self.differ.approximate()
    }

    /// Nothing in `departed`, which are (side, span) in order, is matched: those sentences are elsewhere now.
    pub(super) fn of_link(&mut self, link: &Link, departed: &[(usize, Span)]) -> Vec<Change> {
        let [old, new] = [OLD, NEW].map(|side| &self.flats[side].doc.blocks[link.spans[side].start]);
        let spans = [OLD, NEW].map(|side| self.flats[side].span_of(link.spans[side].range()));
        let is_recut = || {
            link.spans.iter().any(|blocks| blocks.len() > 1)
                || old.cells.len() != new.cells.len()
                || self.flats[OLD].text[spans[OLD]] == self.flats[NEW].text[spans[NEW]]
        };
        if !(old.cells.is_empty() || new.cells.is_empty() || self.ignores_layout && is_recut()) {
            return self.of_cells([&old.cells, &new.cells]);
        }
        if old.kind == BlockKind::Code && new.kind == BlockKind::Code {
            return self.exact(spans, &[]);
        }
        self.of_prose(spans, departed)
    }

    pub(super) fn of_prose(&mut self, spans: [Span; 2], departed: &[(usize, Span)]) -> Vec<Change> {
        let mut changes = self.exact(spans, departed);
        let (old, new) = (self.flats[OLD].text.as_str(), self.flats[NEW].text.as_str());
        changes.retain(|change| !is_blank(&old[change.old]) || !is_blank(&new[change.new]));
        for change in &mut changes {
            *change = Change { old: trimmed(old, change.old), new: trimmed(new, change.new) };
        }
        changes
    }

    fn exact(&mut self, spans: [Span; 2], departed: &[(usize, Span)]) -> Vec<Change> {
        let [old, new] = [OLD, NEW].map(|side| {
            let mut text = std::borrow::Cow::from(&self.flats[side].text[spans[side]]);
            for (_, sentence) in departed.iter().filter(|departed| departed.0 == side) {
                // Control characters are words by themselves, and each side has its own.
                let blank = ["\u{1}", "\u{2}"][side].repeat(sentence.len());
                text.to_mut()
                    .replace_range(sentence.start - spans[side].start..sentence.end - spans[side].start, &blank);
            }
            text
        });
        if old == new {
            return Vec::new();
        }
        let mut changes = self.differ.changes(Texts { old: &old, new: &new, splitter: Splitter::Word });
        changes.iter_mut().for_each(|change| *change = change.shifted(spans[OLD].start, spans[NEW].start));
        changes
    }

    /// Cell by cell. When a column came or went, equal cells show which.
    fn of_cells(&mut self, cells: [&[Span]; 2]) -> Vec<Change> {
        let [old, new] = [OLD, NEW].map(|side| -> Vec<Span> {
            let flat = &self.flats[side];
            cells[side].iter().map(|&cell| trimmed(&flat.text, flat.flattened(cell))).collect()
        });
        let mut equal = Vec::new();
        if old.len() != new.len() {
            let same = |i: usize, j: usize| self.flats[OLD].text[old[i]] == self.flats[NEW].text[new[j]];
            myers(old.len(), new.len(), same, &mut Budget::new(0), &mut equal);
            equal.order_by(|&item| item);
        }
        let mut changes = Vec::new();
        for gap in gaps_between(&equal, old.len(), new.len()) {
            for step in 0..gap.old.len().max(gap.new.len()) {
                let cell = |cells: &[Span], gap: Span| match cells[gap.range()].get(step) {
                    Some(&cell) => cell,
                    None => Span::at(cells.get(gap.end).map_or(cells[cells.len() - 1].end, |next| next.start)),
                };
                changes.extend(self.of_prose([cell(&old, gap.old), cell(&new, gap.new)], &[]));
            }
        }
        changes
    }
}
