//! Pictures, charts, embedded files, shapes and text boxes.

use super::branch;
use crate::docx::package::{Part, WordFile};
use crate::docx::xml::Element;
use crate::lists::PushAll;
use crate::text::{hash, mix};
use rustc_hash::FxHashMap;

/// In order of precedence: an embedded file has a picture that stands for it, and a group may hold anything.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ObjectKind {
    Shape,
    TextBox,
    Picture,
    /// A watermark or WordArt.
    Lettering,
    SmartArt,
    Chart,
    Embedded,
}

impl ObjectKind {
    pub fn of(object: &Element) -> Self {
        let mut kind = Self::Shape;
        visit(object, &mut |element| {
            kind = kind.max(match element.name() {
                "w:txbxContent" | "wps:linkedTxbx" => Self::TextBox,
                "a:blip" => Self::Picture,
                "v:imagedata" if element.attr("r:id").is_some() || element.attr("r:href").is_some() => Self::Picture,
                "a:t" => Self::Lettering,
                "v:textpath" if element.attr("string").is_some() => Self::Lettering,
                "dgm:relIds" => Self::SmartArt,
                "c:chart" | "cx:chart" => Self::Chart,
                "w:object" | "o:OLEObject" | "w:control" | "w:contentPart" | "w14:contentPart" => Self::Embedded,
                _ => Self::Shape,
            });
        });
        kind
    }
}

/// Whether a child of a run is an object.
pub(super) fn is_drawn(element: &Element) -> bool {
    match element.name() {
        "mc:AlternateContent" => branch(element).is_some_and(|inner| inner.elements().any(is_drawn)),
        name => matches!(name, "w:drawing" | "w:pict" | "w:object" | "w:contentPart"),
    }
}

/// Visits an object's elements, in the branches that are read, and not the paragraphs of its text boxes.
fn visit<'a>(element: &'a Element, each: &mut dyn FnMut(&'a Element)) {
    each(element);
    match element.name() {
        "w:txbxContent" => {}
        "mc:AlternateContent" => branch(element).into_iter().for_each(|inner| visit(inner, each)),
        _ => element.elements().for_each(|child| visit(child, each)),
    }
}

/// The outermost `w:txbxContent`s of an object in every branch, each with whether it is in the branch that is read.
pub fn text_boxes(object: &Element) -> Vec<(&Element, bool)> {
    if object.is("w:txbxContent") {
        return vec![(object, true)];
    }
    let read = object.is("mc:AlternateContent").then(|| branch(object));
    let mut found = Vec::new();
    for child in object.elements() {
        let is_read = read.is_none_or(|read| read.is_some_and(|read| std::ptr::eq(read, child)));
        found.push_all(
            text_boxes(child).into_iter().map(|(element, is_inner_read)| (element, is_read && is_inner_read)),
        );
    }
    found
}

/// Tells objects apart by what they show, and not by their ids, their file names or where they stand.
pub struct Digests<'a> {
    file: &'a WordFile,
    /// Indexes into `of_xml` by the name of the part, so that none is parsed twice.
    known: FxHashMap<&'a str, usize>,
    of_xml: Vec<Option<u64>>,
    /// Some object's contents are not in the file.
    pub is_incomplete: bool,
}

impl<'a> Digests<'a> {
    pub fn new(file: &'a WordFile) -> Self {
        Self { file, known: FxHashMap::default(), of_xml: Vec::new(), is_incomplete: false }
    }

    /// Of the object's mark.
    pub fn value(&mut self, object: &Element, part: &'a Part) -> String {
        let mut digest = 0;
        visit(object, &mut |element| {
            let drawn = match element.name() {
                "a:prstGeom" => element.attr("prst").filter(|&shape| shape != "rect"),
                "v:textpath" => element.attr("string"),
                "a:t" => Some(element.text()),
                _ => None,
            };
            digest = drawn.map_or(digest, |drawn| mix(digest, hash(drawn.as_bytes())));
            // A picture that is both embedded and linked shows what is embedded.
            let id = ["r:embed", "r:id", "r:dm", "r:link", "r:href"].iter().find_map(|name| element.attr(name));
            if let Some(id) = id.filter(|id| !id.is_empty() && !element.name().starts_with("a:hlink")) {
                digest = mix(digest, self.related(part, id));
            }
        });
        format!("{digest:016x}")
    }

    fn related(&mut self, part: &'a Part, id: &str) -> u64 {
        let relationship = part.relationship(id);
        let target = relationship.map_or("", |relationship| &relationship.target);
        let digest = relationship.filter(|relationship| !relationship.external).and_then(|relationship| {
            let is_xml = matches!(relationship.kind(), "chart" | "chartEx" | "diagramData");
            if is_xml { self.shown(target) } else { self.file.package.digest(target) }
        });
        self.is_incomplete |= digest.is_none();
        digest.unwrap_or_else(|| hash(target.as_bytes()))
    }

    /// The words and figures of a chart or a diagram, whose ids change each time that it is saved.
    fn shown(&mut self, name: &'a str) -> Option<u64> {
        let index = *self.known.entry(name).or_insert(self.of_xml.len());
        if index == self.of_xml.len() {
            self.of_xml.push(self.file.package.xml(name).ok().flatten().map(|root| {
                let mut digest = 0;
                root.walk(&mut |element| match element.name() {
                    "a:t" | "c:v" | "cx:v" | "cx:pt" => digest = mix(digest, hash(element.text().as_bytes())),
                    kind if kind.ends_with("Chart") => digest = mix(digest, hash(kind.as_bytes())),
                    _ => {}
                });
                digest
            }));
        }
        self.of_xml[index]
    }
}
