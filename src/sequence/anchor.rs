//! Patience anchors: the longest in-order chain of tokens that occur once on each side.

use super::Pair;
use super::intern::kinds;
use rustc_hash::FxHashMap;
use std::hash::Hash;

/// Pairs the items that occur exactly once in `old` and exactly once in `new`, and returns the longest chain of
/// those pairs that is in order on both sides, as (old index, new index).
pub fn anchor<T: Hash + Eq>(old: &[T], new: &[T]) -> Vec<(usize, usize)> {
    let mut ids = FxHashMap::default();
    let numbered = old.iter().chain(new).map(|item| {
        let next = ids.len() as u32;
        *ids.entry(item).or_insert(next)
    });
    let numbered: Vec<u32> = numbered.collect();
    let (old, new) = numbered.split_at(old.len());
    unique_anchors(old, new).into_iter().map(|(i, j)| (i as usize, j as usize)).collect()
}

/// [`anchor`] for ids that are dense from 0.
pub(crate) fn unique_anchors(old: &[u32], new: &[u32]) -> Vec<Pair> {
    const ABSENT: u32 = u32::MAX;
    const REPEATED: u32 = u32::MAX - 1;
    let mut places = vec![[ABSENT; 2]; kinds(old).max(kinds(new))];
    for (side, ids) in [old, new].into_iter().enumerate() {
        for (at, &id) in (0..).zip(ids) {
            let place = &mut places[id as usize][side];
            *place = if *place == ABSENT { at } else { REPEATED };
        }
    }
    let mut candidates = Vec::new();
    for &id in old {
        let [i, j] = places[id as usize];
        if i.max(j) < REPEATED {
            candidates.push((i, j));
        }
    }
    drop(places);
    if candidates.is_sorted_by_key(|pair| pair.1) { candidates } else { longest_chain(&candidates) }
}

/// Deals the candidates, which are in old order, onto patience piles, and follows the links back from the last.
fn longest_chain(candidates: &[Pair]) -> Vec<Pair> {
    let mut tops: Vec<u32> = Vec::new();
    let mut links = Vec::with_capacity(candidates.len());
    for (index, &(_, new)) in (0..).zip(candidates) {
        let is_below = |&top: &u32| candidates[top as usize].1 < new;
        // Most candidates are already in order, and start a pile without a search.
        let pile = if tops.last().is_none_or(is_below) { tops.len() } else { tops.partition_point(is_below) };
        links.push(tops[..pile].last().copied());
        match tops.get_mut(pile) {
            Some(top) => *top = index,
            None => tops.push(index),
        }
    }
    let backwards = std::iter::successors(tops.last().copied(), |&index| links[index as usize]);
    let mut chain: Vec<Pair> = backwards.map(|index| candidates[index as usize]).collect();
    chain.reverse();
    chain
}
