//! A row's pieces, with its cells set in the table's columns.

use super::{Table, WrittenColumn};
use crate::changes::conditions::{Condition, SPACING};
use crate::changes::model::{Filler, Passage, Piece};
use crate::changes::rows::{Content, Row};
use crate::document::Format;
use crate::lists::Gather;
use crate::span::{Change, NEW, OLD, Side, Slice, Span, on_both, per_side};

impl Table<'_, '_> {
    /// Each column gives an edge, if one came before it, and then the row's cell or an empty one. So a restored
    /// `| Rent | 100 |` becomes `| Rent |  | 100 |` under a new middle column. Its words are there if `is_worded` holds.
    pub(super) fn pieces(
        &mut self,
        passage: &Passage,
        row: &Row,
        columns: &[WrittenColumn],
        is_worded: Condition,
    ) -> Vec<Piece> {
        let keys: Vec<_> = columns.iter().map(|&(column, _)| column).gather();
        let (cells, columns) = match self.in_columns(passage, row, &keys) {
            Some(cells) => (cells, columns),
            None => (row.cells.iter().map(Some).gather(), &[][..]),
        };
        let texts = per_side(|side| self.docs[side].text.as_str());
        let is_tabbed = |side: Side| {
            let cells = self.heads[side].map_or(&[][..], |head| &self.docs[side].block(head).cells);
            matches!(cells, [first, second, ..] if !texts[side].slice(first.end..second.start).contains('|'))
        };
        let has_pipes = self.docs.iter().all(|doc| matches!(doc.format, Format::Text | Format::Markdown))
            && !(is_tabbed(OLD) && is_tabbed(NEW));
        let is_paired = passage.blocks.iter().all(|blocks| !blocks.is_empty());
        let conditions = self.conditions();

        let mut pieces = Vec::new();
        row.lead.iter().for_each(|piece| piece.append_to(&mut pieces));
        let mut at = row.start;
        let (mut any_earlier, mut last_owner, mut emptied) = (Condition::NEVER, SPACING, Vec::new());
        for (index, &cell) in cells.iter().enumerate() {
            let literal = match cell.map(|cell| &cell.content) {
                Some(&Content::Alone { side, owner, .. }) => {
                    last_owner = owner;
                    if is_paired { Condition::chooses(owner, side) } else { Condition::ALWAYS }
                }
                content => Condition::constant(content.is_some()),
            };
            let stands = conditions.if_mending(columns.get(index).map_or(literal, |&(_, stands)| stands), literal);
            let has_edge = conditions.all([stands, any_earlier]);
            any_earlier = conditions.any([any_earlier, stands]);
            let mut add = |piece: Piece, at: &mut [usize; 2]| {
                *at = [piece.spans.old.end, piece.spans.new.end];
                piece.append_to(&mut pieces);
            };
            let edge = match cell.map_or([None; 2], |cell| cell.edge) {
                [Some(old), Some(new)] => {
                    let revision = (texts[OLD][old] != texts[NEW][new]).then_some(SPACING);
                    Piece { when: has_edge, ..Piece::new(Change { old, new }, revision) }
                }
                [Some(old), None] => Piece::alone(OLD, old, at[NEW], last_owner, has_edge),
                [None, Some(new)] => Piece::alone(NEW, new, at[OLD], last_owner, has_edge),
                [None, None] => Piece::filler(Filler::Text(if has_pipes { "|" } else { "\t" }), at, has_edge),
            };
            add(edge, &mut at);
            match cell.map(|cell| &cell.content) {
                Some(Content::Paired(own)) => own.iter().for_each(|&piece| add(piece, &mut at)),
                Some(&Content::Alone { side, cell, words, owner }) => {
                    let has_words = if row.is_divider { stands } else { conditions.all([literal, is_worded]) };
                    emptied.push(conditions.all([stands, !has_words]));
                    let [before, after] = [Span::new(cell.start, words.start), Span::new(words.end, cell.end)];
                    for (span, when) in [(before, stands), (words, has_words), (after, stands)] {
                        add(Piece::alone(side, span, at[side.other()], owner, when), &mut at);
                    }
                }
                None if has_pipes => {
                    emptied.push(stands);
                    add(Piece::filler(Filler::Text(if row.is_divider { " --- " } else { "  " }), at, stands), &mut at);
                }
                None => {}
            }
        }
        // An empty cell at the end of a row is one only with a pipe beyond it.
        if has_pipes && row.trail.spans.is_empty() && row.lead.iter().all(|piece| piece.spans.is_empty()) {
            emptied.iter_mut().for_each(|term| *term = conditions.all([passage.when, *term]));
            emptied.retain(|&term| on_both(|side| !conditions.holds_in(side, term)));
            let when = conditions.any(emptied);
            if when != Condition::NEVER {
                pieces.insert(0, Piece::filler(Filler::Text("|"), row.start, when));
            }
            Piece::filler(Filler::Text("|"), at, when).append_to(&mut pieces);
        }
        row.trail.append_to(&mut pieces);
        pieces
    }
}
