//! Ids that must be unique in a package.

use rustc_hash::FxHashMap;

use crate::docx::package::WordFile;
use crate::docx::xml::{Element, is_private};
use crate::sets::Set;

/// Word reads ids as signed 32-bit numbers, and picks some at random. Counting starts above those that leave room.
const ROOMY: u32 = 1 << 30;

pub struct Ids<'a> {
    last: u32,
    /// The ids in use that the count could still reach.
    high: Set<usize>,
    /// The ids of the new file's VML shapes, with how often the old file's have clashed with each.
    shapes: FxHashMap<&'a str, usize>,
}

impl<'a> Ids<'a> {
    pub fn above(file: &'a WordFile) -> Self {
        let mut ids = Self { last: 0, high: Set::default(), shapes: FxHashMap::default() };
        for part in file.parts().into_iter().filter(|part| part.is_tracked || !part.root.is("w:styles")) {
            file.ledger.walk(&part.root, &mut |element| {
                for attribute in &element.attributes {
                    if !matches!(&*attribute.name, "w:id" | "id") {
                        continue;
                    }
                    match attribute.value.parse::<u32>() {
                        _ if element.name.starts_with("v:") => drop(ids.shapes.insert(&attribute.value, 0)),
                        Ok(id @ ..ROOMY) => ids.last = ids.last.max(id),
                        Ok(id) => drop(ids.high.insert(id as usize)),
                        Err(_) => {}
                    }
                }
            });
        }
        ids
    }

    pub fn next(&mut self) -> u32 {
        self.last += 1;
        while self.high.contains(&(self.last as usize)) {
            self.last += 1;
        }
        self.last
    }

    /// Renews or drops the ids of an element of the old file, and drops its children that are nothing but ids.
    pub fn renew(&mut self, element: &mut Element) {
        element.attributes.retain(|attribute| !is_private(&attribute.name));
        element.retain(&mut |child| !is_tied_to_its_file(child) && !is_private(&child.name));
        element.attributes.retain(|attribute| {
            !matches!(
                &*attribute.name,
                "w14:paraId" | "w14:textId" | "w14:anchorId" | "wp14:anchorId" | "wp14:editId" | "o:spid"
            )
        });
        if element.is("wp:docPr") {
            element.set_attr("id", self.next().to_string());
        } else if element.is("o:OLEObject") {
            self.rename_shape(element, "ShapeID");
        } else if element.name.starts_with("v:") {
            self.rename_shape(element, "id");
            self.rename_shape(element, "type");
        }
    }

    /// An `id` defines a shape. Other attributes refer to one, and follow it only once it has been renamed.
    fn rename_shape(&mut self, element: &mut Element, attribute: &'static str) {
        let Some(value) = element.attr(attribute) else { return };
        let Some(clashes) = self.shapes.get_mut(value.trim_start_matches('#')) else { return };
        *clashes += usize::from(attribute == "id");
        if *clashes > 0 {
            element.set_attr(attribute, format!("{value}_{clashes}"));
        }
    }
}

/// Bookmarks, comments and permissions are ranges whose other end, or whose text, stays behind. A content control's
/// binding would fill it from the new file's data.
fn is_tied_to_its_file(element: &Element) -> bool {
    matches!(
        element.name(),
        "w:bookmarkStart"
            | "w:bookmarkEnd"
            | "w:commentRangeStart"
            | "w:commentRangeEnd"
            | "w:commentReference"
            | "w:permStart"
            | "w:permEnd"
            | "w:id"
            | "w:dataBinding"
            | "w15:dataBinding"
    )
}
