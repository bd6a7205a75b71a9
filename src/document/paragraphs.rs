//! Labels and levels for a document whose format has already said where its blocks begin and end.

use super::label::{self, Affix, Counter};
use super::lines::Line;
use super::marker::{self, Labelled};
use super::model::{Block, BlockKind};
use super::outline::Outline;
use super::starts::Place;
use super::wrap::Layout;
use crate::lists::Gather;
use crate::span::Span;
use rustc_hash::FxHashMap;

/// The indent, in columns, that stands for one level of an automatic list.
const LEVEL_INDENT: usize = 2;

/// A cell with this many words could be a clause, of which the cell before it holds the number.
const CLAUSE_WORDS: usize = 4;

/// Where a list that numbers or bullets its paragraphs by itself has put one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Listing {
    pub list: usize,
    /// From 0, and less than [`Self::DEPTHS`].
    pub depth: usize,
}

impl Listing {
    pub(crate) const DEPTHS: usize = 9;

    pub(crate) fn key(self, depth: usize) -> usize {
        self.list * Self::DEPTHS + depth
    }

    /// The level of its last sibling, or one under its parent's. Such a list knows better than its labels suggest.
    fn level(self, suggested: usize, open: &mut FxHashMap<usize, usize>) -> usize {
        let parent = (0..self.depth).rev().find_map(|depth| open.get(&self.key(depth)));
        let level = open.get(&self.key(self.depth)).copied().or(parent.map(|parent| parent + 1)).unwrap_or(suggested);
        for depth in self.depth + 1..Self::DEPTHS {
            open.remove(&self.key(depth));
        }
        open.insert(self.key(self.depth), level);
        level
    }
}

/// Finds typed labels and bullets as in plain text, and gives levels to all but headings, which have theirs.
pub(crate) fn find_structure(text: &str, blocks: &mut [Block], listings: &[Option<Listing>]) {
    let line =
        |block: &Block| Line { start: block.span.start, content: block.span, indent: 0, quotes: 0, after_gap: true };
    let lines: Vec<_> = blocks.iter().map(line).gather();
    let (layout, mut outline, mut open) = (Layout::default(), Outline::default(), FxHashMap::default());
    for (index, (block, listing)) in blocks.iter_mut().zip(listings).enumerate() {
        let place = Place { text, lines: &lines, index, layout: &layout, outline: &outline };
        let (mut counted, mut is_listed) = (block.label.as_deref().and_then(label::read), listing.is_some());
        if !is_listed {
            let mut marker = marker::read_up_to(outline.highest_likely(), text, block.span, false);
            marker.heading = (block.kind == BlockKind::Heading).then_some(block.level);
            let typed = marker.label.filter(|typed| match block.kind {
                BlockKind::Row => numbers_row(text, block, typed, &outline),
                _ => place.is_label(&marker, typed),
            });
            if let Some(typed) = typed {
                (block.label, block.body_start) = (Some(text[typed.span].into()), typed.words);
                (counted, is_listed) = (Some(typed.label), true);
                if let Some(cell) = block.cells.first_mut() {
                    (block.body_start, *cell) = (cell.end, Span::at(cell.end));
                }
            } else if marker.bullet.is_some() && marker.words < block.span.end && block.kind != BlockKind::Row {
                (block.body_start, is_listed) = (marker.words, true);
            }
        }
        let indent = listing.map_or(0, |listing| listing.depth) * LEVEL_INDENT;
        let level = match counted {
            Some(label) => outline.labelled(label, indent),
            None if is_listed => outline.bullet(indent),
            None => outline.plain(indent),
        };
        let level = if block.kind == BlockKind::Heading {
            open = FxHashMap::default();
            outline.heading(block.level)
        } else {
            level
        };
        block.level = listing.map_or(level, |listing| listing.level(level, &mut open));
        if is_listed && block.kind == BlockKind::Paragraph {
            block.kind = BlockKind::Item;
        }
    }
}

/// Whether a row's first cell is the number of a clause in its second, and not a value.
fn numbers_row(text: &str, row: &Block, typed: &Labelled, outline: &Outline) -> bool {
    let [first, second] = row.cells[..] else { return false };
    let number = typed.label.number;
    typed.span == first
        && (number.affix, number.counter) != (Affix::Bare, Counter::Decimal(1))
        && (number.value == 1 || outline.continues(typed.label) || outline.follows(typed.label))
        && text[second].split_whitespace().nth(CLAUSE_WORDS - 1).is_some()
}

/// Whether a paragraph starts like a numbered clause: `7.2 The`, `Article 4`.
pub(crate) fn starts_like_clause(paragraph: &str) -> bool {
    marker::read(paragraph, Span::whole(paragraph), false).label.is_some_and(|typed| {
        let number = typed.label.number;
        let is_clause = matches!(
            (number.affix, number.counter),
            (Affix::Division(_), _) | (Affix::Dot, Counter::Decimal(_)) | (_, Counter::Decimal(2..))
        );
        is_clause && paragraph[typed.words..].starts_with(|first: char| !first.is_lowercase() && !first.is_numeric())
    })
}
