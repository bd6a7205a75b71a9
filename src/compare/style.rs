//! Differences of form: a block's kind, its heading level, and the marks on the words that it kept.

use super::flat::Flat;
use super::links::Link;
use super::{NEW, OLD};
use crate::diff::room_between;
use crate::document::{BlockKind, Doc, Format, MarkKind};
use crate::sort::Order;
use crate::span::{Change, Span};
use crate::text::{Splitter, hash, mix, simd};

/// The warning for what a comparison across formats leaves out.
pub(super) fn left_out(old: &Doc, new: &Doc) -> Option<String> {
    (old.format != new.format).then(|| {
        "The documents are in different formats, so only their wording was compared: not emphasis, link targets, \
         heading levels or table layout."
            .to_owned()
    })
}

/// The marks of a document, over its flat text.
pub(super) struct Styles {
    /// Where each stretch starts, and the look of the text from there on.
    stretches: Vec<(usize, Look)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Look {
    /// A bit for each kind of mark.
    kinds: u16,
    /// A digest of the link targets and objects that the text does not spell out.
    hidden: u64,
}

impl Styles {
    pub(super) fn new(flat: &Flat) -> Self {
        let mut edges = Vec::with_capacity(2 * flat.doc.marks.len());
        for mark in &flat.doc.marks {
            let span = flat.flattened(mark.span);
            let hidden = mark.value.as_ref().filter(|_| flat.doc.format != Format::Markdown);
            let hidden = hidden.map_or(0, |value| mix(1, hash(value.as_bytes())));
            edges.extend([(span.start, mark.kind, 1, hidden), (span.end, mark.kind, -1, hidden.wrapping_neg())]);
        }
        edges.order_by(|edge| edge.0);
        let (mut open, mut look) = ([0_i32; MarkKind::Format as usize + 1], Look::default());
        let stretches = edges.into_iter().map(|(at, kind, step, hidden)| {
            open[kind as usize] += step;
            look.kinds = open.iter().fold(0, |kinds, &open| kinds << 1 | u16::from(open > 0));
            look.hidden = look.hidden.wrapping_add(hidden);
            (at, look)
        });
        Self { stretches: stretches.collect() }
    }

    fn from(&self, at: usize) -> (Look, &[(usize, Look)]) {
        let (before, after) = self.stretches.split_at(self.stretches.partition_point(|stretch| stretch.0 <= at));
        (before.last().map_or_else(Look::default, |stretch| stretch.1), after)
    }

    fn is_plain(&self, span: Span) -> bool {
        let (look, after) = self.from(span.start);
        look == Look::default() && after.first().is_none_or(|next| next.0 >= span.end)
    }

    /// Each look in a span, with how far into the span it starts.
    fn looks(&self, span: Span) -> impl Iterator<Item = (usize, Look)> {
        let (first, after) = self.from(span.start);
        let inside = after.iter().take_while(move |next| next.0 < span.end);
        std::iter::once((0, first)).chain(inside.map(move |&(at, look)| (at - span.start, look)))
    }

    /// The words of a span, each with the marks on any part of it.
    fn words<'a>(&'a self, text: &'a str, span: Span) -> impl Iterator<Item = (Span, Look)> + 'a {
        let is_word = |token: &Span| text[*token].starts_with(|c: char| c.is_alphanumeric() || c == '\u{fffc}');
        Splitter::Word.tokens(text, span).filter(is_word).map(|word| {
            let (mut look, after) = self.from(word.start);
            after.iter().take_while(|next| next.0 < word.end).for_each(|next| look.kinds |= next.1.kinds);
            (word, look)
        })
    }
}

/// Whether the link is restyled, and the kept words whose link target or object changed, which are edits.
pub(super) fn differences(
    flats: &[Flat; 2],
    styles: &[Styles; 2],
    link: &Link,
    changes: &[Change],
) -> (bool, Vec<Change>) {
    if flats[OLD].doc.format != flats[NEW].doc.format {
        return (false, Vec::new());
    }
    let [a, b] = [OLD, NEW].map(|side| &flats[side].doc.blocks[link.spans[side].start]);
    let is_pair = link.spans.iter().all(|span| span.len() == 1);
    let mut restyled = is_pair && (a.kind != b.kind || (a.kind == BlockKind::Heading && a.level != b.level));

    let [old, new] = [OLD, NEW].map(|side| flats[side].span_of(link.spans[side].range()));
    let mut retargeted: Vec<Change> = Vec::new();
    if styles[OLD].is_plain(old) && styles[NEW].is_plain(new) {
        return (restyled, retargeted);
    }
    for index in 0..=changes.len() {
        let kept = room_between(Change { old, new }, changes[..index].last(), changes.get(index));
        let kept = Change::of(|side| Span::new(kept.on(side).start.min(kept.on(side).end), kept.on(side).end));
        let is_same_text = simd::is_same(&flats[OLD].text[kept.old], &flats[NEW].text[kept.new]);
        if is_same_text && styles[OLD].looks(kept.old).eq(styles[NEW].looks(kept.new)) {
            continue;
        }
        let words = |side: usize| styles[side].words(&flats[side].text, kept.on(side));
        let mut last_pair = None;
        for ((old, old_look), (new, new_look)) in words(OLD).zip(words(NEW)) {
            restyled |= old_look.kinds != new_look.kinds;
            let pair = (old_look.hidden, new_look.hidden);
            match retargeted.last_mut() {
                _ if pair.0 == pair.1 || pair.0 == 0 || pair.1 == 0 => {}
                Some(last) if last_pair == Some(pair) => *last = last.cover(Change { old, new }),
                _ => retargeted.push(Change { old, new }),
            }
            last_pair = Some(pair);
        }
    }
    (restyled, retargeted)
}
