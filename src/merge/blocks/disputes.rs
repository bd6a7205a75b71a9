//! The nodes that are not merged, but written as the chosen side has them, and which of them are one decision.

use super::identity::Nodes;
use super::version::Version;
use crate::lists::Gather;
use crate::merge::hunk::slices;
use crate::merge::sides::{BASE, on_either};
use crate::span::indexes;

/// Something wrong with a result, and the nodes that it is in.
pub(super) struct Fault {
    pub nodes: Vec<usize>,
    /// It lies in their `PLACE`, or in their `CONTENT`.
    pub kind: DisputeKind,
}

impl Fault {
    pub fn new(nodes: Vec<usize>, kind: DisputeKind) -> Self {
        Self { nodes, kind }
    }
}

/// Sets of nodes, each known by one of its own.
struct Sets(Vec<usize>);

impl Sets {
    fn of(&self, mut node: usize) -> usize {
        while self.0[node] != node {
            node = self.0[node];
        }
        node
    }

    fn join(&mut self, a: usize, b: usize) {
        let roots = [self.of(a), self.of(b)];
        let least = roots[0].min(roots[1]);
        roots.into_iter().chain([a, b]).for_each(|node| self.0[node] = least);
    }
}

/// The two kinds of dispute: where a node stands, and what it says.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum DisputeKind {
    Place,
    Content,
}

pub(super) const PLACE: DisputeKind = DisputeKind::Place;
pub(super) const CONTENT: DisputeKind = DisputeKind::Content;

indexes!(DisputeKind, 2);

pub(super) struct Disputes {
    /// By kind and node. One whose place is disputed stands where the chosen side has it, if anywhere.
    pub flags: [Vec<bool>; 2],
    /// By kind: nodes of which none can be disputed alone, such as a deleted heading and the paragraphs under it.
    families: [Sets; 2],
    /// By node: it holds a conflict among words, or an end of a moved sentence. That can be written in one place only, so
    /// its content is disputed if its place is.
    pub is_fragile: Vec<bool>,
    /// The rows of a table whose columns changed. If their content is disputed, so is their order.
    pub is_whole_table: Vec<bool>,
    groups: Sets,
}

impl Disputes {
    pub fn new(count: usize) -> Self {
        let (sets, flags) = (|| Sets((0..count).gather()), || vec![false; count]);
        Self {
            flags: [flags(), flags()],
            families: [sets(), sets()],
            is_fragile: flags(),
            is_whole_table: flags(),
            groups: sets(),
        }
    }

    /// Makes one decision of these nodes. Says whether that changed anything.
    pub fn add(&mut self, nodes: &[usize], kind: DisputeKind) -> bool {
        let mut is_news = false;
        for &node in nodes {
            is_news |= !std::mem::replace(&mut self.flags[kind][node], true);
            is_news |= self.group(node) != self.group(nodes[0]);
            self.groups.join(node, nodes[0]);
        }
        is_news
    }

    /// The same, of both their place and their content.
    pub fn add_whole(&mut self, nodes: &[usize]) -> bool {
        self.add(nodes, PLACE) | self.add(nodes, CONTENT)
    }

    pub fn bind(&mut self, kind: DisputeKind, a: usize, b: usize) {
        self.families[kind].join(a, b);
    }

    pub fn is_in_disputed_table(&self, node: usize) -> bool {
        self.is_whole_table[node] && self.flags[CONTENT][node]
    }

    pub fn has(&self, node: usize) -> bool {
        self.flags[PLACE][node] || self.flags[CONTENT][node]
    }

    pub fn group(&self, node: usize) -> usize {
        self.groups.of(node)
    }

    /// Disputes all that depends on what is disputed.
    pub fn close(&mut self, nodes: &Nodes) {
        let mut is_growing = true;
        while std::mem::take(&mut is_growing) {
            for (node, own) in nodes.all.iter().enumerate() {
                let [is_placed, is_worded] = [PLACE, CONTENT].map(|kind| self.flags[kind][node]);
                self.flags[PLACE][node] |= is_worded && (!own.is_in_both() || self.is_whole_table[node]);
                self.flags[CONTENT][node] |= is_placed && self.is_fragile[node];
                is_growing |= [is_placed, is_worded] != [PLACE, CONTENT].map(|kind| self.flags[kind][node]);
                for kind in [PLACE, CONTENT] {
                    let family = self.families[kind].of(node);
                    if self.flags[kind][node] || self.flags[kind][family] {
                        is_growing |= self.add(&[family, node], kind);
                    }
                }
            }
        }
    }

    /// Disputes the nodes of each fault: first in the way that it lies, then in both ways, and then, if the result
    /// would still pass for clean, every changed node as one conflict. Says whether anything changed.
    pub fn escalate(&mut self, nodes: &Nodes, faults: &[Fault], is_clean: bool, is_last: bool) -> bool {
        let mut is_news = false;
        for fault in faults {
            is_news |= self.add(&fault.nodes, fault.kind);
        }
        for fault in if is_news { &[] } else { faults } {
            is_news |= self.add(&fault.nodes, if fault.kind == PLACE { CONTENT } else { PLACE });
        }
        if !faults.is_empty() && is_clean && (!is_news || is_last) {
            let is_changed = |&node: &usize| {
                let versions = nodes.spans(node, Version::extent);
                let texts = slices(nodes.texts(), versions);
                on_either(|side| !nodes.stays(node, side) || texts[side] != texts[BASE])
            };
            let all: Vec<_> = (0..nodes.all.len()).filter(is_changed).gather();
            is_news = self.add_whole(&all);
        }
        is_news
    }
}
