//! What a comparison found. Offsets point into the two documents' texts.

use crate::document::Doc;
use crate::error::{Error, ErrorCode, Result};
use crate::span::{Change, NEW, OLD, Side, Span, on_both};
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// What an edit touches, so that the weighty ones can be listed first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum About {
    /// An amount, date, period or percentage.
    Figure,
    Negation,
    /// Shall, may, must and the like.
    Obligation,
    Reference,
    Wording,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Edit {
    pub change: Change,
    pub about: About,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum MatchKind {
    /// With one side empty, a block that was left out because the other format cannot show it.
    Unchanged,
    Edited,
    Inserted,
    Deleted,
    Split,
    Joined,
}

/// Consecutive blocks of the old document, and what became of them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Match {
    pub kind: MatchKind,
    /// Indexes into each document's blocks. Empty on the side that has none.
    pub old: Range<usize>,
    pub new: Range<usize>,
    pub moved: bool,
    /// The label differs. That alone is no edit.
    pub renumbered: bool,
    /// Its frame or its marks differ. That alone is no edit.
    pub restyled: bool,
    /// Where, in order: the words whose marks differ. For the block's kind, depth, quote level or bullet, the first is
    /// what stands before its body, which may be nothing.
    pub restylings: Vec<Change>,
    /// In order. Empty for unchanged, inserted and deleted blocks.
    pub changes: Vec<Edit>,
}

impl Match {
    pub(super) const fn one_sided(kind: MatchKind, old: Range<usize>, new: Range<usize>) -> Self {
        Self {
            kind,
            old,
            new,
            moved: false,
            renumbered: false,
            restyled: false,
            restylings: Vec::new(),
            changes: Vec::new(),
        }
    }

    /// Whether it is restyled as a block, and not just in some of its words.
    pub(crate) fn is_reframed(&self, new: &Doc) -> bool {
        self.restylings.first().is_some_and(|place| place.new.end <= new.block(self.new.start).body_start)
    }

    /// Whether both documents have blocks in it.
    pub(crate) fn is_paired(&self) -> bool {
        !self.old.is_empty() && !self.new.is_empty()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum MoveLevel {
    Block,
    Sentence,
}

/// A sentence, or blocks that travelled together, from the first one's body to the last one's end.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Move {
    pub level: MoveLevel,
    pub old: Span,
    pub new: Span,
    pub changes: Vec<Edit>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ReferenceStatus {
    /// Updated to its target's new label.
    Followed,
    /// Its target has a new label, and it does not.
    Stale,
    /// Changed to name another block.
    Retargeted,
    /// Its target is gone.
    Dangling,
}

/// A cross-reference that the revision affected.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reference {
    /// The label as it is written in the new text.
    pub span: Span,
    pub status: ReferenceStatus,
    pub should_be: Option<String>,
}

/// How many matches there are of each kind. `moved` counts moves, not the blocks in them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    pub edited: usize,
    pub inserted: usize,
    pub deleted: usize,
    pub moved: usize,
    pub renumbered: usize,
    pub restyled: usize,
    pub split: usize,
    pub joined: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Comparison {
    /// In the new document's order, each deleted block where it stood. Every block is in exactly one.
    pub matches: Vec<Match>,
    /// In the new document's order.
    pub moves: Vec<Move>,
    pub references: Vec<Reference>,
    pub summary: Summary,
    /// What was left out because only one of the two formats can show it.
    pub warnings: Vec<String>,
    /// The work budget ran out somewhere: the result is correct, but coarser there.
    pub approximate: bool,
}

impl Comparison {
    /// Refuses one that points outside these documents, since callers may alter it or mix up their documents.
    pub(crate) fn check(&self, docs: [&Doc; 2]) -> Result<()> {
        docs.into_iter().try_for_each(Doc::check)?;
        let is_text = |change: Change| on_both(|side| docs[side].text.get(change.on(side).range()).is_some());
        let are_text = |edits: &[Edit]| edits.iter().all(|edit| is_text(edit.change));
        let is_placed = |found: &Match| found.restylings.iter().all(|&place| is_text(place));
        let are_blocks = |side: Side, blocks: &Range<usize>| docs[side].blocks.get(blocks.clone()).is_some();
        let fits = |found: &Match| {
            are_blocks(OLD, &found.old) && are_blocks(NEW, &found.new) && are_text(&found.changes) && is_placed(found)
        };
        let is_move = |moved: &Move| is_text(Change { old: moved.old, new: moved.new }) && are_text(&moved.changes);
        let (list, index) = match (
            self.matches.iter().position(|found| !fits(found)),
            self.moves.iter().position(|moved| !is_move(moved)),
        ) {
            (Some(index), _) => ("matches", index),
            (_, Some(index)) => ("moves", index),
            _ => return Ok(()),
        };
        Err(Error::new(
            ErrorCode::InvalidArgument,
            format!("the comparison's {list}[{index}] does not fit its documents"),
        ))
    }
}
