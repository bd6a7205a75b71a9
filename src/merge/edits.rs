//! What one side did to the base.

use crate::diff::{Differ, Texts, room_between, tidy};
use crate::document::is_break;
use crate::lists::Gather;
use crate::sort::Order;
use crate::span::{Change, Span};
use crate::text::{Splitter, has_line_end, is_blank, trimmed};
use std::rc::Rc;

/// What a change is to. All but `Wording` and `Spacing` are known only from the documents' structure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Wording,
    /// White space alone.
    Spacing,
    /// White space inside a block.
    Wrapping,
    /// What stands before a body: markup, a bullet, a label that came or went. Also what parted joined blocks.
    Frame,
    /// What parts the blocks of a split.
    Seam,
    /// One label for another.
    Label,
    /// A reference that followed its target's new label.
    Reference,
}

/// Where repeated text leaves a change's place in doubt, `first` and `last` are the outermost places that are as
/// likely as `change`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Edit {
    pub(super) change: Change,
    pub(super) first: Change,
    pub(super) last: Change,
    pub(super) role: Role,
}

impl Role {
    const fn is_spacing(self) -> bool {
        matches!(self, Self::Spacing | Self::Wrapping)
    }
}

impl Edit {
    pub(super) const fn is_spacing(&self) -> bool {
        self.role.is_spacing()
    }

    pub(super) const fn is_frame(&self) -> bool {
        matches!(self.role, Role::Frame | Role::Seam | Role::Label)
    }
}

#[derive(Clone)]
pub(super) struct Side<'a> {
    /// From the base to this side.
    pub(super) texts: Texts<'a>,
    /// The edits to be merged here, in order.
    pub(super) edits: Vec<Edit>,
    /// The stretch of both texts that is compared, and every change in it, for carrying offsets over.
    whole: Change,
    all: Rc<[Change]>,
}

impl<'a> Side<'a> {
    /// By a flat diff.
    pub(super) fn plain(differ: &mut Differ, texts: Texts<'a>) -> Self {
        Self::new(texts, texts.whole(), &changes(differ, texts))
    }

    pub(super) fn new(texts: Texts<'a>, whole: Change, changes: &[(Change, Role)]) -> Self {
        let changes = with_whole_runs(texts, whole, changes);
        let all: Rc<[Change]> = changes.iter().map(|&(change, _)| change).collect();
        let edits = changes.iter().enumerate().map(|(index, &(change, role))| {
            let mut edit = Edit { change, first: change, last: change, role };
            if role == Role::Wording && texts.splitter != Splitter::GitLine {
                let room = room_between(whole, all[..index].last(), all.get(index + 1));
                let likely =
                    |place: &Change| tidy::rest_strength(texts, *place).0 >= tidy::rest_strength(texts, change).0;
                let mut places = tidy::places(texts, change, room).filter(likely);
                edit.first = places.next().unwrap_or(change);
                edit.last = places.last().unwrap_or(edit.first);
            }
            edit
        });
        Self { texts, edits: edits.gather(), whole, all }
    }

    /// The same side with only some of its edits to merge.
    pub(super) fn with(&self, edits: Vec<Edit>) -> Self {
        Self { texts: self.texts, edits, whole: self.whole, all: Rc::clone(&self.all) }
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
        let kept = room_between(self.whole, self.all[..changes].last(), self.all.get(changes));
        kept.new.start + at.clamp(kept.old.start, kept.old.end) - kept.old.start
    }
}

/// The base, ours and theirs.
pub(super) const fn versions<'a>([ours, theirs]: &[Side<'a>; 2]) -> [&'a str; 3] {
    [ours.texts.old, ours.texts.new, theirs.texts.new]
}

/// Widens each change of white space to its whole run. Two edits to different ends of one run are then rivals, and
/// cannot add up to a layout that neither side wrote.
fn with_whole_runs(texts: Texts, whole: Change, changes: &[(Change, Role)]) -> Vec<(Change, Role)> {
    let mut widened: Vec<(Change, Role)> = Vec::with_capacity(changes.len());
    for (index, &(mut change, role)) in changes.iter().enumerate() {
        if role.is_spacing() {
            let room =
                room_between(whole, widened.last().map(|last| &last.0), changes.get(index + 1).map(|next| &next.0));
            let (before, after) =
                (&texts.old[room.old.start..change.old.start], &texts.old[change.old.end..room.old.end]);
            let (back, ahead) = (before.len() - before.trim_end().len(), after.len() - after.trim_start().len());
            let Change { old, new } = change;
            change = Change::new(old.start - back..old.end + ahead, new.start - back..new.end + ahead);
            if let Some((last, _)) =
                widened.pop_if(|(last, role)| role.is_spacing() && last.old.end == change.old.start)
            {
                change = change.cover(last);
            }
        }
        widened.push((change, role));
    }
    widened
}

/// A flat diff, with re-wrapping told apart from wording. Git knows no such difference.
pub(super) fn changes(differ: &mut Differ, texts: Texts) -> Vec<(Change, Role)> {
    let changes = tidy::slide(texts, &differ.raw_changes(texts));
    if texts.splitter == Splitter::GitLine {
        return changes.into_iter().map(|change| (change, Role::Wording)).gather();
    }
    let parts = changes.iter().flat_map(|&change| without_spacing(texts, change));
    let (spacing, wording): (Vec<_>, Vec<_>) = parts.partition(|&change| is_spacing(texts, change));
    // The other side may put a sentence or a block wherever one ends.
    let in_one_sentence = |a: &Change, b: &Change| {
        let kept = Span::new(a.old.end, b.old.start);
        kept.len() > tidy::MAX_STRAY
            || !(has_line_end(&texts.old[kept]) || kept.range().any(|at| is_break(texts.old, at)))
    };
    let wording: Vec<_> = wording.chunk_by(in_one_sentence).flat_map(|near| tidy::join_phrases(texts, near)).gather();
    let is_outside_wording = |space: &Change| {
        let around = wording.partition_point(|edit| edit.old.end < space.old.end || edit.new.end < space.new.end);
        wording.get(around).is_none_or(|&edit| edit.cover(*space) != edit)
    };
    let spacing = spacing.into_iter().filter(is_outside_wording).map(|change| (change, Role::Spacing));
    let mut all: Vec<_> = wording.iter().map(|&change| (change, Role::Wording)).chain(spacing).gather();
    all.order_by(|(change, _)| (change.old, change.new));
    all
}

pub(super) fn is_spacing(texts: Texts, change: Change) -> bool {
    is_blank(&texts.old[change.old]) && is_blank(&texts.new[change.new])
}

/// Parts a change from the white space at its ends, where both sides have some: re-wrapping is an edit of its own.
pub(super) fn without_spacing(texts: Texts, change: Change) -> impl Iterator<Item = Change> {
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
