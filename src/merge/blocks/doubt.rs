//! Where one side's change would land on a block that is gone, or that may be another one.

use super::content::Contents;
use super::disputes::{CONTENT, Disputes, PLACE};
use super::identity::Nodes;
use super::neighbours::{doubt_closed_gaps, doubt_twin};
use super::numbers::Numbers;
use super::rivals::{self, Case, MIN_LIKENESS, MIN_REWRITTEN_LIKENESS, NEAR, Touch};
use super::twins;
use super::version::Version;
use crate::compare::{Edit, spelled_number};
use crate::document::BlockKind;
use crate::lists::{Gather, PushAll};
use crate::merge::likeness::{common, likeness, sorted_words};
use crate::merge::prose::ends_sentence;
use crate::merge::records;
use crate::merge::sides::{BASE, MergeSide, OURS, SIDES, THEIRS, VersionId, per_side};
use crate::merge::words::{Addition, doubled};
use crate::span::{Change, Slice, Span};
use crate::text::has_digit;

const MIN_SENTENCE_WORDS: usize = 4;
/// So many deleted blocks are tried against so many added ones.
const MAX_TRIED: usize = 1000;

pub(super) fn add(nodes: &Nodes, contents: &Contents, numbers: &Numbers, disputes: &mut Disputes) {
    add_rewritten(nodes, disputes);
    add_recut_records(nodes, disputes);
    add_shared_totals(nodes, contents, disputes);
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
    let additions = additions(nodes);
    add_rewritten_sentences(nodes, &additions, disputes);
    for pair in doubled(&additions).into_iter().filter(|pair| pair[0] != pair[1]) {
        disputes.add(&pair, CONTENT);
    }
}

/// By node, whether a side added something under it, or a reference to it.
fn built_on(nodes: &Nodes, numbers: &Numbers, side: MergeSide) -> Vec<bool> {
    let mut is_built_on = vec![false; nodes.all.len()];
    let added = (nodes.in_base..nodes.all.len()).filter(|&node| nodes.is_in(node, side));
    added.filter_map(|node| nodes.parent(node, side)).for_each(|parent| is_built_on[parent] = true);
    numbers.newly_cited(side).for_each(|block| is_built_on[nodes.at(side, block)] = true);
    is_built_on
}

/// Such a table is one decision, with the lines that either side added to it.
fn add_recut_records(nodes: &Nodes, disputes: &mut Disputes) {
    let texts = nodes.texts();
    for table in SIDES.into_iter().flat_map(|side| records::recut(texts[BASE], texts[side], texts[side.other()])) {
        let is_inside = |&node: &usize| nodes.spans(node, Version::extent)[BASE].overlaps(table);
        let mut members: Vec<_> = (0..nodes.in_base).filter(is_inside).gather();
        let inside = Span::new(members.first().copied().unwrap_or(0), members.last().map_or(0, |last| last + 1));
        for node in (nodes.in_base..nodes.all.len()).filter(|&node| nodes.holder(node) != BASE) {
            let above = nodes.beside(node, nodes.holder(node), false);
            members.push_all(
                (above.is_some_and(|above| inside.range().contains(&above)) || above == members.last().copied())
                    .then_some(node),
            );
        }
        members.iter().for_each(|&node| disputes.is_whole_table[node] = true);
        disputes.add(&members, CONTENT);
    }
}

/// Each side changed another entry, and changed "two plans" above the list, or the total in the last row, by as much. That is
/// one edit to the eye, but two to the sum.
fn add_shared_totals(nodes: &Nodes, contents: &Contents, disputes: &mut Disputes) {
    // By the node that they are under, the last entry that only ours added, deleted or edited, and only theirs.
    let mut changed = vec![[None; 2]; nodes.all.len()];
    for (node, own) in nodes.all.iter().enumerate() {
        let is_changed = |side: MergeSide| own.is_in(side) != own.is_in(BASE) || contents.is_edited[node][side];
        for side in SIDES.into_iter().filter(|&side| is_changed(side) && !is_changed(side.other())) {
            nodes.parent(node, nodes.holder(node)).into_iter().for_each(|parent| changed[parent][side] = Some(node));
        }
    }
    for node in (0..nodes.in_base).filter(|&node| nodes.is_in_both(node)) {
        let (base, block) = (nodes.version(BASE), nodes.blocks(node, BASE).start);
        let is_last_row =
            base.block(block).kind == BlockKind::Row && base.parents.get(block + 1) != Some(&base.parent(block));
        let list = if is_last_row { nodes.parent(node, BASE) } else { base.is_lead_in(block).then_some(node) };
        let Some([Some(ours), Some(theirs)]) = list.map(|list| changed[list]) else { continue };
        let is_number = |edit: &Edit| {
            let old = base.text()[edit.change.old].trim();
            has_digit(old) || spelled_number(old).is_some()
        };
        if nodes.key(node, OURS) == nodes.key(node, THEIRS) && nodes.match_of(OURS, block).changes.iter().any(is_number)
        {
            disputes.add_whole(&[node, ours, theirs]);
        }
    }
}

/// One side took words away and wrote the same or much the same somewhere else. The other took them away too, or added a
/// sentence after them, which may be about them.
fn add_rewritten_sentences(nodes: &Nodes, additions: &[Addition], disputes: &mut Disputes) {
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

/// A block that seems deleted may only have been rewritten, here or elsewhere. The two are then one decision, which has to
/// be made if the other side deleted it too.
fn add_rewritten(nodes: &Nodes, disputes: &mut Disputes) {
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
