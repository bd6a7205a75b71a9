//! A block's label as numbers that can be counted with, and written again in the same style.

use super::script::Script;
use crate::document::label::{Affix, Counter, Number};
use crate::document::marker;
use crate::document::model::{Block, Doc, Format};
use crate::document::numerals::{digit, han};
use crate::lists::PushAll;
use crate::span::{Slice, Span};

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
        // The id of a row is its key, which is never counted afresh. Word's rows may be clauses.
        block.label.as_ref().filter(|_| block.cells.is_empty() || doc.format == Format::Docx)?;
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
                values.push_all(numerals.iter().map(value));
                // The A of `A.1`.
                if numerals.len() < parts.into() {
                    let at = numerals.first()?.start.checked_sub("A.".len())?;
                    numerals.insert(0, Span::new(at, at + 1));
                    values.insert(0, u32::from(text.as_bytes()[at].to_ascii_uppercase().saturating_sub(b'A')) + 1);
                }
            }
            Counter::Han => numerals.push_all(text[span].char_indices().find_map(|(at, _)| {
                han(text[span].slice(at..)).map(|(len, _)| Span::new(at, at + len).shifted(span.start))
            })),
            _ => numerals.push_all(runs(text, span, char::is_alphabetic).pop()),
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
        matches!(self.number.affix, Affix::Division(_))
    }

    /// The same for two labels that differ only in their values.
    pub(crate) fn style(&self) -> Option<String> {
        self.with(&vec![1; self.values.len()])
    }

    pub(crate) const fn is_lettered(&self) -> bool {
        matches!(self.number.counter, Counter::Letter { .. })
    }

    /// The same for labels that could count on from one another.
    pub(crate) fn series(&self) -> Series {
        let affix = if self.number.affix == Affix::Bare { Affix::Dot } else { self.number.affix };
        Series(affix, self.number.counter)
    }

    /// Where each value is written, and how.
    pub(crate) fn numerals(&self) -> impl Iterator<Item = (Span, Script)> {
        self.numerals.iter().enumerate().map(|(index, &span)| {
            let written = &self.text[span];
            let script = match (Script::of_digits(written), self.number.counter) {
                (Some(Script::Digits { zero, is_padded }), _) => {
                    Script::Digits { zero, is_padded: is_padded || (self.is_padded && index + 1 == self.values.len()) }
                }
                (_, Counter::Han) => Script::Han,
                (_, Counter::Roman { upper }) => Script::Roman { upper },
                _ => Script::of_letters(written),
            };
            (span, script)
        })
    }

    /// The label with other values. None if its numerals do not count that far.
    pub(crate) fn with(&self, values: &[u32]) -> Option<String> {
        let (mut label, mut from) = (String::new(), self.span.start);
        for ((span, script), &value) in self.numerals().zip(values) {
            label = label + &self.text[Span::new(from, span.start)] + &script.write(value)?;
            from = span.end;
        }
        Some(label + &self.text[Span::new(from, self.span.end)])
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Series(Affix, Counter);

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
