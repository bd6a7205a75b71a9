//! Reads Word files, and writes what differs between them as tracked changes.

mod comments;
mod content;
mod definitions;
mod edit;
mod elements;
mod import;
mod merge;
mod nearby;
mod numbering;
mod package;
#[cfg(feature = "wasm-docx")]
mod pictures;
mod quote;
mod read;
mod redline;
mod review;
mod styles;
mod tracking;
mod walk;
mod write;
mod xml;

pub use edit::{EditOptions, Revised, edit_docx};
#[cfg(feature = "wasm-docx")]
pub(crate) use merge::merge_with_base_text;
pub use merge::{DocxConflict, DocxMerge, MergeDocxOptions, Rival, merge_docx};
#[cfg(feature = "wasm-docx")]
pub(crate) use pictures::each_picture;
pub use read::{ReadOptions, read_docx, read_docx_with};
pub use redline::{RedlineOptions, redline_docx};
pub use review::{Selection, review_docx};
pub use write::Redline;
