//! What a line's own words say about where blocks begin and end, for a reader that lays out the lines itself.

use super::label::{self, Affix, Counter};
use super::marker;
use crate::span::Span;
use crate::text::{Ending, ending};
use serde::Serialize;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct LineReading {
    ends_sentence: bool,
    /// It ends a sentence, or as an item in a list does.
    ends_item: bool,
    /// It has the form of a label and nothing more.
    is_label: bool,
    /// The form of the label that it seems to start with, which is the same for `(a)` and `(b)`.
    label_form: Option<u32>,
    /// A sentence could start as that label does: with an initial, or with "Section 4".
    could_open_sentence: bool,
}

impl LineReading {
    pub fn of(line: &str) -> Self {
        let marker = marker::read(line, Span::whole(line), false);
        // A lone number before other words is more often an amount.
        let opening = marker.label.filter(|_| marker.bullet.is_none()).map(|found| found.label.number);
        let opening = opening.filter(|number| (number.affix, number.counter) != (Affix::Bare, Counter::Decimal(1)));
        Self {
            ends_sentence: ending(line) == Ending::Stop,
            ends_item: ending(line) != Ending::Open,
            is_label: label::read(line).is_some_and(|label| label.len == line.len()) || label::is_counter(line),
            label_form: opening.map(|number| form(number.affix, number.counter)),
            could_open_sentence: opening.is_some_and(|number| matches!(number.affix, Affix::Dot | Affix::Division(_)))
                && line.starts_with(char::is_uppercase),
        }
    }
}

/// Letters and Roman numerals are one form, since `(i)` may be either.
fn form(affix: Affix, counter: Counter) -> u32 {
    let affix = match affix {
        Affix::Bare => 0,
        Affix::Dot => 1,
        Affix::Bracket => 2,
        Affix::Brackets => 3,
        Affix::Division(rank) => 4 + rank,
    };
    let counter = match counter {
        Counter::Han => 0,
        Counter::Letter { upper } | Counter::Roman { upper } => 1 + u8::from(upper),
        Counter::Decimal(parts) => 2 + parts,
    };
    u32::from_le_bytes([affix, counter, 0, 0])
}
