//! The old file's styles in the new file.

use rustc_hash::FxHashMap;

use super::StringMap;
use crate::docx::package::WordFile;
use crate::docx::xml::{Element, Str, parsed};
use crate::lists::Gather;
use crate::sets::StringSet;

pub struct StyleMap<'a> {
    old: Vec<&'a Element>,
    old_by_id: FxHashMap<&'a str, usize>,
    /// The id in the new file of each old style that has one, its own or a copy's.
    ids: Vec<Option<Str>>,
    survives: Vec<bool>,
    /// The ids that are taken in the new file, in lower case.
    taken: StringSet,
    /// The new file, until the ids that it uses have been added to `taken`.
    unsearched: Option<&'a WordFile>,
    to_copy: Vec<usize>,
}

impl<'a> StyleMap<'a> {
    pub fn new(old: &'a WordFile, new: &'a WordFile) -> Self {
        let (mut by_identity, mut taken) = (StringMap::default(), StringSet::default());
        let is_same = old.has_same_part(new, "styles");
        for style in styles(new).into_iter().filter(|_| !is_same) {
            by_identity.insert(identity(style), id(style).into());
            // Where two styles share a name, the id decides.
            by_identity.insert([&identity(style), "\n", id(style)].concat(), id(style).into());
            taken.insert(&id(style).to_ascii_lowercase());
        }
        let old = styles(old);
        let mut old_by_id = FxHashMap::default();
        let mut ids = Vec::new();
        for (index, style) in old.iter().enumerate() {
            old_by_id.insert(id(style), index);
            let namesake = || {
                let identity = identity(style);
                by_identity.get(&[&identity, "\n", id(style)].concat()).or(by_identity.get(&identity))
            };
            ids.push(if is_same { Some(id(style)) } else { namesake().map(String::as_str) }.map(Str::copy));
        }
        let survives = ids.iter().map(Option::is_some).gather();
        Self { old, old_by_id, ids, survives, taken, unsearched: Some(new), to_copy: Vec::new() }
    }

    /// The id of the new file's own style for an old one.
    pub fn survivor(&self, old_id: &str) -> Option<&str> {
        let index = *self.old_by_id.get(old_id)?;
        self.ids[index].as_deref().filter(|_| self.survives[index])
    }

    /// The id in the new file of an old style, if the old file defines it.
    pub fn adopt(&mut self, old_id: &str) -> Option<Str> {
        let index = *self.old_by_id.get(old_id)?;
        if self.ids[index].is_none() {
            self.reserve_used_ids();
            let mut id = old_id.to_owned();
            while !self.taken.insert(&id.to_ascii_lowercase()) {
                id.push_str("Old");
            }
            self.ids[index] = Some(id.into());
            self.to_copy.push(index);
        }
        self.ids[index].clone()
    }

    /// The new file may name a style that it does not define, and a copy must not start to answer to that.
    fn reserve_used_ids(&mut self) {
        for part in self.unsearched.take().map(WordFile::parts).unwrap_or_default() {
            part.root.walk(&mut |element| {
                if let Some(id) = names_style(element).then(|| element.attr("w:val")).flatten() {
                    self.taken.insert(&id.to_ascii_lowercase());
                }
            });
        }
    }

    /// A style that the new file has to gain, with its content still to be adopted.
    pub fn next_copy(&mut self) -> Option<Element> {
        let index = self.to_copy.pop()?;
        let mut style = parsed(self.old[index]);
        style.remove_attr("w:default");
        // A link runs both ways, and the new file's style does not link back.
        style
            .retain(&mut |child| !child.is("w:link") || child.attr("w:val").and_then(|id| self.survivor(id)).is_none());
        Some(style.with("w:styleId", self.ids[index].clone()?))
    }
}

/// Whether the `w:val` of an element is the id of a style.
pub fn names_style(element: &Element) -> bool {
    matches!(element.name(), "w:pStyle" | "w:rStyle" | "w:tblStyle" | "w:basedOn" | "w:next" | "w:link")
}

fn styles(file: &WordFile) -> Vec<&Element> {
    file.styles.iter().flat_map(|part| part.root.elements()).filter(|style| style.is("w:style")).gather()
}

fn id(style: &Element) -> &str {
    style.attr("w:styleId").unwrap_or_default()
}

/// Word knows a style by its name. Ids change with its language, and in some languages at every save.
fn identity(style: &Element) -> String {
    let name = style.child_val("w:name").unwrap_or(id(style));
    [style.attr("w:type").unwrap_or("paragraph"), " ", name].concat().to_ascii_lowercase()
}
