//! Merging what is in each node: its frame, and then its words, or its cells one by one.

mod masks;
mod rows;

use super::disputes::{CONTENT, Disputes};
use super::frames;
use super::identity::Nodes;
use super::numbers::Numbers;
use super::tables::Tables;
use super::version::Version;
use crate::compare::{MatchKind, MoveLevel};
use crate::diff::{Algorithm, Differ, Texts};
use crate::document::{BlockKind, PairKind, is_break, pairs, quote_level};
use crate::lists::{Gather, PushAll};
use crate::merge::hunk::{Hunk, Outcome, breaks, decider, preferred, slices};
use crate::merge::sides::{
    BASE, MergeSide, OURS, SIDES, THEIRS, VERSIONS, VersionId, on_both, on_either, per_side, per_version,
};
use crate::merge::words::{self, Edit, Role, SideDiff};
use crate::merge::write::Carried;
use crate::sort::Order;
use crate::span::{Change, NEW, OLD, Slice, Span, overlapping};
use crate::text::{Splitter, has_line_end, is_blank, lines};

/// Taking in one link or phrase in bold may take in part of another.
const MAX_WIDENINGS: usize = 3;
/// Fewer blocks, or fewer than one in eight, may have been re-wrapped by the way.
const MIN_REWRAPPED: usize = 4;

/// In bytes. Nobody wraps prose more narrowly.
const SHORTEST_WRAP: usize = 52;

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
    /// The side that re-wrapped more of the document. Two wrappings of one block make nonsense together, and the other
    /// side's just follows from its edits.
    wrapper: Option<MergeSide>,
    /// It re-wrapped so much that it has chosen a layout, which also holds for blocks that happened to fit it.
    is_laid_out_anew: bool,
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
    let node_at = |version: VersionId, span: Span| {
        nodes.at(version, nodes.version(version).doc.blocks.partition_point(|block| block.span.end <= span.start))
    };
    let moves = per_side(|side| {
        let moves = nodes.comparisons[side].moves.iter().filter(|moved| moved.level == MoveLevel::Sentence);
        let mut moves: Vec<_> = moves.map(|moved| Change { old: moved.old, new: moved.new }).gather();
        moves.order_by(|moved| moved.old);
        moves
    });
    let sentences = per_side(|side| {
        // A move that both sides made is one edit like any other.
        let arrival = |side: MergeSide, moved: &Change| {
            (moved.old, node_at(side.into(), moved.new), &nodes.text(side)[moved.new])
        };
        let is_own = |moved: &Change| {
            let others = overlapping(&moves[side.other()], moved.old, |other| other.old);
            !others.iter().any(|other| arrival(side.other(), other) == arrival(side, moved))
        };
        let departures: Vec<_> = moves[side].iter().copied().filter(is_own).gather();
        let mut arrivals = departures.clone();
        arrivals.order_by(|moved| moved.new);
        for moved in &arrivals {
            let ends = [node_at(BASE, moved.old), node_at(side.into(), moved.new)];
            disputes.bind(CONTENT, ends[0], ends[1]);
            if !nodes.is_in(ends[0], side.other()) {
                disputes.add(&ends, CONTENT);
            }
            ends.into_iter().for_each(|node| disputes.is_fragile[node] = true);
        }
        [departures, arrivals]
    });
    let [ours, theirs] = per_side(|side| {
        let unchanged = nodes.comparisons[side]
            .matches
            .iter()
            .filter(|found| found.kind == MatchKind::Unchanged && found.is_paired());
        let body = |version: VersionId, block: usize| &nodes.text(version)[nodes.version(version).block(block).body()];
        unchanged.filter(|found| body(BASE, found.old.start) != body(side.into(), found.new.start)).count()
    });
    let is_rearranged = disputes.is_fragile.clone();
    let contents =
        Contents { hunks: Vec::with_capacity(count), is_edited: Vec::new(), is_rearranged, carried: Vec::new() };
    let (differ, wrapper) =
        (Differ::exact(Algorithm::Patience), (ours != theirs).then_some(if theirs > ours { THEIRS } else { OURS }));
    let is_laid_out_anew = ours.abs_diff(theirs) >= MIN_REWRAPPED.max(count / 8);
    let mut merger = Merger {
        nodes,
        numbers,
        tables: Tables::new(nodes),
        splitter,
        is_auto,
        differ,
        sentences,
        wrapper,
        is_laid_out_anew,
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
        self.keep_one_wrapping(node, &mut sides)?;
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

    fn holds_moved_sentence(&self, spans: [Span; 3]) -> bool {
        on_either(|side| {
            let [departures, arrivals] = &self.sentences[side];
            !overlapping(departures, spans[BASE], |moved| moved.old).is_empty()
                || !overlapping(arrivals, spans[side], |moved| moved.new).is_empty()
        })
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

    /// None if words would end up in a comment or struck through, or a line of them outside a quotation or with its mark.
    fn keep_one_wrapping(&self, node: usize, sides: &mut [SideDiff; 2]) -> Option<()> {
        let quotes = per_version(|version| quote_level(self.nodes.text(version), self.nodes.block(node, version)));
        let is_spacing = |edit: &&Edit| edit.role == Role::Spacing;
        let weights = sides.each_ref().map(|side| {
            let rewraps =
                |edit: &&Edit| breaks(&side.texts.old[edit.change.old]) != breaks(&side.texts.new[edit.change.new]);
            (
                side.edits.iter().filter(is_spacing).filter(rewraps).count(),
                side.edits.iter().filter(is_spacing).count(),
                side.texts.new,
            )
        });
        let quoter =
            SIDES.into_iter().find(|&side| quotes[side] != quotes[BASE] && quotes[side.other()] == quotes[BASE]);
        let keeper = quoter.or(self.wrapper).unwrap_or(if weights[THEIRS] > weights[OURS] { THEIRS } else { OURS });
        for side in SIDES {
            let new = sides[side].texts.new;
            let mut written = sides[side].edits.iter().filter(|edit| !is_spacing(edit)).map(|edit| edit.change.new);
            if written.any(|span| {
                let text = &new[span];
                let is_percent =
                    new.as_bytes().slice(..span.start).trim_ascii_end().last().is_some_and(u8::is_ascii_digit);
                let hides = (text.starts_with("% ") && !is_percent) || text.contains("<!--") || text.contains("~~");
                (hides && !sides[side.other()].edits.is_empty())
                    || (weights[side.other()].0 > 0 && opens_comment(text))
                    || (quoter == Some(side.other()) && has_line_end(text))
            }) {
                return None;
            }
        }
        // Lines as short as those of verse were not broken to fit a margin, so neither side's breaks may be dropped.
        let is_short = || {
            lines(&sides[OURS].texts.old[self.nodes.spans(node, Version::body)[BASE]])
                .all(|line| line.len() < SHORTEST_WRAP)
        };
        let only_rebreaks = |side: MergeSide| weights[side].0 > 0 && weights[side].1 == sides[side].edits.len();
        if on_both(only_rebreaks) && is_short() {
            return None;
        }
        if weights[keeper].1 > 0 || quoter.is_some() || self.is_laid_out_anew {
            sides[keeper.other()].edits.retain(|edit| !is_spacing(&edit));
        }
        Some(())
    }

    /// Takes the other side's edits out of a sentence that left this node, to be written where it arrives.
    fn carry(&mut self, node: usize, mover: MergeSide, moved: Change, other: &mut SideDiff<'a>) -> Option<()> {
        let text = other.texts.new;
        // A whole sentence that is added before it stays behind.
        let travels = |Edit { change: Change { old, new }, .. }: &Edit| {
            moved.old.contains(*old) && !(*old == Span::at(moved.old.start) && is_break(text, new.end))
        };
        // One that is added after it may be about it, or about the next.
        let follows = |Edit { change: Change { old, new }, .. }: &Edit| {
            let is_after = other.texts.old.get(moved.old.end..old.start).is_some_and(is_blank);
            is_after && old.is_empty() && is_break(text, new.start) && is_break(text, new.end)
        };
        (!other.edits.iter().any(follows)).then_some(())?;
        let lifted: Vec<_> = other.edits.iter().copied().filter(travels).gather();
        if lifted
            .iter()
            .any(|edit| edit.change.old == moved.old && (self.splitter == Splitter::Word || edit.change.new.is_empty()))
        {
            return None;
        }
        other.edits.retain(|edit| !travels(edit));
        let mut sides = [self.side(node, mover, moved, false), other.with(lifted)];
        sides[1].edits.retain(|edit| edit.role != Role::Spacing);
        sides.rotate_left(mover as usize);
        let hunks = words::merge(&sides, moved.old, &[]);
        self.contents.carried.push(Carried { side: mover, place: moved.new, hunks });
        Some(())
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

/// LaTeX's `%`, which takes the rest of its line. That of "5 %" follows a figure, and seldom starts an edit.
fn opens_comment(edit: &str) -> bool {
    let bytes = edit.as_bytes();
    (0..bytes.len()).any(|at| {
        bytes[at] == b'%' && !matches!(bytes.slice(..at), [.., b'0'..=b'9' | b'\\' | b'%'] | [.., b'0'..=b'9', b' '])
    })
}
