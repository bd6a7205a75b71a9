//! What some of Word's elements are, for every layer that meets them.

use super::xml::Element;

/// Stands for a picture, another object or a note's reference.
pub const OBJECT: char = '\u{fffc}';

/// The character that a tab, a break or a special hyphen is.
pub fn character(element: &Element) -> Option<&'static str> {
    match element.name() {
        "w:tab" | "w:ptab" => Some("\t"),
        "w:br" | "w:cr" => Some("\n"),
        "w:noBreakHyphen" => Some("\u{2011}"),
        "w:softHyphen" => Some("\u{ad}"),
        _ => None,
    }
}

/// Whether an element describes its parent, rather than being some of its content.
pub fn is_properties(element: &Element) -> bool {
    element.name().ends_with("Pr") || matches!(element.name(), "w:fldData" | "w:tblGrid" | "w:tblPrEx")
}

pub fn is_note_reference(element: &Element) -> bool {
    matches!(element.name(), "w:footnoteReference" | "w:endnoteReference")
}

/// Whether a child of a part of notes is the line above them, and no note.
pub fn is_separator(note: &Element) -> bool {
    note.attr("w:type").is_some_and(|kind| kind != "normal")
}

/// One end of a comment's range, or its reference.
pub fn is_comment_anchor(element: &Element) -> bool {
    matches!(element.name(), "w:commentRangeStart" | "w:commentRangeEnd" | "w:commentReference")
}

/// The `w:sectPr` of a paragraph whose mark ends a section.
pub fn section_ended_by(paragraph: &Element) -> Option<&Element> {
    paragraph.child("w:pPr")?.child("w:sectPr")
}

/// For an attribute that is off unless it says otherwise, such as `w:default="1"`.
pub fn is_true(value: Option<&str>) -> bool {
    matches!(value, Some("1" | "true" | "on"))
}

/// For a property that is on unless it says otherwise, such as `<w:b/>`.
pub fn is_on(property: &Element) -> bool {
    !matches!(property.attr("w:val"), Some("0" | "false" | "off" | "none"))
}

pub fn integer(element: &Element, attribute: &str) -> Option<u32> {
    element.attr(attribute)?.trim().parse().ok()
}

pub fn id(element: &Element) -> &str {
    element.attr("w:id").unwrap_or_default()
}

/// The text of its runs, with a line for each paragraph.
pub fn words(element: &Element) -> String {
    let mut words = String::new();
    element.walk(&mut |inner| match inner.name() {
        "w:r" => words.extend(inner.elements().map(|leaf| match leaf.name() {
            "w:t" => leaf.text(),
            _ => character(leaf).unwrap_or_default(),
        })),
        "w:p" => words.push('\n'),
        _ => {}
    });
    words.trim().into()
}
