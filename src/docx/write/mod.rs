//! The new document, with its differences from the old as tracked changes.
//!
//! Each body, cell, note, header and text box goes through three steps:
//!
//! 1. [`plan`] carries the change set over to its XML, and settles what the `Doc` does not show by its place.
//! 2. [`unchanged`] gives up what Word could not leave untracked, such as half a field.
//! 3. [`emit`] writes what is unchanged once, the rest of the old as deleted and the rest of the new as inserted.
//!
//! So accepting every change gives the new document and rejecting every change the old, however they were aligned.

mod counterparts;
mod emit;
mod markup;
mod notes;
mod objects;
mod pairing;
mod plan;
mod properties;
mod sections;
mod tables;
mod tree;
mod unchanged;
mod untracked;
mod within;

use super::content::Source;
use super::import::Importer;
use super::package::{Part, WordFile};
use super::read::{Walked, read};
use super::styles::Styles;
use super::walk::{Bookmarks, Container};
use super::xml::{Element, Str};
use crate::changes::ChangeSet;
use crate::compare::CompareOptions;
use crate::error::{Error, Result};
use crate::span::{NEW, OLD};
use crate::text::Equivalence;
use counterparts::Counterparts;
use markup::Signature;
use notes::Notes;
use sections::Running;

const NOTHING_SHOWS: &str = "The documents read the same, but differ in something that does not show, such as the \
    formatting of an empty paragraph. The redline follows the new document, untracked.";

#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct RedlineOptions {
    /// A difference that its equivalence ignores is not tracked: the redline has the new text there.
    pub compare: CompareOptions,
    /// The name on the changes, of at most 255 characters. "Anchorline" by default.
    pub author: Option<String>,
    /// The time of the changes in UTC, as in `2026-01-31T09:30:00Z`. The present by default.
    pub date: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Redline {
    /// A Word file.
    pub bytes: Vec<u8>,
    /// What was not compared or could not be tracked, a sentence or two each.
    pub warnings: Vec<String>,
}

/// The new Word file, with every difference from the old one as a tracked change.
///
/// # Errors
/// If either is not a readable Word file or is past a limit, or if an option is invalid.
pub fn redline_docx(old: &[u8], new: &[u8], options: &RedlineOptions) -> Result<Redline> {
    let [in_old, in_new] = ["oldBytes", "newBytes"].map(|name| move |error: Error| error.in_argument(name));
    let old = WordFile::open(old).map_err(in_old)?;
    let new = WordFile::open_beside(new, Some(&old)).map_err(in_new)?;
    let files = [&old, &new];
    let [mut old_places, places] = files.map(|file| Bookmarks::of(file.body()));
    old_places.follow(&places);
    let walked = [&read(&old, &old_places).map_err(in_old)?, &read(&new, &places).map_err(in_new)?];
    let docs = walked.map(|file| &file.doc);
    let (_, changes) = ChangeSet::between(docs, &options.compare)?;
    let equivalence = &options.compare.equivalence;

    let blank_header = Element::new("w:hdr").with_child(Element::new("w:p"));
    let notes = |kind: usize| {
        let parts = files.map(|file| [&file.footnotes, &file.endnotes][kind].as_ref());
        Notes::new(parts, walked.map(|file| &file.stories.notes[kind][..]))
    };
    let mut writer = Writer {
        files,
        walked,
        counterparts: &Counterparts::new(&changes, docs, equivalence),
        equivalence,
        signature: Signature::new(options.author.as_deref(), options.date.as_deref())?,
        importer: Importer::new(files[OLD], files[NEW]),
        notes: [0, 1].map(notes),
        running: Running::default(),
        blanks: &Blanks {
            nothing: Container::empty(&blank_header),
            header: Container::of(&blank_header, Source { file: &new, part: &new.main }, &Styles::default(), &places),
            section: Element::new("w:sectPr"),
        },
        bookmarks: None,
        targets: Vec::new(),
        parts: Vec::new(),
        revisions: 0,
        warnings: Vec::new(),
    };
    for (file, side) in walked.iter().zip(["Old document: ", "New document: "]) {
        file.doc.warnings.iter().for_each(|warning| writer.warn(&[side, warning].concat()));
    }
    writer.write_body();
    writer.write_other_headers();
    (0..2).for_each(|kind| writer.write_notes(kind));
    (0..2).for_each(|kind| writer.renumber_notes(kind));
    writer.warn_of_untracked();
    if changes.revisions.is_empty() && writer.revisions > 0 {
        writer.warn(NOTHING_SHOWS);
        (writer.importer, writer.parts) = (Importer::new(&old, &new), Vec::new());
    }
    writer.unbind_changed_controls();
    Ok(Redline { bytes: writer.importer.finish(writer.parts)?, warnings: writer.warnings })
}

/// Where content comes from and where it goes.
#[derive(Clone, Copy)]
struct Story<'a> {
    sources: [Source<'a>; 2],
    /// The part being written, as an index into [`Writer::targets`].
    target: usize,
}

/// What stands in for a thing that one file lacks.
struct Blanks<'a> {
    nothing: Container<'a>,
    /// For a footer too.
    header: Container<'a>,
    section: Element,
}

struct Writer<'a> {
    files: [&'a WordFile; 2],
    walked: [&'a Walked<'a>; 2],
    counterparts: &'a Counterparts,
    equivalence: &'a Equivalence,
    signature: Signature,
    importer: Importer<'a>,
    /// Footnotes, then endnotes.
    notes: [Notes<'a>; 2],
    running: Running<'a>,
    blanks: &'a Blanks<'a>,
    /// The names that bookmarks have taken, in order, each with its id while its end is still to be written.
    bookmarks: Option<Vec<(&'a str, Option<Str>)>>,
    targets: Vec<String>,
    /// The finished parts that differ from the new file's.
    parts: Vec<(String, Element)>,
    /// How many have been written. A part without any is left as it is.
    revisions: usize,
    warnings: Vec<String>,
}

impl<'a> Writer<'a> {
    fn write_body(&mut self) {
        let (files, main) = (self.files, &self.files[NEW].main);
        let story = self.story([None; 2], &main.name);
        let mut body = files[NEW].body().shell();
        body.children = self.content(self.walked.map(|file| Some(&file.stories.body)), story);
        let sections = files.map(|file| file.body().child("w:sectPr"));
        if sections.iter().any(Option::is_some) {
            let plain = &self.blanks.section;
            body.children.extend(self.section(sections.map(|found| found.or(Some(plain))), story).map(Into::into));
        }
        if self.revisions > 0 {
            let (mut root, mut body) = (main.root.shell(), Some(body));
            for child in main.root.elements() {
                root.push(body.take_if(|_| child.is("w:body")).unwrap_or_else(|| child.clone()));
            }
            self.parts.push((main.name.clone(), root));
        }
    }

    /// A story from `parts`, to be written into the part `target`. The main part serves where a side has none.
    fn story(&mut self, parts: [Option<&'a Part>; 2], target: &str) -> Story<'a> {
        let source =
            |side: usize| Source { file: self.files[side], part: parts[side].unwrap_or(&self.files[side].main) };
        let story = Story { sources: [OLD, NEW].map(source), target: self.targets.len() };
        self.targets.push(target.into());
        story
    }

    /// Old content, made valid in the new file.
    fn adopted(&mut self, mut element: Element, story: Story<'a>) -> Element {
        self.importer.adopt(&mut element, story.sources[OLD].part, &self.targets[story.target]);
        element
    }

    fn numbered(&mut self, name: &'static str) -> Element {
        self.revisions += 1;
        Element::new(name).with("w:id", self.importer.next_id().to_string())
    }

    fn revision(&mut self, name: &'static str) -> Element {
        let element = self.numbered(name);
        self.signature.sign(element)
    }

    fn warn(&mut self, warning: &str) {
        if !self.warnings.iter().any(|known| known == warning) {
            self.warnings.push(warning.into());
        }
    }
}
