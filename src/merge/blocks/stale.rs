//! Numbers that may name a clause by a label that it no longer has, in forms that are not followed: "s. 2", "in (a)",
//! `#2-method`, or a reference that seems to be to another document. They are left as written, and listed for review.

use super::identity::Nodes;
use super::keys::leading_id;
use crate::document::references::label_spans;
use crate::document::{Block, BlockKind, Doc};
use crate::lists::{Gather, PushAll};
use crate::merge::draft::Draft;
use crate::merge::hunk::{BASE, SIDES};
use crate::span::Span;
use crate::text::{hash, lines};
use rustc_hash::FxHashMap;

/// In bytes, from "Sections" to its last number.
const LONGEST_CITATION: usize = 80;

/// `places` are where each version's blocks are in `result`. `is_followed` takes a side and a span of its text.
pub(super) fn list(
    nodes: &Nodes,
    result: &Doc,
    places: &[Vec<Option<usize>>; 3],
    is_followed: &dyn Fn(usize, Span) -> bool,
    draft: &mut Draft,
) {
    let key = |side: usize, number: &str| hash(number.as_bytes()) ^ side as u64;
    let mut outdated = FxHashMap::<u64, usize>::default();
    let mut ids = FxHashMap::<u64, usize>::default();
    numbered_lines(result).for_each(|(id, rest)| _ = ids.insert(rest, hash(id.as_bytes()) as usize));
    for side in SIDES {
        let doc = &nodes.version(side).doc;
        let mut add =
            |id: &str| _ = next_number(id, Span::whole(id)).map(|span| outdated.insert(key(side, &id[span]), side));
        for (block, place) in doc.blocks.iter().zip(&places[side]) {
            let is_changed = place.is_none_or(|at| result.blocks[at].label != block.label);
            block.label.iter().filter(|_| is_changed).for_each(|label| add(label));
        }
        for (id, rest) in numbered_lines(doc) {
            if ids.get(&rest).is_some_and(|&own| own != hash(id.as_bytes()) as usize) {
                add(id);
            }
        }
    }
    // By side: the node that was last counted, and its gains.
    let mut counts = SIDES.map(|_| (usize::MAX, FxHashMap::default()));
    for piece in draft.pieces.iter().filter(|piece| piece.version != BASE && !outdated.is_empty()) {
        let (side, mut rest) = (piece.version, piece.source);
        let Doc { text, blocks, .. } = &nodes.version(side).doc;
        while let Some(span) = next_number(text, rest) {
            rest.start = span.end;
            let index = blocks.partition_point(|block| block.span.end < span.end);
            let (block, number) = (&blocks[index], &text[span]);
            if !outdated.contains_key(&key(side, number)) || span.start < block.body_start || is_followed(side, span) {
                continue;
            }
            let (node, (counted, gains)) = (nodes.at(side, index), &mut counts[side]);
            if std::mem::replace(counted, node) != node {
                *gains = number_gains(nodes, node, side);
            }
            // "2 days" and "$2" are amounts, but not "(a) is", "cl. 2 and", "Schritt 2 und" or "1.2 and".
            let around = Span::new(span.start.saturating_sub(LONGEST_CITATION), span.end);
            let before = text.as_bytes()[around.start.max(block.span.start)..span.start].trim_ascii_end();
            let word_before = before.rsplit(|&byte| byte == b' ').next().unwrap_or_default();
            let may_count = number.bytes().all(|byte| byte.is_ascii_digit())
                && !matches!(word_before, [.., b'.' | b'#'] | [b'A'..=b'Z', ..]);
            let is_amount = matches!(block.kind, BlockKind::Row | BlockKind::Code)
                || (may_count
                    && matches!(text.as_bytes()[span.end..], [b' ', b'a'..=b'z' | b'A'..=b'Z', ..] | [b'%', ..]))
                || text[..span.start].ends_with(['$', '€', '£']);
            // In plain text, a wrap after "Section" can pass for a new block.
            let is_cited = || label_spans(text, around).iter().any(|own| own.overlaps(span));
            let points = [" above", " below"].iter().any(|word| text[span.end..].starts_with(word));
            if (!is_amount || points || is_cited()) && gains.get(&hash(number.as_bytes())) > Some(&0) {
                draft.review.push(Span::new(0, span.len()).shifted(piece.at + span.start - piece.source.start));
            }
        }
    }
}

/// By a number's hash, how many more times a side has it in a node than the base has.
fn number_gains(nodes: &Nodes, node: usize, side: usize) -> FxHashMap<u64, usize> {
    let (bodies, mut gains) = (nodes.spans(node, super::Version::body), FxHashMap::<u64, usize>::default());
    for version in [side, BASE] {
        let (text, mut rest) = (nodes.text(version), bodies[version]);
        while let Some(span) = next_number(text, rest) {
            rest.start = span.end;
            let gain = gains.entry(hash(text[span].as_bytes())).or_insert(0);
            *gain = if version == BASE { gain.saturating_sub(1) } else { *gain + 1 };
        }
    }
    gains
}

/// Lists each "Step 4" or row's number that counted on from the one before in the sides, and no longer does.
pub(super) fn list_uncounted(nodes: &Nodes, result: &Doc, places: &[Vec<Option<usize>>; 3], draft: &mut Draft) {
    let mut jumps = jumps_in(result);
    for side in SIDES {
        for (jump, place) in jumps_in(&nodes.version(side).doc).iter().zip(&places[side]) {
            jump.and(*place).into_iter().for_each(|place| jumps[place] = None);
        }
    }
    draft.review.push_all(jumps.into_iter().flatten());
}

/// By block, the number at its start if that is no label, and not the next after the last one with the same words before it.
fn jumps_in(doc: &Doc) -> Vec<Option<Span>> {
    const LONGEST_NAME: usize = 12;
    let mut lasts = FxHashMap::<u64, usize>::default();
    let jump = |block: &Block| {
        (block.label.is_none() || block.kind == BlockKind::Row).then_some(())?;
        let bytes = &doc.text.as_bytes()[block.span.range()];
        let start = bytes.iter().take(LONGEST_NAME).position(u8::is_ascii_digit)?;
        let digits = bytes[start..].iter().take(LONGEST_NAME).take_while(|byte| byte.is_ascii_digit());
        let (len, number) = digits.fold((0, 0_usize), |(len, number), digit| {
            (len + 1, number.wrapping_mul(10).wrapping_add(usize::from(digit - b'0')))
        });
        let last = lasts.insert(hash(&bytes[..start]), number).unwrap_or(0);
        (number != last.wrapping_add(1) && number != 1)
            .then_some(Span::new(start, start + len).shifted(block.span.start))
    };
    doc.blocks.iter().map(jump).gather()
}

/// Each line such as "Table 2: Costs" or "² See above", as its id and a hash of the rest.
fn numbered_lines(doc: &Doc) -> impl Iterator<Item = (&str, u64)> {
    lines(&doc.text).filter_map(|line| {
        let line = line.trim_start_matches(['#', '-', '*', ' ']).trim_end();
        let id = leading_id(line).or_else(|| Some(&line[..superscript_len(line.as_bytes())?]));
        id.map(|id| (id, hash(&line.as_bytes()[id.len()..])))
    })
}

/// The first `2`, `7.2`, `(a)`, `第三` or `²` within a span.
fn next_number(text: &str, within: Span) -> Option<Span> {
    let bytes = &text.as_bytes()[..within.end];
    within.range().find_map(|at| {
        let len = match bytes[at..] {
            [b'0'..=b'9', ..] if !text[..at].ends_with(|last: char| last.is_ascii_alphanumeric()) => {
                let digits = bytes[at..].iter().take_while(|byte| matches!(byte, b'0'..=b'9' | b'.' | b',')).count();
                text[Span::new(at, at + digits)].trim_end_matches(['.', ',']).len()
            }
            [b'(', b'a'..=b'z', b')', ..] => "(a)".len(),
            [0xe7, 0xac, 0xac, 0xe0..=0xef, _, _, ..] => "第三".len(),
            _ => superscript_len(&bytes[at..])?,
        };
        Some(Span::new(at, at + len))
    })
}

/// Of the digit that `bytes` start with, if it is raised.
const fn superscript_len(bytes: &[u8]) -> Option<usize> {
    match bytes {
        [0xc2, 0xb9 | 0xb2 | 0xb3, ..] => Some("¹".len()),
        [0xe2, 0x81, 0xb4..=0xb9, ..] => Some("⁴".len()),
        _ => None,
    }
}
