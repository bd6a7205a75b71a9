//! The elements that record a revision.

use crate::docx::xml::Element;

/// The tag on each such element, with the index of the change that it is part of.
pub const CHANGE: &str = " change";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// What it wraps was added. As a property, its owner was.
    Addition,
    Removal,
    /// It holds the formatting from before a change.
    Former,
    /// One end of a move, or of the tag of a content control that came or went.
    Edge,
}

pub(super) fn role(element: &Element) -> Option<Role> {
    Some(match element.name() {
        "w:ins" | "w:moveTo" | "w14:conflictIns" | "w:cellIns" => Role::Addition,
        "w:del" | "w:moveFrom" | "w14:conflictDel" | "w:cellDel" => Role::Removal,
        "w:cellMerge" => Role::Former,
        name if name.ends_with("Change") && name.starts_with("w:") => Role::Former,
        name if (name.ends_with("RangeStart") || name.ends_with("RangeEnd")) && !name.starts_with("w:comment") => {
            Role::Edge
        }
        _ => return None,
    })
}

/// Which way an edge's range goes.
pub(super) fn role_of_range(edge: &Element) -> Role {
    if edge.name().contains("Ins") || edge.name().contains("ToRange") { Role::Addition } else { Role::Removal }
}

/// Whether there is any revision in it.
pub fn is_tracked(element: &Element) -> bool {
    element.any(&|inner| role(inner).is_some())
}

/// Gives text the names that it has inside a deletion, or outside one. A text box has deletions of its own.
pub(super) fn name_text(element: &mut Element, is_deleted: bool) {
    match element.name() {
        "w:t" | "w:delText" => element.name = if is_deleted { "w:delText" } else { "w:t" }.into(),
        "w:instrText" | "w:delInstrText" => {
            element.name = if is_deleted { "w:delInstrText" } else { "w:instrText" }.into();
        }
        "w:txbxContent" => {}
        _ => element.elements_mut().for_each(|child| name_text(child, is_deleted)),
    }
}
