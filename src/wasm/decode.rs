//! The exports that `js/calls/decode.ts` needs before and after it turns bytes into text.

use super::refusal::Reply;
use super::values::to_js;
use crate::text::{self, Charset, Detection};
use serde::Serialize;
use wasm_bindgen::prelude::*;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PlainDetection {
    /// As `TextDecoder` knows it.
    label: &'static str,
    is_damaged: bool,
    warning: Option<&'static str>,
}

#[wasm_bindgen(js_name = detectEncoding)]
pub fn detect_encoding(bytes: &[u8]) -> JsValue {
    let Detection { charset, warning } = text::detect(bytes);
    let is_damaged = warning.is_some() && !charset.accepts(bytes);
    let label = match charset {
        Charset::Utf8 => "utf-8",
        Charset::Utf16Le => "utf-16le",
        Charset::Utf16Be => "utf-16be",
        Charset::Windows1252 => "windows-1252",
    };
    to_js(&PlainDetection { label, is_damaged, warning })
}

/// Takes the start of a file, and the start of its text.
#[wasm_bindgen(js_name = checkIsText)]
pub fn check_is_text(bytes: &[u8], text: &str) -> Reply<()> {
    Ok(text::check_is_text(bytes, text)?)
}
