//! What is unchanged and what moved in two versions of a container. All else is deleted or inserted.

use super::Writer;
use super::counterparts::{Counterpart, Counterparts, Move, Place};
use super::pairing::{self, Candidate, digest_of};
use super::unchanged::{self, Unchanged, push, touching};
use super::within::Versions;
use crate::docx::walk::{Container, Item, Kind, extent_of};
use crate::lists::{Gather, PushAll};
use crate::sort::Order;
use crate::span::{Change, NEW, OLD, SIDES, Slice, Span, on_both, on_either, per_side};
use crate::text::hash;

const LAST_SECTION_BREAK: &str = "Only one document ends with a section break. Word cannot remove a last paragraph, \
    so accepting or rejecting may leave an empty one.";

#[derive(Debug, Default)]
pub(super) struct Plan {
    pub in_place: Vec<Unchanged>,
    /// For each move, the text that is the same at both its ends. Never empty.
    pub moves: Vec<Vec<Unchanged>>,
}

/// Pairs of ranges of items, in order, with their move unless they are in place.
type Pairing = (Option<Move>, Vec<Change>);

impl<'a> Writer<'a> {
    pub(super) fn plan(&mut self, containers: [&'a Container<'a>; 2]) -> Plan {
        if containers.iter().any(|container| container.items.is_empty()) {
            return Plan::default();
        }
        let mut versions = Versions::new(containers, self.counterparts, self.equivalence);
        let mut candidates = containers
            .map(|container| -> Vec<_> { container.items.iter().map(|item| candidate(container, item)).gather() });

        let mut moves = moved_sentences(&mut versions);
        let mut groups = paired_paragraphs(containers, self.counterparts);
        let (own_move, known) = take_staying(containers, &mut groups);
        for group in groups {
            moves.push((None, self.moved_paragraphs(containers, &versions, &mut candidates, group)));
        }

        let everything = Change::new(0..candidates[OLD].len(), 0..candidates[NEW].len());
        let pairs = pairing::complete([&candidates[OLD], &candidates[NEW]], known, everything, self.counterparts);
        let mut in_place = self.unchanged(containers, &versions, &pairs, own_move);
        let mut redirected = self.bookmarks.redirected_fields(containers[OLD]);
        for same in moves.iter_mut().map(|moved| &mut moved.1).chain([&mut in_place]) {
            unchanged::remove(same, OLD, &mut redirected);
        }
        self.finish_in_place(containers, &mut in_place);

        let finished =
            moves.into_iter().filter_map(|(sentence, same)| finish_move(containers, &in_place, sentence, same));
        Plan { moves: finished.gather(), in_place }
    }

    /// What is the same at both ends of a move of paragraphs. Nothing within either end may be paired again.
    fn moved_paragraphs(
        &mut self,
        containers: [&'a Container<'a>; 2],
        versions: &Versions,
        candidates: &mut [Vec<Candidate>; 2],
        (moved, known): Pairing,
    ) -> Vec<Unchanged> {
        let bounds = known[0].cover(known[known.len() - 1]);
        let pairs = pairing::by_place([&candidates[OLD], &candidates[NEW]], known, bounds);
        candidates[OLD][bounds.old.range()].iter_mut().for_each(|candidate| candidate.class = None);
        candidates[NEW][bounds.new.range()].iter_mut().for_each(|candidate| candidate.class = None);
        self.unchanged(containers, versions, &pairs, moved)
    }

    /// Cuts what stays in place down to what Word can write.
    fn finish_in_place(&mut self, containers: [&Container; 2], in_place: &mut Vec<Unchanged>) {
        // Pairing the last marks gives up other pairs, which may leave a field with one end, so it must come first.
        // But an unsound field is given up with its whole paragraphs, perhaps the last one, so it must also come last.
        unchanged::pair_last_marks(containers, in_place);
        unchanged::make_sound(containers, in_place);
        unchanged::pair_last_marks(containers, in_place);
        if containers[OLD].last_mark().zip(containers[NEW].last_mark()).is_some_and(|(old, new)| old.key != new.key) {
            self.warn(LAST_SECTION_BREAK);
        }
    }

    /// What each pair of ranges of items has in common. Their last marks are one.
    fn unchanged(
        &mut self,
        containers: [&'a Container<'a>; 2],
        versions: &Versions,
        pairs: &[Change],
        moved: Option<Move>,
    ) -> Vec<Unchanged> {
        let mut all = Vec::new();
        for pair in pairs {
            let items = [containers[OLD].items.slice(pair.old.range()), containers[NEW].items.slice(pair.new.range())];
            let lasts = per_side(|side| containers[side].atom(items[side][items[side].len() - 1].atom));
            let bounds = per_side(|side| Span::new(items[side][0].span.start, lasts[side].span.start));
            versions.unchanged(bounds, moved, &mut all);
            if lasts[OLD].key == lasts[NEW].key {
                push(&mut all, Unchanged::same(lasts.map(|last| last.span)));
            }
            if lasts[OLD].kind == Kind::Mark {
                self.importer.pair_lists(lasts[OLD].element, lasts[NEW].element);
            }
        }
        all
    }
}

/// Each moved sentence's two ends, and what is the same at both. From then on, `versions` pairs nothing in them by
/// place.
fn moved_sentences(versions: &mut Versions) -> Vec<(Option<[Span; 2]>, Vec<Unchanged>)> {
    let mut moves = Vec::new();
    for (moved, bounds) in versions.sentences() {
        let mut same = Vec::new();
        versions.unchanged(bounds, Some(moved), &mut same);
        moves.push((Some(bounds), same));
    }
    for side in SIDES {
        versions.moved_sentences[side].push_all(moves.iter().filter_map(|(bounds, _)| Some((*bounds)?[side])));
        versions.moved_sentences[side].order_by(|&span| span);
    }
    moves
}

/// Takes out the group that stays in place. A note or a header that moved as a whole has not moved within itself.
fn take_staying(containers: [&Container; 2], groups: &mut Vec<Pairing>) -> Pairing {
    let has_table = |container: &&Container| container.items.iter().any(|item| container.table(item).is_some());
    let is_all_one = groups.len() == 1 && !containers.iter().any(has_table);
    let stays = groups.first().is_some_and(|group| group.0.is_none() || is_all_one);
    if stays { groups.remove(0) } else { Pairing::default() }
}

/// The paragraphs that the change set pairs, as ranges of items in order: first those in place, then those of each
/// move. Paragraphs that share a partner, as the halves of a split do, are in one range.
fn paired_paragraphs(containers: [&Container; 2], found: &Counterparts) -> Vec<Pairing> {
    let places = containers.map(|container| {
        let place = |(index, item): (usize, &Item)| {
            let doc = container.paragraph(item)?.in_doc.get().filter(|span| !span.is_empty())?;
            Some(Place { doc, own: Span::new(index, index + 1) })
        };
        container.items.iter().enumerate().filter_map(place).gather()
    });
    let mut links = Vec::new();
    let is_of_blocks = |counterpart: &&Counterpart| counterpart.moved.is_none_or(|moved| !moved.is_sentence);
    found.join(&places, is_of_blocks, &mut |[old, new], counterpart| {
        links.push((counterpart.moved, Change { old: old.own, new: new.own }));
    });
    links.order_by(|link| link.0);

    let ranges = |links: &[(Option<Move>, Change)]| {
        let mut pairs: Vec<Change> = Vec::new();
        for &(_, mut pair) in links {
            while let Some(last) = pairs.pop_if(|last| last.old.end > pair.old.start || last.new.end > pair.new.start) {
                pair = pair.cover(last);
            }
            pairs.push(pair);
        }
        (links[0].0, pairs)
    };
    links.chunk_by(|a, b| a.0 == b.0).map(ranges).gather()
}

fn candidate(container: &Container, item: &Item) -> Candidate {
    let last = container.atom(item.atom);
    let (span, digest) = (item.span, hash(container.content[item.span].as_bytes()));
    let candidate = Candidate { span, digest, class: Some(last.key), ..Candidate::default() };
    if let Some(paragraph) = container.paragraph(item) {
        let inside = extent_of(paragraph.boxes.iter().map(|text_box| &text_box.container));
        Candidate {
            class: Some(0),
            is_compared: paragraph.in_doc.get().is_some(),
            is_empty: span == last.span,
            inside,
            ..candidate
        }
    } else if let Some(table) = container.table(item) {
        // Tables with no text are all alike, so that one with a changed cell is not replaced whole.
        let inside = extent_of(table.cells());
        Candidate { digest: inside.map_or(0, |_| digest_of(table.cells())), inside, ..candidate }
    } else {
        Candidate { other_end: last.other_end.map(|index| container.atom(index).span.start), ..candidate }
    }
}

/// What Word can write of a move. None if that is nothing, and then it is a deletion and an insertion.
fn finish_move(
    containers: [&Container; 2],
    in_place: &[Unchanged],
    sentence: Option<[Span; 2]>,
    mut same: Vec<Unchanged>,
) -> Option<Vec<Unchanged>> {
    let stays = |spans: [Span; 2]| on_either(|side| touching(in_place, side, spans[side]).is_some());
    // A sentence takes a space along if it has one on the same side at both ends, so that the move can be rejected
    // alone.
    if let Some(bounds) = sentence {
        let is_free_space = |spans: &[Span; 2]| {
            on_both(|side| containers[side].content.get(spans[side].range()) == Some(" ")) && !stays(*spans)
        };
        let after = bounds.map(|span| Span::new(span.end, span.end + 1));
        let before = bounds.map(|span| Span::new(span.start.saturating_sub(1), span.start));
        if is_free_space(&after) {
            push(&mut same, Unchanged::same(after));
        } else if is_free_space(&before) {
            same.insert(0, Unchanged::same(before));
        }
    }
    same.retain(|stretch| !stretch.is_ignored);
    for side in SIDES {
        unchanged::remove(&mut same, side, containers[side].last_mark().map(|mark| mark.span).as_mut_slice());
    }
    unchanged::make_sound(containers, &mut same);
    (!same.is_empty() && !same.iter().any(|stretch| stays(stretch.spans))).then_some(same)
}
