//! Emphasis, code spans, links and tags inside Markdown's blocks, by CommonMark's rules and in linear time.

mod angle;
mod emphasis;
mod escapes;
mod link;
mod punctuation;
mod scanner;
#[cfg(test)]
mod tests;

use super::lines::is_link_definition;
use super::model::{Block, BlockKind, Mark, MarkKind};
use crate::sort::Order;
use crate::span::Span;
use crate::text::simd::find_either;
use link::Definitions;
use scanner::Scanner;

#[derive(Default)]
pub(super) struct Inline {
    pub marks: Vec<Mark>,
    /// What a reader of the rendered page doesn't see: tags, and the brackets and targets of links.
    pub unseen: Vec<Span>,
}

pub(super) fn read(text: &str, blocks: &[Block]) -> Inline {
    let mut definitions = Definitions::new(text.len());
    for block in blocks.iter().filter(|block| block.kind == BlockKind::Markup) {
        if is_link_definition(&text[block.body()]) {
            definitions.add(&text[block.body()]);
        }
    }

    let mut inline = Inline::default();
    for block in blocks.iter().filter(|block| !matches!(block.kind, BlockKind::Code | BlockKind::Markup)) {
        let whole = [block.span];
        for &span in if block.cells.is_empty() { &whole[..] } else { &block.cells } {
            let has = |first, second| find_either(text[span].as_bytes(), first, second).is_some();
            if has(b'*', b'`') || has(b'[', b'_') || has(b'<', b'<') {
                inline.add(Scanner::new(&text[span], &mut definitions).scan(), span.start, block.body_start);
            }
        }
    }
    inline.marks.order_by(|mark| mark.span.start);
    inline
}

impl Inline {
    /// Takes what was found in the block or cell at `start`. A label has no marks.
    fn add(&mut self, found: Self, start: usize, body_start: usize) {
        self.unseen.extend(found.unseen.iter().map(|span| span.shifted(start)));
        for mut mark in found.marks {
            let span = mark.span.shifted(start);
            mark.span = Span::new(span.start.max(body_start), span.end.max(body_start));
            if matches!(mark.kind, MarkKind::Link | MarkKind::Picture) && span.start < body_start {
                self.unseen.push(Span::new(span.start, body_start));
            }
            if !mark.span.is_empty() || mark.kind == MarkKind::Picture {
                self.marks.push(mark);
            }
        }
    }
}
