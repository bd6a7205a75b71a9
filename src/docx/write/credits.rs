//! Who made a change that is being tracked afresh. A revision is known again by its two wordings and its place.

use super::signature::Signature;
use crate::changes::{ChangeSet, Revision, RevisionKind};
use crate::document::{Doc, TrackedChange, TrackedKind};
use crate::docx::nearby::Nearby;
use crate::docx::package::WordFile;
use crate::lists::Gather;
use crate::sort::Order;
use crate::span::{Change, OLD, Side, Slice, Span};
use crate::text::{hash, is_blank, mix};

/// How much of the text on each side of a revision tells it from others with the same wordings, in bytes.
const CONTEXT: usize = 80;

/// Who took out a revision's earlier wording and who put in its later, where anyone tracked that.
pub(super) type Signers = [Option<Signature>; 2];

#[derive(Clone)]
struct Credit {
    key: u64,
    /// The hash of the earlier text, its span there, and what is before and after that.
    text: u64,
    span: Span,
    context: [Vec<u8>; 2],
    signers: Signers,
}

/// In order of their keys.
#[derive(Default)]
pub struct Credits(Vec<Credit>);

/// Two versions, and which of them is the later.
#[derive(Clone, Copy)]
pub struct History<'a> {
    pub changes: &'a ChangeSet,
    pub docs: [&'a Doc; 2],
    pub later: Side,
}

impl History<'_> {
    /// Its span on a side.
    pub fn span(revision: &Revision, side: Side) -> Span {
        Change { old: revision.old, new: revision.new }.on(side)
    }

    /// The later version's tracked changes that took out a revision's earlier wording, and that put in its later.
    fn tracked_as(
        self,
        revision: &Revision,
        changes: &Nearby,
        is_theirs: &dyn Fn(&TrackedChange) -> bool,
    ) -> [Option<usize>; 2] {
        let (later, earlier) = (self.docs[self.later], self.docs[self.later.other()]);
        let span = Self::span(revision, self.later);
        let was = earlier.text[Self::span(revision, self.later.other())].trim();
        let near = changes.together(&later.text, span).into_iter().map(|at| (&later.tracked_changes[at], at));
        let near = near.filter(|own| is_theirs(own.0)).gather();
        let find = |fits: &dyn Fn(&TrackedChange) -> bool| near.iter().find(|own| fits(own.0)).map(|own| own.1);
        let is_restyling = revision.kind == RevisionKind::Restyling;
        let added = find(&|own| own.span.overlaps(span) && (own.kind == TrackedKind::Format) == is_restyling)
            // A section's formatting is recorded at its end, and a paragraph's may be that of an inserted mark.
            .or_else(|| find(&|own| is_restyling && own.kind != TrackedKind::Deletion));
        let removed = find(&|own| {
            matches!(own.kind, TrackedKind::Deletion | TrackedKind::MoveFrom)
                && !is_restyling
                && {
                    // The cells of a deleted row are parted in another way than in the text.
                    let [struck, was] = [&own.text, was].map(|words| words.replace(char::is_whitespace, ""));
                    struck.contains(&was) || was.contains(&struck)
                }
                && (span.is_empty() || !was.is_empty() || revision.kind == RevisionKind::Join)
        });
        // Who adds the `s` of `days` gets both halves of the edit from `day`. But who struck out `30` did not type `90`.
        let explains = |change: usize, part: &str, whole: &str| {
            let (mut letters, is_partial) = (whole.chars(), !later.tracked_changes[change].text.contains(whole));
            revision.kind != RevisionKind::Edit
                || part.is_empty()
                || (is_partial && part.chars().all(|own| letters.any(|other| other == own)))
        };
        let now = later.text[span].trim();
        [
            removed.or(added.filter(|&own| explains(own, was, now))),
            added.or(removed.filter(|&own| explains(own, now, was))),
        ]
    }

    /// A hash of its two wordings, without a label, which may change with other revisions.
    fn key(self, revision: &Revision) -> u64 {
        let [was, now] = [self.later.other(), self.later].map(|side| {
            let (Doc { text, blocks, .. }, span) = (self.docs[side], Self::span(revision, side));
            let block = blocks.get(blocks.partition_point(|block| block.span.end <= span.start));
            let words = block.filter(|block| span.contains(block.span)).map_or(span.start, |block| block.body_start);
            text[Span::new(words, span.end)].trim()
        });
        let wordings = if only_adds(was, now) { ["", now.slice(was.len()..).trim()] } else { [was, now] };
        wordings.iter().fold(0, |key, words| mix(key + 1, hash(words.as_bytes())))
    }
}

/// Rival figures side by side compare as one: `600` seems to be replaced by `600 700`, where ` 700` was only added.
pub(super) fn only_adds(was: &str, now: &str) -> bool {
    !was.is_empty() && now.strip_prefix(was).is_some_and(|rest| rest.starts_with(' '))
}

/// Whether only white space, if anything, is between two spans of a text.
pub fn are_together(text: &str, a: Span, b: Span) -> bool {
    let gap = Span::new(a.end.min(b.end), a.start.max(b.start));
    gap.start >= gap.end || is_blank(&text[gap])
}

impl Credits {
    /// Learns who made the revisions that `count`, from those of the later `file`'s tracked changes that are `theirs`.
    pub fn learn(
        &mut self,
        history: History,
        file: &WordFile,
        counts: &dyn Fn(usize) -> bool,
        is_theirs: &dyn Fn(&TrackedChange) -> bool,
    ) {
        let earlier = history.docs[history.later.other()];
        let (text, changes) = (hash(earlier.text.as_bytes()), Nearby::tracked_changes(history.docs[history.later]));
        for (_, revision) in history.changes.revisions.iter().enumerate().filter(|own| counts(own.0)) {
            let signers = history
                .tracked_as(revision, &changes, is_theirs)
                .map(|change| Some(Signature::of(&file.signed[change?])));
            let place = History::span(revision, history.later.other());
            let context = context(&earlier.text, place).map(Vec::from);
            let credit = Credit { key: history.key(revision), text, span: place, context, signers };
            // At a conflict its wording is added beside the rival's, and replaces nothing.
            if history.later == OLD && !revision.old.is_empty() {
                self.0.push(Credit { key: history.key(&Revision { new: Span::at(0), ..*revision }), ..credit.clone() });
            }
            self.0.push(credit);
        }
        self.0.order_by(|credit| credit.key);
    }

    /// The signers of each revision. In the text that a credit was learnt from, it holds only at its own place. In
    /// another text, the credit with the most context in common wins.
    pub(super) fn of(&self, history: History) -> Vec<Option<&Signers>> {
        if self.0.iter().all(|credit| credit.signers.iter().all(Option::is_none)) {
            return Vec::new();
        }
        let earlier = &history.docs[history.later.other()].text;
        let text = hash(earlier.as_bytes());
        let signers = |revision: &Revision| {
            let (key, place) = (history.key(revision), History::span(revision, history.later.other()));
            let [before, after] = context(earlier, place);
            let likeness = |Credit { context, .. }: &&Credit| {
                before.iter().rev().zip(context[0].iter().rev()).take_while(|(a, b)| a == b).count()
                    + after.iter().zip(&context[1]).take_while(|(a, b)| a == b).count()
            };
            let alike = self.0[self.0.partition_point(|own| own.key < key)..].iter().take_while(|own| own.key == key);
            let near = alike.filter(|own| own.text != text || are_together(earlier, own.span, place));
            near.max_by_key(|own| (likeness(own), own.signers.iter().any(Option::is_some))).map(|own| &own.signers)
        };
        history.changes.revisions.iter().map(signers).gather()
    }
}

fn context(text: &str, Span { start, end }: Span) -> [&[u8]; 2] {
    [
        text.as_bytes().slice(start.saturating_sub(CONTEXT)..start),
        text.as_bytes().slice(end..text.len().min(end + CONTEXT)),
    ]
}
