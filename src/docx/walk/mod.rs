//! The one walk of a Word file, which decides what each element of its body, notes, headers and footers is.
//!
//! The reader lays the result out as a `Doc`, and notes on each paragraph where its text went. The writer follows those
//! notes from the offsets of a change set back to the XML.

mod bookmarks;
mod keys;
mod model;
mod page_numbers;
mod walker;

pub use bookmarks::{Bookmarks, named_in as bookmark_named_in};
pub use keys::{is_placeholder, link_code};
pub use model::words_of;
pub use model::{Atom, Block, Child, Container, Field, Group, Item, Kind, Paragraph, Row, Table, TextBox, extent_of};

use super::content::Source;
use super::elements::is_separator;
use super::package::{Part, WordFile};
use super::styles::Styles;
use crate::lists::Gather;

/// All the text of a file. A story is Word's name for a body, a note, a header or a footer.
pub struct Stories<'a> {
    pub body: Container<'a>,
    /// Footnotes, then endnotes, each in the order of the file.
    pub notes: [Vec<Container<'a>>; 2],
    /// Headers and footers.
    pub running: Vec<(&'a Part, Container<'a>)>,
}

impl<'a> Stories<'a> {
    pub fn of(file: &'a WordFile, styles: &Styles, bookmarks: &Bookmarks) -> Self {
        let walk = |element, part| Container::of(element, Source { file, part }, styles, bookmarks);
        let notes = |part: &'a Part| {
            part.root.elements().filter(|note| !is_separator(note)).map(|note| walk(note, part)).gather()
        };
        Self {
            body: walk(file.body(), &file.main),
            notes: [&file.footnotes, &file.endnotes].map(|part| part.as_ref().map(notes).unwrap_or_default()),
            running: file.headers.iter().chain(&file.footers).map(|part| (part, walk(&part.root, part))).gather(),
        }
    }

    /// The index in `running` of a header or footer.
    pub fn running_index(&self, part: &Part) -> Option<usize> {
        self.running.iter().position(|(known, _)| known.name == part.name)
    }
}
