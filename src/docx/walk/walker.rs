//! From the XML of a container to its blocks and atoms.

use super::bookmarks::Bookmarks;
use super::keys;
use super::model::{Atom, Block, Child, Container, Field, Group, Item, Kind, Paragraph, TextBox};
use super::page_numbers::{Generated, after_last_tab};
use crate::docx::content::{Leaf, Source, branch, is_wrapper, show, symbol, text_boxes, written};
use crate::docx::elements::{character, is_properties};
use crate::docx::styles::{Look, Style, Styles};
use crate::docx::tracking;
use crate::docx::xml::Element;
use crate::lists::{Gather, PushAll};
use crate::span::Span;
use crate::text::hash;

/// How far back the end of a bookmark looks for its start. A heading gathers a few dozen over the years.
const MAX_OPEN_BOOKMARKS: usize = 256;

impl<'a> Container<'a> {
    pub fn of(element: &'a Element, source: Source<'a>, styles: &Styles, bookmarks: &Bookmarks) -> Self {
        let mut walker = Walker {
            source,
            styles,
            bookmarks,
            found: Self::empty(element),
            open_fields: Vec::new(),
            open_codes: 0,
            gathering: None,
            open_bookmarks: Vec::new(),
            open_controls: Vec::new(),
            open_results: [0; 4],
            page_number: None,
        };
        // Most containers are cells with one paragraph, and a vector would start with room for four.
        walker.found.blocks.reserve_exact(element.children.len());
        walker.blocks(element);
        walker.found
    }
}

struct Walker<'a, 's> {
    source: Source<'a>,
    styles: &'s Styles<'s>,
    bookmarks: &'s Bookmarks<'s>,
    found: Container<'a>,
    open_fields: Vec<OpenField>,
    /// How many of those are still in their code, which hides what is met.
    open_codes: usize,
    /// The outermost code as far as it has been read, and the index of its field among the open ones.
    gathering: Option<(String, usize)>,
    /// The starts of the bookmarks that have not ended, as indexes of atoms.
    open_bookmarks: Vec<usize>,
    /// The content controls around the present paragraph.
    open_controls: Vec<&'a Element>,
    /// How many fields of each kind of [`Generated`] result are open.
    open_results: [usize; 4],
    /// The texts that end the present paragraph as a page number would, once that has been asked.
    page_number: Option<Vec<&'a Element>>,
}

/// A field that has not ended.
struct OpenField {
    /// The index of its first atom.
    start: usize,
    /// Its index among the present paragraph's fields, if it began there.
    field: Option<usize>,
    is_in_code: bool,
    /// None until its code has ended.
    result: Option<Generated>,
}

impl<'a> Walker<'a, '_> {
    fn blocks(&mut self, parent: &'a Element) {
        for child in parent.elements() {
            match child.name() {
                "w:p" => self.paragraph(child),
                "w:tbl" => self.table(child),
                "w:sectPr" => self.found.blocks.push(Block::Section(child)),
                name if is_properties(child) || name == "w:proofErr" => {}
                "w:sdtContent" => self.blocks(child),
                "mc:AlternateContent" => branch(child).into_iter().for_each(|inner| self.blocks(inner)),
                name if is_wrapper(child) => {
                    let key = (name == "w:sdt" && child.attr(tracking::VOID).is_none())
                        .then(|| keys::of_control(child, true));
                    let outer = self.open_controls.len();
                    self.open_controls.push_all(key.map(|_| child));
                    self.wrap(child, key, true, |walker| walker.blocks(child));
                    self.open_controls.truncate(outer);
                }
                name => {
                    self.add_empty(
                        Atom::new(Kind::Untracked, child, true),
                        name.ends_with("End") || tracking::is_stub(child),
                    );
                    if name == "m:oMathPara" {
                        self.bare_equation(child);
                    } else if name == "w:altChunk" {
                        self.found.blocks.push(Block::Included);
                    }
                }
            }
        }
    }

    fn new_paragraph(&self, element: &'a Element) -> Paragraph<'a> {
        Paragraph {
            element,
            atoms: self.found.atoms.len()..self.found.atoms.len(),
            text: String::new(),
            fields: Vec::new(),
            links: Vec::new(),
            controls: Vec::new(),
            boxes: Vec::new(),
            heading: self.styles.heading_level(element),
            marker: None,
            section: 0,
            in_doc: None.into(),
            text_start: None.into(),
        }
    }

    fn paragraph(&mut self, element: &'a Element) {
        let mut paragraph = self.new_paragraph(element);
        self.inline(element, &mut paragraph, self.styles.of_paragraph(element));
        // A field may go on in the next paragraph, but its code may not.
        for open in self.open_fields.iter_mut().rev() {
            let Some(field) = open.field.take() else { break };
            (paragraph.fields[field].span.end, open.is_in_code) = (paragraph.text.len(), false);
        }
        (self.open_codes, self.page_number) = (0, None);
        paragraph.controls.push_all(self.open_controls.last().map(|&control| (Span::whole(&paragraph.text), control)));
        paragraph.atoms.end = self.found.atoms.len();
        self.found.blocks.push(Block::Paragraph(paragraph));
        self.add_placeholder(Atom::new(Kind::Mark, element, true), keys::of_mark(element));
    }

    /// An equation that is in no paragraph reads as one, but has no mark.
    fn bare_equation(&mut self, element: &'a Element) {
        let mut paragraph = self.new_paragraph(element);
        for line in element.elements() {
            show(line, &mut paragraph.text);
        }
        self.found.blocks.push(Block::Paragraph(paragraph));
    }

    fn table(&mut self, element: &'a Element) {
        let row = |row| group(row, "w:tc", &|cell| Container::of(cell, self.source, self.styles, self.bookmarks));
        let table = group(element, "w:tr", &row);
        self.found.blocks.push(Block::Table(table));
        self.add_placeholder(Atom::new(Kind::Table, element, true), keys::OF_TABLE);
    }

    fn inline(&mut self, parent: &'a Element, paragraph: &mut Paragraph<'a>, style: &Style) {
        for child in parent.elements() {
            let start = paragraph.text.len();
            let wrap = |this: &mut Self, key, paragraph: &mut Paragraph<'a>| {
                this.wrap(child, key, false, |walker| walker.inline(child, paragraph, style));
                Span::new(start, paragraph.text.len())
            };
            match child.name() {
                "w:r" => {
                    let look = self.styles.look(style, child.child("w:rPr"));
                    child.elements().for_each(|leaf| self.leaf(leaf, Some(child), look, paragraph));
                }
                name if is_properties(child) || name == "w:proofErr" => {}
                "m:oMath" | "m:oMathPara" | "w:contentPart" => self.leaf(child, None, Look::default(), paragraph),
                "w:sdtContent" => self.inline(child, paragraph, style),
                "mc:AlternateContent" => {
                    branch(child).into_iter().for_each(|inner| self.inline(inner, paragraph, style));
                }
                "w:sdt" if child.attr(tracking::VOID).is_none() => {
                    let span = wrap(self, Some(keys::of_control(child, false)), paragraph);
                    paragraph.controls.push((span, child));
                }
                "w:hyperlink" => {
                    let key = keys::link_code(child, self.source).map(|code| keys::of_code(&code, self.bookmarks));
                    let span = wrap(self, key, paragraph);
                    paragraph.links.push((span, child));
                }
                "w:fldSimple" => {
                    let (code, index) = (child.attr("w:instr").unwrap_or_default(), paragraph.fields.len());
                    paragraph.fields.push(Field { code: code.into(), span: Span::at(start), is_hidden: false });
                    let result = self.begin_result(&paragraph.fields[index]);
                    paragraph.fields[index].span = wrap(self, Some(keys::of_code(code, self.bookmarks)), paragraph);
                    self.open_results[result as usize] -= 1;
                }
                // Whatever else holds elements may hold runs.
                _ if child.elements().next().is_some() => _ = wrap(self, None, paragraph),
                _ => {
                    let follows = self.found.content.len() > self.found.items.last().map_or(0, |item| item.span.end);
                    let is_end = child.name().ends_with("End") || (follows && tracking::is_stub(child));
                    self.add_empty(Atom { shown: Span::at(start), ..Atom::new(Kind::Untracked, child, false) }, is_end);
                    if self.gathering.is_none() {
                        self.bookmark(child);
                    }
                }
            }
        }
    }

    /// Without a key the wrapper is not compared, only what it holds.
    fn wrap(&mut self, wrapper: &'a Element, key: Option<u64>, is_block: bool, inside: impl FnOnce(&mut Self)) {
        let [open, close] = [Kind::Open, Kind::Close].map(|kind| Atom::new(kind, wrapper, is_block));
        let start = self.found.atoms.len();
        match key {
            Some(key) => self.add_placeholder(open, key),
            None => self.add_empty(open, false),
        }
        inside(self);
        let Some(key) = key else { return self.add_empty(close, true) };
        self.add_placeholder(close, keys::of_end(key));
        self.join_ends(start);
    }

    fn leaf(&mut self, element: &'a Element, run: Option<&'a Element>, look: Look, paragraph: &mut Paragraph<'a>) {
        if element.is("w:rPr") || element.is("w:lastRenderedPageBreak") {
            return;
        }
        let (start, is_hidden) = (paragraph.text.len(), look.has(Look::HIDDEN) || self.open_codes > 0);
        // Ink that lies on the page, outside any run, has no place in the text.
        let is_ink = run.is_none() && element.is("w:contentPart");
        let leaf = if is_ink { Leaf::Other } else { show(element, &mut paragraph.text) };
        let is_generated = leaf == Leaf::Text && !is_hidden && self.is_page_number(element, paragraph.element);
        // The reader gives a header's page number a value of its own, in place of what shows here.
        if is_hidden || (is_generated && !self.is_in(Generated::Page)) {
            paragraph.text.truncate(start);
        }
        let font = look.symbol_font().filter(|_| leaf == Leaf::Text);
        let is_signs = font.is_some_and(|font| read_as_signs(&mut paragraph.text, start, font));
        let shown = Span::new(start, paragraph.text.len());
        let mut atom = Atom { run, shown, look, is_hidden, ..Atom::new(Kind::Leaf(leaf), element, false) };
        if leaf != Leaf::Text {
            let first = paragraph.boxes.len();
            self.boxes(element, leaf == Leaf::Object && !is_hidden, &mut paragraph.boxes);
            atom.boxes = first..paragraph.boxes.len();
        }
        if let (Leaf::FieldCode, Some(&OpenField { field: Some(field), is_in_code: true, .. })) =
            (leaf, self.open_fields.last())
        {
            paragraph.fields[field].code.push_str(element.text());
        }

        match (leaf, self.gathering.as_mut().filter(|_| run.is_some())) {
            (Leaf::CommentReference, _) => self.add_empty(Atom { kind: Kind::Untracked, ..atom }, true),
            (Leaf::FieldBegin, _) => self.begin_field(atom, paragraph),
            (Leaf::FieldSeparator, _) => self.separate_field(atom, paragraph),
            (Leaf::FieldEnd, _) => self.end_field(atom, paragraph),
            (Leaf::Text | Leaf::FieldCode, Some(_)) => self.add_to_code(atom, element.text()),
            (_, Some(_)) => self.add_to_code(atom, element.name()),
            (Leaf::Text, None) if written(element).is_empty() => {}
            (Leaf::Text, None) if is_generated => self.add_empty(atom, true),
            // Its letters are not what it shows, so it can't be cut, or be the same as those letters in another font.
            (Leaf::Text, None) if is_signs => {
                let key = hash(paragraph.text[shown].as_bytes());
                self.add_placeholder(Atom { kind: Kind::Leaf(Leaf::Other), ..atom }, key);
            }
            (Leaf::Text, None) => self.add(atom, written(element)),
            (Leaf::NoteReference, None) => self.add_placeholder(atom, keys::of_note_reference(element)),
            // With attributes it is more than its character: a page break, or a tab to a margin.
            _ => match character(element).filter(|_| element.attributes.is_empty()) {
                Some(text) => self.add(Atom { key: hash(text.as_bytes()), ..atom }, text),
                None => self.add_placeholder(atom, self.source.fingerprint(element)),
            },
        }
    }

    fn is_in(&self, result: Generated) -> bool {
        self.open_results[result as usize] > 0
    }

    /// A `PAGEREF` within a `TOC` is one. With only one of the two fields, as some programs write the contents, it is
    /// what follows the last tab: the `12` of `Payment⇥12`.
    fn is_page_number(&mut self, text: &Element, paragraph: &'a Element) -> bool {
        match (self.is_in(Generated::Contents), self.is_in(Generated::PageReference)) {
            (false, false) => self.is_in(Generated::Page),
            (true, true) => true,
            _ => {
                let number = self.page_number.get_or_insert_with(|| after_last_tab(paragraph));
                number.iter().any(|&part| std::ptr::eq(part, text))
            }
        }
    }

    fn begin_result(&mut self, field: &Field) -> Generated {
        let result = Generated::by(field, matches!(self.source.part.root.name(), "w:hdr" | "w:ftr"));
        self.open_results[result as usize] += 1;
        result
    }

    fn boxes(&self, object: &'a Element, is_shown: bool, boxes: &mut Vec<TextBox<'a>>) {
        let found = text_boxes(object);
        let originals: Vec<_> = (boxes.len()..).zip(&found).filter(|(_, found)| found.1).map(|(at, _)| at).gather();
        let mut originals = originals.into_iter().cycle();
        boxes.push_all(found.into_iter().map(|(element, is_original)| TextBox {
            container: Container::of(element, self.source, self.styles, self.bookmarks),
            is_shown: is_shown && is_original,
            copy_of: if is_original { None } else { originals.next() },
        }));
    }

    fn begin_field(&mut self, atom: Atom<'a>, paragraph: &mut Paragraph<'a>) {
        let open = OpenField {
            start: self.found.atoms.len(),
            field: Some(paragraph.fields.len()),
            is_in_code: true,
            result: None,
        };
        paragraph.fields.push(Field { code: String::new(), span: atom.shown, is_hidden: atom.is_hidden });
        if self.gathering.is_some() {
            self.add_to_code(atom, "begin");
        } else {
            self.add_placeholder(atom, 0);
            self.gathering = Some((String::new(), self.open_fields.len()));
        }
        self.open_fields.push(open);
        self.open_codes += 1;
    }

    fn separate_field(&mut self, atom: Atom<'a>, paragraph: &Paragraph) {
        if let Some(mut open) = self.open_fields.pop_if(|open| open.is_in_code) {
            open.result = open.field.map(|field| self.begin_result(&paragraph.fields[field]));
            self.open_fields.push(OpenField { is_in_code: false, ..open });
            self.open_codes -= 1;
        }
        if self.is_gathering_innermost() {
            self.add_empty(atom, true);
            self.end_code();
        } else if self.gathering.is_some() {
            self.add_to_code(atom, "separate");
        } else {
            self.add_placeholder(atom, hash(b"separate"));
        }
    }

    fn end_field(&mut self, atom: Atom<'a>, paragraph: &mut Paragraph<'a>) {
        if self.is_gathering_innermost() {
            self.end_code();
        }
        let Some(open) = self.open_fields.pop() else { return self.add_placeholder(atom, hash(b"end")) };
        self.open_codes -= usize::from(open.is_in_code);
        open.result.inspect(|&result| self.open_results[result as usize] -= 1);
        if let Some(field) = open.field {
            paragraph.fields[field].span.end = paragraph.text.len();
        }
        if self.gathering.is_some() {
            self.add_to_code(atom, "end");
        } else {
            self.add_placeholder(atom, keys::of_end(self.found.atoms[open.start].key));
            self.join_ends(open.start);
        }
    }

    fn is_gathering_innermost(&self) -> bool {
        self.gathering.as_ref().is_some_and(|(_, field)| field + 1 == self.open_fields.len())
    }

    fn add_to_code(&mut self, atom: Atom<'a>, text: &str) {
        self.gathering.iter_mut().for_each(|(code, _)| code.push_str(text));
        self.add_empty(atom, true);
    }

    /// Makes the start of the field whose code has been read stand for that code.
    fn end_code(&mut self) {
        let Some((code, field)) = self.gathering.take() else { return };
        let start = &mut self.found.atoms[self.open_fields[field].start];
        let form = start.element.child("w:ffData").map_or(0, |data| self.source.fingerprint(data));
        start.key = keys::of_code(&code, self.bookmarks) ^ form;
        self.found.content.truncate(start.span.start);
        self.found.content.push(keys::placeholder(start.key));
    }

    /// For the atom just added.
    fn bookmark(&mut self, marker: &Element) {
        if marker.is("w:bookmarkStart") {
            self.open_bookmarks.push(self.found.atoms.len() - 1);
        } else if marker.is("w:bookmarkEnd") {
            let is_start = |&index: &usize| self.found.atoms[index].element.attr("w:id") == marker.attr("w:id");
            let found = self.open_bookmarks.iter().rev().take(MAX_OPEN_BOOKMARKS).position(is_start);
            if let Some(back) = found {
                let start = self.open_bookmarks.remove(self.open_bookmarks.len() - 1 - back);
                self.join_ends(start);
            }
        }
    }

    /// Makes the atom just added the other end of `start`.
    fn join_ends(&mut self, start: usize) {
        let (end, atoms) = (self.found.atoms.len() - 1, &mut self.found.atoms);
        (atoms[start].other_end, atoms[end].other_end) = (Some(end), Some(start));
    }

    fn add_empty(&mut self, atom: Atom<'a>, is_end: bool) {
        let (span, goes_with_previous) = (Span::at(self.found.content.len()), is_end || self.gathering.is_some());
        self.found.atoms.push(Atom { span, goes_with_previous, ..atom });
    }

    fn add_placeholder(&mut self, atom: Atom<'a>, key: u64) {
        self.end_code();
        self.add(Atom { key, ..atom }, keys::placeholder(key).encode_utf8(&mut [0; 4]));
    }

    fn add(&mut self, atom: Atom<'a>, text: &str) {
        let Container { content, atoms, items, blocks, .. } = &mut self.found;
        let span = Span::whole(text).shifted(content.len());
        content.push_str(text);
        if atom.is_block {
            let start = items.last().map_or(0, |item| item.span.end);
            let block = matches!(atom.kind, Kind::Mark | Kind::Table).then(|| blocks.len() - 1);
            items.push(Item { span: Span::new(start, span.end), atom: atoms.len(), block });
        }
        atoms.push(Atom { span, ..atom });
    }
}

/// Reads the end of `text` in a symbol font, and says whether that changed it.
fn read_as_signs(text: &mut String, start: usize, font: &str) -> bool {
    let letters = text.split_off(start);
    text.extend(letters.chars().map(|letter| symbol(font, letter)));
    text[start..] != letters
}

/// A table or a row, whose members are the elements called `name`.
fn group<'a, Member>(element: &'a Element, name: &str, member: &dyn Fn(&'a Element) -> Member) -> Group<'a, Member> {
    let mut members = Vec::new();
    let children = children(element, name, &mut |found| {
        members.push(member(found));
        members.len() - 1
    });
    Group { element, members, children }
}

/// `add` takes each member, and gives its index.
fn children<'a>(parent: &'a Element, name: &str, add: &mut dyn FnMut(&'a Element) -> usize) -> Vec<Child<'a>> {
    let mut found = Vec::new();
    for child in parent.elements() {
        match child.name() {
            member if member == name => found.push(Child::Member(add(child))),
            "w:tblPr" | "w:tblGrid" | "w:tblPrEx" | "w:trPr" => {}
            "mc:AlternateContent" => {
                found.push_all(branch(child).into_iter().flat_map(|inner| children(inner, name, add)))
            }
            _ if is_wrapper(child) => found.push(Child::Wrapper(child, children(child, name, add))),
            _ => found.push(Child::Untracked(child)),
        }
    }
    found
}
