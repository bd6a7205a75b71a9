//! The word-break classes of common characters, so that most text never needs Unicode's full tables.

use super::char_at;

/// The classes of UAX #29 that need no context beyond two characters. A character of any class but `Complex` is a
/// grapheme cluster by itself unless a `Complex` one is next to it, CRLF aside.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Class {
    Letter,
    Digit,
    Underscore,
    BetweenLetters,
    BetweenDigits,
    BetweenEither,
    Space,
    CarriageReturn,
    LineFeed,
    /// A word by itself: punctuation, a Han character, the edge of the text.
    Alone,
    /// Left to unicode-segmentation.
    Complex,
}

impl Class {
    pub(super) const fn is_word(self) -> bool {
        matches!(self, Self::Letter | Self::Digit | Self::Underscore)
    }

    pub(super) const fn is_between(self) -> bool {
        matches!(self, Self::BetweenLetters | Self::BetweenDigits | Self::BetweenEither)
    }

    /// Whether this mark keeps its two neighbours in one word, as in `can't` and `1,000`.
    pub(super) const fn bridges(self, before: Self, after: Self) -> bool {
        matches!(
            (before, self, after),
            (Self::Letter, Self::BetweenLetters | Self::BetweenEither, Self::Letter)
                | (Self::Digit, Self::BetweenDigits | Self::BetweenEither, Self::Digit)
        )
    }

    const fn of(character: char) -> Self {
        match character {
            'a'..='z' | 'A'..='Z' => Self::Letter,
            '0'..='9' => Self::Digit,
            '_' => Self::Underscore,
            ':' | '：' => Self::BetweenLetters,
            ',' | ';' | '，' | '；' | '،' => Self::BetweenDigits,
            '.' | '\'' | '‘' | '’' => Self::BetweenEither,
            ' ' => Self::Space,
            '\r' => Self::CarriageReturn,
            '\n' => Self::LineFeed,
            '\0'..='\x7f' | '\u{a0}'..='§' | '«' | '°' | '¶' | '»' | '¿' | '×' | '÷' | '؟' => Self::Alone,
            // Latin, Greek, Cyrillic and Arabic.
            'À'..='ʯ' | 'Ḁ'..='ỿ' | 'ά'..='ϵ' | 'Α'..='Ρ' | 'Σ'..='Ω' | 'Ѐ'..='ҁ' | 'Ҋ'..='ԯ' => {
                Self::Letter
            }
            '\u{620}'..='\u{64a}' => Self::Letter,
            '‐'..='―' | '‚'..='•' | '…' | '€' | '、' | '。' | '〈'..='】' | '！' | '（' | '）' | '？' => {
                Self::Alone
            }
            // Han, hiragana and the Thai consonants.
            '\u{4e00}'..='\u{9fff}' | 'ぁ'..='ゖ' | '\u{e01}'..='\u{e2e}' => Self::Alone,
            _ => Self::Complex,
        }
    }
}

const ASCII: [Class; 128] = {
    let mut classes = [Class::Alone; 128];
    let mut byte = 0;
    while byte < 128 {
        classes[byte as usize] = Class::of(byte as u8 as char);
        byte += 1;
    }
    classes
};

/// The class and the width of the character that starts at `at`.
#[inline(always)]
pub(super) fn class_after(text: &str, at: usize) -> (Class, usize) {
    match text.as_bytes().get(at) {
        Some(&byte) if byte.is_ascii() => (ASCII[usize::from(byte)], 1),
        _ => first_class(text, at),
    }
}

/// The class and the width of the character that ends at `at`.
#[inline(always)]
pub(super) fn class_before(text: &str, at: usize) -> (Class, usize) {
    match text.as_bytes().get(at.wrapping_sub(1)) {
        Some(&byte) if byte.is_ascii() => (ASCII[usize::from(byte)], 1),
        _ => last_class(text, at),
    }
}

#[inline(never)]
fn first_class(text: &str, at: usize) -> (Class, usize) {
    with_width(char_at(text, at))
}

#[inline(never)]
fn last_class(text: &str, at: usize) -> (Class, usize) {
    with_width(text[..at].chars().next_back())
}

fn with_width(character: Option<char>) -> (Class, usize) {
    character.map_or((Class::Alone, 0), |character| (Class::of(character), character.len_utf8()))
}
