//! Two clauses from one form, with another party or another subject filled in. One is not the other moved.

use super::moves::MIN_SIZE;
use super::passages::Passages;
use super::{NEW, OLD, about};
use crate::span::{Change, Span};
use crate::text::{Splitter, WordKind, Words};

/// A longer passage that differs in one phrase was edited: forms are short. Twice this, if it differs only in names.
const MAX_FORM_SIZE: usize = 40;

/// The most words in a party's name, with capitals to show it and without.
const MAX_NAME: usize = 3;
const MAX_CASELESS_NAME: usize = 1;

/// One word for another is an ordinary edit. A subject takes this many in each version.
const MIN_SUBJECT: usize = 2;

/// How far into a clause its verb is looked for, in tokens.
const OPENING: usize = 16;

/// The prepositions and determiners that a subject follows, in English, German, French and Spanish.
const LEADERS: &str = "of for from about on under with concerning regarding any this its für über von aus zur zum \
    wegen pour sur concernant de du des para sobre por del";

/// Whether a passage is short and opens by binding someone: with a name for its second word, or with an obligation.
pub(super) fn could_be_form(text: &str, size: usize, kinds: &[WordKind]) -> bool {
    let mut opening = Splitter::Word.tokens(text, Span::whole(text)).take(OPENING);
    (MIN_SIZE..=MAX_FORM_SIZE).contains(&size)
        && (kinds[1] == WordKind::Capitalised
            || text.split(' ').nth(1).is_some_and(|word| word.starts_with("ال"))
            || opening.any(|token| about::is_obligation(&text[token])))
}

/// Whether the capital that a passage starts with is a name's, as in `Supplier shall`, and not just the sentence's.
pub(super) fn opens_with_party(text: &str) -> bool {
    text.split(' ').nth(1).is_some_and(about::is_obligation)
}

/// The quoted words that a definition starts with.
pub(super) fn defined_term(text: &str) -> Option<&str> {
    Some(text.strip_prefix(['"', '“', '„', '«'])?.split_once(['"', '”', '“', '»'])?.0)
}

pub(super) fn is_same_form(passages: &mut Passages, spans: [Span; 2]) -> bool {
    if let [Some(old), Some(new)] = [OLD, NEW].map(|side| passages.sides[side][spans[side].start].term)
        && old != new
    {
        return true;
    }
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
    let has = |place: &Change, kind| words(place).iter().any(|(_, kinds)| kinds.contains(&kind));
    if places.is_empty() || places.iter().any(|place| place.is_one_sided() || has(place, WordKind::Figure)) {
        return false;
    }

    let is_made_of = |place: &Change, kind: WordKind, most: usize| {
        words(place).iter().all(|(_, kinds)| kinds.len() <= most && kinds.iter().all(|&own| own == kind))
    };
    let caseless_name = places.iter().find(|place| is_made_of(place, WordKind::Caseless, MAX_CASELESS_NAME));
    let is_name = |place: &Change| {
        is_made_of(place, WordKind::Capitalised, MAX_NAME)
            || caseless_name.is_some_and(|name| words(name) == words(place))
    };
    let could_be_form = passages.sides[OLD][spans[OLD].start].could_be_form;
    let mut subjects = places.iter().filter(|place| !is_name(place));
    let Some(subject) = subjects.next() else {
        return could_be_form || (caseless_name.is_none() && passages.size(OLD, spans[OLD]) <= 2 * MAX_FORM_SIZE);
    };
    could_be_form
        && subject.old.len().min(subject.new.len()) >= MIN_SUBJECT
        && subjects.all(|again| words(again) == words(subject))
        && (has(subject, WordKind::Caseless) || follows_leader(passages, spans[OLD], subject.old.start))
}

fn follows_leader(passages: &Passages, old: Span, word: usize) -> bool {
    let Some(before) = word.checked_sub(1) else { return true };
    let key = passages.key_of(passages.words(OLD, old, Span::new(before, word)).0[0]);
    Words::of(LEADERS).any(|leader| leader.key == key)
}
