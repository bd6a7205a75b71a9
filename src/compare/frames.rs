//! Differences in what a block says apart from its words: its kind, depth, quote level and bullet.

use super::columns::Columns;
use super::flat::Rules;
use super::links::Link;
use super::mixed_formats;
use crate::document::{
    Block, BlockKind, Doc, Format, INDENT_STEP, MarkKind, TAB_STOP, closing_line, is_bullet, is_choice, quote_level,
};
use crate::span::{Change, NEW, OLD, Side, Slice, Span};
use crate::text::simd::find_line_end;
use crate::text::{hash, mix};
use std::cell::OnceCell;

/// What a block says apart from its words, without what is only layout. Depth is not here: it follows from the blocks above.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Standing {
    quote_level: usize,
    /// A digest of the bullets that say something. `*` for `-` is layout, but `○` for `●` is another choice.
    bullets: u64,
    /// In plain text an underline is there to be seen, and is no syntax.
    underline: Option<u8>,
    /// Of the first line of code. The other lines have their indents in its body.
    indent: usize,
    /// In a Word file, a typed number can be struck through like any word.
    marks: u64,
}

pub(super) struct Frames<'a> {
    docs: [&'a Doc; 2],
    columns: &'a Columns,
    /// An editor knows its own lists and quotations, and shows their changes itself.
    in_editor: bool,
    is_fitted: bool,
    /// Most comparisons have no block whose indent changed.
    depths: [OnceCell<Vec<usize>>; 2],
    /// Only Word files have these.
    marks: [OnceCell<Vec<u64>>; 2],
}

impl<'a> Frames<'a> {
    pub(super) fn new(docs: [&'a Doc; 2], columns: &'a Columns, Rules { in_editor, is_fitted, .. }: Rules) -> Self {
        Self { docs, columns, in_editor, is_fitted, depths: Default::default(), marks: Default::default() }
    }

    /// What stands before the two bodies, if it means something else now, or if any part of a split or a join does.
    pub(super) fn difference(&self, link: &Link) -> Option<Change> {
        let [old, new] = link.spans;
        let is_regrouped = old.len() != new.len();
        let differs = (0..old.len().max(new.len())).any(|part| {
            let written =
                |side: Side, blocks: Span| Written::of(self.docs[side], (blocks.start + part).min(blocks.end - 1));
            let later = (part > 0).then_some(if old.len() > 1 { OLD } else { NEW });
            self.differ([written(OLD, old), written(NEW, new)], is_regrouped, later)
        });
        differs.then(|| Change::of(|side| self.docs[side].block(link.spans[side].start).frame()))
    }

    /// `later` is the side, if any, whose block is a later part of a split or a join. Such a part need not repeat the
    /// rank, box or number that the first one kept.
    fn differ(&self, pair @ [old, new]: [Written; 2], is_regrouped: bool, later: Option<Side>) -> bool {
        // In plain text a line that is parted from its paragraph may pass for a heading, with nothing else to see.
        let is_plain = |own: Written| match own.block.kind {
            BlockKind::Heading => {
                own.doc.format == Format::Text
                    && !own.doc.text[own.block.span].starts_with(['=', '\\'])
                    && closing_line(&own.doc.text, own.block, false).is_none()
            }
            kind => matches!(kind, BlockKind::Paragraph | BlockKind::Item),
        };
        let kind =
            |own: Written| (own.block.kind, if own.block.kind == BlockKind::Heading { own.block.level } else { 0 });
        // To break a paragraph into items is a split and no more.
        if kind(old) != kind(new)
            && !(is_regrouped && later.map_or(is_plain(old) && is_plain(new), |side| is_plain(pair[side])))
        {
            return old.doc.format == new.doc.format && !(is_regrouped && self.in_editor);
        }
        if self.in_editor || mixed_formats::applies(old.doc, new.doc) || old.doc.format == Format::Pdf {
            // Fitting gave the PDF the other's bullet, unless the page shows one that says something else.
            let is_plain = |own: Written| own.block.label.is_none() && own.doc.format != Format::Markdown;
            return self.is_fitted && !is_regrouped && is_plain(old) && is_plain(new) && old.frame != new.frame;
        }
        let (was, is) = (self.standing(pair, OLD), self.standing(pair, NEW));
        if let Some(side) = later {
            return was.quote_level != is.quote_level || (was.bullets != is.bullets && [was, is][side].bullets != 0);
        }
        was != is
            || (old.block.kind == new.block.kind && self.is_at_other_depth(pair))
            || (!is_regrouped && self.columns.has_unseen_cell(self.docs, [old.block, new.block]))
    }

    fn standing(&self, pair @ [old, new]: [Written; 2], side: Side) -> Standing {
        let own @ Written { doc, block, index, .. } = pair[side];
        let mut standing = Standing::default();
        if block.kind == BlockKind::Code {
            standing.indent = own.indent();
        }
        if block.kind == BlockKind::Heading && old.doc.format == Format::Text && new.doc.format == Format::Text {
            standing.underline = closing_line(&doc.text, block, false).map(|line| doc.text.as_bytes()[line.start]);
        }
        if doc.format == Format::Docx && !old.frame.is_empty() && !new.frame.is_empty() {
            standing.marks = self.marks[side].get_or_init(|| marks_on_frames(doc))[index];
        }
        if old.frame != new.frame || old.doc.format != new.doc.format {
            standing.quote_level = if doc.format == Format::Markdown { quote_level(&doc.text, block) } else { 0 };
            standing.bullets = own.telling_bullets(pair);
        }
        standing
    }

    /// Its own indent or list level must have changed, and not just its parent. But indenting a whole list by four
    /// spaces and not two puts nothing at another depth.
    fn is_at_other_depth(&self, pair @ [old, new]: [Written; 2]) -> bool {
        let has_shifted = match old.block.kind {
            kind if old.doc.format == Format::Docx => kind == BlockKind::Item && old.block.level != new.block.level,
            // Where only the first line has another indent, that is how a paragraph's start is shown.
            BlockKind::Item | BlockKind::Paragraph => {
                old.indent() != new.indent() && old.second_indent().is_none_or(|next| Some(next) != new.second_indent())
            }
            _ => false,
        };
        let depth = |side: Side| self.depths[side].get_or_init(|| depths(self.docs[side]))[pair[side].index];
        has_shifted && depth(OLD) != depth(NEW)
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

/// One block as its text has it.
#[derive(Clone, Copy)]
struct Written<'a> {
    doc: &'a Doc,
    index: usize,
    block: &'a Block,
    frame: &'a str,
}

impl<'a> Written<'a> {
    fn of(doc: &'a Doc, index: usize) -> Self {
        let block = doc.block(index);
        Self { doc, index, block, frame: &doc.text[block.frame()] }
    }

    /// A digest of the bullets before the block, which is 0 if there is at most an ordinary one.
    #[inline(never)]
    fn telling_bullets(&self, [old, new]: [Written; 2]) -> u64 {
        // Word's bullets are chosen from a gallery, so any other one is meant.
        let all_tell = self.doc.format == Format::Docx && old.block.label.is_none() && new.block.label.is_none();
        // `+ 500` for `- 500` is another sum. In Markdown, and in a list of other things, a dash is the usual bullet.
        let is_sum = old.is_amount() || new.is_amount();
        let is_usual = self.doc.format == Format::Markdown || (old.is_among_words() && new.is_among_words());
        let (mut digest, mut count) = (0, 0);
        let is_all_bullets = all_tell || (self.block.kind == BlockKind::Item && self.block.label.is_none());
        // Elsewhere they end with the last space before anything else: the stars of `- **1.**` are none.
        let line = self.last_line();
        let rest = line.trim_start_matches(|next| next <= ' ' || next == '>' || is_bullet(next));
        let lead = line.slice(..line.len() - rest.len());
        let bullets = if is_all_bullets { self.frame } else { lead.trim_end_matches(is_bullet) };
        for mark in bullets.chars().filter(|&mark| mark > ' ' && mark != '>') {
            let mark = if mark == '–' { '-' } else { mark };
            if all_tell || is_choice(mark) || (is_sum && (mark == '+' || (mark == '-' && !is_usual))) {
                digest = mix(digest, mark.into());
            }
            count += 1;
        }
        digest.wrapping_add(count.max(1) - 1)
    }

    /// Whether it starts with a figure, after any marks and a currency's code: `.5`, `**500**`, `₹500`, `USD 500`.
    fn is_amount(&self) -> bool {
        let text = self.doc.text[self.block.span].trim_start_matches(|first: char| !first.is_alphanumeric());
        let has_code = matches!(text.as_bytes(), [b'A'..=b'Z', b'A'..=b'Z', b'A'..=b'Z' | b'$', ..]);
        text.slice(if has_code { 3 } else { 0 }..).trim_start().starts_with(char::is_numeric)
    }

    /// Whether a neighbour has the same bullet before something that is no amount.
    fn is_among_words(&self) -> bool {
        let near = self.index.saturating_sub(1)..self.doc.blocks.len().min(self.index + 2);
        near.map(|index| Self::of(self.doc, index)).any(|other| other.frame == self.frame && !other.is_amount())
    }

    /// Of its frame, which may start with an overline, a fence or a line of quote marks alone.
    fn last_line(&self) -> &'a str {
        self.frame.slice(self.frame.bytes().rposition(|byte| matches!(byte, b'\n' | b'\r')).map_or(0, |end| end + 1)..)
    }

    /// Of its first line, in columns.
    fn indent(&self) -> usize {
        let before = self.doc.text.as_bytes().slice(..self.block.body_start - self.last_line().len());
        let line = before.iter().rposition(|byte| !matches!(byte, b' ' | b'\t')).map_or(0, |last| last + 1);
        indent_of(self.doc.text.as_bytes().slice(line..self.block.body_start))
    }

    /// Only for a paragraph. An item's other lines may hang or not.
    fn second_indent(&self) -> Option<usize> {
        let Block { span, kind: BlockKind::Paragraph, .. } = *self.block else { return None };
        let text = self.doc.text[span].as_bytes();
        let rest = text.slice(find_line_end(text)? + 1..);
        Some(indent_of(rest.strip_prefix(b"\n").unwrap_or(rest)))
    }
}

fn indent_of(line: &[u8]) -> usize {
    let lead = line.iter().take_while(|byte| matches!(byte, b' ' | b'\t' | b'>'));
    lead.fold(0, |columns, &byte| columns + if byte == b'\t' { TAB_STOP - columns % TAB_STOP } else { 1 })
}

/// How deep each block is under its heading. Where no label says so, that goes by the indents above it.
#[inline(never)]
fn depths(doc: &Doc) -> Vec<usize> {
    let (mut depths, mut top, mut open) = (Vec::with_capacity(doc.blocks.len()), 0, Vec::new());
    // The least indent of the open numbered items at each depth.
    let mut margins = Vec::new();
    for (index, block) in doc.blocks.iter().enumerate() {
        if block.kind == BlockKind::Heading {
            top = block.level + 1;
            open.clear();
            margins.clear();
        }
        let mut depth = block.level.saturating_sub(top);
        if doc.format != Format::Docx && matches!(block.kind, BlockKind::Paragraph | BlockKind::Item) {
            let written = Written::of(doc, index);
            let indent = written.indent().min(written.second_indent().unwrap_or(usize::MAX));
            while open.pop_if(|outer| *outer + INDENT_STEP > indent).is_some() {}
            if block.label.is_some() {
                depth = depth.min(index);
                margins.resize(depth + 1, usize::MAX - INDENT_STEP);
                let margin = &mut margins[depth];
                *margin = indent.min(*margin);
                // Its number goes on counting, but it stands under the one before. Less may be numbers aligned on the right.
                depth += usize::from(indent > *margin + INDENT_STEP);
            } else {
                depth = open.len();
            }
            // In Markdown, only an item holds what is indented under it.
            if doc.format == Format::Text || block.kind == BlockKind::Item {
                open.push(indent);
            }
        }
        depths.push(depth);
    }
    depths
}
