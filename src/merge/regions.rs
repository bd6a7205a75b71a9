//! Sorting the two sides' edits into stretches of the base that are clean or in conflict.

use super::edits::{Edit, Side};
use super::{doubles, spacing};
use crate::sort::Order;
use crate::span::{Change, Span};
use crate::text::{has_line_end, is_blank, is_break};

/// Indexes into the pair of sides.
pub(super) const OURS: usize = 0;
pub(super) const THEIRS: usize = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Outcome {
    /// Only this side changed the wording.
    Edited(usize),
    /// No wording is in question, and this side's white space is taken.
    Agreed(usize),
    Conflict,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Region {
    pub(super) base: Span,
    /// What stands there in ours and in theirs.
    pub(super) versions: [Span; 2],
    pub(super) outcome: Outcome,
}

impl Region {
    /// The region that holds these edits, which are the hulls of each side's.
    pub(super) fn around(sides: &[Side; 2], base: Span, edited: [Option<Change>; 2]) -> Self {
        let versions = [OURS, THEIRS].map(|side| sides[side].version_of(base, edited[side]));
        let [ours, theirs] = [OURS, THEIRS].map(|side| &sides[side].texts.new[versions[side]]);
        let outcome = match edited {
            [Some(_), None] => Outcome::Edited(OURS),
            [None, Some(_)] => Outcome::Edited(THEIRS),
            _ if ours == theirs => Outcome::Agreed(OURS),
            _ if !sides[OURS].by_line() && spacing::same_words(ours, theirs) => {
                Outcome::Agreed(spacing::preferred(ours, theirs))
            }
            _ => Outcome::Conflict,
        };
        Self { base, versions, outcome }
    }
}

/// The regions, in order. Between them the base stands.
pub(super) fn find(sides: &[Side; 2]) -> Vec<Region> {
    let mut regions: Vec<_> = clusters(sides).iter().map(|cluster| cluster.region(sides)).collect();
    if sides[OURS].by_line() {
        return regions;
    }
    doubles::mark(sides, &mut regions);
    spacing::add(sides, &regions)
}

/// Edits that must be settled together: for each side, one edit that spans all of its own.
#[derive(Clone, Copy)]
struct Cluster([Option<Edit>; 2]);

impl Cluster {
    fn absorb(&mut self, other: Self) {
        for (own, other) in self.0.iter_mut().zip(other.0) {
            *own = match (*own, other) {
                (Some(a), Some(b)) => Some(Edit { change: a.change.cover(b.change), first: a.first, last: b.last }),
                (a, b) => a.or(b),
            };
        }
    }

    fn base(&self) -> Span {
        self.0.iter().flatten().map(|edit| edit.change.old).reduce(Span::cover).unwrap_or_default()
    }

    fn meets(&self, later: &Self, sides: &[Side; 2]) -> bool {
        let too_close = |side: usize| match (self.0[side], later.0[1 - side]) {
            (Some(left), Some(right)) => !apart(&sides[side], left.last, &sides[1 - side], right.first),
            _ => false,
        };
        self.base().end > later.base().start || too_close(OURS) || too_close(THEIRS)
    }

    fn region(&self, sides: &[Side; 2]) -> Region {
        Region::around(sides, self.base(), self.0.map(|edit| edit.map(|edit| edit.change)))
    }
}

/// An edit's nearest rival may stand behind an edit of its own side, as in `thirty, days`.
const CLUSTERS_LOOKED_BACK: usize = 3;

fn clusters(sides: &[Side; 2]) -> Vec<Cluster> {
    let ours = sides[OURS].wording.iter().map(|&edit| Cluster([Some(edit), None]));
    let theirs = sides[THEIRS].wording.iter().map(|&edit| Cluster([None, Some(edit)]));
    let mut edits: Vec<_> = ours.chain(theirs).collect();
    edits.order_by(Cluster::base);

    let mut clusters: Vec<Cluster> = Vec::with_capacity(edits.len());
    for mut cluster in edits {
        while let Some(met) = (clusters.len().saturating_sub(CLUSTERS_LOOKED_BACK)..clusters.len())
            .find(|&index| clusters[index].meets(&cluster, sides))
        {
            for mut earlier in clusters.drain(met..).rev() {
                earlier.absorb(cluster);
                cluster = earlier;
            }
        }
        clusters.push(cluster);
    }
    clusters
}

/// Whether enough lies between one side's change and a later one of the other side for both to apply.
fn apart(left_side: &Side, left: Change, right_side: &Side, right: Change) -> bool {
    let (base, left_text, right_text) = (left_side.texts.old, left_side.texts.new, right_side.texts.new);
    let Some(between) = base.get(left.old.end..right.old.start) else { return false };
    if left_side.by_line() {
        return !between.is_empty();
    }
    if between.contains(char::is_alphanumeric) {
        return true;
    }
    if is_blank(between) && !has_line_end(between) {
        // A sentence added at the edge of a deleted paragraph was added to that paragraph.
        let is_inside = |added: Change, text: &str, other: Change| {
            added.old.is_empty()
                && (other.old.is_empty() || (has_line_end(&base[other.old]) && !has_line_end(&text[added.new])))
        };
        if is_inside(left, left_text, right) || is_inside(right, right_text, left) {
            return false;
        }
    }
    // The end of a sentence counts only if neither side has done away with it.
    (0..=between.len()).any(|step| {
        is_break(base, left.old.end + step)
            && is_break(left_text, left.new.end + step)
            && (right.new.start + step).checked_sub(between.len()).is_some_and(|at| is_break(right_text, at))
    })
}
