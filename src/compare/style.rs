//! Differences in the marks on the words that a block kept.

use super::flat::{Flat, Rules};
use super::{NEW, OLD};
use crate::diff::{Algorithm, Differ, Texts, room_between};
use crate::document::{Doc, Format, MarkKind};
use crate::lists::{Gather, PushAll};
use crate::sort::Order;
use crate::span::{Change, Side, Slice, Span, per_side};
use crate::text::{Splitter, hash, is_blank, mix, simd, trimmed};

/// The warning for what a comparison across formats leaves out.
pub(super) fn left_out(old: &Doc, new: &Doc) -> Option<String> {
    (old.format != new.format).then(|| {
        "The documents are in different formats, so only their wording was compared: not emphasis, link targets, \
         heading levels or table layout."
            .to_owned()
    })
}

/// A mark touches a word if no more marks than this are between them, as in `Fees.")`.
const MAX_MARKS_PASSED: usize = 8;

/// It takes words away, makes another figure of 106, or gives a clause to the other party's column.
const fn bears_on_meaning(kind: MarkKind) -> bool {
    matches!(
        kind,
        MarkKind::Strike | MarkKind::Invisible | MarkKind::Superscript | MarkKind::Subscript | MarkKind::Aside
    )
}

/// The marks of a document, over its flat text.
struct Looks {
    /// Where each stretch starts, and the look of the text from there on. No two in a row look the same.
    stretches: Vec<(usize, Look)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Look {
    /// A digest of the marks, with the values of those that format the text.
    style: u64,
    /// A digest of the link targets and objects that the text does not spell out.
    target: u64,
}

impl Looks {
    #[inline(never)]
    fn new(flat: &Flat) -> Self {
        let mut edges = Vec::with_capacity(2 * flat.doc.marks.len());
        let across_formats = flat.rules.across_formats;
        for mark in flat.doc.marks.iter().filter(|mark| !across_formats || bears_on_meaning(mark.kind)) {
            let span = flat.flattened(mark.span);
            let has_value =
                if across_formats { mark.kind == MarkKind::Aside } else { flat.doc.format != Format::Markdown };
            let value = mark.value.as_ref().filter(|_| has_value);
            let value = value.map_or(0, |value| mix(1 + mark.kind as u64, hash(value.as_bytes())));
            edges.push_all([(span.start, mark.kind, 1, value), (span.end, mark.kind, -1, value.wrapping_neg())]);
        }
        edges.order_by(|edge| edge.0);
        // Marks of one kind may nest, and bold in bold is still bold.
        let (mut open, mut values, mut target) = ([0_i32; MarkKind::Formatting as usize + 1], 0_u64, 0_u64);
        let mut stretches: Vec<(usize, Look)> = Vec::with_capacity(edges.len());
        for (at, kind, step, value) in edges {
            open[kind as usize] += step;
            let is_target = matches!(kind, MarkKind::Link | MarkKind::Picture | MarkKind::Object);
            let sum = if is_target { &mut target } else { &mut values };
            *sum = sum.wrapping_add(value);
            let kinds = open.iter().fold(0, |kinds, &open| kinds << 1 | u64::from(open > 0));
            let look = Look { style: values.wrapping_add(kinds), target };
            stretches.pop_if(|last| last.0 == at);
            if stretches.last().map_or_else(Look::default, |last| last.1) != look {
                stretches.push((at, look));
            }
        }
        Self { stretches }
    }

    fn from(&self, at: usize) -> (Look, &[(usize, Look)]) {
        let (before, after) = self.stretches.split_at(self.stretches.partition_point(|stretch| stretch.0 <= at));
        (before.last().map_or_else(Look::default, |stretch| stretch.1), after)
    }

    /// The look of a whole span, which also tells where in it the look changes: 10⁶ is not 1⁰⁶.
    fn look(&self, span: Span) -> Look {
        let (mut look, after) = self.from(span.start);
        let mut last = look;
        for &(at, next) in after.iter().take_while(|next| next.0 < span.end) {
            let add = |digest: u64, own: u64| mix(mix(digest, 1 + (at - span.start) as u64), own);
            if next.style != last.style {
                look.style = add(look.style, next.style);
            }
            if next.target != last.target {
                look.target = add(look.target, next.target);
            }
            last = next;
        }
        look
    }
}

/// The kept words that differ all the same, in flat offsets.
#[derive(Default)]
pub(super) struct Differences {
    pub restyled: Vec<Change>,
    /// Their link target or object changed, which is an edit.
    pub retargeted: Vec<Change>,
}

pub(super) struct Styles<'a> {
    flats: &'a [Flat<'a>; 2],
    looks: [Looks; 2],
    /// Forgives nothing, and so lines up the words of a stretch that was kept though it is spelt in two ways.
    differ: Differ,
}

impl<'a> Styles<'a> {
    pub(super) fn new(flats: &'a [Flat<'a>; 2]) -> Self {
        Self { flats, looks: per_side(|side| Looks::new(&flats[side])), differ: Differ::exact(Algorithm::Patience) }
    }

    /// In what `changes` leave of `whole`, which `is_pair` if each of its blocks has one partner.
    pub(super) fn differences(&mut self, whole: Change, changes: &[Change], is_pair: bool) -> Differences {
        let (flats, mut found) = (self.flats, Differences::default());
        let is_plain = |side: Side| {
            self.looks[side].stretches.is_empty() || self.looks[side].look(whole.on(side)) == Look::default()
        };
        if (flats[OLD].rules.across_formats && !flats[OLD].rules.is_fitted) || (is_plain(OLD) && is_plain(NEW)) {
            return found;
        }
        for index in 0..=changes.len() {
            let kept = room_between(whole, changes[..index].last(), changes.get(index));
            // The space beside an edit may have come or gone with it.
            let kept = Change::of(|side| {
                trimmed(&flats[side].text, Span::new(kept.on(side).start.min(kept.on(side).end), kept.on(side).end))
            });
            let (old, new) = (&flats[OLD].text[kept.old], &flats[NEW].text[kept.new]);
            if !simd::is_same(old, new) {
                let mut respelt = self.differ.changes(Texts { old, new, splitter: Splitter::Word });
                respelt.iter_mut().for_each(|change| *change = change.shifted(kept.old.start, kept.new.start));
                self.word_by_word(kept, &respelt, false, &mut found);
            } else if self.looks[OLD].look(kept.old) != self.looks[NEW].look(kept.new) {
                self.word_by_word(kept, &[], is_pair, &mut found);
            }
        }
        found
    }

    /// In Markdown, `**Fees.**` for `**Fees**.` is layout. On a page a minus sign can be white, so every token counts
    /// there, and between Word files even the spaces if they `are_in_step`.
    #[inline(never)]
    fn word_by_word(&self, kept: Change, respelt: &[Change], are_in_step: bool, found: &mut Differences) {
        let flats = self.flats;
        let Rules { in_editor, is_fitted, .. } = flats[OLD].rules;
        let is_docx = flats[OLD].doc.format == Format::Docx && !in_editor && !is_fitted;
        let counts = |side: Side, token: Span| is_docx || is_fitted || !clings(&flats[side].text, token);
        let mut last = None;
        for index in 0..=2 * respelt.len() {
            let (passed, ahead) = respelt.split_at(index / 2);
            let is_same = index % 2 == 0;
            let stretch = if is_same { room_between(kept, passed.last(), ahead.first()) } else { ahead[0] };
            let [old, new] = per_side(|side| -> Vec<Span> {
                let text = flats[side].text.as_str();
                let tokens = Splitter::Word.tokens(text, stretch.on(side));
                tokens.filter(|&token| (is_docx && are_in_step) || !is_blank(&text[token])).gather()
            });
            // `1e-3` has more tokens than `0.001`, and only their starts are known to go together.
            let paired = if old.len() == new.len() { old.len() } else { 1 };
            for (&old, &new) in
                old.iter().zip(&new).take(paired).filter(|&(&old, &new)| counts(OLD, old) && counts(NEW, new))
            {
                let (was, is) = (self.looks[OLD].look(old), self.looks[NEW].look(new));
                let add = |places: &mut Vec<Change>, goes_on: bool| match places.last_mut().filter(|_| goes_on) {
                    Some(place) => *place = place.cover(Change { old, new }),
                    None => places.push(Change { old, new }),
                };
                let goes_on =
                    |part: fn(Look) -> u64| last.is_some_and(|(a, b)| (part(a), part(b)) == (part(was), part(is)));
                if was.style != is.style {
                    add(&mut found.restyled, goes_on(|look| look.style));
                }
                if was.target != is.target && was.target != 0 && is.target != 0 {
                    add(&mut found.retargeted, goes_on(|look| look.target));
                }
                last = Some((was, is));
            }
        }
    }
}

/// Whether a token is punctuation that touches a word.
fn clings(text: &str, token: Span) -> bool {
    fn is_word(next: char) -> bool {
        next.is_alphanumeric() || next == '\u{fffc}'
    }
    fn meets_word(marks: impl Iterator<Item = char>) -> bool {
        marks.take(MAX_MARKS_PASSED).find(|&next| is_word(next) || next.is_whitespace()).is_some_and(is_word)
    }
    !text[token].starts_with(is_word)
        && (meets_word(text.slice(..token.start).chars().rev()) || meets_word(text.slice(token.start..).chars()))
}
