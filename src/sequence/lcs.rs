//! The longest common subsequence, 64 cells of the dynamic programme at a time (Hyyrö's bit-vector method).
//!
//! Its cost is known beforehand and does not grow with the number of edits, so it suits the short, heavily rewritten
//! gaps that anchoring leaves, where Myers's algorithm is at its worst.

use super::Pair;
use super::intern::kinds;

/// Two megabytes of table: about 4,000 tokens a side, in under a millisecond.
const MAX_WORDS: usize = 1 << 18;

#[derive(Debug, Default)]
pub(super) struct Table {
    /// For each id, the bits of the places where it occurs in one strip. All 0 between calls.
    occurrences: Vec<u64>,
    /// For each 64 tokens of the shorter side, a cell for each token of the longer. A clear bit marks a column where
    /// the subsequence grows.
    strips: Vec<u64>,
    /// What each row carries from one strip to the next.
    carries: Vec<u64>,
}

impl Table {
    pub(super) fn fits(old_len: usize, new_len: usize) -> bool {
        old_len.min(new_len).div_ceil(64).saturating_mul(old_len.max(new_len)) <= MAX_WORDS
    }

    /// Adds the kept pairs. Memory grows with the largest id.
    pub(super) fn align(&mut self, old: &[u32], new: &[u32], pairs: &mut Vec<Pair>) {
        let old_is_shorter = old.len() <= new.len();
        let (short, long) = if old_is_shorter { (old, new) } else { (new, old) };
        self.fill(short, long);

        let first = pairs.len();
        let (mut column, mut row) = (short.len(), long.len());
        while column > 0 && row > 0 {
            if short[column - 1] == long[row - 1] {
                (column, row) = (column - 1, row - 1);
                pairs.push(if old_is_shorter { (column as u32, row as u32) } else { (row as u32, column as u32) });
            } else if self.strips[(column - 1) / 64 * long.len() + row - 1] >> ((column - 1) % 64) & 1 == 1 {
                column -= 1;
            } else {
                row -= 1;
            }
        }
        pairs[first..].reverse();
    }

    /// Returns the length of the subsequence. Nothing is wiped for a short gap: in wasm that is a call to the host.
    pub(super) fn fill(&mut self, short: &[u32], long: &[u32]) -> usize {
        let (width, kinds) = (short.len().div_ceil(64), kinds(short));
        // The extra, empty entry serves every id that the shorter side lacks.
        let occurrences = at_least(&mut self.occurrences, kinds + 1);
        let (strips, mut common) = (at_least(&mut self.strips, long.len() * width), 0);
        let carries = at_least(&mut self.carries, long.len());
        for (strip, columns) in short.chunks(64).enumerate() {
            for (column, &id) in columns.iter().enumerate() {
                occurrences[id as usize] |= 1 << column;
            }
            let (mut cell, cells) = (u64::MAX, &mut strips[strip * long.len()..][..long.len()]);
            // The first strip finds the carries of an earlier call.
            let (carries, carries_in) = (&mut carries[..long.len()], u64::from(strip > 0));
            for row in 0..long.len() {
                let kept = cell & occurrences[kinds.min(long[row] as usize)];
                let sum = cell.wrapping_add(kept).wrapping_add(carries[row] & carries_in);
                carries[row] = (kept | (cell & !sum)) >> 63;
                cell = sum | (cell ^ kept);
                cells[row] = cell;
            }
            common += cell.count_zeros() as usize;
            columns.iter().for_each(|&id| occurrences[id as usize] = 0);
        }
        common
    }
}

#[inline(always)]
fn at_least(table: &mut Vec<u64>, len: usize) -> &mut [u64] {
    if table.len() < len {
        table.resize(len, 0);
    }
    table
}
