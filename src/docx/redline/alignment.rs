//! What the writer is told of a comparison. It is advice: a wrong alignment makes a redline longer, never wrong.

use crate::compare::{Comparison, MoveLevel};
use crate::span::Span;

#[derive(Clone, Debug, Default)]
pub struct Alignment {
    pub(super) matches: Vec<Paired>,
    pub(super) moves: Vec<Moved>,
}

/// Ranges of blocks that correspond.
#[derive(Clone, Copy, Debug)]
pub(super) struct Paired {
    pub(super) old: Span,
    pub(super) new: Span,
    pub(super) moved: bool,
}

/// Offsets in the two documents' texts.
#[derive(Clone, Copy, Debug)]
pub(super) struct Moved {
    pub(super) old: Span,
    pub(super) new: Span,
    pub(super) sentence: bool,
}

impl From<&Comparison> for Alignment {
    fn from(comparison: &Comparison) -> Self {
        let paired = comparison.matches.iter().filter(|found| !found.old.is_empty() && !found.new.is_empty());
        let matches = paired.map(|found| Paired {
            old: Span::new(found.old.start, found.old.end),
            new: Span::new(found.new.start, found.new.end),
            moved: found.moved,
        });
        let moves = comparison.moves.iter().map(|found| Moved {
            old: found.old,
            new: found.new,
            sentence: found.level == MoveLevel::Sentence,
        });
        Self { matches: matches.collect(), moves: moves.collect() }
    }
}
