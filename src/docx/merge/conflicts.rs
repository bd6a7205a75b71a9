//! Where reviewers disagree. Each two are merged as text, and conflicts over the same words of the base become one.

use crate::changes::NOTE_NUMBER;
use crate::error::Result;
use crate::lists::{Gather, PushAll};
use crate::merge::{Choice, Conflict, Merge, MergeOptions, OnConflict, merge};
use crate::sort::Order;
use crate::span::Span;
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

/// With both wordings at each conflict, unless there is a choice for it.
pub(super) fn merged(texts @ [base, ..]: [&str; 3], options: MergeOptions) -> Result<Merge> {
    merge(base, texts[1], texts[2], &MergeOptions { on_conflict: OnConflict::Both, ..options })
}

/// The conflicts of each group.
pub(super) fn groups(merge: &Merge) -> Vec<Vec<Conflict>> {
    let mut groups: Vec<Vec<Conflict>> = Vec::new();
    for conflict in &merge.conflicts {
        groups.resize_with(groups.len().max(conflict.group + 1), Vec::new);
        groups[conflict.group].push(*conflict);
    }
    groups
}

/// What follows the body in the texts.
pub(super) struct Asides<'a> {
    /// In the base.
    pub body_end: usize,
    /// The lines of every version's headers and footers, but for those that it added to its body too.
    pub running: Vec<&'a str>,
}

impl Asides<'_> {
    fn start(&self, words: &str) -> bool {
        let first = words.trim_start().lines().next().unwrap_or_default();
        first.starts_with(NOTE_NUMBER) || self.running.contains(&first)
    }

    /// Whether two additions meet only in the text, where notes follow the body and headers follow those. A note goes
    /// where its reference is, and a line of a header or a footer goes there.
    pub(super) fn keep_apart(&self, group: &[Conflict], [ours, theirs]: [&str; 2]) -> bool {
        group.iter().all(|own| {
            let added = [&ours[own.ours], &theirs[own.theirs]];
            let has_note = added.iter().any(|words| words.trim_start().starts_with(NOTE_NUMBER));
            let is_last = own.base.is_empty() && own.base.start >= self.body_end;
            is_last && (has_note || self.start(added[0]) != self.start(added[1]))
        })
    }

    /// For additions that are kept apart: both, with that to the body first. None if ours is first anyway.
    pub(super) fn in_order(&self, group: &[Conflict], [ours, theirs]: [&str; 2]) -> Option<Choice> {
        let [own] = group else { return None };
        let (ours, theirs) = (&ours[own.ours], &theirs[own.theirs]);
        (self.start(ours) && !self.start(theirs)).then(|| Choice::Text([theirs, "\n\n", ours].concat()))
    }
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
                    [&base_text[base.start..claim.base.start], words, &base_text[claim.base.end..base.end]].concat()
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
pub(super) fn clashes(base: &str, texts: &[String], asides: &Asides) -> Result<(Vec<Clash>, Option<Merge>)> {
    let (mut all, mut first) = (Vec::<Clash>::new(), None);
    for theirs in 0..texts.len() {
        for ours in 0..theirs {
            let merge = merged([base, &texts[ours], &texts[theirs]], MergeOptions::default())?;
            let known = all.len();
            all.push_all(
                groups(&merge)
                    .iter()
                    .filter(|group| !asides.keep_apart(group, [&texts[ours], &texts[theirs]]))
                    .map(|group| Clash::of(group, [ours, theirs])),
            );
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
    Ok((all, first))
}
