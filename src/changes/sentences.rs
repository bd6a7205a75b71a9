//! Moved sentences. Each lies inside a deletion and an insertion, and is cut out of both to be decided alone.

use super::conditions::{Condition, SPACING};
use super::delimiters::keep_paired;
use super::model::{ChangeSet, Filler, MoveEnd, Piece, RevisionKind, one_sided};
use super::source::{Source, Version};
use super::wording::Wording;
use crate::compare::{Move, MoveLevel};
use crate::document::Format;
use crate::lists::{Gather, PushAll};
use crate::sort::Order;
use crate::span::{Change, NEW, OLD, Side, Span, per_side};
use crate::text::{is_blank, trimmed};
use rustc_hash::FxHashMap;

struct Sentence<'a> {
    moved: &'a Move,
    /// Until it is cut into pieces.
    sources: Option<[Source<'a>; 2]>,
    /// With the delimiters that enclose nothing else.
    spans: Change,
    /// Its revision and its pieces, from when either end was first met.
    content: Option<(usize, Vec<Piece>)>,
}

pub(super) struct Sentences<'a> {
    versions: &'a [Version<'a>; 2],
    all: Vec<Sentence<'a>>,
    /// Indexes into `all`, in each side's order.
    in_order: [Vec<usize>; 2],
}

/// A sentence, or the words between two.
struct Part {
    span: Span,
    sentence: Option<usize>,
}

impl<'a> Sentences<'a> {
    pub(super) fn new(versions: &'a [Version<'a>; 2], moves: &'a [Move]) -> Self {
        let (mut places, mut read) = (FxHashMap::<u64, usize>::default(), Vec::new());
        let sentence = |moved: &'a Move| {
            let words = Change { old: moved.old, new: moved.new };
            let [(old, old_span), (new, new_span)] = per_side(|side| {
                let (blocks, words) = (&versions[side].doc.blocks, words.on(side));
                let first = blocks.partition_point(|block| block.span.end <= words.start);
                let place = *places.entry((2 * first + side as usize) as u64).or_insert(read.len());
                if place == read.len() {
                    read.push(versions[side].source(first..blocks.len().min(first + 1)));
                }
                let source = read[place].around(words);
                let span = source.with_delimiters(words, blocks.get(first).map_or(words, |block| block.body()));
                (source, span)
            });
            Sentence { moved, sources: Some([old, new]), spans: Change { old: old_span, new: new_span }, content: None }
        };
        let all: Vec<_> = moves.iter().filter(|moved| moved.level == MoveLevel::Sentence).map(sentence).gather();
        let in_order = per_side(|side| {
            let mut indexes: Vec<_> = (0..all.len()).gather();
            indexes.order_by(|&index| all[index].spans.on(side).start);
            indexes
        });
        Self { versions, all, in_order }
    }

    /// Cuts text that was deleted, inserted or replaced, if it holds any moved sentence. `words` is `whole` without
    /// its margins. `add` makes the revision for the rest, if there is any. Gives the revision that owns the rest, and
    /// the condition that something is written.
    pub(super) fn cut_out(
        &mut self,
        set: &mut ChangeSet,
        [words, whole]: [Change; 2],
        add: &dyn Fn(&mut ChangeSet) -> usize,
        pieces: &mut Vec<Piece>,
    ) -> Option<(usize, Condition)> {
        if self.all.is_empty() {
            return None;
        }
        let found = per_side(|side| self.within(side, whole.on(side)));
        let mut first_move = None;
        for &index in found.iter().flatten() {
            first_move = first_move.or(Some(self.revision(set, index)));
        }
        let first_move = first_move?;
        let has_words = |side: Side| {
            let sentence = |&index: &usize| [self.get(index).moved.old, self.get(index).moved.new][side];
            let mut rest = between(words.on(side), found[side].iter().map(sentence));
            rest.any(|span| !is_blank(&self.versions[side].doc.text[span]))
        };
        let owner = if has_words(OLD) || has_words(NEW) { add(set) } else { first_move };

        let parts = per_side(|side| self.parts(side, whole.on(side), &found[side]));
        let mut written = [Condition::NEVER; 2];
        for (side, at) in [(OLD, whole.new.start), (NEW, whole.old.end)] {
            let move_of = |part: &Part| Some(self.get(part.sentence?).content.as_ref()?.0);
            let stands = |part: &Part| Condition::chooses(move_of(part).unwrap_or(owner), side);
            let space = |span: Span, beside: [Option<&Part>; 2], when: Condition| {
                Piece::alone(side, span, at, beside.into_iter().flatten().find_map(move_of).unwrap_or(owner), when)
            };
            written[side] = match parts[side].is_empty() {
                true if !whole.on(side).is_empty() => Condition::chooses(owner, side),
                _ => set.conditions.any(parts[side].iter().map(stands)),
            };
            let Span { start, end } = whole.on(side);
            let lead = Span::new(start, parts[side].first().map_or(end, |part| part.span.start));
            let mut needs_lead = written[side];
            // Words of both sides can now stand here together, with one space between them.
            if side == NEW && parts[OLD].last().is_some_and(|last| last.span.end < whole.old.end) {
                needs_lead = set.conditions.all([written[NEW], !written[OLD]]);
            } else if side == NEW && lead.is_empty() {
                let both = set.conditions.all(written);
                Piece::filler(Filler::Text(" "), [at, start], both).append_to(pieces);
            }
            space(lead, [None, parts[side].first()], needs_lead).append_to(pieces);

            let (mut any_earlier, mut last) = (Condition::NEVER, None::<&Part>);
            for part in &parts[side] {
                if let Some(last) = last {
                    let is_needed = set.conditions.all([any_earlier, stands(part)]);
                    space(Span::new(last.span.end, part.span.start), [Some(last), Some(part)], is_needed)
                        .append_to(pieces);
                }
                match part.sentence.and_then(|index| self.get(index).content.as_ref()) {
                    Some(&(revision, ref content)) => pieces.push_all(content.iter().map(|&piece| Piece {
                        moved: Some(MoveEnd { revision, side }),
                        when: set.conditions.all([piece.when, stands(part)]),
                        ..piece
                    })),
                    None => Piece::new(one_sided(side, part.span, at), Some(owner)).append_to(pieces),
                }
                (any_earlier, last) = (set.conditions.any([any_earlier, stands(part)]), Some(part));
            }
            space(Span::new(last.map_or(end, |last| last.span.end), end), [last, None], written[side])
                .append_to(pieces);
        }
        Some((owner, set.conditions.any(written)))
    }

    fn get(&self, index: usize) -> &Sentence<'a> {
        &self.all[index]
    }

    fn within(&self, side: Side, span: Span) -> Vec<usize> {
        let (own, in_order) = (|index: usize| self.get(index).spans.on(side), &self.in_order[side]);
        let rest = in_order[in_order.partition_point(|&index| own(index).start < span.start)..].iter().copied();
        let mut found: Vec<_> = rest.take_while(|&index| own(index).end <= span.end && !span.is_empty()).gather();
        found.dedup_by(|later, earlier| own(*later).start < own(*earlier).end);
        found
    }

    fn parts(&self, side: Side, whole: Span, sentences: &[usize]) -> Vec<Part> {
        let own = |&index: &usize| self.get(index).spans.on(side);
        let mut parts = Vec::new();
        for (position, span) in between(whole, sentences.iter().map(own)).enumerate() {
            let span = trimmed(&self.versions[side].doc.text, span);
            parts.push_all((!span.is_empty()).then_some(Part { span, sentence: None }));
            parts.push_all(sentences.get(position).map(|index| Part { span: own(index), sentence: Some(*index) }));
        }
        parts
    }

    fn revision(&mut self, set: &mut ChangeSet, index: usize) -> usize {
        let sentence = &mut self.all[index];
        if let Some(sources) = sentence.sources.take() {
            let revision = set.add(RevisionKind::Move, Change { old: sentence.moved.old, new: sentence.moved.new });
            let parts_spacing = self.versions.iter().any(|version| version.doc.format == Format::Docx);
            let wording = Wording {
                sources,
                regrouping: None,
                restyling: Some(revision),
                spacing: SPACING,
                keeps_indents: false,
                parts_spacing,
            };
            let edits: Vec<_> = sentence.moved.changes.iter().map(|edit| edit.change).gather();
            let pieces = wording.cut_simply(set, sentence.spans, &edits);
            sentence.content = Some((revision, keep_paired(pieces, &wording, &[], &mut set.conditions)));
        }
        sentence.content.as_ref().map_or(0, |&(revision, _)| revision)
    }
}

/// What `spans`, which are in order, leave of `whole`: a stretch before each, and one after the last.
fn between(whole: Span, spans: impl Iterator<Item = Span>) -> impl Iterator<Item = Span> {
    spans.chain([Span::at(whole.end)]).scan(whole, |rest, span| {
        let Span { start, end } = span.within(*rest);
        Some(Span::new(std::mem::replace(&mut rest.start, end), start))
    })
}
