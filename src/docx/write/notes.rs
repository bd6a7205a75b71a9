//! Footnotes and endnotes. A note shares the fate of its reference.

use super::Writer;
use super::fate::lone_side;
use crate::docx::elements::{id, is_separator};
use crate::docx::package::Part;
use crate::docx::walk::{Container, extent_of};
use crate::docx::xml::{Element, Node, Str};
use crate::lists::{Gather, PushAll};
use crate::sort::Order;
use crate::span::{NEW, OLD, Side, per_side};

/// The notes of one kind.
pub(super) struct Notes<'a> {
    parts: [Option<&'a Part>; 2],
    /// For each side, the notes in order of their ids, each with its id here once it has been referred to.
    by_id: [Vec<(&'a Container<'a>, Option<Str>)>; 2],
    /// In order of reference.
    referred: Vec<Referred<'a>>,
    last_id: u64,
}

#[derive(Clone)]
struct Referred<'a> {
    notes: [Option<&'a Container<'a>>; 2],
    /// In the file being written.
    id: Str,
    /// The revision that its reference is in.
    owner: Option<usize>,
}

impl<'a> Notes<'a> {
    pub(super) fn new(parts: [Option<&'a Part>; 2], notes: [&'a [Container<'a>]; 2]) -> Self {
        let by_id = notes.map(|notes| {
            let mut notes: Vec<_> = notes.iter().map(|note| (note, None)).gather();
            notes.order_by(|entry| id(entry.0.element));
            notes
        });
        let with_separators = parts[NEW].iter().flat_map(|part| part.root.elements());
        let last_id = with_separators.filter_map(|note| id(note).parse::<u32>().ok()).max().unwrap_or(0).into();
        Self { parts, by_id, referred: Vec::new(), last_id }
    }

    /// The id for a reference that is in one file or in both.
    pub(super) fn refer(&mut self, references: [Option<&'a Element>; 2], owner: Option<usize>) -> Str {
        let found = per_side(|side| {
            let (wanted, notes) = (id(references[side]?), &self.by_id[side]);
            let index = notes.partition_point(|entry| id(entry.0.element) < wanted);
            notes.get(index).filter(|entry| id(entry.0.element) == wanted).map(|_| index)
        });
        let side = if references[NEW].is_some() { NEW } else { OLD };
        if let Some(known) = found[side].and_then(|index| self.by_id[side][index].1.clone()) {
            return known;
        }
        self.last_id += u64::from(side == OLD);
        let here = references[NEW].map_or_else(|| self.last_id.to_string().into(), |new| Str::copy(id(new)));
        if let Some(index) = found[side] {
            self.by_id[side][index].1 = Some(here.clone());
            let notes = per_side(|side| Some(self.by_id[side][found[side]?].0));
            self.referred.push(Referred { notes, id: here.clone(), owner });
        }
        here
    }
}

impl<'a> Writer<'a> {
    /// Once the references have been written. `kind` is 0 for footnotes and 1 for endnotes.
    pub(super) fn write_notes(&mut self, kind: usize) {
        if self.notes[kind].referred.is_empty() {
            return;
        }
        let parts = self.notes[kind].parts;
        let (name, mut root) = match parts[NEW] {
            Some(part) => {
                let separators = part.root.elements().filter(|note| is_separator(note));
                let children = separators.map(|note| note.clone().into()).gather();
                (part.name.clone(), Element { children, ..part.root.shell() })
            }
            None => self.importer.notes_part(["footnotes", "endnotes"][kind]),
        };
        let (before, mut next) = (self.revisions, 0);
        let story = self.story(parts, &name);
        while let Some(Referred { notes, id, owner }) = self.notes[kind].referred.get(next).cloned() {
            // A note that is written afresh because its reference moved must go whichever way that does.
            let has_own = |&side: &Side| self.owners.has_own(side, extent_of(notes[side].into_iter()));
            self.caller = lone_side(notes).filter(|side| self.manner.base.is_some() || !has_own(side)).and(owner);
            let mut note =
                notes[NEW].map_or_else(|| Element::new(["w:footnote", "w:endnote"][kind]), |new| new.element.shell());
            note.children = self.content(notes, story);
            root.push(note.with("w:id", id));
            next += 1;
        }
        self.caller = None;
        let unreferred = self.notes[kind].by_id[NEW].iter().filter(|entry| entry.1.is_none());
        root.children.push_all(unreferred.map(|entry| Node::from(entry.0.element.clone())));
        if self.revisions > before || parts[NEW].is_none() {
            self.parts.push((name, root));
        }
    }
}
