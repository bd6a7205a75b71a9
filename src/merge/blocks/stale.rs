//! Numbers that may name a clause by a label that it no longer has, in forms that are not followed: "s. 2", "in (a)",
//! `#2-method`, or a reference that seems to be to another document. They are left as written, and listed for review.

use super::identity::Nodes;
use crate::document::references::label_spans;
use crate::document::{BlockKind, Doc};
use crate::merge::draft::Draft;
use crate::merge::hunk::{BASE, SIDES};
use crate::span::Span;
use crate::text::hash;
use rustc_hash::FxHashMap;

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
    for side in SIDES {
        for (block, place) in nodes.versions[side].doc.blocks.iter().zip(&places[side]) {
            let label = block.label.as_ref().filter(|_| place.is_none_or(|at| result.blocks[at].label != block.label));
            if let Some(label) = label {
                outdated.extend(next_number(label, Span::whole(label)).map(|span| (key(side, &label[span]), side)));
            }
        }
    }
    for piece in draft.pieces.iter().filter(|piece| piece.version != BASE && !outdated.is_empty()) {
        let (side, mut rest) = (piece.version, piece.source);
        let Doc { text, blocks, .. } = &nodes.versions[side].doc;
        while let Some(span) = next_number(text, rest) {
            rest.start = span.end;
            let index = blocks.partition_point(|block| block.span.end < span.end);
            let (block, number) = (&blocks[index], &text[span]);
            if !outdated.contains_key(&key(side, number)) || span.start < block.body_start || is_followed(side, span) {
                continue;
            }
            let was = &nodes.texts()[BASE][nodes.spans(nodes.of[side][index], super::Version::body)[BASE]];
            let mut old = std::iter::successors(next_number(was, Span::whole(was)), |last| {
                next_number(was, Span::new(last.end, was.len()))
            });
            // "2 days" and "$2" are amounts.
            let is_amount = matches!(block.kind, BlockKind::Row | BlockKind::Code)
                || matches!(text.as_bytes()[span.end..], [b' ', b'a'..=b'z' | b'A'..=b'Z', ..] | [b'%', ..])
                || text[..span.start].ends_with(['$', '€', '£']);
            // In plain text, a wrap after "Section" can pass for a new block.
            let around = blocks[index.saturating_sub(1)].body().cover(block.span);
            let is_cited = || label_spans(text, around).iter().any(|own| own.overlaps(span));
            if !old.any(|own| &was[own] == number) && (!is_amount || is_cited()) {
                draft.review.push(Span::new(0, span.len()).shifted(piece.at + span.start - piece.source.start));
            }
        }
    }
}

/// The first `2`, `7.2`, `(a)` or `第三` within a span.
fn next_number(text: &str, within: Span) -> Option<Span> {
    let bytes = &text.as_bytes()[..within.end];
    within.range().find_map(|at| {
        let len = match bytes[at..] {
            [b'0'..=b'9', ..] if !text[..at].ends_with(|last: char| last.is_ascii_alphanumeric()) => {
                let digits = bytes[at..].iter().take_while(|byte| matches!(byte, b'0'..=b'9' | b'.' | b',')).count();
                text[at..at + digits].trim_end_matches(['.', ',']).len()
            }
            [b'(', b'a'..=b'z', b')', ..] => "(a)".len(),
            [0xe7, 0xac, 0xac, 0xe0..=0xef, _, _, ..] => "第三".len(),
            _ => return None,
        };
        Some(Span::new(at, at + len))
    })
}
