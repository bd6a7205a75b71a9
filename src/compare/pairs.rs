//! The pairs that are sure from their wording alone, wherever they stand.

use super::index::Votes;
use super::links::{Links, facing, single};
use super::passages::{Overlap, Passages, Sort};
use super::{NEW, OLD, moves};
use crate::sort::Order;
use crate::span::Span;
use rustc_hash::FxHashMap;

/// Blocks with under about half their words in common read better as a deletion and an insertion.
pub(super) const MIN_SIMILARITY: usize = 48;

/// A shorter passage resembles others by chance, and is matched by its place instead.
const MIN_SIZE: usize = 5;

/// A passage this like the one in its place cannot be led by another, as a move would have to be.
const BARELY_EDITED: usize = 101 - moves::MIN_LEAD;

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
    let in_place = edited_in_place(passages, links);
    let mut found = Vec::new();
    for old in old.into_iter().filter(|&old| in_place[old].is_none()) {
        if let Some(new) = best(passages, links, OLD, old, None)
            && best(passages, links, NEW, new, Some(old)) == Some(old)
        {
            found.push(single(old, new));
        }
    }
    found.into_iter().for_each(|spans| links.add(spans, false));
    for (old, new) in in_place.into_iter().enumerate() {
        if let Some(new) = new.filter(|&new| links.is_free(NEW, new)) {
            links.add(single(old, new), false);
        }
    }
}

/// By old passage, the one that faces it in a gap of equal length and is barely edited. No search could better that,
/// and a light revision then needs no index. Lookalikes in a row are left out, since they may have shifted by one.
fn edited_in_place(passages: &mut Passages, links: &Links) -> Vec<Option<usize>> {
    let mut partners = vec![None; links.all(OLD).len()];
    let ends = [OLD, NEW].map(|side| Span::at(links.all(side).end));
    let mut start = [0, 0];
    for next in links.in_order_of(OLD).into_iter().map(|link| link.spans).chain([ends]) {
        let [old, new] = std::mem::replace(&mut start, next.map(|span| span.end));
        let len = next[OLD].start - old;
        if next[NEW].start != new + len || !(new..new + len).all(|new| links.is_free(NEW, new)) {
            continue;
        }
        for (own, other) in (old..old + len).zip(new..) {
            let mut beside = [other.wrapping_sub(1), other + 1].into_iter().filter(|at| (new..new + len).contains(at));
            let is_sure = is_distinctive(passages, OLD, own)
                && !passages.are_identical(single(own, other))
                && is_barely_edited(passages, own, other)
                && !beside.any(|other| is_barely_edited(passages, own, other));
            partners[own] = is_sure.then_some(other);
        }
    }
    partners
}

fn is_barely_edited(passages: &mut Passages, old: usize, new: usize) -> bool {
    let lens = [passages.len(OLD, old), passages.len(NEW, new)];
    Overlap { common: lens[OLD].min(lens[NEW]), lens }.similarity() >= BARELY_EDITED
        && passages.overlap(single(old, new)).similarity() >= BARELY_EDITED
}

fn is_distinctive(passages: &Passages, side: usize, passage: usize) -> bool {
    let own = &passages.sides[side][passage];
    own.size >= MIN_SIZE && own.sort != Sort::Markup
}

/// The free passage most like this one, unless two tie. `known` is one that is similar enough.
fn best(passages: &mut Passages, links: &Links, side: usize, passage: usize, known: Option<usize>) -> Option<usize> {
    if !is_distinctive(passages, side, passage) {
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
