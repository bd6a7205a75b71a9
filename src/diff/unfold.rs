//! Parting a whole new sentence from the edit beside it.
//!
//! When a sentence is added next to one that was edited, and the two start or end alike, the shortest diff is one
//! change across the boundary: `Pay by [May → June. Fees apply].` A reader expects `[May → June]` and `[ Fees apply.]`.

use super::texts::{Texts, room_between};
use crate::span::{Change, Span};
use crate::text::{Strength, is_amid_words, strength};

/// The longest start or end, in bytes, that two sentences are tried for.
const MAX_SHARED: usize = 48;

/// Nothing shorter holds a sentence and an edit.
const MIN_CHANGE: usize = 12;

pub(super) fn unfold(texts: Texts, changes: &[Change]) -> Vec<Change> {
    let mut unfolded = Vec::with_capacity(changes.len());
    for (index, &change) in changes.iter().enumerate() {
        let room = room_between(texts.whole(), unfolded.last(), changes.get(index + 1));
        let flip = |Change { old, new }| Change { old: new, new: old };
        let parts = match change {
            _ if change.is_one_sided() || change.old.len().max(change.new.len()) < MIN_CHANGE => None,
            _ if change.new.len() > change.old.len() => parts(texts, change, room),
            _ => parts(Texts { old: texts.new, new: texts.old, ..texts }, flip(change), flip(room))
                .map(|parts| parts.map(flip)),
        };
        match parts {
            Some(parts) => {
                unfolded.extend(parts.into_iter().map(|part| texts.narrow(part)).filter(|part| !part.is_empty()))
            }
            None => unfolded.push(change),
        }
    }
    unfolded
}

/// The insertion and the edit, in order, for a change whose new side is the longer.
fn parts(texts: Texts, Change { old, new }: Change, room: Change) -> Option<[Change; 2]> {
    let (text, bytes) = (texts.new, texts.new.as_bytes());
    let is_boundary = |at: usize| {
        !is_amid_words(text, at) && texts.splitter.is_cut(text, at) && strength(text, at) >= Strength::SentenceEnd
    };
    let has_word = |span: Span| text[span].contains(char::is_alphanumeric);
    // Each part must keep clear of the neighbouring changes.
    let (follows, precedes) =
        (room.old.start > 0 || room.new.start > 0, room.old.end < texts.old.len() || room.new.end < text.len());
    let back = (new.start - room.new.start).min(old.start - room.old.start).saturating_sub(usize::from(follows));
    let ahead = (room.new.end - new.end).min(room.old.end - old.end).saturating_sub(usize::from(precedes));
    let opening = (0..=back.min(MAX_SHARED)).find(|&len| is_boundary(new.start - len));
    let closing = (0..=ahead.min(MAX_SHARED)).find(|&len| is_boundary(new.end + len));

    let as_later = opening
        .filter(|&len| len > 0 && closing.is_none_or(|len| has_word(Span::new(new.end, new.end + len))))
        .and_then(|len| {
            let shared = &bytes[new.start - len..new.start];
            let at = (new.start..=new.end.checked_sub(len)?)
                .rfind(|&at| bytes[at..].starts_with(shared) && is_boundary(at))?;
            let is_whole = texts.is_cut(old.start - len, at) && texts.is_cut(old.start, at + len);
            is_whole.then(|| {
                [
                    Change { old: Span::at(old.start - len), new: Span::new(new.start - len, at) },
                    Change { old, new: Span::new(at + len, new.end) },
                ]
            })
        });
    as_later.or_else(|| {
        let len = closing
            .filter(|&len| len > 0 && opening.is_none_or(|len| has_word(Span::new(new.start - len, new.start))))?;
        let shared = &bytes[new.end..new.end + len];
        let at = (new.start + len..=new.end).find(|&at| bytes[..at].ends_with(shared) && is_boundary(at))?;
        let is_whole = texts.is_cut(old.end + len, at) && texts.is_cut(old.end, at - len);
        is_whole.then(|| {
            [
                Change { old, new: Span::new(new.start, at - len) },
                Change { old: Span::at(old.end + len), new: Span::new(at, new.end + len) },
            ]
        })
    })
}
