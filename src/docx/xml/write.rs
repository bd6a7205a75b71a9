//! A tree to bytes.

use super::namespaces::{Dialect, Namespace, lists_prefixes};
use super::{Element, Node, UNPARSED, is_private, split_name};
use crate::span::Slice;

/// Writes a part. The root declares each known namespace that is used, in `dialect`.
pub fn write(root: &Element, dialect: Dialect) -> Vec<u8> {
    let mut writer = Writer { out: Vec::new(), used: [false; Namespace::COUNT], dialect };
    writer.children(root);
    writer.end_tag(root);
    let content = std::mem::take(&mut writer.out);

    // The root's tag depends on what was used below it, and on what it uses itself.
    writer.start_tag(root);
    let root = writer.declaring(root);
    writer.out.clear();
    writer.push("<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\r\n");
    writer.start_tag(&root);
    writer.push(">");
    writer.out.extend_from_slice(&content);
    writer.out
}

struct Writer {
    out: Vec<u8>,
    used: [bool; Namespace::COUNT],
    dialect: Dialect,
}

impl Writer {
    fn declaring(&mut self, root: &Element) -> Element {
        let mut root = root.shell();
        let declaration = |namespace: Namespace| ["xmlns:", namespace.prefix()].concat();
        for namespace in Namespace::all().filter(|namespace| namespace.is_ignorable()) {
            let listed = root.attr("mc:Ignorable").unwrap_or("");
            let is_new = self.used[namespace.index()] && root.attr(&declaration(namespace)).is_none();
            if is_new && !listed.split(' ').any(|prefix| prefix == namespace.prefix()) {
                let list = [listed, if listed.is_empty() { "" } else { " " }, namespace.prefix()].concat();
                root.set_attr("mc:Ignorable", list);
                self.note("mc");
            }
        }
        for namespace in Namespace::all() {
            let name = declaration(namespace);
            if self.used[namespace.index()] || root.attr(&name).is_some() {
                root.put_attr(name.into(), namespace.uri(self.dialect).into());
            }
        }
        root
    }

    fn children(&mut self, parent: &Element) {
        for child in &parent.children {
            match child {
                Node::Text(text) => self.escaped(text, false),
                Node::Element(element) if element.is(UNPARSED) => self.push(element.text()),
                Node::Element(element) if is_private(&element.name) => {}
                Node::Element(element) => {
                    self.start_tag(element);
                    if element.children.is_empty() {
                        self.push("/>");
                    } else {
                        self.out.push(b'>');
                        self.children(element);
                        self.end_tag(element);
                    }
                }
            }
        }
    }

    fn start_tag(&mut self, element: &Element) {
        self.out.push(b'<');
        self.name(&element.name);
        for attribute in element.attributes.iter().filter(|attribute| !is_private(&attribute.name)) {
            let (name, value) = (attribute.name.as_str(), attribute.value.as_str());
            self.out.push(b' ');
            self.name(name);
            self.push("=\"");
            if lists_prefixes(&element.name, name) {
                value.split([' ', ':']).for_each(|prefix| self.note(prefix));
            }
            // A graphic names the namespace of its content in an attribute.
            match (name == "uri").then(|| Namespace::with_uri(value)).flatten() {
                Some(namespace) => self.push(&namespace.uri(self.dialect)),
                None => self.escaped(value, true),
            }
            self.out.push(b'"');
        }
    }

    fn end_tag(&mut self, element: &Element) {
        self.push("</");
        self.push(&element.name);
        self.out.push(b'>');
    }

    fn name(&mut self, name: &str) {
        self.note(split_name(name).0);
        self.push(name);
    }

    fn note(&mut self, prefix: &str) {
        if let Some(namespace) = Namespace::with_prefix(prefix) {
            self.used[namespace.index()] = true;
        }
    }

    fn push(&mut self, text: &str) {
        self.out.extend_from_slice(text.as_bytes());
    }

    /// Characters that XML 1.0 forbids are left out.
    fn escaped(&mut self, text: &str, in_attribute: bool) {
        let bytes = text.as_bytes();
        let mut written = 0;
        for (at, &byte) in bytes.iter().enumerate() {
            let (replacement, len) = match byte {
                b'&' => ("&amp;", 1),
                b'<' => ("&lt;", 1),
                b'>' => ("&gt;", 1),
                b'\r' => ("&#13;", 1),
                b'"' if in_attribute => ("&quot;", 1),
                b'\t' if in_attribute => ("&#9;", 1),
                b'\n' if in_attribute => ("&#10;", 1),
                b'\t' | b'\n' => continue,
                0..0x20 => ("", 1),
                0xef if matches!(bytes[at + 1..], [0xbf, 0xbe | 0xbf, ..]) => ("", 3),
                _ => continue,
            };
            self.out.extend_from_slice(bytes.slice(written..at));
            self.push(replacement);
            written = at + len;
        }
        self.out.extend_from_slice(bytes.slice(written..));
    }
}
