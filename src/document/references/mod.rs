//! Cross-references within one document: where they are, and which blocks they name.

mod cursor;
mod find;
mod instrument;
mod naming;
mod outline;
mod part;
mod term;

pub(crate) use find::{Citation, Finder, label_spans};
pub(crate) use outline::{Outline, Resolution};
pub(crate) use term::{is_keyword, is_listed};
