//! A Word file as a [`Doc`]: its body, then its notes, then its headers and footers.

mod blocks;
mod marks;
mod notes;
mod repeats;
mod survey;
mod warnings;

use super::content::{Digests, OBJECT};
use super::numbering::Lists;
use super::package::WordFile;
use super::styles::Styles;
use super::walk::Stories;
use crate::document::{Block, BlockKind, Doc, Format, Listing, find_structure};
use crate::error::Result;
use crate::sort::Order;
use crate::text::{check_size, hash, mix};
use blocks::{Output, Story};
use rustc_hash::{FxHashMap, FxHashSet};
use survey::Survey;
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

pub(super) struct Walked<'a> {
    pub doc: Doc,
    /// Each paragraph knows where it is in `doc`.
    pub stories: Stories<'a>,
}

pub(super) fn read(file: &WordFile) -> Result<Walked<'_>> {
    let styles = Styles::of(file);
    let lists = Lists::new(file.numbering.as_ref().map(|part| &part.root), &styles);
    let (stories, survey) = (Stories::of(file, &styles), Survey::new(&styles, &lists));
    let mut reader = Reader { file, stories, survey, output: Output::default(), digests: Digests::new(file) };
    reader.body();
    reader.notes();
    reader.running();

    let Reader { stories, survey, output: Output { text, blocks, mut marks, .. }, digests, .. } = reader;
    let mut warnings = survey.warnings;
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
    Ok(Walked { doc: Doc { format: Format::Docx, text, blocks, marks, warnings: warnings.sentences() }, stories })
}

struct Reader<'a, 's> {
    file: &'a WordFile,
    stories: Stories<'a>,
    survey: Survey<'a, 's>,
    output: Output,
    digests: Digests<'a>,
}

impl Reader<'_, '_> {
    fn body(&mut self) {
        self.survey.container(&mut self.stories.body);
        let (output, digests) = (&mut self.output, &mut self.digests);
        Story { output, digests, part: &self.file.main, kind: BlockKind::Paragraph }.container(&self.stories.body);
        demote_clauses(&output.text, &mut output.blocks);
        find_structure(&output.text, &mut output.blocks, &output.listings);
        if output.text.chars().all(|character| character == OBJECT || character.is_whitespace()) {
            self.survey.warnings.add(if output.blocks.is_empty() { Warning::NoText } else { Warning::OnlyPictures });
        }
    }

    fn notes(&mut self) {
        let kinds = [(notes::FOOTNOTES, &self.file.footnotes), (notes::ENDNOTES, &self.file.endnotes)];
        for ((kind, part), all) in kinds.into_iter().zip(&mut self.stories.notes) {
            self.survey.begin_story(false);
            for note in notes::called(&kind, all, &self.survey.calls, &self.survey.sections) {
                let (Some(part), Some(index)) = (part, note.index) else {
                    self.survey.warnings.add(Warning::MissingPart);
                    continue;
                };
                self.survey.container(&mut all[index]);
                let (output, digests) = (&mut self.output, &mut self.digests);
                Story { output, digests, part, kind: BlockKind::Note }.note(&all[index], note.number.as_deref());
            }
        }
    }

    fn running(&mut self) {
        let sections = std::mem::take(&mut self.survey.sections);
        let (mut read, mut shown) = (FxHashSet::default(), FxHashMap::default());
        for name in ["w:headerReference", "w:footerReference"] {
            for reference in sections.iter().flat_map(|section| section.elements()).filter(|child| child.is(name)) {
                let Some(index) = self.file.running_part(reference).and_then(|part| self.stories.running_index(part))
                else {
                    self.survey.warnings.add(Warning::MissingPart);
                    continue;
                };
                if !read.insert(index) {
                    continue;
                }
                self.survey.begin_story(true);
                self.survey.container(&mut self.stories.running[index].1);
                let ((part, container), digests) = (&self.stories.running[index], &mut self.digests);
                let mut trial = Output::default();
                Story { output: &mut trial, digests, part, kind: BlockKind::Running }.container(container);
                let values = trial.marks.iter().filter_map(|mark| mark.value.as_ref());
                let key = values.fold(hash(trial.text.as_bytes()), |key, value| mix(key, hash(value.as_bytes())));
                let first = *shown.entry(key).or_insert(index);
                if first == index {
                    Story { output: &mut self.output, digests, part, kind: BlockKind::Running }.container(container);
                } else {
                    repeats::share_places(container, &self.stories.running[first].1);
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
