//! A zip of parts that refer to each other. Parts are named without a leading slash, and inflated on demand.

mod bindings;
mod part;
mod refusal;
mod relationships;
#[cfg(test)]
pub mod sample;
#[cfg(test)]
mod view_tests;
mod word_file;
mod zip;

use std::cell::Cell;

use rustc_hash::FxHashMap;

use super::xml::{self, Element};
use crate::error::{Error, ErrorCode, Result};
use crate::lists::Gather;
pub use part::Part;
pub use relationships::{Relationship, relationships_name, split_path};
pub use word_file::WordFile;
pub use zip::Packed;

/// The documented limits, on the file and on its XML once inflated.
const MAX_FILE_BYTES: usize = 200_000_000;
const MAX_XML_BYTES: u64 = 256 << 20;

/// Elements, attributes and texts in all the trees of one file: about what 200 MB of Word's own XML holds. A tree
/// takes some 50 bytes for each, and WebAssembly has 4 GB for two files and their redline.
const MAX_XML_ITEMS: usize = 10_000_000;

pub const CONTENT_TYPES: &str = "[Content_Types].xml";

pub struct Package {
    bytes: Vec<u8>,
    entries: Vec<zip::Entry>,
    by_key: FxHashMap<Vec<u8>, usize>,
    /// The size of the XML parts, with those whose names don't say so added as they are read.
    xml_bytes: Cell<u64>,
    items_left: Cell<usize>,
}

impl Package {
    pub fn open(bytes: &[u8]) -> Result<Self> {
        if bytes.len() > MAX_FILE_BYTES {
            return Err(Error::new(ErrorCode::TooLarge, "the Word file is too large: the limit is 200 MB"));
        }
        let entries = zip::entries(bytes)?;
        let mut by_key = FxHashMap::default();
        for (index, entry) in entries.iter().enumerate() {
            // Readers differ on which of the two they show, so neither can be trusted.
            if by_key.insert(relationships::key(&entry.name), index).is_some() {
                return Err(damaged(&format!("it has two parts called {}", entry.name)));
            }
        }
        let package =
            Self { bytes: bytes.into(), entries, by_key, xml_bytes: Cell::new(0), items_left: MAX_XML_ITEMS.into() };
        for entry in package.entries.iter().filter(|entry| is_named_xml(&entry.name)) {
            package.count_xml(entry.size)?;
        }
        Ok(package)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().map(|entry| &*entry.name)
    }

    pub fn has(&self, name: &str) -> bool {
        self.index(name).is_some()
    }

    /// A part as the zip holds it.
    pub fn packed(&self, name: &str) -> Option<Packed<'_>> {
        Some(self.entries[self.index(name)?].packed(&self.bytes))
    }

    /// Tells parts with different bytes apart without inflating them: the checksum and the size.
    pub fn digest(&self, name: &str) -> Option<u64> {
        self.packed(name).map(|packed| packed.size << 32 | u64::from(packed.crc))
    }

    /// Inflates and parses a part, afresh at each call.
    pub fn xml(&self, name: &str) -> Result<Option<Element>> {
        let Some(index) = self.index(name) else { return Ok(None) };
        let entry = &self.entries[index];
        if !is_named_xml(&entry.name) {
            self.count_xml(entry.size)?;
        }
        xml::parse(name, entry.packed(&self.bytes).inflate(name)?, &self.items_left).map(Some)
    }

    /// The relationships of a part, or of the package if `part` is empty.
    pub fn relationships(&self, part: &str) -> Result<Vec<Relationship>> {
        let Some(root) = self.xml(&relationships_name(part))? else { return Ok(Vec::new()) };
        let mut all: Vec<_> = root.elements().filter_map(|element| Relationship::read(element, part)).gather();
        for relationship in all.iter_mut().filter(|relationship| !relationship.external) {
            if let Some(index) = self.index(&relationship.target) {
                relationship.target.clone_from(&self.entries[index].name);
            }
        }
        Ok(all)
    }

    /// The package with `changes` in place of the parts of the same names, or after them. The rest is copied raw, but for
    /// what is `dropped`.
    pub fn save(&self, changes: &[(String, Packed)], dropped: &[String]) -> Result<Vec<u8>> {
        let own: Vec<_> = self.entries.iter().map(|entry| entry.packed(&self.bytes)).gather();
        let mut entries: Vec<_> = self.names().zip(&own).gather();
        for (name, packed) in changes {
            match self.index(name) {
                Some(index) => entries[index].1 = packed,
                None => entries.push((name, packed)),
            }
        }
        entries.retain(|entry| !dropped.iter().any(|name| name == entry.0));
        zip::write(&entries)
    }

    fn index(&self, name: &str) -> Option<usize> {
        self.by_key.get(&relationships::key(name)).copied()
    }

    fn count_xml(&self, size: u64) -> Result<()> {
        self.xml_bytes.set(self.xml_bytes.get().saturating_add(size));
        if self.xml_bytes.get() > MAX_XML_BYTES {
            let message = "the Word file is too large: its XML inflates past the limit of 256 MB";
            return Err(Error::new(ErrorCode::TooLarge, message));
        }
        Ok(())
    }
}

fn is_named_xml(name: &str) -> bool {
    name.ends_with(".xml") || name.ends_with(".rels")
}

/// The error for a broken file. `why` finishes the sentence.
pub fn damaged(why: &str) -> Error {
    Error::new(ErrorCode::CorruptDocument, format!("the Word file is damaged: {why}"))
}
