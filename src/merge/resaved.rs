//! Three versions that were not all saved in the same way.

use super::Merge;
use crate::error::Result;
use crate::text::Uniform;

const BYTE_ORDER_MARK: &str = "\u{feff}";

/// The texts without the byte order mark or the decomposed accents that only some have. None if they were saved alike.
fn evened(texts: [&str; 3]) -> Option<[Uniform<'_>; 3]> {
    let differ = |[a, b, c]: [bool; 3]| a != b || b != c;
    let marks_differ = differ(texts.map(|text| text.starts_with(BYTE_ORDER_MARK)));
    let start = |text: &str| if marks_differ && text.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK.len() } else { 0 };
    let forms_differ = differ(texts.map(|text| Uniform::new(text).differs()));
    (marks_differ || forms_differ).then(|| texts.map(|text| Uniform::from_offset(text, start(text), forms_differ)))
}

/// Merges again, evened, if that may settle conflicts. A merge that is clean keeps every side's very characters.
pub(super) fn with_fewest_conflicts(texts: [&str; 3], merge: &dyn Fn([&str; 3]) -> Result<Merge>) -> Result<Merge> {
    let exact = merge(texts)?;
    let Some(evened) = (!exact.conflicts.is_empty()).then(|| evened(texts)).flatten() else { return Ok(exact) };
    let mut again = merge(evened.each_ref().map(Uniform::text))?;
    if again.conflicts.len() >= exact.conflicts.len() {
        return Ok(exact);
    }
    // The mark merges like any other edit.
    let [base, ours, theirs] = texts.map(|text| text.starts_with(BYTE_ORDER_MARK));
    let mark = if !base && (ours || theirs) { BYTE_ORDER_MARK } else { "" };
    again.text.insert_str(0, mark);
    again.review.iter_mut().for_each(|span| *span = span.shifted(mark.len()));
    for conflict in &mut again.conflicts {
        evened[0].restore(&mut conflict.base);
        evened[1].restore(&mut conflict.ours);
        evened[2].restore(&mut conflict.theirs);
        conflict.merged = conflict.merged.shifted(mark.len());
    }
    Ok(again)
}
