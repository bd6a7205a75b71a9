//! Whether enough lies between one side's change and a later one of the other side for both to apply.

use super::edits::SideDiff;
use crate::compare::is_all_of_figure;
use crate::document::is_break;
use crate::merge::prose::{is_call, is_sentence};
use crate::span::{Change, Slice};
use crate::text::{closing_stop, has_line_end, is_blank};

/// In bytes.
const LONGEST_FIGURE: usize = 32;

/// Two changes, the texts that they lead to, and what the base has between them.
#[derive(Clone, Copy)]
struct Case<'a> {
    base: &'a str,
    between: &'a str,
    left: Change,
    left_text: &'a str,
    right: Change,
    right_text: &'a str,
}

/// Whether they are apart, if the rule can tell.
type Rule = fn(&Case) -> Option<bool>;

/// The first that can tell decides. If none can, the changes are too close.
const RULES: [Rule; 7] = [
    one_figure,
    word_between,
    call_then_addition,
    sentence_then_opening,
    additions_at_one_place,
    whole_sentence,
    break_between,
];

pub(super) fn apart(left_side: &SideDiff, left: Change, right_side: &SideDiff, right: Change) -> bool {
    let (base, left_text, right_text) = (left_side.texts.old, left_side.texts.new, right_side.texts.new);
    let Some(between) = base.get(left.old.end..right.old.start) else { return false };
    if left_side.by_line() {
        return !between.is_empty();
    }
    let case = Case { base, between, left, left_text, right, right_text };
    RULES.iter().find_map(|rule| rule(&case)).unwrap_or(false)
}

/// A date, an account's number or "two hundred and fifty" is one figure, though it has several words.
fn one_figure(&Case { base, between, left, right, .. }: &Case) -> Option<bool> {
    let is_one = between.len() <= LONGEST_FIGURE
        && !between.contains(['\n', '\r', '|', '\t'])
        && is_all_of_figure(base.slice(left.old.start..right.old.end));
    is_one.then_some(false)
}

/// The "and" of "red and round" keeps an edit of "red" from one of "round".
fn word_between(case: &Case) -> Option<bool> {
    case.between.contains(char::is_alphanumeric).then_some(true)
}

/// After "It is due.", `[^1]` belongs to that sentence, and " Pay it." comes after the call.
fn call_then_addition(&Case { base, left, left_text, right, right_text, .. }: &Case) -> Option<bool> {
    let holds = left.old.is_empty()
        && is_call(&left_text[left.new])
        && closing_stop(base.slice(..left.old.start)).is_some()
        && right.old.is_empty()
        && !is_call(&right_text[right.new]);
    holds.then_some(true)
}

/// "Note this. " goes before "Also ", which is the start of the sentence that was there.
fn sentence_then_opening(&Case { base, left, left_text, right, right_text, .. }: &Case) -> Option<bool> {
    let opening = &right_text[right.new];
    let holds = left.old.is_empty()
        && is_sentence(&left_text[left.new])
        && !base.slice(..left.old.end).ends_with(char::is_alphanumeric)
        && !has_line_end(opening)
        && opening.trim_end().ends_with(char::is_alphanumeric);
    holds.then_some(true)
}

/// Two sentences that are added at one place have no order. One at the edge of a deleted paragraph was added to that.
fn additions_at_one_place(&Case { base, between, left, left_text, right, right_text }: &Case) -> Option<bool> {
    let is_inside = |added: Change, text: &str, other: Change| {
        added.old.is_empty()
            && (other.old.is_empty() || (has_line_end(&base[other.old]) && !has_line_end(&text[added.new])))
    };
    let is_one_place = is_blank(between) && !has_line_end(between);
    (is_one_place && (is_inside(left, left_text, right) || is_inside(right, right_text, left))).then_some(false)
}

/// "It is due. " came or went, and the next sentence's first word was edited.
fn whole_sentence(&Case { base, left, left_text, .. }: &Case) -> Option<bool> {
    let whole = if left.old.is_empty() { &left_text[left.new] } else { &base[left.old] };
    (left.is_one_sided() && is_sentence(whole)).then_some(true)
}

/// The stop of "due. Pay" parts an edit of "due" from one of "Pay", unless either side has done away with it.
fn break_between(&Case { base, between, left, left_text, right, right_text }: &Case) -> Option<bool> {
    let is_kept = |step: usize| {
        is_break(base, left.old.end + step)
            && is_break(left_text, left.new.end + step)
            && (right.new.start + step).checked_sub(between.len()).is_some_and(|at| is_break(right_text, at))
    };
    (0..=between.len()).any(is_kept).then_some(true)
}
