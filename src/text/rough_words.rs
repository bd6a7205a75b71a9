//! Rough, quick words, for judging what resembles what. No result's offsets depend on these words.

use super::char_at;
use super::fold::without_case;
use super::hash::mix;
use super::simd;

/// Han, kana and their punctuation: scripts that are written without spaces and wrapped anywhere.
pub(crate) const fn is_unspaced(character: char) -> bool {
    matches!(character, '\u{2e80}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' | '\u{ff00}'..='\u{ffef}' | '\u{20000}'..='\u{3ffff}')
}

pub(crate) const fn is_han(character: char) -> bool {
    matches!(character, '\u{3007}' | '\u{3400}'..='\u{9fff}')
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
            'а'..='я' => Self::Small,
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

/// Each run of letters and digits in a text. Punctuation is passed over.
pub(crate) struct Words<'a> {
    text: &'a str,
    at: usize,
}

impl Iterator for Words<'_> {
    type Item = Word;

    #[inline(always)]
    fn next(&mut self) -> Option<Word> {
        let rest = &self.text.as_bytes()[self.at..];
        if let Some((word, len)) = plain_word(rest) {
            // Past the mark that ended it, and a space after that.
            self.at += len + 1 + usize::from(rest[len + 1] == b' ');
            return Some(word);
        }
        let quick = match rest.first()? {
            0xe0.. => han_word(rest),
            0x80.. => russian_word(rest),
            _ => None,
        };
        let (word, passed) = if let Some(found) = quick { found } else { any_word(self.text, self.at)? };

        self.at += passed;
        Some(word)
    }
}

impl<'a> Words<'a> {
    pub(crate) const fn of(text: &'a str) -> Self {
        Self { text, at: 0 }
    }

    #[inline(never)]
    pub(crate) fn keys(text: &str) -> Vec<u64> {
        Words::of(text).map(|word| word.key).collect()
    }
}

/// The first word from `start` on, and how far it is from there to the end of it.
#[inline(never)]
fn any_word(text: &str, start: usize) -> Option<(Word, usize)> {
    let (mut key, mut count, mut kind, mut end) = (0, 0, WordKind::Small, start);
    while let Some(character) = char_at(text, end) {
        let is_in_number =
            || matches!(text.as_bytes()[end.saturating_sub(1)..], [b'0'..=b'9', b'.' | b',', b'0'..=b'9', ..]);
        let small = match character {
            _ if stands_alone(character) && count > 0 => break,
            _ if stands_alone(character) => {
                let word =
                    Word { key: with_letter(0, 0, character.into()), kind: WordKind::Caseless, is_unspaced: true };
                return Some((word, end + character.len_utf8() - start));
            }
            'a'..='z' | '0'..='9' | '\u{300}'..='\u{36f}' | '\u{620}'..='\u{65f}' => Some(character),
            // The small letters of western Europe, Greek, Cyrillic and Hebrew.
            'à'..='ö' | 'ø'..='ÿ' | 'ά'..='ώ' | 'а'..='џ' | 'א'..='ת' => Some(character),

            'A'..='Z' => Some(character.to_ascii_lowercase()),
            '.' | ',' if is_in_number() => Some(character),
            '\0'..='\x7f' | '‐'..='…' => None,
            _ if is_unspaced(character) || !character.is_alphanumeric() => None,
            FIRST_CASELESS.. => Some(character),
            // `to_lowercase` would bring a second table of capitals into the module.
            _ if character.is_uppercase() => without_case(character.encode_utf8(&mut [0; 4])).chars().next(),
            _ => Some(character),
        };
        end += character.len_utf8();
        match small {
            Some(small) => {
                kind = if count == 0 { WordKind::of(character) } else { kind };
                (key, count) = (with_letter(key, count, small.into()), count + 1);
            }
            None if count > 0 => break,
            None => {}
        }
    }
    (count > 0).then_some((Word { key, kind, is_unspaced: false }, end - start))
}

/// Unicode's tables are slow, so the commonest characters are spared them.
#[inline(always)]
fn stands_alone(character: char) -> bool {
    match character {
        ..'\u{e00}' | '、' | '。' | '，' => false,
        '\u{4e00}'..='\u{9fff}' | '\u{e00}'..='\u{eff}' | '\u{fffc}' => true,
        _ => is_unspaced(character) && character.is_alphanumeric(),
    }
}

/// The key of up to sixteen ASCII letters is their first eight bytes, plus the others times this.
const SECOND_HALF: u64 = 0x9e37_79b9_7f4a_7c15;

/// Adds the letter that has `count` others before it.
#[inline(always)]
const fn with_letter(key: u64, count: usize, letter: u64) -> u64 {
    match (letter, count) {
        (..0x80, ..8) => key.wrapping_add(letter << (8 * count)),
        (..0x80, 8..16) => key.wrapping_add((letter << (8 * (count - 8))).wrapping_mul(SECOND_HALF)),
        // Mixed first, or the letter would fall on the word's first byte, and "são" be "año".
        _ => mix(mix(key, count as u64), letter),
    }
}

/// [`Word::key`] for a word of Latin, Han or Arabic, leaving out Arabic's vowel signs. Marks count as letters.
pub(crate) fn word_key(word: &str) -> u64 {
    let (mut key, mut count, mut at) = (0, 0, 0);
    while let Some(letter) = char_at(word, at) {
        at += letter.len_utf8();
        let small = match letter {
            '\u{64b}'..='\u{652}' => continue,
            'A'..='Z' | 'À'..='Þ' => u64::from(letter) | 0x20,
            _ => u64::from(letter),
        };
        (key, count) = (with_letter(key, count, small), count + 1);
    }
    key
}

/// The same for a constant, which is in small ASCII letters.
pub(crate) const fn ascii_key(word: &str) -> u64 {
    let (mut key, mut count) = (0, 0);
    while count < word.len() {
        (key, count) = (with_letter(key, count, word.as_bytes()[count] as u64), count + 1);
    }
    key
}

/// The commonest kind of word, ASCII letters before an ASCII mark or space, with no branch for each letter. Also its
/// length, after which `bytes` has at least two more.
#[inline(always)]
pub(crate) fn plain_word(bytes: &[u8]) -> Option<(Word, usize)> {
    const SMALL: u64 = u64::from_le_bytes([0x20; 8]);
    let window: &[u8; 18] = bytes.first_chunk()?;
    let len = simd::leading_letters(window.first_chunk()?);
    if len == 0 || window[len] >= b'0' {
        return None;
    }
    let kept = |len: usize| !(u64::MAX << (4 * len) << (4 * len));
    let first = (u64::from_le_bytes(*window.first_chunk()?) | SMALL) & kept(len.min(8));
    let second = (u64::from_le_bytes(*window[8..].first_chunk()?) | SMALL) & kept(len.saturating_sub(8));
    let kind = if window[0] < b'a' { WordKind::Capitalised } else { WordKind::Small };
    let word = Word { key: first.wrapping_add(second.wrapping_mul(SECOND_HALF)), kind, is_unspaced: false };
    Some((word, len))
}

/// A character from U+4E00 to U+9FFF, where nearly all Han is, and its length.
#[inline(always)]
fn han_word(bytes: &[u8]) -> Option<(Word, usize)> {
    let &[first @ 0xe4..=0xe9, second, third, ..] = bytes else { return None };
    let code = u64::from(first & 0xf) << 12 | u64::from(second & 0x3f) << 6 | u64::from(third & 0x3f);
    (code >= 0x4e00).then_some((Word { key: with_letter(0, 0, code), kind: WordKind::Caseless, is_unspaced: true }, 3))
}

/// A word in the letters А to я before an ASCII mark or space, and how far it is to the word after it.
#[inline(never)]
fn russian_word(bytes: &[u8]) -> Option<(Word, usize)> {
    const TO_SMALL: u64 = 'а' as u64 - 'А' as u64;
    let (mut key, mut count) = (0, 0);
    for &[first, second] in bytes.as_chunks().0 {
        // Which of the two first bytes comes next cannot be guessed, so the letter is told by its code.
        let code = u64::from(first).wrapping_sub(0xc0) << 6 | u64::from(second & 0x3f);
        if code.wrapping_sub('А'.into()) >= 2 * TO_SMALL {
            let kind = if matches!(bytes, [0xd0, ..0xb0, ..]) { WordKind::Capitalised } else { WordKind::Small };
            let passed = 2 * count + 1 + usize::from(second == b' ');
            return (count > 0 && first < b'0').then_some((Word { key, kind, is_unspaced: false }, passed));
        }
        (key, count) = (with_letter(key, count, code + TO_SMALL * u64::from(code < 'а'.into())), count + 1);
    }
    None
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn a_word_has_one_key_however_it_is_reached() {
        for word in ["a", "Shall", "RECOMMENDED", "incomprehensibilities", "Müssen", "应", "يجب"] {
            assert_eq!(Words::of(&format!("{word} and some more words")).next().unwrap().key, word_key(word), "{word}");
        }
        assert_ne!(word_key("são"), word_key("año"));
        assert_eq!(ascii_key("recommended"), word_key("Recommended"));
    }

    #[test]
    fn the_quick_way_to_a_word_agrees_with_the_general_one() {
        let pieces = ["a", "Word", "LONGER", "eighteen", " ", ", ", ".", "1", "é", "漢", "’", "_"];
        let pieces = [&pieces[..], &["А", "Я", "а", "я", "Пр", "Ё", "ѐ", "Џ"]].concat();
        let mut random = Random::new(7);
        for _ in 0..5000 {
            let text = random.text(&pieces, 20);
            let mut at = 0;
            let general = std::iter::from_fn(|| any_word(&text, at).inspect(|(_, passed)| at += passed));
            let general = general.map(|(word, _)| (word.key, word.kind));
            assert!(Words::of(&text).map(|word| (word.key, word.kind)).eq(general), "{text:?}");
        }
    }
}
