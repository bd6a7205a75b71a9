//! One parsed part of a package, with its relationships.

use super::{Package, Relationship, damaged, relationships};
use crate::docx::tracking::is_tracked;
use crate::docx::xml::Element;
use crate::error::Result;
use crate::sets::Set;
use rustc_hash::FxHashMap;

#[derive(Clone)]
pub struct Part {
    pub name: String,
    pub root: Element,
    pub relationships: Vec<Relationship>,
    by_id: FxHashMap<Vec<u8>, usize>,
    /// Deciding on revisions or filling bound controls made `root` differ from the part in the package.
    pub revised: bool,
    /// The part in the package has revisions.
    pub is_tracked: bool,
}

impl Part {
    pub(super) fn load(package: &Package, name: &str) -> Result<Option<Self>> {
        let Some(root) = package.xml(name)? else { return Ok(None) };
        let relationships = package.relationships(name)?;
        let mut by_id = FxHashMap::default();
        for (index, relationship) in relationships.iter().enumerate().rev() {
            by_id.insert(relationship.id.clone().into_bytes(), index);
        }
        let is_tracked = is_tracked(&root);
        Ok(Some(Self { name: name.into(), root, relationships, by_id, revised: false, is_tracked }))
    }

    /// One that is in no package.
    pub fn new(root: Element) -> Self {
        let (name, relationships, by_id) = Default::default();
        Self { name, root, relationships, by_id, revised: false, is_tracked: false }
    }

    pub fn with_root(&self, root: Element) -> Self {
        Self {
            name: self.name.clone(),
            relationships: self.relationships.clone(),
            by_id: self.by_id.clone(),
            ..Self::new(root)
        }
    }

    pub fn relationship(&self, id: &str) -> Option<&Relationship> {
        self.by_id.get(id.as_bytes()).map(|&index| &self.relationships[index])
    }

    /// The first relationship of a kind, such as "comments".
    pub fn related(&self, kind: &str) -> Option<&Relationship> {
        self.relationships.iter().find(|relationship| relationship.kind() == kind)
    }

    /// Loads the parts of a kind, each once. Text must not go missing unseen, so one that is used but absent is an error.
    pub(super) fn load_related(&self, package: &Package, kind: &str, root: &str) -> Result<Vec<Self>> {
        let (mut parts, mut seen) = (Vec::new(), Set::default());
        let mut missing = FxHashMap::default();
        for (index, relationship) in self.relationships.iter().enumerate() {
            if relationship.kind() != kind || relationship.external {
                continue;
            }
            let name = &relationship.target;
            if !seen.insert(relationships::key(name)) {
                continue;
            }
            match Self::load(package, name)? {
                Some(part) if part.root.is(root) => parts.push(part),
                Some(_) => return Err(damaged(&format!("{name} is not the {kind} part that it should be"))),
                None => drop(missing.insert(&*relationship.id, index)),
            }
        }
        if missing.is_empty() {
            return Ok(parts);
        }
        let mut needed = None;
        self.root.walk(&mut |element| {
            let is_use = match kind {
                "footnotes" => element.is("w:footnoteReference"),
                "endnotes" => element.is("w:endnoteReference"),
                "numbering" => element.is("w:numId") && element.attr("w:val") != Some("0"),
                _ => false,
            };
            let used =
                if is_use { missing.values().next() } else { element.attr("r:id").and_then(|id| missing.get(id)) };
            needed = needed.or(used);
        });
        needed.map_or(Ok(parts), |&index| {
            Err(damaged(&format!("its part {} is missing", self.relationships[index].target)))
        })
    }
}
