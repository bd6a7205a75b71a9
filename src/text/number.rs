//! Numbers in text, compared in decimal arithmetic: in binary floating point 27.36 - 27.35 exceeds 0.01.

use crate::error::{Error, ErrorCode, Result};
use crate::span::Span;
use std::sync::OnceLock;

/// `digits` × 10^`exponent`.
#[derive(Clone, Copy, Debug)]
struct Decimal {
    digits: i128,
    exponent: i32,
}

impl Decimal {
    /// None for a version, a list or a number too long to hold. A comma groups thousands where it can, and is
    /// otherwise the decimal mark.
    fn parse(number: &str) -> Option<Self> {
        let (mantissa, exponent) = number.split_once(['e', 'E']).unwrap_or((number, "0"));
        let unsigned = mantissa.trim_start_matches('-');
        let grouped = |whole: &str, by: char| {
            let mut groups = whole.split(by);
            let first = groups.next().unwrap_or_default();
            let leads = first.len() == whole.len() || (first.len() <= 3 && !first.starts_with('0'));
            leads && groups.all(|group| group.len() == 3)
        };
        let places = [('.', ','), (',', '.')].into_iter().find_map(|(point, separator)| {
            let (whole, fraction) = unsigned.split_once(point).unwrap_or((unsigned, ""));
            (grouped(whole, separator) && !fraction.contains(['.', ','])).then_some(fraction.len())
        })?;
        let mut figures = unsigned.bytes().filter(u8::is_ascii_digit);
        let digits = figures.try_fold(0_i128, |sum, digit| sum.checked_mul(10)?.checked_add((digit - b'0').into()))?;
        let exponent = i32::from(exponent.parse::<i16>().ok()?) - i32::try_from(places).ok()?;
        Some(Self { digits: if unsigned.len() < mantissa.len() { -digits } else { digits }, exponent })
    }

    /// The value in units of 10^`exponent`, rounded toward zero. None if that overflows.
    fn scaled(self, exponent: i32) -> Option<i128> {
        let power = 10_i128.checked_pow(self.exponent.abs_diff(exponent));
        if self.exponent <= exponent || self.digits == 0 {
            return Some(power.map_or(0, |power| self.digits / power));
        }
        self.digits.checked_mul(power?)
    }
}

/// The value of a number with no sign, however its digits are grouped. None for anything else, or if it does not fit.
pub(crate) fn millionths(number: &str) -> Option<u64> {
    const EXPONENT: i32 = -6;
    let is_plain = number.chars().all(|next| next.is_ascii_digit() || next.is_whitespace() || ".,'’".contains(next));
    let is_number = is_plain && number.ends_with(|last: char| last.is_ascii_digit());
    let decimal = Decimal::parse(number).filter(|decimal| is_number && decimal.exponent >= EXPONENT)?;
    decimal.scaled(EXPONENT)?.try_into().ok()
}

/// The numbers of a text, with their signs and exponents. Digits that go on from a word, as in `v2`, are not one.
pub(crate) fn numbers(text: &str) -> impl Iterator<Item = Span> {
    let bytes = text.as_bytes();
    let mut at = 0;
    std::iter::from_fn(move || {
        loop {
            let start = at + bytes[at..].iter().position(u8::is_ascii_digit)?;
            at = start;
            loop {
                at += match bytes[at..] {
                    [b'0'..=b'9', ..] | [b'.' | b',' | b'e' | b'E', b'0'..=b'9', ..] => 1,
                    [b'e' | b'E', b'-' | b'+', b'0'..=b'9', ..] => 2,
                    _ => break,
                };
            }
            let starts_word = |start: usize| start == 0 || !bytes[start - 1].is_ascii_alphanumeric();
            let with = |mark: u8, start: usize| {
                start - usize::from(start > 0 && bytes[start - 1] == mark && starts_word(start - 1))
            };
            if starts_word(start) {
                return Some(Span::new(with(b'-', with(b'.', start)), at));
            }
        }
    })
}

static FLOAT_PRINTER: OnceLock<fn(f64) -> String> = OnceLock::new();

/// Lets a host print floats. The standard library's code for that would be a tenth of the diff module.
#[cfg(feature = "wasm-boundary")]
pub(crate) fn set_float_printer(printer: fn(f64) -> String) {
    FLOAT_PRINTER.get_or_init(|| printer);
}

fn exponential(value: f64) -> String {
    if cfg!(all(target_arch = "wasm32", feature = "wasm-boundary", not(test))) {
        return FLOAT_PRINTER.get().expect("the module has been started")(value);
    }
    format!("{value:e}")
}

/// The most that two numbers may differ by and be equal.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tolerance(Decimal);

impl Tolerance {
    /// Takes the shortest decimal that gives this float, which is the one that the caller wrote.
    pub(crate) fn new(value: f64) -> Result<Self> {
        let decimal = Decimal::parse(&exponential(value)).filter(|_| value.is_finite() && value >= 0.0);
        let refusal = || Error::new(ErrorCode::InvalidArgument, "numericTolerance must be a finite number, 0 or more");
        decimal.map(Self).ok_or_else(refusal)
    }

    /// Whether the texts are the same but for numbers that are close enough.
    pub(crate) fn equates(self, a: &str, b: &str) -> bool {
        let (mut a_done, mut b_done) = (0, 0);
        for (in_a, in_b) in numbers(a).zip(numbers(b)) {
            if a[a_done..in_a.start] != b[b_done..in_b.start] || !self.allows(&a[in_a], &b[in_b]) {
                return false;
            }
            (a_done, b_done) = (in_a.end, in_b.end);
        }
        a[a_done..] == b[b_done..]
    }

    fn allows(self, a: &str, b: &str) -> bool {
        let close = || {
            let (a, b) = (Decimal::parse(a)?, Decimal::parse(b)?);
            let exponent = a.exponent.min(b.exponent);
            let gap = a.scaled(exponent)?.abs_diff(b.scaled(exponent)?);
            Some(self.0.scaled(exponent).is_none_or(|most| gap <= most.unsigned_abs()))
        };
        a == b || close() == Some(true)
    }
}
