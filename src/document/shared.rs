//! Reading the versions of one document alike, though each alone might be read in its own way.

use super::dialect::Syntax;
use super::model::{BlockKind, Doc, Format};
use super::{detect, lines, marker};
use crate::text::hash;
use rustc_hash::FxHashMap;

/// The richest syntax among some versions, by which all of them are read where they can be.
#[derive(Clone, Copy)]
pub(crate) struct SharedSyntax(pub(super) Syntax);

impl SharedSyntax {
    pub(crate) fn of(texts: &[&str]) -> Self {
        Self(
            texts
                .iter()
                .fold(Syntax::Plain, |richest, text| richest.max(detect::syntax(text, &lines::split(text), true))),
        )
    }
}

/// Takes for a label what only this version does not read as one. "Section 4 the goods" could be a sentence's start, but
/// not if the others have a "Section 4 The goods".
pub(crate) fn share_labels(doc: &mut Doc, others: &[&Doc]) {
    let mut levels = FxHashMap::<u64, usize>::default();
    for block in others.iter().flat_map(|other| &other.blocks).filter(|block| block.cells.is_empty()) {
        _ = block.label.as_ref().map(|label| {
            levels.insert(hash(label.as_bytes()), 2 * block.level + usize::from(block.kind == BlockKind::Heading))
        });
    }
    doc.blocks
        .iter()
        .filter_map(|block| block.label.as_ref())
        .for_each(|label| _ = levels.insert(hash(label.as_bytes()), usize::MAX));
    let markdown = doc.format == Format::Markdown;
    for block in doc
        .blocks
        .iter_mut()
        .filter(|block| block.label.is_none() && matches!(block.kind, BlockKind::Paragraph | BlockKind::Heading))
    {
        let Some(found) = marker::read(&doc.text, block.span, markdown).label else { continue };
        let label = &doc.text[found.span];
        if let Some(&level) = levels.get(&hash(label.as_bytes())).filter(|&&level| level != usize::MAX) {
            (block.label, block.body_start) = (Some(label.into()), found.words);
            if !markdown || block.kind == BlockKind::Paragraph {
                (block.level, block.kind) =
                    (level / 2, if level % 2 == 1 && !markdown { BlockKind::Heading } else { BlockKind::Item });
            }
        }
    }
}
