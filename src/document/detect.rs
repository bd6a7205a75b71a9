//! Telling how a text is written.

use super::dialect::{LATEX_HEADINGS, LATEX_VERBATIM, Syntax};
use super::lines::{self, Line};
use super::{html, source_code, table};
use crate::span::Slice;
use crate::text::simd::find_either;

/// How far after an opening delimiter its partner is looked for, in bytes.
const LOOK_AHEAD: usize = 400;

/// Markdown is considered only if `may_be_markdown`.
pub(super) fn syntax(text: &str, lines: &[Line], may_be_markdown: bool) -> Syntax {
    let front_matter = lines::front_matter(text, lines);
    // The first sign decides, since a later one may be in an example: a `# comment`, or a directive in a fence.
    let declared = match front_matter {
        Some(_) if may_be_markdown => Some(Syntax::Markdown),
        _ => (0..lines.len()).find_map(|at| sign(text, lines, at)),
    };
    let is_markup = |line: &Line| {
        let line = &text[line.content];
        line.starts_with("> ")
            || table::is_divider(line)
            || html::starts_block(line)
            || html::raw_end(line).is_some()
            || lines::is_link_definition(line)
    };
    match declared {
        Some(syntax @ (Syntax::AsciiDoc | Syntax::Latex)) => syntax,
        _ if source_code::is_all(text, lines.slice(front_matter.unwrap_or(0)..)) => Syntax::SourceCode,
        Some(Syntax::Markdown) if !may_be_markdown => Syntax::Plain,
        Some(syntax) => syntax,
        None if has_latex(text) => Syntax::Latex,
        None if may_be_markdown && (lines.iter().any(is_markup) || has_inline(text.as_bytes())) => Syntax::Inline,
        None => Syntax::Plain,
    }
}

/// The one syntax that would have this line.
fn sign(text: &str, lines: &[Line], at: usize) -> Option<Syntax> {
    let (line, content) = (&lines[at], &text[lines[at].content]);
    let below = lines.get(at + 1);
    if below.is_some_and(|below| lines::opens_literal(text, line, below)) {
        return Some(Syntax::Rest);
    }
    let has = |patterns| lines::matches(content, patterns).is_some();
    let is_structure = |line: &str| {
        // Before a tab and a word, one hash is more often the head of a column.
        let is_column = line.starts_with("#\t") && below.is_some_and(|below| text[below.content].contains('\t'));
        (lines::hashes(line).is_some_and(|count| count < line.len()) && !is_column) || line.starts_with("```")
    };
    let (syntax, is_sure) = match content.as_bytes()[0] {
        b'~' | b'^' | b'`' | b'=' | b'#' | b'*' if is_adornment(text, lines, at) => (Syntax::Rest, true),
        b'#' | b'`' => (Syntax::Markdown, is_structure(content)),
        b'0'..=b'9' => {
            let words = content.trim_start_matches(|digit: char| digit.is_ascii_digit()).strip_prefix(". ");
            (Syntax::Markdown, words.is_some_and(is_structure))
        }
        b'~' => (Syntax::Markdown, lines::fence(content).is_some_and(|fence| fence.len() == 3)),
        b'.' => (Syntax::Rest, has(".. …::…\n.. _…:…")),
        b'=' => {
            let title = content.trim_start_matches('=').strip_prefix(' ').unwrap_or_default();
            let is_sum = content.starts_with("= ") && (at > 0 && !title.starts_with(char::is_uppercase));
            (
                Syntax::AsciiDoc,
                line.after_gap && line.indent == 0 && title.starts_with(char::is_alphanumeric) && !is_sum,
            )
        }
        b'[' | b'|' => (Syntax::AsciiDoc, has("[source]\n[source,…]\n|===")),
        b'\\' => (Syntax::Latex, has("\\documentclass…") || has(LATEX_HEADINGS) || has(LATEX_VERBATIM)),
        _ => return None,
    };
    is_sure.then_some(syntax)
}

/// Whether the line adorns the title above it in a way that Markdown has not.
#[inline(never)]
fn is_adornment(text: &str, lines: &[Line], at: usize) -> bool {
    let content = |index: usize| &text[lines[index].content];
    let Some(sign) = lines::adornment(content(at)) else { return false };
    let has_overline =
        |at: usize| at > 1 && !lines[at - 1].after_gap && lines[at - 2].after_gap && content(at - 2) == content(at);
    let underlines = |at: usize| {
        let title = content(at - 1);
        !lines[at].after_gap && !title.ends_with([':', '}', ';']) && title.chars().count() <= content(at).len()
    };
    // Of three signs above and below a short word, the writer meant a fence.
    if at + 2 < lines.len() && content(at).len() > 3 && sign != b'`' && has_overline(at + 2) && underlines(at + 2) {
        return sign != b'~' || content(at + 1).starts_with(char::is_uppercase);
    }
    let is_under_title = |at: usize| at > 0 && underlines(at) && lines[at - 1].after_gap;
    // A fence may open right under a short line too, but what closes it is under no title.
    let twin = || (at + 1..lines.len()).find(|&index| content(index) == content(at));
    // Asterisks are Markdown's rule, unless they were cut to the title's length.
    (b"~^`".contains(&sign) || (sign == b'*' && at > 0 && content(at - 1).len() == content(at).len()))
        && is_under_title(at)
        && (sign == b'^' || lines.get(at + 1).is_none_or(|below| below.after_gap) || twin().is_none_or(is_under_title))
}

/// Whether it has a command with an argument, such as `\emph{`, and none of Markdown's bold words or links.
fn has_latex(text: &str) -> bool {
    let is_command = |rest: &str| {
        let after = rest.trim_start_matches(|next: char| next.is_ascii_lowercase());
        rest.len() - after.len() > 2 && after.starts_with('{')
    };
    let Some(first) = find_either(text.as_bytes(), b'\\', b'\\') else { return false };
    text.slice(first + 1..).split('\\').any(is_command) && !text.contains("**") && !text.contains("](")
}

fn has_inline(bytes: &[u8]) -> bool {
    [(b'*', b'_'), (b'`', b']')].into_iter().any(|(first, second)| {
        let mut from = 0;
        while let Some(found) = find_either(bytes.slice(from..), first, second) {
            let at = from + found;
            from = at + bytes.slice(at..).iter().take_while(|&&byte| byte == bytes[at]).count();
            let after = bytes.slice(from..bytes.len().min(from + LOOK_AHEAD));
            let opens = at == 0 || !bytes[at - 1].is_ascii_alphanumeric();
            let is_inline = match bytes[at] {
                b']' => after.starts_with(b"(") && after.contains(&b')'),
                _ => opens && from - at <= 3 && is_closed(bytes.slice(at..from), after),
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
        hugs && after.slice(end..).starts_with(delimiter)
            && !after.get(end + delimiter.len()).is_some_and(u8::is_ascii_alphanumeric)
    })
}
