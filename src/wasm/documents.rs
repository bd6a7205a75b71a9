//! The exports that read and compare documents. Each reply is laid out as `wire` describes.

use super::input::{Text, with_texts};
use super::refusal::Reply;
use super::values::{from_js, to_js};
use super::wire::{Reader, Writer, write_change_set};
use crate::changes::ChangeSet;
use crate::compare::CompareOptions;
use crate::document::{self, Doc, Format, Inline, LineReading, ParseOptions, Parsed, read_pair};
use crate::error::Result;
use js_sys::Array;
use wasm_bindgen::prelude::*;

/// Texts: the document's. Replies with the document.
#[wasm_bindgen]
pub unsafe fn parse(options: &JsValue) -> Reply<Array> {
    let options = from_js(options)?;
    let work = |[text]: [Text; 1]| {
        let mut writer = Writer::new(text.has_stand_ins);
        let (doc, inline) = document::read(text.content, &options)?;
        writer.doc(&doc, &inline, &text.offsets());
        Ok(writer.send())
    };
    // SAFETY: the caller has written the texts.
    unsafe { with_texts(work) }
}

/// Texts: the document's, then the strings that go with `words`, which hold the rest of it. Replies with its structure.
#[wasm_bindgen]
pub unsafe fn structure(words: &[u32], values: &Array) -> Reply<Array> {
    let work = |[text, strings]: [Text; 2]| {
        let offsets = text.offsets();
        let doc = Reader::new(words, values, strings).doc("doc", text.content, &offsets)?;
        doc.check()?;
        let mut writer = Writer::new(text.has_stand_ins);
        writer.structure(&doc, &Inline::default(), &offsets);
        Ok(writer.send())
    };
    // SAFETY: the caller has written the texts.
    unsafe { with_texts(work) }
}

/// Texts: one line.
#[wasm_bindgen]
pub unsafe fn wording() -> Reply<JsValue> {
    // SAFETY: the caller has written the text.
    unsafe { with_texts(|[line]: [Text; 1]| Ok(to_js(&LineReading::of(line.content)))) }
}

/// Texts: old, new, then the strings that go with `words`. Those hold, for each side, whether it comes as a document,
/// and if so the document. Replies with each document that had to be parsed, the comparison, and its change set.
#[wasm_bindgen]
pub unsafe fn compare(words: &[u32], values: &Array, options: &JsValue) -> Reply<Array> {
    let (parse_options, options) = (from_js(options)?, compare_options(options)?);
    let work = |[old, new, strings]: [Text; 3]| {
        let (old_offsets, new_offsets) = (old.offsets(), new.offsets());
        let mut reader = Reader::new(words, values, strings);
        let given_old = reader.flag().then(|| reader.doc("oldDoc", old.content, &old_offsets)).transpose()?;
        let given_new = reader.flag().then(|| reader.doc("newDoc", new.content, &new_offsets)).transpose()?;
        let (is_old_parsed, is_new_parsed) = (given_old.is_none(), given_new.is_none());
        let given = |doc| (doc, Inline::default());
        let ((old_doc, old_inline), (new_doc, new_inline)) = match (given_old, given_new) {
            (Some(old_doc), Some(new_doc)) => (given(old_doc), given(new_doc)),
            (Some(old_doc), None) => {
                let new = parse_beside(new.content, &old_doc, &parse_options)?;
                (given(old_doc), new)
            }
            (None, Some(new_doc)) => (parse_beside(old.content, &new_doc, &parse_options)?, given(new_doc)),
            (None, None) => read_pair(old.content, new.content, &parse_options)?,
        };
        let (comparison, set) = ChangeSet::between([&old_doc, &new_doc], &options)?;

        let mut writer = Writer::new(old.has_stand_ins);
        if is_old_parsed {
            writer.doc(&old_doc, &old_inline, &old_offsets);
        }
        if is_new_parsed {
            writer.doc(&new_doc, &new_inline, &new_offsets);
        }
        writer.comparison(&comparison, &old_offsets, &new_offsets);
        write_change_set(&mut writer, &set, [&old_doc, &new_doc], [&old_offsets, &new_offsets]);
        Ok(writer.send())
    };
    // SAFETY: the caller has written the texts.
    unsafe { with_texts(work) }
}

/// Texts: as for `compare`. `words` hold two documents and a comparison of them. Replies with its change set.
#[wasm_bindgen(js_name = changeSet)]
pub unsafe fn change_set(words: &[u32], values: &Array) -> Reply<Array> {
    let work = |[old, new, strings]: [Text; 3]| {
        let (old_offsets, new_offsets) = (old.offsets(), new.offsets());
        let mut reader = Reader::new(words, values, strings);
        let old_doc = reader.doc("comparison.old", old.content, &old_offsets)?;
        let new_doc = reader.doc("comparison.new", new.content, &new_offsets)?;
        let comparison = reader.comparison(&old_offsets, &new_offsets);
        let set = ChangeSet::rebuilt([&old_doc, &new_doc], &comparison)?;

        let mut writer = Writer::new(old.has_stand_ins);
        write_change_set(&mut writer, &set, [&old_doc, &new_doc], [&old_offsets, &new_offsets]);
        Ok(writer.send())
    };
    // SAFETY: the caller has written the texts.
    unsafe { with_texts(work) }
}

pub(super) fn compare_options(options: &JsValue) -> Result<CompareOptions> {
    Ok(CompareOptions { equivalence: from_js(options)?, ..from_js(options)? })
}

/// A text that shows no Markdown of its own may still be a version of a Markdown document.
fn parse_beside(text: &str, other: &Doc, options: &ParseOptions) -> Result<Parsed> {
    let reading = document::read(text, options)?;
    if reading.0.format == Format::Text && other.format == Format::Markdown {
        return Ok(read_pair(text, &other.text, options)?.0);
    }
    Ok(reading)
}
