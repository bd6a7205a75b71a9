//! The rules on where a node of the result stands.

use super::Case;
use crate::document::{Block, BlockKind, quote_level};
use crate::merge::blocks::disputes::{CONTENT, Disputes, Fault, PLACE};
use crate::merge::blocks::version::Version;
use crate::merge::code::without_comment;
use crate::merge::prose::points_back;
use crate::merge::sides::{BASE, MergeSide, VERSIONS, VersionId, on_both, on_either, per_side};
use crate::span::{Slice, Span};

/// How many blocks away a sibling is looked for.
const MAX_SIBLINGS: usize = 64;

/// "Pears" was added under "Fruit", and now stands under "Dairy".
pub(super) fn wrong_parent(case: &Case) -> Option<Fault> {
    ((case.is_rebuilt || case.has_sure_depth()) && !keeps_parent(case))
        .then(|| case.fault(&[case.parent(), case.nodes.parent(case.node, case.holders[0]), case.above], PLACE))
}

/// It is under what the side that changed that has it under. Among headings it may also have gone along with a sibling,
/// since a new heading takes all that follows it. But what was added at the very end of "Fixed" is no "Known issue",
/// and an entry that was added to "Unreleased" is in no release.
fn keeps_parent(case: &Case) -> bool {
    let (Case { nodes, node, positions, .. }, parent) = (*case, case.parent());
    let is_in_all = nodes.is_in_both(node) && nodes.is_in(node, BASE);
    let in_a_side = |node: usize, test: &dyn Fn(&Version, usize) -> bool| {
        let own = nodes.get(node);
        on_either(|side| own.is_in(side) && test(nodes.version(side), own.blocks[side].start))
    };
    let is_heading = |above: Option<usize>| {
        above.is_none_or(|above| in_a_side(above, &|version, block| version.block(block).kind == BlockKind::Heading))
    };
    // Whoever adds at the end of a section does not mean the one that the other side has started there.
    let is_captured = !nodes.is_in(node, BASE) && parent >= Some(nodes.in_base) && is_heading(parent);
    let is_guessed = |node: usize| {
        !case.has_sure_start(node)
            && !is_captured
            && in_a_side(node, &|version, block| {
                let Block { label, kind, .. } = version.block(block);
                label.is_none()
                    && matches!(kind, BlockKind::Heading | BlockKind::Paragraph)
                    && !version.is_lead_in(block)
                    && !version.is_marked_as_title(block)
            })
    };
    case.holders.iter().any(|&side| {
        let own = nodes.parent(node, side);
        let is_followed = |is_after| {
            let mut others =
                std::iter::successors(nodes.beside(node, side, is_after), |&next| nodes.beside(next, side, is_after));
            let sibling = others
                .by_ref()
                .take(MAX_SIBLINGS)
                .find(|&next| Some(next) == own || (nodes.parent(next, side) == own && nodes.is_in_both(next)));
            let sibling = sibling.filter(|&next| {
                Some(next) != own && positions[next].is_some() && nodes.parent(next, side.other()) == parent
            });
            let is_taken_over = nodes.is_in(node, BASE)
                || (is_after && parent >= Some(nodes.in_base) && !nodes.is_entry(node, side))
                || own.is_none_or(|own| !nodes.is_in(own, side.other()));
            sibling.is_some() && parent != sibling && is_taken_over
        };
        let other = is_in_all.then(|| nodes.parent(node, side.other()));
        let is_overruled = other.is_some_and(|other| other != own && other != nodes.parent(node, BASE));
        if own.into_iter().chain(parent).any(is_guessed) {
            true
        } else if [own, parent, other.flatten()].into_iter().all(is_heading) {
            !(is_overruled && nodes.is_moved(node, side.other()))
                && (own == parent || is_followed(false) || is_followed(true))
        } else {
            own == parent && !is_overruled
        }
    })
}

/// A title was added at the very top, and what the other side moved there now stands above it.
pub(super) fn title_below_text(case: &Case) -> Option<Fault> {
    let Case { nodes, node, above, .. } = *case;
    let &[side] = case.holders else { return None };
    let is_title = nodes.blocks(node, side).start == 0 && nodes.block(node, side).kind == BlockKind::Heading;
    (is_title && node >= nodes.in_base && above.is_some_and(|above| above < nodes.in_base))
        .then(|| case.fault(&[above], PLACE))
}

/// A line that was added to a group of lines, such as an address, now has a blank line above it.
pub(super) fn cut_adrift(case: &Case) -> Option<Fault> {
    let Case { nodes, node, blocks, .. } = *case;
    let is_adrift = |&side: &MergeSide| {
        let (block, version) = (nodes.block(node, side), nodes.version(side));
        let is_line = block.label.is_none() && matches!(block.kind, BlockKind::Paragraph | BlockKind::Code);
        let has_groups = || (1..version.parents.len()).any(|block| !version.is_tight(block));
        !nodes.is_in(node, BASE)
            && is_line
            && nodes.is_tight(node, side)
            && !case.result.version.is_tight(blocks.start)
            && has_groups()
    };
    case.holders.iter().all(is_adrift).then(|| parted_from_lead(case))
}

/// A new "However, it may" no longer follows the paragraph that it was written after.
pub(super) fn points_at_another(case: &Case) -> Option<Fault> {
    let Case { nodes, node, above, .. } = *case;
    let &[side] = case.holders else { return None };
    let block = nodes.block(node, side);
    let is_astray = !nodes.is_in(node, BASE)
        && block.kind == BlockKind::Paragraph
        && nodes.beside(node, side, false) != above
        && points_back(&nodes.text(side)[block.body()]);
    is_astray.then(|| parted_from_lead(case))
}

/// A new `else:` is no use once the line above has left the `if`. A new block must still come after the one that it was
/// written after, and still be further in than that, level with it or further out.
pub(super) fn out_of_step(case: &Case) -> Option<Fault> {
    let (Case { nodes, node, blocks, .. }, result) = (*case, &case.result.version);
    let &[side] = case.holders else { return None };
    let is_alike = |&lead: &usize| nodes.block(lead, side).kind == nodes.block(node, side).kind;
    let lead = nodes
        .beside(node, side, false)
        .filter(is_alike)
        .filter(|&lead| !nodes.is_in(node, BASE) && !nodes.is_moved(lead, side.other()))?;
    let above = case.result.blocks[lead]?.start;
    let was = nodes.indent(node, side).cmp(&nodes.indent(lead, side));
    (above > blocks.start || result.indent(blocks.start).cmp(&result.indent(above)) != was)
        .then(|| parted_from_lead(case))
}

/// A fault in the node and in the one that it was written after.
fn parted_from_lead(case: &Case) -> Fault {
    case.fault(&[case.nodes.beside(case.node, case.holders[0], false)], PLACE)
}

/// Its parent became `10.`, which needs four spaces under it, or its list was quoted. Markdown no longer has it inside.
pub(super) fn fallen_out(case: &Case) -> Option<Fault> {
    let (Case { nodes, node, blocks, .. }, result) = (*case, &case.result.version);
    // Whether it is in its list, and whether in its quotation.
    let is_in = |version: &Version, block: usize| {
        let (blocks, text) = (&version.doc.blocks, version.text());
        let is_list_item =
            |&parent: &usize| matches!(text.as_bytes()[blocks[parent].span.start], b'-' | b'*' | b'+' | b'0'..=b'9');
        let parent = version.parent(block).filter(is_list_item);
        let marker = |parent: usize| blocks[parent].label.as_ref().map_or(1, String::len);
        let is_quoted_alike = || quote_level(text, &blocks[block]) == quote_level(text, &blocks[block - 1]);
        [
            parent.is_none_or(|parent| version.indent(block) > version.indent(parent) + marker(parent)),
            !version.is_tight(block) || is_quoted_alike() || version.indent(block) < version.indent(block - 1),
        ]
    };

    let has_fallen = |way: usize| {
        let was_in = |&side: &MergeSide| is_in(nodes.version(side), nodes.blocks(node, side).start)[way];
        !is_in(result, blocks.start)[way] && case.holders.iter().all(was_in)
    };
    (case.has_sure_depth() && (0..2).any(has_fallen)).then(|| case.fault(&[case.parent(), case.above], CONTENT))
}

/// `"b": 2` was added after `"a": 1,`, and now follows a line with no comma. JSON and SQL mind that.
pub(super) fn odd_ending_above(case: &Case) -> Option<Fault> {
    let (Case { nodes, node, blocks, .. }, result) = (*case, &case.result.version);
    let mark_above = |version: &Version, block: usize| {
        let above = version.doc.blocks.slice(..block).last().filter(|above| above.kind == BlockKind::Code)?;
        without_comment(&version.text()[above.span])
            .bytes()
            .last()
            .filter(|last| !b"{[(".contains(last))
            .map(|last| if b",;".contains(&last) { last } else { b' ' })
    };
    let mark = mark_above(result, blocks.start)?;
    let differs = |&side: &MergeSide| {
        mark_above(nodes.version(side), nodes.blocks(node, side).start).is_some_and(|own| own != mark)
    };
    case.holders.iter().all(differs).then(|| case.fault(&[case.above], PLACE))
}

/// The sides between them deleted all that was under an `if a:` or a "Banned:".
pub(super) fn lost_body(case: &Case) -> Option<Fault> {
    let (Case { nodes, node, blocks, .. }, result) = (*case, &case.result.version);
    let has_body = |version: &Version, blocks: Span| version.parents.get(blocks.end) == Some(&Some(blocks.end - 1));

    let is_lost = case.holders.len() == 2
        && result.text()[result.body(blocks)].ends_with(':')
        && !has_body(result, blocks)
        && on_both(|side| has_body(nodes.version(side), nodes.blocks(node, side)));
    is_lost.then(|| case.fault(&per_side(|side| nodes.beside(node, side, true)), PLACE))
}

/// `side` has A and then B. The result has B first, though the other side did not put it there.
pub(super) fn reversed(case: &Case, side: MergeSide, disputes: &Disputes) -> Option<Fault> {
    let Case { nodes, node, positions, .. } = *case;
    let next =
        nodes.beside(node, side, true).filter(|&next| positions[next].is_some_and(|at| Some(at) < positions[node]))?;
    let (first, second) = (nodes.get(node), nodes.get(next));
    let is_before = |version: VersionId| first.blocks[version].start < second.blocks[version].start;
    // A node that was added or deleted has no order to keep.
    let is_in_all = VERSIONS.iter().all(|&version| first.is_in(version) && second.is_in(version));
    let was_reversed = is_before(BASE) && !is_before(side.other().into());
    (is_in_all && !was_reversed && disputes.group(node) != disputes.group(next))
        .then(|| case.fault(&[Some(next)], PLACE))
}
