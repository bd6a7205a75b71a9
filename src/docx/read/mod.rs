//! A Word file as a [`Doc`]: its body, then its notes, then its headers and footers.

mod blocks;
mod flow;
mod marks;
mod notes;
mod places;
mod warnings;

use super::content::{Digests, OBJECT};
use super::numbering::Lists;
use super::package::WordFile;
use super::styles::Styles;
use super::xml::Element;
use crate::document::{Block, BlockKind, Doc, Format, Listing, find_structure};
use crate::error::Result;
use crate::sort::Order;
use crate::span::Span;
use crate::text::{check_size, hash, mix};
use blocks::{Output, Story};
use flow::Flow;
use places::Places;
use rustc_hash::FxHashSet;
use warnings::Warning;

/// Headings of one level that are longer than this on average, in characters, are clauses.
const MAX_MEAN_HEADING: usize = 120;

/// Reads a Word file, with its automatic numbers written out and any tracked changes accepted.
///
/// The text is that of the body, then of the footnotes and endnotes, then of each distinct header and footer. Pictures,
/// other objects and the references to notes stand in it as U+FFFC. What could not be read is named in the warnings.
///
/// # Errors
///
/// `UnsupportedFormat` for an old `.doc`, a password-protected file or one that is not Word's, `CorruptDocument` for a
/// damaged one, and `TooLarge` past a limit.
pub fn read_docx(bytes: &[u8]) -> Result<Doc> {
    Ok(read(&WordFile::open(bytes)?)?.doc)
}

pub(crate) struct Reading {
    pub doc: Doc,
    places: Places,
}

impl Reading {
    /// Where the text of a `w:p` is, without its automatic label. None for a blank paragraph, and for one in a repeated
    /// header or in a note that nothing refers to. The element must be the file's own, and not a copy.
    pub fn span_of(&self, paragraph: &Element) -> Option<Span> {
        self.places.paragraph(paragraph).map(|place| place.span)
    }
}

pub(crate) fn read(file: &WordFile) -> Result<Reading> {
    let styles = Styles::of(file);
    let lists = Lists::new(file.numbering.as_ref().map(|part| &part.root), &styles);
    let mut reader =
        Reader { file, flow: Flow::new(&styles, &lists), output: Output::default(), digests: Digests::new(file) };
    reader.body();
    reader.notes();
    reader.running();

    let Reader {
        flow: Flow { mut warnings, .. }, output: Output { text, blocks, mut marks, places, .. }, digests, ..
    } = reader;
    check_size("the Word file's text", &text)?;
    marks.order_by(|mark| mark.span.start);
    if file.styles.is_none() && file.main.related("styles").is_some() {
        warnings.add(Warning::MissingStyles);
    }
    if file.had_revisions {
        warnings.add(Warning::Revisions);
    }
    if digests.is_incomplete {
        warnings.add(Warning::MissingObject);
    }
    Ok(Reading { doc: Doc { format: Format::Docx, text, blocks, marks, warnings: warnings.sentences() }, places })
}

struct Reader<'a> {
    file: &'a WordFile,
    flow: Flow<'a>,
    output: Output,
    digests: Digests<'a>,
}

impl Reader<'_> {
    fn body(&mut self) {
        let (output, digests) = (&mut self.output, &mut self.digests);
        Story { output, digests, part: &self.file.main, kind: BlockKind::Paragraph }
            .units(&self.flow.units(self.file.body()));
        demote_clauses(&output.text, &mut output.blocks);
        find_structure(&output.text, &mut output.blocks, &output.listings);
        if output.text.chars().all(|character| character == OBJECT || character.is_whitespace()) {
            self.flow.warnings.add(if output.blocks.is_empty() { Warning::NoText } else { Warning::OnlyPictures });
        }
    }

    fn notes(&mut self) {
        for (kind, part) in [(notes::FOOTNOTES, &self.file.footnotes), (notes::ENDNOTES, &self.file.endnotes)] {
            self.flow.begin_story(false);
            let root = part.as_ref().map(|part| &part.root);
            for note in notes::called(&kind, root, &self.flow.calls, &self.flow.sections) {
                let (Some(part), Some(element)) = (part, note.element) else {
                    self.flow.warnings.add(Warning::MissingPart);
                    continue;
                };
                let mut story =
                    Story { output: &mut self.output, digests: &mut self.digests, part, kind: BlockKind::Note };
                story.note(&self.flow.units(element), note.number.as_deref());
            }
        }
    }

    fn running(&mut self) {
        let sections = std::mem::take(&mut self.flow.sections);
        let (mut read, mut shown) = (FxHashSet::default(), FxHashSet::default());
        for name in ["w:headerReference", "w:footerReference"] {
            for reference in sections.iter().flat_map(|section| section.elements()).filter(|child| child.is(name)) {
                let Some(part) = self.file.running_part(reference) else {
                    self.flow.warnings.add(Warning::MissingPart);
                    continue;
                };
                if !read.insert(hash(part.name.as_bytes())) {
                    continue;
                }
                self.flow.begin_story(true);
                let (units, digests) = (self.flow.units(&part.root), &mut self.digests);
                let mut trial = Output::default();
                Story { output: &mut trial, digests, part, kind: BlockKind::Running }.units(&units);
                let values = trial.marks.iter().filter_map(|mark| mark.value.as_ref());
                let key = values.fold(hash(trial.text.as_bytes()), |key, value| mix(key, hash(value.as_bytes())));
                if shown.insert(key) {
                    Story { output: &mut self.output, digests, part, kind: BlockKind::Running }.units(&units);
                }
            }
        }
    }
}

/// Contracts often set whole clauses in the style Heading 2. A level is judged as one, so that no edit to a single
/// clause changes its kind.
fn demote_clauses(text: &str, blocks: &mut [Block]) {
    let (mut lengths, mut counts) = ([0; Listing::DEPTHS], [0; Listing::DEPTHS]);
    for heading in blocks.iter().filter(|block| block.kind == BlockKind::Heading) {
        lengths[heading.level] += text[heading.body()].chars().count();
        counts[heading.level] += 1;
    }
    for heading in blocks.iter_mut().filter(|block| block.kind == BlockKind::Heading) {
        if lengths[heading.level] / counts[heading.level] > MAX_MEAN_HEADING {
            heading.kind = BlockKind::Paragraph;
        }
    }
}
