//! What the first words of an excerpt tell about it.

use super::flat::Flat;
use crate::document::MarkKind;
use crate::span::{Slice, Span};
use crate::text::{sentence_len, visible_parts};

/// Fewer words than this recur by chance.
pub(super) const MIN_SIZE: usize = 8;

/// Whether the second word has Arabic's "the". The verb comes first there, and then the party.
pub(super) fn has_definite_subject(text: &str) -> bool {
    matches!(text.as_bytes(), [0xd8 | 0xd9, ..]) && text.split(' ').nth(1).is_some_and(|word| word.starts_with("ال"))
}

/// The words that announce a block: those in quotes, in bold, in a link or in tags, or else up to a colon or a stop.
pub(super) fn lead_in<'a>(flat: &'a Flat, block: usize) -> &'a str {
    let (body, marks) = (flat.body(block), &flat.doc.marks);
    let mut text = &flat.text[body];
    let start = flat.original(block, Span::at(body.start)).start;
    let opening = marks[marks.partition_point(|mark| mark.span.start < start)..].iter();
    if let Some(bold) = opening.take_while(|mark| mark.span.start == start).find(|mark| mark.kind == MarkKind::Bold) {
        text = flat.text.slice(body.start..flat.flattened(bold.span).within(body).end);
    }
    if text.starts_with(['<', '[']) {
        text = visible_parts(text).find(|part| !part.is_empty()).unwrap_or(text);
    }
    text = defined_term(text).unwrap_or(text.slice(..sentence_len(text)));
    let is_colon = |&(at, c): &(usize, char)| {
        c == '：' || (c == ':' && !text.slice(at + 1..).starts_with(|c: char| c.is_ascii_graphic()))
    };
    text.slice(..text.char_indices().find(is_colon).map_or(text.len(), |(at, _)| at)).trim_end_matches(['.', '。', ' '])
}

/// The quoted words that a definition starts with.
pub(super) fn defined_term(text: &str) -> Option<&str> {
    Some(text.strip_prefix(['"', '“', '„', '«'])?.split_once(['"', '”', '“', '»'])?.0)
}
