//! Notes and sources, whose calls must go on naming them whatever number each side gave them.

use super::disputes::{CONTENT, Fault};
use super::identity::Nodes;
use crate::document::{BlockKind, Doc, is_link_definition};
use crate::lists::{Gather, PushAll};
use crate::merge::Conflict;
use crate::merge::draft::{Draft, Piece};
use crate::merge::sides::{BASE, MergeSide, VERSIONS, VersionId, on_both, on_either};
use crate::span::{Change, Slice, Span, overlapping};
use crate::text::hash;
use rustc_hash::FxHashMap;

/// The `[^1]` that a note starts with, or the `[1]` of a link's definition or of an entry in a list of sources.
pub(super) fn note_id(doc: &Doc, block: usize) -> Option<&str> {
    let block = doc.block(block);
    let (id, rest) = doc.text[block.span].split_at(doc.text[block.span].strip_prefix('[')?.find(']')? + "[]".len());
    let is_source = rest.starts_with(' ') && id.slice(1..).starts_with(|first: char| first.is_ascii_digit());
    (block.kind != BlockKind::Code && (rest.starts_with(':') || is_source)).then_some(id)
}

/// If these nodes are all new notes or definitions of links, which mean the same in any order: a key to order them by. For
/// numbered notes it is the block of the base that the first is called in or after, and for others the first one's id.
pub(super) fn rank<'a>(nodes: &'a Nodes, side: MergeSide, added: &[usize]) -> Option<(usize, &'a str)> {
    let doc = &nodes.version(side).doc;
    let id = |node: usize| {
        let is_definition =
            |id: &&str| id.starts_with("[^") || is_link_definition(&doc.text[nodes.block(node, side).span]);
        note_id(doc, nodes.blocks(node, side).start).filter(is_definition).filter(|_| !nodes.is_in(node, BASE))
    };
    let first = id(*added.first()?).filter(|_| added.iter().all(|&node| id(node).is_some()))?;
    if !is_numbered(first) {
        return Some((0, first));
    }
    let call = doc.text.find(first)?;
    let above = nodes.of[side].slice(..doc.blocks.partition_point(|block| block.span.start <= call));
    Some((*above.iter().rfind(|&&node| node < nodes.in_base)?, ""))
}

/// Whether both sides number their notes 1, 2, 3, so that the result's can be counted afresh.
pub(super) fn are_counted(nodes: &Nodes) -> bool {
    on_both(|side| {
        let doc = &nodes.version(side).doc;
        let ids = (0..doc.blocks.len()).filter_map(|block| note_id(doc, block)).filter(|id| is_numbered(id));
        ids.zip(1..).all(|(id, number)| id == numbered(number))
    })
}

pub(super) fn is_numbered(id: &str) -> bool {
    matches!(id.as_bytes(), [b'[', b'^', number @ .., b']'] if number.iter().all(u8::is_ascii_digit))
}

/// Whether a number is the 2 of `[^2]`, which [`follow`] keeps right.
pub(super) fn is_in_call(text: &str, number: Span) -> bool {
    text.slice(..number.start).ends_with("[^")
}

fn numbered(number: usize) -> String {
    format!("[^{number}]")
}

/// The edits by which a side gave a note, or a call of it, the note's new number.
pub(super) fn renumberings(nodes: &Nodes, side: MergeSide) -> Vec<Change> {
    let notes = by_id(nodes);
    let note = |version: VersionId, number: Span| {
        let call = nodes.text(version).get(number.start.checked_sub("[^".len())?..number.end + "]".len())?;
        is_numbered(call).then(|| Some(nodes.at(version, *notes.get(&key(version, call))?)))?
    };
    let changes = nodes.comparisons[side].matches.iter().flat_map(|found| &found.changes).map(|edit| edit.change);
    changes
        .filter(|change| note(BASE, change.old).is_some_and(|old| note(side.into(), change.new) == Some(old)))
        .gather()
}

fn key(version: impl Into<VersionId>, id: &str) -> u64 {
    hash(id.as_bytes()) ^ version.into() as u64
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
    let (text, mut is_called) = (doc.text.as_str(), vec![false; doc.blocks.len()]);
    for at in (0..text.len()).filter(|&at| !notes.is_empty() && text.as_bytes()[at] == b'[') {
        let len = text.slice(at + 1..).find(['[', ']', '\n']).filter(|len| text.as_bytes()[at + 1 + len] == b']');
        let Some(span) = len.map(|len| Span::new(at, at + len + "[]".len())) else { continue };
        // Its brackets may be the base's, and its id a side's.
        let (call, pieces) =
            (&text[span], overlapping(&draft.pieces, Span::new(span.end - 2, span.end - 1), Piece::span));
        // If both sides have it and mean different notes by it, it stays with the earlier, and is listed.
        let meant = |piece: &&Piece| notes.get(&key(piece.version, call)).map(|&note| places[piece.version][note]);
        let Some(piece) = pieces.iter().min_by_key(meant) else { continue };
        draft.review.push_all(pieces.iter().any(|other| meant(&other) != meant(&piece)).then_some(span));
        let Some(&note) = notes.get(&key(piece.version, call)) else { continue };
        let block = overlapping(&doc.blocks, span, |block| block.span).first();
        let is_definition =
            are_counted && is_numbered(call) && block.is_some_and(|block| block.span.start == span.start);
        if block.is_some_and(|block| block.kind == BlockKind::Code) || doc.is_in_code(at + 1) {
            continue;
        }
        let place = places[piece.version][note];
        if let Some(place) = place.filter(|_| block.is_none_or(|block| block.span.start != span.start)) {
            is_called[place] = true;
        }
        // `row[1]` may be code.
        let is_index = !call.starts_with("[^") && text.slice(..at).ends_with(|last: char| last.is_ascii_alphanumeric());
        let dangles = |side: MergeSide| !notes.contains_key(&key(side, call)) && nodes.text(side).contains(call);
        match place.map(|note| &ids[note]).filter(|id| !id.is_empty()) {
            Some(id) if id == call => {}
            _ if is_index => draft.review.push(span),
            Some(_) if is_definition => {}
            Some(id) => rewrites.push((span, id.clone())),
            None if on_either(dangles) => {}
            None => {
                let caller = overlapping(&draft.nodes, span, |&(span, _)| span)[0].1;
                faults.push(Fault::new(vec![nodes.at(piece.version, note), caller], CONTENT));
            }
        }
    }
    // Both sides put a `[^2]` at one place, which passes for one edit, but each for a note of its own.
    for node in (nodes.in_base..nodes.all.len()).filter(|&node| !nodes.is_in_both(node)) {
        let (side, own) = (nodes.holder(node), nodes.blocks(node, nodes.holder(node)));
        let Some(place) = own.range().next().and_then(|block| places[side][block]).filter(|&place| !is_called[place])
        else {
            continue;
        };
        let id = note_id(&nodes.version(side).doc, own.start).filter(|id| is_numbered(id));
        // A call in a conflict is only waiting to be chosen.
        let is_disputed = |id: &str| {
            let own = |Conflict { ours, theirs, base, .. }: &Conflict| [*ours, *theirs, *base][side];
            draft.conflicts.iter().any(|placed| nodes.text(side)[own(&placed.conflict)].contains(id))
        };
        let was_called = id.is_some_and(|id| nodes.text(side).matches(id).nth(1).is_some() && !is_disputed(id))
            && !ids[place].is_empty();

        faults.push_all(was_called.then(|| Fault::new(vec![node], CONTENT)));
    }
}
