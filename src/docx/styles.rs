//! What a paragraph or a run inherits from its style, as far as reading needs it.

use super::package::WordFile;
use super::xml::Element;
use rustc_hash::FxHashMap;

/// Real chains of `basedOn` are a few styles long. The limit ends cycles and keeps the work linear.
const MAX_ANCESTORS: usize = 32;

/// The outline level that means "body text".
const BODY_LEVEL: u32 = 9;

/// The run properties that the reader follows, each with a bit in [`Look`].
const LOOKS: [&str; 6] = ["w:b", "w:i", "w:vanish", "w:u", "w:strike", "w:dstrike"];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Look(u8);

impl Look {
    pub const BOLD: Self = Self(1);
    pub const ITALIC: Self = Self(2);
    pub const HIDDEN: Self = Self(4);
    pub const UNDERLINE: Self = Self(8);
    /// With one line or two.
    pub const STRUCK: Self = Self(16 | 32);

    pub fn has(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

/// What one `w:rPr` turns on or off.
#[derive(Clone, Copy, Default)]
struct Setting {
    stated: u8,
    on: u8,
}

impl Setting {
    fn of(properties: Option<&Element>) -> Self {
        let mut setting = Self::default();
        for property in properties.into_iter().flat_map(Element::elements) {
            if let Some(bit) = LOOKS.iter().position(|name| property.is(name)) {
                setting.stated |= 1 << bit;
                setting.on |= u8::from(is_on(property)) << bit;
            }
        }
        setting
    }

    fn over(self, base: Self) -> Self {
        Self { stated: self.stated | base.stated, on: self.on | base.on & !self.stated }
    }
}

pub fn is_on(property: &Element) -> bool {
    !matches!(property.attr("w:val"), Some("0" | "false" | "off" | "none"))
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
}

impl<'a> Styles<'a> {
    pub fn of(file: &'a WordFile) -> Self {
        file.styles.as_ref().map_or_else(Self::default, |part| Self::new(&part.root))
    }

    fn new(root: &'a Element) -> Self {
        let elements: Vec<_> = root.elements().filter(|element| element.is("w:style")).collect();
        let stated: Vec<_> = elements.iter().map(|element| Style::stated_by(element)).collect();
        let defaults = root.child("w:docDefaults").and_then(|all| all.child("w:rPrDefault")?.child("w:rPr"));
        let mut result = Self { defaults: Setting::of(defaults), ..Self::default() };
        for (index, style) in stated.iter().enumerate() {
            result.by_id.insert(style.id, index);
        }
        let parent = |element: &&Element| result.by_id.get(element.child_val("w:basedOn")?).copied();
        let parents: Vec<_> = elements.iter().map(parent).collect();
        for (index, element) in elements.iter().enumerate() {
            let ancestors = std::iter::successors(parents[index], |&at| parents[at]).take(MAX_ANCESTORS);
            let style = ancestors.fold(stated[index], |style, at| style.over(stated[at]));
            if element.attr("w:type") == Some("paragraph")
                && matches!(element.attr("w:default"), Some("1" | "true" | "on"))
            {
                result.normal = style;
            }
            result.styles.push(style);
        }
        result
    }

    pub fn get(&self, id: &str) -> Option<&Style<'a>> {
        self.by_id.get(id).map(|&index| &self.styles[index])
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
        let toggles = !Look::UNDERLINE.0;
        character.on ^= inherited.on & character.stated & toggles;
        Look(Setting::of(run).over(character.over(inherited)).on)
    }
}
