//! Giving equal things equal small numbers.

/// Numbers 64-bit keys from 0 in order of first sight. Unlike a general hash map it is emptied at a cost that
/// depends on the next job and not on the largest so far, and a diff empties it once for each gap.
#[derive(Debug, Default)]
pub(crate) struct Interner {
    /// An id plus one, or 0 for a free slot. Never more than half full.
    slots: Vec<u32>,
    keys: Vec<u64>,
}

impl Interner {
    /// Forgets everything, and makes room for about `expected` keys.
    pub(crate) fn reset(&mut self, expected: usize) {
        self.keys.clear();
        self.empty_slots((2 * expected + 8).next_power_of_two());
    }

    /// The id of `key`. `is_same` is asked about each id that has this key, for keys that are only hashes.
    #[inline]
    pub(crate) fn id(&mut self, key: u64, is_same: impl Fn(usize) -> bool) -> u32 {
        let slot = self.find(key, |id| self.keys[id] == key && is_same(id));
        if self.slots[slot] != 0 {
            return self.slots[slot] - 1;
        }
        self.keys.push(key);
        self.slots[slot] = self.keys.len() as u32;
        if 2 * self.keys.len() > self.slots.len() {
            self.grow();
        }
        self.keys.len() as u32 - 1
    }

    pub(crate) fn key(&self, id: u32) -> u64 {
        self.keys[id as usize]
    }

    #[inline]
    fn find(&self, key: u64, is_wanted: impl Fn(usize) -> bool) -> usize {
        let mut slot = (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - self.slots.len().trailing_zeros())) as usize;
        while self.slots[slot] != 0 && !is_wanted(self.slots[slot] as usize - 1) {
            slot = (slot + 1) & (self.slots.len() - 1);
        }
        slot
    }

    #[cold]
    fn grow(&mut self) {
        self.empty_slots(2 * self.slots.len());
        for id in 0..self.keys.len() {
            let slot = self.find(self.keys[id], |_| false);
            self.slots[slot] = id as u32 + 1;
        }
    }

    fn empty_slots(&mut self, count: usize) {
        self.slots.clear();
        self.slots.resize(count, 0);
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
    pub(super) fn with<T>(&mut self, old: &[u32], new: &[u32], job: impl FnOnce(&[u32], &[u32]) -> T) -> T {
        self.renumber(old, new);
        let (old, new) = self.renumbered.split_at(old.len());
        job(old, new)
    }

    fn renumber(&mut self, old: &[u32], new: &[u32]) {
        let ids = || old.iter().chain(new).map(|&id| id as usize);
        self.numbers.resize(self.numbers.len().max(ids().max().unwrap_or(0) + 1), 0);
        self.renumbered.clear();
        let mut count = 0;
        self.renumbered.extend(ids().map(|id| {
            if self.numbers[id] == 0 {
                count += 1;
                self.numbers[id] = count;
            }
            self.numbers[id] - 1
        }));
        ids().for_each(|id| self.numbers[id] = 0);
    }
}
