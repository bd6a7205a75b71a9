//! Which text was a correction written against: the one that shipped, or a working copy that has drifted from it?

mod drift;

use super::similarity::{CodePoints, code_points, ratio, similarity_by};
use super::{Merge, MergeOptions, merge};
use crate::diff::{Algorithm, Differ, Texts};
use crate::error::{Error, ErrorCode, Result};
use crate::lists::PushAll;
use crate::span::Change;
use crate::text::{Splitter, Words, check_size};
use serde::{Deserialize, Serialize};

/// Well above what a correction's own edits do to a ratio, and well below the gap between unrelated texts.
const DEFAULT_MARGIN: f64 = 0.15;
/// A correction keeps at least this share of the words of the text that it corrects.
const MIN_KEPT_WORDS: f64 = 0.2;

/// What is known of the shipped text's publication.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Publication {
    #[default]
    Unverified,
    Queued,
    Live,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct BaseCheckOptions {
    /// By how much, from 0 to 1, the correction may be more like the working text than the shipped one.
    pub margin: f64,
    pub publication: Publication,
}

impl Default for BaseCheckOptions {
    fn default() -> Self {
        Self { margin: DEFAULT_MARGIN, publication: Publication::default() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Verdict {
    Apply,
    AlreadyApplied,
    /// Applying the correction would also publish some of the drift.
    CarriesDrift,
    /// The correction is far more like the working text than the shipped one.
    BaseMismatch,
    /// The correction has little to do with either text.
    Unrelated,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum NextStep {
    VerifyPublication,
    AuditShipped,
    Review,
    DiscardCorrection,
    PatchQueued,
    Republish,
    ReconcileWorking,
}

/// One difference between the shipped text (old) and the working one (new).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Drift {
    pub change: Change,
    /// The correction repeats it, or a telling part of it.
    pub in_correction: bool,
}

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BaseCheck {
    pub verdict: Verdict,
    pub to_shipped: f64,
    pub to_working: f64,
    pub drift: Vec<Drift>,
    /// With [`Verdict::CarriesDrift`] and [`Verdict::BaseMismatch`]: the merge of the shipped text (ours) and the
    /// correction (theirs) on the working text.
    pub rebased: Option<Merge>,
    /// In order.
    pub next_steps: Vec<NextStep>,
    /// The ratios come from the word diff, or the drift is coarser than it could be.
    pub approximate: bool,
}

/// Says whether `correction` can replace `shipped`, given that its author may have started from `working`.
///
/// # Errors
/// If a text is past the size limit, or the margin is not from 0 to 1.
pub fn check_base(correction: &str, shipped: &str, working: &str, options: &BaseCheckOptions) -> Result<BaseCheck> {
    check_base_by(code_points, [correction, shipped, working], options)
}

pub(crate) fn check_base_by(
    code_points: CodePoints,
    [correction, shipped, working]: [&str; 3],
    options: &BaseCheckOptions,
) -> Result<BaseCheck> {
    for (name, text) in [("correction", correction), ("shipped", shipped), ("working", working)] {
        check_size(name, text)?;
    }
    if !(0.0..=1.0).contains(&options.margin) {
        return Err(Error::new(ErrorCode::InvalidArgument, "margin must be from 0 to 1"));
    }
    // The ratios are compared with each other, so both must be by one measure.
    let exact = similarity_by(code_points, correction, shipped).ok().and_then(|to_shipped| {
        let to_working =
            if working == shipped { Ok(to_shipped) } else { similarity_by(code_points, correction, working) };
        Some((to_shipped, to_working.ok()?))
    });
    let mut differ = Differ::exact(Algorithm::Patience);
    let mut word_ratio = |text| kept(&mut differ, correction, text, |text| text.chars().count());
    let (to_shipped, to_working) = exact.unwrap_or_else(|| (word_ratio(shipped), word_ratio(working)));

    let [new, old, copy] = [correction, shipped, working].map(|text| text.trim_end_matches(['\n', '\r']));
    let drift = drift::find(&mut differ, new, old, copy);
    // On a short text difflib's ratio can collapse, so the words must bear it out.
    let [of_shipped, of_working] = [old, copy].map(|text| kept(&mut differ, text, new, |text| Words::of(text).count()));
    let is_working = new == copy;
    let (verdict, remedy) = if new == old {
        (Verdict::AlreadyApplied, None)
    } else if of_shipped.max(of_working) < MIN_KEPT_WORDS {
        (Verdict::Unrelated, Some(NextStep::Review))
    } else if to_working > to_shipped + options.margin && of_working > of_shipped + options.margin {
        (Verdict::BaseMismatch, Some(if is_working { NextStep::Review } else { NextStep::DiscardCorrection }))
    } else if !is_working && drift.iter().any(|drift| drift.in_correction) {
        (Verdict::CarriesDrift, Some(NextStep::Review))
    } else {
        let remedy = match options.publication {
            Publication::Unverified => None,
            Publication::Queued => Some(NextStep::PatchQueued),
            Publication::Live => Some(NextStep::Republish),
        };
        (Verdict::Apply, remedy)
    };

    let mut next_steps = Vec::new();
    next_steps.push_all((options.publication == Publication::Unverified).then_some(NextStep::VerifyPublication));
    next_steps.push(NextStep::AuditShipped);
    next_steps.push_all(remedy);
    next_steps.push_all((copy != old).then_some(NextStep::ReconcileWorking));
    let rebased = matches!(verdict, Verdict::CarriesDrift | Verdict::BaseMismatch)
        .then(|| merge(working, shipped, correction, &MergeOptions::default()))
        .transpose()?;
    let approximate = exact.is_none() || differ.approximate();
    Ok(BaseCheck { verdict, to_shipped, to_working, drift, rebased, next_steps, approximate })
}

/// The share of both texts that the word diff keeps, in what `count` counts.
fn kept(differ: &mut Differ, old: &str, new: &str, count: fn(&str) -> usize) -> f64 {
    let changes = differ.raw_changes(Texts { old, new, splitter: Splitter::Word });
    let removed: usize = changes.iter().map(|change| count(&old[change.old])).sum();
    let old_len = count(old);
    ratio(old_len.saturating_sub(removed), old_len + count(new))
}
