//! Algorithms on sequences of token ids. Nothing here sees text.

mod anchor;
mod chain;
mod intern;
mod lcs;
mod myers;
mod ratio;

pub use anchor::anchor;
pub(crate) use anchor::unique_anchors;
pub(crate) use chain::heaviest_chain;
pub(crate) use intern::Interner;
pub(crate) use myers::myers;
pub(crate) use ratio::matched_len;

use crate::budget::Budget;
use crate::sort::Order;
use crate::span::Change;
use intern::DenseIds;

/// An index into the old sequence and one into the new.
pub(crate) type Pair = (u32, u32);

/// Finds the tokens that two sequences keep in common. It holds its working memory between calls, because a diff
/// aligns thousands of short gaps.
#[derive(Debug, Default)]
pub(crate) struct Aligner {
    dense: DenseIds,
    lcs: lcs::Table,
    pairs: Vec<Pair>,
}

/// When unique tokens are fixed before the rest is aligned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Anchoring {
    /// For lines and sentences, whose uniqueness is good evidence.
    Always,
    /// For words: one that is unique is often so by chance, and the longest common subsequence reads better.
    WhenLarge,
    Never,
}

/// Each round of anchoring reads every gap again, and an input can be built to yield one anchor a round.
const MAX_ANCHOR_ROUNDS: usize = 16;

impl Aligner {
    /// The kept pairs, in order. Ids are expected to be small: memory grows with the largest.
    pub(crate) fn align(&mut self, old: &[u32], new: &[u32], anchoring: Anchoring, budget: &mut Budget) -> &[Pair] {
        self.pairs.clear();
        let middle =
            keep_common_ends(Change::new(0..old.len(), 0..new.len()), |i, j| old[i] == new[j], &mut self.pairs);
        // The common suffix is put back last, so that a gap which one filler settles needs no sorting.
        self.pairs.truncate(middle.old.start);
        let mut gaps = Vec::new();
        let mut next = Some((middle, 0));
        while let Some((gap, round)) = next {
            let gap = keep_common_ends(gap, |i, j| old[i] == new[j], &mut self.pairs);
            let (old, new) = (&old[gap.old.range()], &new[gap.new.range()]);
            let anchors = match anchoring {
                Anchoring::WhenLarge if lcs::Table::fits(old.len(), new.len()) => Vec::new(),
                _ if anchoring == Anchoring::Never || gap.is_one_sided() || round == MAX_ANCHOR_ROUNDS => Vec::new(),
                _ => {
                    let (old, new) = self.dense.of(old, new);
                    unique_anchors(old, new)
                }
            };
            let first = self.pairs.len();
            if anchors.is_empty() {
                self.fill(old, new, budget);
            } else {
                let inner = gaps_between(&anchors, old.len(), new.len()).filter(|inner| !inner.is_one_sided());
                gaps.extend(inner.map(|inner| (inner.shifted(gap.old.start, gap.new.start), round + 1)));
                self.pairs.extend(anchors);
            }
            for (i, j) in &mut self.pairs[first..] {
                (*i, *j) = (*i + gap.old.start as u32, *j + gap.new.start as u32);
            }
            next = gaps.pop();
        }
        self.pairs.order_by(|pair| pair.0);
        self.pairs.extend((middle.old.end as u32..old.len() as u32).zip(middle.new.end as u32..));
        &self.pairs
    }

    /// How many pairs [`Self::align`] keeps of words, without the cost of listing them.
    pub(crate) fn common_len(&mut self, old: &[u32], new: &[u32], budget: &mut Budget) -> usize {
        if lcs::Table::fits(old.len(), new.len()) {
            let (mut short, mut long) = if old.len() <= new.len() { (old, new) } else { (new, old) };
            let whole = short.len();
            while let ([a, short_rest @ ..], [b, long_rest @ ..]) = (short, long)
                && a == b
            {
                (short, long) = (short_rest, long_rest);
            }
            while let ([short_rest @ .., a], [long_rest @ .., b]) = (short, long)
                && a == b
            {
                (short, long) = (short_rest, long_rest);
            }
            return whole - short.len() + self.lcs.fill(short, long);
        }
        self.align(old, new, Anchoring::WhenLarge, budget).len()
    }

    /// Adds a longest common subsequence, or what the budget affords of one.
    fn fill(&mut self, old: &[u32], new: &[u32], budget: &mut Budget) {
        if old.is_empty() || new.is_empty() {
            return;
        }
        if lcs::Table::fits(old.len(), new.len()) {
            return self.lcs.align(old, new, &mut self.pairs);
        }
        // A token that the other side lacks cannot be kept, and rewritten text is full of them.
        let (old, new) = self.dense.of(old, new);
        let [old_shared, new_shared] = [(old, new), (new, old)].map(|(side, other)| {
            let mut present = vec![false; old.len() + new.len()];
            other.iter().for_each(|&id| present[id as usize] = true);
            (0..).zip(side).filter(|(_, id)| present[**id as usize]).map(|(at, &id)| (at, id)).collect::<Vec<Pair>>()
        });
        let first = self.pairs.len();
        let equal = |i: usize, j: usize| old_shared[i].1 == new_shared[j].1;
        myers(old_shared.len(), new_shared.len(), equal, budget, &mut self.pairs);
        for (i, j) in &mut self.pairs[first..] {
            (*i, *j) = (old_shared[*i as usize].0, new_shared[*j as usize].0);
        }
    }
}

/// Records the pairs at both ends of a gap, and returns what is left of it.
#[inline(always)]
fn keep_common_ends(mut gap: Change, equal: impl Fn(usize, usize) -> bool, pairs: &mut Vec<Pair>) -> Change {
    while !gap.is_one_sided() && equal(gap.old.start, gap.new.start) {
        pairs.push((gap.old.start as u32, gap.new.start as u32));
        (gap.old.start, gap.new.start) = (gap.old.start + 1, gap.new.start + 1);
    }
    while !gap.is_one_sided() && equal(gap.old.end - 1, gap.new.end - 1) {
        (gap.old.end, gap.new.end) = (gap.old.end - 1, gap.new.end - 1);
        pairs.push((gap.old.end as u32, gap.new.end as u32));
    }
    gap
}

/// The index ranges before, between and after ordered pairs, the empty ones too.
pub(crate) fn gaps_between(pairs: &[Pair], old_len: usize, new_len: usize) -> impl Iterator<Item = Change> {
    let ends = pairs.iter().map(|&(i, j)| (i as usize, j as usize)).chain([(old_len, new_len)]);
    ends.scan((0, 0), |start, (i, j)| {
        let gap = Change::new(start.0..i, start.1..j);
        *start = (i + 1, j + 1);
        Some(gap)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    fn longest_common_len(old: &[u32], new: &[u32]) -> usize {
        let mut row = vec![0; new.len() + 1];
        for a in old {
            let above = row.clone();
            for (j, b) in new.iter().enumerate() {
                row[j + 1] = if a == b { above[j] + 1 } else { row[j].max(above[j + 1]) };
            }
        }
        row[new.len()]
    }

    fn assert_common(old: &[u32], new: &[u32], pairs: &[Pair]) {
        assert!(pairs.is_sorted_by(|a, b| a.0 < b.0 && a.1 < b.1));
        assert!(pairs.iter().all(|&(i, j)| old[i as usize] == new[j as usize]));
    }

    #[test]
    fn both_gap_fillers_are_as_long_as_a_dynamic_programme_and_correct_without_budget() {
        let mut random = Random::new(4);
        let mut aligner = Aligner::default();
        let mut cut_short = 0;
        for round in 0..2000 {
            let (kinds, most) = (1 + random.below(12), if round % 10 == 0 { 400 } else { 20 });
            let [old, new]: [Vec<u32>; 2] =
                [(); 2].map(|()| (0..random.below(most)).map(|_| random.below(kinds) as u32).collect());
            let longest = longest_common_len(&old, &new);

            let pairs = aligner.align(&old, &new, Anchoring::Never, &mut Budget::new(0));
            assert_common(&old, &new, pairs);
            assert_eq!(pairs.len(), longest);
            assert_eq!(aligner.common_len(&old, &new, &mut Budget::new(0)), longest);
            assert_common(&old, &new, aligner.align(&old, &new, Anchoring::Always, &mut Budget::new(0)));

            for steps in [usize::MAX, 0] {
                let (mut pairs, mut budget) = (Vec::new(), Budget::new(steps));
                myers(old.len(), new.len(), |i, j| old[i] == new[j], &mut budget, &mut pairs);
                pairs.order_by(|&item| item);
                assert_common(&old, &new, &pairs);
                assert!(pairs.len() == longest || (steps == 0 && budget.approximate()), "{old:?} {new:?}");
                cut_short += usize::from(budget.approximate());
            }
        }
        assert!(cut_short > 0);
    }
}
