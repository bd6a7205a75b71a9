//! Carries content from the old file into the new file's package.
//!
//! Ids of relationships, styles, lists and drawings mean something else there. Each is mapped to its equal in the new
//! file if there is one, so that unchanged properties stay equal, and otherwise to a copy of what it named.

mod ids;
mod lists;
mod parts;
mod styles;
#[cfg(test)]
mod tests;

use rustc_hash::FxHashMap;
use std::rc::Rc;

use super::definitions::Definitions;
use super::package::{Part, Relationship, WordFile};
use super::xml::{Element, Str, is_known_prefix, lists_prefixes, split_name};
use crate::error::Result;
use crate::sets::Set;
use ids::Ids;
use lists::ListMap;
use parts::Output;
use styles::StyleMap;

/// Names to names. One type serves every such table, which keeps the module small.
type StringMap = FxHashMap<String, String>;

pub struct Importer<'a> {
    old: &'a WordFile,
    new: &'a WordFile,
    ids: Ids<'a>,
    styles: StyleMap<'a>,
    lists: ListMap<'a>,
    output: Output<'a>,
    targets: Vec<Target<'a>>,
    target_by_name: FxHashMap<Vec<u8>, usize>,
}

/// What adopted content asks of the part that receives it.
#[derive(Default)]
struct Target<'a> {
    /// Nothing is copied until the finished part turns out to use the id.
    links: Vec<Link<'a>>,
    /// Relationship ids, by what they point to.
    link_ids: StringMap,
    /// Namespaces that are not known, and whether the source lets readers ignore them.
    declarations: Vec<(String, &'a str, bool)>,
    existing: Option<&'a Part>,
}

struct Link<'a> {
    id: String,
    from: &'a Part,
    relationship: &'a Relationship,
}

impl<'a> Importer<'a> {
    pub fn new(files @ [old, new]: [&'a WordFile; 2], definitions: [&'a Definitions<'a>; 2]) -> Self {
        let mut importer = Self {
            old,
            new,
            ids: Ids::above(new),
            styles: StyleMap::new(old, new),
            lists: ListMap::new(files, definitions),
            output: Output::new(old, new),
            targets: Vec::new(),
            target_by_name: FxHashMap::default(),
        };
        for part in new.parts() {
            let index = importer.target(&part.name);
            let target = &mut importer.targets[index];
            target.existing = Some(part);
            for relationship in part.relationships.iter().rev() {
                if let Some(content) = parts::shareable_content(new, relationship) {
                    target.link_ids.insert(content, relationship.id.clone());
                }
            }
        }
        importer
    }

    /// An id for a revision or a range that nothing else in the package has.
    pub fn next_id(&mut self) -> u32 {
        self.ids.next()
    }

    /// Notes that two paragraphs match, which tells which lists survive. All pairs come before the first `adopt`.
    pub fn pair_lists(&mut self, old_paragraph: &Element, new_paragraph: &Element) {
        self.lists.vote(old_paragraph, new_paragraph);
    }

    /// A quick way to know that [`adopt`](Self::adopt) would leave some properties as they are.
    pub fn keeps_ids(&mut self, properties: &Element) -> bool {
        let is_shared = |(old, new): (&Rc<Part>, &Rc<Part>)| Rc::ptr_eq(old, new);
        self.old.styles.as_ref().zip(self.new.styles.as_ref()).is_some_and(is_shared)
            && self.lists.keeps_list(properties)
    }

    /// Rewrites a clone of content of the old part `from` for the new part called `to`. Ids of notes are left alone.
    pub fn adopt(&mut self, element: &mut Element, from: &'a Part, to: &str) {
        let target = self.target(to);
        element.walk_mut(&mut |element| self.adopt_one(element, from, target));
    }

    fn adopt_one(&mut self, element: &mut Element, from: &'a Part, target: usize) {
        self.ids.renew(element);
        match element.name() {
            "w:pPr" => self.lists.spell_out(element, &self.styles),
            "w:numId" => {
                let id = self.lists.adopt(element.attr("w:val").and_then(|id| id.trim().parse().ok()).unwrap_or(0));
                element.set_attr("w:val", id.to_string());
            }
            _ if styles::names_style(element) => {
                if let Some(id) = element.attr("w:val").and_then(|id| self.styles.adopt(id)) {
                    element.set_attr("w:val", id);
                }
            }
            _ => {}
        }
        let mut prefixes = Vec::new();
        let mut note = |prefix: &str| {
            if !matches!(prefix, "" | "xml" | "xmlns") && !is_known_prefix(prefix) {
                prefixes.push(prefix.to_owned());
            }
        };
        note(split_name(&element.name).0);
        element.attributes.retain_mut(|attribute| {
            if lists_prefixes(&element.name, &attribute.name) {
                attribute.value.split(' ').for_each(|item| note(item.split(':').next().unwrap_or(item)));
            }
            note(split_name(&attribute.name).0);
            if !is_link(&attribute.name) || attribute.value.is_empty() {
                return true;
            }
            self.link(&attribute.value, from, target).map(|id| attribute.value = id).is_some()
        });
        for prefix in prefixes {
            self.declare(&prefix, element, from, target);
        }
    }

    /// The id in the target for the relationship `id` of `from`, unless that leads nowhere.
    fn link(&mut self, id: &str, from: &'a Part, target: usize) -> Option<Str> {
        let relationship =
            from.relationship(id).filter(|found| found.external || self.old.package.has(&found.target))?;
        let content =
            parts::shareable_content(self.old, relationship).unwrap_or_else(|| ["own ", &relationship.target].concat());
        let target = &mut self.targets[target];
        if let Some(id) = target.link_ids.get(&content) {
            return Some(Str::copy(id));
        }
        let id = self.output.relationship_id(target.existing);
        target.link_ids.insert(content, id.clone());
        target.links.push(Link { id: id.clone(), from, relationship });
        Some(id.into())
    }

    fn declare(&mut self, prefix: &str, element: &mut Element, from: &'a Part, target: usize) {
        let name = ["xmlns:", prefix].concat();
        let Some(uri) = from.root.attr(&name) else { return };
        let target = &mut self.targets[target];
        let added = target.declarations.iter().find(|added| added.0 == name).map(|added| added.1);
        match added.or_else(|| target.existing?.root.attr(&name)) {
            Some(bound) if bound == uri => {}
            Some(_) => element.put_attr(name.into(), Str::copy(uri)),
            None => target.declarations.push((name, uri, is_ignorable(&from.root, prefix))),
        }
    }

    fn target(&mut self, name: &str) -> usize {
        if let Some(&index) = self.target_by_name.get(name.as_bytes()) {
            return index;
        }
        self.target_by_name.insert(name.into(), self.targets.len());
        self.targets.push(Target::default());
        self.targets.len() - 1
    }

    /// Adds a part such as a "header". Gives its name, and the id by which the main part refers to it.
    pub fn add_part(&mut self, kind: &str) -> (String, String) {
        self.output.add_part(kind)
    }

    /// Adds the "footnotes" or "endnotes" part that the new file lacks. Gives its name, and a root with the separators.
    pub fn notes_part(&mut self, kind: &str) -> (String, Element) {
        let (root, note) =
            if kind == "footnotes" { ("w:footnotes", "w:footnote") } else { ("w:endnotes", "w:endnote") };
        let mut root = Element::new(root);
        for (id, kind, line) in
            [("-1", "separator", "w:separator"), ("0", "continuationSeparator", "w:continuationSeparator")]
        {
            let paragraph = Element::new("w:p").with_child(Element::new("w:r").with_child(Element::new(line)));
            root.push(Element::new(note).with("w:type", kind).with("w:id", id).with_child(paragraph));
        }
        (self.add_part(kind).0, root)
    }

    /// The new file with these parts, by name and root, and with all that their adopted content needs.
    pub fn finish(mut self, mut parts: Vec<(String, Element)>, warnings: &mut Vec<String>) -> Result<Vec<u8>> {
        let new = self.new;
        let mut take = |part: Option<&Part>| {
            let at = parts.iter().position(|(name, _)| part.is_some_and(|part| part.name == *name))?;
            Some(parts.remove(at).1)
        };
        let (styles, numbering) = (take(new.styles.as_deref()), take(new.numbering.as_deref()));
        for (name, root) in parts {
            self.write(&name, root)?;
        }
        self.write_definitions(styles, numbering)?;
        self.output.save(warnings)
    }

    fn write(&mut self, name: &str, mut root: Element) -> Result<()> {
        let index = self.target(name);
        let Target { links, declarations, .. } = std::mem::take(&mut self.targets[index]);
        for (declaration, uri, ignorable) in declarations {
            let prefix = split_name(&declaration).1;
            if ignorable && !is_ignorable(&root, prefix) {
                let list = [root.attr("mc:Ignorable").unwrap_or(""), " ", prefix].concat();
                root.set_attr("mc:Ignorable", Str::copy(list.trim_ascii()));
            }
            root.put_attr(declaration.into(), Str::copy(uri));
        }
        self.output.put_xml(name, &root);
        if links.is_empty() {
            return Ok(());
        }
        let mut used = Set::<&str>::default();
        root.walk(&mut |element| {
            for attribute in element.attributes.iter().filter(|attribute| is_link(&attribute.name)) {
                used.insert(&attribute.value);
            }
        });
        let old = self.old;
        for link in links.iter().filter(|link| used.contains(&*link.id)) {
            match old.running_part_named(&link.relationship.target).filter(|_| name == self.new.main.name) {
                Some(running) => {
                    let (copy, mut root) = (self.output.name_part(link.relationship.kind()), running.root.clone());
                    self.output.relate(name, &link.id, link.relationship, &copy);
                    self.adopt(&mut root, running, &copy);
                    self.write(&copy, root)?;
                }
                None => self.output.copy(name, &link.id, link.relationship, link.from)?,
            }
        }
        Ok(())
    }

    /// Writes the styles and the numbering, if either was given or has to gain a definition.
    fn write_definitions(&mut self, styles: Option<Element>, numbering: Option<Element>) -> Result<()> {
        let sides =
            [("styles", &self.old.styles, &self.new.styles), ("numbering", &self.old.numbering, &self.new.numbering)];
        let mut names = sides.map(|side| side.2.as_ref().map(|part| part.name.clone()));
        let mut added = [Vec::new(), Vec::new()];
        // A style can bring a list along, and a list a style.
        loop {
            let (side, mut definition) = match self.styles.next_copy() {
                Some(style) => (0, style),
                None => match self.lists.next_copy(&self.styles) {
                    Some(list) => (1, list),
                    None => break,
                },
            };
            let (kind, Some(from), _) = sides[side] else { continue };
            let name = names[side].get_or_insert_with(|| self.output.add_part(kind).0);
            self.adopt(&mut definition, from, name);
            added[side].push(definition);
        }
        for (side, given) in [styles, numbering].into_iter().enumerate() {
            let Some(name) = names[side].as_ref().filter(|_| given.is_some() || !added[side].is_empty()) else {
                continue;
            };
            let existing = || sides[side].2.as_ref().map(|part| part.root.clone());
            let mut root = given.or_else(existing).unwrap_or(Element::new(["w:styles", "w:numbering"][side]));
            let added = std::mem::take(&mut added[side]);
            if side == 0 {
                added.into_iter().for_each(|style| root.push(style));
            } else {
                lists::insert(&mut root, added);
            }
            self.write(name, root)?;
        }
        Ok(())
    }
}

/// Whether an attribute holds the id of a relationship.
fn is_link(attribute: &str) -> bool {
    attribute.starts_with("r:") || attribute == "o:relid"
}

fn is_ignorable(root: &Element, prefix: &str) -> bool {
    root.attr("mc:Ignorable").is_some_and(|list| list.split(' ').any(|listed| listed == prefix))
}
