//! The word diff, which is all that the writer needs of the rest of the engine.

use crate::diff::{Algorithm, Differ, Texts};
use crate::error::Result;
use crate::span::Change;
use crate::text::{Equivalence, Splitter};

pub(super) struct Words {
    exact: Differ,
    lenient: Differ,
}

impl Words {
    pub(super) fn new(equivalence: &Equivalence) -> Result<Self> {
        Ok(Self { exact: Differ::exact(Algorithm::Patience), lenient: Differ::new(Algorithm::Patience, equivalence)? })
    }

    /// If it `forgives`, what the equivalence ignores is no change.
    pub(super) fn changes(&mut self, old: &str, new: &str, forgives: bool) -> Vec<Change> {
        let differ = if forgives { &mut self.lenient } else { &mut self.exact };
        differ.changes(Texts { old, new, splitter: Splitter::Word })
    }
}
