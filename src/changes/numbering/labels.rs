//! Works out how each label counts on, so that it comes out right whichever blocks are kept.
//!
//! Mostly a label is one more than the last, in both versions, and its renumbering is then a consequence of what came
//! or went above it. Where the versions count differently for no such reason, the renumbering stays a decision.

use super::lists::{Label, Lists, Rule};
use super::series::SeriesSoFar;
use super::slots::Slot;
use crate::changes::conditions::{Condition, SPACING};
use crate::changes::model::{ChangeSet, Consequence};
use crate::changes::numbers::{Event, Reading, Rewrite};
use crate::document::Doc;
use crate::document::renumber::Count;
use crate::lists::{Gather, PushAll};
use crate::span::{NEW, OLD, SIDES, Side, per_side};
use rustc_hash::FxHashMap;

/// A rewrite, and the revisions that it makes consequences.
pub(super) type Candidate = (Rewrite, Vec<Consequence>);

pub(super) struct Labels<'a> {
    docs: [&'a Doc; 2],
    pub lists: &'a [Lists<'a>; 2],
    /// For each side's blocks, the number by which a label is known in both versions.
    pub ids: [Vec<usize>; 2],
    /// By a label's id, why its address differs between the versions.
    pub causes: FxHashMap<u64, usize>,
    pub candidates: Vec<Candidate>,
    series: Vec<SeriesSoFar>,
}

impl<'a> Labels<'a> {
    /// Adds the events to the change set.
    pub(super) fn count(docs: [&'a Doc; 2], lists: &'a [Lists<'a>; 2], slots: &[Slot], set: &mut ChangeSet) -> Self {
        let (causes, series) = (FxHashMap::default(), (0..lists[NEW].series).map(|_| SeriesSoFar::default()).gather());
        let mut labels = Self { docs, lists, ids: ids(docs, lists, slots), causes, candidates: Vec::new(), series };
        let rules = per_side(|side| Lists::rules(lists, side, slots, &set.conditions));
        for slot in slots {
            for series in Lists::restarts(lists, slot) {
                set.numbers.events.push((slot.when, Event::Restart(series)));
                labels.series[series].restart(slot.decider);
            }
            let found = per_side(|side| {
                let block = slot.blocks[side]?;
                Some(LabelVersion {
                    id: labels.ids[side][block],
                    label: lists[side].label(block)?,
                    rule: rules[side][block],
                })
            });
            match found {
                [None, None] => {}
                [Some(old), Some(new)] if slot.is_in_place() && old.label.series == new.label.series => {
                    labels.in_one_series(slot, [old, new], set);
                }
                _ => labels.apart(slot, found, set),
            }
        }
        // A series that runs on anywhere does so wherever its labels come to stand.
        let mut runs_on = vec![false; labels.series.len()];
        let mut counts: Vec<_> = set.numbers.events.iter_mut().filter_map(|(_, event)| event.count()).gather();
        counts.iter().for_each(|count| runs_on[count.series] |= count.runs_on);
        counts.iter_mut().for_each(|count| count.runs_on = runs_on[count.series]);
        labels
    }

    /// A label that both versions have in place, in one series.
    fn in_one_series(&mut self, slot: &Slot, versions: [LabelVersion; 2], set: &mut ChangeSet) {
        let inherited = versions[NEW].label.parent.and_then(|parent| self.series[parent].last_cause);
        let series = &mut self.series[versions[NEW].label.series];
        let is_counted_once = add_counts(slot, versions, series, &mut set.numbers.events);
        let cause = series.keep(versions[NEW].id, per_side(|side| versions[side].label.value), inherited);
        _ = cause.map(|cause| self.causes.insert(versions[NEW].id as u64, cause));

        let [old, new] = per_side(|side| self.reading(side, versions[side], chooses(slot, side), set));
        let follows = is_counted_once && old.names == new.names;
        let readings = if follows && (cause.is_some() || slot.renumbering.is_none()) {
            vec![Reading { when: Condition::ALWAYS, ..new }]
        } else {
            vec![old, new]
        };
        self.propose(per_side(|side| Some(versions[side])), readings, slot.renumbering.zip(cause).filter(|_| follows));
    }

    /// A label that one version lacks here, or has in another series.
    fn apart(&mut self, slot: &Slot, found: [Option<LabelVersion>; 2], set: &mut ChangeSet) {
        let ids = per_side(|side| Some(found[side]?.id));
        // It was only restyled, from `3.` to `(c)`. It counts in both series, so the others keep their numbers.
        let counts_twice = ids[OLD].zip(ids[NEW]).is_some_and(|(old, new)| old != new);
        let decider = if slot.is_in_place() { slot.renumbering } else { slot.decider };
        let mut readings = Vec::new();
        for (side, version @ LabelVersion { id, label, .. }) in
            SIDES.into_iter().filter_map(|side| Some((side, found[side]?)))
        {
            let is_written = if slot.is_in_place() { chooses(slot, side) } else { slot.when };
            if slot.is_placed[side] {
                let series = &mut self.series[label.series];
                series.shift(decider.filter(|_| !counts_twice));
                series.pass(set.numbers.events.len(), side, label.value, decider);
                _ = decider.map(|cause| self.causes.insert(id as u64, cause));
                set.numbers
                    .events
                    .push((if counts_twice { slot.when } else { is_written }, Event::Label(version.count())));
            }
            let unmoved = if slot.is_in_place() { is_written } else { Condition::ALWAYS };
            let when = slot.moved.map_or(unmoved, |revision| Condition::chooses(revision, side));
            readings.push(self.reading(side, version, when, set));
        }
        if slot.writes_label {
            self.propose(found, readings, slot.renumbering.zip(slot.moved));
        }
    }

    fn reading(
        &self,
        side: Side,
        LabelVersion { id, label, .. }: LabelVersion,
        when: Condition,
        set: &mut ChangeSet,
    ) -> Reading {
        let numerals: Vec<_> = label.numbering.numerals().gather();
        let counted = numerals[numerals.len().saturating_sub(label.counted.len())..].iter().zip(&label.counted);
        let numerals: Vec<_> = counted.map(|(&(span, script), &series)| (span, series, script)).gather();
        let form = set.numbers.form(&self.docs[side].text, label.numbering.span, &numerals);
        Reading { when, names: vec![(id, form)] }
    }

    fn propose(
        &mut self,
        found: [Option<LabelVersion>; 2],
        readings: Vec<Reading>,
        consequence: Option<(usize, usize)>,
    ) {
        let spans = per_side(|side| Some(found[side]?.label.numbering.span));
        let consequences = consequence.map(|(revision, cause)| Consequence { revision, cause });
        self.candidates.push((Rewrite { spans, readings }, consequences.into_iter().gather()));
    }
}

/// One version of a label.
#[derive(Clone, Copy)]
struct LabelVersion<'a> {
    id: usize,
    label: &'a Label<'a>,
    rule: Rule,
}

impl LabelVersion<'_> {
    fn count(self) -> Count {
        let Self { id, label, rule } = self;
        let step = (!rule.is_fixed).then(|| rule.step.unwrap_or(u32::from(!rule.is_repeated)));
        let (parents, runs_on) = (label.parent.into_iter().gather(), rule.runs_on);
        Count { label: id, series: label.series, parents, runs_on, after: None, step, first: rule.list_start }
    }
}

/// Adds the count of a label that both versions have in place. If no one count gives both its numbers, as when 2 simply
/// became 10, it adds one for each, between which the renumbering decides, and returns false.
fn add_counts(
    slot: &Slot,
    [old, new]: [LabelVersion; 2],
    series: &mut SeriesSoFar,
    events: &mut Vec<(Condition, Event)>,
) -> bool {
    let mut counts = [old.count(), new.count()];
    let values = [old.label.value, new.label.value];
    let is_one_count = if counts_alike([old.rule, new.rule]) {
        // A version in which it opens the list has no step of its own to tell.
        counts[NEW].step = old.rule.step.or(counts[NEW].step);
        counts[NEW].first = if old.rule.step.is_none() { values[OLD] } else { new.rule.list_start };
        true
    } else {
        series.keep_distances(&mut counts, values, events);
        counts[OLD].step == counts[NEW].step && (counts[NEW].step.is_some() || values[OLD] == values[NEW])
    };
    let [old_count, mut new_count] = counts;
    if is_one_count {
        new_count.parents.push_all(old.label.parent.filter(|&parent| new.label.parent != Some(parent)));
        new_count.runs_on |= old_count.runs_on;
        events.push((slot.when, Event::Label(new_count)));
    } else {
        series.shift(slot.renumbering);
        events.push((chooses(slot, OLD), Event::Label(old_count)));
        events.push((chooses(slot, NEW), Event::Label(new_count)));
    }
    is_one_count
}

/// Whether one count gives the label's number in both versions.
fn counts_alike([old, new]: [Rule; 2]) -> bool {
    let opens_as_usual = |opener: Rule, other: Rule| opener.list_start == other.list_start || opener.list_start == 1;
    match (old.step, new.step) {
        _ if old.is_fixed || new.is_fixed => false,
        (Some(_), Some(_)) => old.step == new.step,
        (None, None) => old.list_start == new.list_start,
        (None, Some(_)) => opens_as_usual(old, new),
        (Some(_), None) => opens_as_usual(new, old),
    }
}

/// For a block in place: that its label is this side's.
fn chooses(slot: &Slot, side: Side) -> Condition {
    Condition::chooses(slot.renumbering.unwrap_or(SPACING), side)
}

/// Two versions of a label share an id, unless both are counted.
fn ids(docs: [&Doc; 2], lists: &[Lists; 2], slots: &[Slot]) -> [Vec<usize>; 2] {
    let mut ids = per_side(|side| vec![usize::MAX; docs[side].blocks.len()]);
    let mut next = 0..;
    for slot in slots {
        let labels = per_side(|side| lists[side].label(slot.blocks[side]?));
        let levels = per_side(|side| slot.blocks[side].map(|block| docs[side].block(block).level));
        let is_restyled = labels[OLD]
            .zip(labels[NEW])
            .is_some_and(|(old, new)| slot.is_in_place() && old.series != new.series && levels[OLD] == levels[NEW]);
        let mut shared = None;
        for (side, block) in SIDES.into_iter().filter_map(|side| Some((side, labels[side].and(slot.blocks[side])?))) {
            if ids[side][block] == usize::MAX {
                shared = shared.filter(|_| !is_restyled).or_else(|| next.next());
                ids[side][block] = shared.unwrap_or_default();
            }
        }
    }
    ids
}
