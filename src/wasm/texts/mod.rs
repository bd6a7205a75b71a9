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
mod options;

use super::output::{Reply, send, send_rows};
use super::wire::Writer;
use crate::text::lines;
use crate::{DiffOptions, Labels, Merge, MergeOptions, PatchOptions};
use input::{Text, with_texts};
use js_sys::Array;
use options::{ALGORITHMS, ON_CONFLICTS, UNITS, equivalence};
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
pub unsafe fn diff(unit: usize, algorithm: usize, ignored: u32, tolerance: Option<f64>) -> Reply<usize> {
    let equivalence = equivalence(ignored, tolerance);
    let options = DiffOptions { unit: UNITS[unit], algorithm: ALGORITHMS[algorithm], equivalence };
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

/// Texts: base, ours, theirs. Replies with the merge.
#[wasm_bindgen]
pub unsafe fn merge(
    unit: usize,
    on_conflict: usize,
    follow_moves: Option<bool>,
    our_label: Option<String>,
    their_label: Option<String>,
) -> Reply<Array> {
    let Labels { ours, theirs } = Labels::default();
    let labels = Labels { ours: our_label.unwrap_or(ours), theirs: their_label.unwrap_or(theirs) };
    let options = MergeOptions { unit: UNITS[unit], on_conflict: ON_CONFLICTS[on_conflict], follow_moves, labels };
    let work = |[base, ours, theirs]: [Text; 3]| {
        let mut writer = Writer::new(base.has_stand_ins);
        let merge = crate::merge(base.content, ours.content, theirs.content, &options)?;
        write_merge(&mut writer, merge, [base, ours, theirs]);
        Ok(send(writer))
    };
    // SAFETY: the caller has written the texts.
    unsafe { with_texts(work) }
}

/// The merged text is all of the reply's strings, so it is neither copied nor measured.
fn write_merge(writer: &mut Writer, merge: Merge, [base, ours, theirs]: [Text; 3]) {
    writer.put(&[merge.conflicts.len()]);
    let merged = Text { content: &merge.text, ..base };
    if !merge.conflicts.is_empty() {
        let offsets = [base, ours, theirs, merged].map(Text::offsets);
        for conflict in &merge.conflicts {
            let spans = [conflict.base, conflict.ours, conflict.theirs, conflict.merged];
            spans.iter().zip(&offsets).for_each(|(&span, offsets)| writer.span(span, offsets));
        }
    }
    writer.put(&[merge.review.len()]);
    if !merge.review.is_empty() {
        let offsets = merged.offsets();
        merge.review.iter().for_each(|&span| writer.span(span, &offsets));
    }
    writer.put(&[merge.approximate.into()]);
    writer.strings = merge.text;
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
