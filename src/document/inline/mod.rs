//! Emphasis, code spans, links and tags inside Markdown's blocks, by CommonMark's rules and in linear time.

mod angle;
mod emphasis;
mod escapes;
mod found;
mod link;
mod punctuation;
mod scanner;
#[cfg(test)]
mod tests;

use crate::lists::Gather;
pub(crate) use found::{Inline, Pair, PairKind};
pub(crate) use scanner::tick_runs;

use super::html;
use super::lines::is_link_definition;
use super::model::{Block, BlockKind, Doc, Format, MarkKind};
use crate::sort::Order;
use crate::span::Span;
use crate::text::simd::find_either;
use link::Definitions;
use scanner::{References, Scanner};

pub(super) fn read(text: &str, blocks: &[Block]) -> Inline {
    let mut definitions = Definitions::new(text.len());
    for block in blocks.iter().filter(|block| block.kind == BlockKind::Markup) {
        if is_link_definition(&text[block.body()]) {
            definitions.add(&text[block.body()]);
        }
    }

    let mut inline = Inline::default();
    for block in blocks {
        for span in parts_to_scan(text, block) {
            let found = Scanner::new(&text[span], References::Defined(&mut definitions)).scan();
            inline.add(found, span.start, block.body_start);
        }
    }
    inline.marks.order_by(|mark| mark.span.start);
    inline
}

/// The delimiters that come in twos within a block, in order of their openings. It costs a scan of that block only.
pub(crate) fn pairs(doc: &Doc, block: &Block) -> Vec<Pair> {
    if doc.format != Format::Markdown {
        return Vec::new();
    }
    let mut inline = Inline::default();
    for span in parts_to_scan(&doc.text, block) {
        let found = Scanner::new(&doc.text[span], References::Known(&link_ends(doc, span))).scan();
        inline.add(found, span.start, block.body_start);
    }
    let mut pairs = inline.pairs;
    pair_tags(&doc.text, &inline.tags, &mut pairs);
    pairs.order_by(|pair| pair.opening.start);
    pairs
}

/// The HTML in a block that [`read`] passes over for having no prose.
#[cfg(feature = "wasm")]
pub(super) fn tags(text: &str, span: Span) -> Vec<Span> {
    let found = Scanner::new(&text[span], References::Known(&[])).scan();
    found.tags.iter().map(|tag| tag.shifted(span.start)).gather()
}

/// The block, or each of its cells, unless it plainly has no inline syntax.
fn parts_to_scan<'a>(text: &'a str, block: &'a Block) -> impl Iterator<Item = Span> + 'a {
    let parts = match block.kind {
        BlockKind::Code | BlockKind::Markup => &[],
        _ if block.cells.is_empty() => std::slice::from_ref(&block.span),
        _ => &block.cells[..],
    };
    parts.iter().copied().filter(|&span| {
        let has = |first, second| find_either(text[span].as_bytes(), first, second).is_some();
        has(b'*', b'`') || has(b'[', b'_') || has(b'<', b'\\')
    })
}

/// Where the words of the links and pictures in `part` end, from its start and in order.
fn link_ends(doc: &Doc, part: Span) -> Vec<usize> {
    let first = doc.marks.partition_point(|mark| mark.span.start < part.start);
    let mut ends: Vec<_> = doc.marks[first..]
        .iter()
        .take_while(|mark| mark.span.start < part.end)
        .filter(|mark| matches!(mark.kind, MarkKind::Link | MarkKind::Picture))
        .filter_map(|mark| mark.span.end.checked_sub(part.start))
        .gather();
    ends.order_by(|&end| end);
    ends
}

/// Gives each closing tag the nearest open one of its name.
fn pair_tags(text: &str, tags: &[Span], pairs: &mut Vec<Pair>) {
    let mut named: Vec<_> = tags
        .iter()
        .filter(|&&tag| !text[tag].ends_with("/>"))
        .filter_map(|&tag| Some((html::name(&text[tag])?.to_ascii_lowercase(), tag)))
        .gather();
    named.order_by(|(name, _)| crate::text::hash(name.as_bytes()));
    for alike in named.chunk_by(|one, other| one.0 == other.0) {
        let mut open = Vec::new();
        for &(_, tag) in alike {
            if !text[tag].starts_with("</") {
                open.push(tag);
            } else if let Some(opening) = open.pop() {
                pairs.push(Pair { opening, closing: tag, kind: PairKind::Tag });
            }
        }
    }
}
