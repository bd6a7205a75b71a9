//! Three versions that were not all saved in the same way.

use super::model::Merge;
use super::sides::{BASE, OURS, THEIRS, per_version};
use crate::text::{Uniform, simd};
use std::borrow::Cow;

pub(super) const BYTE_ORDER_MARK: &str = "\u{feff}";

type Merger<'a> = &'a dyn Fn([&str; 3]) -> Merge;

/// Lines that end in CR alone are merged as if they ended in LF, which is as long. That line end merges like a value.
pub(super) fn merged_alike(texts: [&str; 3], merge: Merger) -> Merge {
    let has = |text: &str, byte| simd::find_either(text.as_bytes(), byte, byte).is_some();
    let uses_cr @ [ours, theirs, base] = texts.map(|text| !has(text, b'\n') && has(text, b'\r'));
    if uses_cr == [false; 3] || texts[BASE] == texts[OURS] || texts[BASE] == texts[THEIRS] {
        return with_fewest_conflicts(texts, merge);
    }
    let alike =
        per_version(|own| if uses_cr[own] { texts[own].replace('\r', "\n").into() } else { Cow::from(texts[own]) });
    let mut result = with_fewest_conflicts([&alike[OURS], &alike[THEIRS], &alike[BASE]], merge);
    let is_converted = has(texts[OURS], b'\n') || has(texts[THEIRS], b'\n');
    if (if base { !is_converted } else { ours || theirs }) && !has(&result.text, b'\r') {
        result.text = result.text.replace('\n', "\r");
    }
    result
}

/// The texts without the byte order mark or the decomposed accents that only some have. None if they were saved alike.
fn evened(texts: [&str; 3]) -> Option<[Uniform<'_>; 3]> {
    let [ours, theirs, base] = texts.map(|text| text.starts_with(BYTE_ORDER_MARK));
    let marks_differ = ours != base || theirs != base;
    let start = |text: &str| if marks_differ && text.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK.len() } else { 0 };
    let forms = texts.map(Uniform::new);
    let forms_differ =
        forms.iter().any(|own| forms.iter().any(|other| !other.differs() && own.is_composed_in(other.text())));
    (marks_differ || forms_differ).then(|| texts.map(|text| Uniform::from_offset(text, start(text), forms_differ)))
}

/// Merges again, evened, if that may settle conflicts. A merge that is clean keeps every side's very characters.
fn with_fewest_conflicts(texts: [&str; 3], merge: Merger) -> Merge {
    let exact = merge(texts);
    let Some(evened) = (!exact.conflicts.is_empty()).then(|| evened(texts)).flatten() else { return exact };
    let mut again = merge(evened.each_ref().map(Uniform::text));
    if again.conflicts.len() >= exact.conflicts.len() {
        return exact;
    }
    // The mark merges like any other edit.
    let [ours, theirs, base] = texts.map(|text| text.starts_with(BYTE_ORDER_MARK));
    let mark = if !base && (ours || theirs) { BYTE_ORDER_MARK } else { "" };
    again.text.insert_str(0, mark);
    again.review.iter_mut().for_each(|span| *span = span.shifted(mark.len()));
    again.relabelled.iter_mut().for_each(|own| (own.start, own.end) = (own.start + mark.len(), own.end + mark.len()));
    for conflict in &mut again.conflicts {
        evened[BASE].restore(&mut conflict.base);
        evened[OURS].restore(&mut conflict.ours);
        evened[THEIRS].restore(&mut conflict.theirs);
        conflict.merged = conflict.merged.shifted(mark.len());
    }
    again
}
