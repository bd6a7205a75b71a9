//! Merging what stands before a block's words. Each part merges like a value: one side's change wins.

use super::identity::Nodes;
use super::version::Version;
use crate::document::BlockKind;
use crate::document::renumber::Numbering;
use crate::merge::hunk::{Hunk, Outcome, decider, preferred, slices};
use crate::merge::likeness::likeness;
use crate::merge::sides::{BASE, MergeSide, OURS, THEIRS, VersionId, per_side, per_version};
use crate::span::Span;
use crate::text::{before_space, has_line_end, is_blank};

/// How many blocks away a sibling is looked for.
const NEAR: usize = 256;

const INDENT: usize = 0;
const MARKUP: usize = 1;
const LABEL: usize = 2;
const BOX: usize = 4;

/// Where its indent, its markup, its label, what follows that, and its box start, and where its words do.
fn cuts(version: &Version, blocks: Span) -> [usize; 6] {
    if blocks.is_empty() {
        return [0; 6];
    }
    let block = version.block(blocks.start);
    let label =
        Numbering::of(&version.doc, block, None).map(|label| label.span).filter(|label| label.end <= block.body_start);
    let label = label.unwrap_or(Span::at(block.body_start));
    [
        version.extent(blocks).start,
        block.span.start,
        label.start,
        label.end,
        block.body_start,
        version.body(blocks).start,
    ]
}

/// None if the sides changed one part in different ways.
pub(super) fn merge(nodes: &Nodes, node: usize) -> Option<Vec<Hunk>> {
    let cuts = per_version(|own| cuts(nodes.version(own), nodes.blocks(node, own)));
    let [ours, theirs] = per_side(|side| nodes.block(node, side));
    let words =
        |version: VersionId| nodes.words(node, if nodes.is_in(node, version) { version } else { VersionId::Ours });
    let is_reworded = |side: MergeSide| likeness(&words(BASE), &words(side.into())) <= 50;
    let blocks = nodes.get(node).blocks;
    let is_recut = |side: MergeSide| !blocks[BASE].is_empty() && blocks[side].len() != blocks[BASE].len();
    let has_grown = |side: MergeSide| is_recut(side) || 2 * words(side.into()).len() >= 3 * words(BASE).len() + 3;
    let mut hunks = Vec::new();
    for part in 0..cuts[OURS].len() - 1 {
        let spans = cuts.map(|cuts| Span::new(cuts[part], cuts[part + 1]));
        let texts @ [own, other, base] = slices(nodes.texts(), spans);
        let writer = if own == base { OURS } else { THEIRS };
        let is_set_off = |markup: &str| markup.contains(['#', '>']);
        let side = match part {
            // Whoever ticked "Call Al" did not call Cy. Nor is what was joined to a line its heading or quotation too.
            BOX if own != other && (is_reworded(writer) || has_grown(writer)) => return None,
            MARKUP if is_set_off(own) != is_set_off(other) && has_grown(writer) => return None,
            _ if decider(texts).is_some() => preferred(texts),
            // A block that lost its label needs no new one. Of two new ones, counting afresh puts either right.
            LABEL if own.is_empty() || other.is_empty() => {
                if other.is_empty() {
                    THEIRS
                } else {
                    OURS
                }
            }
            LABEL => preferred(texts),
            INDENT if ours.kind == BlockKind::Code || nodes.parent(node, OURS) != nodes.parent(node, THEIRS) => {
                return None;
            }
            _ if own.trim() == other.trim() && (part == INDENT || !is_blank(own) || !is_blank(base)) => {
                preferred(texts)
            }
            _ if is_blank(own) && is_blank(other) && ours.kind == theirs.kind => preferred(texts),
            _ => return None,
        };
        hunks.push(Hunk::new(spans, Outcome::Taken(side.into())));
    }
    Some(hunks)
}

/// An item that `side` added, with the indent and the bullet that the other side gave its list. Two bullets would make two
/// lists.
pub(super) fn restyled_item(nodes: &Nodes, node: usize, side: MergeSide) -> Option<Vec<Hunk>> {
    (!nodes.is_in(node, BASE) && !nodes.is_in(node, side.other())).then_some(())?;
    let (own, mut new) = (bullet(nodes, node, side)?, None);
    let other = side.other();
    let written = |side: MergeSide, span: Span| &nodes.text(side)[span];
    // One item's new bullet may mean something, as among pros and cons.
    for is_after in [false, true] {
        let near = std::iter::successors(Some(node), |&own| nodes.beside(own, side, is_after)).take(NEAR);
        let parent = nodes.parent(node, side);
        let siblings = near.filter(|&own| nodes.stays(own, other) && nodes.parent(own, side) == parent);
        let was_alike = |&sibling: &usize| {
            bullet(nodes, sibling, BASE).is_some_and(|was| &nodes.text(BASE)[was] == written(side, own))
        };
        for sibling in siblings.take(2).take_while(was_alike) {
            let its = bullet(nodes, sibling, other).filter(|_| nodes.parent(sibling, other) == parent)?;
            let is_agreed = written(other, its) == written(other, *new.get_or_insert(its));
            (is_agreed && written(other, its) != written(side, own)).then_some(())?;
        }
    }
    let (new, whole) = (new?, nodes.span(node, side.into(), Version::extent));
    // Whatever else belongs to the item would keep the old indent.
    let holds_more = has_line_end(written(side, whole))
        || nodes.beside(node, side, true).is_some_and(|next| nodes.parent(next, side) == Some(node));
    (new.len() == own.len() || !holds_more)
        .then(|| vec![Hunk::taken(other, new), Hunk::taken(side, Span::new(own.end, whole.end))])
}

/// An item's bullet, with all that is before it on its line.
fn bullet(nodes: &Nodes, node: usize, version: impl Into<VersionId>) -> Option<Span> {
    let version = version.into();
    let block = nodes.is_in(node, version).then(|| nodes.block(node, version))?;
    let before = before_space(&nodes.text(version)[Span::new(0, block.body_start)]);
    (block.kind == BlockKind::Item && block.label.is_none() && before.ends_with(['-', '*', '+']))
        .then(|| Span::new(nodes.span(node, version, Version::extent).start, before.len()))
}
