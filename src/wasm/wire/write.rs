//! Laying out a reply.

use super::structure;
use crate::compare::{Comparison, Edit, ReferenceStatus};
use crate::document::{Doc, Inline};
use crate::lists::Gather;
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
        self.put(&[doc.format as usize]);
        self.list(&doc.blocks, |writer, block| {
            writer.span(block.span, offsets);
            writer.put(&[block.kind as usize]);
            writer.string(block.label.as_deref());
            writer.put(&[offsets.to_utf16(block.body_start), block.level, optional(block.table)]);
            writer.list(&block.cells, |writer, &cell| writer.span(cell, offsets));
        });
        self.list(&doc.marks, |writer, mark| {
            writer.span(mark.span, offsets);
            writer.put(&[mark.kind as usize]);
            writer.string(mark.value.as_deref());
        });
        self.short_list(&doc.warnings);
        self.structure(doc, inline, offsets);
    }

    pub fn structure(&mut self, doc: &Doc, inline: &Inline, offsets: &Offsets) {
        // The checksum goes first, as it brings the text back into the cache.
        self.put(&structure::checksum(&doc.text));
        let encoded = structure::encode(doc, inline, offsets);
        self.string(Some(encoded.as_str()).filter(|encoded| !encoded.is_empty()));
    }

    pub fn comparison(&mut self, comparison: &Comparison, old: &Offsets, new: &Offsets) {
        self.list(&comparison.matches, |writer, found| {
            writer.put(&[found.kind as usize, found.old.start, found.old.len(), found.new.start, found.new.len()]);
            writer.put(&[found.moved, found.renumbered, found.restyled].map(usize::from));
            writer.edits(&found.changes, old, new);
            writer.list(&found.restylings, |writer, place| {
                writer.span(place.old, old);
                writer.span(place.new, new);
            });
        });
        self.list(&comparison.moves, |writer, moved| {
            writer.put(&[moved.level as usize]);
            writer.span(moved.old, old);
            writer.span(moved.new, new);
            writer.edits(&moved.changes, old, new);
        });
        let references = comparison.references.iter().map(|reference| {
            let Span { start, end } = new.span(reference.span);
            PlainReference { start, end, status: reference.status, should_be: reference.should_be.as_deref() }
        });
        self.short_list(&references.gather());
        // By serde these would add a twentieth to the comparison of two sentences.
        let counts = comparison.summary;
        self.put(&[counts.edited, counts.inserted, counts.deleted, counts.moved]);
        self.put(&[counts.renumbered, counts.restyled, counts.split, counts.joined]);
        self.put(&[usize::from(comparison.approximate)]);
        self.short_list(&comparison.warnings);
    }

    fn edits(&mut self, edits: &[Edit], old: &Offsets, new: &Offsets) {
        self.list(edits, |writer, edit| {
            let (old, new) = (old.span(edit.change.old), new.span(edit.change.new));
            writer.put(&[old.start, old.end, new.start, new.end, edit.about as usize]);
        });
    }

    pub(super) fn list<T>(&mut self, items: &[T], item: impl Fn(&mut Self, &T)) {
        self.put(&[items.len()]);
        items.iter().for_each(|own| item(self, own));
    }

    /// A list that goes by serde, with its offsets in UTF-16 units already. An empty one costs nothing.
    fn short_list(&mut self, items: &[impl Serialize]) {
        self.put(&[usize::from(!items.is_empty())]);
        if !items.is_empty() {
            self.values.push(&to_js(items));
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

pub(super) fn optional(number: Option<usize>) -> usize {
    number.map_or(0, |number| number + 1)
}
