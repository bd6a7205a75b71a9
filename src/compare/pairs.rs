//! The pairs that are sure from their wording alone, wherever they stand.

use super::index::Votes;
use super::links::{Links, facing, single};
use super::passages::{Passages, Sort};
use super::{NEW, OLD};
use crate::sort::Order;
use rustc_hash::FxHashMap;

/// Blocks with under about half their words in common read better as a deletion and an insertion.
pub(super) const MIN_SIMILARITY: usize = 48;

/// A shorter passage resembles others by chance, and is matched by its place instead.
const MIN_SIZE: usize = 5;

/// How many of the index's candidates are aligned word by word.
const CANDIDATES: usize = 3;

/// Links the passages whose wording occurs once on each side.
pub(super) fn identical(passages: &Passages, links: &mut Links) {
    let unique = |side: usize| passages.sides[side].iter().enumerate().filter(|(_, passage)| passage.is_unique);
    let places: FxHashMap<u64, usize> = unique(NEW).map(|(new, passage)| (passage.key, new)).collect();
    for (old, passage) in unique(OLD) {
        if let Some(&new) = places.get(&passage.key) {
            links.add(single(old, new), false);
        }
    }
}

/// Links the passages that are each other's one best candidate.
pub(super) fn similar(passages: &mut Passages, links: &mut Links) {
    let [old, new] = [OLD, NEW].map(|side| links.free(side, links.all(side)));
    if new.is_empty() {
        return;
    }
    let mut found = Vec::new();
    for old in old {
        if let Some(new) = best(passages, links, OLD, old, None)
            && best(passages, links, NEW, new, Some(old)) == Some(old)
        {
            found.push(single(old, new));
        }
    }
    found.into_iter().for_each(|spans| links.add(spans, false));
}

/// The free passage most like this one, unless two tie. `known` is one that is similar enough.
fn best(passages: &mut Passages, links: &Links, side: usize, passage: usize, known: Option<usize>) -> Option<usize> {
    let own = &passages.sides[side][passage];
    if own.size < MIN_SIZE || own.sort == Sort::Markup {
        return None;
    }
    let is_free = |other| links.is_free(1 - side, other);
    let candidates = passages.index().candidates(side, passage, Votes::ByRarity, CANDIDATES, &is_free);
    if known.is_some() && candidates == known.as_slice() {
        return known;
    }
    let mut scored: Vec<_> = candidates
        .into_iter()
        .map(|other| (passages.overlap(facing(side, passage, other)).similarity(), other))
        .collect();
    scored.order_by(|&item| item);
    match scored[..] {
        [.., (second, _), (first, _)] if first == second => None,
        [.., (first, other)] => (first >= MIN_SIMILARITY).then_some(other),
        [] => None,
    }
}
