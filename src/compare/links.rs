//! The matches found so far, which each pass adds to or takes from.

use super::excerpts::Excerpts;
use super::{NEW, OLD};
use crate::lists::{Gather, PushAll};
use crate::span::{SIDES, Side, Span, per_side};

/// Consecutive excerpts of each side that are versions of one another. At least one side has just one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Link {
    pub(super) spans: [Span; 2],
    pub(super) moved: bool,
}

/// One excerpt of each side.
pub(super) const fn single(old: usize, new: usize) -> [Span; 2] {
    [Span::new(old, old + 1), Span::new(new, new + 1)]
}

/// One excerpt of `side` and one of the other.
pub(super) fn facing(side: Side, own: usize, other: usize) -> [Span; 2] {
    if side == OLD { single(own, other) } else { single(other, own) }
}

pub(super) struct Links {
    /// By side and excerpt, the link that holds it.
    holders: [Vec<Option<Link>>; 2],
}

impl Links {
    pub(super) fn new(excerpts: &Excerpts) -> Self {
        Self { holders: per_side(|side| vec![None; excerpts.sides[side].len()]) }
    }

    /// Replaces any link that it covers.
    pub(super) fn add(&mut self, spans: [Span; 2], moved: bool) {
        self.set(spans, Some(Link { spans, moved }));
    }

    /// Also undoes the links that these excerpts were in, at their other ends.
    pub(super) fn replace(&mut self, spans: [Span; 2], moved: bool) {
        for side in SIDES {
            if let Some(link) = self.holder(side, spans[side].start) {
                self.remove(link);
            }
        }
        self.add(spans, moved);
    }

    pub(super) fn remove(&mut self, link: Link) {
        self.set(link.spans, None);
    }

    #[inline(never)]
    fn set(&mut self, spans: [Span; 2], holder: Option<Link>) {
        for side in SIDES {
            self.holders[side][spans[side].range()].fill(holder);
        }
    }

    pub(super) fn holder(&self, side: Side, excerpt: usize) -> Option<Link> {
        *self.holders[side].get(excerpt)?
    }

    /// False past the end, and so for the excerpt before the first.
    #[inline(always)]
    pub(super) fn is_free(&self, side: Side, excerpt: usize) -> bool {
        self.holders[side].get(excerpt).is_some_and(Option::is_none)
    }

    /// Whether every excerpt is linked to the one at its own place, as after most light revisions.
    pub(super) fn are_all_in_place(&self) -> bool {
        let [old, new] = &self.holders;
        old.len() == new.len()
            && old.iter().zip(0..).all(|(link, at)| link.is_some_and(|link| link.spans == single(at, at)))
    }

    pub(super) fn free(&self, side: Side, within: Span) -> Vec<usize> {
        within.range().filter(|&excerpt| self.is_free(side, excerpt)).gather()
    }

    /// The free excerpts between each two links that stayed in place, wherever both sides have some.
    pub(super) fn gaps(&self) -> Vec<[Vec<usize>; 2]> {
        let ends = Link { spans: per_side(|side| Span::at(self.all(side).end)), moved: false };
        let (mut gaps, mut start) = (Vec::new(), [0, 0]);
        for next in self.in_order_of(OLD).into_iter().filter(|link| !link.moved).chain([ends]) {
            let from = std::mem::replace(&mut start, per_side(|side| next.spans[side].end));
            if from[OLD] < next.spans[OLD].start && from[NEW] < next.spans[NEW].start {
                let gap = per_side(|side| self.free(side, Span::new(from[side], next.spans[side].start)));
                gaps.push_all((!gap[OLD].is_empty() && !gap[NEW].is_empty()).then_some(gap));
            }
        }
        gaps
    }

    pub(super) fn all(&self, side: Side) -> Span {
        Span::new(0, self.holders[side].len())
    }

    pub(super) fn in_order_of(&self, side: Side) -> Vec<Link> {
        let holders = self.holders[side].iter().enumerate();
        holders.filter_map(|(excerpt, holder)| holder.filter(|link| link.spans[side].start == excerpt)).gather()
    }

    pub(super) fn in_new_order(&self) -> Vec<Link> {
        self.in_order_of(NEW)
    }
}
