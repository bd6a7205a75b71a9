//! The longest common subsequence, 64 cells of the dynamic programme at a time (Hyyrö's bit-vector method).
//!
//! Its cost is known beforehand and does not grow with the number of edits, so it suits the short, heavily rewritten
//! gaps that anchoring leaves, where Myers's algorithm is at its worst.

use super::Pair;

/// Two megabytes of table: about 4,000 tokens a side, in under a millisecond.
const MAX_WORDS: usize = 1 << 18;

#[derive(Debug, Default)]
pub(super) struct Table {
    /// For each id of the shorter side, the bits of the places where it occurs.
    occurrences: Vec<u64>,
    /// A row for each prefix of the longer side. A clear bit marks a column where the subsequence grows.
    rows: Vec<u64>,
}

impl Table {
    pub(super) fn fits(old_len: usize, new_len: usize) -> bool {
        old_len.min(new_len).div_ceil(64).saturating_mul(old_len.max(new_len)) <= MAX_WORDS
    }

    /// Adds the kept pairs. Ids must be dense from 0.
    pub(super) fn align(&mut self, old: &[u32], new: &[u32], pairs: &mut Vec<Pair>) {
        let old_is_shorter = old.len() <= new.len();
        let (short, long) = if old_is_shorter { (old, new) } else { (new, old) };
        let width = short.len().div_ceil(64);
        self.fill(short, long, width);

        let first = pairs.len();
        let (mut column, mut row) = (short.len(), long.len());
        while column > 0 && row > 0 {
            if short[column - 1] == long[row - 1] {
                (column, row) = (column - 1, row - 1);
                pairs.push(if old_is_shorter { (column as u32, row as u32) } else { (row as u32, column as u32) });
            } else if self.rows[row * width + (column - 1) / 64] >> ((column - 1) % 64) & 1 == 1 {
                column -= 1;
            } else {
                row -= 1;
            }
        }
        pairs[first..].reverse();
    }

    fn fill(&mut self, short: &[u32], long: &[u32], width: usize) {
        let kinds = short.iter().max().map_or(0, |&id| id as usize + 1);
        self.occurrences.clear();
        // The extra, empty entry serves every id that the shorter side lacks.
        self.occurrences.resize((kinds + 1) * width, 0);
        for (at, &id) in short.iter().enumerate() {
            self.occurrences[id as usize * width + at / 64] |= 1 << (at % 64);
        }
        self.rows.clear();
        self.rows.resize((long.len() + 1) * width, u64::MAX);
        for (index, &id) in long.iter().enumerate() {
            let (above, row) = self.rows[index * width..][..2 * width].split_at_mut(width);
            let occurrences = &self.occurrences[kinds.min(id as usize) * width..][..width];
            let mut carry = false;
            for ((cell, &above), &matches) in row.iter_mut().zip(&*above).zip(occurrences) {
                let (sum, first_carry) = above.overflowing_add(above & matches);
                let (sum, second_carry) = sum.overflowing_add(carry.into());
                carry = first_carry | second_carry;
                *cell = sum | (above & !matches);
            }
        }
    }
}
