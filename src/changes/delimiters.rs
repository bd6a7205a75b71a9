//! Keeps emphasis, links and tags in pairs. Making `terms` a link is two edits, `[` and `](…)`, and one of them alone
//! would leave a bracket open. So such delimiters are cut out of their pieces, to be written all or none, while the
//! words beside them are still decided one by one.

use super::conditions::{Condition, Conditions};
use super::model::{Filler, Piece, Role, one_sided};
use super::wording::Wording;
use crate::document::{Pair, PairKind};
use crate::lists::{Gather, PushAll};
use crate::sort::Order;
use crate::span::{Change, NEW, OLD, SIDES, Side, Slice, Span, overlapping, per_side};

/// Keeps the search linear in a block with thousands of restyled words.
const MAX_ENCLOSING: usize = 256;

/// A delimiter that decisions could part from its partner.
#[derive(Clone, Copy)]
struct Delimiter {
    side: Side,
    span: Span,
    kind: PairKind,
    role: Role,
    /// The first and the last piece that its pair reaches.
    reach: Span,
    /// Its partner is not among these pieces.
    is_cut_off: bool,
}

/// The part of a delimiter that lies in one piece.
struct DelimiterPart {
    piece: usize,
    side: Side,
    span: Span,
    role: Role,
    when: Condition,
    /// The whole delimiter, to be written here, if it lies in several pieces.
    whole: Option<Piece>,
}

/// `pipes` are those of a row whose other version is no row. They go with the restyling, as do the delimiters that it
/// owns one of.
pub(super) fn keep_paired(
    pieces: Vec<Piece>,
    wording: &Wording,
    pipes: &[(Side, Span)],
    conditions: &mut Conditions,
) -> Vec<Piece> {
    if pipes.is_empty() && wording.sources.iter().all(|source| source.pairs.is_empty()) {
        return pieces;
    }
    tie_ends(pieces, wording, pipes, conditions)
}

#[inline(never)]
fn tie_ends(pieces: Vec<Piece>, wording: &Wording, pipes: &[(Side, Span)], conditions: &mut Conditions) -> Vec<Piece> {
    let places = per_side(|side| Places::new(&pieces, side));
    let (mut whole, mut parted) = (Vec::new(), Vec::new());
    for side in SIDES {
        for ends in wording.sources[side].pairs.iter().filter_map(|&pair| places[side].unsettled_ends(pair, wording)) {
            if places[side].is_in_one_edit(&ends[0]) { &mut whole } else { &mut parted }.push(ends);
        }
    }
    // A pair that lies in one edit is safe, unless it could land in the other side's code, or in one of its own kind.
    let is_enclosed = |[own, _]: &[Delimiter; 2]| {
        let mut around = parted
            .iter()
            .take(MAX_ENCLOSING)
            .filter(|[outer, _]| outer.side != own.side && outer.reach.contains(own.reach));
        around.any(|[outer, _]| outer.kind == own.kind || outer.kind == PairKind::Code)
    };
    whole.retain(is_enclosed);
    whole.extend_from_slice(&parted);
    let delimiters = whole.as_flattened_mut();
    delimiters.order_by(|delimiter| delimiter.reach);

    // Pairs that overlap go together, or an old one could cross a new one.
    let (mut cuts, mut end) = (Vec::new(), 0);
    let overlaps = |last: &Delimiter, next: &Delimiter| {
        end = last.reach.end.max(end);
        next.reach.start <= end
    };
    for group in delimiters.chunk_by(overlaps) {
        let mut owners = Vec::new();
        for delimiter in group {
            let places = &places[delimiter.side];
            owners.push_all(places.holding(delimiter.span).iter().filter_map(|&index| places.piece(index).revision));
        }
        // No pair can stand across a paragraph break, so one that reaches over a split goes with the split.
        let reached = pieces.slice(group.iter().fold(group[0].reach, |reach, own| reach.cover(own.reach)).range());
        let split = wording
            .regrouping
            .filter(|_| wording.restyling.is_some() && reached.iter().any(|piece| wording.has_seam(piece.spans)));
        let is_new = match split.or(wording.restyling.filter(|restyling| owners.contains(restyling))) {
            Some(decider) => Condition::kept(decider),
            None => {
                owners.push_all(wording.restyling);
                conditions.all(owners.into_iter().map(Condition::kept))
            }
        };
        group.iter().for_each(|&delimiter| places[delimiter.side].cut_out(delimiter, is_new, conditions, &mut cuts));
    }
    for &(side, span) in pipes {
        let Some(restyling) = wording.restyling else { break };
        let pipe =
            Delimiter { side, span, kind: PairKind::Tag, role: Role::Text, reach: Span::default(), is_cut_off: false };
        places[side].cut_out(pipe, Condition::kept(restyling), conditions, &mut cuts);
    }
    cuts.order_by(|cut| (cut.piece, cut.side, cut.span));
    with_cuts(&pieces, &cuts, conditions)
}

fn with_cuts(pieces: &[Piece], mut cuts: &[DelimiterPart], conditions: &mut Conditions) -> Vec<Piece> {
    let mut result = Vec::with_capacity(pieces.len() + 2 * cuts.len());
    for (index, &piece) in pieces.iter().enumerate() {
        let own;
        (own, cuts) = cuts.split_at(cuts.iter().take_while(|cut| cut.piece == index).count());
        match piece.revision {
            _ if own.is_empty() => result.push(piece),
            Some(_) => cut_changed(piece, own, &mut result),
            None => cut_unchanged(piece, own, conditions, &mut result),
        }
    }
    result
}

/// Its old text comes first, and then its new.
fn cut_changed(piece: Piece, cuts: &[DelimiterPart], result: &mut Vec<Piece>) {
    for (side, at) in [(OLD, piece.spans.new.start), (NEW, piece.spans.old.end)] {
        let Span { start: mut done, end } = piece.spans.on(side);
        let part = |start: usize, end: usize| Piece { spans: one_sided(side, Span::new(start, end), at), ..piece };
        for cut in cuts.iter().filter(|cut| cut.side == side) {
            let start = cut.span.start.max(done);
            part(done, start).append_to(result);
            done = cut.span.end.max(done);
            result.push_all(cut.whole.map(|whole| Piece {
                spans: part(start, start).spans,
                moved: piece.moved,
                ..whole
            }));
            let is_new = Condition::constant(side == NEW);
            result.push(Piece { is_new, when: cut.when, role: cut.role, ..part(start, done) });
        }
        part(done, end).append_to(result);
    }
}

/// The diff may have kept the `/` of a tag for the `/` of a link. It is then written only as part of either.
fn cut_unchanged(piece: Piece, cuts: &[DelimiterPart], conditions: &mut Conditions, result: &mut Vec<Piece>) {
    let offsets = |cut: &DelimiterPart| {
        let start = piece.spans.on(cut.side).start;
        Span::new(cut.span.start - start, cut.span.end - start)
    };
    let part = |start: usize, end: usize| Piece {
        spans: Change::of(|side| Span::new(start, end).shifted(piece.spans.on(side).start)),
        ..piece
    };
    let mut edges = vec![0, piece.spans.old.len()];
    cuts.iter().map(offsets).for_each(|span| edges.extend_from_slice(&[span.start, span.end]));
    edges.order_by(|&item| item);
    edges.dedup();
    for stretch in edges.windows(2).map(|edges| Span::new(edges[0], edges[1])) {
        let own = || cuts.iter().filter(|cut| offsets(cut).contains(stretch));
        let wholes = own().filter(|cut| offsets(cut).start == stretch.start).filter_map(|cut| cut.whole);
        let spans = part(stretch.start, stretch.start).spans;
        result.push_all(wholes.map(|whole| Piece { spans, moved: piece.moved, ..whole }));
        let when = conditions.all(own().map(|cut| cut.when).chain([piece.when]));
        Piece { when, ..part(stretch.start, stretch.end) }.append_to(result);
    }
}

/// The pieces that hold one side's text, in its order.
struct Places<'a> {
    pieces: &'a [Piece],
    side: Side,
    indexes: Vec<usize>,
}

impl<'a> Places<'a> {
    fn new(pieces: &'a [Piece], side: Side) -> Self {
        Self { pieces, side, indexes: (0..pieces.len()).filter(|&index| pieces[index].has_text_of(side)).gather() }
    }

    fn piece(&self, index: usize) -> &'a Piece {
        &self.pieces[index]
    }

    fn holding(&self, span: Span) -> &[usize] {
        overlapping(&self.indexes, span, |&index| self.piece(index).spans.on(self.side))
    }

    fn unsettled_ends(&self, pair: Pair, wording: &Wording) -> Option<[Delimiter; 2]> {
        let ends = [pair.opening, pair.closing].map(|delimiter| self.holding(delimiter));
        let (&first, &last) = (ends[0].first().or(ends[1].first())?, ends[1].last().or(ends[0].last())?);
        let is_cut_off = ends.iter().any(|end| end.is_empty());
        let moved = [first, last].map(|index| self.piece(index).moved);
        if !is_cut_off && ((moved[0].is_some() && moved[0] == moved[1]) || self.has_twin(pair, wording)) {
            return None;
        }
        let inside = &wording.sources[self.side].text[Span::new(pair.opening.end, pair.closing.start)];
        let is_tight = !inside.is_empty() && inside.trim().len() == inside.len();
        Some([(pair.opening, Role::Opens), (pair.closing, Role::Closes)].map(|(span, role)| {
            let role = if is_tight { role } else { Role::Text };
            Delimiter { side: self.side, span, kind: pair.kind, role, reach: Span::new(first, last), is_cut_off }
        }))
    }

    fn is_in_one_edit(&self, delimiter: &Delimiter) -> bool {
        !delimiter.is_cut_off && delimiter.reach.is_empty() && self.piece(delimiter.reach.start).revision.is_some()
    }

    /// Whether the other side has this very pair, though a link's target or a tag's attributes may have been edited.
    fn has_twin(&self, pair: Pair, wording: &Wording) -> bool {
        let in_other = |offset: usize| {
            let Piece { spans, revision, .. } = *self.piece(*self.holding(Span::new(offset, offset + 1)).first()?);
            revision.is_none().then(|| spans.on(self.side.other()).start + offset - spans.on(self.side).start)
        };
        let counterpart = |span: Span| Some(Span::new(in_other(span.start)?, in_other(span.end - 1)? + 1));
        let Some((opening, closing)) = counterpart(pair.opening).zip(counterpart(pair.closing)) else { return false };
        let others = &wording.sources[self.side.other()].pairs;
        let twin = others.get(others.partition_point(|other| other.opening.start < opening.start));
        let has_its_name = pair.kind == PairKind::Link || self.holding(pair.closing).len() == 1;
        has_its_name
            && twin.is_some_and(|twin| (twin.opening, twin.closing, twin.kind) == (opening, closing, pair.kind))
    }

    /// `is_new` tells which side's delimiters are written.
    fn cut_out(
        &self,
        delimiter: Delimiter,
        is_new: Condition,
        conditions: &mut Conditions,
        cuts: &mut Vec<DelimiterPart>,
    ) {
        let (side, holders) = (self.side, self.holding(delimiter.span));
        let chosen = |is_new: Condition| if side == NEW { is_new } else { !is_new };
        let stands = if delimiter.is_cut_off { Condition::NEVER } else { chosen(is_new) };
        let is_in_one = holders.len() == 1;
        for (position, &index) in holders.iter().enumerate() {
            let piece = self.piece(index);
            let span = delimiter.span.within(piece.spans.on(side));
            let (mended, literal) = match piece.revision {
                Some(_) => (
                    if is_in_one { stands } else { Condition::NEVER },
                    conditions.all([piece.when, chosen(piece.is_new)]),
                ),
                None if is_in_one => continue,
                // It may be plain text on the other side.
                None => (conditions.all([piece.when, !stands]), piece.when),
            };
            let whole = (!is_in_one && position == 0).then(|| {
                let filler = Piece::filler(
                    Filler::Copy(side, delimiter.span),
                    [0; 2],
                    conditions.if_mending(stands, Condition::NEVER),
                );
                Piece { role: delimiter.role, ..filler }
            });
            let role = if is_in_one { delimiter.role } else { Role::Text };
            cuts.push(DelimiterPart {
                piece: index,
                side,
                span,
                role,
                when: conditions.if_mending(mended, literal),
                whole,
            });
        }
    }
}
