//! A text as its lines that are not blank.

use super::html;
use crate::span::{Slice, Span};
use crate::text::simd::{find_either, find_line_end};
use crate::text::{before_space, char_at};
use std::borrow::Cow;

pub(crate) const TAB_STOP: usize = 4;

#[derive(Clone, Copy, Debug)]
pub(super) struct Line {
    /// Its first character that is not white space.
    pub start: usize,
    /// The same, after any quote marks. Empty if it has nothing else.
    pub content: Span,
    /// Columns of white space before the content.
    pub indent: usize,
    /// How many block quotes it is in.
    pub quotes: usize,
    /// No line that it could continue is right above it.
    pub after_gap: bool,
}

pub(super) fn split(text: &str) -> Vec<Line> {
    let bytes = text.as_bytes();
    let mut lines = Vec::new();
    let mut start = text.len() - text.trim_start_matches('\u{feff}').len();
    let mut after_gap = true;
    while start < text.len() {
        let end = find_line_end(&bytes[start..]).map_or(text.len(), |at| start + at);
        let (content, indent) = unindented(text, Span::new(start, start + before_space(text.slice(start..end)).len()));
        if !content.is_empty() {
            lines.push(Line { start: content.start, content, indent, quotes: 0, after_gap });
        }
        after_gap = content.is_empty();
        start = end + if bytes.slice(end..).starts_with(b"\r\n") { 2 } else { 1 };
    }
    lines
}

/// Takes quote marks off the lines, and cuts a line of HTML where each of its blocks starts.
pub(super) fn for_markdown<'a>(text: &str, lines: &'a [Line]) -> Cow<'a, [Line]> {
    if !lines.iter().any(|line| matches!(text.as_bytes()[line.start], b'>' | b'<')) {
        return Cow::Borrowed(lines);
    }
    let mut result: Vec<Line> = Vec::with_capacity(lines.len());
    for mut line in lines.iter().copied() {
        let quoted_above = result.last().filter(|_| !line.after_gap).map_or(0, |above| above.quotes);
        while text[line.content].starts_with('>') && (line.quotes < quoted_above || !is_bound(&text[line.content])) {
            (line.content, line.indent) = unindented(text, Span::new(line.content.start + 1, line.content.end));
            line.indent = line.indent.saturating_sub(1);
            line.quotes += 1;
        }
        line.after_gap |= result.last().is_some_and(|above| above.content.is_empty());
        while let Some(cut) = html::next_block(&text[line.content]) {
            let cut = line.content.start + cut;
            result.push(Line { content: Span::new(line.content.start, cut), ..line });
            line = Line { start: cut, content: Span::new(cut, line.content.end), after_gap: false, ..line };
        }
        result.push(line);
    }
    Cow::Owned(result)
}

/// Whether a line's `>` is the sign of a figure, as in `>5 mg` or `>=$10`. `>1. Pay` is a quoted item.
fn is_bound(line: &str) -> bool {
    let figure = line.slice(1..).trim_start_matches(['=', '-', '+', '.', '$', '€', '£']);
    let rest = figure.trim_start_matches(|next: char| next.is_ascii_digit());
    line.starts_with(">= ") || (rest.len() < figure.len() && !rest.starts_with(". ") && !rest.starts_with(") "))
}

fn unindented(text: &str, mut span: Span) -> (Span, usize) {
    let mut indent = 0;
    while let Some(space) = char_at(text, span.start).filter(|next| !span.is_empty() && next.is_whitespace()) {
        span.start += space.len_utf8();
        indent += match space {
            '\t' => TAB_STOP - indent % TAB_STOP,
            '\u{3000}' => 2,
            _ => 1,
        };
    }
    (span, indent)
}

/// Han, kana, Hangul and their punctuation: two columns each, and a line may end after any of them.
pub(super) fn is_wide(character: char) -> bool {
    matches!(character, '\u{2e80}'..='\u{d7a3}' | '\u{f900}'..='\u{faff}' | '\u{ff00}'..='\u{ff60}')
}

/// The run of backticks or tildes that opens a code block.
pub(crate) fn fence(line: &str) -> Option<&str> {
    let mark = line.bytes().next().filter(|mark| matches!(mark, b'`' | b'~'))?;
    let (fence, info) = line.split_at(line.bytes().take_while(|&byte| byte == mark).count());
    (fence.len() >= 3 && !info.contains(char::from(mark))).then_some(fence)
}

pub(super) fn closes_fence(line: &str, fence: &str) -> bool {
    line.starts_with(fence) && line.bytes().all(|byte| byte == fence.as_bytes()[0])
}

/// How many `#` open a heading.
pub(super) fn hashes(line: &str) -> Option<usize> {
    let count = line.bytes().take_while(|&byte| byte == b'#').count();
    ((1..=6).contains(&count) && line.slice(count..).chars().next().is_none_or(char::is_whitespace)).then_some(count)
}

/// A line drawn across the page.
pub(super) fn is_rule(line: &str) -> bool {
    let Some(mark @ (b'-' | b'*' | b'_' | b'=')) = line.bytes().next() else { return false };
    line.bytes().all(|byte| byte == mark || byte == b' ') && line.bytes().filter(|&byte| byte == mark).count() >= 3
}

/// The level of the heading that this line would underline.
pub(super) fn underline(line: &str) -> Option<usize> {
    b"=-".iter().position(|&mark| line.len() >= 2 && line.bytes().all(|byte| byte == mark))
}

/// The sign that this line repeats, if it could stand under a title outside Markdown.
pub(super) fn adornment(line: &str) -> Option<u8> {
    let sign = line.bytes().next().filter(u8::is_ascii_punctuation)?;
    (line.len() >= 2 && line != "::" && line != ".." && line.bytes().all(|byte| byte == sign)).then_some(sign)
}

/// Whether `line` ends a paragraph of reStructuredText with `::`, and `below` starts the code that it announces.
pub(super) fn opens_literal(text: &str, line: &Line, below: &Line) -> bool {
    let content = &text[line.content];
    below.after_gap && below.indent > line.indent && content.ends_with("::") && !content.starts_with(".. ")
}

/// Which of the patterns the line fits. They are a line each, and `…` stands for any text.
pub(super) fn matches(line: &str, patterns: &str) -> Option<usize> {
    patterns.as_bytes().split(|&byte| byte == b'\n').position(|pattern| fits(line.as_bytes(), pattern))
}

fn fits(mut line: &[u8], mut pattern: &[u8]) -> bool {
    if !pattern.ends_with("…".as_bytes()) && pattern.last() != line.last() {
        return false;
    }
    // After a mismatch, only the last `…` needs to take more of the line.
    let mut retry = None;
    loop {
        if let Some(rest) = pattern.strip_prefix("…".as_bytes()) {
            let Some(&next) = rest.first() else { return true };
            let Some(at) = find_either(line, next, next) else { return false };
            retry = Some((line.slice(at + 1..), pattern));
            (line, pattern) = (line.slice(at..), rest);
        }
        (line, pattern) = match (line, pattern, retry) {
            ([], [], _) => return true,
            ([found, line @ ..], [wanted, pattern @ ..], _) if found == wanted => (line, pattern),
            (.., Some(retry)) => retry,
            _ => return false,
        };
    }
}

/// `[name]: target`, with at most a title after it.
pub(crate) fn is_link_definition(line: &str) -> bool {
    let Some((name, rest)) = line.strip_prefix('[').and_then(|rest| rest.split_once(']')) else { return false };
    let Some(rest) = rest.strip_prefix(':') else { return false };
    !name.starts_with('^') && rest.split_whitespace().nth(1).is_none_or(|title| title.starts_with(['"', '\'', '(']))
}

/// How many lines of YAML or TOML front matter the text starts with.
pub(super) fn front_matter(text: &str, lines: &[Line]) -> Option<usize> {
    let [first, second, ..] = lines else { return None };
    let mark = &text[first.content];
    if !matches!(mark, "---" | "+++") || second.after_gap || !text[second.content].contains([':', '=', '#']) {
        return None;
    }
    lines[1..].iter().position(|line| [mark, "..."].contains(&&text[line.content])).map(|last| last + 2)
}
