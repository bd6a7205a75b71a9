//! The exports that read and compare documents. Each reply is laid out as [`crate::wasm::wire`] describes.

use super::input::{Text, with_texts};
use super::options::{PARSE_FORMATS, equivalence};
use crate::compare::CompareOptions;
use crate::document::{self, Doc, Format, ParseOptions, parse_pair};
use crate::error::Result;
use crate::wasm::output::{Reply, send};
use crate::wasm::wire::{Reader, Writer};
use js_sys::Array;
use wasm_bindgen::prelude::*;

/// Returns the text, and the warning if its encoding was a guess.
#[wasm_bindgen]
pub fn decode(bytes: &[u8]) -> Reply<Array> {
    let (text, warning) = crate::text::decode(bytes)?;
    Ok(Array::of2(&text.into(), &warning.into()))
}

/// Texts: the document's. Replies with the document.
#[wasm_bindgen]
pub unsafe fn parse(format: usize) -> Reply<Array> {
    let options = ParseOptions { format: PARSE_FORMATS[format] };
    let work = |[text]: [Text; 1]| {
        let mut writer = Writer::new(text.has_stand_ins);
        writer.doc(&document::parse(text.content, &options)?, &text.offsets());
        Ok(send(writer))
    };
    // SAFETY: the caller has written the texts.
    unsafe { with_texts(work) }
}

/// Texts: old, new, then the strings of each side that comes as the words of a document.
/// Replies with each document that had to be parsed, and then the comparison.
#[wasm_bindgen]
pub unsafe fn compare(
    old_words: Option<Vec<u32>>,
    new_words: Option<Vec<u32>>,
    format: usize,
    detect_moves: bool,
    ignored: u32,
    tolerance: Option<f64>,
) -> Reply<Array> {
    let parse_options = ParseOptions { format: PARSE_FORMATS[format] };
    let options = CompareOptions { detect_moves, equivalence: equivalence(ignored, tolerance) };
    let work = |[old, new, old_strings, new_strings]: [Text; 4]| {
        let given_old = old_words.as_deref().map(|words| read_doc("oldDoc", words, old, old_strings)).transpose()?;
        let given_new = new_words.as_deref().map(|words| read_doc("newDoc", words, new, new_strings)).transpose()?;
        let (old_doc, new_doc) = match (given_old, given_new) {
            (Some(old_doc), Some(new_doc)) => (old_doc, new_doc),
            (Some(old_doc), None) => {
                let new_doc = parse_beside(new.content, &old_doc, &parse_options)?;
                (old_doc, new_doc)
            }
            (None, Some(new_doc)) => (parse_beside(old.content, &new_doc, &parse_options)?, new_doc),
            (None, None) => parse_pair(old.content, new.content, &parse_options)?,
        };
        let comparison = crate::compare::compare(&old_doc, &new_doc, &options)?;

        let mut writer = Writer::new(old.has_stand_ins);
        let (old, new) = (old.offsets(), new.offsets());
        if old_words.is_none() {
            writer.doc(&old_doc, &old);
        }
        if new_words.is_none() {
            writer.doc(&new_doc, &new);
        }
        writer.comparison(&comparison, &old, &new);
        Ok(send(writer))
    };
    // SAFETY: the caller has written the texts.
    unsafe { with_texts(work) }
}

/// Reads a caller's document. JavaScript has checked its types, but not where its offsets fall.
fn read_doc(name: &str, words: &[u32], text: Text, strings: Text) -> Result<Doc> {
    Reader::new(words, strings.content, strings.has_stand_ins).doc(name, text.content, &text.offsets())
}

/// A text that shows no Markdown of its own may still be a version of a Markdown document.
fn parse_beside(text: &str, other: &Doc, options: &ParseOptions) -> Result<Doc> {
    let doc = document::parse(text, options)?;
    if doc.format == Format::Text && other.format == Format::Markdown {
        return Ok(parse_pair(text, &other.text, options)?.0);
    }
    Ok(doc)
}
