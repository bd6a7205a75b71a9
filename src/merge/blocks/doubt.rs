//! Where one side's change would land on a block that is gone, or that may be another one.

use super::content::Contents;
use super::disputes::{CONTENT, Disputes, PLACE};
use super::identity::Nodes;
use super::neighbours::{doubt_closed_gaps, doubt_twin};
use super::twins;
use super::version::Version;
use crate::document::BlockKind;
use crate::lists::{Gather, PushAll};
use crate::merge::hunk::{BASE, SIDES};
use crate::merge::likeness::{common, likeness, sorted_words};
use crate::merge::records;
use crate::merge::words::{Addition, doubled};
use crate::span::{Change, Span};
use crate::text::closing_stop;

/// How many blocks on either side are tried as a block's other self.
const NEAR: usize = 6;
/// A block that was written where another left could be that one edited, if it is so like it, in percent.
const MIN_LIKENESS: usize = 60;
/// The same for a block that the other side deleted, where a false alarm costs little.
const MIN_REWRITTEN_LIKENESS: usize = 40;
/// In bytes, on either side of an edit.
const KEPT_AROUND: usize = 16;
/// In bytes. Two names that start with so much in common are one, respelt.
const STEM: usize = 4;
const MIN_SENTENCE_WORDS: usize = 4;
/// So many deleted blocks are tried against so many added ones.
const MAX_TRIED: usize = 1000;

pub(super) fn add(nodes: &Nodes, contents: &Contents, disputes: &mut Disputes) {
    add_rewritten(nodes, disputes);
    add_recut_records(nodes, disputes);
    SIDES.into_iter().for_each(|side| doubt_closed_gaps(nodes, side, disputes));
    let has_twin = twins::have_twins(&nodes.versions[BASE]);
    for (node, own) in nodes.all[..nodes.in_base].iter().enumerate() {
        for side in SIDES {
            let (other, is_edited) = (1 - side, contents.is_edited[node][1 - side]);
            if !own.is_in(side) {
                // A row that was only sorted has not been touched.
                let is_row = nodes.block(node, BASE).kind == BlockKind::Row;
                let is_moved = nodes.is_moved_alone(node, other)
                    && !(is_row && nodes.parent(node, other) == nodes.parent(node, BASE));
                if is_edited || is_moved {
                    disputes.add(&[node], PLACE);
                }
            } else if (is_edited || !own.is_in(other))
                && let Some(rival) = rival(nodes, contents, node, side)
                    .or_else(|| doubtful_parent(nodes, contents, &has_twin, node, side))
            {
                disputes.add(&[node, rival], CONTENT);
                disputes.add(&[node, rival], PLACE);
            } else {
                doubt_twin(nodes, &has_twin, node, side, is_edited, disputes);
            }
        }
    }
    let additions = additions(nodes);
    add_rewritten_sentences(nodes, &additions, disputes);
    for pair in doubled(&additions).into_iter().filter(|pair| pair[0] != pair[1]) {
        disputes.add(&pair, CONTENT);
    }
}

/// Such a table is one decision, with the lines that either side added to it.
fn add_recut_records(nodes: &Nodes, disputes: &mut Disputes) {
    let texts = nodes.texts();
    for table in SIDES.into_iter().flat_map(|side| records::recut(texts[BASE], texts[side], texts[1 - side])) {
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

/// One side took words away and wrote the same or much the same somewhere else. The other took them away too, or added a
/// sentence after them, which may be about them.
fn add_rewritten_sentences(nodes: &Nodes, additions: &[Addition], disputes: &mut Disputes) {
    let removals = |side: usize, block: usize| {
        let found = nodes.match_of(side, block);
        let changes = found.changes.iter().map(|edit| edit.change);
        let words = changes.filter(|change| change.old.len() > 2 * change.new.len()).map(|change| change.old);
        words.chain(found.new.is_empty().then(|| nodes.versions[BASE].block(block).body())).take(MAX_TRIED)
    };
    for (block, &node) in nodes.of[BASE].iter().enumerate() {
        for side in SIDES {
            let is_touched = |&span: &Span| {
                let follows = |Change { old, new }: Change| {
                    old.is_empty()
                        && old.start.abs_diff(span.end) <= 1
                        && closing_stop(nodes.text(1 - side)[new].trim_end()).is_some()
                };
                removals(1 - side, block).any(|its| 2 * its.within(span).len() > span.len())
                    || nodes.match_of(1 - side, block).changes.iter().take(MAX_TRIED).any(|edit| follows(edit.change))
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
        let lacks = |node: &usize, version: usize| !nodes.is_in(*node, version);
        let mut added = Vec::new();
        for node in (0..nodes.in_base).filter(|node| lacks(node, side)).take(MAX_TRIED) {
            if added.is_empty() {
                let alone = (nodes.in_base..nodes.all.len()).filter(|node| lacks(node, 1 - side) && !lacks(node, side));
                added.push_all(alone.take(MAX_TRIED).map(|node| (node, nodes.words(node, side))));
            }
            let was = nodes.words(node, BASE);
            let first_cell =
                |node: usize, version: usize| Some(&nodes.text(version)[*nodes.block(node, version).cells.first()?]);
            let alike = |other: usize, words: &[u64]| match first_cell(node, BASE) {
                key @ Some(_) if key == first_cell(other, side) => 100,
                _ => likeness(&was, words),
            };
            let best = added.iter().map(|(other, words)| (alike(*other, words), *other)).max();
            if let Some((_, other)) = best.filter(|&(alike, _)| alike >= MIN_REWRITTEN_LIKENESS && !was.is_empty()) {
                disputes.bind(PLACE, node, other);
                if lacks(&node, 1 - side) {
                    disputes.add(&[node], PLACE);
                }
            }
        }
    }
}

/// A node that this one could be taken for in a side. It is the node itself if nothing is left to know it by.
fn rival(nodes: &Nodes, contents: &Contents, node: usize, side: usize) -> Option<usize> {
    let own = nodes.get(node);
    if own.blocks[BASE].len() + own.blocks[side].len() > 2 || nodes.in_base == 1 {
        return None;
    }
    let is_same = nodes.key(node, BASE) == nodes.key(node, side);
    let (was, is) = (nodes.words(node, BASE), nodes.words(node, side));
    let is_row = nodes.block(node, BASE).kind == BlockKind::Row;
    if is_row && !contents.is_edited[node][side] && !is_same {
        return None;
    }
    if is_row && has_another_name(nodes, node, side) {
        return Some(node);
    } else if !is_row && !keeps_half(&was, &is) {
        return (!suits_any_wording(nodes, node, side)).then_some(node);
    }
    let least = likeness(&was, &is);
    let has_same_neighbours =
        [false, true].iter().all(|&is_after| nodes.beside(node, BASE, is_after) == nodes.beside(node, side, is_after));
    for (version, wanted) in [(side, &was), (BASE, &is)] {
        let (at, opposite) = (own.blocks[version].start, BASE + side - version);
        let near = nodes.of[version].iter().take(at + NEAR + 1).skip(at.saturating_sub(NEAR));
        for &rival in
            near.filter(|&&rival| rival != node && nodes.block(rival, version).kind == nodes.block(node, version).kind)
        {
            let is_paired = nodes.is_in(rival, opposite);
            let next_key = |node: usize| nodes.beside(node, version, true).map(|next| nodes.key(next, version));
            let is_twin = || {
                !is_paired
                    && nodes.key(rival, version) == nodes.key(node, version)
                    && !(has_same_neighbours && next_key(rival) != next_key(node))
            };
            let is_as_like = || {
                let words = nodes.words(rival, version);
                let alike = likeness(wanted, &words);
                let partner = || likeness(&words, &nodes.words(rival, opposite));
                alike >= least && (!is_paired || partner() <= alike.min(99))
            };
            if nodes.parent(rival, version) == nodes.parent(node, version)
                && if is_same { is_twin() } else { is_as_like() }
            {
                return Some(rival);
            }
        }
    }
    // "Fee 10, fee 20" became "fee 20, fee 30": the second did not move up.
    let stand_in = nodes.beside(node, BASE, false).filter(|&before| own.is_moved[side] && nodes.is_in(before, side));
    let stand_in = stand_in.and_then(|before| nodes.beside(before, side, true)).filter(|&next| next >= nodes.in_base);
    stand_in.filter(|&next| likeness(&was, &nodes.words(next, side)) >= MIN_LIKENESS)
}

/// Whether nothing is left of the name that a row starts with. "Bob" may have made way for "Dev", who pays the same fee.
fn has_another_name(nodes: &Nodes, node: usize, side: usize) -> bool {
    let [was, is] = [BASE, side].map(|version| nodes.version(version).values(nodes.blocks(node, version).start));
    let Some(name) = was.first().filter(|name| !name.is_empty() && !name.bytes().any(|byte| byte.is_ascii_digit()))
    else {
        return false;
    };
    let stem = &name.as_bytes()[..name.len().min(STEM)];
    let is_respelt = |cell: &&str| cell.as_bytes().get(..stem.len()).is_some_and(|own| own.eq_ignore_ascii_case(stem));
    !is.iter().any(is_respelt) && common(&sorted_words(name), &nodes.words(node, side)) == 0
}

/// A twin is known by what it is under, so that must be known too. Otherwise this is what the base has it under.
fn doubtful_parent(
    nodes: &Nodes,
    contents: &Contents,
    has_twin: &[[bool; 2]],
    node: usize,
    side: usize,
) -> Option<usize> {
    let parent = nodes.parent(node, BASE).filter(|_| has_twin[nodes.blocks(node, BASE).start][twins::ANYWHERE])?;
    if !nodes.is_in(parent, side) {
        return nodes.parent(node, side).filter(|&own| own >= nodes.in_base).and(Some(parent));
    }
    let is_unsure = nodes.key(parent, BASE) != nodes.key(parent, side)
        && (!keeps_half(&nodes.words(parent, BASE), &nodes.words(parent, side))
            || rival(nodes, contents, parent, side).is_some());
    if is_unsure { Some(parent) } else { doubtful_parent(nodes, contents, has_twin, parent, side) }
}

fn keeps_half(was: &[u64], is: &[u64]) -> bool {
    common(was, is) >= was.len().min(is.len()).div_ceil(2)
}

/// Whether the other side's edits hold even if `side` wrote a new block in this one's place, as a translator does: each is
/// amid text that was kept, such as a link's target, or adds lines at the end.
fn suits_any_wording(nodes: &Nodes, node: usize, side: usize) -> bool {
    let (texts, spans) = (nodes.texts(), nodes.spans(node, Version::body));
    let other = nodes.match_of(1 - side, nodes.blocks(node, BASE).start);
    let suits = |Change { old, new }: Change| {
        let around = Span::new(old.start.saturating_sub(KEPT_AROUND), old.end + KEPT_AROUND).within(spans[BASE]);
        let around = &texts[BASE].as_bytes()[around.range()];
        let is_kept = around.len() > KEPT_AROUND
            && texts[side][spans[side]].as_bytes().windows(around.len()).any(|own| own == around);
        let adds_lines = texts[1 - side][..new.start].trim_end_matches([' ', '>']).ends_with('\n');
        is_kept || (old == Span::at(spans[BASE].end) && adds_lines)
    };
    other.is_paired() && !other.restyled && other.changes.iter().all(|edit| suits(edit.change))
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
                nodes.is_in(node, 1 - side)
                    && !nodes.text(1 - side)[nodes.version(1 - side).extent(nodes.blocks(node, 1 - side))]
                        .contains(&text[edit.change.new])
            }) {
                additions.push_all(Addition::of(node, side, &text[edit.change.new], edit.change.old.len()));
            }
        }
    }
    additions
}
