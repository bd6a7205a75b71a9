//! Which of a table's columns are written, when some came or went.

use super::{Table, WrittenColumn, table_of};
use crate::changes::conditions::{Condition, SPACING};
use crate::changes::cut::Draft;
use crate::changes::model::Passage;
use crate::changes::rows::{Cell, Content, Row};
use crate::compare::Column;
use crate::lists::Gather;
use crate::span::{SIDES, Side, on_both, per_side};

impl Table<'_, '_> {
    /// Whether the row's cells on this side are those of the table's columns. A ragged row's are not.
    fn is_regular(&self, passage: &Passage, row: &Row, side: Side) -> bool {
        let own = passage.blocks[side].clone().next().zip(self.heads[side]);
        own.is_some_and(|(block, head)| {
            let (doc, width) = (self.docs[side], row.cells.iter().filter(|cell| cell.column[side].is_some()).count());
            table_of(doc, block) == doc.block(head).table && width == doc.block(head).cells.len()
        })
    }

    /// The row's cell in each of the table's columns. None if it has other columns than the table.
    pub(super) fn in_columns<'r>(
        &self,
        passage: &Passage,
        row: &'r Row,
        columns: &[Column],
    ) -> Option<Vec<Option<&'r Cell>>> {
        let sides: Vec<_> = SIDES.into_iter().filter(|&side| self.is_regular(passage, row, side)).gather();
        let is_known = |side: Side| passage.placed(side).is_none() || sides.contains(&side);
        let mut cells =
            row.cells.iter().filter(|cell| sides.iter().any(|&side| cell.column[side].is_some())).peekable();
        let is_in = |cell: &Cell, column: &Column| sides.iter().all(|&side| cell.column[side] == column[side]);
        let placed: Vec<_> = columns.iter().map(|column| cells.next_if(|cell| is_in(cell, column))).gather();
        (!sides.is_empty() && on_both(is_known) && cells.next().is_none()).then_some(placed)
    }

    /// A column that came or went is written as long as any cell of it has words to show.
    pub(super) fn columns(&mut self) -> Vec<WrittenColumn> {
        let [Some(old), Some(new)] = per_side(|side| Some(self.docs[side].block(self.heads[side]?))) else {
            return Vec::new();
        };
        let columns = self.cutter.columns.of_rows([old, new]).into_owned();
        if columns.as_flattened().iter().all(Option::is_some) {
            return Vec::new();
        }
        let (mut filled, mut divider_edits) = (vec![Vec::new(); columns.len()], Vec::new());
        let mut restyling = None;
        for Draft { passage, row } in &self.drafts {
            let Some(row) = row else { continue };
            let cells = self.in_columns(passage, row, &columns).unwrap_or_default();
            for (&cell, (column, filled)) in cells.iter().zip(columns.iter().zip(&mut filled)) {
                let Some(&Cell { content: Content::Alone { side, words, owner, .. }, .. }) = cell else { continue };
                if row.is_divider {
                    divider_edits.clone_from(&row.divider_edits);
                } else if !words.is_empty() && column[side.other()].is_none() {
                    filled.push((owner, [passage.when, Condition::chooses(owner, side)]));
                } else if passage.is_in_place() {
                    restyling.get_or_insert(owner);
                }
            }
        }
        if let Some(&(cause, _)) = filled.iter().find_map(|cells| cells.first()) {
            self.follow(&divider_edits, cause);
        }
        // A column with no words at all goes with the divider, or else with the first row that it restyled.
        let decider = divider_edits.first().copied().or(restyling).unwrap_or(SPACING);
        let standing = |(&column, filled): (&Column, &Vec<(usize, [Condition; 2])>)| {
            let Some(side) = SIDES.into_iter().find(|&side| column[side.other()].is_none()) else {
                return (column, Condition::ALWAYS);
            };
            let conditions = self.conditions();
            let mut terms: Vec<_> = filled.iter().map(|&(_, terms)| conditions.all(terms)).gather();
            if !terms.iter().any(|&term| conditions.holds_in(side, term)) {
                terms.push(Condition::chooses(decider, side));
                self.cutter.set.has_spacing |= decider == SPACING;
            }
            (column, self.conditions().any(terms))
        };
        columns.iter().zip(&filled).map(standing).gather()
    }
}
