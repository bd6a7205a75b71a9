//! Where a side put blocks beside others that they may belong to, and the other side took those away.

use super::disputes::{Disputes, PLACE};
use super::identity::Nodes;
use crate::document::BlockKind;
use crate::span::Span;

/// The side's run of nodes from `first` to `last` stands in one of `gaps`. If it `is_led`, it goes along with a moved node.
pub(super) fn doubt_neighbours(
    nodes: &Nodes,
    side: usize,
    [first, last]: [usize; 2],
    gaps: Span,
    is_led: bool,
    disputes: &mut Disputes,
) {
    // A paragraph that is added amid deleted ones was added to deleted text.
    let is_gone = |node: usize| node < nodes.in_base && !nodes.all[node].is_in(1 - side);
    let is_entry = matches!(nodes.block(first, side).kind, BlockKind::Row | BlockKind::Item | BlockKind::Heading);
    if gaps.is_empty() && is_gone(gaps.end) && is_gone(gaps.start.wrapping_sub(1)) && !is_entry {
        disputes.add(&[first, gaps.end - 1, gaps.end], PLACE);
    }
    // One that is added after a passage that left may be its end, whether or not it has a heading that we can tell.
    let has_left = |node: usize| node < nodes.in_base && !nodes.all[node].stays(1 - side);
    let passage = [1, 2].map(|back| gaps.start.wrapping_sub(back));
    if first >= nodes.in_base && !is_entry && !is_led && passage.into_iter().all(has_left) {
        disputes.add(&[first, passage[0], passage[1]], PLACE);
    }
    // A line that was put directly above another, such as `@admin` or "Never do this:", is about that one.
    let version = &nodes.versions[side];
    let (block, next) = (nodes.all[last].blocks[side].start, gaps.end);
    let introduces = version.is_lead_in(block)
        || (version.doc.blocks[block].kind == BlockKind::Code
            && is_prefix(&version.text()[version.doc.blocks[block].span]));
    if last >= nodes.in_base && next < nodes.in_base && introduces && !is_led && !nodes.all[next].stays(1 - side) {
        disputes.add(&[last, next], PLACE);
    }
}

/// A line of code that is nothing without the next: an attribute, a comment or a condition.
fn is_prefix(line: &str) -> bool {
    line.starts_with(['@', '#', '/'])
        || (line.ends_with(')') && ["if", "for", "while"].iter().any(|word| line.starts_with(word)))
}
