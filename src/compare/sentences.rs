//! Sentences that moved, found among the deletions and insertions that the blocks leave.

use super::edits::Editor;
use super::excerpts::{Excerpts, Sort};
use super::flat::Flat;
use super::links::{Link, Links, single};
use super::style::{Differences, Styles};
use super::{Edit, Move, MoveLevel, NEW, OLD, moves, openings, pairs, report};
use crate::lists::{Gather, PushAll};
use crate::span::{Change, SIDES, Side, Slice, Span, on_both, per_side};
use crate::text::{sentence_len, trimmed};

/// A sentence is loose if changes cover this much of it, in percent. The rest was matched by chance.
const MIN_CHANGED: usize = 60;

/// A sentence has no neighbours to vouch for it, so it needs more similarity than a block.
const MIN_SIMILARITY: usize = 80;

/// And more again in a deleted or inserted block, where the excerpt around it may be the same one rewritten.
const MIN_UNPAIRED_SIMILARITY: usize = 90;

/// A sentence stayed in its place in a block if no more kept text than this, in bytes, changed sides with it.
const MAX_PASSED: usize = 24;

/// No sentence of enough words for a move is shorter, in bytes.
const MIN_LEN: usize = 3 * openings::MIN_SIZE;

#[derive(Clone, Copy)]
struct Sentence {
    span: Span,
    block: usize,
    link: Option<usize>,
    /// The nearest links before and after its block's own.
    neighbours: [Option<usize>; 2],
    /// How much text that stayed in place, in old bytes, is in the links before it.
    stayed_before: usize,
}

/// The moves. The changes of the links that they leave or enter are redone, so that each lies inside one.
pub(super) fn moved(
    flats: &[Flat; 2],
    blocks: &mut Excerpts,
    links: &[Link],
    changes: &mut [Vec<Change>],
    editor: &mut Editor,
    styles: &mut Styles,
) -> Vec<Move> {
    let departures = sentences(flats, OLD, links, changes, true);
    if departures.is_empty() {
        Vec::new()
    } else {
        find_arrivals(departures, flats, blocks, links, changes, editor, styles)
    }
}

#[inline(never)]
fn find_arrivals(
    departures: Vec<Sentence>,
    flats: &[Flat; 2],
    blocks: &mut Excerpts,
    links: &[Link],
    changes: &mut [Vec<Change>],
    editor: &mut Editor,
    styles: &mut Styles,
) -> Vec<Move> {
    let of_side = |side, loose| sentences(flats, side, links, changes, loose);
    let sentences = [departures, of_side(NEW, true)];
    let mut excerpts = blocks.like();
    let enter = |excerpts: &mut Excerpts, sentences: &[Vec<Sentence>; 2]| {
        for side in SIDES {
            sentences[side]
                .iter()
                .for_each(|sentence| excerpts.push(side, &flats[side].text[sentence.span], Sort::Prose, None));
        }
        excerpts.finish();
    };
    enter(&mut excerpts, &sentences);
    let mut found = Links::new(&excerpts);
    pairs::identical(&excerpts, &mut found);
    pairs::similar(&mut excerpts, &mut found);

    let ends = |link: &Link| per_side(|side| sentences[side][link.spans[side].start]);
    let mut found = found.in_new_order();
    found.retain(|link| {
        let [from, to] = ends(link);
        // Two blocks this alike were judged as a whole, and found not to be a move.
        let mut were_judged = || blocks.overlap(single(from.block, to.block)).similarity() >= moves::MIN_SIMILARITY;
        // An address or a title has no closing mark.
        let is_whole = |side: Side, sentence: Sentence| {
            !flats[side].text[sentence.span].ends_with(|c: char| c.is_alphanumeric() || c == '>')
        };
        // The tail of a list's sentence is a block of its own, and such provisos recur.
        let is_tail = |side: Side, sentence: Sentence| flats[side].text[sentence.span].starts_with(char::is_lowercase);
        !(is_tail(OLD, from) && is_tail(NEW, to) && from.span.start == flats[OLD].body(from.block).start)
            && (is_whole(OLD, from) || is_whole(NEW, to))
            && passed_something(from, to, flats, links, changes)
            && !(from.link.is_none() && to.link.is_none() && were_judged())
            && excerpts.overlap(link.spans).similarity()
                >= if from.link.and(to.link).is_some() { MIN_SIMILARITY } else { MIN_UNPAIRED_SIMILARITY }
    });
    if !found.is_empty() {
        // The sentences that stayed are the rivals that give boilerplate away.
        enter(&mut excerpts, &per_side(|side| of_side(side, false)));
        found.retain(|link| {
            // To a merge, a sentence that is identical and unique is itself, with no need of other evidence.
            let is_itself = excerpts.is_for_merge && moves::is_alone(&excerpts, link.spans);
            (excerpts.are_verbatim(link.spans) && (is_itself || crossed_break(ends(link), flats, links, changes)))
                || moves::is_trusted(&mut excerpts, link.spans)
        });
    }

    let (mut result, mut departed) = (Vec::new(), vec![Vec::new(); links.len()]);
    let follows = |a: &Link, b: &Link| {
        on_both(|side| {
            ends(a)[side].span.end.abs_diff(ends(b)[side].span.start) <= 1 && ends(a)[side].block == ends(b)[side].block
        })
    };
    for run in found.chunk_by(follows) {
        let (first, last) = (ends(&run[0]), ends(&run[run.len() - 1]));
        let spans = per_side(|side| first[side].span.cover(last[side].span));
        for side in SIDES {
            if let Some(link) = first[side].link {
                departed[link].push((side, spans[side]));
            }
        }
        let blocks = single(first[OLD].block, first[NEW].block);
        let [old, new] = per_side(|side| flats[side].original(first[side].block, spans[side]));
        let changes = editor.of_words(spans, &[], Some(blocks));
        // No match holds both ends of the move, so words with other marks are among its edits.
        let Differences { mut restyled, retargeted } =
            styles.differences(Change::of(|side| spans[side]), &changes, true);
        restyled.extend(&retargeted);
        let mut changes = report::edits_with(flats, blocks, &changes, restyled);
        // The place of words added at the very end would lie past the space that follows the sentence.
        if let Some(Edit { change, .. }) = changes.last_mut() {
            *change = Change { old: change.old.within(old), new: change.new.within(new) };
        }
        result.push(Move { level: MoveLevel::Sentence, old, new, changes });
    }
    for (link, departed) in departed.iter().enumerate().filter(|(_, departed)| !departed.is_empty()) {
        changes[link] = editor.of_link(&links[link], departed);
    }
    result
}

/// Whether the sentence left the end of one block for the start of the next, or the other way. Its place vouches for it.
fn crossed_break([from, to]: [Sentence; 2], flats: &[Flat; 2], links: &[Link], changes: &[Vec<Change>]) -> bool {
    let [old, new] = per_side(|side| kept(side, [from, to][side], flats, links, changes));
    (0..2).any(|way| to.link.is_some() && from.neighbours[way] == to.link && old[way].max(new[1 - way]) <= MAX_PASSED)
}

/// The kept text of a sentence's link that is before it and after it.
fn kept(side: Side, sentence: Sentence, flats: &[Flat; 2], links: &[Link], changes: &[Vec<Change>]) -> [usize; 2] {
    let Some(link) = sentence.link else { return [0, 0] };
    let whole = flats[side].span_of(links[link].spans[side]);
    [Span::new(whole.start, sentence.span.start), Span::new(sentence.span.end, whole.end)]
        .map(|part| part.len() - changed_len(&changes[link], side, part))
}

/// Whether the sentence is somewhere else, and not just in a block that was otherwise rewritten around it.
fn passed_something(from: Sentence, to: Sentence, flats: &[Flat; 2], links: &[Link], changes: &[Vec<Change>]) -> bool {
    let kept = |side, sentence| kept(side, sentence, flats, links, changes);
    if from.link.is_some() && to.link.is_some() {
        return from.link != to.link || kept(OLD, from)[0].abs_diff(kept(NEW, to)[0]) > MAX_PASSED;
    }
    // At the edge of a link it is as good as in the gap beside it.
    let [old_gap, new_gap] = per_side(|side| {
        let sentence = [from, to][side];
        let [before, after] = sentence.neighbours;
        match kept(side, sentence).map(|kept| kept <= MAX_PASSED) {
            _ if sentence.link.is_none() => Some([before, after]),
            [true, _] => Some([before, sentence.link]),
            [_, true] => Some([sentence.link, after]),
            _ => None,
        }
    });
    let is_same_gap = old_gap.zip(new_gap).is_some_and(|(old, new)| old[0] == new[0] || old[1] == new[1]);
    // As with blocks, what is lighter is what moved.
    let outweighs =
        from.link.is_none() && to.link.is_none() && from.stayed_before.abs_diff(to.stayed_before) < from.span.len();
    !is_same_gap && !outweighs
}

fn changed_len(changes: &[Change], side: Side, span: Span) -> usize {
    let own = |change: &Change| change.on(side);
    let near = &changes[changes.partition_point(|change| own(change).end <= span.start)..];
    let inside = near.iter().map(own).take_while(|change| change.start < span.end);
    inside.map(|change| change.end.min(span.end) - change.start.max(span.start)).sum()
}

/// The sentences of prose that are loose, or those that are not.
fn sentences(flats: &[Flat; 2], side: Side, links: &[Link], changes: &[Vec<Change>], loose: bool) -> Vec<Sentence> {
    let flat = &flats[side];
    let mut holders = vec![None; flat.bodies.len()];
    links.iter().enumerate().for_each(|(index, link)| holders[link.spans[side].range()].fill(Some(index)));

    let mut in_order: Vec<_> = holders.iter().flatten().copied().gather();
    in_order.dedup();

    let (mut sentences, mut passed, mut stayed_before) = (Vec::new(), 0, 0);
    for (block, (&body, &link)) in flat.bodies.iter().zip(&holders).enumerate() {
        let changed = |span: Span| link.map_or(span.len(), |link| changed_len(&changes[link], side, span));
        if Sort::from(flat.doc.block(block).kind) == Sort::Prose && !(loose && changed(body) < MIN_LEN) {
            let is_loose = |span: &Span| changed(*span) >= MIN_LEN.max(MIN_CHANGED * span.len() / 100);
            let wanted = split(&flat.text, body).filter(|span| is_loose(span) == loose);
            let neighbours = [in_order.slice(..passed).last(), in_order.get(passed + usize::from(link.is_some()))]
                .map(Option::<&_>::copied);
            sentences.push_all(wanted.map(|span| Sentence { span, block, link, neighbours, stayed_before }));
        }
        if let Some(ended) = link.map(|link| links[link]).filter(|link| link.spans[side].end == block + 1) {
            passed += 1;
            stayed_before += if ended.moved { 0 } else { flats[OLD].span_of(ended.spans[OLD]).len() };
        }
    }
    sentences
}

fn split(text: &str, body: Span) -> impl Iterator<Item = Span> {
    let mut start = body.start;
    std::iter::from_fn(move || {
        let end = (start < body.end).then(|| start + sentence_len(&text[Span::new(start, body.end)]))?;
        Some(trimmed(text, Span::new(std::mem::replace(&mut start, end), end)))
    })
}
