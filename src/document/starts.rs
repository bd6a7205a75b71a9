//! Whether a line starts a block, or runs on from the line above.

use super::label::{self, Affix, Counter, Label, Number};
use super::lines::{Line, is_wide};
use super::marker::{self, Labelled, Marker};
use super::outline::Outline;
use super::wrap::{Fill, Layout, could_be_wrapped, is_title, is_unfinished};
use crate::span::Slice;
use crate::text::{Ending, ending};

/// How far the other members of a list are looked for, in lines.
const LOOK_AROUND: usize = 24;

/// And in bytes, within one line.
const LOOK_ALONG: usize = 400;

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

/// Words that come before a number which is not a label, besides the names of divisions.
#[rustfmt::skip]
const BEFORE_REFERENCE: [&str; 26] = [
    "subsection", "subsections", "subclause", "subparagraph", "item", "step", "figure", "table", "version", "see",
    "no.", "nr.", "abs.", "absatz", "satz", "nummer", "buchstabe", "§§", "p.", "in", "of", "under", "to", "and/or",
    "vom", "am",
];

/// Words that come after one.
#[rustfmt::skip]
const AFTER_REFERENCE: [&str; 24] = [
    "above", "below", "hereof", "through", "Abs.", "Absatz", "Satz", "Nr.", "Nummer", "BGB", "Januar", "Februar",
    "März", "April", "Mai", "Juni", "Juli", "August", "September", "Oktober", "November", "Dezember", "Jahrhundert",
    "ff.",
];

/// A line, and what is known around it.
pub(super) struct Place<'a> {
    pub text: &'a str,
    pub lines: &'a [Line],
    pub index: usize,
    pub layout: &'a Layout,
    pub outline: &'a Outline,
}

/// The block that a line might run on in.
#[derive(Clone, Copy)]
pub(super) struct Open {
    pub first_line: usize,
    pub body_start: usize,
    pub has_bullet: bool,
}

impl Place<'_> {
    fn line(&self, index: usize) -> &Line {
        &self.lines[index]
    }

    fn content(&self, index: usize) -> &str {
        &self.text[self.line(index).content]
    }

    fn fill(&self) -> Fill {
        self.layout.fill(self.text, self.line(self.index - 1), self.line(self.index))
    }

    /// The words after a label, which wrapping may have put on the next line.
    fn words_after(&self, labelled: &Labelled) -> &str {
        match (self.text.slice(labelled.words..self.line(self.index).content.end), self.lines.get(self.index + 1)) {
            ("", Some(next)) if !next.after_gap => &self.text[next.content],
            (words, _) => words,
        }
    }

    /// Whether what looks like a label is one, given that a block starts here.
    pub fn is_label(&self, marker: &Marker, labelled: &Labelled) -> bool {
        let (label, words) = (labelled.label, self.words_after(labelled));
        let number = label.number;
        let is_lowercase = words.starts_with(char::is_lowercase);
        let is_expected = || number.value == 1 || self.outline.continues(label);
        let is_set_off = labelled.is_styled || self.text.slice(labelled.span.end..).starts_with('\t');
        if marker.heading.is_some() {
            let is_count = (number.affix, number.counter) == (Affix::Bare, Counter::Decimal(1));
            return !(is_count && (is_lowercase || number.value >= 100));
        }
        let first_word = words.split([' ', ',', ';']).next().unwrap_or_default();
        if AFTER_REFERENCE.contains(&first_word) && !self.outline.continues(label) && number.affix != Affix::Brackets {
            return number.value == 1
                && number.affix == Affix::Dot
                && !words.contains(|next: char| next.is_ascii_digit());
        }
        match (number.affix, number.counter) {
            (Affix::Division(_), _) => {
                let is_glued = labelled.words == labelled.span.end && !words.is_empty();
                let is_aside =
                    words.starts_with('(') && !words.ends_with(')') && words.slice(1..).starts_with(char::is_uppercase);
                let is_cited = marker.bullet == Some(':') || names_statute(words);
                !is_aside && !is_cited && (!is_glued || is_expected()) && (!is_lowercase || self.is_in_sequence(label))
            }
            (Affix::Bare, Counter::Decimal(1)) => {
                words.starts_with(char::is_uppercase) && ((is_set_off && is_expected()) || self.counts(label, words))
            }
            (Affix::Bare, _) if is_lowercase && !labelled.is_styled => {
                let is_led_into = self.index > 0 && ending(self.content(self.index - 1)) == Ending::Pause;
                is_led_into
                    || self.outline.continues(label)
                    || (number.value == 1 && is_item_end(words))
                    || self.is_in_sequence(label)
            }
            (Affix::Bare, _) if words.starts_with(['%', '=', '×']) => false,
            (Affix::Bare, Counter::Decimal(2)) if !is_set_off => {
                let ends_here = self.lines.get(self.index + 1).is_none_or(|below| below.after_gap);
                let is_phrase = || ends_here && number.value != 1 && words.contains(' ') && is_title(words);
                let is_lone = || !self.outline.has_had_series(label) && self.next_numbers(number).is_empty();
                !(is_unit(first_word) || (is_phrase() && is_lone())) || self.counts(label, words)
            }
            (Affix::Dot, Counter::Letter { upper }) if !is_expected() && !self.outline.has_series(label) => {
                labelled.is_styled || (number.value <= LAST_LIKELY_LETTER && !(upper && is_lowercase))
            }
            _ => true,
        }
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

    /// Whether the line starts a block although the one above it is still open.
    pub fn starts_block(&self, marker: &Marker, open: Open, by_layout: bool) -> bool {
        let starts_item = match (marker.bullet, &marker.label) {
            (Some(bullet), _) => self.bullet_starts(bullet, open),
            (None, Some(labelled)) => self.is_label(marker, labelled) && self.label_starts(labelled, open),
            (None, None) => false,
        };
        starts_item || (by_layout && self.paragraph_starts(open))
    }

    fn bullet_starts(&self, bullet: char, open: Open) -> bool {
        let line = self.line(self.index);
        let has_sibling = || {
            let mut below =
                self.lines.slice(self.index + 1..).iter().take(LOOK_AROUND).take_while(|next| !next.after_gap);
            below.any(|next| next.indent == line.indent && self.text[next.content].starts_with(bullet))
        };
        !matches!(bullet, '-' | '–' | '+' | '*')
            || self.fill() != Fill::Full
            || ending(self.content(self.index - 1)) != Ending::Open
            || (open.has_bullet && self.outline.has_bullet_at(line.indent))
            || has_sibling()
    }

    fn label_starts(&self, labelled: &Labelled, open: Open) -> bool {
        let (label, above) = (labelled.label, self.content(self.index - 1));
        let last_word = above.rsplit([' ', '(', '[', '\u{a0}']).next().unwrap_or_default();
        let follows_reference_word = precedes_reference(last_word);
        if label.number.affix == Affix::Bracket && self.is_in_brackets(open) {
            return false;
        }
        let (ending, continues) = (ending(above), self.outline.continues(label));
        let words = self.words_after(labelled);
        let first_word = words.split([' ', ',', ';', '.']).next().unwrap_or_default();
        let reads_as_reference = follows_reference_word || AFTER_REFERENCE.contains(&first_word);
        let is_decimal_before_lowercase = label.number.affix == Affix::Bare && words.starts_with(char::is_lowercase);
        match self.fill() {
            Fill::Short => return true,
            Fill::Loose | Fill::Unwrapped if ending != Ending::Open => return true,
            Fill::Loose | Fill::Unwrapped if !reads_as_reference => return true,
            Fill::Unwrapped if !self.layout.is_unwrapped && !continues && is_decimal_before_lowercase => return false,
            Fill::Unwrapped => return (continues || label.number.value == 1) && !label::is_division(last_word),
            _ if self.layout.has_spaced_labels => return false,
            _ => {}
        }
        let line = self.line(self.index);
        let is_first = label.number.value == 1;
        let is_under_title = self.is_under_title(open) && !words.starts_with(char::is_lowercase);
        if self.is_outdented(open)
            || (self.layout.is_start_indent(line) && (ending != Ending::Open || !reads_as_reference))
        {
            return true;
        }
        if self.layout.is_run_on_indent(line)
            && !(continues && ending != Ending::Open)
            && !(is_first && line.indent > 0)
        {
            return false;
        }
        if reads_as_reference || words.is_empty() || self.is_in_running_list(labelled, open) {
            return false;
        }
        match (ending, label.number.affix) {
            (Ending::Stop, Affix::Division(_)) => continues || is_first || is_title(words),
            (Ending::Stop, _) => continues || is_first || !words.starts_with(char::is_lowercase),
            (Ending::Pause, _) => continues || is_first || self.outline.has_series(label),
            (Ending::Open, Affix::Bare | Affix::Division(_)) => {
                (continues || is_first && is_under_title)
                    && words.starts_with(|first: char| {
                        first.is_uppercase() || (is_wide(first) && label.number.affix == Affix::Bare)
                    })
            }
            (Ending::Open, _) => {
                (continues && !matches!(first_word, "of" | "and" | "or" | "to"))
                    || (is_first && (is_under_title || self.has_next_item(label)))
            }
        }
    }

    /// Whether a bracket is open, so that the `1)` of "(page\n1)" only closes it.
    fn is_in_brackets(&self, open: Open) -> bool {
        let mut above = self.text.slice(open.body_start..self.line(self.index).start).bytes().rev().take(LOOK_ALONG);
        above.find(|byte| matches!(byte, b'(' | b')')) == Some(b'(')
    }

    /// Whether the line stands to the left of a hanging indent.
    fn is_outdented(&self, open: Open) -> bool {
        open.first_line + 1 < self.index && self.line(self.index).indent < self.line(self.index - 1).indent
    }

    /// Whether the open block so far is one line that could be a heading.
    fn is_under_title(&self, open: Open) -> bool {
        open.first_line + 1 == self.index
            && is_title(self.text.slice(open.body_start..self.line(open.first_line).content.end))
    }

    /// The labels in a line, and whether each is at its start.
    fn labels_in(&self, index: usize, from: usize) -> impl Iterator<Item = (Label, bool)> {
        let line = self.line(index).content;
        let rest = self.text.slice(from.clamp(line.start, line.end)..line.end);
        let starts = rest.char_indices().take(LOOK_ALONG).filter(move |&(at, next)| {
            next == '（'
                || (next != ' ' && (at == 0 || rest.slice(..at).ends_with(|last| last == ' ' || is_wide(last))))
        });
        starts.filter_map(move |(at, _)| Some((label::read(rest.slice(at..))?, at == 0 && from <= line.start)))
    }

    /// The next label in the series within the lines that follow, and whether it is at the start of one.
    fn successor(&self, label: Label, from: usize) -> Option<bool> {
        let below = (self.index + 1..self.lines.len()).take(LOOK_AROUND).take_while(|&at| !self.line(at).after_gap);
        let mut labels = std::iter::once(self.index).chain(below).flat_map(|index| self.labels_in(index, from));
        labels.find(|&(next, _)| is_successor(label, next)).map(|(_, starts_line)| starts_line)
    }

    fn has_next_item(&self, label: Label) -> bool {
        label.number.affix == Affix::Dot && self.successor(label, self.line(self.index).content.end) == Some(true)
    }

    /// Whether it belongs to a list that runs inside a sentence: "may (a) use it and (b) copy it".
    fn is_in_running_list(&self, labelled: &Labelled, open: Open) -> bool {
        let label = labelled.label;
        if !matches!(label.number.affix, Affix::Brackets | Affix::Bracket) {
            return false;
        }
        if label.number.value == 1 && !self.outline.continues(label) {
            return self.successor(label, labelled.words) == Some(false);
        }
        let above = open.first_line.max(self.index.saturating_sub(LOOK_AROUND))..self.index;
        !self.outline.continues(label)
            && above.flat_map(|index| self.labels_in(index, open.body_start)).any(|(last, _)| is_successor(last, label))
    }

    /// Whether a line with no bullet or label starts a paragraph, where blank lines can't be relied on to say so.
    fn paragraph_starts(&self, open: Open) -> bool {
        let (above, line) = (self.line(self.index - 1), self.line(self.index));
        let (above_text, is_second) = (&self.text[above.content], open.first_line + 1 == self.index);
        let is_lowercase = self.text[line.content].starts_with(char::is_lowercase);
        // A label alone on its line belongs with the words below it, unless it names a division.
        if is_second && open.body_start >= above.content.end {
            let is_division =
                label::read(above_text).is_some_and(|label| matches!(label.number.affix, Affix::Division(_)));
            return is_division && !is_lowercase;
        }
        let has_shifted = !is_second && line.indent != above.indent;
        if has_shifted && !self.layout.is_spaced && self.layout.is_start_indent(line) {
            return true;
        }
        if is_lowercase && self.is_set_apart(open) {
            return true;
        }
        let is_open = ending(above_text) == Ending::Open;
        let last_word = above_text.rsplit(' ').next().unwrap_or_default();
        let awaits_number = last_word.starts_with(|first: char| !first.is_uppercase()) && precedes_reference(last_word);
        let starts_with_number =
            self.text[line.content].starts_with(|first: char| first.is_ascii_digit() || first == '§');
        if is_open && (is_lowercase || (starts_with_number && (awaits_number || !self.is_under_title(open)))) {
            return false;
        }
        let could_end = || !is_lowercase && (!is_open || self.is_under_title(open));
        let is_hanging = is_second && line.indent > above.indent;
        match self.fill() {
            Fill::Unwrapped => !(is_hanging && is_open && !self.is_under_title(open)),
            Fill::Short if self.layout.is_spaced => !is_lowercase,
            _ if self.layout.is_spaced || self.layout.is_run_on_indent(line) => false,
            Fill::Short => true,
            _ if has_shifted => !is_lowercase,
            Fill::Loose => could_end(),
            Fill::Full => {
                let ends_item = open.has_bullet && !is_lowercase;
                is_second && !is_hanging && self.layout.is_start_indent(line) && (could_end() || ends_item)
            }
        }
    }

    /// Whether the layout alone shows that a block starts here, although the words read as if they ran on.
    fn is_set_apart(&self, open: Open) -> bool {
        let (above, line) = (self.line(self.index - 1), self.line(self.index));
        let (above_text, is_second) = (&self.text[above.content], open.first_line + 1 == self.index);
        if self.layout.is_spaced || is_unfinished(above_text) || (is_second && line.indent > above.indent) {
            return false;
        }
        let could_end = || self.is_under_title(open) || above_text.ends_with(',');
        if self.layout.is_unwrapped {
            // Such a document may still have a wrapped paragraph pasted into it.
            let own = self.content(self.index);
            let is_as_wide =
                could_be_wrapped(own) && !own.ends_with(',') && own.len().abs_diff(above_text.len()) * 5 < own.len();
            return !could_be_wrapped(above_text) || (is_second && could_end() && !is_as_wide);
        }
        if !self.layout.has_firm_margin || self.layout.is_run_on_indent(line) {
            return false;
        }
        let has_start_indent = is_second && self.layout.is_start_indent(line);
        match self.fill() {
            Fill::Short => has_start_indent || could_end() || self.layout.is_half_empty(self.text, above, line),
            Fill::Full => has_start_indent && ending(above_text) != Ending::Open,
            Fill::Loose | Fill::Unwrapped => has_start_indent,
        }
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

fn precedes_reference(word: &str) -> bool {
    label::is_division(word) || BEFORE_REFERENCE.iter().any(|known| known.eq_ignore_ascii_case(word))
}

fn is_item_end(words: &str) -> bool {
    ending(words) == Ending::Pause
}

fn is_successor(label: Label, next: Label) -> bool {
    label.readings().any(|last| next.readings().any(|next| next.is_in_series(last) && next.value == last.value + 1))
}
