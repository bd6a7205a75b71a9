//! The exports for `similarity` and `checkBase`.

use super::input::{Text, with_texts};
use super::options::PUBLICATIONS;
use super::write_merge;
use crate::merge::{BaseCheckOptions, CodePoints, check_base_by, code_points, similarity_by};
use crate::wasm::output::{Reply, send};
use crate::wasm::wire::Writer;
use js_sys::Array;
use wasm_bindgen::prelude::*;

/// Texts: a, b.
#[wasm_bindgen]
pub unsafe fn similarity() -> Reply<f64> {
    // SAFETY: the caller has written the texts.
    Ok(unsafe { with_texts(|[a, b]| similarity_by(reader(a), a.content, b.content)) }?)
}

/// Texts: correction, shipped, working. Returns the two ratios and a reply: the verdict, the drift, the rebased merge
/// after a flag for whether there is one, the next steps, and whether the check is approximate.
#[wasm_bindgen(js_name = checkBase)]
pub unsafe fn check_base(margin: Option<f64>, publication: usize) -> Reply<Array> {
    let margin = margin.unwrap_or(BaseCheckOptions::default().margin);
    let options = BaseCheckOptions { margin, publication: PUBLICATIONS[publication] };
    let work = |[correction, shipped, working]: [Text; 3]| {
        let check =
            check_base_by(reader(correction), [correction.content, shipped.content, working.content], &options)?;
        let (old, new) = (shipped.offsets(), working.offsets());
        let mut writer = Writer::new(working.has_stand_ins);
        writer.put(&[check.verdict as usize, check.drift.len()]);
        for drift in &check.drift {
            writer.span(drift.change.old, &old);
            writer.span(drift.change.new, &new);
            writer.put(&[drift.in_correction.into()]);
        }
        writer.put(&[check.rebased.is_some().into()]);
        if let Some(merge) = check.rebased {
            write_merge(&mut writer, merge, [working, shipped, correction]);
        }
        writer.put(&[check.next_steps.len()]);
        check.next_steps.iter().for_each(|&step| writer.put(&[step as usize]));
        writer.put(&[check.approximate.into()]);
        Ok(Array::of3(&check.to_shipped.into(), &check.to_working.into(), &send(writer)))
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
