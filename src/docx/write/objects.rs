//! What a paragraph holds besides words: pictures, text boxes, equations and references to notes.

use super::fate::CHANGED;
use super::{Story, Writer};
use crate::docx::elements::is_note_reference;
use crate::docx::walk::TextBox;
use crate::docx::xml::{Element, Node, Str};
use crate::span::{NEW, OLD, Side};

/// The parts of an equation that have a control character.
const STRUCTURES: &str =
    "acc bar box borderBox d eqArr f func groupChr limLow limUpp m nary phant rad sPre sSub sSubSup sSup";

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
        if is_note_reference(source) {
            let [owner, _] = self.owner();
            leaf.set_attr("w:id", self.notes[usize::from(source.is("w:endnoteReference"))].refer(leaves, owner));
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

    /// Word tracks an equation from within: in each of its runs, and in the control character of each fraction or the like.
    pub(super) fn track_equation(&mut self, element: &mut Element, side: Side) {
        let is_run = element.is("m:r");
        for child in element.elements_mut().filter(|_| !is_run) {
            // An equation may hold ordinary text too.
            if matches!(child.name(), "w:r" | "w:t" | "m:t") {
                let words = std::mem::replace(child, self.revision(CHANGED, side));
                child.push(words);
            } else {
                self.track_equation(child, side);
            }
        }
        let owner = if STRUCTURES.split(' ').any(|name| element.name().strip_prefix("m:") == Some(name)) {
            let name = Str::from([element.name(), "Pr"].concat());
            if element.child(&name).is_none() {
                element.children.insert(0, Element { name: name.clone(), ..Element::new("") }.into());
            }
            element.child_mut(&name).and_then(|properties| {
                let control = properties.remove_child("m:ctrlPr").unwrap_or(Element::new("m:ctrlPr"));
                properties.push(control);
                properties.child_mut("m:ctrlPr")
            })
        } else {
            is_run.then_some(element)
        };
        if let Some(owner) = owner {
            let revision = Element { children: std::mem::take(&mut owner.children), ..self.revision(CHANGED, side) };
            owner.push(revision);
        }
    }
}

fn fill_boxes(object: &mut Element, content: &mut dyn FnMut() -> Vec<Node>) {
    if object.is("w:txbxContent") {
        object.children = content();
    } else {
        object.elements_mut().for_each(|child| fill_boxes(child, content));
    }
}
