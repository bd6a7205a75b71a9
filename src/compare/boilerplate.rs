//! Two clauses from one form, with another party or another subject filled in. One is not the other moved.

use super::excerpts::{COMMONEST, Excerpts};
use super::openings::MIN_SIZE;
use super::{OLD, about};
use crate::span::{Change, Side, Span, on_both, per_side};
use crate::text::{WordKind, Words};

/// A longer excerpt that differs in one phrase was edited: forms are short. Twice this, if it differs only in names.
const MAX_FORM_SIZE: usize = 40;

/// How far into a clause its verb is looked for, in words.
const OPENING: usize = 8;

/// The most words in a party's name, with capitals to show it and without.
const MAX_NAME: usize = 3;
const MAX_CASELESS_NAME: usize = 1;

/// One word for another is an ordinary edit. A subject takes this many in each version.
const MIN_SUBJECT: usize = 2;

/// The prepositions and determiners that a subject follows, in English, German, French, Spanish and Arabic.
const LEADERS: &str = "of for from about on under with concerning regarding any this its für über von aus zur zum \
    wegen pour sur concernant de du des para sobre por del عن حول بشأن بخصوص على في من إلى";

/// Where the two differ, if each place has words in both, as the blanks of a form do.
pub(super) fn slots(excerpts: &mut Excerpts, spans: [Span; 2]) -> Vec<Change> {
    let mut places: Vec<Change> = Vec::new();
    for gap in excerpts.differences(spans) {
        match places.last_mut() {
            // Two subjects may well share a word.
            Some(last) if gap.old.start - last.old.end <= 1 => *last = last.cover(gap),
            _ => places.push(gap),
        }
    }
    if places.iter().any(|place| place.is_one_sided()) { Vec::new() } else { places }
}

pub(super) fn is_same_form(excerpts: &mut Excerpts, spans: [Span; 2]) -> bool {
    if let [Some(old), Some(new)] = excerpts.firsts(spans).map(|first| first.term)
        && old != new
        && excerpts.size(OLD, spans[OLD]) <= MAX_FORM_SIZE
    {
        return true;
    }
    let places = slots(excerpts, spans);
    let words = |place: &Change| per_side(|side| excerpts.words(side, spans[side], place.on(side)));
    let has = |place: &Change, kind| words(place).iter().any(|(_, kinds)| kinds.contains(&kind));
    if places.is_empty() || places.iter().any(|place| has(place, WordKind::Figure)) {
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
    let could_be_form = on_both(|side| could_be_form(excerpts, side, spans[side].start));
    let mut subjects = places.iter().filter(|place| !is_name(place));
    let Some(subject) = subjects.next() else {
        return could_be_form || (caseless_name.is_none() && excerpts.size(OLD, spans[OLD]) <= 2 * MAX_FORM_SIZE);
    };
    let is_unspaced = excerpts.size(OLD, spans[OLD]) < excerpts.len(OLD, spans[OLD].start);
    could_be_form
        && subject.old.len().min(subject.new.len()) >= MIN_SUBJECT
        && subjects.all(|again| words(again) == words(subject))
        && words(subject).iter().all(|(words, _)| !is_among(excerpts, words[words.len() - 1], COMMONEST))
        && (is_unspaced || follows_leader(excerpts, spans[OLD], subject.old.start))
}

/// Whether an excerpt is short and opens by binding someone: with a name for its second word, or with an obligation.
fn could_be_form(excerpts: &Excerpts, side: Side, excerpt: usize) -> bool {
    let (own, len) = (excerpts.get(side, excerpt), excerpts.len(side, excerpt));
    let (words, kinds) = excerpts.words(side, Span::new(excerpt, excerpt + 1), Span::new(0, len));
    // Two Han characters count as a word.
    let opening = || words.iter().take(OPENING * len / own.size);
    (MIN_SIZE..=MAX_FORM_SIZE).contains(&own.size)
        && (kinds[1] == WordKind::Capitalised
            || own.names_party
            || opening().any(|&word| about::is_obligation(excerpts.key_of(word))))
}

fn follows_leader(excerpts: &Excerpts, old: Span, word: usize) -> bool {
    let Some(before) = word.checked_sub(1) else { return true };
    is_among(excerpts, excerpts.words(OLD, old, Span::new(before, word)).0[0], LEADERS)
}

fn is_among(excerpts: &Excerpts, word: u32, list: &str) -> bool {
    Words::of(list).any(|listed| listed.key == excerpts.key_of(word))
}
