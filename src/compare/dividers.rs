//! The line under a table's head has no words of its own, so it belongs with that head.

use super::links::Links;
use crate::document::{Doc, divider_cells};
use crate::span::{NEW, OLD, SIDES};

/// When one table gains a column, its divider can become the very one that another table had.
pub(super) fn unlink_strays(docs: [&Doc; 2], links: &mut Links) {
    if docs.iter().any(|doc| doc.blocks.iter().all(|block| block.table.is_none())) {
        return;
    }
    for link in links.in_new_order() {
        let blocks = link.spans.map(|blocks| blocks.start);
        if SIDES.iter().any(|&side| divider_cells(docs[side], blocks[side]).is_none()) {
            continue;
        }
        let tables = SIDES.map(|side| docs[side].blocks[blocks[side] - 1].table);
        let is_elsewhere = |side: usize| {
            let head = links.holder(side, blocks[side] - 1);
            head.is_some_and(|head| docs[1 - side].blocks[head.spans[1 - side].start].table != tables[1 - side])
        };
        if is_elsewhere(OLD) || is_elsewhere(NEW) {
            links.remove(link);
        }
    }
}
