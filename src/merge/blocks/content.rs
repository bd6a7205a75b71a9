//! Merging what is in each node: its frame, and then its words, or its cells one by one.

mod masks;
mod moves;
mod rows;
mod wrapping;

use super::disputes::{CONTENT, Disputes};
use super::frames;
use super::identity::Nodes;
use super::numbers::Numbers;
use super::tables::Tables;
use super::version::Version;
use crate::diff::{Algorithm, Differ, Texts};
use crate::document::{BlockKind, PairKind, pairs};
use crate::lists::{Gather, PushAll};
use crate::merge::hunk::{Hunk, Outcome, breaks, decider, preferred, slices};
use crate::merge::sides::{BASE, MergeSide, OURS, SIDES, THEIRS, VERSIONS, VersionId, on_either, per_side};
use crate::merge::words::{self, SideDiff};
use crate::merge::write::Carried;
use crate::sort::Order;
use crate::span::{Change, NEW, OLD, Slice, Span, overlapping};
use crate::text::Splitter;
use wrapping::Wrapping;

/// Taking in one link or phrase in bold may take in part of another.
const MAX_WIDENINGS: usize = 3;

pub(super) struct Contents {
    /// By node.
    pub hunks: Vec<Vec<Hunk>>,
    /// By node and side: it changed more than layout and numbers there.
    pub is_edited: Vec<[bool; 2]>,
    /// By node: its words are not just the sum of the sides' edits to it, as where a sentence came with another's edits.
    pub is_rearranged: Vec<bool>,
    /// In order of their sides and places.
    pub carried: Vec<Carried>,
}

struct Merger<'a> {
    nodes: &'a Nodes,
    numbers: &'a Numbers,
    tables: Tables,
    splitter: Splitter,
    /// Edits that overlap are settled by the policy of `auto_merge`, even where one holds the other.
    is_auto: bool,
    differ: Differ,
    /// By side, the sentences that it moved: in the base's order, and in its own.
    sentences: [[Vec<Change>; 2]; 2],
    wrapping: Wrapping,
    contents: Contents,
}

pub(super) fn merge(
    nodes: &Nodes,
    numbers: &Numbers,
    splitter: Splitter,
    is_auto: bool,
    disputes: &mut Disputes,
) -> Contents {
    let count = nodes.all.len();
    let sentences = moves::sentences(nodes, disputes);
    let is_rearranged = disputes.is_fragile.clone();
    let contents =
        Contents { hunks: Vec::with_capacity(count), is_edited: Vec::new(), is_rearranged, carried: Vec::new() };

    let mut merger = Merger {
        nodes,
        numbers,
        tables: Tables::new(nodes),
        splitter,
        is_auto,
        differ: Differ::exact(Algorithm::Patience),
        sentences,
        wrapping: Wrapping::of(nodes),
        contents,
    };
    for node in 0..count {
        let is_edited = per_side(|side| merger.is_edited(node, side));
        merger.contents.is_edited.push(is_edited);
        let hunks = merger.node(node, disputes);
        if hunks.is_none() {
            disputes.add(&[node], CONTENT);
        }
        disputes.is_fragile[node] |= hunks.iter().flatten().any(Hunk::is_conflict);
        merger.contents.hunks.push(hunks.unwrap_or_default());
    }
    merger.contents.carried.order_by(|carried| (carried.side, carried.place));
    merger.contents
}

impl<'a> Merger<'a> {
    fn is_edited(&self, node: usize, side: MergeSide) -> bool {
        let own = self.nodes.get(node);
        if !(own.is_in(BASE) && own.is_in(side)) {
            return false;
        }
        if let Some(columns) = self.tables.of(self.nodes, node)[side].and_then(|table| table.columns.as_ref()) {
            let is_head = self.nodes.versions[BASE].head(own.blocks[BASE].start) == Some(own.blocks[BASE].start);
            return is_head || self.has_edited_cell(node, side, columns);
        }
        own.blocks[BASE].range().map(|block| self.nodes.match_of(side, block)).any(|found| {
            let is_followed = |change: Change| {
                overlapping(&self.numbers.followed[side][NEW], change.new, |own| own.new)
                    .iter()
                    .any(|own| own.new.contains(change.new))
            };
            found.restyled
                || found.old.len() != found.new.len()
                || !found.changes.iter().all(|edit| is_followed(edit.change))
        })
    }

    /// None if it cannot be merged.
    fn node(&mut self, node: usize, disputes: &mut Disputes) -> Option<Vec<Hunk>> {
        let (nodes, own) = (self.nodes, self.nodes.get(node));
        if !own.is_in(OURS) && !own.is_in(THEIRS) {
            return Some(Vec::new());
        }
        let recut = self
            .tables
            .of(nodes, node)
            .iter()
            .flatten()
            .find(|table| table.columns.is_some())
            .map(|table| table.heads[0]);
        if let Some(head) = recut {
            // A row as one side has it would not fit the other's columns.
            disputes.bind(CONTENT, nodes.at(BASE, head), node);
            (self.contents.is_rearranged[node], disputes.is_whole_table[node]) = (true, true);
            return self.row(node);
        }
        let spans = nodes.spans(node, Version::extent);
        let texts @ [ours, theirs, _] = slices(nodes.texts(), spans);
        let side = if own.is_in_both() { decider(texts) } else { nodes.holder(node).side() };
        // One side may have deleted or copied the sentence that the other moved.
        if let Some(side) = side.filter(|_| ours != theirs || !self.holds_moved_sentence(spans)) {
            return frames::restyled_item(nodes, node, side)
                .or_else(|| Some(vec![Hunk::new(spans, Outcome::Taken(side.into()))]));
        }
        let is_row = |version: VersionId| {
            own.blocks[version].len() == 1 && nodes.version(version).head(own.blocks[version].start).is_some()
        };
        if VERSIONS.into_iter().all(|version| is_row(version) || !own.is_in(version)) {
            return self.row(node);
        }
        // A line that is added to lines that became a list or code would have no bullet, or the wrong indent.
        let adds_to_list = |side: MergeSide| {
            let (items, kind) = (nodes.blocks(node, side.other()).len(), nodes.block(node, side.other()).kind);
            (kind == BlockKind::Code || (items > 1 && items == breaks(texts[BASE]) + 1))
                && breaks(texts[side]) > breaks(texts[BASE])
                && kind != nodes.block(node, side).kind
        };
        (!on_either(adds_to_list)).then_some(())?;
        let mut hunks = frames::merge(nodes, node)?;
        hunks.push_all(self.words(node, nodes.spans(node, Version::body))?);
        Some(hunks)
    }

    /// Merges a stretch of a node that both sides have.
    fn words(&mut self, node: usize, spans: [Span; 3]) -> Option<Vec<Hunk>> {
        let (nodes, whole) = (self.nodes, spans[BASE]);
        let texts @ [ours, theirs, _] = slices(nodes.texts(), spans);
        let is_code = nodes.block(node, OURS).kind == BlockKind::Code;
        if !nodes.is_in(node, BASE) {
            (!self.holds_moved_sentence(spans)).then_some(())?;
            return Some(if ours == theirs || (!is_code && ours.split_whitespace().eq(theirs.split_whitespace())) {
                vec![Hunk::new(spans, Outcome::Taken(preferred(texts).into()))]
            } else {
                words::narrowed(nodes.texts(), Hunk::new(spans, Outcome::Conflict(None))).into()
            });
        }
        let mut sides = per_side(|side| self.side(node, side, Change { old: whole, new: spans[side] }, true));
        self.wrapping.keep_one(nodes, node, &mut sides)?;
        for mover in SIDES {
            for &moved in &overlapping(&self.sentences[mover][OLD], whole, |moved| moved.old).to_vec() {
                self.carry(node, mover, moved, &mut sides[mover.other()])?;
            }
        }

        words::have_sure_partners(&sides, whole).then_some(())?;
        words::pass_seams(&mut sides);

        let (mut uncuttable, mut hunks) = (Vec::new(), words::merge(&sides, whole, &[]));
        for _ in 0..MAX_WIDENINGS {
            let known = uncuttable.len();
            self.add_cut_markup(node, &sides, &hunks, &mut uncuttable);
            if uncuttable.len() == known {
                break;
            }
            uncuttable.iter_mut().for_each(|span| *span = span.within(whole));
            hunks = words::merge(&sides, whole, &uncuttable);
        }
        for hunk in &mut hunks {
            let texts = slices(nodes.texts(), hunk.spans);
            if is_code
                && matches!(hunk.outcome, Outcome::Taken(VersionId::Ours | VersionId::Theirs))
                && decider(texts).is_none()
            {
                hunk.outcome = Outcome::Conflict(None);
            } else if hunk.outcome == Outcome::Conflict(None)
                && !self.is_auto
                && let Some(side) = SIDES.into_iter().find(|&side| self.builds_on(texts, side))
            {
                hunk.outcome = Outcome::Edited(side);
            }
        }
        // Either choice must give a line of code as a side wrote it, and not `"Setup guide` with one quotation mark.
        let is_edited = |hunk: &Hunk| matches!(hunk.outcome, Outcome::Edited(_));
        (!is_code || self.is_auto || !hunks.iter().any(Hunk::is_conflict) || !hunks.iter().any(is_edited))
            .then_some(())?;
        // Choosing a side there would lose the sentence that moved, or give it twice.
        let is_one_sided = |hunk: &Hunk| matches!(hunk.outcome, Outcome::Edited(_) | Outcome::Taken(BASE));
        hunks.iter().all(|hunk| is_one_sided(hunk) || !self.holds_moved_sentence(hunk.spans)).then_some(hunks)
    }

    /// Whether a side made all of the other's edits, and others that keep clear of those.
    fn builds_on(&mut self, texts: [&str; 3], side: MergeSide) -> bool {
        let mut diff = |old, new| self.differ.raw_changes(Texts { old, new, splitter: self.splitter });
        let [shared, further, all] = [
            diff(texts[BASE], texts[side.other()]),
            diff(texts[side.other()], texts[side]),
            diff(texts[BASE], texts[side]),
        ];
        let is_clear = |own: &Change| {
            let next = shared.get(shared.partition_point(|edit| edit.new.end < own.old.start));
            next.is_none_or(|edit| edit.new.start > own.old.end)
        };
        let size = |changes: &[Change]| changes.iter().map(|change| change.old.len() + change.new.len()).sum::<usize>();
        further.iter().all(is_clear) && size(&all) >= size(&shared) + size(&further)
    }

    /// Adds the links, emphasis and elements that a conflict has only a part of, as stretches of the base.
    fn add_cut_markup(&self, node: usize, sides: &[SideDiff; 2], hunks: &[Hunk], uncuttable: &mut Vec<Span>) {
        let conflicts: Vec<_> = hunks.iter().filter(|hunk| hunk.is_conflict()).gather();
        for version in VERSIONS.into_iter().filter(|_| !conflicts.is_empty()) {
            let doc = &self.nodes.version(version).doc;
            for block in doc
                .blocks
                .slice(self.nodes.blocks(node, version).range())
                .iter()
                .filter(|block| block.kind != BlockKind::Code)
            {
                for pair in pairs(doc, block) {
                    let whole = pair.opening.cover(pair.closing);
                    let is_cut = |hunk: &&Hunk| {
                        let span = hunk.spans[version];
                        let is_inside = |part: Span| part.start < span.end && span.start < part.end;
                        // The words of an element are no more its own than those of a block.
                        let touches = if pair.kind == PairKind::Tag {
                            is_inside(pair.opening) || is_inside(pair.closing)
                        } else {
                            is_inside(whole)
                        };
                        touches && !span.contains(whole)
                    };
                    if conflicts.iter().any(is_cut) {
                        uncuttable.push(version.side().map_or(whole, |side| sides[side].base_of(whole)));
                    }
                }
            }
        }
    }
}
