//! Footnotes and endnotes, in the order of their references and with the numbers that Word gives them.

use super::flow::Call;
use crate::docx::numbering::format_number;
use crate::docx::styles::number;
use crate::docx::xml::Element;
use rustc_hash::FxHashMap;

pub(super) struct Kind {
    reference: &'static str,
    properties: &'static str,
    usual_format: &'static str,
}

pub(super) const FOOTNOTES: Kind =
    Kind { reference: "w:footnoteReference", properties: "w:footnotePr", usual_format: "decimal" };
pub(super) const ENDNOTES: Kind =
    Kind { reference: "w:endnoteReference", properties: "w:endnotePr", usual_format: "lowerRoman" };

pub(super) struct Note<'a> {
    /// None if the file lacks it.
    pub element: Option<&'a Element>,
    /// None if its author typed a mark for it.
    pub number: Option<String>,
}

pub(super) fn called<'a>(
    kind: &Kind,
    root: Option<&'a Element>,
    calls: &[Call],
    sections: &[&Element],
) -> Vec<Note<'a>> {
    let is_separator = |note: &&Element| note.attr("w:type").is_some_and(|kind| kind != "normal");
    let mut all: Vec<_> =
        root.into_iter().flat_map(Element::elements).filter(|note| !is_separator(note)).map(Some).collect();
    let mut by_id = FxHashMap::default();
    for (index, note) in all.iter().flatten().enumerate() {
        by_id.insert(note.attr("w:id").unwrap_or_default(), index);
    }
    let (mut notes, mut count, mut section, mut properties) = (Vec::new(), 0, None, None);
    for call in calls.iter().filter(|call| call.element.is(kind.reference)) {
        if section.replace(call.section) != Some(call.section) {
            properties = sections.get(call.section).and_then(|section| section.child(kind.properties));
            if properties.and_then(|own| own.child_val("w:numRestart")) == Some("eachSect") {
                count = 0;
            }
        }
        let element = match by_id.get(call.element.attr("w:id").unwrap_or_default()) {
            Some(&index) if all[index].is_none() => continue,
            found => found.and_then(|&index| all[index].take()),
        };
        let is_typed = matches!(call.element.attr("w:customMarkFollows"), Some("1" | "true" | "on"));
        let number = (!is_typed).then(|| {
            let start = properties.and_then(|own| number(own, "w:numStart")).unwrap_or(1);
            let format = properties.and_then(|own| own.child_val("w:numFmt")).unwrap_or(kind.usual_format);
            count += 1;
            format_number(start.saturating_add(count - 1), format, None)
        });
        notes.push(Note { element, number: number.filter(|number| !number.is_empty()) });
    }
    notes
}
