//! What the scanner finds.

use crate::document::model::{Mark, MarkKind};
use crate::lists::PushAll;
use crate::span::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PairKind {
    Emphasis,
    Code,
    /// A link or a picture. Its closing delimiter runs to the end of its target, as `](target)` or `][id]`.
    Link,
    /// An HTML tag and its closing tag.
    Tag,
}

/// Two delimiters of which neither means anything without the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Pair {
    pub opening: Span,
    pub closing: Span,
    pub kind: PairKind,
}

#[derive(Default)]
pub(crate) struct Inline {
    pub marks: Vec<Mark>,
    /// The delimiters of the marks.
    pub pairs: Vec<Pair>,
    /// Each tag, comment or other piece of HTML.
    pub tags: Vec<Span>,
    /// Each backslash that escapes a character or breaks a line.
    pub escapes: Vec<Span>,
}

impl Inline {
    /// What a reader of the rendered page doesn't see: tags, and the brackets and targets of links.
    pub fn unseen(self) -> Vec<Span> {
        let mut spans = self.tags;
        for link in self.pairs.iter().filter(|pair| pair.kind == PairKind::Link) {
            spans.push_all([link.opening, link.closing]);
        }
        spans
    }

    /// Takes what was found in the block or cell at `start`. A label has no marks.
    pub(super) fn add(&mut self, found: Self, start: usize, body_start: usize) {
        self.tags.push_all(found.tags.iter().map(|tag| tag.shifted(start)));
        self.escapes.push_all(found.escapes.iter().map(|escape| escape.shifted(start)));
        self.pairs.push_all(found.pairs.iter().map(|pair| Pair {
            opening: pair.opening.shifted(start),
            closing: pair.closing.shifted(start),
            kind: pair.kind,
        }));
        for mut mark in found.marks {
            let span = mark.span.shifted(start);
            mark.span = Span::new(span.start.max(body_start), span.end.max(body_start));
            if !mark.span.is_empty() || mark.kind == MarkKind::Picture {
                self.marks.push(mark);
            }
        }
    }
}
