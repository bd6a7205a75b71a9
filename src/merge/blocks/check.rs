//! The check of a result. It reads the text that was written: each side's changes must be found in it, on the same blocks,
//! and nothing else. Of the merging it asks only which blocks have a conflict, a new reference or words from elsewhere.
//! Their words, and those of a split or a join, cannot be the sum of two sets of edits.
//! [`keys`](super::keys) and [`rare_words`](super::rare_words) check across blocks.

mod place;
mod wording;

use super::content::Contents;
use super::disputes::{CONTENT, DisputeKind, Disputes, Fault, PLACE};
use super::identity::Nodes;
use super::reading::Reading;
use super::version::Version;
use crate::document::{Block, BlockKind, Format};
use crate::lists::{Gather, PushAll};
use crate::merge::draft::Draft;
use crate::merge::hunk::Hunk;
use crate::merge::sides::{BASE, MergeSide, SIDES, on_both};
use crate::span::Span;

/// One node of the result.
#[derive(Clone, Copy)]
struct Case<'a> {
    nodes: &'a Nodes,
    result: &'a Reading,
    /// By node, how many were written before it.
    positions: &'a [Option<usize>],
    /// Each side did more than change words.
    is_rebuilt: bool,
    node: usize,
    /// The node that was written before it.
    above: Option<usize>,
    /// The sides that have it.
    holders: &'a [MergeSide],
    /// Its blocks in the result.
    blocks: Span,
    hunks: &'a [Hunk],
    /// It is made of several hunks, and not copied from one side.
    is_mixed: bool,
    is_rearranged: bool,
}

type Rule = fn(&Case) -> Option<Fault>;

/// Only the first that finds a fault in a node counts.
const RULES: [Rule; 12] = [
    wording::changed_kind,
    wording::misfit_row,
    place::wrong_parent,
    place::title_below_text,
    place::cut_adrift,
    place::points_at_another,
    place::out_of_step,
    place::fallen_out,
    place::odd_ending_above,
    place::lost_body,
    wording::undone_join,
    wording::garbled,
];

pub(super) fn faults(
    nodes: &Nodes,
    contents: &Contents,
    disputes: &Disputes,
    result: &Reading,
    draft: &Draft,
) -> Vec<Fault> {
    let (mut faults, mut positions) = (Vec::new(), vec![None; nodes.all.len()]);
    draft.nodes.iter().enumerate().for_each(|(position, &(_, node))| positions[node] = Some(position));
    let is_rebuilt = on_both(|side| has_rebuilt(nodes, side));
    let mut above = None;
    for &(span, node) in &draft.nodes {
        let (blocks, hunks) = (result.blocks[node], &contents.hunks[node]);
        let holders = SIDES.into_iter().filter(|&side| nodes.is_in(node, side)).gather();
        let case = Case {
            nodes,
            result,
            positions: &positions,
            is_rebuilt,
            node,
            above,
            holders: &holders,
            blocks: blocks.unwrap_or_default(),
            hunks,
            is_mixed: hunks.len() > 1 && !disputes.flags[CONTENT][node],
            is_rearranged: contents.is_rearranged[node],
        };
        faults.push_all(match blocks {
            Some(_) => RULES.iter().find_map(|rule| rule(&case)),
            // It has run into the block above.
            None => (!span.is_empty() && case.has_sure_start(node)).then(|| case.fault(&[above], PLACE)),
        });
        for &side in case.holders {
            faults.push_all(place::reversed(&case, side, disputes));
        }
        above = Some(node);
    }
    faults
}

/// If a side only changed words, the blocks stand as the other has them, whatever a reader of plain text now guesses.
fn has_rebuilt(nodes: &Nodes, side: MergeSide) -> bool {
    let version = nodes.version(side);
    nodes.all.iter().any(|node| !node.stays(side) && (node.is_in(side) || node.is_in(BASE)))
        || nodes.comparisons[side].matches.iter().any(|found| {
            found.is_paired()
                && found.is_reframed(&version.doc)
                && nodes.block(nodes.at(BASE, found.old.start), BASE).kind == version.block(found.new.start).kind
        })
}

impl Case<'_> {
    /// A fault in this node and in `others`.
    fn fault(&self, others: &[Option<usize>], kind: DisputeKind) -> Fault {
        Fault::new(others.iter().flatten().copied().chain([self.node]).gather(), kind)
    }

    /// The node that it is under in the result.
    fn parent(&self) -> Option<usize> {
        self.result.nodes[self.result.version.parent(self.blocks.start)?]
    }

    /// In plain text, where a paragraph starts is a guess that the rest of the text can sway.
    fn has_sure_start(&self, node: usize) -> bool {
        let is_markdown = |version: &Version| version.doc.format == Format::Markdown;
        let is_row =
            |side: MergeSide| self.nodes.is_in(node, side) && self.nodes.block(node, side).kind == BlockKind::Row;
        (self.nodes.versions.iter().all(is_markdown) && is_markdown(&self.result.version))
            || self.holders.iter().copied().all(is_row)
    }

    /// The same for what it is under. A bullet leaves no doubt of that.
    fn has_sure_depth(&self) -> bool {
        let has_bullet = |&side: &MergeSide| {
            matches!(self.nodes.block(self.node, side), Block { kind: BlockKind::Item, label: None, .. })
        };
        self.has_sure_start(self.node) || self.holders.iter().all(has_bullet)
    }
}
