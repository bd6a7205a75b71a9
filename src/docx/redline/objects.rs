//! What a run holds besides words: pictures, text boxes, equations and references to notes.

use super::fingerprint::text_boxes;
use super::{NEW, OLD, Story, Writer};
use crate::docx::xml::{Element, Node};

impl<'a> Writer<'a> {
    /// A leaf that is in one file, or in both and the same apart from the text that it leads to.
    pub(super) fn leaf(&mut self, leaves: [Option<&'a Element>; 2], story: Story<'a>) -> Element {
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
        // The comparison saw one branch only, and both must be marked alike.
        let story = Story { is_compared: false, ..story };
        let mut boxes = leaves.map(|leaf| leaf.map(text_boxes).unwrap_or_default().into_iter());
        fill_boxes(&mut leaf, &mut || self.content(boxes.each_mut().map(Iterator::next), story));
        leaf
    }
}

fn fill_boxes(object: &mut Element, content: &mut dyn FnMut() -> Vec<Node>) {
    if object.is("w:txbxContent") {
        object.children = content();
    } else {
        object.elements_mut().for_each(|child| fill_boxes(child, content));
    }
}
