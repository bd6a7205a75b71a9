//! Which elements make one change. Word takes neighbours of one kind, author and time for one, and so does this.

use super::roles::{CHANGE, Role, role, role_of_range};
use crate::document::{TrackedChange, TrackedKind};
use crate::docx::elements::{OBJECT, character, id, is_note_reference, is_properties};
use crate::docx::xml::Element;
use crate::lists::PushAll;
use crate::span::{Slice, Span};
use rustc_hash::FxHashMap;

#[derive(Default)]
pub struct Changes {
    /// In the order of the file. None has its span yet.
    pub all: Vec<TrackedChange>,
    /// For each, a revision that has its author and dates.
    pub signed: Vec<Element>,
    /// Those that the present element is part of.
    active: Vec<usize>,
    /// Those that the next revision may be part of, as no other content has come since: two `w:ins` side by side.
    open: Vec<usize>,
    /// The ranges that have started and not ended, by their ids.
    ranges: Vec<(String, usize)>,
    /// Each id that is taken, with no value. Under `move ` and its name, the id that both ends of a move share.
    names: FxHashMap<String, String>,
    /// The changes that each note's reference is part of, which go on in the note.
    notes: Vec<(String, Vec<usize>)>,
    /// Changes before this one began outside the present note or text box, and get none of its text.
    first_own: usize,
}

/// More ranges than this are open only in a file that forgot their ends.
const MAX_OPEN: usize = 16;

impl Changes {
    /// Tags the revisions in a part. The main part comes first.
    pub fn add(&mut self, root: &mut Element) {
        self.open.clear();
        self.visit(root);
    }

    fn visit(&mut self, element: &mut Element) {
        let (outer, first_own) = (self.active.len(), self.first_own);
        match (role(element), element.name()) {
            (Some(Role::Edge), _) => return self.edge(element),
            (Some(Role::Former), _) => {
                self.tag(element, TrackedKind::Format);
                return;
            }
            (Some(_), _) => self.enter(element, None),
            (None, "mc:AlternateContent") => return self.alternatives(element),
            (None, "w:txbxContent") => self.first_own = self.all.len(),
            (None, "w:footnote" | "w:endnote") => {
                let key = note_key(element);
                self.open = self.notes.iter().find(|note| note.0 == key).map(|note| note.1.clone()).unwrap_or_default();
                self.first_own = self.all.len();
            }
            _ => {}
        }
        let is_run = matches!(element.name(), "w:r" | "m:r" | "w:ins" | "w:del");
        for child in element.elements_mut() {
            if is_properties(child) && !child.is("w:sectPr") {
                self.properties(child);
            } else {
                if is_run {
                    self.leaf(child);
                }
                self.visit(child);
            }
        }
        if element.is("w:p") {
            let of_mark = element.child_mut("w:pPr").into_iter().flat_map(Element::elements_mut);
            of_mark.filter(|child| is_properties(child) && !child.is("w:numPr")).for_each(|own| self.properties(own));
            self.content("\n\n");
        }
        self.active.truncate(outer);
        self.first_own = first_own;
    }

    /// Enters the revisions in some properties. Those of a paragraph's mark are left until its text has been visited.
    fn properties(&mut self, properties: &mut Element) {
        let owner = properties.name.clone();
        for child in properties.elements_mut() {
            if role(child).is_some() {
                self.enter(child, Some(&owner));
            } else if !(owner.as_str() == "w:pPr" && matches!(child.name(), "w:rPr" | "w:sectPr")) {
                self.properties(child);
            }
        }
    }

    fn enter(&mut self, revision: &mut Element, properties: Option<&str>) {
        let is_added = role(revision) == Some(Role::Addition);
        let [plain, moved] = kinds(is_added);
        let kind = match revision.name() {
            _ if role(revision) == Some(Role::Former) || properties == Some("w:numPr") => TrackedKind::Format,
            "w:moveTo" | "w:moveFrom" => moved,
            _ => plain,
        };
        // A row has no markup for a move but that of what it holds.
        let range = self.ranges.iter().rfind(|range| self.all[range.1].kind == moved).map(|range| range.1);
        let change = match range.filter(|_| kind == moved || (kind == plain && properties == Some("w:trPr"))) {
            // The start of a range has no time in UTC.
            Some(change) => {
                (self.all[change].date, self.signed[change]) = (date(revision).map(String::from), revision.shell());
                give(revision, change)
            }
            // A grid's change has no author, and goes with that of its table, or else with the next, which is to the cells.
            None if revision.is("w:tblGridChange") => {
                let of_table = self.active.last().copied().filter(|&own| self.all[own].kind == TrackedKind::Format);
                return revision.set_tag(CHANGE, of_table.unwrap_or(self.all.len()));
            }
            None => self.tag(revision, kind),
        };
        self.active.push(change);
    }

    /// Gives a revision to the change that it goes on from, or to a new one.
    fn tag(&mut self, revision: &mut Element, kind: TrackedKind) -> usize {
        let is_same = |&&change: &&usize| {
            let known = &self.all[change];
            known.kind == kind && known.author == author(revision) && known.date.as_deref() == date(revision)
        };
        let change = self.open.iter().rev().take(MAX_OPEN).find(is_same).copied();
        let change = change.unwrap_or_else(|| self.begin(revision, kind));
        give(revision, change)
    }

    fn begin(&mut self, revision: &Element, kind: TrackedKind) -> usize {
        // Some programs give every revision the same id.
        let mut own = String::from(id(revision));
        while own.is_empty() || self.names.insert(own.clone(), String::new()).is_some() {
            own = format!("{own}-{}", self.all.len());
        }
        let (author, date) = (author(revision).into(), date(revision).map(String::from));
        self.open.push(self.all.len());
        self.signed.push(revision.shell());
        self.all.push(TrackedChange { span: Span::default(), id: own, kind, author, date, text: String::new() });
        self.all.len() - 1
    }

    fn edge(&mut self, edge: &mut Element) {
        if edge.name().ends_with("End") {
            let range = self.ranges.iter().rposition(|range| range.0 == id(edge)).map(|at| self.ranges.remove(at));
            return range.into_iter().for_each(|range| edge.set_tag(CHANGE, range.1));
        }
        let [plain, moved] = kinds(role_of_range(edge) == Role::Addition);
        let change = match edge.attr("w:name") {
            Some(name) => {
                let change = self.begin(edge, moved);
                let own = &mut self.all[change].id;
                *own = self.names.entry(["move ", name].concat()).or_insert(own.clone()).clone();
                give(edge, change)
            }
            None => self.tag(edge, plain),
        };
        self.ranges.drain(..self.ranges.len().saturating_sub(MAX_OPEN));
        self.ranges.push((id(edge).into(), change));
    }

    /// A text box is stored twice, and its copy has the same changes.
    fn alternatives(&mut self, alternatives: &mut Element) {
        let (mut branches, mut tags) = (alternatives.elements_mut(), Vec::new());
        if let Some(choice) = branches.next() {
            self.visit(choice);
            choice.walk(&mut |inner| tags.push_all(role(inner).map(|_| inner.tag(CHANGE))));
        }
        let mut tags = tags.into_iter().cycle();
        for copy in branches {
            copy.walk_mut(&mut |inner| {
                _ = role(inner).and_then(|_| tags.next()?).map(|tag| inner.set_tag(CHANGE, tag))
            });
        }
    }

    fn leaf(&mut self, leaf: &Element) {
        if is_note_reference(leaf) && !self.active.is_empty() {
            self.notes.push((note_key(leaf), self.active.clone()));
        }
        let mut object = [0; 4];
        self.content(match leaf.name() {
            "w:t" | "w:delText" | "m:t" => leaf.text(),
            "w:drawing" | "w:pict" | "w:object" | "w:footnoteReference" | "w:endnoteReference" => {
                OBJECT.encode_utf8(&mut object)
            }
            "w:fldChar" | "w:sym" | "mc:AlternateContent" => "",
            _ => match character(leaf) {
                Some(text) => text,
                None => return,
            },
        });
    }

    /// Adds text to the changes that it is in, and ends all others.
    fn content(&mut self, text: &str) {
        self.open.clone_from(&self.active);
        for (at, &change) in self.active.iter().enumerate() {
            if change >= self.first_own && !self.active.slice(..at).contains(&change) {
                self.all[change].text.push_str(text);
            }
        }
    }
}

fn give(revision: &mut Element, change: usize) -> usize {
    revision.set_tag(CHANGE, change);
    change
}

/// In place, and moved.
const fn kinds(is_added: bool) -> [TrackedKind; 2] {
    if is_added {
        [TrackedKind::Insertion, TrackedKind::MoveTo]
    } else {
        [TrackedKind::Deletion, TrackedKind::MoveFrom]
    }
}

fn author(revision: &Element) -> &str {
    revision.attr("w:author").unwrap_or_default()
}

/// `w:date` is the author's local time, though it is written as if it were UTC.
fn date(revision: &Element) -> Option<&str> {
    revision.attr("w16du:dateUtc").or(revision.attr("w:date"))
}

/// The same for a note and for its reference.
fn note_key(element: &Element) -> String {
    [element.name().trim_end_matches("Reference"), id(element)].concat()
}
