//! The change set as the writer looks it up: for a stretch of the old text, its counterpart in the new.

use super::credits::{History, only_adds};
use crate::changes::{ChangeSet, RevisionKind};
use crate::compare::Column;
use crate::document::Doc;
use crate::lists::Gather;
use crate::sort::Order;
use crate::span::{Change, NEW, OLD, Side, Span, on_both, overlapping, per_side};
use crate::text::{Equivalence, Folded, Layout, Tolerance, trimmed};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Relation {
    Same,
    /// They differ, but only in what the caller ignores.
    Ignored,
    Replaced,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Move {
    /// Its index among the change set's revisions.
    pub revision: usize,
    pub is_sentence: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Counterpart {
    /// In the two `Doc`s. Neither is empty.
    pub spans: [Span; 2],
    pub relation: Relation,
    pub moved: Option<Move>,
}

pub(super) struct Counterparts {
    /// In the order of the old text. What was only deleted or only inserted has none.
    all: Vec<Counterpart>,
    /// For each side, where the revisions are, in order and apart.
    revised: [Vec<Span>; 2],
    /// For rows whose columns came or went, in the old order: where the old one is, and which cells are versions.
    columns: Vec<(Span, Vec<Column>)>,
}

impl Counterparts {
    /// With `has_rivals`, the old text may have a rival's wording after the new one's.
    pub(super) fn new(changes: &ChangeSet, docs: [&Doc; 2], equivalence: &Equivalence, has_rivals: bool) -> Self {
        let mut all = Vec::new();
        // What moved is there twice, once at each end.
        for passage in changes.passages.iter().filter(|passage| passage.moved.is_none_or(|end| end.side == NEW)) {
            let moved_block = passage.moved.map(|end| Move { revision: end.revision, is_sentence: false });
            let mut needs_link = passage.blocks.iter().all(|blocks| !blocks.is_empty());
            for piece in passage.pieces.iter().filter(|piece| !piece.spans.is_one_sided()) {
                if piece.moved.is_none_or(|end| end.side == NEW) {
                    let moved =
                        piece.moved.map(|end| Move { revision: end.revision, is_sentence: true }).or(moved_block);
                    let kind = piece.revision.map(|revision| changes.revisions[revision].kind);
                    let mut add = |spans, relation| all.push(Counterpart { spans, relation, moved });
                    let Change { old, new } = piece.spans;
                    if has_rivals && only_adds(&docs[NEW].text[new], &docs[OLD].text[old]) {
                        add([Span::new(old.start, old.start + new.len()), new], Relation::Same);
                    } else {
                        relate(docs, piece.spans, kind, equivalence, &mut add);
                    }
                }
                needs_link &= piece.moved.is_some();
            }
            // Blocks that were matched are versions of one another even if no word of them is.
            if needs_link {
                let ends = per_side(|side| docs[side].blocks[passage.blocks[side].end - 1].span.end);
                let spans = ends.map(|end| Span::new(end.saturating_sub(1), end));
                all.push(Counterpart { spans, relation: Relation::Replaced, moved: moved_block });
            }
        }
        all.order_by(|counterpart| counterpart.spans[OLD].start);
        let recut =
            changes.passages.iter().filter(|own| own.is_in_place() && own.cells.iter().flatten().any(Option::is_none));
        let columns = recut.map(|own| (docs[OLD].block(own.blocks[OLD].start).span, own.cells.clone())).gather();
        Self { all, revised: per_side(|side| revised(changes, side)), columns }
    }

    /// The columns of the old table at `extent`, if some came or went and these are its two widths.
    pub(super) fn columns(&self, extent: Span, widths: [usize; 2]) -> Option<&[Column]> {
        let fits =
            |columns: &&[Column]| on_both(|side| columns.iter().filter_map(|column| column[side]).eq(0..widths[side]));
        overlapping(&self.columns, extent, |own| own.0).iter().map(|own| &own.1[..]).find(fits)
    }

    /// Whether any revision but that of spacing touches a span of the `Doc`.
    pub(super) fn is_revised(&self, side: Side, span: Span) -> bool {
        let spans = &self.revised[side];
        spans.get(spans.partition_point(|found| found.end < span.start)).is_some_and(|found| found.start <= span.end)
    }

    /// Visits each old and new place that a wanted counterpart joins, in the old order. One that is the same on both
    /// sides is cut down to the two places.
    pub(super) fn join(
        &self,
        places: &[Vec<Place>; 2],
        is_wanted: fn(&&Counterpart) -> bool,
        visit: &mut dyn FnMut([&Place; 2], Counterpart),
    ) {
        for old in &places[OLD] {
            for whole in overlapping(&self.all, old.doc, |found| found.spans[OLD]).iter().filter(is_wanted) {
                let counterpart = whole.within(OLD, old.doc);
                for new in overlapping(&places[NEW], counterpart.spans[NEW], |place| place.doc) {
                    visit([old, new], counterpart.within(NEW, new.doc));
                }
            }
        }
    }
}

fn revised(changes: &ChangeSet, side: Side) -> Vec<Span> {
    let listed = changes.revisions.iter().filter(|revision| revision.kind != RevisionKind::Spacing);
    let mut spans: Vec<_> = listed.map(|revision| History::span(revision, side)).gather();
    spans.order_by(|&span| span);
    spans.dedup_by(|next, last| {
        let touches = next.start <= last.end;
        *last = if touches { last.cover(*next) } else { *last };
        touches
    });
    spans
}

impl Counterpart {
    fn within(self, side: Side, bounds: Span) -> Self {
        if self.relation != Relation::Same {
            return self;
        }
        let own = self.spans[side];
        let part = Span::new(bounds.start.max(own.start) - own.start, bounds.end.min(own.end) - own.start);
        Self { spans: self.spans.map(|span| part.shifted(span.start)), ..self }
    }
}

/// Where something of a file is in its `Doc`. In a list they are in the order of the `Doc`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Place {
    /// Never empty.
    pub doc: Span,
    /// A span of a container's content, or the one index of a paragraph, table or row.
    pub own: Span,
}

/// Says how the two sides of a piece are related, given the kind of its revision.
fn relate(
    docs: [&Doc; 2],
    spans: Change,
    kind: Option<RevisionKind>,
    equivalence: &Equivalence,
    add: &mut dyn FnMut([Span; 2], Relation),
) {
    let whole = [spans.old, spans.new];
    let texts = |spans: [Span; 2]| per_side(|side| &docs[side].text[spans[side]]);
    let Some(kind) = kind else { return add(whole, Relation::Same) };
    if kind == RevisionKind::Edit || *equivalence == Equivalence::default() {
        return add(whole, Relation::Replaced);
    }
    if is_equivalent(texts(whole), equivalence) {
        return add(whole, Relation::Ignored);
    }
    // One piece may hold both words that are ignored and spaces that are not, as `FEE  DUE` does beside `fee due`.
    let [old, new] = per_side(|side| words(&docs[side].text, whole[side]));
    if old.len() != new.len() || old.is_empty() {
        return add(whole, Relation::Replaced);
    }
    for spans in old.into_iter().zip(new).map(<[Span; 2]>::from) {
        let is_tolerated = kind != RevisionKind::Renumbering && is_within_tolerance(texts(spans), equivalence);
        let is_ignored = is_tolerated || is_equivalent(texts(spans), equivalence);
        add(spans, if is_ignored { Relation::Ignored } else { Relation::Replaced });
    }
}

fn is_within_tolerance(words: [&str; 2], equivalence: &Equivalence) -> bool {
    let Some(Ok(tolerance)) = equivalence.numeric_tolerance.map(Tolerance::new) else { return false };
    let [old, new] = words.map(|word| Folded::new(word, equivalence, Layout::Flowing).text);
    old != new && tolerance.equates(&old, &new)
}

fn words(text: &str, span: Span) -> Vec<Span> {
    let with_spaces = text[span]
        .split_inclusive(char::is_whitespace)
        .scan(span.start, |start, word| Some(Span::whole(word).shifted(std::mem::replace(start, *start + word.len()))));
    with_spaces.map(|word| trimmed(text, word)).filter(|word| !word.is_empty()).gather()
}

/// Whether the caller's options make two different texts equal.
pub(super) fn is_equivalent(texts: [&str; 2], equivalence: &Equivalence) -> bool {
    let folded = |side: Side| Folded::new(texts[side], equivalence, Layout::Flowing).text;
    equivalence.folds() && texts[OLD] != texts[NEW] && folded(OLD) == folded(NEW)
}
