//! What a paragraph holds: its text as Word shows it, piece by piece, and its fields and links.

mod equation;
mod object;
mod symbol;

pub use object::{Digests, ObjectKind, text_boxes};
pub use symbol::symbol;

use super::styles::{Look, Style, Styles, is_on, number};
use super::xml::Element;
use crate::span::Span;

/// Stands for a picture, another object or a note's reference.
pub const OBJECT: char = '\u{fffc}';

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PieceKind {
    Text,
    /// A tab, a break, a symbol or a special hyphen.
    Character,
    /// Written out on one line, as in `x^2`.
    Equation,
    /// A drawing or an embedded file. A mere text box has no text here: see [`text_boxes`].
    Object,
    NoteReference,
    /// It has text if it is a form's check box or list.
    FieldBegin,
    FieldCode,
    FieldSeparator,
    FieldEnd,
    Other,
}

/// A child of a run, or an equation.
#[derive(Clone, Copy, Debug)]
pub struct Piece<'a> {
    pub kind: PieceKind,
    /// In the paragraph's text. Empty if it shows nothing.
    pub span: Span,
    pub element: &'a Element,
    /// It is hidden text, or part of a field's code.
    pub hidden: bool,
    pub look: Look,
}

/// A field that begins in the paragraph.
#[derive(Clone, Debug)]
pub struct Field {
    pub code: String,
    /// Its stored result, as far as that is in this paragraph.
    pub span: Span,
    pub hidden: bool,
}

impl Field {
    /// The words of its code. What is in quotation marks is one word.
    pub fn words(&self) -> Vec<&str> {
        let mut words = Vec::new();
        for (index, stretch) in self.code.split('"').enumerate() {
            if index % 2 == 1 { words.push(stretch) } else { words.extend(stretch.split_ascii_whitespace()) }
        }
        words
    }
}

#[derive(Clone, Debug, Default)]
pub struct Content<'a> {
    pub text: String,
    pub pieces: Vec<Piece<'a>>,
    /// In order of their starts.
    pub fields: Vec<Field>,
    /// Each `w:hyperlink`.
    pub links: Vec<(Span, &'a Element)>,
}

impl<'a> Content<'a> {
    pub fn of(paragraph: &'a Element, styles: &Styles) -> Self {
        let style = styles.of_paragraph(paragraph);
        let mut reader = Reader { content: Self::default(), styles, style, open: Vec::new(), open_codes: 0 };
        reader.container(paragraph);
        while !reader.open.is_empty() {
            reader.end_field();
        }
        reader.content
    }
}

/// The branch of an `mc:AlternateContent` that is read.
pub fn branch(alternatives: &Element) -> Option<&Element> {
    alternatives.child("mc:Choice").or_else(|| alternatives.child("mc:Fallback"))
}

/// The children with one of these names, through content controls and other wrappers.
pub fn children<'a>(container: &'a Element, names: &[&str]) -> Vec<&'a Element> {
    fn collect<'a>(container: &'a Element, names: &[&str], found: &mut Vec<&'a Element>) {
        for child in container.elements() {
            match child.name() {
                name if names.contains(&name) => found.push(child),
                "w:sdt" | "w:sdtContent" | "w:customXml" | "w:smartTag" => collect(child, names, found),
                "mc:AlternateContent" => branch(child).into_iter().for_each(|inner| collect(inner, names, found)),
                _ => {}
            }
        }
    }
    let mut found = Vec::new();
    collect(container, names, &mut found);
    found
}

/// The text of a `w:t` as Word takes it.
pub fn written(text: &Element) -> &str {
    match text.attr("xml:space") {
        Some("preserve") => text.text(),
        _ => text.text().trim_ascii(),
    }
}

/// The character that a tab, a break or a special hyphen is.
pub fn character(element: &Element) -> Option<&'static str> {
    match element.name() {
        "w:tab" | "w:ptab" => Some("\t"),
        "w:br" | "w:cr" => Some("\n"),
        "w:noBreakHyphen" => Some("\u{2011}"),
        "w:softHyphen" => Some("\u{ad}"),
        _ => None,
    }
}

/// Whether an element describes its parent, rather than being some of its content.
pub fn is_properties(element: &Element) -> bool {
    element.name().ends_with("Pr") || element.is("w:fldData")
}

struct Reader<'a, 's> {
    content: Content<'a>,
    styles: &'s Styles<'s>,
    style: &'s Style<'s>,
    /// The fields that have not ended, by index, and whether each is still in its code.
    open: Vec<(usize, bool)>,
    open_codes: usize,
}

impl<'a> Reader<'a, '_> {
    fn since(&self, start: usize) -> Span {
        Span::new(start, self.content.text.len())
    }

    fn container(&mut self, container: &'a Element) {
        for child in container.elements() {
            let start = self.content.text.len();
            match child.name() {
                "w:r" => self.run(child),
                _ if is_properties(child) => {}
                "m:oMath" | "m:oMathPara" => self.piece(child, Look::default()),
                "mc:AlternateContent" => branch(child).into_iter().for_each(|inner| self.container(inner)),
                "w:hyperlink" => {
                    self.container(child);
                    self.content.links.push((self.since(start), child));
                }
                "w:fldSimple" => {
                    let index = self.begin_field(child.attr("w:instr").unwrap_or_default(), false);
                    self.container(child);
                    self.content.fields[index].span = self.since(start);
                }
                _ => self.container(child),
            }
        }
    }

    fn run(&mut self, run: &'a Element) {
        let look = self.styles.look(self.style, run.child("w:rPr"));
        for child in run.elements().filter(|child| !child.is("w:rPr")) {
            self.piece(child, look);
        }
    }

    fn piece(&mut self, element: &'a Element, look: Look) {
        let start = self.content.text.len();
        let hidden = look.has(Look::HIDDEN) || self.open_codes > 0;
        let kind = write(element, &mut self.content.text);
        if hidden {
            self.content.text.truncate(start);
        }
        match (kind, self.open.last_mut()) {
            (PieceKind::FieldBegin, _) => {
                let index = self.begin_field("", hidden);
                self.content.fields[index].span.start = start;
                self.open.push((index, true));
                self.open_codes += 1;
            }
            (PieceKind::FieldCode, Some(&mut (index, true))) => {
                self.content.fields[index].code.push_str(element.text())
            }
            (PieceKind::FieldSeparator, Some((_, in_code))) => self.open_codes -= usize::from(std::mem::take(in_code)),
            (PieceKind::FieldEnd, _) => self.end_field(),
            _ => {}
        }
        self.content.pieces.push(Piece { kind, span: self.since(start), element, hidden, look });
    }

    fn begin_field(&mut self, code: &str, hidden: bool) -> usize {
        self.content.fields.push(Field { code: code.into(), span: Span::at(self.content.text.len()), hidden });
        self.content.fields.len() - 1
    }

    fn end_field(&mut self) {
        if let Some((index, in_code)) = self.open.pop() {
            self.open_codes -= usize::from(in_code);
            self.content.fields[index].span.end = self.content.text.len();
        }
    }
}

/// Appends what a child of a run shows.
fn write(element: &Element, text: &mut String) -> PieceKind {
    if let Some(character) = character(element) {
        text.push_str(character);
        return PieceKind::Character;
    }
    let (kind, character) = match element.name() {
        "w:t" => {
            // Word shows a line end in the XML as a space.
            match written(element) {
                words if crate::text::has_line_end(words) => {
                    text.extend(words.chars().map(|next| if matches!(next, '\n' | '\r') { ' ' } else { next }));
                }
                words => text.push_str(words),
            }
            return PieceKind::Text;
        }
        "w:sym" => {
            let code = element.attr("w:char").and_then(|code| char::from_u32(u32::from_str_radix(code, 16).ok()?));
            let font = element.attr("w:font").unwrap_or_default();
            (PieceKind::Character, symbol(font, code.unwrap_or(char::REPLACEMENT_CHARACTER)))
        }
        "w:footnoteReference" | "w:endnoteReference" => (PieceKind::NoteReference, OBJECT),
        "w:instrText" => return PieceKind::FieldCode,
        "w:fldChar" => {
            return match element.attr("w:fldCharType") {
                Some("begin") => {
                    text.push_str(form_value(element).unwrap_or_default());
                    PieceKind::FieldBegin
                }
                Some("separate") => PieceKind::FieldSeparator,
                _ => PieceKind::FieldEnd,
            };
        }
        "m:oMath" | "m:oMathPara" => {
            equation::write(element, text);
            return PieceKind::Equation;
        }
        "w:ruby" => return write_runs(element.child("w:rubyBase"), text),
        "mc:AlternateContent" if !object::is_drawn(element) => {
            // Word writes an emoji so, with the character itself as the fallback.
            return write_runs(element.child("mc:Fallback").or_else(|| branch(element)), text);
        }
        _ if !object::is_drawn(element) => return PieceKind::Other,
        _ if ObjectKind::of(element) == ObjectKind::TextBox => return PieceKind::Object,
        _ => (PieceKind::Object, OBJECT),
    };
    text.push(character);
    kind
}

/// The text of the runs, or the children of a run, inside something else.
fn write_runs(wrapper: Option<&Element>, text: &mut String) -> PieceKind {
    for child in wrapper.into_iter().flat_map(Element::elements) {
        if child.is("w:r") {
            write_runs(Some(child), text)
        } else {
            write(child, text)
        };
    }
    PieceKind::Character
}

/// What a form's check box or list shows. Neither stores a result.
fn form_value(begin: &Element) -> Option<&str> {
    let data = begin.child("w:ffData")?;
    if let Some(check_box) = data.child("w:checkBox") {
        let state = check_box.child("w:checked").or_else(|| check_box.child("w:default"));
        return Some(if state.is_some_and(is_on) { "☒" } else { "☐" });
    }
    let list = data.child("w:ddList")?;
    let chosen = number(list, "w:result").or_else(|| number(list, "w:default")).unwrap_or(0);
    list.elements().filter(|entry| entry.is("w:listEntry")).nth(chosen as usize)?.attr("w:val")
}
