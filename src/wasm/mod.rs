//! The WebAssembly exports that `js/` calls. This is not part of the Rust API.
//!
//! There are three modules, each made by a feature and each holding the one before: diff (`wasm-boundary`), core
//! (`wasm`) and Word (`wasm-docx`).
//!
//! | What crosses | How |
//! | --- | --- |
//! | A call's texts | JavaScript writes them into a buffer first: [`input`] |
//! | Options and results | serde: `values`. The diff module does without: see [`diff`] |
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
#[cfg(feature = "wasm")]
mod decode;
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
mod refusal;
#[cfg(feature = "wasm")]
mod values;
mod variant;
#[cfg(feature = "wasm")]
mod wire;

use crate::text::{set_composer, set_float_printer};
use js_sys::JsString;
use std::panic::{PanicHookInfo, set_hook};
use wasm_bindgen::prelude::*;

/// Smaller than the standard allocator. The Word module has it behind one of its own.
#[cfg(target_arch = "wasm32")]
#[cfg_attr(not(feature = "wasm-docx"), global_allocator)]
static HEAP: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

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
    set_hook(Box::new(report_panic));
    set_composer(|text| JsString::from(text).normalize("NFC").into());
    set_float_printer(|value| JsValue::from(value).unchecked_into::<Float>().to_exponential());
    wasm_bindgen::memory()
}

/// Logs the panic, then throws its message and place. Left alone it would end in a trap, which says only "unreachable".
fn report_panic(panic: &PanicHookInfo) {
    console_error_panic_hook::hook(panic);
    wasm_bindgen::throw_str(&panic.to_string())
}
