//! Sentences that one side moved. The other side's edits to them go along.

use super::Merger;
use crate::compare::MoveLevel;
use crate::document::is_break;
use crate::lists::Gather;
use crate::merge::blocks::disputes::{CONTENT, Disputes};
use crate::merge::blocks::identity::Nodes;
use crate::merge::sides::{BASE, MergeSide, VersionId, on_either, per_side};
use crate::merge::words::{self, Edit, Role, SideDiff};
use crate::merge::write::Carried;
use crate::sort::Order;
use crate::span::{Change, Span, overlapping};
use crate::text::{Splitter, is_blank};

/// By side, the sentences that it alone moved: in the base's order, and in its own. The two ends of a move are one decision.
pub(super) fn sentences(nodes: &Nodes, disputes: &mut Disputes) -> [[Vec<Change>; 2]; 2] {
    let node_at = |version: VersionId, span: Span| {
        nodes.at(version, nodes.version(version).doc.blocks.partition_point(|block| block.span.end <= span.start))
    };
    let moves = per_side(|side| {
        let moves = nodes.comparisons[side].moves.iter().filter(|moved| moved.level == MoveLevel::Sentence);
        let mut moves: Vec<_> = moves.map(|moved| Change { old: moved.old, new: moved.new }).gather();
        moves.order_by(|moved| moved.old);
        moves
    });
    per_side(|side| {
        // A move that both sides made is one edit like any other.
        let arrival = |side: MergeSide, moved: &Change| {
            (moved.old, node_at(side.into(), moved.new), &nodes.text(side)[moved.new])
        };
        let is_own = |moved: &Change| {
            let others = overlapping(&moves[side.other()], moved.old, |other| other.old);
            !others.iter().any(|other| arrival(side.other(), other) == arrival(side, moved))
        };
        let departures: Vec<_> = moves[side].iter().copied().filter(is_own).gather();
        let mut arrivals = departures.clone();
        arrivals.order_by(|moved| moved.new);
        for moved in &arrivals {
            let ends = [node_at(BASE, moved.old), node_at(side.into(), moved.new)];
            disputes.bind(CONTENT, ends[0], ends[1]);
            if !nodes.is_in(ends[0], side.other()) {
                disputes.add(&ends, CONTENT);
            }
            ends.into_iter().for_each(|node| disputes.is_fragile[node] = true);
        }
        [departures, arrivals]
    })
}

impl<'a> Merger<'a> {
    pub(super) fn holds_moved_sentence(&self, spans: [Span; 3]) -> bool {
        on_either(|side| {
            let [departures, arrivals] = &self.sentences[side];
            !overlapping(departures, spans[BASE], |moved| moved.old).is_empty()
                || !overlapping(arrivals, spans[side], |moved| moved.new).is_empty()
        })
    }

    /// Takes the other side's edits out of a sentence that left this node, to be written where it arrives.
    pub(super) fn carry(
        &mut self,
        node: usize,
        mover: MergeSide,
        moved: Change,
        other: &mut SideDiff<'a>,
    ) -> Option<()> {
        let text = other.texts.new;
        // A whole sentence that is added before it stays behind.
        let travels = |Edit { change: Change { old, new }, .. }: &Edit| {
            moved.old.contains(*old) && !(*old == Span::at(moved.old.start) && is_break(text, new.end))
        };
        // One that is added after it may be about it, or about the next.
        let follows = |Edit { change: Change { old, new }, .. }: &Edit| {
            let is_after = other.texts.old.get(moved.old.end..old.start).is_some_and(is_blank);
            is_after && old.is_empty() && is_break(text, new.start) && is_break(text, new.end)
        };
        (!other.edits.iter().any(follows)).then_some(())?;
        let travelling: Vec<_> = other.edits.iter().copied().filter(travels).gather();
        if travelling
            .iter()
            .any(|edit| edit.change.old == moved.old && (self.splitter == Splitter::Word || edit.change.new.is_empty()))
        {
            return None;
        }
        other.edits.retain(|edit| !travels(edit));
        let mut sides = [self.side(node, mover, moved, false), other.with(travelling)];
        sides[1].edits.retain(|edit| edit.role != Role::Spacing);
        sides.rotate_left(mover as usize);
        let hunks = words::merge(&sides, moved.old, &[]);
        self.contents.carried.push(Carried { side: mover, place: moved.new, hunks });
        Some(())
    }
}
