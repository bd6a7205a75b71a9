//! The exports that every module has: anchors, diffs and patches.

use super::input::{Text, with_texts};
use super::output::send_rows;
use super::values::{Reply, from_js};
use crate::diff::DiffOptions;
use crate::text::lines;
use std::cell::Cell;
use wasm_bindgen::prelude::*;

thread_local! {
    static DIFF_OPTIONS: Cell<DiffOptions> = Cell::default();
}

/// Texts: old, new. Each is split at its line ends, unless the lengths of its lines are given.
/// Returns the address of the words: the number of anchors, then two indexes for each.
#[wasm_bindgen]
pub unsafe fn anchor(old_lengths: Option<Vec<u32>>, new_lengths: Option<Vec<u32>>) -> usize {
    let work = |[old, new]: [Text; 2]| {
        let anchors = crate::anchor(&split_lines(old, old_lengths), &split_lines(new, new_lengths));
        send_rows([anchors.len()], anchors.iter().map(|&(old, new)| [old, new]))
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

/// Sets the options of every later `diff`. Reading them each time would add a fifth to the diff of a sentence.
#[wasm_bindgen(js_name = setDiffOptions)]
pub fn set_diff_options(options: &JsValue) -> Reply<()> {
    DIFF_OPTIONS.set(DiffOptions { equivalence: from_js(options)?, ..from_js(options)? });
    Ok(())
}

/// Texts: old, new. Returns the address of the words: the number of changes, whether the diff is
/// approximate, then old start, old end, new start and new end for each change.
#[wasm_bindgen]
pub unsafe fn diff() -> Reply<usize> {
    let work = |[old, new]: [Text; 2]| {
        let diff = crate::diff(old.content, new.content, &DIFF_OPTIONS.get())?;
        let (old, new) = (old.offsets(), new.offsets());
        let changes = diff.changes.iter().map(|change| {
            let (old, new) = (old.span(change.old), new.span(change.new));
            [old.start, old.end, new.start, new.end]
        });
        Ok(send_rows([diff.changes.len(), usize::from(diff.approximate)], changes))
    };
    // SAFETY: the caller has written the texts.
    unsafe { with_texts(work) }
}

/// Texts: old, new.
#[wasm_bindgen(js_name = createPatch)]
pub unsafe fn create_patch(options: &JsValue) -> Reply<String> {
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
