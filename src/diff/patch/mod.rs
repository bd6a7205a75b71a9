//! Unified diffs, as git and GNU patch write and read them. Here only LF ends a line: a CR is content.

mod apply;
mod create;
mod parse;

pub use apply::apply_patch;
pub use create::{PatchOptions, create_patch};

/// Stands for the missing side of a file that a patch creates or deletes.
const NO_FILE: &str = "/dev/null";
