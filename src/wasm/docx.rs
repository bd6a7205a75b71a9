//! The exports that only the Word module has. A date is always given, because wasm has no clock.

use super::documents::compare_options;
use super::input::{Text, with_texts};
use super::offsets::Offsets;
use super::refusal::Reply;
use super::values::{from_js, to_js};
use super::wire::{Reader, Writer};
use crate::document::Inline;
use crate::docx::{
    EditOptions, MergeDocxOptions, ReadOptions, Redline, RedlineOptions, Revised, Selection, each_picture,
    merge_with_base_text,
};
use crate::lists::Gather;
use crate::span::Span;
use js_sys::{Array, Uint8Array};
use wasm_bindgen::prelude::*;

/// Returns the document's text, its tracked changes, its comments, and a reply with the rest of it.
#[wasm_bindgen(js_name = readDocx)]
pub fn read_docx(bytes: &[u8], reject_tracked: bool) -> Reply<Array> {
    let mut doc = crate::read_docx_with(bytes, &ReadOptions { reject_tracked })?;
    let (mut writer, offsets) = (Writer::new(false), Offsets::new(&doc.text, false));
    writer.doc(&doc, &Inline::default(), &offsets);
    let spans =
        doc.tracked_changes.iter_mut().map(|own| &mut own.span).chain(doc.comments.iter_mut().map(|own| &mut own.span));
    spans.for_each(|span| *span = offsets.span(*span));
    Ok(Array::of4(&doc.text.as_str().into(), &to_js(&doc.tracked_changes), &to_js(&doc.comments), &writer.send()))
}

/// Returns each picture as the value of its marks and its bytes.
#[wasm_bindgen]
pub fn pictures(bytes: &[u8]) -> Reply<Array> {
    let all = Array::new();
    each_picture(bytes, &mut |value, picture| {
        _ = all.push(&Array::of2(&value.into(), &Uint8Array::from(&picture[..])))
    })?;
    Ok(all)
}

/// Like the next two, it returns the file and the warnings.
#[wasm_bindgen(js_name = redlineDocx)]
#[expect(clippy::too_many_arguments, reason = "reading them as one object would cost the module kilobytes")]
pub fn redline_docx(
    old: &[u8],
    new: &[u8],
    options: &JsValue,
    author: Option<String>,
    date: String,
    utc_offset: i32,
    keep_tracked: bool,
    accepted: Vec<usize>,
    rejected: Vec<usize>,
) -> Reply<Array> {
    let (compare, date) = (compare_options(options)?, Some(date));
    Ok(reply(&crate::redline_docx(
        old,
        new,
        &RedlineOptions { compare, author, date, utc_offset, keep_tracked, accepted, rejected },
    )?))
}

/// Each list of ids is left out for all.
#[wasm_bindgen(js_name = reviewDocx)]
pub fn review_docx(bytes: &[u8], accept: &JsValue, reject: &JsValue) -> Reply<Array> {
    let ids: [Vec<String>; 2] = [from_js(accept)?, from_js(reject)?];
    let selection = |given: &JsValue, ids| if given.is_undefined() { Selection::All } else { Selection::Ids(ids) };
    Ok(reply(&crate::review_docx(bytes, selection(accept, &ids[0]), selection(reject, &ids[1]))?))
}

/// Texts: the revised one, then the strings that go with `words`. Those hold whether it comes as a document, and if so the
/// document. `spans` has the two ends of each comment.
#[wasm_bindgen(js_name = editDocx)]
#[expect(clippy::too_many_arguments, reason = "as above")]
pub unsafe fn edit_docx(
    bytes: &[u8],
    words: &[u32],
    values: &Array,
    options: &JsValue,
    author: Option<String>,
    date: String,
    utc_offset: i32,
    spans: &[usize],
    comments: &JsValue,
) -> Reply<Array> {
    let (compare, parse, comments): (_, _, Vec<String>) =
        (compare_options(options)?, from_js(options)?, from_js(comments)?);
    let work = |[text, strings]: [Text; 2]| {
        let (offsets, mut reader) = (text.offsets(), Reader::new(words, values, strings));
        let doc = reader.flag().then(|| reader.doc("revised", text.content, &offsets)).transpose()?;
        let spans = spans.chunks_exact(2).map(|ends| Span::new(offsets.to_byte(ends[0]), offsets.to_byte(ends[1])));
        let options = EditOptions {
            compare,
            parse,
            author,
            date: Some(date),
            utc_offset,
            comments: spans.zip(comments).gather(),
        };
        Ok(reply(&crate::edit_docx(bytes, doc.as_ref().map_or(Revised::Text(text.content), Revised::Doc), &options)?))
    };
    // SAFETY: the caller has written the texts.
    unsafe { with_texts(work) }
}

/// `choices` are negative where there is none. Returns the file, the warnings and the conflicts.
#[wasm_bindgen(js_name = mergeDocx)]
pub fn merge_docx(
    base: &[u8],
    files: &Array,
    authors: &JsValue,
    date: String,
    utc_offset: i32,
    choices: &[i32],
) -> Reply<Array> {
    let (files, authors): (_, Vec<String>) =
        (files.iter().map(|file| Uint8Array::from(file).to_vec()).gather(), from_js(authors)?);
    let versions = files.iter().zip(&authors).map(|(file, author)| (&file[..], author.as_str())).gather();
    let choices = choices.iter().map(|&choice| usize::try_from(choice).ok()).gather();
    let options = MergeDocxOptions { date: Some(date), utc_offset, choices };
    let (mut merge, base_text) = merge_with_base_text(base, &versions, &options)?;
    let offsets = Offsets::new(&base_text, false);
    merge.conflicts.iter_mut().for_each(|conflict| conflict.base = offsets.span(conflict.base));
    let reply = reply(&merge.redline);
    reply.push(&to_js(&merge.conflicts));
    Ok(reply)
}

fn reply(redline: &Redline) -> Array {
    Array::of2(&Uint8Array::from(&redline.bytes[..]), &to_js(&redline.warnings))
}
