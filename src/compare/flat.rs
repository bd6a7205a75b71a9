//! A document's wording alone: the bodies in one string, without labels, markup or wrapping.
//!
//! Consecutive bodies are a space apart, so a split block and its parts are both plain slices.

use crate::document::{Block, BlockKind, Doc, markup};
use crate::span::Span;
use crate::text::{is_unspaced, simd};
use std::ops::Range;

pub(super) struct Flat<'a> {
    pub(super) doc: &'a Doc,
    pub(super) text: String,
    /// Each block's body in `text`.
    pub(super) bodies: Vec<Span>,
    /// (Offset in `text`, offset in the document) wherever the two stop running in step.
    steps: Vec<(u32, u32)>,
}

impl<'a> Flat<'a> {
    /// `skipped` is left out along with the markup.
    pub(super) fn new(doc: &'a Doc, across_formats: bool, skipped: Vec<Span>) -> Self {
        let text = String::with_capacity(doc.text.len());
        let mut flat = Self { doc, text, bodies: Vec::with_capacity(doc.blocks.len()), steps: Vec::new() };
        let markup = markup(doc, across_formats, skipped);
        for block in &doc.blocks {
            let mut writer = Writer { flat: &mut flat, start: None, space_at: None };
            let body = [block.body()];
            for part in if block.cells.is_empty() { &body[..] } else { &block.cells } {
                writer.part(block, *part, &markup);
            }
            let start = writer.start.unwrap_or(flat.text.len());
            flat.bodies.push(Span::new(start, flat.text.len()));
        }
        flat
    }

    pub(super) fn span_of(&self, blocks: Range<usize>) -> Span {
        self.bodies[blocks.start].cover(self.bodies[blocks.end - 1])
    }

    /// Where a span of block `block`'s flat body is in the document.
    pub(super) fn original(&self, block: usize, span: Span) -> Span {
        let (body, original_body) = (self.bodies[block], self.doc.blocks[block].body());
        // Most spans hold no step, and their ends are then found by this one search.
        let passed = self.steps.partition_point(|step| step.0 as usize <= span.start.min(body.end.saturating_sub(1)));
        let offset = |at: usize| {
            let is_passed = |step: &(u32, u32)| step.0 as usize <= at;
            let later = &self.steps[passed..];
            let more = if later.first().is_some_and(is_passed) { later.partition_point(is_passed) } else { 0 };
            let (flat, original) = self.steps[passed + more - 1];
            original as usize + at - flat as usize
        };
        let end_of = |at: usize| (offset(at - 1) + 1..).find(|&end| self.doc.text.is_char_boundary(end)).unwrap_or(at);
        match span {
            _ if body.is_empty() => Span::at(original_body.start),
            _ if span.start >= body.end => Span::at(end_of(body.end)),
            _ if span.is_empty() => Span::at(offset(span.start)),
            _ => Span::new(offset(span.start), end_of(span.end)),
        }
    }

    /// The part of `text` that a span of the document gave.
    pub(super) fn flattened(&self, span: Span) -> Span {
        let offset = |at: usize| {
            let passed = self.steps.partition_point(|step| step.1 as usize <= at);
            let limit = self.steps.get(passed).map_or(self.text.len(), |next| next.0 as usize);
            let at = self.steps[..passed]
                .last()
                .map_or(0, |&(flat, original)| limit.min(flat as usize + at - original as usize));
            (at..).find(|&at| self.text.is_char_boundary(at)).unwrap_or(at)
        };
        Span::new(offset(span.start), offset(span.end))
    }

    fn push(&mut self, text: &str, original: usize) {
        let step = (self.text.len() as u32, original as u32);
        if self.steps.last().is_none_or(|last| last.1.wrapping_sub(last.0) != step.1.wrapping_sub(step.0)) {
            self.steps.push(step);
        }
        self.text.push_str(text);
    }
}

/// Appends one block.
struct Writer<'f, 'a> {
    flat: &'f mut Flat<'a>,
    start: Option<usize>,
    /// Where the white space began that has been passed since the last word.
    space_at: Option<usize>,
}

impl Writer<'_, '_> {
    /// A body or a cell.
    fn part(&mut self, block: &Block, part: Span, markup: &[Span]) {
        let mut done = part.start;
        let inside = &markup[markup.partition_point(|span| span.end <= part.start)..];
        for skipped in inside.iter().take_while(|span| span.start < part.end).chain([&Span::at(part.end)]) {
            let span = Span::new(done, skipped.start.max(done));
            if block.kind == BlockKind::Code {
                self.code(span)
            } else {
                self.prose(span)
            }
            done = skipped.end.min(part.end);
        }
        self.space_at.get_or_insert(part.end);
    }

    /// White space counts in code, but the kind of line end does not.
    fn code(&mut self, span: Span) {
        let mut at = span.start;
        for piece in self.flat.doc.text[span].split('\r') {
            if at > span.start && !piece.starts_with('\n') {
                self.write("\n", at - 1);
            }
            self.write(piece, at);
            at += piece.len() + 1;
        }
    }

    fn prose(&mut self, span: Span) {
        let (text, mut at) = (&self.flat.doc.text[..span.end], span.start);
        while at < span.end {
            let rest = text[at..].trim_start();
            if rest.len() < span.end - at {
                self.space_at.get_or_insert(at);
            }
            let run = &rest[..plain_len(rest)];
            self.write(run, span.end - rest.len());
            at = span.end - rest.len() + run.len();
        }
    }

    fn write(&mut self, run: &str, original: usize) {
        let Some(first) = run.chars().next() else { return };
        // Text without spaces may be wrapped anywhere, so a space beside it says nothing.
        let wants_space =
            !is_unspaced(first) && self.flat.text.chars().next_back().is_some_and(|last| !is_unspaced(last));
        match (self.start, self.space_at.take()) {
            (None, _) if wants_space => self.flat.text.push(' '),
            (Some(_), Some(space_at)) if wants_space => self.flat.push(" ", space_at),
            _ => {}
        }
        self.start.get_or_insert(self.flat.text.len());
        self.flat.push(run, original);
    }
}

/// How much of a text that starts with a word can be copied as it is: words with single spaces between them.
fn plain_len(text: &str) -> usize {
    let mut at = 0;
    loop {
        at += simd::plain_prefix(&text[at..]);
        let Some(character) = text[at..].chars().next() else { break };
        let is_spaced = |neighbour: Option<char>| neighbour.is_some_and(|c| !c.is_whitespace() && !is_unspaced(c));
        let is_plain_space = || {
            character == ' ' && is_spaced(text[..at].chars().next_back()) && is_spaced(text[at + 1..].chars().next())
        };
        if character.is_whitespace() && !is_plain_space() {
            break;
        }
        at += character.len_utf8();
    }
    text[..at].trim_end().len()
}
