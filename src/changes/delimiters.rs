//! Keeps emphasis, links and tags in pairs. Making `terms` a link is two edits, `[` and `](…)`, and one of them alone
//! would leave a bracket open. So such delimiters are cut out of their pieces, to be written all or none, while the
//! words beside them are still decided one by one.

use super::conditions::{Condition, Conditions};
use super::model::{Piece, Role, one_sided};
use super::source::Source;
use crate::document::{Pair, PairKind};
use crate::sort::Order;
use crate::span::{NEW, OLD, SIDES, Span};

/// A pair whose two ends could be parted, and the first and the last piece that it reaches.
struct Loose {
    side: usize,
    pair: Pair,
    reach: Span,
    /// Its other end is not among these pieces.
    is_cut_off: bool,
}

/// The part of a delimiter that lies in one piece.
struct Cut {
    piece: usize,
    side: usize,
    span: Span,
    role: Role,
    when: Condition,
}

/// `restyling` decides on the delimiters wherever it owns one of them.
pub(super) fn keep_paired(
    pieces: Vec<Piece>,
    sources: &[Source; 2],
    restyling: Option<usize>,
    conditions: &mut Conditions,
) -> Vec<Piece> {
    if sources.iter().all(|source| source.pairs.is_empty()) {
        return pieces;
    }
    let places = SIDES.map(|side| Places::new(&pieces, side));
    let loose_on = |side: usize| sources[side].pairs.iter().map(move |pair| (side, pair));
    let mut loose: Vec<_> =
        loose_on(OLD).chain(loose_on(NEW)).filter_map(|(side, pair)| places[side].loose(pair, sources)).collect();
    loose.order_by(|loose| loose.reach);

    // Pairs that overlap go together, or an old one could cross a new one.
    let mut cuts = Vec::new();
    let mut rest = &loose[..];
    while let Some(first) = rest.first() {
        let (mut end, mut count) = (first.reach.end, 0);
        while let Some(next) = rest.get(count).filter(|next| next.reach.start <= end) {
            (end, count) = (end.max(next.reach.end), count + 1);
        }
        let (group, later) = rest.split_at(count);
        rest = later;
        cut_out(group, &places, sources, restyling, conditions, &mut cuts);
    }
    cuts.order_by(|cut| (cut.piece, cut.side, cut.span));
    with_cuts(&pieces, &cuts)
}

fn cut_out(
    group: &[Loose],
    places: &[Places; 2],
    sources: &[Source; 2],
    restyling: Option<usize>,
    conditions: &mut Conditions,
    cuts: &mut Vec<Cut>,
) {
    let (first, mut owners) = (cuts.len(), Vec::new());
    for &Loose { side, pair, is_cut_off, .. } in group {
        let inside = &sources[side].text[pair.opening.end..pair.closing.start];
        let is_tight = !inside.is_empty() && inside.trim().len() == inside.len();
        for (delimiter, role) in [(pair.opening, Role::Opens), (pair.closing, Role::Closes)] {
            for &index in places[side].holding(delimiter) {
                let piece = &places[side].pieces[index];
                let Some(owner) = piece.revision else { continue };
                owners.push(owner);
                let (span, role) = (delimiter.within(piece.spans.on(side)), if is_tight { role } else { Role::Text });
                cuts.push(Cut { piece: index, side, span, role, when: Condition::constant(!is_cut_off) });
            }
        }
    }
    let is_new = match restyling.filter(|restyling| owners.contains(restyling)) {
        Some(restyling) => Condition::kept(restyling),
        None => conditions.all(owners.into_iter().map(Condition::kept)),
    };
    for cut in &mut cuts[first..] {
        let piece = &places[cut.side].pieces[cut.piece];
        let chosen = |is_new: Condition| if cut.side == NEW { is_new } else { !is_new };
        let literal = conditions.all([piece.when, chosen(piece.is_new)]);
        let mended = conditions.all([cut.when, chosen(is_new)]);
        cut.when = conditions.if_mending(mended, literal);
    }
}

/// A piece that is cut has its old text first, and then its new.
fn with_cuts(pieces: &[Piece], mut cuts: &[Cut]) -> Vec<Piece> {
    let mut result = Vec::with_capacity(pieces.len() + 2 * cuts.len());
    for (index, &piece) in pieces.iter().enumerate() {
        let own;
        (own, cuts) = cuts.split_at(cuts.iter().take_while(|cut| cut.piece == index).count());
        if own.is_empty() {
            result.push(piece);
            continue;
        }
        for (side, at) in [(OLD, piece.spans.new.start), (NEW, piece.spans.old.end)] {
            let Span { start: mut done, end } = piece.spans.on(side);
            let part = |start: usize, end: usize| Piece { spans: one_sided(side, Span::new(start, end), at), ..piece };
            for cut in own.iter().filter(|cut| cut.side == side) {
                let start = cut.span.start.max(done);
                part(done, start).append_to(&mut result);
                done = cut.span.end.max(done);
                let is_new = Condition::constant(side == NEW);
                result.push(Piece { is_new, when: cut.when, role: cut.role, ..part(start, done) });
            }
            part(done, end).append_to(&mut result);
        }
    }
    result
}

/// The pieces that hold one side's text, in its order.
struct Places<'a> {
    pieces: &'a [Piece],
    side: usize,
    indexes: Vec<usize>,
}

impl<'a> Places<'a> {
    fn new(pieces: &'a [Piece], side: usize) -> Self {
        let is_own = |piece: &Piece| !piece.spans.on(side).is_empty() && piece.moved.is_none_or(|end| end.side == side);
        Self { pieces, side, indexes: (0..pieces.len()).filter(|&index| is_own(&pieces[index])).collect() }
    }

    fn holding(&self, span: Span) -> &[usize] {
        let own = |&index: &usize| self.pieces[index].spans.on(self.side);
        let rest = &self.indexes[self.indexes.partition_point(|index| own(index).end <= span.start)..];
        &rest[..rest.partition_point(|index| own(index).start < span.end)]
    }

    fn loose(&self, &pair: &Pair, sources: &[Source; 2]) -> Option<Loose> {
        let ends = [pair.opening, pair.closing].map(|delimiter| self.holding(delimiter));
        let (&first, &last) = (ends[0].first().or(ends[1].first())?, ends[1].last().or(ends[0].last())?);
        let is_cut_off = ends.iter().any(|end| end.is_empty());
        let moved = [first, last].map(|index| self.pieces[index].moved);
        let is_whole =
            (first == last && self.pieces[first].revision.is_some()) || (moved[0].is_some() && moved[0] == moved[1]);
        let is_safe = !is_cut_off && (is_whole || self.has_twin(pair, [ends[0][0], ends[1][0]], sources));
        (!is_safe).then_some(Loose { side: self.side, pair, reach: Span::new(first, last), is_cut_off })
    }

    /// Whether the other side has this very pair, though a link's target may have been edited.
    fn has_twin(&self, pair: Pair, holders: [usize; 2], sources: &[Source; 2]) -> bool {
        let in_other = |delimiter: Span, holder: usize| {
            let Piece { spans, revision, .. } = self.pieces[holder];
            let offset = delimiter.start.checked_sub(spans.on(self.side).start).filter(|_| revision.is_none())?;
            Some(spans.on(1 - self.side).start + offset)
        };
        let Some((opening, closing)) = in_other(pair.opening, holders[0]).zip(in_other(pair.closing, holders[1]))
        else {
            return false;
        };
        let others = &sources[1 - self.side].pairs;
        let twin = others.get(others.partition_point(|other| other.opening.start < opening));
        twin.is_some_and(|twin| {
            let is_as_long = pair.kind != PairKind::Emphasis || twin.opening.len() == pair.opening.len();
            (twin.opening.start, twin.closing.start, twin.kind) == (opening, closing, pair.kind) && is_as_long
        })
    }
}
