//! The WebAssembly exports that `js/` calls. This is not part of the Rust API.
//!
//! There are three modules, each made by a feature and each holding the one before: diff (`wasm-boundary`), core
//! (`wasm`) and Word (`wasm-docx`).
//!
//! | What crosses | How |
//! | --- | --- |
//! | A call's texts | JavaScript writes them into a buffer first: [`input`] |
//! | Options, results and refusals | serde: `values` |
//! | Lists that grow with the document | Rows of integers: `wire` |
//!
//! Every offset that leaves is in UTF-16 units.
//!
//! # Safety
//!
//! Each `unsafe` export needs the input buffer to hold its texts, as valid UTF-8.

#![allow(clippy::missing_safety_doc, reason = "all exports share the condition above")]

#[cfg(feature = "wasm")]
mod base_check;
pub mod diff;
#[cfg(feature = "wasm")]
pub mod documents;
#[cfg(feature = "wasm-docx")]
mod docx;
#[cfg(feature = "wasm")]
mod enums;
pub mod input;
#[cfg(all(feature = "wasm-docx", target_arch = "wasm32"))]
mod memory;
#[cfg(feature = "wasm")]
pub mod merge;
pub mod offsets;
mod output;
mod values;
#[cfg(feature = "wasm")]
mod wire;

use crate::text::set_composer;
use js_sys::JsString;
use std::panic::{PanicHookInfo, set_hook};
use wasm_bindgen::prelude::*;

/// Prepares a fresh instance and returns its memory.
#[wasm_bindgen]
pub fn start() -> JsValue {
    set_hook(Box::new(report_panic));
    set_composer(|text| JsString::from(text).normalize("NFC").into());
    wasm_bindgen::memory()
}

/// Logs the panic, then throws its message and place. Left alone it would end in a trap, which says only "unreachable".
fn report_panic(panic: &PanicHookInfo) {
    console_error_panic_hook::hook(panic);
    wasm_bindgen::throw_str(&panic.to_string())
}
