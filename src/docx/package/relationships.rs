//! How parts refer to each other.

use crate::docx::xml::Element;
use crate::span::Slice;

#[derive(Clone, Debug)]
pub struct Relationship {
    pub id: String,
    pub type_uri: String,
    /// The name of a part, or an address if `external`.
    pub target: String,
    /// An external target is never opened.
    pub external: bool,
}

impl Relationship {
    /// Reads one element of the relationships of the part `source`.
    pub(super) fn read(element: &Element, source: &str) -> Option<Self> {
        let target = element.attr("Target")?;
        let external = element.attr("TargetMode") == Some("External") || target.starts_with('#');
        Some(Self {
            id: element.attr("Id")?.into(),
            type_uri: element.attr("Type")?.into(),
            target: if external { target.into() } else { resolve(source, target) },
            external,
        })
    }

    /// The last step of the type, such as "image", which the two dialects share.
    pub fn kind(&self) -> &str {
        split_path(&self.type_uri).1
    }
}

/// The folder, with its slash, and the file's name.
pub fn split_path(name: &str) -> (&str, &str) {
    name.split_at(name.bytes().rposition(|byte| byte == b'/').map_or(0, |slash| slash + 1))
}

/// The name of the part that holds the relationships of `part`. The package's own are those of "".
pub fn relationships_name(part: &str) -> String {
    let (folder, file) = split_path(part);
    [folder, "_rels/", file, ".rels"].concat()
}

fn resolve(source: &str, target: &str) -> String {
    let folder = if target.starts_with(['/', '\\']) { "" } else { split_path(source).0 };
    let mut steps = Vec::new();
    for step in [folder, target].concat().split(['/', '\\']) {
        match step {
            "" | "." => {}
            ".." => drop(steps.pop()),
            _ => steps.push(step.to_owned()),
        }
    }
    steps.join("/")
}

/// Part names are equal whatever their ASCII case and percent-encoding.
pub(super) fn key(name: &str) -> Vec<u8> {
    let mut key = Vec::with_capacity(name.len());
    let mut rest = name.as_bytes();
    while let [first, tail @ ..] = rest {
        let digit = |at: usize| char::from(*tail.get(at)?).to_digit(16);
        let (byte, len) = match (first, digit(0), digit(1)) {
            (b'%', Some(high), Some(low)) => ((high * 16 + low) as u8, 3),
            _ => (*first, 1),
        };
        key.push(byte.to_ascii_lowercase());
        rest = rest.slice(len..);
    }
    key
}
