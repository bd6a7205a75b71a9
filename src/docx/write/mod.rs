//! The new document, with its differences from the old as tracked changes.
//!
//! Each body, cell, note, header and text box goes through three steps:
//!
//! 1. [`plan`] carries the change set over to its XML, and settles what the `Doc` does not show by its place.
//! 2. [`unchanged`] gives up what Word could not leave untracked, such as half a field.
//! 3. [`emit`] writes what is unchanged once, the rest of the old as deleted and the rest of the new as inserted.
//!
//! So accepting every change gives the new document and rejecting every change the old, however they were aligned.

mod bookmarks;
mod comments;
mod counterparts;
mod credits;
mod dates;
mod emit;
mod fate;
mod notes;
mod objects;
mod owners;
mod pairing;
mod plan;
mod properties;
mod save;
mod sections;
mod shares;
mod signature;
mod tables;
mod tree;
mod unchanged;
mod untracked;
mod within;

pub use credits::{Credits, History, are_together};
pub use save::{Existing, Redline, save, unbind_changed_controls};
pub use signature::Signature;
pub use tree::{Tree, emptied};

use super::content::Source;
use super::import::Importer;
use super::package::{Part, WordFile};
use super::read::{Walked, read};
use super::styles::Styles;
use super::tracking::{Decider, Verdict, resolve};
use super::walk::{Bookmarks, Container};
use super::xml::Element;
use crate::changes::{ChangeSet, masked};
use crate::compare::CompareOptions;
use crate::document::Doc;
use crate::error::Result;
use crate::lists::PushAll;
use crate::span::{NEW, OLD, Side};
use crate::text::Equivalence;
use bookmarks::OldBookmarks;
use comments::Comments;
use counterparts::Counterparts;
use notes::Notes;
use owners::{Aim, Owners};
use sections::Running;
use shares::Shares;
use std::rc::Rc;

const NOTHING_SHOWS: &str = "The documents read the same, but differ in something that does not show, such as the \
    formatting of an empty paragraph. The redline follows the new document, untracked.";

/// Two files, and what differs between them.
pub struct Pair<'a> {
    pub files: [&'a WordFile; 2],
    pub walked: [Rc<Walked<'a>>; 2],
    pub changes: ChangeSet,
    pub owners: Owners,
    equivalence: Equivalence,
}

/// How the differences are tracked. They are always written into the new file's package.
#[derive(Clone, Copy)]
pub struct Manner<'a> {
    /// For the changes that `credits` give to nobody.
    pub signature: &'a Signature,
    pub credits: Option<&'a Credits>,
    /// Of a merge. The old file is then one reviewer's version, or an edited copy of the new.
    pub base: Option<&'a WordFile>,
    /// The old file is the later one: what only it has is inserted, and its comments come along.
    pub is_reversed: bool,
    /// The new file's own tracked changes stay.
    pub keeps: bool,
    /// Differences are tracked even if none shows, such as the borders of an empty table.
    pub tracks_unseen: bool,
    /// By the index of their revision, which of the fresh changes are accepted or rejected at once.
    pub decider: Option<Decider<'a>>,
}

impl<'a> Manner<'a> {
    pub const fn new(signature: &'a Signature) -> Self {
        Self {
            signature,
            credits: None,
            base: None,
            is_reversed: false,
            keeps: false,
            tracks_unseen: false,
            decider: None,
        }
    }

    /// The new file stays whole, and gets changes that make it read as the old.
    pub const fn onto_new(self) -> Self {
        Self { is_reversed: true, keeps: true, ..self }
    }
}

impl<'a> Pair<'a> {
    /// `names` say which file an error is about.
    pub fn new(files: [&'a WordFile; 2], names: [&str; 2], options: &CompareOptions) -> Result<Self> {
        let new = read(files[NEW], None).map_err(|error| error.in_argument(names[NEW]))?;
        let old = read(files[OLD], Some(&new)).map_err(|error| error.in_argument(names[OLD]))?;
        Self::of([old, new].map(Rc::new), options)
    }

    /// Of files that were read beside each other.
    pub fn of(walked: [Rc<Walked<'a>>; 2], options: &CompareOptions) -> Result<Self> {
        let (_, changes) = ChangeSet::between(walked.each_ref().map(|file| &file.doc), options)?;
        let files = walked.each_ref().map(|own| own.file);
        Ok(Self { files, walked, owners: Owners::new(&changes), changes, equivalence: options.equivalence })
    }

    pub fn docs(&self) -> [&Doc; 2] {
        self.walked.each_ref().map(|file| &file.doc)
    }

    /// The [`masked`] text that has the new side of each revision that `is_kept`, and the old side of the others.
    pub fn masked_text(&self, is_kept: Vec<bool>) -> String {
        self.changes.text(self.docs().map(masked).each_ref(), is_kept)
    }

    pub fn history(&self, later: Side) -> History<'_> {
        History { changes: &self.changes, docs: self.docs(), later }
    }

    pub fn write(&self, mut manner: Manner) -> Result<Redline> {
        let (files @ [_, new], walked) = (self.files, self.walked.each_ref().map(|own| &**own));
        let importer = || Importer::new(files, walked.map(|own| &*own.definitions));
        let counterparts = &Counterparts::new(&self.changes, self.docs(), &self.equivalence, manner.base.is_some());
        let (blank_header, source) =
            (Element::new("w:hdr").with_child(Element::new("w:p")), Source { file: new, part: &new.main });
        let notes = |kind: usize| {
            let parts = files.map(|file| [&file.footnotes, &file.endnotes][kind].as_ref());
            Notes::new(parts, walked.map(|file| &file.stories.notes[kind][..]))
        };
        let history = self.history(if manner.is_reversed { OLD } else { NEW });
        let is_copy = Rc::ptr_eq(&files[OLD].package, &new.package);
        let mut writer = Writer {
            files,
            walked,
            counterparts,
            equivalence: &self.equivalence,
            manner,
            owners: &self.owners,
            credited: manner.credits.map(|credits| credits.of(history)).unwrap_or_default(),
            shares: manner.base.filter(|_| !is_copy).map(|base| Shares::of(history, base)).unwrap_or_default(),
            authored: files[if is_copy { NEW } else { OLD }],
            aim: Aim::default(),
            caller: None,
            is_moving: false,
            importer: importer(),
            notes: [0, 1].map(notes),
            running: Running::default(),
            blanks: &Blanks {
                nothing: Container::empty(&blank_header),
                header: Container::of(&blank_header, source, &Styles::default(), &Bookmarks::default()),
                section: Element::new("w:sectPr"),
            },
            bookmarks: OldBookmarks::new(walked, counterparts, new),
            comments: Comments::default(),
            targets: Vec::new(),
            parts: Vec::new(),
            revisions: 0,
            warnings: Vec::new(),
        };
        writer.write_stories();
        let shows_nothing = self.changes.revisions.is_empty() && !manner.tracks_unseen;
        if shows_nothing && manner.is_reversed {
            manner.decider = Some(&|_| Some(Verdict::Reject));
        } else if shows_nothing && writer.revisions > 0 {
            writer.warn(NOTHING_SHOWS);
            (writer.importer, writer.parts) = (importer(), Vec::new());
        } else if writer.revisions > 0 {
            writer.show_changes();
        }
        let mut unbound = None;
        for (_, root) in &mut writer.parts {
            unbound = unbind_changed_controls(root).or(unbound);
            manner.decider.into_iter().for_each(|decider| resolve(root, decider, None));
        }
        unbound.into_iter().for_each(|warning| writer.warn(warning));
        let existing =
            if manner.keeps { Existing::Restored { are_earlier: manner.is_reversed } } else { Existing::AsViewed };
        save(new, writer.importer, writer.parts, existing, writer.warnings)
    }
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
    manner: Manner<'a>,
    owners: &'a Owners,
    /// By revision, who took out and who put in, if not the one who signs the rest.
    credited: Vec<Option<&'a credits::Signers>>,
    shares: Shares,
    /// The file whose ledger says who put in the old file's runs. An edited copy of the new file has that one's tags.
    authored: &'a WordFile,
    aim: Aim,
    /// While a note that came or went with its reference is written, the reference's revision, which owns all of it.
    caller: Option<usize>,
    /// A cell that moved with its row is being written, so its content is moved and not deleted or inserted.
    is_moving: bool,
    importer: Importer<'a>,
    /// Footnotes, then endnotes.
    notes: [Notes<'a>; 2],
    running: Running<'a>,
    blanks: &'a Blanks<'a>,
    bookmarks: OldBookmarks,
    comments: Comments,
    /// The names of the parts that stories are written into.
    targets: Vec<String>,
    /// The finished parts that differ from the new file's.
    parts: Vec<(String, Element)>,
    /// How many revisions and anchors of comments have been written. A part without any is left as it is.
    revisions: usize,
    warnings: Vec<String>,
}

impl<'a> Writer<'a> {
    fn write_stories(&mut self) {
        if self.manner.is_reversed {
            self.write_comments();
        }
        self.write_body();
        self.write_other_headers();
        (0..2).for_each(|kind| self.write_notes(kind));
        self.warn_of_definitions();
    }

    fn write_body(&mut self) {
        let (files, main) = (self.files, &self.files[NEW].main);
        let story = self.story([None; 2], &main.name);
        let mut body = files[NEW].body().shell();
        body.children = self.content(self.walked.map(|file| Some(&file.stories.body)), story);
        let sections = files.map(|file| file.body().child("w:sectPr"));
        if self.manner.base.is_some() {
            // A change to the last section is no part of the last revision, which may be withheld.
            self.aim = Aim::default();
        }
        if sections.iter().any(Option::is_some) {
            let plain = &self.blanks.section;
            body.children.push_all(self.section(sections.map(|found| found.or(Some(plain))), story).map(Into::into));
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
            |side: Side| Source { file: self.files[side], part: parts[side].unwrap_or(&self.files[side].main) };
        let story = Story { sources: [OLD, NEW].map(source), target: self.targets.len() };
        self.targets.push(target.into());
        story
    }

    /// Old content, made valid in the new file.
    fn adopted(&mut self, mut element: Element, story: Story<'a>) -> Element {
        self.importer.adopt(&mut element, story.sources[OLD].part, &self.targets[story.target]);
        element
    }

    fn warn(&mut self, warning: &str) {
        if !self.warnings.iter().any(|known| known == warning) {
            self.warnings.push(warning.into());
        }
    }
}
