//! The pairs that are sure from their wording alone, wherever they stand.

use super::excerpts::{Excerpts, Overlap, Sort};
use super::index::Votes;
use super::links::{Links, facing, single};
use super::{NEW, OLD, moves};
use crate::lists::Gather;
use crate::sort::Order;
use crate::span::{Side, Span, per_side};
use rustc_hash::FxHashMap;

/// Blocks with under about half their words in common read better as a deletion and an insertion.
pub(super) const MIN_SIMILARITY: usize = 48;

/// A shorter excerpt resembles others by chance, and is matched by its place instead.
const MIN_SIZE: usize = 5;

/// An excerpt this like the one in its place cannot be led by another, as a move would have to be.
const BARELY_EDITED: usize = 101 - moves::MIN_LEAD;

/// How many of the index's candidates are aligned word by word.
const CANDIDATES: usize = 3;

/// Links the excerpts whose wording occurs once on each side.
pub(super) fn identical(excerpts: &Excerpts, links: &mut Links) {
    let unique = |side: Side| excerpts.sides[side].iter().enumerate().filter(|(_, excerpt)| excerpt.is_unique);
    let mut places = FxHashMap::<u64, usize>::default();
    for (new, excerpt) in unique(NEW) {
        places.insert(excerpt.key, new);
    }
    for (old, excerpt) in unique(OLD) {
        if let Some(&new) = places.get(&excerpt.key) {
            links.add(single(old, new), false);
        }
    }
}

/// Links the excerpts that are each other's one best candidate.
pub(super) fn similar(excerpts: &mut Excerpts, links: &mut Links) {
    let [old, new] = per_side(|side| links.free(side, links.all(side)));
    if new.is_empty() {
        return;
    }
    let in_place = edited_in_place(excerpts, links);
    let mut found = Vec::new();
    for old in old.into_iter().filter(|&old| in_place[old].is_none()) {
        if let Some(new) = best(excerpts, links, OLD, old, None)
            && best(excerpts, links, NEW, new, Some(old)) == Some(old)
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

/// By old excerpt, the one that faces it in a gap of equal length and is barely edited. No search could better that,
/// and a light revision then needs no index. Lookalikes in a row are left out, since they may have shifted by one.
fn edited_in_place(excerpts: &mut Excerpts, links: &Links) -> Vec<Option<usize>> {
    let mut partners = vec![None; links.all(OLD).len()];
    let ends = per_side(|side| Span::at(links.all(side).end));
    let mut start = [0, 0];
    for next in links.in_order_of(OLD).into_iter().map(|link| link.spans).chain([ends]) {
        let [old, new] = std::mem::replace(&mut start, per_side(|side| next[side].end));
        let len = next[OLD].start - old;
        if next[NEW].start != new + len || !(new..new + len).all(|new| links.is_free(NEW, new)) {
            continue;
        }
        for (own, other) in (old..old + len).zip(new..) {
            let mut beside = [other.wrapping_sub(1), other + 1].into_iter().filter(|at| (new..new + len).contains(at));
            let is_sure = is_distinctive(excerpts, OLD, own)
                && !excerpts.are_identical(single(own, other))
                && is_barely_edited(excerpts, own, other)
                && !beside.any(|other| is_barely_edited(excerpts, own, other));
            partners[own] = is_sure.then_some(other);
        }
    }
    partners
}

fn is_barely_edited(excerpts: &mut Excerpts, old: usize, new: usize) -> bool {
    let lens = [excerpts.len(OLD, old), excerpts.len(NEW, new)];
    Overlap { common: lens[OLD].min(lens[NEW]), lens }.similarity() >= BARELY_EDITED
        && excerpts.overlap(single(old, new)).similarity() >= BARELY_EDITED
}

fn is_distinctive(excerpts: &Excerpts, side: Side, excerpt: usize) -> bool {
    let own = excerpts.get(side, excerpt);
    own.size >= MIN_SIZE && own.sort != Sort::Markup
}

/// The free excerpt most like this one, unless two tie. `known` is one that is similar enough.
fn best(excerpts: &mut Excerpts, links: &Links, side: Side, excerpt: usize, known: Option<usize>) -> Option<usize> {
    if !is_distinctive(excerpts, side, excerpt) {
        return None;
    }
    let is_free = |other| links.is_free(side.other(), other);
    let candidates = excerpts.index().candidates(side, excerpt, Votes::ByRarity, CANDIDATES, &is_free);
    if known.is_some() && candidates == known.as_slice() {
        return known;
    }
    let mut scored: Vec<_> = candidates
        .into_iter()
        .map(|other| (excerpts.overlap(facing(side, excerpt, other)).similarity(), other))
        .gather();
    scored.order_by(|&item| item);
    match scored[..] {
        [.., (second, _), (first, _)] if first == second => None,
        [.., (first, other)] => (first >= MIN_SIMILARITY).then_some(other),
        [] => None,
    }
}
