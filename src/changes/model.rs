//! Both versions as one structure, from which any choice of revisions can be written.

use super::conditions::{Condition, Conditions};
use super::numbers::Numbers;
use crate::compare::Column;
use crate::document::Doc;
use crate::span::{Change, NEW, OLD, Side, Span};
use serde::{Deserialize, Serialize};
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum RevisionKind {
    Edit,
    Insertion,
    Deletion,
    Move,
    Split,
    Join,
    Renumbering,
    Restyling,
    /// Every difference that `compare` ignored, as one revision. It comes last.
    Spacing,
}

/// One thing to accept or reject. Its index among the revisions is its identity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Revision {
    pub kind: RevisionKind,
    pub old: Span,
    pub new: Span,
}

/// Every difference between two documents, each given to the revision that it belongs to.
#[derive(Debug, Default)]
pub(crate) struct ChangeSet {
    /// In reading order.
    pub revisions: Vec<Revision>,
    /// In an order that agrees with both versions. Between them there is only white space.
    pub passages: Vec<Passage>,
    pub consequences: Vec<Consequence>,
    pub conditions: Conditions,
    pub numbers: Numbers,
    /// Something besides a piece depends on the spacing revision.
    pub(super) has_spacing: bool,
}

/// A revision that only follows from another, as "7" becomes "8" when a clause is inserted above it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Consequence {
    pub revision: usize,
    /// Never a consequence itself.
    pub cause: usize,
}

/// One match, or a run of blocks that are the same in both versions to the last character.
/// A match that moved has two passages, one at each end of the move.
#[derive(Clone, Debug)]
pub(crate) struct Passage {
    /// Old, then new. Empty on a side that has none.
    pub blocks: [Range<usize>; 2],
    /// The insertion or deletion, if one side alone has it.
    pub revision: Option<usize>,
    pub moved: Option<MoveEnd>,
    /// It is written only if this holds.
    pub when: Condition,
    /// The passage written before it is part of the same table.
    pub continues_table: Condition,
    /// The restyling that decides its indent, as for an item that became a sub-item. Otherwise that is spacing.
    pub indent: Option<usize>,
    /// For two rows that differ, the cells that are versions of one another.
    pub cells: Vec<Column>,
    /// On each side they cover the blocks exactly and in order, but for the far side of a moved sentence.
    pub pieces: Vec<Piece>,
}

impl Passage {
    pub(super) const fn new(blocks: [Range<usize>; 2], pieces: Vec<Piece>) -> Self {
        let (when, continues_table) = (Condition::ALWAYS, Condition::NEVER);
        Self { blocks, revision: None, moved: None, when, continues_table, indent: None, cells: Vec::new(), pieces }
    }

    /// The block at which it starts, if that version has it at this place.
    pub(crate) fn placed(&self, side: Side) -> Option<usize> {
        self.blocks[side].clone().next().filter(|_| self.moved.is_none_or(|end| end.side == side))
    }

    pub(crate) fn is_in_place(&self) -> bool {
        self.placed(OLD).and(self.placed(NEW)).is_some()
    }
}

/// Where moved text stands in one of the versions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct MoveEnd {
    pub revision: usize,
    /// `OLD` where it left, `NEW` where it arrived.
    pub side: Side,
}

/// A stretch of the old text, and what the new one has for it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Piece {
    pub spans: Change,
    /// None if both sides read the same.
    pub revision: Option<usize>,
    /// It is part of a moved sentence, whose pieces stand at both its ends. The other side's span is then at the other
    /// end. The white space that comes and goes with a sentence is not part of it, and has the move as its `revision`.
    pub moved: Option<MoveEnd>,
    /// The new side is written if this holds, and else the old. As a rule: that `revision` is not rejected.
    pub is_new: Condition,
    /// It is written only if this holds.
    pub when: Condition,
    pub role: Role,
    /// It is written in place of the spans, which are empty.
    pub filler: Option<Filler>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Text,
    /// A delimiter that must touch the word after it, as the first `**` of `**due**` must.
    Opens,
    /// One that must touch the word before it.
    Closes,
}

/// What only a mix of the versions needs, such as an empty cell for a row from before its column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Filler {
    Text(&'static str),
    /// A span of one side.
    Copy(Side, Span),
}

impl Filler {
    pub(crate) fn text(self, docs: [&Doc; 2]) -> &str {
        match self {
            Self::Text(text) => text,
            Self::Copy(side, span) => &docs[side].text[span],
        }
    }
}

impl Piece {
    pub(super) fn new(spans: Change, revision: Option<usize>) -> Self {
        let is_new = revision.map_or(Condition::ALWAYS, Condition::kept);
        Self { spans, revision, moved: None, is_new, when: Condition::ALWAYS, role: Role::Text, filler: None }
    }

    /// Text of one side that is written whenever `when` holds, whatever is decided on its revision.
    /// `at` is where it stands in the other.
    pub(super) fn alone(side: Side, span: Span, at: usize, revision: usize, when: Condition) -> Self {
        let piece = Self::new(one_sided(side, span, at), Some(revision));
        Self { is_new: Condition::constant(side == NEW), when, ..piece }
    }

    pub(super) fn filler(filler: Filler, at: [usize; 2], when: Condition) -> Self {
        Self { when, filler: Some(filler), ..Self::new(Change::of(|side| Span::at(at[side])), None) }
    }

    /// Whether it has text of this side, at the place where that side has it.
    pub(crate) fn has_text_of(&self, side: Side) -> bool {
        !self.spans.on(side).is_empty() && self.moved.is_none_or(|end| end.side == side)
    }

    /// Adds it to `pieces`, as part of the last if nothing tells the two apart.
    pub(super) fn append_to(self, pieces: &mut Vec<Self>) {
        let manner = |piece: &Self| (piece.revision, piece.moved, piece.is_new, piece.when, piece.role, piece.filler);
        let is_next = |Change { old, new }| (old.end, new.end) == (self.spans.old.start, self.spans.new.start);
        match pieces.last_mut() {
            _ if self.when == Condition::NEVER && self.spans.is_empty() => {}
            _ if self.role != Role::Text || self.filler.is_some() => pieces.push(self),
            _ if self.spans.is_empty() => {}
            Some(last) if manner(last) == manner(&self) && is_next(last.spans) => {
                last.spans = last.spans.cover(self.spans)
            }
            _ => pieces.push(self),
        }
    }
}

/// `span` on one side, and on the other the point `at`.
pub(super) fn one_sided(side: Side, span: Span, at: usize) -> Change {
    Change::of(|own| if own == side { span } else { Span::at(at) })
}

impl ChangeSet {
    /// The first revision of these kinds that owns a piece of the passage.
    pub(super) fn owner_in(&self, passage: &Passage, kinds: &[RevisionKind]) -> Option<usize> {
        let mut owners = passage.pieces.iter().filter_map(|piece| piece.revision);
        owners.find(|&owner| self.revisions.get(owner).is_some_and(|own| kinds.contains(&own.kind)))
    }

    /// Gives the index of the new revision.
    pub(super) fn add(&mut self, kind: RevisionKind, Change { old, new }: Change) -> usize {
        self.revisions.push(Revision { kind, old, new });
        self.revisions.len() - 1
    }
}
