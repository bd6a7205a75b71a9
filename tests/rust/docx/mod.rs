//! Word files.

mod made;
mod numbering;
mod read;
