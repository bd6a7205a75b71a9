//! Works out how each label counts on, so that it comes out right whichever blocks are kept.
//!
//! Mostly a label is one more than the last, in both versions, and its renumbering is then a consequence of what came
//! or went above it. Where the versions count differently for no such reason, the renumbering stays a decision.

use super::conditions::{Condition, SPACING};
use super::lists::{Label, Lists, Rule};
use super::model::{ChangeSet, Consequence};
use super::numbers::{Event, Reading, Rewrite};
use super::slots::Slot;
use crate::document::Doc;
use crate::document::renumber::Count;
use crate::span::{NEW, OLD, SIDES};
use rustc_hash::{FxHashMap, FxHashSet};

/// A rewrite, and the revisions that it makes consequences.
pub(super) type Candidate = (Rewrite, Vec<Consequence>);

/// What has gone by in one series.
#[derive(Default)]
struct Course {
    /// The last label of this list that both versions have in place, and its two numbers.
    anchor: Option<(usize, [u32; 2])>,
    /// The events since then that count one version's label, with its side and number.
    since: Vec<(usize, usize, u32)>,
    /// The revisions that have put the two versions' numbers apart.
    causes: Vec<usize>,
    /// How many of those came before the anchor.
    anchor_causes: usize,
    /// Why the last label reads differently in the two, if it does.
    last_cause: Option<usize>,
}

impl Course {
    /// The second end of a move makes up for the first.
    fn shift(&mut self, cause: Option<usize>) {
        match self.causes.iter().rev().take(MAX_OPEN_MOVES).position(|&earlier| Some(earlier) == cause) {
            Some(back) => _ = self.causes.remove(self.causes.len() - 1 - back),
            None => self.causes.extend(cause),
        }
    }
}

/// Keeps the search linear. Past it a renumbering may be put down to a move that it only follows.
const MAX_OPEN_MOVES: usize = 64;

pub(super) struct Labels<'a> {
    docs: [&'a Doc; 2],
    pub lists: &'a [Lists<'a>; 2],
    /// For each side's blocks, the number by which a label is known in both versions.
    pub ids: [Vec<usize>; 2],
    /// By a label's id, why its address differs between the versions.
    pub causes: FxHashMap<usize, usize>,
    pub candidates: Vec<Candidate>,
    courses: FxHashMap<usize, Course>,
}

impl<'a> Labels<'a> {
    /// Adds the events to the change set.
    pub(super) fn count(docs: [&'a Doc; 2], lists: &'a [Lists<'a>; 2], slots: &[Slot], set: &mut ChangeSet) -> Self {
        let (causes, courses) = Default::default();
        let mut labels = Self { docs, lists, ids: ids(docs, lists, slots), causes, candidates: Vec::new(), courses };
        let rules = SIDES.map(|side| Lists::rules(lists, side, slots, &set.conditions));
        for slot in slots {
            for series in Lists::restarts(lists, slot) {
                set.numbers.events.push((slot.when, Event::Restart(series)));
                let course = labels.courses.entry(series).or_default();
                let causes = if slot.is_in_place() { Vec::new() } else { std::mem::take(&mut course.causes) };
                *course = Course { causes, ..Course::default() };
                course.shift(slot.decider);
            }
            let found = SIDES.map(|side| {
                let block = slot.blocks[side]?;
                Some((labels.ids[side][block], lists[side].labels[block].as_ref()?, rules[side][block]))
            });
            match found {
                [None, None] => {}
                [Some(old), Some(new)] if slot.is_in_place() && old.1.series == new.1.series => {
                    labels.in_one_series(slot, [old, new], set);
                }
                _ => labels.apart(slot, found, set),
            }
        }
        // A series that runs on anywhere does so wherever its labels come to stand.
        let mut counts: Vec<_> = set.numbers.events.iter_mut().filter_map(|(_, event)| event.count()).collect();
        let running: FxHashSet<_> = counts.iter().filter(|count| count.runs_on).map(|count| count.series).collect();
        counts.iter_mut().for_each(|count| count.runs_on = running.contains(&count.series));
        labels
    }

    /// A label that both versions have in place, in one series.
    fn in_one_series(&mut self, slot: &Slot, versions: [Found; 2], set: &mut ChangeSet) {
        let [(id, old, old_rule), (_, new, new_rule)] = versions;
        let inherited = new.parent.and_then(|parent| self.courses.get(&parent)?.last_cause);
        let course = self.courses.entry(new.series).or_default();
        let values = [old.value, new.value];
        let mut counts = versions.map(count);
        let is_regular = counts_alike([old_rule, new_rule]);
        if is_regular {
            // A version in which it opens the list has no step of its own to tell.
            counts[NEW].step = old_rule.step.or(counts[NEW].step);
            counts[NEW].first = if old_rule.step.is_none() { old.value } else { new_rule.list_start };
        } else {
            // Numbers were chosen here, not counted: a deleted 5 left a gap between 4 and 6. So each keeps its
            // distance from the last label that stays, whatever comes between.
            let anchor = course.anchor.filter(|(_, from)| SIDES.iter().all(|&side| from[side] <= values[side]));
            let pin = |count: &mut Count, side: usize, value: u32| {
                let step = anchor.and_then(|(_, from)| value.checked_sub(from[side]));
                (count.after, count.step, count.first) = (anchor.map(|(label, _)| label), step, value);
            };
            for &(event, side, value) in &course.since {
                if let Some(count) = set.numbers.events[event].1.count() {
                    pin(count, side, value);
                }
            }
            SIDES.into_iter().for_each(|side| pin(&mut counts[side], side, values[side]));
            course.causes.truncate(course.anchor_causes);
        }
        let is_counted_once = is_regular
            || (counts[OLD].step == counts[NEW].step && (counts[NEW].step.is_some() || old.value == new.value));
        let [old_count, mut new_count] = counts;
        if is_counted_once {
            new_count.parents.extend(old.parent.filter(|&parent| new.parent != Some(parent)));
            new_count.runs_on |= old_count.runs_on;
            set.numbers.events.push((slot.when, Event::Label(new_count)));
        } else {
            course.shift(slot.renumbering);
            let events = [(OLD, old_count), (NEW, new_count)];
            set.numbers.events.extend(events.map(|(side, count)| (chooses(slot, side), Event::Label(count))));
        }
        if old.value == new.value {
            course.causes.clear();
        }
        (course.anchor, course.anchor_causes) = (Some((id, values)), course.causes.len());
        course.since.clear();
        course.last_cause = course.causes.last().copied().or(inherited);
        let cause = course.last_cause;
        self.causes.extend(cause.map(|cause| (id, cause)));

        let mut readings = SIDES.map(|side| self.reading(side, versions[side], chooses(slot, side), set)).to_vec();
        let follows = is_counted_once && readings[OLD].names == readings[NEW].names;
        if follows && (cause.is_some() || slot.renumbering.is_none()) {
            readings = vec![Reading { when: Condition::ALWAYS, ..readings.swap_remove(NEW) }];
        }
        let consequence = slot.renumbering.zip(cause).filter(|_| follows);
        self.propose(versions.map(Some), readings, consequence);
    }

    /// A label that one version lacks here, or has in another series.
    fn apart(&mut self, slot: &Slot, found: [Option<Found>; 2], set: &mut ChangeSet) {
        let ids = found.map(|found| found.map(|(id, ..)| id));
        // It was only restyled, from `3.` to `(c)`. It counts in both series, so the others keep their numbers.
        let counts_twice = ids[OLD].zip(ids[NEW]).is_some_and(|(old, new)| old != new);
        let decider = if slot.is_in_place() { slot.renumbering } else { slot.decider };
        let mut readings = Vec::new();
        for (side, version @ (id, label, _)) in SIDES.into_iter().filter_map(|side| Some((side, found[side]?))) {
            let is_written = if slot.is_in_place() { chooses(slot, side) } else { slot.when };
            if slot.is_placed[side] {
                let course = self.courses.entry(label.series).or_default();
                course.shift(decider.filter(|_| !counts_twice));
                course.last_cause = decider;
                course.since.push((set.numbers.events.len(), side, label.value));
                self.causes.extend(decider.map(|cause| (id, cause)));
                set.numbers
                    .events
                    .push((if counts_twice { slot.when } else { is_written }, Event::Label(count(version))));
            }
            let unmoved = if slot.is_in_place() { is_written } else { Condition::ALWAYS };
            let when = slot.moved.map_or(unmoved, |revision| Condition::chooses(revision, side));
            readings.push(self.reading(side, version, when, set));
        }
        if slot.writes_label {
            self.propose(found, readings, slot.renumbering.zip(slot.moved));
        }
    }

    fn reading(&self, side: usize, (id, label, _): Found, when: Condition, set: &mut ChangeSet) -> Reading {
        let numerals: Vec<_> = label.numbering.numerals().collect();
        let counted = numerals[numerals.len().saturating_sub(label.counted.len())..].iter().zip(&label.counted);
        let numerals: Vec<_> = counted.map(|(&(span, script), &series)| (span, series, script)).collect();
        let form = set.numbers.form(&self.docs[side].text, label.numbering.span, &numerals);
        Reading { when, names: vec![(id, form)] }
    }

    fn propose(&mut self, found: [Option<Found>; 2], readings: Vec<Reading>, consequence: Option<(usize, usize)>) {
        let spans = found.map(|found| found.map(|(_, label, _)| label.numbering.span));
        let consequences = consequence.map(|(revision, cause)| Consequence { revision, cause });
        self.candidates.push((Rewrite { spans, readings }, consequences.into_iter().collect()));
    }
}

/// One version of a label: its id, what it says, and how it comes to say it.
type Found<'a> = (usize, &'a Label<'a>, Rule);

fn count((id, label, rule): Found) -> Count {
    let step = (!rule.is_fixed).then(|| rule.step.unwrap_or(u32::from(!rule.is_repeated)));
    let parents = label.parent.into_iter().collect();
    Count { label: id, series: label.series, parents, runs_on: rule.runs_on, after: None, step, first: rule.list_start }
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
fn chooses(slot: &Slot, side: usize) -> Condition {
    Condition::chooses(slot.renumbering.unwrap_or(SPACING), side)
}

/// Two versions of a label share an id, unless both are counted.
fn ids(docs: [&Doc; 2], lists: &[Lists; 2], slots: &[Slot]) -> [Vec<usize>; 2] {
    let mut ids = docs.map(|doc| vec![usize::MAX; doc.blocks.len()]);
    let mut next = 0..;
    for slot in slots {
        let labels = SIDES.map(|side| lists[side].labels[slot.blocks[side]?].as_ref());
        let levels = SIDES.map(|side| slot.blocks[side].map(|block| docs[side].blocks[block].level));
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
