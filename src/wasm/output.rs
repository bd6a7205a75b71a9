//! Results and refusals going out.

use super::wire::Writer;
use crate::error::Error;
use js_sys::Array;
use std::cell::RefCell;
use wasm_bindgen::JsValue;

thread_local! {
    static WORDS: RefCell<Vec<u32>> = const { RefCell::new(Vec::new()) };
}

pub type Reply<T> = Result<T, Refusal>;

/// Thrown as `[code, message]`, which no trap or host exception can be mistaken for.
#[derive(Debug)]
pub struct Refusal(Error);

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self(error)
    }
}

impl From<Refusal> for JsValue {
    fn from(Refusal(error): Refusal) -> Self {
        Array::of2(&error.code().as_str().into(), &error.to_string().into()).into()
    }
}

/// Keeps the words for JavaScript to read in place before its next call. Returns their address, the strings,
/// and how many words there are.
pub(super) fn send(writer: Writer) -> Array {
    let (address, count) = (writer.words.as_ptr().expose_provenance(), writer.words.len());
    WORDS.set(writer.words);
    Array::of3(&address.into(), &writer.strings.into(), &count.into())
}

/// Lays out a head and rows as words, in the room that the last reply had. Returns their address.
#[cfg(feature = "wasm")]
pub(super) fn send_rows<const HEAD: usize, const ROW: usize>(
    head: [usize; HEAD],
    rows: impl ExactSizeIterator<Item = [usize; ROW]>,
) -> usize {
    WORDS.with_borrow_mut(|words| {
        words.clear();
        words.reserve_exact(HEAD + ROW * rows.len());
        words.extend(head.map(|word| word as u32));
        for row in rows {
            words.extend(row.map(|word| word as u32));
        }
        words.as_ptr().expose_provenance()
    })
}
