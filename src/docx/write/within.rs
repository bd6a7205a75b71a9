//! What is unchanged within paragraphs that are paired: the text that the change set says is, and of what the `Doc`
//! does not show, whatever is the same in the same place.

use super::counterparts::{Counterparts, Move, Place, Relation, is_equivalent};
use super::pairing::{Candidate, by_place};
use super::unchanged::{Unchanged, push};
use crate::docx::walk::{Container, is_placeholder};
use crate::sort::Order;
use crate::span::{Change, NEW, OLD, Side, Slice, Span, on_both, overlapping, per_side};
use crate::text::{Equivalence, hash, trimmed};

/// Two versions of a container, with the change set carried over to their content.
pub(super) struct Versions<'c> {
    containers: [&'c Container<'c>; 2],
    equivalence: &'c Equivalence,
    /// For each side, the atoms that the `Doc` shows.
    shown: [Vec<Place>; 2],
    /// In order of their moves, and within each in the old order.
    stretches: Vec<(Option<Move>, Unchanged)>,
    /// For each side, the sentences that have moved, in order. Nothing in them is paired by its place.
    pub moved_sentences: [Vec<Span>; 2],
}

impl<'c> Versions<'c> {
    pub(super) fn new(containers: [&'c Container<'c>; 2], found: &Counterparts, equivalence: &'c Equivalence) -> Self {
        let shown = containers.map(shown_atoms);
        let mut stretches = Vec::new();
        found.join(&shown, |counterpart| counterpart.relation != Relation::Replaced, &mut |places, counterpart| {
            let (spans, is_ignored) = (counterpart.spans, counterpart.relation == Relation::Ignored);
            // What is ignored is not cut down, so it is met once for each run that it touches.
            let is_start = on_both(|side| places[side].doc.start <= spans[side].start);
            if !is_start {
                return;
            }
            let [Some(old), Some(new)] = per_side(|side| in_content(&shown[side], spans[side])) else { return };
            let texts = [(OLD, old), (NEW, new)].map(|(side, span)| containers[side].content.get(span.range()));
            // Things that read alike may differ, as a page break and a line break do.
            let holds = if is_ignored {
                old.len() == spans[OLD].len() && new.len() == spans[NEW].len()
            } else {
                texts[OLD] == texts[NEW]
            };
            if holds && texts.iter().all(Option::is_some) {
                stretches.push((counterpart.moved, Unchanged { spans: [old, new], is_ignored }));
            }
        });
        stretches.order_by(|stretch| stretch.0);
        Self { containers, equivalence, shown, stretches, moved_sentences: Default::default() }
    }

    /// Each sentence that moved within the container, from its first unchanged word to its last.
    pub(super) fn sentences(&self) -> impl Iterator<Item = (Move, [Span; 2])> {
        self.stretches.chunk_by(|a, b| a.0 == b.0).filter_map(|same| {
            let (first, last) = (same[0].1.spans, same[same.len() - 1].1.spans);
            let moved = same[0].0.filter(|moved| moved.is_sentence)?;
            Some((moved, per_side(|side| with_field_ends(self.containers[side], first[side].cover(last[side])))))
        })
    }

    /// Appends what is unchanged within `bounds`, which stay in place or make the move `moved`.
    pub(super) fn unchanged(&self, bounds: [Span; 2], moved: Option<Move>, all: &mut Vec<Unchanged>) {
        if self.text(OLD, bounds[OLD]) == self.text(NEW, bounds[NEW]) {
            return push(all, Unchanged::same(bounds));
        }
        let key = |&(own, stretch): &(Option<Move>, Unchanged)| (own, stretch.spans[OLD].start);
        let [start, end] = [bounds[OLD].start, bounds[OLD].end]
            .map(|at| self.stretches.partition_point(|stretch| key(stretch) < (moved, at)));
        let mut rest = bounds;
        for &(_, stretch) in self.stretches.slice(start..end) {
            if on_both(|side| rest[side].contains(stretch.spans[side])) {
                self.gap(take_until(&mut rest, stretch.spans), bounds, all);
                push(all, stretch);
            }
        }
        self.gap(rest, bounds, all);
    }

    fn text(&self, side: Side, span: Span) -> &str {
        &self.containers[side].content[span]
    }

    /// What lies between two unchanged stretches.
    fn gap(&self, mut rest: [Span; 2], bounds: [Span; 2], all: &mut Vec<Unchanged>) {
        if rest.iter().all(|span| !span.is_empty()) {
            let [old, new] = per_side(|side| self.not_shown(side, rest[side]));
            for pair in by_place([&old, &new], Vec::new(), Change::new(0..old.len(), 0..new.len())) {
                let spans = [old[pair.old.start].span, new[pair.new.start].span];
                self.remainder(take_until(&mut rest, spans), bounds, all);
                push(all, Unchanged::same(spans));
            }
        }
        self.remainder(rest, bounds, all);
    }

    /// What `span` holds that the `Doc` does not show. Text is one candidate however many runs it has.
    fn not_shown(&self, side: Side, span: Span) -> Vec<Candidate> {
        let container = self.containers[side];
        let (mut candidates, mut is_after_text) = (Vec::<Candidate>::new(), false);
        for atom in overlapping(&container.atoms, span, |atom| atom.span) {
            let whole = atom.span.within(span);
            if whole.is_empty() || !overlapping(&self.moved_sentences[side], whole, |&span| span).is_empty() {
                continue;
            }
            let shown = overlapping(&self.shown[side], whole, |place| place.own).first();
            let shown = shown.map_or(Span::at(whole.end), |place| place.own);
            for (start, end) in [(whole.start, shown.start), (shown.end, whole.end)] {
                match candidates.last_mut() {
                    _ if start >= end => continue,
                    Some(last) if is_after_text && atom.is_text() && last.span.end == start => last.span.end = end,
                    _ => {
                        let other_end = atom.other_end.map(|index| container.atom(index).span.start);
                        candidates.push(Candidate {
                            span: Span::new(start, end),
                            other_end,
                            class: Some(0),
                            ..Candidate::default()
                        });
                    }
                }
                is_after_text = atom.is_text();
            }
        }
        candidates
            .iter_mut()
            .for_each(|candidate| candidate.digest = hash(container.content[candidate.span].as_bytes()));
        candidates
    }

    /// What is left is deleted and inserted, unless it is no difference after all.
    fn remainder(&self, spans: [Span; 2], bounds: [Span; 2], all: &mut Vec<Unchanged>) {
        let [old, new] = per_side(|side| self.text(side, spans[side]));
        // With its neighbours, since a space between two letters counts and one beside another space may not.
        let in_context = |side: Side| {
            let (span, bounds) = (spans[side], bounds[side]);
            let before = self.text(side, Span::new(bounds.start, span.start)).chars().next_back();
            let after = self.text(side, Span::new(span.end, bounds.end)).chars().next();
            let [before, after] = [before, after].map(|next| next.map_or(0, char::len_utf8));
            self.text(side, Span::new(span.start - before, span.end + after))
        };
        if old == new {
            push(all, Unchanged::same(spans));
        } else if is_equivalent(per_side(in_context), self.equivalence) {
            push(all, Unchanged { spans, is_ignored: true });
        } else {
            let (short, long) = if old.len() < new.len() { (old, new) } else { (new, old) };
            let (head, tail) = cut_word(short, long).unwrap_or_else(|| shared_margins(short, long));
            push(all, Unchanged::same(spans.map(|span| Span::new(span.start, span.start + head))));
            push(all, Unchanged::same(spans.map(|span| Span::new(span.end - tail, span.end))));
        }
    }
}

/// Cuts `next` and what precedes it off `rest`, and returns what precedes it.
fn take_until(rest: &mut [Span; 2], next: [Span; 2]) -> [Span; 2] {
    per_side(|side| Span::new(std::mem::replace(&mut rest[side].start, next[side].end), next[side].start))
}

/// The map from the `Doc` to a container's content. White space at either end of a paragraph is in no block.
fn shown_atoms(container: &Container) -> Vec<Place> {
    let mut places = Vec::with_capacity(container.atoms.len());
    for paragraph in container.items.iter().filter_map(|item| container.paragraph(item)) {
        let Some(in_doc) = paragraph.in_doc.get() else { continue };
        let words = trimmed(&paragraph.text, Span::whole(&paragraph.text));
        for atom in container.atoms_of(paragraph) {
            let (mut shown, mut own) = (atom.shown, atom.span);
            if atom.is_text() && shown.len() >= own.len() {
                // Text may show more than it holds: the result of a LISTNUM field just before it.
                let start = shown.end - own.len();
                shown = Span::new(start.max(words.start).min(shown.end), words.end.clamp(start, shown.end));
                own = Span::new(shown.start - start, shown.end - start).shifted(own.start);
            }
            if shown.start < shown.end && shown.overlaps(words) && !own.is_empty() {
                places.push(Place { doc: shown.shifted(in_doc.end - paragraph.text.len()), own });
            }
        }
    }
    places
}

/// A span of the `Doc` in the content. None if it ends inside something that cannot be cut, such as an equation.
fn in_content(shown: &[Place], span: Span) -> Option<Span> {
    let places = overlapping(shown, span, |place| place.doc);
    let offset = |place: &Place, at: usize| {
        let inside = at.checked_sub(place.doc.start).filter(|_| at < place.doc.end);
        let inside = inside.filter(|&inside| inside == 0 || place.doc.len() == place.own.len());
        if at == place.doc.end { Some(place.own.end) } else { Some(place.own.start + inside?) }
    };
    Some(Span::new(offset(places.first()?, span.start)?, offset(places.last()?, span.end)?))
}

/// `span` with the ends of the fields and links that it begins or ends with.
fn with_field_ends(container: &Container, mut span: Span) -> Span {
    let is_inside = |at: usize, span: Span| {
        let atom = container.atoms.get(container.atom_at(at))?;
        container.atom(atom.other_end?).span.overlaps(span).then_some(atom.span)
    };
    while let Some(end) = is_inside(span.end, span).or_else(|| is_inside(span.start.checked_sub(1)?, span)) {
        span = span.cover(end);
    }
    span
}

/// A mark or a note's reference that lands inside a word has not changed the word. Gives the lengths of its two halves.
fn cut_word(short: &str, long: &str) -> Option<(usize, usize)> {
    let head = long.find(is_placeholder)?;
    let tail = long.slice(head..).trim_start_matches(is_placeholder);
    let between = short.strip_prefix(long.slice(..head))?.strip_suffix(tail)?;
    between.trim_ascii().is_empty().then_some((head, tail.len()))
}

/// The lengths of the white space that both start with, and that both end with. It is no part of what changed: the
/// tab after a typed label stays, and so does the space when `Pay now` becomes `Pay `.
fn shared_margins(short: &str, long: &str) -> (usize, usize) {
    fn shared(pairs: impl Iterator<Item = (char, char)>) -> usize {
        pairs.take_while(|(a, b)| a == b && a.is_whitespace()).map(|(a, _)| a.len_utf8()).sum()
    }
    let head = shared(short.chars().zip(long.chars()));
    (head, shared(short.slice(head..).chars().rev().zip(long.slice(head..).chars().rev())))
}
