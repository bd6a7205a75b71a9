//! The word diff, which is all that the writer needs of the rest of the engine.

use crate::diff::{Algorithm, Differ, Texts};
use crate::error::Result;
use crate::span::Change;
use crate::text::{Equivalence, Splitter};

/// A trait, so that the wasm module for Word files can borrow the core's diff and carry none of its own.
pub trait WordDiff {
    /// Whether the caller's equivalence ignores anything.
    fn forgives(&self) -> bool;

    /// If it `forgives`, what the equivalence ignores is no change.
    fn changes(&mut self, old: &str, new: &str, forgives: bool) -> Vec<Change>;
}

pub(super) struct Words {
    forgives: bool,
    exact: Differ,
    lenient: Differ,
}

impl Words {
    pub(super) fn new(equivalence: &Equivalence) -> Result<Self> {
        Ok(Self {
            forgives: *equivalence != Equivalence::default(),
            exact: Differ::exact(Algorithm::Patience),
            lenient: Differ::new(Algorithm::Patience, equivalence)?,
        })
    }
}

impl WordDiff for Words {
    fn forgives(&self) -> bool {
        self.forgives
    }

    fn changes(&mut self, old: &str, new: &str, forgives: bool) -> Vec<Change> {
        let differ = if forgives { &mut self.lenient } else { &mut self.exact };
        differ.changes(Texts { old, new, splitter: Splitter::Word })
    }
}
