//! The exports that `js/calls/decode.ts` needs.

use super::refusal::Reply;
use crate::text::{self, Decoded};
use js_sys::Array;
use wasm_bindgen::prelude::*;

/// Replies with the members of [`Decoded`], in order.
#[wasm_bindgen]
pub fn decode(bytes: &[u8]) -> Reply<Array> {
    let Decoded { text, encoding, has_byte_order_mark, warning } = Decoded::new(bytes)?;
    Ok(Array::of4(&text.into(), &encoding.into(), &has_byte_order_mark.into(), &warning.into()))
}

/// For bytes that the host has decoded. Takes their start, and the start of their text.
#[wasm_bindgen(js_name = checkIsText)]
pub fn check_is_text(bytes: &[u8], text: &str) -> Reply<()> {
    text::check_signature(bytes)?;
    Ok(text::check_controls(text)?)
}
