//! Two clauses from one form, with another party or another subject filled in. One is not the other moved.

use super::moves::MIN_SIZE;
use super::passages::Passages;
use super::{NEW, OLD, about};
use crate::span::{Change, Span};
use crate::text::{Splitter, WordKind};

/// A longer passage that differs in one phrase was edited: forms are short.
const MAX_FORM_SIZE: usize = 40;

/// The most words in a party's name, with capitals to show it and without.
const MAX_NAME: usize = 3;
const MAX_CASELESS_NAME: usize = 1;

/// One word for another is an ordinary edit. A subject takes this many in each version.
const MIN_SUBJECT: usize = 2;

/// How far into a clause its party and its verb are looked for, in tokens.
const OPENING: usize = 16;

/// Whether a passage is short and opens by binding someone: with a name after its article, or with an obligation.
pub(super) fn could_be_form(text: &str, size: usize, kinds: &[WordKind]) -> bool {
    let mut opening = Splitter::Word.tokens(text, Span::whole(text)).take(OPENING);
    (MIN_SIZE..=MAX_FORM_SIZE).contains(&size)
        && (kinds[1] == WordKind::Capitalised || opening.any(|token| about::is_obligation(&text[token])))
}

pub(super) fn is_same_form(passages: &mut Passages, spans: [Span; 2]) -> bool {
    let mut places: Vec<Change> = Vec::new();
    for gap in passages.differences(spans) {
        match places.last_mut() {
            // Two subjects may well share a word.
            Some(last) if gap.old.start - last.old.end <= 1 => *last = last.cover(gap),
            _ => places.push(gap),
        }
    }
    let words = |place: &Change| {
        [(OLD, place.old), (NEW, place.new)].map(|(side, span)| passages.words(side, spans[side], span))
    };
    let is_made_of = |place: &Change, kind: WordKind, most: usize| {
        words(place).iter().all(|(_, kinds)| kinds.len() <= most && kinds.iter().all(|&own| own == kind))
    };
    if places.is_empty()
        || places.iter().any(|place| {
            place.is_one_sided() || words(place).iter().any(|(_, kinds)| kinds.contains(&WordKind::Figure))
        })
    {
        return false;
    }
    let has_capitalised_name = places.iter().any(|place| is_made_of(place, WordKind::Capitalised, MAX_NAME));
    let caseless_name = places.iter().find(|place| is_made_of(place, WordKind::Caseless, MAX_CASELESS_NAME));
    let is_name = |place: &&Change| {
        is_made_of(place, WordKind::Capitalised, MAX_NAME)
            || caseless_name.is_some_and(|name| words(name) == words(place))
    };
    let could_be_form = passages.sides[OLD][spans[OLD].start].could_be_form;
    let mut subjects = places.iter().filter(|place| !is_name(place));
    match subjects.next() {
        None => has_capitalised_name || could_be_form,
        Some(first) => {
            could_be_form
                && first.old.len().min(first.new.len()) >= MIN_SUBJECT
                && subjects.all(|again| words(again) == words(first))
        }
    }
}
