//! The exports that only the Word module has.

use super::documents::compare_options;
use super::offsets::Offsets;
use super::refusal::Reply;
use super::values::to_js;
use super::wire::Writer;
use crate::document::Inline;
use crate::docx::RedlineOptions;
use js_sys::{Array, Uint8Array};
use wasm_bindgen::prelude::*;

/// Returns the document's text, and a reply with the rest of it.
#[wasm_bindgen(js_name = readDocx)]
pub fn read_docx(bytes: &[u8]) -> Reply<Array> {
    let doc = crate::read_docx(bytes)?;
    let mut writer = Writer::new(false);
    writer.doc(&doc, &Inline::default(), &Offsets::new(&doc.text, false));
    Ok(Array::of2(&doc.text.into(), &writer.send()))
}

/// Returns the file and the warnings. The date is always given, because wasm has no clock.
#[wasm_bindgen(js_name = redlineDocx)]
pub fn redline_docx(old: &[u8], new: &[u8], options: &JsValue, author: Option<String>, date: String) -> Reply<Array> {
    let options = RedlineOptions { compare: compare_options(options)?, author, date: Some(date) };
    let redline = crate::redline_docx(old, new, &options)?;
    Ok(Array::of2(&Uint8Array::from(&redline.bytes[..]), &to_js(&redline.warnings)))
}
