//! Ties each reference to the label that it names, so that it goes on naming it whatever is decided.
//! One that a version left stale, or that names nothing for sure, stays as it was written.

use super::labels::{Candidate, Labels};
use crate::changes::conditions::{Condition, SPACING};
use crate::changes::model::{ChangeSet, Consequence, Piece, RevisionKind};
use crate::changes::numbers::{Reading, Rewrite};
use crate::compare::Cited;
use crate::document::Doc;
use crate::document::references::Resolution;
use crate::document::renumber::{Script, Tally};
use crate::lists::{Gather, PushAll};
use crate::sort::Order;
use crate::span::{NEW, OLD, SIDES, Side, Span, overlapping, per_side};
use crate::text::trimmed;

pub(super) struct References<'a> {
    docs: [&'a Doc; 2],
    labels: &'a Labels<'a>,
    /// Each version's own numbers.
    tallies: &'a [Tally; 2],
    /// The pieces that have text of each side, in its order.
    pieces: [Vec<Piece>; 2],
}

type Versions = [Option<Cited>; 2];

impl<'a> References<'a> {
    pub(super) fn new(docs: [&'a Doc; 2], labels: &'a Labels<'a>, tallies: &'a [Tally; 2], set: &ChangeSet) -> Self {
        let pieces = per_side(|side| {
            let passages = set.passages.iter().filter(|passage| passage.placed(side).is_some());
            let pieces = passages.flat_map(|passage| &passage.pieces).filter(|piece| piece.has_text_of(side));
            let mut pieces: Vec<Piece> = pieces.copied().gather();
            pieces.order_by(|piece| piece.spans.on(side).start);
            pieces
        });
        Self { docs, labels, tallies, pieces }
    }

    pub(super) fn candidates(&self, cited: &[Versions], set: &mut ChangeSet) -> Vec<Candidate> {
        let phrases = |versions: &Versions| per_side(|side| Some(versions[side].as_ref()?.citation.phrase));
        let mut cited: Vec<_> = cited.iter().gather();
        cited.order_by(|versions| (phrases(versions), versions[NEW].as_ref().map(|cited| cited.citation.span)));
        let mut candidates = Vec::new();
        for list in cited.chunk_by(|a, b| phrases(a) == phrases(b)) {
            // When "3, 4" becomes "4, 5", the diff keeps the 4. Then only the whole list can be written afresh.
            let is_tangled = list.iter().any(|versions| !self.is_separable(spans(&[versions])));
            for group in list.chunks(if is_tangled { list.len() } else { 1 }) {
                candidates.push_all(self.candidate(group, set));
            }
        }
        candidates
    }

    fn holding(&self, side: Side, span: Span) -> &[Piece] {
        overlapping(&self.pieces[side], span, |piece| piece.spans.on(side))
    }

    /// Whether any decisions write the two spans at one place, with no other text among them.
    fn is_separable(&self, spans: [Option<Span>; 2]) -> bool {
        let stays_inside = |side: Side| {
            let is_inside = |piece: &Piece, span: Span| {
                let (own, other) = (piece.spans.on(side), piece.spans.on(side.other()));
                let part = span.within(own);
                let counterpart = Span::new(part.start - own.start, part.end - own.start).shifted(other.start);
                match (piece.revision, spans[side.other()]) {
                    (None, others) => others.is_some_and(|others| others.contains(counterpart)),
                    (Some(SPACING), Some(others)) => {
                        let words = |side: Side, span: Span| self.docs[side].text[span].split_whitespace();
                        words(side, part).eq(words(side.other(), others.within(other)))
                    }
                    (Some(_), _) => true,
                }
            };
            spans[side].is_none_or(|span| self.holding(side, span).iter().all(|piece| is_inside(piece, span)))
        };
        let is_met = match spans {
            [Some(old), Some(new)] => self.holding(OLD, old).iter().any(|piece| piece.spans.new.overlaps(new)),
            [Some(old), None] => self.holding(OLD, old).len() == 1,
            [None, new] => new.is_some_and(|new| self.holding(NEW, new).len() == 1),
        };
        is_met && stays_inside(OLD) && stays_inside(NEW)
    }

    fn candidate(&self, group: &[&Versions], set: &mut ChangeSet) -> Option<Candidate> {
        let spans = Some(spans(group)).filter(|&spans| self.is_separable(spans))?;
        let names = per_side(|side| self.names(side, group, spans[side]?, set));
        let labels = |side: Side| names[side].as_deref().unwrap_or_default().iter().map(|&(label, _)| label);

        let is_edit = |&owner: &usize| set.revisions.get(owner).is_some_and(|own| own.kind == RevisionKind::Edit);
        let mut edits = Vec::new();
        for side in SIDES {
            let holders = spans[side].map_or(&[][..], |span| self.holding(side, span));
            edits.push_all(holders.iter().filter_map(|piece| piece.revision).filter(is_edit));
        }
        edits.order_by(|&item| item);
        edits.dedup();

        let is_paired = spans.iter().all(Option::is_some);
        let is_followed = is_paired && labels(OLD).eq(labels(NEW));
        let cause = labels(NEW).find_map(|label| self.labels.causes.get(&(label as u64))).filter(|_| is_followed);
        if is_paired && !is_followed && edits.len() != 1 {
            return None;
        }
        let chosen = |side: Side| Condition::chooses(edits.first().copied().unwrap_or(SPACING), side);
        let mut readings = Vec::new();
        for (side, names) in SIDES.into_iter().zip(names).filter_map(|(side, names)| Some((side, names?))) {
            readings.push(Reading { when: if is_paired { chosen(side) } else { Condition::ALWAYS }, names });
        }
        if let [old, new] = &readings[..] {
            // The chosen label may be gone, or stand where only the other form fits it, as `9(b)` does not fit 4.2.
            let fallbacks = per_side(|side| Reading { when: Condition::ALWAYS, ..[old, new][side].clone() });
            if fallbacks[OLD] == fallbacks[NEW] {
                readings.clear();
            }
            readings.push_all(fallbacks);
            readings.dedup();
        }

        let is_only_number = |&edit: &usize| {
            let revision = set.revisions[edit];
            [(OLD, revision.old), (NEW, revision.new)].into_iter().all(|(side, span)| {
                let words = trimmed(&self.docs[side].text, span);
                words.is_empty() || spans[side].is_some_and(|span| span.contains(words))
            })
        };
        let followers = edits.iter().copied().filter(is_only_number);
        let consequences = followers.filter_map(|revision| Some(Consequence { revision, cause: *cause? })).gather();
        (!readings.is_empty()).then_some((Rewrite { spans, readings }, consequences))
    }

    /// The label and the form of each of one side's citations, which together spell `whole`.
    fn names(&self, side: Side, group: &[&Versions], whole: Span, set: &mut ChangeSet) -> Option<Vec<(usize, usize)>> {
        let (text, mut done, mut names) = (&self.docs[side].text, whole.start, Vec::new());
        for versions in group {
            let Cited { citation, target: Resolution::Block { block, parts } } = versions[side].as_ref()? else {
                return None;
            };
            let label = self.labels.lists[side].label(*block).map(|_| self.labels.ids[side][*block])?;
            let mut address = self.tallies[side].address(label);
            let numbers: Vec<_> = citation.numbers(*parts).gather();
            // Outer numbers that no label gives, like the 7 of a 7.2 with no clause 7, stay as they are.
            let mut numerals: Vec<_> = numbers
                .iter()
                .rev()
                .map_while(|&span| {
                    let numeral = address.next()?;
                    let (script, len) = Script::reading(&text[span], numeral.value)?;
                    Some((Span::new(span.start, span.start + len), numeral.series, script))
                })
                .gather();
            numerals.reverse();
            let own = Span::new(std::mem::replace(&mut done, citation.span.end), citation.span.end);
            let is_in_order = own.start <= citation.span.start && numerals.iter().all(|(span, ..)| own.contains(*span));
            if !is_in_order || numerals.is_empty() {
                return None;
            }
            names.push((label, set.numbers.form(text, own, &numerals)));
        }
        Some(names)
    }
}

/// From the first citation to the last, on each side.
fn spans(group: &[&Versions]) -> [Option<Span>; 2] {
    per_side(|side| {
        group.iter().filter_map(|versions| Some(versions[side].as_ref()?.citation.span)).reduce(Span::cover)
    })
}
