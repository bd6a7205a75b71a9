//! Differences for which Word has no tracked form.

use super::Writer;
use crate::docx::content::{Source, of_properties};
use crate::docx::elements::{is_true, words};
use crate::docx::package::WordFile;
use crate::docx::xml::{Element, parsed};
use crate::lists::{Gather, PushAll};
use crate::sort::Order;
use crate::span::{NEW, OLD};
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

type Digest = fn(&WordFile) -> u64;

/// Word renews a content control's id and placeholder at will, and whether that shows follows from the text.
const CONTROL_BOOKKEEPING: [&str; 3] = ["w:id", "w:placeholder", "w:showingPlcHdr"];

impl Writer<'_> {
    /// For the two versions of something that stays. Only a content control has such settings.
    pub(super) fn warn_of_control_settings(&mut self, versions: [Option<&Element>; 2]) {
        let settings = |control: &Element| of_properties(control.child("w:sdtPr"), &CONTROL_BOOKKEEPING);
        if let [Some(old), Some(new)] = versions
            && settings(old) != settings(new)
        {
            self.warn_of_untracked("A content control's settings, such as its lock or its choices, differ");
        }
    }

    /// A file may be set to hide its tracked changes, or to keep them from being decided.
    pub(super) fn show_changes(&mut self) {
        let file = self.files[NEW];
        let Some((settings, part)) = file.settings().zip(file.main.related("settings")) else {
            return;
        };
        let is_locked = |own: &Element| is_true(own.attr("w:enforcement"));
        if settings.child("w:documentProtection").is_some_and(is_locked)
            || settings.child("w:writeProtection").is_some()
        {
            self.warn(
                "The document is protected. Its changes may not be open to accept or reject until that is lifted.",
            );
        }
        if settings.child("w:revisionView").is_some() {
            let mut settings = settings.clone();
            settings.remove_child("w:revisionView");
            self.parts.push((part.target.clone(), settings));
        }
    }

    pub(super) fn warn_of_untracked(&mut self, what: &str) {
        let followed = if self.manner.is_reversed {
            "the result follows the base."
        } else {
            "the redline follows the new document."
        };
        self.warn(&[what, ". Word cannot track that: ", followed].concat());
    }

    pub(super) fn warn_of_definitions(&mut self) {
        let files = self.files;
        let checks: [(Digest, Option<&str>, &str); 6] = [
            (defaults, Some("styles"), "The default font or paragraph settings differ"),
            (theme, Some("theme"), "The theme's fonts or colours differ"),
            (comments, Some("comments"), "The comments differ"),
            (even_pages, Some("settings"), "Only one document has separate headers and footers for even pages"),
            (background, None, "The page background differs"),
            (embedded_documents, None, "A document embedded in the text differs"),
        ];
        for (digest, part, what) in checks {
            let is_settled =
                |kind| files[OLD].has_same_part(files[NEW], kind) || (kind == "comments" && self.manner.is_reversed);
            if !part.is_some_and(is_settled) && digest(files[OLD]) != digest(files[NEW]) {
                self.warn_of_untracked(what);
            }
        }
        if !files[OLD].has_same_part(files[NEW], "numbering") && lists_look_different(files) {
            self.warn_of_untracked("The indents or fonts of a list are defined differently");
        }
        let mut names = redefined_styles(files);
        if names.len() > MAX_NAMED {
            names.truncate(MAX_NAMED);
            names.push("and others");
        }
        if !names.is_empty() {
            let names = names.join(", ");
            self.warn_of_untracked(&["Styles are defined differently (", &names, ")"].concat());
        }
    }
}

fn even_pages(file: &WordFile) -> u64 {
    file.has_even_pages().into()
}

/// How a list counts is tracked, as a change of list. How it looks is not.
fn lists_look_different(files: [&WordFile; 2]) -> bool {
    let [Some(old), Some(new)] = files.map(|file| file.numbering.as_ref()) else { return false };
    let look = |list: &Element| {
        let levels = list.elements().filter(|level| level.is("w:lvl"));
        levels
            .flat_map(|level| ["w:pPr", "w:rPr"].map(|name| of_properties(level.child(name), &BOOKKEEPING)))
            .fold(0, mix)
    };
    let former = keyed(&old.root, "w:nsid");
    keyed(&new.root, "w:nsid")
        .into_iter()
        .any(|(id, list)| find(&former, id).is_some_and(|old| look(old) != look(list)))
}

/// Children in order of the value of their child called `key`.
fn keyed<'a>(root: &'a Element, key: &str) -> Vec<(&'a str, &'a Element)> {
    let mut all: Vec<_> = root.elements().filter_map(|child| Some((child.child_val(key)?, child))).gather();
    all.order_by(|entry| entry.0);
    all
}

fn find<'a>(keyed: &[(&str, &'a Element)], key: &str) -> Option<&'a Element> {
    keyed.get(keyed.partition_point(|entry| entry.0 < key)).filter(|entry| entry.0 == key).map(|entry| entry.1)
}

fn defaults(file: &WordFile) -> u64 {
    of_properties(file.styles.as_ref().and_then(|styles| styles.root.child("w:docDefaults")), &BOOKKEEPING)
}

fn theme(file: &WordFile) -> u64 {
    let mut sum = 0;
    file.related_xml("theme").iter().for_each(|root| {
        root.walk(&mut |element| match element.name() {
            "a:clrScheme" => sum = mix(sum, of_properties(Some(element), &[])),
            "a:latin" => sum = mix(sum, hash(element.attr("typeface").unwrap_or_default().as_bytes())),
            _ => {}
        });
    });
    sum
}

fn comments(file: &WordFile) -> u64 {
    hash(file.comments.as_ref().map(|part| words(&part.root)).unwrap_or_default().as_bytes())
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
    if files[OLD].has_same_part(files[NEW], "styles") {
        return Vec::new();
    }
    let mut used = Vec::new();
    for part in files[NEW].texts().into_iter().chain([&**new]) {
        part.root.walk(&mut |element| {
            let is_use = matches!(element.name(), "w:pStyle" | "w:rStyle" | "w:tblStyle" | "w:basedOn");
            used.push_all(element.attr("w:val").filter(|_| is_use));
        });
    }
    used.order_by(|&id| id);
    let former = keyed(&old.root, "w:name");

    let redefined = new.root.elements().filter_map(|style| {
        let (id, name) = (style.attr("w:styleId")?, style.child_val("w:name")?);
        let is_used = style.attr("w:default").is_some() || used.binary_search(&id).is_ok();
        let former = find(&former, name)?;
        let differs =
            || of_properties(Some(&parsed(former)), &BOOKKEEPING) != of_properties(Some(&parsed(style)), &BOOKKEEPING);
        (is_used && former != style && differs()).then_some(name)
    });
    redefined.gather()
}
