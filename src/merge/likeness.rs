//! How alike two texts are by their words, in whatever order.

use crate::sort::Order;
use crate::text::Words;

/// The keys of its words, in their own order.
pub(super) fn sorted_words(text: &str) -> Vec<u64> {
    let mut words = Words::keys(text);
    words.order_by(|&word| word);
    words
}

/// How many words two sorted lists share.
pub(super) fn common(mut a: &[u64], mut b: &[u64]) -> usize {
    let mut count = 0;
    while let (Some(x), Some(y)) = (a.first(), b.first()) {
        count += usize::from(x == y);
        (a, b) = (&a[usize::from(x <= y)..], &b[usize::from(y <= x)..]);
    }
    count
}

/// The same as a share of both, in percent.
pub(super) fn likeness(a: &[u64], b: &[u64]) -> usize {
    (200 * common(a, b)).checked_div(a.len() + b.len()).unwrap_or(100)
}
