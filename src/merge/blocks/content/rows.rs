//! Merging a row cell by cell, in the columns of the side that changed them.

use super::Merger;
use crate::document::BlockKind;
use crate::lists::{Gather, PushAll};
use crate::merge::hunk::{Hunk, Outcome, decider, preferred, slices};
use crate::merge::sides::{BASE, MergeSide, OURS, SIDES, THEIRS, VERSIONS, VersionId, per_version};
use crate::span::{Slice, Span};

impl Merger<'_> {
    /// Empty in a version that lacks the row, or has something else for it.
    fn cells(&self, node: usize) -> [Vec<Span>; 3] {
        let blocks = self.nodes.get(node).blocks;
        per_version(
            |own| {
                if blocks[own].len() == 1 { self.nodes.version(own).cells(blocks[own].start) } else { Vec::new() }
            },
        )
    }

    /// What a cell says. That of a divider is only where its colons are.
    fn value(&self, node: usize, version: VersionId, cell: Span) -> &str {
        let text = self.nodes.text(version)[cell].trim();
        let is_divider = !text.is_empty() && self.nodes.block(node, version).kind == BlockKind::Markup;
        if is_divider {
            ["-", ":-", "-:", ":-:"][usize::from(text.starts_with(':')) + 2 * usize::from(text.ends_with(':'))]
        } else {
            text
        }
    }

    /// In the columns that the side kept.
    pub(super) fn has_edited_cell(&self, node: usize, side: MergeSide, columns: &[Option<usize>]) -> bool {
        let cells = self.cells(node);
        let value =
            |version: VersionId, cell: usize| cells[version].get(cell).map(|&cell| self.value(node, version, cell));
        columns
            .iter()
            .enumerate()
            .any(|(own, &base)| base.is_some_and(|base| value(side.into(), own) != value(BASE, base)))
    }

    /// None if it has too few cells or too many, or an edit in a column that is gone.
    pub(super) fn row(&mut self, node: usize) -> Option<Vec<Hunk>> {
        let (nodes, own, cells) = (self.nodes, self.nodes.get(node), self.cells(node));
        let tables = self.tables.of(nodes, node);
        let recut = tables.map(|table| table.and_then(|table| table.columns.clone()));
        let heads = tables.map(|table| table.map(|table| table.heads));
        let texts = slices(nodes.texts(), nodes.spans(node, |version, blocks| version.extent(blocks)));
        let indents = texts.map(|row| row.slice(..row.bytes().take_while(|byte| b" >".contains(byte)).count()));
        let shaper = match &recut {
            [Some(ours), Some(theirs)] if ours != theirs => return None,
            [Some(_), None] => OURS,
            [None, Some(_)] => THEIRS,
            _ if own.is_in_both() => preferred(if indents[OURS] == indents[THEIRS] { texts } else { indents }),
            _ => nodes.holder(node).side()?,
        };
        if own.is_in(shaper) && !own.is_in(shaper.other()) {
            return Some(vec![Hunk::taken(shaper, nodes.version(shaper).extent(own.blocks[shaper]))]);
        }
        let columns = recut[shaper].clone().unwrap_or_else(|| (0..cells[shaper].len()).map(Some).gather());
        let width = heads[shaper]
            .filter(|_| recut[shaper].is_some())
            .map_or(columns.len(), |heads| nodes.versions[BASE].cells(heads[0]).len());
        let has_new_columns = |version: VersionId| version.side().is_some_and(|side| recut[side].is_some());
        let fits = |version: VersionId| {
            !own.is_in(version) || cells[version].len() == if has_new_columns(version) { columns.len() } else { width }
        };
        let other = shaper.other();
        let is_lost = |column: usize| {
            let value = || self.value(node, other.into(), cells[other][column]);
            // What a new row has in a column that is gone may belong in one that is new.
            let is_written = || match own.is_in(BASE) {
                true => value() != self.value(node, BASE, cells[BASE][column]),
                false => columns.contains(&None) && !value().is_empty(),
            };
            !has_new_columns(other.into()) && !columns.contains(&Some(column)) && is_written()
        };
        if !VERSIONS.into_iter().all(fits) || columns.is_empty() || (0..width).any(is_lost) {
            return None;
        }

        // A row that the shaper lacks gets the pipes of its head.
        let model = if own.is_in(shaper) { own.blocks[shaper].start } else { heads[shaper]?[1] };
        let (version, mut hunks) = (nodes.version(shaper), Vec::new());
        let Span { start: mut done, end } = version.extent(Span::new(model, model + 1));
        for ((index, column), place) in columns.into_iter().enumerate().zip(version.cells(model)) {
            hunks.push(Hunk::taken(shaper, Span::new(std::mem::replace(&mut done, place.end), place.start)));
            let cell = per_version(|version| {
                cells[version].get(if has_new_columns(version) { index } else { column? }).copied()
            });
            let (spans, values) = (
                cell.map(Option::unwrap_or_default),
                per_version(|own| cell[own].map_or("", |cell| self.value(node, own, cell))),
            );
            let side = match cell.map(|cell| cell.is_some()) {
                [true, true, _] if values[OURS] == values[THEIRS] => Some(preferred(slices(nodes.texts(), spans))),
                [true, true, _] => decider(values),
                present => SIDES.into_iter().find(|&side| present[side]),
            };
            match side {
                Some(side) => hunks.push(Hunk::new(spans, Outcome::Taken(side.into()))),
                None if cell[OURS].is_none() => hunks.push(Hunk::new(
                    spans,
                    Outcome::Filler(if version.text()[place].starts_with(' ') { "  " } else { "" }),
                )),
                None if cell[BASE].is_none() || nodes.block(node, OURS).kind == BlockKind::Markup => return None,
                None => hunks.push_all(self.words(node, spans)?),
            }
        }
        hunks.push(Hunk::taken(shaper, Span::new(done, end)));
        // Even if no cell was filled in, this lists the row for review.
        hunks.push_all((!own.is_in(shaper)).then(|| Hunk::new(Default::default(), Outcome::Filler(""))));
        Some(hunks)
    }
}
