//! Changes of white space alone. They never conflict: they yield to wording, and a rule settles two of them.

use super::edits::{SideDiff, around, texts};
use crate::lists::PushAll;
use crate::merge::hunk::{Hunk, Outcome, preferred, slices};
use crate::merge::sides::{BASE, MergeSide, OURS, SIDES, THEIRS};
use crate::sort::Order;
use crate::span::{Change, Slice, Span};

/// Adds to the hunks of wording those changes of white space that keep clear of them.
pub(super) fn add(sides: &[SideDiff; 2], hunks: &mut Vec<Hunk>) {
    let mut changes = Vec::new();
    for side in SIDES {
        let stays = sides[side].edits.iter().filter(|edit| edit.is_spacing() && !yields(side, edit.change, hunks));
        changes.push_all(stays.map(|edit| (side, edit.change)));
    }
    changes.order_by(|(_, change)| change.old);

    // One side's run may reach past several changes of the other.
    let (mut reach, wording) = (0, std::mem::take(hunks));
    let mut later = &wording[..];
    for rivals in changes.chunk_by(|(_, a), (_, b)| {
        reach = reach.max(a.old.end);
        b.old.start <= reach
    }) {
        let base = rivals.iter().map(|(_, change)| change.old).reduce(Span::cover).unwrap_or_default();
        let own = |side| rivals.iter().filter(|rival| rival.0 == side).map(|rival| rival.1).reduce(Change::cover);
        let mut hunk = around(sides, base, [own(OURS), own(THEIRS)]);
        hunk.outcome = match hunk.outcome {
            Outcome::Edited(side) => Outcome::Taken(side.into()),
            _ => Outcome::Taken(preferred(slices(texts(sides), hunk.spans)).into()),
        };
        // Two hunks that are empty at one place are both from one side, which has them in order.
        let place = |hunk: &Hunk| [hunk.spans[BASE], hunk.spans[OURS], hunk.spans[THEIRS]];
        let earlier;
        (earlier, later) = later.split_at(later.iter().take_while(|own| place(own) <= place(&hunk)).count());
        hunks.extend_from_slice(earlier);
        hunks.push(hunk);
    }
    hunks.extend_from_slice(later);
}

/// Space that was added or removed, rather than changed, also yields to an edit that it touches: otherwise it could
/// run two words together.
fn yields(side: MergeSide, change: Change, wording: &[Hunk]) -> bool {
    let near = wording.slice(wording.partition_point(|hunk| hunk.spans[BASE].end < change.old.start)..);
    let mut touching = near.iter().take_while(|hunk| hunk.spans[BASE].start <= change.old.end);
    touching.any(|hunk| {
        hunk.spans[BASE].overlaps(change.old) || (change.is_one_sided() && hunk.outcome != Outcome::Edited(side))
    })
}
