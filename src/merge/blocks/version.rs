//! One of the three texts, as the blocks that a merge tells apart. Each line of code or front matter is one.

use crate::document::{Block, BlockKind, Doc, Format, divider_cells, divides_table, is_verbatim, nodes, share_labels};
use crate::lists::Gather;
use crate::merge::hunk::breaks;
use crate::merge::likeness::sorted_words;
use crate::merge::resaved::BYTE_ORDER_MARK;
use crate::span::{Slice, Span};
use crate::text::{Splitter, before_space, has_line_end, is_blank, mix, trimmed};
use std::cell::OnceCell;

pub(super) struct Version {
    pub doc: Doc,
    /// By block: the heading, clause or item that it is under; a row's head or group; the line that a line of code is indented under.
    pub parents: Vec<Option<usize>>,
    /// How many of the blocks are lines of front matter.
    pub front_matter: usize,
    /// By block, once they are asked for.
    words: Vec<OnceCell<Vec<u64>>>,
}

impl Version {
    /// `others` are the document's other versions.
    pub fn new(mut doc: Doc, others: &[&Doc]) -> Self {
        share_labels(&mut doc, others);
        for block in doc
            .blocks
            .iter_mut()
            .filter(|block| doc.format == Format::Text && block.label.is_none() && block.kind != BlockKind::Code)
        {
            if let Some(level) = title_level(&doc.text[block.span]) {
                (block.kind, block.level) = (BlockKind::Heading, level);
            }
        }
        let text = doc.text.as_str();
        let (mut blocks, mut parents, mut firsts) = (Vec::<Block>::new(), Vec::new(), Vec::new());
        let (mut front_matter, mut head) = (0, None);
        for (index, (block, node)) in doc.blocks.iter().zip(nodes(&doc.blocks)).enumerate() {
            let parent = node.parent.map(|parent| firsts[parent]);
            firsts.push(blocks.len());
            if !is_verbatim(&doc, block) {
                let is_in_table = |&head: &usize| blocks[head].table == block.table || divides_table(&doc, index);
                let own_head = head.filter(is_in_table);
                head = own_head.or(block.table.and(Some(blocks.len())));
                parents.push(own_head.or(parent));
                blocks.push(block.clone());
                continue;
            }
            // A fence holds all its lines, however they are indented.
            let is_fenced = block.kind == BlockKind::Markup || block.body_start > block.span.start;
            let mut open: Vec<(usize, usize)> = Vec::new();
            for line in Splitter::Line.tokens(text, block.span) {
                let span = trimmed(text, line);
                let indent =
                    if is_fenced && open.is_empty() { 0 } else { 1 + span.start - line_start(text, span.start) };
                if !span.is_empty() {
                    while open.pop_if(|&mut (outer, _)| outer >= indent).is_some() {}
                    parents.push(open.last().map(|&(_, outer)| outer).or(parent));
                    open.push((indent, blocks.len()));
                    blocks.push(Block { span, kind: BlockKind::Code, body_start: span.start, ..block.clone() });
                }
            }
            front_matter = if block.kind == BlockKind::Markup { blocks.len() } else { front_matter };
        }
        doc.blocks = blocks;
        let mut version = Self { words: parents.iter().map(|_| OnceCell::new()).gather(), doc, parents, front_matter };
        version.put_under_lead_ins();
        version.put_rows_in_groups();
        version
    }

    /// "Banned:" and `[db]` hold the items or the lines that follow them, as a heading would.
    fn put_under_lead_ins(&mut self) {
        let mut open: Option<usize> = None;
        for (index, block) in self.doc.blocks.iter().enumerate() {
            let is_level = open.is_some_and(|lead| self.parents[lead] == self.parents[index]);
            if self.is_lead_in(index) && (is_level || self.parents[index] < open.or(Some(index))) {
                open = Some(index);
            } else if is_level
                && (block.kind == BlockKind::Item || (block.kind != BlockKind::Heading && self.is_tight(index)))
            {
                self.parents[index] = open;
            } else if self.parents[index] < open {
                open = None;
            }
        }
    }

    /// A row with no first cell is under the last that has one, and any row is under a subheading: `| **Sales** | |`.
    fn put_rows_in_groups(&mut self) {
        let (mut subheading, mut keyed) = (None, None);
        for (index, block) in self.doc.blocks.iter().enumerate() {
            let text = self.doc.text.as_str();
            let [first, rest @ ..] = &block.cells[..] else { continue };
            if self.head(index) == Some(index) {
                (subheading, keyed) = (None, None);
            } else if text[*first].starts_with('*') && rest.iter().all(|&cell| is_blank(&text[cell])) {
                (subheading, keyed) = (Some(index), None);
            } else if is_blank(&text[*first]) && block.label.is_none() {
                self.parents[index] = keyed.or(subheading).or(self.parents[index]);
            } else {
                (self.parents[index], keyed) = (subheading.or(self.parents[index]), Some(index));
            }
        }
    }

    /// Whether it is directly under another block, with no blank line between.
    pub fn is_tight(&self, block: usize) -> bool {
        block > 0 && breaks(&self.text()[Span::new(self.block(block - 1).span.end, self.block(block).span.start)]) < 2
    }

    /// Outside Markdown a heading is mostly a guess, but not one that is underlined or has the marks of LaTeX or AsciiDoc.
    pub fn is_marked_as_title(&self, block: usize) -> bool {
        let text = &self.text()[self.block(block).span];
        self.block(block).kind == BlockKind::Heading && (has_line_end(text) || title_level(text).is_some())
    }

    pub fn is_title(&self, block: usize) -> bool {
        self.block(block).kind == BlockKind::Heading || self.is_lead_in(block)
    }

    /// A row, or an item with no number. Its place among its like says little.
    pub fn is_entry(&self, block: usize) -> bool {
        let block = self.block(block);
        block.kind == BlockKind::Row || (block.kind == BlockKind::Item && block.label.is_none())
    }

    pub fn is_lead_in(&self, block: usize) -> bool {
        let (block, text) = (self.block(block), self.text());
        let words = &text[block.span];
        let is_prose = matches!(block.kind, BlockKind::Paragraph | BlockKind::Heading);
        let is_section = words.starts_with('[') && words.ends_with(']') && !words.contains([' ', ',']);
        block.label.is_none()
            && ((is_prose && words.ends_with([':', '：']))
                || (is_section && (is_prose || block.kind == BlockKind::Code)))
    }

    pub fn block(&self, block: usize) -> &Block {
        self.doc.block(block)
    }

    pub fn parent(&self, block: usize) -> Option<usize> {
        self.parents[block]
    }

    pub fn text(&self) -> &str {
        &self.doc.text
    }

    /// From the first one's indent to the last one's end. Between two extents there are only line ends and spaces.
    pub fn extent(&self, blocks: Span) -> Span {
        let [first, last] = [blocks.start, blocks.end - 1].map(|block| self.block(block).span);
        Span::new(line_start(self.text(), first.start), last.end)
    }

    pub fn indent(&self, block: usize) -> usize {
        let start = self.block(block).span.start;
        start - line_start(self.text(), start)
    }

    /// Their words. A ticked box belongs to the frame.
    pub fn body(&self, blocks: Span) -> Span {
        let block = self.block(blocks.start);
        let has_box = matches!(self.text()[block.body()].as_bytes(), [b'[', b' ' | b'x' | b'X', b']', b' ', ..]);
        let start = block.body_start + if has_box && block.kind == BlockKind::Item { "[x] ".len() } else { 0 };
        Span::new(start, self.block(blocks.end - 1).span.end)
    }

    /// The number that a row starts with is one of its cells.
    pub fn body_with_id(&self, blocks: Span) -> Span {
        let own = self.block(blocks.start);
        if own.cells.is_empty() { self.body(blocks) } else { self.body(blocks).cover(own.span) }
    }

    /// The same for blocks with the same words and marks, however they are framed and spaced, and their notes numbered.
    pub fn key(&self, blocks: Span) -> u64 {
        let (mut key, mut last_two) = (1, [0; 2]);
        for byte in self.text()[self.body_with_id(blocks)].bytes() {
            if !(byte.is_ascii_whitespace() || (last_two == *b"[^" && byte.is_ascii_digit())) {
                (key, last_two) = (mix(key, byte.into()), [last_two[1], byte]);
            }
        }
        key
    }

    pub fn words(&self, blocks: Span) -> Vec<u64> {
        let read = || sorted_words(&self.text()[self.body(blocks)]);
        if blocks.len() == 1 { self.words[blocks.start].get_or_init(read).clone() } else { read() }
    }

    /// The first row of the table, for a row or the divider under that one.
    pub fn head(&self, block: usize) -> Option<usize> {
        let (mut head, mut next) = (None, Some(block));
        while let Some(own) = next.filter(|&own| own == block || self.block(own).table.is_some()) {
            (head, next) = (self.block(own).table.and(next), self.parents[own]);
        }
        head
    }

    /// The cells of a row or a divider, with their padding and any id. One character parts each from the next.
    pub fn cells(&self, block: usize) -> Vec<Span> {
        let (row, text) = (self.block(block), self.text());
        let mut cells = divider_cells(&self.doc, block).unwrap_or_else(|| row.cells.clone());
        let has_pipes = text[row.span].contains('|') && !text[row.span].contains('\t');
        let mut start = row.span.start + usize::from(text[row.span].starts_with('|'));
        for cell in &mut cells {
            let from = cell.end.clamp(start.min(row.span.end), row.span.end);
            let parts = |byte: u8| byte == b'|' || (byte == b'\t' && !has_pipes);
            let end = text.as_bytes().slice(from..row.span.end).iter().position(|&byte| parts(byte));
            *cell = Span::new(start.min(row.span.end), end.map_or(row.span.end, |len| from + len));
            start = cell.end + 1;
        }
        cells
    }

    /// What those cells say.
    pub fn values(&self, block: usize) -> Vec<&str> {
        self.cells(block).into_iter().map(|cell| self.text()[cell].trim()).gather()
    }
}

/// The level of a heading in LaTeX or AsciiDoc.
fn title_level(block: &str) -> Option<usize> {
    const MARKS: [&str; 8] =
        ["\\chapter", "= ", "\\section", "== ", "\\subsection", "=== ", "\\subsubsection", "==== "];
    MARKS.iter().position(|mark| block.starts_with(mark)).map(|index| index / 2)
}

/// Where the indent before `at` starts, or `at` if something else is before it on its line.
fn line_start(text: &str, at: usize) -> usize {
    let before = before_space(text.slice(..at));
    match text.as_bytes().slice(before.len()..at).iter().rposition(|byte| matches!(byte, b'\n' | b'\r')) {
        Some(end) => before.len() + end + 1,
        None if before.is_empty() || before == BYTE_ORDER_MARK => before.len(),
        None => at,
    }
}
