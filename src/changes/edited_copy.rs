//! Reading a Word file's own text again, after someone has edited it as a plain string.
//!
//! A line end there may part two rows, or be inside a cell or a paragraph, and a tab may part two cells or be in one. Those
//! that were kept mean what they meant, and the rest are judged by their neighbours.

use crate::diff::{Algorithm, Differ, Texts};
use crate::document::{Block, BlockKind, Doc, find_structure, starts_like_clause};
use crate::lists::{Gather, PushAll};
use crate::span::{Change, Span, overlapping};
use crate::text::{Splitter, after_space, is_blank, trimmed};
use rustc_hash::FxHashMap;

/// Stand-ins of one byte, which the XML of a Word file cannot hold.
const INNER: [(&str, &str); 2] = [("\n", "\u{1e}"), ("\t", "\u{1f}")];
pub(crate) const NOTE_NUMBER: char = '\u{1d}';
/// In words. `Beta Co., Ltd.` is no sentence.
const LEAST_SENTENCE: usize = 5;

/// A Word file without its marks, whose text leaves no such doubt: each block is one line, and only cells are parted by
/// tabs. Nor has it the numbers of notes, which Word counts. Offsets are unchanged.
pub(crate) fn masked(doc: &Doc) -> Doc {
    let mut text = String::with_capacity(doc.text.len());
    for block in &doc.blocks {
        text.push_str(&doc.text[Span::new(text.len(), block.span.start)]);
        if let Some(number) =
            block.label.as_ref().filter(|own| block.kind == BlockKind::Note && doc.text[block.span].starts_with(*own))
        {
            text.push(NOTE_NUMBER);
            text.push_str(&" ".repeat(number.len().saturating_sub(1)));
        }
        for cell in block.cells.iter().copied().chain([Span::at(block.span.end)]) {
            text.push_str(&doc.text[Span::new(text.len(), cell.start.max(text.len()))].replace(INNER[0].0, INNER[0].1));
            let words = &doc.text[Span::new(text.len(), cell.end.max(text.len()))];
            text.push_str(&words.replace(INNER[0].0, INNER[0].1).replace(INNER[1].0, INNER[1].1));
        }
    }
    text.push_str(&doc.text[Span::new(text.len(), doc.text.len())]);
    Doc::new(doc.format, text, doc.blocks.clone(), Vec::new())
}

/// For an edited copy of the [`masked`] text. `notes` is where it has those, between the body and the headers, if known.
pub(crate) fn read_masked_copy(original: &Doc, text: &str, notes: Option<Span>) -> Doc {
    let mut copy = read_edited_copy(&masked(original), text, true);
    copy.text = INNER.iter().fold(copy.text, |text, (own, stand_in)| text.replace(stand_in, own));
    // No clause is added after the headers here, as one may be by hand.
    let first =
        copy.blocks.iter().find(|block| block.kind == BlockKind::Running).map_or(usize::MAX, |own| own.span.start);
    for block in copy.blocks.iter_mut().filter(|block| block.kind != BlockKind::Row) {
        let (start, is_known) = (block.span.start, || original.text.contains(&copy.text[block.span]));
        block.kind = match notes {
            Some(notes) if start >= notes.end => BlockKind::Running,
            Some(notes) if start >= notes.start => BlockKind::Note,
            Some(_) if is_aside(block) => BlockKind::Paragraph,
            None if start > first && block.kind == BlockKind::Paragraph && !is_known() => BlockKind::Running,
            _ => block.kind,
        };
    }
    for cell in copy.blocks.iter_mut().flat_map(|block| &mut block.cells) {
        *cell = trimmed(&copy.text, *cell);
    }
    copy
}

/// It has the original's format, but no marks. If both are [`masked`], every line is a block, and only rows are tight.
pub(crate) fn read_edited_copy(original: &Doc, text: &str, is_masked: bool) -> Doc {
    let changes =
        Differ::exact(Algorithm::Patience).changes(Texts { old: &original.text, new: text, splitter: Splitter::Word });
    let copy = Copy { original, text, changes };
    // Of blocks that read alike the first counts: a clause, and not the header that repeats it.
    let by_text: FxHashMap<&str, usize> =
        original.blocks.iter().enumerate().rev().map(|(at, block)| (&original.text[block.span], at)).collect();
    let spans = copy.block_spans(is_masked);
    let model = |&span: &Span| {
        let (kept, same) = (copy.model(span), by_text.get(&text[span]).map(|&index| original.block(index)));
        // A note that took another's number may share a few words with any clause.
        let is_numbered_as_note = |words: &str| words.split_once(' ').is_some_and(|own| own.1.starts_with(' '));
        let may_be = |own: &&Block| {
            is_aside(own) || is_numbered_as_note(&original.text[own.span]) || copy.note_like(span).is_none()
        };
        kept.filter(|kept| original.text[kept.span] == text[span]).or(same).or(kept.filter(may_be))
    };
    let mut models = spans.iter().map(model).gather();
    let body_len = models.iter().rposition(|model| model.is_some_and(|own| !is_aside(own))).map_or(0, |last| last + 1);
    for index in body_len..models.len() {
        let is_free =
            |own: &&Block| own.kind == BlockKind::Note || !models.iter().flatten().any(|other| other.span == own.span);
        models[index] = models[index].or_else(|| copy.replaced_aside(spans[index]).filter(is_free));
    }

    let mut blocks: Vec<Block> = Vec::new();
    for (index, (&span, &model)) in spans.iter().zip(&models).enumerate() {
        let is_tight =
            |other: usize| spans.get(other).is_some_and(|&other| !text[between(span, other)].contains("\n\n"));
        let cells = copy.cells(span, model);
        let has_neighbour = is_tight(index.wrapping_sub(1)) || is_tight(index + 1);
        let is_row = (is_masked && has_neighbour)
            || model.map_or(cells.len() > 1 && has_neighbour, |model| model.kind == BlockKind::Row);
        let kind = match model.map(|model| model.kind) {
            _ if is_row => BlockKind::Row,
            _ if text[span].starts_with(NOTE_NUMBER) => BlockKind::Note,
            Some(kind @ (BlockKind::Heading | BlockKind::Note | BlockKind::Running)) => kind,
            _ => BlockKind::Paragraph,
        };
        let goes_on =
            index > 0 && (is_tight(index - 1) || model.zip(models[index - 1]).is_some_and(|(a, b)| a.table == b.table));
        let table = is_row.then(|| blocks.last().and_then(|last| last.table).filter(|_| goes_on).unwrap_or(index));
        let (span, cells) = if is_row { (span, cells) } else { (trimmed(text, span), Vec::new()) };
        let level = model.map_or(0, |model| model.level);
        blocks.push(Block { span, kind, label: None, body_start: span.start, level, cells, table });
    }
    let bare = blocks.clone();
    find_structure(text, &mut blocks, &vec![None; bare.len()]);
    for (index, (block, bare)) in blocks.iter_mut().zip(bare).enumerate() {
        let neighbour =
            || models[..index].iter().rev().find_map(|&own| own).filter(|_| block.body_start == block.span.start);
        if let Some(model) = models[index].or_else(neighbour) {
            copy.frame_like(model, models[index].is_some(), block, bare);
        }
    }
    Doc::new(original.format, text.into(), blocks, Vec::new())
}

/// The same for labels that count alike: `9.9` for `7.12`, `(a)` for `(iv)`, and `Article A` for `Article IV`.
pub(crate) fn label_shape(label: &str) -> String {
    let mut shape = String::new();
    for word in label.trim().split_inclusive(|next: char| !next.is_alphanumeric()) {
        let (letters, rest) = word.split_at(word.trim_end_matches(|last: char| !last.is_alphanumeric()).len());
        let counts = letters.chars().count() <= 2 || letters.chars().all(|letter| "ivxlIVXL".contains(letter));
        match letters.chars().next() {
            Some(first) if first.is_numeric() => shape.push('9'),
            Some(first) if counts && first.is_ascii() => shape.push(if first.is_uppercase() { 'A' } else { 'a' }),
            Some(first) if !first.is_ascii() => shape.push(first),
            _ => shape.push_str(letters),
        }
        shape.push_str(if is_blank(rest) && !rest.is_empty() { " " } else { rest });
    }
    shape
}

/// Notes, headers and footers come after the body in the text, and keep their own places in the file.
pub(crate) fn is_aside(block: &Block) -> bool {
    matches!(block.kind, BlockKind::Note | BlockKind::Running)
}

fn between(a: Span, b: Span) -> Span {
    Span::new(a.end.min(b.end), a.start.max(b.start))
}

struct Copy<'a> {
    original: &'a Doc,
    text: &'a str,
    changes: Vec<Change>,
}

impl<'a> Copy<'a> {
    /// Where the original has a character that was kept.
    fn origin(&self, at: usize) -> Option<usize> {
        let passed = self.changes[..self.changes.partition_point(|change| change.new.start <= at)].last();
        passed.map_or(Some(at), |last| Some(last.old.end + at.checked_sub(last.new.end)?))
    }

    fn block_at(&self, origin: usize) -> Option<&'a Block> {
        overlapping(&self.original.blocks, Span::new(origin, origin + 1), |block| block.span).first()
    }

    fn block_spans(&self, is_masked: bool) -> Vec<Span> {
        let (mut spans, mut start, mut end) = (Vec::new(), 0, 0);
        let lines = self.text.split('\n').gather();
        for (index, line) in lines.iter().enumerate() {
            end += line.len();
            let next = lines.get(index + 1).copied().unwrap_or_default();
            let ends_block = match self.origin(end).filter(|_| index + 1 < lines.len()) {
                _ if is_masked => true,
                Some(origin) => self.block_at(origin).is_none(),
                None if is_blank(line) || is_blank(next) => true,
                None => starts_like_clause(next) || (next.contains('\t') && self.text[start..end].contains('\t')),
            };
            if ends_block {
                let words = self.text[start..end].trim_end_matches('\r');
                spans.push_all((!is_blank(words)).then_some(Span::whole(words).shifted(start)));
                start = end + 1;
            }
            end += 1;
        }
        spans
    }

    /// The block that it was edited from.
    fn model(&self, span: Span) -> Option<&'a Block> {
        let words = self.text[span].char_indices().filter(|own| own.1.is_alphanumeric() || own.1 == '\t');
        let changed =
            overlapping(&self.changes, span, |change| change.new).iter().map(|own| own.new.within(span).len());
        let block = words.rev().find_map(|(at, _)| self.block_at(self.origin(span.start + at)?))?;
        (block.kind == BlockKind::Row || 3 * changed.sum::<usize>() <= 2 * span.len())
            .then_some(block)
            .filter(|block| block.cells.len() < 2 || self.text[span].contains('\t'))
    }

    /// The note whose number it starts with, unless that is still there as it was.
    fn note_like(&self, span: Span) -> Option<&'a Block> {
        let Doc { text, blocks, .. } = self.original;
        let is_gone = |note: &str| self.text.lines().all(|line| Some(line) != note.lines().next());
        let asides = blocks.iter().rev().take_while(|own| is_aside(own));
        let mut notes = asides.filter(|own| own.kind == BlockKind::Note && !own.frame().is_empty());
        notes.find(|own| self.text[span].starts_with(&text[own.frame()]) && is_gone(&text[own.span]))
    }

    /// The note whose number it has, or the header or footer that ended where it ends.
    fn replaced_aside(&self, span: Span) -> Option<&'a Block> {
        let change = self.changes.iter().find(|own| own.new.end == span.end && !own.old.is_empty());
        let last = change.map(|own| own.old.end - 1).or_else(|| self.origin(span.end - 1));
        let running = last.and_then(|last| self.block_at(last)).filter(|own| own.kind == BlockKind::Running);
        // A sentence where a title was is a new last clause, in a text that leaves the header out.
        let (words, is_closed) = (&self.text[span], |words: &str| words.ends_with(['.', ';', '。']));
        let is_sentence = is_closed(words) && (words.ends_with('。') || words.split(' ').count() >= LEAST_SENTENCE);
        let is_like = |own: &&Block| !is_sentence || is_closed(&self.original.text[own.span]);
        self.note_like(span).or(running.filter(is_like))
    }

    fn cells(&self, span: Span, model: Option<&Block>) -> Vec<Span> {
        let is_in_cell = |at: usize| {
            let same = model.filter(|model| self.original.text[model.span] == self.text[span]);
            let origin = same.map(|same| same.span.start + at - span.start).or_else(|| self.origin(at));
            let cells = origin.and_then(|origin| self.block_at(origin)).map_or(&[][..], |block| &block.cells);
            cells.iter().any(|cell| origin.is_some_and(|origin| cell.range().contains(&origin)))
        };
        let edges = self.text[span].match_indices('\t').map(|(at, _)| span.start + at).filter(|&at| !is_in_cell(at));
        let mut start = span.start;
        let cell = |end: usize| trimmed(self.text, Span::new(std::mem::replace(&mut start, end + 1), end));
        edges.chain([span.end]).map(cell).gather()
    }

    /// An automatic number may have any form, and a typed one is a label only in its context. So where a block starts as
    /// its `model` does, it is read as that was. `bare` is the block before any label was found.
    fn frame_like(&self, model: &Block, is_own: bool, block: &mut Block, bare: Block) {
        let (old, words) = (&self.original.text[model.span], &self.text[block.span]);
        let frame = &self.original.text[model.frame()];
        let count = frame.split_whitespace().count();
        let own = Span::new(0, words.split_inclusive(char::is_whitespace).take(count).map(str::len).sum());
        let len = match () {
            _ if (block.kind == BlockKind::Row) != (model.kind == BlockKind::Row) => return,
            _ if count == 0 && !(is_own && old.split_whitespace().next() == words.split_whitespace().next()) => return,
            _ if words.starts_with(frame) => frame.len(),
            _ if label_shape(&words[own]) == label_shape(frame) => words.len() - after_space(&words[own.end..]).len(),
            _ => return,
        };
        let body_start = block.span.start + len;
        let label =
            model.label.clone().map(|same| if words.starts_with(frame) { same } else { words[own].trim().into() });
        let cells = bare.cells.iter().map(|cell| cell.within(Span::new(body_start, block.span.end))).gather();
        let kind = if bare.kind == BlockKind::Paragraph && len > 0 { BlockKind::Item } else { bare.kind };
        *block = Block { label, body_start, cells, kind, level: block.level, ..bare };
    }
}
