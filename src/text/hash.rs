//! Keys for pieces of text. They are the same on every machine, which the standard hashers' are not.

use crate::span::Span;

pub(crate) fn hash(bytes: &[u8]) -> u64 {
    let (words, rest) = bytes.as_chunks();
    let whole = words.iter().fold(bytes.len() as u64, |hash, word| mix(hash, u64::from_le_bytes(*word)));
    match (rest, bytes.last_chunk()) {
        ([], _) => whole,
        (_, Some(last)) => mix(whole, u64::from_le_bytes(*last)),
        (_, None) => mix(whole, packed(rest)),
    }
}

pub(crate) const fn mix(hash: u64, next: u64) -> u64 {
    (hash ^ next).wrapping_mul(0xd6e8_feb8_6659_fd93).rotate_left(29)
}

fn packed(bytes: &[u8]) -> u64 {
    bytes.iter().rev().fold(0, |packed, &byte| packed << 8 | u64::from(byte))
}

/// A token shorter than this is its own key, so two with one key are equal.
pub(crate) const EXACT_KEY_LEN: usize = 8;

#[inline(always)]
pub(crate) fn token_key(text: &str, token: Span) -> u64 {
    let rest = &text.as_bytes()[token.start..];
    let len = token.len();
    if len >= EXACT_KEY_LEN {
        return hash(&rest[..len]) | 1 << 63;
    }
    let bytes = if let Some(word) = rest.first_chunk() { u64::from_le_bytes(*word) } else { packed(&rest[..len]) };
    let end_mark = 1 << (8 * len);
    bytes & (end_mark - 1) | end_mark
}
