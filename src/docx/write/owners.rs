//! Which revision of the change set each tracked change is written for, and so whose it is and what is decided for it.

use super::Writer;
use super::credits::History;
use super::fate::{CHANGED, Fate, MOVED, Ranges};
use super::shares::UNTRACKED;
use super::signature::Signature;
use crate::changes::{ChangeSet, RevisionKind};
use crate::docx::elements::id;
use crate::docx::tracking::CHANGE;
use crate::docx::xml::{Element, Str};
use crate::lists::{Gather, PushAll};
use crate::sort::Order;
use crate::span::{NEW, OLD, Side, Span, overlapping, per_side};

/// Some text of one `Doc` that a revision bears on.
#[derive(Clone, Copy)]
struct Stretch {
    span: Span,
    /// The edit or the like that it is.
    inner: Option<usize>,
    /// The insertion, deletion or move that it is in.
    outer: Option<usize>,
}

pub struct Owners {
    /// For each side, in order.
    stretches: [Vec<Stretch>; 2],
    /// Likewise.
    restylings: [Vec<Stretch>; 2],
    /// By revision, whether it is of blocks that only one side has.
    is_lone: Vec<bool>,
    /// The revision of spacing, which owns what nothing else does.
    spacing: Option<usize>,
}

/// The revisions that what is being written belongs to: one for its content, and one for a change to its format.
#[derive(Clone, Copy, Default)]
pub(super) struct Aim {
    content: Option<usize>,
    format: Option<usize>,
    /// In a merge, the reviewer's own tracked change that put it there or took it out.
    author: Option<usize>,
}

/// Equal for content that may be in one `w:ins` or the like.
pub(super) type Owner = [Option<usize>; 2];

impl Owners {
    pub fn new(changes: &ChangeSet) -> Self {
        let is = |kind, index: usize| changes.revisions[index].kind == kind;
        let stretches = per_side(|side| {
            let mut all = Vec::new();
            for passage in changes.passages.iter().filter(|passage| passage.placed(side).is_some()) {
                for piece in passage.pieces.iter().filter(|piece| piece.has_text_of(side)) {
                    let outer = piece.moved.or(passage.moved).map(|end| end.revision).or(passage.revision);
                    let inner = piece
                        .revision
                        .filter(|&own| !is(RevisionKind::Restyling, own) && !is(RevisionKind::Spacing, own));
                    all.push_all(inner.or(outer).map(|_| Stretch { span: piece.spans.on(side), inner, outer }));
                }
            }
            all.order_by(|stretch| stretch.span.start);
            all
        });
        let all = 0..changes.revisions.len();
        let restylings = per_side(|side| {
            let restyling = |index: usize| {
                let Span { start, end } = History::span(&changes.revisions[index], side);
                Stretch { span: Span::new(start, end.max(start + 1)), inner: Some(index), outer: None }
            };
            let mut own = all.clone().filter(|&index| is(RevisionKind::Restyling, index)).map(restyling).gather();
            own.order_by(|stretch| stretch.span.start);
            own
        });
        let is_lone =
            all.clone().map(|own| is(RevisionKind::Insertion, own) || is(RevisionKind::Deletion, own)).gather();
        Self { stretches, restylings, is_lone, spacing: all.last().filter(|&last| is(RevisionKind::Spacing, last)) }
    }

    /// Each edit in moved text, with its move.
    pub fn nested(&self) -> impl Iterator<Item = (usize, usize)> {
        self.stretches.iter().flatten().filter_map(|stretch| stretch.inner.zip(stretch.outer))
    }

    /// Whether what is at a span was inserted or deleted whole, as a revision of its own.
    pub(super) fn has_own(&self, side: Side, span: Option<Span>) -> bool {
        self.whole_at(side, span).is_some_and(|own| self.is_lone[own])
    }

    /// The insertion, deletion or move that a span is in.
    fn whole_at(&self, side: Side, span: Option<Span>) -> Option<usize> {
        self.at(side, span)?.outer
    }

    fn at(&self, side: Side, span: Option<Span>) -> Option<Stretch> {
        first_at(&self.stretches[side], span)
    }
}

fn first_at(stretches: &[Stretch], span: Option<Span>) -> Option<Stretch> {
    overlapping(stretches, span?, |stretch| stretch.span).first().copied()
}

impl Writer<'_> {
    /// Sets the [`Aim`] before what is at `span` of a `Doc` is written. What has no span, such as hidden text, belongs to
    /// the same revision as what was written last.
    pub(super) fn aim(&mut self, side: Side, span: Option<Span>, fate: Fate) {
        let found = self.owners.at(side, span);
        let own = found.and_then(|own| if fate.is_moved() { own.outer } else { own.inner.or(own.outer) });
        // A paragraph that became a row is a restyling, which Word tracks as a deletion and an insertion.
        let restyling = first_at(&self.owners.restylings[side], span).and_then(|found| found.inner);
        let content = self.caller.or(own).or(restyling).or(self.aim.content);
        self.aim = Aim {
            content: if fate == Fate::Unchanged { self.owners.spacing } else { content },
            format: restyling.filter(|_| side == NEW).or(content),
            author: None,
        };
    }

    pub(super) fn aim_at_move(&mut self, side: Side, span: Option<Span>) {
        self.aim(side, span, Fate::of(side, true));
    }

    /// A changed mark belongs to the split or the join that it makes, or else to the first of `paragraphs` that came or
    /// went whole. Those are the next one if marks lead there, then its own, then the next one in any case.
    pub(super) fn aim_at_mark(&mut self, side: Side, paragraphs @ [_, own, _]: [Option<Span>; 3], fate: Fate) {
        if fate == Fate::Unchanged {
            return self.aim(side, own, fate);
        }
        let gap = self.owners.at(side, own.map(|own| Span::new(own.end, own.end + 1)));
        let whole = |span: &Option<Span>| self.owners.whole_at(side, *span);
        let parts = gap.and_then(|gap| gap.inner.or(whole(&paragraphs[0])).or(gap.outer));
        let content = self.caller.or(parts).or_else(|| paragraphs.iter().find_map(whole)).or(self.aim.content);
        self.aim = Aim { content, format: content, author: None };
    }

    /// One revision may hold the insertions of several people. `owner` is a run or a paragraph of the old file.
    pub(super) fn credit_insertion(&mut self, owner: &Element) {
        self.aim.author = self.inserter(owner);
    }

    /// In a merge, the reviewer's tracked change that put a run or a paragraph there. The base's own do not count.
    pub(super) fn inserter(&self, owner: &Element) -> Option<usize> {
        let (base, file, mut change) = (self.manner.base?, self.authored, None);
        for markup in file.ledger.markup(owner) {
            markup.walk(&mut |own| change = change.or(own.tag(CHANGE).filter(|_| own.is("w:ins"))));
        }
        change.filter(|&own| file.changes.get(own).is_some_and(|own| !base.has_change_like(own)))
    }

    /// Credits the start of some changed words, which are at `span` of a `Doc`. Gives how many bytes that holds for.
    pub(super) fn credit_share(&mut self, side: Side, span: Span) -> usize {
        let (author, len) = self.shares.at(side, span);
        self.aim.author = author.or(self.aim.author);
        len
    }

    pub(super) const fn owner(&self) -> Owner {
        [self.aim.content, self.aim.author]
    }

    /// `OLD` for the side that came first in time and `NEW` for the other, and the same the other way round.
    pub(super) const fn in_time(&self, side: Side) -> Side {
        if self.manner.is_reversed { side.other() } else { side }
    }

    /// For what only one side has.
    pub(super) fn revision(&mut self, names: [&'static str; 2], side: Side) -> Element {
        let time = self.in_time(side);
        self.signed(names[time], self.aim.content, Some(time))
    }

    pub(super) fn revision_for(&mut self, fate: Fate) -> Option<Element> {
        let names = if fate.is_moved() { MOVED } else { CHANGED };
        (fate != Fate::Unchanged).then(|| self.revision(names, if fate.is_old() { OLD } else { NEW }))
    }

    pub(super) fn format_revision(&mut self, name: &'static str, is_signed: bool) -> Element {
        self.signed(name, self.aim.format, is_signed.then_some(NEW))
    }

    /// Its start and its end.
    pub(super) fn range(&mut self, names: Ranges, side: Side) -> [Element; 2] {
        let start = self.revision(names.map(|ends| ends[0]), side);
        let mut end = Element::new(names[self.in_time(side)][1]).with("w:id", Str::copy(id(&start)));
        self.aim.content.into_iter().for_each(|owner| end.set_tag(CHANGE, owner));
        [start, end]
    }

    fn signed(&mut self, name: &'static str, owner: Option<usize>, time: Option<Side>) -> Element {
        self.revisions += 1;
        let mut element = Element::new(name).with("w:id", self.importer.next_id().to_string());
        owner.into_iter().for_each(|owner| element.set_tag(CHANGE, owner));
        let Some(time) = time else { return element };
        match self.aim.author.filter(|_| CHANGED.contains(&name)) {
            Some(UNTRACKED) => return self.manner.signature.sign(element),
            Some(change) => return Signature::of(&self.authored.signed[change]).sign(element),
            None => {}
        }
        let credited = owner.and_then(|owner| self.credited.get(owner).copied()?);
        credited.and_then(|signers| signers[time].as_ref()).unwrap_or(self.manner.signature).sign(element)
    }
}
