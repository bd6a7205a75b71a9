//! The three-way merge, in three steps: find each side's [`edits`], sort them into [`regions`] that are clean or in
//! conflict, and [`write`] the result. Where that is not enough, [`structure`] finds the edits again from `compare`.

mod auto;
mod base_check;
mod by_blocks;
mod draft;
mod edits;
mod markers;
mod moves;
mod region;
mod regions;
mod renumber;
mod resaved;
mod review;
mod same_addition;
mod similarity;
mod spacing;
mod structure;
mod write;

#[cfg(feature = "wasm")]
pub(crate) use base_check::check_base_by;
pub use base_check::{BaseCheck, BaseCheckOptions, Drift, NextStep, Publication, Verdict, check_base};
pub use similarity::similarity;
#[cfg(feature = "wasm")]
pub(crate) use similarity::{CodePoints, code_points, similarity_by};

pub use auto::auto_merge;

use crate::diff::{Algorithm, Differ, Texts};
use crate::error::{Error, ErrorCode, Result};
use crate::span::Span;
use crate::text::{Splitter, Unit, check_size, has_line_end};
use draft::Renumbering;
use edits::Side;
use serde::{Deserialize, Serialize};

/// What to write where the sides conflict.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum OnConflict {
    /// Git's markers, around whole lines.
    #[default]
    Mark,
    Ours,
    Theirs,
    /// Ours, then theirs.
    Both,
    /// By the rules of [`auto_merge`].
    Auto,
}

/// The names after the conflict markers.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Labels {
    pub ours: String,
    pub theirs: String,
}

impl Default for Labels {
    fn default() -> Self {
        Self { ours: "ours".into(), theirs: "theirs".into() }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
#[non_exhaustive]
pub struct MergeOptions {
    /// Any but [`Unit::Char`]. With [`Unit::Line`] the rules are git's.
    pub unit: Unit,
    pub on_conflict: OnConflict,
    /// Whether an edit follows text that the other side moved, split, joined or renumbered. Unset, it does, except
    /// by line.
    pub follow_moves: Option<bool>,
    pub labels: Labels,
}

/// Where a conflict is in each input, and in the result. Conflicts on the same lines share one set of markers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Conflict {
    pub base: Span,
    pub ours: Span,
    pub theirs: Span,
    pub merged: Span,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Merge {
    pub text: String,
    /// Listed however [`OnConflict`] settled them.
    pub conflicts: Vec<Conflict>,
    /// Sentences of the result that hold edits from both sides: clean, but read by nobody yet.
    pub review: Vec<Span>,
    /// The work budget ran out, so there may be more conflicts than need be.
    pub approximate: bool,
}

/// Combines the edits that `ours` and `theirs` each made to `base`.
///
/// # Errors
/// If a text is past the size limit, the unit is [`Unit::Char`], or a label has a line end in it.
pub fn merge(base: &str, ours: &str, theirs: &str, options: &MergeOptions) -> Result<Merge> {
    for (name, text) in [("base", base), ("ours", ours), ("theirs", theirs)] {
        check_size(name, text)?;
    }
    let merge = |texts: [&str; 3]| merge_exactly(texts, options);
    // To git, a line that was saved in another way is another line.
    let texts = [base, ours, theirs];
    if options.unit == Unit::Line { merge(texts) } else { resaved::with_fewest_conflicts(texts, &merge) }
}

fn merge_exactly([base, ours, theirs]: [&str; 3], options: &MergeOptions) -> Result<Merge> {
    let refuse = |message| Err(Error::new(ErrorCode::InvalidArgument, message));
    let (splitter, algorithm) = match options.unit {
        Unit::Char => return refuse("unit must be line, sentence or word: merging characters blends words"),
        Unit::Line => (Splitter::GitLine, Algorithm::Minimal),
        unit => (unit.into(), Algorithm::Patience),
    };
    if has_line_end(&options.labels.ours) || has_line_end(&options.labels.theirs) {
        return refuse("labels must not contain a line end");
    }
    if base == ours || base == theirs || ours == theirs {
        return Ok(Merge { text: if base == ours { theirs } else { ours }.to_owned(), ..Merge::default() });
    }

    let mut differ = Differ::exact(algorithm);
    let sides = [ours, theirs].map(|new| Side::plain(&mut differ, Texts { old: base, new, splitter }));
    let mut regions = regions::find(&sides, Span::whole(base));
    let mut renumbering = Renumbering::default();
    if options.follow_moves.unwrap_or(options.unit != Unit::Line) && structure::is_worth_trying(&sides, &regions) {
        renumbering = structure::improve(&mut differ, &sides, &mut regions);
    }
    Ok(Merge { approximate: differ.approximate(), ..write::result(&sides, &regions, &renumbering, options) })
}
