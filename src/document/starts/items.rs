//! Whether a bullet or a label starts an item, or only happens to be first on a wrapped line.

use super::{AFTER_REFERENCE, Open, Place, precedes_reference};
use crate::document::label::{self, Affix, Label};
use crate::document::lines::is_wide;
use crate::document::marker::Labelled;
use crate::document::wrap::{Fill, is_title};
use crate::span::Slice;
use crate::text::{Ending, ending};

/// How far the other members of a list are looked for, in lines.
const LOOK_AROUND: usize = 24;

/// And in bytes, within one line.
const LOOK_ALONG: usize = 400;

impl Place<'_> {
    /// The dash of "the fee\n- and only that -" is no bullet: the line above is full and unfinished, and no other follows.
    pub(super) fn bullet_starts(&self, bullet: char, open: Open) -> bool {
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

    pub(super) fn label_starts(&self, labelled: &Labelled, open: Open) -> bool {
        let (label, above) = (labelled.label, self.content(self.index - 1));
        if label.number.affix == Affix::Bracket && self.is_in_brackets(open) {
            return false;
        }
        let words = self.words_after(labelled);
        let last_word = above.rsplit([' ', '(', '[', '\u{a0}']).next().unwrap_or_default();
        let first_word = words.split([' ', ',', ';', '.']).next().unwrap_or_default();
        let case = Case {
            place: self,
            labelled,
            open,
            words,
            last_word,
            first_word,
            ending: ending(above),
            continues: self.outline.continues(label),
            is_first: label.number.value == 1,
            reads_as_reference: precedes_reference(last_word) || AFTER_REFERENCE.contains(&first_word),
        };
        case.by_fill()
            .or_else(|| case.at_start_indent())
            .or_else(|| case.at_run_on_indent())
            .or_else(|| case.in_sentence())
            .unwrap_or_else(|| case.by_ending())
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
}

/// A label at the start of a line, under an open block.
struct Case<'a> {
    place: &'a Place<'a>,
    labelled: &'a Labelled,
    open: Open,
    /// What follows the label.
    words: &'a str,
    /// The words on either side of the label.
    last_word: &'a str,
    first_word: &'a str,
    /// Of the line above.
    ending: Ending,
    /// It is the next of a list, or else the first.
    continues: bool,
    is_first: bool,
    /// As in "see\n4.2" and "4.2 above".
    reads_as_reference: bool,
}

impl Case<'_> {
    /// "2." would have fitted on the line above, so its writer chose to start a line with it.
    fn by_fill(&self) -> Option<bool> {
        let layout = self.place.layout;
        let is_amount = || self.labelled.label.number.affix == Affix::Bare && self.is_lowercase();
        match self.place.fill() {
            Fill::Short => Some(true),
            Fill::Loose | Fill::Unwrapped if self.ending != Ending::Open || !self.reads_as_reference => Some(true),
            Fill::Unwrapped if !layout.is_unwrapped && !self.continues && is_amount() => Some(false),
            Fill::Unwrapped => Some((self.continues || self.is_first) && !label::is_division(self.last_word)),
            Fill::Loose | Fill::Full => layout.has_spaced_labels.then_some(false),
        }
    }

    /// "(b)" stands to the left of the hanging lines of (a), or as far in as blocks start in this document.
    fn at_start_indent(&self) -> Option<bool> {
        let place = self.place;
        let may_start = self.ending != Ending::Open || !self.reads_as_reference;
        (place.is_outdented(self.open) || (place.layout.is_start_indent(place.line(place.index)) && may_start))
            .then_some(true)
    }

    /// "(b)" stands as far in as wrapped lines do, and neither follows a finished (a) nor opens an indented list.
    fn at_run_on_indent(&self) -> Option<bool> {
        let line = self.place.line(self.place.index);
        let may_start = (self.continues && self.ending != Ending::Open) || (self.is_first && line.indent > 0);
        (self.place.layout.is_run_on_indent(line) && !may_start).then_some(false)
    }

    /// "under\n4.2", or "may (a) use it and\n(b) copy it".
    fn in_sentence(&self) -> Option<bool> {
        (self.reads_as_reference || self.words.is_empty() || self.place.is_in_running_list(self.labelled, self.open))
            .then_some(false)
    }

    /// After "is due." nearly any label starts an item. After "is due" it must be the one that is expected.
    fn by_ending(&self) -> bool {
        let Self { place, words, continues, is_first, .. } = *self;
        let label = self.labelled.label;
        let is_under_title = || place.is_under_title(self.open) && !self.is_lowercase();
        match (self.ending, label.number.affix) {
            (Ending::Stop, Affix::Division(_)) => continues || is_first || is_title(words),
            (Ending::Stop, _) => continues || is_first || !self.is_lowercase(),
            (Ending::Pause, _) => continues || is_first || place.outline.has_series(label),
            (Ending::Open, Affix::Bare | Affix::Division(_)) => {
                (continues || (is_first && is_under_title()))
                    && words.starts_with(|first: char| {
                        first.is_uppercase() || (is_wide(first) && label.number.affix == Affix::Bare)
                    })
            }
            (Ending::Open, _) => {
                (continues && !matches!(self.first_word, "of" | "and" | "or" | "to"))
                    || (is_first && (is_under_title() || place.has_next_item(label)))
            }
        }
    }

    fn is_lowercase(&self) -> bool {
        self.words.starts_with(char::is_lowercase)
    }
}

fn is_successor(label: Label, next: Label) -> bool {
    label.readings().any(|last| next.readings().any(|next| next.is_in_series(last) && next.value == last.value + 1))
}
