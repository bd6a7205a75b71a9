//! The last resort, in an editor only: blocks with too few words to be alike are matched by their place alone.
//!
//! The heading "Fee" that becomes "Charges" is one edit, and so are the first words typed into an empty paragraph.

use super::excerpts::{Excerpts, Sort};
use super::flat::Flat;
use super::links::{Link, Links, single};
use super::{NEW, OLD};
use crate::span::Span;

/// In bytes: about six words, where changing two or three leaves too little in common.
const SHORT_BLOCK: usize = 40;

/// Takes the blocks left between two links in order. An empty paragraph pairs with whatever faces it. If both sides have
/// as many left, so does a block without words, and so do two short blocks, or two rows of different widths.
#[inline(never)]
pub(super) fn pair_short(flats: &[Flat; 2], blocks: &Excerpts, links: &mut Links) {
    let ends = Link { spans: [OLD, NEW].map(|side| Span::at(links.all(side).end)), moved: false };
    let mut start = [0, 0];
    for next in links.in_order_of(OLD).into_iter().filter(|link| !link.moved).chain([ends]) {
        let from = std::mem::replace(&mut start, next.spans.map(|span| span.end));
        let [old, new] = [OLD, NEW].map(|side| links.free(side, Span::new(from[side], next.spans[side].start)));
        let are_as_many = old.len() == new.len();
        for (old, new) in old.into_iter().zip(new) {
            let pair = [(OLD, old), (NEW, new)];
            let sorts = pair.map(|(side, block)| blocks.sides[side][block].sort);
            if sorts.contains(&Sort::Markup) || (sorts[OLD] == Sort::Row) != (sorts[NEW] == Sort::Row) {
                continue;
            }
            let lens = pair.map(|(side, block)| flats[side].bodies[block].len());
            let are_short = lens.contains(&0) || lens.iter().all(|&len| len <= SHORT_BLOCK);
            let has_empty = pair.iter().any(|&(side, block)| flats[side].doc.blocks[block].span.is_empty());
            // The column that went may have held most of a row's words. Put back whole, that row would be too wide.
            let widths = pair.map(|(side, block)| flats[side].doc.blocks[block].cells.len());
            if has_empty || (are_as_many && (are_short || widths[OLD] != widths[NEW])) {
                links.add(single(old, new), false);
            }
        }
    }
}
