//! Reads Word files, and writes their differences as tracked changes.

mod content;
mod import;
mod numbering;
mod package;
mod read;
mod styles;
mod walk;
mod write;
mod xml;

pub use read::read_docx;
pub use write::{Redline, RedlineOptions, redline_docx};
