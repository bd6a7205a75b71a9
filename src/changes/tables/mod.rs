//! Keeps a table whole under any decisions: its rows as wide as each other, under one head and one divider.

mod columns;
mod heads;
mod pieces;

use super::conditions::{Condition, Conditions};
use super::cut::{Cutter, Draft};
use super::model::{Consequence, Passage};
use crate::compare::Column;
use crate::document::{Doc, divides_table};
use crate::lists::{Gather, PushAll};
use crate::span::{NEW, OLD, Side, Slice, per_side};
use rustc_hash::FxHashMap;

/// Two parts of a table are seldom further apart, in passages. It keeps the work linear.
const MAX_BETWEEN: usize = 256;

/// The table that a row or a divider is in.
pub(super) fn table_of(doc: &Doc, block: usize) -> Option<usize> {
    let above = || doc.block(block.checked_sub(1)?).table.filter(|_| divides_table(doc, block));
    doc.blocks.get(block)?.table.or_else(above)
}

pub(super) fn lay_out(cutter: &mut Cutter, drafts: Vec<Draft>) -> Vec<Passage> {
    let docs = per_side(|side| cutter.versions[side].doc);
    if docs.iter().all(|doc| doc.blocks.iter().all(|block| block.cells.is_empty())) {
        return drafts.into_iter().map(|draft| draft.passage).gather();
    }
    with_tables(cutter, docs, drafts)
}

#[inline(never)]
fn with_tables(cutter: &mut Cutter, docs: [&Doc; 2], drafts: Vec<Draft>) -> Vec<Passage> {
    let tables = tables(docs, &drafts);
    let (mut passages, mut ends) =
        (Vec::<Passage>::with_capacity(drafts.len()), <[FxHashMap<u64, usize>; 2]>::default());
    let mut drafts = drafts.into_iter();
    for run in tables.chunk_by(|a, b| a == b) {
        let drafts = drafts.by_ref().take(run.len());
        if let Some((side, table)) = run[0] {
            // One version may have cut the table in two. The rest needs a head only if something stands between.
            let between = ends[side]
                .get(&(table as u64))
                .map(|&end| passages.slice(end..))
                .filter(|between| between.len() <= MAX_BETWEEN);
            let is_apart = between
                .map_or(Condition::ALWAYS, |between| cutter.set.conditions.any(between.iter().map(|own| own.when)));
            passages.push_all(Table::new(cutter, drafts.gather()).passages(is_apart));
            ends[side].insert(table as u64, passages.len());
        } else {
            passages.push_all(drafts.map(|draft| draft.passage));
        }
    }
    passages
}

/// For each draft, a name for the table that it stands in. Two tables that share a row in place are one.
fn tables(docs: [&Doc; 2], drafts: &[Draft]) -> Vec<Option<(Side, usize)>> {
    let placed = |draft: &Draft, side: Side| table_of(docs[side], draft.passage.placed(side)?);
    let mut old_of_new = FxHashMap::<u64, usize>::default();
    for (old, new) in drafts.iter().filter_map(|draft| placed(draft, OLD).zip(placed(draft, NEW))) {
        old_of_new.entry(new as u64).or_insert(old);
    }
    let mut last = None;
    let name = |draft: &Draft| {
        let by_new = |new| old_of_new.get(&(new as u64)).map_or((NEW, new), |&old| (OLD, old));
        let own = placed(draft, OLD).map(|old| (OLD, old)).or(placed(draft, NEW).map(by_new));
        // A row that was added to a moved table also stands where the table left, and is in no version there.
        last = own.or(draft.row.as_ref().map(|_| last.unwrap_or((OLD, usize::MAX))));
        last
    };
    drafts.iter().map(name).gather()
}

struct Table<'a, 'b> {
    cutter: &'a mut Cutter<'b>,
    docs: [&'b Doc; 2],
    drafts: Vec<Draft>,
    /// The first row that each side has in it.
    heads: [Option<usize>; 2],
}

/// A column, and when it is written.
type WrittenColumn = (Column, Condition);

impl<'a, 'b> Table<'a, 'b> {
    fn new(cutter: &'a mut Cutter<'b>, drafts: Vec<Draft>) -> Self {
        let docs = per_side(|side| cutter.versions[side].doc);
        let heads = per_side(|side| {
            let is_row = |&block: &usize| !docs[side].block(block).cells.is_empty();
            let placed = drafts.iter().filter_map(|draft| draft.passage.placed(side)).find(is_row);
            // A table that moved has its other version elsewhere.
            let moved = drafts.iter().filter(|draft| draft.passage.moved.is_some());
            placed.or_else(|| moved.filter_map(|draft| draft.passage.blocks[side].clone().next()).find(is_row))
        });
        Self { cutter, docs, drafts, heads }
    }

    fn conditions(&mut self) -> &mut Conditions {
        &mut self.cutter.set.conditions
    }

    fn passages(mut self, is_apart: Condition) -> Vec<Passage> {
        let columns = self.columns();
        self.part_divider();
        let own: Vec<_> = self.drafts.iter().map(|draft| draft.passage.when).gather();
        self.keep_one_head(is_apart);

        let mut any_earlier = Condition::NEVER;
        let drafts = std::mem::take(&mut self.drafts).into_iter().zip(own);
        let passage = |(Draft { mut passage, row }, own): (Draft, Condition)| {
            if let Some(row) = row {
                // A head that stands only for the sake of the rows under it is blank.
                let is_worded = if passage.when == own || row.is_divider { Condition::ALWAYS } else { own };
                passage.pieces = self.pieces(&passage, &row, &columns, is_worded);
            }
            passage.continues_table = any_earlier;
            any_earlier = self.conditions().any([any_earlier, passage.when]);
            passage
        };
        drafts.map(passage).gather()
    }

    /// A divider is no decision of its own: it goes the way of its head, or of the column that it gained or lost.
    fn follow(&mut self, revisions: &[usize], cause: usize) {
        self.cutter.set.consequences.push_all(revisions.iter().map(|&revision| Consequence { revision, cause }));
    }
}
