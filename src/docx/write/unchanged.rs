//! What two versions of a container have in common, and the rules that it must obey to be written as untracked content.

use crate::docx::walk::{Atom, Container};
use crate::lists::PushAll;
use crate::sort::Order;
use crate::span::{NEW, OLD, SIDES, Side, Span};

/// Giving up one field can break another that overlaps it. Only a malformed file needs more than two rounds.
const MAX_ROUNDS: usize = 8;

/// Stretches of the old and the new content with the same text. In a list they are in order on both sides.
#[derive(Clone, Copy, Debug)]
pub(super) struct Unchanged {
    pub spans: [Span; 2],
    /// The texts differ, but only in what the caller ignores.
    pub is_ignored: bool,
}

impl Unchanged {
    pub(super) const fn same(spans: [Span; 2]) -> Self {
        Self { spans, is_ignored: false }
    }

    /// The stretch that is `span` on `side`.
    fn part(self, side: Side, span: Span) -> Self {
        let offset = span.start - self.spans[side].start;
        Self { spans: self.spans.map(|whole| Span::new(offset, offset + span.len()).shifted(whole.start)), ..self }
    }
}

/// Appends a stretch, unless it is empty.
pub(super) fn push(stretches: &mut Vec<Unchanged>, stretch: Unchanged) {
    stretches.push_all(Some(stretch).filter(|stretch| stretch.spans.iter().any(|span| !span.is_empty())));
}

/// The first stretch that overlaps `span` on `side`.
pub(super) fn touching(stretches: &[Unchanged], side: Side, span: Span) -> Option<&Unchanged> {
    let found = stretches.get(stretches.partition_point(|stretch| stretch.spans[side].end <= span.start));
    found.filter(|found| found.spans[side].start < span.end)
}

/// The index of the other container's atom with which `atom` is paired.
fn partner(containers: [&Container; 2], stretches: &[Unchanged], side: Side, atom: &Atom) -> Option<usize> {
    let found = touching(stretches, side, atom.span).filter(|found| !found.is_ignored)?;
    let offset = atom.span.start.checked_sub(found.spans[side].start)?;
    Some(containers[side.other()].atom_at(found.spans[side.other()].start + offset))
}

/// Gives up whatever lies in `holes` on `side`.
pub(super) fn remove(stretches: &mut Vec<Unchanged>, side: Side, holes: &mut [Span]) {
    if holes.is_empty() {
        return;
    }
    holes.order_by(|hole| hole.start);
    let mut next = 0;
    for stretch in std::mem::take(stretches) {
        let Span { mut start, end } = stretch.spans[side];
        let mut is_whole = true;
        while let Some(hole) = holes.get(next).filter(|hole| hole.start < end) {
            if hole.end > start {
                if hole.start > start && !stretch.is_ignored {
                    stretches.push(stretch.part(side, Span::new(start, hole.start)));
                }
                (start, is_whole) = (hole.end, false);
            }
            if hole.end > end {
                break;
            }
            next += 1;
        }
        if is_whole {
            stretches.push(stretch);
        } else if start < end && !stretch.is_ignored {
            stretches.push(stretch.part(side, Span::new(start, end)));
        }
    }
}

/// Gives up all text and every atom that is paired with a different one, and every field or link with an unpaired end.
pub(super) fn make_sound(containers: [&Container; 2], stretches: &mut Vec<Unchanged>) {
    let text = |stretch: &Unchanged, side: Side| containers[side].content.get(stretch.spans[side].range());
    stretches.retain(|stretch| stretch.is_ignored || text(stretch, OLD) == text(stretch, NEW));
    let (Some(&first), Some(&last)) = (stretches.first(), stretches.last()) else { return };
    for _ in 0..MAX_ROUNDS {
        let mut is_sound = true;
        for side in SIDES {
            let (container, bounds) = (&containers[side], first.spans[side].cover(last.spans[side]));
            let atoms =
                container.atoms.iter().take(container.atom_at(bounds.end) + 1).skip(container.atom_at(bounds.start));
            let mut holes = Vec::new();
            for atom in atoms.filter(|atom| !atom.is_text() && !atom.span.is_empty()) {
                holes.push_all(
                    flaw(containers, stretches, side, atom).filter(|&hole| touching(stretches, side, hole).is_some()),
                );
            }
            is_sound &= holes.is_empty();
            remove(stretches, side, &mut holes);
        }
        if is_sound {
            return;
        }
    }
    stretches.clear();
}

/// What must be given up for the sake of `atom`.
fn flaw(containers: [&Container; 2], stretches: &[Unchanged], side: Side, atom: &Atom) -> Option<Span> {
    let (container, other) = (&containers[side], &containers[side.other()]);
    let paired = partner(containers, stretches, side, atom)
        .map(|index| other.atom(index))
        .filter(|paired| paired.key == atom.key);
    let Some(other_end) = atom.other_end.map(|index| container.atom(index)) else {
        let is_ignored = || {
            let is_spacing = matches!(&container.content[atom.span], "\t" | "\n" | "\u{2011}");
            is_spacing && touching(stretches, side, atom.span).is_some_and(|found| found.is_ignored)
        };
        return (paired.is_none() && !is_ignored()).then_some(atom.span);
    };
    if paired.is_some_and(|paired| {
        paired.other_end.is_some() && paired.other_end == partner(containers, stretches, side, other_end)
    }) {
        return None;
    }
    // A control can come or go around words that stay. A field cannot.
    if atom.element.is("w:sdt") {
        return Some(atom.span);
    }
    let whole = atom.span.cover(other_end.span);
    let (first, last) = (container.item_at(whole.start)?.span, container.item_at(whole.end - 1)?.span);
    // Whole paragraphs, or a deleted field and the inserted one that replaces it would interleave.
    Some(if first == last { whole } else { first.cover(last) })
}

/// Word cannot remove the last mark of a container. So the two last marks are written as one, and if a paragraph came or
/// went at the end, it is the mark before it that is tracked.
pub(super) fn pair_last_marks(containers: [&Container; 2], stretches: &mut Vec<Unchanged>) {
    let (Some(old), Some(new)) = (containers[OLD].last_mark(), containers[NEW].last_mark()) else { return };
    let is_paired =
        partner(containers, stretches, OLD, old).is_some_and(|index| containers[NEW].atom(index).span == new.span);
    if is_paired || old.key != new.key {
        return;
    }
    remove(stretches, OLD, &mut [old.span]);
    remove(stretches, NEW, &mut [new.span]);
    let is_before =
        |found: &Unchanged| found.spans[OLD].end <= old.span.start && found.spans[NEW].end <= new.span.start;
    stretches.retain(|found| {
        is_before(found) || (found.spans[OLD].start >= old.span.end && found.spans[NEW].start >= new.span.end)
    });
    stretches.insert(stretches.partition_point(is_before), Unchanged::same([old.span, new.span]));
}
