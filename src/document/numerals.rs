//! Digits, Roman numerals and Chinese numerals, for labels and for the references to them.

const HUNDREDS: [&str; 4] = ["", "c", "cc", "ccc"];
const TENS: [&str; 10] = ["", "x", "xx", "xxx", "xl", "l", "lx", "lxx", "lxxx", "xc"];
const UNITS: [&str; 10] = ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"];
const HAN_DIGITS: &str = "零一二三四五六七八九";
const HAN_POWERS: [(char, u32); 3] = [('千', 1000), ('百', 100), ('十', 10)];

/// Enough for 九千九百九十九, and too few to overflow.
const MAX_HAN_SIGNS: usize = 8;

/// An ASCII, Arabic, Persian or full-width digit.
pub(super) fn digit(character: char) -> Option<u32> {
    ['0', '٠', '۰', '０'].into_iter().map(|zero| (character as u32).wrapping_sub(zero as u32)).find(|&digit| digit < 10)
}

/// ASCII digits, written with those that count up from `zero`.
pub(super) fn in_digits(digits: &str, zero: char) -> Option<String> {
    let mut written = String::new();
    for byte in digits.bytes() {
        written.push(char::from_u32(zero as u32 + u32::from(byte - b'0'))?);
    }
    Some(written)
}

/// A well-formed numeral in one case, up to 399. But `c` and `cc` are far more often the letters of a list.
pub(super) fn roman(word: &[u8]) -> Option<u32> {
    let signs = if word.first()?.is_ascii_uppercase() { b"IVXLC" } else { b"ivxlc" };
    if !word.iter().all(|byte| signs.contains(byte)) {
        return None;
    }
    let (hundreds, rest) = word.split_at(word.iter().position(|byte| !b"cC".contains(byte))?);
    let (tens, units) = rest.split_at(rest.iter().take_while(|byte| b"xlcXLC".contains(byte)).count());
    let index = |names: &[&str], part: &[u8]| names.iter().position(|name| name.as_bytes().eq_ignore_ascii_case(part));
    Some((index(&HUNDREDS, hundreds)? * 100 + index(&TENS, tens)? * 10 + index(&UNITS, units)?) as u32)
}

/// In lower case.
pub(super) fn roman_numeral(value: u32) -> Option<String> {
    let value = value as usize;
    Some([HUNDREDS.get(value / 100)?, TENS[value / 10 % 10], UNITS[value % 10]].concat())
}

/// The length and value of the Chinese numeral that `text` starts with.
pub(super) fn han(text: &str) -> Option<(usize, u32)> {
    let (mut len, mut total, mut pending) = (0, 0, 0);
    for character in text.chars().take(MAX_HAN_SIGNS) {
        let power = HAN_POWERS.iter().find(|(sign, _)| *sign == character);
        let two = matches!(character, '两' | '兩').then_some(2);
        match (power, HAN_DIGITS.chars().position(|digit| digit == character).or(two)) {
            (Some((_, power)), _) => (total, pending) = (total + pending.max(1) * power, 0),
            (_, Some(digit)) => pending = digit as u32,
            _ => break,
        }
        len += character.len_utf8();
    }
    (len > 0).then_some((len, total + pending))
}

pub(super) fn han_numeral(value: u32) -> String {
    let sign = |digit: u32| HAN_DIGITS.chars().nth(digit as usize);
    let mut numeral = String::new();
    for (power_sign, power) in HAN_POWERS {
        let digit = value / power % 10;
        if digit > 0 {
            numeral.extend(sign(digit).filter(|_| !(10..20).contains(&value)));
            numeral.push(power_sign);
        } else if !numeral.is_empty() && !numeral.ends_with('零') && !value.is_multiple_of(power) {
            numeral.push('零');
        }
    }
    numeral.extend(sign(value % 10).filter(|_| !value.is_multiple_of(10)));
    numeral
}
