//! The number of items that Python's `difflib.SequenceMatcher` matches: its longest block, then the same on each side.
//!
//! The blocks are difflib's, but the search is not. It passes over every start that cannot beat the best so far, and
//! stops at a block as long as the one that the enclosing search found.

use super::Interner;
use crate::budget::Budget;
use crate::span::Change;

/// From this length of the second sequence, difflib lets no popular item seed a block.
const POPULAR_FROM_LEN: usize = 200;
/// An item is popular if it occurs more than once in so many, plus once.
const POPULAR_ONE_IN: usize = 100;
/// What finding a window's share of an item's places costs, beside trying one of them.
const LOOK_UP_STEPS: usize = 16;

/// `None` if the budget ran out.
pub(crate) fn matched_len(a: &[u32], b: &[u32], budget: &mut Budget) -> Option<usize> {
    let matcher = Matcher::new(a, b);
    let mut matched = 0;
    let mut windows = vec![(Change::new(0..a.len(), 0..b.len()), usize::MAX)];
    while let Some((window, ceiling)) = windows.pop() {
        let seed = matcher.longest_seed(window, ceiling, budget)?;
        let Change { old, new } = matcher.grown(seed, window);
        if !old.is_empty() {
            matched += old.len();
            // The seed is the first of its length, so any before it is shorter.
            let len = seed.old.len();
            windows.push((Change::new(window.old.start..old.start, window.new.start..new.start), len.max(1) - 1));
            windows.push((Change::new(old.end..window.old.end, new.end..window.new.end), len));
        }
    }
    Some(matched)
}

struct Matcher<'a> {
    a: &'a [u32],
    b: &'a [u32],
    /// For each index of `a`, its item's id.
    ids: Vec<u32>,
    /// By id, the item's indexes in `b`.
    places: Vec<Vec<u32>>,
    /// For each index of `a`, how many items in a row from there occur in `b` and are not popular.
    reach: Vec<u32>,
}

impl<'a> Matcher<'a> {
    fn new(a: &'a [u32], b: &'a [u32]) -> Self {
        let mut interner = Interner::default();
        interner.reset(0);
        let mut ids = Vec::with_capacity(a.len());
        let mut places: Vec<Vec<u32>> = Vec::new();
        for (at, &item) in b.iter().chain(a).enumerate() {
            let id = interner.id(item.into());
            if id as usize == places.len() {
                places.push(Vec::new());
            }
            if at < b.len() { places[id as usize].push(at as u32) } else { ids.push(id) }
        }
        let most = if b.len() < POPULAR_FROM_LEN { b.len() } else { b.len() / POPULAR_ONE_IN + 1 };
        let mut reach = vec![0; a.len() + 1];
        for (at, &id) in ids.iter().enumerate().rev() {
            if (1..=most).contains(&places[id as usize].len()) {
                reach[at] = reach[at + 1] + 1;
            }
        }
        Self { a, b, ids, places, reach }
    }

    /// The longest common run without a popular item, which is known to be no longer than `ceiling`. Of equals, the
    /// first in `a` and then in `b`. If there is none, the empty run at the window's start.
    fn longest_seed(&self, window: Change, ceiling: usize, budget: &mut Budget) -> Option<Change> {
        let (a, b) = (&self.a[..window.old.end], &self.b[..window.new.end]);
        let ceiling = ceiling.min(window.new.len());
        let (mut best_i, mut best_j, mut best) = (window.old.start, window.new.start, 0);
        let mut i = window.old.start;
        while best < ceiling && i + best < a.len() {
            let reach = (self.reach[i] as usize).min(a.len() - i);
            if reach <= best {
                budget.spend(1);
                i += reach + 1;
                continue;
            }
            let places = &self.places[self.ids[i] as usize];
            let mut steps = LOOK_UP_STEPS;
            for &j in &places[places.partition_point(|&j| (j as usize) < window.new.start)..] {
                let j = j as usize;
                if best == reach || j + best >= b.len() {
                    break;
                }
                steps += 1;
                if a[i + best] == b[j + best] {
                    let len = a[i..i + reach].iter().zip(&b[j..]).take_while(|(a, b)| a == b).count();
                    steps += len;
                    if len > best {
                        (best_i, best_j, best) = (i, j, len);
                    }
                }
            }
            budget.spend(steps);
            if budget.is_spent() {
                return None;
            }
            i += 1;
        }
        (!budget.is_spent()).then_some(Change::new(best_i..best_i + best, best_j..best_j + best))
    }

    /// A seed with all the equal items around it, popular or not.
    fn grown(&self, Change { mut old, mut new }: Change, window: Change) -> Change {
        let (a, b) = (self.a, self.b);
        while old.start > window.old.start && new.start > window.new.start && a[old.start - 1] == b[new.start - 1] {
            (old.start, new.start) = (old.start - 1, new.start - 1);
        }
        while old.end < window.old.end && new.end < window.new.end && a[old.end] == b[new.end] {
            (old.end, new.end) = (old.end + 1, new.end + 1);
        }
        Change { old, new }
    }
}
