//! Tables drawn with pipes.

use super::model::{BlockKind, Doc};
use crate::span::Span;
use crate::text::trimmed;

/// The line under a table's head.
pub(super) fn is_divider(line: &str) -> bool {
    line.bytes().all(|byte| matches!(byte, b'|' | b'-' | b':' | b'+' | b'=' | b' ' | b'\t'))
        && line.contains('|')
        && line.contains(['-', '='])
}

/// The cells of the block at `index`, if it is the `| --- | --- |` under a table's head.
pub(crate) fn divider_cells(doc: &Doc, index: usize) -> Option<Vec<Span>> {
    divides_table(doc, index).then(|| cells(&doc.text, doc.blocks[index].body()))
}

pub(super) fn divides_table(doc: &Doc, index: usize) -> bool {
    let Some([.., above, block]) = doc.blocks.get(..=index) else { return false };
    above.kind == BlockKind::Row && block.kind == BlockKind::Markup && is_divider(&doc.text[block.body()])
}

/// A line that is a row even with no divider near it.
pub(super) fn is_fenced_row(line: &str) -> bool {
    line.len() > 2 && line.starts_with('|') && line.ends_with('|')
}

pub(super) fn cells(text: &str, row: Span) -> Vec<Span> {
    let mut cells = Vec::new();
    let mut start = row.start;
    for pipe in text[row].match_indices('|').map(|(at, _)| row.start + at) {
        if !text[..pipe].ends_with('\\') {
            if pipe > row.start {
                cells.push(trimmed(text, Span::new(start, pipe)));
            }
            start = pipe + 1;
        }
    }
    if start < row.end || cells.is_empty() {
        cells.push(trimmed(text, Span::new(start, row.end)));
    }
    cells
}
