//! Which block of each side is which block of the base.

use super::twins;
use super::version::Version;
use crate::compare::{Comparison, Match, MatchKind, compare_knowing};
use crate::document::Block;
use crate::lists::Gather;
use crate::merge::sides::{BASE, MergeSide, OURS, SIDES, THEIRS, VersionId, on_either, per_version};
use crate::span::Span;
use crate::text::{after_space, lines};

/// A block and its other versions. Where a side split or joined blocks, it is all of those.
#[derive(Clone, Copy, Default)]
pub(super) struct Node {
    /// By version. Empty in one that lacks it.
    pub blocks: [Span; 3],
    /// By side.
    pub is_moved: [bool; 2],
}

impl Node {
    pub fn is_in(&self, version: impl Into<VersionId>) -> bool {
        !self.blocks[version.into()].is_empty()
    }

    pub fn is_in_both(&self) -> bool {
        self.is_in(OURS) && self.is_in(THEIRS)
    }

    pub fn stays(&self, side: MergeSide) -> bool {
        self.is_in(BASE) && self.is_in(side) && !self.is_moved[side]
    }
}

pub(super) struct Nodes {
    pub versions: [Version; 3],
    /// Of the base with each side.
    pub comparisons: [Comparison; 2],
    /// The base's come first, in its order.
    pub all: Vec<Node>,
    pub in_base: usize,
    /// By version and block.
    pub of: [Vec<usize>; 3],
    /// By side and block of the base, an index into the comparison's matches.
    matches: [Vec<usize>; 2],
}

impl Nodes {
    /// Also gives the pairs of nodes that one side joined and the other parted. None if a version is past the limits of
    /// `compare`.
    pub fn identify(versions: [Version; 3]) -> Option<(Self, Vec<[usize; 2]>)> {
        let compared = |side: MergeSide| {
            let pair = [&versions[BASE], &versions[side]];
            let is_one_block = versions.iter().all(|version| version.parents.len() == 1);
            let known = if is_one_block { vec![[0, 0]] } else { twins::known(pair) };
            compare_knowing(pair.map(|version| &version.doc), &known).ok()
        };
        let comparisons = [compared(OURS)?, compared(THEIRS)?];
        let of = versions.each_ref().map(|version| vec![usize::MAX; version.parents.len()]);
        let mut matches = [of[BASE].clone(), of[BASE].clone()];
        for side in SIDES {
            for (index, found) in comparisons[side].matches.iter().enumerate() {
                matches[side][found.old.clone()].fill(index);
            }
        }
        let mut nodes = Self { versions, comparisons, all: Vec::new(), in_base: 0, of, matches };
        let torn = nodes.add_base();
        for side in SIDES {
            for block in 0..nodes.of[side].len() {
                let mut node = Node::default();
                node.blocks[side] = Span::new(block, block + 1);
                if nodes.at(side, block) == usize::MAX {
                    nodes.add(node);
                }
            }
        }
        let pair = |(side, block)| [nodes.at(side, nodes.match_of(side, block).new.start), nodes.at(BASE, block)];
        let torn = torn.into_iter().map(pair).gather();
        Some((nodes, torn))
    }

    /// Returns each block that a side joined to others, while the other side parted them. That side is then taken to have
    /// deleted them, and added another.
    fn add_base(&mut self) -> Vec<(MergeSide, usize)> {
        let (mut torn, mut start) = (Vec::new(), 0);
        while start < self.of[BASE].len() {
            let is_join = |side: MergeSide| self.match_of(side, start).kind == MatchKind::Joined;
            let whole = SIDES
                .into_iter()
                .find(|&side| is_join(side) && self.are_together(side.other(), self.match_of(side, start)));
            let whole = whole.filter(|_| !on_either(|side| is_join(side) && self.is_misread(side, start)));
            let end = whole.map_or(start + 1, |side| self.match_of(side, start).old.end);
            let mut node = Node::default();
            node.blocks[BASE] = Span::new(start, end);
            for side in SIDES {
                let (first, last) = (self.match_of(side, start), self.match_of(side, end - 1));
                if whole.is_none() && is_join(side) {
                    torn.push((side, start));
                } else if first.is_paired() {
                    (node.blocks[side], node.is_moved[side]) = (Span::new(first.new.start, last.new.end), first.moved);
                }
            }
            self.add(node);
            start = end;
        }
        self.in_base = self.all.len();
        torn
    }

    /// Whether a join is only how a side is read, since a label still starts a line in it, and the other side changed that label.
    fn is_misread(&self, side: MergeSide, block: usize) -> bool {
        let (join, version) = (self.match_of(side, block), self.version(side));
        let text = &version.text()[version.body(Span::new(join.new.start, join.new.end))];
        join.old.clone().skip(1).any(|block| {
            let (label, other) = (&self.versions[BASE].block(block).label, self.match_of(side.other(), block));
            let is_kept = other.old.len() == 1
                && other.is_paired()
                && self.version(side.other()).block(other.new.start).label == *label;
            !is_kept
                && label
                    .as_ref()
                    .is_some_and(|label| lines(text).skip(1).any(|line| after_space(line).starts_with(label)))
        })
    }

    /// Whether a side has the blocks of the other's join one after another, and framed as they were.
    fn are_together(&self, side: MergeSide, join: &Match) -> bool {
        let first = self.match_of(side, join.old.start);
        first.old == join.old
            || join.old.clone().all(|block| {
                let own = self.match_of(side, block);
                let follows = || own.new.start == self.match_of(side, block - 1).new.end && own.moved == first.moved;
                let is_reframed = own.is_reframed(&self.version(side).doc);
                own.is_paired() && own.old.len() == 1 && (block == join.old.start || (follows() && !is_reframed))
            })
    }

    fn add(&mut self, node: Node) {
        self.all.push(node);
        self.claim(self.all.len() - 1);
    }

    /// Notes that its blocks are in this node.
    fn claim(&mut self, node: usize) {
        for (blocks, of) in self.all[node].blocks.iter().zip(&mut self.of) {
            of[blocks.range()].fill(node);
        }
    }

    /// Takes an addition of ours and one of theirs for the same.
    pub fn unite(&mut self, ours: usize, theirs: usize) {
        self.all[ours].blocks[THEIRS] = std::mem::take(&mut self.all[theirs].blocks[THEIRS]);
        self.claim(ours);
    }

    /// What a side made of a block of the base.
    pub fn match_of(&self, side: MergeSide, block: usize) -> &Match {
        &self.comparisons[side].matches[self.matches[side][block]]
    }

    pub fn get(&self, node: usize) -> &Node {
        &self.all[node]
    }

    pub fn version(&self, version: impl Into<VersionId>) -> &Version {
        &self.versions[version.into()]
    }

    pub fn text(&self, version: impl Into<VersionId>) -> &str {
        self.version(version).text()
    }

    /// The node that a version's block is in.
    pub fn at(&self, version: impl Into<VersionId>, block: usize) -> usize {
        self.of[version.into()][block]
    }

    pub fn blocks(&self, node: usize, version: impl Into<VersionId>) -> Span {
        self.get(node).blocks[version.into()]
    }

    pub fn is_in(&self, node: usize, version: impl Into<VersionId>) -> bool {
        self.get(node).is_in(version)
    }

    pub fn is_in_both(&self, node: usize) -> bool {
        self.get(node).is_in_both()
    }

    pub fn is_moved(&self, node: usize, side: MergeSide) -> bool {
        self.get(node).is_moved[side]
    }

    pub fn stays(&self, node: usize, side: MergeSide) -> bool {
        self.get(node).stays(side)
    }

    /// In bytes. It is 0 in a version that lacks the node.
    pub fn indent(&self, node: usize, version: impl Into<VersionId>) -> usize {
        let version = version.into();
        if self.is_in(node, version) { self.version(version).indent(self.blocks(node, version).start) } else { 0 }
    }

    /// The node must be in that version, as for the others below.
    pub fn block(&self, node: usize, version: impl Into<VersionId>) -> &Block {
        let version = version.into();
        self.version(version).block(self.blocks(node, version).start)
    }

    pub fn is_tight(&self, node: usize, side: MergeSide) -> bool {
        self.version(side).is_tight(self.blocks(node, side).start)
    }

    pub fn is_entry(&self, node: usize, side: MergeSide) -> bool {
        self.version(side).is_entry(self.blocks(node, side).start)
    }

    pub fn key(&self, node: usize, version: impl Into<VersionId>) -> u64 {
        let version = version.into();
        self.version(version).key(self.blocks(node, version))
    }

    pub fn words(&self, node: usize, version: impl Into<VersionId>) -> Vec<u64> {
        let version = version.into();
        self.version(version).words(self.blocks(node, version))
    }

    pub fn parent(&self, node: usize, version: impl Into<VersionId>) -> Option<usize> {
        let version = version.into();
        Some(self.at(version, self.version(version).parents[self.blocks(node, version).start]?))
    }

    /// The node after this one in a version, or the one before it.
    pub fn beside(&self, node: usize, version: impl Into<VersionId>, is_after: bool) -> Option<usize> {
        let version = version.into();
        let blocks = self.blocks(node, version);
        self.of[version].get(if is_after { blocks.end } else { blocks.start.wrapping_sub(1) }).copied()
    }

    /// Whether a side moved it, and not just along with what it is under.
    pub fn is_moved_alone(&self, node: usize, side: MergeSide) -> bool {
        let parent = || self.parent(node, side).filter(|&parent| Some(parent) == self.parent(node, BASE));
        self.is_moved(node, side) && !parent().is_some_and(|parent| self.is_moved(parent, side))
    }

    /// Where it is in each version. Empty in one that lacks it.
    pub fn spans(&self, node: usize, span: fn(&Version, Span) -> Span) -> [Span; 3] {
        per_version(|version| self.span(node, version, span))
    }

    pub fn span(&self, node: usize, version: VersionId, span: fn(&Version, Span) -> Span) -> Span {
        let blocks = self.blocks(node, version);
        if blocks.is_empty() { Span::at(0) } else { span(self.version(version), blocks) }
    }

    pub fn texts(&self) -> [&str; 3] {
        self.versions.each_ref().map(Version::text)
    }

    /// A version that has it: a side, if either does.
    pub fn holder(&self, node: usize) -> VersionId {
        SIDES.into_iter().find(|&side| self.is_in(node, side)).map_or(BASE, VersionId::from)
    }
}
