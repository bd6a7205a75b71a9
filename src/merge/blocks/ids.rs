//! Numbers that start a block after a short name, and are not read as labels: "R4", "Step 4", "Fig. 2".

use super::identity::Nodes;
use crate::document::{Block, BlockKind, Doc};
use crate::lists::{Gather, PushAll};
use crate::merge::draft::Draft;
use crate::merge::sides::SIDES;
use crate::span::{Slice, Span};
use crate::text::hash;
use rustc_hash::FxHashMap;

/// In bytes: how far into a block its number may start. An id must be unique, so less is taken for one than for a count.
const ID_REACH: usize = 10;
const COUNT_REACH: usize = 12;

fn number_start(text: &str, reach: usize) -> Option<usize> {
    text.bytes().take(reach).position(|byte| byte.is_ascii_digit())
}

/// The "R4", "Step 4", "Fig. 2" or "[2" that a text starts with, though it is no label.
pub(super) fn leading_id(text: &str) -> Option<&str> {
    let start = number_start(text, ID_REACH)?;
    let len = text.slice(start..).bytes().take_while(|byte| matches!(byte, b'0'..=b'9' | b'.')).count();
    let id = text.slice(..start + len).trim_end_matches('.');
    let is_set_off = text.slice(id.len()..).starts_with([':', '.', ')', ']', '°']) || id.len() == text.len();
    (start > 0 && id.matches(' ').count() <= usize::from(is_set_off)).then_some(id)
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

/// By block, its number if that breaks a count: the 4 of "Step 4" after "Step 2". Any count may start again at 1.
fn jumps_in(doc: &Doc) -> Vec<Option<Span>> {
    let mut lasts = FxHashMap::<u64, usize>::default();
    let jump = |block: &Block| {
        let bytes = doc.text[block.span].as_bytes();
        ((block.label.is_none() || block.kind == BlockKind::Row) && !bytes.starts_with(b"[^")).then_some(())?;
        let start = number_start(&doc.text[block.span], COUNT_REACH)?;
        let digits = bytes.slice(start..).iter().take(COUNT_REACH).take_while(|byte| byte.is_ascii_digit());
        let (len, number) = digits.fold((0, 0_usize), |(len, number), digit| {
            (len + 1, number.wrapping_mul(10).wrapping_add(usize::from(digit - b'0')))
        });
        let last = lasts.insert(hash(bytes.slice(..start)), number).unwrap_or(0);
        (number != last.wrapping_add(1) && number != 1)
            .then_some(Span::new(start, start + len).shifted(block.span.start))
    };
    doc.blocks.iter().map(jump).gather()
}
