//! Finding whatever in a text could be the number of something: `2`, `7.2`, `(a)`, `B`, the 2 of `Q2`, `第三`, `²`, "clause three", "CUARTA.-".

use crate::compare::spelled_number;
use crate::document::references::is_keyword;
use crate::span::{Slice, Span};
use crate::text::{char_end, hash, plain_word};

/// In bytes: enough for a number in words and the word beside it.
const REACH: usize = 40;

/// Each with a key, which is the same for 3, "three" and 三.
pub(super) fn numbers(text: &str, within: Span) -> impl Iterator<Item = (Span, u64)> {
    let mut rest = within;
    std::iter::from_fn(move || first(text, rest).inspect(|(span, _)| rest.start = span.end.min(rest.end)))
}

fn first(text: &str, within: Span) -> Option<(Span, u64)> {
    // No number starts at a space, or inside a word in small letters.
    let may_start =
        |&at: &usize| !matches!(text.as_bytes()[at.saturating_sub(1)..=at], [b'a'..=b'z', ..0x80] | [_, b' ']);
    within.range().filter(may_start).find_map(|at| {
        let (before, rest) = text.split_at_checked(at)?;
        let (len, value) = read(before, rest)?;
        let key = value.map_or_else(|| hash(rest.as_bytes().slice(..len)), |value| hash(value.to_string().as_bytes()));
        Some((Span::new(at, at + len), key))
    })
}

/// The length of the number that `rest` starts with, and its value if it is spelled out.
fn read(before: &str, rest: &str) -> Option<(usize, Option<u64>)> {
    let starts_word = !before.ends_with(|last: char| last.is_ascii_alphanumeric());
    let len = match *rest.as_bytes() {
        [b'0'..=b'9', ..] if starts_word || before.ends_with(|last: char| last.is_ascii_uppercase()) => {
            let digits = rest.bytes().take_while(|byte| matches!(byte, b'0'..=b'9' | b'.' | b',')).count();
            rest.slice(..digits).trim_end_matches(['.', ',']).len()
        }
        [b'a'..=b'z' | b'A'..=b'Z', ..] if starts_word => return read_word(before, rest),
        [0xc2, 0xb9 | 0xb2 | 0xb3, ..] => "¹".len(),
        [0xe2, 0x81, 0xb4..=0xb9, ..] => "⁴".len(),
        [0xe0..=0xef, _, _, ref after @ ..] if before.ends_with('第') || after.starts_with("、".as_bytes()) => {
            return Some(("三".len(), Some(spelled_number(rest.slice(.."三".len()))?)));
        }
        _ => return None,
    };
    Some((len, None))
}

fn read_word(before: &str, rest: &str) -> Option<(usize, Option<u64>)> {
    // Most words are told from numbers at a glance.
    if plain_word(rest.as_bytes()).is_some_and(|(_, len)| {
        len > 1 && rest.as_bytes()[1].is_ascii_lowercase() && spelled_number(rest.slice(..len)).is_none()
    }) {
        return None;
    }
    let before = before.slice(char_end(before, before.len().saturating_sub(REACH))..);
    let mut words = rest.slice(..char_end(rest, rest.len().min(REACH))).split(|next: char| !next.is_alphabetic());
    let (word, next) = (words.next()?, words.next());
    let after = rest.as_bytes().slice(word.len()..);
    let is_named =
        || [before.trim_end().rsplit([' ', '(', '\n', '*', '_']).next(), next].into_iter().flatten().any(is_keyword);
    let starts_line = before.bytes().last().is_none_or(|last| last == b'\n');
    let is_number = match word.as_bytes() {
        [b'a'..=b'z'] => after.starts_with(b")"),
        // "A" and "I" are mostly words.
        [b'A' | b'I'] => !matches!(after, [b' ', b'a'..=b'z', ..] | [b'\'', ..]),
        [_] => !after.first().is_some_and(u8::is_ascii_digit),
        letters => {
            letters.iter().all(u8::is_ascii_uppercase)
                && ((starts_line && matches!(after, [b'.' | b':', ..])) || is_named())
        }
    };
    let value = spelled_number(word).filter(|_| is_number || is_named());
    (is_number || value.is_some()).then_some((word.len(), value))
}
