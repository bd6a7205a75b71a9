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

use crate::text::set_composer;
use js_sys::JsString;
use wasm_bindgen::prelude::*;

/// Prepares a fresh instance and returns its memory.
#[wasm_bindgen]
pub fn start() -> JsValue {
    console_error_panic_hook::set_once();
    set_composer(|text| JsString::from(text).normalize("NFC").into());
    wasm_bindgen::memory()
}
