//! How runs, paragraphs, cells and pages look, once all that they inherit is counted in.

use super::descriptions::{HALF_POINT, colour, describe, fill, length, plain, twips};
use crate::document::MarkKind;
use crate::docx::content::of_properties;
use crate::docx::definitions::Definitions;
use crate::docx::numbering::Lists;
use crate::docx::package::WordFile;
use crate::docx::quote::first_chars;
use crate::docx::styles::{Look, Styles};
use crate::docx::walk::Paragraph;
use crate::docx::xml::Element;
use crate::lists::{Gather, PushAll};
use crate::text::{hash, is_unspaced, mix};
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// Under 4 pt, text can't be read on paper. In twentieths of a point.
const SMALLEST_LEGIBLE: i64 = 80;
/// A colour is as good as white if its red, green and blue all reach this.
const WHITE: u32 = 0xf0;
/// Word has fewer kinds of property than this, and fewer tab stops. The limit keeps the work linear.
const MAX_PROPERTIES: usize = 64;
/// Longer than any real description, in characters. Each mark has its own copy.
pub(super) const MAX_DESCRIPTION: usize = 400;

/// A mark without its place.
#[derive(Clone)]
pub(super) struct Feature {
    pub kind: MarkKind,
    pub value: Option<Rc<str>>,
    /// Equal for equal features.
    pub key: u64,
}

impl Feature {
    pub fn new(kind: MarkKind, value: Option<&str>) -> Self {
        let value = value.map(|all| first_chars(all, MAX_DESCRIPTION));
        Self { kind, value: value.map(Rc::from), key: mix(kind as u64, hash(value.unwrap_or_default().as_bytes())) }
    }

    pub fn format(parts: &[&str]) -> Self {
        Self::new(MarkKind::Formatting, Some(&parts.concat()))
    }
}

/// Word keeps a font for each of these, and for the last also a size, a weight and a slant.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Script {
    Latin,
    EastAsian,
    Complex,
}

impl Script {
    pub fn of(character: char) -> Self {
        match character {
            '\u{590}'..='\u{eff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}' => Self::Complex,
            '\u{ac00}'..='\u{d7a3}' => Self::EastAsian,
            _ if is_unspaced(character) => Self::EastAsian,
            _ => Self::Latin,
        }
    }
}

/// What a paragraph takes from the cell, the text box or the page that it is in.
#[derive(Clone, Default)]
pub(super) struct Surroundings<'a> {
    pub features: Vec<Feature>,
    pub table_style: Option<&'a str>,
    /// White text may show here.
    pub is_shaded: bool,
}

/// What has been worked out from some definitions.
#[derive(Default)]
pub(super) struct Memory {
    /// The theme's `a:fontScheme`, once a font has needed it.
    theme: Option<Option<Element>>,
    /// Indexes into `found`, by a digest of all that they depend on. Most runs repeat an earlier one.
    known: FxHashMap<u64, usize>,
    found: Vec<Rc<[Feature]>>,
}

pub(super) struct Appearances<'a> {
    pub styles: &'a Styles<'a>,
    lists: &'a Lists<'a>,
    file: &'a WordFile,
    memory: &'a mut Memory,
}

impl<'a> Appearances<'a> {
    pub fn new(Definitions { file, styles, lists }: &'a Definitions<'a>, memory: &'a mut Memory) -> Self {
        Self { styles, lists, file, memory }
    }

    fn remembered(&mut self, key: u64, find: &mut dyn FnMut(&mut Self) -> Vec<Feature>) -> Rc<[Feature]> {
        let index = *self.memory.known.entry(key).or_insert(self.memory.found.len());
        if index == self.memory.found.len() {
            let features = find(self);
            self.memory.found.push(features.into());
        }
        Rc::clone(&self.memory.found[index])
    }

    /// `own` is the run's `w:rPr`.
    pub fn run(
        &mut self,
        own: Option<&Element>,
        script: Script,
        paragraph: &Element,
        around: &Surroundings,
    ) -> Rc<[Feature]> {
        let (styles, style) = (self.styles, self.styles.of_paragraph(paragraph));
        let shading = paragraph.child("w:pPr").and_then(|own| own.child("w:shd"));
        let setting =
            mix(mix(script as u64, around.is_shaded.into()), shading.map_or(0, |own| 1 + u64::from(is_dark(own))));
        let key = mix(mix(setting, of_styles(style.id, around)), of_properties(own, &[]));
        self.remembered(key, &mut |this| {
            let ids = [around.table_style, Some(style.id), own.and_then(|own| own.child_val("w:rStyle"))];
            let mut layers = styles.layers(&ids, "w:rPr");
            layers.push_all(own);
            let inherited = styles.layers(&ids[..2], "w:pPr").into_iter().rev().find_map(|layer| layer.child("w:shd"));
            let is_shaded = around.is_shaded || shading.or(inherited).is_some_and(is_dark);
            this.run_features(&resolved(&layers), styles.look(style, own), script, is_shaded)
        })
    }

    fn run_features(&mut self, properties: &Element, look: Look, script: Script, is_shaded: bool) -> Vec<Feature> {
        let mut features = Vec::new();
        let mut add = |kind, value: Option<&str>| features.push(Feature::new(kind, value));
        for (bit, kind) in Look::MARKS {
            if look.has(bit) {
                add(kind, None);
            }
        }
        if look.has(Look::STRUCK_TWICE) {
            add(MarkKind::Formatting, Some("strike: double"));
        }
        let (size, other_script) = if script == Script::Complex {
            ("w:szCs", &["w:sz"][..])
        } else {
            ("w:sz", &["w:szCs", "w:bCs", "w:iCs"][..])
        };
        let is_lit = properties.child_val("w:highlight").is_some_and(|name| !matches!(name, "none" | "white"));
        let is_shaded = is_shaded || is_lit || properties.child("w:shd").is_some_and(is_dark);
        for property in properties.elements().filter(|property| !other_script.contains(&property.name())) {
            let value = property.attr("w:val").unwrap_or_default();
            match property.name() {
                "w:vertAlign" if value == "superscript" => add(MarkKind::Superscript, None),
                "w:vertAlign" if value == "subscript" => add(MarkKind::Subscript, None),
                "w:highlight" if is_lit => add(MarkKind::Highlight, Some(&plain(value))),
                "w:shd" if !is_lit && is_dark(property) => add(MarkKind::Highlight, fill(property).as_deref()),
                "w:highlight" | "w:shd" => {}
                "w:color" if !is_shaded && is_white(&colour(Some(value)).unwrap_or_default()) => {
                    add(MarkKind::Invisible, Some("white"));
                }
                name => {
                    if name == size && twips(value, HALF_POINT).is_some_and(|size| size < SMALLEST_LEGIBLE) {
                        add(MarkKind::Invisible, Some("tiny"));
                    }
                    describe("", property).inspect(|words| add(MarkKind::Formatting, Some(words)));
                }
            }
        }
        let font = properties.child("w:rFonts").and_then(|fonts| self.font(fonts, script));
        features.push_all(font.map(|font| Feature::format(&["font: ", font])));
        features
    }

    fn font<'f>(&'f mut self, fonts: &'f Element, script: Script) -> Option<&'f str> {
        let [named, themed] = FONTS[script as usize];
        let Some(role) = fonts.attr(themed) else { return fonts.attr(named) };
        let theme = self.memory.theme.get_or_insert_with(|| {
            self.file.related_xml("theme")?.child_mut("a:themeElements")?.remove_child("a:fontScheme")
        });
        let group = if role.starts_with("major") { "a:majorFont" } else { "a:minorFont" };
        let face = if role.ends_with("Asia") {
            "a:ea"
        } else if role.ends_with("Bidi") {
            "a:cs"
        } else {
            "a:latin"
        };
        let name = theme.as_ref().and_then(|theme| theme.child(group)?.child(face)?.attr("typeface"));
        name.filter(|name| !name.is_empty()).or(Some(role))
    }

    pub fn paragraph(&mut self, paragraph: &Paragraph, around: &Surroundings) -> Rc<[Feature]> {
        let (styles, style) = (self.styles, self.styles.of_paragraph(paragraph.element));
        let own = paragraph.element.child("w:pPr");
        let level = paragraph.marker.as_ref().map(|marker| (marker.list, marker.listing.depth));
        let in_list = level.map_or(u64::MAX, |(list, depth)| mix(list as u64, depth as u64));
        let key = mix(mix(of_styles(style.id, around), in_list), of_properties(own, &["w:rPr", "w:sectPr"]));
        self.remembered(key, &mut |this| {
            let mut layers = styles.layers(&[around.table_style, Some(style.id)], "w:pPr");
            // A list's indents give way to those of whatever puts the paragraph in the list.
            let listed_by = layers.iter().chain(&own).enumerate().filter(|layer| layer.1.child("w:numPr").is_some());
            let at = listed_by.last().map_or(layers.len(), |layer| layer.0);
            layers.splice(at..at, level.and_then(|(list, depth)| this.lists.level(list, depth)?.paragraph));
            layers.push_all(own);
            let mut features = described("", &layers);
            features.push_all(styles.name(style.id).map(|name| Feature::format(&["style: ", &name])));
            features
        })
    }

    /// Of a cell, a row, a table or a section, from its layers of properties, the nearest last.
    pub fn frame(&mut self, owner: &str, layers: &[&Element]) -> Rc<[Feature]> {
        let key = layers.iter().fold(hash(owner.as_bytes()), |key, layer| mix(key, of_properties(Some(layer), &[])));
        self.remembered(key, &mut |_| described(owner, layers))
    }
}

/// For each script, the attributes of `w:rFonts` that name its font outright and through the theme.
const FONTS: [[&str; 2]; 3] = [["w:ascii", "w:asciiTheme"], ["w:eastAsia", "w:eastAsiaTheme"], ["w:cs", "w:cstheme"]];
/// Attributes of which a nearer one cancels the other.
const RIVALS: [[&str; 2]; 6] =
    [FONTS[0], FONTS[1], FONTS[2], ["w:firstLine", "w:hanging"], ["w:left", "w:start"], ["w:right", "w:end"]];

fn of_styles(paragraph_style: &str, around: &Surroundings) -> u64 {
    mix(hash(paragraph_style.as_bytes()), hash(around.table_style.unwrap_or_default().as_bytes()))
}

fn described(owner: &str, layers: &[&Element]) -> Vec<Feature> {
    let properties = resolved(layers);
    let shown = properties.elements().filter(|property| !property.is("w:shd") || is_dark(property));
    shown.filter_map(|property| describe(owner, property)).map(|words| Feature::format(&[&words])).gather()
}

/// Layers of properties as one, the nearest last.
fn resolved(layers: &[&Element]) -> Element {
    let mut all = Element::new("");
    layers.iter().for_each(|layer| overlay(&mut all, layer));
    all
}

fn overlay(all: &mut Element, layer: &Element) {
    for property in layer.elements().take(MAX_PROPERTIES) {
        let is_same =
            |known: &&mut Element| known.name == property.name && known.attr("w:pos") == property.attr("w:pos");
        let has_room = all.children.len() < MAX_PROPERTIES;
        let known = all.elements_mut().find(is_same);
        match known {
            Some(known) if matches!(property.name(), "w:rFonts" | "w:ind" | "w:spacing") => {
                for pair in RIVALS.iter().filter(|pair| pair.iter().any(|name| property.attr(name).is_some())) {
                    pair.iter().for_each(|name| known.remove_attr(name));
                }
                property.attributes.iter().for_each(|own| known.put_attr(own.name.clone(), own.value.clone()));
            }
            Some(known) if property.attributes.is_empty() && !known.children.is_empty() => overlay(known, property),
            Some(known) => known.clone_from(property),
            None if has_room => all.push(property.clone()),
            None => {}
        }
    }
}

/// Whether a `w:shd` can be told from the paper.
pub(super) fn is_dark(shading: &Element) -> bool {
    fill(shading).is_some_and(|fill| fill != "#FFFFFF")
}

fn is_white(colour: &str) -> bool {
    let value = colour.strip_prefix('#').and_then(|digits| u32::from_str_radix(digits, 16).ok());
    value.is_some_and(|value| [0, 8, 16].iter().all(|shift| value >> shift & 0xff >= WHITE))
}

/// The size of a drawing, and a digest of the rest of its settings: its place, its cropping, its lines.
pub(super) fn drawing(object: &Element, digest: u64) -> String {
    /// English metric units in a twentieth of a point.
    const EMUS: i64 = 635;
    let mut size = String::new();
    object.walk(&mut |element| {
        let side = |name| length(&(element.attr(name)?.parse::<i64>().ok()? / EMUS).to_string(), 1);
        if element.is("wp:extent") && size.is_empty() {
            size =
                side("cx").zip(side("cy")).map(|(width, height)| format!("{width} × {height}, ")).unwrap_or_default();
        }
    });
    format!("drawing: {size}settings {:08x}", digest as u32)
}
