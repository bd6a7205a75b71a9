//! Keeps one head and one divider at the top of a table.

use super::{Table, table_of};
use crate::changes::conditions::{Condition, SPACING};
use crate::changes::cut::Draft;
use crate::changes::model::{Passage, RevisionKind};
use crate::changes::rows::{Row, Shape};
use crate::document::divides_table;
use crate::lists::Gather;
use crate::sort::Order;
use crate::span::{NEW, OLD, SIDES, Side, on_both, per_side};
use std::rc::Rc;

impl Table<'_, '_> {
    /// The drafts that are each side's head and divider, if it has both here.
    fn heads_and_dividers(&self) -> [Option<[usize; 2]>; 2] {
        per_side(|side| {
            let position = |block| self.drafts.iter().position(|draft| draft.passage.placed(side) == Some(block));
            let head = self.heads[side].filter(|&head| divides_table(self.docs[side], head + 1))?;
            Some([position(head)?, position(head + 1)?])
        })
    }

    /// Under two heads, each needs a divider of its own.
    pub(super) fn part_divider(&mut self) {
        let [Some(old), Some(new)] = self.heads_and_dividers() else { return };
        if old[0] == new[0] || old[1] != new[1] {
            return;
        }
        let paired = self.drafts.remove(old[1]).passage;
        let mut heads = [(old[0], OLD), (new[0], NEW)];
        heads.rotate_left(usize::from(old[0] < new[0]));
        for (head, side) in heads {
            let (block, head_passage) = (paired.blocks[side].start, &self.drafts[head].passage);
            let at = self.docs[side.other()].block(paired.blocks[side.other()].start).span.start;
            let owner = head_passage.revision.or(head_passage.moved.map(|end| end.revision)).unwrap_or(SPACING);
            let row = Shape::of(self.docs[side], block).map(|shape| Rc::new(Row::alone(&shape, side, at, owner)));
            let blocks = per_side(|own| if own == side { block..block + 1 } else { 0..0 });
            let passage = Passage { when: head_passage.when, ..Passage::new(blocks, Vec::new()) };
            self.drafts.insert(head + 1, Draft { passage, row });
        }
    }

    /// A row whose other version is a paragraph is one only if its restyling goes that way.
    fn stands_as_row(&mut self, index: usize) -> Condition {
        let (passage, set) = (&self.drafts[index].passage, &mut self.cutter.set);
        let is_outside =
            |&side: &Side| passage.placed(side).is_some_and(|block| table_of(self.docs[side], block).is_none());
        let outside = SIDES.into_iter().find(is_outside).zip(set.owner_in(passage, &[RevisionKind::Restyling]));
        let is_row = outside.map(|(side, restyling)| !Condition::chooses(restyling, side));
        set.conditions.all(is_row.into_iter().chain([passage.when]))
    }

    /// The first head that is written gets its divider, and a second is a plain row. Rows with no head get a blank one.
    /// So with a head rewritten, restoring the old one gives: old head, divider, new head, rows. `is_apart` is that the
    /// table does not simply go on from the passage before.
    pub(super) fn keep_one_head(&mut self, is_apart: Condition) {
        let mut pairs: Vec<_> = self.heads_and_dividers().into_iter().flatten().gather();
        pairs.dedup();
        pairs.order_by(|&item| item);
        let Some(&[head, divider]) = pairs.first() else { return };
        let second = pairs.get(1).copied();
        let stands = (0..self.drafts.len()).map(|index| self.stands_as_row(index)).gather();
        let when = |index: usize| stands[index];
        let is_row = |index: &usize| !pairs.as_flattened().contains(index);
        let conditions = &mut self.cutter.set.conditions;

        let second_head = second.map_or(stands.len(), |[head, _]| head);
        let mut any_row = |rows: std::ops::Range<usize>| conditions.any(rows.filter(is_row).map(when));
        let (above, below) = (any_row(head..second_head), any_row(second_head..stands.len()));
        let is_bare = conditions.all([is_apart, below, !second.map_or(Condition::NEVER, |[head, _]| when(head))]);
        let is_bare_above = conditions.all([is_apart, above]);
        let has_head = conditions.any([when(head), is_bare_above, is_bare]);
        let mut wanted = vec![(head, has_head), (divider, has_head)];
        match second {
            Some([other, other_divider]) if other == head => {
                wanted = vec![(divider, !when(other_divider))];
            }
            Some([other, other_divider]) => wanted.push((other_divider, conditions.all([when(other), !has_head]))),
            None => {}
        }
        // Where one version has rows with no head, that is how it was written.
        let is_faithful = |&(index, mended): &(usize, Condition)| {
            let is_cut = self.drafts[index].row.is_some() || mended == when(index);
            is_cut && on_both(|side| conditions.holds_in(side, mended) == conditions.holds_in(side, when(index)))
        };
        if !wanted.iter().all(is_faithful) {
            return;
        }
        for (index, mended) in wanted.into_iter().filter(|&(index, mended)| mended != when(index)) {
            self.drafts[index].passage.when = conditions.if_mending(mended, when(index));
        }
        for [head, divider] in pairs {
            let [cause, own] = [head, divider].map(|index| self.drafts[index].passage.revision);
            if let Some((own, cause)) = own.zip(cause) {
                self.follow(&[own], cause);
            }
        }
    }
}
