//! Sorting the two sides' edits into stretches of the base that are clean or in conflict.

use super::edits::{Edit, Role, Side};
use super::region::{OURS, Outcome, Region, THEIRS};
use super::{same_addition, spacing};
use crate::document::is_break;
use crate::lists::{Gather, PushAll};
use crate::sort::Order;
use crate::span::{Change, Span};
use crate::text::{closing_stop, has_line_end, is_blank, is_unspaced};

/// The regions that make up `whole`, which is the stretch of the base that the sides' edits are in.
pub(super) fn find(sides: &[Side; 2], whole: Span) -> Vec<Region> {
    let mut changed: Vec<_> = clusters(sides).iter().map(|cluster| cluster.region(sides)).gather();
    if !sides[OURS].by_line() {
        same_addition::mark(sides, &mut changed);
    }
    let changed = spacing::add(sides, &changed);
    let kept = |base| Region { base, versions: Default::default(), outcome: Outcome::Kept, is_numbering: false };
    let (mut regions, mut done) = (Vec::with_capacity(2 * changed.len() + 1), whole.start);
    for region in changed {
        regions.push_all([kept(Span::new(done, region.base.start)), region]);
        done = region.base.end;
    }
    regions.push(kept(Span::new(done, whole.end)));
    regions
}

/// Edits that must be settled together: for each side, one edit that spans all of its own.
#[derive(Clone, Copy)]
struct Cluster([Option<Edit>; 2]);

impl Cluster {
    fn absorb(&mut self, other: Self) {
        for (own, other) in self.0.iter_mut().zip(other.0) {
            *own = match (*own, other) {
                (Some(a), Some(b)) => {
                    let role = if a.role == b.role { a.role } else { Role::Wording };
                    Some(Edit { change: a.change.cover(b.change), first: a.first, last: b.last, role })
                }
                (a, b) => a.or(b),
            };
        }
    }

    fn base(&self) -> Span {
        self.0.iter().flatten().map(|edit| edit.change.old).reduce(Span::cover).unwrap_or_default()
    }

    fn meets(&self, later: &Self, sides: &[Side; 2]) -> bool {
        let too_close = |side: usize| match (self.0[side], later.0[1 - side]) {
            // A label or a bullet is no part of the sentence beside it.
            (Some(left), Some(right)) if left.is_frame() || right.is_frame() => {
                let (a, b) = (left.change.old, right.change.old);
                // Words added where a sentence was cut in two could belong to either part.
                let straddles = |seam: Edit, other: Edit, text: &str| {
                    let texts = [&sides[side].texts.old[other.change.old], &text[other.change.new]];
                    seam.role == Role::Seam
                        && !is_break(sides[side].texts.old, a.end)
                        && (other.change.old.is_empty() || texts.iter().any(|text| text.trim().len() < text.len()))
                };
                a.end == b.start
                    && ((a.is_empty() && b.is_empty())
                        || (left.is_frame() && right.is_frame())
                        || straddles(left, right, sides[1 - side].texts.new)
                        || straddles(right, left, sides[side].texts.new))
            }
            (Some(left), Some(right)) => !apart(&sides[side], left.last, &sides[1 - side], right.first),
            _ => false,
        };
        self.base().end > later.base().start || too_close(OURS) || too_close(THEIRS)
    }

    fn region(&self, sides: &[Side; 2]) -> Region {
        let mut region = Region::around(sides, self.base(), self.0.map(|edit| edit.map(|edit| edit.change)));
        region.is_numbering = self.0.iter().flatten().all(|edit| matches!(edit.role, Role::Label | Role::Reference));
        if region.is_numbering && region.outcome == Outcome::Conflict {
            region.outcome = Outcome::Clash;
        }
        region
    }
}

/// An edit's nearest rival may stand behind an edit of its own side, as in `thirty, days`.
const CLUSTERS_LOOKED_BACK: usize = 3;

fn clusters(sides: &[Side; 2]) -> Vec<Cluster> {
    let of = |side: usize| {
        sides[side].edits.iter().filter(move |edit| !edit.is_spacing() && !is_moot(edit, &sides[1 - side]))
    };
    let ours = of(OURS).map(|&edit| Cluster([Some(edit), None]));
    let mut edits: Vec<_> = ours.chain(of(THEIRS).map(|&edit| Cluster([None, Some(edit)]))).gather();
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

/// A new number in text that the other side deleted is no reason to keep the text.
fn is_moot(edit: &Edit, other: &Side) -> bool {
    matches!(edit.role, Role::Label | Role::Reference) && {
        let number = edit.change.old;
        let around = other.edits.get(other.edits.partition_point(|other| other.change.old.end < number.end));
        around.is_some_and(|Edit { change, role, .. }| {
            *role == Role::Wording && change.old.start <= number.start && change.old != number && change.new.is_empty()
        })
    }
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
    let whole = if left.old.is_empty() { &left_text[left.new] } else { &base[left.old] };
    if left.is_one_sided()
        && whole.ends_with(|c: char| c.is_whitespace() || is_unspaced(c))
        && closing_stop(whole.trim_end()).is_some()
    {
        return true;
    }
    // The end of a sentence counts only if neither side has done away with it.
    (0..=between.len()).any(|step| {
        is_break(base, left.old.end + step)
            && is_break(left_text, left.new.end + step)
            && (right.new.start + step).checked_sub(between.len()).is_some_and(|at| is_break(right_text, at))
    })
}
