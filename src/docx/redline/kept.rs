//! What two flows have in common, and the rules that it must obey to be written as untracked content.

use super::flow::{Atom, Flow, Kind};
use super::{NEW, OLD};
use crate::sort::Order;
use crate::span::Span;

/// Giving up one field can break another that overlaps it. Only a malformed file needs more than two rounds.
const MAX_ROUNDS: usize = 8;

/// Stretches of the old and the new flow with the same text. In a list they are in order on both sides.
#[derive(Clone, Copy, Debug)]
pub(super) struct Kept {
    pub spans: [Span; 2],
    /// The texts differ, but only in what the caller ignores.
    pub forgiven: bool,
}

impl Kept {
    pub(super) const fn same(old: Span, new: Span) -> Self {
        Self { spans: [old, new], forgiven: false }
    }

    /// The stretch that is `span` on `side`.
    fn part(self, side: usize, span: Span) -> Self {
        let offset = span.start - self.spans[side].start;
        Self { spans: self.spans.map(|whole| Span::new(offset, offset + span.len()).shifted(whole.start)), ..self }
    }
}

/// The first stretch that overlaps `span` on `side`.
pub(super) fn touching(kept: &[Kept], side: usize, span: Span) -> Option<&Kept> {
    let found = kept.get(kept.partition_point(|kept| kept.spans[side].end <= span.start));
    found.filter(|found| found.spans[side].start < span.end)
}

/// The index of the other flow's atom with which `atom` is kept.
pub(super) fn partner(flows: &[Flow; 2], kept: &[Kept], side: usize, atom: &Atom) -> Option<usize> {
    let found = touching(kept, side, atom.span).filter(|found| !found.forgiven)?;
    let offset = atom.span.start.checked_sub(found.spans[side].start)?;
    Some(flows[1 - side].atom_at(found.spans[1 - side].start + offset))
}

/// Gives up whatever lies in `holes` on `side`.
pub(super) fn remove(kept: &mut Vec<Kept>, side: usize, holes: &mut [Span]) {
    if holes.is_empty() {
        return;
    }
    holes.order_by(|hole| hole.start);
    let mut next = 0;
    for stretch in std::mem::take(kept) {
        let Span { mut start, end } = stretch.spans[side];
        let mut is_whole = true;
        while let Some(hole) = holes.get(next).filter(|hole| hole.start < end) {
            if hole.end > start {
                if hole.start > start && !stretch.forgiven {
                    kept.push(stretch.part(side, Span::new(start, hole.start)));
                }
                (start, is_whole) = (hole.end, false);
            }
            if hole.end > end {
                break;
            }
            next += 1;
        }
        if is_whole {
            kept.push(stretch);
        } else if start < end && !stretch.forgiven {
            kept.push(stretch.part(side, Span::new(start, end)));
        }
    }
}

/// Gives up all text and every atom that is kept with a different one, and every field or link that is not kept at both ends.
pub(super) fn make_sound(flows: &[Flow; 2], kept: &mut Vec<Kept>) {
    let text = |kept: &Kept, side: usize| flows[side].text.get(kept.spans[side].range());
    kept.retain(|kept| kept.forgiven || text(kept, OLD) == text(kept, NEW));
    let (Some(&first), Some(&last)) = (kept.first(), kept.last()) else { return };
    for _ in 0..MAX_ROUNDS {
        let mut is_sound = true;
        for side in [OLD, NEW] {
            let (flow, bounds) = (&flows[side], first.spans[side].cover(last.spans[side]));
            let atoms = flow.atoms.iter().take(flow.atom_at(bounds.end) + 1).skip(flow.atom_at(bounds.start));
            let mut holes = Vec::new();
            for atom in atoms.filter(|atom| atom.kind != Kind::Text && !atom.span.is_empty()) {
                holes.extend(flaw(flows, kept, side, atom).filter(|&hole| touching(kept, side, hole).is_some()));
            }
            is_sound &= holes.is_empty();
            remove(kept, side, &mut holes);
        }
        if is_sound {
            return;
        }
    }
    kept.clear();
}

/// What must be given up for the sake of `atom`.
fn flaw(flows: &[Flow; 2], kept: &[Kept], side: usize, atom: &Atom) -> Option<Span> {
    let (flow, other) = (&flows[side], &flows[1 - side]);
    let twin = partner(flows, kept, side, atom).map(|index| &other.atoms[index]).filter(|twin| twin.key == atom.key);
    let Some(mate) = atom.mate.map(|index| &flow.atoms[index]) else {
        let is_ignored = || {
            let is_spacing = matches!(&flow.text[atom.span], "\t" | "\n" | "\u{2011}");
            is_spacing && touching(kept, side, atom.span).is_some_and(|found| found.forgiven)
        };
        return (twin.is_none() && !is_ignored()).then_some(atom.span);
    };
    if twin.is_some_and(|twin| twin.mate.is_some() && twin.mate == partner(flows, kept, side, mate)) {
        return None;
    }
    // A control can come or go around words that stay. A field cannot.
    if atom.element.is("w:sdt") {
        return Some(atom.span);
    }
    let whole = atom.span.cover(mate.span);
    let (first, last) = (flow.item_at(whole.start)?.span, flow.item_at(whole.end - 1)?.span);
    // Whole paragraphs, or a deleted field and the inserted one that replaces it would interleave.
    Some(if first == last { whole } else { first.cover(last) })
}

/// Word cannot remove the last mark of a container. So the two last marks are kept as one, and if a paragraph came or
/// went at the end, it is the mark before it that is tracked.
pub(super) fn keep_last_marks(flows: &[Flow; 2], kept: &mut Vec<Kept>) {
    let (Some(old), Some(new)) = (flows[OLD].last_mark(), flows[NEW].last_mark()) else { return };
    let is_kept = partner(flows, kept, OLD, old).is_some_and(|index| flows[NEW].atoms[index].span == new.span);
    if is_kept || old.key != new.key {
        return;
    }
    remove(kept, OLD, &mut [old.span]);
    remove(kept, NEW, &mut [new.span]);
    let is_before = |kept: &Kept| kept.spans[OLD].end <= old.span.start && kept.spans[NEW].end <= new.span.start;
    kept.retain(|kept| {
        is_before(kept) || (kept.spans[OLD].start >= old.span.end && kept.spans[NEW].start >= new.span.end)
    });
    kept.insert(kept.partition_point(is_before), Kept::same(old.span, new.span));
}
