//! The crate's public API, tested natively. One binary, because each takes seconds to link.
#![cfg(not(target_arch = "wasm32"))]

mod about;
mod changes;
mod compare;
mod diff;
#[cfg(feature = "docx")]
mod docx;
mod laws;
mod merge;
mod merge_moves;
mod nothing_hidden;
mod parse;
mod references;
mod renumber;
mod scale;
mod strategies;
