//! Where a sentence, a table cell or a block ends, judged from the text nearby.

use super::label::Affix;
use super::marker;
use crate::span::{Slice, Span};
use crate::text::{Strength, char_end, char_start, closing_stop, ends_with_abbreviation, is_amid_words, strength};

/// How much of a line is read to tell prose from a list.
const LOOK_AROUND: usize = 120;

/// Nobody wraps prose this narrow, in bytes, so a capital after such a line starts something new.
const SHORT_LINE: usize = 24;

/// Lines of no more words than this, with no full stop, are entries in a list.
const ENTRY_WORDS: usize = 3;

/// Whether a sentence, cell or block ends at `at`, on either side of the white space that follows it. A line end
/// inside wrapped prose is only a space.
pub(crate) fn is_break(text: &str, at: usize) -> bool {
    if !text.is_char_boundary(at) || is_amid_words(text, at) {
        return false;
    }
    let (before, after) = text.split_at(at);
    let (before, after) = (tail(before), head(after));
    if ends_with_abbreviation(before.trim_end_matches(' ')) && !after.trim_start_matches(' ').starts_with(['\n', '\r'])
    {
        return after.is_empty();
    }
    before.ends_with(['|', '\t'])
        || match strength(text, at) {
            Strength::SentenceEnd | Strength::SentenceAndLineStart
                if !after.trim_start().starts_with(char::is_lowercase) =>
            {
                true
            }
            Strength::SentenceStart | Strength::ParagraphEnd | Strength::ParagraphStart | Strength::Edge => true,
            _ => match (before.strip_suffix('\n'), after.strip_prefix("\r\n").or(after.strip_prefix('\n'))) {
                (Some(above), _) => !is_wrapped(above, after),
                (_, Some(below)) => !is_wrapped(before, below),
                _ => false,
            },
        }
}

/// Whether the line that `above` ends with runs on into the one that `below` starts with.
fn is_wrapped(above: &str, below: &str) -> bool {
    let above = above.rsplit('\n').next().unwrap_or_default().trim();
    let below = below.split('\n').next().unwrap_or_default().trim();
    let is_entry =
        |line: &str| line.is_ascii() && line.split_whitespace().count() <= ENTRY_WORDS && closing_stop(line).is_none();
    let ends_block = above.is_empty()
        || above.starts_with(['#', '|'])
        || above.starts_with("```")
        || above.ends_with(['{', '}', '>']);
    !(ends_block
        || starts_block(below)
        || (is_entry(above) && is_entry(below))
        || (above.len() < SHORT_LINE && below.starts_with(char::is_uppercase)))
}

/// Whether a line starts with markup, a bullet, a label such as `(a)` or `7.2.`, or a key and its colon.
fn starts_block(line: &str) -> bool {
    let first = line.split_whitespace().next().unwrap_or_default();
    let marker = marker::read_up_to(u32::MAX, line, Span::whole(line), false);
    // With no stop or bracket, `7.2` and `Section 7` could as well be references that wrapped here.
    let is_label =
        marker.label.is_some_and(|found| !matches!(found.label.number.affix, Affix::Bare | Affix::Division(_)));
    first.is_empty()
        || marker.bullet.is_some()
        || first.starts_with(['#', '|', '<', '}'])
        || ["```", "---", "==="].iter().any(|rule| first.starts_with(rule))
        || first.ends_with(':')
        || is_label
}

/// Whether a line starts with anything but its words: markup, any label, or a key.
pub(crate) fn starts_with_frame(line: &str) -> bool {
    let first = line.as_bytes().slice(..line.bytes().position(|byte| byte == b' ').unwrap_or(line.len()));
    first.iter().any(|byte| b":>#[<".contains(byte)) || {
        let marker = marker::read_up_to(u32::MAX, line, Span::whole(line), true);
        marker.bullet.is_some() || marker.label.is_some()
    }
}

fn head(text: &str) -> &str {
    text.slice(..char_start(text, LOOK_AROUND))
}

fn tail(text: &str) -> &str {
    text.slice(char_end(text, text.len().saturating_sub(LOOK_AROUND))..)
}
