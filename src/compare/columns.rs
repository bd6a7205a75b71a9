//! Which column is which, when a table gained, lost or moved some. All its rows decide together: judged alone, a row with two
//! empty or equal cells could put the new column anywhere.

use crate::document::{Block, BlockKind, Doc};
use crate::lists::{Gather, PushAll};
use crate::sequence::{Pair, gaps_between};
use crate::sort::Order;
use crate::span::{NEW, OLD, on_both, per_side};
use crate::text::is_blank;

use std::borrow::Cow;

/// Enough rows to know a column by.
const MAX_SAMPLED_ROWS: usize = 64;
/// How far above a row its head is looked for. Further up, an ordinary row does as well.
const MAX_ROWS_SEARCHED: usize = 256;
/// Old columns times new ones. Wider tables are paired by position, which keeps the work linear.
const MAX_CANDIDATES: usize = 4096;

/// A cell's index in an old row and in a new one. One side lacks it if its column came or went.
pub(crate) type Column = [Option<usize>; 2];

/// The table and the width of an old row, and of a new one.
type Shapes = [(Option<usize>, usize); 2];

/// In order of their shapes.
pub(crate) struct Columns(Vec<(Shapes, Recut)>);

/// A table whose columns came, went or moved.
struct Recut {
    columns: Vec<Column>,
    /// Each column that came or went has a heading, whose edit speaks for all of it.
    is_announced: bool,
}

impl Columns {
    /// `paired` are the blocks that are versions of one another.
    pub(crate) fn new(docs: [&Doc; 2], paired: impl Iterator<Item = [usize; 2]>) -> Self {
        let mut all: Vec<_> = paired
            .map(|[old, new]| [docs[OLD].block(old), docs[NEW].block(new)])
            .filter(|[old, new]| (1..=MAX_CANDIDATES).contains(&old.cells.len().saturating_mul(new.cells.len())))
            .gather();
        all.order_by(|&rows| shapes(rows));
        let aligned = |alike: &[[&Block; 2]]| {
            let (first, sample) = (*alike.first()?, alike.get(..MAX_SAMPLED_ROWS).unwrap_or(alike));
            let widths @ [old_width, new_width] = per_side(|side| first[side].cells.len());
            let agrees = |rows: &[&Block; 2], cells: [usize; 2]| {
                let [old, new] = per_side(|side| cell_text(docs[side], rows[side], cells[side]));
                old == new && !old.is_empty()
            };
            let heads = per_side(|side| head(docs[side], first[side]));
            let has_heads = on_both(|side| heads[side].span == first[side].span);
            let is_headed_alike = |cells: [usize; 2]| has_heads && agrees(&heads, cells);
            let votes = |cells: [usize; 2]| sample.iter().filter(|rows| agrees(rows, cells)).count();
            let has_moved = |old: usize| {
                !is_headed_alike([old; 2])
                    && (0..new_width).any(|new| is_headed_alike([old, new]) && votes([old, new]) > votes([old; 2]) + 1)
            };
            // In a table as wide as it was, a value may just have changed column. Its heading must have gone with it.
            // And one row that is wider than it was has no new column: its values have shifted under other headings.
            let is_as_wide = old_width == new_width;
            let is_ragged = !is_as_wide && heads[OLD].cells.len() == heads[NEW].cells.len();
            if is_ragged || (is_as_wide && !(0..old_width).any(has_moved)) {
                return None;
            }
            // A heading outweighs all the values under it.
            let weight = |cells| votes(cells) + MAX_SAMPLED_ROWS * usize::from(is_headed_alike(cells));
            let columns = in_order(&most_voted(widths, &weight), widths);
            let is_announced = has_heads && !has_lone_blank(docs, heads, &columns);
            // Values that only changed places with empty cells would leave no edit anywhere.
            (is_announced || !is_as_wide).then_some((shapes(first), Recut { columns, is_announced }))
        };
        Self(all.chunk_by(|&a, &b| shapes(a) == shapes(b)).filter_map(aligned).gather())
    }

    /// Whether any table's columns came, went or moved.
    pub(crate) fn have_changed(&self) -> bool {
        !self.0.is_empty()
    }

    fn recut(&self, rows: [&Block; 2]) -> Option<&Recut> {
        self.0.binary_search_by_key(&shapes(rows), |&(shapes, _)| shapes).ok().map(|index| &self.0[index].1)
    }

    /// Every cell of both rows, in order.
    pub(crate) fn of_rows(&self, rows: [&Block; 2]) -> Cow<'_, [Column]> {
        match self.recut(rows) {
            Some(recut) => Cow::Borrowed(&recut.columns),
            None => Cow::Owned(in_order(&[], per_side(|side| rows[side].cells.len()))),
        }
    }

    /// Whether a cell came or went that has no words to show it, and no heading either.
    pub(super) fn has_unseen_cell(&self, docs: [&Doc; 2], rows: [&Block; 2]) -> bool {
        rows[OLD].cells.len() != rows[NEW].cells.len()
            && !self.recut(rows).is_some_and(|recut| recut.is_announced)
            && has_lone_blank(docs, rows, &self.of_rows(rows))
    }
}

/// Whether an empty cell is in a column that the other row lacks.
fn has_lone_blank(docs: [&Doc; 2], rows: [&Block; 2], columns: &[Column]) -> bool {
    columns.iter().any(|column| match *column {
        [Some(cell), None] => is_blank(cell_text(docs[OLD], rows[OLD], cell)),
        [None, Some(cell)] => is_blank(cell_text(docs[NEW], rows[NEW], cell)),
        _ => false,
    })
}

fn cell_text<'a>(doc: &'a Doc, row: &Block, cell: usize) -> &'a str {
    &doc.text[row.cells[cell]]
}

/// The first row of a row's table.
fn head<'a>(doc: &'a Doc, row: &'a Block) -> &'a Block {
    let above = &doc.blocks[..doc.blocks.partition_point(|block| block.span.start <= row.span.start)];
    let table = above.iter().rev().take_while(|block| block.table == row.table || block.kind == BlockKind::Markup);
    table.take(MAX_ROWS_SEARCHED).filter(|block| block.table.is_some()).last().unwrap_or(row)
}

fn shapes(rows: [&Block; 2]) -> Shapes {
    per_side(|side| (rows[side].table, rows[side].cells.len()))
}

/// The pairs of columns, in order on both sides, with the most votes in all.
fn most_voted([old_width, new_width]: [usize; 2], votes: &dyn Fn([usize; 2]) -> usize) -> Vec<Pair> {
    let place = |old: usize, new: usize| old * (new_width + 1) + new;
    // The most votes that are left from each two columns on.
    let mut table = vec![0; place(old_width, new_width) + 1];
    let at = |table: &[usize], old: usize, new: usize| table[place(old, new)];
    for old in (0..old_width).rev() {
        for new in (0..new_width).rev() {
            let paired = votes([old, new]) + at(&table, old + 1, new + 1);
            table[place(old, new)] = paired.max(at(&table, old + 1, new)).max(at(&table, old, new + 1));
        }
    }
    let (mut pairs, mut old, mut new) = (Vec::new(), 0, 0);
    while let best @ 1.. = at(&table, old, new) {
        let after = at(&table, old + 1, new + 1);
        if best > after && best == votes([old, new]) + after {
            pairs.push((old as u32, new as u32));
            (old, new) = (old + 1, new + 1);
        } else if best == at(&table, old + 1, new) {
            old += 1;
        } else {
            new += 1;
        }
    }
    pairs
}

/// The columns between those that are `known` are paired by position.
fn in_order(known: &[Pair], widths: [usize; 2]) -> Vec<Column> {
    let mut columns: Vec<Column> = Vec::with_capacity(widths[OLD].max(widths[NEW]));
    let mut known_ahead = known.iter().map(|&(old, new)| [old as usize, new as usize]).peekable();
    for gap in gaps_between(known, widths[OLD], widths[NEW]) {
        while let Some(cells) = known_ahead.next_if(|cells| cells[OLD] < gap.old.start) {
            columns.push(cells.map(Some));
        }
        let steps = 0..gap.old.len().max(gap.new.len());
        columns.push_all(steps.map(|step| per_side(|side| gap.on(side).range().nth(step))));
    }
    columns.push_all(known_ahead.map(|cells| cells.map(Some)));
    columns
}
