//! A side's edits to a node, by a diff that sees placeholders where it must not match the words.

use super::Merger;
use crate::diff::Texts;
use crate::document::{BlockKind, quote_marks};
use crate::merge::blocks::version::Version;
use crate::merge::code::without_comment;
use crate::merge::sides::{BASE, MergeSide};
use crate::merge::words::{self, Role, SideDiff};
use crate::span::{self, Change, NEW, OLD, Slice, Span, overlapping};
use crate::text::{Splitter, is_blank};

/// Control characters are words by themselves, and those of the base match none of the side's.
const SENTENCE: [u8; 2] = [1, 2];
const REFERENCE: [u8; 2] = [3, 4];
/// What parts two blocks, with the second one's frame. It is white space.
const SEAM: u8 = 0xb;

impl<'a> Merger<'a> {
    /// With `hides_sentences`, those that the side moved are not matched.
    pub(super) fn side(&mut self, node: usize, side: MergeSide, whole: Change, hides_sentences: bool) -> SideDiff<'a> {
        let nodes = self.nodes;
        let [old, new] = span::per_side(|end| {
            let (version, span) = ([BASE, side.into()][end], whole.on(end));
            let (text, blocks) =
                (nodes.text(version), nodes.version(version).doc.blocks.slice(nodes.blocks(node, version).range()));
            let mut bytes = text.as_bytes().slice(span.range()).to_vec();
            let mut mask = |masked: Span, with: u8| {
                let masked = masked.within(span);
                bytes[masked.start - span.start..masked.end - span.start].fill(with);
            };
            for (index, block) in blocks.iter().enumerate() {
                quote_marks(text, block, |marks| mask(marks, b' '));
                blocks
                    .slice(..index)
                    .last()
                    .into_iter()
                    .for_each(|above| mask(Span::new(above.span.end, block.body_start), SEAM));
            }
            let sentences = if hides_sentences { &self.sentences[side][end][..] } else { &[] };
            for (changes, with) in [(&self.numbers.followed[side][end][..], REFERENCE), (sentences, SENTENCE)] {
                overlapping(changes, span, |change| change.on(end))
                    .iter()
                    .for_each(|change| mask(change.on(end), with[end]));
            }
            String::from_utf8(bytes).unwrap_or_default()
        });
        let is_code = nodes.block(node, side).kind == BlockKind::Code;
        // `compare` reports a change of white space only where that is content.
        let is_content = |change: Change| {
            let mut edits = nodes.blocks(node, BASE).range().flat_map(|block| &nodes.match_of(side, block).changes);
            edits.any(|edit| {
                let Change { old, new } = edit.change;
                let is_spacing = is_blank(&nodes.text(BASE)[old]) && is_blank(&nodes.text(side)[new]);
                is_spacing && old.start <= change.old.end && change.old.start <= old.end
            })
        };
        // Not so if the other side made `a,` into `a, b` or `a // why`.
        let ends_one_entry = |change: Change| {
            let [was, other] =
                [BASE, side.other().into()].map(|own| &nodes.text(own)[nodes.span(node, own, Version::body)]);
            let commas = |line: &str| (line.ends_with(','), line.matches(',').count());
            is_code
                && change.old.end == whole.old.end
                && commas(was) == commas(other)
                && without_comment(other) == other
        };
        let splitter = if self.splitter == Splitter::GitLine { Splitter::Line } else { self.splitter };
        let mut changes = words::changes(&mut self.differ, Texts { old: &old, new: &new, splitter });
        for (change, role) in &mut changes {
            let masked = [old.as_bytes().slice(change.old.range()), new.as_bytes().slice(change.new.range())];
            let is_reference =
                |end: span::Side| !masked[end].is_empty() && masked[end].iter().all(|&byte| byte == REFERENCE[end]);
            *change = change.shifted(whole.old.start, whole.new.start);
            *role = match (*role, masked.map(|bytes| bytes.contains(&SEAM))) {
                (Role::Spacing, [true, false]) => Role::Markup,
                (Role::Spacing, [false, true]) => Role::Split,
                // A split may have a new block, such as a heading, between its parts.
                _ if matches!(masked, [[b' '], [SEAM, .., SEAM]]) => Role::Split,
                // A comma that comes with the next entry is no part of this one.
                _ if matches!(masked, [[], [b',']] | [[b','], []]) && ends_one_entry(*change) => Role::Markup,
                (Role::Spacing, _) if is_code || is_content(*change) => Role::Wording,
                _ if is_reference(OLD) && is_reference(NEW) => Role::Reference,
                (role, _) => role,
            };
        }
        SideDiff::new(Texts { old: nodes.text(BASE), new: nodes.text(side), splitter }, whole, &changes)
    }
}
