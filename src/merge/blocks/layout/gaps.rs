//! The white space to write between two nodes, from what the versions have there.

use super::Layout;
use crate::document::{Block, BlockKind};
use crate::merge::blocks::version::Version;
use crate::merge::hunk::{breaks, preferred};
use crate::merge::sides::{BASE, OURS, SIDES, THEIRS, VersionId, on_either, per_version};
use crate::merge::write::line_end_of;
use crate::span::{Slice, Span};

impl<'a> Layout<'a> {
    /// What is before the first block, or after the last. A version with no block has no say.
    pub(super) fn edge(&self, is_end: bool) -> &'a str {
        let edges = self.nodes.versions.each_ref().map(|version| {
            let all = Some(Span::new(0, version.parents.len())).filter(|all| !all.is_empty())?;
            let (Span { start, end }, text) = (version.extent(all), version.text());
            Some(if is_end { text.slice(end..) } else { text.slice(..start) })
        });
        let otherwise = edges[BASE].unwrap_or_default();
        let edges = edges.map(|edge| edge.unwrap_or(otherwise));
        edges[preferred(edges)]
    }

    /// The node beside this one in a version, and the white space between the two.
    pub(super) fn neighbour(&self, node: usize, version: VersionId, is_after: bool) -> Option<(usize, &'a str)> {
        let other = self.nodes.is_in(node, version).then(|| self.nodes.beside(node, version, is_after))??;
        let [own, its] = [node, other].map(|node| self.nodes.span(node, version, Version::extent));
        let text = self.nodes.version(version).text();
        Some((
            other,
            if is_after { &text[Span::new(own.end, its.start)] } else { &text[Span::new(its.end, own.start)] },
        ))
    }

    /// Where no version has the two side by side, it is a gap that either has towards a block like the other, or else the
    /// widest that either has.
    pub(super) fn gap(&self, above: usize, below: usize) -> &'a str {
        let nodes = self.nodes;
        let known = per_version(|version| {
            self.neighbour(above, version, true).filter(|&(next, _)| next == below).map(|(_, gap)| gap)
        });
        let gap = match known {
            [Some(ours), Some(theirs), base] => {
                let gaps = [ours, theirs, base.unwrap_or_default()];
                return gaps[preferred(gaps)];
            }
            [Some(gap), None, Some(_)] | [None, Some(gap), Some(_)] => return gap,
            [Some(gap), None, None] | [None, Some(gap), None] | [None, None, Some(gap)] => gap,
            [None, None, None] => {
                let sort = |node: usize, version: VersionId| {
                    let is_inner =
                        |parent| matches!(nodes.block(parent, version).kind, BlockKind::Row | BlockKind::Code);
                    (
                        nodes.parent(node, version).filter(|&parent| is_inner(parent)).is_some(),
                        nodes.block(node, version).kind,
                    )
                };
                let mut best = (false, 0, "");
                for (node, other, is_after) in [(above, below, true), (below, above, false)] {
                    for side in SIDES {
                        let Some((next, gap)) = self.neighbour(node, side.into(), is_after) else { continue };
                        let is_alike = SIDES
                            .iter()
                            .any(|&own| nodes.is_in(other, own) && sort(next, side.into()) == sort(other, own.into()));
                        best = best.max((is_alike, breaks(gap), parted(gap).1));
                    }
                }
                let blank_line = if line_end_of(nodes.texts()) == "\n" { "\n\n" } else { "\r\n\r\n" };
                if best.1 == 0 && !best.0 { blank_line } else { best.2 }
            }
        };
        // Directly under a bullet, a paragraph would run on from the item.
        let is = |node: usize, kind: BlockKind| {
            let is_kind = |block: &Block| block.kind == kind && block.label.is_none();
            on_either(|side| nodes.is_in(node, side) && is_kind(nodes.block(node, side)))
        };
        let is_held_off = is(above, BlockKind::Item) && is(below, BlockKind::Paragraph) && !is(below, BlockKind::Item);
        let keeps_indent = |node: usize| nodes.indent(node, OURS) == nodes.indent(node, THEIRS);
        // If a side changed the gap that this one stands in for, as it does with a whole layout, the new one follows.
        for (node, is_after) in [(above, true), (below, false)] {
            let [ours, theirs, base] = per_version(|version| self.neighbour(node, version, is_after));
            for (side, own) in [(OURS, ours), (THEIRS, theirs)] {
                let Some((next, changed)) = own else { continue };
                if base == Some((next, gap))
                    && (nodes.block(next, side).kind == BlockKind::Heading)
                        == (nodes.block(next, BASE).kind == BlockKind::Heading)
                    && breaks(changed) != breaks(gap)
                    && (breaks(changed) > breaks(gap)
                        || (!is_held_off && keeps_indent(if is_after { next } else { node })))
                {
                    return changed;
                }
            }
        }
        gap
    }
}

/// At its first line end.
pub(super) fn parted(gap: &str) -> (&str, &str) {
    gap.split_at(gap.find(['\n', '\r']).unwrap_or(0))
}
