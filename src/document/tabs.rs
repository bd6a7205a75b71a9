//! Tables of tab-separated lines.

use super::label::{self, Affix};
use super::lines::{self, Line};
use super::{marker, table};
use crate::span::{Slice, Span};
use crate::text::{Ending, ending, trimmed};

/// The line with the tabs at its ends, each of which stands beside an empty cell.
pub(super) fn row(text: &str, line: &Line) -> Span {
    let before = text.slice(text.slice(..line.start).trim_end_matches([' ', '\t']).len()..line.start);
    let after =
        text.slice(line.content.end..text.len() - text.slice(line.content.end..).trim_start_matches([' ', '\t']).len());
    Span::new(line.start - before.trim_start_matches(' ').len(), line.content.end + after.trim_end_matches(' ').len())
}

pub(super) fn cells(text: &str, row: Span) -> Vec<Span> {
    let (mut cells, mut start) = (Vec::new(), row.start);
    for cell in text[row].split('\t') {
        cells.push(trimmed(text, Span::new(start, start + cell.len())));
        start += cell.len() + 1;
    }
    cells
}

/// Whether a tab parts two values. One that indents, or follows a label, a bullet or a sentence, does not.
fn has_columns(text: &str, line: &Line) -> bool {
    let mut rest = line.content;
    while let Some(tab) = text[rest].find('\t') {
        let (before, after) = (Span::new(rest.start, rest.start + tab), text[rest].slice(tab..).trim_start());
        let marker = marker::read(text, before, true);
        let is_number = marker.label.is_some_and(|found| found.label.number.affix == Affix::Bare);
        let is_opening = marker.label.map_or(marker.words, |found| found.words) == before.end && &text[before] != "#";
        let is_figure = after.starts_with(|first: char| first.is_ascii_digit());
        let (_, last_word) = text[before].rsplit_once(' ').unwrap_or_default();
        let ends_clause =
            ending(&text[before]) == Ending::Stop || (last_word.starts_with('(') && label::read(last_word).is_some());
        let is_prose = !is_figure && (is_opening || ends_clause) || (is_opening && !is_number);
        if !is_prose {
            return true;
        }
        rest.start = rest.end - after.len();
    }
    false
}

/// How many lines from `first` on are rows.
pub(super) fn rows(text: &str, lines: &[Line], first: usize, markdown: bool) -> usize {
    let tabs = |line: &Line| text[row(text, line)].bytes().filter(|&byte| byte == b'\t').count();
    let is_markup = |line: &Line| {
        let content = &text[line.content];
        line.quotes > 0 || content.starts_with(['|', '`']) || content.ends_with('>') || content.contains("\t|")
    };
    let head = &lines[first];
    let is_listed =
        || markdown && (head.indent > 0 || lines::matches(&text[head.content], "- …\n* …\n+ …\n# …\n##…").is_some());
    if !has_columns(text, head) || is_markup(head) {
        return 0;
    }
    let (width, has_ids) = (tabs(head), table::heads_ids(text[head.content].split('\t').next().unwrap_or_default()));
    let is_row = |line: &Line| {
        let label = marker::read(text, line.content, false).label;
        let is_clause = !has_ids && label.is_some_and(|found| found.label.number.affix != Affix::Bare);
        !line.after_gap && !is_markup(line) && (has_columns(text, line) || (tabs(line) == width && !is_clause))
    };
    // In Markdown, an indented line is code unless an unindented row is under it.
    if is_listed() && !lines.get(first + 1).is_some_and(|below| head.indent > 0 && below.indent == 0 && is_row(below)) {
        return 0;
    }
    let count = 1 + lines[first + 1..].iter().take_while(|line| is_row(line)).count();
    let is_alone = head.after_gap && lines.get(first + 1).is_none_or(|below| below.after_gap);
    // One tab in one line of a paragraph is a slip.
    if count > 1 || width > 1 || (is_alone && !markdown) { count } else { 0 }
}
