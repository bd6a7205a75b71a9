//! Counting labels afresh, for a document whose blocks were put together from several versions.

mod numbering;
mod script;
mod steps;
mod tally;

pub(crate) use numbering::{Numbering, Series};
pub(crate) use script::Script;
pub(crate) use steps::{Item, Items, Prefix, Step, split};
pub(crate) use tally::{Count, Tally};
