//! Small Word files for tests.

use super::{Packed, WordFile, zip};
use crate::docx::xml::{self, Dialect, Element};

const OFFICE: &str = "http://schemas.openxmlformats.org/officeDocument/2006";

pub fn part(root: &str, content: &str) -> String {
    let w = "http://schemas.openxmlformats.org/wordprocessingml/2006/main";
    let (name, r, m) = (root.split(' ').next().unwrap(), format!("{OFFICE}/relationships"), format!("{OFFICE}/math"));
    format!("<{root} xmlns:w='{w}' xmlns:r='{r}' xmlns:m='{m}'>{content}</{name}>")
}

/// Relationships by kind and target, with the ids rId0, rId1 and so on.
pub fn relationships(links: &[(&str, &str)]) -> String {
    let link = |(index, (kind, target)): (usize, &(&str, &str))| {
        format!("<Relationship Id='rId{index}' Type='{OFFICE}/relationships/{kind}' Target='{target}'/>")
    };
    format!("<Relationships>{}</Relationships>", links.iter().enumerate().map(link).collect::<String>())
}

/// A file with this body, and with parts in word/ by name and content. The main part relates to those with a kind.
pub fn file(body: &str, parts: &[(&str, &str, &str)]) -> WordFile {
    let links: Vec<_> = parts.iter().filter(|part| !part.0.is_empty()).map(|part| (part.0, part.1)).collect();
    let mut all = vec![
        ("[Content_Types].xml".to_owned(), "<Types><Default Extension='png' ContentType='image/png'/></Types>".into()),
        ("_rels/.rels".into(), relationships(&[("officeDocument", "word/document.xml")])),
        ("word/document.xml".into(), part("w:document", &format!("<w:body>{body}</w:body>"))),
        ("word/_rels/document.xml.rels".into(), relationships(&links)),
    ];
    all.extend(parts.iter().map(|(_, name, content)| (format!("word/{name}"), content.to_string())));
    let packed: Vec<_> = all.iter().map(|(_, content)| Packed::deflate(content.as_bytes())).collect();
    let entries: Vec<_> = all.iter().map(|(name, _)| &**name).zip(&packed).collect();
    WordFile::open(&zip::write(&entries).unwrap()).unwrap()
}

/// What an element holds, as XML with single quotes.
pub fn inner(element: &Element) -> String {
    let root = Element { children: element.children.clone(), ..Element::new("root") };
    let text = String::from_utf8(xml::write(&root, Dialect::Transitional)).unwrap();
    text.splitn(3, '>').nth(2).unwrap().trim_end_matches("</root>").replace('"', "'")
}
