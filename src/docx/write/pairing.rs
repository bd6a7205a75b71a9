//! Which paragraphs, tables and rows are written as one. The change set says, and what it does not show is settled by
//! its place between the rest.

use super::counterparts::{Counterparts, Place, Relation};
use crate::docx::walk::Container;
use crate::lists::{Gather, PushAll};
use crate::sequence::heaviest_chain;
use crate::sort::Order;
use crate::span::{Change, NEW, OLD, Slice, Span};
use crate::text::{hash, mix};

/// Something that may have a partner: an item of a container, a row, or a thing in a paragraph that is not shown.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Candidate {
    /// In the container's content. Empty for a row.
    pub span: Span,
    /// For one end of a field, link or content control, where the other is.
    pub other_end: Option<usize>,
    /// Only candidates of one class can pair. None if it has moved.
    pub class: Option<u64>,
    /// Equal for candidates that hold the same.
    pub digest: u64,
    /// The `Doc` shows it, so the change set would have named its partner if it had one.
    pub is_compared: bool,
    /// It is a paragraph with nothing but its mark.
    pub is_empty: bool,
    /// Where the text of its cells or text boxes is in the `Doc`.
    pub inside: Option<Span>,
}

/// Pairs within a gap, as indexes into its two sides, in order.
type Pairs = Vec<(usize, usize)>;

/// `known` are ranges of candidates, in order within `bounds`. Adds the pairs that lie between them.
pub(super) fn complete(
    candidates: [&[Candidate]; 2],
    known: Vec<Change>,
    bounds: Change,
    found: &Counterparts,
) -> Vec<Change> {
    let pairs = fill(candidates, known, bounds, &|gap| by_what_is_inside(gap, found));
    fill(candidates, by_place(candidates, pairs, bounds), bounds, &facing)
}

/// As [`complete`], but it pairs only candidates that are the same, from the two ends of each gap inwards. Each later
/// try passes over more of what stands in the way.
pub(super) fn by_place(candidates: [&[Candidate]; 2], known: Vec<Change>, bounds: Change) -> Vec<Change> {
    let tries = [reaches_out, anything, is_uncompared_content, is_uncompared];
    tries.iter().fold(known, |pairs, counts| fill(candidates, pairs, bounds, &|gap| same_ends(gap, *counts)))
}

/// Whether a candidate is one end of a field or the like whose other end is outside the gap. It goes first, as the text
/// that it encloses can stay only if it does: of `{3} {4}` and `{4}`, the second `{` must be the one that is paired.
fn reaches_out(candidate: &Candidate, gap: &[Candidate]) -> bool {
    candidate.other_end.is_some_and(|at| at < gap[0].span.start || at >= gap[gap.len() - 1].span.end)
}

/// Next come plain neighbours, with nothing passed over.
fn anything(_: &Candidate, _: &[Candidate]) -> bool {
    true
}

/// Then what the change set has no word on, passing over what it left unpaired. Empty paragraphs wait, since they are
/// all alike, and a pair of them could cut a table or a picture off from its partner.
fn is_uncompared_content(candidate: &Candidate, _: &[Candidate]) -> bool {
    !candidate.is_compared && !candidate.is_empty
}

/// Last, the same with the empty paragraphs.
fn is_uncompared(candidate: &Candidate, _: &[Candidate]) -> bool {
    !candidate.is_compared
}

fn fill(
    candidates: [&[Candidate]; 2],
    known: Vec<Change>,
    bounds: Change,
    pair: &dyn Fn([&[Candidate]; 2]) -> Pairs,
) -> Vec<Change> {
    let mut all = Vec::with_capacity(known.len() + 1);
    let (mut old, mut new) = (bounds.old.start, bounds.new.start);
    for next in known.into_iter().chain([Change { old: Span::at(bounds.old.end), new: Span::at(bounds.new.end) }]) {
        let gap = [candidates[OLD].slice(old..next.old.start), candidates[NEW].slice(new..next.new.start)];
        if gap.iter().all(|side| !side.is_empty()) {
            all.push_all(pair(gap).into_iter().map(|(i, j)| Change::new(i..i + 1, j..j + 1).shifted(old, new)));
        }
        all.push(next);
        (old, new) = (next.old.end, next.new.end);
    }
    all.pop();
    all
}

fn can_pair(old: &Candidate, new: &Candidate) -> bool {
    old.class.is_some() && old.class == new.class
}

/// Tables, rows and the holders of text boxes go with the text in them. Where that leads to several, as when a table
/// was cut in two, the one with the most text is taken.
fn by_what_is_inside(gap: [&[Candidate]; 2], found: &Counterparts) -> Pairs {
    let places = gap.map(|candidates| {
        let place =
            |(at, candidate): (usize, &Candidate)| Some(Place { doc: candidate.inside?, own: Span::new(at, at + 1) });
        let mut places: Vec<_> = candidates.iter().enumerate().filter_map(place).gather();
        places.order_by(|place| place.doc);
        places
    });
    let mut votes = Vec::new();
    found.join(&places, |counterpart| counterpart.moved.is_none(), &mut |[old, new], counterpart| {
        let (i, j) = (old.own.start, new.own.start);
        if can_pair(&gap[OLD][i], &gap[NEW][j]) {
            votes.push((i, j, if counterpart.relation == Relation::Same { counterpart.spans[OLD].len() } else { 1 }));
        }
    });
    votes.order_by(|&(i, j, _)| (i, j));
    let total = |same: &[(usize, usize, usize)]| (same[0].0, same[0].1, same.iter().map(|vote| vote.2).sum());
    let totals: Vec<_> = votes.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)).map(total).gather();
    heaviest_chain(&totals).into_iter().map(|at| (totals[at].0, totals[at].1)).gather()
}

/// Of the candidates that count, those that are the same at the start and at the end.
fn same_ends(gap: [&[Candidate]; 2], counts: fn(&Candidate, &[Candidate]) -> bool) -> Pairs {
    let [old, new]: [Vec<_>; 2] =
        gap.map(|candidates| (0..candidates.len()).filter(|&at| counts(&candidates[at], candidates)).gather());
    let is_same =
        |&(&i, &j): &(&usize, &usize)| can_pair(&gap[OLD][i], &gap[NEW][j]) && gap[OLD][i].digest == gap[NEW][j].digest;
    let head = old.iter().zip(&new).take_while(is_same).count();
    let tail = old[head..].iter().rev().zip(new[head..].iter().rev()).take_while(is_same).count();
    let tails = old.slice(old.len() - tail..).iter().zip(new.slice(new.len() - tail..));
    old[..head].iter().zip(&new).chain(tails).map(|(&i, &j)| (i, j)).gather()
}

/// Where as many are left on each side, those that face each other, such as a row and the same row emptied.
fn facing([old, new]: [&[Candidate]; 2]) -> Pairs {
    let count = if old.len() == new.len() { old.len() } else { 0 };
    let fits = |&at: &usize| can_pair(&old[at], &new[at]) && !(old[at].is_compared && new[at].is_compared);
    (0..count).filter(fits).map(|at| (at, at)).gather()
}

/// Of all that some cells hold, with the tables in them.
pub(super) fn digest_of<'c>(cells: impl Iterator<Item = &'c Container<'c>>) -> u64 {
    fn add(sum: u64, cell: &Container) -> u64 {
        let inner = cell.items.iter().filter_map(|item| cell.table(item)).flat_map(|table| table.cells());
        inner.fold(mix(sum, hash(cell.content.as_bytes())), add)
    }
    cells.fold(0, add)
}
