//! Finding each version's references, and telling which are versions of one another.

use crate::compare::model::{Edit, Match, Move, MoveLevel};
use crate::document::references::{Citation, Finder};
use crate::document::{BlockKind, Doc};
use crate::sort::Order;
use crate::span::{Change, Span};
use crate::text::mix;
use rustc_hash::FxHashMap;
use std::ops::Range;

/// A citation, and where it stands in the revision.
pub(super) struct Mention {
    pub citation: Citation,
    pub block: usize,
    /// The match or the moved sentence that it is in. Only mentions in the same one can be each other's versions.
    passage: usize,
    /// The first of the passage's edits that touches its phrase.
    pub edit: Option<usize>,
    /// The first edit that touches its number, if that edit changes nothing outside the phrase.
    pub own_edit: Option<usize>,
    /// If it is in a list, a digest of the list's innermost numbers and its place among them.
    pub in_list: Option<u64>,
    /// A digest of how many mentions its passage has, and which of them it is.
    pub place: u64,
}

/// One side's citations into the document itself.
pub(super) fn mentions(
    doc: &Doc,
    matches: &[Match],
    moves: &[Move],
    is_suspect: &dyn Fn(&Match) -> bool,
    blocks: fn(&Match) -> &Range<usize>,
    side: fn(Change) -> Span,
) -> Vec<Mention> {
    let sentences = moves.iter().enumerate().filter(|(_, moved)| moved.level == MoveLevel::Sentence);
    let mut sentences: Vec<_> =
        sentences.map(|(index, moved)| (side(Change { old: moved.old, new: moved.new }), index)).collect();
    sentences.order_by(|&item| item);
    let finder = Finder::new(&doc.text);
    let mut mentions = Vec::new();
    for (index, found) in matches.iter().enumerate().filter(|(_, found)| is_suspect(found)) {
        for block in blocks(found).clone() {
            if matches!(doc.blocks[block].kind, BlockKind::Code | BlockKind::Markup | BlockKind::Running) {
                continue;
            }
            for citation in finder.find(doc.blocks[block].body()).into_iter().filter(|citation| !citation.is_foreign())
            {
                let sentence = sentences.get(sentences.partition_point(|(span, _)| span.end <= citation.span.start));
                let (passage, edits) = match sentence.filter(|(span, _)| span.overlaps(citation.span)) {
                    Some(&(_, moved)) => (matches.len() + moved, &moves[moved].changes),
                    None => (index, &found.changes),
                };
                let edit = touching(edits, citation.phrase, side);
                let is_inside = |edit: &usize| citation.phrase.cover(side(edits[*edit].change)) == citation.phrase;
                let own_edit = touching(edits, citation.span, side).filter(is_inside);
                mentions.push(Mention { citation, block, passage, edit, own_edit, in_list: None, place: 0 });
            }
        }
    }
    for list in mentions.chunk_by_mut(|a, b| a.citation.phrase == b.citation.phrase).filter(|list| list.len() > 1) {
        let digest = list.iter().fold(0, |digest, mention| mix(digest ^ 1, mention.citation.ordinal()));
        list.iter_mut().zip(0..).for_each(|(mention, place)| mention.in_list = Some(mix(digest, place)));
    }
    for passage in mentions.chunk_by_mut(|a, b| a.passage == b.passage) {
        let count = mix(1, passage.len() as u64);
        passage.iter_mut().zip(0..).for_each(|(mention, place)| mention.place = mix(count, place));
    }
    mentions
}

fn touching(edits: &[Edit], span: Span, side: fn(Change) -> Span) -> Option<usize> {
    let first = edits.partition_point(|edit| side(edit.change).end < span.start);
    edits.get(first).filter(|edit| side(edit.change).start <= span.end).map(|_| first)
}

pub(super) type Key<'k> = &'k dyn Fn(&Mention) -> Option<u64>;

/// Pairs mentions of one passage whose old and new keys are equal, trying each kind of key in turn.
pub(super) fn pair_by<'m>(
    before: &'m [Mention],
    after: &'m [Mention],
    keys: &[(Key, Key)],
) -> Vec<(&'m Mention, &'m Mention)> {
    let (mut before, mut after): (Vec<_>, Vec<_>) = (before.iter().collect(), after.iter().collect());
    let mut pairs = Vec::new();
    for &(old_key, new_key) in keys {
        let placed = |key: Key, mention: &Mention| Some(mix(mix(1, mention.passage as u64), key(mention)?));
        // Each key leads to its first waiting mention, and each mention to the next with the same key.
        let (mut first, mut next) = (FxHashMap::<u64, usize>::default(), vec![usize::MAX; before.len()]);
        for (index, was) in before.iter().enumerate().rev() {
            next[index] = placed(old_key, was).and_then(|key| first.insert(key, index)).unwrap_or(usize::MAX);
        }
        let mut waiting: Vec<_> = before.into_iter().map(Some).collect();
        after.retain(|&is| {
            let was = placed(new_key, is).and_then(|key| {
                let head = first.get_mut(&key)?;
                let index = std::mem::replace(head, *next.get(*head)?);
                waiting[index].take()
            });
            pairs.extend(was.map(|was| (was, is)));
            was.is_none()
        });
        before = waiting.into_iter().flatten().collect();
    }
    pairs
}
