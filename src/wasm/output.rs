//! The rows of a reply, which JavaScript reads in place before its next call.

use crate::lists::PushAll;
use std::cell::RefCell;

thread_local! {
    static WORDS: RefCell<Vec<u32>> = const { RefCell::new(Vec::new()) };
}

/// Returns the address of the words.
#[cfg(feature = "wasm")]
pub(super) fn send_words(words: Vec<u32>) -> usize {
    let address = words.as_ptr().expose_provenance();
    WORDS.set(words);
    address
}

/// Lays out a head and rows as words, in the room that the last reply had. Returns their address.
pub(super) fn send_rows<const HEAD: usize, const ROW: usize>(
    head: [usize; HEAD],
    rows: impl ExactSizeIterator<Item = [usize; ROW]>,
) -> usize {
    WORDS.with_borrow_mut(|words| {
        words.clear();
        words.reserve_exact(HEAD + ROW * rows.len());
        words.push_all(head.map(|word| word as u32));
        for row in rows {
            words.push_all(row.map(|word| word as u32));
        }
        words.as_ptr().expose_provenance()
    })
}
