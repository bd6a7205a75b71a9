//! Rough, quick words and sentences, for judging what resembles what. No result's offsets depend on these words.

use super::boundary::closing_stop;
use super::hash::mix;

/// Han, kana and their punctuation: scripts that are written without spaces and wrapped anywhere.
pub(crate) const fn is_unspaced(character: char) -> bool {
    matches!(character, '\u{2e80}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' | '\u{ff00}'..='\u{ffef}' | '\u{20000}'..='\u{3ffff}')
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum WordKind {
    Small,
    Capitalised,
    /// Of a script that has no capitals.
    Caseless,
    Figure,
}

impl WordKind {
    fn of(first: char) -> Self {
        match first {
            'a'..='z' => Self::Small,
            '0'..='9' => Self::Figure,
            FIRST_CASELESS.. => Self::Caseless,
            _ if first.is_uppercase() => Self::Capitalised,
            _ => Self::Small,
        }
    }
}

/// Hebrew. Next to none of the scripts after it has capitals.
const FIRST_CASELESS: char = '\u{590}';

pub(crate) struct Word {
    /// The same for the same letters in either case.
    pub(crate) key: u64,
    pub(crate) kind: WordKind,
    /// A single character of a script without spaces.
    pub(crate) is_unspaced: bool,
}

/// Visits each run of letters and digits. Punctuation is passed over.
pub(crate) fn for_each_word(text: &str, mut visit: impl FnMut(Word)) {
    let (bytes, mut at) = (text.as_bytes(), 0);
    while at < bytes.len() {
        let (start, mut key) = (at, 0);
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
                visit(Word { key: mix(1, character.into()), kind: WordKind::Caseless, is_unspaced: true });
            }
            if is_alone || !is_letter(character) {
                passed = if is_alone && at > start { 0 } else { character.len_utf8() };
                break;
            }
            let small = if character >= FIRST_CASELESS {
                character
            } else {
                character.to_lowercase().next().unwrap_or(character)
            };
            key = mix(key, small.into());
            at += character.len_utf8();
        }
        if at > start {
            let kind = text[start..].chars().next().map_or(WordKind::Small, WordKind::of);
            visit(Word { key, kind, is_unspaced: false });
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
        let is_end = is_unspaced(stop)
            || rest.starts_with(is_unspaced)
            || rest.strip_prefix(' ').is_some_and(|next| stop != '.' || !is_abbreviation(&text[..at], next));
        is_end.then_some(text.len() - rest.len())
    });
    ends.next().unwrap_or(text.len())
}

/// Whether the last word of `before` is cut short by its full stop, like `e.g`, `Mr` and `Abs`. Before a small letter
/// or a figure, any short word is taken to be.
fn is_abbreviation(before: &str, after: &str) -> bool {
    const LONGEST: usize = 3;
    let letters = before.chars().rev().take(LONGEST + 1).take_while(|c| c.is_alphanumeric()).count();
    if after.starts_with(|c: char| c.is_lowercase() || c.is_ascii_digit()) {
        return (1..=LONGEST).contains(&letters);
    }
    matches!(before.as_bytes(), [.., b'.', b'a'..=b'z' | b'A'..=b'Z'] | [.., b' ', b'A'..=b'Z', b'a'..=b'z'] | [.., b' ', b'a'..=b'z'])
}
