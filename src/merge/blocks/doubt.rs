//! Where one side's change would land on a block that is gone, or that may be another one.

mod lists;
mod rewritten;

use super::content::Contents;
use super::disputes::{Disputes, PLACE};
use super::identity::Nodes;
use super::neighbours::{doubt_closed_gaps, doubt_twin};
use super::numbers::Numbers;
use super::rivals::{self, Case, NEAR, Touch};
use super::twins;
use crate::document::BlockKind;
use crate::merge::sides::{BASE, MergeSide, SIDES, per_side};
use crate::span::Slice;

pub(super) fn add(nodes: &Nodes, contents: &Contents, numbers: &Numbers, disputes: &mut Disputes) {
    rewritten::add_blocks(nodes, disputes);
    lists::add_recut_records(nodes, disputes);
    lists::add_shared_totals(nodes, contents, disputes);
    SIDES.into_iter().for_each(|side| doubt_closed_gaps(nodes, side, disputes));
    let has_twin = twins::have_twins(&nodes.versions[BASE]);
    let is_built_on = per_side(|side| built_on(nodes, numbers, side));
    for (node, own) in nodes.all.slice(..nodes.in_base).iter().enumerate() {
        for side in SIDES {
            let (other, is_edited) = (side.other(), contents.is_edited[node][side.other()]);
            if !own.is_in(side) {
                // A row that was only sorted has not been touched.
                let is_row = nodes.block(node, BASE).kind == BlockKind::Row;
                let is_moved = nodes.is_moved_alone(node, other)
                    && !(is_row && nodes.parent(node, other) == nodes.parent(node, BASE));
                if is_edited || is_moved {
                    disputes.add(&[node], PLACE);
                }
                continue;
            }
            let touch = if is_edited || !own.is_in(other) {
                Some(Touch::Changed)
            } else {
                is_built_on[other][node].then_some(Touch::BuiltOn)
            };
            let rival = touch.and_then(|touch| {
                rivals::find(&Case { nodes, contents, has_twin: &has_twin, node, side, reach: NEAR }, touch)
            });
            match rival {
                Some(rival) => _ = disputes.add_whole(&[node, rival]),
                None => doubt_twin(nodes, &has_twin, node, side, is_edited, disputes),
            }
        }
    }
    rewritten::add_sentences(nodes, disputes);
}

/// By node, whether a side added something under it, or a reference to it.
fn built_on(nodes: &Nodes, numbers: &Numbers, side: MergeSide) -> Vec<bool> {
    let mut is_built_on = vec![false; nodes.all.len()];
    let added = (nodes.in_base..nodes.all.len()).filter(|&node| nodes.is_in(node, side));
    added.filter_map(|node| nodes.parent(node, side)).for_each(|parent| is_built_on[parent] = true);
    numbers.newly_cited(side).for_each(|block| is_built_on[nodes.at(side, block)] = true);
    is_built_on
}
