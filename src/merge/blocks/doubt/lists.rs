//! Changes to different entries of a table or a list that are one decision all the same.

use crate::compare::{Edit, spelled_number};
use crate::document::BlockKind;
use crate::lists::{Gather, PushAll};
use crate::merge::blocks::content::Contents;
use crate::merge::blocks::disputes::{CONTENT, Disputes};
use crate::merge::blocks::identity::Nodes;
use crate::merge::blocks::version::Version;
use crate::merge::records;
use crate::merge::sides::{BASE, MergeSide, OURS, SIDES, THEIRS, on_both};
use crate::span::Span;
use crate::text::has_digit;

/// One side gave a CSV file a new column, and the other added a line. The whole table is one decision, with the new lines.
pub(super) fn add_recut_records(nodes: &Nodes, disputes: &mut Disputes) {
    let texts = nodes.texts();
    for table in SIDES.into_iter().flat_map(|side| records::recut(texts[BASE], texts[side], texts[side.other()])) {
        let is_inside = |&node: &usize| nodes.span(node, BASE, Version::extent).overlaps(table);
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
pub(super) fn add_shared_totals(nodes: &Nodes, contents: &Contents, disputes: &mut Disputes) {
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
        if nodes.key(node, OURS) == nodes.key(node, THEIRS)
            && on_both(|side| nodes.match_of(side, block).changes.iter().any(is_number))
        {
            disputes.add_whole(&[node, ours, theirs]);
        }
    }
}
