//! Giving equal things equal small numbers.

/// Numbers 64-bit keys from 0 in order of first sight. Unlike a general hash map it is emptied at no cost, and a diff
/// empties it once for each gap.
#[derive(Debug, Default)]
pub(crate) struct Interner {
    /// An id plus `first`. A lower number is from before a reset, and marks a free slot.
    slots: Vec<u32>,
    first: u32,
    /// The slots in use are this many, a power of two, and never more than half full.
    size: usize,
    keys: Vec<u64>,
}

impl Interner {
    /// Forgets everything, and makes room for about `expected` keys.
    pub(crate) fn reset(&mut self, expected: usize) {
        self.empty_slots((2 * expected + 8).next_power_of_two());
        self.keys.clear();
    }

    #[inline(always)]
    pub(crate) fn id(&mut self, key: u64) -> u32 {
        self.checked_id(key, |_| true)
    }

    /// For keys that are only hashes: `is_same` is asked about each id that has this key.
    #[inline(always)]
    pub(crate) fn checked_id(&mut self, key: u64, is_same: impl Fn(usize) -> bool) -> u32 {
        let mut slot = (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - self.size.trailing_zeros())) as usize;
        while let Some(id) = self.slots[slot].checked_sub(self.first) {
            if self.keys[id as usize] == key && is_same(id as usize) {
                return id;
            }
            slot = (slot + 1) & (self.size - 1);
        }
        let id = self.keys.len() as u32;
        self.keys.push(key);
        self.slots[slot] = self.first + id;
        if 2 * self.keys.len() > self.size {
            self.grow();
        }
        id
    }

    pub(crate) fn key(&self, id: u32) -> u64 {
        self.keys[id as usize]
    }

    #[cold]
    #[inline(never)]
    fn grow(&mut self) {
        self.empty_slots(2 * self.size);
        for key in std::mem::take(&mut self.keys) {
            self.checked_id(key, |_| false);
        }
    }

    fn empty_slots(&mut self, size: usize) {
        self.first += self.keys.len() as u32 + 1;
        if size > self.slots.len() || self.first > u32::MAX / 2 {
            self.slots = Vec::new();
            (self.slots, self.first) = (vec![0; size], 1);
        }
        self.size = size;
    }
}

/// Renumbers the tokens of one gap from 0, so that tables indexed by id are the size of the gap.
#[derive(Debug, Default)]
pub(super) struct DenseIds {
    /// By id, its new number plus one. All 0 between calls.
    numbers: Vec<u32>,
    renumbered: Vec<u32>,
}

impl DenseIds {
    /// The two sides, with ids below the number of their tokens.
    pub(super) fn of<'a>(&'a mut self, old: &'a [u32], new: &'a [u32]) -> (&'a [u32], &'a [u32]) {
        let kinds = kinds(old).max(kinds(new));
        if kinds <= old.len() + new.len() {
            return (old, new);
        }
        self.numbers.resize(self.numbers.len().max(kinds), 0);
        self.renumbered.clear();
        self.renumbered.extend_from_slice(old);
        self.renumbered.extend_from_slice(new);
        let mut count = 0;
        for id in &mut self.renumbered {
            let number = &mut self.numbers[*id as usize];
            count += u32::from(*number == 0);
            *number = if *number == 0 { count } else { *number };
            *id = *number - 1;
        }
        for side in [old, new] {
            side.iter().for_each(|&id| self.numbers[id as usize] = 0);
        }
        self.renumbered.split_at(old.len())
    }
}

/// One more than the largest id.
pub(super) fn kinds(ids: &[u32]) -> usize {
    let mut kinds = 0;
    for &id in ids {
        kinds = kinds.max(id + 1);
    }
    kinds as usize
}
