//! When a flat merge must give what a merge by blocks would, so that the texts need not be read into blocks.

use super::hunk::{BASE, Hunk, Outcome};
use super::records;
use super::words::{Side, have_sure_partners};
use crate::document::starts_with_frame;
use crate::span::{Change, Span};
use crate::text::{hash, is_blank, simd};
use rustc_hash::FxHashMap;

/// In bytes. A longer edit may be a sentence that moved.
const LONGEST_EDIT: usize = 48;
/// In bytes. Two edits to a shorter line may be all of it, and it may be an entry among its like.
const SHORTEST_SHARED_LINE: usize = 60;

/// Whether each side only changed a few words inside lines of prose, and no line became another.
pub(super) fn holds(sides: &[Side; 2], hunks: &[Hunk]) -> bool {
    let is_simple = |hunk: &Hunk| matches!(hunk.outcome, Outcome::Taken(BASE) | Outcome::Edited(_));
    // By where a line of the base starts, a bit for each side that edited it.
    let mut editors = FxHashMap::<u64, usize>::default();
    hunks.iter().all(is_simple)
        && sides.iter().enumerate().all(|(index, side)| {
            // By its hash, a bit each for a line that this side changed and one that it wrote.
            let mut lines = FxHashMap::<u64, usize>::default();
            let texts = [side.texts.old, side.texts.new];
            side.edits.iter().all(|edit| {
                let Change { old, new } = edit.change;
                let is_plain = |(version, span): (usize, Span)| {
                    let (text, line) = (texts[version], line_around(texts[version], span));
                    let seen = lines.entry(hash(text[line].as_bytes())).or_default();
                    *seen |= 1 << version;
                    let is_reordered = *seen == 0b11;
                    let shared = editors.entry(if version == 0 { line.start as u64 } else { u64::MAX }).or_default();
                    let before = *shared;
                    *shared |= usize::from(version == 0) << index;
                    let is_newly_shared = *shared == 0b11 && before != 0b11;
                    !is_reordered
                        && (!is_newly_shared || (line.len() >= SHORTEST_SHARED_LINE && have_sure_partners(sides, line)))
                        && is_few_words(&text[span])
                        && is_prose(&text[line])
                };
                !(is_blank(&texts[0][old]) && is_blank(&texts[1][new]))
                    && [(0, old), (1, new)].into_iter().all(is_plain)
            })
        })
}

fn line_around(text: &str, span: Span) -> Span {
    let bytes = text.as_bytes();
    let start = simd::find_last(&bytes[..span.start], b'\n').map_or(0, |end| end + 1);
    Span::new(start, simd::find_line_end(&bytes[span.end..]).map_or(text.len(), |len| span.end + len))
}

/// With no markup, which comes in pairs, and no line end.
fn is_few_words(edit: &str) -> bool {
    edit.len() <= LONGEST_EDIT
        && edit.bytes().all(|byte| byte.is_ascii_alphanumeric() || !byte.is_ascii() || b" ,.'-".contains(&byte))
}

/// No row, item, key or definition.
fn is_prose(line: &str) -> bool {
    !is_blank(line)
        && simd::find_either(line.as_bytes(), b'|', b'\t').is_none()
        && !starts_with_frame(line)
        && records::fields(line).is_none_or(|fields| fields.iter().any(|field| field.len() > LONGEST_EDIT))
}
