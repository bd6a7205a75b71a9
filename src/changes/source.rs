//! One version's text of a match, and what in it is not words.

use crate::document::{Doc, Pair, pairs};
use crate::lists::Gather;
use crate::span::{Change, NEW, OLD, Slice, Span, overlapping};
use crate::text::{after_space, before_space, simd};
use std::ops::Range;

pub(super) struct Version<'a> {
    pub doc: &'a Doc,
    /// What `compare` does not read as words, in order.
    pub markup: Vec<Span>,
}

pub(super) struct Source<'a> {
    pub text: &'a str,
    markup: &'a [Span],
    /// What parts the blocks of a split or a join, labels included.
    seams: Vec<Span>,
    pub pairs: Vec<Pair>,
}

impl Version<'_> {
    pub(super) fn extent(&self, blocks: &Range<usize>) -> Span {
        self.doc.block(blocks.start).span.cover(self.doc.block(blocks.end - 1).span)
    }

    pub(super) fn source(&self, blocks: Range<usize>) -> Source<'_> {
        let markup = if blocks.is_empty() { &[] } else { touched(&self.markup, self.extent(&blocks)) };
        let blocks = self.doc.blocks.slice(blocks);
        let mut all_pairs = Vec::new();
        blocks.iter().for_each(|block| all_pairs.append(&mut pairs(self.doc, block)));
        Source {
            text: &self.doc.text,
            markup,
            seams: blocks.windows(2).map(|pair| Span::new(pair[0].span.end, pair[1].body_start)).gather(),
            pairs: all_pairs,
        }
    }
}

impl Source<'_> {
    /// The same, with only the pairs that are in a span or near it.
    pub(super) fn around(&self, span: Span) -> Self {
        let [start, end] = [span.start, span.end].map(|at| self.pairs.partition_point(|pair| pair.opening.start < at));
        let pairs = self.pairs.slice(start.saturating_sub(MAX_PAIRS_SEARCHED)..end).iter().copied();
        Self { seams: Vec::new(), pairs: pairs.filter(|pair| pair.closing.end >= span.start).gather(), ..*self }
    }

    /// The white space and markup from `at` on, as far as `limit`.
    pub(super) fn margin_after(&self, at: usize, limit: usize) -> Span {
        let mut end = at;
        loop {
            end = limit - after_space(&self.text[Span::new(end, limit)]).len();
            match self.wordless_at(end).filter(|_| end < limit) {
                Some(span) => end = span.end.min(limit),
                None => return Span::new(at, end),
            }
        }
    }

    pub(super) fn margin_before(&self, at: usize, limit: usize) -> Span {
        let mut start = at;
        loop {
            start = limit + before_space(&self.text[Span::new(limit, start)]).len();
            match (start > limit).then(|| self.wordless_at(start - 1)).flatten() {
                Some(span) => start = span.start.max(limit),
                None => return Span::new(start, at),
            }
        }
    }

    /// From `at` to the next white space or markup.
    pub(super) fn word_after(&self, at: usize, limit: usize) -> Span {
        let space = self.text[Span::new(at, limit)].find(char::is_whitespace).map_or(limit, |offset| at + offset);
        let next = |spans| touched(spans, Span::new(at, space)).first().map_or(space, |span: &Span| span.start);
        Span::new(at, next(self.markup).min(next(&self.seams)).max(at))
    }

    pub(super) fn has_seam(&self, span: Span) -> bool {
        !span.is_empty() && !touched(&self.seams, span).is_empty()
    }

    /// Whether it holds only words and white space.
    pub(super) fn is_plain(&self, span: Span) -> bool {
        self.pairs.is_empty() && !self.has_seam(span) && touched(self.markup, span).is_empty()
    }

    /// The markup with which the text ends, if it does.
    pub(super) fn markup_ending(&self, end: usize) -> Option<Span> {
        self.markup.last().copied().filter(|last| last.end == end)
    }

    /// `span` with the delimiters that enclose nothing else: all of `**late**` for `late`, but not of `**late fees**`.
    pub(super) fn with_delimiters(&self, mut span: Span, room: Span) -> Span {
        let near = &self.pairs[..self.pairs.partition_point(|pair| pair.opening.start < span.end)];
        for pair in near.iter().rev().take(MAX_PAIRS_SEARCHED) {
            let whole = pair.opening.cover(pair.closing);
            if span.contains(Span::new(pair.opening.end, pair.closing.start)) && room.contains(whole) {
                span = span.cover(whole);
            }
        }
        span
    }

    fn wordless_at(&self, at: usize) -> Option<Span> {
        if self.markup.is_empty() && self.seams.is_empty() {
            return None;
        }
        [self.markup, &self.seams].into_iter().find_map(|spans| touched(spans, Span::new(at, at + 1)).first().copied())
    }
}

/// Keeps the search linear in a block of thousands. A pair that is missed is still kept balanced, as any other is.
const MAX_PAIRS_SEARCHED: usize = 64;

pub(super) fn texts<'a>(sources: &[Source<'a>; 2], spans: Change) -> [&'a str; 2] {
    [&sources[OLD].text[spans.old], &sources[NEW].text[spans.new]]
}

pub(super) fn reads_same(sources: &[Source; 2], spans: Change) -> bool {
    spans.old.len() == spans.new.len() && simd::is_same(&sources[OLD].text[spans.old], &sources[NEW].text[spans.new])
}

fn touched(spans: &[Span], span: Span) -> &[Span] {
    overlapping(spans, span, |&own| own)
}
