//! Where reviewers disagree. Each two are merged as text, and conflicts over the same words of the base become one.

use super::wording::{Merged, Merger, Wording};
use crate::lists::{Gather, PushAll};
use crate::merge::Conflict;
use crate::sort::Order;
use crate::span::{Slice, Span};
use serde::Serialize;

/// One decision between reviewers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct DocxConflict {
    /// In the base's text.
    pub base: Span,
    /// In the order of the versions.
    pub rivals: Vec<Rival>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Rival {
    /// An index into the versions.
    pub version: usize,
    /// What it has for the conflict's stretch of the base.
    pub text: String,
}

/// What one version has at one place of a conflict. A conflict over a move has several.
#[derive(Clone, Copy)]
pub(super) struct Claim {
    pub version: usize,
    pub base: Span,
    pub own: Span,
}

/// A conflict while the merge is at work on it.
#[derive(Default)]
pub(super) struct Clash {
    pub claims: Vec<Claim>,
    /// The version that is chosen.
    pub winner: Option<usize>,
    /// A comment has been written for it.
    pub is_noted: bool,
}

/// An empty span meets what it is inside, and another at the same place.
pub(super) fn meet(a: Span, b: Span) -> bool {
    a.overlaps(b) || a == b
}

/// Two who add notes at one place of the text do not disagree: a note goes where its reference is.
pub(super) fn only_adds_notes(group: &[Conflict], ours: &Wording) -> bool {
    group.iter().all(|own| own.base.is_empty() && !own.ours.is_empty() && ours.notes().contains(own.ours))
}

impl Clash {
    pub(super) fn of(group: &[Conflict], [ours, theirs]: [usize; 2]) -> Self {
        let claims = |own: &Conflict| {
            [(ours, own.ours), (theirs, own.theirs)].map(|(version, span)| Claim { version, base: own.base, own: span })
        };
        Self { claims: group.iter().flat_map(claims).gather(), ..Self::default() }
    }

    pub(super) fn meets(&self, other: &Self) -> bool {
        self.claims.iter().any(|own| other.claims.iter().any(|other| meet(own.base, other.base)))
    }

    /// Its first place that has words in the base, with all that overlaps that.
    fn base(&self) -> Span {
        let first = self.claims.iter().min_by_key(|claim| (claim.base.is_empty(), claim.base.start));
        self.claims.iter().fold(first.map_or(Span::at(0), |first| first.base), |all, claim| {
            if meet(all, claim.base) { all.cover(claim.base) } else { all }
        })
    }

    pub(super) fn conflict(&self, base_text: &str, texts: &[&str]) -> DocxConflict {
        let base = self.base();
        let rival = |version: usize| {
            let mut own = self.claims.iter().filter(|claim| claim.version == version).gather();
            own.order_by(|claim| (claim.own.start, usize::MAX - claim.own.end));
            own.dedup_by(|next, last| last.own.contains(next.own));
            let wording = |claim: &Claim| match &texts[version][claim.own] {
                words if own.len() == 1 && base.contains(claim.base) => {
                    [base_text.slice(base.start..claim.base.start), words, base_text.slice(claim.base.end..base.end)]
                        .concat()
                }
                words => words.into(),
            };
            let parts = own.iter().map(|claim| wording(claim)).filter(|words| !words.is_empty()).gather();
            own.first().map(|_| Rival { version, text: parts.join("\n\n") })
        };
        DocxConflict { base, rivals: (0..texts.len()).filter_map(rival).gather() }
    }
}

/// In the order of the base. Also gives the merge of the first two.
pub(super) fn clashes(merger: &Merger, texts: &[Wording]) -> (Vec<Clash>, Option<Merged>) {
    let (mut all, mut first) = (Vec::<Clash>::new(), None);
    for theirs in 0..texts.len() {
        for ours in 0..theirs {
            let (merge, known) = (merger.merge([&texts[ours], &texts[theirs]], Vec::new()), all.len());
            let groups = merge.groups.iter().filter(|group| !only_adds_notes(group, &texts[ours]));
            all.push_all(groups.map(|group| Clash::of(group, [ours, theirs])));
            for earlier in (0..known).rev() {
                if let Some(later) = (earlier + 1..all.len()).find(|&later| all[later].meets(&all[earlier])) {
                    let mut claims = std::mem::take(&mut all[earlier].claims);
                    all[later].claims.append(&mut claims);
                }
            }
            all.retain(|clash| !clash.claims.is_empty());
            first.get_or_insert(merge);
        }
    }
    all.order_by(|clash| clash.base());
    (all, first)
}
