//! What a merge is asked, and what it answers.

use crate::span::Span;
use crate::text::Unit;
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
    /// By the rules of [`auto_merge`](crate::auto_merge).
    Auto,
}

/// How one group of conflicts is settled.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Choice {
    Ours,
    Theirs,
    /// Ours, then theirs. What both have is written once.
    Both,
    /// Written at the group's first conflict, with nothing at its others.
    Text(String),
}

/// What stands between the markers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ConflictStyle {
    /// Ours and theirs.
    #[default]
    Merge,
    /// The base too.
    Diff3,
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
    /// By group. Where there is none, `on_conflict` applies.
    pub choices: Vec<Option<Choice>>,
    /// Unset, markers are seven characters long, or longer than any line that could be taken for one.
    pub marker_size: Option<usize>,
    pub conflict_style: ConflictStyle,
}

/// Where a conflict is in each input, and in the result. Conflicts on the same lines share one set of markers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Conflict {
    pub base: Span,
    pub ours: Span,
    pub theirs: Span,
    pub merged: Span,
    /// Conflicts that are one decision, such as the two ends of a move, share it. From 0, in reading order.
    pub group: usize,
}

/// A label, a reference or a note's call that neither side wrote as it now stands.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Relabelled {
    pub start: usize,
    pub end: usize,
    pub was: String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Merge {
    pub text: String,
    /// Listed however [`OnConflict`] settled them.
    pub conflicts: Vec<Conflict>,
    /// What is clean, but read by nobody yet: sentences with edits from both sides, rows that were given the other side's
    /// columns, numbers that may be out of date, and new words whose surroundings the other side changed. In order.
    pub review: Vec<Span>,
    pub relabelled: Vec<Relabelled>,
    /// The work budget ran out, so there may be more conflicts than need be.
    pub approximate: bool,
}
