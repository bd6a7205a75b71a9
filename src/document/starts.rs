//! Whether a line starts a block, or runs on from the line above.
//!
//! Each module here has named rules, of which the first that can tell decides. They are chained by `or_else` and not
//! called from an array, so that they can be inlined: they run for most lines of a document.

mod items;
mod labels;
mod paragraphs;

use super::label;
use super::lines::Line;
use super::marker::{Labelled, Marker};
use super::outline::Outline;
use super::wrap::{Fill, Layout, is_title};
use crate::span::Slice;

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

    /// Whether the line starts a block although the one above it is still open.
    pub fn starts_block(&self, marker: &Marker, open: Open, by_layout: bool) -> bool {
        let starts_item = match (marker.bullet, &marker.label) {
            (Some(bullet), _) => self.bullet_starts(bullet, open),
            (None, Some(labelled)) => self.is_label(marker, labelled) && self.label_starts(labelled, open),
            (None, None) => false,
        };
        starts_item || (by_layout && self.paragraph_starts(open))
    }

    /// Whether the open block so far is one line that could be a heading.
    fn is_under_title(&self, open: Open) -> bool {
        open.first_line + 1 == self.index
            && is_title(self.text.slice(open.body_start..self.line(open.first_line).content.end))
    }
}

fn precedes_reference(word: &str) -> bool {
    label::is_division(word) || BEFORE_REFERENCE.iter().any(|known| known.eq_ignore_ascii_case(word))
}
