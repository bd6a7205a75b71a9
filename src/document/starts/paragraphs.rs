//! Whether a line with no bullet or label starts a paragraph, where blank lines can't be relied on to say so.

use super::{Open, Place, precedes_reference};
use crate::document::label::{self, Affix};
use crate::document::lines::Line;
use crate::document::wrap::{Fill, could_be_wrapped, is_unfinished};
use crate::text::{Ending, ending};

impl Place<'_> {
    pub(super) fn paragraph_starts(&self, open: Open) -> bool {
        let (above, line) = (self.line(self.index - 1), self.line(self.index));
        let (above_text, text, is_second) =
            (&self.text[above.content], &self.text[line.content], open.first_line + 1 == self.index);
        let case = Case {
            place: self,
            open,
            above,
            line,
            above_text,
            text,
            is_second,
            is_lowercase: text.starts_with(char::is_lowercase),
        };
        case.under_lone_label().or_else(|| case.at_start_indent()).or_else(|| case.set_apart()).unwrap_or_else(|| {
            let is_open = ending(above_text) == Ending::Open;
            !(is_open && case.goes_on()) && case.by_fill(is_open)
        })
    }
}

struct Case<'a> {
    place: &'a Place<'a>,
    open: Open,
    above: &'a Line,
    line: &'a Line,
    above_text: &'a str,
    text: &'a str,
    /// The open block has one line so far.
    is_second: bool,
    is_lowercase: bool,
}

impl Case<'_> {
    /// "(a)" alone on its line belongs with the words below it, but "Article 3" is a block of its own.
    fn under_lone_label(&self) -> Option<bool> {
        (self.is_second && self.open.body_start >= self.above.content.end).then(|| {
            label::read(self.above_text).is_some_and(|label| matches!(label.number.affix, Affix::Division(_)))
                && !self.is_lowercase
        })
    }

    /// An indented line after some at the margin, as a novel's paragraphs start.
    fn at_start_indent(&self) -> Option<bool> {
        let layout = self.place.layout;
        (self.has_shifted() && !layout.is_spaced && layout.is_start_indent(self.line)).then_some(true)
    }

    /// "thank you for" under a short "Dear Ann,": the words read as if they ran on, but the layout shows that they do not.
    fn set_apart(&self) -> Option<bool> {
        let Self { place, above, line, above_text, text, is_second, .. } = *self;
        let layout = place.layout;
        if !self.is_lowercase || layout.is_spaced || is_unfinished(above_text) || self.is_hanging() {
            return None;
        }
        let could_end = || self.is_under_title() || above_text.ends_with(',');
        if layout.is_unwrapped {
            // Such a document may still have a wrapped paragraph pasted into it.
            let is_as_wide = could_be_wrapped(text)
                && !text.ends_with(',')
                && text.len().abs_diff(above_text.len()) * 5 < text.len();
            return (!could_be_wrapped(above_text) || (is_second && could_end() && !is_as_wide)).then_some(true);
        }
        if !layout.has_firm_margin || layout.is_run_on_indent(line) {
            return None;
        }
        let has_start_indent = is_second && layout.is_start_indent(line);
        let is_set_apart = match place.fill() {
            Fill::Short => has_start_indent || could_end() || layout.is_half_empty(place.text, above, line),
            Fill::Full => has_start_indent && ending(above_text) != Ending::Open,
            Fill::Loose | Fill::Unwrapped => has_start_indent,
        };
        is_set_apart.then_some(true)
    }

    /// "days" or "30 days" goes on from an unfinished "is due within".
    fn goes_on(&self) -> bool {
        let awaits_number = || {
            let last_word = self.above_text.rsplit(' ').next().unwrap_or_default();
            last_word.starts_with(|first: char| !first.is_uppercase()) && precedes_reference(last_word)
        };
        let starts_with_number = || self.text.starts_with(|first: char| first.is_ascii_digit() || first == '§');
        self.is_lowercase || (starts_with_number() && (awaits_number() || !self.is_under_title()))
    }

    /// The shorter the line above, the likelier that it ended a paragraph. It `is_open` if no stop or pause ends it.
    fn by_fill(&self, is_open: bool) -> bool {
        let Self { place, line, is_lowercase, .. } = *self;
        let could_end = || !is_lowercase && (!is_open || self.is_under_title());
        match place.fill() {
            Fill::Unwrapped => !(self.is_hanging() && is_open && !self.is_under_title()),
            Fill::Short if place.layout.is_spaced => !is_lowercase,
            _ if place.layout.is_spaced || place.layout.is_run_on_indent(line) => false,
            Fill::Short => true,
            _ if self.has_shifted() => !is_lowercase,
            Fill::Loose => could_end(),
            Fill::Full => {
                let ends_item = self.open.has_bullet && !is_lowercase;
                self.is_second && !self.is_hanging() && place.layout.is_start_indent(line) && (could_end() || ends_item)
            }
        }
    }

    fn has_shifted(&self) -> bool {
        !self.is_second && self.line.indent != self.above.indent
    }

    fn is_hanging(&self) -> bool {
        self.is_second && self.line.indent > self.above.indent
    }

    fn is_under_title(&self) -> bool {
        self.place.is_under_title(self.open)
    }
}
