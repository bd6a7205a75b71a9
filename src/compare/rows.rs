//! A row is known by its key: the first cells that tell it from the other rows of its table, exactly as they are written.

use super::flat::Flat;
use super::links::{Links, single};
use super::moves::walk;
use crate::lists::{Gather, PushAll};
use crate::sort::Order;
use crate::span::{NEW, OLD, SIDES, Side, on_both, per_side};
use crate::text::{hash, mix};
use rustc_hash::FxHashMap;
use std::cmp::Reverse;

/// A key is looked for in this many columns, which are the bits of a word.
const MAX_COLUMNS: usize = 32;

/// Cells are a key if no more than one row in this many shares them with another.
const ROWS_PER_TWIN: usize = 4;

/// Tables that stand in different places are one table if this share of the smaller one's cells agree, in percent.
/// Two tables about the same things agree in their first column.
const MIN_AGREEMENT: usize = 66;

struct Row<'a> {
    block: usize,
    cells: Vec<&'a str>,
    /// Its first cell is a label.
    has_id: bool,
}

impl Row<'_> {
    fn cell(&self, column: usize) -> &str {
        self.cells.get(column).unwrap_or(&"")
    }
}

/// An index on each side: of rows in their tables, or of columns.
type Pair = [usize; 2];

/// Links the rows of each table to those of its other version, whatever their wording suggested. Returns, by old block,
/// whether it was linked here.
#[inline(never)]
pub(super) fn link_by_key(flats: &[Flat; 2], links: &mut Links) -> Vec<bool> {
    let mut tables = per_side(|side| unsettled_tables(&flats[side], side, links));
    let mut found = Vec::new();
    for (old, rows) in tables[OLD].iter().enumerate().filter(|(_, rows)| !rows.is_empty()) {
        let (first, last) = (rows[0].block, rows[rows.len() - 1].block);
        let linked = rows.iter().rev().find_map(|row| links.holder(OLD, row.block)).map(|link| link.spans[NEW].start);
        let facing = |edge, step| facing_row(&flats[NEW], links, edge, step);
        for (row, least) in [(facing(first, -1), 0), (facing(last, 1), 0), (linked, MIN_AGREEMENT)] {
            let new = row.and_then(|row| flats[NEW].doc.block(row).table).unwrap_or(usize::MAX);
            let Some(others) = tables[NEW].get(new).filter(|others| !others.is_empty()) else { continue };
            let (pairs, agreeing) = keyed([rows, others]);
            let cells = |rows: &[Row]| rows.len() * rows[0].cells.len();
            if pairs.len() > 1 && 100 * agreeing >= least * cells(rows).min(cells(others)) {
                found.push((agreeing, [old, new], pairs));
            }
        }
    }
    found.order_by(|found| Reverse(found.0));
    let mut is_keyed = vec![false; links.all(OLD).len()];
    for (_, at, pairs) in found {
        if on_both(|side| !tables[side][at[side]].is_empty()) {
            let rows = per_side(|side| std::mem::take(&mut tables[side][at[side]]));
            for [old, new] in pairs {
                let (old, new) = (rows[OLD][old].block, rows[NEW][new].block);
                links.replace(single(old, new), false);
                is_keyed[old] = true;
            }
        }
    }
    is_keyed
}

/// The rows of each table. A table has none here if they are all linked already, and in order.
fn unsettled_tables<'a>(flat: &'a Flat, side: Side, links: &Links) -> Vec<Vec<Row<'a>>> {
    let mut tables: Vec<Vec<Row>> = Vec::new();
    for (block, row) in flat.doc.blocks.iter().enumerate() {
        if let Some(table) = row.table.filter(|&table| table < flat.bodies.len() && !row.cells.is_empty()) {
            tables.resize_with(tables.len().max(table + 1), Vec::new);
            tables[table].push(Row { block, cells: Vec::new(), has_id: false });
        }
    }
    for rows in &mut tables {
        let shift = |row: &Row| {
            links.holder(side, row.block).map(|link| link.spans[side.other()].start.wrapping_sub(row.block))
        };
        if rows.iter().all(|row| shift(row).is_some() && shift(row) == shift(&rows[0])) {
            rows.clear();
        }
        for row in rows {
            let block = flat.doc.block(row.block);
            row.cells.push_all(block.cells.iter().map(|&cell| flat.text[flat.flattened(cell)].trim()));
            if let Some(id) = block.label.as_deref().filter(|_| row.cells[0].is_empty()) {
                (row.cells[0], row.has_id) = (id, true);
            }
        }
    }
    tables
}

/// The new row that stands where the old table's `edge` does, going by the nearest link in the direction of `step`.
fn facing_row(new: &Flat, links: &Links, edge: usize, step: isize) -> Option<usize> {
    let blocks = &new.doc.blocks;
    let end = if step < 0 { 0 } else { blocks.len().checked_sub(1)? };
    let beside = match walk(edge, step).find_map(|block| links.holder(OLD, block)) {
        Some(link) => link.spans[NEW].start.checked_add_signed(-step)?,
        None if walk(edge, step).filter(|&block| block < links.all(OLD).end).count() < walk(0, 1).count() => end,
        None => return None,
    };
    let is_row = |block: usize| blocks.get(block).is_some_and(|block| !block.cells.is_empty());
    [beside]
        .into_iter()
        .chain(walk(beside, -step))
        .find(|&block| is_row(block) || !links.is_free(NEW, block))
        .filter(|&block| is_row(block))
}

/// The rows that are the same, then those with the same key; and how many of their cells agree.
fn keyed(tables: [&[Row]; 2]) -> (Vec<Pair>, usize) {
    let widest = tables.iter().copied().flatten().map(|row| row.cells.len()).max().unwrap_or(0);
    let same = Alike::in_columns(tables, &(0..widest).map(|column| [column; 2]).gather());
    let columns = shared_columns(tables, widest.min(MAX_COLUMNS));
    let mut by_key = with_same_key(tables, &columns);
    // `1 | Desk` and `2 | Lamp` become `1 | Sofa`, `2 | Desk` and `3 | Lamp`: the first column only counts the rows.
    if let ([count, name, ..], [_, row, ..]) = (&columns[..], tables[OLD])
        && [&tables[OLD][0], row]
            .iter()
            .any(|row| (row.has_id && count[OLD] == 0) || starts_count(row.cell(count[OLD])))
        && row.cell(name[OLD]).starts_with(char::is_alphabetic)
        && is_in_order(&by_key)
    {
        by_key = with_same_key(tables, &columns[1..]);
    }
    // Twins keep their order when a table is sorted. In any other table their places say more.
    let is_sorted =
        !is_in_order(&same.unique) || same.unique.len() + same.twins.len() == tables[OLD].len().max(tables[NEW].len());
    let mut is_taken = per_side(|side| vec![false; tables[side].len()]);
    let (mut pairs, mut agreeing) = (Vec::new(), 0);
    let mut candidates = same.unique;
    if is_sorted {
        candidates.extend_from_slice(&same.twins);
    }
    candidates.extend_from_slice(&by_key);
    for pair @ [old, new] in candidates {
        if !is_taken[OLD][old] && !is_taken[NEW][new] {
            (is_taken[OLD][old], is_taken[NEW][new]) = (true, true);
            agreeing +=
                columns.iter().filter(|at| tables[OLD][old].cell(at[OLD]) == tables[NEW][new].cell(at[NEW])).count();
            pairs.push(pair);
        }
    }
    (pairs, agreeing)
}

/// `1`, `2.1`, `R-01` or `(a)`.
fn starts_count(cell: &str) -> bool {
    let last = cell.trim_end_matches(['.', ')']).rsplit(['.', '(']).next().unwrap_or(cell);
    matches!(last, "a" | "A" | "i" | "I") || last.trim_start_matches(|c| !matches!(c, '1'..='9')) == "1"
}

fn is_in_order(pairs: &[Pair]) -> bool {
    pairs.is_sorted_by_key(|pair| pair[NEW])
}

/// Each old column that is still there, with its new place: under the same heading, or else with half of its values.
fn shared_columns([old, new]: [&[Row]; 2], width: usize) -> Vec<Pair> {
    let mut places: FxHashMap<u64, usize> = FxHashMap::default();
    for row in new {
        for (column, cell) in row.cells.iter().enumerate().take(width).filter(|(_, cell)| !cell.is_empty()) {
            *places.entry(hash(cell.as_bytes())).or_default() |= 1 << column;
        }
    }
    let mut shared = Vec::new();
    for column in 0..width {
        let (mut votes, heading) = ([0; MAX_COLUMNS], old[0].cell(column));
        for row in old {
            let found = places.get(&hash(row.cell(column).as_bytes())).unwrap_or(&0);
            (0..width).for_each(|other| votes[other] += found >> other & 1);
        }
        let mut best = column;
        for other in 0..width {
            votes[other] += if !heading.is_empty() && new[0].cell(other) == heading { old.len() } else { 0 };
            best = if votes[other] > votes[best] { other } else { best };
        }
        if 2 * votes[best] >= old.len().min(new.len()) {
            shared.push([column, best]);
        }
    }
    shared
}

fn with_same_key(tables: [&[Row]; 2], columns: &[Pair]) -> Vec<Pair> {
    for width in 1..=columns.len() {
        let alike = Alike::in_columns(tables, &columns[..width]);
        if width == columns.len() || ROWS_PER_TWIN * alike.repeated <= tables[OLD].len() + tables[NEW].len() {
            return alike.unique;
        }
    }
    Vec::new()
}

/// The rows that have the same cells in some columns.
#[derive(Default)]
struct Alike {
    /// In old order.
    unique: Vec<Pair>,
    /// Blank rows, and those that both tables have equally often: the first with the first, and so on.
    twins: Vec<Pair>,
    /// How many rows of both tables are not the only one of their kind.
    repeated: usize,
}

impl Alike {
    fn in_columns(tables: [&[Row]; 2], columns: &[Pair]) -> Self {
        let mut keys = Vec::new();
        for side in SIDES {
            for (at, row) in tables[side].iter().enumerate() {
                let cells =
                    columns.iter().map(|column| row.cell(column[side])).zip(1..).filter(|(cell, _)| !cell.is_empty());
                keys.push((cells.fold(0, |key, (cell, place)| mix(mix(key, place), hash(cell.as_bytes()))), side, at));
            }
        }
        keys.order_by(|key| key.0);
        let mut alike = Self::default();
        for group in keys.chunk_by(|a, b| a.0 == b.0) {
            let (old, new) = group.split_at(group.partition_point(|key| key.1 == OLD));
            let is_repeated = old.len().max(new.len()) > 1;
            alike.repeated += if is_repeated { group.len() } else { 0 };
            if old.len() == new.len() {
                let list = if is_repeated || group[0].0 == 0 { &mut alike.twins } else { &mut alike.unique };
                list.push_all(old.iter().zip(new).map(|(old, new)| [old.2, new.2]));
            }
        }
        alike.unique.order_by(|pair| pair[OLD]);
        alike
    }
}
