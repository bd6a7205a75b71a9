//! Positions in texts. All are byte offsets and half-open.

use serde::{Deserialize, Serialize};
use std::ops::{Bound, Index, Range, RangeBounds};

/// Indexes into anything that comes as a pair, with one for each version. Unlike a number, it needs no bounds check.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Side {
    Old,
    New,
}

pub(crate) const OLD: Side = Side::Old;
pub(crate) const NEW: Side = Side::New;
pub(crate) const SIDES: [Side; 2] = [OLD, NEW];

impl Side {
    pub(crate) const fn other(self) -> Self {
        match self {
            OLD => NEW,
            NEW => OLD,
        }
    }
}

/// What `of` gives for each side. `SIDES.map` and the like compile to a loop with much code around it.
#[inline(always)]
pub(crate) fn per_side<T>(mut of: impl FnMut(Side) -> T) -> [T; 2] {
    [of(OLD), of(NEW)]
}

#[inline(always)]
pub(crate) fn on_both(mut holds: impl FnMut(Side) -> bool) -> bool {
    holds(OLD) && holds(NEW)
}

#[inline(always)]
pub(crate) fn on_either(mut holds: impl FnMut(Side) -> bool) -> bool {
    holds(OLD) || holds(NEW)
}

/// Lets an enum index arrays of a length that all its values fit.
macro_rules! indexes {
    ($name:ty, $len:literal) => {
        impl<T> std::ops::Index<$name> for [T; $len] {
            type Output = T;

            #[inline(always)]
            fn index(&self, at: $name) -> &T {
                &self[at as usize]
            }
        }

        impl<T> std::ops::IndexMut<$name> for [T; $len] {
            #[inline(always)]
            fn index_mut(&mut self, at: $name) -> &mut T {
                &mut self[at as usize]
            }
        }
    };
}
pub(crate) use indexes;

indexes!(Side, 2);

/// A stretch of one text. `&text[span]` is the text meant.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Span {
    pub start: usize,
    pub end: usize,
}

impl Span {
    pub(crate) const fn new(start: usize, end: usize) -> Self {
        Self { start, end }
    }

    pub(crate) const fn at(position: usize) -> Self {
        Self::new(position, position)
    }

    pub(crate) const fn whole(text: &str) -> Self {
        Self::new(0, text.len())
    }

    /// An open end of `range` is that of a text or list of this length.
    #[inline(always)]
    fn of(range: impl RangeBounds<usize>, len: usize) -> Self {
        let start = match range.start_bound() {
            Bound::Included(&start) => start,
            Bound::Excluded(&before) => before + 1,
            Bound::Unbounded => 0,
        };
        let end = match range.end_bound() {
            Bound::Included(&last) => last + 1,
            Bound::Excluded(&end) => end,
            Bound::Unbounded => len,
        };
        Self::new(start, end)
    }

    pub(crate) const fn len(self) -> usize {
        self.end - self.start
    }

    pub(crate) const fn is_empty(self) -> bool {
        self.start == self.end
    }

    pub(crate) const fn range(self) -> Range<usize> {
        self.start..self.end
    }

    pub(crate) const fn shifted(self, by: usize) -> Self {
        Self::new(self.start + by, self.end + by)
    }

    /// The least span that holds both.
    pub(crate) fn cover(self, other: Self) -> Self {
        Self::new(self.start.min(other.start), self.end.max(other.end))
    }

    pub(crate) const fn overlaps(self, other: Self) -> bool {
        self.start < other.end && other.start < self.end
    }

    pub(crate) const fn contains(self, other: Self) -> bool {
        self.start <= other.start && other.end <= self.end
    }

    /// The part that lies in `bounds`, or else the nearer end of those.
    pub(crate) fn within(self, bounds: Self) -> Self {
        Self::new(self.start.clamp(bounds.start, bounds.end), self.end.clamp(bounds.start, bounds.end))
    }
}

impl Index<Span> for str {
    type Output = str;

    fn index(&self, span: Span) -> &str {
        slice(self, span.start, span.end)
    }
}

/// A panic here names this line and not the caller's, which saves a record of its place for each of hundreds of callers.
#[inline(never)]
fn slice(text: &str, start: usize, end: usize) -> &str {
    // `text[start..end]` makes two more calls in the compact build, and is left to word the panic.
    let parted = text.split_at_checked(end).and_then(|(head, _)| head.split_at_checked(start));
    parted.map_or_else(|| &text[start..end], |(_, part)| part)
}

/// `&self[range]`, but with one place that can panic for all callers. Each such place costs some 17 bytes of download.
pub(crate) trait Slice {
    fn slice(&self, range: impl RangeBounds<usize>) -> &Self;
}

impl Slice for str {
    #[inline(always)]
    fn slice(&self, range: impl RangeBounds<usize>) -> &Self {
        &self[Span::of(range, self.len())]
    }
}

impl<T> Slice for [T] {
    #[inline(always)]
    fn slice(&self, range: impl RangeBounds<usize>) -> &Self {
        &self[Span::of(range, self.len()).range()]
    }
}

impl Index<Span> for String {
    type Output = str;

    fn index(&self, span: Span) -> &str {
        slice(self, span.start, span.end)
    }
}

/// `old` in the old text was replaced by `new` in the new one. One side may be empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Change {
    pub old: Span,
    pub new: Span,
}

impl Change {
    pub(crate) const fn new(old: Range<usize>, new: Range<usize>) -> Self {
        Self { old: Span::new(old.start, old.end), new: Span::new(new.start, new.end) }
    }

    /// From what `span` gives for `OLD` and for `NEW`.
    pub(crate) fn of(mut span: impl FnMut(Side) -> Span) -> Self {
        Self { old: span(OLD), new: span(NEW) }
    }

    pub(crate) const fn on(self, side: Side) -> Span {
        match side {
            OLD => self.old,
            NEW => self.new,
        }
    }

    pub(crate) const fn is_empty(self) -> bool {
        self.old.is_empty() && self.new.is_empty()
    }

    /// A pure insertion or a pure deletion.
    pub(crate) const fn is_one_sided(self) -> bool {
        self.old.is_empty() || self.new.is_empty()
    }

    pub(crate) const fn shifted(self, old_by: usize, new_by: usize) -> Self {
        Self { old: self.old.shifted(old_by), new: self.new.shifted(new_by) }
    }

    pub(crate) fn cover(self, other: Self) -> Self {
        Self { old: self.old.cover(other.old), new: self.new.cover(other.new) }
    }
}

/// Appends a change, folding it into the last one if they touch.
pub(crate) fn push_change(changes: &mut Vec<Change>, change: Change) {
    match changes.last_mut() {
        _ if change.is_empty() => {}
        Some(last) if last.old.end >= change.old.start || last.new.end >= change.new.start => {
            *last = last.cover(change);
        }
        _ => changes.push(change),
    }
}

/// The items whose spans, which are in order and apart, overlap `span`.
pub(crate) fn overlapping<T>(items: &[T], span: Span, span_of: impl Fn(&T) -> Span) -> &[T] {
    let rest = &items[items.partition_point(|item| span_of(item).end <= span.start)..];
    &rest[..rest.partition_point(|item| span_of(item).start < span.end)]
}
