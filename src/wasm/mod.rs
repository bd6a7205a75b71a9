//! The WebAssembly exports that `js/` calls. This is not part of the Rust API.
//!
//! There are two modules, each made by its own feature: the core (`wasm`) and the one for Word files (`wasm-docx`).
//! Every offset that leaves either is in UTF-16 units.

#[cfg(feature = "wasm-docx")]
mod docx;
#[cfg(all(feature = "wasm-docx", target_arch = "wasm32"))]
mod memory;
pub mod offsets;
mod output;
#[cfg(feature = "wasm")]
mod texts;
mod wire;

#[cfg(feature = "wasm")]
pub use texts::*;

use crate::text::{set_composer, set_float_printer};
use js_sys::JsString;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    type Float;

    /// js-sys has only the form that takes a count of digits.
    #[wasm_bindgen(method, js_name = toExponential)]
    fn to_exponential(this: &Float) -> String;
}

/// Prepares a fresh instance and returns its memory.
#[wasm_bindgen]
pub fn start() -> JsValue {
    set_composer(|text| JsString::from(text).normalize("NFC").into());
    set_float_printer(|value| JsValue::from(value).unchecked_into::<Float>().to_exponential());
    wasm_bindgen::memory()
}
