//! Reads Word files, and writes their differences as tracked changes.

mod accept;
pub(crate) mod package;
pub(crate) mod xml;
