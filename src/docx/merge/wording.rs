//! The texts that are merged. Each is a file's [`masked`] text, with a line before its notes and another before its
//! headers and footers. Those keep a new last clause from meeting a new first note, and say where each block belongs.

use crate::changes::{is_aside, masked, read_edited_copy};
use crate::document::{BlockKind, Doc};
use crate::merge::{Choice, Conflict, Merge, MergeOptions, OnConflict, merge_known};
use crate::span::{Slice, Span};

/// Each starts with a character that the XML of a Word file cannot hold.
const DIVIDERS: [(BlockKind, &str); 2] = [(BlockKind::Note, "\u{1c}Notes"), (BlockKind::Running, "\u{1c}Headers")];
const GAP: &str = "\n\n";

#[derive(Clone)]
pub(super) struct Wording {
    pub text: String,
    /// Each divider with its gap, in order.
    dividers: Vec<Span>,
}

impl Wording {
    pub fn of(doc: &Doc) -> Self {
        Self::divided(masked(doc).text, doc)
    }

    /// `text` is masked, and has the blocks of `doc`.
    pub fn divided(mut text: String, doc: &Doc) -> Self {
        let mut end = text.len();
        for (kind, divider) in DIVIDERS.into_iter().rev() {
            let first = doc.blocks.iter().find(|block| block.kind == kind).map_or(end, |block| block.span.start);
            end = text.slice(..first.min(end)).trim_end_matches('\n').len();
            text.insert_str(end, &if end == 0 { [divider, GAP] } else { [GAP, divider] }.concat());
        }
        Self::new(text)
    }

    pub fn new(text: String) -> Self {
        let mut dividers: Vec<Span> = Vec::new();
        for (start, _) in text.match_indices('\u{1c}') {
            let found = DIVIDERS.iter().find(|own| text.slice(start..).starts_with(own.1));
            let end = start + found.map_or(1, |own| own.1.len());
            let before = text.slice(dividers.last().map_or(0, |last| last.end)..start);
            let after = if text.slice(end..).starts_with(GAP) { GAP.len() } else { 0 };
            dividers.push(match before.ends_with(GAP) {
                true => Span::new(start - GAP.len(), end),
                false => Span::new(start, end + after),
            });
        }
        Self { text, dividers }
    }

    /// Without the dividers.
    pub fn plain(&self) -> String {
        let mut text = self.text.clone();
        self.dividers.iter().rev().for_each(|divider| text.replace_range(divider.range(), ""));
        text
    }

    /// Where a span is in the plain text.
    pub fn in_plain(&self, span: Span) -> Span {
        span_without(span, &self.dividers)
    }

    /// Where the plain text has its notes. The body is before that, and the headers and footers after.
    pub fn notes(&self) -> Span {
        let find = |name| self.dividers.iter().rfind(|&&own| self.text[own].contains(name)).map(|own| own.start);
        let [start, end] = DIVIDERS.map(|own| find(own.1).unwrap_or(self.text.len()));
        self.in_plain(Span::new(start.min(end), end))
    }
}

/// Where a span is once some others are cut out of the text.
pub(super) fn span_without(span: Span, cuts: &[Span]) -> Span {
    let shifted = |at: usize| cuts.iter().fold(at, |rest, cut| rest - cut.within(Span::new(0, at)).len());
    Span::new(shifted(span.start), shifted(span.end))
}

/// Merges versions of one base.
pub(super) struct Merger {
    pub base: Wording,
    /// Masked.
    doc: Doc,
}

impl Merger {
    pub fn new(base: &Doc) -> Self {
        let doc = masked(base);
        Self { base: Wording::divided(doc.text.clone(), base), doc }
    }

    /// With both wordings at each conflict that has no choice. The conflicts' spans are in the plain texts.
    pub fn merge(&self, [ours, theirs]: [&Wording; 2], choices: Vec<Option<Choice>>) -> Merged {
        let options = MergeOptions { on_conflict: OnConflict::Both, choices, ..MergeOptions::default() };
        let Merge { text, conflicts, .. } =
            merge_known([&self.base.text, &ours.text, &theirs.text], &options, &|text| self.read(text));
        let (wording, mut groups) = (Wording::new(text), Vec::<Vec<Conflict>>::new());
        for mut own in conflicts {
            let texts = [&self.base, ours, theirs, &wording];
            for (span, text) in [&mut own.base, &mut own.ours, &mut own.theirs, &mut own.merged].into_iter().zip(texts)
            {
                *span = text.in_plain(*span);
            }
            groups.resize_with(groups.len().max(own.group + 1), Vec::new);
            groups[own.group].push(own);
        }
        Merged { wording, groups }
    }

    /// As the base was read, so a table is one whatever its cells hold. Word counts the notes, so they have no labels.
    fn read(&self, text: &str) -> Option<Doc> {
        let mut doc = read_edited_copy(&self.doc, text, true);
        for block in doc.blocks.iter_mut().filter(|block| is_aside(block)) {
            (block.kind, block.label, block.body_start) = (BlockKind::Paragraph, None, block.span.start);
        }
        doc.check().ok().map(|()| doc)
    }
}

pub(super) struct Merged {
    pub wording: Wording,
    /// The conflicts of each decision.
    pub groups: Vec<Vec<Conflict>>,
}
