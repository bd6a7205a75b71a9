//! The word edits inside a link, in flat offsets.

use super::columns::Columns;
use super::flat::Flat;
use super::links::Link;
use super::{NEW, OLD};
use crate::diff::{Differ, Texts};
use crate::document::{Block, BlockKind};
use crate::span::{Change, Span};
use crate::text::{Splitter, is_blank, simd, trimmed};

pub(super) struct Editor<'a> {
    flats: &'a [Flat<'a>; 2],
    columns: &'a Columns,
    differ: Differ,
    /// The formats may cut one row into cells differently.
    ignores_layout: bool,
}

impl<'a> Editor<'a> {
    pub(super) const fn new(
        flats: &'a [Flat<'a>; 2],
        columns: &'a Columns,
        differ: Differ,
        ignores_layout: bool,
    ) -> Self {
        Self { flats, columns, differ, ignores_layout }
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
            return self.of_cells([old, new]);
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
        if simd::is_same(&old, &new) {
            return Vec::new();
        }
        let mut changes = self.differ.changes(Texts { old: &old, new: &new, splitter: Splitter::Word });
        changes.iter_mut().for_each(|change| *change = change.shifted(spans[OLD].start, spans[NEW].start));
        changes
    }

    fn of_cells(&mut self, rows: [&Block; 2]) -> Vec<Change> {
        let cells = [OLD, NEW].map(|side| -> Vec<Span> {
            let flat = &self.flats[side];
            rows[side].cells.iter().map(|&cell| trimmed(&flat.text, flat.flattened(cell))).collect()
        });
        let (mut changes, mut next) = (Vec::new(), [0, 0]);
        for column in self.columns.of_rows(rows) {
            let spans = [OLD, NEW].map(|side| {
                let cells = &cells[side];
                next[side] = column[side].map_or(next[side], |cell| cell + 1);
                let place = || Span::at(cells.get(next[side]).map_or(cells[cells.len() - 1].end, |cell| cell.start));
                column[side].map_or_else(place, |cell| cells[cell])
            });
            changes.extend(self.of_prose(spans, &[]));
        }
        changes
    }
}
