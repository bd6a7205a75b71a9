//! What takes the place of some of a file's elements, and the copy of the file that has it so.

use crate::docx::elements::section_ended_by;
use crate::docx::tracking::{end_with_paragraph, is_stub, put_setting};
use crate::docx::xml::{Element, Node};
use rustc_hash::FxHashMap;

/// The name and the tag of what stands for an element that is copied later.
const LATER: &str = " later";

#[derive(Default)]
pub(super) struct Swap {
    pub before: Vec<Element>,
    /// None while the element stays.
    pub instead: Option<Vec<Element>>,
    pub after: Vec<Element>,
}

#[derive(Default)]
pub(super) struct Swaps<'a> {
    /// Indexes into `all`, by the addresses of elements.
    places: FxHashMap<usize, usize>,
    all: Vec<Swap>,
    later: Vec<&'a Element>,
}

impl<'a> Swaps<'a> {
    pub(super) fn of(&mut self, element: &Element) -> &mut Swap {
        let index = *self.places.entry(std::ptr::from_ref(element).addr()).or_insert(self.all.len());
        self.all.resize_with(self.all.len().max(index + 1), Swap::default);
        &mut self.all[index]
    }

    /// Takes the element out, and gives the list of what goes in its place.
    pub(super) fn instead(&mut self, element: &Element) -> &mut Vec<Element> {
        self.of(element).instead.get_or_insert_default()
    }

    /// Stands for a copy of an element in which there may be more to edit, such as a text box.
    pub(super) fn later(&mut self, element: &'a Element) -> Element {
        let mut stand_in = Element::new(LATER);
        stand_in.set_tag(LATER, self.later.len());
        self.later.push(element);
        stand_in
    }

    pub(super) fn rebuilt(&self, element: &Element) -> Element {
        let element = element.tag(LATER).map_or(element, |index| self.later[index]);
        let (mut copy, mut is_disturbed) = (element.shell(), false);
        for node in &element.children {
            let Some(child) = node.element() else {
                copy.children.push(node.clone());
                continue;
            };
            let swap = self.places.get(&std::ptr::from_ref(child).addr()).map(|&index| &self.all[index]);
            let Some(Swap { before, instead, after }) = swap else {
                self.add(child, &mut copy, std::mem::take(&mut is_disturbed));
                continue;
            };
            is_disturbed = true;
            for own in before.iter().chain(instead.as_deref().unwrap_or(std::slice::from_ref(child))) {
                self.add(own, &mut copy, true);
            }
            if let Some((instead, section)) = instead.as_ref().zip(section_ended_by(child)) {
                end_section(&mut copy, section, instead.is_empty());
            }
            after.iter().for_each(|own| self.add(own, &mut copy, true));
        }
        end_with_paragraph(&mut copy);
        copy
    }

    /// `may_touch` says that it, or what is before it, is not where it was.
    fn add(&self, element: &Element, parent: &mut Element, may_touch: bool) {
        let copy = self.rebuilt(element);
        if is_stub(element) || (copy.is("w:tbl") && !copy.any(&|inner| inner.is("w:tr"))) {
            return;
        }
        // Word makes one table of two that touch.
        if may_touch && copy.is("w:tbl") && parent.children.last().is_some_and(|last| last.is("w:tbl")) {
            parent.push(Element::new("w:p"));
        }
        parent.push(copy);
    }
}

/// A section ends where it did, whatever became of the paragraph that ended it.
fn end_section(parent: &mut Element, section: &Element, needs_paragraph: bool) {
    if needs_paragraph {
        parent.push(Element::new("w:p"));
    }
    if let Some(Node::Element(last)) = parent.children.last_mut() {
        let mut properties = last.remove_child("w:pPr").unwrap_or(Element::new("w:pPr"));
        put_setting(&mut properties, section.clone());
        last.children.insert(0, properties.into());
    }
}
