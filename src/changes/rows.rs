//! A row as its cells, each cut into pieces of its own. What stands between them is left to the table.

use super::conditions::{Condition, SPACING};
use super::delimiters::keep_paired;
use super::model::{ChangeSet, Piece, RevisionKind, one_sided};
use super::wording::Wording;
use crate::compare::Column;
use crate::document::{Doc, divider_cells};
use crate::lists::Gather;
use crate::span::{Change, NEW, OLD, SIDES, Side, Span, per_side};

/// One version of a row, or of the divider under a table's head.
pub(super) struct Shape {
    pub whole: Span,
    words: Vec<Span>,
    /// With the spaces around their words, so that only a pipe or a tab is left between two.
    pub cells: Vec<Span>,
    pub is_divider: bool,
}

impl Shape {
    pub(super) fn of(doc: &Doc, index: usize) -> Option<Self> {
        let block = doc.block(index);
        let (whole, is_divider) = (block.span, block.cells.is_empty());
        let words = if is_divider { divider_cells(doc, index)? } else { block.cells.clone() };
        let mut cells: Vec<Span> = Vec::with_capacity(words.len());
        for (index, cell) in words.iter().enumerate() {
            // The space after a row's label is the label's.
            let from =
                cells.last().map_or(if block.label.is_some() { cell.start } else { whole.start }, |last| last.end);
            let until = words.get(index + 1).map_or(whole.end, |next| next.start);
            let start = from + doc.text[Span::new(from, cell.start)].trim_end_matches(' ').len();
            cells.push(Span::new(start, until - doc.text[Span::new(cell.end, until)].trim_start_matches(' ').len()));
        }
        (!cells.is_empty()).then_some(Self { whole, words, cells, is_divider })
    }

    pub(super) fn lead(&self) -> Span {
        Span::new(self.whole.start, self.cell(0).start)
    }

    /// The edges of its cells.
    pub(super) fn pipes(&self) -> impl Iterator<Item = Span> {
        let edge = |cell: usize| {
            let start = cell.checked_sub(1).map_or(self.whole.start, |last| self.cell(last).end);
            Span::new(start, self.cells.get(cell).map_or(self.whole.end, |next| next.start))
        };
        (0..self.cells.len() + 1).map(edge).filter(|edge| !edge.is_empty())
    }

    fn cell(&self, index: usize) -> Span {
        self.cells[index]
    }

    fn trail(&self) -> Span {
        Span::new(self.cell(self.cells.len() - 1).end, self.whole.end)
    }

    fn edge_before(&self, cell: usize) -> Option<Span> {
        Some(Span::new(self.cell(cell.checked_sub(1)?).end, self.cell(cell).start))
    }
}

pub(super) struct Row {
    pub lead: Vec<Piece>,
    /// Where the cells start on each side.
    pub start: [usize; 2],
    pub cells: Vec<Cell>,
    pub trail: Piece,
    pub is_divider: bool,
    /// For a divider that both versions have.
    pub divider_edits: Vec<usize>,
}

pub(super) struct Cell {
    pub column: Column,
    /// What parts it from the cell before, on each side that has one.
    pub edge: [Option<Span>; 2],
    pub content: Content,
}

impl Cell {
    fn new(shapes: &[Shape; 2], column: Column, content: Content) -> Self {
        Self { column, edge: per_side(|side| shapes[side].edge_before(column[side]?)), content }
    }
}

pub(super) enum Content {
    Paired(Vec<Piece>),
    /// Only one side has the cell. `owner` is the edit that it is, or the row's insertion or deletion.
    Alone {
        side: Side,
        cell: Span,
        words: Span,
        owner: usize,
    },
}

impl Row {
    /// A row that one side alone has. `at` is where it stands in the other.
    pub(super) fn alone(shape: &Shape, side: Side, at: usize, owner: usize) -> Self {
        let piece = |span| Piece::alone(side, span, at, owner, Condition::ALWAYS);
        let only = |value| per_side(|own| (own == side).then_some(value));
        let cell = |index: usize| Cell {
            column: only(index),
            edge: per_side(|own| shape.edge_before(index).filter(|_| own == side)),
            content: Content::Alone { side, cell: shape.cell(index), words: shape.words[index], owner },
        };
        let cells = (0..shape.cells.len()).map(cell).gather();
        let start = per_side(|own| if own == side { shape.lead().end } else { at });
        Self {
            lead: vec![piece(shape.lead())],
            start,
            cells,
            trail: piece(shape.trail()),
            is_divider: shape.is_divider,
            divider_edits: Vec::new(),
        }
    }

    /// `edits` are by column, from [`by_column`].
    pub(super) fn paired(
        set: &mut ChangeSet,
        wording: &Wording,
        shapes: &[Shape; 2],
        columns: &[Column],
        edits: &[&[Change]],
        lead: Vec<Piece>,
    ) -> Self {
        let start = per_side(|side| shapes[side].lead().end);
        let mut at = start;
        let cell = |(&column, &edits): (&Column, &&[Change])| {
            let spans = Change::of(|side| column[side].map_or(Span::at(at[side]), |cell| shapes[side].cell(cell)));
            at = [spans.old.end, spans.new.end];
            let content = match SIDES.into_iter().find(|&side| column[side.other()].is_none()) {
                Some(side) => {
                    let mut add = |edit: &Change| {
                        set.add(RevisionKind::Edit, one_sided(side, edit.on(side), spans.on(side.other()).start))
                    };
                    // An empty cell has no edit to show that it came or went, so its row is restyled,
                    // unless its column has a heading to show it.
                    let owner = edits.first().map_or(wording.restyling.unwrap_or(SPACING), &mut add);
                    let words = column[side].map_or(spans.on(side), |cell| shapes[side].words[cell]);
                    Content::Alone { side, cell: spans.on(side), words, owner }
                }
                None => {
                    let pieces = wording.cut_simply(set, spans, edits);
                    Content::Paired(keep_paired(pieces, wording, &[], &mut set.conditions))
                }
            };
            Cell::new(shapes, column, content)
        };
        let cells = columns.iter().zip(edits).map(cell).gather();
        Self {
            lead,
            start,
            cells,
            trail: wording.piece(Change::of(|side| shapes[side].trail()), None),
            is_divider: false,
            divider_edits: Vec::new(),
        }
    }

    /// Its edits are in dashes and pipes, wherever the diff put them. So the first of them owns all that differs.
    pub(super) fn divider(
        wording: &Wording,
        shapes: &[Shape; 2],
        columns: &[Column],
        divider_edits: Vec<usize>,
    ) -> Self {
        let edit = divider_edits.first().copied();
        let cell = |&column: &Column| {
            let [old, new] = per_side(|side| column[side].map(|cell| shapes[side].cell(cell)));
            let content = match old.zip(new) {
                Some((old, new)) => Content::Paired(vec![wording.piece(Change { old, new }, edit)]),
                None => {
                    let (side, cell) = (if old.is_some() { OLD } else { NEW }, old.or(new).unwrap_or_default());
                    Content::Alone { side, cell, words: cell, owner: edit.unwrap_or(SPACING) }
                }
            };
            Cell::new(shapes, column, content)
        };
        let [lead, trail] =
            [Shape::lead, Shape::trail].map(|end| wording.piece(Change::of(|side| end(&shapes[side])), edit));
        let start = [lead.spans.old.end, lead.spans.new.end];
        Self {
            lead: vec![lead],
            start,
            cells: columns.iter().map(cell).gather(),
            trail,
            is_divider: true,
            divider_edits,
        }
    }
}

/// Sorts a row's edits into its columns. None if they were not found cell by cell, as between two formats.
pub(super) fn by_column<'a>(
    texts: [&str; 2],
    shapes: &[Shape; 2],
    columns: &[Column],
    edits: &'a [Change],
) -> Option<Vec<&'a [Change]>> {
    let (mut rest, mut sorted) = (edits, Vec::new());
    for column in columns {
        let cell = |side: Side| column[side].map(|cell| shapes[side].cell(cell));
        // An empty side has no words to place it by, so it may have been put in another cell.
        let fits = |edit: &Change, side: Side| {
            edit.on(side).is_empty() || cell(side).is_some_and(|cell| cell.contains(edit.on(side)))
        };
        let own;
        (own, rest) = rest.split_at(rest.iter().take_while(|edit| fits(edit, OLD) && fits(edit, NEW)).count());
        let letters = |side: Side, span: Span| texts[side][span].chars().filter(|next| next.is_alphanumeric()).count();
        let unedited = |side: Side| {
            let edited: usize = own.iter().map(|edit| letters(side, edit.on(side))).sum();
            cell(side).map_or(0, |cell| letters(side, cell)).saturating_sub(edited)
        };
        let is_whole = column.iter().all(Option::is_some) || own.len() <= 1;
        if !is_whole || (unedited(OLD) == 0) != (unedited(NEW) == 0) {
            return None;
        }
        sorted.push(own);
    }
    rest.is_empty().then_some(sorted)
}
