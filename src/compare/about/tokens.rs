//! The words, figures and marks of a sentence, each with the sense that it has there.

use super::vocabulary::{Sense, keyed_meaning, meaning};
use crate::document::{tag_len, tick_runs};
use crate::span::{Slice, Span};
use crate::text::{
    after_space, ascii_key, char_at, char_start, figure_at, filtered, is_han, millionths, plain_word, word_key,
};

pub(super) const ONE: u64 = 1_000_000;
pub(super) const MAY: u64 = ascii_key("may");
pub(super) const THE: u64 = ascii_key("the");
/// In bytes. A mark that is not closed so soon opens nothing.
const LONGEST_OPAQUE: usize = 1000;
/// What opens and closes text that is not prose: a link's target, a web address, a template, a comment.
const OPAQUE: [(&str, &str); 4] = [("](", ")"), ("://", " \n|"), ("{", "}"), ("<!", ">")];
const BEFORE_A_MONTH: &str = "In By From Until Since Before After During For On Each Every Last Next The Through Due";

#[derive(Clone, Copy)]
pub(super) struct Token {
    pub span: Span,
    pub sense: Sense,
    pub value: u64,
    /// It is a word or a figure, and not a mark.
    pub is_word: bool,
}

/// The tokens of `text` that start in `within`. Each of `labels`, which are in order, is one.
pub(super) fn tokens(text: &str, within: Span, mut labels: &[Span], tokens: &mut Vec<Token>) {
    const PER: u64 = ascii_key("per");
    let mut at = within.start;
    while at < within.end {
        while labels.first().is_some_and(|label| label.end <= at) {
            labels = &labels[1..];
        }
        let (label, rest) = (labels.first().filter(|label| label.start <= at), text.as_bytes().slice(at..));
        // Most are plain words between spaces, and of those only two depend on their neighbours.
        if let Some((word, len)) = plain_word(rest)
            && rest[len] == b' '
            && !(label.is_some() || word.key == PER || word.key == MAY)
        {
            let (sense, value) = keyed_meaning(&rest[..len], word.key);
            tokens.push(Token { span: Span::new(at, at + len), sense, value, is_word: true });
            at += len + 1;
            continue;
        }
        let Some(first) = char_at(text, at) else { return };
        if first == ' ' || (!first.is_ascii_alphanumeric() && is_filler(text, at, first)) {
            at += first.len_utf8();
            continue;
        }
        let (len, (sense, value)) = match label.map(|label| text.slice(at..label.end.min(text.len()))) {
            Some(label) => (label.len(), (Sense::Label, label_key(label))),
            None => read(text, at, first),
        };
        let is_word = is_han(first) || is_word_character(first);
        tokens.push(Token { span: Span::new(at, at + len), sense, value, is_word });
        at += len;
    }
}

fn label_key(label: &str) -> u64 {
    word_key(&filtered(label, &mut |next| next.is_alphanumeric() || next == '.'))
}

/// Brackets, hyphens, emphasis and a quotation's margin lie between a number and its unit without parting them.
fn is_filler(text: &str, at: usize, character: char) -> bool {
    match character {
        '(' | ')' | '（' | '）' | '*' | '_' | '\\' => true,
        '-' => figure_at(text, at).is_none(),
        '>' => opens_line(text.slice(..at)),
        _ => character != '\t' && character.is_whitespace(),
    }
}

fn opens_line(before: &str) -> bool {
    before.trim_end_matches([' ', '\t']).ends_with('\n')
}

fn is_word_character(character: char) -> bool {
    // Unicode's tables are slow past Latin.
    matches!(character, 'А'..='џ') || (!is_han(character) && character.is_alphanumeric())
}

/// `can't` is one word.
fn word_len(text: &str) -> usize {
    let mut len = 0;
    while text.as_bytes().get(len).is_some_and(u8::is_ascii_alphanumeric) {
        len += 1;
    }
    if text.as_bytes().get(len) == Some(&b' ') {
        return len;
    }
    let rest = text.slice(len..).trim_start_matches(is_word_character);
    let ending = rest.strip_prefix(['\'', '’']).and_then(|rest| rest.strip_prefix(['t', 'T']));
    text.len() - ending.filter(|after| !after.starts_with(is_word_character)).unwrap_or(rest).len()
}

/// The length and meaning of the token that starts with `first`.
fn read(text: &str, at: usize, first: char) -> (usize, (Sense, u64)) {
    let (before, rest) = text.split_at(at);
    let width = first.len_utf8();
    if !is_han(first) && first.is_alphabetic() || first == '°' {
        let len = width + word_len(rest.slice(width..));
        let numbers = |after: &str| after.trim_start().starts_with(|next: char| next.is_ascii_digit());
        return match rest.slice(..len) {
            "per" if rest.starts_with("per cent") && word_len(rest.slice(4..)) == 4 => ("per cent".len(), meaning("%")),
            "No" | "no" | "NO" if rest.slice(len..).strip_prefix('.').is_some_and(numbers) => (len, meaning("#")),
            "c" | "C" if before.ends_with("right (") => (len, meaning("©")),
            "May" | "MAY" if numbers(rest.slice(len..)) => (len, meaning("mai")),
            "May" if is_month_between(before, rest.slice(len..)) => (len, meaning("mai")),
            // An initial, not metres or litres.
            word if len == 1 && first.is_ascii_uppercase() && rest.slice(1..).starts_with('.') => {
                (len, (Sense::Plain, word_key(word)))
            }
            word => (len, meaning(word)),
        };
    }
    if is_han(first) {
        let (sense, value) = meaning(rest.slice(..width));
        let starts_idiom = |at: usize| text.get(at..at + 2 * width).is_some_and(|pair| meaning(pair).0 == Sense::Idiom);
        let is_scale = |at: usize| text.get(at..at + width).is_some_and(|own| meaning(own).0 == Sense::Scale);
        // These are numerals on a cheque, and far more often "land" and "take part".
        let is_word = matches!(first, '陆' | '陸' | '參')
            && !is_scale(at.saturating_sub(width))
            && !is_scale(at + width)
            && !rest.slice(width..).starts_with(['年', '个', '個', '天', '元']);
        let is_idiom =
            sense != Sense::Plain && (is_word || [at.saturating_sub(width), at].into_iter().any(starts_idiom));
        return (width, (if is_idiom { Sense::Plain } else { sense }, value));
    }
    if let Some(figure) = figure_at(text, at) {
        if figure.start < at && !before.ends_with(|last: char| is_han(last) || !last.is_alphanumeric()) {
            return (figure.end - at, (Sense::Id, 0));
        }
        if !first.is_numeric() && first != '.' {
            return (width, (Sense::Sign, meaning(rest.slice(..width)).1));
        }
        return digits(before, rest, rest.slice(..figure.end - at).find(is_han).unwrap_or(figure.end - at));
    }
    match rest.slice(..opaque_len(before, rest).unwrap_or(width)) {
        "/" => (1, meaning("per")),
        "<sup>" if !before.ends_with(char::is_numeric) => ("<sup>".len(), meaning("#")),
        mark if mark.len() == width => (width, meaning(mark)),
        other => (other.len(), (Sense::Plain, word_key(other))),
    }
}

/// "In May" and "due: May", and not "the Buyer May sell".
fn is_month_between(before: &str, after: &str) -> bool {
    let mut words = before.split_whitespace().rev();
    let last = words.next().unwrap_or_default();
    let is_name = last.starts_with(char::is_uppercase) && BEFORE_A_MONTH.split(' ').all(|word| word != last);
    let is_party = is_name && (word_follows(after) || words.next().is_some_and(|word| word_key(word) == THE));
    !is_party && (last.ends_with(char::is_alphanumeric) || !word_follows(after))
}

/// Whether a word comes next, and not a mark or more of a list.
pub(super) fn word_follows(after: &str) -> bool {
    let word = after_space(after).split(|next: char| !next.is_alphabetic()).next().unwrap_or_default();
    !word.is_empty() && meaning(word).0 != Sense::Link
}

/// The length of the code, the tag or the like that `text` starts with.
fn opaque_len(before: &str, text: &str) -> Option<usize> {
    let text = text.slice(..char_start(text, LONGEST_OPAQUE));
    if text.starts_with('`') {
        let mut runs = tick_runs(text, 0);
        let opening = runs.next()?;
        let closing = runs.find(|run| run.len() == opening.len());
        // LaTeX quotes ``like this''.
        return Some(
            closing.filter(|run| run.len() != 2 || !text.slice(..run.end).contains("''")).unwrap_or(opening).end,
        );
    }
    tag_len(text).or_else(|| {
        let (open, close) = match OPAQUE.iter().find(|(open, _)| text.starts_with(open)) {
            Some(&marks) => marks,
            None => is_picture_size(before, text).then_some((":", "\n"))?,
        };
        let len = text.bytes().skip(open.len()).position(|byte| close.as_bytes().contains(&byte));
        len.map(|len| open.len() + len + 1).or(close.contains('\n').then_some(text.len()))
    })
}

/// A line such as `:width: 40 %` in reStructuredText, which holds nothing after the value and its unit.
fn is_picture_size(before: &str, text: &str) -> bool {
    let value = [":width:", ":height:", ":scale:"].iter().find_map(|option| text.strip_prefix(option));
    let is_alone = |line: &str| line.trim().split_once(' ').is_none_or(|(_, unit)| unit.trim().len() <= 2);
    value.is_some_and(|value| is_alone(value.split('\n').next().unwrap_or(value))) && opens_line(before)
}

/// The figure that is the first `len` bytes of `rest`, with the "th" of `5th` or the rest of a name like `4ward`.
fn digits(before: &str, rest: &str, len: usize) -> (usize, (Sense, u64)) {
    let (figure, suffix) = (rest.slice(..len), rest.slice(len..len + word_len(rest.slice(len..))));
    let is_unit = matches!(meaning(suffix).0, Sense::Unit | Sense::Scale | Sense::Sign);
    let number = millionths(figure);
    let is_id = !(is_unit || ["", "st", "nd", "rd", "th", "er"].contains(&suffix))
        || before.strip_suffix(['-', '_', '/', '.', '@']).is_some_and(|name| name.ends_with(char::is_alphabetic))
        || follows_path(before)
        || (number.is_none() && is_serial(figure));
    let sense = if is_id { Sense::Id } else { Sense::Digits };
    (len + if is_unit { 0 } else { suffix.len() }, (sense, number.unwrap_or_else(|| word_key(figure))))
}

/// The line in `src/main.rs:2`, and not the amount in `price:500`.
fn follows_path(before: &str) -> bool {
    let name = before.strip_suffix(':').unwrap_or_default();
    let stem = name.trim_end_matches(char::is_alphabetic);
    stem.len() < name.len() && stem.ends_with(['.', '/'])
}

/// `4.4.1`, `800-63-3` or `2016/679`, which are neither a date, a range nor a fraction.
fn is_serial(figure: &str) -> bool {
    let parts = figure.split(['.', '-', '/']).count();
    let is_range = parts > 2 && figure.matches('-').count() == 1;
    !is_date(figure) && !is_range && (parts > 2 || (figure.contains('/') && figure.len() > "99/100".len()))
}

/// `2031-04-15`, `15.4.2031` or `4/15/31`.
pub(super) fn is_date(figure: &str) -> bool {
    let mut lengths = figure.split(['.', '-', '/']).map(str::len);
    match [lengths.next(), lengths.next(), lengths.next(), lengths.next()] {
        [Some(4), Some(1..=2), Some(1..=2), None] | [Some(1..=2), Some(1..=2), Some(4), None] => true,
        [Some(1..=2), Some(1..=2), Some(2), None] => figure.contains('/'),
        _ => false,
    }
}
