//! Differences in what a block says apart from its words: its kind, depth, quote level and bullet.

use super::links::Link;
use super::mixed_formats;
use crate::document::{Block, BlockKind, Doc, Format, INDENT_STEP, MarkKind, TAB_STOP, quote_level};
use crate::span::{Change, NEW, OLD, SIDES, Span};
use crate::text::simd::find_either;
use crate::text::{hash, mix};
use std::cell::OnceCell;

/// Bullets that record a choice.
const CHOICES: &str = "☐☑☒✓✔✗✘●○◉◯■□";

pub(super) struct Frames<'a> {
    docs: [&'a Doc; 2],
    /// An editor knows its own lists and quotations, and shows their changes itself.
    in_editor: bool,
    /// Most comparisons have no block whose indent changed.
    depths: [OnceCell<Vec<usize>>; 2],
    /// Only Word files have these.
    marks: [OnceCell<Vec<u64>>; 2],
}

impl<'a> Frames<'a> {
    pub(super) fn new(docs: [&'a Doc; 2], in_editor: bool) -> Self {
        Self { docs, in_editor, depths: Default::default(), marks: Default::default() }
    }

    /// What stands before the two bodies, if it means something else now.
    pub(super) fn difference(&self, link: &Link, is_edited: bool) -> Option<Change> {
        let indexes = [link.spans[OLD].start, link.spans[NEW].start];
        let [old, new] = [&self.docs[OLD].blocks[indexes[OLD]], &self.docs[NEW].blocks[indexes[NEW]]];
        let is_pair = link.spans[OLD].len() == 1 && link.spans[NEW].len() == 1;
        let is_other_kind = old.kind != new.kind || (old.kind == BlockKind::Heading && old.level != new.level);
        let differs = (is_pair && is_other_kind && self.docs[OLD].format == self.docs[NEW].format)
            || (!self.in_editor && !is_other_kind && self.stands_otherwise(indexes, is_edited));
        differs.then_some(Change { old: frame(old), new: frame(new) })
    }

    fn stands_otherwise(&self, indexes: [usize; 2], is_edited: bool) -> bool {
        let (old, new) = (Written::of(self.docs[OLD], indexes[OLD]), Written::of(self.docs[NEW], indexes[NEW]));
        if mixed_formats::applies(old.doc, new.doc) || old.doc.format == Format::Pdf {
            return false;
        }
        let are_unlabelled = old.block.label.is_none() && new.block.label.is_none();
        match old.block.kind {
            // An empty cell has no words to show that it came or went.
            BlockKind::Row if !is_edited && old.block.cells.len() != new.block.cells.len() => true,
            _ if old.doc.format == Format::Docx => {
                let is_relisted = old.block.kind == BlockKind::Item && old.block.level != new.block.level;
                (is_relisted && self.is_at_other_depth(indexes))
                    || (are_unlabelled && old.frame.trim() != new.frame.trim())
                    || (old.frame == new.frame && self.is_marked_otherwise(indexes))
            }
            _ if old.frame != new.frame && old.quote_level() != new.quote_level() => true,
            BlockKind::Item if old.frame != new.frame && are_unlabelled && is_other_bullet(&old, &new) => true,
            // In plain text an underline is there to be seen, and is no syntax.
            BlockKind::Heading if old.doc.format == Format::Text => old.is_underlined() != new.is_underlined(),
            // The other lines of indented code have their indents in its body.
            BlockKind::Code => !is_edited && old.indent() != new.indent(),
            BlockKind::Item | BlockKind::Paragraph if old.indent() != new.indent() => {
                // Where only the first line has another indent, that is how a paragraph's start is shown.
                let next = old.second_indent();
                (next.is_none() || next != new.second_indent()) && self.is_at_other_depth(indexes)
            }
            _ => false,
        }
    }

    /// Indenting a whole list by four spaces and not two puts nothing at another depth.
    fn is_at_other_depth(&self, indexes: [usize; 2]) -> bool {
        let [old, new] = SIDES.map(|side| self.depths[side].get_or_init(|| depths(self.docs[side]))[indexes[side]]);
        old != new
    }

    /// In a Word file, a typed number can be struck through like any word.
    fn is_marked_otherwise(&self, indexes: [usize; 2]) -> bool {
        let [old, new] =
            SIDES.map(|side| self.marks[side].get_or_init(|| marks_on_frames(self.docs[side]))[indexes[side]]);
        old != new
    }
}

/// A digest for each block. Formatting runs on from block to block, so where it starts depends on the block before, and
/// only where it ends sets a frame apart.
fn marks_on_frames(doc: &Doc) -> Vec<u64> {
    let mut digests = vec![0_u64; doc.blocks.len()];
    for mark in &doc.marks {
        let at = if mark.kind == MarkKind::Formatting { mark.span.end.saturating_sub(1) } else { mark.span.start };
        let index = doc.blocks.partition_point(|block| block.body_start <= at);
        if doc.blocks.get(index).is_some_and(|block| block.span.start <= at) {
            let digest = mix(1 + mark.kind as u64, hash(mark.value.as_deref().unwrap_or("").as_bytes()));
            digests[index] = digests[index].wrapping_add(digest);
        }
    }
    digests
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

    fn is_underlined(&self) -> bool {
        let text = &self.doc.text[self.block.span];
        text.ends_with(['=', '-']) && find_either(text.as_bytes(), b'\n', b'\r').is_some()
    }

    /// Of its first line, in columns.
    fn indent(&self) -> usize {
        // The frame may start with a line of quote marks alone.
        let start = self.block.span.start + self.frame.bytes().rposition(|byte| byte == b'\n').map_or(0, |end| end + 1);
        let before = &self.doc.text.as_bytes()[..start];
        self.indent_at(before.iter().rposition(|byte| !matches!(byte, b' ' | b'\t')).map_or(0, |last| last + 1))
    }

    /// Only for a paragraph. An item's other lines may hang or not.
    fn second_indent(&self) -> Option<usize> {
        let Block { span, kind: BlockKind::Paragraph, .. } = *self.block else { return None };
        Some(self.indent_at(span.start + find_either(self.doc.text[span].as_bytes(), b'\n', b'\n')? + 1))
    }

    fn indent_at(&self, line: usize) -> usize {
        let lead = self.doc.text.as_bytes()[line..].iter().take_while(|byte| matches!(byte, b' ' | b'\t' | b'>'));
        lead.fold(0, |columns, &byte| columns + if byte == b'\t' { TAB_STOP - columns % TAB_STOP } else { 1 })
    }
}

/// `*` for `-` is layout. But `○` for `●` is another choice, and `+ 500` for `- 500` another sum.
fn is_other_bullet(old: &Written, new: &Written) -> bool {
    let [mut before, mut after] =
        [old.frame, new.frame].map(|frame| frame.chars().filter(|&own| own > ' ' && own != '>'));
    let (Some(was), Some(is)) = (before.next_back(), after.next_back()) else { return false };
    let is_amount =
        new.doc.text[new.block.body()].starts_with(|first: char| first.is_numeric() || "$€£¥".contains(first));
    let is_other_sign = matches!((was, is), ('-' | '–', '+') | ('+', '-' | '–'));
    before.count() != after.count() || (was != is && (CHOICES.contains([was, is]) || (is_other_sign && is_amount)))
}

/// How deep each block is under its heading. Where no label says so, that goes by the indents above it.
#[inline(never)]
fn depths(doc: &Doc) -> Vec<usize> {
    let (mut depths, mut top, mut open) = (Vec::with_capacity(doc.blocks.len()), 0, Vec::new());
    for (index, block) in doc.blocks.iter().enumerate() {
        if block.kind == BlockKind::Heading {
            top = block.level + 1;
            open.clear();
        }
        let mut depth = block.level.saturating_sub(top);
        if doc.format != Format::Docx && matches!(block.kind, BlockKind::Paragraph | BlockKind::Item) {
            let written = Written::of(doc, index);
            let indent = written.indent().min(written.second_indent().unwrap_or(usize::MAX));
            while open.pop_if(|outer| *outer + INDENT_STEP > indent).is_some() {}
            depth = if block.label.is_some() { depth } else { open.len() };
            // In Markdown, only an item holds what is indented under it.
            if doc.format == Format::Text || block.kind == BlockKind::Item {
                open.push(indent);
            }
        }
        depths.push(depth);
    }
    depths
}
