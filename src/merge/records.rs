//! Tables that are read as mere lines: CSV, and those of LaTeX.

use crate::lists::Gather;
use crate::span::Span;
use crate::text::{Splitter, lines};

/// None if the line reads as prose, which has a space after its commas.
pub(super) fn fields(line: &str) -> Option<Vec<&str>> {
    let line = line.trim();
    let parts_fields = |mark: &&str| line.contains(mark) && (*mark == " & " || !line.contains(&[mark, " "].concat()));
    let mark =
        [" & ", ";", ","].into_iter().filter(|mark| *mark != " & " || line.ends_with("\\\\")).find(parts_fields)?;
    Some(line.trim_end_matches(['\\', ' ']).split(mark).gather())
}

/// The tables of the base whose columns `side` changed, while `other` changed anything in them.
pub(super) fn recut(base: &str, side: &str, other: &str) -> Vec<Span> {
    let all: Vec<_> = Splitter::Line.tokens(base, Span::whole(base)).gather();
    let width = |line: &str| fields(line).map(|fields| fields.len());
    let tables =
        all.chunk_by(|&above, &below| width(&base[above]).is_some() && width(&base[above]) == width(&base[below]));
    let is_recut = |&table: &Span| {
        let Some(head) = lines(&base[table]).next().and_then(fields) else { return false };
        let mut heads =
            lines(side).filter_map(fields).filter(|own| own.iter().filter(|field| head.contains(field)).count() > 1);
        let is_moved = |own: Vec<&str>| {
            own.len() != head.len() || own.iter().zip(&head).any(|(own, was)| own != was && head.contains(own))
        };
        let after = other.split_once(&base[table]).map(|(_, after)| lines(after).next().and_then(width));
        heads.next().is_some_and(is_moved) && after.is_none_or(|next| next == Some(head.len()))
    };
    tables
        .filter(|rows| rows.len() > 1)
        .map(|rows| rows[0].cover(rows[rows.len() - 1]))
        .take(MAX_TABLES)
        .filter(is_recut)
        .gather()
}

/// Each costs a reading of both sides.
const MAX_TABLES: usize = 100;
