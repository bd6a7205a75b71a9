//! Telling Markdown from plain text.

use super::lines::{self, Line};
use super::{html, table};
use crate::text::simd::find_either;

/// How far after an opening delimiter its partner is looked for, in bytes.
const LOOK_AHEAD: usize = 400;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Syntax {
    Plain,
    /// Markdown's marks in a text that is laid out like plain text, so that one bold word changes no block.
    Inline,
    Markdown,
}

pub(super) fn syntax(text: &str, lines: &[Line]) -> Syntax {
    let contents = || lines.iter().map(|line| &text[line.content]);
    let is_structure =
        |line: &str| lines::hashes(line).is_some_and(|count| count < line.len()) || line.starts_with("```");
    let is_markup = |line: &str| {
        line.starts_with("> ")
            || table::is_divider(line)
            || html::starts_block(line)
            || html::raw_end(line).is_some()
            || lines::is_link_definition(line)
    };
    let is_numbered_heading = |line: &str| {
        line.trim_start_matches(|digit: char| digit.is_ascii_digit()).strip_prefix(". ").is_some_and(is_structure)
    };
    let is_tilde_fence = |line: &str| line.starts_with('~') && lines::fence(line).is_some_and(|fence| fence.len() == 3);
    if lines::front_matter(text, lines).is_some()
        || contents().any(|line| is_structure(line) || is_numbered_heading(line) || is_tilde_fence(line))
    {
        Syntax::Markdown
    } else if contents().any(is_markup) || has_inline(text.as_bytes()) {
        Syntax::Inline
    } else {
        Syntax::Plain
    }
}

fn has_inline(bytes: &[u8]) -> bool {
    [(b'*', b'_'), (b'`', b']')].into_iter().any(|(first, second)| {
        let mut from = 0;
        while let Some(found) = find_either(&bytes[from..], first, second) {
            let at = from + found;
            from = at + bytes[at..].iter().take_while(|&&byte| byte == bytes[at]).count();
            let after = &bytes[from..bytes.len().min(from + LOOK_AHEAD)];
            let opens = at == 0 || !bytes[at - 1].is_ascii_alphanumeric();
            let is_inline = match bytes[at] {
                b']' => after.starts_with(b"(") && after.contains(&b')'),
                _ => opens && from - at <= 3 && is_closed(&bytes[at..from], after),
            };
            if is_inline {
                return true;
            }
        }
        false
    })
}

fn is_closed(delimiter: &[u8], after: &[u8]) -> bool {
    find_either(after, delimiter[0], delimiter[0]).is_some_and(|end| {
        let hugs = !after[0].is_ascii_whitespace() && !after[end.saturating_sub(1)].is_ascii_whitespace();
        hugs && after[end..].starts_with(delimiter)
            && !after.get(end + delimiter.len()).is_some_and(u8::is_ascii_alphanumeric)
    })
}
