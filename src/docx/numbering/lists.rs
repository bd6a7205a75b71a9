//! The lists that a numbering part defines.

use crate::document::Listing;
use crate::docx::elements::{integer, is_on};
use crate::docx::styles::{Style, Styles, number};
use crate::docx::xml::Element;
use crate::lists::{Gather, PushAll};
use rustc_hash::FxHashMap;

pub const LEVELS: usize = Listing::DEPTHS;

/// A list style leads straight to its definition. The limit ends cycles.
const MAX_LINKS: usize = 8;

/// The lists that a LISTNUM field can name in any document, with the format and the pattern of each level.
#[rustfmt::skip]
const BUILT_IN: [(&str, &[u8; LEVELS], &str); 3] = [
    ("NumberDefault", b"1ai1ai1ai", "%1) %2) %3) (%4) (%5) (%6) %7. %8. %9."),
    ("OutlineDefault", b"IA1a1aiai", "%1. %2. %3. %4) (%5) (%6) (%7) (%8) (%9)"),
    ("LegalDefault", b"111111111", "%1. %1.%2. %1.%2.%3. %1.%2.%3.%4. %1.%2.%3.%4.%5. %1.%2.%3.%4.%5.%6. \
        %1.%2.%3.%4.%5.%6.%7. %1.%2.%3.%4.%5.%6.%7.%8. %1.%2.%3.%4.%5.%6.%7.%8.%9."),
];

#[derive(Clone, Copy, Default)]
pub struct Level<'a> {
    pub start: u32,
    pub format: &'a str,
    pub custom_format: Option<&'a str>,
    pub pattern: &'a str,
    pub font: &'a str,
    pub style: Option<&'a str>,
    /// Only this many levels, from the top, restart it.
    pub restarted_by: Option<u32>,
    pub is_legal: bool,
    /// Its `w:pPr`.
    pub paragraph: Option<&'a Element>,
}

impl<'a> Level<'a> {
    fn new(level: &'a Element) -> Self {
        let format = crate::docx::content::children(level, &["w:numFmt"]).pop();
        Self {
            start: number(level, "w:start").unwrap_or(0),
            format: format.and_then(|format| format.attr("w:val")).unwrap_or("decimal"),
            custom_format: format.and_then(|format| format.attr("w:format")),
            pattern: level.child_val("w:lvlText").unwrap_or_default(),
            font: level.child("w:rPr").and_then(|look| look.child("w:rFonts")?.attr("w:ascii")).unwrap_or_default(),
            style: level.child_val("w:pStyle"),
            restarted_by: number(level, "w:lvlRestart"),
            is_legal: level.child("w:isLgl").is_some_and(is_on),
            paragraph: level.child("w:pPr"),
        }
    }
}

/// A `w:num`.
#[derive(Default)]
struct List<'a> {
    /// Lists with one definition share their counters.
    definition: usize,
    replaced: Vec<(usize, Level<'a>)>,
    starts: [Option<u32>; LEVELS],
}

/// Lists and definitions are known by their indexes here.
#[derive(Default)]
pub struct Lists<'a> {
    definitions: Vec<Vec<(usize, Level<'a>)>>,
    lists: Vec<List<'a>>,
    by_id: FxHashMap<usize, usize>,
    by_name: FxHashMap<&'a str, usize>,
}

impl<'a> Lists<'a> {
    pub fn new(root: Option<&'a Element>, styles: &Styles) -> Self {
        let all = |name| root.map_or_else(Vec::new, |root| crate::docx::content::children(root, &[name]));
        let (definitions, nums) = (all("w:abstractNum"), all("w:num"));
        let mut lists = Self::default();
        let mut definition_by_id = FxHashMap::default();
        let mut definition_by_style = FxHashMap::default();
        for (index, definition) in definitions.iter().enumerate() {
            definition_by_id.extend(integer(definition, "w:abstractNumId").map(|id| (id as usize, index)));
            definition_by_style.extend(definition.child_val("w:styleLink").map(|style| (style, index)));
            let levels = definition.elements().filter(|level| level.is("w:lvl")).take(LEVELS);
            lists
                .define(definition.child_val("w:name"), levels.map(|level| (depth(level), Level::new(level))).gather());
        }
        for num in nums {
            let definition = number(num, "w:abstractNumId").and_then(|id| definition_by_id.get(&(id as usize)));
            if let (Some(id), Some(&definition)) = (integer(num, "w:numId").map(|id| id as usize), definition) {
                lists.by_id.insert(id, lists.lists.len());
                lists.lists.push(List::new(num, definition));
            }
        }
        let link = |definition: &&Element| {
            let style = definition.child_val("w:numStyleLink")?;
            let through_style = styles.get(style).and_then(|style| lists.find(style.list?));
            definition_by_style.get(style).copied().or(through_style.map(|list| lists.definition(list)))
        };
        let links: Vec<_> = definitions.iter().map(link).gather();
        for list in &mut lists.lists {
            for _ in 0..MAX_LINKS {
                list.definition = links[list.definition].unwrap_or(list.definition);
            }
        }
        lists.define_built_in();
        lists
    }

    /// Adds a definition, and a plain list of it for fields to name.
    fn define(&mut self, name: Option<&'a str>, levels: Vec<(usize, Level<'a>)>) {
        if let Some(name) = name.filter(|name| !self.by_name.contains_key(name)) {
            self.by_name.insert(name, self.lists.len());
            self.lists.push(List { definition: self.definitions.len(), ..List::default() });
        }
        self.definitions.push(levels);
    }

    fn define_built_in(&mut self) {
        for (name, formats, patterns) in BUILT_IN {
            let levels = patterns.split(' ').zip(formats).map(|(pattern, format)| {
                let format = match format {
                    b'a' => "lowerLetter",
                    b'A' => "upperLetter",
                    b'i' => "lowerRoman",
                    b'I' => "upperRoman",
                    _ => "decimal",
                };
                Level { start: 1, format, pattern, ..Level::default() }
            });
            self.define(Some(name), levels.enumerate().gather());
        }
    }

    /// The list with this `numId`. 0 means none.
    pub fn find(&self, id: u32) -> Option<usize> {
        self.by_id.get(&(id as usize)).copied().filter(|_| id != 0)
    }

    pub(super) fn named(&self, name: &str) -> Option<usize> {
        self.by_name.get(name).copied()
    }

    pub fn definition(&self, list: usize) -> usize {
        self.lists[list].definition
    }

    pub fn level(&self, list: usize, depth: usize) -> Option<Level<'a>> {
        let list = &self.lists[list];
        let find = |levels: &[(usize, Level<'a>)]| levels.iter().find(|level| level.0 == depth).map(|level| level.1);
        let defined = find(&self.definitions[list.definition]);
        // Word ignores `lvlRestart` in an override.
        let restarted_by = defined.and_then(|level| level.restarted_by);
        let level = find(&list.replaced).or(defined)?;
        Some(Level { start: list.starts[depth].unwrap_or(level.start), restarted_by, ..level })
    }

    /// The level of a list that a style puts its paragraphs at.
    pub fn depth_of(&self, list: usize, style: &Style) -> usize {
        let linked_to =
            |id: &str| (0..LEVELS).find(|&depth| self.level(list, depth).is_some_and(|level| level.style == Some(id)));
        linked_to(style.id).or_else(|| linked_to(style.numbered_by?)).unwrap_or(style.list_level.unwrap_or(0) as usize)
    }

    pub fn overrides_start(&self, list: usize, depth: usize) -> bool {
        self.lists[list].starts[depth].is_some()
    }
}

impl<'a> List<'a> {
    fn new(num: &'a Element, definition: usize) -> Self {
        let mut list = Self { definition, ..Self::default() };
        for change in num.elements().filter(|change| change.is("w:lvlOverride") && depth(change) < LEVELS).take(LEVELS)
        {
            list.starts[depth(change)] = number(change, "w:startOverride");
            list.replaced.push_all(change.child("w:lvl").map(|level| (depth(change), Level::new(level))));
        }
        list
    }
}

fn depth(element: &Element) -> usize {
    integer(element, "w:ilvl").unwrap_or(0) as usize
}
