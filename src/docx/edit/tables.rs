//! Rows and columns that came, went or moved. New cells look like their neighbours.

use super::blocks::{Editor, Partner};
use super::compose::{like, usual_run};
use super::frames::around;
use super::places::LocatedRow;
use crate::compare::Column;
use crate::document::Doc;
use crate::docx::read::columns as starts_of;
use crate::docx::walk::{Container, Row, extent_of};
use crate::docx::write::emptied;
use crate::docx::xml::Element;
use crate::lists::Gather;
use crate::span::{NEW, OLD, Slice, Span};

/// The cell that starts in a column. There is none where a cell before it is wider, or where the row skips it.
fn cell_in<'a>(row: &'a Row<'a>, column: usize) -> Option<&'a Container<'a>> {
    row.members.get(starts_of(row).iter().position(|&start| start == column)?)
}

/// The old column that the one at `place` is, or else that is nearest before it, or after it.
fn old_column(columns: &[Column], place: usize) -> usize {
    columns.slice(..=place).iter().rev().chain(&columns[place..]).find_map(|column| column[OLD]).unwrap_or(0)
}

/// Whether a row has another before it in its table. Markdown has a divider between the first two.
fn follows_row(doc: &Doc, index: usize) -> bool {
    (index.saturating_sub(2)..index).any(|at| doc.block(at).table == doc.block(index).table)
}

impl<'a> Editor<'a> {
    /// For a row whose words have been edited.
    pub(super) fn rearrange_row(&mut self, old: LocatedRow<'a>, index: usize, columns: &[Column], has_moved: bool) {
        let doc = self.docs[NEW];
        let mut grid = old.table.element.child("w:tblGrid").map(|grid| grid.elements().gather()).unwrap_or_default();
        // Other formats have no merged cells, so a row with some may differ in its columns and have lost nothing.
        let has_grid = old.row.members.len() == grid.len();
        let is_trusted = has_grid || self.is_own;
        // The grid is edited once, along with the first row.
        if !has_grid || !old.table.members.first().is_some_and(|first| std::ptr::eq(first, old.row)) {
            grid.clear();
        }
        for (place, column) in columns.iter().enumerate().filter(|own| is_trusted && own.1.contains(&None)) {
            let near = old_column(columns, place);
            let Some(model) = cell_in(old.row, near) else { continue };
            let added = column[NEW].map(|cell| self.new_cell(Some(model), doc.block(index).cells[cell]));
            let is_first = columns.slice(..place).iter().all(|earlier| earlier[OLD].is_none());
            let line = grid.get(near).map(|&line| (line, added.as_ref().map(|_| line.clone())));
            for (element, added) in line.into_iter().chain([(model.element, added)]) {
                let swap = self.composer.swaps.of(element);
                match added {
                    Some(added) => if is_first { &mut swap.before } else { &mut swap.after }.push(added),
                    None => swap.instead = Some(Vec::new()),
                }
            }
        }
        if has_moved {
            self.composer.swaps.instead(old.row.element);
            let row = self.composer.swaps.later(old.row.element);
            self.place_row(index, row, Some(old));
        }
    }

    pub(super) fn insert_row(&mut self, index: usize) {
        let (doc, block) = (self.docs[NEW], self.docs[NEW].block(index));
        let siblings = around(index, doc).filter(|&at| doc.block(at).table == block.table);
        let is_head = |at: usize| !follows_row(doc, at);
        let alike = siblings.clone().filter(|&at| !is_head(at) && doc.block(at).cells.len() == block.cells.len());
        let model = alike
            .chain(siblings)
            .find_map(|at| self.partners[at].and_then(|own| Some((own, self.places.row(own.block)?))));
        let mut row = model.map_or(Element::new("w:tr"), |model| like(model.1.row.element));
        row.child_mut("w:trPr").map(|properties| properties.remove_child("w:tblHeader"));
        for (cell, &words) in block.cells.iter().enumerate() {
            let own = model.and_then(|(Partner { columns, .. }, model)| {
                let place = columns.iter().position(|column| column[NEW] == Some(cell));
                cell_in(model.row, place.map_or(cell, |place| old_column(columns, place)))
            });
            let is_numbered =
                own.is_some_and(|own| own.paragraphs().first().is_some_and(|first| first.marker.is_some()));
            let label = block.label.as_ref().filter(|_| cell == 0 && !is_numbered);
            let words = label.map_or(words, |label| Span::whole(label).shifted(block.span.start).cover(words));
            if own.is_some() || model.is_none() || !words.is_empty() {
                row.push(self.new_cell(own, words));
            }
        }
        self.place_row(index, row, None);
    }

    fn new_cell(&mut self, model: Option<&'a Container<'a>>, words: Span) -> Element {
        let mut cell = model.map_or(Element::new("w:tc"), |model| like(model.element));
        cell.child_mut("w:tcPr").map(|properties| properties.remove_child("w:vMerge"));
        let first = model.and_then(|model| model.paragraphs().first().copied());
        let near = extent_of(model.into_iter()).and_then(|span| self.places.paragraphs(span).first().copied());
        self.composer.reset();
        (self.properties, self.composer.model) = (first.map(|first| like(first.element)), near.and_then(usual_run));
        self.new_paragraphs(words, true).into_iter().for_each(|paragraph| cell.push(paragraph));
        cell
    }

    /// Beside the rows of its table that stay. If none does, it is in a new table.
    fn place_row(&mut self, index: usize, row: Element, source: Option<LocatedRow>) {
        let (doc, table) = (self.docs[NEW], self.docs[NEW].block(index).table);
        let is_near = |&at: &usize| doc.block(at).table.is_none_or(|own| Some(own) == table);
        let staying = |at: usize| {
            Some(self.places.row(self.partners[at]?.block).filter(|_| doc.block(at).table == table)?.row.element)
        };
        if let Some(last) = (0..index).rev().take_while(is_near).find_map(staying) {
            return self.composer.swaps.of(last).after.push(row);
        } else if let Some(next) = (index..doc.blocks.len()).take_while(is_near).find_map(staying) {
            return self.composer.swaps.of(next).before.push(row);
        }
        let list = self.place(index);
        if !follows_row(doc, index) || !list.last().is_some_and(|last| last.is("w:tbl")) {
            list.push(
                source.map_or_else(|| plain_table(doc.block(index).cells.len()), |own| emptied(own.table.element)),
            );
        }
        if let Some(table) = list.last_mut() {
            table.push(row);
        }
    }
}

/// As wide as the page, with thin lines.
fn plain_table(columns: usize) -> Element {
    let (mut borders, mut grid) = (Element::new("w:tblBorders"), Element::new("w:tblGrid"));
    for edge in ["w:top", "w:left", "w:bottom", "w:right", "w:insideH", "w:insideV"] {
        borders.push(Element::new(edge).with("w:val", "single").with("w:sz", "4"));
    }
    (0..columns).for_each(|_| grid.push(Element::new("w:gridCol")));
    let width = Element::new("w:tblW").with("w:w", "5000").with("w:type", "pct");
    Element::new("w:tbl").with_child(Element::new("w:tblPr").with_child(width).with_child(borders)).with_child(grid)
}
