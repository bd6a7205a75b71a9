//! What one side did to the base.

use crate::diff::{Differ, Texts, room_between, tidy};
use crate::document::is_break;
use crate::lists::Gather;
use crate::merge::hunk::{Hunk, Outcome, preferred, slices};
use crate::merge::sides::{OURS, THEIRS};
use crate::sort::Order;
use crate::span::{Change, Slice, Span};
use crate::text::{Splitter, figure_at, has_line_end, is_blank, trimmed};

/// What a change is to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::merge) enum Role {
    Wording,
    /// White space that is only layout.
    Spacing,
    /// A delimiter of emphasis, or what parted joined blocks. It is no part of the words beside it.
    Markup,
    /// What parts the blocks of a split.
    Split,
    /// Words that were added at the other side's split, and go after it.
    Opening,
    /// A reference that followed its target's new label.
    Reference,
}

/// Where repeated text leaves a change's place in doubt, `first` and `last` are the outermost places that are as
/// likely as `change`.
#[derive(Clone, Copy, Debug)]
pub(in crate::merge) struct Edit {
    pub(in crate::merge) change: Change,
    pub(in crate::merge) first: Change,
    pub(in crate::merge) last: Change,
    pub(in crate::merge) role: Role,
}

impl Edit {
    pub(in crate::merge) const fn is_spacing(&self) -> bool {
        matches!(self.role, Role::Spacing)
    }

    pub(in crate::merge) const fn is_markup(&self) -> bool {
        matches!(self.role, Role::Markup | Role::Split)
    }
}

pub(in crate::merge) struct SideDiff<'a> {
    /// From the base to this side.
    pub(in crate::merge) texts: Texts<'a>,
    /// The edits to be merged here, in order.
    pub(in crate::merge) edits: Vec<Edit>,
    /// The stretch of both texts that is compared, and every change in it, for carrying offsets over.
    whole: Change,
    all: Vec<Change>,
}

impl<'a> SideDiff<'a> {
    /// By a flat diff.
    pub(in crate::merge) fn plain(differ: &mut Differ, texts: Texts<'a>) -> Self {
        Self::new(texts, texts.whole(), &changes(differ, texts))
    }

    pub(in crate::merge) fn new(texts: Texts<'a>, whole: Change, changes: &[(Change, Role)]) -> Self {
        let changes = with_whole_runs(texts, whole, changes);
        let all: Vec<_> = changes.iter().map(|&(change, _)| change).gather();
        let edits = changes.iter().enumerate().map(|(index, &(change, role))| {
            let mut edit = Edit { change, first: change, last: change, role };
            if role == Role::Wording && texts.splitter != Splitter::GitLine {
                let room = room_between(whole, all.slice(..index).last(), all.get(index + 1));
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
    pub(in crate::merge) fn with(&self, edits: Vec<Edit>) -> Self {
        Self { texts: self.texts, edits, whole: self.whole, all: self.all.clone() }
    }

    pub(in crate::merge) fn by_line(&self) -> bool {
        self.texts.splitter == Splitter::GitLine
    }

    /// This side's version of a stretch of the base, given the hull of its own edits there, if it has any.
    pub(in crate::merge) fn version_of(&self, base: Span, edited: Option<Change>) -> Span {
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

    /// The stretch of the base that became this one of the side.
    pub(in crate::merge) fn base_of(&self, span: Span) -> Span {
        let passed = [
            self.all.partition_point(|change| change.new.end <= span.start),
            self.all.partition_point(|change| change.new.start < span.end),
        ];
        let [start, end] = [(passed[0], span.start), (passed[1], span.end)].map(|(changes, at)| {
            let kept = room_between(self.whole, self.all.slice(..changes).last(), self.all.get(changes));
            kept.old.start + at.clamp(kept.new.start, kept.new.end) - kept.new.start
        });
        Span::new(start, end.max(start))
    }

    /// Where `at` lands once so many changes are made. Inside a change, it moves to the change's edge.
    fn offset_after(&self, changes: usize, at: usize) -> usize {
        let kept = room_between(self.whole, self.all.slice(..changes).last(), self.all.get(changes));
        kept.new.start + at.clamp(kept.old.start, kept.old.end) - kept.old.start
    }
}

pub(super) const fn texts<'a>([ours, theirs]: &[SideDiff<'a>; 2]) -> [&'a str; 3] {
    [ours.texts.new, theirs.texts.new, ours.texts.old]
}

/// The hunk that holds these edits, which are the hulls of each side's.
pub(super) fn around(sides: &[SideDiff; 2], base: Span, edited: [Option<Change>; 2]) -> Hunk {
    let spans = [sides[OURS].version_of(base, edited[OURS]), sides[THEIRS].version_of(base, edited[THEIRS]), base];
    let versions @ [ours, theirs, _] = slices(texts(sides), spans);
    let outcome = match edited {
        [Some(_), None] => Outcome::Edited(OURS),
        [None, Some(_)] => Outcome::Edited(THEIRS),
        _ if ours == theirs || (!sides[OURS].by_line() && same_words(ours, theirs)) => {
            Outcome::Taken(preferred(versions).into())
        }
        _ => Outcome::Conflict(None),
    };
    Hunk::new(spans, outcome)
}

fn same_words(a: &str, b: &str) -> bool {
    let same_edge = |edge: fn(&str) -> bool| edge(a) == edge(b);
    a.split_whitespace().eq(b.split_whitespace())
        && same_edge(|text| text.starts_with(char::is_whitespace))
        && same_edge(|text| text.ends_with(char::is_whitespace))
}

/// Widens each change of white space to its whole run. Two edits to different ends of one run are then rivals, and
/// cannot add up to a layout that neither side wrote.
fn with_whole_runs(texts: Texts, whole: Change, changes: &[(Change, Role)]) -> Vec<(Change, Role)> {
    let mut widened: Vec<(Change, Role)> = Vec::with_capacity(changes.len());
    for (index, &(mut change, role)) in changes.iter().enumerate() {
        if role == Role::Spacing {
            let room =
                room_between(whole, widened.last().map(|last| &last.0), changes.get(index + 1).map(|next| &next.0));
            let (before, after) =
                (texts.old.slice(room.old.start..change.old.start), texts.old.slice(change.old.end..room.old.end));
            let (back, ahead) = (before.len() - before.trim_end().len(), after.len() - after.trim_start().len());
            let Change { old, new } = change;
            change = Change::new(old.start - back..old.end + ahead, new.start - back..new.end + ahead);
            if let Some((last, _)) =
                widened.pop_if(|(last, role)| *role == Role::Spacing && last.old.end == change.old.start)
            {
                change = change.cover(last);
            }
        }
        widened.push((change, role));
    }
    widened
}

/// A flat diff, with re-wrapping told apart from wording. Git knows no such difference.
pub(in crate::merge) fn changes(differ: &mut Differ, texts: Texts) -> Vec<(Change, Role)> {
    let changes = tidy::slide(texts, &differ.raw_changes(texts));
    if texts.splitter == Splitter::GitLine {
        return changes.into_iter().map(|change| (change, Role::Wording)).gather();
    }
    let changes = texts.widen_all(&changes, |old, new| {
        [(texts.old, old), (texts.new, new)].iter().all(|&(text, at)| {
            !(is_inside_mask(text, at) || (texts.splitter == Splitter::Word && is_inside_token(text, at)))
        })
    });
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
    let mut all: Vec<_> = wording.iter().map(|&change| (change, role_of(texts, change))).chain(spacing).gather();
    all.order_by(|(change, _)| (change.old, change.new));
    all
}

fn role_of(texts: Texts, change: Change) -> Role {
    let (old, new) = texts.bytes(change);
    if old.iter().chain(new).all(|byte| matches!(byte, b'*' | b'_' | b'~')) { Role::Markup } else { Role::Wording }
}

/// A run of one control character may stand for other text, byte by byte.
fn is_inside_mask(text: &str, at: usize) -> bool {
    matches!(text.as_bytes().split_at(at), ([.., last @ (1..=4 | 0xb)], [next, ..]) if last == next)
}

/// Whether `at` is inside what is one thing, though it has marks in it: a figure, a web address or a note's call.
pub(super) fn is_inside_token(text: &str, at: usize) -> bool {
    /// In bytes, which bounds the work for each edit.
    const REACH: usize = 200;
    let (before, after) = text.as_bytes().split_at(at);
    let len =
        before.iter().rev().take(REACH).take_while(|byte| byte.is_ascii_graphic() && !b")]>\"".contains(byte)).count();
    let is_opened = || before.slice(at - len..).windows(2).any(|pair| matches!(pair, b":/" | b"[^"));
    let goes_on =
        !matches!(after, [] | [..=b' ' | 0x80.. | b')' | b'>' | b'"', ..] | [b'.' | b','] | [b'.' | b',', ..=b' ', ..]);
    !text.is_char_boundary(at)
        || (goes_on && is_opened())
        || figure_at(text, at).is_some_and(|figure| figure.start < at)
}

pub(super) fn is_spacing(texts: Texts, change: Change) -> bool {
    is_blank(&texts.old[change.old]) && is_blank(&texts.new[change.new])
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
