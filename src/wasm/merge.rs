//! The export for `merge`.

use super::input::{Text, with_texts};
use super::refusal::Reply;
use super::values::{from_js, to_js};
use crate::merge::Merge;
use crate::span::Span;
use wasm_bindgen::prelude::*;

/// Texts: base, ours, theirs.
#[wasm_bindgen]
pub unsafe fn merge(options: &JsValue) -> Reply<JsValue> {
    let options = from_js(options)?;
    let work = |[base, ours, theirs]: [Text; 3]| {
        let merge = crate::merge(base.content, ours.content, theirs.content, &options)?;
        Ok(to_js(&in_utf16(merge, [base, ours, theirs])))
    };
    // SAFETY: the caller has written the texts.
    unsafe { with_texts(work) }
}

/// A text is measured only if some span points into it.
pub(super) fn in_utf16(mut merge: Merge, [base, ours, theirs]: [Text; 3]) -> Merge {
    if merge.conflicts.is_empty() && merge.review.is_empty() && merge.relabelled.is_empty() {
        return merge;
    }
    let merged = Text { content: &merge.text, ..base }.offsets();
    merge.review.iter_mut().for_each(|span| *span = merged.span(*span));
    for own in &mut merge.relabelled {
        Span { start: own.start, end: own.end } = merged.span(Span::new(own.start, own.end));
    }
    if !merge.conflicts.is_empty() {
        let [base, ours, theirs] = [base, ours, theirs].map(Text::offsets);
        for conflict in &mut merge.conflicts {
            conflict.base = base.span(conflict.base);
            conflict.ours = ours.span(conflict.ours);
            conflict.theirs = theirs.span(conflict.theirs);
            conflict.merged = merged.span(conflict.merged);
        }
    }
    merge
}
