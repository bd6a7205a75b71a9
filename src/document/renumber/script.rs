//! The ways to write a number in a label or a reference.

use crate::document::label::ARABIC_LETTERS;
use crate::document::numerals::{digit, han_numeral, in_digits, roman_numeral};

const LATIN_LETTERS: usize = 26;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Script {
    /// `is_padded`: nine is written `09`.
    Digits {
        zero: char,
        is_padded: bool,
    },
    Han,
    Roman {
        upper: bool,
    },
    Latin {
        upper: bool,
    },
    Arabic,
}

impl Script {
    pub(crate) const PLAIN: Self = Self::Digits { zero: '0', is_padded: false };

    pub(super) fn of_digits(written: &str) -> Option<Self> {
        let first = written.chars().next()?;
        let lead = digit(first)?;
        Some(Self::Digits { zero: char::from_u32(first as u32 - lead)?, is_padded: lead == 0 && written.len() == 2 })
    }

    pub(super) fn of_letters(written: &str) -> Self {
        if written.is_ascii() { Self::Latin { upper: is_upper(written) } } else { Self::Arabic }
    }

    /// The script in which `written` starts with `value`, and how many bytes that takes: one of `5a`.
    /// The value tells the letter `i` from the numeral.
    pub(crate) fn reading(written: &str, value: u32) -> Option<(Self, usize)> {
        let others = [Self::Han, Self::Roman { upper: is_upper(written) }, Self::of_letters(written)];
        Self::of_digits(written).into_iter().chain(others).find_map(|script| {
            let numeral = script.write(value)?;
            let rest = written.strip_prefix(&numeral)?;
            let is_suffix = matches!(script, Self::Digits { .. }) && !rest.starts_with(|next| digit(next).is_some());
            (rest.is_empty() || is_suffix).then_some((script, numeral.len()))
        })
    }

    /// None if it does not count that far. After (z) come (aa) and (bb).
    pub(crate) fn write(self, value: u32) -> Option<String> {
        let index = (value as usize).checked_sub(1);
        let in_case = |lower: String, upper: bool| if upper { lower.to_ascii_uppercase() } else { lower };
        match self {
            Self::Digits { zero, is_padded } => {
                let digits = if is_padded { format!("{value:02}") } else { value.to_string() };
                in_digits(&digits, zero)
            }
            Self::Han => Some(han_numeral(value)),
            Self::Roman { upper } => Some(in_case(roman_numeral(value)?, upper)),
            Self::Latin { upper } => {
                let index = index.filter(|&index| index < 2 * LATIN_LETTERS)?;
                let letter = ('a'..='z').nth(index % LATIN_LETTERS)?;
                Some(in_case(letter.to_string().repeat(1 + index / LATIN_LETTERS), upper))
            }
            Self::Arabic => ARABIC_LETTERS.chars().nth(index?).map(String::from),
        }
    }
}

fn is_upper(written: &str) -> bool {
    written.starts_with(|first: char| first.is_ascii_uppercase())
}
