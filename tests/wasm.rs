//! The boundary, in a browser: the input buffer, UTF-16 offsets, options, results and refusals.

#![cfg(all(target_arch = "wasm32", feature = "wasm"))]

use anchorline::Unit;
use anchorline::wasm::{self, input::reserve, offsets::Offsets};
use js_sys::{Array, JSON};
use serde_json::{Value, json};
use std::ptr::{with_exposed_provenance, with_exposed_provenance_mut};
use wasm_bindgen::JsValue;
use wasm_bindgen_test::{wasm_bindgen_test, wasm_bindgen_test_configure};

wasm_bindgen_test_configure!(run_in_browser);

/// Fills the input buffer as the JavaScript runtime does.
fn load(texts: &[&str], has_stand_ins: bool) {
    let mut frame = u32::from(has_stand_ins).to_le_bytes().to_vec();
    let mut end = 4 * (texts.len() + 1);
    for text in texts {
        end += text.len();
        frame.extend(end.to_le_bytes());
    }
    frame.extend(texts.concat().bytes());
    // SAFETY: `reserve` returns the address of that many bytes.
    unsafe { with_exposed_provenance_mut::<u8>(reserve(frame.len())).copy_from(frame.as_ptr(), frame.len()) };
}

fn read_words(address: usize, head: usize, row: usize) -> Vec<u32> {
    let words = with_exposed_provenance::<u32>(address);
    // SAFETY: the first word counts the rows that follow the head.
    unsafe { std::slice::from_raw_parts(words, head + row * *words as usize) }.to_vec()
}

fn plain(value: impl Into<JsValue>) -> Value {
    serde_json::from_str(&String::from(JSON::stringify(&value.into()).unwrap())).unwrap()
}

fn start() {
    // The test runner's own hook reports a failed assertion, so it is put back.
    let hook = std::panic::take_hook();
    wasm::start();
    std::panic::set_hook(hook);
}

fn js(value: Value) -> JsValue {
    JSON::parse(&value.to_string()).unwrap()
}

fn diff(old: &str, new: &str, has_stand_ins: bool, options: Value) -> Result<Vec<u32>, Value> {
    load(&[old, new], has_stand_ins);
    let (typography, tolerance) = (options["ignoreTypography"] == true, options["numericTolerance"].as_f64());
    // SAFETY: the texts are loaded.
    let reply = unsafe { wasm::diff::diff(Unit::Word as u32, 0, false, false, false, typography, tolerance) };
    reply.map(|address| read_words(address, 2, 4)).map_err(plain)
}

#[wasm_bindgen_test]
fn offsets_agree_with_counting_characters() {
    for has_stand_ins in [false, true] {
        // Every length of padding puts each kind of character across a block's edge.
        for padding in 0..130 {
            let text = "a".repeat(padding) + &"é北🍎\u{df000}\u{df7ff}\u{df800}z".repeat(padding % 9);
            let offsets = Offsets::new(&text, has_stand_ins);
            let mut units = 0;
            for (byte, c) in text.char_indices().chain([(text.len(), ' ')]) {
                assert_eq!((offsets.to_utf16(byte), offsets.to_byte(units)), (units, byte), "{text:?}");
                units += if has_stand_ins && ('\u{df000}'..='\u{df7ff}').contains(&c) { 1 } else { c.len_utf16() };
            }
            assert_eq!(offsets.to_byte(units + 100), text.len());
        }
    }
    assert_eq!(Offsets::new("🍎a", false).to_byte(1), 4);
}

#[wasm_bindgen_test]
fn changes_are_in_utf16_units() {
    assert_eq!(diff("🍎 é one two", "🍎 é three two", false, json!({})), Ok(vec![1, 0, 5, 8, 5, 10]));
    assert_eq!(diff("\u{df000} one", "\u{df000} two", true, json!({})), Ok(vec![1, 0, 2, 5, 2, 5]));
    assert_eq!(diff("\u{df000} one", "\u{df000} two", false, json!({})), Ok(vec![1, 0, 3, 6, 3, 6]));
}

#[wasm_bindgen_test]
fn the_host_composes_accents() {
    start();
    assert_eq!(diff("le caf\u{e9}", "le cafe\u{301}", false, json!({ "ignoreTypography": true })), Ok(vec![0, 0]));
}

#[wasm_bindgen_test]
fn the_host_prints_the_tolerance() {
    start();
    for (tolerance, new, changes) in [(0.01, "27.36", 0), (0.009_999_999, "27.36", 1), (1e21, "99999", 0)] {
        assert_eq!(diff("27.35", new, false, json!({ "numericTolerance": tolerance })).unwrap()[0], changes);
    }
}

#[wasm_bindgen_test]
fn a_refusal_is_a_code_and_a_message() {
    start();
    let refusal = diff("a", "b", false, json!({ "numericTolerance": -1 })).unwrap_err();
    assert_eq!(refusal[0], "invalid-argument");
    assert!(refusal[1].as_str().unwrap().contains("numericTolerance"));
    assert_eq!(diff("a", "b", false, json!({})), Ok(vec![1, 0, 0, 1, 0, 1]));
}

#[wasm_bindgen_test]
fn lengths_keep_line_breaks_inside_items() {
    load(&["é\nb\nc", "c\né\nb"], false);
    // SAFETY: the texts are loaded.
    let address = unsafe { wasm::diff::anchor(Some(vec![3, 1]), None) };
    assert_eq!(read_words(address, 1, 2), [1, 1, 0]);
}

#[wasm_bindgen_test]
fn conflicts_are_in_utf16_units() {
    load(&["\u{feff}🍎\nred\n", "\u{feff}🍎\ngreen\n", "\u{feff}🍎\nblé\n"], false);
    let options = js(json!({ "unit": "line", "onConflict": "theirs" }));
    // SAFETY: the texts are loaded.
    let merge = plain(unsafe { wasm::merge::merge(&options) }.unwrap());
    assert_eq!(merge["text"], "\u{feff}🍎\nblé\n");
    let [short, long] = [8, 10].map(|end| json!({ "start": 4, "end": end }));
    assert_eq!(
        merge["conflicts"],
        json!([{ "base": short, "ours": long, "theirs": short, "merged": short, "group": 0 }])
    );
}

#[wasm_bindgen_test]
fn a_patch_round_trips() {
    load(&["one\ntwo", "one\n2\n"], false);
    // SAFETY: the texts are loaded.
    let patch = unsafe { wasm::diff::create_patch(Some(0), None, Some("n".into())) }.unwrap();
    assert_eq!(patch, "--- n\n+++ n\n@@ -2 +2 @@\n-two\n\\ No newline at end of file\n+2\n");
    load(&["one\ntwo", &patch], false);
    // SAFETY: the texts are loaded.
    assert_eq!(unsafe { wasm::diff::apply_patch() }.unwrap(), "one\n2\n");
}

/// The first `count` words of a reply, and its strings.
fn read_reply(reply: &Array, count: usize) -> (Vec<u32>, String) {
    let words = with_exposed_provenance::<u32>(reply.pop().as_f64().unwrap() as usize);
    // SAFETY: each caller asks for no more words than its reply has.
    (unsafe { std::slice::from_raw_parts(words, count) }.to_vec(), reply.pop().as_string().unwrap_or_default())
}

#[wasm_bindgen_test]
fn a_document_leaves_as_words_and_comes_back() {
    let text = "# 第三条 🍎";
    load(&[text], false);
    // SAFETY: the text is loaded.
    let (mut doc, strings) = read_reply(&unsafe { wasm::documents::parse(&JsValue::UNDEFINED) }.unwrap(), 12);
    // The label, and then the structure, which never comes back.
    assert_eq!((&doc[..], &strings[..]), (&[1, 1, 0, 8, 0, 4, 6, 0, 0, 0, 0, 0][..], "第三条\nAABAAB\n"));

    let compare = |doc: &[u32]| {
        load(&[text, text, "第三条\n第三条\n"], false);
        // SAFETY: the texts are loaded.
        unsafe { wasm::documents::compare(&[&[1], doc, &[1], doc].concat(), &Array::new(), &JsValue::UNDEFINED) }
    };
    assert_eq!(read_reply(&compare(&doc).unwrap(), 10).0, [1, 0, 0, 1, 0, 1, 0, 0, 0, 0]);
    // The block now ends between the halves of the apple.
    doc[3] = 7;
    assert_eq!(plain(compare(&doc).unwrap_err())[0], "invalid-argument");
}
