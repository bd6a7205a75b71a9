//! The content of a body, cell, note, header or text box as one string, so that it can be diffed as text.
//!
//! Whatever is not a character, such as a paragraph mark, a picture, a table or one end of a field, stands in the
//! string as a private-use character. Atoms tie each stretch of the string to its XML.
//!
//! The reader's walk, in `content`, gives what Word shows. This one must also keep what it hides, to write it back.

use super::fingerprint::Source;
use super::tables;
use crate::docx::content::{branch, character, is_properties, written};
use crate::docx::xml::Element;
use crate::span::Span;
use crate::text::{hash, mix};

/// The last two planes of Unicode. Two things may share a stand-in, so their keys have the last word.
const STAND_INS: std::ops::Range<u32> = 0xf_0000..0x11_0000;
/// How far back the end of a bookmark looks for its start. A heading gathers a few dozen over the years.
const MAX_OPEN_BOOKMARKS: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// A `w:t`, the only kind that can be cut.
    Text,
    /// Any other child of a run, or an equation.
    Leaf,
    /// The ends of an element that holds content: a link, a simple field, a content control, a smart tag.
    Open,
    Close,
    /// The end of a paragraph.
    Mark,
    Table,
    /// What has no tracked form, such as a bookmark. The new file's are kept as they are.
    Passenger,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Atom<'a> {
    pub kind: Kind,
    /// Empty for what is not compared, and for a field's code, for which the field's start stands.
    pub span: Span,
    pub element: &'a Element,
    pub run: Option<&'a Element>,
    /// Equal for interchangeable atoms. 0 for text.
    pub key: u64,
    /// For either end of a field, link, content control or bookmark, the index of the other end.
    pub mate: Option<usize>,
    /// It lies between paragraphs.
    pub is_block: bool,
    /// It is empty, and shares the fate of what precedes it rather than of what follows.
    pub trails: bool,
}

/// A paragraph with its mark, a table, or one end of a content control around such.
#[derive(Clone, Copy, Debug)]
pub(super) struct Item {
    pub span: Span,
    /// Its last atom.
    pub atom: usize,
}

pub(super) struct Flow<'a> {
    pub text: String,
    pub atoms: Vec<Atom<'a>>,
    pub items: Vec<Item>,
    pub source: Source<'a>,
    /// The starts of the fields, and of the bookmarks, that have not ended.
    open_fields: Vec<usize>,
    open_bookmarks: Vec<usize>,
    /// While in a field's code: how many fields are open, that one included.
    code_depth: Option<usize>,
    code: String,
}

impl<'a> Flow<'a> {
    pub(super) fn new(container: Option<&'a Element>, source: Source<'a>) -> Self {
        let (text, code) = (String::new(), String::new());
        let mut flow = Self {
            text,
            atoms: Vec::new(),
            items: Vec::new(),
            source,
            open_fields: Vec::new(),
            open_bookmarks: Vec::new(),
            code_depth: None,
            code,
        };
        container.into_iter().for_each(|container| flow.children(container, true));
        flow
    }

    /// The index of the atom that holds the character at `offset`.
    pub(super) fn atom_at(&self, offset: usize) -> usize {
        self.atoms.partition_point(|atom| atom.span.end <= offset)
    }

    pub(super) fn item_at(&self, offset: usize) -> Option<&Item> {
        self.items.get(self.items.partition_point(|item| item.span.end <= offset))
    }

    pub(super) fn span_of(&self, items: Span) -> Span {
        self.items[items.start].span.cover(self.items[items.end - 1].span)
    }

    /// The mark that ends the flow, unless a table does.
    pub(super) fn last_mark(&self) -> Option<&Atom<'a>> {
        let last = self.atoms.iter().rfind(|atom| matches!(atom.kind, Kind::Mark | Kind::Table));
        last.filter(|atom| atom.kind == Kind::Mark)
    }

    fn children(&mut self, parent: &'a Element, is_block: bool) {
        for child in parent.elements() {
            match child.name() {
                "w:r" if !is_block => child.elements().for_each(|leaf| self.leaf(leaf, child)),
                "w:p" if is_block => {
                    self.children(child, false);
                    self.end_code();
                    let ends_section = child.child("w:pPr").is_some_and(|found| found.child("w:sectPr").is_some());
                    self.stand_in(Kind::Mark, child, None, 1 + u64::from(ends_section), true);
                }
                "w:tbl" if is_block => self.stand_in(Kind::Table, child, None, tables::class(child), true),
                name if is_properties(child) || name == "w:proofErr" => {}
                "w:sdtContent" => self.children(child, is_block),
                "w:sdt" => self.wrapper(child, Some(control_key(child, is_block)), is_block),
                "w:fldSimple" if !is_block => {
                    self.wrapper(child, Some(code_key(child.attr("w:instr").unwrap_or_default())), false);
                }
                "w:hyperlink" if !is_block => {
                    self.wrapper(child, link_code(child, self.source).as_deref().map(code_key), false);
                }
                "w:smartTag" | "w:customXml" | "w:dir" | "w:bdo" => self.wrapper(child, None, is_block),
                "mc:AlternateContent" => branch(child).into_iter().for_each(|inner| self.children(inner, is_block)),
                "m:oMath" | "m:oMathPara" | "w:contentPart" if !is_block => {
                    self.stand_in(Kind::Leaf, child, None, self.source.fingerprint(child), false);
                }
                name => {
                    self.empty(Kind::Passenger, child, None, is_block, name.ends_with("End"));
                    if !is_block && self.code_depth.is_none() {
                        self.mate_bookmark(child);
                    }
                }
            }
        }
    }

    /// Without a key the wrapper is not compared, only what it holds.
    fn wrapper(&mut self, wrapper: &'a Element, key: Option<u64>, is_block: bool) {
        let open = self.atoms.len();
        match key {
            Some(key) => {
                self.end_code();
                self.stand_in(Kind::Open, wrapper, None, key, is_block);
            }
            None => self.empty(Kind::Open, wrapper, None, is_block, false),
        }
        self.children(wrapper, is_block);
        let Some(key) = key else { return self.empty(Kind::Close, wrapper, None, is_block, true) };
        self.end_code();
        self.stand_in(Kind::Close, wrapper, None, mix(key, 1), is_block);
        self.mate(open);
    }

    fn leaf(&mut self, leaf: &'a Element, run: &'a Element) {
        let run = Some(run);
        match leaf.name() {
            "w:rPr" | "w:lastRenderedPageBreak" => {}
            "w:commentReference" => self.empty(Kind::Passenger, leaf, run, false, true),
            "w:fldChar" => self.field_character(leaf, run),
            name if self.code_depth.is_some() => {
                let is_text = matches!(name, "w:instrText" | "w:t");
                self.code.push_str(if is_text { leaf.text() } else { name });
                self.empty(Kind::Leaf, leaf, run, false, true);
            }
            "w:t" if written(leaf).is_empty() => {}
            "w:t" => self.push(Kind::Text, leaf, run, 0, written(leaf), false),
            "w:footnoteReference" | "w:endnoteReference" => {
                let key = mix(hash(leaf.name().as_bytes()), leaf.attributes.len() as u64);
                self.stand_in(Kind::Leaf, leaf, run, key, false);
            }
            // With attributes it is more than its character: a page break, or a tab to a margin.
            _ => match character(leaf).filter(|_| leaf.attributes.is_empty()) {
                Some(text) => self.push(Kind::Leaf, leaf, run, hash(text.as_bytes()), text, false),
                None => self.stand_in(Kind::Leaf, leaf, run, self.source.fingerprint(leaf), false),
            },
        }
    }

    fn field_character(&mut self, leaf: &'a Element, run: Option<&'a Element>) {
        let kind = leaf.attr("w:fldCharType").unwrap_or_default();
        let is_outermost = self.code_depth == Some(self.open_fields.len());
        if kind == "end" && is_outermost {
            self.end_code();
        }
        let start = if kind == "end" { self.open_fields.pop() } else { None };
        if kind == "begin" {
            self.open_fields.push(self.atoms.len());
        }
        if self.code_depth.is_some() {
            self.empty(Kind::Leaf, leaf, run, false, true);
            if kind == "separate" && is_outermost { self.end_code() } else { self.code.push_str(kind) }
        } else if let Some(start) = start {
            self.stand_in(Kind::Leaf, leaf, run, mix(self.atoms[start].key, 1), false);
            self.mate(start);
        } else {
            self.stand_in(Kind::Leaf, leaf, run, hash(kind.as_bytes()), false);
            self.code_depth = (kind == "begin").then_some(self.open_fields.len());
        }
    }

    /// Makes the start of the field whose code has been read stand for that code.
    fn end_code(&mut self) {
        let Some(depth) = self.code_depth.take() else { return };
        let start = &mut self.atoms[self.open_fields[depth - 1]];
        let form = start.element.child("w:ffData").map_or(0, |data| self.source.fingerprint(data));
        start.key = code_key(&std::mem::take(&mut self.code)) ^ form;
        self.text.truncate(start.span.start);
        self.text.push(stand_in(start.key));
    }

    fn mate_bookmark(&mut self, marker: &Element) {
        if marker.is("w:bookmarkStart") {
            self.open_bookmarks.push(self.atoms.len() - 1);
        } else if marker.is("w:bookmarkEnd") {
            let is_start = |&index: &usize| self.atoms[index].element.attr("w:id") == marker.attr("w:id");
            let found = self.open_bookmarks.iter().rev().take(MAX_OPEN_BOOKMARKS).position(is_start);
            if let Some(back) = found {
                let start = self.open_bookmarks.remove(self.open_bookmarks.len() - 1 - back);
                self.mate(start);
            }
        }
    }

    fn mate(&mut self, start: usize) {
        let end = self.atoms.len() - 1;
        (self.atoms[start].mate, self.atoms[end].mate) = (Some(end), Some(start));
    }

    fn empty(&mut self, kind: Kind, element: &'a Element, run: Option<&'a Element>, is_block: bool, trails: bool) {
        let (span, trails) = (Span::at(self.text.len()), trails || self.code_depth.is_some());
        self.atoms.push(Atom { kind, span, element, run, key: 0, mate: None, is_block, trails });
    }

    fn stand_in(&mut self, kind: Kind, element: &'a Element, run: Option<&'a Element>, key: u64, is_block: bool) {
        self.end_code();
        self.push(kind, element, run, key, stand_in(key).encode_utf8(&mut [0; 4]), is_block);
    }

    fn push(&mut self, kind: Kind, element: &'a Element, run: Option<&'a Element>, key: u64, text: &str, block: bool) {
        let span = Span::new(self.text.len(), self.text.len() + text.len());
        self.text.push_str(text);
        if block {
            let start = self.items.last().map_or(0, |item| item.span.end);
            self.items.push(Item { span: Span::new(start, span.end), atom: self.atoms.len() });
        }
        self.atoms.push(Atom { kind, span, element, run, key, mate: None, is_block: block, trails: false });
    }
}

fn stand_in(key: u64) -> char {
    char::from_u32(STAND_INS.start + key as u32 % (STAND_INS.end - STAND_INS.start)).unwrap_or(char::MAX)
}

pub(super) fn is_stand_in(character: char) -> bool {
    STAND_INS.contains(&character.into())
}

fn code_key(code: &str) -> u64 {
    mix(hash(code.trim_ascii().as_bytes()), 2)
}

/// Word renews a control's id and placeholder at will, so it is known by its names.
fn control_key(control: &Element, is_block: bool) -> u64 {
    let name = |name| control.child("w:sdtPr").and_then(|found| found.child_val(name)).unwrap_or_default().as_bytes();
    mix(mix(hash(name("w:tag")), 4 + u64::from(is_block)), hash(name("w:alias")))
}

/// The code of the field that means the same as a `w:hyperlink`, if it leads anywhere.
pub(super) fn link_code(link: &Element, source: Source) -> Option<String> {
    let target = link.attr("r:id").and_then(|id| source.part.relationship(id)).map(|found| found.target.as_str());
    target.or(link.attr("w:anchor"))?;
    let mut code = String::from(" HYPERLINK ");
    let switches = [("\\l ", "w:anchor"), ("\\o ", "w:tooltip"), ("\\t ", "w:tgtFrame")];
    for (switch, value) in [("", target)].into_iter().chain(switches.map(|(switch, name)| (switch, link.attr(name)))) {
        let Some(value) = value else { continue };
        code.push_str(switch);
        code.push('"');
        for character in value.chars() {
            code.extend(matches!(character, '"' | '\\').then_some('\\').into_iter().chain([character]));
        }
        code.push_str("\" ");
    }
    Some(code)
}
