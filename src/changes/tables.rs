//! Keeps a table whole under any decisions: its rows as wide as each other, under one head and one divider.

use super::conditions::{Condition, Conditions, SPACING};
use super::cut::{Cutter, Draft};
use super::model::{Consequence, Filler, Passage, Piece, RevisionKind};
use super::rows::{Cell, Content, Row, Shape};
use crate::compare::Column;
use crate::document::{Doc, Format, divider_cells};
use crate::sort::Order;
use crate::span::{Change, NEW, OLD, SIDES, Span};
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// Two parts of a table are seldom further apart, in passages. It keeps the work linear.
const MAX_BETWEEN: usize = 256;

/// The table that a row or a divider is in.
pub(super) fn table_of(doc: &Doc, block: usize) -> Option<usize> {
    let above = || divider_cells(doc, block).and(doc.blocks[block.checked_sub(1)?].table);
    doc.blocks.get(block)?.table.or_else(above)
}

pub(super) fn lay_out(cutter: &mut Cutter, drafts: Vec<Draft>) -> Vec<Passage> {
    let docs = SIDES.map(|side| cutter.versions[side].doc);
    let tables = tables(docs, &drafts);
    let (mut passages, mut ends) = (Vec::<Passage>::with_capacity(drafts.len()), FxHashMap::default());
    let mut drafts = drafts.into_iter();
    for run in tables.chunk_by(|a, b| a == b) {
        let drafts = drafts.by_ref().take(run.len());
        if let Some(name) = run[0] {
            // One version may have cut the table in two. The rest needs a head only if something stands between.
            let between =
                ends.get(&name).map(|&end: &usize| &passages[end..]).filter(|between| between.len() <= MAX_BETWEEN);
            let is_apart = between
                .map_or(Condition::ALWAYS, |between| cutter.set.conditions.any(between.iter().map(|own| own.when)));
            passages.extend(Table::new(cutter, drafts.collect()).passages(is_apart));
            ends.insert(name, passages.len());
        } else {
            passages.extend(drafts.map(|draft| draft.passage));
        }
    }
    passages
}

/// For each draft, a name for the table that it stands in. Two tables that share a row in place are one.
fn tables(docs: [&Doc; 2], drafts: &[Draft]) -> Vec<Option<(usize, usize)>> {
    let placed = |draft: &Draft, side: usize| table_of(docs[side], draft.passage.placed(side)?);
    let mut old_of_new = FxHashMap::default();
    for (old, new) in drafts.iter().filter_map(|draft| placed(draft, OLD).zip(placed(draft, NEW))) {
        old_of_new.entry(new).or_insert(old);
    }
    let mut last = None;
    let name = |draft: &Draft| {
        let by_new = |new| old_of_new.get(&new).map_or((NEW, new), |&old| (OLD, old));
        let own = placed(draft, OLD).map(|old| (OLD, old)).or(placed(draft, NEW).map(by_new));
        // A row that was added to a moved table also stands where the table left, and is in no version there.
        last = own.or(draft.row.as_ref().map(|_| last.unwrap_or((OLD, usize::MAX))));
        last
    };
    drafts.iter().map(name).collect()
}

struct Table<'a, 'b> {
    cutter: &'a mut Cutter<'b>,
    docs: [&'b Doc; 2],
    drafts: Vec<Draft>,
    /// The first row that each side has in it.
    heads: [Option<usize>; 2],
}

/// A column, and when it is written.
type Standing = (Column, Condition);

impl<'a, 'b> Table<'a, 'b> {
    fn new(cutter: &'a mut Cutter<'b>, drafts: Vec<Draft>) -> Self {
        let docs = SIDES.map(|side| cutter.versions[side].doc);
        let heads = SIDES.map(|side| {
            let is_row = |&block: &usize| !docs[side].blocks[block].cells.is_empty();
            let placed = drafts.iter().filter_map(|draft| draft.passage.placed(side)).find(is_row);
            // A table that moved has its other version elsewhere.
            let moved = drafts.iter().filter(|draft| draft.passage.moved.is_some());
            placed.or_else(|| moved.filter_map(|draft| draft.passage.blocks[side].clone().next()).find(is_row))
        });
        Self { cutter, docs, drafts, heads }
    }

    fn conditions(&mut self) -> &mut Conditions {
        &mut self.cutter.set.conditions
    }

    fn passages(mut self, is_apart: Condition) -> Vec<Passage> {
        let columns = self.columns();
        self.part_divider();
        let own: Vec<_> = self.drafts.iter().map(|draft| draft.passage.when).collect();
        self.keep_one_head(is_apart);

        let mut any_earlier = Condition::NEVER;
        let drafts = std::mem::take(&mut self.drafts).into_iter().zip(own);
        let passage = |(Draft { mut passage, row }, own): (Draft, Condition)| {
            if let Some(row) = row {
                // A head that stands only for the sake of the rows under it is blank.
                let is_worded = if passage.when == own || row.is_divider { Condition::ALWAYS } else { own };
                passage.pieces = self.pieces(&passage, &row, &columns, is_worded);
            }
            passage.continues_table = any_earlier;
            any_earlier = self.conditions().any([any_earlier, passage.when]);
            passage
        };
        drafts.map(passage).collect()
    }

    /// Whether the row's cells on this side are those of the table's columns. A ragged row's are not.
    fn is_regular(&self, passage: &Passage, row: &Row, side: usize) -> bool {
        let own = passage.blocks[side].clone().next().zip(self.heads[side]);
        own.is_some_and(|(block, head)| {
            let (doc, width) = (self.docs[side], row.cells.iter().filter(|cell| cell.column[side].is_some()).count());
            table_of(doc, block) == doc.blocks[head].table && width == doc.blocks[head].cells.len()
        })
    }

    /// The row's cell in each of the table's columns. None if it has other columns than the table.
    fn in_columns<'r>(&self, passage: &Passage, row: &'r Row, columns: &[Column]) -> Option<Vec<Option<&'r Cell>>> {
        let sides: Vec<_> = SIDES.into_iter().filter(|&side| self.is_regular(passage, row, side)).collect();
        let is_known = |side: usize| passage.placed(side).is_none() || sides.contains(&side);
        let mut cells =
            row.cells.iter().filter(|cell| sides.iter().any(|&side| cell.column[side].is_some())).peekable();
        let is_in = |cell: &Cell, column: &Column| sides.iter().all(|&side| cell.column[side] == column[side]);
        let placed: Vec<_> = columns.iter().map(|column| cells.next_if(|cell| is_in(cell, column))).collect();
        (!sides.is_empty() && SIDES.into_iter().all(is_known) && cells.next().is_none()).then_some(placed)
    }

    /// A column that came or went is written as long as any cell of it has words to show.
    fn columns(&mut self) -> Vec<Standing> {
        let [Some(old), Some(new)] = SIDES.map(|side| Some(&self.docs[side].blocks[self.heads[side]?])) else {
            return Vec::new();
        };
        let columns = self.cutter.columns.of_rows([old, new]);
        if old.cells.len() == new.cells.len() {
            return Vec::new();
        }
        let (mut filled, mut divider_edit) = (vec![Vec::new(); columns.len()], None);
        for Draft { passage, row } in &self.drafts {
            let Some(row) = row else { continue };
            for (index, cell) in self.in_columns(passage, row, &columns).into_iter().flatten().enumerate() {
                let Some(&Cell { content: Content::Alone { side, words, owner, .. }, .. }) = cell else { continue };
                if row.is_divider {
                    divider_edit = divider_edit.or(Some(owner).filter(|_| passage.revision.is_none()));
                } else if !words.is_empty() && columns[index][1 - side].is_none() {
                    filled[index].push((owner, [passage.when, Condition::chooses(owner, side)]));
                }
            }
        }
        if let Some((edit, &(cause, _))) = divider_edit.zip(filled.iter().flatten().next()) {
            self.follow(edit, cause);
        }
        let standing = |(column, filled): (Column, Vec<(usize, [Condition; 2])>)| {
            let Some(side) = SIDES.into_iter().find(|&side| column[1 - side].is_none()) else {
                return (column, Condition::ALWAYS);
            };
            let conditions = self.conditions();
            let mut terms: Vec<_> = filled.into_iter().map(|(_, terms)| conditions.all(terms)).collect();
            if !terms.iter().any(|&term| conditions.holds_in(side, term)) {
                terms.push(Condition::chooses(divider_edit.unwrap_or(SPACING), side));
                self.cutter.set.has_spacing |= divider_edit.is_none();
            }
            (column, self.conditions().any(terms))
        };
        columns.into_iter().zip(filled).map(standing).collect()
    }

    /// Makes a divider's revision a consequence, with the other edits of the same divider.
    fn follow(&mut self, first: usize, cause: usize) {
        let set = &mut self.cutter.set;
        let (Some(&own), true) = (set.revisions.get(first), cause != SPACING) else { return };
        let line_end = |side: usize, span: Span| {
            let blocks = &self.docs[side].blocks;
            blocks.get(blocks.partition_point(|block| block.span.end < span.end)).map_or(0, |block| block.span.end)
        };
        let is_beside = |&index: &usize| {
            let next = set.revisions[index];
            [own.kind, next.kind] == [RevisionKind::Edit; 2]
                && (own.new.start..=line_end(NEW, own.new)).contains(&next.new.start)
                && (own.old.start..=line_end(OLD, own.old)).contains(&next.old.start)
        };
        let all = [first].into_iter().chain((first + 1..set.revisions.len()).take_while(is_beside));
        let consequences: Vec<_> = all.map(|revision| Consequence { revision, cause }).collect();
        set.consequences.extend(consequences);
    }

    /// The drafts that are each side's head and divider, if it has both here.
    fn tops(&self) -> [Option<[usize; 2]>; 2] {
        SIDES.map(|side| {
            let position = |block| self.drafts.iter().position(|draft| draft.passage.placed(side) == Some(block));
            let head = self.heads[side].filter(|&head| divider_cells(self.docs[side], head + 1).is_some())?;
            Some([position(head)?, position(head + 1)?])
        })
    }

    /// Under two heads, each needs a divider of its own.
    fn part_divider(&mut self) {
        let [Some(old), Some(new)] = self.tops() else { return };
        if old[0] == new[0] || old[1] != new[1] {
            return;
        }
        let paired = self.drafts.remove(old[1]).passage;
        let mut heads = [(old[0], OLD), (new[0], NEW)];
        heads.rotate_left(usize::from(old[0] < new[0]));
        for (head, side) in heads {
            let (block, head_passage) = (paired.blocks[side].start, &self.drafts[head].passage);
            let at = self.docs[1 - side].blocks[paired.blocks[1 - side].start].span.start;
            let owner = head_passage.revision.or(head_passage.moved.map(|end| end.revision)).unwrap_or(SPACING);
            let row = Shape::of(self.docs[side], block).map(|shape| Rc::new(Row::alone(&shape, side, at, owner)));
            let blocks = SIDES.map(|own| if own == side { block..block + 1 } else { 0..0 });
            let passage = Passage { when: head_passage.when, ..Passage::new(blocks, Vec::new()) };
            self.drafts.insert(head + 1, Draft { passage, row });
        }
    }

    /// A row whose other version is a paragraph is one only if its restyling goes that way.
    fn stands_as_row(&mut self, index: usize) -> Condition {
        let (passage, set) = (&self.drafts[index].passage, &mut self.cutter.set);
        let is_outside =
            |&side: &usize| passage.placed(side).is_some_and(|block| table_of(self.docs[side], block).is_none());
        let outside = SIDES.into_iter().find(is_outside).zip(set.owner_in(passage, &[RevisionKind::Restyling]));
        let is_row = outside.map(|(side, restyling)| !Condition::chooses(restyling, side));
        set.conditions.all(is_row.into_iter().chain([passage.when]))
    }

    /// The first head that is written gets its divider, and a second is a plain row. Rows with no head get a blank one.
    fn keep_one_head(&mut self, is_apart: Condition) {
        let mut tops: Vec<_> = self.tops().into_iter().flatten().collect();
        tops.dedup();
        tops.order_by(|&item| item);
        let Some(&[head, divider]) = tops.first() else { return };
        let second = tops.get(1).copied();
        let when: Vec<_> = (0..self.drafts.len()).map(|index| self.stands_as_row(index)).collect();
        let is_row = |index: &usize| !tops.iter().flatten().any(|top| top == index);
        let conditions = &mut self.cutter.set.conditions;

        let second_head = second.map_or(when.len(), |[head, _]| head);
        let mut any_row = |rows: std::ops::Range<usize>| conditions.any(rows.filter(is_row).map(|row| when[row]));
        let (above, below) = (any_row(head..second_head), any_row(second_head..when.len()));
        let is_bare = conditions.all([is_apart, below, !second.map_or(Condition::NEVER, |[head, _]| when[head])]);
        let is_bare_above = conditions.all([is_apart, above]);
        let has_head = conditions.any([when[head], is_bare_above, is_bare]);
        let mut wanted = vec![(head, has_head), (divider, has_head)];
        match second {
            Some([other, other_divider]) if other == head => {
                wanted = vec![(divider, !when[other_divider])];
            }
            Some([other, other_divider]) => wanted.push((other_divider, conditions.all([when[other], !has_head]))),
            None => {}
        }
        // Where one version has rows with no head, that is how it was written.
        let is_faithful = |&(index, mended): &(usize, Condition)| {
            let is_cut = self.drafts[index].row.is_some() || mended == when[index];
            is_cut
                && SIDES.iter().all(|&side| conditions.holds_in(side, mended) == conditions.holds_in(side, when[index]))
        };
        if !wanted.iter().all(is_faithful) {
            return;
        }
        for (index, mended) in wanted.into_iter().filter(|&(index, mended)| mended != when[index]) {
            self.drafts[index].passage.when = conditions.if_mending(mended, when[index]);
        }
        for [head, divider] in tops {
            let [cause, own] = [head, divider].map(|index| self.drafts[index].passage.revision);
            if let Some((own, cause)) = own.zip(cause) {
                self.follow(own, cause);
            }
        }
    }

    fn pieces(&mut self, passage: &Passage, row: &Row, columns: &[Standing], is_worded: Condition) -> Vec<Piece> {
        let keys: Vec<_> = columns.iter().map(|&(column, _)| column).collect();
        let slots: Vec<_> = match self.in_columns(passage, row, &keys) {
            Some(cells) => cells.into_iter().zip(columns.iter().map(|&(_, stands)| Some(stands))).collect(),
            None => row.cells.iter().map(|cell| (Some(cell), None)).collect(),
        };
        let texts = self.docs.map(|doc| doc.text.as_str());
        let has_pipes = self.docs.iter().all(|doc| matches!(doc.format, Format::Text | Format::Markdown));
        let is_paired = passage.blocks.iter().all(|blocks| !blocks.is_empty());
        let conditions = self.conditions();

        let mut pieces = Vec::new();
        row.lead.iter().for_each(|piece| piece.append_to(&mut pieces));
        let mut at = row.start;
        let (mut any_earlier, mut last_owner, mut emptied) = (Condition::NEVER, SPACING, Vec::new());
        for (cell, column_stands) in slots {
            let literal = match cell.map(|cell| &cell.content) {
                Some(&Content::Alone { side, owner, .. }) => {
                    last_owner = owner;
                    if is_paired { Condition::chooses(owner, side) } else { Condition::ALWAYS }
                }
                content => Condition::constant(content.is_some()),
            };
            let stands = conditions.if_mending(column_stands.unwrap_or(literal), literal);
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
                        add(Piece::alone(side, span, at[1 - side], owner, when), &mut at);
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
            let mut emptied: Vec<_> = emptied.into_iter().map(|term| conditions.all([passage.when, term])).collect();
            emptied.retain(|&term| SIDES.iter().all(|&side| !conditions.holds_in(side, term)));
            let when = conditions.any(emptied);
            pieces.splice(..0, (when != Condition::NEVER).then(|| Piece::filler(Filler::Text("|"), row.start, when)));
            Piece::filler(Filler::Text("|"), at, when).append_to(&mut pieces);
        }
        row.trail.append_to(&mut pieces);
        pieces
    }
}
