//! One list of changes, sent by serde and as rows. Of the package's long lists, only anchors have smaller items.

use serde::Serialize;
use wasm_bindgen::prelude::*;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Change {
    old_start: u32,
    old_end: u32,
    new_start: u32,
    new_end: u32,
}

fn changes(count: u32) -> impl Iterator<Item = Change> {
    (0..count).map(|at| Change { old_start: at, old_end: at + 1, new_start: at + 2, new_end: at + 3 })
}

#[wasm_bindgen(js_name = bySerde)]
pub fn by_serde(count: u32) -> Result<JsValue, serde_wasm_bindgen::Error> {
    serde_wasm_bindgen::to_value(&changes(count).collect::<Vec<_>>())
}

#[wasm_bindgen(js_name = asRows)]
pub fn as_rows(count: u32) -> Vec<u32> {
    changes(count).flat_map(|change| [change.old_start, change.old_end, change.new_start, change.new_end]).collect()
}
