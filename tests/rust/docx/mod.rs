//! Word files.

mod made;
mod numbering;
mod read;
mod redline;
mod redline_follows;
mod redline_random;
mod redline_view;
