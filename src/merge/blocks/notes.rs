//! Notes and sources, whose calls must go on naming them whatever number each side gave them.

use super::disputes::{CONTENT, Fault};
use super::identity::Nodes;
use crate::document::{BlockKind, Doc};
use crate::lists::{Gather, PushAll};
use crate::merge::draft::{Draft, Piece};
use crate::merge::hunk::{BASE, SIDES, VERSIONS};
use crate::span::{Change, Span, overlapping};
use crate::text::hash;
use rustc_hash::FxHashMap;

/// The `[^1]` that a note starts with, or the `[1]` of a link's definition or of an entry in a list of sources.
pub(super) fn note_id(doc: &Doc, block: usize) -> Option<&str> {
    let block = doc.block(block);
    let (id, rest) = doc.text[block.span].split_at(doc.text[block.span].strip_prefix('[')?.find(']')? + "[]".len());
    let is_source = rest.starts_with(' ') && id[1..].starts_with(|first: char| first.is_ascii_digit());
    (block.kind != BlockKind::Code && (rest.starts_with(':') || is_source)).then_some(id)
}

/// If these nodes are all new notes or definitions of links, which mean the same in any order: a key to order them by.
/// It is the block of the base that a numbered note is called in or after, and then the first one's text.
pub(super) fn rank<'a>(nodes: &'a Nodes, side: usize, added: &[usize]) -> Option<(usize, &'a str)> {
    let (doc, first) = (&nodes.version(side).doc, *added.first()?);
    let id = |node: usize| note_id(doc, nodes.blocks(node, side).start).filter(|_| !nodes.is_in(node, BASE));
    added.iter().all(|&node| id(node).is_some()).then_some(())?;
    let call = id(first).filter(|id| is_numbered(id)).and_then(|id| doc.text.find(id)).unwrap_or(0);
    let above = &nodes.of[side][..doc.blocks.partition_point(|block| block.span.start <= call)];
    let caller = above.iter().rfind(|&&node| node < nodes.in_base).copied().unwrap_or(0);
    Some((caller, &doc.text[nodes.block(first, side).span]))
}

/// Whether both sides number their notes 1, 2, 3, so that the result's can be counted afresh.
pub(super) fn are_counted(nodes: &Nodes) -> bool {
    SIDES.iter().all(|&side| {
        let doc = &nodes.version(side).doc;
        let ids = (0..doc.blocks.len()).filter_map(|block| note_id(doc, block)).filter(|id| is_numbered(id));
        ids.zip(1..).all(|(id, number)| id == numbered(number))
    })
}

pub(super) fn is_numbered(id: &str) -> bool {
    matches!(id.as_bytes(), [b'[', b'^', number @ .., b']'] if number.iter().all(u8::is_ascii_digit))
}

fn numbered(number: usize) -> String {
    format!("[^{number}]")
}

/// The edits by which a side gave a note, or a call of it, the note's new number.
pub(super) fn renumberings(nodes: &Nodes, side: usize) -> Vec<Change> {
    let notes = by_id(nodes);
    let note = |version: usize, number: Span| {
        let call = nodes.text(version).get(number.start.checked_sub("[^".len())?..number.end + "]".len())?;
        is_numbered(call).then(|| Some(nodes.at(version, *notes.get(&key(version, call))?)))?
    };
    let changes = nodes.comparisons[side].matches.iter().flat_map(|found| &found.changes).map(|edit| edit.change);
    changes.filter(|change| note(BASE, change.old).is_some_and(|old| note(side, change.new) == Some(old))).gather()
}

fn key(version: usize, id: &str) -> u64 {
    hash(id.as_bytes()) ^ version as u64
}

/// By [`key`], the block of each version's note.
fn by_id(nodes: &Nodes) -> FxHashMap<u64, usize> {
    let mut notes = FxHashMap::default();
    for version in VERSIONS {
        let doc = &nodes.version(version).doc;
        for block in 0..doc.blocks.len() {
            note_id(doc, block).into_iter().for_each(|id| _ = notes.insert(key(version, id), block));
        }
    }
    notes
}

/// Gives each note its id, and each call that of its note. `places` are where each version's blocks are in `doc`.
pub(super) fn follow(
    nodes: &Nodes,
    doc: &Doc,
    places: &[Vec<Option<usize>>; 3],
    draft: &mut Draft,
    rewrites: &mut Vec<(Span, String)>,
    faults: &mut Vec<Fault>,
) {
    let notes = by_id(nodes);
    let (mut ids, mut count, are_counted) = (Vec::new(), 0, !notes.is_empty() && are_counted(nodes));
    for (index, block) in doc.blocks.iter().enumerate() {
        let written = note_id(doc, index).unwrap_or_default();
        let is_counted = are_counted && is_numbered(written);
        count += usize::from(is_counted);
        let id = if is_counted { numbered(count) } else { written.into() };
        rewrites.push_all((id != written).then(|| (Span::new(0, written.len()).shifted(block.span.start), id.clone())));
        ids.push(id);
    }
    let text = doc.text.as_str();
    for at in (0..text.len()).filter(|&at| !notes.is_empty() && text.as_bytes()[at] == b'[') {
        let len = text[at + 1..].find(['[', ']', '\n']).filter(|len| text.as_bytes()[at + 1 + len] == b']');
        let Some(span) = len.map(|len| Span::new(at, at + len + "[]".len())) else { continue };
        // Its brackets may be the base's, and its id a side's.
        let Some(piece) = overlapping(&draft.pieces, Span::new(span.end - 2, span.end - 1), Piece::span).first() else {
            continue;
        };
        let call = &text[span];
        let Some(&note) = notes.get(&key(piece.version, call)) else { continue };
        let block = overlapping(&doc.blocks, span, |block| block.span).first();
        let is_definition =
            are_counted && is_numbered(call) && block.is_some_and(|block| block.span.start == span.start);
        if block.is_some_and(|block| block.kind == BlockKind::Code) {
            continue;
        }
        // `row[1]` may be code.
        let is_index = !call.starts_with("[^") && text[..at].ends_with(|last: char| last.is_ascii_alphanumeric());
        let dangles = |side: usize| !notes.contains_key(&key(side, call)) && nodes.text(side).contains(call);
        match places[piece.version][note].map(|note| &ids[note]).filter(|id| !id.is_empty()) {
            Some(id) if id == call => {}
            _ if is_index => draft.review.push(span),
            Some(_) if is_definition => {}
            Some(id) => rewrites.push((span, id.clone())),
            None if SIDES.into_iter().any(dangles) => {}
            None => {
                let caller = overlapping(&draft.nodes, span, |&(span, _)| span)[0].1;
                faults.push(Fault::new(vec![nodes.at(piece.version, note), caller], CONTENT));
            }
        }
    }
}
