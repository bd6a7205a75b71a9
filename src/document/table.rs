//! Tables drawn with pipes, and the ids of any table's rows.

use super::label::{self, Affix, Counter};
use super::lines;
use super::model::{BlockKind, Doc};
use crate::span::{Slice, Span};
use crate::text::trimmed;

/// What a column of ids is headed, in lower case and without a final stop.
const ID_HEADS: &str =
    "#\n… #\nid\n… id\nno\n… no\nnr\n… nr\n№\n§\nref\nreq\nrequirement\ncontrol\nitem\nstep\nrule\nclause\n序号\n编号";

pub(super) fn heads_ids(head: &str) -> bool {
    lines::matches(&head.trim_matches(['*', '_', '.', '\\']).to_ascii_lowercase(), ID_HEADS).is_some()
}

/// A row's first cell without its emphasis, if that is its id. `2.1.4` may be a version and `(5)` a loss, so those
/// need a `head` that says otherwise, while `7.` and `(a)` speak for themselves.
pub(super) fn id<'a>(text: &'a str, cells: &[Span], head: &str) -> Option<&'a str> {
    let written = text[cells[0]].trim_matches(['*', '_']);
    let numbered =
        if matches!(written.as_bytes(), [b'A'..=b'Z', b'0'..=b'9', ..]) { written.slice(1..) } else { written };
    let number = label::read(numbered).filter(|label| label.len == numbered.len())?.number;
    let is_evident = match (number.affix, number.counter) {
        (Affix::Dot | Affix::Bracket, Counter::Decimal(_)) => true,
        (Affix::Bracket | Affix::Brackets, counter) => !matches!(counter, Counter::Decimal(_)),
        _ => false,
    };
    ((is_evident || heads_ids(head)) && cells[1..].iter().any(|cell| !cell.is_empty())).then_some(written)
}

/// The line under a table's head.
pub(super) fn is_divider(line: &str) -> bool {
    line.bytes().all(|byte| matches!(byte, b'|' | b'-' | b':' | b'+' | b'=' | b' ' | b'\t'))
        && line.contains('|')
        && line.contains(['-', '='])
}

/// The cells of the block at `index`, if it is the `| --- | --- |` under a table's head.
pub(crate) fn divider_cells(doc: &Doc, index: usize) -> Option<Vec<Span>> {
    divides_table(doc, index).then(|| cells(&doc.text, doc.block(index).body()))
}

pub(crate) fn divides_table(doc: &Doc, index: usize) -> bool {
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
        if !text.slice(..pipe).ends_with('\\') {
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
