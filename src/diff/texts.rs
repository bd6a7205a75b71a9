//! Two texts, and moving the edges of a gap through what they have in common without tokenising it.

use crate::span::{Change, Span, push_change};
use crate::text::{Splitter, simd};

/// How much of the common ends a diff keeps for changes to slide in. JavaScript cuts most of the rest off before it
/// copies the texts, by the same figure, and gets the same result.
const WINDOW_MARGIN: usize = 256;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Texts<'a> {
    pub(crate) old: &'a str,
    pub(crate) new: &'a str,
    pub(crate) splitter: Splitter,
}

impl<'a> Texts<'a> {
    pub(crate) const fn whole(self) -> Change {
        Change { old: Span::whole(self.old), new: Span::whole(self.new) }
    }

    #[inline(always)]
    pub(crate) fn bytes(self, gap: Change) -> (&'a [u8], &'a [u8]) {
        (&self.old.as_bytes()[gap.old.range()], &self.new.as_bytes()[gap.new.range()])
    }

    /// The whole lines that hold every difference and a margin, and where they start.
    pub(super) fn window(self) -> (usize, Self) {
        let differing = self.without_common_ends(self.whole());
        let old = self.old.as_bytes();
        let before = &old[..differing.old.start.saturating_sub(WINDOW_MARGIN)];
        let start = simd::find_last(before, b'\n').map_or(0, |at| at + 1);
        let after = old.get(differing.old.end + WINDOW_MARGIN..).unwrap_or_default();
        let dropped = simd::find_either(after, b'\n', b'\n').map_or(0, |at| after.len() - at - 1);
        let [old, new] = [self.old, self.new].map(|text| &text[start..text.len() - dropped]);
        (start, Self { old, new, ..self })
    }

    #[inline(always)]
    pub(crate) fn is_cut(self, old: usize, new: usize) -> bool {
        self.splitter.is_cut(self.old, old) && self.splitter.is_cut(self.new, new)
    }

    /// A gap less the whole tokens that its sides share at either end.
    pub(crate) fn narrow(self, gap: Change) -> Change {
        if gap.is_one_sided() {
            return gap;
        }
        let differing = self.without_common_ends(gap);
        if differing.is_empty() { differing } else { widen(differing, gap, |old, new| self.is_cut(old, new)) }
    }

    #[inline(always)]
    fn without_common_ends(self, gap: Change) -> Change {
        let (old, new) = self.bytes(gap);
        let prefix = simd::common_prefix(old, new);
        let suffix = simd::common_suffix(&old[prefix..], &new[prefix..]);
        Change::new(gap.old.start + prefix..gap.old.end - suffix, gap.new.start + prefix..gap.new.end - suffix)
    }

    /// Widens each change until `may_rest` holds at both of its ends, joining those that meet.
    pub(crate) fn widen_all(self, changes: &[Change], may_rest: impl Fn(usize, usize) -> bool) -> Vec<Change> {
        widen_within(self.whole(), changes, may_rest)
    }
}

/// Like [`Texts::widen_all`], for the changes inside `bounds`.
pub(crate) fn widen_within(bounds: Change, changes: &[Change], may_rest: impl Fn(usize, usize) -> bool) -> Vec<Change> {
    let mut widened = Vec::with_capacity(changes.len());
    for (index, &change) in changes.iter().enumerate() {
        let room = room_between(bounds, widened.last(), changes.get(index + 1));
        push_change(&mut widened, widen(change, room, &may_rest));
    }
    widened
}

/// What lies between two changes, or between one and the edge of `bounds`.
#[inline(always)]
pub(crate) fn room_between(bounds: Change, before: Option<&Change>, after: Option<&Change>) -> Change {
    let start = before.map_or((bounds.old.start, bounds.new.start), |before| (before.old.end, before.new.end));
    let end = after.map_or((bounds.old.end, bounds.new.end), |after| (after.old.start, after.new.start));
    Change::new(start.0..end.0, start.1..end.1)
}

/// Moves the ends of a change outward through the kept text in `room`, until they may rest.
#[inline(always)]
fn widen(mut change: Change, room: Change, may_rest: impl Fn(usize, usize) -> bool) -> Change {
    let Change { old, new } = &mut change;
    while old.start > room.old.start && new.start > room.new.start && !may_rest(old.start, new.start) {
        (old.start, new.start) = (old.start - 1, new.start - 1);
    }
    while old.end < room.old.end && new.end < room.new.end && !may_rest(old.end, new.end) {
        (old.end, new.end) = (old.end + 1, new.end + 1);
    }
    change
}
