//! Changes of white space alone. They never conflict: they yield to wording, and a rule settles two of them.

use super::edits::Side;
use super::regions::{OURS, Outcome, Region, THEIRS};
use crate::sort::Order;
use crate::span::{Change, Span};

pub(super) fn same_words(a: &str, b: &str) -> bool {
    let same_edge = |edge: fn(&str) -> bool| edge(a) == edge(b);
    a.split_whitespace().eq(b.split_whitespace())
        && same_edge(|text| text.starts_with(char::is_whitespace))
        && same_edge(|text| text.ends_with(char::is_whitespace))
}

/// Which of two layouts of the same words to keep, whichever side each is on. A new paragraph outweighs a space.
pub(super) fn preferred(ours: &str, theirs: &str) -> usize {
    let weight = |text| (str::matches(text, '\n').count(), text.len(), text);
    if weight(ours) >= weight(theirs) { OURS } else { THEIRS }
}

/// The regions of wording, with those changes of white space that keep clear of them.
pub(super) fn add(sides: &[Side; 2], wording: &[Region]) -> Vec<Region> {
    let of = |side: usize| sides[side].spacing.iter().map(move |&change| (side, change));
    let mut changes: Vec<_> =
        of(OURS).chain(of(THEIRS)).filter(|&(side, change)| !yields(side, change, wording)).collect();
    if changes.is_empty() {
        return wording.to_vec();
    }
    changes.order_by(|(_, change)| change.old);

    let mut regions = wording.to_vec();
    for rivals in changes.chunk_by(|(_, a), (_, b)| b.old.start <= a.old.end) {
        let base = rivals.iter().map(|(_, change)| change.old).reduce(Span::cover).unwrap_or_default();
        let own = |side| rivals.iter().filter(|rival| rival.0 == side).map(|rival| rival.1).reduce(Change::cover);
        let mut region = Region::around(sides, base, [own(OURS), own(THEIRS)]);
        let [ours, theirs] = [OURS, THEIRS].map(|side| &sides[side].texts.new[region.versions[side]]);
        region.outcome = match region.outcome {
            Outcome::Edited(side) => Outcome::Agreed(side),
            _ => Outcome::Agreed(preferred(ours, theirs)),
        };
        regions.push(region);
    }
    // Two regions that are empty at one place are both from one side, which has them in order.
    regions.order_by(|region| (region.base, region.versions));
    regions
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
