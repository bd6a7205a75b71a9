//! The line under a table's head has no words of its own, so it goes where that head goes.

use super::links::{Links, single};
use crate::document::{Doc, divides_table};
use crate::span::{NEW, OLD, Side, on_either, per_side};

pub(super) fn follow_heads(docs: [&Doc; 2], links: &mut Links) {
    let is_divider = |side: Side, block: usize| divides_table(docs[side], block);
    for link in links.in_new_order() {
        let [old, new] = per_side(|side| link.spans[side].start);
        if is_divider(OLD, old + 1) && is_divider(NEW, new + 1) {
            links.replace(single(old + 1, new + 1), link.moved);
        } else if is_divider(OLD, old) && is_divider(NEW, new) && links.holder(OLD, old) == Some(link) {
            // Two heads with no word in common are still the heads. But when one table gains a column, its divider can
            // become the very one that another table had.
            let heads = single(old - 1, new - 1);
            let holders = per_side(|side| links.holder(side, heads[side].start));
            if holders == [None; 2] {
                links.add(heads, link.moved);
            } else if on_either(|side| {
                let table = |block: usize| docs[side.other()].block(block).table;
                holders[side]
                    .is_some_and(|head| table(head.spans[side.other()].start) != table(heads[side.other()].start))
            }) {
                links.remove(link);
            }
        }
    }
}
