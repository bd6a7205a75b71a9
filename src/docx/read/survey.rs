//! What depends on the text before it: automatic numbers, and the order of sections and of references to notes.

use super::grid::continues;
use super::warnings::{Warning, Warnings};
use crate::docx::content::{Leaf, ObjectKind};
use crate::docx::elements::section_ended_by;
use crate::docx::numbering::{Counters, Lists};
use crate::docx::styles::{Look, Styles};
use crate::docx::walk::{Atom, Block, Container, Kind, Paragraph, TextBox};
use crate::docx::xml::Element;
use crate::lists::PushAll;
use crate::span::{Change, Slice, Span};

/// A note's reference.
pub(super) struct Call<'a> {
    pub element: &'a Element,
    /// How many sections end before it.
    pub section: usize,
}

/// Goes through stories in reading order. It gives paragraphs their numbers, and lists what it meets.
pub(super) struct Survey<'a, 's> {
    styles: &'s Styles<'s>,
    lists: &'s Lists<'s>,
    counters: Counters,
    /// Text boxes count apart from the text around them.
    box_counters: Option<Counters>,
    is_running: bool,
    pub calls: Vec<Call<'a>>,
    pub sections: Vec<&'a Element>,
    pub warnings: Warnings,
}

impl<'a, 's> Survey<'a, 's> {
    pub fn new(styles: &'s Styles<'s>, lists: &'s Lists<'s>) -> Self {
        let (counters, warnings) = Default::default();
        let (calls, sections) = (Vec::new(), Vec::new());
        Self { styles, lists, counters, box_counters: None, is_running: false, calls, sections, warnings }
    }

    /// Starts the lists afresh.
    pub fn begin_story(&mut self, is_running: bool) {
        (self.counters, self.box_counters, self.is_running) = (Counters::default(), None, is_running);
    }

    pub fn container(&mut self, container: &mut Container<'a>) {
        for block in &mut container.blocks {
            match block {
                Block::Paragraph(paragraph) => {
                    let atoms = &mut container.atoms[paragraph.atoms.clone()];
                    self.paragraph(paragraph, atoms);
                }
                Block::Table(table) => {
                    let cells = table.members.iter_mut().flat_map(|row| &mut row.members);
                    cells.filter(|cell| !is_covered(cell)).for_each(|cell| self.container(cell));
                }
                Block::Section(section) => self.sections.push(section),
                Block::Included => self.warnings.add(Warning::Inserted),
            }
        }
    }

    fn paragraph(&mut self, paragraph: &mut Paragraph<'a>, atoms: &mut [Atom<'a>]) {
        let element = paragraph.element;
        let properties = element.child("w:pPr");
        let mark = self.styles.look(self.styles.of_paragraph(element), properties.and_then(|own| own.child("w:rPr")));
        let section = section_ended_by(element);
        // Word shows no number on a paragraph that is all hidden, or is only a section break.
        let takes_no_number = (mark.has(Look::HIDDEN) || section.is_some()) && paragraph.text.is_empty();
        let marker = if takes_no_number { None } else { self.counters.paragraph(element, self.lists, self.styles) };
        paragraph.marker = marker.filter(|marker| !marker.text.is_empty()).map(Box::new);
        paragraph.section = self.sections.len();
        let results = self.field_results(paragraph);
        if !results.is_empty() {
            substitute(paragraph, atoms, &results);
        }
        atoms.iter().for_each(|atom| self.atom(atom, &mut paragraph.boxes[atom.boxes.clone()]));
        self.sections.push_all(section);
    }

    /// The stretches of the text, in order, that are read as something which Word works out.
    fn field_results(&mut self, paragraph: &mut Paragraph<'a>) -> Vec<(Span, String)> {
        let first_word = paragraph.text.len() - paragraph.text.trim_start().len();
        let around = paragraph.marker.clone();
        let mut results: Vec<(Span, String)> = Vec::new();
        for field in paragraph.fields.iter().filter(|field| !field.is_hidden) {
            let words = field.words();
            let Some((name, arguments)) = words.split_first() else { continue };
            let value = match name.to_ascii_uppercase().as_str() {
                "LISTNUM" if field.span.is_empty() => {
                    match self.counters.field(arguments, self.lists, around.as_deref()) {
                        Some(marker) if paragraph.marker.is_none() && field.span.start <= first_word => {
                            paragraph.marker = Some(marker).filter(|marker| !marker.text.is_empty()).map(Box::new);
                            continue;
                        }
                        Some(marker) => marker.text,
                        None => {
                            self.warnings.add(Warning::Field);
                            continue;
                        }
                    }
                }
                // What is stored is the number of whichever page was drawn last, and is no part of the wording.
                "PAGE" | "NUMPAGES" | "SECTIONPAGES" if self.is_running && !field.span.is_empty() => "1".into(),
                "AUTONUM" | "AUTONUMLGL" | "AUTONUMOUT" | "EQ" | "GOTOBUTTON" | "MACROBUTTON" | "SYMBOL"
                | "INCLUDETEXT"
                    if field.span.is_empty() =>
                {
                    self.warnings.add(Warning::Field);
                    continue;
                }
                _ => continue,
            };
            if results.last().is_none_or(|last| last.0.end <= field.span.start) {
                results.push((field.span, value));
            }
        }
        results
    }

    fn atom(&mut self, atom: &Atom<'a>, boxes: &mut [TextBox<'a>]) {
        match atom.kind {
            Kind::Untracked if atom.element.is("w:commentReference") => self.warnings.add(Warning::Comments),
            Kind::Untracked if atom.element.is("w:subDoc") => self.warnings.add(Warning::Inserted),
            Kind::Leaf(Leaf::Object | Leaf::NoteReference) if atom.look.has(Look::HIDDEN) => {
                self.warnings.add(Warning::Hidden);
            }
            _ if atom.is_hidden => {}
            Kind::Leaf(Leaf::NoteReference) => {
                self.calls.push(Call { element: atom.element, section: self.sections.len() });
            }
            Kind::Leaf(Leaf::Object) => {
                self.warnings.add_object(ObjectKind::of(atom.element));
                boxes.iter_mut().for_each(|text_box| self.text_box(text_box));
            }
            _ => {}
        }
    }

    fn text_box(&mut self, text_box: &mut TextBox<'a>) {
        if !text_box.is_shown {
            // A copy counts for nothing, but its page numbers must read as the original's do.
            let mut apart = Self { is_running: self.is_running, ..Self::new(self.styles, self.lists) };
            return apart.container(&mut text_box.container);
        }
        let counters = self.box_counters.take().unwrap_or_default();
        let outer = std::mem::replace(&mut self.counters, counters);
        self.container(&mut text_box.container);
        self.box_counters = Some(std::mem::replace(&mut self.counters, outer));
    }
}

/// The lower part of a merged cell has an empty paragraph, which is not shown and takes no number.
fn is_covered(cell: &Container) -> bool {
    continues(cell, "w:vMerge") && cell.atoms.iter().all(|atom| matches!(atom.kind, Kind::Mark | Kind::Untracked))
}

/// Puts `results` into a paragraph's text, and moves all that points into it.
fn substitute(paragraph: &mut Paragraph, atoms: &mut [Atom], results: &[(Span, String)]) {
    let (mut text, mut swaps, mut done) = (String::new(), Vec::new(), 0);
    for (span, value) in results {
        text.push_str(paragraph.text.slice(done..span.start));
        swaps.push(Change { old: *span, new: Span::whole(value).shifted(text.len()) });
        text.push_str(value);
        done = span.end;
    }
    paragraph.text = text + paragraph.text.slice(done..);

    let moved = |at: usize| match swaps[..swaps.partition_point(|swap| swap.old.start < at)].last() {
        Some(swap) => swap.new.end + at.saturating_sub(swap.old.end),
        None => at,
    };
    let fields = paragraph.fields.iter_mut().map(|field| &mut field.span);
    let links = paragraph.links.iter_mut().chain(&mut paragraph.controls).map(|link| &mut link.0);
    for span in atoms.iter_mut().map(|atom| &mut atom.shown).chain(fields).chain(links) {
        *span = Span::new(moved(span.start), moved(span.end));
    }
}
