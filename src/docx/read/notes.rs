//! Footnotes and endnotes, in the order of their references and with the numbers that Word gives them.

use super::survey::Call;
use crate::docx::elements::{id, is_true};
use crate::docx::numbering::format_number;
use crate::docx::styles::number;
use crate::docx::walk::Container;
use crate::docx::xml::Element;
use rustc_hash::FxHashMap;

pub(super) struct NoteKind {
    reference: &'static str,
    properties: &'static str,
    usual_format: &'static str,
}

pub(super) const FOOTNOTES: NoteKind =
    NoteKind { reference: "w:footnoteReference", properties: "w:footnotePr", usual_format: "decimal" };
pub(super) const ENDNOTES: NoteKind =
    NoteKind { reference: "w:endnoteReference", properties: "w:endnotePr", usual_format: "lowerRoman" };

pub(super) struct Note {
    /// Its index among the file's notes of its kind. None if the file lacks it.
    pub index: Option<usize>,
    /// None if its author typed a mark for it.
    pub number: Option<String>,
}

pub(super) fn called(kind: &NoteKind, all: &[Container], calls: &[Call], sections: &[&Element]) -> Vec<Note> {
    let mut is_called = vec![false; all.len()];
    let mut by_id = FxHashMap::default();
    for (index, note) in all.iter().enumerate() {
        by_id.insert(id(note.element), index);
    }
    let (mut notes, mut count, mut section, mut properties) = (Vec::new(), 0, None, None);
    for call in calls.iter().filter(|call| call.element.is(kind.reference)) {
        if section.replace(call.section) != Some(call.section) {
            properties = sections.get(call.section).and_then(|section| section.child(kind.properties));
            if properties.and_then(|own| own.child_val("w:numRestart")) == Some("eachSect") {
                count = 0;
            }
        }
        let index = by_id.get(id(call.element)).copied();
        if index.is_some_and(|index| std::mem::replace(&mut is_called[index], true)) {
            continue;
        }
        let is_typed = is_true(call.element.attr("w:customMarkFollows"));
        let number = (!is_typed).then(|| {
            let start = properties.and_then(|own| number(own, "w:numStart")).unwrap_or(1);
            let format = properties.and_then(|own| own.child_val("w:numFmt")).unwrap_or(kind.usual_format);
            count += 1;
            format_number(start.saturating_add(count - 1), format, None)
        });
        notes.push(Note { index, number: number.filter(|number| !number.is_empty()) });
    }
    notes
}
