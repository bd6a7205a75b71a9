//! A document's wording alone: the bodies in one string, without labels, markup or wrapping.
//!
//! Consecutive bodies are a space apart, so a split block and its parts are both plain slices. White space that is
//! content stays, so a tab or a line end here is never layout.

use super::CompareOptions;
use crate::document::{Block, Doc, Format, MarkKind, is_verbatim, markup};
use crate::span::{Slice, Span};
use crate::text::{after_space, before_space, char_end, has_line_end, is_blank, is_unspaced, simd};

/// Stands for a space at either end of inline code, which must not run together with the one outside it.
const EDGE_SPACE: &str = "\u{1f}";

/// What both documents are read by.
#[derive(Clone, Copy, Default)]
pub(super) struct Rules {
    pub across_formats: bool,
    /// An editor shows every difference of spacing itself.
    pub in_editor: bool,
    /// As in the options.
    pub is_fitted: bool,
    /// Some program padded every line of one version, so spaces there don't tell where a line was broken.
    pub is_padded: bool,
    pub ignores_whitespace: bool,
}

impl Rules {
    pub(super) fn between(old: &Doc, new: &Doc, options: &CompareOptions) -> Self {
        Self {
            across_formats: old.format != new.format,
            in_editor: options.in_editor,
            is_fitted: options.is_fitted,
            is_padded: is_padded(old) || is_padded(new),
            ignores_whitespace: options.equivalence.ignore_whitespace,
        }
    }

    const fn keeps_spacing(self) -> bool {
        !self.across_formats && !self.in_editor
    }
}

/// Nobody ends a blank line with spaces on purpose.
fn is_padded(doc: &Doc) -> bool {
    let ended = || doc.text.split_inclusive('\n').filter_map(|line| line.strip_suffix('\n'));
    doc.format == Format::Markdown
        && ended().all(|line| line.trim_end_matches('\r').ends_with(' '))
        && ended().any(is_blank)
}

pub(super) struct Flat<'a> {
    pub(super) doc: &'a Doc,
    pub(super) rules: Rules,
    pub(super) text: String,
    /// Each block's body in `text`.
    pub(super) bodies: Vec<Span>,
    /// (Offset in `text`, offset in the document) wherever the two stop running in step.
    steps: Vec<(u32, u32)>,
    /// How many of them come before each block, and then how many there are.
    steps_before: Vec<usize>,
}

impl<'a> Flat<'a> {
    /// `skipped` is left out along with the markup.
    pub(super) fn new(doc: &'a Doc, rules: Rules, skipped: Vec<Span>) -> Self {
        let text = String::with_capacity(doc.text.len());
        let mut flat = Self {
            doc,
            rules,
            text,
            bodies: Vec::with_capacity(doc.blocks.len()),
            steps: Vec::new(),
            steps_before: vec![0; doc.blocks.len() + 1],
        };
        let markup = markup(doc, rules.across_formats, skipped);
        for block in &doc.blocks {
            let mut writer = Writer { flat: &mut flat, start: None, space_at: None, written: None };
            let body = [block.body()];
            for part in if block.cells.is_empty() { &body[..] } else { &block.cells } {
                writer.part(block, *part, &markup);
            }
            let start = writer.start.unwrap_or(flat.text.len());
            flat.bodies.push(Span::new(start, flat.text.len()));
            flat.steps_before[flat.bodies.len()] = flat.steps.len();
        }
        flat
    }

    pub(super) fn body(&self, block: usize) -> Span {
        self.bodies[block]
    }

    pub(super) fn span_of(&self, blocks: Span) -> Span {
        self.body(blocks.start).cover(self.body(blocks.end - 1))
    }

    /// Where a span of block `block`'s flat body is in the document.
    pub(super) fn original(&self, block: usize, span: Span) -> Span {
        let (body, original_body) = (self.body(block), self.doc.block(block).body());
        // Most spans hold no step, and their ends are then found by this one search.
        let (first, start) = (self.steps_before[block], span.start.min(body.end.saturating_sub(1)));
        let passed = first
            + self.steps.slice(first..self.steps_before[block + 1]).partition_point(|step| step.0 as usize <= start);
        let offset = |at: usize| {
            let is_passed = |step: &(u32, u32)| step.0 as usize <= at;
            let later = self.steps.slice(passed..);
            let more = if later.first().is_some_and(is_passed) { later.partition_point(is_passed) } else { 0 };
            let (flat, original) = self.steps[passed + more - 1];
            original as usize + at - flat as usize
        };
        let end_of = |at: usize| char_end(&self.doc.text, offset(at - 1) + 1);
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
            char_end(&self.text, at)
        };
        Span::new(offset(span.start), offset(span.end))
    }

    /// Writes what is content of the white space and markup between two words, and says whether anything is.
    #[inline(never)]
    fn push_content(&mut self, between: Span) -> bool {
        let (text, len) = (&self.doc.text[between], self.text.len());
        match (self.doc.format, text.find(['\n', '\r'])) {
            (Format::Docx, _) => {
                for (at, space) in text.match_indices(['\n', '\t']) {
                    self.push(space, between.start + at);
                }
            }
            (Format::Markdown, end) if self.doc.is_in_code(between.start) => {
                self.push(if end.is_some() { " " } else { text }, between.start);
            }
            (Format::Markdown, Some(end))
                if text.slice(..end).ends_with('\\')
                    || (text.slice(..end).ends_with("  ") && !self.rules.is_padded) =>
            {
                self.push("\n", between.start + end);
            }
            _ => {}
        }
        self.text.len() > len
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
    /// Where the last word of this body or cell ended.
    written: Option<usize>,
}

impl Writer<'_, '_> {
    /// A body or a cell.
    fn part(&mut self, block: &Block, part: Span, markup: &[Span]) {
        let (mut done, is_verbatim) = (part.start, is_verbatim(self.flat.doc, block));
        self.written = None;
        let inside = &markup[markup.partition_point(|span| span.end <= part.start)..];
        for skipped in inside.iter().take_while(|span| span.start < part.end).chain([&Span::at(part.end)]) {
            let span = Span::new(done, skipped.start.max(done));
            if is_verbatim {
                self.code(span)
            } else if self.is_spaced_code(span) {
                self.spaced_code(span)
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

    /// Whether a span is all that stands between the backticks of inline code, and has white space at an end.
    fn is_spaced_code(&self, span: Span) -> bool {
        let Flat { doc, rules, .. } = *self.flat;
        let holds_code = || {
            let next = doc.marks.get(doc.marks.partition_point(|mark| mark.span.start < span.start));
            next.is_some_and(|mark| mark.kind == MarkKind::Code && mark.span.end <= span.end)
        };
        doc.text.as_bytes().get(span.end) == Some(&b'`')
            && doc.format == Format::Markdown
            && (rules.keeps_spacing() && !rules.ignores_whitespace)
            && doc.text[span].trim_ascii().len() < span.len()
            && holds_code()
    }

    #[inline(never)]
    fn spaced_code(&mut self, span: Span) {
        let text = &self.flat.doc.text[span];
        let start = span.end - text.trim_ascii_start().len();
        let words = Span::new(start, start + text.trim_ascii().len());
        let width = |edge: Span| if has_line_end(&self.flat.doc.text[edge]) { 1 } else { edge.len() };
        let (lead, trail) = (width(Span::new(span.start, words.start)), width(Span::new(words.end, span.end)));
        // A space at both ends is padding, which is not shown.
        let padding = lead.min(trail).min(1);
        (words.start + padding - lead..words.start).for_each(|at| self.word(EDGE_SPACE, at));
        self.prose(words);
        (words.end..words.end + trail - padding).for_each(|at| self.word(EDGE_SPACE, at));
    }

    fn prose(&mut self, span: Span) {
        let (text, mut at) = (self.flat.doc.text.slice(..span.end), span.start);
        while at < span.end {
            let rest = after_space(text.slice(at..));
            if rest.len() < span.end - at {
                self.space_at.get_or_insert(at);
            }
            let run = rest.slice(..plain_len(rest));
            let start = span.end - rest.len();
            at = start + run.len();
            if !run.is_empty() {
                self.word(run, start);
            }
        }
    }

    /// Writes a run of words, after what is content of the white space before it.
    fn word(&mut self, run: &str, start: usize) {
        if let Some(written) = self.written.filter(|_| self.space_at.is_some() && self.flat.rules.keeps_spacing()) {
            let may_be_content = match self.flat.doc.format {
                // Most are wrapped lines, which become one space even in code.
                Format::Markdown => {
                    !matches!(self.flat.doc.text.as_bytes()[written - 1..=start], [..0x80, b'\n', ..0x80])
                }
                format => format == Format::Docx,
            };
            if may_be_content && self.flat.push_content(Span::new(written, start)) {
                self.space_at = None;
            }
        }
        self.write(run, start);
        self.written = Some(start + run.len());
    }

    fn write(&mut self, run: &str, original: usize) {
        let Some(first) = run.chars().next() else { return };
        let wants_space = self.flat.text.chars().next_back().is_some_and(|last| are_parted(last, first));
        match (self.start, self.space_at.take()) {
            (None, _) if wants_space => self.flat.text.push(' '),
            (Some(_), Some(space_at)) if wants_space => self.flat.push(" ", space_at),
            _ => {}
        }
        self.start.get_or_insert(self.flat.text.len());
        self.flat.push(run, original);
    }
}

/// Whether a space between two characters says anything. Text without spaces may be wrapped anywhere, but `pay` and
/// `５` would run together as one word.
fn are_parted(last: char, first: char) -> bool {
    let is_wide = |own: char| matches!(own, '０'..='９' | 'Ａ'..='Ｚ' | 'ａ'..='ｚ');
    match (is_unspaced(last), is_unspaced(first)) {
        (false, false) => true,
        (true, true) => false,
        _ => (is_wide(last) || is_wide(first)) && last.is_alphanumeric() && first.is_alphanumeric(),
    }
}

/// How much of a text that starts with a word can be copied as it is: words with single spaces between them.
fn plain_len(text: &str) -> usize {
    let mut at = 0;
    loop {
        at += simd::plain_prefix(text.slice(at..));
        let Some(character) = text.slice(at..).chars().next() else { break };
        let is_spaced = |neighbour: Option<char>| neighbour.is_some_and(|c| !c.is_whitespace() && !is_unspaced(c));
        let is_plain_space = || {
            character == ' '
                && is_spaced(text.slice(..at).chars().next_back())
                && is_spaced(text.slice(at + 1..).chars().next())
        };
        if character.is_whitespace() && !is_plain_space() {
            break;
        }
        at += character.len_utf8();
    }
    before_space(text.slice(..at)).len()
}
