//! The core module's exports.
//!
//! A call's texts are not arguments: JavaScript writes them into the input buffer first (see [`input`]).
//!
//! # Safety
//!
//! Each `unsafe` export needs the input buffer to hold its texts, as valid UTF-8.

#![allow(clippy::missing_safety_doc, reason = "all exports share the condition above")]

mod base_check;
pub mod documents;
pub mod input;
mod values;

use super::output::Reply;
use crate::text::lines;
use input::{Text, with_texts};
use js_sys::Object;
use values::{from_js, to_js, write_words};
use wasm_bindgen::prelude::*;

/// Texts: old, new. Each is split at its line ends, unless the lengths of its lines are given.
/// Returns the address of the words: the number of anchors, then two indexes for each.
#[wasm_bindgen]
pub unsafe fn anchor(old_lengths: Option<Vec<u32>>, new_lengths: Option<Vec<u32>>) -> usize {
    let work = |[old, new]: [Text; 2]| {
        let anchors = crate::anchor(&split_lines(old, old_lengths), &split_lines(new, new_lengths));
        write_words([anchors.len()], anchors.iter().map(|&(old, new)| [old, new]))
    };
    // SAFETY: the caller has written the texts.
    unsafe { with_texts(work) }
}

/// With `lengths`, the text is lines of those lengths in UTF-16 units, which may hold anything, joined by LF.
fn split_lines(text: Text<'_>, lengths: Option<Vec<u32>>) -> Vec<&str> {
    let Some(lengths) = lengths else {
        return lines(text.content).map(|line| line.trim_end_matches(['\r', '\n'])).collect();
    };
    let offsets = text.offsets();
    let (mut start_unit, mut start) = (0, 0);
    let next_line = |length: u32| {
        let end_unit = start_unit + length as usize;
        let end = offsets.to_byte(end_unit);
        let line = &text.content[start..end];
        (start_unit, start) = (end_unit + 1, end + 1);
        line
    };
    lengths.into_iter().map(next_line).collect()
}

/// Texts: old, new. Returns the address of the words: the number of changes, whether the diff is
/// approximate, then old start, old end, new start and new end for each change.
#[wasm_bindgen]
pub unsafe fn diff(options: Option<Object>) -> Reply<usize> {
    let options = from_js(options)?;
    let work = |[old, new]: [Text; 2]| {
        let diff = crate::diff(old.content, new.content, &options)?;
        let (old, new) = (old.offsets(), new.offsets());
        let changes = diff.changes.iter().map(|change| {
            let (old, new) = (old.span(change.old), new.span(change.new));
            [old.start, old.end, new.start, new.end]
        });
        Ok(write_words([diff.changes.len(), usize::from(diff.approximate)], changes))
    };
    // SAFETY: the caller has written the texts.
    unsafe { with_texts(work) }
}

/// Texts: base, ours, theirs.
#[wasm_bindgen]
pub unsafe fn merge(options: Option<Object>) -> Reply<JsValue> {
    let options = from_js(options)?;
    let work = |[base, ours, theirs]: [Text; 3]| {
        let merge = crate::merge(base.content, ours.content, theirs.content, &options)?;
        merge_to_js(merge, [base, ours, theirs])
    };
    // SAFETY: the caller has written the texts.
    unsafe { with_texts(work) }
}

fn merge_to_js(mut merge: crate::Merge, [base, ours, theirs]: [Text; 3]) -> Reply<JsValue> {
    if !merge.conflicts.is_empty() || !merge.review.is_empty() {
        let merged = Text { content: &merge.text, ..base };
        let [base, ours, theirs, merged] = [base, ours, theirs, merged].map(Text::offsets);
        for conflict in &mut merge.conflicts {
            conflict.base = base.span(conflict.base);
            conflict.ours = ours.span(conflict.ours);
            conflict.theirs = theirs.span(conflict.theirs);
            conflict.merged = merged.span(conflict.merged);
        }
        for span in &mut merge.review {
            *span = merged.span(*span);
        }
    }
    to_js(&merge)
}

/// Texts: old, new.
#[wasm_bindgen(js_name = createPatch)]
pub unsafe fn create_patch(options: Option<Object>) -> Reply<String> {
    let options = from_js(options)?;
    // SAFETY: the caller has written the texts.
    Ok(unsafe { with_texts(|[old, new]| crate::create_patch(old.content, new.content, &options)) }?)
}

/// Texts: the text, the patch.
#[wasm_bindgen(js_name = applyPatch)]
pub unsafe fn apply_patch() -> Reply<String> {
    // SAFETY: the caller has written the texts.
    Ok(unsafe { with_texts(|[text, patch]| crate::apply_patch(text.content, patch.content)) }?)
}
