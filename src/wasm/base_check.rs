//! The exports for `similarity` and `checkBase`.

use super::input::{Text, with_texts};
use super::merge::in_utf16;
use super::refusal::Reply;
use super::values::{from_js, to_js};
use crate::lists::Gather;
use crate::merge::{CodePoints, Merge, NextStep, Verdict, check_base_by, code_points, similarity_by};
use serde::Serialize;
use wasm_bindgen::prelude::*;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PlainBaseCheck {
    verdict: Verdict,
    to_shipped: f64,
    to_working: f64,
    drift: Vec<PlainDrift>,
    rebased: Option<Merge>,
    next_steps: Vec<NextStep>,
    approximate: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PlainDrift {
    old_start: usize,
    old_end: usize,
    new_start: usize,
    new_end: usize,
    in_correction: bool,
}

/// Texts: a, b.
#[wasm_bindgen]
pub unsafe fn similarity() -> Reply<f64> {
    // SAFETY: the caller has written the texts.
    Ok(unsafe { with_texts(|[a, b]| similarity_by(reader(a), a.content, b.content)) }?)
}

/// Texts: correction, shipped, working.
#[wasm_bindgen(js_name = checkBase)]
pub unsafe fn check_base(options: &JsValue) -> Reply<JsValue> {
    let options = from_js(options)?;
    let work = |[correction, shipped, working]: [Text; 3]| {
        let check =
            check_base_by(reader(correction), [correction.content, shipped.content, working.content], &options)?;
        let (old, new) = (shipped.offsets(), working.offsets());
        let drift = check.drift.iter().map(|drift| {
            let (old, new) = (old.span(drift.change.old), new.span(drift.change.new));
            let in_correction = drift.in_correction;
            PlainDrift { old_start: old.start, old_end: old.end, new_start: new.start, new_end: new.end, in_correction }
        });
        Ok(to_js(&PlainBaseCheck {
            verdict: check.verdict,
            to_shipped: check.to_shipped,
            to_working: check.to_working,
            drift: drift.gather(),
            rebased: check.rebased.map(|merge| in_utf16(merge, [working, shipped, correction])),
            next_steps: check.next_steps,
            approximate: check.approximate,
        }))
    };
    // SAFETY: the caller has written the texts.
    unsafe { with_texts(work) }
}

fn reader(text: Text) -> CodePoints {
    if text.has_stand_ins { code_points_with_stand_ins } else { code_points }
}

/// A real character of the stand-ins' range arrives as two of them, for its high and its low surrogate, but counts once.
fn code_points_with_stand_ins(text: &str) -> Vec<u32> {
    let mut points: Vec<u32> = Vec::new();
    for point in code_points(text) {
        match (points.last_mut(), point) {
            // The number only has to be unlike any other.
            (Some(high @ 0xDF000..0xDF400), 0xDF400..0xDF800) => *high = *high << 11 | point & 0x7FF,
            _ => points.push(point),
        }
    }
    points
}
