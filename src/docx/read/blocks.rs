//! Paragraphs and tables to a text and its blocks.

use super::{marks, repeats};
use crate::document::{Block, BlockKind, Listing, Mark, starts_like_clause};
use crate::docx::content::Digests;
use crate::docx::package::Part;
use crate::docx::walk::{self, Container, Paragraph, Row};
use crate::span::Span;
use crate::text::trimmed;

/// A cell with more paragraphs than this is a page's layout and no table's entry.
const MAX_CELL_PARAGRAPHS: usize = 12;

#[derive(Default)]
pub(super) struct Output {
    pub text: String,
    pub blocks: Vec<Block>,
    /// One for each block.
    pub listings: Vec<Option<Listing>>,
    pub marks: Vec<Mark>,
    tables: usize,
}

/// Appends one story.
pub(super) struct Story<'s, 'a> {
    pub output: &'s mut Output,
    pub digests: &'s mut Digests<'a>,
    pub part: &'a Part,
    /// `Paragraph` for the body.
    pub kind: BlockKind,
}

impl Story<'_, '_> {
    pub fn container(&mut self, container: &Container) {
        self.blocks(container, &container.blocks);
    }

    fn blocks(&mut self, container: &Container, blocks: &[walk::Block]) {
        for block in blocks {
            match block {
                walk::Block::Paragraph(paragraph) => self.paragraph(container, paragraph, None),
                walk::Block::Table(table) => self.table(&table.members),
                walk::Block::Section(_) | walk::Block::Included => {}
            }
        }
    }

    /// A note, which has a block for its number whatever it starts with.
    pub fn note(&mut self, note: &Container, number: Option<&str>) {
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
        if !self.output.text.is_empty() {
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

    fn paragraph(&mut self, container: &Container, paragraph: &Paragraph, note_number: Option<&str>) {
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
        }
        self.boxes(paragraph);
    }

    fn boxes(&mut self, paragraph: &Paragraph) {
        let boxes = &paragraph.boxes;
        boxes.iter().filter(|text_box| text_box.is_shown).for_each(|text_box| self.container(&text_box.container));
        for copy in boxes {
            if let Some(original) = copy.copy_of {
                repeats::share_places(&copy.container, &boxes[original].container);
            }
        }
    }

    /// Appends a paragraph's marker and text, and says where the text is.
    fn words(&mut self, container: &Container, paragraph: &Paragraph) -> Span {
        let Output { text, marks, .. } = &mut *self.output;
        let marker_start = text.len();
        text.extend(paragraph.marker.iter().flat_map(|marker| [&marker.text, " "]));
        let start = text.len();
        text.push_str(&paragraph.text);
        paragraph.in_doc.set(Some(Span::new(marker_start, text.len())));
        marks::add(paragraph, &container.atoms[paragraph.atoms.clone()], start, self.part, self.digests, marks);
        Span::new(start, text.len())
    }

    fn table(&mut self, rows: &[Row]) {
        let mut table = None;
        // Text boxes wait until the rows around them are out.
        let mut boxed = Vec::new();
        for row in rows {
            let cells: Vec<_> = row.members.iter().map(Container::paragraphs).collect();
            if self.kind == BlockKind::Running || is_layout(row, &cells) {
                boxed.drain(..).for_each(|paragraph| self.boxes(paragraph));
                row.members.iter().for_each(|cell| self.container(cell));
                table = None;
                continue;
            }
            boxed.extend(cells.iter().flatten().copied().filter(|paragraph| !paragraph.boxes.is_empty()));
            if cells.iter().flatten().any(|paragraph| !paragraph.is_blank()) {
                let start = self.begin(if table.is_some() { "\n" } else { "\n\n" });
                self.output.tables += usize::from(table.is_none());
                table = Some(self.output.tables - 1);
                self.row(row, start, lead(row)).table = table;
            }
        }
        boxed.into_iter().for_each(|paragraph| self.boxes(paragraph));
    }

    fn row(&mut self, row: &Row, start: usize, lead: Option<&Paragraph>) -> &mut Block {
        let mut cells = self.cells(row);
        let text = &self.output.text;
        let marker = lead.and_then(|lead| lead.marker.as_ref());
        if let Some(marker) = marker {
            cells[0].start += marker.text.len() + 1;
        }
        cells.iter_mut().for_each(|cell| *cell = trimmed(text, *cell));
        let span = Span::new(start, text.len());
        let label = marker.map(|marker| &*marker.text);
        let block = self.end(BlockKind::Row, span, cells[0].start, label, marker.map(|marker| marker.listing));
        block.cells = cells;
        block
    }

    fn cells(&mut self, row: &Row) -> Vec<Span> {
        let mut cells = Vec::new();
        for cell in &row.members {
            self.output.text.push_str(if cells.is_empty() { "" } else { "\t" });
            let start = self.output.text.len();
            let new_line = |text: &mut String| text.push_str(if text.len() > start { "\n" } else { "" });
            for block in &cell.blocks {
                match block {
                    walk::Block::Paragraph(paragraph) if !paragraph.is_blank() => {
                        new_line(&mut self.output.text);
                        self.words(cell, paragraph);
                    }
                    walk::Block::Table(table) => table.members.iter().for_each(|inner| {
                        new_line(&mut self.output.text);
                        self.cells(inner);
                    }),
                    _ => {}
                }
            }
            cells.push(Span::new(start, self.output.text.len()));
        }
        cells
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
