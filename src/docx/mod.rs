//! Reads Word files, and writes their differences as tracked changes.

mod accept;
mod content;
mod import;
mod numbering;
pub(crate) mod package;
pub(crate) mod read;
pub(crate) mod redline;
mod styles;
pub(crate) mod xml;

pub use read::read_docx;
pub use redline::{Redline, RedlineOptions, redline_docx};
