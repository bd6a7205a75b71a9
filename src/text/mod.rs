//! What is known about characters: units, their boundaries, equivalence and the SIMD scans.

mod boundary;
mod class;
mod decode;
mod figures;
mod fold;
mod hash;
mod number;
mod rough_words;
mod sentences;
pub(crate) mod simd;
mod unicode_sentences;
mod uniform;
mod unit;
mod words;

pub(crate) use boundary::{Strength, is_amid_words, strength};
pub use decode::decode;
#[cfg(feature = "wasm")]
pub(crate) use decode::{Decoded, check_controls, check_signature};
pub(crate) use figures::figure_at;
pub use fold::Equivalence;
#[cfg(feature = "wasm-boundary")]
pub(crate) use fold::set_composer;
pub(crate) use fold::{Folded, Layout, without_case};
pub(crate) use hash::{EXACT_KEY_LEN, hash, mix, token_key};
#[cfg(feature = "wasm-boundary")]
pub(crate) use number::set_float_printer;
pub(crate) use number::{Tolerance, millionths, numbers};
pub(crate) use rough_words::{WordKind, Words, ascii_key, is_han, is_unspaced, plain_word, visible_parts, word_key};
pub(crate) use sentences::{Ending, closing_stop, ending, ends_with_abbreviation, sentence_len};
pub(crate) use uniform::Uniform;
pub use unit::Unit;
pub(crate) use unit::{Splitter, lines};
pub(crate) use words::spaced_word_len;

use crate::error::{Error, ErrorCode, Result};
use crate::span::Span;

/// In UTF-16 units, so that Rust and JavaScript refuse the same texts.
const MAX_TEXT_UNITS: usize = 32_000_000;

pub(crate) fn check_size(name: &str, text: &str) -> Result<()> {
    if text.len() > MAX_TEXT_UNITS && simd::utf16_len(text.as_bytes()) > MAX_TEXT_UNITS {
        return Err(Error::new(ErrorCode::TooLarge, format!("{name} is past the limit of 32,000,000 UTF-16 units")));
    }
    Ok(())
}

pub(crate) fn is_blank(text: &str) -> bool {
    after_space(text).is_empty()
}

/// The characters that are kept.
pub(crate) fn filtered(text: &str, is_kept: &mut dyn FnMut(char) -> bool) -> String {
    let mut kept = String::with_capacity(text.len());
    text.chars().filter(|&next| is_kept(next)).for_each(|next| kept.push(next));
    kept
}

pub(crate) fn has_line_end(text: &str) -> bool {
    simd::find_line_end(text.as_bytes()).is_some()
}

/// `span` without the white space at its ends. A blank span shrinks to its start.
pub(crate) fn trimmed(text: &str, span: Span) -> Span {
    let kept = before_space(&text[span]);
    let end = span.start + kept.len();
    Span::new(end - after_space(kept).len(), end)
}

/// The last place up to `at` that is between characters.
pub(crate) fn char_start(text: &str, at: usize) -> usize {
    (0..=at.min(text.len())).rfind(|&at| text.is_char_boundary(at)).unwrap_or(0)
}

/// The first place from `at` that is between characters, or the end.
pub(crate) fn char_end(text: &str, at: usize) -> usize {
    (at..text.len()).find(|&at| text.is_char_boundary(at)).unwrap_or(text.len())
}

/// The character that starts at `at`, for hot loops: `chars` makes a call for each one, even in ASCII.
#[inline(always)]
pub(crate) fn char_at(text: &str, at: usize) -> Option<char> {
    match *text.as_bytes().get(at)? {
        byte @ ..0x80 => Some(char::from(byte)),
        _ => decoded_at(text.as_bytes(), at),
    }
}

#[inline(never)]
fn decoded_at(bytes: &[u8], at: usize) -> Option<char> {
    let bits = |byte: u8| u32::from(byte & 0x3f);
    char::from_u32(match *bytes.get(at..)? {
        [first @ ..0xe0, second, ..] => bits(first) << 6 | bits(second),
        [first @ ..0xf0, second, third, ..] => bits(first & 0xf) << 12 | bits(second) << 6 | bits(third),
        [first, second, third, fourth, ..] => {
            bits(first & 7) << 18 | bits(second) << 12 | bits(third) << 6 | bits(fourth)
        }
        _ => return None,
    })
}

/// `trim_start` for hot loops. That decodes a character at a time, which is needed only after a byte that some rarer
/// white space starts with.
pub(crate) fn after_space(text: &str) -> &str {
    let rest = text.trim_ascii_start();
    if matches!(rest.as_bytes(), [0x0b | 0xc2 | 0xe1..=0xe3, ..]) { rest.trim_start() } else { rest }
}

/// The same for `trim_end`.
pub(crate) fn before_space(text: &str) -> &str {
    let rest = text.trim_ascii_end();
    if matches!(rest.as_bytes(), [.., 0x0b] | [.., 0xc2, _] | [.., 0xe1..=0xe3, _, _]) { rest.trim_end() } else { rest }
}

pub(crate) fn has_digit(text: &str) -> bool {
    text.bytes().any(|byte| byte.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_character_is_decoded_and_trimmed_as_the_standard_library_does() {
        for character in '\0'..=char::MAX {
            let text = format!("{character}a{character}");
            assert_eq!(char_at(&text, 0), Some(character));
            assert_eq!((after_space(&text), before_space(&text)), (text.trim_start(), text.trim_end()));
        }
    }
}
