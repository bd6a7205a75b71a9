//! Seeded texts and revisions of them.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

#[rustfmt::skip]
const PIECES: &[&str] = &[
    "the ", "Fee ", "is ", "a", "b", "due", ". ", ".", ", ", "1,000.50", "1", "can't", " ", "  ", "\t", "\n", "\n\n", "\r\n",
    "\r", "é", "e\u{301}", "\u{301}", "漢", "。", "👍", "🏿", "\u{200d}", "🇫", "\u{feff}", "\0", "ก", "ำ", "ﬁ", "…", "İ",
    "\u{a0}", "|", "Supplier shall keep all records ",
];

pub fn pieces(most: usize) -> impl Strategy<Value = Vec<&'static str>> {
    prop::collection::vec(select(PIECES), 0..most)
}

type Splice = (Index, usize, Vec<&'static str>);

fn splices() -> impl Strategy<Value = Vec<Splice>> {
    prop::collection::vec((any::<Index>(), 0..4_usize, pieces(4)), 0..6)
}

fn spliced(base: &[&str], splices: Vec<Splice>) -> String {
    let mut pieces = base.to_vec();
    for (at, removed, added) in splices {
        let at = at.index(pieces.len() + 1);
        pieces.splice(at..(at + removed).min(pieces.len()), added);
    }
    pieces.concat()
}

/// A text of up to `most` pieces and two revisions of it.
pub fn versions(most: usize) -> impl Strategy<Value = [String; 3]> {
    (pieces(most), splices(), splices()).prop_map(|(base, a, b)| [base.concat(), spliced(&base, a), spliced(&base, b)])
}
