//! Reads a Word file as text, with its changes accepted, rejected or shown. It shares no code with the writer.

use quick_xml::{Reader, escape::unescape, events::Event};
use rawzip::{CompressionMethod, ZipArchive};
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default)]
pub struct Xml {
    pub name: String,
    attributes: BTreeMap<String, String>,
    children: Vec<Xml>,
    text: String,
}

impl Xml {
    fn parse(source: &str) -> Self {
        let (mut reader, mut open) = (Reader::from_str(source), vec![Self::default()]);
        reader.config_mut().expand_empty_elements = true;
        loop {
            let start = reader.buffer_position() as usize;
            let event = reader.read_event().unwrap();
            let raw = &source[start..reader.buffer_position() as usize];
            match event {
                Event::Start(_) => {
                    let (name, rest) = raw[1..].split_at(raw[1..].find([' ', '/', '>']).unwrap());
                    let pieces: Vec<_> = rest.split('"').collect();
                    let pair = |pair: &[&str]| (pair[0].trim().replace('=', ""), unescape(pair[1]).unwrap().into());
                    let attributes = pieces.chunks_exact(2).map(pair).collect();
                    open.push(Self { name: name.into(), attributes, ..Self::default() });
                }
                Event::End(_) => {
                    let done = open.pop().unwrap();
                    open.last_mut().unwrap().children.push(done);
                }
                Event::Text(_) | Event::GeneralRef(_) => open.last_mut().unwrap().text += &unescape(raw).unwrap(),
                Event::Eof => return open.remove(0).children.remove(0),
                _ => {}
            }
        }
    }

    pub fn attr(&self, name: &str) -> &str {
        self.attributes.get(name).map_or("", String::as_str)
    }

    fn child(&self, name: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.name == name)
    }

    pub fn all(&self, name: &str) -> Vec<&Self> {
        let below = self.children.iter().flat_map(|child| child.all(name));
        (self.name == name).then_some(self).into_iter().chain(below).collect()
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Changes {
    Accepted,
    Rejected,
    Shown,
}

pub struct View {
    pub parts: BTreeMap<String, Vec<u8>>,
    changes: Changes,
}

impl View {
    pub fn new(bytes: &[u8], changes: Changes) -> Self {
        let archive = ZipArchive::from_slice(bytes).unwrap();
        let (mut entries, mut parts) = (archive.entries(), BTreeMap::new());
        while let Some(entry) = entries.next_entry().unwrap() {
            let data = archive.get_entry(entry.wayfinder()).unwrap().data();
            let is_stored = entry.compression_method() == CompressionMethod::STORE;
            let data = if is_stored { data.into() } else { miniz_oxide::inflate::decompress_to_vec(data).unwrap() };
            parts.insert(String::from_utf8_lossy(entry.file_path().as_ref()).into(), data);
        }
        Self { parts, changes }
    }

    pub fn xml(&self, name: &str) -> Xml {
        Xml::parse(str::from_utf8(&self.parts[&format!("word/{name}")]).unwrap())
    }

    fn target(&self, matches: impl Fn(&Xml) -> bool) -> String {
        let relationships = self.xml("_rels/document.xml.rels");
        let found = relationships.children.iter().find(|found| matches(found)).unwrap();
        found.attr("Target").trim_start_matches("/word/").into()
    }

    pub fn body(&self) -> String {
        self.blocks(self.xml("document.xml").child("w:body").unwrap())
    }

    pub fn related(&self, id: &str) -> String {
        self.blocks(&self.xml(&self.target(|found| found.attr("Id") == id)))
    }

    fn removes(&self, revision: &Xml) -> bool {
        match revision.name.as_str() {
            "w:del" | "w:moveFrom" | "w:cellDel" => self.changes == Changes::Accepted,
            "w:ins" | "w:moveTo" | "w:cellIns" => self.changes == Changes::Rejected,
            _ => false,
        }
    }

    fn is_removed(&self, properties: Option<&Xml>) -> bool {
        properties.is_some_and(|properties| properties.children.iter().any(|child| self.removes(child)))
    }

    fn shown(&self, revision: &Xml, inner: String) -> String {
        match revision.name.as_str() {
            _ if self.changes != Changes::Shown => inner,
            "w:del" | "w:cellDel" => format!("[-{inner}-]"),
            "w:ins" | "w:cellIns" => format!("[+{inner}+]"),
            "w:moveFrom" => format!("[<{inner}<]"),
            "w:moveTo" => format!("[>{inner}>]"),
            _ => inner,
        }
    }

    /// `inner`, with the revisions among `properties` shown.
    fn marked(&self, properties: Option<&Xml>, inner: &str) -> String {
        properties.iter().flat_map(|found| &found.children).fold(inner.into(), |inner, child| self.shown(child, inner))
    }

    fn format(&self, properties: Option<&Xml>) -> String {
        let Some(properties) = properties else { return String::new() };
        let former = properties.child(&format!("{}Change", properties.name)).map(|change| &change.children[0]);
        let is_format = |child: &&Xml| {
            let is_revision =
                ["w:ins", "w:del", "w:moveFrom", "w:moveTo", "w:cellIns", "w:cellDel"].contains(&child.name.as_str());
            !is_revision && !["Pr", "Change", "Reference"].iter().any(|end| child.name.ends_with(end))
        };
        let each = properties.children.iter().filter(is_format);
        let now: String = each.map(|child| format!("<{}{}>", &child.name[2..], child.attr("w:val"))).collect();
        match self.changes {
            Changes::Rejected if former.is_some() => self.format(former),
            Changes::Shown if former.is_some() => format!("({}→{now})", self.format(former)),
            _ => now,
        }
    }

    fn blocks(&self, container: &Xml) -> String {
        fn flatten<'a>(parent: &'a Xml, into: &mut Vec<&'a Xml>) {
            for child in &parent.children {
                match child.name.as_str() {
                    "w:sdt" | "w:sdtContent" => flatten(child, into),
                    "w:p" | "w:tbl" => into.push(child),
                    _ => {}
                }
            }
        }
        let (mut blocks, mut out, mut is_open) = (Vec::new(), String::new(), false);
        flatten(container, &mut blocks);
        for (index, block) in blocks.iter().enumerate() {
            if block.name == "w:tbl" {
                let rows = self.table(block);
                assert!(rows.is_empty() || !is_open, "words cannot be joined to a table: {out}");
                out += &rows;
                continue;
            }
            let (words, properties) = (self.inline(block), block.child("w:pPr"));
            let mark = properties.and_then(|found| found.child("w:rPr"));
            // As in Word, the last mark stays whatever is said of it.
            let is_removed = self.is_removed(mark) && index + 1 < blocks.len();
            is_open = is_removed && (is_open || !words.is_empty());
            out += &words;
            if !is_removed {
                let section = properties.and_then(|found| found.child("w:sectPr"));
                let section = section.map(|section| format!("§{}", self.format(Some(section)))).unwrap_or_default();
                out += &self.marked(mark, &format!("¶{}{}{section}", self.format(properties), self.format(mark)));
            }
        }
        out + &self.format(container.child("w:sectPr"))
    }

    fn table(&self, table: &Xml) -> String {
        let rows = table.children.iter().filter(|row| row.name == "w:tr" && !self.is_removed(row.child("w:trPr")));
        let row = |row: &Xml| {
            let cells =
                row.children.iter().filter(|cell| cell.name == "w:tc" && !self.is_removed(cell.child("w:tcPr")));
            let cells: Vec<_> = cells
                .map(|cell| self.marked(cell.child("w:tcPr"), &self.format(cell.child("w:tcPr"))) + &self.blocks(cell))
                .collect();
            format!("{}{}/", self.marked(row.child("w:trPr"), "ROW"), cells.join("|"))
        };
        rows.map(row).collect()
    }

    fn inline(&self, parent: &Xml) -> String {
        let piece = |child: &Xml| match child.name.as_str() {
            _ if self.removes(child) => String::new(),
            "w:pPr" | "w:rPr" | "w:sdtPr" => String::new(),
            "w:r" => match self.format(child.child("w:rPr")) {
                format if self.changes == Changes::Shown => format + &self.inline(child),
                format => self.inline(child).chars().map(|character| format!("{format}{character}")).collect(),
            },
            "w:t" | "w:delText" => child.text.clone(),
            "w:instrText" | "w:delInstrText" => child.text.trim().into(),
            "w:tab" => "\t".into(),
            "w:br" => "\n".into(),
            "w:fldChar" => ["{", ":", "}"]["bse".find(&child.attr("w:fldCharType")[..1]).unwrap()].into(),
            "w:fldSimple" => format!("{{{}:{}}}", child.attr("w:instr").trim(), self.inline(child)),
            "w:hyperlink" => {
                let address = self.target(|found| found.attr("Id") == child.attr("r:id"));
                format!("{{HYPERLINK \"{address}\":{}}}", self.inline(child))
            }
            "a:blip" => {
                let name = self.target(|found| found.attr("Id") == child.attr("r:embed"));
                format!("picture({})", String::from_utf8_lossy(&self.parts[&format!("word/{name}")]))
            }
            "w:txbxContent" => format!("box({})", self.blocks(child)),
            "w:footnoteReference" => {
                let notes = self.xml(&self.target(|found| found.attr("Type").ends_with("/footnotes")));
                let note = notes.children.iter().find(|note| note.attr("w:id") == child.attr("w:id"));
                format!("note({})", self.blocks(note.unwrap()))
            }
            _ => self.shown(child, self.inline(child)),
        };
        parent.children.iter().map(piece).collect()
    }
}
