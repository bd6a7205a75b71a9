//! The numbers that labels and references are made of: `6.1(b)` has three parts.

use super::cursor::{Cursor, is_letter};
use super::term::{Term, han_counter, is_listed};
use crate::document::numerals::{digit, han, han_numeral, in_digits, roman};
use crate::span::{Slice, Span};
use crate::text::is_han;
use crate::text::{hash, mix};

/// No outline is cited more deeply than this.
pub(super) const MAX_PARTS: usize = 8;
/// A longer number is an amount or an identifier.
const MAX_DIGITS: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Script {
    Digits,
    ArabicDigits,
    Han,
    Letters,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Part {
    /// Without brackets.
    pub span: Span,
    /// The same for the same number in any script.
    pub key: u64,
    /// What it counts to, if it is a plain number or a capital Roman one.
    pub value: Option<u32>,
    pub script: Script,
    /// The word just before it.
    pub term: Option<Term>,
    pub bracketed: bool,
    /// A full stop ties it to the part before.
    pub dotted: bool,
}

impl Part {
    pub(super) fn is_number(self) -> bool {
        self.script != Script::Letters
    }

    /// This part of a label in `text`, written with the numerals that `like` has.
    pub(super) fn written_like(self, text: &str, like: Self) -> String {
        match (self.value.filter(|_| self.script != like.script), like.script) {
            (Some(value), Script::Digits) => value.to_string(),
            (Some(value), Script::ArabicDigits) => in_digits(&value.to_string(), '٠').unwrap_or_default(),
            (Some(value), Script::Han) => han_numeral(value),
            _ => text[self.span].to_owned(),
        }
    }
}

/// One key for the parts of `7.2.1`.
pub(super) fn joint_key(parts: &[Part]) -> u64 {
    parts.iter().map(|part| part.key).reduce(|all, key| mix(mix(1, all), key)).unwrap_or_default()
}

/// `5`, `5a`, `b`, `aa`, `IV` or `三`.
fn atom(cursor: &mut Cursor, bracketed: bool) -> Option<Part> {
    let mut ahead = *cursor;
    let first = ahead.peek()?;
    let (script, key, value) = if digit(first).is_some() {
        let digits = ahead.take(|next| digit(next).is_some());
        if digits.chars().count() > MAX_DIGITS {
            return None;
        }
        let value = digits.chars().filter_map(digit).fold(0, |value, digit| value * 10 + digit);
        let script = if ('٠'..='۹').contains(&first) { Script::ArabicDigits } else { Script::Digits };
        match ahead.take(|next| next.is_ascii_alphabetic()).as_bytes() {
            // The French write "article 1er".
            [] | b"er" => (script, u64::from(value), Some(value)),
            &[suffix] => (script, u64::from(suffix) << 32 | u64::from(value), None),
            _ => return None,
        }
    } else if is_han(first) {
        let (len, value) = han(ahead.text.slice(ahead.at..)).filter(|&(_, value)| value > 0)?;
        ahead.at += len;
        (Script::Han, u64::from(value), Some(value))
    } else {
        let letters = ahead.take(is_letter);
        let roman = roman(letters.as_bytes());
        let is_label = letters.chars().all(|letter| letter == first) || roman.is_some();
        if letters.is_empty() || !is_label {
            return None;
        }
        (Script::Letters, hash(letters.as_bytes()), roman.filter(|_| first.is_uppercase()))
    };
    let span = Span::new(cursor.at, ahead.at);
    *cursor = ahead;
    Some(Part { span, key, value, script, term: None, bracketed, dotted: false })
}

fn in_brackets(cursor: &mut Cursor) -> Option<Part> {
    let mut ahead = *cursor;
    ahead.eat("\\");
    let part = ahead.eat("(（").then(|| atom(&mut ahead, true))??;
    ahead.eat("\\");
    ahead.eat(")）").then(|| *cursor = ahead)?;
    Some(part)
}

/// Reads `6.1(b)` onto `parts`. If no number starts here, it returns false and changes nothing.
pub(super) fn read_number(cursor: &mut Cursor, term: Option<Term>, parts: &mut Vec<Part>) -> bool {
    let Some(first) = in_brackets(cursor).or_else(|| atom(cursor, false)) else { return false };
    parts.push(Part { term, ..first });
    while parts.len() < MAX_PARTS {
        let mut ahead = *cursor;
        let next = if ahead.eat(".") {
            atom(&mut ahead, false).map(|part| Part { dotted: true, ..part })
        } else {
            // "Section 5 (b) the Customer" may go on with a list in the sentence, so a space ends the number unless
            // the bracket is followed by punctuation or by a word that follows references.
            let spaced = ahead.eat(" \u{a0}");
            in_brackets(&mut ahead).filter(|_| {
                let mut after = ahead;
                let word = after.word();
                !spaced || word.is_empty() || is_listed("of and or above below shall applies", word)
            })
        };
        let Some(next) = next else { break };
        parts.push(next);
        *cursor = ahead;
    }
    true
}

/// Reads 第三条 onto `parts`, or changes nothing.
pub(super) fn read_han(cursor: &mut Cursor, parts: &mut Vec<Part>) -> bool {
    let (mut ahead, first) = (*cursor, parts.len());
    if !ahead.eat("第") {
        return false;
    }
    ahead = ahead.skipped();
    if read_number(&mut ahead, None, parts) {
        ahead = ahead.skipped();
        if let Some((counter, term)) = ahead.peek().and_then(|counter| Some((counter, han_counter(counter)?))) {
            // 第3.1款 is a labelled clause, where 第二款 is an article's second paragraph.
            parts[first].term = Some(if parts.len() > first + 1 { Term::Section } else { term });
            cursor.at = ahead.at + counter.len_utf8();
            // 第三条之一 was inserted after 第三条.
            ahead = *cursor;
            if let Some(inserted) = ahead.eat("之").then(|| atom(&mut ahead, false)).flatten() {
                parts.push(Part { dotted: true, ..inserted });
                *cursor = ahead;
            }
            return true;
        }
    }
    parts.truncate(first);
    false
}

/// The parts of a block's label, with spans into it. None if it is not a number that a reference could give.
pub(super) fn read_label(label: &str) -> Vec<Part> {
    let (mut cursor, mut parts) = (Cursor { text: label, at: 0 }.skipped(), Vec::new());
    if !read_han(&mut cursor, &mut parts) {
        let term = cursor.keyword().map(|(keyword, _)| keyword.term);
        read_number(&mut cursor.skipped(), term, &mut parts);
    }
    parts
}
