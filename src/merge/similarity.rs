//! How alike two texts are, by difflib's measure.

use crate::budget::Budget;
use crate::error::{Error, ErrorCode, Result};
use crate::lists::Gather;
use crate::sequence::matched_len;

/// In code points. The work is quadratic at worst, and prose of this length needs a small part of the budget.
const MAX_LEN: usize = 200_000;
/// No code point takes more, not even as two stand-ins for its surrogates.
const MAX_BYTES_EACH: usize = 8;
/// A second's worth at most, since checking a base needs two ratios.
const STEPS: usize = 1 << 28;

/// Gives one number for each code point of a text. JavaScript's texts need their own way, for lone surrogates.
pub(crate) type CodePoints = fn(&str) -> Vec<u32>;

pub(crate) fn code_points(text: &str) -> Vec<u32> {
    text.chars().map(u32::from).gather()
}

/// Exactly what Python's `difflib.SequenceMatcher(None, a, b).ratio()` returns. The order of the texts matters.
///
/// # Errors
/// If a text has more than 200,000 code points, or the two are too repetitive for the work budget.
pub fn similarity(a: &str, b: &str) -> Result<f64> {
    similarity_by(code_points, a, b)
}

pub(crate) fn similarity_by(code_points: CodePoints, a: &str, b: &str) -> Result<f64> {
    let read = |text: &str| {
        let points = (text.len() <= MAX_LEN * MAX_BYTES_EACH).then(|| code_points(text));
        points.filter(|points| points.len() <= MAX_LEN)
    };
    let refusal = |message| Error::new(ErrorCode::TooLarge, message);
    let (a, b) =
        read(a).zip(read(b)).ok_or_else(|| refusal("a text is past similarity's limit of 200,000 code points"))?;
    let matched = matched_len(&a, &b, &mut Budget::new(STEPS))
        .ok_or_else(|| refusal("the texts are too long and repetitive for similarity's work budget"))?;
    Ok(ratio(matched, a.len() + b.len()))
}

pub(super) fn ratio(matched: usize, both_lens: usize) -> f64 {
    if both_lens == 0 { 1.0 } else { 2.0 * matched as f64 / both_lens as f64 }
}
