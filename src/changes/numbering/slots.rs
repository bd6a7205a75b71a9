//! The passages block by block, which is how labels are counted.

use crate::changes::conditions::{Condition, SPACING};
use crate::changes::model::{ChangeSet, RevisionKind};
use crate::span::{NEW, SIDES, per_side};

/// A block and its other version, at one place in the order of the passages.
pub(super) struct Slot {
    pub blocks: [Option<usize>; 2],
    /// Which of the two counts here. At an end of a move, only that end's does.
    pub is_placed: [bool; 2],
    /// It is written if this holds.
    pub when: Condition,
    /// The revision that decides that.
    pub decider: Option<usize>,
    pub renumbering: Option<usize>,
    /// The move, if both its versions are at the ends of one.
    pub moved: Option<usize>,
    /// False at one of the two ends of a move, so that each label is taken once.
    pub writes_label: bool,
}

impl Slot {
    pub(super) fn is_in_place(&self) -> bool {
        self.is_placed == [true; 2]
    }
}

pub(super) fn slots(set: &mut ChangeSet) -> Vec<Slot> {
    let mut slots = Vec::with_capacity(set.passages.len());
    for passage in &set.passages {
        let owners = || passage.pieces.iter().filter_map(|piece| piece.revision).filter(|&owner| owner != SPACING);
        let blocks = per_side(|side| passage.blocks[side].clone().next());
        let is_paired = blocks.iter().all(Option::is_some);
        let moved = passage.moved.map(|end| end.revision);
        let writes_label = passage.moved.is_none_or(|end| end.side == NEW);
        slots.push(Slot {
            blocks,
            is_placed: per_side(|side| if is_paired { passage.placed(side) } else { blocks[side] }.is_some()),
            when: passage.when,
            decider: if is_paired { moved } else { passage.revision.filter(|&own| own != SPACING).or(owners().next()) },
            renumbering: set.owner_in(passage, &[RevisionKind::Renumbering]),
            moved: moved.filter(|_| is_paired),
            writes_label,
        });
        // The other parts of a split or a join.
        for side in SIDES {
            for block in passage.blocks[side].clone().skip(1) {
                let decider = set.owner_in(passage, &[RevisionKind::Split, RevisionKind::Join]);
                let when = set.conditions.all([passage.when, Condition::chooses(decider.unwrap_or(SPACING), side)]);
                let is_placed = per_side(|own| own == side);
                let blocks = per_side(|own| is_placed[own].then_some(block));
                slots.push(Slot { blocks, is_placed, when, decider, renumbering: None, moved: None, writes_label });
            }
        }
    }
    slots
}
