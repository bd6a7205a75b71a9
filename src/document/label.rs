//! The forms that a block's number takes. Whether one really is a label depends on where it stands: see `starts`.

use super::numerals::{digit, han, roman};
use crate::span::Slice;
use crate::text::{Uniform, after_space, char_at, is_han};

/// Words that name a division, from the widest to the narrowest.
const DIVISIONS: [&[&str]; 5] = [
    &["Schedule", "Exhibit", "Annex", "Annexe", "Appendix", "Attachment", "Anlage", "Anhang", "Anexo"],
    &["Book", "Part", "Title", "Teil", "Titre", "Partie", "Título", "Titolo", "الباب"],
    &["Chapter", "Kapitel", "Abschnitt", "Chapitre", "Capítulo", "Capo", "الفصل"],
    &["Article", "Art.", "Art", "Artikel", "Artículo", "Articolo", "Artigo", "Статья", "المادة", "مادة"],
    &["Section", "Sec.", "Clause", "Rule", "Paragraph", "§", "Cláusula", "Sección", "البند"],
];

/// None of those words has more bytes, and text without spaces need not be read further.
const MAX_DIVISION_LEN: usize = 12;

/// What follows the number in `第三条`, in the same order.
const HAN_DIVISIONS: [&str; 5] = ["编編", "章", "节節", "条條", "款项項"];
pub(super) const ARABIC_LETTERS: &str = "أبجدهوزحطيكلمن";

/// A longer number is a year or an amount, unless a list has counted its way there.
const MAX_DIGITS: usize = 3;
const MAX_USUAL_VALUE: u32 = 999;

/// Statutes do run to `§ 2385`.
const MAX_DIVISION_DIGITS: usize = 5;
const MAX_PARTS: u8 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Counter {
    /// With how many parts: two in `7.2`.
    Decimal(u8),
    Letter {
        upper: bool,
    },
    Roman {
        upper: bool,
    },
    Han,
}

/// The punctuation or the word that goes with a label's number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Affix {
    Bare,
    Dot,
    Bracket,
    Brackets,
    /// After a word, with its index in `DIVISIONS`.
    Division(u8),
}

/// One way to read a label.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Number {
    pub counter: Counter,
    pub affix: Affix,
    /// Of its last part.
    pub value: u32,
    /// Of the part before that, or 0.
    pub parent: u32,
}

impl Number {
    /// Whether it comes straight after `last`: `3.2` after `3.1`, or `3.1` after `3.` or `2.4`.
    pub fn follows(self, last: Self) -> bool {
        let opens_clause = self.value == 1 && self.parent > 0;
        match (self.is_in_series(last), self.counter, last.counter) {
            (true, ..) if opens_clause => self.parent == last.parent + 1,
            (true, ..) => (self.parent, self.value) == (last.parent, last.value + 1),
            (false, Counter::Decimal(parts), counter) if opens_clause && self.parent == last.value => {
                counter == Counter::Decimal(parts - 1) || matches!(last.affix, Affix::Division(_))
            }
            _ => false,
        }
    }

    pub fn is_in_series(self, other: Self) -> bool {
        match (self.affix, other.affix) {
            (Affix::Division(_), _) => self.affix == other.affix,
            (Affix::Bare | Affix::Dot, Affix::Bare | Affix::Dot) => self.counter == other.counter,
            _ => self.affix == other.affix && self.counter == other.counter,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Label {
    pub len: usize,
    pub number: Number,
    /// `(i)` is the first numeral or the ninth letter.
    pub as_letter: Option<Number>,
}

impl Label {
    pub fn readings(self) -> impl Iterator<Item = Number> {
        self.as_letter.into_iter().chain([self.number])
    }
}

/// The label that `line` starts with, whatever comes after it.
pub(super) fn read(line: &str) -> Option<Label> {
    // Most lines start with a plain word, which only a number after it can make a label.
    let letters = line.bytes().take_while(u8::is_ascii_alphabetic).count();
    match line.as_bytes().slice(letters..) {
        [b' ', first, second, ..] if letters > 0 && start_a_word(*first, *second) => return None,
        [b' ', ..] if letters > 0 => return division(line),
        _ => {}
    }
    if line.starts_with(is_han) {
        return han_division(line).or_else(|| suffixed(line, MAX_DIGITS));
    }
    division(line).or_else(|| bracketed(line)).or_else(|| suffixed(line, MAX_DIGITS))
}

/// Whether two bytes are letters that no count starts with, as `aa` and `iv` do.
fn start_a_word(first: u8, second: u8) -> bool {
    let is_numeral = |letter: u8| matches!(letter | 0x20, b'i' | b'v' | b'x' | b'l' | b'c');
    first.is_ascii_alphabetic()
        && second.is_ascii_alphabetic()
        && first != second
        && !(is_numeral(first) && is_numeral(second))
}

/// A label such as `1000.`, which [`read`] passes over, with no part above `highest`.
pub(super) fn read_long(line: &str, highest: u32) -> Option<Label> {
    let values = Some(MAX_USUAL_VALUE + 1..=highest).filter(|values| !values.is_empty())?;
    suffixed(line, MAX_DIVISION_DIGITS).filter(|Label { number, .. }| values.contains(&number.value.max(number.parent)))
}

/// Whether it is a number or letter such as `iv`, `(1` or `CX.`, which only the layout can show to be a label.
#[cfg(feature = "wasm")]
pub(super) fn is_counter(text: &str) -> bool {
    let text = text.strip_prefix(['(', '（']).unwrap_or(text);
    let text = text.strip_suffix(['.', ')', '）', '、']).unwrap_or(text);
    roman(text.as_bytes()).is_some() || count(text, MAX_DIGITS).is_some_and(|count| count.len == text.len())
}

/// Whether a number after this word is a reference.
pub(super) fn is_division(word: &str) -> bool {
    let singular = word.strip_suffix(['s', 'S']).unwrap_or(word);
    rank(word).or_else(|| rank(singular)).is_some()
}

fn rank(word: &str) -> Option<u8> {
    let composed = (!word.is_ascii()).then(|| Uniform::new(word));
    let word = composed.as_ref().map_or(word, Uniform::text);
    let is_word = |name: &&str| name.len() == word.len() && name.eq_ignore_ascii_case(word);
    DIVISIONS.iter().position(|names| names.iter().any(is_word)).map(|rank| rank as u8)
}

fn affixed(count: Label, len: usize, affix: Affix) -> Label {
    let affix = |number| Number { affix, ..number };
    Label { len, number: affix(count.number), as_letter: count.as_letter.map(affix) }
}

fn han_division(line: &str) -> Option<Label> {
    let rest = line.strip_prefix('第')?.trim_start();
    let count = count(rest, MAX_DIVISION_DIGITS)?;
    let mut rest = rest.slice(count.len..).trim_start().chars();
    let unit = rest.next()?;
    let rank = HAN_DIVISIONS.iter().position(|units| units.contains(unit))?;
    let rest = rest.as_str();
    let inserted = rest.strip_prefix(['之', 'の']).and_then(|rest| Some(&rest[self::count(rest, MAX_DIGITS)?.len..]));
    Some(affixed(count, line.len() - inserted.unwrap_or(rest).len(), Affix::Division(rank as u8)))
}

fn division(line: &str) -> Option<Label> {
    let mut len = 0;
    line.bytes().next().filter(|first| !first.is_ascii() || first.is_ascii_uppercase())?;
    while let Some(next) = char_at(line, len).filter(|next| !next.is_whitespace() && !next.is_ascii_digit()) {
        len = Some(len + next.len_utf8()).filter(|&len| len <= MAX_DIVISION_LEN)?;
    }
    let (word, rest) = line.split_at(len);
    let rest = after_space(rest);
    let count = count(rest, MAX_DIVISION_DIGITS).or_else(|| bracketed(rest))?;
    let rank = rank(word)?;

    let rest = rest.slice(count.len..);
    Some(affixed(count, line.len() - rest.strip_prefix('.').unwrap_or(rest).len(), Affix::Division(rank)))
}

fn bracketed(line: &str) -> Option<Label> {
    let rest = line.strip_prefix('\\').unwrap_or(line).strip_prefix(['(', '（'])?;
    let count = count(rest, MAX_DIGITS).filter(|count| count.len <= "xxxviii".len() + 2)?;
    let rest = rest.slice(count.len..);
    let rest = rest.strip_prefix('\\').unwrap_or(rest).strip_prefix([')', '）'])?;
    Some(affixed(count, line.len() - rest.strip_prefix('.').unwrap_or(rest).len(), Affix::Brackets))
}

fn suffixed(line: &str, max_digits: usize) -> Option<Label> {
    let count = count(line, max_digits)?;
    let rest = line.slice(count.len..);
    let mut after = rest.strip_prefix('\\').unwrap_or(rest).chars();
    let affix = match after.next() {
        Some('.' | '．' | '、') => Affix::Dot,
        Some('-') if !line.starts_with(|first: char| first.is_ascii()) => Affix::Dot,
        Some(')' | '）') => Affix::Bracket,
        _ => return matches!(count.number.counter, Counter::Decimal(_)).then_some(count),
    };
    Some(affixed(count, line.len() - after.as_str().len(), affix))
}

/// A number with nothing around it.
fn count(text: &str, max_digits: usize) -> Option<Label> {
    let bare = |counter, value| Number { counter, affix: Affix::Bare, value, parent: 0 };
    if let Some((len, number)) = decimal(text, max_digits) {
        return Some(Label { len, number, as_letter: None });
    }
    let first = text.chars().next()?;
    let upper = first.is_ascii_uppercase();
    if !first.is_ascii() {
        let letters = if matches!(first, 'ء'..='ي') { ARABIC_LETTERS } else { "" };
        let arabic = letters.chars().position(|letter| letter == first);

        let (len, number) = match arabic {
            Some(index) => (first.len_utf8(), bare(Counter::Letter { upper }, index as u32 + 1)),
            None => han(text).map(|(len, value)| (len, bare(Counter::Han, value)))?,
        };
        return Some(Label { len, number, as_letter: None });
    }
    let word = text.as_bytes().slice(..text.bytes().take_while(u8::is_ascii_alphabetic).count());
    // After (z) come (aa) and (bb).
    let letter = (matches!(word, [_]) || matches!(word, [a, b] if a == b))
        .then(|| bare(Counter::Letter { upper }, u32::from(word[0] & 0x1f) + 26 * (word.len() as u32 - 1)));
    // With no word such as "Article" before them, `CV.` and `CLI.` are abbreviations.
    match roman(word).filter(|&value| value < 100 || max_digits > MAX_DIGITS) {
        Some(value) => {
            Some(Label { len: word.len(), number: bare(Counter::Roman { upper }, value), as_letter: letter })
        }
        None => letter.map(|number| Label { len: word.len(), number, as_letter: None }),
    }
}

/// The length and number of `7`, `7.2.1`, `5a` or `A.1`.
fn decimal(text: &str, max_digits: usize) -> Option<(usize, Number)> {
    let is_appendix = matches!(text.as_bytes(), [b'A'..=b'Z', b'.', b'0'..=b'9', ..]);
    let (mut at, mut parts) = if is_appendix { (2, 1) } else { (0, 0) };
    let mut parent = 0;
    loop {
        let (mut digits, mut value) = (0, 0);
        for (digit, len) in text.slice(at..).chars().map_while(|next| Some((digit(next)?, next.len_utf8()))) {
            (digits, value, at) = (digits + 1, value * 10 + digit, at + len);
            if digits > max_digits {
                return None;
            }
        }
        // 1.000 is an amount, while 1.01 is a section.
        if digits == 0 || parts == MAX_PARTS || (digits == 3 && value < 100) {
            return None;
        }
        parts += 1;
        let rest = text.slice(at..);
        match rest.strip_prefix('.').or_else(|| rest.strip_prefix("\\.")) {
            Some(next) if next.starts_with(|next| digit(next).is_some()) => {
                (at, parent) = (text.len() - next.len(), value)
            }
            _ => {
                let has_suffix = rest.bytes().take(2).take_while(u8::is_ascii_alphabetic).count() == 1;
                let number = Number { counter: Counter::Decimal(parts), affix: Affix::Bare, value, parent };
                return Some((at + usize::from(has_suffix), number));
            }
        }
    }
}
