//! The exports for `similarity` and `checkBase`.

use super::input::{Text, with_texts};
use super::merge_to_js;
use super::values::write_words;
use crate::merge::{BaseCheckOptions, CodePoints, Drift, Publication, check_base_by, code_points, similarity_by};
use crate::wasm::output::Reply;
use js_sys::Array;
use wasm_bindgen::prelude::*;

/// In the order of the list in `js/calls/base-check.ts`, as verdicts and steps are.
const PUBLICATIONS: [Publication; 3] = [Publication::Unverified, Publication::Queued, Publication::Live];

/// Texts: a, b.
#[wasm_bindgen]
pub unsafe fn similarity() -> Reply<f64> {
    // SAFETY: the caller has written the texts.
    Ok(unsafe { with_texts(|[a, b]| similarity_by(reader(a), a.content, b.content)) }?)
}

/// Texts: correction, shipped, working. Returns the two ratios, the rebased merge or null, and the address of the
/// words: the verdict, whether the check is approximate, a bit for each step, the number of drifts, then old start,
/// old end, new start, new end and whether it is in the correction for each.
#[wasm_bindgen(js_name = checkBase)]
pub unsafe fn check_base(margin: Option<f64>, publication: usize) -> Reply<Array> {
    let margin = margin.unwrap_or(BaseCheckOptions::default().margin);
    let options = BaseCheckOptions { margin, publication: PUBLICATIONS[publication] };
    let work = |[correction, shipped, working]: [Text; 3]| {
        let check =
            check_base_by(reader(correction), [correction.content, shipped.content, working.content], &options)?;
        let rebased = match check.rebased {
            Some(merge) => merge_to_js(merge, [working, shipped, correction])?,
            None => JsValue::NULL,
        };
        let (old, new) = (shipped.offsets(), working.offsets());
        let drift = check.drift.iter().map(|&Drift { change, in_correction }| {
            let (old, new) = (old.span(change.old), new.span(change.new));
            [old.start, old.end, new.start, new.end, usize::from(in_correction)]
        });
        let steps = check.next_steps.iter().fold(0, |bits, &step| bits | 1 << step as usize);
        let address = write_words([check.verdict as usize, check.approximate.into(), steps, drift.len()], drift);
        Ok(Array::of4(&check.to_shipped.into(), &check.to_working.into(), &rebased, &address.into()))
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
