//! How natural a place an offset is for a change to start or end.

use super::rough_words::is_unspaced;
use super::sentences::closing_stop;

/// Weakest first. The start of a thing beats its end, so that a change carries the white space after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Strength {
    Nothing,
    WordEnd,
    WordStart,
    LineStart,
    SentenceEnd,
    SentenceStart,
    SentenceAndLineStart,
    ParagraphEnd,
    ParagraphStart,
    Edge,
}

/// How far white space is searched, which keeps a long run of it from costing its square.
const LOOK_AROUND: usize = 12;

pub(crate) fn strength(text: &str, at: usize) -> Strength {
    let (before, after) = text.split_at(at);
    if before.is_empty() || after.is_empty() {
        return Strength::Edge;
    }
    let (space_before, breaks_before) = white_space(before.bytes().rev());
    let (space_after, breaks_after) = white_space(after.bytes());
    let stop = closing_stop(&before[..at - space_before]);
    match (space_before, space_after) {
        _ if before.ends_with('\n') && breaks_after == 0 => match (breaks_before, stop) {
            (2.., _) => Strength::ParagraphStart,
            (_, Some(_)) => Strength::SentenceAndLineStart,
            _ => Strength::LineStart,
        },
        (_, _) if breaks_before + breaks_after >= 2 && breaks_after > 0 => Strength::ParagraphEnd,
        (0, 0) if stop.is_some_and(is_unspaced) => Strength::SentenceStart,
        (0, 0) => Strength::Nothing,
        (_, 0) if stop.is_some() && !after.starts_with(char::is_lowercase) => Strength::SentenceStart,
        (_, 0) => Strength::WordStart,
        _ if stop.is_some() => Strength::SentenceEnd,
        _ => Strength::WordEnd,
    }
}

/// A quick sign that nothing stronger than a word starts or ends here: ASCII letters or digits are on both sides.
#[inline(always)]
pub(crate) fn is_amid_words(text: &str, at: usize) -> bool {
    let ([.., last, b' '] | [.., last], [b' ', first, ..] | [first, ..]) = text.as_bytes().split_at(at) else {
        return false;
    };
    last.is_ascii_alphanumeric() && first.is_ascii_alphanumeric()
}

/// The length of the white space that `bytes` starts with, and the line feeds in it.
fn white_space(bytes: impl Iterator<Item = u8>) -> (usize, usize) {
    let run = bytes.take(LOOK_AROUND).take_while(u8::is_ascii_whitespace);
    run.fold((0, 0), |(len, breaks), byte| (len + 1, breaks + usize::from(byte == b'\n')))
}
