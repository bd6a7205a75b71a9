//! A block's label as numbers that can be counted with, and written again in the same style.

use super::label::{ARABIC_LETTERS, Counter, Frame, Number};
use super::numerals::{digit, han, han_numeral, roman_numeral};
use super::{Block, Doc, Format, marker};
use crate::span::Span;

#[derive(Clone)]
pub(crate) struct Numbering<'a> {
    text: &'a str,
    /// The whole label.
    pub span: Span,
    number: Number,
    /// Where each part is written, and its value: two in `7.2`.
    numerals: Vec<Span>,
    pub values: Vec<u32>,
    /// `(i)` could be read either way.
    pub is_ambiguous: bool,
    /// Its list writes `1.09`, which `1.10` alone does not show.
    is_padded: bool,
}

impl<'a> Numbering<'a> {
    /// `before` is the label before it at its level, which tells the letter `(i)` from the numeral.
    pub(crate) fn of(doc: &'a Doc, block: &Block, before: Option<&Self>) -> Option<Self> {
        block.label.as_ref()?;
        let text = doc.text.as_str();
        let marker::Labelled { label, span, .. } =
            marker::read_up_to(u32::MAX, text, block.span, doc.format == Format::Markdown).label?;
        let is_lettered = |letter: &Number| before.is_some_and(|before| before.number.counter == letter.counter);
        let number = label.as_letter.filter(is_lettered).unwrap_or(label.number);
        let (mut numerals, mut values) = (Vec::new(), Vec::new());
        match number.counter {
            Counter::Decimal(parts) => {
                numerals = runs(text, span, |next| digit(next).is_some());
                numerals.truncate(parts.into());
                let value = |&run: &Span| text[run].chars().filter_map(digit).fold(0, |value, next| value * 10 + next);
                values.extend(numerals.iter().map(value));
                // The A of `A.1`.
                if numerals.len() < parts.into() {
                    let at = numerals.first()?.start.checked_sub("A.".len())?;
                    numerals.insert(0, Span::new(at, at + 1));
                    values.insert(0, u32::from(text.as_bytes()[at] & 0x1f));
                }
            }
            Counter::Han => numerals.extend(text[span].char_indices().find_map(|(at, _)| {
                han(&text[span][at..]).map(|(len, _)| Span::new(at, at + len).shifted(span.start))
            })),
            _ => numerals.extend(runs(text, span, char::is_alphabetic).pop()),
        }
        if values.is_empty() {
            values.push(number.value);
        }
        let last = &text[*numerals.last()?];
        let is_padded = last.len() == 2 && (last.starts_with('0') || before.is_some_and(|before| before.is_padded));
        Some(Self { text, span, number, numerals, values, is_ambiguous: label.as_letter.is_some(), is_padded })
    }

    pub(crate) fn written(&self) -> &'a str {
        &self.text[self.span]
    }

    pub(crate) fn is_in_series(&self, other: &Self) -> bool {
        self.number.is_in_series(other.number) && self.values.len() == other.values.len()
    }

    /// Whether a word names it, as in `Article 4`.
    pub(crate) fn is_division(&self) -> bool {
        matches!(self.number.frame, Frame::Division(_))
    }

    /// The same for two labels that differ only in their values.
    pub(crate) fn style(&self) -> Option<String> {
        self.with(&vec![1; self.values.len()])
    }

    /// The label with other values. None if its numerals do not count that far.
    pub(crate) fn with(&self, values: &[u32]) -> Option<String> {
        let (mut label, mut from) = (String::new(), self.span.start);
        for (index, (&numeral, &value)) in self.numerals.iter().zip(values).enumerate() {
            label.push_str(&self.text[from..numeral.start]);
            from = numeral.end;
            let first = self.text[numeral].chars().next()?;
            let mut written = match (digit(first), self.number.counter) {
                (Some(lead), _) => {
                    let is_padded = (lead == 0 && numeral.len() == 2) || (self.is_padded && index + 1 == values.len());
                    let digits = if is_padded && value < 10 { format!("0{value}") } else { value.to_string() };
                    digits.chars().filter_map(|next| char::from_u32(first as u32 - lead + digit(next)?)).collect()
                }
                (_, Counter::Han) => han_numeral(value),
                (_, Counter::Roman { .. }) => roman_numeral(value)?,
                _ => letters(value.checked_sub(1)? as usize, first)?,
            };
            if first.is_ascii_uppercase() {
                written.make_ascii_uppercase();
            }
            label.push_str(&written);
        }
        Some(label + &self.text[from..self.span.end])
    }
}

/// The letter at `index` in the alphabet of `like`. After (z) come (aa) and (bb).
fn letters(index: usize, like: char) -> Option<String> {
    if like.is_ascii() {
        ('a'..='z').nth(index % 26).filter(|_| index < 2 * 26).map(|letter| letter.to_string().repeat(1 + index / 26))
    } else {
        ARABIC_LETTERS.chars().nth(index).map(String::from)
    }
}

fn runs(text: &str, within: Span, test: fn(char) -> bool) -> Vec<Span> {
    let mut runs: Vec<Span> = Vec::new();
    for (at, next) in text[within].char_indices().filter(|&(_, next)| test(next)) {
        let span = Span::new(at, at + next.len_utf8()).shifted(within.start);
        match runs.last_mut() {
            Some(last) if last.end == span.start => last.end = span.end,
            _ => runs.push(span),
        }
    }
    runs
}
