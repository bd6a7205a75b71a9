//! An element around whole blocks, such as `<details>`, is two insertions or deletions. They must go the same way.

use super::model::{ChangeSet, Consequence};
use crate::document::{BlockKind, Doc, Format, elements};
use crate::lists::PushAll;
use crate::span::SIDES;

/// The end that is a block of tags alone follows the other, the closing one for choice.
#[inline(never)]
pub(super) fn close_with_opening(set: &mut ChangeSet, docs: [&Doc; 2]) {
    for side in SIDES.into_iter().filter(|&side| docs[side].format == Format::Markdown) {
        let is_tags = |block: usize| docs[side].block(block).kind == BlockKind::Markup;
        let alone = || set.passages.iter().filter_map(|passage| passage.placed(side).zip(passage.revision));
        if !alone().any(|(block, _)| is_tags(block)) {
            continue;
        }
        let mut revisions = vec![None; docs[side].blocks.len()];
        alone().for_each(|(block, revision)| revisions[block] = Some(revision));
        for [opening, closing] in elements(docs[side]) {
            let (follower, leader) = if is_tags(closing) { (closing, opening) } else { (opening, closing) };
            let found = revisions[follower].zip(revisions[leader]).filter(|_| is_tags(follower));
            set.consequences.push_all(found.map(|(revision, cause)| Consequence { revision, cause }));
        }
    }
}
