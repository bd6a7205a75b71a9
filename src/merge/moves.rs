//! Following moves.
//!
//! To the merge a move is a deletion and an insertion. The other side's edits inside the deletion are lifted out,
//! merged with the mover's own edits to that text, and written in place of the insertion. Every offset stays one of
//! the caller's texts, which rearranging the texts first would not allow.

use super::by_blocks::Guide;
use super::edits::{Edit, Side};
use super::region::{OURS, Outcome, Region, THEIRS};
use super::regions;
use super::spacing::Wrapping;
use crate::compare::MoveLevel;
use crate::diff::Differ;
use crate::document::is_break;
use crate::lists::{Gather, PushAll};
use crate::sort::Order;
use crate::span::{Change, Span};
use crate::text::Splitter;

/// Giving up one move can put another's destination in a conflict. After this many rounds, all are given up.
const MAX_ROUNDS: usize = 3;

/// How deep moves into moved text are followed.
const MAX_DEPTH: usize = 8;

struct Move<'a> {
    side: usize,
    /// From the base to that side.
    path: Change,
    level: MoveLevel,
    /// The mover's own edits to the text.
    inner: Side<'a>,
    /// The other side deleted, moved or rewrote across the edge of the same text.
    is_contested: bool,
    is_followed: bool,
}

/// The whole result as regions, in its own order.
pub(super) fn follow(differ: &mut Differ, guides: &[Guide; 2]) -> Vec<Region> {
    let mut sources: Vec<_> = guides.iter().flat_map(Guide::moves).map(|(path, _)| path.old).gather();
    sources.order_by(|&span| span);
    let mut moves = Vec::new();
    let sides = [OURS, THEIRS].map(|side| {
        let (top, inner) = guides[side].sides(differ, &sources);
        let paths = guides[side].moves().zip(inner);
        moves.push_all(paths.map(|((path, level), inner)| Move {
            side,
            path,
            level,
            inner,
            is_contested: false,
            is_followed: true,
        }));
        top
    });
    for moved in &mut moves {
        let near = near(&sides[1 - moved.side].edits, moved.path.old).map(|index| &sides[1 - moved.side].edits[index]);
        let mut near = near.filter(|edit| !edit.is_spacing() && edit.change.old.overlaps(moved.path.old));
        // By line or by sentence, any edit replaces the whole.
        let by_word = moved.inner.texts.splitter == Splitter::Word;
        let does_away = |change: Change| change.old == moved.path.old && (by_word || change.new.is_empty());
        moved.is_contested = near.any(|edit| does_away(edit.change) || !holds(moved.path.old, edit.change.old));
        moved.is_followed = !moved.is_contested;
    }

    for round in 1.. {
        let mut layout = Arrangement::new(guides, &sides, &moves);
        layout.write_top(guides[OURS].texts.whole().old);
        let Arrangement { result, lifted, .. } = layout;
        if lifted.iter().all(Vec::is_empty) {
            return result;
        }
        // What was lifted and never put down must meet the deletion instead.
        for (moved, lifted) in moves.iter_mut().zip(lifted) {
            moved.is_followed &= lifted.is_empty() && round < MAX_ROUNDS;
        }
    }
    unreachable!("with no move followed, nothing is lifted")
}

const fn holds(outer: Span, inner: Span) -> bool {
    outer.start <= inner.start && inner.end <= outer.end
}

/// The indexes of the edits that overlap or touch a span of the base.
fn near(edits: &[Edit], span: Span) -> std::ops::Range<usize> {
    edits.partition_point(|edit| edit.change.old.end < span.start)
        ..edits.partition_point(|edit| edit.change.old.start <= span.end)
}

/// Whether an edit belongs to the moved text. One that adds a whole sentence or block beside it stays behind.
fn travels(moved: &Move, edit: &Edit, editor: &Guide) -> bool {
    let (from, Change { old, new }) = (moved.path.old, edit.change);
    let blocks = &editor.side.blocks;
    let is_between = |at: usize| match moved.level {
        MoveLevel::Sentence => is_break(editor.texts.new, at),
        MoveLevel::Block => {
            blocks.get(blocks.partition_point(|block| block.span.end <= at)).is_none_or(|block| block.span.start >= at)
        }
    };
    holds(from, old)
        && !(old == Span::at(from.start) && is_between(new.end))
        && !(old == Span::at(from.end) && is_between(new.start))
}

struct Arrangement<'l, 'a> {
    moves: &'l [Move<'a>],
    wrapping: Wrapping<'l>,
    /// The edits that stay where they are.
    top: [Side<'a>; 2],
    /// By move, the other side's edits to its text, until they are written.
    lifted: Vec<Vec<Edit>>,
    is_written: Vec<bool>,
    /// The conflicts among the edits that stay, in the base.
    conflicts: Vec<Span>,
    result: Vec<Region>,
}

impl<'l, 'a> Arrangement<'l, 'a> {
    fn new(guides: &'l [Guide; 2], sides: &[Side<'a>; 2], moves: &'l [Move<'a>]) -> Self {
        let mut lifted = vec![Vec::new(); moves.len()];
        let top = [OURS, THEIRS].map(|side| {
            let edits = &sides[side].edits;
            let mut carriers: Vec<Option<usize>> = vec![None; edits.len()];
            for (index, moved) in moves.iter().enumerate().filter(|(_, moved)| moved.side != side && moved.is_followed)
            {
                for edit in near(edits, moved.path.old).filter(|&edit| travels(moved, &edits[edit], &guides[side])) {
                    // A sentence that left a moved block takes its edits with it.
                    if carriers[edit].is_none_or(|other| holds(moves[other].path.old, moved.path.old)) {
                        carriers[edit] = Some(index);
                    }
                }
            }
            let mut staying = Vec::new();
            for (&edit, carrier) in edits.iter().zip(carriers) {
                carrier.map_or(&mut staying, |carrier| &mut lifted[carrier]).push(edit);
            }
            sides[side].with(staying)
        });
        let inner = |side: usize| moves.iter().filter(move |moved| moved.side == side).map(|moved| &moved.inner);
        let parts = [OURS, THEIRS].map(|side| [&sides[side]].into_iter().chain(inner(side)).gather());
        let wrapping = Wrapping::new(parts, &guides[OURS].base.blocks);
        Self {
            moves,
            wrapping,
            top,
            lifted,
            is_written: vec![false; moves.len()],
            conflicts: Vec::new(),
            result: Vec::new(),
        }
    }

    fn write_top(&mut self, whole: Span) {
        self.wrapping.keep_one(&mut self.top);
        let regions = regions::find(&self.top, whole);
        self.conflicts =
            regions.iter().filter(|region| region.outcome == Outcome::Conflict).map(|region| region.base).gather();
        self.write(regions, 0);
    }

    fn write(&mut self, regions: Vec<Region>, depth: usize) {
        for mut region in regions {
            if let Outcome::Edited(side) = region.outcome {
                let version = region.versions[side];
                let before =
                    |at: usize| self.moves.partition_point(|moved| (moved.side, moved.path.new.start) < (side, at));
                let arrivals = (before(version.start)..before(version.end))
                    .filter(|&index| holds(version, self.moves[index].path.new));
                let arrivals: Vec<_> = arrivals.gather();
                if arrivals.iter().any(|&index| self.needs_conflict(&self.moves[index])) {
                    region.outcome = Outcome::Conflict;
                } else if depth < MAX_DEPTH {
                    arrivals.into_iter().for_each(|index| self.write_move(index, &mut region, depth));
                }
            }
            self.result.push(region);
        }
    }

    /// Whether the conflict must show where the text arrives.
    fn needs_conflict(&self, moved: &Move) -> bool {
        let source = moved.path.old;
        let next = self.conflicts.get(self.conflicts.partition_point(|conflict| conflict.end <= source.start));
        let left_a_conflict = next.is_some_and(|conflict| conflict.overlaps(source));
        if moved.is_contested {
            // When both sides take the same text away they agree there, and nothing else would show it.
            !left_a_conflict
        } else {
            // The other side's version of that conflict still holds the text, so choosing it would give it twice.
            left_a_conflict
        }
    }

    /// Writes `insertion` up to the end of the moved text in it, and leaves it the rest.
    fn write_move(&mut self, index: usize, insertion: &mut Region, depth: usize) {
        let moved = &self.moves[index];
        let version = insertion.versions[moved.side];
        if !moved.is_followed
            || moved.path.new.start < version.start
            || std::mem::replace(&mut self.is_written[index], true)
        {
            return;
        }
        let mut lead = *insertion;
        lead.versions[moved.side].end = moved.path.new.start;
        self.result.push(lead);
        insertion.versions[moved.side].start = moved.path.new.end;

        let mut sides = [moved.inner.clone(), self.top[1 - moved.side].with(std::mem::take(&mut self.lifted[index]))];
        sides.rotate_left(moved.side);
        self.wrapping.keep_one(&mut sides);
        self.write(regions::find(&sides, moved.path.old), depth + 1);
    }
}
