//! The check that a new entry was not filed by guesswork. If one side sorts "Apples, Milk" under "Fruit" and "Dairy", and the
//! other adds "Bananas" after "Milk", that neighbour says nothing of its group.

use super::disputes::{CONTENT, Fault, PLACE};
use super::identity::Nodes;
use super::reading::Reading;
use super::version::Version;
use crate::document::BlockKind;
use crate::lists::PushAll;
use crate::merge::likeness::common;
use crate::merge::sides::{BASE, MergeSide, SIDES};
use crate::span::Slice;

pub(super) fn add_faults(nodes: &Nodes, result: &Reading, faults: &mut Vec<Fault>) {
    let in_result = list_starts(&result.version);
    for node in (nodes.in_base..nodes.all.len()).filter(|&node| !nodes.is_in_both(node)) {
        faults.push_all(new_chapter(nodes, result, node).map(|_| Fault::new(vec![node], PLACE)));
        faults.push_all(dated_chapter(nodes, node).map(|title| Fault::new(vec![node, title], CONTENT)));
    }
    for side in SIDES {
        let (starts, mut first) = (list_starts(nodes.version(side)), 0);
        for list in starts.chunk_by(|a, b| a == b) {
            let entries = nodes.of[side].slice(first..first + list.len());
            let opener = first.checked_sub(1).map(|above| nodes.at(side, above));
            first += list.len();
            let landing = |&node: &usize| Some(in_result[result.blocks[node]?.start]);
            let mut landings = entries.iter().filter_map(landing);
            if landings.next().is_none_or(|one| landings.all(|other| other == one)) {
                continue;
            }
            for node in entries.iter().filter(|&&node| !nodes.is_in(node, BASE) && !nodes.is_in(node, side.other())) {
                // What is under an item goes where that goes.
                let is_nested = nodes
                    .parent(*node, side)
                    .is_some_and(|parent| nodes.is_entry(parent, side) && nodes.block(parent, side).cells.is_empty());
                let is_misfiled = |start: usize| start.checked_sub(1).and_then(|above| result.nodes[above]) != opener;
                faults.push_all(
                    (!is_nested && landing(node).is_some_and(is_misfiled)).then(|| Fault::new(vec![*node], PLACE)),
                );
            }
        }
    }
}

/// The new heading that took a new entry's section from one that is still there: "Added" was under
/// "Unreleased", and is now under "1.2.0".
fn new_chapter(nodes: &Nodes, result: &Reading, node: usize) -> Option<usize> {
    let (side, block) = (nodes.holder(node), result.blocks[node]?.start);
    let (own, now) =
        (nodes.parent(nodes.parent(node, side)?, side)?, result.version.parent(result.version.parent(block)?)?);
    let is_beside_it = result.version.parent(now) == result.version.parent(result.blocks[own]?.start);
    result.nodes[now].filter(|&now| result.version.is_entry(block) && is_beside_it && !nodes.is_in(now, side))
}

/// The heading over a new entry that the other side made a version or a date: "Unreleased" became "v1.2".
fn dated_chapter(nodes: &Nodes, node: usize) -> Option<usize> {
    let side = nodes.holder(node).side().filter(|&side| nodes.is_entry(node, side))?;
    let is_dated = |title: usize, side: MergeSide| {
        let words = nodes.text(side)[nodes.block(title, side).body()].as_bytes();
        words.windows(3).any(|three| matches!(three, [b'0'..=b'9', b'.' | b'-' | b'/', b'0'..=b'9']))
    };
    std::iter::successors(nodes.parent(node, side), |&title| nodes.parent(title, side)).find(|&title| {
        nodes.is_in_both(title)
            && nodes.block(title, side).kind == BlockKind::Heading
            && is_dated(title, side.other())
            && !is_dated(title, side)
            && common(&nodes.words(title, side), &nodes.words(title, side.other())) == 0
    })
}

/// By block, the first block of its list or table. Any other block is its own.
fn list_starts(version: &Version) -> Vec<usize> {
    let mut starts: Vec<usize> = Vec::new();
    for (block, parent) in version.parents.iter().enumerate() {
        let start = starts.last().copied().filter(|&start| version.is_entry(start));
        let goes_on = |&start: &usize| version.is_entry(block) || *parent >= Some(start);
        starts.push(start.filter(goes_on).unwrap_or(block));
    }
    starts
}
