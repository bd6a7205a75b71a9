//! Reads a result again, to warn if it is not what it should be.

use super::wording::Wording;
use crate::changes::{NOTE_NUMBER, masked};
use crate::document::Doc;
use crate::docx::quote::warning_at;
use crate::lists::Gather;
use crate::sort::Order;
use crate::span::Slice;

/// None if `doc` has the lines of `wanted`. Word orders the notes, so only the order of the body counts.
pub(super) fn warning(doc: &Doc, wanted: &Wording, fault: &str) -> Option<String> {
    let texts = [masked(doc).text, wanted.plain()];
    let in_body = lines(texts[1].slice(..wanted.notes().start)).len();
    let [has, wanted] = texts.each_ref().map(|text| {
        let mut all = lines(text);
        all.get_mut(in_body..).unwrap_or_default().order_by(|&line| line);
        all
    });
    let same = has.iter().zip(&wanted).take_while(|(a, b)| a == b).count();
    Some(warning_at(fault, wanted.get(same).or(has.get(same))?))
}

fn lines(text: &str) -> Vec<&str> {
    text.lines().map(|line| line.trim_start_matches(NOTE_NUMBER).trim()).filter(|line| !line.is_empty()).gather()
}
