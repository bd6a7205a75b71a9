//! How each label counts on from those before it. An insertion changes every later label, but hardly any of these
//! steps, so it is the steps that are kept when blocks are put together anew.

use super::numbering::Numbering;
use crate::document::{BlockKind, Doc};

/// How a label's last number follows from the one before.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Step {
    Next,
    /// `5a` after `5`, or a Markdown list that numbers every item `1.`.
    Same,
    /// Up by this much.
    Gap(u32),
    /// Back to this number.
    Restart(u32),
}

/// Where the 7 of `7.2` comes from.
#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Prefix {
    /// The clause that it is in.
    Parent,
    /// The last label of its series, plus this much: there need be no clause 7 above `7.1`.
    Latest(u32),
    /// A clause further out, and then these: a `7.1.1` that stands directly in 7.
    Within(Vec<u32>),
    Own(Vec<u32>),
}

/// A labelled block. The indexes are of other blocks.
pub(crate) struct Item<'a> {
    pub label: Numbering<'a>,
    pub level: usize,
    pub parent: Option<usize>,
    /// The item before it in its list.
    pub sibling: Option<usize>,
    /// The last item of its series, in any list.
    pub latest: Option<usize>,
    /// Its list counts on from an earlier one, as articles do from chapter to chapter.
    pub runs_on: bool,
    /// The first of the items that count up to it with no restart.
    pub run: usize,
    pub step: Step,
    pub prefix: Prefix,
}

/// By block.
pub(crate) struct Items<'a>(pub Vec<Option<Item<'a>>>);

impl<'a> Items<'a> {
    /// `known` gives the level and label of a block whose own are not to be trusted.
    pub(crate) fn read(doc: &'a Doc, known: &dyn Fn(usize) -> Option<(usize, Numbering<'a>)>) -> Self {
        let mut items = Self(Vec::with_capacity(doc.blocks.len()));
        let (mut open, mut latest) = (Vec::<(usize, usize)>::new(), Vec::<usize>::new());
        for (index, block) in doc.blocks.iter().enumerate() {
            if block.label.is_none() && block.kind != BlockKind::Heading {
                items.0.push(None);
                continue;
            }
            let (level, label) = known(index).unzip();
            let level = level.unwrap_or(block.level);
            let mut before = None;
            while let Some((_, closed)) = open.pop_if(|&mut (other, _)| other >= level) {
                before = Some(closed);
            }
            let label = label.or_else(|| Numbering::of(doc, block, items.get(before).map(|item| &item.label)));
            let item = label.map(|label| {
                let in_series = |other: usize| items.get(Some(other)).filter(|item| item.label.is_in_series(&label));
                let is_peer =
                    |&other: &usize| in_series(other).is_some_and(|item| label.is_division() || item.level == level);
                let last = latest.iter().position(is_peer).map(|at| latest.swap_remove(at));
                latest.push(index);
                let sibling = before.filter(|&other| in_series(other).is_some());
                let parent = (1..label.values.len()).rev().find_map(|parts| {
                    let mut around = open.iter().rev().map(|&(_, outer)| outer);
                    around.find(|&outer| items.get(Some(outer)).is_some_and(|item| item.label.values.len() == parts))
                });
                items.counted(label, level, [parent, sibling, last])
            });
            items.0.push(item);
            open.push((level, index));
        }
        items
    }

    fn counted(&self, label: Numbering<'a>, level: usize, [parent, sibling, latest]: [Option<usize>; 3]) -> Item<'a> {
        let (own, value) = split(&label.values);
        let last = self.get(latest).map(|item| split(&item.label.values));
        let runs_on = match self.get(sibling) {
            Some(sibling) => sibling.runs_on && value > 1,
            None => value > 1 && last == Some((own, value - 1)),
        };
        let before = self.get(sibling.or(latest.filter(|_| runs_on)));
        let is_led_in = matches!(self.0.last(), Some(None));
        let step = match before.map_or((own, 0), |item| split(&item.label.values)) {
            (prefix, count) if value < count || (prefix != own && value == 1) => Step::Restart(value),
            // The list before the lead-in may have had only an (a).
            (_, 1) if is_led_in && before.is_some_and(|item| item.label.written() == label.written()) => {
                Step::Restart(1)
            }
            (_, count) if value == count => Step::Same,
            (_, count) if value == count + 1 => Step::Next,
            (_, count) => Step::Gap(value - count),
        };
        let prefix = match (last.map(|(prefix, _)| split(prefix)), split(own)) {
            _ if self.get(parent).is_some_and(|item| item.label.values == own) => Prefix::Parent,
            (Some((outer, was)), (own_outer, is)) if is > 0 && outer == own_outer && (was..=was + 1).contains(&is) => {
                Prefix::Latest(is - was)
            }
            _ => match self.get(parent).and_then(|item| own.strip_prefix(item.label.values.as_slice())) {
                Some(rest) => Prefix::Within(rest.to_vec()),
                None => Prefix::Own(own.to_vec()),
            },
        };
        let run = before.filter(|_| !matches!(step, Step::Restart(_))).map_or(self.0.len(), |item| item.run);
        Item { label, level, parent, sibling, latest, runs_on, run, step, prefix }
    }

    pub(crate) fn get(&self, block: Option<usize>) -> Option<&Item<'a>> {
        self.0.get(block?)?.as_ref()
    }
}

/// All but the last number, and that one.
pub(crate) fn split(values: &[u32]) -> (&[u32], u32) {
    values.split_last().map_or((values, 0), |(&last, rest)| (rest, last))
}
