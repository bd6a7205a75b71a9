//! What a paragraph holds besides words: pictures, text boxes, equations, bookmarks and references to notes.

use super::{Story, Writer};
use crate::docx::package::WordFile;
use crate::docx::walk::TextBox;
use crate::docx::xml::{Element, Node, Str};
use crate::sort::Order;
use crate::span::{NEW, OLD};

impl<'a> Writer<'a> {
    /// A leaf that is in one file, or in both and the same apart from the text that it leads to.
    pub(super) fn leaf(
        &mut self,
        leaves: [Option<&'a Element>; 2],
        boxes: [&'a [TextBox<'a>]; 2],
        story: Story<'a>,
    ) -> Element {
        let Some(source) = leaves[NEW].or(leaves[OLD]) else { return Element::new("w:t") };
        let mut leaf = source.clone();
        if matches!(source.name(), "w:footnoteReference" | "w:endnoteReference") {
            leaf.set_attr("w:id", self.notes[usize::from(source.is("w:endnoteReference"))].refer(leaves));
            return leaf;
        }
        if leaves[NEW].is_none() {
            fill_boxes(&mut leaf, &mut Vec::new);
            leaf = self.adopted(leaf, story);
        }
        let mut boxes = boxes.map(|boxes| boxes.iter().map(|text_box| &text_box.container));
        fill_boxes(&mut leaf, &mut || self.content(boxes.each_mut().map(Iterator::next), story));
        leaf
    }

    /// The id for the start, and then for the end, of an old bookmark. None if its name is taken.
    pub(super) fn bookmark_id(&mut self, start: &'a Element, is_end: bool) -> Option<Str> {
        let name = start.attr("w:name").filter(|&name| name != "_GoBack")?;
        let taken = self.bookmarks.get_or_insert_with(|| bookmarks(self.files[NEW]));
        let index = taken.partition_point(|entry| entry.0 < name);
        match taken.get_mut(index).filter(|entry| entry.0 == name) {
            Some(entry) => entry.1.take_if(|_| is_end),
            None if is_end => None,
            None => {
                let id = Str::from(self.importer.next_id().to_string());
                taken.insert(index, (name, Some(id.clone())));
                Some(id)
            }
        }
    }
}

/// The names of a file's bookmarks, in order, each with room for an id.
fn bookmarks(file: &WordFile) -> Vec<(&str, Option<Str>)> {
    let mut names = Vec::new();
    for part in file.parts() {
        part.root.walk(&mut |element| {
            if element.is("w:bookmarkStart") {
                names.extend(element.attr("w:name").map(|name| (name, None)));
            }
        });
    }
    names.order_by(|entry| entry.0);
    names
}

fn fill_boxes(object: &mut Element, content: &mut dyn FnMut() -> Vec<Node>) {
    if object.is("w:txbxContent") {
        object.children = content();
    } else {
        object.elements_mut().for_each(|child| fill_boxes(child, content));
    }
}
