//! Rough, quick words and sentences, for judging what resembles what. No result's offsets depend on these words.

use super::boundary::closing_stop;
use super::hash::mix;
use super::simd;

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
        if let Some((key, len)) = bytes[at..].first_chunk().and_then(short_small_word) {
            visit(Word { key, kind: WordKind::Small, is_unspaced: false });
            at += len + 1;
            continue;
        }
        let (start, mut key) = (at, 0);
        let mut passed = 1;
        while let Some(&byte) = bytes.get(at) {
            if byte.is_ascii() {
                let is_in_number =
                    || matches!(bytes[at.saturating_sub(1)..], [b'0'..=b'9', b'.' | b',', b'0'..=b'9', ..]);
                if !byte.is_ascii_alphanumeric() && (byte == b' ' || !is_in_number()) {
                    break;
                }
                key = with_letter(key, u32::from(byte | 0x20));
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
            key = with_letter(key, small.into());
            at += character.len_utf8();
        }
        if at > start {
            let kind = text[start..].chars().next().map_or(WordKind::Small, WordKind::of);
            visit(Word { key, kind, is_unspaced: false });
        }
        at += passed;
    }
}

/// The key of up to eight ASCII letters is their bytes.
const fn with_letter(key: u64, letter: u32) -> u64 {
    if key >> 56 == 0 && letter < 0x80 { key << 8 | letter as u64 } else { mix(key, letter as u64) | 1 << 63 }
}

/// The key and the length of the commonest kind of word, a few small letters before a space, with no branch for each.
fn short_small_word(bytes: &[u8; 8]) -> Option<(u64, usize)> {
    const EACH: u64 = u64::MAX / 0xff;
    let all = u64::from_be_bytes(*bytes);
    let at_least = |least: u8| (all | (0x80 * EACH)) - u64::from(least) * EACH;
    let small = at_least(b'a') & !at_least(b'z' + 1) & !all;
    let len = (!small & (0x80 * EACH)).leading_zeros() as usize / 8;
    (len > 0 && bytes.get(len) == Some(&b' ')).then(|| (all >> (64 - 8 * len), len))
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

/// Whether the last word of `before` is cut short by its full stop, like `e.g`, `Mr`, an initial, `(ABl` or the day in
/// `8. April 2011`. Before a small letter or a figure, any short word is taken to be.
fn is_abbreviation(before: &str, after: &str) -> bool {
    const LONGEST: usize = 4;
    let word: usize =
        before.chars().rev().take(LONGEST + 1).take_while(|c| c.is_alphanumeric()).map(char::len_utf8).sum();
    let (rest, word) = before.split_at(before.len() - word);
    let is_figure = |c: char| c.is_ascii_digit();
    let year_follows = || after.split(' ').nth(1).is_some_and(|next| next.len() >= 4 && next.starts_with(is_figure));
    match word.chars().count() {
        0 => false,
        1..LONGEST if after.starts_with(|c: char| c.is_lowercase() || is_figure(c)) => true,
        1..=2 if word.starts_with(is_figure) => year_follows(),
        1 => word.is_ascii(),
        2 => matches!(word.as_bytes(), [b'A'..=b'Z', b'a'..=b'z']),
        len => len <= LONGEST && rest.ends_with('('),
    }
}

/// The parts of a text that a reader sees: without the targets of Markdown links, and without HTML tags.
pub(crate) fn visible_parts(text: &str) -> impl Iterator<Item = &str> {
    /// A longer one is taken for text, which bounds the search for its end.
    const LONGEST_HIDDEN: usize = 400;
    let mut rest = Some(text);
    std::iter::from_fn(move || {
        let text = rest.take()?;
        let Some(at) = simd::find_either(text.as_bytes(), b']', b'<') else { return Some(text) };
        let after = &text.as_bytes()[at..text.len().min(at + LONGEST_HIDDEN)];
        let len = match after {
            [b']', b'(', ..] => simd::find_either(after, b')', b')'),
            [b'<', b'a'..=b'z' | b'/', ..] => simd::find_either(after, b'>', b'>'),
            _ => None,
        };
        rest = Some(&text[at + len.unwrap_or(0) + 1..]);
        Some(&text[..at])
    })
}
