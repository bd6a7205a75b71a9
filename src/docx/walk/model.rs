//! What the walk finds: paragraphs and tables, and the atoms that tie each character of them to its XML.

use crate::docx::content::Leaf;
use crate::docx::numbering::Marker;
use crate::docx::styles::Look;
use crate::docx::xml::Element;
use crate::lists::{Gather, PushAll};
use crate::span::{Slice, Span, overlapping};
use crate::text::is_blank;
use std::cell::Cell;
use std::ops::Range;

/// A body, cell, note, header, footer or text box.
pub struct Container<'a> {
    pub element: &'a Element,
    pub blocks: Vec<Block<'a>>,
    /// All that it holds as one string, hidden text included. Whatever is not a character, such as a paragraph mark, a
    /// picture, a table or one end of a field, has a private-use character as its placeholder.
    pub content: String,
    /// They cover `content`, in order.
    pub atoms: Vec<Atom<'a>>,
    /// These cover it too, a block at a time.
    pub items: Vec<Item>,
}

pub enum Block<'a> {
    Paragraph(Paragraph<'a>),
    Table(Table<'a>),
    /// A `w:sectPr` that is in no paragraph.
    Section(&'a Element),
    /// Another file, to be shown here.
    Included,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A child of a run, or an equation.
    Leaf(Leaf),
    /// The ends of an element that holds content: a link, a simple field, a content control, a smart tag.
    Open,
    Close,
    /// The end of a paragraph.
    Mark,
    Table,
    /// What has no tracked form, such as a bookmark. A redline has the new file's.
    Untracked,
}

/// The smallest thing in a container that has an element of its own.
#[derive(Clone, Debug)]
pub struct Atom<'a> {
    pub kind: Kind,
    pub element: &'a Element,
    pub run: Option<&'a Element>,
    /// In the container's content. Empty for what is not compared, and for a field's code, for which the field's start
    /// stands.
    pub span: Span,
    /// In its paragraph's text. Empty if it shows nothing.
    pub shown: Span,
    pub look: Look,
    /// It is hidden text, or part of a field's code.
    pub is_hidden: bool,
    /// Equal for interchangeable atoms. 0 for text.
    pub key: u64,
    /// For either end of a field, link, content control or bookmark, the index of the other.
    pub other_end: Option<usize>,
    /// Which of its paragraph's text boxes it holds.
    pub boxes: Range<usize>,
    /// It lies between paragraphs.
    pub is_block: bool,
    /// It is empty, and shares the fate of what precedes it rather than of what follows.
    pub goes_with_previous: bool,
}

impl<'a> Atom<'a> {
    pub(super) fn new(kind: Kind, element: &'a Element, is_block: bool) -> Self {
        Self {
            kind,
            element,
            run: None,
            span: Span::default(),
            shown: Span::default(),
            look: Look::default(),
            is_hidden: false,
            key: 0,
            other_end: None,
            boxes: 0..0,
            is_block,
            goes_with_previous: false,
        }
    }

    /// Whether it is a `w:t` outside a field's code, the only kind of atom that can be cut.
    pub fn is_text(&self) -> bool {
        self.kind == Kind::Leaf(Leaf::Text) && !self.span.is_empty()
    }
}

/// A paragraph with its mark, a table, or one end of a content control around such.
#[derive(Clone, Copy, Debug)]
pub struct Item {
    /// In the container's content.
    pub span: Span,
    /// The index of its last atom.
    pub atom: usize,
    /// The index of the paragraph or the table.
    pub block: Option<usize>,
}

pub struct Paragraph<'a> {
    pub element: &'a Element,
    /// Which of the container's atoms it holds, without its mark.
    pub atoms: Range<usize>,
    /// What Word shows, without an automatic label or bullet.
    pub text: String,
    /// Those that begin here, in order.
    pub fields: Vec<Field>,
    /// Each `w:hyperlink`, with its place in the text.
    pub links: Vec<(Span, &'a Element)>,
    /// Each content control in it or around it, likewise.
    pub controls: Vec<(Span, &'a Element)>,
    pub boxes: Vec<TextBox<'a>>,
    pub heading: Option<usize>,
    /// Its automatic label or bullet, once the reader has counted the lists.
    pub marker: Option<Box<Marker>>,
    /// How many sections end before it, once the reader has counted them.
    pub section: usize,
    /// Where the reader put its marker and its text. None for a blank paragraph, and for one that nothing leads to.
    pub in_doc: Cell<Option<Span>>,
    /// Where its text starts there, even if it is blank.
    pub text_start: Cell<Option<usize>>,
}

impl Paragraph<'_> {
    pub fn label(&self) -> Option<&str> {
        self.marker.as_ref().filter(|marker| !marker.is_bullet).map(|marker| marker.text.as_str())
    }

    pub fn is_blank(&self) -> bool {
        is_blank(&self.text) && self.label().is_none()
    }
}

pub struct Field {
    pub code: String,
    /// Its stored result, as far as that is in the text of the paragraph where it begins.
    pub span: Span,
    pub is_hidden: bool,
}

impl Field {
    pub fn words(&self) -> Vec<&str> {
        words_of(&self.code)
    }

    /// The first word of its code, in capitals.
    pub fn name(&self) -> String {
        self.code.split_ascii_whitespace().next().unwrap_or_default().to_ascii_uppercase()
    }
}

/// The words of a field's code. What is in quotation marks is one word.
pub fn words_of(code: &str) -> Vec<&str> {
    let mut words = Vec::new();
    for (index, stretch) in code.split('"').enumerate() {
        if index % 2 == 1 { words.push(stretch) } else { words.push_all(stretch.split_ascii_whitespace()) }
    }
    words
}

pub struct TextBox<'a> {
    pub container: Container<'a>,
    /// It is neither hidden nor a copy.
    pub is_shown: bool,
    /// Word stores a box a second time for older programs. For such a copy, which of the paragraph's boxes it repeats.
    pub copy_of: Option<usize>,
}

/// A table with its rows, or a row with its cells.
pub struct Group<'a, Member> {
    pub element: &'a Element,
    pub members: Vec<Member>,
    /// What the element holds besides its properties.
    pub children: Vec<Child<'a>>,
}

pub type Table<'a> = Group<'a, Row<'a>>;
pub type Row<'a> = Group<'a, Container<'a>>;

pub enum Child<'a> {
    /// The row or the cell with this index.
    Member(usize),
    /// A content control or the like, around some of them.
    Wrapper(&'a Element, Vec<Self>),
    Untracked(&'a Element),
}

impl<'a> Table<'a> {
    pub fn cells(&self) -> impl Iterator<Item = &Container<'a>> {
        self.members.iter().flat_map(|row| &row.members)
    }
}

impl<'a> Container<'a> {
    pub const fn empty(element: &'a Element) -> Self {
        Self { element, blocks: Vec::new(), content: String::new(), atoms: Vec::new(), items: Vec::new() }
    }

    pub fn atom(&self, index: usize) -> &Atom<'a> {
        &self.atoms[index]
    }

    /// Without its mark.
    pub fn atoms_of(&self, paragraph: &Paragraph) -> &[Atom<'a>] {
        self.atoms.slice(paragraph.atoms.clone())
    }

    /// Its paragraphs with those of the tables in it, but not those of text boxes.
    pub fn paragraphs(&self) -> Vec<&Paragraph<'a>> {
        let mut found = Vec::new();
        for block in &self.blocks {
            match block {
                Block::Paragraph(paragraph) => found.push(paragraph),
                Block::Table(table) => found.push_all(table.cells().flat_map(Self::paragraphs)),
                Block::Section(_) | Block::Included => {}
            }
        }
        found
    }

    /// Whether each field that has a part between these two atoms lies wholly between them.
    pub fn holds_whole_fields(&self, one: usize, other: usize) -> bool {
        let mut open = 0;
        for atom in self.atoms.slice(one.min(other)..one.max(other)) {
            match atom.kind {
                Kind::Leaf(Leaf::FieldBegin) => open += 1,
                Kind::Leaf(Leaf::FieldSeparator | Leaf::FieldEnd) if open == 0 => return false,
                Kind::Leaf(Leaf::FieldEnd) => open -= 1,
                _ => {}
            }
        }
        open == 0
    }

    /// The index of the atom that holds the character at `offset`.
    pub fn atom_at(&self, offset: usize) -> usize {
        self.atoms.partition_point(|atom| atom.span.end <= offset)
    }

    pub fn item_at(&self, offset: usize) -> Option<&Item> {
        self.items.get(self.items.partition_point(|item| item.span.end <= offset))
    }

    pub fn paragraph(&self, item: &Item) -> Option<&Paragraph<'a>> {
        if let Block::Paragraph(paragraph) = &self.blocks[item.block?] { Some(paragraph) } else { None }
    }

    pub fn table(&self, item: &Item) -> Option<&Table<'a>> {
        if let Block::Table(table) = &self.blocks[item.block?] { Some(table) } else { None }
    }

    /// Where the `Doc` has some of the content of one paragraph, or a table.
    pub fn in_doc(&self, span: Span) -> Option<Span> {
        let item = self.item_at(span.start)?;
        let Some(paragraph) = self.paragraph(item) else { return extent_of(self.table(item)?.cells()) };
        let words = Span::whole(&paragraph.text);
        let shown = overlapping(self.atoms_of(paragraph), span, |atom| atom.span).iter().map(|atom| {
            let Span { start, end } = atom.span.within(span);
            let cut = Span::new(start - atom.span.start, end - atom.span.start).shifted(atom.shown.start);
            if atom.is_text() { cut.within(atom.shown) } else { atom.shown }
        });
        let shown = shown.filter(|own| !own.is_empty()).reduce(Span::cover);
        Some(shown.or((span == item.span).then_some(words))?.shifted(paragraph.in_doc.get()?.end - words.end))
    }

    pub fn boxes(&self, atom: &Atom) -> &[TextBox<'a>] {
        let paragraph = self.item_at(atom.span.start).and_then(|item| self.paragraph(item));
        paragraph.map_or(&[], |paragraph| paragraph.boxes.slice(atom.boxes.clone()))
    }

    /// The mark that ends it, unless a table does.
    pub fn last_mark(&self) -> Option<&Atom<'a>> {
        let last = self.atoms.iter().rfind(|atom| matches!(atom.kind, Kind::Mark | Kind::Table));
        last.filter(|atom| atom.kind == Kind::Mark)
    }
}

/// Where the text of some cells or text boxes is in the `Doc`, or failing that the text of the boxes in them.
pub fn extent_of<'c, 'a: 'c>(containers: impl Iterator<Item = &'c Container<'a>>) -> Option<Span> {
    let paragraphs: Vec<_> = containers.flat_map(Container::paragraphs).gather();
    let own = paragraphs.iter().filter_map(|paragraph| paragraph.in_doc.get()).filter(|span| !span.is_empty());
    own.reduce(Span::cover).or_else(|| {
        let boxes: Vec<_> = paragraphs.iter().flat_map(|found| &found.boxes).map(|found| &found.container).gather();
        if boxes.is_empty() { None } else { extent_of(boxes.into_iter()) }
    })
}
