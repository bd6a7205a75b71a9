//! Markdown's syntax within each block, sorted by how it is to be shown.

use super::html;
use super::inline::{self, Inline, Pair, PairKind};
use super::markup::{closing_line, quote_marks};
use super::model::{Block, BlockKind, Doc, Format};
use crate::span::{Slice, Span};
use crate::text::simd::find_line_end;

/// Tags that merely arrange text. Any other may be a placeholder such as `<Customer>`, and is no syntax.
const LAYOUT_TAGS: &str = "a b i u em strong code span div p center small sup sub ul ol li table thead tbody tr td th \
                           figure figcaption h1 h2 h3 h4 h5 h6";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Showing {
    /// Only through the style that it gives, as `**` is.
    Never,
    /// As a link's target is.
    WhereChanged,
    /// Always, though not as prose: a comment, or the target of a picture that has no words.
    Quietly,
    AsLineBreak,
}

/// Hands out a document's syntax block by block, from what the inline scanner found when it was read.
pub(crate) struct SyntaxSpans<'a> {
    doc: &'a Doc,
    /// What is left of each list.
    pairs: &'a [Pair],
    tags: &'a [Span],
    escapes: &'a [Span],
    found: Vec<(Span, Showing)>,
}

impl<'a> SyntaxSpans<'a> {
    pub fn new(doc: &'a Doc, inline: &'a Inline) -> Self {
        Self { doc, pairs: &inline.pairs, tags: &inline.tags, escapes: &inline.escapes, found: Vec::new() }
    }

    /// The blocks must come in order. Their spans come in none, and may overlap.
    pub fn of(&mut self, block: &Block) -> &[(Span, Showing)] {
        self.found.clear();
        if self.doc.format == Format::Markdown {
            let text = self.doc.text.as_str();
            quote_marks(text, block, |marks| self.add(marks, Showing::Never));
            match block.kind {
                BlockKind::Code => self.fences(block),
                BlockKind::Markup if text[block.body()].starts_with('<') => {
                    inline::tags(text, block.body()).into_iter().for_each(|tag| self.tag(tag));
                }
                BlockKind::Markup => {}
                _ => self.prose(block),
            }
        }
        &self.found
    }

    fn add(&mut self, span: Span, showing: Showing) {
        if !span.is_empty() {
            self.found.push((span, showing));
        }
    }

    #[inline(never)]
    fn prose(&mut self, block: &Block) {
        let (text, end) = (self.doc.text.as_str(), block.span.end);
        let pairs = take_while(&mut self.pairs, |pair| pair.opening.start < end);
        pairs.iter().for_each(|pair| self.pair(pair));
        take_while(&mut self.tags, |tag| tag.start < end).iter().for_each(|&tag| self.tag(tag));
        for &escape in take_while(&mut self.escapes, |escape| escape.start < end) {
            let ends_line = text.slice(escape.end..).starts_with(['\n', '\r']);
            self.add(escape, if ends_line { Showing::AsLineBreak } else { Showing::Never });
        }
        self.spaces_that_break(block, pairs);
        if let Some(len) = anchor_len(&text[block.body()]) {
            self.add(Span::new(end - len, end), Showing::WhereChanged);
        }
        self.closing_line(block, Showing::Never);
    }

    fn pair(&mut self, &Pair { opening, closing, kind }: &Pair) {
        // The brackets of `<https://…>` stay in view, as they would in a letter.
        if self.doc.text[opening].starts_with('<') {
            return;
        }
        let target_start = if kind == PairKind::Link { closing.start + "]".len() } else { closing.end };
        self.add(opening, Showing::Never);
        self.add(Span::new(closing.start, target_start), Showing::Never);
        let has_words = opening.end < closing.start;
        self.add(
            Span::new(target_start, closing.end),
            if has_words { Showing::WhereChanged } else { Showing::Quietly },
        );
    }

    fn tag(&mut self, span: Span) {
        if let Some(showing) = tag_showing(&self.doc.text[span]) {
            self.add(span, showing);
        }
    }

    /// Two spaces at the end of a line break it, except in a code span.
    fn spaces_that_break(&mut self, block: &Block, pairs: &[Pair]) {
        let bytes = self.doc.text.as_bytes().slice(..block.span.end);
        let mut code = pairs.iter().filter(|pair| pair.kind == PairKind::Code).peekable();
        let mut from = block.body_start;
        while let Some(len) = find_line_end(bytes.slice(from..)) {
            let end = from + len;
            if bytes.slice(from..end).ends_with(b"  ") {
                while code.next_if(|code| code.closing.end < end).is_some() {}
                if code.peek().is_none_or(|code| end < code.opening.start) {
                    self.add(Span::new(end - 2, end), Showing::AsLineBreak);
                }
            }
            from = end + 1;
        }
    }

    /// The whole first line, as it may name a language, and the last.
    #[inline(never)]
    fn fences(&mut self, block: &Block) {
        let source = &self.doc.text[block.span];
        if let Some(fence) = source.slice(..block.body_start - block.span.start).find(['`', '~']) {
            let line_end = find_line_end(source.as_bytes().slice(fence..)).map_or(source.len(), |len| fence + len);
            let len = source.len().min(line_end + if source.slice(line_end..).starts_with("\r\n") { 2 } else { 1 });
            self.add(Span::new(0, len).shifted(block.span.start), Showing::WhereChanged);
        }
        self.closing_line(block, Showing::WhereChanged);
    }

    /// With the line end before it, if it has a line to itself.
    fn closing_line(&mut self, block: &Block, showing: Showing) {
        let Some(closing) = closing_line(&self.doc.text, block, true) else { return };
        let above = self.doc.text.slice(block.span.start..closing.start).trim_end_matches([' ', '\t', '>']);
        let kept = above.strip_suffix("\r\n").or_else(|| above.strip_suffix(['\n', '\r']));
        self.add(Span::new(kept.map_or(closing.start, |kept| block.span.start + kept.len()), closing.end), showing);
    }
}

fn take_while<'a, T>(items: &mut &'a [T], test: impl Fn(&T) -> bool) -> &'a [T] {
    let taken;
    (taken, *items) = items.split_at(items.iter().take_while(|item| test(item)).count());
    taken
}

fn tag_showing(tag: &str) -> Option<Showing> {
    let Some(name) = html::name(tag) else { return tag.starts_with("<!--").then_some(Showing::Quietly) };
    let is = |known: &str| known.eq_ignore_ascii_case(name);
    // `<a person>` is a placeholder too: a real attribute has a value.
    let is_plain = tag.trim_matches(['<', '/', '>', ' ']) == name;
    match () {
        () if !is_plain && !tag.contains('=') => None,
        () if is("br") => Some(Showing::AsLineBreak),
        () if is("img") => Some(Showing::Quietly),
        () => LAYOUT_TAGS.split(' ').any(is).then_some(Showing::WhereChanged),
    }
}

/// The length of the `{#name}` that a block ends with.
fn anchor_len(body: &str) -> Option<usize> {
    let (before, name) = body.strip_suffix('}')?.rsplit_once("{#")?;
    let is_name = !name.is_empty() && !name.contains(|next: char| next.is_whitespace() || matches!(next, '{' | '}'));
    (is_name && !before.ends_with('\\')).then_some(name.len() + "{#}".len())
}
