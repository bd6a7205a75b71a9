//! Documents and comparisons as 32-bit words, which cross the boundary far faster than objects do.
//!
//! A list is its length and then its items. An enum is its variant's place in the declaration. What may be absent
//! is 0, or else its value plus 1. A string is its length in UTF-16 units; the strings themselves travel beside
//! the words, in order, each followed by LF so that surrogates at their ends cannot pair up. `js/wire/` is the other end.

use super::input::Text;
use super::offsets::Offsets;
use crate::compare::{Comparison, Edit};
use crate::document::{Block, BlockKind, Doc, Format, Mark, MarkKind};
use crate::error::{Error, ErrorCode, Result};
use crate::span::Span;

const FORMATS: [Format; 4] = [Format::Text, Format::Markdown, Format::Docx, Format::Pdf];
const BLOCK_KINDS: [BlockKind; 8] = {
    use BlockKind::*;
    [Heading, Paragraph, Item, Row, Code, Note, Running, Markup]
};
const MARK_KINDS: [MarkKind; 7] = {
    use MarkKind::*;
    [Bold, Italic, Underline, Code, Link, Picture, Object]
};

pub(super) struct Writer {
    pub words: Vec<u32>,
    pub strings: String,
    has_stand_ins: bool,
}

impl Writer {
    pub fn new(has_stand_ins: bool) -> Self {
        Self { words: Vec::new(), strings: String::new(), has_stand_ins }
    }

    /// Leaves out the text, which JavaScript already has.
    pub fn doc(&mut self, doc: &Doc, offsets: &Offsets) {
        self.put(&[doc.format as usize, doc.blocks.len()]);
        for block in &doc.blocks {
            self.span(block.span, offsets);
            self.put(&[block.kind as usize]);
            self.string(block.label.as_deref());
            let table = block.table.map_or(0, |table| table + 1);
            self.put(&[offsets.to_utf16(block.body_start), block.level, table, block.cells.len()]);
            block.cells.iter().for_each(|&cell| self.span(cell, offsets));
        }
        self.put(&[doc.marks.len()]);
        for mark in &doc.marks {
            self.span(mark.span, offsets);
            self.put(&[mark.kind as usize]);
            self.string(mark.value.as_deref());
        }
        self.warnings(&doc.warnings);
    }

    pub fn comparison(&mut self, comparison: &Comparison, old: &Offsets, new: &Offsets) {
        self.put(&[comparison.matches.len()]);
        for found in &comparison.matches {
            self.put(&[found.kind as usize, found.old.start, found.old.len(), found.new.start, found.new.len()]);
            self.put(&[found.moved, found.renumbered, found.restyled].map(usize::from));
            self.edits(&found.changes, old, new);
        }
        self.put(&[comparison.moves.len()]);
        for moved in &comparison.moves {
            self.put(&[moved.level as usize]);
            self.span(moved.old, old);
            self.span(moved.new, new);
            self.edits(&moved.changes, old, new);
        }
        self.put(&[comparison.references.len()]);
        for reference in &comparison.references {
            self.span(reference.span, new);
            self.put(&[reference.status as usize]);
            self.string(reference.should_be.as_deref());
        }
        let counts = comparison.summary;
        self.put(&[counts.edited, counts.inserted, counts.deleted, counts.moved]);
        self.put(&[counts.renumbered, counts.restyled, counts.split, counts.joined]);
        self.put(&[usize::from(comparison.approximate)]);
        self.warnings(&comparison.warnings);
    }

    fn edits(&mut self, edits: &[Edit], old: &Offsets, new: &Offsets) {
        self.put(&[edits.len()]);
        for edit in edits {
            let (old, new) = (old.span(edit.change.old), new.span(edit.change.new));
            self.put(&[old.start, old.end, new.start, new.end, edit.about as usize]);
        }
    }

    fn warnings(&mut self, warnings: &[String]) {
        self.put(&[warnings.len()]);
        warnings.iter().for_each(|warning| self.string(Some(warning)));
    }

    fn string(&mut self, string: Option<&str>) {
        let Some(string) = string else { return self.put(&[0]) };
        self.put(&[Offsets::new(string, self.has_stand_ins).to_utf16(string.len()) + 1]);
        self.strings.push_str(string);
        self.strings.push('\n');
    }

    fn span(&mut self, span: Span, offsets: &Offsets) {
        self.put(&[offsets.to_utf16(span.start), offsets.to_utf16(span.end)]);
    }

    fn put(&mut self, words: &[usize]) {
        self.words.extend(words.iter().map(|&word| word as u32));
    }
}

/// Reads a caller's document. JavaScript has checked its types, but not where its offsets fall.
pub(super) fn read_doc(name: &str, words: &[u32], text: Text, strings: Text) -> Result<Doc> {
    let mut reader = Reader {
        words: words.iter(),
        offsets: text.offsets(),
        strings: strings.content,
        string_offsets: strings.offsets(),
        string_start: 0,
        impossible: None,
    };
    let doc = Doc {
        format: FORMATS[reader.word()],
        text: text.content.to_owned(),
        blocks: (0..reader.word()).map(|_| reader.block()).collect(),
        marks: (0..reader.word()).map(|_| reader.mark()).collect(),
        warnings: Vec::new(),
    };
    let Some(offset) = reader.impossible else { return Ok(doc) };
    let message = format!("{name}: the offset {offset} is past the end of its text or inside a character");
    Err(Error::new(ErrorCode::InvalidArgument, message))
}

struct Reader<'a> {
    words: std::slice::Iter<'a, u32>,
    offsets: Offsets<'a>,
    strings: &'a str,
    string_offsets: Offsets<'a>,
    /// In UTF-16 units.
    string_start: usize,
    /// The first offset that is no position in the text.
    impossible: Option<usize>,
}

impl Reader<'_> {
    fn block(&mut self) -> Block {
        Block {
            span: self.span(),
            kind: BLOCK_KINDS[self.word()],
            label: self.string(),
            body_start: self.offset(),
            level: self.word(),
            table: self.word().checked_sub(1),
            cells: (0..self.word()).map(|_| self.span()).collect(),
        }
    }

    fn mark(&mut self) -> Mark {
        Mark { span: self.span(), kind: MARK_KINDS[self.word()], value: self.string() }
    }

    fn string(&mut self) -> Option<String> {
        let (start, length) = (self.string_start, self.word().checked_sub(1)?);
        self.string_start += length + 1;
        Some(self.strings[self.string_offsets.to_byte(start)..self.string_offsets.to_byte(start + length)].to_owned())
    }

    fn span(&mut self) -> Span {
        Span::new(self.offset(), self.offset())
    }

    fn offset(&mut self) -> usize {
        let unit = self.word();
        let byte = self.offsets.to_byte(unit);
        if self.offsets.to_utf16(byte) != unit {
            self.impossible.get_or_insert(unit);
        }
        byte
    }

    fn word(&mut self) -> usize {
        *self.words.next().expect("JavaScript writes whole documents") as usize
    }
}
