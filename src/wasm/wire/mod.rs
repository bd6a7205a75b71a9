//! Documents, comparisons and merges as 32-bit words, which cross the boundary far faster than objects do.
//!
//! A list is its length and then its items. An enum is its variant's place in the declaration. What may be absent
//! is 0, or else its value plus 1. A string is its length in UTF-16 units; the strings themselves travel beside
//! the words, in order, each followed by LF so that surrogates at their ends cannot pair up. `js/wire/` is the other end.

mod read;
mod write;

pub(super) use read::Reader;
pub(super) use write::Writer;
