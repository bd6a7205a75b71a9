//! Lays the matches out in an order that agrees with both versions. What moved gets a place at each end.

use super::conditions::Condition;
use super::cut::{Cutter, Draft};
use super::model::{MoveEnd, RevisionKind};
use super::tables::table_of;
use crate::compare::{Comparison, Match, MatchKind, Move, MoveLevel};
use crate::document::{BlockKind, Doc};
use crate::lists::PushAll;
use crate::span::{Change, NEW, OLD, SIDES, Side, per_side};
use std::ops::Range;

/// Matches that travelled together.
struct Group<'a> {
    moved: &'a Move,
    members: Vec<&'a Match>,
    blocks: [Range<usize>; 2],
    /// Its revision and its passages, from when either end was first met.
    content: Option<(usize, Vec<Draft>)>,
}

/// A block that one side alone has at some place, or one end of a move: its first block, and its passages.
type Entry = (usize, Vec<Draft>);

struct Arranger<'a, 'b> {
    cutter: &'a mut Cutter<'b>,
    groups: Vec<Group<'a>>,
    /// For each side's blocks, the group that starts there.
    group_at: [Vec<Option<usize>>; 2],
    /// Whether a block was not compared, because the other format cannot show it.
    is_left_out: [Vec<bool>; 2],
}

pub(super) fn arrange(cutter: &mut Cutter, comparison: &Comparison) -> Vec<Draft> {
    let docs = per_side(|side| cutter.versions[side].doc);
    let (groups, in_place) = grouped(docs[NEW], comparison);
    let mut group_at = per_side(|side| vec![None; docs[side].blocks.len()]);
    let mut is_left_out = per_side(|side| vec![false; docs[side].blocks.len()]);
    for side in SIDES {
        for (index, group) in groups.iter().enumerate() {
            group_at[side][group.blocks[side].start] = Some(index);
        }
        for found in comparison.matches.iter().filter(|found| found.kind == MatchKind::Unchanged && !found.is_paired())
        {
            is_left_out[side][[&found.old, &found.new][side].clone()].fill(true);
        }
    }
    let mut arranger = Arranger { cutter, groups, group_at, is_left_out };
    arranger.drafts(&in_place, per_side(|side| 0..docs[side].blocks.len()), true)
}

/// Sorts the moved matches into their moves, both being in the new order. Also gives the other paired matches.
fn grouped<'a>(new: &Doc, comparison: &'a Comparison) -> (Vec<Group<'a>>, Vec<&'a Match>) {
    let mut moves = comparison.moves.iter().filter(|moved| moved.level == MoveLevel::Block).peekable();
    let (mut groups, mut in_place) = (Vec::<Group>::new(), Vec::new());
    for found in comparison.matches.iter().filter(|found| found.is_paired()) {
        let end = new.block(found.new.end - 1).span.end;
        while moves.next_if(|moved| found.moved && moved.new.end < end).is_some() {}
        match (moves.peek().filter(|_| found.moved), groups.last_mut()) {
            (None, _) => in_place.push(found),
            (Some(&moved), Some(group)) if std::ptr::eq(group.moved, moved) => {
                group.members.push(found);
                (group.blocks[OLD].end, group.blocks[NEW].end) =
                    (group.blocks[OLD].end.max(found.old.end), group.blocks[NEW].end.max(found.new.end));
            }
            (Some(&moved), _) => {
                let blocks = [found.old.clone(), found.new.clone()];
                groups.push(Group { moved, members: vec![found], blocks, content: None });
            }
        }
    }
    (groups, in_place)
}

impl Arranger<'_, '_> {
    fn drafts(&mut self, matches: &[&Match], blocks: [Range<usize>; 2], holds_moves: bool) -> Vec<Draft> {
        let mut drafts = Vec::with_capacity(matches.len());
        let mut next = per_side(|side| blocks[side].start);
        for found in matches {
            // Only a comparison made by hand has a match out of order. Its blocks are then deleted and inserted.
            if found.old.start >= next[OLD] && found.new.start >= next[NEW] {
                self.fill([next[OLD]..found.old.start, next[NEW]..found.new.start], holds_moves, &mut drafts);
                drafts.push(self.cutter.paired(found));
                next = [found.old.end, found.new.end];
            }
        }
        self.fill(per_side(|side| next[side]..blocks[side].end), holds_moves, &mut drafts);
        drafts
    }

    /// Places what lies between two matches.
    fn fill(&mut self, gap: [Range<usize>; 2], holds_moves: bool, drafts: &mut Vec<Draft>) {
        if !gap.iter().all(Range::is_empty) {
            self.place_blocks(gap, holds_moves, drafts);
        }
    }

    #[inline(never)]
    fn place_blocks(&mut self, gap: [Range<usize>; 2], holds_moves: bool, drafts: &mut Vec<Draft>) {
        let docs = per_side(|side| self.cutter.versions[side].doc);
        let entries = per_side(|side| {
            let facing = [gap[NEW].start, gap[OLD].end][side];
            let at =
                docs[side.other()].blocks.get(facing).map_or(docs[side.other()].text.len(), |block| block.span.start);
            let (mut entries, mut block) = (Vec::<Entry>::new(), gap[side].start);
            while block < gap[side].end {
                let group = self.group_at[side][block].filter(|_| holds_moves);
                let group = group.filter(|&group| self.groups[group].blocks[side].end <= gap[side].end);
                let is_left_out = self.is_left_out[side][block];
                entries.push((
                    block,
                    match group {
                        Some(group) => self.move_end(group, side),
                        None => vec![self.cutter.alone(side, block, at, is_left_out)],
                    },
                ));
                block = group.map_or(block + 1, |group| self.groups[group].blocks[side].end);
            }
            entries
        });
        interleaved(docs, entries, &gap).into_iter().for_each(|(_, own)| drafts.push_all(own));
    }

    fn move_end(&mut self, group: usize, side: Side) -> Vec<Draft> {
        let (revision, mut drafts) = self.groups[group].content.clone().unwrap_or_else(|| {
            let Group { moved, ref members, ref blocks, .. } = self.groups[group];
            let (members, blocks) = (members.clone(), blocks.clone());
            let revision = self.cutter.set.add(RevisionKind::Move, Change { old: moved.old, new: moved.new });
            let content = (revision, self.drafts(&members, blocks, false));
            self.groups[group].content.insert(content).clone()
        });
        for Draft { passage, .. } in &mut drafts {
            passage.moved = Some(MoveEnd { revision, side });
            passage.when = self.cutter.set.conditions.all([passage.when, Condition::chooses(revision, side)]);
        }
        drafts
    }
}

/// What left comes before what arrived, unless that would part a block from where it belongs. If the new version adds
/// 2.3 and deletes clause 3, then 2.3 comes first: a restored 3 must not stand above it.
fn interleaved(docs: [&Doc; 2], [mut old, mut new]: [Vec<Entry>; 2], gap: &[Range<usize>; 2]) -> Vec<Entry> {
    let table = |side: Side, block: usize| table_of(docs[side], block);
    let is_bound = |side: Side, block: usize| match block.checked_sub(1) {
        Some(above) => table(side, block).is_some() && table(side, block) == table(side, above),
        // Front matter.
        None => docs[side].block(block).kind == BlockKind::Markup,
    };
    let depth = |side: Side, &(block, _): &Entry| {
        if is_bound(side, block) { usize::MAX } else { docs[side].block(block).level }
    };
    // The first rows of a table that goes on after the gap stay with it.
    let leading_rows = |side: Side, entries: &[Entry]| {
        let next = table(side, gap[side].end);
        entries.len()
            - entries.iter().rev().take_while(|(block, _)| next.is_some() && table(side, *block) == next).count()
    };
    let mut leading = old.split_off(leading_rows(OLD, &old));
    leading.append(&mut new.split_off(leading_rows(NEW, &new)));

    let mut entries = Vec::with_capacity(old.len() + new.len() + leading.len());
    let mut new = new.into_iter();
    // The depth at which the next new entries were last found to hold no label, so that they are not searched again.
    let mut searched = usize::MAX;
    for entry in old {
        let own = depth(OLD, &entry);
        let deeper = new.as_slice().iter().take_while(|next| own < searched && depth(NEW, next) > own);
        let has_label = deeper.clone().any(|&(block, _)| docs[NEW].block(block).label.is_some());
        let count = deeper.take_while(|&&(block, _)| has_label || is_bound(NEW, block)).count();
        searched = if count > 0 { usize::MAX } else { searched.min(own) };
        entries.push_all(new.by_ref().take(count));
        entries.push(entry);
    }
    entries.push_all(new);
    entries.append(&mut leading);
    entries
}
