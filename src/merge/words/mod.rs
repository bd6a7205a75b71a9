//! Merging the words of one stretch: each side's edits are sorted into hunks that are clean or in conflict.

mod apart;
mod edits;
mod same_addition;
mod sentences;
mod spacing;

pub(super) use edits::{Edit, Role, SideDiff, changes};
pub(super) use same_addition::{Addition, doubled};
pub(super) use sentences::{have_sure_partners, pass_seams};

use super::hunk::{Hunk, Outcome, decider, preferred, slices};
use super::prose::{ends_sentence, is_call, is_sentence};
use super::sides::{BASE, MergeSide, OURS, SIDES, THEIRS, VersionId, on_both};
use crate::diff::{Texts, widen_within};
use crate::document::is_break;
use crate::lists::{Gather, PushAll};
use crate::sort::Order;
use crate::span::{Change, Slice, Span};
use crate::text::Splitter;
use apart::apart;
use edits::{around, is_spacing, texts};

/// The hunks that make up `whole`, which is the stretch of the base that the sides' edits are in. Each of `uncuttable` is
/// settled as one, with all that touches it.
pub(super) fn merge(sides: &[SideDiff; 2], whole: Span, uncuttable: &[Span]) -> Vec<Hunk> {
    let mut changed: Vec<_> = clusters(sides, uncuttable).iter().map(|cluster| cluster.hunk(sides)).gather();
    if !sides[OURS].by_line() {
        same_addition::mark(texts(sides), &mut changed);
    }
    spacing::add(sides, &mut changed);
    let (mut hunks, mut done) = (Vec::with_capacity(2 * changed.len() + 1), whole.start);
    for hunk in changed {
        hunks.push(Hunk::taken(BASE, Span::new(done, hunk.spans[BASE].start)));
        done = hunk.spans[BASE].end;
        if hunk.outcome == Outcome::Conflict(None) && hunk.spans[BASE].is_empty() && !sides[OURS].by_line() {
            hunks.push_all(narrowed(texts(sides), hunk));
        } else {
            hunks.push(hunk);
        }
    }
    hunks.push(Hunk::taken(BASE, Span::new(done, whole.end)));
    hunks
}

/// Two additions that are nearly the same conflict only where they differ. Others stay whole, so that keeping both
/// gives two sentences and not one muddle.
pub(super) fn narrowed(texts: [&str; 3], hunk: Hunk) -> [Hunk; 3] {
    let whole = Change { old: hunk.spans[OURS], new: hunk.spans[THEIRS] };
    let pair = Texts { old: texts[OURS], new: texts[THEIRS], splitter: Splitter::Word };
    let is_cut = |text: &str, at: usize| !edits::is_inside_token(text, at);
    let differing =
        widen_within(whole, &[pair.narrow(whole)], |old, new| is_cut(pair.old, old) && is_cut(pair.new, new));
    let differing = differing.first().copied().filter(|part| {
        let (before, rest) = pair.old[whole.old].as_bytes().split_at(part.old.start - whole.old.start);
        let has_any = |text: &[u8], marks: &[u8]| text.iter().any(|byte| marks.contains(byte));
        let may_be_in_markup = has_any(before, b"*[<`") && has_any(rest, b"*])>`");
        2 * (part.old.len() + part.new.len()) < whole.old.len() + whole.new.len() && !may_be_in_markup
    });
    let Change { old, new } = differing.unwrap_or(whole);
    let with = |ours, theirs, outcome| Hunk::new([ours, theirs, hunk.spans[BASE]], outcome);
    [
        with(
            Span::new(whole.old.start, old.start),
            Span::new(whole.new.start, new.start),
            Outcome::Taken(VersionId::Ours),
        ),
        with(old, new, hunk.outcome),
        with(Span::new(old.end, whole.old.end), Span::new(new.end, whole.new.end), Outcome::Taken(VersionId::Ours)),
    ]
}

/// Edits that must be settled together.
#[derive(Clone, Copy)]
struct Cluster {
    /// For each side, one edit that spans all of its own.
    edits: [Option<Edit>; 2],
    base: Span,
    /// It holds one of the stretches that may not be cut.
    is_whole: bool,
    /// It is one edit that both sides made, which is no rival of its neighbours.
    is_shared: bool,
}

impl Cluster {
    fn absorb(&mut self, other: Self) {
        for (own, other) in self.edits.iter_mut().zip(other.edits) {
            *own = match (*own, other) {
                (Some(a), Some(b)) => {
                    let role = if a.role == b.role { a.role } else { Role::Wording };
                    Some(Edit { change: a.change.cover(b.change), first: a.first, last: b.last, role })
                }
                (a, b) => a.or(b),
            };
        }
        (self.base, self.is_whole, self.is_shared) =
            (self.base.cover(other.base), self.is_whole || other.is_whole, false);
    }

    fn meets(&self, later: &Self, sides: &[SideDiff; 2]) -> bool {
        let too_close = |side: MergeSide| match (self.edits[side], later.edits[side.other()]) {
            // Markup is no part of the sentence beside it.
            (Some(left), Some(right)) if left.is_markup() || right.is_markup() => {
                let (a, b) = (left.change.old, right.change.old);
                // Words added where a sentence was cut in two, or a sentence where a block was, could belong to either part.
                let straddles = |seam: Edit, other: Edit, text: &str| {
                    let added = &text[other.change.new];
                    let is_either_parts = if is_break(sides[side].texts.old, a.end) {
                        other.change.old.is_empty() && ends_sentence(added)
                    } else {
                        other.change.old.is_empty() || added.trim().len() < added.len()
                    };
                    seam.role == Role::Split && other.role != Role::Opening && is_either_parts
                };
                a.end == b.start
                    && ((a.is_empty() && b.is_empty() && right.role != Role::Opening)
                        || (left.is_markup() && right.is_markup())
                        || straddles(left, right, sides[side.other()].texts.new)
                        || straddles(right, left, sides[side].texts.new))
            }
            (Some(left), Some(right)) => !apart(&sides[side], left.last, &sides[side.other()], right.first),
            _ => false,
        };
        self.base.end + usize::from(self.is_whole || later.is_whole) > later.base.start
            || (!self.is_shared && !later.is_shared && (too_close(OURS) || too_close(THEIRS)))
    }

    fn hunk(&self, sides: &[SideDiff; 2]) -> Hunk {
        let mut hunk = around(sides, self.base, self.edits.map(|edit| edit.map(|edit| edit.change)));
        hunk.is_numbering = self.edits.iter().flatten().all(|edit| edit.role == Role::Reference);
        // White space counts as wording where it is content, as in a span of code.
        let is_content_space = |side: MergeSide| {
            self.edits[side]
                .is_some_and(|Edit { change, role, .. }| role == Role::Wording && is_spacing(sides[side].texts, change))
        };
        let versions = slices(texts(sides), hunk.spans);
        if on_both(is_content_space) && decider(versions).is_none() {
            hunk.outcome = Outcome::Conflict(None);
        }
        // A side that only gave a reference its new number yields. The other's number is counted afresh, if it is still
        // written as a reference.
        let only_follows = |side: MergeSide| self.edits[side].is_some_and(|edit| edit.role == Role::Reference);
        if let Some(follower) = SIDES.into_iter().find(|&side| only_follows(side) && hunk.is_conflict()) {
            hunk.outcome = if hunk.is_numbering {
                Outcome::Taken(preferred(versions).into())
            } else {
                Outcome::Overruling(follower.other())
            };
        }
        hunk
    }
}

/// An edit's nearest rival may stand behind an edit of its own side, as in `thirty, days`.
const CLUSTERS_LOOKED_BACK: usize = 3;

fn clusters(sides: &[SideDiff; 2], uncuttable: &[Span]) -> Vec<Cluster> {
    let mut all: Vec<_> =
        uncuttable.iter().map(|&base| Cluster { edits: [None; 2], base, is_whole: true, is_shared: false }).gather();
    for side in SIDES {
        let (own, other) = (&sides[side], &sides[side.other()]);
        for &edit in own.edits.iter().filter(|edit| !edit.is_spacing()) {
            let (base, mut edits) = (edit.change.old, [None; 2]);
            let near =
                other.edits.slice(other.edits.partition_point(|its| its.change.old.end < base.end)..).iter().take(2);
            let is_same = |its: &&Edit| {
                its.change.old == base
                    && own.texts.new[edit.change.new] == other.texts.new[its.change.new]
                    && !own.by_line()
            };
            (edits[side], edits[side.other()]) = (Some(edit), near.clone().find(is_same).copied());
            let is_shared = edits[side.other()].is_some();
            let is_listed = is_shared && side == THEIRS;
            if !is_listed && !near.clone().any(|its| is_moot(own, &edit, its)) {
                all.push(Cluster { edits, base, is_whole: false, is_shared });
            }
        }
    }
    // At one place, a note's call comes first, and then what ends a sentence or a block.
    let rank = |cluster: &Cluster| {
        let of_side = |side: MergeSide| {
            cluster.edits[side].map_or(2, |edit| {
                let added = &sides[side].texts.new[edit.change.new];
                if is_call(added) {
                    0
                } else if edit.role == Role::Split || is_sentence(added) {
                    1
                } else {
                    2
                }
            })
        };
        of_side(OURS).min(of_side(THEIRS))
    };
    all.order_by(|cluster| (cluster.base, cluster.base.is_empty().then(|| rank(cluster))));

    let mut clusters: Vec<Cluster> = Vec::with_capacity(all.len());
    for mut cluster in all {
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

/// In text that the other side deleted, a new number is no reason to keep the text, and nor is deleting whole sentences.
fn is_moot(side: &SideDiff, edit: &Edit, other: &Edit) -> bool {
    let (Change { old, new }, base) = (edit.change, side.texts.old);
    let deletes_sentences =
        || new.is_empty() && !side.by_line() && is_break(base, old.start) && is_break(base, old.end);
    other.role == Role::Wording
        && other.change.new.is_empty()
        && other.change.old.contains(old)
        && other.change.old != old
        && (edit.role == Role::Reference || deletes_sentences())
}
