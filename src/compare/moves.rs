//! Which links are moves. A false move is worse than a missed one, so a link that is out of order must earn trust.

use super::excerpts::{Excerpts, Sort};
use super::index::Votes;
use super::links::{Link, Links, facing, single};
use super::openings::MIN_SIZE;
use super::{NEW, OLD, boilerplate};
use crate::lists::{Gather, PushAll};
use crate::sequence::heaviest_chain;
use crate::span::{SIDES, Side, Span, on_both, on_either, per_side};

/// Code repeats itself far more than prose: an example is often the last one with a line changed.
const MIN_CODE_SIZE: usize = 16;

/// A block that is the only one of its wording is itself from this many words up, if not a letter of it changed.
pub(super) const MIN_VERBATIM_SIZE: usize = 4;

/// The least similarity of a move, and of one with under `SHORT_MOVE` words, where chance counts for more.
pub(super) const MIN_SIMILARITY: usize = 58;
const MIN_SHORT_SIMILARITY: usize = 72;
const SHORT_MOVE: usize = 18;

/// The similarity at which a block's place speaks for it: beside a move, or where its double stands.
pub(super) const CLOSE: usize = 66;

/// An edited move must lead the next best candidate by this many points of similarity. Boilerplate fails here: each
/// variant is as near to the others as to the one that it seems to replace.
pub(super) const MIN_LEAD: usize = 15;

/// A slight lead will do for a move that differs half as much as that candidate does.
const SLIGHT_LEAD: usize = 6;

/// A lookalike says less against a close pair that was plainly edited, and not filled in: it need only be behind.
const MIN_EDITED_SIMILARITY: usize = 80;
const EDITED_LEAD: usize = 3;

const RIVALS: usize = 4;

/// Links with no more than this many unmatched blocks between them, on each side, travel together.
const MAX_HOLE: usize = 3;

/// This many links in a row are no accident, whatever each is worth alone.
const CONVINCING_RUN: usize = 3;

/// Marks the moves, and returns the links that it removed because they were out of order and not to be trusted.
/// `is_keyed` are the old rows that need no other proof.
#[inline(never)]
pub(super) fn separate(blocks: &mut Excerpts, links: &mut Links, is_keyed: &[bool], detect_moves: bool) -> Vec<Link> {
    if links.in_order_of(OLD).is_sorted_by_key(|link| link.spans[NEW].start) {
        return Vec::new();
    }
    // Doubtful links go before the chain is chosen: a heavy false one could push a true one out of it.
    let is_sure = |link: &Link| is_keyed[link.spans[OLD].start];
    let mut doubtful = explained_in_place(blocks, links);
    doubtful.retain(|link| !is_sure(link));
    doubtful.iter().for_each(|&link| links.remove(link));
    let all = links.in_order_of(OLD);
    let crosses = crossing(&all);
    let (mut kept, mut first) = (Vec::new(), 0);
    for run in runs(&all, links) {
        let is_sound = !crosses[first] || run.iter().any(is_sure) || is_trusted_run(blocks, links, run);
        if is_sound { &mut kept } else { &mut doubtful }.extend_from_slice(run);
        first += run.len();
    }

    let weight = |link: &Link| blocks.size(OLD, link.spans[OLD]).min(blocks.size(NEW, link.spans[NEW])) + 1;
    let weighed: Vec<_> = kept.iter().map(|link| (link.spans[OLD].start, link.spans[NEW].start, weight(link))).gather();
    let mut in_place = heaviest_chain(&weighed).into_iter().peekable();
    for (position, link) in kept.into_iter().enumerate() {
        match in_place.next_if_eq(&position) {
            Some(_) => {}
            None if detect_moves => links.add(link.spans, true),
            None => doubtful.push(link),
        }
    }
    doubtful.iter().for_each(|&link| links.remove(link));
    for link in regrouped(blocks, links).into_iter().filter(|link| !is_sure(link)) {
        links.remove(link);
        doubtful.push(link);
    }
    doubtful
}

/// The moves whose words still stand in their own gap on the other side. Only the breaks between blocks changed, and
/// the same wording happens to occur elsewhere.
fn regrouped(blocks: &Excerpts, links: &Links) -> Vec<Link> {
    let mut found = Vec::new();
    for side in SIDES {
        let all = links.in_order_of(side);
        let mut start = 0;
        for stretch in all.split_inclusive(|link| !link.moved) {
            let (moved, stayed) = stretch.split_at(stretch.partition_point(|link| link.moved));
            let next = stayed.first().map_or(Span::at(links.all(side.other()).end), |link| link.spans[side.other()]);
            let gap = Span::new(std::mem::replace(&mut start, next.end), next.start);
            for run in runs(moved, links) {
                if blocks.recur_in(side, run[0].spans[side].cover(run[run.len() - 1].spans[side]), gap) {
                    found.extend_from_slice(run);
                }
            }
        }
    }
    found
}

/// The links out of order for which a simpler story exists: one end has a close match right where it stands.
fn explained_in_place(blocks: &mut Excerpts, links: &Links) -> Vec<Link> {
    let all = links.in_order_of(OLD);
    let crossing = all.iter().zip(crossing(&all)).filter(|(_, crosses)| *crosses).map(|(&link, _)| link);
    let has_simpler_story = |link: &Link| {
        let mut in_place = Vec::new();
        for side in SIDES.into_iter().filter(|&side| link.spans[side].len() == 1) {
            let own = link.spans[side].start;
            for step in [1, -1] {
                let Some(neighbour) = walk(own, step).find_map(|block| links.holder(side, block)) else { continue };
                let far = neighbour.spans[side.other()];
                let beside = walk(if step > 0 { far.start } else { far.end - 1 }, -step);
                let free = beside.take_while(|&block| links.is_free(side.other(), block));
                in_place.push_all(free.map(|other| (side, facing(side, own, other))));
            }
        }
        let mut pairs = in_place.iter().map(|&(_, pair)| blocks.firsts(pair));
        if pairs.any(|[old, new]| old.term.is_some() && old.term == new.term) {
            return true;
        }
        let overlaps: Vec<_> = in_place.into_iter().map(|(side, pair)| (side, blocks.overlap(pair))).gather();
        if blocks.are_identical(link.spans) {
            return overlaps.iter().any(|&(side, overlap)| overlap.common >= overlap.lens[side].max(MIN_SIZE));
        }
        let best = overlaps.iter().map(|(_, overlap)| overlap.similarity()).max().unwrap_or(0);
        // An edited code sample is as likely a new variant of the old one, and so is a citation.
        blocks.get(OLD, link.spans[OLD].start).sort == Sort::Code
            || blocks.is_citation(OLD, link.spans[OLD])
            || (best >= CLOSE && best + MIN_LEAD > blocks.overlap(link.spans).similarity())
    };
    crossing.filter(has_simpler_story).gather()
}

/// The few blocks after or before this one, nearest first.
pub(super) fn walk(from: usize, step: isize) -> impl Iterator<Item = usize> {
    (1..=MAX_HOLE as isize + 1).map_while(move |count| from.checked_add_signed(count * step))
}

/// For links in old order, whether each is out of order with any other.
fn crossing(links: &[Link]) -> Vec<bool> {
    let (mut highest, mut lowest) = (0, usize::MAX);
    let mut crosses = vec![false; links.len()];
    for (link, crosses) in links.iter().zip(&mut crosses) {
        highest = highest.max(link.spans[NEW].start);
        *crosses = highest > link.spans[NEW].start;
    }
    for (link, crosses) in links.iter().zip(&mut crosses).rev() {
        lowest = lowest.min(link.spans[NEW].start);
        *crosses |= lowest < link.spans[NEW].start;
    }
    crosses
}

/// Cuts a list of links into the stretches that are neighbours on both sides.
pub(super) fn runs<'a>(list: &'a [Link], links: &Links) -> Vec<&'a [Link]> {
    list.chunk_by(|a, b| travel_together(a, b, |side, block| links.is_free(side, block))).gather()
}

pub(super) fn travel_together(a: &Link, b: &Link, is_free: impl Fn(Side, usize) -> bool) -> bool {
    on_both(|side| {
        let (end, start) = (a.spans[side].end, b.spans[side].start);
        (end..=end + MAX_HOLE).contains(&start) && (end..start).all(|block| is_free(side, block))
    })
}

fn is_trusted_run(blocks: &mut Excerpts, links: &Links, run: &[Link]) -> bool {
    let is_of_one_sort = |link: &&Link| {
        let [old, new] = blocks.firsts(link.spans);
        old.sort == new.sort && old.sort != Sort::Markup
    };
    // A heading that matches a line of a table of contents did not move there.
    let run: Vec<_> = run.iter().filter(is_of_one_sort).gather();
    let size: usize = run.iter().map(|link| blocks.size(NEW, link.spans[NEW])).sum();
    let is_code = run.iter().all(|link| blocks.get(OLD, link.spans[OLD].start).sort == Sort::Code);
    if run.iter().any(|link| is_itself(blocks, links, link.spans)) {
        return true;
    }
    if size < if is_code { MIN_CODE_SIZE } else { MIN_SIZE } {
        return false;
    }
    run.len() >= CONVINCING_RUN
        || run.iter().all(|link| blocks.are_identical(link.spans) && is_alone(blocks, link.spans))
        || (!is_code && run.iter().any(|link| is_trusted(blocks, link.spans)))
}

/// Whether a block is unique and untouched, and long enough that it was not just written twice. A row's cells are no
/// phrase, so any row will do but a table's head, which many tables could have.
fn is_itself(blocks: &Excerpts, links: &Links, spans: [Span; 2]) -> bool {
    let old = blocks.get(OLD, spans[OLD].start);
    let least = match old.sort {
        Sort::Code => MIN_CODE_SIZE,
        Sort::Row if old.is_head => MIN_SIZE,
        Sort::Row => 1,
        // Over text that was rewritten, it may well have stayed while something else passed it.
        Sort::Heading if on_either(|side| links.is_free(side, spans[side].end)) => MIN_SIZE,
        _ => MIN_VERBATIM_SIZE,
    };
    old.size >= least && blocks.are_verbatim(spans) && is_alone(blocks, spans)
}

/// Whether the wording alone shows that these are the same excerpt.
pub(super) fn is_trusted(excerpts: &mut Excerpts, spans: [Span; 2]) -> bool {
    let size = excerpts.size(OLD, spans[OLD]).min(excerpts.size(NEW, spans[NEW]));
    if size < MIN_SIZE || excerpts.are_identical(spans) {
        return size >= MIN_SIZE && is_alone(excerpts, spans);
    }
    let similarity = excerpts.overlap(spans).similarity();
    if similarity < if size < SHORT_MOVE && !excerpts.is_for_merge { MIN_SHORT_SIMILARITY } else { MIN_SIMILARITY }
        || boilerplate::is_same_form(excerpts, spans)
    {
        return false;
    }
    let mut rivals = rivals(excerpts, spans);
    if excerpts.is_for_merge {
        // A lookalike that was there before, word for word, is not what this one became.
        let was_there = |at: usize| excerpts.old_keys.contains_key(&excerpts.get(NEW, at).key);
        rivals.retain(|rival| rival[OLD] != spans[OLD] || !was_there(rival[NEW].start));
    }
    let rival = rivals.into_iter().map(|rival| excerpts.overlap(rival).similarity()).max().unwrap_or(0);
    similarity >= rival + if excerpts.is_for_merge { EDITED_LEAD } else { MIN_LEAD }
        || (similarity >= rival + SLIGHT_LEAD && 2 * (100 - similarity) <= 100 - rival)
        || (similarity >= MIN_EDITED_SIMILARITY.max(rival + EDITED_LEAD)
            && boilerplate::slots(excerpts, spans).is_empty())
}

pub(super) fn is_alone(excerpts: &Excerpts, spans: [Span; 2]) -> bool {
    let [old, new] = excerpts.firsts(spans);
    old.is_unique && new.is_unique
}

/// The other pairs that either end could be in, whether or not their excerpts are matched already.
fn rivals(excerpts: &mut Excerpts, spans: [Span; 2]) -> Vec<[Span; 2]> {
    let mut rivals = Vec::new();
    for side in SIDES.into_iter().filter(|&side| spans[side].len() == 1) {
        let is_other = |other| !spans[side.other()].range().contains(&other);
        let others = excerpts.index().candidates(side, spans[side].start, Votes::Equal, RIVALS, &is_other);
        rivals.push_all(others.into_iter().map(|other| facing(side, spans[side].start, other)));
    }
    rivals
}

/// Adds to each move the blocks beside it that are too short or too common to have been trusted alone.
#[inline(never)]
pub(super) fn take_neighbours_along(blocks: &mut Excerpts, links: &mut Links) {
    for link in links.in_new_order().into_iter().filter(|link| link.moved) {
        let after = |spans: [Span; 2]| per_side(|side| spans[side].end);
        let before = |spans: [Span; 2]| per_side(|side| spans[side].start.wrapping_sub(1));
        for next in [&after as &dyn Fn(_) -> _, &before] {
            let [mut old, mut new] = next(link.spans);
            while links.is_free(OLD, old)
                && links.is_free(NEW, new)
                && blocks.get(OLD, old).sort == blocks.get(NEW, new).sort
                && blocks.overlap(single(old, new)).similarity()
                    >= if blocks.get(OLD, old).sort == Sort::Code { 100 - SLIGHT_LEAD } else { CLOSE }
            {
                links.add(single(old, new), true);
                [old, new] = next(single(old, new));
            }
        }
    }
}
