//! Laying out words. Only the core compares, so only it writes comparisons.

#[cfg(feature = "wasm")]
use crate::compare::{Comparison, Edit};
use crate::document::Doc;
use crate::span::Span;
use crate::wasm::offsets::Offsets;

pub struct Writer {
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

    #[cfg(feature = "wasm")]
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

    #[cfg(feature = "wasm")]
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

    pub fn span(&mut self, span: Span, offsets: &Offsets) {
        self.put(&[offsets.to_utf16(span.start), offsets.to_utf16(span.end)]);
    }

    pub fn put(&mut self, words: &[usize]) {
        self.words.extend(words.iter().map(|&word| word as u32));
    }
}
