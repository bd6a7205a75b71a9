//! Finds what it takes to number any mix of the two versions, and which revisions are only consequences.

mod labels;
mod lists;
mod references;
mod series;
mod slots;

use crate::changes::model::ChangeSet;
use crate::changes::numbers::Numbers;
use crate::compare::{Citations, Comparison, cited};
use crate::document::Doc;
use crate::lists::PushAll;
use crate::span::{NEW, OLD, on_both, per_side};
use labels::{Candidate, Labels};
use lists::Lists;
use references::References;
use slots::slots;

/// No list of letters or Han numerals counts further.
const MAX_LISTED: u32 = 9999;

pub(super) fn add_numbers(set: &mut ChangeSet, docs: [&Doc; 2], comparison: &Comparison, citations: Option<Citations>) {
    if comparison.matches.iter().any(|found| found.disturbs_labels(docs[OLD], docs[NEW])) {
        count_labels(set, docs, comparison, citations);
    }
}

#[inline(never)]
fn count_labels(set: &mut ChangeSet, docs: [&Doc; 2], comparison: &Comparison, citations: Option<Citations>) {
    let slots = slots(set);
    let lists = Lists::of_both(docs, &slots);
    let values = || lists.iter().flat_map(|lists| lists.labels.iter().flatten()).map(|label| label.value);
    let Some(highest) = values().max() else { return };
    set.numbers.highest = MAX_LISTED.min(highest.saturating_add(values().count() as u32));

    let mut labels = Labels::count(docs, &lists, &slots, set);
    let mut candidates = std::mem::take(&mut labels.candidates);
    let tallies = per_side(|side| set.numbers.tally(&|when| set.conditions.holds_in(side, when)));
    let cited = citations.unwrap_or_else(|| cited(docs[OLD], docs[NEW], comparison));
    if !cited.is_empty() {
        candidates.push_all(References::new(docs, &labels, &tallies, set).candidates(&cited, set));
    }

    // However odd the numbering, rejecting nothing must give the new text and rejecting everything the old.
    let is_faithful = |numbers: &Numbers, (rewrite, _): &Candidate| {
        on_both(|side| {
            let written = numbers.rewritten(rewrite, &tallies[side], &|when| set.conditions.holds_in(side, when));
            rewrite.spans[side].zip(written).is_none_or(|(span, written)| docs[side].text[span] == written)
        })
    };
    candidates.retain(|candidate| is_faithful(&set.numbers, candidate));
    for (rewrite, consequences) in candidates {
        set.numbers.rewrites.push(rewrite);
        set.consequences.push_all(consequences);
    }
}
