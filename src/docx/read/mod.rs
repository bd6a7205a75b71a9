//! A Word file as a [`Doc`]: its body, then its notes, then its headers and footers.

mod annotations;
mod appearance;
mod blocks;
mod descriptions;
mod grid;
mod marks;
mod notes;
mod repeats;
mod running;
mod survey;
mod warnings;

pub(super) use grid::columns;
pub(super) use warnings::AS_ACCEPTED;

use super::content::Digests;
use super::definitions::Definitions;
use super::elements::OBJECT;
use super::package::WordFile;
use super::tracking::Verdict;
use super::walk::{Bookmarks, Stories};
use crate::document::{Block, BlockKind, Doc, Format, Listing, find_structure};
use crate::error::Result;
use crate::lists::Gather;
use crate::sort::Order;
use crate::text::{check_size, hash, mix};
use appearance::{Appearances, Feature, Memory, Surroundings};
use blocks::{Output, StoryWriter};
use marks::Sources;
use rustc_hash::FxHashMap;
use std::cell::RefCell;
use std::rc::Rc;
use survey::Survey;
use warnings::{AS_REJECTED, Warning};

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
    read_docx_with(bytes, &ReadOptions::default())
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReadOptions {
    /// Read the file as it was before its tracked changes.
    pub reject_tracked: bool,
}

/// [`read_docx`], with options.
///
/// # Errors
/// The same.
pub fn read_docx_with(bytes: &[u8], options: &ReadOptions) -> Result<Doc> {
    let verdict = if options.reject_tracked { Verdict::Reject } else { Verdict::Accept };
    let mut doc = read(&WordFile::load(bytes, None)?.view(&|_| verdict), None)?.doc;
    if let Some(warning) = doc.warnings.iter_mut().find(|own| options.reject_tracked && *own == AS_ACCEPTED) {
        *warning = AS_REJECTED.into();
    }
    Ok(doc)
}

pub(super) struct Walked<'a> {
    pub file: &'a WordFile,
    pub doc: Doc,
    /// Each paragraph knows where it is in `doc`.
    pub stories: Stories<'a>,
    /// For each header and footer, whether any page shows it.
    pub is_shown: Vec<bool>,
    pub definitions: Rc<Definitions<'a>>,
    memory: Rc<RefCell<Memory>>,
    bookmarks: Bookmarks<'a>,
}

/// A file that is read `beside` another knows its bookmarks by the same keys, so the two can be compared.
pub(super) fn read<'a>(file: &'a WordFile, beside: Option<&Walked<'a>>) -> Result<Walked<'a>> {
    let mut bookmarks = Bookmarks::of(file.body());
    beside.inspect(|other| bookmarks.follow(&other.bookmarks));
    let (definitions, memory) = match beside.filter(|other| other.definitions.serve(file)) {
        Some(other) => (Rc::clone(&other.definitions), Rc::clone(&other.memory)),
        None => (Rc::new(Definitions::of(file)), Rc::default()),
    };
    let (Definitions { styles, lists, .. }, mut remembered) = (&*definitions, memory.borrow_mut());
    let (stories, survey) = (Stories::of(file, styles, &bookmarks), Survey::new(styles, lists));
    let appearances = Appearances::new(&definitions, &mut remembered);
    let sources = Sources { digests: Digests::new(file), appearances, bookmarks: &bookmarks };
    let background =
        file.main.root.child("w:background").and_then(|background| descriptions::colour(background.attr("w:color")));
    let page =
        Surroundings { is_shaded: background.is_some_and(|colour| colour != "#FFFFFF"), ..Surroundings::default() };
    let mut reader = Reader { file, stories, survey, output: Output::default(), sources, page };
    reader.body();
    reader.notes();
    let is_shown = reader.running();
    reader.output.fill_columns();

    let Reader { stories, survey, output: Output { text, blocks, marks, .. }, sources, .. } = reader;
    let (mut warnings, mut marks) = (survey.warnings, marks.all);
    check_size("the Word file's text", &text)?;
    marks.order_by(|mark| mark.span.start);
    if file.styles.is_none() && file.main.related("styles").is_some() {
        warnings.add(Warning::MissingStyles);
    }
    if file.is_tracked() {
        warnings.add(Warning::Revisions);
    }
    if file.comments_fault.is_some() {
        warnings.add(Warning::DamagedComments);
    }
    if sources.digests.is_incomplete {
        warnings.add(Warning::MissingObject);
    }
    let mut doc = Doc { warnings: warnings.sentences(), ..Doc::new(Format::Docx, text, blocks, marks) };
    annotations::add(&mut doc, file, &stories);
    drop(remembered);
    Ok(Walked { file, doc, stories, is_shown, definitions, memory, bookmarks })
}

struct Reader<'a, 's> {
    file: &'a WordFile,
    stories: Stories<'a>,
    survey: Survey<'a, 's>,
    output: Output,
    sources: Sources<'s>,
    page: Surroundings<'s>,
}

impl<'a: 's, 's> Reader<'a, 's> {
    fn body(&mut self) {
        self.survey.container(&mut self.stories.body);
        let (output, sources, around) = (&mut self.output, &mut self.sources, self.page.clone());
        let pages: Vec<_> = self.survey.sections.iter().map(|&own| sources.appearances.frame("page ", &[own])).gather();
        StoryWriter { output, sources, pages: &pages, around, part: &self.file.main, kind: BlockKind::Paragraph }
            .container(&self.stories.body);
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
                let (output, sources, around) = (&mut self.output, &mut self.sources, self.page.clone());
                StoryWriter { output, sources, pages: &[], around, part, kind: BlockKind::Note }
                    .note(&all[index], note.number.as_deref());
            }
        }
    }

    /// Says which headers and footers are shown.
    fn running(&mut self) -> Vec<bool> {
        let sections = std::mem::take(&mut self.survey.sections);
        let (mut is_shown, mut distinct) = (vec![false; self.stories.running.len()], FxHashMap::default());
        for (reference, pages) in running::shown(self.file, &sections) {
            let Some(index) = self.file.running_part(reference).and_then(|part| self.stories.running_index(part))
            else {
                self.survey.warnings.add(Warning::MissingPart);
                continue;
            };
            if std::mem::replace(&mut is_shown[index], true) {
                continue;
            }
            self.survey.begin_story(true);
            self.survey.container(&mut self.stories.running[index].1);
            let (part, container) = &self.stories.running[index];
            let mut write = |output: &mut Output, features| {
                let around = Surroundings { features, ..self.page.clone() };
                StoryWriter { output, sources: &mut self.sources, pages: &[], around, part, kind: BlockKind::Running }
                    .container(container);
            };
            // It is written aside first, to see whether it repeats an earlier one.
            let mut trial = Output::default();
            write(&mut trial, Vec::new());
            let key = trial.marks.all.iter().fold(hash(trial.text.as_bytes()), |key, mark| {
                mix(mix(key, mark.kind as u64), hash(mark.value.as_deref().unwrap_or_default().as_bytes()))
            });
            let first = *distinct.entry(key).or_insert(index);
            if first == index {
                write(
                    &mut self.output,
                    vec![Feature::format(&[reference.local_name().trim_end_matches("Reference"), ": ", pages])],
                );
            } else {
                repeats::share_places(container, &self.stories.running[first].1);
            }
        }
        is_shown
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
