//! Options coming in, and results going out as objects or as rows of words.

use crate::error::{Error, ErrorCode};
use crate::wasm::output::{Reply, WORDS};
use js_sys::Object;
use serde::{Serialize, de::DeserializeOwned};
use wasm_bindgen::JsValue;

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
