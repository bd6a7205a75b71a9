//! One sort for everything. Each use of the standard one compiles to some five kilobytes of its own.

use std::cmp::Ordering;

pub(crate) trait Order<T> {
    /// Sorts by a key, keeping equal items in order.
    fn order_by<K: Ord>(&mut self, key: impl Fn(&T) -> K);
}

impl<T> Order<T> for [T] {
    fn order_by<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        let sources = sorted_indexes(self.len(), &|a, b| key(&self[a]).cmp(&key(&self[b])));
        arrange(self, sources);
    }
}

/// Puts at each place the item that `sources` names for it.
#[inline(never)]
fn arrange<T>(items: &mut [T], mut sources: Vec<usize>) {
    for start in 0..sources.len() {
        let mut at = start;
        while sources[at] != start {
            let source = std::mem::replace(&mut sources[at], at);
            items.swap(at, source);
            at = source;
        }
        sources[at] = at;
    }
}

/// By counting, for many numbers that are all small. Those over `most` come out as `most`.
pub(crate) fn sort_numbers(numbers: &mut Vec<usize>, most: usize) {
    let mut counts = vec![0; most + 1];
    numbers.drain(..).for_each(|number| counts[number.min(most)] += 1);
    for (number, &count) in counts.iter().enumerate().filter(|(_, count)| **count > 0) {
        numbers.resize(numbers.len() + count, number);
    }
}

/// Empty if they are in order already.
#[inline(never)]
fn sorted_indexes(len: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    if (1..len).all(|index| compare(index - 1, index).is_le()) {
        return Vec::new();
    }
    let mut indexes: Vec<_> = (0..len).collect();
    indexes.sort_by(|&a, &b| compare(a, b));
    indexes
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn it_is_the_standard_stable_sort() {
        let mut random = Random::new(5);
        for len in 0..200 {
            let mut items: Vec<_> = (0..len).map(|index| (random.below(9), index)).collect();
            let mut expected = items.clone();
            expected.sort_by_key(|item| item.0);
            items.order_by(|item| item.0);
            assert_eq!(items, expected);
        }
    }
}
