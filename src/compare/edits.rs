//! The word edits inside a link, in flat offsets.

use super::columns::Columns;
use super::flat::Flat;
use super::links::Link;
use super::{NEW, OLD};
use crate::diff::{Differ, Texts, room_between};
use crate::document::is_verbatim;
use crate::lists::{Gather, PushAll};
use crate::span::{Change, SIDES, Side, Slice, Span, per_side, push_change};
use crate::text::{Splitter, figure_at, has_line_end, is_blank, simd, trimmed};

pub(super) struct Editor<'a> {
    flats: &'a [Flat<'a>; 2],
    columns: &'a Columns,
    differ: Differ,
    /// The formats may cut one row into cells differently.
    ignores_layout: bool,
}

impl<'a> Editor<'a> {
    pub(super) const fn new(
        flats: &'a [Flat<'a>; 2],
        columns: &'a Columns,
        differ: Differ,
        ignores_layout: bool,
    ) -> Self {
        Self { flats, columns, differ, ignores_layout }
    }

    pub(super) const fn approximate(&self) -> bool {
        self.differ.approximate()
    }

    /// Nothing in `departed`, which are (side, span) in order, is matched: those sentences are elsewhere now.
    pub(super) fn of_link(&mut self, link: &Link, departed: &[(Side, Span)]) -> Vec<Change> {
        let [old, new] = per_side(|side| self.flats[side].doc.block(link.spans[side].start));
        let spans = per_side(|side| self.flats[side].span_of(link.spans[side]));
        let is_recut = || {
            link.spans.iter().any(|blocks| blocks.len() > 1)
                || old.cells.len() != new.cells.len()
                || (!self.flats[OLD].rules.is_fitted
                    && self.flats[OLD].text[spans[OLD]] == self.flats[NEW].text[spans[NEW]])
        };
        if !(old.cells.is_empty() || new.cells.is_empty() || self.ignores_layout && is_recut()) {
            return self.of_cells(link.spans);
        }
        match [is_verbatim(self.flats[OLD].doc, old), is_verbatim(self.flats[NEW].doc, new)] {
            [true, true] => self.of_lines(spans),
            [false, false] => self.of_words(spans, departed, Some(link.spans)),
            _ => self.of_words(spans, departed, None),
        }
    }

    /// A line that was both indented and reworded is one edit, since half of that is a line that neither version has.
    fn of_lines(&mut self, spans: [Span; 2]) -> Vec<Change> {
        let (old, new) = (self.flats[OLD].text.as_str(), self.flats[NEW].text.as_str());
        let mut changes = self.exact(spans, &[]);
        changes.dedup_by(|next, last| {
            let is_indent = is_blank(&old[last.old]) && is_blank(&new[last.new]);
            let joins = is_indent && !has_line_end(old.slice(last.old.end..next.old.start));
            *last = if joins { last.cover(*next) } else { *last };
            joins
        });
        changes
    }

    /// Spacing alone is an edit only where it is content, and only if the `blocks` are given.
    pub(super) fn of_words(
        &mut self,
        spans: [Span; 2],
        departed: &[(Side, Span)],
        blocks: Option<[Span; 2]>,
    ) -> Vec<Change> {
        let (flats, exact) = (self.flats, self.exact(spans, departed));
        let (old, new) = (flats[OLD].text.as_str(), flats[NEW].text.as_str());
        let (mut changes, whole) = (Vec::with_capacity(exact.len()), Change { old: spans[OLD], new: spans[NEW] });
        for (index, &change) in exact.iter().enumerate() {
            let room = room_between(whole, exact[..index].last(), exact.get(index + 1));
            let change = with_whole_figures([old, new], change, whole, room);
            let is_spacing = is_blank(&old[change.old]) && is_blank(&new[change.new]);
            if !is_spacing || blocks.is_some_and(|blocks| is_content(flats, blocks, change)) {
                push_change(&mut changes, change);
            }
        }
        for change in &mut changes {
            let words = Change { old: trimmed(old, change.old), new: trimmed(new, change.new) };
            *change = if words.is_empty() { *change } else { words };
        }
        changes
    }

    fn exact(&mut self, spans: [Span; 2], departed: &[(Side, Span)]) -> Vec<Change> {
        let [old, new] = per_side(|side| {
            let mut text = std::borrow::Cow::from(&self.flats[side].text[spans[side]]);
            for (_, sentence) in departed.iter().filter(|departed| departed.0 == side) {
                // Control characters are words by themselves, and each side has its own.
                let blank = ["\u{1}", "\u{2}"][side].repeat(sentence.len());
                text.to_mut()
                    .replace_range(sentence.start - spans[side].start..sentence.end - spans[side].start, &blank);
            }
            text
        });
        if simd::is_same(&old, &new) {
            return Vec::new();
        }
        let mut changes = self.differ.changes(Texts { old: &old, new: &new, splitter: Splitter::Word });
        changes.iter_mut().for_each(|change| *change = change.shifted(spans[OLD].start, spans[NEW].start));
        changes
    }

    fn of_cells(&mut self, blocks: [Span; 2]) -> Vec<Change> {
        let rows @ [old, new] = per_side(|side| self.flats[side].doc.block(blocks[side].start));
        let is_cut_alike = || {
            !self.columns.have_changed()
                && old.cells.len() == new.cells.len()
                && old.cells.iter().zip(&new.cells).all(|(old, new)| old.len() == new.len())
        };
        if simd::is_same(&self.flats[OLD].doc.text[old.span], &self.flats[NEW].doc.text[new.span]) && is_cut_alike() {
            return Vec::new();
        }
        let cells = per_side(|side| -> Vec<Span> {
            let flat = &self.flats[side];
            rows[side].cells.iter().map(|&cell| trimmed(&flat.text, flat.flattened(cell))).gather()
        });
        let (mut changes, mut next) = (Vec::new(), [0, 0]);
        for column in self.columns.of_rows(rows).iter() {
            let spans = per_side(|side| {
                let cells = &cells[side];
                next[side] = column[side].map_or(next[side], |cell| cell + 1);
                let place = || Span::at(cells.get(next[side]).map_or(cells[cells.len() - 1].end, |cell| cell.start));
                column[side].map_or_else(place, |cell| cells[cell])
            });
            changes.push_all(self.of_words(spans, &[], Some(blocks)));
        }
        changes
    }
}

/// Whether a change of spacing is to a tab or a line break, or inside code. Where a paragraph was split at its line
/// break, the split says it all.
fn is_content(flats: &[Flat; 2], blocks: [Span; 2], change: Change) -> bool {
    let (mut has_break, mut is_in_code) = (false, !flats[OLD].rules.across_formats);
    for side in SIDES {
        let (flat, span) = (&flats[side], change.on(side));
        let earlier = flat.bodies.slice(blocks[side].start..blocks[side].end - 1);
        let passed = earlier.partition_point(|body| body.end < span.start);
        if earlier.get(passed).is_some_and(|body| body.end <= span.end) {
            return false;
        }
        has_break |= flat.text[span].contains(['\t', '\n']);
        is_in_code &= flat.doc.is_in_code(flat.original(blocks[side].start + passed, span).start);
    }
    has_break || is_in_code
}

/// Grows a change over the rest of any figure that it cuts on either side, as 八 → 六 does in 五十八.
fn with_whole_figures(texts: [&str; 2], change: Change, whole: Change, room: Change) -> Change {
    let (mut before, mut after) = (0, 0);
    for side in SIDES {
        let (Span { start, end }, whole) = (change.on(side), whole.on(side));
        let cut_at = |at: usize| {
            texts[side].as_bytes().slice(..at).last().filter(|last| !last.is_ascii_alphabetic())?;
            let figure = figure_at(&texts[side][whole], at - whole.start)?.shifted(whole.start);
            (figure.start < at).then(|| figure.within(room.on(side)))
        };
        before = cut_at(start).map_or(0, |figure| start - figure.start).max(before);
        after = cut_at(end).map_or(0, |figure| figure.end - end).max(after);
    }
    if before + after == 0 {
        return change;
    }
    // Under an option such as `ignore_typography`, what was kept may be spelt in two ways.
    let kept_before = |side: Side| texts[side].slice(room.on(side).start..change.on(side).start);
    let kept_after = |side: Side| texts[side].slice(change.on(side).end..room.on(side).end);
    let [old, new] = per_side(|side| [kept_before(side).as_bytes(), kept_after(side).as_bytes()]);
    before *= usize::from(simd::common_suffix(old[0], new[0]) >= before);
    after *= usize::from(simd::common_prefix(old[1], new[1]) >= after);
    Change::of(|side| Span::new(change.on(side).start - before, change.on(side).end + after))
}
