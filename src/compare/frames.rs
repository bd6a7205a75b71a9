//! Differences in what a block says apart from its words: its kind, depth, quote level and bullet.

use super::links::Link;
use super::mixed_formats;
use crate::document::{Block, BlockKind, Doc, Format, quote_level};
use crate::span::{Change, NEW, OLD, SIDES, Span};
use crate::text::{hash, mix};
use std::cell::OnceCell;

/// Bullets that record a choice.
const CHOICES: &str = "☐☑☒✓✔✗✘●○◉◯■□";

/// An indent that differs by less than this is untidiness, or numbers aligned on the right.
const INDENT_STEP: usize = 2;
const TAB_STOP: usize = 4;

pub(super) struct Frames<'a> {
    docs: [&'a Doc; 2],
    /// An editor knows its own lists and quotations, and shows their changes itself.
    in_editor: bool,
    /// Most comparisons have no block whose indent changed.
    depths: [OnceCell<Vec<usize>>; 2],
}

impl<'a> Frames<'a> {
    pub(super) fn new(docs: [&'a Doc; 2], in_editor: bool) -> Self {
        Self { docs, in_editor, depths: Default::default() }
    }

    /// What stands before the two bodies, if it means something else now.
    pub(super) fn difference(&self, link: &Link) -> Option<Change> {
        let indexes = [link.spans[OLD].start, link.spans[NEW].start];
        let [old, new] = [&self.docs[OLD].blocks[indexes[OLD]], &self.docs[NEW].blocks[indexes[NEW]]];
        let is_pair = link.spans[OLD].len() == 1 && link.spans[NEW].len() == 1;
        let is_other_kind = old.kind != new.kind || (old.kind == BlockKind::Heading && old.level != new.level);
        let differs = (is_pair && is_other_kind && self.docs[OLD].format == self.docs[NEW].format)
            || (!self.in_editor && !is_other_kind && self.stands_otherwise(indexes));
        differs.then_some(Change { old: frame(old), new: frame(new) })
    }

    fn stands_otherwise(&self, indexes: [usize; 2]) -> bool {
        let [old, new] = [OLD, NEW].map(|side| Written::of(self.docs[side], indexes[side]));
        if mixed_formats::applies(self.docs[OLD], self.docs[NEW]) || old.doc.format == Format::Pdf {
            return false;
        }
        if old.doc.format == Format::Docx {
            let is_relisted = old.block.kind == BlockKind::Item && old.block.level != new.block.level;
            return (is_relisted && self.is_deeper_or_higher(indexes))
                || (old.block.label.is_none() && new.block.label.is_none() && old.frame.trim() != new.frame.trim())
                || (old.frame == new.frame && old.marks_on_frame() != new.marks_on_frame());
        }
        let ([old_first, old_next], [new_first, new_next]) = (old.indents(), new.indents());
        // Where only the first line has another indent, that is how a paragraph's start is shown.
        let is_reindented = old_first != new_first && (old_next.is_none() || old_next != new_next);
        (old.frame != new.frame && (old.quote_level() != new.quote_level() || is_other_bullet(&old, &new)))
            || (is_reindented && self.is_deeper_or_higher(indexes))
    }

    /// Indenting a whole list by four spaces and not two puts nothing at another depth.
    fn is_deeper_or_higher(&self, indexes: [usize; 2]) -> bool {
        let [old, new] = SIDES.map(|side| self.depths[side].get_or_init(|| depths(self.docs[side]))[indexes[side]]);
        old != new
    }
}

const fn frame(block: &Block) -> Span {
    Span::new(block.span.start, block.body_start)
}

/// One block as its text has it.
struct Written<'a> {
    doc: &'a Doc,
    block: &'a Block,
    frame: &'a str,
}

impl<'a> Written<'a> {
    fn of(doc: &'a Doc, index: usize) -> Self {
        let block = &doc.blocks[index];
        Self { doc, block, frame: &doc.text[frame(block)] }
    }

    fn quote_level(&self) -> usize {
        if self.doc.format == Format::Markdown { quote_level(&self.doc.text, self.block) } else { 0 }
    }

    fn bullet(&self) -> Option<char> {
        self.frame.trim_end().chars().next_back().filter(|_| self.block.label.is_none())
    }

    /// In columns, of its first line and of its second. Those of code and rows are in their bodies.
    fn indents(&self) -> [Option<usize>; 2] {
        let (text, &Block { span, kind, .. }) = (self.doc.text.as_bytes(), self.block);
        if !matches!(kind, BlockKind::Paragraph | BlockKind::Item) {
            return [None; 2];
        }
        let indent_at = |start: usize| {
            let lead = text[start..].iter().take_while(|byte| b" \t>".contains(byte));
            lead.fold(0, |columns, &byte| columns + if byte == b'\t' { TAB_STOP - columns % TAB_STOP } else { 1 })
        };
        let start = text[..span.start].iter().rposition(|byte| !b" \t".contains(byte)).map_or(0, |before| before + 1);
        let is_paragraph = kind == BlockKind::Paragraph && start < span.start;
        let next = text[span.range()].iter().take_while(|_| is_paragraph).position(|&byte| byte == b'\n');
        [Some(indent_at(start)), next.map(|end| indent_at(span.start + end + 1))]
    }

    /// A digest. In a Word file, a typed number can be struck through like any word.
    fn marks_on_frame(&self) -> u64 {
        let (marks, frame) = (&self.doc.marks, frame(self.block));
        let rest = &marks[marks.partition_point(|mark| mark.span.start < frame.start)..];
        let mut digest = 0_u64;
        for mark in rest.iter().take_while(|mark| mark.span.start < frame.start + self.frame.trim_end().len()) {
            digest =
                digest.wrapping_add(mix(1 + mark.kind as u64, hash(mark.value.as_deref().unwrap_or("").as_bytes())));
        }
        digest
    }
}

/// `*` for `-` is layout. But `○` for `●` is another choice, and `+ 500` for `- 500` another sum.
fn is_other_bullet(old: &Written, new: &Written) -> bool {
    let (Some(was), Some(is)) = (old.bullet(), new.bullet()) else { return false };
    let is_amount =
        new.doc.text[new.block.body()].starts_with(|first: char| first.is_numeric() || "$€£¥".contains(first));
    let is_other_sign = matches!((was, is), ('-' | '–', '+') | ('+', '-' | '–'));
    was != is && (CHOICES.contains(was) || CHOICES.contains(is) || (is_other_sign && is_amount))
}

/// How deep each block is under its heading. In plain text, where no label says so, that goes by the indents above it.
#[inline(never)]
fn depths(doc: &Doc) -> Vec<usize> {
    let (mut depths, mut top, mut open) = (Vec::with_capacity(doc.blocks.len()), 0, Vec::new());
    for (index, block) in doc.blocks.iter().enumerate() {
        if block.kind == BlockKind::Heading {
            top = block.level + 1;
            open.clear();
        }
        let mut depth = block.level.saturating_sub(top);
        if let ([Some(first), next], Format::Text) = (Written::of(doc, index).indents(), doc.format) {
            let indent = next.map_or(first, |next| next.min(first));
            while open.pop_if(|outer| *outer + INDENT_STEP > indent).is_some() {}
            depth = if block.label.is_some() { depth } else { open.len() };
            open.push(indent);
        }
        depths.push(depth);
    }
    depths
}
