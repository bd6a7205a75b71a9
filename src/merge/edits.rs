//! What one side did to the base.

use crate::diff::{Differ, Texts, room_between, tidy};
use crate::sort::Order;
use crate::span::{Change, Span};
use crate::text::{Splitter, is_blank, trimmed};

/// A change of wording. Where repeated text leaves its place in doubt, `first` and `last` are the outermost places
/// that are as likely as `change`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Edit {
    pub(super) change: Change,
    pub(super) first: Change,
    pub(super) last: Change,
}

pub(super) struct Side<'a> {
    /// From the base to this side.
    pub(super) texts: Texts<'a>,
    pub(super) wording: Vec<Edit>,
    /// Changes of white space alone. By line there are none: git takes them for edits like any other.
    pub(super) spacing: Vec<Change>,
    /// Both kinds, in order.
    all: Vec<Change>,
}

impl<'a> Side<'a> {
    pub(super) fn new(differ: &mut Differ, base: &'a str, text: &'a str, splitter: Splitter) -> Self {
        let texts = Texts { old: base, new: text, splitter };
        let changes = tidy::slide(texts, &differ.raw_changes(texts));
        if splitter == Splitter::GitLine {
            let wording = changes.iter().map(|&change| Edit { change, first: change, last: change }).collect();
            return Self { texts, wording, spacing: Vec::new(), all: changes };
        }

        let is_spacing = |change: &Change| is_blank(&base[change.old]) && is_blank(&text[change.new]);
        let parts = changes.iter().flat_map(|&change| without_spacing(texts, change));
        let (mut spacing, wording): (Vec<_>, Vec<_>) = parts.partition(is_spacing);
        let wording = tidy::join_phrases(texts, &wording);
        spacing.retain(|space| {
            let around = wording.partition_point(|edit| edit.old.end < space.old.end || edit.new.end < space.new.end);
            wording.get(around).is_none_or(|&edit| edit.cover(*space) != edit)
        });
        let mut all = [&wording[..], &spacing].concat();
        all.order_by(|change| (change.old, change.new));

        let edits = all.iter().enumerate().filter(|(_, change)| !is_spacing(change)).map(|(index, &change)| {
            let room = room_between(texts.whole(), all[..index].last(), all.get(index + 1));
            let likely = |place: &Change| tidy::rest_strength(texts, *place).0 >= tidy::rest_strength(texts, change).0;
            let mut places = tidy::places(texts, change, room).filter(likely);
            let first = places.next().unwrap_or(change);
            Edit { change, first, last: places.last().unwrap_or(first) }
        });
        Self { texts, wording: edits.collect(), spacing, all }
    }

    pub(super) fn by_line(&self) -> bool {
        self.texts.splitter == Splitter::GitLine
    }

    /// This side's version of a stretch of the base, given the hull of its own edits there, if it has any.
    pub(super) fn version_of(&self, base: Span, edited: Option<Change>) -> Span {
        let start = match edited {
            Some(edited) if edited.old.start == base.start => edited.new.start,
            _ => self.offset_after(self.all.partition_point(|change| change.old.end <= base.start), base.start),
        };
        let end = match edited {
            Some(edited) if edited.old.end == base.end => edited.new.end,
            _ => self.offset_after(self.all.partition_point(|change| change.old.start < base.end), base.end),
        };
        Span::new(start, end.max(start))
    }

    /// Where `at` lands once so many changes are made. Inside a change, it moves to the change's edge.
    fn offset_after(&self, changes: usize, at: usize) -> usize {
        let at = self.all.get(changes).map_or(at, |next| at.min(next.old.start));
        self.all[..changes].last().map_or(at, |last| last.new.end + at.saturating_sub(last.old.end))
    }
}

/// Parts a change from the white space at its ends, where both sides have some: re-wrapping is an edit of its own.
fn without_spacing(texts: Texts, change: Change) -> impl Iterator<Item = Change> {
    let (old, new) = (trimmed(texts.old, change.old), trimmed(texts.new, change.new));
    let mut words = change;
    if !old.is_empty() && !new.is_empty() {
        if old.start > change.old.start && new.start > change.new.start {
            (words.old.start, words.new.start) = (old.start, new.start);
        }
        if old.end < change.old.end && new.end < change.new.end {
            (words.old.end, words.new.end) = (old.end, new.end);
        }
    }
    let parts = [room_between(change, None, Some(&words)), words, room_between(change, Some(&words), None)];
    parts.into_iter().filter(move |part| texts.old[part.old] != texts.new[part.new])
}
