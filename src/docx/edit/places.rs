//! From the blocks of a file's `Doc` back to its paragraphs and rows.

use crate::document::{Block, BlockKind};
use crate::docx::walk::{self, Atom, Container, Paragraph, Row, Stories, Table};
use crate::lists::PushAll;
use crate::sort::Order;
use crate::span::Span;

#[derive(Clone, Copy)]
pub(super) struct Located<'a> {
    pub paragraph: &'a Paragraph<'a>,
    pub container: &'a Container<'a>,
    /// Its text in the `Doc`, without an automatic label.
    pub span: Span,
}

impl<'a> Located<'a> {
    pub(super) fn atoms(&self) -> &'a [Atom<'a>] {
        self.container.atoms_of(self.paragraph)
    }
}

#[derive(Clone, Copy)]
pub(super) struct LocatedRow<'a> {
    pub row: &'a Row<'a>,
    pub table: &'a Table<'a>,
    span: Span,
}

#[derive(Default)]
pub(super) struct Places<'a> {
    /// In the order of the `Doc`.
    paragraphs: Vec<Located<'a>>,
    /// Likewise, each before those within it.
    rows: Vec<LocatedRow<'a>>,
    /// The paragraphs of the copy of a text box, or of a header that repeats another.
    pub repeats: Vec<&'a Paragraph<'a>>,
}

impl<'a> Places<'a> {
    pub(super) fn of(stories: &'a Stories<'a>) -> Self {
        let (mut places, running) = (Self::default(), stories.running.iter().map(|running| &running.1));
        stories.notes.iter().flatten().chain(running).chain([&stories.body]).for_each(|story| places.add(story));
        places.paragraphs.order_by(|own| own.span.start);
        places.rows.order_by(|own| own.span.start);
        places
    }

    fn add(&mut self, container: &'a Container<'a>) {
        for block in &container.blocks {
            if let walk::Block::Paragraph(paragraph) = block {
                match paragraph.text_start.get() {
                    Some(start) => {
                        let span = Span::whole(&paragraph.text).shifted(start);
                        self.paragraphs.push(Located { paragraph, container, span });
                    }
                    None => self.repeats.push(paragraph),
                }
                paragraph.boxes.iter().for_each(|text_box| self.add(&text_box.container));
            } else if let walk::Block::Table(table) = block {
                for row in &table.members {
                    self.rows.push_all(walk::extent_of(row.members.iter()).map(|span| LocatedRow { row, table, span }));
                    row.members.iter().for_each(|cell| self.add(cell));
                }
            }
        }
    }

    /// Those whose text is in a span or touches it.
    pub(super) fn paragraphs(&self, span: Span) -> &[Located<'a>] {
        let rest = &self.paragraphs[self.paragraphs.partition_point(|own| own.span.end < span.start)..];
        &rest[..rest.partition_point(|own| own.span.start <= span.end)]
    }

    /// For any block but a row. A blank paragraph may touch it, and one that has only a number starts after it.
    pub(super) fn paragraph(&self, block: &Block) -> Option<Located<'a>> {
        let near = self.paragraphs(Span::new(block.span.start, block.span.end + 1));
        near.iter().find(|own| block.kind != BlockKind::Row && !own.paragraph.is_blank()).copied()
    }

    pub(super) fn row(&self, block: &Block) -> Option<LocatedRow<'a>> {
        let rest = &self.rows[self.rows.partition_point(|own| own.span.start < block.span.start)..];
        let mut within = rest.iter().take_while(|own| block.kind == BlockKind::Row && own.span.start <= block.span.end);
        within.find(|own| own.span.end <= block.span.end).copied()
    }
}
