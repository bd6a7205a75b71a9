//! The exports of the module for Word files. To stay small it can neither compare nor diff, so `js/docx/api.ts` makes a
//! redline in steps: it opens both files here, has the core compare their documents, and brings the comparison back,
//! together with a way to call the core's diff.

use super::offsets::Offsets;
use super::output::{Reply, send};
use super::wire::{Reader, Writer};
use crate::document::Doc;
use crate::docx::redline::{Alignment, WordDiff, write};
use crate::docx::{package::WordFile, read::Reading};
use crate::error::{Error, Result};
use crate::span::{Change, Span};
use js_sys::{Array, Uint8Array};
use std::cell::Cell;
use wasm_bindgen::prelude::*;

thread_local! {
    /// The old file, then the new. Boxed, because a reading knows the file's elements by their addresses.
    static OPEN: Cell<Vec<(Box<WordFile>, Reading)>> = const { Cell::new(Vec::new()) };
}

#[wasm_bindgen]
extern "C" {
    pub type CoreDiff;

    #[wasm_bindgen(method, js_name = forgives)]
    fn ignores_anything(this: &CoreDiff) -> bool;

    /// Old start, old end, new start and new end for each change.
    #[wasm_bindgen(method, js_name = changes)]
    fn words(this: &CoreDiff, old: &str, new: &str, forgives: bool) -> Vec<u32>;
}

impl WordDiff for CoreDiff {
    fn forgives(&self) -> bool {
        self.ignores_anything()
    }

    fn changes(&mut self, old: &str, new: &str, forgives: bool) -> Vec<Change> {
        let words = self.words(old, new, forgives);
        let [old, new] = [old, new].map(|text| Offsets::new(text, false));
        let span = |text: &Offsets, start, end| Span::new(text.to_byte(start as usize), text.to_byte(end as usize));
        words
            .as_chunks()
            .0
            .iter()
            .map(|&[a, b, c, d]| Change { old: span(&old, a, b), new: span(&new, c, d) })
            .collect()
    }
}

/// Returns the reply that holds the document, and its text.
#[wasm_bindgen]
pub fn read(bytes: Vec<u8>) -> Reply<Array> {
    Ok(send_doc(&parse(bytes, None)?.1.doc))
}

/// As `read`, but keeps the file for `redline`, and names it in any refusal. A refusal closes both files.
#[wasm_bindgen]
pub fn open(name: &str, bytes: Vec<u8>) -> Reply<Array> {
    let mut files = OPEN.take();
    let other = files.first().map(|(file, _)| &**file);
    let (file, reading) = parse(bytes, other).map_err(|error| Error::new(error.code(), format!("{name}: {error}")))?;
    let reply = send_doc(&reading.doc);
    files.push((file, reading));
    OPEN.set(files);
    Ok(reply)
}

/// Takes the core's comparison of the two open files, and closes them. Returns the bytes, then each warning.
#[wasm_bindgen]
pub fn redline(words: &[u32], strings: &str, mut diff: CoreDiff, author: Option<String>, date: &str) -> Reply<Array> {
    let [(old_file, old), (new_file, new)] = &OPEN.take()[..] else { panic!("two files are open") };
    let [old_offsets, new_offsets] = [old, new].map(|reading| Offsets::new(&reading.doc.text, false));
    let alignment = Alignment::from(&Reader::new(words, strings, false).comparison(&old_offsets, &new_offsets));
    let written = write([old_file, new_file], [old, new], &alignment, &mut diff, author.as_deref(), Some(date))?;

    let reply = Array::of1(&Uint8Array::from(&written.bytes[..]));
    for warning in written.warnings {
        reply.push(&warning.into());
    }
    Ok(reply)
}

fn parse(bytes: Vec<u8>, other: Option<&WordFile>) -> Result<(Box<WordFile>, Reading)> {
    let file = Box::new(WordFile::open_beside(&bytes, other)?);
    let reading = crate::docx::read::read(&file)?;
    Ok((file, reading))
}

fn send_doc(doc: &Doc) -> Array {
    let mut writer = Writer::new(false);
    writer.doc(doc, &Offsets::new(&doc.text, false));
    Array::of2(&send(writer), &doc.text.as_str().into())
}
