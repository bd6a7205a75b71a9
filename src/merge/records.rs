//! Tables that are read as mere lines: CSV, tuples in code, columns aligned by spaces, and those of HTML, LaTeX, reStructuredText and
//! AsciiDoc. Their cells are not known, so a row as one side has it cannot be given the other side's columns.

use crate::lists::Gather;
use crate::span::{Slice, Span};
use crate::text::{Splitter, lines, simd};

/// Each costs a reading of both sides.
const MAX_TABLES: usize = 100;

/// In bytes. More than this between two commas is prose.
const LONGEST_FIELD: usize = 48;

/// What starts a table, what ends its first row, and what ends the table.
const MARKED: [[&str; 3]; 5] = [
    ["<table", "</tr>", "</table>"],
    ["|===\n", "\n\n", "|==="],
    ["  * - ", "  * - ", "\n\n"],
    ["== ==", "== ==", "\n\n"],
    ["-+-", "\n+", "\n\n"],
];

/// None if the line reads as prose, which has a space or its end after each comma.
pub(super) fn fields(line: &str) -> Option<Vec<&str>> {
    let line = line.trim();
    if let Some(row) = line.strip_suffix("\\\\").filter(|row| row.contains('&')) {
        return Some(row.split('&').map(str::trim).gather());
    }
    if let Some(tuple) =
        line.trim_end_matches([',', ';']).strip_prefix(['(', '[']).and_then(|rest| rest.strip_suffix([')', ']']))
    {
        return tuple.contains(',').then(|| tuple.split(',').map(str::trim).gather());
    }
    let count = |mark: u8| simd::count_within(line.as_bytes(), mark, mark);
    if line.contains('|') {
        // Markdown's own tables are read as such. In `5,red|blue,Leeds` the pipe is inside a field.
        if line.starts_with(['|', '>']) {
            return None;
        } else if line.contains(" |") || count(b'|') >= count(b',') + count(b';') {
            return Some(line.split('|').map(str::trim).gather());
        }
    }
    if line.slice(simd::plain_prefix(line)..).contains("   ") {
        return Some(line.split("  ").map(str::trim).filter(|field| !field.is_empty()).gather());
    }
    let parts_fields = |&mark: &u8| {
        let first = simd::find_either(line.as_bytes(), mark, mark);
        first.is_some_and(|at| {
            at + 1 < line.len()
                && !line.as_bytes().slice(at..).windows(2).any(|pair| pair[0] == mark && pair[1] == b' ')
        })
    };
    Some(line.split(char::from([b';', b','].into_iter().find(parts_fields)?)).gather())
}

/// Whether it has fields, and all of them short: `4,Ann,Leeds`.
pub(super) fn is_record(line: &str) -> bool {
    !has_long_field(line) && fields(line).is_some()
}

fn has_long_field(line: &str) -> bool {
    let (mut len, mut last) = (0, 0);
    line.bytes().any(|byte| {
        let is_parted = matches!((last, byte), (_, b',' | b';' | b'&') | (b' ', b' '));
        (len, last) = (if is_parted { 0 } else { len + 1 }, byte);
        len > LONGEST_FIELD
    })
}

/// The tables of the base whose columns `side` may have changed, while `other` changed anything in them.
pub(super) fn recut(base: &str, side: &str, other: &str) -> Vec<Span> {
    let mut tables = recut_records(base, side, other);
    for [opening, head_end, closing] in MARKED {
        let find =
            |mark: &str, from: usize| base.slice(from..).find(mark).map_or(base.len(), |at| from + at + mark.len());
        let mut done = 0;
        for _ in 0..MAX_TABLES {
            let start = find(opening, done);
            let Some(words) = base.slice(start..).find(char::is_alphanumeric) else { break };
            done = find(closing, start + words);
            let (head, table) = (Span::new(start, find(head_end, start + words).min(done)), Span::new(start, done));
            if has_changed(side, base, head) && has_changed(other, base, table) {
                tables.push(table);
            }
        }
    }
    tables
}

/// Another table may have the same head. At the end of a text, a row that was added also is a change.
fn has_changed(side: &str, base: &str, span: Span) -> bool {
    let [is, was] = [side, base].map(|text| text.matches(&base[span]).count());
    is < was || (span.end == base.len() && !side.ends_with(&base[span]))
}

/// `--- | :-:` is, and `-5,Ann` is not.
fn is_divider(line: &str) -> bool {
    line.starts_with(['-', ':']) && !line.contains(char::is_alphanumeric)
}

fn recut_records(base: &str, side: &str, other: &str) -> Vec<Span> {
    let all: Vec<_> = Splitter::Line.tokens(base, Span::whole(base)).gather();
    let width = |line: &str| fields(line).map(|fields| fields.len());
    let tables =
        all.chunk_by(|&above, &below| width(&base[above]).is_some() && width(&base[above]) == width(&base[below]));
    let is_recut = |&table: &Span| {
        let first = lines(&base[table]).next().unwrap_or_default();
        let Some(head) = fields(first) else { return false };
        let mut heads =
            lines(side).filter_map(fields).filter(|own| own.iter().filter(|field| head.contains(field)).count() > 1);
        let is_moved = |own: Vec<&str>| {
            own.len() != head.len() || own.iter().zip(&head).any(|(own, was)| own != was && head.contains(own))
        };
        let is_parted_alike = |line: &str| width(line) == Some(head.len()) && line.contains(';') == first.contains(';');
        let after = other.split_once(&base[table]).map(|(_, after)| lines(after).next().and_then(width));
        has_changed(side, base, Span::new(table.start, table.start + first.len()))
            && (heads.any(is_moved) || !lines(side).any(is_parted_alike))
            && after.is_none_or(|next| next == Some(head.len()))
    };
    tables
        .filter(|rows| rows.len() > 1 && !is_divider(&base[rows[1]]))
        .map(|rows| rows[0].cover(rows[rows.len() - 1]))
        .take(MAX_TABLES)
        .filter(is_recut)
        .gather()
}
