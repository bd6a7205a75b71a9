//! Telling whether two pieces of XML mean the same, whichever file they are in.

use super::object::text_boxes;
use crate::docx::package::{Part, WordFile};
use crate::docx::xml::{Element, is_private, split_name};
use crate::text::{hash, mix};

/// A part, and the file that gives its relationships their meaning.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub file: &'a WordFile,
    pub part: &'a Part,
}

impl Source<'_> {
    /// Of an object: its size, place and the bytes it shows, but not the text of its text boxes.
    pub fn fingerprint(self, element: &Element) -> u64 {
        let mut sum = own(element, &|id| self.target(id));
        // Word works out the margin for effects anew, and adds its extensions, whenever it saves.
        let counts =
            |child: &&Element| !element.is("w:txbxContent") && !matches!(child.name(), "wp:effectExtent" | "a:extLst");
        for child in element.elements().filter(counts).filter(|child| !is_private(&child.name)) {
            // A fallback repeats its choice, with bookkeeping that changes at each save.
            let is_repeat = child.is("mc:Fallback") && element.child("mc:Choice").is_some();
            sum = mix(sum, if is_repeat { text_boxes(child).len() as u64 } else { self.fingerprint(child) });
        }
        sum
    }

    fn target(self, id: &str) -> u64 {
        match self.part.relationship(id) {
            Some(link) if link.external => hash(link.target.as_bytes()),
            Some(inner) => self.file.package.digest(&inner.target).unwrap_or(0),
            None => 0,
        }
    }
}

/// Of properties, whose order means nothing. Children named in `except` are left out.
pub fn of_properties(properties: Option<&Element>, except: &[&str]) -> u64 {
    let children = properties.into_iter().flat_map(Element::elements).filter(|child| !except.contains(&child.name()));
    children.fold(0, |sum, child| sum.wrapping_add(mix(own(child, &|_| 0), of_properties(Some(child), except))))
}

fn own(element: &Element, target: &dyn Fn(&str) -> u64) -> u64 {
    let mut sum = mix(hash(element.name().as_bytes()), hash(element.text().as_bytes()));
    for attribute in &element.attributes {
        let value = match (split_name(&attribute.name), &*attribute.value) {
            _ if is_private(&attribute.name) => continue,
            (("r", _) | ("o", "relid"), id) => target(id),
            (("xmlns" | "xml", _), _) => continue,
            ((_, "anchorId" | "editId" | "relativeHeight" | "gfxdata" | "spid" | "ShapeID" | "ObjectID"), _) => {
                continue;
            }
            (("", "id" | "xmlns"), _) => continue,
            (("", "name"), _) if matches!(element.local_name(), "docPr" | "cNvPr") => continue,
            (("w", name), _) if name.starts_with("rsid") => continue,
            // A switch is on unless it says otherwise.
            (("w", "val"), "1" | "true" | "on") => continue,
            (("w", "val"), "false" | "off") => hash(b"0"),
            (_, value) => hash(value.as_bytes()),
        };
        sum = sum.wrapping_add(mix(mix(1, hash(attribute.name.as_bytes())), value));
    }
    sum
}
