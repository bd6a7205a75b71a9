//! The exports that every module has: anchors, diffs and patches.
//!
//! Their options are plain arguments. serde's messages bring the standard library's printing of floats, and together
//! they would put the diff module over its ceiling.

use super::input::{Text, with_texts};
use super::output::send_rows;
use super::refusal::Reply;
use super::variant::variant;
use crate::diff::{DiffOptions, PatchOptions};
use crate::lists::Gather;
use crate::text::{Equivalence, lines};
use wasm_bindgen::prelude::*;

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
        return lines(text.content).map(|line| line.trim_end_matches(['\r', '\n'])).gather();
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
    lengths.into_iter().map(next_line).gather()
}

/// Texts: old, new. Returns the address of the words: the number of changes, whether the diff is
/// approximate, then old start, old end, new start and new end for each change.
#[wasm_bindgen]
pub unsafe fn diff(
    unit: u32,
    algorithm: u32,
    ignore_case: bool,
    ignore_whitespace: bool,
    ignore_line_endings: bool,
    ignore_typography: bool,
    numeric_tolerance: Option<f64>,
) -> Reply<usize> {
    let equivalence =
        Equivalence { ignore_case, ignore_whitespace, ignore_line_endings, ignore_typography, numeric_tolerance };
    let options = DiffOptions { unit: variant(unit), algorithm: variant(algorithm), equivalence };
    let work = |[old, new]: [Text; 2]| {
        let diff = crate::diff(old.content, new.content, &options)?;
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
pub unsafe fn create_patch(
    context: Option<usize>,
    old_name: Option<String>,
    new_name: Option<String>,
) -> Reply<String> {
    let options = PatchOptions { context: context.unwrap_or(PatchOptions::default().context), old_name, new_name };
    // SAFETY: the caller has written the texts.
    Ok(unsafe { with_texts(|[old, new]| crate::create_patch(old.content, new.content, &options)) }?)
}

/// Texts: the text, the patch.
#[wasm_bindgen(js_name = applyPatch)]
pub unsafe fn apply_patch() -> Reply<String> {
    // SAFETY: the caller has written the texts.
    Ok(unsafe { with_texts(|[text, patch]| crate::apply_patch(text.content, patch.content)) }?)
}
