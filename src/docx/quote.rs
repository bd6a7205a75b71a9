//! A document's words, cut short for a warning, a comment or a mark.

use crate::span::Slice;

pub fn first_chars(text: &str, most: usize) -> &str {
    text.slice(..text.char_indices().nth(most).map_or(text.len(), |(end, _)| end))
}

/// In quotation marks, and cut after `most` characters.
pub fn quoted(words: &str, most: usize) -> String {
    let kept = first_chars(words, most);
    ["“", kept, if kept.len() < words.len() { "…”" } else { "”" }].concat()
}

/// A warning: what is wrong, and the first words of where.
pub fn warning_at(fault: &str, words: &str) -> String {
    [fault, ", as at ", &quoted(words, 40), "."].concat()
}
