//! The exports of the module for Word files. It cannot compare, so `js/docx/api.ts` makes a redline in steps:
//! it opens both files here, has the core compare their documents, and brings the comparison back.

use super::offsets::Offsets;
use super::output::{Reply, send};
use super::wire::{Reader, Writer};
use crate::compare::CompareOptions;
use crate::docx::{package::WordFile, read::Reading};
use crate::document::Doc;
use crate::error::{Error, Result};
use crate::text::Equivalence;
use js_sys::{Array, Uint8Array};
use std::cell::Cell;
use wasm_bindgen::prelude::*;

thread_local! {
    /// The old file, then the new. Boxed, because a reading knows the file's elements by their addresses.
    static OPEN: Cell<Vec<(Box<WordFile>, Reading)>> = const { Cell::new(Vec::new()) };
}

/// Returns the reply that holds the document, and its text.
#[wasm_bindgen]
pub fn read(bytes: Vec<u8>) -> Reply<Array> {
    Ok(send_doc(&parse(bytes)?.1.doc))
}

/// As `read`, but keeps the file for `redline`, and names it in any refusal.
#[wasm_bindgen]
pub fn open(name: &str, bytes: Vec<u8>) -> Reply<Array> {
    let (file, reading) = parse(bytes).map_err(|error| Error::new(error.code(), format!("{name}: {error}")))?;
    let reply = send_doc(&reading.doc);
    let mut files = OPEN.take();
    files.push((file, reading));
    OPEN.set(files);
    Ok(reply)
}

#[wasm_bindgen]
pub fn close() {
    OPEN.take();
}

fn parse(bytes: Vec<u8>) -> Result<(Box<WordFile>, Reading)> {
    let file = Box::new(WordFile::open(&bytes)?);
    let reading = crate::docx::read::read(&file)?;
    Ok((file, reading))
}

fn send_doc(doc: &Doc) -> Array {
    let mut writer = Writer::new(false);
    writer.doc(doc, &Offsets::new(&doc.text, false));
    Array::of2(&send(writer), &doc.text.as_str().into())
}
