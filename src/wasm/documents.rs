//! The exports that read and compare documents. Each reply is laid out as `wire` describes.

use super::input::{Text, with_texts};
use super::refusal::Reply;
use super::values::from_js;
use super::wire::{Reader, Writer, write_change_set};
use crate::changes::ChangeSet;
use crate::compare::CompareOptions;
use crate::document::{self, Doc, Format, ParseOptions, parse_pair};
use crate::error::Result;
use js_sys::Array;
use wasm_bindgen::prelude::*;

/// Texts: the document's. Replies with the document.
#[wasm_bindgen]
pub unsafe fn parse(options: &JsValue) -> Reply<Array> {
    let options = from_js(options)?;
    let work = |[text]: [Text; 1]| {
        let mut writer = Writer::new(text.has_stand_ins);
        writer.doc(&document::parse(text.content, &options)?, &text.offsets());
        Ok(writer.send())
    };
    // SAFETY: the caller has written the texts.
    unsafe { with_texts(work) }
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
        if is_old_parsed {
            writer.doc(&old_doc, &old_offsets);
        }
        if is_new_parsed {
            writer.doc(&new_doc, &new_offsets);
        }
        writer.comparison(&comparison, &old_offsets, &new_offsets);
        write_change_set(&mut writer, &ChangeSet::new([&old_doc, &new_doc], &comparison), [&old_offsets, &new_offsets]);
        Ok(writer.send())
    };
    // SAFETY: the caller has written the texts.
    unsafe { with_texts(work) }
}

/// Texts: as for `compare`. `words` hold two documents and a comparison of them. Replies with its change set.
#[wasm_bindgen]
pub unsafe fn change_set(words: &[u32], values: &Array) -> Reply<Array> {
    let work = |[old, new, strings]: [Text; 3]| {
        let (old_offsets, new_offsets) = (old.offsets(), new.offsets());
        let mut reader = Reader::new(words, values, strings);
        let old_doc = reader.doc("comparison.old", old.content, &old_offsets)?;
        let new_doc = reader.doc("comparison.new", new.content, &new_offsets)?;
        let comparison = reader.comparison(&old_offsets, &new_offsets);
        comparison.check([&old_doc, &new_doc])?;

        let mut writer = Writer::new(old.has_stand_ins);
        write_change_set(&mut writer, &ChangeSet::new([&old_doc, &new_doc], &comparison), [&old_offsets, &new_offsets]);
        Ok(writer.send())
    };
    // SAFETY: the caller has written the texts.
    unsafe { with_texts(work) }
}

pub(super) fn compare_options(options: &JsValue) -> Result<CompareOptions> {
    Ok(CompareOptions { equivalence: from_js(options)?, ..from_js(options)? })
}

/// A text that shows no Markdown of its own may still be a version of a Markdown document.
fn parse_beside(text: &str, other: &Doc, options: &ParseOptions) -> Result<Doc> {
    let doc = document::parse(text, options)?;
    if doc.format == Format::Text && other.format == Format::Markdown {
        return Ok(parse_pair(text, &other.text, options)?.0);
    }
    Ok(doc)
}
