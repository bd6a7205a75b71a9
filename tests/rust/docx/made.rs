//! Small Word files, made from pieces of XML.

use anchorline::{Doc, read_docx};
use rawzip::ZipArchiveWriter;
use std::io::Write;

const OFFICE: &str = "http://schemas.openxmlformats.org/officeDocument/2006";
const NAMESPACES: &str = r#"xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math"
    xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"
    xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main"
    xmlns:c="http://schemas.openxmlformats.org/drawingml/2006/chart"
    xmlns:dgm="http://schemas.openxmlformats.org/drawingml/2006/diagram"
    xmlns:v="urn:schemas-microsoft-com:vml""#;

pub struct Made {
    parts: Vec<(String, Vec<u8>)>,
    relationships: String,
}

impl Made {
    pub fn new(body: &str) -> Self {
        let main = root("w:document", &format!("<w:body>{body}</w:body>"));
        Self { parts: vec![("word/document.xml".into(), main.into())], relationships: String::new() }
    }

    /// A part such as "styles" or "header1", whose name is also the id of its relationship.
    pub fn part(self, name: &str, inner: &str) -> Self {
        let kind = name.trim_end_matches(char::is_numeric);
        let element = match kind {
            "header" => "w:hdr".into(),
            "footer" => "w:ftr".into(),
            "chart" => "c:chartSpace".into(),
            _ => format!("w:{kind}"),
        };
        self.file(kind, &format!("{name}.xml"), root(&element, inner).as_bytes())
    }

    /// Any other part. The id of its relationship is its name up to the dot.
    pub fn file(mut self, kind: &str, name: &str, bytes: &[u8]) -> Self {
        self.relationships += &relationship(name.split('.').next().unwrap(), kind, name, "Internal");
        self.parts.push((format!("word/{name}"), bytes.into()));
        self
    }

    pub fn link(mut self, id: &str, address: &str) -> Self {
        self.relationships += &relationship(id, "hyperlink", address, "External");
        self
    }

    pub fn bytes(&self) -> Vec<u8> {
        let list = |root: &str, space: &str, inner: &str| {
            format!(r#"<{root} xmlns="http://schemas.openxmlformats.org/package/2006/{space}">{inner}</{root}>"#).into()
        };
        let start = relationship("main", "officeDocument", "word/document.xml", "Internal");
        let types = r#"<Default Extension="xml" ContentType="application/xml"/>"#;
        let lists: [(String, Vec<u8>); 3] = [
            ("[Content_Types].xml".into(), list("Types", "content-types", types)),
            ("_rels/.rels".into(), list("Relationships", "relationships", &start)),
            ("word/_rels/document.xml.rels".into(), list("Relationships", "relationships", &self.relationships)),
        ];
        let mut archive = ZipArchiveWriter::new(Vec::new());
        for (name, bytes) in lists.iter().chain(&self.parts) {
            let (mut entry, config) = archive.new_file(name.as_str()).start().unwrap();
            let mut writer = config.wrap(&mut entry);
            writer.write_all(bytes).unwrap();
            let descriptor = writer.finish().unwrap().1;
            entry.finish(descriptor).unwrap();
        }
        archive.finish().unwrap()
    }

    pub fn read(&self) -> Doc {
        read_docx(&self.bytes()).unwrap()
    }
}

fn root(name: &str, inner: &str) -> String {
    format!("<{name} {NAMESPACES}>{inner}</{name}>")
}

fn relationship(id: &str, kind: &str, target: &str, mode: &str) -> String {
    format!(r#"<Relationship Id="{id}" Type="{OFFICE}/relationships/{kind}" Target="{target}" TargetMode="{mode}"/>"#)
}

/// A run with these properties.
pub fn run(properties: &str, text: &str) -> String {
    format!(r#"<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>"#)
}

/// A paragraph with these properties and this XML in it.
pub fn paragraph(properties: &str, inner: &str) -> String {
    format!("<w:p><w:pPr>{properties}</w:pPr>{inner}</w:p>")
}

/// A plain paragraph.
pub fn p(text: &str) -> String {
    paragraph("", &run("", text))
}

/// `<w:name w:val="value"/>`.
pub fn val(name: &str, value: impl std::fmt::Display) -> String {
    format!(r#"<w:{name} w:val="{value}"/>"#)
}

/// A field, with no separator if it has no result.
pub fn field(code: &str, result: &str) -> String {
    let part = |kind: &str| format!(r#"<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>"#);
    let result = if result.is_empty() { String::new() } else { part("separate") + &run("", result) };
    format!("{}<w:r><w:instrText> {code} </w:instrText></w:r>{result}{}", part("begin"), part("end"))
}

/// A table, from the XML in each cell.
pub fn table(rows: &[&[&str]]) -> String {
    let row = |cells: &&[&str]| format!("<w:tr><w:tc>{}</w:tc></w:tr>", cells.join("</w:tc><w:tc>"));
    format!("<w:tbl>{}</w:tbl>", rows.iter().map(row).collect::<String>())
}
