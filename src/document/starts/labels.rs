//! Whether what looks like a label is one, given that a block starts at it.

use super::{AFTER_REFERENCE, Place};
use crate::document::label::{Affix, Counter, Label, Number};
use crate::document::lines::Line;
use crate::document::marker::{self, Labelled, Marker};
use crate::document::wrap::is_title;
use crate::span::Slice;
use crate::text::{Ending, ending};

/// How far the next clause is looked for, in lines.
const LOOK_AHEAD: usize = 120;

/// A number's successor is among this many of its like, as a wrapped line may start with one too.
const NEXT_NUMBERS: usize = 3;
/// In lines: how far they are looked for.
const LONGEST_CLAUSE: usize = 500;

/// Words that make an amount of the number before them, in the singular.
const UNITS: &str = "percent per million billion thousand time hour day week month year usd eur gbp euro dollar pound";

/// A capital later than this with a full stop is an initial, unless a list has led up to it.
const LAST_LIKELY_LETTER: u32 = 8;

impl Place<'_> {
    pub(in crate::document) fn is_label(&self, marker: &Marker, labelled: &Labelled) -> bool {
        let (label, words) = (labelled.label, self.words_after(labelled));
        let case =
            Case { place: self, marker, labelled, label, words, is_lowercase: words.starts_with(char::is_lowercase) };
        case.in_heading().or_else(|| case.before_reference_word()).unwrap_or_else(|| case.by_form())
    }

    /// Whether a number with no stop or bracket counts on from the one before it, or is counted on from.
    fn counts(&self, label: Label, words: &str) -> bool {
        let number = label.number;
        // "2 Days" and "3 Days" are values, and a clause may have been deleted before a sentence's number.
        let is_sentence = !is_title(words) && !is_unit(words.split(' ').next().unwrap_or_default());
        let skipped = Label { number: Number { value: number.value.saturating_sub(1), ..number }, ..label };
        let may_open = number.value == 1 || is_sentence || self.outline.has_had_series(label);
        self.outline.follows(label)
            || (is_sentence && self.outline.follows(skipped))
            || self
                .next_numbers(number)
                .iter()
                .any(|next| next.follows(number) && (may_open || !next.is_in_series(number)))
    }

    /// The next few numbers that start a line as a clause's would, with as many parts as `own` or one more.
    #[inline(never)]
    fn next_numbers(&self, own: Number) -> Vec<Number> {
        let mut found = Vec::new();
        let written =
            marker::read(self.text, self.line(self.index).content, true).label.map(|own| &self.text[own.span]);
        // A `Number` knows only its last two parts, and 1.5.1 is no part of 41.5.
        let is_part = |next: &Labelled| {
            next.label.number.follows(own) && written.is_some_and(|own| self.text[next.span].starts_with(own))
        };
        let may_count = |line: &&Line| self.text[line.content].starts_with(|first: char| !first.is_alphabetic());
        for line in self.lines.slice(self.index + 1..).iter().take(LONGEST_CLAUSE).filter(may_count).take(LOOK_AHEAD) {
            if let Some(next) = marker::read(self.text, line.content, true).label
                && next.label.number.affix == Affix::Bare
                && (next.label.number.counter == own.counter || is_part(&next))
                && !self.text.slice(next.words..line.content.end).starts_with(char::is_lowercase)
            {
                found.push(next.label.number);
            }
            if found.len() == NEXT_NUMBERS {
                break;
            }
        }
        found
    }

    /// Whether the label fills a place between those around it, which no later line has a better claim to.
    fn is_in_sequence(&self, label: Label) -> bool {
        let verdict = self.lines.slice(self.index + 1..).iter().take(LOOK_AHEAD).find_map(|line| {
            let next = marker::read(self.text, line.content, true).label?;
            let (number, own) = (next.label.number, label.number);
            if number.is_in_series(own) && (number.parent, number.value) == (own.parent, own.value) {
                return (!self.text.slice(next.words..line.content.end).starts_with(char::is_lowercase))
                    .then_some(false);
            }
            (own.value == 1 && number.value == 2 && number.follows(own)).then_some(true)
        });
        verdict.unwrap_or_else(|| self.outline.follows(label))
    }
}

struct Case<'a> {
    place: &'a Place<'a>,
    marker: &'a Marker,
    labelled: &'a Labelled,
    label: Label,
    /// What follows the label, and whether that starts in lower case.
    words: &'a str,
    is_lowercase: bool,
}

impl Case<'_> {
    /// "# 2 Fees" has a label, but "# 5 ways to pay" and "# 2024 Report" have none.
    fn in_heading(&self) -> Option<bool> {
        let number = self.label.number;
        let is_count = (number.affix, number.counter) == (Affix::Bare, Counter::Decimal(1));
        self.marker.heading.map(|_| !(is_count && (self.is_lowercase || number.value >= 100)))
    }

    /// "4.2 above" and "3. Mai" have none, unless a list has led up to them.
    fn before_reference_word(&self) -> Option<bool> {
        let number = self.label.number;
        let applies = AFTER_REFERENCE.contains(&self.first_word())
            && !self.place.outline.continues(self.label)
            && number.affix != Affix::Brackets;
        applies.then(|| {
            number.value == 1 && number.affix == Affix::Dot && !self.words.contains(|next: char| next.is_ascii_digit())
        })
    }

    fn by_form(&self) -> bool {
        match (self.label.number.affix, self.label.number.counter) {
            (Affix::Division(_), _) => self.division(),
            (Affix::Bare, Counter::Decimal(1)) => self.whole_number(),
            (Affix::Bare, _) if self.is_lowercase && !self.labelled.is_styled => self.decimal_before_lowercase(),
            // "2.5 % of the fee".
            (Affix::Bare, _) if self.words.starts_with(['%', '=', '×']) => false,
            (Affix::Bare, Counter::Decimal(2)) if !self.is_set_off() => self.plain_decimal(),
            (Affix::Dot, Counter::Letter { upper }) => self.letter(upper),
            _ => true,
        }
    }

    /// "Article 3 Fees" has a label, but "Article 3 applies" and "Article 3 (Fees) applies" cite one.
    fn division(&self) -> bool {
        let Self { labelled, words, .. } = *self;
        let is_glued = labelled.words == labelled.span.end && !words.is_empty();
        let is_aside =
            words.starts_with('(') && !words.ends_with(')') && words.slice(1..).starts_with(char::is_uppercase);
        let is_cited = self.marker.bullet == Some(':') || names_statute(words);
        !is_aside
            && !is_cited
            && (!is_glued || self.is_expected())
            && (!self.is_lowercase || self.place.is_in_sequence(self.label))
    }

    /// "2 Fees" has one after "1 Term", but "12 High Street" has none.
    fn whole_number(&self) -> bool {
        self.words.starts_with(char::is_uppercase)
            && ((self.is_set_off() && self.is_expected()) || self.place.counts(self.label, self.words))
    }

    /// "2.1 pay the fee;" has one under "The Buyer shall:", but "2.5 litres" has none.
    fn decimal_before_lowercase(&self) -> bool {
        let Self { place, label, words, .. } = *self;
        let is_led_into = place.index > 0 && ending(place.content(place.index - 1)) == Ending::Pause;
        is_led_into
            || place.outline.continues(label)
            || (label.number.value == 1 && ending(words) == Ending::Pause)
            || place.is_in_sequence(label)
    }

    /// "2.5 Million" has none, and nor has a lone "3.5 Inch Disks", unless the numbers around count through it.
    fn plain_decimal(&self) -> bool {
        let Self { place, label, words, .. } = *self;
        let ends_here = place.lines.get(place.index + 1).is_none_or(|below| below.after_gap);
        let is_phrase = || ends_here && label.number.value != 1 && words.contains(' ') && is_title(words);
        let is_lone = || !place.outline.has_had_series(label) && place.next_numbers(label.number).is_empty();
        !(is_unit(self.first_word()) || (is_phrase() && is_lone())) || place.counts(label, words)
    }

    /// "B. Fees" has one, but "J. Smith" and "E. coli" have none outside a list of letters.
    fn letter(&self, is_upper: bool) -> bool {
        self.is_expected()
            || self.place.outline.has_series(self.label)
            || self.labelled.is_styled
            || (self.label.number.value <= LAST_LIKELY_LETTER && !(is_upper && self.is_lowercase))
    }

    fn first_word(&self) -> &str {
        self.words.split([' ', ',', ';']).next().unwrap_or_default()
    }

    fn is_expected(&self) -> bool {
        self.label.number.value == 1 || self.place.outline.continues(self.label)
    }

    fn is_set_off(&self) -> bool {
        self.labelled.is_styled || self.place.text.slice(self.labelled.span.end..).starts_with('\t')
    }
}

/// Whether the words cite a statute by its initials and date, as after the `Art. 3` of "Art. 3 G v. 5.12.2012".
fn names_statute(words: &str) -> bool {
    let mut words = words.split_whitespace();
    words.next().is_some_and(|name| name.ends_with(char::is_uppercase))
        && matches!(words.next(), Some("v." | "vom"))
        && words.next().is_some_and(|date| date.starts_with(|first: char| first.is_ascii_digit()))
}

fn is_unit(word: &str) -> bool {
    UNITS.split(' ').any(|unit| unit.eq_ignore_ascii_case(word.trim_end_matches(['s', '.'])))
}
