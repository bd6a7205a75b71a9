//! What a paragraph or a run inherits from its style, as far as reading needs it.

use super::elements::{is_on, is_true};
use super::package::WordFile;
use super::xml::Element;
use crate::document::MarkKind;
use crate::lists::{Gather, PushAll};
use rustc_hash::FxHashMap;

/// The fonts whose letters are not letters. `content::symbol` knows them by their places here.
const SYMBOL_FONTS: [&str; 5] = ["Symbol", "Wingdings", "Wingdings 2", "Wingdings 3", "Webdings"];

/// Real chains of `basedOn` are a few styles long. The limit ends cycles and keeps the work linear.
const MAX_ANCESTORS: usize = 32;

/// The outline level that means "body text".
const BODY_LEVEL: u32 = 9;

/// The run properties that the reader follows, each with a bit in [`Look`].
const LOOKS: [&str; 6] = ["w:b", "w:i", "w:vanish", "w:u", "w:strike", "w:dstrike"];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Look(u16);

impl Look {
    pub const BOLD: Self = Self(1);
    pub const ITALIC: Self = Self(2);
    pub const HIDDEN: Self = Self(4);
    pub const UNDERLINE: Self = Self(8);
    /// With one line or two.
    pub const STRUCK: Self = Self(16 | 32);

    pub const STRUCK_TWICE: Self = Self(32);
    /// One more than the place of its font among the [`SYMBOL_FONTS`], in the bits above the switches.
    const FONT: Self = Self(7 << LOOKS.len());

    pub const MARKS: [(Self, MarkKind); 4] = [
        (Self::BOLD, MarkKind::Bold),
        (Self::ITALIC, MarkKind::Italic),
        (Self::UNDERLINE, MarkKind::Underline),
        (Self::STRUCK, MarkKind::Strike),
    ];

    pub fn symbol_font(self) -> Option<&'static str> {
        SYMBOL_FONTS.get(usize::from(self.0 >> LOOKS.len()).checked_sub(1)?).copied()
    }

    pub fn has(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

/// What one `w:rPr` turns on or off.
#[derive(Clone, Copy, Default)]
struct Setting {
    stated: u16,
    on: u16,
}

impl Setting {
    fn of(properties: Option<&Element>) -> Self {
        let mut setting = Self::default();
        for property in properties.into_iter().flat_map(Element::elements) {
            if let Some(bit) = LOOKS.iter().position(|name| property.is(name)) {
                setting.stated |= 1 << bit;
                setting.on |= u16::from(is_on(property)) << bit;
            } else if property.is("w:rFonts")
                && let Some(font) = property.attr("w:asciiTheme").or(property.attr("w:ascii"))
            {
                let place = symbol_font_index(font);
                setting.stated |= Look::FONT.0;
                setting.on = setting.on & !Look::FONT.0 | place.map_or(0, |place| place as u16 + 1) << LOOKS.len();
            }
        }
        setting
    }

    fn over(self, base: Self) -> Self {
        Self { stated: self.stated | base.stated, on: self.on | base.on & !self.stated }
    }
}

/// Its place among the [`SYMBOL_FONTS`].
pub fn symbol_font_index(font: &str) -> Option<usize> {
    SYMBOL_FONTS.iter().position(|known| known.eq_ignore_ascii_case(font))
}

fn is_default(style: &Element) -> bool {
    is_true(style.attr("w:default"))
}

/// The `w:val` of the child called `name`, as a number.
pub fn number(parent: &Element, name: &str) -> Option<u32> {
    parent.child_val(name)?.trim().parse().ok()
}

/// A style with all that it inherits.
#[derive(Clone, Copy, Default)]
pub struct Style<'a> {
    setting: Setting,
    outline_level: Option<u32>,
    /// Its `numId`.
    pub list: Option<u32>,
    pub list_level: Option<u32>,
    /// The id of the nearest style that says anything about numbering.
    pub numbered_by: Option<&'a str>,
    pub id: &'a str,
}

impl<'a> Style<'a> {
    fn stated_by(style: &'a Element) -> Self {
        let id = style.attr("w:styleId").unwrap_or_default();
        let properties = style.child("w:pPr");
        let list = properties.and_then(|properties| properties.child("w:numPr"));
        // Ids are translated with Word's interface, but the names of its own styles are not.
        let name = style.child_val("w:name").unwrap_or(id).to_ascii_lowercase();
        let level_by_name = match name.as_bytes() {
            b"title" => Some(0),
            b"toc heading" => Some(BODY_LEVEL),
            [start @ .., digit @ b'1'..=b'9'] if start.trim_ascii_end() == b"heading" => Some(u32::from(digit - b'1')),
            _ => None,
        };
        Self {
            setting: Setting::of(style.child("w:rPr")),
            outline_level: properties.and_then(|properties| number(properties, "w:outlineLvl")).or(level_by_name),
            list: list.and_then(|list| number(list, "w:numId")),
            numbered_by: list.map(|_| id),
            list_level: list.and_then(|list| number(list, "w:ilvl")),
            id,
        }
    }

    fn over(self, base: Self) -> Self {
        Self {
            setting: self.setting.over(base.setting),
            outline_level: self.outline_level.or(base.outline_level),
            list: self.list.or(base.list),
            list_level: self.list_level.or(base.list_level.filter(|_| self.list.is_none())),
            numbered_by: self.numbered_by.or(base.numbered_by),
            id: self.id,
        }
    }
}

#[derive(Default)]
pub struct Styles<'a> {
    by_id: FxHashMap<&'a str, usize>,
    styles: Vec<Style<'a>>,
    /// The style of a paragraph that names none.
    normal: Style<'a>,
    defaults: Setting,
    /// The id of the style of a table that names none.
    pub plain_table: Option<&'a str>,
    /// Each style's element, and the index of the style that it is based on.
    elements: Vec<(&'a Element, Option<usize>)>,
    /// The `w:rPr` and the `w:pPr` that lie under all styles.
    lowest: Vec<&'a Element>,
}

impl<'a> Styles<'a> {
    pub fn of(file: &'a WordFile) -> Self {
        file.styles.as_ref().map_or_else(Self::default, |part| Self::new(&part.root))
    }

    fn new(root: &'a Element) -> Self {
        let elements: Vec<_> = root.elements().filter(|element| element.is("w:style")).gather();
        let stated: Vec<_> = elements.iter().map(|element| Style::stated_by(element)).gather();
        let defaults = root.child("w:docDefaults").and_then(|all| all.child("w:rPrDefault")?.child("w:rPr"));
        let mut result = Self { defaults: Setting::of(defaults), ..Self::default() };
        for (index, style) in stated.iter().enumerate() {
            result.by_id.insert(style.id, index);
        }
        let parent = |element: &&Element| result.by_id.get(element.child_val("w:basedOn")?).copied();
        let parents: Vec<_> = elements.iter().map(parent).gather();
        for (index, element) in elements.iter().enumerate() {
            let ancestors = std::iter::successors(parents[index], |&at| parents[at]).take(MAX_ANCESTORS);
            let style = ancestors.fold(stated[index], |style, at| style.over(stated[at]));
            match element.attr("w:type").filter(|_| is_default(element)) {
                Some("paragraph") => result.normal = style,
                Some("table") => result.plain_table = Some(style.id),
                _ => {}
            }
            result.styles.push(style);
        }
        result.elements = elements.into_iter().zip(parents).gather();
        result.lowest.push_all(defaults);
        result.lowest.push_all(root.child("w:docDefaults").and_then(|all| all.child("w:pPrDefault")?.child("w:pPr")));
        result
    }

    pub fn get(&self, id: &str) -> Option<&Style<'a>> {
        self.by_id.get(id).map(|&index| &self.styles[index])
    }

    /// The element of a style, then those of the styles that it is based on.
    pub fn ancestry(&self, id: Option<&str>) -> impl Iterator<Item = &'a Element> + use<'a, '_> {
        let first = id.and_then(|id| self.by_id.get(id)).copied();
        std::iter::successors(first, |&at| self.elements[at].1).take(MAX_ANCESTORS).map(|at| self.elements[at].0)
    }

    /// The properties called `name` of the document's defaults and then of these styles, each after its ancestors'.
    pub fn layers(&self, ids: &[Option<&str>], name: &str) -> Vec<&'a Element> {
        let mut layers = Vec::new();
        ids.iter().rev().for_each(|&id| layers.push_all(self.ancestry(id).filter_map(|style| style.child(name))));
        layers.extend(self.lowest.iter().filter(|lowest| lowest.is(name)));
        layers.reverse();
        layers
    }

    /// As Word shows it. None for a default style.
    pub fn name(&self, id: &str) -> Option<String> {
        let style = self.ancestry(Some(id)).next().filter(|style| !is_default(style))?;
        let mut name = style.child_val("w:name").unwrap_or(id).to_owned();
        // Word stores "heading 1" and "toc 1" where other programs have "Heading 1" and "TOC 1".
        let capitals = if name.starts_with("toc ") { "toc".len() } else { 1 };
        name.get_mut(..capitals).into_iter().for_each(str::make_ascii_uppercase);
        Some(name)
    }

    pub fn of_paragraph(&self, paragraph: &Element) -> &Style<'a> {
        paragraph.child("w:pPr").and_then(|own| self.get(own.child_val("w:pStyle")?)).unwrap_or(&self.normal)
    }

    /// From 0.
    pub fn heading_level(&self, paragraph: &Element) -> Option<usize> {
        let own = paragraph.child("w:pPr").and_then(|own| number(own, "w:outlineLvl"));
        let level = own.or(self.of_paragraph(paragraph).outline_level)?;
        (level < BODY_LEVEL).then_some(level as usize)
    }

    /// The look of a run with these properties, in a paragraph of this style.
    pub fn look(&self, paragraph: &Style, run: Option<&Element>) -> Look {
        let inherited = paragraph.setting.over(self.defaults);
        let mut character = run
            .and_then(|run| self.get(run.child_val("w:rStyle")?))
            .map_or_else(Setting::default, |style| style.setting);
        // All but underlining toggle: emphasis within an italic paragraph is upright.
        let toggles = !(Look::UNDERLINE.0 | Look::FONT.0);
        character.on ^= inherited.on & character.stated & toggles;
        Look(Setting::of(run).over(character.over(inherited)).on)
    }
}
