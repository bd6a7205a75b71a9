//! A side's changes, guided by `compare`: exact like a flat diff, but never matching text across its blocks.

use super::edits::{self, Role, Side, is_spacing, without_spacing};
use crate::compare::{CompareOptions, Comparison, Match, MoveLevel, ReferenceStatus, compare};
use crate::diff::{Differ, Texts, room_between};
use crate::document::{Block, BlockKind, Doc, ParseOptions, parse_pair};
use crate::lists::{Gather, PushAll};
use crate::sort::Order;
use crate::span::{Change, Span};
use crate::text::{Splitter, simd};

/// Placeholders that the diff sees in place of text that it must not match: a moved sentence in the base and in the
/// side, and, as white space, what parts two blocks. Texts that hold one are merged plainly.
pub(super) const MASKS: [char; 3] = ['\u{1}', '\u{2}', '\u{b}'];

pub(super) struct Guide<'a> {
    pub(super) texts: Texts<'a>,
    pub(super) base: Doc,
    pub(super) side: Doc,
    pub(super) comparison: Comparison,
}

impl<'a> Guide<'a> {
    /// None if the texts are past the limits of `compare`.
    pub(super) fn new(texts: Texts<'a>) -> Option<Self> {
        let (base, side) = parse_pair(texts.old, texts.new, &ParseOptions::default()).ok()?;
        let comparison = compare(&base, &side, &CompareOptions::default()).ok()?;
        Some(Self { texts, base, side, comparison })
    }

    /// Each move from the base to the side, labels and markup included, in the side's order.
    pub(super) fn moves(&self) -> impl Iterator<Item = (Change, MoveLevel)> {
        self.comparison.moves.iter().map(|moved| {
            let whole = |doc: &Doc, span: Span| match moved.level {
                MoveLevel::Sentence => span,
                MoveLevel::Block => {
                    let first = doc.blocks.partition_point(|block| block.body_start < span.start);
                    Span::new(doc.blocks[first].span.start, span.end)
                }
            };
            (Change { old: whole(&self.base, moved.old), new: whole(&self.side, moved.new) }, moved.level)
        })
    }

    /// What changed in place, and then what changed inside each of [`Self::moves`]. `sources` are where both sides'
    /// moves come from, in order.
    pub(super) fn sides(&self, differ: &mut Differ, sources: &[Span]) -> (Side<'a>, Vec<Side<'a>>) {
        let sentences = |end: fn(&Change) -> Span| {
            let mut spans: Vec<_> =
                self.moves().filter(|moved| moved.1 == MoveLevel::Sentence).map(|moved| end(&moved.0)).gather();
            spans.order_by(|&span| span);
            spans
        };
        let destinations: Vec<_> = self.moves().map(|(moved, _)| moved.new).gather();
        let masked = [sentences(|moved| moved.old), sentences(|moved| moved.new)];
        let mut walk =
            Walk { guide: self, differ, moved: [sources, &destinations], masked: &masked, changes: Vec::new() };

        let paired = self.comparison.matches.iter().filter(|found| found.is_paired());
        let (moved, in_place): (Vec<_>, Vec<_>) = paired.partition(|found| found.moved);
        let top = walk.side(self.texts.whole(), &in_place);
        let inner = self.moves().map(|(whole, level)| {
            if level == MoveLevel::Sentence {
                walk.diff(whole, &Default::default(), Role::Wrapping);
                return walk.finish(whole);
            }
            let before = |at: usize| moved.partition_point(|found| self.extent(found).new.start < at);
            walk.side(whole, &moved[before(whole.new.start)..before(whole.new.end)])
        });
        (top, inner.gather())
    }

    pub(super) fn blocks(&self, found: &Match) -> [&[Block]; 2] {
        [&self.base.blocks[found.old.clone()], &self.side.blocks[found.new.clone()]]
    }

    fn extent(&self, found: &Match) -> Change {
        let [old, new] = self.blocks(found).map(|blocks| blocks[0].span.cover(blocks[blocks.len() - 1].span));
        Change { old, new }
    }

    fn is_followed_reference(&self, new: Span) -> bool {
        let references = &self.comparison.references;
        references
            .get(references.partition_point(|reference| reference.span.end < new.end))
            .is_some_and(|reference| reference.status == ReferenceStatus::Followed && reference.span.start <= new.start)
    }
}

/// Parts a label or a bullet from the space after it, if that became another kind of space, such as a tab.
fn without_gap(texts: Texts, frame: Change) -> (Change, Option<Change>) {
    let lead = |text: &str, span: Span| Span::whole(text[span].trim_end()).shifted(span.start);
    let leads = Change { old: lead(texts.old, frame.old), new: lead(texts.new, frame.new) };
    let gap = room_between(frame, Some(&leads), None);
    let is_respaced = !leads.is_one_sided() && !gap.is_one_sided() && texts.old[gap.old] != texts.new[gap.new];
    if is_respaced { (leads, Some(gap)) } else { (frame, None) }
}

struct Walk<'w, 'a> {
    guide: &'w Guide<'a>,
    differ: &'w mut Differ,
    /// In the base and in the side: all moved text, and this side's moved sentences.
    moved: [&'w [Span]; 2],
    masked: &'w [Vec<Span>; 2],
    changes: Vec<(Change, Role)>,
}

impl<'a> Walk<'_, 'a> {
    fn side(&mut self, whole: Change, matches: &[&Match]) -> Side<'a> {
        let mut last = None;
        for found in matches {
            let extent = self.guide.extent(found);
            self.gap(room_between(whole, last.as_ref(), Some(&extent)));
            self.matched(found, extent);
            last = Some(extent);
        }
        self.gap(room_between(whole, last.as_ref(), None));
        self.finish(whole)
    }

    fn finish(&mut self, whole: Change) -> Side<'a> {
        Side::new(self.guide.texts, whole, &std::mem::take(&mut self.changes))
    }

    /// The blocks between two matches. Where something moves, their words have nothing to do with each other.
    fn gap(&mut self, gap: Change) {
        let texts = self.guide.texts;
        let touches = |spans: &[Span], gap: Span| {
            let near = &spans[..spans.partition_point(|span| span.start < gap.end)];
            // A sentence's move may lie inside a block's, so the last start is not always the last end.
            near.iter().rev().take(2).any(|span| span.overlaps(gap))
        };
        let (old, new) = texts.bytes(gap);
        let is_blank = |bytes: &[u8]| bytes.trim_ascii().is_empty();
        if !is_blank(old) && !is_blank(new) && !touches(self.moved[0], gap.old) && !touches(self.moved[1], gap.new) {
            return self.diff(gap, &Default::default(), Role::Spacing);
        }
        let spaces = |bytes: &[u8], rest: &[u8]| bytes.len() - rest.len();
        let mut prefix = simd::common_prefix(old, new).min(spaces(old, old.trim_ascii_start()));
        prefix -= usize::from(old[..prefix].ends_with(b"\r"));
        let (old, new) = (&old[prefix..], &new[prefix..]);
        let suffix = simd::common_suffix(old, new).min(spaces(old, old.trim_ascii_end()));
        let change =
            Change::new(gap.old.start + prefix..gap.old.end - suffix, gap.new.start + prefix..gap.new.end - suffix);
        let role = |part| if is_spacing(texts, part) { Role::Spacing } else { Role::Wording };
        self.changes.push_all(without_spacing(texts, change).map(|part| (part, role(part))));
        // The very same text may have left a gap and come back to it as part of a move.
        if old == new && !is_blank(old) {
            self.changes.push((change, Role::Wording));
        }
    }

    fn matched(&mut self, found: &Match, extent: Change) {
        let (texts, blocks) = (self.guide.texts, self.guide.blocks(found));
        let [old, new] = blocks.map(|blocks| &blocks[0]);
        let whole_frame = Change::new(old.span.start..old.body_start, new.span.start..new.body_start);
        let (frame, gap) = without_gap(texts, whole_frame);
        if texts.old[frame.old] != texts.new[frame.new] {
            let role = match (&old.label, &new.label) {
                (Some(a), Some(b)) if texts.old[frame.old].replacen(a, b, 1) == texts.new[frame.new] => Role::Label,
                _ if is_spacing(texts, frame) => Role::Spacing,
                _ => Role::Frame,
            };
            // The label alone, so that the other side may restyle the same block.
            let words = Texts { splitter: Splitter::Word, ..texts };
            self.changes
                .push((if old.label.is_some() && new.label.is_some() { words.narrow(frame) } else { frame }, role));
        }
        self.changes.push_all(gap.map(|gap| (gap, Role::Spacing)));

        let bodies = room_between(extent, Some(&whole_frame), None);
        let masks = [(0, bodies.old), (1, bodies.new)].map(|(side, body)| {
            let sentences = &self.masked[side][self.masked[side].partition_point(|span| span.start < body.start)..];
            let sentences = sentences.iter().take_while(|span| span.end <= body.end).map(|&span| (span, MASKS[side]));
            let seams = blocks[side].windows(2).map(|pair| (Span::new(pair[0].span.end, pair[1].body_start), MASKS[2]));
            sentences.chain(seams).gather()
        });
        self.diff(bodies, &masks, if old.kind == BlockKind::Code { Role::Spacing } else { Role::Wrapping });
    }

    /// `spacing` is the role of white space here.
    fn diff(&mut self, within: Change, masks: &[Vec<(Span, char)>; 2], spacing: Role) {
        let texts = self.guide.texts;
        let [old, new] =
            [(texts.old, within.old, &masks[0]), (texts.new, within.new, &masks[1])].map(|(text, span, masks)| {
                let mut text = std::borrow::Cow::from(&text[span]);
                for (masked, mask) in masks {
                    let range = masked.start - span.start..masked.end - span.start;
                    text.to_mut().replace_range(range, &mask.to_string().repeat(masked.len()));
                }
                text
            });
        if old == new {
            return;
        }
        for (change, role) in edits::changes(self.differ, Texts { old: &old, new: &new, ..texts }) {
            let (joins, splits) =
                (old[change.old.range()].contains(MASKS[2]), new[change.new.range()].contains(MASKS[2]));
            let change = change.shifted(within.old.start, within.new.start);
            let role = match role {
                Role::Spacing if joins => Role::Frame,
                Role::Spacing if splits => Role::Seam,
                Role::Spacing => spacing,
                Role::Wording if !change.is_one_sided() && self.guide.is_followed_reference(change.new) => {
                    Role::Reference
                }
                role => role,
            };
            self.changes.push((change, role));
        }
    }
}
