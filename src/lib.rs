//! Anchors, diffs and merges documents.
//!
//! Offsets are bytes and half-open. The npm package wraps this crate and gives UTF-16 offsets.
//!
//! ```
//! use anchorline::{DiffOptions, diff};
//!
//! let (old, new) = ("Pay within 30 days.", "Pay within 45 days.");
//! let change = diff(old, new, &DiffOptions::default())?.changes[0];
//! assert_eq!((&old[change.old], &new[change.new]), ("30", "45"));
//! # Ok::<(), anchorline::Error>(())
//! ```

mod budget;
mod changes;
mod compare;
mod diff;
mod document;
#[cfg(feature = "docx")]
mod docx;
mod error;
mod lists;
mod merge;
#[cfg(test)]
mod random;
mod sequence;
mod sets;
mod sort;
mod span;
mod text;
#[cfg(feature = "wasm-boundary")]
#[doc(hidden)]
pub mod wasm;

pub use changes::{ResolveOptions, Revision, RevisionKind, resolve, revisions};
pub use compare::{
    About, CompareOptions, Comparison, Edit, Match, MatchKind, Move, MoveLevel, Reference, ReferenceStatus, Summary,
    compare,
};
pub use diff::{Algorithm, Diff, DiffOptions, PatchOptions, apply_patch, create_patch, diff};
pub use document::{
    Block, BlockKind, Doc, Format, Mark, MarkKind, ParseFormat, ParseOptions, parse, parse_bytes, parse_pair,
};
#[cfg(feature = "docx")]
pub use document::{Comment, TrackedChange, TrackedKind};
#[cfg(feature = "docx")]
pub use docx::{
    DocxConflict, DocxMerge, EditOptions, MergeDocxOptions, ReadOptions, Redline, RedlineOptions, Revised, Rival,
    Selection, edit_docx, merge_docx, read_docx, read_docx_with, redline_docx, review_docx,
};
pub use error::{Error, ErrorCode};
pub use merge::{BaseCheck, BaseCheckOptions, Drift, NextStep, Publication, Verdict, check_base, similarity};
pub use merge::{
    Choice, Conflict, ConflictStyle, Labels, Merge, MergeOptions, OnConflict, Relabelled, auto_merge, merge,
};
pub use sequence::anchor;
pub use span::{Change, Span};
pub use text::{Equivalence, Unit, decode};
