//! Finding each version's references, and telling which are versions of one another.

use crate::compare::model::{Edit, Match, MatchKind, Move, MoveLevel};
use crate::document::references::{Citation, Finder};
use crate::document::{BlockKind, Doc};
use crate::lists::{Gather, PushAll};
use crate::sort::Order;
use crate::span::{Change, NEW, OLD, Side, Span};
use crate::text::{mix, simd};
use rustc_hash::FxHashMap;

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
}

/// Each side's citations into the document itself, in the matches that are suspect.
pub(super) fn mentions(
    docs: [&Doc; 2],
    matches: &[Match],
    moves: &[Move],
    is_suspect: &dyn Fn(&Match) -> bool,
) -> [Vec<Mention>; 2] {
    let before = of_side(docs, OLD, matches, moves, is_suspect);
    let mut cites = vec![false; docs[OLD].blocks.len()];
    before.iter().for_each(|mention| cites[mention.block] = true);
    // Most blocks are as they were and cited nothing, and need not be read again.
    let is_silent = |found: &Match| {
        let body = |side: Side, block: usize| &docs[side].text[docs[side].block(block).body()];
        (found.kind == MatchKind::Unchanged && found.is_paired() && !found.restyled && !cites[found.old.start])
            && simd::is_same(body(OLD, found.old.start), body(NEW, found.new.start))
    };
    [before, of_side(docs, NEW, matches, moves, &|found| is_suspect(found) && !is_silent(found))]
}

fn of_side(
    docs: [&Doc; 2],
    own: Side,
    matches: &[Match],
    moves: &[Move],
    is_suspect: &dyn Fn(&Match) -> bool,
) -> Vec<Mention> {
    let (doc, side) = (docs[own], |change: Change| change.on(own));
    let sentences = moves.iter().enumerate().filter(|(_, moved)| moved.level == MoveLevel::Sentence);
    let mut sentences: Vec<_> =
        sentences.map(|(index, moved)| (side(Change { old: moved.old, new: moved.new }), index)).gather();
    sentences.order_by(|&item| item);
    let finder = Finder::new(&doc.text);
    let mut mentions = Vec::new();
    for (index, found) in matches.iter().enumerate().filter(|(_, found)| is_suspect(found)) {
        for block in [&found.old, &found.new][own].clone() {
            if matches!(doc.block(block).kind, BlockKind::Code | BlockKind::Markup | BlockKind::Running) {
                continue;
            }
            for citation in finder.find(doc.block(block).body()).into_iter().filter(|citation| !citation.is_foreign()) {
                let sentence = sentences.get(sentences.partition_point(|(span, _)| span.end <= citation.span.start));
                let (passage, edits) = match sentence.filter(|(span, _)| span.overlaps(citation.span)) {
                    Some(&(_, moved)) => (matches.len() + moved, &moves[moved].changes),
                    None => (index, &found.changes),
                };
                let edit = touching(edits, citation.phrase, own);
                let is_inside = |edit: &usize| citation.phrase.cover(side(edits[*edit].change)) == citation.phrase;
                let own_edit = touching(edits, citation.span, own).filter(is_inside);
                mentions.push(Mention { citation, block, passage, edit, own_edit, in_list: None });
            }
        }
    }
    for list in mentions.chunk_by_mut(|a, b| a.citation.phrase == b.citation.phrase).filter(|list| list.len() > 1) {
        let digest = list.iter().fold(0, |digest, mention| mix(digest ^ 1, mention.citation.ordinal()));
        list.iter_mut().zip(0..).for_each(|(mention, place)| mention.in_list = Some(mix(digest, place)));
    }
    mentions
}

fn touching(edits: &[Edit], span: Span, side: Side) -> Option<usize> {
    let first = edits.partition_point(|edit| edit.change.on(side).end < span.start);
    edits.get(first).filter(|edit| edit.change.on(side).start <= span.end).map(|_| first)
}

pub(super) type Key<'k> = &'k dyn Fn(&Mention) -> Option<u64>;

/// Pairs mentions of one passage whose old and new keys are equal, trying each kind of key in turn.
pub(super) fn pair_by<'m>(
    before: &'m [Mention],
    after: &'m [Mention],
    keys: &[(Key, Key)],
) -> Vec<(&'m Mention, &'m Mention)> {
    let (mut before, mut after): (Vec<_>, Vec<_>) = (before.iter().gather(), after.iter().gather());
    let mut pairs = Vec::new();
    for &(old_key, new_key) in keys {
        let placed = |key: Key, mention: &Mention| Some(mix(mix(1, mention.passage as u64), key(mention)?));
        // Each key leads to its first waiting mention, and each mention to the next with the same key.
        let (mut first, mut next) = (FxHashMap::<u64, usize>::default(), vec![usize::MAX; before.len()]);
        for (index, was) in before.iter().enumerate().rev() {
            next[index] = placed(old_key, was).and_then(|key| first.insert(key, index)).unwrap_or(usize::MAX);
        }
        let mut waiting: Vec<_> = before.into_iter().map(Some).gather();
        after.retain(|&is| {
            let was = placed(new_key, is).and_then(|key| {
                let head = first.get_mut(&key)?;
                let index = std::mem::replace(head, *next.get(*head)?);
                waiting[index].take()
            });
            pairs.push_all(was.map(|was| (was, is)));
            was.is_none()
        });
        before = waiting.into_iter().flatten().gather();
    }
    pairs
}
