//! How alike two texts are by their words, in whatever order.

use crate::text::Words;
use std::collections::BinaryHeap;

/// The keys of its words, in their own order.
pub(super) fn sorted_words(text: &str) -> Vec<u64> {
    // A heap sorts bare numbers faster than `order_by`, in less code than the standard sort.
    BinaryHeap::from(Words::keys(text)).into_sorted_vec()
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
