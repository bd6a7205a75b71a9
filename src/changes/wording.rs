//! Cuts two versions of some wording into pieces: the edits, and whatever else differs between them.

use super::margins::{common_prefix, common_suffix, widened};
use super::model::{ChangeSet, Piece, RevisionKind};
use super::source::{Source, reads_same, texts};
use crate::span::{Change, NEW, OLD, Slice, Span, on_both, on_either};
use crate::text::{is_blank, is_unspaced};

pub(super) struct Wording<'a> {
    pub sources: [Source<'a>; 2],
    /// The split or the join, and the restyling. They own what differs and is neither an edit nor spacing.
    pub regrouping: Option<usize>,
    pub restyling: Option<usize>,
    /// What owns a difference of spacing: the spacing revision, unless a tab is what makes one version a row.
    pub spacing: usize,
    pub keeps_indents: bool,
    /// Each difference of spacing is a piece, as a Word file needs. Otherwise wrapping would make one of every line.
    pub parts_spacing: bool,
}

/// Adds the pieces of one edit. It is given the edit as `compare` reported it, and then with its margins.
pub(super) type CutEdit<'a> = &'a mut dyn FnMut(Change, Change, &mut Vec<Piece>);

impl Wording<'_> {
    /// `edits` are in order. What they have outside `whole` is passed over.
    pub(super) fn cut(&self, whole: Change, edits: &[Change], cut_edit: CutEdit, pieces: &mut Vec<Piece>) {
        let mut rest = whole;
        for (index, edit) in edits.iter().enumerate() {
            let words = Change::of(|side| edit.on(side).within(rest.on(side)));
            let room = Change::of(|side| {
                let rest = rest.on(side);
                let next = edits.get(index + 1).map_or(rest.end, |next| next.on(side).start);
                Span::new(rest.start, next.clamp(words.on(side).end, rest.end))
            });
            let edit = widened(&self.sources, words, room, self.keeps_indents);
            self.unedited(Change::of(|side| Span::new(rest.on(side).start, edit.on(side).start)), pieces);
            cut_edit(words, edit, pieces);
            rest = Change::of(|side| Span::new(edit.on(side).end, rest.on(side).end));
        }
        self.unedited(rest, pieces);
    }

    /// [`Self::cut`], where each edit is one revision and one piece.
    pub(super) fn cut_simply(&self, set: &mut ChangeSet, whole: Change, edits: &[Change]) -> Vec<Piece> {
        let mut pieces = Vec::new();
        let mut cut_edit = |_, edit, pieces: &mut Vec<Piece>| {
            Piece::new(edit, Some(set.add(RevisionKind::Edit, edit))).append_to(pieces);
        };
        self.cut(whole, edits, &mut cut_edit, &mut pieces);
        pieces
    }

    /// One piece, which is `owner`'s if its sides differ, or else spacing.
    pub(super) fn piece(&self, spans: Change, owner: Option<usize>) -> Piece {
        Piece::new(spans, (!reads_same(&self.sources, spans)).then(|| owner.unwrap_or(self.spacing)))
    }

    /// Both sides have the same words here, so they can be walked in step: a margin, a word, a margin.
    fn unedited(&self, mut rest: Change, pieces: &mut Vec<Piece>) {
        let whole = self.piece(rest, None);
        let is_plain = || !self.parts_spacing && on_both(|side| self.sources[side].is_plain(rest.on(side)));
        if whole.revision.is_none() {
            return whole.append_to(pieces);
        } else if is_plain() {
            return self.differing_middle(rest, |_| None, pieces);
        }
        let past = |taken: Change, rest: Change| Change::of(|side| Span::new(taken.on(side).end, rest.on(side).end));
        while !rest.is_empty() {
            let margins = Change::of(|side| self.sources[side].margin_after(rest.on(side).start, rest.on(side).end));
            self.margins(margins, pieces);
            rest = past(margins, rest);

            let mut words = Change::of(|side| self.sources[side].word_after(rest.on(side).start, rest.on(side).end));
            let [old, new] = texts(&self.sources, words);
            let (shorter, len) = if old.len() < new.len() { (OLD, old.len()) } else { (NEW, new.len()) };
            // Markup can part a word on one side only, and so can a line end in a script with no spaces.
            let is_parted = self.sources[shorter]
                .text
                .slice(words.on(shorter).end..)
                .starts_with(|next: char| !next.is_whitespace())
                || [old, new][shorter].ends_with(is_unspaced)
                || [old, new][shorter.other()].get(len..).is_some_and(|rest| rest.starts_with(is_unspaced));
            if len > 0 && is_parted && (old.starts_with(new) || new.starts_with(old)) {
                words = Change::of(|side| Span::new(0, len).shifted(words.on(side).start));
            }
            self.piece(words, None).append_to(pieces);
            rest = past(words, rest);
        }
    }

    pub(super) fn has_seam(&self, spans: Change) -> bool {
        on_either(|side| self.sources[side].has_seam(spans.on(side)))
    }

    fn margins(&self, margins: Change, pieces: &mut Vec<Piece>) {
        if self.has_seam(margins) {
            return self.piece(margins, self.regrouping).append_to(pieces);
        }
        let style = self.restyling.or(self.regrouping);
        self.differing_middle(margins, |texts| style.filter(|_| !texts.into_iter().all(is_blank)), pieces);
    }

    /// Three pieces: what both sides start with, what differs, and what both end with.
    fn differing_middle(&self, whole: Change, owner: impl Fn([&str; 2]) -> Option<usize>, pieces: &mut Vec<Piece>) {
        let [old, new] = texts(&self.sources, whole);
        let head = common_prefix(old, new);
        let tail = common_suffix(old.slice(head..), new.slice(head..));
        let middle = Change::of(|side| Span::new(whole.on(side).start + head, whole.on(side).end - tail));
        Piece::new(Change::of(|side| Span::new(whole.on(side).start, middle.on(side).start)), None).append_to(pieces);
        self.piece(middle, owner(texts(&self.sources, middle))).append_to(pieces);
        Piece::new(Change::of(|side| Span::new(middle.on(side).end, whole.on(side).end)), None).append_to(pieces);
    }
}
