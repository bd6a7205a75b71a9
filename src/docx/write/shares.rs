//! Who changed which words of one revision, where several did. Ann strikes out `promptly` and Bob `and fully`: the
//! comparison sees one deletion, and the merged file must have two.

use super::credits::History;
use crate::changes::{Revision, RevisionKind};
use crate::document::{TrackedChange, TrackedKind};
use crate::docx::nearby::Nearby;
use crate::docx::package::WordFile;
use crate::lists::{Gather, PushAll};
use crate::sort::Order;
use crate::span::{NEW, OLD, SIDES, Side, Slice, Span, overlapping};
use crate::text::after_space;

/// In place of the index of a tracked change, for words that were changed without tracking.
pub(super) const UNTRACKED: usize = usize::MAX;

/// For the version, which is the old side, and for the base: spans in order, each with the version's tracked change.
#[derive(Default)]
pub(super) struct Shares([Vec<(Span, usize)>; 2]);

impl Shares {
    pub fn of(history: History, base: &WordFile) -> Self {
        let is_wording = |own: &TrackedChange| own.kind != TrackedKind::Format && !base.has_change_like(own);
        let (version, changes) = (history.docs[OLD], Nearby::tracked_changes(history.docs[OLD]));
        let mut all = Self::default();
        for revision in history.changes.revisions.iter().filter(|own| own.kind == RevisionKind::Edit) {
            let near =
                changes.together(&version.text, revision.old).into_iter().map(|at| (&version.tracked_changes[at], at));
            let near = near.filter(|own| is_wording(own.0)).gather();
            for (all, mut own) in all.0.iter_mut().zip(parted(history, revision, &near).unwrap_or_default()) {
                all.append(&mut own);
            }
        }
        all.0.iter_mut().for_each(|own| own.order_by(|share| share.0.start));
        all
    }

    /// Whose the start of a span is, and how long that holds. None where the revision's own author counts.
    pub fn at(&self, side: Side, span: Span) -> (Option<usize>, usize) {
        match overlapping(&self.0[side], span, |share| share.0).first() {
            Some(&(own, change)) if own.start <= span.start => (Some(change), own.end - span.start),
            Some((next, _)) => (None, next.start - span.start),
            None => (None, span.len()),
        }
    }
}

/// The shares of one edit, for each side. None unless the tracked changes `near` it are of whole words, and each is
/// found in it.
fn parted(history: History, edit: &Revision, near: &[(&TrackedChange, usize)]) -> Option<[Vec<(Span, usize)>; 2]> {
    let (texts, spans) = (history.docs.map(|doc| doc.text.as_str()), [edit.old, edit.new]);
    let (mut shares, mut unstruck) = ([Vec::new(), Vec::new()], spans[NEW]);
    near.first()?;
    for &(change, index) in near {
        let (side, own) = if change.span.is_empty() {
            let words = change.text.trim();
            let start = unstruck.start + find_whole(&texts[NEW][unstruck], words)?;
            unstruck.start =
                unstruck.end - after_space(&texts[NEW][Span::new(start + words.len(), unstruck.end)]).len();
            (NEW, Span::new(start, unstruck.start))
        } else {
            (OLD, change.span.within(spans[OLD]))
        };
        is_whole(texts[side], own).then_some(())?;
        shares[side].push((own, index));
    }
    // A word that both wordings have may be in the edit only because it lies between two changes.
    for side in SIDES {
        let (tracked, mut start) = (shares[side].clone(), spans[side].start);
        for word in texts[side][spans[side]].split_inclusive(char::is_whitespace) {
            let own = Span::whole(word).shifted(start);
            let is_tracked = tracked.iter().any(|share| share.0.overlaps(Span::whole(word.trim_end()).shifted(start)));
            let is_new = find_whole(&texts[side.other()][spans[side.other()]], word.trim_end()).is_none();
            let end = tracked.iter().map(|share| share.0.start).filter(|&next| next > start).fold(own.end, usize::min);
            shares[side].push_all((is_new && !is_tracked).then_some((Span::new(start, end), UNTRACKED)));
            start = own.end;
        }
    }
    Some(shares)
}

/// The first place that has `words`, but not as part of a longer word: `not` is not in `notice`.
fn find_whole(text: &str, words: &str) -> Option<usize> {
    text.match_indices(words).map(|found| found.0).find(|&start| is_whole(text, Span::whole(words).shifted(start)))
}

fn is_whole(text: &str, span: Span) -> bool {
    let is_in_word = |at: usize| {
        text.slice(..at).ends_with(char::is_alphanumeric) && text.slice(at..).starts_with(char::is_alphanumeric)
    };
    !is_in_word(span.start) && !is_in_word(span.end)
}
