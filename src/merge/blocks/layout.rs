//! Writing the nodes in their slots, and each conflict between them as it is settled.

mod gaps;

use super::content::Contents;
use super::disputes::{CONTENT, Disputes, PLACE};
use super::identity::Nodes;
use super::order::Order;
use super::version::Version;
use crate::document::fence;
use crate::lists::PushAll;
use crate::merge::auto;
use crate::merge::draft::Draft;
use crate::merge::hunk::{Hunk, preferred, slices};
use crate::merge::sides::{BASE, MergeSide, OURS, THEIRS, VERSIONS, VersionId, on_both, per_version};
use crate::merge::write::{Pen, Take, Writer, line_end_of};
use crate::sort::Order as _;
use crate::span::{Slice, Span};
use gaps::parted;

pub(super) struct Layout<'a> {
    pub nodes: &'a Nodes,
    pub order: &'a Order,
    pub contents: &'a Contents,
    pub disputes: &'a Disputes,
}

/// Consecutive slots that are one conflict.
struct Rivals {
    slots: Vec<usize>,
    spans: [Span; 3],
}

/// What has been written so far.
struct Page<'a> {
    pen: Pen<'a>,
    last: Option<usize>,
    is_started: bool,
    /// The last conflict also takes in the white space before the next block.
    is_in_conflict: bool,
}

impl<'a> Layout<'a> {
    pub fn write(&self, writer: Writer<'a>, take: Take<'a>) -> Draft {
        let mut page = Page {
            pen: writer.start(take, &self.contents.carried),
            last: None,
            is_started: false,
            is_in_conflict: false,
        };
        page.pen.push(self.edge(false));
        let (mut slot, mut ends) = (0, [0; 3]);
        while let Some(&node) = self.order.slots.get(slot) {
            if self.is_rival(slot) {
                let rivals = self.rivals(&mut slot, &mut ends);
                self.settle(&mut page, &rivals);
                continue;
            }
            if self.is_shown(slot, OURS) {
                self.write_gap_before(&mut page, node);
                page.is_in_conflict = false;
                self.node(&mut page, node, VersionId::Ours);
            }
            self.pass(slot, &mut ends);
            slot += 1;
        }
        if page.is_started {
            page.pen.push(self.edge(true));
        }
        if page.is_in_conflict {
            page.pen.close_conflict();
        }
        page.pen.draft
    }

    /// Whether a node is written in this slot if this version is chosen.
    fn is_shown(&self, slot: usize, version: impl Into<VersionId>) -> bool {
        let node = self.order.slots[slot];
        let own = self.nodes.get(node);
        if self.disputes.flags[PLACE][node] {
            return self.order.own[node][version.into()] == Some(slot);
        }
        self.order.homes[node] == Some(slot) && (own.is_in_both() || !own.is_in(BASE))
    }

    fn is_rival(&self, slot: usize) -> bool {
        let node = self.order.slots[slot];
        let differs = || {
            let [ours, theirs, _] = slices(self.nodes.texts(), self.nodes.spans(node, Version::extent));
            self.disputes.flags[CONTENT][node] && (ours != theirs || self.disputes.is_in_disputed_table(node))
        };
        self.is_shown(slot, OURS) != self.is_shown(slot, THEIRS) || (self.is_shown(slot, OURS) && differs())
    }

    /// Notes how far each version has got.
    fn pass(&self, slot: usize, ends: &mut [usize; 3]) {
        let node = self.order.slots[slot];
        let spans = self.nodes.spans(node, Version::extent);
        VERSIONS
            .into_iter()
            .filter(|&own| self.order.own[node][own] == Some(slot))
            .for_each(|own| ends[own] = spans[own].end);
    }

    /// Takes the slots of one group from `slot` on, for as long as each version has them one after another.
    fn rivals(&self, slot: &mut usize, ends: &mut [usize; 3]) -> Rivals {
        let group = self.disputes.group(self.order.slots[*slot]);
        let (mut slots, mut blocks) = (Vec::new(), [None::<Span>; 3]);
        // What both sides replaced is what the base has here.
        let is_replaced = |node: usize| self.disputes.group(node) == group && self.nodes.holder(node) == BASE;
        let start = *slot - self.order.slots.slice(..*slot).iter().rev().take_while(|&&node| is_replaced(node)).count();
        for (at, &node) in self.order.slots.iter().enumerate().skip(start) {
            let own = self.nodes.get(node).blocks;
            let shown = per_version(|version| self.is_shown(at, version) && !own[version].is_empty());
            let follows = |version: VersionId| {
                !shown[version] || blocks[version].is_none_or(|blocks| blocks.end == own[version].start)
            };
            let is_member =
                self.disputes.group(node) == group && self.is_rival(at) && on_both(|side| follows(side.into()));
            if !is_member && (shown[OURS] || shown[THEIRS]) {
                break;
            }
            if is_member || (is_replaced(node) && follows(BASE)) {
                slots.push(at);
                for version in VERSIONS.into_iter().filter(|&version| shown[version]) {
                    blocks[version] = Some(blocks[version].map_or(own[version], |blocks| blocks.cover(own[version])));
                }
            }
            *slot = at + 1;
        }
        let spans =
            per_version(|own| blocks[own].map_or(Span::at(ends[own]), |blocks| self.nodes.version(own).extent(blocks)));
        (start..*slot).for_each(|at| self.pass(at, ends));
        Rivals { slots, spans }
    }

    fn settle(&self, page: &mut Page<'a>, Rivals { slots, spans }: &Rivals) {
        let last = self.order.slots[slots[slots.len() - 1]];
        let texts @ [ours, theirs, _] = slices(self.nodes.texts(), *spans);
        // No offset, by which conflicts among words are tied, is so high.
        let take = page.pen.open_conflict(*spans, Some(u64::MAX - self.disputes.group(last) as u64), true);
        page.is_in_conflict = false;
        let is_moved = slots.iter().any(|&slot| {
            on_both(|side| self.order.own[self.order.slots[slot]][side].is_some())
                && self.is_shown(slot, OURS) != self.is_shown(slot, THEIRS)
        });
        let settled = (take == Take::Auto && !is_moved).then(|| auto::settle(texts));
        let take = match (take, &settled) {
            (Take::Auto, Some(text)) if text == theirs => Take::Version(VersionId::Theirs),
            (Take::Auto, Some(text)) if text != ours => Take::Own(text),
            (Take::Auto, _) => Take::Version(VersionId::Ours),
            _ => take,
        };
        let (mut copies, mut table) = (Vec::new(), None);
        for &slot in slots {
            let node = self.order.slots[slot];
            // The sides' blocks are woven together, but each side's table stays whole.
            table = self.disputes.is_in_disputed_table(node).then(|| table.unwrap_or(slot));
            for version in VERSIONS.into_iter().filter(|&own| self.is_shown(slot, own) && self.nodes.is_in(node, own)) {
                let is_taken =
                    take == Take::Version(version) || (take == Take::Both && self.is_in_union(node, version));
                copies.push_all(is_taken.then_some((table.unwrap_or(slot), version, node)));
            }
        }
        copies.order_by(|&(turn, version, _)| (turn, version));
        for (_, version, node) in copies {
            let starts_table = self.nodes.version(version).head(self.nodes.blocks(node, version).start)
                == Some(self.nodes.blocks(node, version).start);
            if take == Take::Both && version == VersionId::Theirs && starts_table && page.last.is_some() {
                page.pen.push(&line_end_of(self.nodes.texts()).repeat(2));
                page.last = None;
            }
            self.write_gap_before(page, node);
            self.node(page, node, version);
        }
        if let Take::Own(text) = take
            && !text.trim().is_empty()
        {
            self.write_gap_before(page, last);
            page.pen.push(text.trim_matches(['\n', '\r']));
        }
        page.pen.close_conflict();
        page.is_in_conflict = true;
    }

    /// Whether this version of a node is written if both sides are chosen. What only one side changed is there once.
    fn is_in_union(&self, node: usize, version: VersionId) -> bool {
        let (nodes, own) = (self.nodes, self.nodes.get(node));
        let is_same = |a: VersionId, b: VersionId| own.is_in(b) && nodes.key(node, a) == nodes.key(node, b);
        let is_fence = |node: usize, side: MergeSide| fence(&nodes.text(side)[nodes.block(node, side).span]).is_some();
        // A second fence above the same line would close the first.
        let reopens = |line: usize| {
            nodes.is_in(line, OURS)
                && nodes.parent(line, THEIRS) == Some(node)
                && nodes.parent(line, OURS).is_some_and(|opening| is_fence(opening, OURS))
        };
        match version {
            BASE => false,
            VersionId::Theirs if is_fence(node, THEIRS) && nodes.beside(node, THEIRS, true).is_some_and(reopens) => {
                false
            }
            _ if !own.is_in_both() || self.disputes.is_in_disputed_table(node) => true,
            _ if !self.disputes.flags[CONTENT][node] || is_same(VersionId::Ours, VersionId::Theirs) => {
                version == VersionId::Ours
            }
            _ => !is_same(version, BASE),
        }
    }

    fn write_gap_before(&self, page: &mut Page, node: usize) {
        if let Some(last) = page.last.replace(node) {
            // The spaces that a line ends with are its own, whatever comes next.
            let trails = per_version(|version| self.neighbour(last, version, true).map(|(_, gap)| parted(gap).0));
            let trails = trails.map(|trail| trail.or(trails[BASE]).unwrap_or_default());
            page.pen.push(trails[preferred(trails)]);
            page.pen.push(parted(self.gap(last, node)).1);
        }
        if page.is_in_conflict {
            page.pen.close_conflict();
        }
        page.is_started = true;
    }

    /// `version` is taken if its content is disputed.
    fn node(&self, page: &mut Page<'a>, node: usize, version: VersionId) {
        let start = page.pen.draft.text.len();
        if self.disputes.flags[CONTENT][node] || version == BASE {
            let carried = std::mem::take(&mut page.pen.carried);
            page.pen.passage(&[Hunk::taken(version, self.nodes.span(node, version, Version::extent))]);
            page.pen.carried = carried;
        } else {
            page.pen.passage(&self.contents.hunks[node]);
        }
        let draft = &mut page.pen.draft;
        draft.nodes.push((Span::new(start.min(draft.text.len()), draft.text.len()), node));
    }
}
