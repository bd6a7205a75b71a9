//! The white space between two passages, which may never have stood side by side.

use super::conditions::Condition;
use super::model::Passage;
use crate::document::{BlockKind, Doc, Format};
use crate::span::{NEW, OLD, Side, Slice};

/// What stands before a block, or after the last.
pub(super) fn gap_before(doc: &Doc, block: usize) -> &str {
    let start = block.checked_sub(1).map_or(0, |before| doc.block(before).span.end);
    doc.text.slice(start..doc.blocks.get(block).map_or(doc.text.len(), |block| block.span.start))
}

/// Markdown reads a block that is indented this far as code, unless it is in a list.
const CODE_INDENT: usize = 4;

/// The version whose spacing is kept, and how it ends its lines.
#[derive(Clone, Copy)]
pub(super) struct Spacing<'a> {
    side: Side,
    line_end: &'a str,
}

impl<'a> Spacing<'a> {
    pub(super) fn of(docs: [&'a Doc; 2], side: Side) -> Self {
        let rest = docs[side].text.find(['\r', '\n']).map_or("\n", |at| &docs[side].text[at..]);
        Self { side, line_end: if rest.starts_with("\r\n") { "\r\n" } else { &rest[..1] } }
    }
}

/// The white space between two passages, or between one and an end of the text. Where they met in a version, it is
/// that one's. Otherwise the second brings its own indent, and the line ends are those that suit the two.
pub(super) fn gap(
    docs: [&Doc; 2],
    left: Option<&Passage>,
    right: Option<&Passage>,
    Spacing { side: layout, line_end }: Spacing,
    holds: &dyn Fn(Condition) -> bool,
) -> String {
    let is_in_table = right.is_some_and(|right| holds(right.continues_table));
    let decided_indent = right.and_then(|right| {
        let side = if holds(Condition::kept(right.indent?)) { NEW } else { OLD };
        Some(parted(gap_before(docs[side], right.blocks[side].start)).1)
    });
    let sides = |passage: Option<&Passage>| {
        let first = passage.and_then(|passage| passage.moved).map_or(layout, |end| end.side);
        [first, first.other()]
    };
    let end = |side: Side| left.map_or(Some(0), |left| left.blocks[side].clone().last().map(|last| last + 1));
    let start = |side: Side| right.map_or(Some(docs[side].blocks.len()), |right| right.blocks[side].clone().next());
    let met =
        sides(right).into_iter().find_map(|side| Some((side, end(side).filter(|&end| start(side) == Some(end))?)));
    if let Some((side, block)) = met {
        let (breaks, indent) = parted(gap_before(docs[side], block));
        return [breaks, decided_indent.unwrap_or(indent)].concat();
    }
    let own = |passage, block: &dyn Fn(Side) -> Option<usize>| {
        sides(passage).into_iter().find_map(|side| Some((docs[side], block(side)?)))
    };
    let (Some((left_doc, end)), Some((right_doc, start)), Some(_)) = (own(left, &end), own(right, &start), right)
    else {
        return gap_before(docs[layout], docs[layout].blocks.len()).to_owned();
    };
    let (leading, indent) = parted(gap_before(right_doc, start));
    let indent = decided_indent.unwrap_or(indent);
    let is_in_list = |doc: &Doc, block: Option<usize>| {
        block.is_some_and(|block| {
            doc.block(block).kind == BlockKind::Item || !parted(gap_before(doc, block)).1.is_empty()
        })
    };
    let has_left_list = is_in_list(right_doc, start.checked_sub(1)) && !is_in_list(left_doc, end.checked_sub(1));
    let is_item = right_doc.format == Format::Markdown && right_doc.block(start).kind == BlockKind::Item;
    let indent = if is_item && has_left_list && indent.len() >= CODE_INDENT { "" } else { indent };
    if left.is_none() {
        let doc = docs[layout];
        return [if doc.blocks.is_empty() { leading } else { parted(gap_before(doc, 0)).0 }, indent].concat();
    }

    // At an end of its text a passage has no neighbour to learn from.
    let leading = if start == 0 { "" } else { leading };
    let trailing = if end == left_doc.blocks.len() { "" } else { parted(gap_before(left_doc, end)).0 };
    // Items of a list, and blocks of a quotation, may stand closer than other blocks do.
    let container = |doc: &Doc, block: Option<usize>| {
        let block = doc.blocks.get(block?)?;
        let is_quoted = doc.text[block.span].starts_with('>');
        (is_quoted || block.kind == BlockKind::Item).then_some(is_quoted)
    };
    let shared = container(left_doc, Some(end - 1)).filter(|&own| container(right_doc, Some(start)) == Some(own));
    let lines = |breaks: &str| breaks.matches(line_end.chars().next_back().unwrap_or('\n')).count();
    let breaks = match shared {
        _ if is_in_table && docs[layout].format != Format::Docx => line_end.to_owned(),
        Some(_) if shared == container(right_doc, start.checked_sub(1)) => leading.to_owned(),
        Some(_) if shared == container(left_doc, Some(end)) => trailing.to_owned(),
        _ => {
            let wider = if lines(trailing) > lines(leading) { trailing } else { leading };
            let least = if wider.is_empty() || docs[layout].format == Format::Markdown { 2 } else { 1 };
            if lines(wider) < least { line_end.repeat(least) } else { wider.to_owned() }
        }
    };
    breaks + indent
}

/// A gap up to its last line end, and the indent after that. A byte order mark is no part of an indent.
fn parted(gap: &str) -> (&str, &str) {
    gap.split_at(gap.trim_end_matches(|last| !matches!(last, '\r' | '\n' | '\u{feff}')).len())
}
