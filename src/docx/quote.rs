//! A document's words in a warning or a comment.

use crate::span::Slice;
/// In quotation marks, and cut after `most` characters.
pub fn quoted(words: &str, most: usize) -> String {
    let cut = words.char_indices().nth(most).map(|(end, _)| end);
    ["“", words.slice(..cut.unwrap_or(words.len())), if cut.is_some() { "…”" } else { "”" }].concat()
}

/// A warning: what is wrong, and the first words of where.
pub fn warning_at(fault: &str, words: &str) -> String {
    [fault, ", as at ", &quoted(words, 40), "."].concat()
}
