//! Paragraphs and tables to a text and its blocks.

use super::appearance::{Feature, Surroundings};
use super::grid::{self, Grid};
use super::marks::{MarkWriter, Marks, Sources};
use super::repeats;
use crate::document::{Block, BlockKind, Listing, starts_like_clause};
use crate::docx::package::Part;
use crate::docx::walk::{self, Container, Paragraph, Row, Table};
use crate::lists::{Gather, PushAll};
use crate::sort::Order;
use crate::span::Span;
use crate::text::trimmed;
use std::rc::Rc;

/// A cell with more paragraphs than this is a page's layout and no table's entry.
const MAX_CELL_PARAGRAPHS: usize = 12;

#[derive(Default)]
pub(super) struct Output {
    pub text: String,
    pub blocks: Vec<Block>,
    /// One for each block.
    pub listings: Vec<Option<Listing>>,
    pub marks: Marks,
    tables: usize,
    /// The columns that a row skips or merges, each with the index of its block.
    covered: Vec<(usize, usize)>,
}

impl Output {
    /// Gives those columns empty cells. That waits until labels are found, which goes by the cells that show.
    pub fn fill_columns(&mut self) {
        for in_row in self.covered.chunk_by(|a, b| a.0 == b.0) {
            let row = &mut self.blocks[in_row[0].0];
            row.body_start = if row.label.is_some() { row.body_start } else { row.span.start };
            row.cells.push_all(in_row.iter().map(|covered| Span::at(covered.1.max(row.body_start))));
            row.cells.order_by(|&cell| cell);
        }
    }
}

/// Appends one story.
pub(super) struct StoryWriter<'s, 'a> {
    pub output: &'s mut Output,
    pub sources: &'s mut Sources<'a>,
    /// How each section looks. Empty for any story but the body.
    pub pages: &'s [Rc<[Feature]>],
    pub around: Surroundings<'s>,
    pub part: &'a Part,
    /// `Paragraph` for the body.
    pub kind: BlockKind,
}

impl<'s> StoryWriter<'s, '_> {
    pub fn container(&mut self, container: &Container<'s>) {
        self.blocks(container, &container.blocks);
    }

    fn within(&mut self, around: Surroundings<'s>, write: &mut dyn FnMut(&mut Self)) {
        let outer = std::mem::replace(&mut self.around, around);
        write(self);
        self.around = outer;
    }

    fn blocks(&mut self, container: &Container<'s>, blocks: &[walk::Block<'s>]) {
        let is_paragraph = |at: usize| matches!(blocks.get(at), Some(walk::Block::Paragraph(_)));
        let is_table = |at: usize| matches!(blocks.get(at), Some(walk::Block::Table(_)));
        for (at, block) in blocks.iter().enumerate() {
            match block {
                walk::Block::Paragraph(paragraph) => {
                    // An empty paragraph is a line of space, unless Word needs it to end a container or part two tables.
                    let is_spare = is_paragraph(at + 1) || is_paragraph(at.wrapping_sub(1)) || (at == 0 && is_table(1));
                    self.output.text.extend((is_spare && paragraph.is_blank()).then_some('\n'));
                    self.paragraph(container, paragraph, None);
                }
                walk::Block::Table(table) => self.table(table),
                walk::Block::Section(_) | walk::Block::Included => {}
            }
        }
    }

    /// A note, which has a block for its number whatever it starts with.
    pub fn note(&mut self, note: &Container<'s>, number: Option<&str>) {
        match (&note.blocks[..], number) {
            ([walk::Block::Paragraph(first), rest @ ..], _) => {
                self.paragraph(note, first, number);
                self.blocks(note, rest);
            }
            (_, Some(number)) => {
                let start = self.begin("\n\n");
                self.output.text.push_str(number);
                self.end(self.kind, Span::new(start, start + number.len()), start + number.len(), Some(number), None);
                self.container(note);
            }
            _ => self.container(note),
        }
    }

    fn begin(&mut self, separator: &str) -> usize {
        if !self.output.blocks.is_empty() {
            self.output.text.push_str(separator);
        }
        self.output.text.len()
    }

    fn end(
        &mut self,
        kind: BlockKind,
        span: Span,
        body_start: usize,
        label: Option<&str>,
        listing: Option<Listing>,
    ) -> &mut Block {
        let (label, index) = (label.map(String::from), self.output.blocks.len());
        self.output.listings.push(listing);
        self.output.blocks.push(Block { span, kind, label, body_start, level: 0, cells: Vec::new(), table: None });
        &mut self.output.blocks[index]
    }

    fn paragraph(&mut self, container: &Container, paragraph: &Paragraph<'s>, note_number: Option<&str>) {
        if !paragraph.is_blank() || note_number.is_some() {
            let start = self.begin("\n\n");
            self.output.text.extend(note_number.into_iter().flat_map(|number| [number, " "]));
            let after_number = self.output.text.len();
            let own = self.words(container, paragraph);
            let text = &self.output.text;
            let span = trimmed(text, Span::new(start, own.end));
            let body = trimmed(text, Span::new(if note_number.is_some() { after_number } else { own.start }, own.end));
            let heading = paragraph.heading.filter(|_| self.kind == BlockKind::Paragraph);
            let kind = if heading.is_some() { BlockKind::Heading } else { self.kind };
            let listing = paragraph.marker.as_ref().map(|marker| marker.listing);
            let block = self.end(kind, span, body.start.min(span.end), note_number.or(paragraph.label()), listing);
            block.level = heading.unwrap_or(0);
        } else {
            self.words(container, paragraph);
        }
        self.boxes(paragraph);
    }

    fn boxes(&mut self, paragraph: &Paragraph<'s>) {
        let boxes = &paragraph.boxes;
        for text_box in boxes.iter().filter(|text_box| text_box.is_shown) {
            let features = vec![Feature::format(&["in a text box: yes"])];
            // A box may have a fill of its own, or lie on a picture.
            let around = Surroundings { features, table_style: None, is_shaded: true };
            self.within(around, &mut |story| story.container(&text_box.container));
        }
        for copy in boxes {
            if let Some(original) = copy.copy_of {
                repeats::share_places(&copy.container, &boxes[original].container);
            }
        }
    }

    /// Appends a paragraph's marker and text, and says where the text is.
    fn words(&mut self, container: &Container, paragraph: &Paragraph) -> Span {
        let (Output { text, marks, .. }, is_blank) = (&mut *self.output, paragraph.is_blank());
        let marker_start = text.len();
        text.extend(paragraph.marker.iter().filter(|_| !is_blank).flat_map(|marker| [&marker.text, " "]));
        let start = text.len();
        text.push_str(&paragraph.text);
        paragraph.text_start.set(Some(start));
        paragraph.in_doc.set((!is_blank).then_some(Span::new(marker_start, text.len())));
        let (atoms, around) = (container.atoms_of(paragraph), &self.around);
        MarkWriter { marks, sources: self.sources, part: self.part, text, paragraph, atoms, around }
            .mark(self.pages.get(paragraph.section).map_or(&[], |page| page));
        Span::new(start, text.len())
    }

    fn table(&mut self, source: &Table<'s>) {
        let grid = Grid::new(source, &self.around, &mut self.sources.appearances);
        let (mut table, mut headings) = (None, Vec::new());
        // Text boxes wait until the rows around them are out.
        let mut boxed = Vec::new();
        for (index, row) in source.members.iter().enumerate() {
            let cells: Vec<_> = row.members.iter().map(Container::paragraphs).gather();
            let surroundings = grid.surroundings(index, &mut self.sources.appearances);
            if self.kind == BlockKind::Running || is_layout(row, &cells) {
                boxed.drain(..).for_each(|paragraph| self.boxes(paragraph));
                self.layout_row(row, surroundings, &headings);
                table = None;
                continue;
            }
            if index == 0 {
                headings = grid::headings(row);
            }
            boxed.push_all(cells.iter().flatten().copied().filter(|paragraph| !paragraph.boxes.is_empty()));
            if cells.iter().flatten().any(|paragraph| !paragraph.is_blank()) {
                let start = self.begin(if table.is_some() { "\n" } else { "\n\n" });
                self.output.tables += usize::from(table.is_none());
                table = Some(self.output.tables - 1);
                self.row(row, surroundings, start).table = table;
            } else {
                // An empty row is only space.
                self.output.text.push('\n');
                self.cells(row, surroundings, &mut Vec::new());
            }
        }
        boxed.into_iter().for_each(|paragraph| self.boxes(paragraph));
    }

    fn layout_row(&mut self, row: &Row<'s>, surroundings: Vec<Surroundings<'s>>, headings: &[(usize, String)]) {
        let columns = grid::columns(row);
        for ((cell, mut around), &column) in row.members.iter().zip(surroundings).zip(&columns) {
            if row.members.len() > 1 || column > 0 {
                around.features.push(grid::column_aside(column, headings));
            }
            self.within(around, &mut |story| story.container(cell));
        }
    }

    fn row(&mut self, row: &Row<'s>, surroundings: Vec<Surroundings<'s>>, start: usize) -> &mut Block {
        let mut covered = Vec::new();
        let mut cells = self.cells(row, surroundings, &mut covered);
        let Output { text, blocks, covered: all_covered, .. } = &mut *self.output;
        all_covered.push_all(covered.into_iter().map(|at| (blocks.len(), at)));
        let lead = lead(row);
        let marker = lead.and_then(|lead| lead.marker.as_ref());
        if let Some((marker, span)) = marker.zip(lead.and_then(|lead| lead.in_doc.get())) {
            cells[0].start = span.start + marker.text.len() + 1;
        }
        cells.iter_mut().for_each(|cell| *cell = trimmed(text, *cell));
        let span = Span::new(start, text.len());
        let label = marker.map(|marker| &*marker.text);
        let block = self.end(BlockKind::Row, span, cells[0].start, label, marker.map(|marker| marker.listing));
        block.cells = cells;
        block
    }

    /// Appends a row's cells, with a tab for each column. Those that no cell starts in go to `covered`.
    fn cells(&mut self, row: &Row<'s>, surroundings: Vec<Surroundings<'s>>, covered: &mut Vec<usize>) -> Vec<Span> {
        let (columns, mut cells) = (grid::columns(row), Vec::new());
        let mut members = row.members.iter().zip(surroundings).zip(&columns).peekable();
        for column in 0..columns[row.members.len()] {
            self.output.text.extend((column > 0).then_some('\t'));
            let start = self.output.text.len();
            if let Some(((cell, around), _)) = members.next_if(|member| *member.1 == column) {
                self.within(around, &mut |story| story.cell(cell));
                cells.push(Span::new(start, self.output.text.len()));
            } else {
                covered.push(start);
            }
        }
        cells
    }

    /// Appends a line for each of a cell's paragraphs, and for each row of a table in it.
    fn cell(&mut self, cell: &Container<'s>) {
        let mut separator = "";
        for block in &cell.blocks {
            match block {
                walk::Block::Paragraph(paragraph) => {
                    self.output.text.push_str(std::mem::replace(&mut separator, "\n"));
                    self.words(cell, paragraph);
                }
                walk::Block::Table(table) => {
                    let grid = Grid::new(table, &self.around, &mut self.sources.appearances);
                    for (index, inner) in table.members.iter().enumerate() {
                        self.output.text.push_str(std::mem::replace(&mut separator, "\n"));
                        let surroundings = grid.surroundings(index, &mut self.sources.appearances);
                        self.cells(inner, surroundings, &mut Vec::new());
                    }
                }
                walk::Block::Section(_) | walk::Block::Included => {}
            }
        }
    }
}

/// The paragraph whose automatic number is the row's own.
fn lead<'u, 'a>(row: &'u Row<'a>) -> Option<&'u Paragraph<'a>> {
    for block in &row.members.first()?.blocks {
        match block {
            walk::Block::Paragraph(paragraph) if !paragraph.is_blank() => {
                return paragraph.label().and(Some(paragraph));
            }
            walk::Block::Table(_) => break,
            _ => {}
        }
    }
    None
}

/// Whether a row only lays out clauses, which are then blocks of their own: their numbers must be labels, or each
/// renumbering would read as an edit.
fn is_layout(row: &Row, cells: &[Vec<&Paragraph>]) -> bool {
    let is_clause = |label: &str| label.contains(char::is_numeric) || starts_like_clause(label);
    let numbered = cells
        .iter()
        .flatten()
        .filter(|paragraph| paragraph.label().is_some_and(|label| paragraph.heading.is_some() || is_clause(label)));
    let lead = lead(row).map(std::ptr::from_ref);
    numbered.map(|&paragraph| Some(std::ptr::from_ref(paragraph))).any(|paragraph| paragraph != lead)
        || cells.iter().any(|cell| {
            let written = cell.iter().filter(|paragraph| !paragraph.is_blank());
            let typed = cell.iter().filter(|paragraph| starts_like_clause(paragraph.text.trim_start()));
            let most = if cells.len() == 1 { 1 } else { MAX_CELL_PARAGRAPHS };
            written.count() > most || typed.count() > 1
        })
}
