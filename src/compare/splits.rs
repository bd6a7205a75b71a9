//! Splits and joins: one block against consecutive blocks put together.

use super::excerpts::{Excerpts, Overlap, Sort};
use super::index::Votes;
use super::links::{Link, Links, facing};
use super::{NEW, OLD};
use crate::span::{SIDES, Side, Span, on_both};

/// How much of a part must come from the whole, in percent. Unrelated prose shares a quarter by chance.
const MIN_PART_SHARE: usize = 55;

/// A part of fewer words than this must come from the whole entirely.
const SHORT_PART: usize = 5;

/// So many of the whole's words in a row, at a part's near end, only crossed a break, however much else the part says.
const MIN_CARRIED: usize = 6;

/// How alike the whole and its parts together must be.
const MIN_SIMILARITY: usize = 60;

/// Each added part aligns the whole again. With more words than this in all those alignments, the rest of the parts
/// are shown as inserted.
const MAX_WORDS_ALIGNED: usize = 1 << 20;

/// Grows each pair by the free neighbours that hold what its other side has and it lacks.
pub(super) fn absorb_neighbours(blocks: &mut Excerpts, links: &mut Links) {
    for link in links.in_new_order() {
        if blocks.are_identical(link.spans) {
            continue;
        }
        let sides = SIDES.into_iter().filter(|&side| link.spans[side.other()].len() == 1);
        let grown = sides.filter_map(|side| grow(blocks, links, link.spans, side)).max_by_key(|grown| grown.1.common);
        if let Some((spans, _)) = grown {
            links.add(spans, link.moved);
        }
    }
}

/// Finds the blocks that were cut into parts too small to be paired with them singly.
#[inline(never)]
pub(super) fn find_parts(blocks: &mut Excerpts, links: &mut Links) {
    for (side, parts_side) in [(OLD, NEW), (NEW, OLD)] {
        if links.free(parts_side, links.all(parts_side)).len() < 2 {
            continue;
        }
        for whole in links.free(side, links.all(side)) {
            if !can_split(blocks, side, whole) {
                continue;
            }
            let is_free = |part| links.is_free(parts_side, part);
            for part in blocks.index().candidates(side, whole, Votes::ByRarity, 2, &is_free) {
                let seed = facing(side, whole, part);
                if blocks.len(parts_side, part) < blocks.len(side, whole)
                    && blocks.overlap_of_part(seed).containment() >= MIN_PART_SHARE
                    && let Some((spans, _)) = grow(blocks, links, seed, parts_side)
                {
                    links.add(spans, false);
                    break;
                }
            }
        }
    }
}

fn can_split(blocks: &Excerpts, side: Side, block: usize) -> bool {
    let sort = blocks.get(side, block).sort;
    matches!(sort, Sort::Prose | Sort::Heading) || (sort == Sort::Row && blocks.rows_can_split)
}

/// Adds parts on `side` for as long as each brings words of the whole. None if no part does.
fn grow(blocks: &mut Excerpts, links: &Links, seed: [Span; 2], side: Side) -> Option<([Span; 2], Overlap)> {
    let neighbours = |spans: [Span; 2]| [spans[side].end, spans[side].start.wrapping_sub(1)];
    let is_part = |blocks: &Excerpts, part| links.is_free(side, part) && can_split(blocks, side, part);
    if !on_both(|side| can_split(blocks, side, seed[side].start))
        || !neighbours(seed).into_iter().any(|part| is_part(blocks, part))
    {
        return None;
    }
    let (mut spans, mut overlap) = (seed, blocks.overlap_of_part(seed));
    for direction in 0..2 {
        while spans[side].len() * overlap.lens[side.other()] <= MAX_WORDS_ALIGNED {
            let mut part = neighbours(spans)[direction];
            while blocks.splits_pass_empty && is_part(blocks, part) && blocks.get(side, part).is_empty {
                part = [part + 1, part.wrapping_sub(1)][direction];
            }
            if !is_part(blocks, part) {
                break;
            }
            let mut wider = spans;
            wider[side] = spans[side].cover(Span::new(part, part + 1));
            let (len, with_part) = (blocks.len(side, part), blocks.overlap_of_part(wider));
            let needed = if len < SHORT_PART { len.max(1) } else { (len * MIN_PART_SHARE).div_ceil(100) };
            let gain = with_part.common.saturating_sub(overlap.common);
            let whole = facing(side, part, seed[side.other()].start);
            if gain < needed && !(gain >= MIN_CARRIED && carries_on(blocks, whole, side, direction == 0)) {
                break;
            }
            (spans, overlap) = (wider, with_part);
        }
    }
    (spans != seed && (overlap.similarity() >= MIN_SIMILARITY || overlap.common == overlap.lens[side.other()]))
        .then_some((spans, overlap))
}

/// Whether the first words of the part on `side`, or else its last, stand in a row in the other block.
fn carries_on(blocks: &Excerpts, spans: [Span; 2], side: Side, is_after: bool) -> bool {
    let [part, whole] = [side, side.other()]
        .map(|side| blocks.words(side, spans[side], Span::new(0, blocks.len(side, spans[side].start))).0);
    let edge = if is_after { part.first_chunk::<MIN_CARRIED>() } else { part.last_chunk() };
    edge.is_some_and(|edge| whole.windows(MIN_CARRIED).any(|words| words == edge))
}

/// `A B C | D` became `A | B C D`, which looks like a split beside a deletion. Only the break between them is elsewhere.
pub(super) fn shift_breaks(blocks: &mut Excerpts, links: &mut Links) {
    for Link { spans, moved } in links.in_new_order() {
        let Some(side) = SIDES.into_iter().find(|&side| spans[side].len() > 1) else { continue };
        let (Span { start, end }, whole) = (spans[side], spans[side.other()].start);
        for (part, other, rest) in
            [(end - 1, whole + 1, Span::new(start, end - 1)), (start, whole.wrapping_sub(1), Span::new(start + 1, end))]
        {
            if links.is_free(side.other(), other)
                && can_split(blocks, side.other(), other)
                && carries_on(blocks, facing(side, part, other), side, part == start)
            {
                let mut kept = spans;
                kept[side] = rest;
                links.add(kept, moved);
                links.add(facing(side, part, other), moved);
                break;
            }
        }
    }
}
