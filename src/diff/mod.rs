//! The text diff: coarse to fine, then tidied for reading.
//!
//! 1. [`texts`] cuts off the common ends.
//! 2. [`landmarks`] finds long equal runs without tokenising.
//! 3. [`tokens`] aligns the tokens of the gaps that are left.
//! 4. [`tidy`] moves and joins the changes to where a reader expects them.

mod landmarks;
mod patch;
mod texts;
pub(crate) mod tidy;
mod tokens;
mod tolerance;
mod unfold;

pub use patch::{PatchOptions, apply_patch, create_patch};
pub(crate) use texts::{Texts, room_between, widen_within};

use crate::budget::Budget;
use crate::error::Result;
use crate::sequence::Anchoring;
use crate::span::{Change, push_change};
use crate::text::{Equivalence, Folded, Layout, Splitter, Tolerance, Unit, check_size};
use landmarks::{Landmarks, Scale};
use serde::Deserialize;
use tokens::TokenDiff;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Algorithm {
    /// Anchored on unique text, and tidied for reading.
    #[default]
    Patience,
    /// The fewest tokens deleted and inserted, untidied.
    Minimal,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct DiffOptions {
    pub unit: Unit,
    pub algorithm: Algorithm,
    pub equivalence: Equivalence,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diff {
    /// In order, and never touching.
    pub changes: Vec<Change>,
    /// The work budget ran out somewhere: the changes are correct, but coarser there.
    pub approximate: bool,
}

/// What changed between two texts.
///
/// # Errors
/// If a text is past the size limit, or the numeric tolerance is negative or not finite.
pub fn diff(old: &str, new: &str, options: &DiffOptions) -> Result<Diff> {
    check_size("the old text", old)?;
    check_size("the new text", new)?;
    let mut differ = Differ::new(options.algorithm, &options.equivalence)?;
    let changes = differ.changes(Texts { old, new, splitter: options.unit.into() });
    Ok(Diff { changes, approximate: differ.approximate() })
}

/// Whole lines as git sees them.
fn git_line_changes(old: &str, new: &str) -> Vec<Change> {
    Differ::exact(Algorithm::Patience).changes(Texts { old, new, splitter: Splitter::GitLine })
}

/// Steps for Myers's algorithm, which is the only part whose cost is not nearly linear. The patience diff needs it
/// only on text without anchors, and gets a few milliseconds' worth. Whoever asks for `minimal` will wait a second.
const PATIENCE_STEPS: usize = 1 << 21;
const MINIMAL_STEPS: usize = 1 << 27;

/// Diffs any number of pairs of texts, on one budget and with one set of buffers.
pub(crate) struct Differ {
    algorithm: Algorithm,
    equivalence: Equivalence,
    tolerance: Option<Tolerance>,
    budget: Budget,
    landmarks: Landmarks,
    tokens: TokenDiff,
}

impl Differ {
    #[inline(never)]
    pub(crate) fn exact(algorithm: Algorithm) -> Self {
        Self {
            algorithm,
            equivalence: Equivalence::default(),
            tolerance: None,
            budget: Budget::new(if algorithm == Algorithm::Minimal { MINIMAL_STEPS } else { PATIENCE_STEPS }),
            landmarks: Landmarks::default(),
            tokens: TokenDiff::default(),
        }
    }

    pub(crate) fn new(algorithm: Algorithm, equivalence: &Equivalence) -> Result<Self> {
        let tolerance = equivalence.numeric_tolerance.map(Tolerance::new).transpose()?;
        Ok(Self { equivalence: *equivalence, tolerance, ..Self::exact(algorithm) })
    }

    pub(crate) const fn approximate(&self) -> bool {
        self.budget.approximate()
    }

    pub(crate) const fn settle_for_less(&mut self) {
        self.budget.settle_for_less();
    }

    /// The finished changes, in the offsets of `texts`.
    pub(crate) fn changes(&mut self, texts: Texts) -> Vec<Change> {
        if !self.equivalence.folds() {
            return self.tidied_changes(texts);
        }
        let layout = if texts.splitter == Splitter::Line { Layout::Lines } else { Layout::Flowing };
        let [old, new] = [texts.old, texts.new].map(|text| Folded::new(text, &self.equivalence, layout));
        let folded = Texts { old: &old.text, new: &new.text, ..texts };
        let changes = folded.widen_all(&self.tidied_changes(folded), |i, j| old.maps_back(i) && new.maps_back(j));
        let mut originals = Vec::with_capacity(changes.len());
        for change in changes {
            push_change(&mut originals, Change { old: old.original(change.old), new: new.original(change.new) });
        }
        originals
    }

    fn tidied_changes(&mut self, texts: Texts) -> Vec<Change> {
        let (start, window) = texts.window();
        let mut changes = self.raw_changes(window);
        if let Some(tolerance) = self.tolerance {
            changes = tolerance::forgive(window, &changes, tolerance, &mut self.budget);
        }
        if self.algorithm == Algorithm::Patience {
            changes = tidy::for_reading(window, &changes);
        }
        changes.into_iter().map(|change| change.shifted(start, start)).collect()
    }

    /// Exact and untidied changes.
    pub(crate) fn raw_changes(&mut self, texts: Texts) -> Vec<Change> {
        let anchoring = match self.algorithm {
            Algorithm::Minimal => Anchoring::Never,
            Algorithm::Patience if texts.splitter.is_coarse() => Anchoring::Always,
            Algorithm::Patience => Anchoring::WhenLarge,
        };
        let mut changes = Vec::new();
        let mut gaps = vec![(texts.narrow(texts.whole()), Scale::Coarse)];
        while let Some((gap, scale)) = gaps.pop() {
            if gap.is_one_sided() {
                push_change(&mut changes, gap);
            } else if anchoring != Anchoring::Never
                && let Some(inner) = self.landmarks.divide(texts, gap, scale)
            {
                gaps.extend(inner.into_iter().rev());
            } else {
                self.tokens.diff(texts, gap, anchoring, &mut self.budget, &mut changes);
            }
        }
        changes
    }
}
