//! Where links and pictures point. A function that reads the start of a text returns what follows too.

use super::escapes::unescape;
use super::punctuation::{is_space, skip_spaces};
use crate::text::{hash, without_case};
use rustc_hash::FxHashMap;

/// Brackets in an address nest no deeper, which keeps a text full of `[a](` linear.
const MAX_NESTING: usize = 33;

/// Links by reference may copy this many bytes of addresses, or as many as the text has. One long address used
/// over and over could otherwise fill the memory.
const MIN_ALLOWANCE: usize = 100_000;

/// Reads `(address "title")`.
pub(super) fn target(text: &str) -> Option<(String, &str)> {
    let (address, rest) = address(skip_spaces(text.strip_prefix('(')?))?;
    let rest = skip_title(skip_spaces(rest)).strip_prefix(')')?;
    Some((unescape(address), rest))
}

/// A document's lines of the form `[label]: address "title"`.
pub(super) struct Definitions {
    addresses: Vec<String>,
    by_label: FxHashMap<u64, usize>,
    allowance: usize,
}

impl Definitions {
    pub fn new(text_len: usize) -> Self {
        Self { addresses: Vec::new(), by_label: FxHashMap::default(), allowance: text_len.max(MIN_ALLOWANCE) }
    }

    /// The first definition of a label stands.
    pub fn add(&mut self, line: &str) {
        if let Some((label, address)) = definition(line) {
            self.by_label.entry(key(label)).or_insert(self.addresses.len());
            self.addresses.push(unescape(address));
        }
    }

    /// Looks up a [`reference`].
    pub fn target<'a>(&mut self, bracketed: &str, after: &'a str) -> Option<(String, &'a str)> {
        if self.addresses.is_empty() || self.allowance == 0 {
            return None;
        }
        let (label, rest) = reference(bracketed, after)?;
        let address = &self.addresses[*self.by_label.get(&key(label))?];
        self.allowance = self.allowance.saturating_sub(address.len());
        Some((address.clone(), rest))
    }
}

/// The label of `[words][label]`, `[label][]` or `[label]`, given the first pair of brackets and the text after it.
pub(super) fn reference<'a: 'b, 'b>(bracketed: &'b str, after: &'a str) -> Option<(&'b str, &'a str)> {
    label(after).or_else(|| {
        let (label, _) = label(bracketed).filter(|(_, rest)| rest.is_empty())?;
        Some((label, after.strip_prefix("[]").unwrap_or(after)))
    })
}

/// The label and the address.
fn definition(line: &str) -> Option<(&str, &str)> {
    let (label, rest) = label(line)?;
    let given = skip_spaces(rest.strip_prefix(':')?);
    let (address, rest) = address(given).filter(|(_, rest)| rest.len() < given.len())?;
    let is_whole = rest.bytes().next().is_none_or(is_space) && skip_title(skip_spaces(rest)).is_empty();
    is_whole.then_some((label, address))
}

/// The same for labels that differ only in case and spacing.
fn key(label: &str) -> u64 {
    let mut folded = String::new();
    let mut rest = skip_spaces(label);
    while !rest.is_empty() {
        let (word, after) = rest.split_at(rest.bytes().position(is_space).unwrap_or(rest.len()));
        // In Turkish, I is the capital of ı.
        folded.extend(without_case(word).chars().map(|letter| if letter == 'ı' { 'i' } else { letter }));
        folded.push(' ');
        rest = skip_spaces(after);
    }
    hash(folded.as_bytes())
}

fn label(text: &str) -> Option<(&str, &str)> {
    enclosed(text, b'[', b']').filter(|(label, _)| !skip_spaces(label).is_empty())
}

fn address(text: &str) -> Option<(&str, &str)> {
    if text.starts_with('<') {
        return enclosed(text, b'<', b'>');
    }
    let mut depth = 0;
    let end = find_unescaped(text, &mut |byte| {
        match byte {
            b')' if depth == 0 => return true,
            b')' => depth -= 1,
            b'(' => depth += 1,
            _ => {}
        }
        byte <= b' ' || depth > MAX_NESTING
    });
    (depth == 0).then(|| text.split_at(end))
}

/// Skips the spaces after it too.
fn skip_title(text: &str) -> &str {
    let title = [*b"\"\"", *b"''", *b"()"].iter().find_map(|&[open, close]| enclosed(text, open, close));
    title.map_or(text, |(_, rest)| skip_spaces(rest))
}

/// What lies between `open` and `close`, if it has neither.
fn enclosed(text: &str, open: u8, close: u8) -> Option<(&str, &str)> {
    let text = text.strip_prefix(char::from(open))?;
    let (inside, rest) = text.split_at(find_unescaped(text, &mut |byte| byte == open || byte == close));
    Some((inside, rest.strip_prefix(char::from(close))?))
}

/// The text's length, if no byte is the one.
fn find_unescaped(text: &str, is_wanted: &mut dyn FnMut(u8) -> bool) -> usize {
    let mut at = 0;
    loop {
        at += match text.as_bytes()[at..] {
            [b'\\', next, ..] if next.is_ascii_punctuation() => 2,
            [byte, ..] if !is_wanted(byte) => 1,
            _ => return at,
        };
    }
}
