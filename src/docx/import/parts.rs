//! The parts, relationships and content types that the new package gains.

use super::StringMap;
use crate::docx::package::{
    CONTENT_TYPES, Packed, Part, Relationship, WordFile, damaged, relationships_name, split_path,
};
use crate::docx::xml::{self, Element, Str, split_name};
use crate::error::Result;
use crate::lists::PushAll;
use crate::sort::Order;
use crate::span::Slice;

const RELATIONSHIPS: &str = "http://schemas.openxmlformats.org/package/2006/relationships";
const RELATIONSHIPS_TYPE: &str = "application/vnd.openxmlformats-package.relationships+xml";

/// What a relationship points to, in a form that is equal across files, if two references may share one target.
pub fn shareable_content(file: &WordFile, relationship: &Relationship) -> Option<String> {
    let mut content = describe(file, relationship)?;
    match relationship.kind() {
        _ if relationship.external => {}
        "image" | "hdphoto" | "printerSettings" => {}
        "header" | "footer" => {
            let part = file.running_part_named(&relationship.target)?;
            for inner in &part.relationships {
                content.extend([" ", &inner.id, " ", &describe(file, inner)?]);
            }
        }
        _ => return None,
    }
    Some(content)
}

fn describe(file: &WordFile, relationship: &Relationship) -> Option<String> {
    let kind = relationship.kind();
    Some(match relationship.external {
        true => format!("{kind} at {}", relationship.target),
        false => format!("{kind} of {}", file.package.digest(&relationship.target)?),
    })
}

pub struct Output<'a> {
    old: &'a WordFile,
    new: &'a WordFile,
    changes: Vec<(String, Packed<'a>)>,
    /// Each with the name of the part that it leads from.
    relationships: Vec<(String, Relationship)>,
    /// The name and the content type of each added part.
    added: Vec<(String, String)>,
    /// The name of each copied part's copy.
    copies: StringMap,
    /// The old content types, by part name with its slash and by extension, in lower case. Read when first needed.
    old_types: Option<StringMap>,
    /// Makes names and ids unique.
    serial: usize,
}

impl<'a> Output<'a> {
    pub fn new(old: &'a WordFile, new: &'a WordFile) -> Self {
        let (changes, relationships, added) = Default::default();
        Self { old, new, changes, relationships, added, copies: StringMap::default(), old_types: None, serial: 0 }
    }

    pub fn relationship_id(&mut self, part: Option<&Part>) -> String {
        loop {
            self.serial += 1;
            let id = format!("rIdOld{}", self.serial);
            if part.is_none_or(|part| part.relationship(&id).is_none()) {
                return id;
            }
        }
    }

    pub fn put_xml(&mut self, name: &str, root: &Element) {
        self.changes.push((name.into(), Packed::deflate(&xml::write(root, self.new.dialect))));
    }

    /// Names a new part of the document itself, such as a "header". Some readers look for the usual names.
    pub fn name_part(&mut self, kind: &str) -> String {
        let stem = [split_path(&self.new.main.name).0, kind].concat();
        let usual = [&stem, ".xml"].concat();
        let content_type = content_type(kind);
        if is_running(kind) || self.is_taken(&usual) {
            return self.name(&stem, "xml", content_type);
        }
        self.added.push((usual.clone(), content_type));
        usual
    }

    /// Names a new part and relates the main part to it. Gives the name and the relationship's id.
    pub fn add_part(&mut self, kind: &str) -> (String, String) {
        let main = &self.new.main;
        let lost = main.related(kind).filter(|found| !found.external && !self.is_taken(&found.target));
        // A second relationship of these kinds is an error, so a part that went missing is put back in its place.
        if let Some(lost) = lost.filter(|_| !is_running(kind)) {
            self.added.push((lost.target.clone(), content_type(kind)));
            return (lost.target.clone(), lost.id.clone());
        }
        let (name, id) = (self.name_part(kind), self.relationship_id(Some(&self.new.main)));
        let type_uri = self.new.dialect.relationship_type(kind);
        let relationship = Relationship { id: id.clone(), type_uri, target: name.clone(), external: false };
        self.relationships.push((self.new.main.name.clone(), relationship));
        (name, id)
    }

    fn name(&mut self, stem: &str, extension: &str, content_type: String) -> String {
        loop {
            self.serial += 1;
            let name = format!("{stem}Old{}.{extension}", self.serial);
            if !self.is_taken(&name) {
                self.added.push((name.clone(), content_type));
                return name;
            }
        }
    }

    fn is_taken(&self, name: &str) -> bool {
        self.new.package.has(name) || self.new.package.has(&relationships_name(name))
    }

    /// Relates `source` to `target` in the way of the old file's `model`.
    pub fn relate(&mut self, source: &str, id: &str, model: &Relationship, target: &str) {
        let is_standard = model.type_uri == self.old.dialect.relationship_type(model.kind());
        let type_uri =
            if is_standard { self.new.dialect.relationship_type(model.kind()) } else { model.type_uri.clone() };
        let relationship = Relationship { id: id.into(), type_uri, target: target.into(), external: model.external };
        self.relationships.push((source.into(), relationship));
    }

    /// Gives `source` the relationship of the old part `from` under `id`, and copies every part that it leads to.
    pub fn copy(&mut self, source: &str, id: &str, relationship: &Relationship, from: &Part) -> Result<()> {
        let package = &self.old.package;
        let mut waiting = vec![(source.to_owned(), Relationship { id: id.into(), ..relationship.clone() })];
        while let Some((owner, relationship)) = waiting.pop() {
            let (id, name) = (&relationship.id, &relationship.target);
            if let Some(target) = if relationship.external { Some(name) } else { self.copies.get(name) }.cloned() {
                self.relate(&owner, id, &relationship, &target);
                continue;
            }
            let Some(packed) = package.packed(name) else { continue };
            let (folder, file) = split_path(name);
            let extension = file.rsplit_once('.').map_or("bin", |(_, extension)| extension);
            let content_type = self.old_type(name, extension)?;
            let is_xml = content_type.ends_with("+xml") && !content_type.starts_with("image/");
            let stem: String = file.chars().take_while(char::is_ascii_alphabetic).collect();
            let copy = self.name(&[folder, &stem].concat(), extension, content_type);
            self.copies.insert(name.clone(), copy.clone());
            self.relate(&owner, id, &relationship, &copy);
            waiting.push_all(package.relationships(name)?.into_iter().map(|inner| (copy.clone(), inner)));

            let is_diagram = relationship.kind() == "diagramData";
            let rewrites = is_diagram || (is_xml && self.old.dialect != self.new.dialect);
            let Some(mut root) = (if rewrites { package.xml(name)? } else { None }) else {
                self.changes.push((copy, packed));
                continue;
            };
            // SmartArt's data names its drawing by a relationship of the part that shows it.
            root.walk_mut(&mut |element| {
                if element.is("dsp:dataModelExt")
                    && let Some(drawing) = element.attr("relId").and_then(|id| from.relationship(id))
                {
                    let id = self.relationship_id(self.new.parts().into_iter().find(|part| part.name == source));
                    element.set_attr("relId", id.clone());
                    waiting.push((source.into(), Relationship { id, ..drawing.clone() }));
                }
            });
            self.put_xml(&copy, &root);
        }
        Ok(())
    }

    fn old_type(&mut self, name: &str, extension: &str) -> Result<String> {
        if self.old_types.is_none() {
            self.old_types = Some(type_table(&content_types(self.old)?));
        }
        let find = |key: &str| self.old_types.as_ref()?.get(&key.to_ascii_lowercase());
        let found = find(&["/", name].concat()).or_else(|| find(extension));
        Ok(found.map_or("application/octet-stream", String::as_str).into())
    }

    /// Whatever kind of Word file the new one is, this is a plain document, which may hold no macros.
    pub fn save(mut self, warnings: &mut Vec<String>) -> Result<Vec<u8>> {
        let (package, main) = (&self.new.package, &self.new.main);
        let mut relationships = std::mem::take(&mut self.relationships);
        let mut dropped = Vec::new();
        for code in main.relationships.iter().filter(|own| is_code(&own.type_uri)) {
            let inner = package.relationships(&code.target)?.into_iter().map(|inner| inner.target);
            dropped.push_all(inner.chain([code.target.clone(), relationships_name(&code.target)]));
            relationships.push((main.name.clone(), code.clone()));
        }
        warnings
            .push_all((!dropped.is_empty()).then(|| "The file's macros were left out: the result is a .docx.".into()));
        relationships.order_by(|(source, _)| source.clone());
        for group in relationships.chunk_by(|a, b| a.0 == b.0) {
            let source = &group[0].0;
            let name = relationships_name(source);
            let mut root = package.xml(&name)?.unwrap_or(Element::new("Relationships").with("xmlns", RELATIONSHIPS));
            for (_, relationship) in group {
                root.push(relationship_element(&root, source, relationship));
            }
            root.retain(&mut |own| !own.attr("Type").is_some_and(is_code));
            self.put_xml(&name, &root);
        }
        self.declare_types(&dropped)?;
        package.save(&self.changes, &dropped)
    }

    fn declare_types(&mut self, dropped: &[String]) -> Result<()> {
        let mut root = content_types(self.new)?;
        let (known, main) = (type_table(&root), &self.new.main.name);
        let is_other_kind = |own: &String| own.contains("macroEnabled") || own.contains(".template.");
        if known.get(&["/", main].concat().to_ascii_lowercase()).is_some_and(is_other_kind) {
            self.added.push((main.clone(), content_type("document.main")));
        }
        root.retain(&mut |own| {
            !dropped.iter().any(|name| own.attr("PartName").and_then(|own| own.get(1..)) == Some(name))
        });
        if self.added.is_empty() && known.contains_key("rels") {
            return Ok(());
        }
        if !known.contains_key("rels") {
            root.push(child_of(&root, "Default").with("Extension", "rels").with("ContentType", RELATIONSHIPS_TYPE));
        }
        for (name, content_type) in std::mem::take(&mut self.added) {
            let name = ["/", &name].concat();
            // A type can outlive the part that it was declared for.
            if known.contains_key(&name.to_ascii_lowercase()) {
                root.retain(&mut |stale| {
                    !stale.attr("PartName").is_some_and(|stale| stale.eq_ignore_ascii_case(&name))
                });
            }
            root.push(child_of(&root, "Override").with("PartName", name).with("ContentType", content_type));
        }
        self.put_xml(CONTENT_TYPES, &root);
        Ok(())
    }
}

fn is_code(type_uri: &str) -> bool {
    split_path(type_uri).1 == "vbaProject"
}

fn is_running(kind: &str) -> bool {
    matches!(kind, "header" | "footer")
}

fn content_type(kind: &str) -> String {
    format!("application/vnd.openxmlformats-officedocument.wordprocessingml.{kind}+xml")
}

fn content_types(file: &WordFile) -> Result<Element> {
    file.package.xml(CONTENT_TYPES)?.ok_or_else(|| damaged("its part [Content_Types].xml is missing"))
}

fn type_table(root: &Element) -> StringMap {
    let mut table = StringMap::default();
    for entry in root.elements() {
        if let (Some(key), Some(content_type)) =
            (entry.attr("PartName").or(entry.attr("Extension")), entry.attr("ContentType"))
        {
            table.insert(key.to_ascii_lowercase(), content_type.into());
        }
    }
    table
}

/// An element in the namespace of `root`, whatever prefix that has.
fn child_of(root: &Element, name: &'static str) -> Element {
    let mut child = Element::new(name);
    let prefix = split_name(&root.name).0;
    if !prefix.is_empty() {
        child.name = [prefix, ":", name].concat().into();
    }
    child
}

fn relationship_element(root: &Element, source: &str, relationship: &Relationship) -> Element {
    let Relationship { id, type_uri, target, external } = relationship;
    let element = child_of(root, "Relationship").with("Id", Str::copy(id)).with("Type", Str::copy(type_uri));
    if *external {
        return element.with("Target", Str::copy(target)).with("TargetMode", "External");
    }
    // Not every reader follows a target that starts at the root.
    let (mut folder, mut path) = (split_path(source).0, String::new());
    while !target.starts_with(folder) {
        folder = split_path(folder.slice(..folder.len() - 1)).0;
        path.push_str("../");
    }
    path.push_str(target.slice(folder.len()..));
    element.with("Target", path)
}
