//! What a line of code says of itself, in whatever language.

use crate::span::Slice;

/// `a = 1;` of `a = 1; // why`.
pub(super) fn without_comment(code: &str) -> &str {
    let opens_comment = |own: &[u8]| matches!(own, b" --" | b" //" | b" /*" | b" # ");
    let start = code.as_bytes().windows(3).position(opens_comment).unwrap_or(code.len());
    code.slice(..start).trim_ascii_end()
}

/// A line of code that is nothing without the next: an attribute, a comment or a condition.
pub(super) fn is_prefix(line: &str) -> bool {
    line.starts_with(['@', '#', '/'])
        || (line.ends_with(')') && ["if", "for", "while"].iter().any(|word| line.starts_with(word)))
}

/// What stands before its first word: the `- ` of `- db`, or the `'` of `'db',`.
pub(super) fn leading_marks(line: &str) -> &str {
    line.slice(..line.find(char::is_alphanumeric).unwrap_or(line.len()))
}

/// The part of that which is set off by a space, unless it starts a comment: `- `, `$ `, or the `│   ├── ` of a drawn tree.
pub(super) fn bullet(line: &str) -> &str {
    if is_prefix(line) { "" } else { leading_marks(line).trim_end_matches(|mark| mark != ' ') }
}

/// The `\` of `--rm \`. Empty after a word.
pub(super) fn last_mark(line: &str) -> &str {
    let code = without_comment(line);
    code.slice(code.strip_suffix(|last: char| last.is_ascii_punctuation()).map_or(code.len(), str::len)..)
}

/// The same, if it is one that the lines below belong to.
pub(super) fn opener(line: &str) -> &str {
    Some(last_mark(line)).filter(|&mark| matches!(mark, ":" | "{" | "[" | "(")).unwrap_or_default()
}
