//! Sections, and the headers and footers that hang from them.

use super::properties::SECTION;
use super::{Story, Writer};
use crate::docx::elements::words;
use crate::docx::package::Part;
use crate::docx::xml::{Element, Str};
use crate::lists::PushAll;
use crate::span::{NEW, OLD, SIDES, Side, per_side};

const SHARED_HEADER: &str =
    "Sections that had different headers or footers now share one; it is compared with the first of them only.";

/// A header and a footer for each of three kinds of page.
const SLOTS: usize = 6;

#[derive(Default)]
pub(super) struct Running<'a> {
    /// For each side, the references in force. A section inherits those that it lacks.
    in_force: [[Option<&'a Element>; SLOTS]; 2],
    /// The new reference in force is in a section that rejecting would remove.
    is_inserted: [bool; SLOTS],
    /// The old and the new part of each header or footer that has been written.
    written: Vec<[Option<&'a Part>; 2]>,
}

fn slot(reference: &Element) -> Option<usize> {
    let page = ["even", "first"].iter().position(|&page| reference.attr("w:type") == Some(page)).unwrap_or(2);
    Some(2 * page + ["w:headerReference", "w:footerReference"].iter().position(|name| reference.is(name))?)
}

fn is_same(a: Option<&Part>, b: Option<&Part>) -> bool {
    a.map(|part| &part.name) == b.map(|part| &part.name)
}

impl<'a> Writer<'a> {
    /// The properties of a section that is in one file or in both. Sections must come in order.
    pub(super) fn section(&mut self, sections: [Option<&'a Element>; 2], story: Story<'a>) -> Option<Element> {
        for side in SIDES {
            for reference in sections[side].iter().flat_map(|section| section.elements()) {
                let Some(slot) = slot(reference) else { continue };
                self.running.in_force[side][slot] = Some(reference);
                if side == NEW {
                    self.running.is_inserted[slot] = sections[OLD].is_none();
                }
            }
        }
        let [Some(_), Some(new)] = sections else {
            return sections[NEW].cloned().or_else(|| Some(self.adopted(sections[OLD]?.clone(), story)));
        };
        let mut section = new.clone();
        for slot in 0..SLOTS {
            let references = self.running.in_force.map(|side| side[slot]);
            let parts = per_side(|side| self.files[side].running_part(references[side]?));
            let added = self.header(parts, slot).zip(references[OLD]).map(|(id, old)| old.clone().with("r:id", id));
            let repeated = references[NEW].filter(|_| std::mem::take(&mut self.running.is_inserted[slot]));
            if let Some(reference) = added.or(repeated.cloned()) {
                section.children.insert(0, reference.into());
            }
        }
        let former = self.former(SECTION, sections, story);
        self.record(SECTION, Some(section), former)
    }

    /// The new headers and footers that only inserted sections use.
    pub(super) fn write_other_headers(&mut self) {
        let (file, mut references) = (self.files[NEW], Vec::new());
        file.body().walk(&mut |element| references.push_all(slot(element).map(|slot| (element, slot))));
        for (reference, slot) in references {
            let part = file.running_part(reference);
            if !self.running.written.iter().any(|written| is_same(written[NEW], part)) {
                self.header([None, part], slot);
            }
        }
    }

    /// Writes a header or footer, once. If only the old file has it, gives the id of the part made for it.
    fn header(&mut self, parts: [Option<&'a Part>; 2], slot: usize) -> Option<Str> {
        let side = if parts[NEW].is_some() { NEW } else { OLD };
        let part = parts[side]?;
        let is_shown = |side: Side| {
            let index = parts[side].and_then(|part| self.walked[side].stories.running_index(part));
            index.is_some_and(|index| self.walked[side].is_shown[index])
        };
        if !is_shown(OLD) && !is_shown(NEW) {
            return None;
        }
        let is_this =
            |written: &&[Option<&Part>; 2]| is_same(written[side], parts[side]) && is_same(written[NEW], parts[NEW]);
        if let Some(written) = self.running.written.iter().find(is_this) {
            let [first, this] = [written[OLD], parts[OLD]].map(|part| part.map(|part| words(&part.root)));
            if first.unwrap_or_default() != this.unwrap_or_default() {
                self.warn(SHARED_HEADER);
            }
            return None;
        }
        self.running.written.push(parts);

        let (name, id) = if side == NEW {
            (part.name.clone(), None)
        } else {
            let has_runs = part.root.any(&|element| element.is("w:r"));
            let (name, id) = has_runs.then(|| self.importer.add_part(["header", "footer"][slot % 2]))?;
            (name, Some(id.into()))
        };
        let story = self.story(parts, &name);
        let before = self.revisions;
        // No header is as good as one with an empty paragraph.
        let versions = per_side(|side| {
            let stories = &self.walked[side].stories;
            let index = parts[side].and_then(|part| stories.running_index(part));
            Some(index.map_or(&self.blanks.header, |index| &stories.running[index].1))
        });
        let children = self.content(versions, story);
        if self.revisions > before || side == OLD {
            let root = if side == NEW { part.root.shell() } else { Element::new(["w:hdr", "w:ftr"][slot % 2]) };
            self.parts.push((name, Element { children, ..root }));
        }
        id
    }
}
