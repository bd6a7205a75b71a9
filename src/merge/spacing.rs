//! Changes of white space alone. They never conflict: they yield to wording, and a rule settles two of them.

use super::edits::{Edit, Role, Side};
use super::region::{OURS, Outcome, Region, THEIRS, breaks, preferred};
use crate::diff::Texts;
use crate::document::Block;
use crate::lists::Gather;
use crate::sort::Order;
use crate::span::{Change, Span};

fn changes_breaks(texts: Texts, change: Change) -> bool {
    breaks(&texts.old[change.old]) != breaks(&texts.new[change.new])
}

/// Two wrappings of one block make nonsense together. Where both sides changed one, only the side that re-wrapped more
/// of the document keeps its own: the other's just follows from its edits.
pub(super) struct Wrapping<'a> {
    keeper: usize,
    blocks: &'a [Block],
}

impl<'a> Wrapping<'a> {
    /// From all of each side's edits, wherever they are, and the base's blocks.
    pub(super) fn new(parts: [Vec<&Side>; 2], blocks: &'a [Block]) -> Self {
        let [ours, theirs] = parts.map(|parts| {
            let (texts, edits) = (parts[0].texts, parts.iter().flat_map(|part| wrappings(part)));
            (edits.clone().filter(|edit| changes_breaks(texts, edit.change)).count(), edits.count(), texts.new)
        });
        Self { keeper: if ours > theirs { OURS } else { THEIRS }, blocks }
    }

    pub(super) fn keep_one(&self, sides: &mut [Side; 2]) {
        let block_of = |edit: &Edit| self.blocks.partition_point(|block| block.span.end < edit.change.old.start);
        let taken: Vec<_> = wrappings(&sides[self.keeper]).map(block_of).gather();
        sides[1 - self.keeper]
            .edits
            .retain(|edit| edit.role != Role::Wrapping || taken.binary_search(&block_of(edit)).is_err());
    }
}

fn wrappings<'s>(side: &'s Side) -> impl Iterator<Item = &'s Edit> + Clone {
    side.edits.iter().filter(|edit| edit.role == Role::Wrapping)
}

/// The regions of wording, with those changes of white space that keep clear of them.
pub(super) fn add(sides: &[Side; 2], wording: &[Region]) -> Vec<Region> {
    let of =
        |side: usize| sides[side].edits.iter().filter(|edit| edit.is_spacing()).map(move |edit| (side, edit.change));
    let mut changes: Vec<_> =
        of(OURS).chain(of(THEIRS)).filter(|&(side, change)| !yields(side, change, wording)).gather();
    if changes.is_empty() {
        return wording.to_vec();
    }
    changes.order_by(|(_, change)| change.old);

    let mut regions = wording.to_vec();
    // One side's run may reach past several changes of the other.
    let mut reach = 0;
    for rivals in changes.chunk_by(|(_, a), (_, b)| {
        reach = reach.max(a.old.end);
        b.old.start <= reach
    }) {
        let base = rivals.iter().map(|(_, change)| change.old).reduce(Span::cover).unwrap_or_default();
        let own = |side| rivals.iter().filter(|rival| rival.0 == side).map(|rival| rival.1).reduce(Change::cover);
        let mut region = Region::around(sides, base, [own(OURS), own(THEIRS)]);
        let [ours, theirs] = [OURS, THEIRS].map(|side| &sides[side].texts.new[region.versions[side]]);
        region.outcome = match region.outcome {
            Outcome::Edited(side) => Outcome::Agreed(side),
            _ => Outcome::Agreed(preferred(&sides[OURS].texts.old[base], ours, theirs)),
        };
        regions.push(region);
    }
    // Two regions that are empty at one place are both from one side, which has them in order.
    regions.order_by(|region| (region.base, region.versions));
    regions
}

/// A side's changes to the number of line breaks that `regions` leave out, because they yielded to wording.
pub(super) fn lost_line_breaks(sides: &[Side; 2], side: usize, regions: &[Region]) -> Vec<Change> {
    let texts = sides[side].texts;
    let is_wording = |region: &Region| region.outcome == Outcome::Edited(1 - side);
    let wording: Vec<_> = regions.iter().copied().filter(is_wording).gather();
    let changes = sides[side].edits.iter().filter(|edit| edit.is_spacing()).map(|edit| edit.change);
    changes.filter(|&change| changes_breaks(texts, change) && yields(side, change, &wording)).gather()
}

/// Space that was added or removed, rather than changed, also yields to an edit that it touches: otherwise it could
/// run two words together.
fn yields(side: usize, change: Change, wording: &[Region]) -> bool {
    let near = &wording[wording.partition_point(|region| region.base.end < change.old.start)..];
    let mut touching = near.iter().take_while(|region| region.base.start <= change.old.end);
    touching.any(|region| {
        region.base.overlaps(change.old) || (change.is_one_sided() && region.outcome != Outcome::Edited(side))
    })
}
