//! The strings of a tree. Most are slices of the part that was parsed, so reading and cloning copy no text.

use std::fmt;
use std::ops::{Deref, Range};
use std::rc::Rc;

#[derive(Clone)]
pub struct Str(Storage);

#[derive(Clone)]
enum Storage {
    Literal(&'static str),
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
            Storage::Slice(source, range) => &source[range.start as usize..range.end as usize],
        }
    }

    /// Equality that most often stops at the length, since names are compared far more than anything else is done.
    pub(super) fn is(&self, other: &str) -> bool {
        match &self.0 {
            Storage::Literal(text) => *text == other,
            Storage::Slice(source, range) => {
                (range.end - range.start) as usize == other.len()
                    && source.as_bytes()[range.start as usize..range.end as usize].iter().eq(other.as_bytes())
            }
        }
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
