//! Which column of a side's table is which column of the base's.

use super::identity::Nodes;
use crate::lists::{Gather, PushAll};
use crate::merge::likeness::{common, likeness, sorted_words};
use crate::merge::sides::{BASE, MergeSide, SIDES, per_side};
use crate::sort::Order;
use crate::span::Slice;
use crate::text::has_digit;
use rustc_hash::FxHashMap;
use std::cmp::Reverse;

/// Enough rows to know a column by.
const MAX_SAMPLED_ROWS: usize = 64;
/// If the head of a wider table changed, none of its columns is known.
const MAX_COLUMNS: usize = 64;

/// A column with fewer different values is not known by them.
const MIN_DISTINCT_VALUES: usize = 3;

/// A table of the base, as one side has it.
pub(super) struct Table {
    /// The blocks of its head, in the base and in the side.
    pub heads: [usize; 2],
    /// For each of the side's columns, the base's. None if they are as they were.
    pub columns: Option<Vec<Option<usize>>>,
}

pub(super) struct Tables {
    all: Vec<Table>,
    /// By a side, whether the head is the base's or its own, and that head.
    places: FxHashMap<u64, usize>,
}

const fn slot(side: MergeSide, is_own: bool, head: usize) -> u64 {
    (head as u64) << 2 | (side as u64) << 1 | is_own as u64
}

impl Tables {
    pub fn new(nodes: &Nodes) -> Self {
        let mut tables = Self { all: Vec::new(), places: FxHashMap::default() };
        for side in SIDES {
            let mut samples: Vec<Vec<[usize; 2]>> = Vec::new();
            let first = tables.all.len();
            for node in nodes.all.slice(..nodes.in_base).iter().filter(|node| node.is_in(side)) {
                let rows = [node.blocks[BASE].start, node.blocks[side].start];
                let Some((old, new)) = nodes.versions[BASE].head(rows[0]).zip(nodes.version(side).head(rows[1])) else {
                    continue;
                };
                let index = *tables.places.entry(slot(side, false, old)).or_insert(tables.all.len());
                if index == tables.all.len() {
                    tables.places.insert(slot(side, true, new), index);
                    tables.all.push(Table { heads: [old, new], columns: None });
                    samples.push(Vec::new());
                }
                let sample = &mut samples[index - first];
                let is_row = nodes.versions[BASE].block(rows[0]).table.is_some() && rows[0] != old;
                sample.push_all(
                    (is_row && sample.len() < MAX_SAMPLED_ROWS && tables.all[index].heads[1] == new).then_some(rows),
                );
            }
            for (table, sample) in tables.all[first..].iter_mut().zip(samples) {
                table.columns = columns(nodes, side, table.heads, &sample);
            }
        }
        tables
    }

    /// Each side's version of the table that a node is in.
    pub fn of(&self, nodes: &Nodes, node: usize) -> [Option<&Table>; 2] {
        let find =
            |side: MergeSide, is_own: bool, head: usize| Some(&self.all[*self.places.get(&slot(side, is_own, head))?]);
        let version = if nodes.is_in(node, BASE) { BASE } else { nodes.holder(node) };
        let head = nodes.version(version).head(nodes.blocks(node, version).start);
        let head = head.and_then(|head| match version.side() {
            Some(side) => Some(find(side, true, head)?.heads[0]),
            None => Some(head),
        });
        per_side(|side| find(side, false, head?))
    }
}

/// A column is known by its heading, or failing that by nine in ten of its values. Any other has made way for a new one.
fn columns(nodes: &Nodes, side: MergeSide, heads: [usize; 2], rows: &[[usize; 2]]) -> Option<Vec<Option<usize>>> {
    let cells = |rows: &[usize; 2]| [nodes.version(BASE).values(rows[0]), nodes.version(side).values(rows[1])];
    let [old, new] = cells(&heads);
    if old.len().max(new.len()) > MAX_COLUMNS {
        return (old != new).then(|| vec![None; new.len()]);
    }
    let rows: Vec<_> = rows.iter().map(cells).gather();
    if old == new {
        // The values under "Bid 1" and "Bid 2" may have changed places.
        let has_swap = |[old, new]: &&[Vec<&str>; 2]| {
            let pairs = || old.iter().zip(new).take(MAX_COLUMNS);
            pairs().any(|(was, is)| was != is && pairs().any(|other| other == (is, was)))
        };
        return (rows.iter().filter(has_swap).count() > (rows.len() / 2).max(1)).then(|| vec![None; new.len()]);
    }
    // In a table that was turned on its side, values may agree by chance.
    let is_turned = |heading: &&str| {
        !heading.is_empty() && !old.contains(heading) && rows.iter().any(|[old, _]| old.first() == Some(heading))
    };
    if new.iter().filter(|heading| is_turned(heading)).count() >= rows.len().clamp(1, 2) {
        return Some(vec![None; new.len()]);
    }
    // With no row to tell by, a new heading is the old one in its place, renamed.
    let is_bare = nodes.version(BASE).doc.blocks.iter().skip(heads[0] + 1).take(2).all(|block| block.table.is_none());
    let mut candidates = Vec::new();
    for (from, to) in (0..old.len() * new.len()).map(|pair| (pair / new.len(), pair % new.len())) {
        let agrees = |[old, new]: &&[Vec<&str>; 2]| old.get(from) == new.get(to);
        let (is_headed, votes) = (old[from] == new[to] && !old[from].is_empty(), rows.iter().filter(agrees).count());
        // "Read access" was "Read", though "Write" has the same values.
        let alike = likeness(&sorted_words(old[from]), &sorted_words(new[to]));
        let has_its_values =
            (is_bare && from == to && old.len() == new.len()) || (10 * votes >= 9 * rows.len() && votes > 0);
        if old[from] == new[to] || (has_its_values && may_be_renamed([&old, &new], [from, to], &rows)) {
            candidates.push((Reverse((is_headed, alike, votes)), from.abs_diff(to), from, to));
        }
    }
    candidates.order_by(|&candidate| candidate);
    let mut columns = vec![None; new.len()];
    for (.., from, to) in candidates {
        if columns[to].is_none() && !columns.contains(&Some(from)) {
            columns[to] = Some(from);
        }
    }
    let is_as_it_was = old.len() == new.len() && columns.iter().enumerate().all(|(to, &from)| from == Some(to));
    (!is_as_it_was).then_some(columns)
}

/// Whether a column may be an old one under a new heading. When "Jan, Feb" becomes "Feb, Mar", March is no January
/// however alike their values are. Nor is "2025" a new name for "2024", and any two columns of yes and no may agree by chance.
fn may_be_renamed(heads: [&[&str]; 2], [from, to]: [usize; 2], rows: &[[Vec<&str>; 2]]) -> bool {
    let (was, is) = (heads[0][from], heads[1][to]);
    let kept_before = |own: &[&str], other: &[&str]| own.iter().filter(|heading| other.contains(heading)).count();

    let value = |row: usize| rows[row][0].get(from);
    let distinct = (0..rows.len()).filter(|&row| (0..row).all(|above| value(above) != value(row)));
    let (old_words, new_words) = (sorted_words(was), sorted_words(is));
    let is_cut_short = !has_digit(was) && was.bytes().zip(is.bytes()).all(|(a, b)| a.eq_ignore_ascii_case(&b));
    let is_extended =
        is_cut_short || (1..=common(&old_words, &new_words)).contains(&old_words.len().min(new_words.len()));
    is_extended
        || (kept_before(heads[0].slice(..from), heads[1]) == kept_before(heads[1].slice(..to), heads[0])
            && !(has_digit(was) && has_digit(is))
            && distinct.count() >= rows.len().min(MIN_DISTINCT_VALUES))
}
