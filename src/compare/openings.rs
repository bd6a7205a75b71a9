//! What the first words of an excerpt tell about it.

use super::about;
use super::flat::Flat;
use crate::document::MarkKind;
use crate::span::Span;
use crate::text::{Splitter, WordKind, sentence_len, visible_parts};

/// Fewer words than this recur by chance.
pub(super) const MIN_SIZE: usize = 8;

/// A longer excerpt that differs in one phrase was edited: forms are short. Twice this, if it differs only in names.
pub(super) const MAX_FORM_SIZE: usize = 40;

/// How far into a clause its verb is looked for, in tokens.
const OPENING: usize = 16;

/// Whether an excerpt is short and opens by binding someone: with a name for its second word, or with an obligation.
pub(super) fn could_be_form(text: &str, size: usize, kinds: &[WordKind]) -> bool {
    let mut opening = Splitter::Word.tokens(text, Span::whole(text)).take(OPENING);
    (MIN_SIZE..=MAX_FORM_SIZE).contains(&size)
        && (kinds[1] == WordKind::Capitalised
            || second_word(text).is_some_and(|word| word.starts_with("ال"))
            || opening.any(|token| token.len() > 1 && about::is_obligation(&text[token])))
}

/// Whether the capital that an excerpt starts with is a name's, as in `Supplier shall`, and not just the sentence's.
pub(super) fn opens_with_party(text: &str) -> bool {
    second_word(text).is_some_and(about::is_obligation)
}

fn second_word(text: &str) -> Option<&str> {
    let space = |text: &str| text.bytes().position(|byte| byte == b' ');
    let rest = &text[space(text)? + 1..];
    Some(&rest[..space(rest).unwrap_or(rest.len())])
}

/// The words that announce a block: those in quotes, in bold, in a link or in tags, or else up to a colon or a stop.
pub(super) fn lead_in<'a>(flat: &'a Flat, block: usize) -> &'a str {
    let (body, marks) = (flat.bodies[block], &flat.doc.marks);
    let mut text = &flat.text[body];
    let start = flat.original(block, Span::at(body.start)).start;
    let opening = marks[marks.partition_point(|mark| mark.span.start < start)..].iter();
    if let Some(bold) = opening.take_while(|mark| mark.span.start == start).find(|mark| mark.kind == MarkKind::Bold) {
        text = &flat.text[Span::new(body.start, flat.flattened(bold.span).end.clamp(body.start, body.end))];
    }
    if text.starts_with(['<', '[']) {
        text = visible_parts(text).find(|part| !part.is_empty()).unwrap_or(text);
    }
    text = defined_term(text).unwrap_or(&text[..sentence_len(text)]);
    let is_colon = |&(at, c): &(usize, char)| {
        c == '：' || (c == ':' && !text[at + 1..].starts_with(|c: char| c.is_ascii_graphic()))
    };
    text[..text.char_indices().find(is_colon).map_or(text.len(), |(at, _)| at)].trim_end_matches(['.', '。', ' '])
}

/// The quoted words that a definition starts with.
pub(super) fn defined_term(text: &str) -> Option<&str> {
    Some(text.strip_prefix(['"', '“', '„', '«'])?.split_once(['"', '”', '“', '»'])?.0)
}
