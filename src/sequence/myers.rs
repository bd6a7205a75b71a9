//! Myers's shortest edit script in linear space, within a budget. It suits long sequences with few edits.

use super::{Pair, keep_common_ends};
use crate::budget::Budget;
use crate::span::Change;

/// How many edits a search looks ahead once the budget is spent. The cost is then this many steps for each token.
const FREE_EDITS: usize = 48;

/// Adds the kept pairs, in no order. `equal` need not be transitive.
pub(crate) fn myers(
    old_len: usize,
    new_len: usize,
    equal: impl Fn(usize, usize) -> bool,
    budget: &mut Budget,
    pairs: &mut Vec<Pair>,
) {
    let mut gaps = vec![Change::new(0..old_len, 0..new_len)];
    while let Some(gap) = gaps.pop() {
        let gap @ Change { old, new } = keep_common_ends(gap, &equal, pairs);
        if gap.is_one_sided() {
            continue;
        }
        let (i, j) = midpoint(old.len(), new.len(), |i, j| equal(old.start + i, new.start + j), budget);
        gaps.push(Change::new(old.start + i..old.end, new.start + j..new.end));
        gaps.push(Change::new(old.start..old.start + i, new.start..new.start + j));
    }
}

/// A point strictly inside a shortest script, or, without budget, the furthest point reached from either end.
fn midpoint(width: usize, height: usize, equal: impl Fn(usize, usize) -> bool, budget: &mut Budget) -> (usize, usize) {
    let (mut forward, mut backward) = (Front::new(width, height), Front::new(width, height));
    loop {
        budget.spend(forward.advance(&equal));
        if let Some(point) = forward.meeting(&backward) {
            return point;
        }
        budget.spend(backward.advance(|i, j| equal(width - 1 - i, height - 1 - j)));
        if let Some((i, j)) = backward.meeting(&forward) {
            return (width - i, height - j);
        }
        if budget.is_spent() && forward.edits() >= FREE_EDITS {
            budget.settle_for_less();
            let (ahead, behind) = (forward.furthest(), backward.furthest());
            return if ahead.0 + ahead.1 >= behind.0 + behind.1 {
                ahead
            } else {
                (width - behind.0, height - behind.1)
            };
        }
    }
}

/// How far a search from one corner has come with a given number of edits.
struct Front {
    width: usize,
    height: usize,
    /// By the number of deletions among those edits, the old index reached; `OFF_GRID` past an edge.
    reach: Vec<u32>,
}

const OFF_GRID: u32 = u32::MAX;

impl Front {
    /// The gap's common ends are gone, so no edits reach nowhere.
    fn new(width: usize, height: usize) -> Self {
        Self { width, height, reach: vec![0] }
    }

    fn edits(&self) -> usize {
        self.reach.len() - 1
    }

    fn point(&self, deletions: usize) -> Option<(usize, usize)> {
        let i = *self.reach.get(deletions).filter(|&&i| i != OFF_GRID)? as usize;
        Some((i, i + self.edits() - 2 * deletions))
    }

    /// Allows one more edit, and returns the steps that it took.
    fn advance(&mut self, equal: impl Fn(usize, usize) -> bool) -> usize {
        self.reach.push(OFF_GRID);
        let edits = self.edits();
        let mut steps = edits;
        let mut with_fewer_deletions = OFF_GRID;
        for (deletions, reach) in self.reach.iter_mut().enumerate() {
            let new_index = |i: usize| i + edits - 2 * deletions;
            let by_deleting = (with_fewer_deletions < self.width as u32).then(|| with_fewer_deletions as usize + 1);
            let by_inserting = (*reach != OFF_GRID).then_some(*reach as usize).filter(|&i| new_index(i) <= self.height);
            with_fewer_deletions = *reach;
            *reach = by_deleting.max(by_inserting).map_or(OFF_GRID, |mut i| {
                while i < self.width && new_index(i) < self.height && equal(i, new_index(i)) {
                    i += 1;
                    steps += 1;
                }
                i as u32
            });
        }
        steps
    }

    /// A point of this front that the opposite one has reached or passed on the same diagonal.
    fn meeting(&self, opposite: &Self) -> Option<(usize, usize)> {
        let twice_deletions = (self.width + self.edits() + opposite.edits()).checked_sub(self.height)?;
        if twice_deletions % 2 == 1 {
            return None;
        }
        let deletions = twice_deletions / 2;
        (deletions.saturating_sub(opposite.edits())..=deletions.min(self.edits())).find_map(|own| {
            let (point, other) = (self.point(own)?, opposite.point(deletions - own)?);
            (point.0 + other.0 >= self.width).then_some(point)
        })
    }

    fn furthest(&self) -> (usize, usize) {
        (0..self.reach.len()).filter_map(|deletions| self.point(deletions)).max_by_key(|(i, j)| i + j).unwrap_or((1, 0))
    }
}
