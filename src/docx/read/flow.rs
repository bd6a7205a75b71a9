//! A story as paragraphs and tables, with its lists counted.

use crate::docx::content::{Content, ObjectKind, PieceKind, children, text_boxes};
use crate::docx::numbering::{Counters, Lists, Marker};
use crate::docx::styles::{Look, Styles};
use crate::docx::xml::Element;
use crate::span::{Change, Span};
use crate::text::is_blank;

use super::warnings::{Warning, Warnings};

pub(super) enum Unit<'a> {
    Paragraph(Paragraph<'a>),
    Table(Vec<Row<'a>>),
}

pub(super) struct Row<'a> {
    pub cells: Vec<Vec<Unit<'a>>>,
}

pub(super) struct Paragraph<'a> {
    pub element: &'a Element,
    pub content: Content<'a>,
    pub marker: Option<Marker>,
    pub heading: Option<usize>,
    /// Stretches of the content, in order, that are read as something which Word works out.
    pub computed: Vec<(Span, String)>,
    /// What its text boxes hold.
    pub boxed: Vec<Unit<'a>>,
}

impl Paragraph<'_> {
    pub fn label(&self) -> Option<&str> {
        self.marker.as_ref().filter(|marker| !marker.is_bullet).map(|marker| marker.text.as_str())
    }

    pub fn is_blank(&self) -> bool {
        is_blank(&self.content.text) && self.label().is_none() && self.computed.iter().all(|(_, value)| is_blank(value))
    }

    /// The text that is read, and how it differs from the content's.
    pub fn write(&self, text: &mut String) -> Vec<Change> {
        let (mut swaps, mut done) = (Vec::new(), 0);
        for (span, value) in &self.computed {
            text.push_str(&self.content.text[done..span.start]);
            swaps.push(Change { old: *span, new: Span::whole(value).shifted(text.len()) });
            text.push_str(value);
            done = span.end;
        }
        text.push_str(&self.content.text[done..]);
        swaps
    }
}

/// A note's reference.
pub(super) struct Call<'a> {
    pub element: &'a Element,
    /// How many sections end before it.
    pub section: usize,
}

pub(super) struct Flow<'a> {
    styles: &'a Styles<'a>,
    lists: &'a Lists<'a>,
    counters: Counters,
    /// Text boxes count apart from the text around them.
    box_counters: Option<Counters>,
    is_running: bool,
    pub calls: Vec<Call<'a>>,
    pub sections: Vec<&'a Element>,
    pub warnings: Warnings,
}

impl<'a> Flow<'a> {
    pub fn new(styles: &'a Styles<'a>, lists: &'a Lists<'a>) -> Self {
        let (counters, warnings) = Default::default();
        let (calls, sections) = (Vec::new(), Vec::new());
        Self { styles, lists, counters, box_counters: None, is_running: false, calls, sections, warnings }
    }

    /// Starts the lists afresh.
    pub fn begin_story(&mut self, is_running: bool) {
        (self.counters, self.box_counters, self.is_running) = (Counters::default(), None, is_running);
    }

    pub fn units(&mut self, container: &'a Element) -> Vec<Unit<'a>> {
        let mut units = Vec::new();
        for element in children(container, &["w:p", "m:oMathPara", "w:tbl", "w:sectPr", "w:altChunk"]) {
            match element.name() {
                "w:p" | "m:oMathPara" => units.push(Unit::Paragraph(self.paragraph(element))),
                "w:tbl" => {
                    units.push(Unit::Table(children(element, &["w:tr"]).iter().map(|row| self.row(row)).collect()))
                }
                "w:sectPr" => self.sections.push(element),
                _ => self.warnings.add(Warning::Inserted),
            }
        }
        units
    }

    fn row(&mut self, element: &'a Element) -> Row<'a> {
        let cells = children(element, &["w:tc"]).into_iter().map(|cell| {
            // The lower part of a merged cell has a paragraph, which is not shown and takes no number.
            let merge = cell.child("w:tcPr").and_then(|properties| properties.child("w:vMerge"));
            let is_covered = merge.is_some_and(|merge| merge.attr("w:val") != Some("restart"));
            let is_bare = |child: &Element| {
                child.is("w:tcPr") || child.is("w:p") && child.elements().all(|inner| inner.is("w:pPr"))
            };
            if is_covered && cell.elements().all(is_bare) { Vec::new() } else { self.units(cell) }
        });
        Row { cells: cells.collect() }
    }

    fn paragraph(&mut self, element: &'a Element) -> Paragraph<'a> {
        let content = Content::of(element, self.styles);
        let properties = element.child("w:pPr");
        let mark = self.styles.look(self.styles.of_paragraph(element), properties.and_then(|own| own.child("w:rPr")));
        let section = properties.and_then(|own| own.child("w:sectPr"));
        // Word shows no number on a paragraph that is all hidden, or is only a section break.
        let takes_no_number = (mark.has(Look::HIDDEN) || section.is_some()) && content.text.is_empty();
        let marker = if takes_no_number { None } else { self.counters.paragraph(element, self.lists, self.styles) };
        let mut paragraph = Paragraph {
            element,
            content,
            marker: marker.filter(|marker| !marker.text.is_empty()),
            heading: self.styles.heading_level(element),
            computed: Vec::new(),
            boxed: Vec::new(),
        };
        self.fields(&mut paragraph);
        self.pieces(&mut paragraph);
        self.sections.extend(section);
        paragraph
    }

    fn fields(&mut self, paragraph: &mut Paragraph<'a>) {
        let text = &paragraph.content.text;
        let first_word = text.len() - text.trim_start().len();
        let around = paragraph.marker.clone();
        for field in paragraph.content.fields.iter().filter(|field| !field.hidden) {
            let words = field.words();
            let Some((name, arguments)) = words.split_first() else { continue };
            let value = match name.to_ascii_uppercase().as_str() {
                "LISTNUM" if field.span.is_empty() => match self.counters.field(arguments, self.lists, around.as_ref())
                {
                    Some(marker) if paragraph.marker.is_none() && field.span.start <= first_word => {
                        paragraph.marker = Some(marker).filter(|marker| !marker.text.is_empty());
                        continue;
                    }
                    Some(marker) => marker.text,
                    None => {
                        self.warnings.add(Warning::Field);
                        continue;
                    }
                },
                // What is stored is the number of whichever page was drawn last, and is no part of the wording.
                "PAGE" if self.is_running && !field.span.is_empty() => "1".into(),
                "AUTONUM" | "AUTONUMLGL" | "AUTONUMOUT" | "EQ" | "GOTOBUTTON" | "MACROBUTTON" | "SYMBOL"
                | "INCLUDETEXT"
                    if field.span.is_empty() =>
                {
                    self.warnings.add(Warning::Field);
                    continue;
                }
                _ => continue,
            };
            if paragraph.computed.last().is_none_or(|last| last.0.end <= field.span.start) {
                paragraph.computed.push((field.span, value));
            }
        }
    }

    fn pieces(&mut self, paragraph: &mut Paragraph<'a>) {
        for piece in &paragraph.content.pieces {
            match piece.kind {
                PieceKind::Other if piece.element.is("w:commentReference") => self.warnings.add(Warning::Comments),
                PieceKind::Text if is_blank(piece.element.text()) => {}
                PieceKind::Text | PieceKind::Object | PieceKind::NoteReference if piece.look.has(Look::HIDDEN) => {
                    self.warnings.add(Warning::Hidden);
                }
                _ if piece.hidden => {}
                PieceKind::Text if piece.look.has(Look::STRUCK) => self.warnings.add(Warning::Struck),
                PieceKind::NoteReference => {
                    self.calls.push(Call { element: piece.element, section: self.sections.len() })
                }
                PieceKind::Object => {
                    self.warnings.add_object(ObjectKind::of(piece.element));
                    for text_box in text_boxes(piece.element) {
                        let counters = self.box_counters.take().unwrap_or_default();
                        let outer = std::mem::replace(&mut self.counters, counters);
                        paragraph.boxed.extend(self.units(text_box));
                        self.box_counters = Some(std::mem::replace(&mut self.counters, outer));
                    }
                }
                _ => {}
            }
        }
        if paragraph.element.child("w:subDoc").is_some() {
            self.warnings.add(Warning::Inserted);
        }
    }
}
