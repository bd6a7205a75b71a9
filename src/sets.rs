//! Sets that are maps inside. Each type of hash table is compiled anew, so these use the types of map that the wasm
//! module has anyway, where an `FxHashSet` would add to its size.

use rustc_hash::FxHashMap;
use std::borrow::Borrow;
use std::hash::Hash;

/// For keys that some map already takes to an index: `&str`, `Vec<u8>`, `u64` and `usize`.
#[derive(Default)]
pub struct Set<K>(FxHashMap<K, usize>);

impl<K: Eq + Hash> Set<K> {
    /// Says whether it is new.
    pub fn insert(&mut self, key: K) -> bool {
        self.0.insert(key, 0).is_none()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn contains<Q: Eq + Hash + ?Sized>(&self, key: &Q) -> bool
    where
        K: Borrow<Q>,
    {
        self.0.contains_key(key)
    }
}

/// It keeps a copy of each string.
#[cfg(feature = "docx")]
#[derive(Default)]
pub struct StringSet(FxHashMap<String, String>);

#[cfg(feature = "docx")]
impl StringSet {
    /// Says whether it is new.
    pub fn insert(&mut self, key: &str) -> bool {
        self.0.insert(key.into(), String::new()).is_none()
    }

    pub fn contains(&self, key: &str) -> bool {
        self.0.contains_key(key)
    }
}
