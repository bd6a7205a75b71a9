//! From links and flat offsets to matches, moves and edits in the documents' own offsets.

use super::flat::Flat;
use super::frames::Frames;
use super::links::Link;
use super::style::{Differences, Styles};
use super::{About, Edit, Match, MatchKind, Move, MoveLevel, NEW, OLD, Summary, moves};
use crate::document::Format;
use crate::document::is_verbatim;
use crate::lists::{Gather, PushAll};
use crate::sort::Order;
use crate::span::{Change, SIDES, Side, Slice, Span, per_side};
use crate::text::is_blank;

/// Every match, from links in new order. The block moves are added to `moves`.
pub(super) fn matches(
    flats: &[Flat; 2],
    styles: &mut Styles,
    frames: &Frames,
    links: &[Link],
    changes: &[Vec<Change>],
    moves: &mut Vec<Move>,
) -> Vec<Match> {
    let paired: Vec<_> =
        links.iter().zip(changes).map(|(link, changes)| paired(flats, styles, frames, link, changes)).gather();
    let mut is_free = per_side(|side| vec![true; flats[side].bodies.len()]);
    for link in links {
        SIDES.into_iter().for_each(|side| is_free[side][link.spans[side].range()].fill(false));
    }

    // A deleted block follows the block before it, unless that moved away without it.
    let mut keeps_followers: Vec<_> = links.iter().map(|link| !link.moved).gather();
    let mut first = 0;
    for run in
        links.chunk_by(|a, b| a.moved && b.moved && moves::travel_together(a, b, |side, block| is_free[side][block]))
    {
        let members = first..first + run.len();
        first = members.end;
        if run[0].moved {
            keeps_followers[members.start..members.end - 1].fill(true);
            let [old, new] = per_side(|side| {
                let (doc, blocks) = (flats[side].doc, run[0].spans[side].cover(run[run.len() - 1].spans[side]));
                Span::new(doc.block(blocks.start).body_start, doc.block(blocks.end - 1).span.end)
            });
            let changes = paired.slice(members).iter().flat_map(|member| member.changes.iter().copied()).gather();
            moves.push(Move { level: MoveLevel::Block, old, new, changes });
        }
    }
    moves.order_by(|found| found.new);

    let mut deleted = deleted_after(links, &keeps_followers, &is_free[OLD]).into_iter();
    let mut matches = Vec::with_capacity(flats[NEW].bodies.len());
    let mut paired = paired.into_iter();
    let mut next_new = 0;
    loop {
        matches.push_all(
            deleted.next().into_iter().flatten().map(|old| Match::one_sided(MatchKind::Deleted, old..old + 1, 0..0)),
        );
        let next = paired.next();
        let inserted = next_new..next.as_ref().map_or(flats[NEW].bodies.len(), |next| next.new.start);
        matches.push_all(inserted.map(|new| Match::one_sided(MatchKind::Inserted, 0..0, new..new + 1)));
        let Some(next) = next else { return matches };
        next_new = next.new.end;
        matches.push(next);
    }
}

/// The deleted blocks that come before the first link, and then those after each.
fn deleted_after(links: &[Link], keeps_followers: &[bool], is_free: &[bool]) -> Vec<Vec<usize>> {
    let mut starting_at = vec![None; is_free.len()];
    links.iter().enumerate().for_each(|(index, link)| starting_at[link.spans[OLD].start] = Some(index));
    let mut deleted = vec![Vec::new(); links.len() + 1];
    let (mut slot, mut slot_in_place) = (0, 0);
    for (block, (&link, &is_free)) in starting_at.iter().zip(is_free).enumerate() {
        if let Some(link) = link {
            slot_in_place = if links[link].moved { slot_in_place } else { link + 1 };
            slot = if keeps_followers[link] { link + 1 } else { slot_in_place };
        } else if is_free {
            deleted[slot].push(block);
        }
    }
    deleted
}

fn paired(flats: &[Flat; 2], styles: &mut Styles, frames: &Frames, link: &Link, changes: &[Change]) -> Match {
    let whole = Change::of(|side| flats[side].span_of(link.spans[side]));
    let Differences { restyled, retargeted } =
        styles.differences(whole, changes, link.spans[OLD].len() == link.spans[NEW].len());
    let mut restylings = Vec::new();
    restylings.push_all(frames.difference(link));
    if !restyled.is_empty() {
        restylings.push_all(edits(flats, link.spans, &restyled).iter().map(|place| place.change));
    }
    let restyled = !restylings.is_empty();
    let changes = edits_with(flats, link.spans, changes, retargeted);
    let [old, new] = link.spans;
    let kind = match (old.len(), new.len()) {
        (1, 1) if changes.is_empty() => MatchKind::Unchanged,
        (1, 1) => MatchKind::Edited,
        (1, _) => MatchKind::Split,
        _ => MatchKind::Joined,
    };
    let label = |side: Side| flats[side].doc.block(link.spans[side].start).label.as_deref().unwrap_or("");
    let renumbered = old.len() == new.len()
        && label(OLD) != label(NEW)
        && !label(OLD).split_whitespace().eq(label(NEW).split_whitespace());
    Match { kind, old: old.range(), new: new.range(), moved: link.moved, renumbered, restyled, restylings, changes }
}

/// [`edits`], along with `kept` words that count as edited.
pub(super) fn edits_with(flats: &[Flat; 2], blocks: [Span; 2], changes: &[Change], mut kept: Vec<Change>) -> Vec<Edit> {
    if kept.is_empty() {
        return edits(flats, blocks, changes);
    }
    kept.extend(changes);
    kept.order_by(|change| (change.old, change.new));
    kept.dedup_by(|next, last| last.old.overlaps(next.old).then(|| *last = last.cover(*next)).is_some());
    edits(flats, blocks, &kept)
}

/// Changes within these blocks, in document offsets. One that runs over the end of a block is cut there, so that it
/// leaves the next one's label out.
fn edits(flats: &[Flat; 2], blocks: [Span; 2], changes: &[Change]) -> Vec<Edit> {
    let mut edits = Vec::with_capacity(changes.len());
    for change in changes {
        let (mut old, mut new) =
            (parts(&flats[OLD], blocks[OLD], change.old), parts(&flats[NEW], blocks[NEW], change.new));
        let mut last = Change::default();
        while let next @ ((Some(_), _) | (_, Some(_))) = (old.next(), new.next()) {
            last =
                Change { old: next.0.unwrap_or(Span::at(last.old.end)), new: next.1.unwrap_or(Span::at(last.new.end)) };
            edits.push(Edit { change: last, about: About::Wording });
        }
        let is_spacing = is_blank(&flats[OLD].text[change.old]) && is_blank(&flats[NEW].text[change.new]);
        if is_spacing {
            widen_spacing(flats, blocks, &mut edits);
        }
    }
    edits
}

/// Makes the last edit all the white space between two words. A line break in Markdown is also the two spaces or the
/// backslash before it, and rejecting it must take those too.
#[inline(never)]
fn widen_spacing(flats: &[Flat; 2], blocks: [Span; 2], edits: &mut [Edit]) {
    let [before @ .., last] = edits else { return };
    let is_prose = |side: Side| !is_verbatim(flats[side].doc, flats[side].doc.block(blocks[side].start));
    if flats[OLD].doc.format == Format::Markdown && is_prose(OLD) && is_prose(NEW) {
        last.change = Change::of(|side| {
            let (text, span) = (flats[side].doc.text.as_str(), last.change.on(side));
            let head = text.slice(..span.start).trim_end_matches(' ');
            let head = head.strip_suffix('\\').filter(|_| text[span].starts_with(['\n', '\r'])).unwrap_or(head);
            let done = before.last().map_or(0, |edit| edit.change.on(side).end);
            Span::new(head.len().max(done), text.len() - text.slice(span.end..).trim_start().len())
        });
    }
}

/// What a flat span covers of each block. An empty span gives one empty part.
fn parts<'a>(flat: &'a Flat, blocks: Span, span: Span) -> impl Iterator<Item = Span> + 'a {
    let is_before = |body: &Span| body.end < span.start || (body.end == span.start && !span.is_empty());
    let first = blocks.start + flat.bodies.slice(blocks.start..blocks.end - 1).partition_point(is_before);
    let touched = (first..blocks.end).take_while(move |&block| block == first || flat.body(block).start < span.end);
    touched.map(move |block| flat.original(block, span.within(flat.body(block))))
}

pub(super) fn summary(matches: &[Match], moves: &[Move]) -> Summary {
    let mut summary = Summary { moved: moves.len(), ..Summary::default() };
    for found in matches {
        match found.kind {
            MatchKind::Unchanged => {}
            MatchKind::Edited => summary.edited += 1,
            MatchKind::Inserted => summary.inserted += 1,
            MatchKind::Deleted => summary.deleted += 1,
            MatchKind::Split => summary.split += 1,
            MatchKind::Joined => summary.joined += 1,
        }
        summary.renumbered += usize::from(found.renumbered);
        summary.restyled += usize::from(found.restyled);
    }
    summary
}
