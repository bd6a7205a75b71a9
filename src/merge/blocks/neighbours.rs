//! Blocks that belong to their neighbours, where the other side took those away or changed them.

use super::disputes::{CONTENT, Disputes, PLACE};
use super::identity::Nodes;
use super::twins::Twin;
use crate::document::BlockKind;
use crate::lists::{Gather, PushAll};
use crate::merge::code::{bullet, is_prefix, last_mark, leading_marks, opener};
use crate::merge::likeness::common;
use crate::merge::sides::{BASE, MergeSide, VersionId};
use crate::span::{Slice, Span};
use crate::text::has_digit;
use std::iter::successors;

/// How many blocks away a twin's lead is looked for.
const NEAR: usize = 16;
/// In nodes. Those further away are merged, and not made part of the decision.
const MAX_REORDERED: usize = 200;
/// A side that took out more blank lines than this has changed the layout.
const MAX_CLOSED_GAPS: usize = 2;

/// Nodes that a side added or moved, from `first` to `last`.
#[derive(Clone, Copy)]
pub(super) struct Arrival<'a> {
    pub nodes: &'a Nodes,
    pub side: MergeSide,
    pub first: usize,
    pub last: usize,
    /// The gaps of the base that they could stand in.
    pub gaps: Span,
    /// They go along with a node that the other side moved.
    pub is_led: bool,
}

type Rule = fn(&Arrival, &mut Disputes);

/// Every one of them applies.
const RULES: [Rule; 9] = [
    amid_deleted,
    after_departed_passage,
    under_changed_block,
    after_moved_line,
    in_restyled_list,
    after_dissolved_list,
    in_rewritten_lines,
    in_other_syntax,
    above_departed_block,
];

pub(super) fn doubt_neighbours(arrival: &Arrival, disputes: &mut Disputes) {
    RULES.iter().for_each(|rule| rule(arrival, disputes));
}

impl Arrival<'_> {
    fn is_new(&self) -> bool {
        self.first >= self.nodes.in_base
    }

    /// A row, an item or a heading makes sense without what is above it.
    fn stands_alone(&self) -> bool {
        matches!(self.nodes.block(self.first, self.side).kind, BlockKind::Row | BlockKind::Item | BlockKind::Heading)
    }

    /// The base's node above. Before the first, it is a number that no node has.
    fn above(&self) -> usize {
        self.gaps.start.wrapping_sub(1)
    }

    /// Whether the other side deleted a node of the base.
    fn is_gone(&self, node: usize) -> bool {
        node < self.nodes.in_base && !self.nodes.is_in(node, self.side.other())
    }

    /// Whether it deleted or moved it.
    fn has_left(&self, node: usize) -> bool {
        node < self.nodes.in_base && !self.nodes.stays(node, self.side.other())
    }
}

/// A paragraph that is added amid deleted ones was added to deleted text.
fn amid_deleted(arrival: &Arrival, disputes: &mut Disputes) {
    let Arrival { first, gaps, .. } = *arrival;
    if gaps.is_empty() && arrival.is_gone(gaps.end) && arrival.is_gone(arrival.above()) && !arrival.stands_alone() {
        disputes.add(&[first, arrival.above(), gaps.end], PLACE);
    }
}

/// One that is added after two blocks that left may be the end of their passage, whether or not that has a heading.
fn after_departed_passage(arrival: &Arrival, disputes: &mut Disputes) {
    let Arrival { nodes, side, first, gaps, is_led, .. } = *arrival;
    let (above, further) = (arrival.above(), gaps.start.wrapping_sub(2));
    // After two blocks that were only written anew, as by a translator, it is in its place.
    let is_rewritten = || {
        let added_above = |node: usize| nodes.beside(node, side.other(), false).filter(|&above| above >= nodes.in_base);
        let is_followed = gaps.end < nodes.in_base && nodes.stays(gaps.end, side.other());
        arrival.is_gone(above) && is_followed && added_above(gaps.end).and_then(added_above).is_some()
    };
    if arrival.is_new()
        && !arrival.stands_alone()
        && !is_led
        && arrival.has_left(above)
        && arrival.has_left(further)
        && !is_rewritten()
    {
        disputes.add(&[first, above, further], PLACE);
    }
}

/// One that is indented under another, as a note's second paragraph is, or that follows its colon, belongs to that.
fn under_changed_block(arrival: &Arrival, disputes: &mut Disputes) {
    let (Arrival { nodes, side, first, gaps, is_led, .. }, above) = (*arrival, arrival.above());
    let is_item = |side: MergeSide| nodes.block(above, side).kind == BlockKind::Item;
    let is_changed = || arrival.has_left(above) || (is_item(side) && !is_item(side.other()));
    let is_under = || {
        nodes.indent(first, side) > nodes.indent(above, side)
            || nodes.version(side).is_lead_in(nodes.blocks(above, side).start)
    };
    // So does a caption, a warning or a command that is set off from the text above it. A second warning is not.
    let opening = |node: usize| nodes.text(side).as_bytes().get(nodes.block(node, side).span.start);

    let is_set_off = || {
        arrival.is_new()
            && nodes.block(above, side).kind == BlockKind::Paragraph
            && !arrival.stands_alone()
            && opening(first).is_some_and(|mark| b">*_`".contains(mark))
            && opening(first) != opening(above)
    };
    if gaps.start > 0 && !is_led && (is_under() || is_set_off()) && is_changed() {
        disputes.add(&[first, above], PLACE);
    }
}

/// `notify()` was added after `save()`, which the other side took to another branch. Either place could be meant.
fn after_moved_line(arrival: &Arrival, disputes: &mut Disputes) {
    let (Arrival { nodes, side, first, gaps, is_led, .. }, above) = (*arrival, arrival.above());
    let is_code = |node: usize| nodes.block(node, side).kind == BlockKind::Code;
    let has_moved_out =
        || nodes.is_moved(above, side.other()) && nodes.parent(above, side.other()) != nodes.parent(above, side);
    if gaps.start > 0 && arrival.is_new() && !is_led && is_code(first) && is_code(above) && has_moved_out() {
        disputes.add(&[first, above], PLACE);
    }
}

/// One more among lines that became a list, or stopped being one, would have no marker or the only one.
fn in_restyled_list(arrival: &Arrival, disputes: &mut Disputes) {
    let Arrival { nodes, side, first, last, .. } = *arrival;
    if !arrival.is_new() {
        return;
    }
    let style = |node: usize, version: VersionId| {
        let block = nodes.block(node, version);
        // `(a)`, `a)`, `1.` and `**1.**` all differ.
        let frame = nodes.text(version).as_bytes().slice(block.frame().range());
        let marks = |label: &String| {
            let has = [b'*', b'(', b')'].map(|mark| frame.contains(&mark));
            (has, has_digit(label))
        };
        (block.kind == BlockKind::Item, block.label.as_ref().map(marks))
    };
    let own = style(first, side.into());
    let was_alike = |&node: &usize| nodes.is_in(node, BASE) && nodes.is_in_both(node) && style(node, BASE) == own;
    let [above, below] =
        [(first, false), (last, true)].map(|(end, is_after)| nodes.beside(end, side, is_after).filter(was_alike));
    let is_restyled = |node: usize| {
        style(node, side.into()) == own && !(nodes.is_in_both(node) && style(node, side.other().into()) == own)
    };
    let is_listed = own.0 || nodes.is_tight(first, side);
    if above.or(below).is_some_and(is_restyled) && (is_listed || above.and(below).is_some_and(is_restyled)) {
        // Either choice must give a list of one style.
        for (start, is_after) in [(first, false), (first, true), (last, true)] {
            let list =
                successors(Some(start), |&node| nodes.beside(node, side, is_after).filter(|&next| is_restyled(next)));
            disputes.add(&list.take(MAX_REORDERED).chain([first]).gather(), CONTENT);
        }
    }
}

/// An item was added to a list that the other side ran into a sentence: "Bring: - water - a bag" became "Bring water and a bag."
fn after_dissolved_list(arrival: &Arrival, disputes: &mut Disputes) {
    let Arrival { nodes, side, first, gaps, .. } = *arrival;
    let Some(kept) = (0..gaps.start).rev().take(MAX_REORDERED).find(|&node| !arrival.is_gone(node)) else { return };
    let is_item = |side: MergeSide, block: usize| {
        nodes.version(side).doc.blocks.get(block).is_some_and(|block| block.kind == BlockKind::Item)
    };
    let (start, end) = (nodes.blocks(first, side).start, nodes.blocks(kept, side.other()).end);
    if arrival.is_new()
        && (is_item(side, start) && is_item(side, start - 1))
        && !(is_item(side.other(), end - 1) || is_item(side.other(), end))
        && nodes.key(kept, side.other()) != nodes.key(kept, BASE)
    {
        disputes.add_whole(&(kept..gaps.start).chain([first]).gather());
    }
}

/// A new block has no place between two that the other side joined, nor in code that it commented out, indented
/// afresh or put into another language.
fn in_rewritten_lines(arrival: &Arrival, disputes: &mut Disputes) {
    let Arrival { nodes, side, first, gaps, .. } = *arrival;
    let is_code = |&node: &usize| node < nodes.in_base && nodes.block(node, BASE).kind == BlockKind::Code;
    let [above, below] = [arrival.above(), gaps.end];
    if !arrival.is_new() || above >= nodes.in_base || below >= nodes.in_base {
        return;
    }
    let is_edited =
        |node: usize| nodes.is_in(node, side.other()) && nodes.key(node, side.other()) != nodes.key(node, BASE);
    let took_in = |node: usize, gone: usize| {
        let words = nodes.words(gone, BASE);
        is_edited(node)
            && !nodes.is_in(gone, side.other())
            && common(&words, &nodes.words(node, side.other())) == words.len()
    };
    if took_in(above, below) || took_in(below, above) {
        disputes.add(&[first, above, below], CONTENT);
        return;
    } else if !is_code(&above) || !is_code(&below) {
        return;
    }
    let fence = successors(Some(above), |&node| nodes.parent(node, BASE).filter(is_code)).last().unwrap_or(above);
    let line = |node: usize| &nodes.text(side.other())[nodes.block(node, side.other()).span];
    let mut upwards =
        successors(nodes.is_in(above, side.other()).then_some(above), |&node| nodes.beside(node, side.other(), false))
            .take(NEAR);
    let opening =
        upwards.find(|&node| line(node).contains('*')).filter(|&node| node >= nodes.in_base && line(node) == "/*");
    let is_reindented = nodes.stays(below, side.other())
        && nodes.parent(below, side.other()) == Some(above)
        && nodes.indent(below, side.other()) != nodes.indent(below, BASE)
        && nodes.indent(below, side) == nodes.indent(below, BASE);
    if let Some(opening) = opening {
        disputes.add(&[first, opening], PLACE);
    } else if is_reindented || (fence != above && is_edited(fence) && is_edited(above)) {
        let lines = (fence..nodes.in_base).take(MAX_REORDERED).take_while(is_code);
        disputes.add(&lines.chain([first]).gather(), CONTENT);
    }
}

/// A new line of code is written like those around it. If the other side changed their syntax, it no longer fits: `- b`
/// between `a: 1` and `c: 3`, a file in a drawn tree that went one deeper, or anything under a `cache:` that became `cache: no`.
fn in_other_syntax(arrival: &Arrival, disputes: &mut Disputes) {
    let Arrival { nodes, side, first, last, gaps, .. } = *arrival;
    let is_code = |&node: &usize| nodes.block(node, side).kind == BlockKind::Code;
    if !arrival.is_new() || !is_code(&first) {
        return;
    }
    let is_old_code = |&node: &usize| node < nodes.in_base && nodes.is_in_both(node) && is_code(&node);
    let line = |node: usize, side: MergeSide| &nodes.text(side)[nodes.block(node, side).span];
    let has_changed = |marks: fn(&str) -> &str, node: usize| {
        let was = &nodes.text(BASE)[nodes.block(node, BASE).span];
        marks(was) == marks(line(node, side)) && marks(was) != marks(line(node, side.other()))
    };
    let parent = nodes.parent(first, side).filter(is_old_code);
    if let Some(parent) = parent.filter(|&parent| has_changed(opener, parent)) {
        disputes.add_whole(&[first, parent]);
    }
    // One line may have been commented out, or end otherwise, for reasons of its own.
    for (marks, least) in [(bullet as fn(&str) -> &str, 1), (leading_marks, 2), (last_mark, 2)] {
        let is_alike = |&old: &usize| [first, last].iter().any(|&new| marks(line(old, side)) == marks(line(new, side)));
        let around = [arrival.above(), gaps.end].into_iter().filter(|&old| Some(old) != parent);
        let mut alike: Vec<_> = around.filter(is_old_code).filter(is_alike).gather();
        if alike.len() >= least && alike.iter().all(|&old| has_changed(marks, old)) {
            alike.push(first);
            disputes.add_whole(&alike);
        }
    }
}

/// A line that was put directly above another, such as `@admin`, "Never do this:" or a heading, is about that one.
fn above_departed_block(arrival: &Arrival, disputes: &mut Disputes) {
    let Arrival { nodes, side, last, gaps, is_led, .. } = *arrival;
    let (version, block) = (nodes.version(side), nodes.block(last, side));
    let introduces = version.is_lead_in(nodes.blocks(last, side).start)
        || (block.kind == BlockKind::Heading && gaps.end < nodes.in_base && nodes.parent(gaps.end, side) == Some(last))
        || (block.kind == BlockKind::Code && is_prefix(&version.text()[block.span]));
    if last >= nodes.in_base && introduces && !is_led && arrival.has_left(gaps.end) {
        disputes.add(&[last, gaps.end], PLACE);
    }
}

/// A line such as `enabled = true` is known by the nearest one above that has no twin, or below if it starts a group of
/// lines. If `side` moved that, what the other side did to it or added after it may belong with another of the twins.
pub(super) fn doubt_twin(
    nodes: &Nodes,
    has_twin: &[[bool; 2]],
    node: usize,
    side: MergeSide,
    is_edited: bool,
    disputes: &mut Disputes,
) {
    let is_twin = |node: usize| has_twin[nodes.blocks(node, BASE).start][Twin::InLikePlaces];
    let is_added = |&node: &usize| node >= nodes.in_base;
    let added_after = |node: usize, side: MergeSide| {
        successors(Some(node), move |&own| nodes.beside(own, side, true).filter(is_added))
    };
    let (own, base) = (nodes.get(node), &nodes.versions[BASE]);
    if !is_twin(node) || !(is_edited || !own.is_in(side.other()) || added_after(node, side.other()).nth(1).is_some()) {
        return;
    }
    let below = own.blocks[BASE].end;
    let is_after = !base.is_tight(own.blocks[BASE].start) && below < base.parents.len() && base.is_tight(below);
    let [was, is] = [BASE, side.into()].map(|version| {
        let mut near = successors(Some(node), |&own| nodes.beside(own, version, is_after)).take(NEAR);
        near.find(|own| !is_added(own) && !is_twin(*own) && nodes.is_in(*own, side)).unwrap_or(node)
    });
    if was != is && (nodes.is_moved(was, side) || nodes.is_moved(is, side)) {
        let end = (was.max(is).max(node) + 1..nodes.in_base).find(|&next| nodes.stays(next, side));
        let mut members = vec![node];
        for own in (was.min(is).min(node)..end.unwrap_or(nodes.in_base)).take(MAX_REORDERED).chain([node]) {
            members.push(own);
            for side in [side, side.other()].into_iter().filter(|&side| nodes.is_in(own, side)) {
                members.push_all(added_after(own, side));
            }
        }
        disputes.add_whole(&members);
    }
}

/// In plain text, two paragraphs with the blank line between them taken out may still be read as two.
pub(super) fn doubt_closed_gaps(nodes: &Nodes, side: MergeSide, disputes: &mut Disputes) {
    let is_tight = |node: usize, version: VersionId| nodes.version(version).is_tight(nodes.blocks(node, version).start);
    let is_closed = |&node: &usize| {
        nodes.is_in_both(node)
            && nodes.block(node, side).kind == BlockKind::Paragraph
            && nodes.beside(node, side, false) == Some(node - 1)
            && is_tight(node, side.into())
            && !is_tight(node, BASE)
    };
    let closed: Vec<_> = (1..nodes.in_base).filter(is_closed).gather();
    for &node in closed.iter().filter(|_| closed.len() <= MAX_CLOSED_GAPS) {
        if nodes.is_in_both(node - 1) && nodes.beside(node, side.other(), false) != Some(node - 1) {
            disputes.add_whole(&[node - 1, node]);
        }
    }
}
