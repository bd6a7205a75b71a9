//! Numbers that may name a clause by a label that it no longer has, in forms that are not followed: "s. 2", "in (a)",
//! `#2-method`, or a reference that seems to be to another document. They are left as written, and listed for review.

use super::identity::Nodes;
use super::notes::is_in_call;
use super::numerals::numbers;
use super::version::Version;
use crate::compare::{MatchKind, starts_with_unit};
use crate::document::references::{is_keyword, label_spans};
use crate::document::{Block, BlockKind, Doc};
use crate::lists::PushAll;
use crate::merge::draft::Draft;
use crate::merge::sides::{BASE, MergeSide, SIDES, VersionId, per_side};
use crate::sets::Set;
use crate::span::{NEW, OLD, Slice, Span};
use crate::text::hash;
use rustc_hash::FxHashMap;
use std::ops::Range;

/// In bytes, from "Sections" to its last number.
const LONGEST_CITATION: usize = 80;

/// In bytes. A word as short as "about" or "with" is seldom the name of what a number labels.
const LONGEST_PARTICLE: usize = 5;
/// In bytes, as "## The Seventh Schedule" is.
const LONGEST_LABEL: usize = 24;
/// An edit to a number may take in so many bytes beside it, such as its brackets.
const MAX_MARKS: usize = 4;

/// `places` are where each version's blocks are in `result`. `is_followed` takes a side and a span of its text.
pub(super) fn list(
    nodes: &Nodes,
    result: &Version,
    places: &[Vec<Option<usize>>; 3],
    is_followed: &dyn Fn(MergeSide, Span) -> bool,
    draft: &mut Draft,
) {
    // By side, the keys of the numbers that name something else now than they did there.
    let mut outdated = per_side(|_| Set::<u64>::default());
    let (in_result, handed_on) = (lazy_numbers(result), per_side(|side| handed_on(nodes, side)));
    for side in SIDES {
        let mut add = |key: u64| _ = outdated[side].insert(key);
        for (block, place) in nodes.version(side).doc.blocks.iter().zip(&places[side]) {
            let label = block.label.as_deref().filter(|_| place.is_none_or(|at| result.block(at).label != block.label));
            label.and_then(|label| numbers(label, Span::whole(label)).next()).into_iter().for_each(|(_, key)| add(key));
        }
        // A title that is no label, such as "Article Two" or "Sec. 12-2", names what comes after it.
        for node in (0..nodes.in_base).filter(|&node| nodes.is_in_both(node)) {
            let Block { span, label, .. } = nodes.block(node, side);
            let words = &nodes.text(side)[*span];
            let is_title = label.is_none()
                && span.len() <= LONGEST_LABEL
                && (words.starts_with('#') || words.split([' ', '.', '*', '_']).any(is_keyword));
            if is_title && nodes.beside(node, side, true) != nodes.beside(node, side.other(), true) {
                numbers(nodes.text(side), *span).for_each(|(_, key)| add(key));
            }
        }
        for (own, place) in lazy_numbers(nodes.version(side)).into_iter().zip(&places[side]) {
            if own > 0 && place.is_none_or(|at| in_result[at] != own) {
                add(hash(own.to_string().as_bytes()));
            }
        }
        handed_on[side.other()].iter().copied().for_each(add);
    }
    // By side: the node that was last looked at, its `number_gains`, and whether it is a row under a heading such as "Step".
    let mut counts = per_side(|_| (usize::MAX, FxHashMap::default(), false));
    for piece in &draft.pieces {
        let Some(side) = piece.version.side().filter(|&side| !outdated[side].is_empty()) else { continue };
        let Doc { text, blocks, .. } = &nodes.version(side).doc;
        for (span, key) in numbers(text, piece.source) {
            let index = blocks.partition_point(|block| block.span.end < span.end);
            let block = &blocks[index];
            if !outdated[side].contains(&key) || is_in_call(text, span) || is_followed(side, span) {
                continue;
            }
            let (node, version, (counted, gains, is_under_keyword)) =
                (nodes.at(side, index), nodes.version(side), &mut counts[side]);
            if std::mem::replace(counted, node) != node {
                *gains = number_gains(nodes, node, side);
                *is_under_keyword =
                    version.head(index).is_some_and(|head| version.values(head).into_iter().any(is_keyword));
            }
            // A cell is likely to hold an amount, unless it is under "Step" or the other side had to renumber some too.
            let is_amount_cell =
                block.kind == BlockKind::Row && handed_on[side.other()].is_empty() && !*is_under_keyword;
            let is_own_label = span.start < block.body_start && !*is_under_keyword;
            if !is_own_label && may_refer(text, block, span, is_amount_cell) && gains.get(&key) > Some(&0) {
                draft.review.push(Span::new(0, span.len()).shifted(piece.at + span.start - piece.source.start));
            }
        }
    }
}

/// By block, the number that Markdown shows for an item of a list that is numbered all `1.`, or else 0.
fn lazy_numbers(version: &Version) -> Vec<usize> {
    let (mut counts, mut numbers) = (vec![0; version.parents.len() + 1], Vec::new());
    for (block, parent) in version.doc.blocks.iter().zip(&version.parents) {
        let count = &mut counts[parent.map_or(0, |parent| parent + 1)];
        *count = if block.label.as_deref() == Some("1.") { *count + 1 } else { 0 };
        numbers.push(*count);
    }
    numbers
}

/// The keys of the numbers that a side passed from one thing to another, in whatever scheme, such as that of equations: it
/// made a "(2)" into "(3)", and wrote "(2)" anew or took a "(3)" away.
fn handed_on(nodes: &Nodes, side: MergeSide) -> Vec<u64> {
    let (texts, mut changed) = ([nodes.text(BASE), nodes.text(side)], Vec::new());
    // The keys that it took away, and those that it wrote.
    let mut touched = [Set::<u64>::default(), Set::default()];
    for found in &nodes.comparisons[side].matches {
        let whole = |version: VersionId, blocks: &Range<usize>| {
            nodes.version(version).body(Span::new(blocks.start, blocks.end))
        };
        let unpaired = match found.kind {
            MatchKind::Deleted => Some([whole(BASE, &found.old), Span::at(0)]),
            MatchKind::Inserted => Some([Span::at(0), whole(side.into(), &found.new)]),
            _ => None,
        };
        for (end, blocks) in [&found.old, &found.new].into_iter().enumerate().filter(|_| found.renumbered) {
            let frame = nodes.version([BASE, side.into()][end]).block(blocks.start).frame();
            numbers(texts[end], frame).for_each(|(_, key)| _ = touched[end].insert(key));
        }
        for spans in found.changes.iter().map(|edit| [edit.change.old, edit.change.new]).chain(unpaired) {
            let mut lasts = [None; 2];
            for (end, last) in lasts.iter_mut().enumerate() {
                for (span, key) in numbers(texts[end], spans[end]) {
                    touched[end].insert(key);
                    *last = (spans[end].len() <= span.len() + MAX_MARKS).then_some(key);
                }
            }
            changed.push_all(lasts[0].zip(lasts[1]));
        }
    }
    let mut keys = Vec::new();
    for (old, new) in changed {
        if old != new && (touched[NEW].contains(&old) || touched[OLD].contains(&new)) {
            keys.push_all([old, new]);
        }
    }
    keys
}

/// Whether a number may say which, and not how many: "(a) is", "cl. 2 and" and "minute 2 refers", but not "in 2 days" or "$2".
fn may_refer(text: &str, block: &Block, number: Span, is_amount_cell: bool) -> bool {
    let around = Span::new(number.start.saturating_sub(LONGEST_CITATION), number.end);
    let before = text.as_bytes().slice(around.start.max(block.span.start)..number.start).trim_ascii_end();
    let word_before = before.rsplit(|byte| b" (\n".contains(byte)).next().unwrap_or_default();
    let after = text.slice(number.end..block.span.end);
    let may_count = text[number].bytes().all(|byte| byte.is_ascii_digit())
        && !matches!(word_before, [.., b'.' | b'#'] | [b'A'..=b'Z', ..])
        && (word_before.len() <= LONGEST_PARTICLE || starts_with_unit(after));
    let is_amount = is_amount_cell
        || match block.kind {
            BlockKind::Code => after != ")",
            _ => {
                (may_count && matches!(after.as_bytes(), [b' ', b'a'..=b'z' | b'A'..=b'Z', ..] | [b'%', ..]))
                    || text.slice(..number.start).ends_with(['$', '€', '£'])
            }
        };

    // In plain text, a wrap after "Section" can pass for a new block.
    !is_amount
        || after.starts_with(" above")
        || after.starts_with(" below")
        || label_spans(text, around).iter().any(|own| own.overlaps(number))
}

/// By a number's key, how many more times a side has it in a node than the base has.
fn number_gains(nodes: &Nodes, node: usize, side: MergeSide) -> FxHashMap<u64, usize> {
    let (bodies, mut gains) = (nodes.spans(node, Version::body_with_id), FxHashMap::<u64, usize>::default());
    for version in [side.into(), BASE] {
        for (_, key) in
            numbers(nodes.text(version), bodies[version]).filter(|&(span, _)| !is_in_call(nodes.text(version), span))
        {
            let gain = gains.entry(key).or_insert(0);
            *gain = if version == BASE { gain.saturating_sub(1) } else { *gain + 1 };
        }
    }
    gains
}
