//! An accent is the same whether it is stored with its letter or apart from it, so documents are compared composed.

use super::{Comparison, NEW, OLD};
use crate::document::Doc;
use crate::span::Span;
use crate::text::Uniform;

/// `doc` over its composed text, if that is another text.
pub(super) fn doc(doc: &Doc, composed: &Uniform) -> Option<Doc> {
    let mut doc = composed.differs().then(|| doc.clone())?;
    doc.text = composed.text().to_owned();
    for block in &mut doc.blocks {
        let mut body = block.body();
        for span in [&mut block.span, &mut body].into_iter().chain(&mut block.cells) {
            composed.follow(span);
        }
        block.body_start = body.start;
        block.label = block.label.as_ref().map(|label| Uniform::new(label).text().to_owned());
    }
    doc.marks.iter_mut().for_each(|mark| composed.follow(&mut mark.span));
    Some(doc)
}

/// Points every offset into the texts that were given.
#[inline(never)]
pub(super) fn restore(comparison: &mut Comparison, composed: &[Uniform; 2]) {
    let restore = |old: &mut Span, new: &mut Span| {
        composed[OLD].restore(old);
        composed[NEW].restore(new);
    };
    for edit in comparison.matches.iter_mut().flat_map(|found| &mut found.changes) {
        restore(&mut edit.change.old, &mut edit.change.new);
    }
    for place in comparison.matches.iter_mut().flat_map(|found| &mut found.restylings) {
        restore(&mut place.old, &mut place.new);
    }
    for moved in &mut comparison.moves {
        restore(&mut moved.old, &mut moved.new);
        moved.changes.iter_mut().for_each(|edit| restore(&mut edit.change.old, &mut edit.change.new));
    }
    comparison.references.iter_mut().for_each(|reference| composed[NEW].restore(&mut reference.span));
}
