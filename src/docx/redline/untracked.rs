//! Differences for which Word has no tracked form.

use super::fingerprint::{Source, of_properties};
use super::{NEW, OLD, Writer, tables};
use crate::docx::package::WordFile;
use crate::docx::xml::Element;
use crate::sort::Order;
use crate::text::{hash, mix};

/// The parts of a style that do not show on the page.
const BOOKKEEPING: [&str; 14] = [
    "w:name",
    "w:aliases",
    "w:next",
    "w:link",
    "w:autoRedefine",
    "w:hidden",
    "w:uiPriority",
    "w:semiHidden",
    "w:unhideWhenUsed",
    "w:qFormat",
    "w:locked",
    "w:rsid",
    "w:lang",
    "w:numId",
];
/// A warning names no more styles than this.
const MAX_NAMED: usize = 5;

impl Writer<'_> {
    pub(super) fn warn_of_untracked(&mut self) {
        let files = self.files;
        let checks: [(fn(&WordFile) -> u64, &str); 5] = [
            (defaults, "The default font or paragraph settings differ"),
            (theme, "The theme's fonts or colours differ"),
            (comments, "The comments differ"),
            (background, "The page background differs"),
            (embedded_documents, "A document embedded in the text differs"),
        ];
        for (digest, what) in checks {
            if digest(files[OLD]) != digest(files[NEW]) {
                self.warn(&[what, ". Word cannot track that: the redline follows the new document."].concat());
            }
        }
        let mut names = redefined_styles(files);
        if names.len() > MAX_NAMED {
            names.truncate(MAX_NAMED);
            names.push("and others");
        }
        if !names.is_empty() {
            let names = names.join(", ");
            self.warn(
                &["Styles are defined differently (", &names, "). The redline uses the new definitions, untracked."]
                    .concat(),
            );
        }
    }
}

fn defaults(file: &WordFile) -> u64 {
    of_properties(file.styles.as_ref().and_then(|styles| styles.root.child("w:docDefaults")), &BOOKKEEPING)
}

fn related(file: &WordFile, kind: &str) -> Option<Element> {
    file.package.xml(&file.main.related(kind)?.target).ok()?
}

fn theme(file: &WordFile) -> u64 {
    let mut sum = 0;
    related(file, "theme").iter().for_each(|root| {
        root.walk(&mut |element| match element.name() {
            "a:clrScheme" => sum = mix(sum, of_properties(Some(element), &[])),
            "a:latin" => sum = mix(sum, hash(element.attr("typeface").unwrap_or_default().as_bytes())),
            _ => {}
        });
    });
    sum
}

fn comments(file: &WordFile) -> u64 {
    hash(related(file, "comments").map(|root| tables::words(&root)).unwrap_or_default().as_bytes())
}

fn background(file: &WordFile) -> u64 {
    file.main.root.child("w:background").map_or(0, |found| Source { file, part: &file.main }.fingerprint(found))
}

fn embedded_documents(file: &WordFile) -> u64 {
    let chunks = file.main.relationships.iter().filter(|found| found.kind().eq_ignore_ascii_case("aFChunk"));
    chunks.fold(0, |sum, chunk| sum.wrapping_add(file.package.digest(&chunk.target).unwrap_or(0)))
}

/// The names of the styles that both files have, that the new one uses, and that differ.
fn redefined_styles(files: [&WordFile; 2]) -> Vec<&str> {
    let [Some(old), Some(new)] = files.map(|file| file.styles.as_ref()) else { return Vec::new() };
    if files[OLD].package.digest(&old.name) == files[NEW].package.digest(&new.name) {
        return Vec::new();
    }
    let mut used = Vec::new();
    for part in files[NEW].parts() {
        part.root.walk(&mut |element| {
            let is_use = matches!(element.name(), "w:pStyle" | "w:rStyle" | "w:tblStyle" | "w:basedOn");
            used.extend(element.attr("w:val").filter(|_| is_use));
        });
    }
    used.order_by(|&id| id);
    let mut former: Vec<_> =
        old.root.elements().filter_map(|style| Some((style.child_val("w:name")?, style))).collect();
    former.order_by(|entry| entry.0);

    let redefined = new.root.elements().filter_map(|style| {
        let (id, name) = (style.attr("w:styleId")?, style.child_val("w:name")?);
        let is_used = style.attr("w:default").is_some() || used.binary_search(&id).is_ok();
        let &(former_name, former) = former.get(former.partition_point(|entry| entry.0 < name))?;
        let differs = || of_properties(Some(former), &BOOKKEEPING) != of_properties(Some(style), &BOOKKEEPING);
        (is_used && former_name == name && differs()).then_some(name)
    });
    redefined.collect()
}
