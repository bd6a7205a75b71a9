//! What has gone by in one series of labels: enough to say why the next has another number.

use crate::changes::conditions::Condition;
use crate::changes::numbers::Event;
use crate::document::renumber::Count;
use crate::lists::PushAll;
use crate::span::{SIDES, Side, on_both};

/// Keeps the search linear. Past it a renumbering may be put down to a move that it only follows.
const MAX_OPEN_MOVES: usize = 64;

#[derive(Default)]
pub(super) struct SeriesSoFar {
    /// The last label of this list that both versions have in place, and its two numbers.
    last_kept: Option<(usize, [u32; 2])>,
    /// The events since then that count one version's label, each with its side and number.
    since: Vec<(usize, Side, u32)>,
    /// The revisions that have put the two versions' numbers apart, and how many of them came before `last_kept`.
    causes: Vec<usize>,
    earlier_causes: usize,
    /// Why the last label reads differently in the two, if it does.
    pub last_cause: Option<usize>,
}

impl SeriesSoFar {
    /// A new list opens: for sure, or as `decider` goes.
    pub(super) fn restart(&mut self, decider: Option<usize>) {
        let causes = decider.map_or_else(Vec::new, |_| std::mem::take(&mut self.causes));
        *self = Self { causes, ..Self::default() };
        self.shift(decider);
    }

    /// A revision moves the later numbers on or back. The second end of a move makes up for the first.
    pub(super) fn shift(&mut self, cause: Option<usize>) {
        match self.causes.iter().rev().take(MAX_OPEN_MOVES).position(|&earlier| Some(earlier) == cause) {
            Some(back) => _ = self.causes.remove(self.causes.len() - 1 - back),
            None => self.causes.push_all(cause),
        }
    }

    /// A label goes by that only one version has here.
    pub(super) fn pass(&mut self, event: usize, side: Side, value: u32, decider: Option<usize>) {
        self.since.push((event, side, value));
        self.last_cause = decider;
    }

    /// A label goes by that both have. Gives the reason why it reads differently, which may be `inherited` from the
    /// clause that it is in.
    pub(super) fn keep(
        &mut self,
        label: usize,
        values @ [old, new]: [u32; 2],
        inherited: Option<usize>,
    ) -> Option<usize> {
        if old == new {
            self.causes.clear();
        }
        (self.last_kept, self.earlier_causes) = (Some((label, values)), self.causes.len());
        self.since.clear();
        self.last_cause = self.causes.last().copied().or(inherited);
        self.last_cause
    }

    /// Numbers were chosen here, not counted: a deleted 5 left a gap between 4 and 6. So this label, and each since the
    /// last that was kept, keeps its distance from that one, whatever comes between.
    pub(super) fn keep_distances(
        &mut self,
        counts: &mut [Count; 2],
        values: [u32; 2],
        events: &mut [(Condition, Event)],
    ) {
        let from = self.last_kept.filter(|(_, from)| on_both(|side| from[side] <= values[side]));
        let pin = |count: &mut Count, side: Side, value: u32| {
            let step = from.and_then(|(_, from)| value.checked_sub(from[side]));
            (count.after, count.step, count.first) = (from.map(|(label, _)| label), step, value);
        };
        for &(event, side, value) in &self.since {
            let (_, event) = &mut events[event];
            event.count().into_iter().for_each(|count| pin(count, side, value));
        }
        SIDES.into_iter().for_each(|side| pin(&mut counts[side], side, values[side]));
        self.causes.truncate(self.earlier_causes);
    }
}
