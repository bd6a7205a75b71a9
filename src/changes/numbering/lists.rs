//! The numbered lists of one version: which series each label is in, and which blocks make a series start anew.

use super::slots::Slot;
use crate::changes::conditions::Conditions;
use crate::document::renumber::{Items, Numbering, Prefix, Series, Step, split};
use crate::document::{Block, BlockKind, Doc};
use crate::lists::PushAll;
use crate::sort::Order;
use crate::span::{NEW, OLD, SIDES, Side, per_side};
use rustc_hash::FxHashMap;

const LAST_LETTER: u32 = 26;

pub(super) struct Label<'a> {
    pub numbering: Numbering<'a>,
    pub series: usize,
    /// The series of the label that it lies in.
    pub parent: Option<usize>,
    /// The series of the numbers in it that are counted, outermost first. In `7.2` the 7 is, if a clause 7 holds it.
    pub counted: Vec<usize>,
    pub value: u32,
    /// The block of the label that it lies in.
    outer: Option<usize>,
}

pub(super) struct Lists<'a> {
    /// By block.
    pub labels: Vec<Option<Label<'a>>>,
    /// A block, and a series that starts anew after it. In order.
    restarts: Vec<(usize, usize)>,
    /// How many series both versions have in all.
    pub series: usize,
}

/// How one version comes to a label's number.
#[derive(Clone, Copy, Default)]
pub(super) struct Rule {
    /// What it adds to the label before. None if it opens a list.
    pub step: Option<u32>,
    /// It opens a list straight after another, with no block to part them.
    pub is_fixed: bool,
    /// The number at which its list opens.
    pub list_start: u32,
    /// The next label repeats it, as in a Markdown list that numbers every item `1.`.
    pub is_repeated: bool,
    /// It counts on from a label that lies in another clause or chapter.
    pub runs_on: bool,
}

/// Numbers the series, alike for both versions. One is a style, how many lists of that style it lies in, and the
/// numbers at its start that no clause gives it.
type SeriesNumbers = FxHashMap<(Series, usize, Vec<u32>), usize>;

impl<'a> Lists<'a> {
    pub(super) fn of_both(docs: [&'a Doc; 2], slots: &[Slot]) -> [Self; 2] {
        let mut known = SeriesNumbers::default();
        let mixes_kinds = slots.iter().any(|slot| match slot.blocks {
            [Some(old), Some(new)] => {
                let [old, new] = [docs[OLD].block(old), docs[NEW].block(new)];
                old.label.is_some() && new.label.is_some() && is_heading(old) != is_heading(new)
            }
            _ => false,
        });
        let mut both = per_side(|side| {
            let mut is_always_written = vec![false; docs[side].blocks.len()];
            let in_place = slots.iter().filter(|slot| slot.is_in_place());
            in_place.filter_map(|slot| slot.blocks[side]).for_each(|block| is_always_written[block] = true);
            Self::read(docs[side], &mut known, &is_always_written, mixes_kinds)
        });
        both.iter_mut().for_each(|lists| lists.series = known.len());
        both
    }

    pub(super) fn label(&self, block: usize) -> Option<&Label<'a>> {
        self.labels[block].as_ref()
    }

    /// The series that start anew after a slot, as either version has it.
    pub(super) fn restarts(both: &[Self; 2], slot: &Slot) -> Vec<usize> {
        let mut series = Vec::new();
        for side in SIDES {
            let (all, own) = (&both[side].restarts, slot.blocks[side].filter(|_| slot.is_placed[side]));
            let rest = all[all.partition_point(|&(block, _)| Some(block) < own)..].iter();
            series.push_all(rest.take_while(|&&(block, _)| Some(block) == own).map(|&(_, series)| series));
        }
        series.order_by(|&item| item);
        series.dedup();
        series
    }

    /// By block. They are read off the slots, so that following them is sure to give this version's own numbers.
    pub(super) fn rules(both: &[Self; 2], side: Side, slots: &[Slot], conditions: &Conditions) -> Vec<Rule> {
        let mut rules = vec![Rule::default(); both[side].labels.len()];
        let mut last_of_series = vec![None::<(usize, &Label)>; both[side].series];
        for slot in slots.iter().filter(|slot| conditions.holds_in(side, slot.when)) {
            for series in Self::restarts(both, slot) {
                last_of_series[series] = None;
            }
            let Some((block, Some(label))) = slot.blocks[side].map(|block| (block, both[side].label(block))) else {
                continue;
            };
            let last = last_of_series[label.series].replace((block, label));
            let step = last.and_then(|(_, last)| label.value.checked_sub(last.value));
            let is_fixed = last.is_some() && step.is_none();
            rules[block] = Rule { step, is_fixed, list_start: label.value, is_repeated: false, runs_on: false };
            if let Some((before, last)) = last.filter(|_| step.is_some()) {
                rules[block].list_start = rules[before].list_start;
                rules[block].runs_on = last.outer != label.outer;
                rules[before].is_repeated = last.numbering.written() == label.numbering.written();
            }
        }
        rules
    }

    /// `is_always_written` tells the blocks that are written whatever is decided. `mixes_kinds` is whether some clause is a
    /// heading in one version only. Without that sign, paragraph 2 under heading 1 is taken for a count of its own.
    fn read(doc: &'a Doc, known: &mut SeriesNumbers, is_always_written: &[bool], mixes_kinds: bool) -> Self {
        let mut lists = Self { labels: Vec::with_capacity(doc.blocks.len()), restarts: Vec::new(), series: 0 };
        let (mut open, mut last_of_series) = (Vec::<usize>::new(), FxHashMap::<u64, usize>::default());
        let mut has_reached_z = false;
        for (index, item) in Items::read(doc, &|_| None).0.into_iter().enumerate() {
            let block = doc.block(index);
            if item.is_some() || is_heading(block) {
                while open.pop_if(|outer| doc.block(*outer).level >= block.level).is_some() {}
            }
            let Some(item) = item else {
                lists.labels.push(None);
                continue;
            };
            let label_of = |block: usize| lists.label(block);
            let (style, (prefix, value)) = (item.label.series(), split(&item.label.values));
            // Where only one of "3." and "4." is a heading, one is read as lying in the other, but it is no sub-list.

            let precedes = |outer: &Label| {
                outer.numbering.series() == style && split(&outer.numbering.values) == (prefix, value.wrapping_sub(1))
            };
            if mixes_kinds && value > 1 && item.sibling.is_none() && !item.runs_on {
                open.pop_if(|outer| {
                    is_heading(doc.block(*outer)) != is_heading(block) && label_of(*outer).is_some_and(precedes)
                });
            }
            let clause = item.parent.filter(|_| item.prefix == Prefix::Parent).and_then(label_of);
            let mut counted = clause.map_or_else(Vec::new, |clause| clause.counted.clone());
            let around = open.iter().filter_map(|&outer| label_of(outer));
            let depth = around.filter(|outer| outer.numbering.series() == style).count();
            let fixed = prefix[..prefix.len().saturating_sub(counted.len())].to_vec();
            // (aa) follows (z), but in German statutes it opens a list inside (a).
            has_reached_z |= value == LAST_LETTER;
            let is_doubled = value > LAST_LETTER && !has_reached_z && item.label.is_lettered();
            let depth = if is_doubled { usize::MAX } else { depth };
            let next = known.len();
            let series = *known.entry((style, depth, fixed)).or_insert(next);
            let outer = clause.and(item.parent).or(open.last().copied());
            let parent = outer.and_then(label_of).map(|parent| parent.series);
            counted.push(series);

            if let Some((last, before)) =
                last_of_series.insert(series as u64, index).and_then(|last| Some((last, label_of(last)?)))
            {
                let is_listed = item.sibling == Some(last) && !matches!(item.step, Step::Restart(_));
                let is_next = split(&before.numbering.values) == (prefix, value.wrapping_sub(1));
                if !is_listed && !is_next {
                    lists
                        .restarts
                        .push_all(separators(doc, last, index, is_always_written).map(|block| (block, series)));
                }
            }
            lists.labels.push(Some(Label { numbering: item.label, series, parent, counted, value, outer }));
            open.push(index);
        }
        lists.restarts.order_by(|&item| item);
        lists
    }
}

fn is_heading(block: &Block) -> bool {
    block.kind == BlockKind::Heading
}

/// What parts the list that ends at `last` from the one that opens at `first`: the headings and clauses between them,
/// or with none, the block that introduces the second. One that is always written does it alone.
fn separators(doc: &Doc, last: usize, first: usize, is_always_written: &[bool]) -> impl Iterator<Item = usize> {
    let is_outer = move |&block: &usize| doc.block(block).level < doc.block(first).level;
    let has_outer = (last + 1..first).any(|block| is_outer(&block));
    let between = (last + 1..first).rev().filter(move |block| !has_outer || is_outer(block));
    between.scan(false, |is_done, block| (!std::mem::replace(is_done, is_always_written[block])).then_some(block))
}
