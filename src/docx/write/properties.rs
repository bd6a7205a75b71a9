//! Formatting, with what it was before.

use super::fate::Fate;
use super::{Story, Writer};
use crate::docx::content::of_properties;
use crate::docx::elements::section_ended_by;
use crate::docx::tracking::{put_setting, set_settings};
use crate::docx::xml::Element;
use crate::lists::PushAll;
use crate::span::{NEW, OLD};

/// A kind of properties element.
#[derive(Clone, Copy)]
pub(super) struct Properties {
    pub name: &'static str,
    change: &'static str,
    /// Children that a record of the old properties cannot hold.
    apart: &'static [&'static str],
}

pub(super) const RUN: Properties = Properties { name: "w:rPr", change: "w:rPrChange", apart: &[] };
const PARAGRAPH: Properties = Properties { name: "w:pPr", change: "w:pPrChange", apart: &["w:rPr", "w:sectPr"] };
pub(super) const TABLE: Properties = Properties { name: "w:tblPr", change: "w:tblPrChange", apart: &[] };
pub(super) const GRID: Properties = Properties { name: "w:tblGrid", change: "w:tblGridChange", apart: &[] };
pub(super) const EXCEPTIONS: Properties = Properties { name: "w:tblPrEx", change: "w:tblPrExChange", apart: &[] };
pub(super) const ROW: Properties = Properties { name: "w:trPr", change: "w:trPrChange", apart: &[] };
pub(super) const CELL: Properties = Properties { name: "w:tcPr", change: "w:tcPrChange", apart: &[] };
pub(super) const SECTION: Properties =
    Properties { name: "w:sectPr", change: "w:sectPrChange", apart: &["w:headerReference", "w:footerReference"] };

impl<'a> Writer<'a> {
    /// The old properties as the new file would put them, if they differ from the new ones.
    pub(super) fn former(
        &mut self,
        kind: Properties,
        found: [Option<&Element>; 2],
        story: Story<'a>,
    ) -> Option<Element> {
        // The id of a list or a style may mean something else in each file.
        let has_id = |old: &Element| old.elements().any(|child| child.is("w:numPr") || child.name().ends_with("Style"));
        if found[OLD] == found[NEW] && found[OLD].is_none_or(|old| !has_id(old) || self.importer.keeps_ids(old)) {
            return None;
        }
        let mut old = Element::new(kind.name);
        let children = found[OLD].into_iter().flat_map(Element::elements);
        children.filter(|child| !kind.apart.contains(&child.name())).for_each(|child| old.push(child.clone()));
        let old = self.adopted(old, story);
        (of_properties(Some(&old), &[]) != of_properties(found[NEW], kind.apart)).then_some(old)
    }

    /// `properties` with a record of the `former` ones.
    pub(super) fn record(
        &mut self,
        kind: Properties,
        properties: Option<Element>,
        former: Option<Element>,
    ) -> Option<Element> {
        let Some(mut former) = former else { return properties };
        let mut properties = properties.unwrap_or_else(|| Element::new(kind.name));
        if self.manner.is_reversed {
            let later = std::mem::replace(&mut former, Element::new(kind.name));
            set_settings(&mut former, &properties);
            set_settings(&mut properties, &later);
        }
        // The schema gives a grid's change no author.
        let change = self.format_revision(kind.change, kind.name != GRID.name);
        Some(properties.with_child(change.with_child(former)))
    }

    /// The properties of what is in one file or in both.
    pub(super) fn properties(
        &mut self,
        kind: Properties,
        owners: [Option<&Element>; 2],
        story: Story<'a>,
    ) -> Option<Element> {
        let found = owners.map(|owner| owner?.child(kind.name));
        match owners {
            [Some(_), Some(_)] => {
                let former = self.former(kind, found, story);
                self.record(kind, found[NEW].cloned(), former)
            }
            [Some(_), None] => found[OLD].map(|old| self.adopted(old.clone(), story)),
            _ => found[NEW].cloned(),
        }
    }

    /// A paragraph with only its properties. `marks` are the paragraphs that it ends, and `owners` those that it has a
    /// share of. Programs disagree on whose properties a joined paragraph takes, so every share has the same.
    pub(super) fn paragraph(
        &mut self,
        marks: [Option<&'a Element>; 2],
        owners: [Option<&'a Element>; 2],
        fate: Fate,
        looks_the_same: bool,
        story: Story<'a>,
    ) -> Element {
        let found = owners.map(|owner| owner?.child(PARAGRAPH.name));
        let mut properties = Element::new(PARAGRAPH.name);
        let shown = found[if owners[NEW].is_some() { NEW } else { OLD }].into_iter().flat_map(Element::elements);
        shown.filter(|child| !PARAGRAPH.apart.contains(&child.name())).for_each(|child| properties.push(child.clone()));
        let mut former = None;
        match owners {
            [Some(_), Some(_)] => {
                // Which list it is in may show only in the numbers of others.
                let list = |own: Option<&Element>| of_properties(own.and_then(|own| own.child("w:numPr")), &[]);
                let is_relisted = |former: &Element| list(Some(former)) != list(found[NEW]);
                former = self.former(PARAGRAPH, found, story).filter(|former| !looks_the_same || is_relisted(former));
            }
            [Some(_), None] => properties = self.adopted(properties, story),
            _ => {}
        }

        let bare = Element::new(PARAGRAPH.name);
        let own = marks.map(|mark| Some(mark?.child(PARAGRAPH.name).unwrap_or(&bare)));
        let mut mark = self.properties(RUN, own, story);
        if let Some(revision) = self.revision_for(fate) {
            put_setting(mark.get_or_insert_with(|| Element::new(RUN.name)), revision);
        }
        properties.children.push_all(mark.map(Into::into));
        let sections = marks.map(|mark| section_ended_by(mark?));
        properties.children.push_all(self.section(sections, story).map(Into::into));

        let properties = self.record(PARAGRAPH, Some(properties), former).filter(|found| !found.children.is_empty());
        let mut paragraph = marks[NEW].map_or_else(|| Element::new("w:p"), Element::shell);
        paragraph.children.push_all(properties.map(Into::into));
        paragraph
    }
}
