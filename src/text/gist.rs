//! Rough, quick words and sentences, for judging what resembles what. No result's offsets depend on these words.

use super::boundary::closing_stop;
use super::hash::mix;

/// Han, kana and their punctuation: scripts that are written without spaces and wrapped anywhere.
pub(crate) const fn is_unspaced(character: char) -> bool {
    matches!(character, '\u{2e80}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' | '\u{ff00}'..='\u{ffef}' | '\u{20000}'..='\u{3ffff}')
}

pub(crate) struct Word {
    /// The same for the same letters in either case.
    pub(crate) key: u64,
    pub(crate) is_capitalised: bool,
    /// A single character of a script without spaces.
    pub(crate) is_unspaced: bool,
}

/// Visits each run of letters and digits. Punctuation is passed over.
pub(crate) fn for_each_word(text: &str, mut visit: impl FnMut(Word)) {
    let (bytes, mut at) = (text.as_bytes(), 0);
    while at < bytes.len() {
        let (start, mut key, mut is_capitalised) = (at, 0, bytes[at].is_ascii_uppercase());
        let mut passed = 1;
        while let Some(&byte) = bytes.get(at) {
            if byte.is_ascii() {
                let is_in_number =
                    || matches!(bytes[at.saturating_sub(1)..], [b'0'..=b'9', b'.' | b',', b'0'..=b'9', ..]);
                if !byte.is_ascii_alphanumeric() && (byte == b' ' || !is_in_number()) {
                    break;
                }
                key = mix(key, u64::from(byte | 0x20));
                at += 1;
                continue;
            }
            let character = text[at..].chars().next().unwrap_or_default();
            let is_han = matches!(character, '\u{4e00}'..='\u{9fff}');
            let is_alone = is_han
                || matches!(character, '\u{e00}'..='\u{eff}' | '\u{fffc}')
                || (is_unspaced(character) && character.is_alphanumeric());
            if is_alone && at == start {
                visit(Word { key: mix(1, character.into()), is_capitalised: false, is_unspaced: true });
            }
            if is_alone || !is_letter(character) {
                passed = if is_alone && at > start { 0 } else { character.len_utf8() };
                break;
            }
            let small =
                if character >= '\u{590}' { character } else { character.to_lowercase().next().unwrap_or(character) };
            is_capitalised |= at == start && small != character;
            key = mix(key, small.into());
            at += character.len_utf8();
        }
        if at > start {
            visit(Word { key, is_capitalised, is_unspaced: false });
        }
        at += passed;
    }
}

fn is_letter(character: char) -> bool {
    matches!(character, '\u{300}'..='\u{36f}' | 'А'..='я' | '\u{620}'..='\u{65f}') || character.is_alphanumeric()
}

/// The length of the first sentence of a text with single spaces and no wrapping.
pub(crate) fn sentence_len(text: &str) -> usize {
    let bytes = text.as_bytes();
    // The marks, and the last bytes of their Arabic, Devanagari and full-width forms.
    let stops = (0..bytes.len()).filter(|&at| matches!(bytes[at], b'.' | b'!' | b'?' | 0x81 | 0x82 | 0x9f | 0xa4));
    let mut ends = stops.filter(|&at| text.is_char_boundary(at + 1)).filter_map(|at| {
        let stop = closing_stop(&text[..=at]).filter(|&stop| text[..=at].ends_with(stop))?;
        let rest = text[at + 1..].trim_start_matches(['"', '\'', ')', '”', '’', '»', '」', '』', '）']);
        let starts_next = rest
            .strip_prefix(' ')
            .is_some_and(|next| !next.starts_with(|c: char| c.is_lowercase() || c.is_ascii_digit()));
        let is_end = is_unspaced(stop) || (starts_next && !(stop == '.' && ends_in_abbreviation(&bytes[..at])));
        is_end.then_some(text.len() - rest.len())
    });
    ends.next().unwrap_or(text.len())
}

/// An initial, `e.g`, `U.S`, or a short capitalised word such as `Mr`, `No` and `Abs`.
fn ends_in_abbreviation(text: &[u8]) -> bool {
    matches!(
        text,
        [.., b'.', b'a'..=b'z' | b'A'..=b'Z'] | [.., b' ', b'A'..=b'Z', b'a'..=b'z'] | [.., b' ', b'a'..=b'z']
    ) || [&b" Abs"[..], b" Art", b" Mrs", b" Sec"].iter().any(|word| text.ends_with(word))
}
