//! Words that seem deleted in one place and added in another, and may be the same words.

use crate::document::BlockKind;
use crate::lists::PushAll;
use crate::merge::blocks::disputes::{CONTENT, Disputes, PLACE};
use crate::merge::blocks::identity::Nodes;
use crate::merge::blocks::rivals::{MIN_LIKENESS, MIN_REWRITTEN_LIKENESS};
use crate::merge::likeness::{common, likeness, sorted_words};
use crate::merge::prose::ends_sentence;
use crate::merge::sides::{BASE, MergeSide, SIDES, VersionId};
use crate::merge::words::{Addition, doubled};
use crate::span::{Change, Span};

const MIN_SENTENCE_WORDS: usize = 4;
/// So many deleted blocks are tried against so many added ones.
const MAX_TRIED: usize = 1000;

/// A block that seems deleted may only have been rewritten, here or elsewhere. The two are then one decision, which has to
/// be made if the other side deleted it too.
pub(super) fn add_blocks(nodes: &Nodes, disputes: &mut Disputes) {
    for side in SIDES {
        let lacks = |node: &usize, side: MergeSide| !nodes.is_in(*node, side);
        let mut added = Vec::new();
        for node in (0..nodes.in_base).filter(|node| lacks(node, side)).take(MAX_TRIED) {
            if added.is_empty() {
                let alone =
                    (nodes.in_base..nodes.all.len()).filter(|node| lacks(node, side.other()) && !lacks(node, side));
                added.push_all(alone.take(MAX_TRIED).map(|node| (node, nodes.words(node, side))));
            }
            let was = nodes.words(node, BASE);
            let first_cell = |node: usize, version: VersionId| {
                Some(&nodes.text(version)[*nodes.block(node, version).cells.first()?])
            };
            let alike = |other: usize, words: &[u64]| match first_cell(node, BASE) {
                key @ Some(_) if key == first_cell(other, side.into()) => 100,
                _ => likeness(&was, words),
            };
            let best = added.iter().map(|(other, words)| (alike(*other, words), *other)).max();
            if let Some((_, other)) = best.filter(|&(alike, _)| alike >= MIN_REWRITTEN_LIKENESS && !was.is_empty()) {
                disputes.bind(PLACE, node, other);
                if lacks(&node, side.other()) {
                    disputes.add(&[node], PLACE);
                }
            }
        }
    }
}

/// Sentences that one side may have moved, and those that both added in different places.
pub(super) fn add_sentences(nodes: &Nodes, disputes: &mut Disputes) {
    let additions = additions(nodes);
    add_moved(nodes, &additions, disputes);
    for pair in doubled(&additions).into_iter().filter(|pair| pair[0] != pair[1]) {
        disputes.add(&pair, CONTENT);
    }
}

/// One side took words away and wrote the same or much the same somewhere else. The other took them away too, or added a
/// sentence after them, which may be about them.
fn add_moved(nodes: &Nodes, additions: &[Addition], disputes: &mut Disputes) {
    let removals = |side: MergeSide, block: usize| {
        let found = nodes.match_of(side, block);
        let changes = found.changes.iter().map(|edit| edit.change);
        let words = changes.filter(|change| change.old.len() > 2 * change.new.len()).map(|change| change.old);
        words.chain(found.new.is_empty().then(|| nodes.versions[BASE].block(block).body())).take(MAX_TRIED)
    };
    for (block, &node) in nodes.of[BASE].iter().enumerate() {
        for side in SIDES {
            let is_touched = |&span: &Span| {
                let follows = |Change { old, new }: Change| {
                    old.is_empty() && old.start.abs_diff(span.end) <= 1 && ends_sentence(&nodes.text(side.other())[new])
                };
                removals(side.other(), block).any(|its| 2 * its.within(span).len() > span.len())
                    || nodes
                        .match_of(side.other(), block)
                        .changes
                        .iter()
                        .take(MAX_TRIED)
                        .any(|edit| follows(edit.change))
            };
            for span in removals(side, block).filter(is_touched) {
                let was = sorted_words(&nodes.text(BASE)[span]);
                let is_block = !nodes.is_in(node, side);
                for added in additions.iter().filter(|added| added.side == side).take(MAX_TRIED) {
                    let is_rewritten = was.len() >= MIN_SENTENCE_WORDS && likeness(&was, &added.sorted) >= MIN_LIKENESS;
                    let is_absorbed = is_block && !was.is_empty() && common(&was, &added.sorted) == was.len();
                    if is_rewritten || is_absorbed || was == added.sorted {
                        disputes.add(&[node, added.place], CONTENT);
                    }
                }
            }
        }
    }
}

fn additions(nodes: &Nodes) -> Vec<Addition> {
    let mut additions = Vec::new();
    for side in SIDES {
        let text = nodes.text(side);
        for found in nodes.comparisons[side].matches.iter().filter(|found| !found.new.is_empty()) {
            let node = nodes.at(side, found.new.start);
            let block = nodes.block(node, side);
            if found.old.is_empty()
                && !nodes.is_in_both(node)
                && !matches!(block.kind, BlockKind::Code | BlockKind::Row)
            {
                additions.push_all(Addition::of(node, side, &text[block.body()], 0));
            }
            for edit in found.changes.iter().filter(|edit| {
                nodes.is_in(node, side.other())
                    && !nodes.text(side.other())[nodes.version(side.other()).extent(nodes.blocks(node, side.other()))]
                        .contains(&text[edit.change.new])
            }) {
                additions.push_all(Addition::of(node, side, &text[edit.change.new], edit.change.old.len()));
            }
        }
    }
    additions
}
