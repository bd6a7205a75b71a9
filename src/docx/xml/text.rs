//! The strings of a tree. Most are slices of the part that was parsed, so reading and cloning copy no text.

use crate::span::Span;
use crate::text::hash;
use std::fmt;
use std::ops::{Deref, Range};
use std::rc::Rc;

#[derive(Clone)]
pub struct Str(Storage);

#[derive(Clone)]
enum Storage {
    Literal(&'static str),
    /// A name, which is read far more often than it is made.
    Shared(Rc<str>),
    Slice(Rc<String>, Range<u32>),
}

impl Str {
    /// `piece` without a copy if it lies within `source`.
    pub(super) fn within(source: &Rc<String>, piece: &str) -> Self {
        let start = piece.as_ptr().addr().wrapping_sub(source.as_ptr().addr());
        if start >= source.len() {
            return Self::copy(piece);
        }
        Self(Storage::Slice(Rc::clone(source), start as u32..(start + piece.len()) as u32))
    }

    pub fn copy(text: &str) -> Self {
        text.to_owned().into()
    }

    pub fn as_str(&self) -> &str {
        match &self.0 {
            Storage::Literal(text) => text,
            Storage::Shared(text) => text,
            Storage::Slice(source, range) => &source[Span::new(range.start as usize, range.end as usize)],
        }
    }

    /// Most names that differ do so in their lengths, which tells without a call.
    #[inline(always)]
    pub(super) fn is(&self, other: &str) -> bool {
        let len = match &self.0 {
            Storage::Literal(text) => text.len(),
            Storage::Shared(text) => text.len(),
            Storage::Slice(_, range) => (range.end - range.start) as usize,
        };
        len == other.len() && self.has_bytes_of(other)
    }

    /// Names are short, and start alike.
    #[inline(never)]
    fn has_bytes_of(&self, other: &str) -> bool {
        let (own, other) = (self.as_str().as_bytes(), other.as_bytes());
        own.last() == other.last() && own == other
    }
}

/// The names that a part has used lately, so that each is allocated about once.
pub(super) struct Names(Vec<Option<Rc<str>>>);

impl Names {
    pub(super) fn new() -> Self {
        Self(vec![None; 1024])
    }

    pub(super) fn get(&mut self, name: &str) -> Str {
        let slot = hash(name.as_bytes()) as usize % self.0.len();
        let slot = &mut self.0[slot];
        slot.take_if(|known| **known != *name);
        Str(Storage::Shared(Rc::clone(slot.get_or_insert_with(|| name.into()))))
    }
}

impl From<&'static str> for Str {
    fn from(text: &'static str) -> Self {
        Self(Storage::Literal(text))
    }
}

impl From<String> for Str {
    fn from(text: String) -> Self {
        let range = 0..text.len() as u32;
        Self(Storage::Slice(Rc::new(text), range))
    }
}

impl Deref for Str {
    type Target = str;

    fn deref(&self) -> &str {
        self.as_str()
    }
}

impl PartialEq for Str {
    fn eq(&self, other: &Self) -> bool {
        self.is(other)
    }
}

impl Eq for Str {}

impl fmt::Debug for Str {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(formatter)
    }
}
