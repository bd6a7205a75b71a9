//! Laying out a reply.

use super::structure;
use crate::compare::{Comparison, Edit, ReferenceStatus};
use crate::document::{Doc, Inline};
use crate::span::Span;
use crate::wasm::offsets::Offsets;
use crate::wasm::output::send_words;
use crate::wasm::values::to_js;
use js_sys::Array;
use serde::Serialize;

/// Words enough for the comparison of a few sentences.
const FIRST_CAPACITY: usize = 256;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PlainReference<'a> {
    start: usize,
    end: usize,
    status: ReferenceStatus,
    should_be: Option<&'a str>,
}

pub struct Writer {
    words: Vec<u32>,
    strings: String,
    values: Array,
    has_stand_ins: bool,
}

impl Writer {
    pub fn new(has_stand_ins: bool) -> Self {
        Self { words: Vec::with_capacity(FIRST_CAPACITY), strings: String::new(), values: Array::new(), has_stand_ins }
    }

    /// The reply: the values, then the strings or undefined, then the address of the words.
    pub fn send(self) -> Array {
        self.values.push(&Some(self.strings).filter(|strings| !strings.is_empty()).into());
        self.values.push(&send_words(self.words).into());
        self.values
    }

    /// Leaves out the text, which JavaScript already has.
    pub fn doc(&mut self, doc: &Doc, inline: &Inline, offsets: &Offsets) {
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
        self.short_list(&doc.warnings);
        self.structure(doc, inline, offsets);
    }

    pub fn structure(&mut self, doc: &Doc, inline: &Inline, offsets: &Offsets) {
        // The checksum goes first, as it brings the text back into the cache.
        self.words.extend(structure::checksum(&doc.text));
        let encoded = structure::encode(doc, inline, offsets);
        self.string(Some(encoded.as_str()).filter(|encoded| !encoded.is_empty()));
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
        let references = comparison.references.iter().map(|reference| {
            let Span { start, end } = new.span(reference.span);
            PlainReference { start, end, status: reference.status, should_be: reference.should_be.as_deref() }
        });
        self.short_list(&references.collect::<Vec<_>>());
        // By serde these would add a twentieth to the comparison of two sentences.
        let counts = comparison.summary;
        self.put(&[counts.edited, counts.inserted, counts.deleted, counts.moved]);
        self.put(&[counts.renumbered, counts.restyled, counts.split, counts.joined]);
        self.put(&[usize::from(comparison.approximate)]);
        self.short_list(&comparison.warnings);
    }

    fn edits(&mut self, edits: &[Edit], old: &Offsets, new: &Offsets) {
        self.put(&[edits.len()]);
        for edit in edits {
            let (old, new) = (old.span(edit.change.old), new.span(edit.change.new));
            self.put(&[old.start, old.end, new.start, new.end, edit.about as usize]);
        }
    }

    /// A list that goes by serde. An empty one costs nothing.
    fn short_list(&mut self, items: &[impl Serialize]) {
        self.value((!items.is_empty()).then_some(&items));
    }

    /// Anything that goes by serde. Its offsets must be in UTF-16 units already.
    fn value(&mut self, value: Option<&impl Serialize>) {
        self.put(&[value.is_some().into()]);
        if let Some(value) = value {
            self.values.push(&to_js(value));
        }
    }

    pub(super) fn string(&mut self, string: Option<&str>) {
        let Some(string) = string else { return self.put(&[0]) };
        self.put(&[Offsets::new(string, self.has_stand_ins).to_utf16(string.len()) + 1]);
        self.strings.push_str(string);
        self.strings.push('\n');
    }

    pub(super) fn span(&mut self, span: Span, offsets: &Offsets) {
        let Span { start, end } = offsets.span(span);
        self.put(&[start, end]);
    }

    pub(super) fn put(&mut self, words: &[usize]) {
        // `extend` would become a bulk copy, which in wasm is a call to the host.
        words.iter().for_each(|&word| self.words.push(word as u32));
    }
}
