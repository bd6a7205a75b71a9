//! Options coming in, as plain numbers that JavaScript has checked. `js/wire/options.ts` is the other end.
//!
//! An enum is its variant's place in the declaration.

use crate::{Algorithm, Equivalence, OnConflict, ParseFormat, Publication, Unit};

pub(super) const UNITS: [Unit; 4] = [Unit::Line, Unit::Sentence, Unit::Word, Unit::Char];
pub(super) const ALGORITHMS: [Algorithm; 2] = [Algorithm::Patience, Algorithm::Minimal];
pub(super) const PARSE_FORMATS: [ParseFormat; 3] = [ParseFormat::Auto, ParseFormat::Text, ParseFormat::Markdown];
pub(super) const PUBLICATIONS: [Publication; 3] = [Publication::Unverified, Publication::Queued, Publication::Live];
pub(super) const ON_CONFLICTS: [OnConflict; 5] = {
    use OnConflict::*;
    [Mark, Ours, Theirs, Both, Auto]
};

/// `ignored` has a bit for each flag, from the lowest.
pub(super) fn equivalence(ignored: u32, numeric_tolerance: Option<f64>) -> Equivalence {
    let [ignore_case, ignore_whitespace, ignore_line_endings, ignore_typography] =
        std::array::from_fn(|bit| ignored >> bit & 1 == 1);
    Equivalence { ignore_case, ignore_whitespace, ignore_line_endings, ignore_typography, numeric_tolerance }
}
