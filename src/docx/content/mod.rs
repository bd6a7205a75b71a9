//! What one element shows: text, a character, an equation or an object.

mod equation;
mod fingerprint;
mod object;
mod symbol;

pub use fingerprint::{Source, of_properties};
pub use object::{Digests, ObjectKind, text_boxes};
pub use symbol::symbol;

use super::elements::{OBJECT, character, is_on};
use super::styles::number;
use super::xml::Element;
use crate::lists::PushAll;

/// What a child of a run is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leaf {
    Text,
    /// A drawing or an embedded file. A mere text box shows nothing here: see [`text_boxes`].
    Object,
    NoteReference,
    CommentReference,
    /// It has text if it is a form's check box or list.
    FieldBegin,
    FieldCode,
    FieldSeparator,
    FieldEnd,
    /// Among these are tabs, breaks, symbols, and equations, which are written out on one line, as in `x^2`.
    Other,
}

/// The branch of an `mc:AlternateContent` that is read.
pub fn branch(alternatives: &Element) -> Option<&Element> {
    alternatives.child("mc:Choice").or_else(|| alternatives.child("mc:Fallback"))
}

/// Whether an element is a content control or the like, which may stand around paragraphs, rows and cells.
pub fn is_wrapper(element: &Element) -> bool {
    matches!(element.name(), "w:sdt" | "w:sdtContent" | "w:customXml" | "w:smartTag" | "w:dir" | "w:bdo")
}

/// The children with one of these names, through wrappers and alternatives.
pub fn children<'a>(parent: &'a Element, names: &[&str]) -> Vec<&'a Element> {
    let mut found = Vec::new();
    for child in parent.elements() {
        match child.name() {
            name if names.contains(&name) => found.push(child),
            "mc:AlternateContent" => found.push_all(branch(child).into_iter().flat_map(|inner| children(inner, names))),
            _ if is_wrapper(child) => found.push_all(children(child, names)),
            _ => {}
        }
    }
    found
}

/// The text of a `w:t` as Word takes it.
pub fn written(text: &Element) -> &str {
    match text.attr("xml:space") {
        Some("preserve") => text.text(),
        _ => text.text().trim_ascii(),
    }
}

/// Appends what a child of a run shows.
pub fn show(element: &Element, text: &mut String) -> Leaf {
    if let Some(character) = character(element) {
        text.push_str(character);
        return Leaf::Other;
    }
    let (kind, character) = match element.name() {
        "w:t" => {
            // Word shows a line end in the XML as a space.
            match written(element) {
                words if crate::text::has_line_end(words) => {
                    text.extend(words.chars().map(|next| if matches!(next, '\n' | '\r') { ' ' } else { next }));
                }
                words => text.push_str(words),
            }
            return Leaf::Text;
        }
        "w:sym" => {
            let code = element.attr("w:char").and_then(|code| char::from_u32(u32::from_str_radix(code, 16).ok()?));
            let font = element.attr("w:font").unwrap_or_default();
            (Leaf::Other, symbol(font, code.unwrap_or(char::REPLACEMENT_CHARACTER)))
        }
        "w:footnoteReference" | "w:endnoteReference" => (Leaf::NoteReference, OBJECT),
        "w:commentReference" => return Leaf::CommentReference,
        "w:instrText" => return Leaf::FieldCode,
        "w:fldChar" => {
            return match element.attr("w:fldCharType") {
                Some("begin") => {
                    text.push_str(form_value(element).unwrap_or_default());
                    Leaf::FieldBegin
                }
                Some("separate") => Leaf::FieldSeparator,
                _ => Leaf::FieldEnd,
            };
        }
        "m:oMath" | "m:oMathPara" => {
            equation::write(element, text);
            return Leaf::Other;
        }
        "w:ruby" => return show_runs(element.child("w:rubyBase"), text),
        "mc:AlternateContent" if !object::is_drawn(element) => {
            // Word writes an emoji so, with the character itself as the fallback.
            return show_runs(element.child("mc:Fallback").or_else(|| branch(element)), text);
        }
        _ if !object::is_drawn(element) => return Leaf::Other,
        _ if ObjectKind::of(element) == ObjectKind::TextBox => return Leaf::Object,
        _ => (Leaf::Object, OBJECT),
    };
    text.push(character);
    kind
}

/// The text of the runs, or the children of a run, inside something else.
pub fn show_runs(wrapper: Option<&Element>, text: &mut String) -> Leaf {
    for child in wrapper.into_iter().flat_map(Element::elements) {
        if child.is("w:r") {
            show_runs(Some(child), text)
        } else {
            show(child, text)
        };
    }
    Leaf::Other
}

/// What a form's check box or list shows. Neither stores a result.
fn form_value(begin: &Element) -> Option<&str> {
    let data = begin.child("w:ffData")?;
    if let Some(check_box) = data.child("w:checkBox") {
        let state = check_box.child("w:checked").or_else(|| check_box.child("w:default"));
        return Some(if state.is_some_and(is_on) { "☒" } else { "☐" });
    }
    let list = data.child("w:ddList")?;
    let chosen = number(list, "w:result").or_else(|| number(list, "w:default")).unwrap_or(0);
    list.elements().filter(|entry| entry.is("w:listEntry")).nth(chosen as usize)?.attr("w:val")
}
