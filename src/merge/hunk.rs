//! A stretch of the base that a merge settles as one.

use super::sides::{BASE, MergeSide, OURS, THEIRS, VersionId};
use crate::span::Span;
use crate::text::simd;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Outcome {
    /// This version is written, and there is no new wording to review: the base stands, or only a frame or white space
    /// differs, or both sides made the same edit.
    Taken(VersionId),
    /// Only this side changed the wording.
    Edited(MergeSide),
    /// This side changed the wording around a reference that the other only renumbered.
    Overruling(MergeSide),
    /// Text that no version has, such as the empty cell of a new column.
    Filler(&'static str),
    /// Conflicts with the same number, if they have one, are one decision.
    Conflict(Option<usize>),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Hunk {
    /// What stands there in each version. Where the base is taken, only its span is known.
    pub(super) spans: [Span; 3],
    pub(super) outcome: Outcome,
    /// Its edits are all to references that followed their targets.
    pub(super) is_numbering: bool,
    /// The other side made the very same addition in another hunk, so keeping both writes only ours.
    pub(super) is_echo: bool,
}

impl Hunk {
    pub(super) const fn new(spans: [Span; 3], outcome: Outcome) -> Self {
        Self { spans, outcome, is_numbering: false, is_echo: false }
    }

    pub(super) fn taken(version: impl Into<VersionId>, span: Span) -> Self {
        let (version, mut spans) = (version.into(), [Span::at(0); 3]);
        spans[version] = span;
        Self::new(spans, Outcome::Taken(version))
    }

    pub(super) const fn is_conflict(&self) -> bool {
        matches!(self.outcome, Outcome::Conflict(_))
    }
}

/// The side whose version of a value stands: the one that changed it. None if each changed it in its own way.
pub(super) fn decider([ours, theirs, base]: [&str; 3]) -> Option<MergeSide> {
    if theirs == base || theirs == ours { Some(OURS) } else { (ours == base).then_some(THEIRS) }
}

pub(super) fn breaks(text: &str) -> usize {
    simd::count_within(text.as_bytes(), b'\n', b'\n')
}

/// Which of two layouts of the same words to keep, whichever side each is on: the one that changed the number of line
/// breaks, or else has more of them, or else is further from the base.
pub(super) fn preferred(texts @ [ours, theirs, base]: [&str; 3]) -> MergeSide {
    let weight = |text| (breaks(text) != breaks(base), breaks(text), text.len().abs_diff(base.len()), text);
    decider(texts).unwrap_or_else(|| if weight(ours) >= weight(theirs) { OURS } else { THEIRS })
}

pub(super) fn slices(texts: [&str; 3], spans: [Span; 3]) -> [&str; 3] {
    [&texts[OURS][spans[OURS]], &texts[THEIRS][spans[THEIRS]], &texts[BASE][spans[BASE]]]
}
