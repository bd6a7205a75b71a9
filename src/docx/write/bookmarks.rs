//! The old file's bookmarks. Word cannot track one, so each that a cross-reference needs stays at its old place. Where
//! the new file has the same name elsewhere, as when a clause moved, the old one takes another, and its references with it.

use super::Writer;
use super::counterparts::{Counterparts, Place};
use crate::docx::content::Leaf;
use crate::docx::elements::id;
use crate::docx::package::WordFile;
use crate::docx::quote::first_chars;
use crate::docx::read::Walked;
use crate::docx::walk::{Atom, Container, Kind, bookmark_named_in, words_of};
use crate::docx::xml::{Element, Str};
use crate::lists::Gather;
use crate::sets::StringSet;
use crate::span::{NEW, OLD, Slice, Span};
use rustc_hash::FxHashMap;

/// Word's own limit on a bookmark's name, in characters.
const MAX_NAME: usize = 40;

#[derive(Default)]
pub(super) struct OldBookmarks {
    /// What those that are referred to are called here.
    names: FxHashMap<String, String>,
    has_renamed: bool,
    /// The names that the file being written has.
    taken: StringSet,
    /// The ids here of those that have started, by their old ids.
    open: FxHashMap<String, String>,
}

impl OldBookmarks {
    pub(super) fn new(walked: [&Walked; 2], counterparts: &Counterparts, new: &WordFile) -> Self {
        let mut found = Self::default();
        for part in new.texts() {
            each_name(&part.root, &mut |name| _ = found.taken.insert(name));
        }
        let stories = &walked[OLD].stories;
        for paragraph in stories.notes.iter().flatten().chain([&stories.body]).flat_map(Container::paragraphs) {
            let anchors = paragraph.links.iter().filter_map(|link| link.1.attr("w:anchor"));
            for name in paragraph.fields.iter().filter_map(|field| named_in(&field.code)).chain(anchors) {
                found.names.insert(name.into(), name.into());
            }
        }
        if found.names.is_empty() {
            return found;
        }
        let paragraphs = walked.map(|file| file.stories.body.paragraphs());
        let mut new_places = FxHashMap::<&str, usize>::default();
        for (index, paragraph) in paragraphs[NEW].iter().enumerate() {
            each_name(paragraph.element, &mut |name| _ = new_places.insert(name, index));
        }
        // Two long names may be cut to one stem.
        let mut given = StringSet::default();
        for old in &paragraphs[OLD] {
            each_name(old.element, &mut |name| {
                let (Some(here), Some(&new)) = (found.names.get_mut(name), new_places.get(name)) else { return };
                let [Some(old), Some(new)] = [old, &paragraphs[NEW][new]].map(|own| own.in_doc.get()) else { return };
                let mut stayed = false;
                let places = [old, new].map(|doc| vec![Place { doc, own: doc }]);
                counterparts.join(&places, |found| found.moved.is_none(), &mut |_, _| stayed = true);
                let stem = first_chars(name, MAX_NAME - "_999".len());
                let mut others = (1..1000).map(|count| format!("{stem}_{count}"));
                if !stayed && let Some(other) = others.find(|other| !found.taken.contains(other) && given.insert(other))
                {
                    (*here, found.has_renamed) = (other, true);
                }
            });
        }
        found
    }

    /// The code of an old field, for the names here.
    pub(super) fn redirected(&self, code: &str) -> String {
        let Some((name, here)) = named_in(code).and_then(|name| Some((name, self.names.get(name)?))) else {
            return code.into();
        };
        let start = name.as_ptr().addr() - code.as_ptr().addr();
        [code.slice(..start), here, code.slice(start + name.len()..)].concat()
    }

    /// The same for the piece of a code that is the atom at `index`. The first piece gets all of it.
    pub(super) fn redirect(&self, container: &Container, index: usize, piece: &mut Element) {
        let before = container.atoms.slice(..index);
        let Some(start) = before.iter().rposition(|atom| !atom.span.is_empty()).filter(|_| self.has_renamed) else {
            return;
        };
        let code = code_of(container, start);
        let here = self.redirected(&code);
        if here != code {
            let is_first = before[start..].iter().all(|atom| atom.kind != Kind::Leaf(Leaf::FieldCode));
            *piece = piece.shell().with_exact_text(if is_first { &here } else { "" });
        }
    }

    /// The starts of the `REF` fields that now have another code, and so cannot stay as they are.
    pub(super) fn redirected_fields(&self, container: &Container) -> Vec<Span> {
        let atoms = container.atoms.iter().enumerate().take_while(|_| self.has_renamed);
        let is_redirected = |&(index, atom): &(usize, &Atom)| {
            let code = if atom.other_end > Some(index) { code_of(container, index) } else { String::new() };
            code.trim_start().starts_with("REF") && self.redirected(&code) != code
        };
        atoms.filter(is_redirected).map(|(_, atom)| atom.span).gather()
    }
}

impl Writer<'_> {
    /// What is written for an old marker. A bookmark that nothing refers to comes along only with all of its text.
    pub(super) fn old_bookmark(&mut self, atom: &Atom, has_text: bool) -> Vec<Element> {
        let (OldBookmarks { names, taken, open, .. }, marker) = (&mut self.bookmarks, atom.element);
        let end = |id: String| Element::new("w:bookmarkEnd").with("w:id", id);
        if marker.is("w:bookmarkEnd") {
            return open.remove(id(marker)).map(end).into_iter().gather();
        }
        let name = marker.attr("w:name").filter(|&name| marker.is("w:bookmarkStart") && name != "_GoBack");
        let name = name.and_then(|name| names.get(name).map(String::as_str).or(has_text.then_some(name)));
        let Some(name) = name.filter(|&name| taken.insert(name)) else {
            return Vec::new();
        };
        let here = self.importer.next_id().to_string();
        let start = Element::new("w:bookmarkStart").with("w:id", here.clone()).with("w:name", Str::copy(name));
        // Its end is out of reach, as in another cell.
        if atom.other_end.is_none() {
            return vec![start, end(here)];
        }
        open.insert(id(marker).into(), here);
        vec![start]
    }
}

fn named_in(code: &str) -> Option<&str> {
    let words = words_of(code);
    Some(words[bookmark_named_in(&words)?])
}

/// Of the field that starts with the atom at `start`.
fn code_of(container: &Container, start: usize) -> String {
    let code = container.atoms.slice(start + 1..).iter().take_while(|atom| atom.span.is_empty());
    let pieces = code.filter(|atom| atom.kind == Kind::Leaf(Leaf::FieldCode)).map(|atom| atom.element.text());
    container.atom(start).element.attr("w:instr").into_iter().chain(pieces).collect()
}

fn each_name<'a>(root: &'a Element, visit: &mut dyn FnMut(&'a str)) {
    root.walk(&mut |own| own.attr("w:name").filter(|_| own.is("w:bookmarkStart")).into_iter().for_each(&mut *visit));
}
