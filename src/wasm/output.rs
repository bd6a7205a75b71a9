//! Options coming in, and results and refusals going out.

use super::wire::Writer;
use crate::error::{Error, ErrorCode};
use js_sys::{Array, Object};
use serde::{Serialize, de::DeserializeOwned};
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

/// No object means the defaults, and costs nothing.
pub(super) fn from_js<T: DeserializeOwned + Default>(options: Option<Object>) -> Reply<T> {
    let Some(options) = options else { return Ok(T::default()) };
    serde_wasm_bindgen::from_value(options.into())
        .map_err(|error| Error::new(ErrorCode::InvalidArgument, format!("options: {error}")).into())
}

pub(super) fn to_js(result: &impl Serialize) -> Reply<JsValue> {
    let serializer = serde_wasm_bindgen::Serializer::new().serialize_missing_as_null(true);
    Ok(result.serialize(&serializer).expect("results are plain data"))
}

/// Lays out a head and rows as 32-bit words, for JavaScript to read in place before its next call.
/// Returns their address.
pub(super) fn write_words<const HEAD: usize, const ROW: usize>(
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

/// Keeps the words for JavaScript to read in place before its next call. Returns their address, and the strings.
pub(super) fn send(writer: Writer) -> Array {
    let address = writer.words.as_ptr().expose_provenance();
    WORDS.set(writer.words);
    Array::of2(&address.into(), &writer.strings.into())
}
