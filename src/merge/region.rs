//! A stretch of the base that a merge settles as one.

use super::edits::Side;
use crate::span::{Change, Span};

/// Indexes into the pair of sides.
pub(super) const OURS: usize = 0;
pub(super) const THEIRS: usize = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Outcome {
    /// The base stands.
    Kept,
    /// Only this side changed the wording.
    Edited(usize),
    /// No wording is in question, and this side's white space is taken.
    Agreed(usize),
    /// Each side gave a label or a reference its own new number.
    Clash,
    Conflict,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Region {
    pub(super) base: Span,
    /// What stands there in ours and in theirs.
    pub(super) versions: [Span; 2],
    pub(super) outcome: Outcome,
    /// Its edits are all to labels and references.
    pub(super) is_numbering: bool,
}

impl Region {
    /// The region that holds these edits, which are the hulls of each side's.
    pub(super) fn around(sides: &[Side; 2], base: Span, edited: [Option<Change>; 2]) -> Self {
        let versions = [OURS, THEIRS].map(|side| sides[side].version_of(base, edited[side]));
        let [ours, theirs] = [OURS, THEIRS].map(|side| &sides[side].texts.new[versions[side]]);
        let outcome = match edited {
            [Some(_), None] => Outcome::Edited(OURS),
            [None, Some(_)] => Outcome::Edited(THEIRS),
            _ if ours == theirs => Outcome::Agreed(OURS),
            _ if !sides[OURS].by_line() && same_words(ours, theirs) => {
                Outcome::Agreed(preferred(&sides[OURS].texts.old[base], ours, theirs))
            }
            _ => Outcome::Conflict,
        };
        Self { base, versions, outcome, is_numbering: false }
    }
}

pub(super) fn same_words(a: &str, b: &str) -> bool {
    let same_edge = |edge: fn(&str) -> bool| edge(a) == edge(b);
    a.split_whitespace().eq(b.split_whitespace())
        && same_edge(|text| text.starts_with(char::is_whitespace))
        && same_edge(|text| text.ends_with(char::is_whitespace))
}

pub(super) fn breaks(text: &str) -> usize {
    text.matches('\n').count()
}

/// Which of two layouts of the same words to keep, whichever side each is on: the one that changed the number of line
/// breaks, or else has more of them, or else is further from the base.
pub(super) fn preferred(base: &str, ours: &str, theirs: &str) -> usize {
    let weight = |text| (breaks(text) != breaks(base), breaks(text), text.len().abs_diff(base.len()), text);
    if weight(ours) >= weight(theirs) { OURS } else { THEIRS }
}
