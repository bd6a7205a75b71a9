//! Numeric tolerance. Being close is not transitive, so close numbers cannot share a token id: the exact changes are
//! aligned again, by a test of each pair.

use super::texts::Texts;
use crate::budget::Budget;
use crate::sequence::{gaps_between, myers};
use crate::sort::Order;
use crate::span::{Change, Span, push_change};
use crate::text::{Splitter, Tolerance, numbers};

/// Changes this near are aligned again together: what they kept between them may be a number matched out of place.
const NEAR: usize = 64;

pub(super) fn forgive(texts: Texts, exact: &[Change], tolerance: Tolerance, budget: &mut Budget) -> Vec<Change> {
    let outside_numbers = |text: &str, at: usize| {
        let is_numeric = |byte: &u8| byte.is_ascii_alphanumeric() || b".,+-".contains(byte);
        at == 0 || !(is_numeric(&text.as_bytes()[at - 1]) && text.as_bytes().get(at).is_some_and(is_numeric))
    };
    let may_rest =
        |old, new| texts.is_cut(old, new) && outside_numbers(texts.old, old) && outside_numbers(texts.new, new);

    let mut changes = Vec::new();
    for group in texts.widen_all(exact, may_rest).chunk_by(|a, b| b.old.start - a.old.end < NEAR) {
        let gap = group[0].cover(group[group.len() - 1]);
        let (old, new) = (bounds(texts.splitter, texts.old, gap.old), bounds(texts.splitter, texts.new, gap.new));
        let (old_len, new_len) = (old.len() - 1, new.len() - 1);
        let equal =
            |i: usize, j: usize| tolerance.equates(&texts.old[old[i]..old[i + 1]], &texts.new[new[j]..new[j + 1]]);
        let mut pairs = Vec::new();
        myers(old_len, new_len, equal, budget, &mut pairs);
        pairs.order_by(|&item| item);
        for Change { old: i, new: j } in gaps_between(&pairs, old_len, new_len) {
            push_change(&mut changes, texts.narrow(Change::new(old[i.start]..old[i.end], new[j.start]..new[j.end])));
        }
    }
    changes
}

/// The token boundaries in `span`, both ends included, but none inside a number.
fn bounds(splitter: Splitter, text: &str, span: Span) -> Vec<usize> {
    let mut numbers = numbers(&text[span]).map(|number| number.shifted(span.start)).peekable();
    let ends = splitter.tokens(text, span).map(|token| token.end).filter(|&end| {
        while numbers.next_if(|number| number.end <= end).is_some() {}
        numbers.peek().is_none_or(|number| number.start >= end)
    });
    [span.start].into_iter().chain(ends).collect()
}
