//! Who made a change that is being tracked afresh. A revision is known again by its two wordings.

use super::signature::Signature;
use crate::changes::{ChangeSet, Revision, RevisionKind};
use crate::document::{Doc, TrackedChange, TrackedKind};
use crate::docx::package::WordFile;
use crate::lists::{Gather, PushAll};
use crate::sort::Order;
use crate::span::{Change, OLD, Span};
use crate::text::{hash, is_blank, mix};

/// For each revision, in order of their keys: who took out its earlier wording and who put in its later, if anyone
/// tracked it.
#[derive(Default)]
pub struct Credits(Vec<(u64, Option<[Signature; 2]>)>);

/// Two versions, and which of them is the later.
#[derive(Clone, Copy)]
pub struct History<'a> {
    pub changes: &'a ChangeSet,
    pub docs: [&'a Doc; 2],
    pub later: usize,
}

impl History<'_> {
    /// Its span on a side.
    pub fn span(revision: &Revision, side: usize) -> Span {
        Change { old: revision.old, new: revision.new }.on(side)
    }

    /// Without a label, which may change with other revisions.
    fn key(self, revision: &Revision) -> u64 {
        let [was, now] = [1 - self.later, self.later].map(|side| {
            let (Doc { text, blocks, .. }, span) = (self.docs[side], Self::span(revision, side));
            let block = blocks.get(blocks.partition_point(|block| block.span.end <= span.start));
            let words = block.filter(|block| span.contains(block.span)).map_or(span.start, |block| block.body_start);
            text[Span::new(words, span.end)].trim()
        });
        let wordings = if only_adds(was, now) { ["", now[was.len()..].trim()] } else { [was, now] };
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
        let (later, earlier) = (history.docs[history.later], history.docs[1 - history.later]);
        let mut rivals = Vec::new();
        for (_, revision) in history.changes.revisions.iter().enumerate().filter(|own| counts(own.0)) {
            let span = History::span(revision, history.later);
            let was = earlier.text[History::span(revision, 1 - history.later)].trim();
            let find = |fits: &dyn Fn(&TrackedChange) -> bool| {
                let is_here = |own: &TrackedChange| fits(own) && are_together(&later.text, own.span, span);
                later.tracked_changes.iter().position(|own| is_here(own) && is_theirs(own))
            };
            let is_restyling = revision.kind == RevisionKind::Restyling;
            let added = find(&|own| own.span.overlaps(span) && (own.kind == TrackedKind::Format) == is_restyling)
                // A section's formatting is recorded at its end, and a paragraph's may be that of an inserted mark.
                .or_else(|| find(&|own| is_restyling && own.kind != TrackedKind::Deletion));
            let removed = find(&|own| {
                matches!(own.kind, TrackedKind::Deletion | TrackedKind::MoveFrom)
                    && !is_restyling
                    && (own.text.contains(was) || was.contains(own.text.trim()))
                    && (span.is_empty() || !was.is_empty() || revision.kind == RevisionKind::Join)
            });
            let both = removed.or(added).zip(added.or(removed)).map(<[usize; 2]>::from);
            let signatures = both.map(|both| both.map(|change| Signature::of(&file.signed[change])));
            // At a conflict its wording is added beside the rival's, and replaces nothing.
            let alone = Revision { new: Span::at(0), ..*revision };
            rivals.push_all(
                (history.later == OLD && !span.is_empty()).then(|| (history.key(&alone), signatures.clone())),
            );
            self.0.push((history.key(revision), signatures));
        }
        self.0.append(&mut rivals);
        self.0.order_by(|credit| credit.0);
    }

    /// For each revision. Those with the same wordings take their credits in turn.
    pub(super) fn of(&self, history: History) -> Vec<Option<&[Signature; 2]>> {
        let mut taken = vec![0; self.0.len()];
        let credit = |revision: &Revision| {
            let key = history.key(revision);
            let first = self.0.partition_point(|credit| credit.0 < key);
            let turn = taken.get_mut(first).filter(|_| self.0[first].0 == key)?;
            *turn += 1;
            self.0.get(first + *turn - 1).filter(|credit| credit.0 == key)?.1.as_ref()
        };
        if self.0.is_empty() { Vec::new() } else { history.changes.revisions.iter().map(credit).gather() }
    }
}
