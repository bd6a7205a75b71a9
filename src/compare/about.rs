//! What each edit is about, judged by the values that its sentence states before and after. In doubt it is wording.

mod facts;
mod side;
mod tokens;
mod vocabulary;

use super::model::{About, Match, Move};
use crate::document::Doc;
use crate::span::{Change, Slice, Span};
use crate::text::{Words, ascii_key, figure_at, word_key};
use facts::{Fact, NO};
use side::Version;
use tokens::{MAY, Token, tokens};
use vocabulary::{SURE, Sense, listed, negated_stem};

/// In bytes. A longer edit is a passage that came, went or was rewritten, whatever words stand in it.
const LONGEST: usize = 300;
/// How many other words an edit may change and still be about one: "does not apply" to "applies".
const FEW_WORDS: usize = 3;
/// An edit to a reference may bring a few words with it, as in "and Section 4". With more it is a rewording.
const WORDS_WITH_REFERENCE: usize = 4;
/// As in "use all commercially reasonable efforts to".
const WORDS_WITH_EFFORT: usize = 5;
/// An amount may come or go with a phrase, as in "or within 30 days of an automatic payment".
const WORDS_WITH_AMOUNT: usize = 10;

pub(super) fn classify(old: &Doc, new: &Doc, matches: &mut [Match], moves: &mut [Move]) {
    let mut words = Vec::new();
    let in_matches = matches.iter_mut().flat_map(|found| &mut found.changes);
    for edit in in_matches.chain(moves.iter_mut().flat_map(|moved| &mut moved.changes)) {
        let Change { old: was, new: is } = edit.change;
        let mut weigh = |own: &Doc, edit, other: &Doc, other_edit: Span| {
            most_weight(&own.text, edit, other.text.as_bytes().slice(other_edit.range()), &mut words)
        };
        if was.len().max(is.len()) <= LONGEST && weigh(old, was, new, is) + weigh(new, is, old, was) >= SURE {
            edit.about = about(old, new, edit.change).unwrap_or(About::Wording);
        }
    }
}

/// The most that one version of an edit can weigh, by its own words. It spares most edits the reading of their sentences.
fn most_weight(text: &str, edit: Span, other_version: &[u8], words: &mut Vec<Token>) -> u8 {
    let bytes = text.as_bytes();
    // A sign that came or went is part of the figure after it.
    let mut weight = if bytes.get(edit.end).is_some_and(u8::is_ascii_digit) { SURE } else { 0 };
    words.clear();
    tokens(text, edit, &[], words);
    for &Token { span, sense, .. } in &*words {
        let word = bytes.slice(span.range());
        let may_be_label = word.iter().all(u8::is_ascii_uppercase)
            || (word[0].is_ascii_alphabetic()
                && (bytes.get(span.end) == Some(&b')') || (word.len() == 1 && word != b"a")));
        let is_in_other = |stem: &[u8]| other_version.windows(stem.len()).any(|its| its.eq_ignore_ascii_case(stem));
        let is_sure = may_be_label || negated_stem(word).is_some_and(is_in_other);
        weight = weight.max(if is_sure { SURE } else { sense.weight() });
    }
    weight
}

#[inline(never)]
fn about(old: &Doc, new: &Doc, change: Change) -> Option<About> {
    if is_respelt_figure(&old.text[change.old], &new.text[change.new]) {
        return None;
    }
    let (was, is) = (Version::read(old, change.old)?, Version::read(new, change.new)?);
    let edit = Reading { others: was.other_words().max(is.other_words()), was, is };
    match () {
        _ if edit.changes_figure() => Some(About::Figure),
        _ if !edit.is_prose() => None,
        _ if edit.changes_negation() => Some(About::Negation),
        _ if edit.changes_obligation() => Some(About::Obligation),
        _ => edit.changes_reference().then_some(About::Reference),
    }
}

/// Both versions of an edit.
struct Reading<'a> {
    was: Version<'a>,
    is: Version<'a>,
    /// How many of its words state nothing weighty, on the side that has more.
    others: usize,
}

type WentAndCame = [u8; 2];

const fn is_exchange([went, came]: WentAndCame) -> bool {
    went > 0 && came > 0
}

impl Reading<'_> {
    fn is_prose(&self) -> bool {
        self.was.is_prose && self.is.is_prose
    }

    fn is_one_word(&self) -> bool {
        self.was.edited().len().max(self.is.edited().len()) <= 1
    }

    /// Whether the sentence is otherwise still there.
    fn sentence_stands(&self) -> bool {
        !self.was.joins_sentences() && !self.is.joins_sentences() && self.was.is_much_like(&self.is)
    }

    /// How much went and came that the other version lacks: in this edit, and anywhere in its sentence.
    fn weights(&self, about: About) -> [WentAndCame; 2] {
        let Self { was, is, .. } = self;
        let weights = |anywhere| [was.lacking(is, about, anywhere), is.lacking(was, about, anywhere)];
        [weights(false), weights(true)]
    }

    fn changes_figure(&self) -> bool {
        let [here, anywhere] = self.weights(About::Figure);
        let has_changed = (is_exchange(here) && self.others <= FEW_WORDS)
            || (here.contains(&SURE) && self.is_one_word())
            || anywhere == [SURE; 2]
            || (anywhere.contains(&SURE) && self.others <= WORDS_WITH_AMOUNT && self.sentence_stands());
        has_changed && (self.is_prose() || here == [SURE; 2])
    }

    fn changes_negation(&self) -> bool {
        let Self { was, is, .. } = self;
        let (before, after) = (was.negations(is), is.negations(was));
        let (more, fewer, (_, weight)) = if before.0 > after.0 { (was, is, before) } else { (is, was, after) };
        if before.0 == after.0 || weight == 0 {
            return false;
        }
        let total =
            |side: &Version| side.facts.iter().filter(|fact| fact.about == About::Negation && fact.weight > 0).count();
        let has_moved = total(more) > 0 && total(more) <= total(fewer);
        let is_sure = || weight == SURE && !has_moved && self.sentence_stands();
        // A phrase that came or went whole, and so brings its own words: "without cause", "unless it is late".
        let opening = more.edited().first().filter(|_| fewer.other_words() <= 1);
        if opening.is_some_and(|first| first.sense == Sense::Exception) {
            // "Except as provided in Section 8" says only what that section said already.
            let is_signpost = more.edited().get(1).is_some_and(|second| second.value == const { ascii_key("as") })
                && more.own(About::Reference).next().is_some();
            let states_own = more.has_word_beyond(fewer) && !is_signpost;
            return self.is_one_word() || (states_own && is_sure());
        }
        // With other words it may say the same, as "does not respect" does for "breaks".
        let is_by_word = more.own(About::Negation).next().is_some();
        let says_more = || is_by_word && (was.has_word_beyond(is) || is.has_word_beyond(was));
        // "Without cause" needs its noun, but "without interruption" may stand for "continuously".
        let is_added =
            opening.is_some_and(|first| first.value == const { ascii_key("without") }) && !fewer.has_word_beyond(more);
        let is_bare = self.others <= FEW_WORDS && (is_added || !says_more());
        // "Cannot and will not", or "nor" for "and not".
        let is_doubled = is_by_word && fewer.is_beside_negation();
        // "No party may" for "a party must not".
        let is_recast = has_moved && more.edited().iter().any(|word| word.value == NO);
        !is_doubled && !is_recast && (self.is_one_word() || (is_bare && is_sure()))
    }

    fn changes_obligation(&self) -> bool {
        let [here, anywhere] = self.weights(About::Obligation);
        let has = |test: fn(&Version, &Fact) -> bool| {
            [&self.was, &self.is].iter().any(|side| side.own(About::Obligation).any(|fact| test(side, fact)))
        };
        // "The Supplier delivers" binds as "shall deliver" does. It does not say what "may deliver" or SHALL does.
        let is_marked = |side: &Version, fact: &Fact| {
            let is_party =
                |word: &Token| word.sense == Sense::Party || !side.text[word.span].starts_with(char::is_lowercase);
            // "Differences may exist" gives nobody leave.
            (fact.key == MAY && side.word_before(fact).is_some_and(is_party))
                || side.text[fact.span].bytes().all(|byte| byte.is_ascii_uppercase())
        };
        let is_small = match () {
            _ if has(|_, fact| fact.sense == Sense::Effort) => self.others <= WORDS_WITH_EFFORT,
            _ if is_exchange(anywhere) => self.others <= FEW_WORDS,
            _ => self.others < FEW_WORDS && has(is_marked),
        };
        (is_exchange(here) && self.others == 0)
            || (anywhere[0] + anywhere[1] >= SURE && is_small && self.sentence_stands())
    }

    fn changes_reference(&self) -> bool {
        let key = |fact: &Fact| fact.key;
        self.others <= WORDS_WITH_REFERENCE
            && !self.was.own(About::Reference).map(key).eq(self.is.own(About::Reference).map(key))
    }
}

/// One dash for another, or `2 500` for `2.500`.
fn is_respelt_figure(old: &str, new: &str) -> bool {
    let is_dash = |edit: &str| matches!(edit, "-" | "−" | "–");
    let is_regrouped = |spaced: &str, other: &str| {
        let is_alike = |(own, its): (char, char)| own == its || (own.is_whitespace() && matches!(its, '.' | ','));
        figure_at(spaced, 0) == Some(Span::whole(spaced))
            && spaced.chars().count() == other.chars().count()
            && spaced.chars().zip(other.chars()).all(is_alike)
    };
    (is_dash(old) && is_dash(new)) || is_regrouped(old, new) || is_regrouped(new, old)
}

/// Whether the word with this key is a verb such as "shall" or "will".
pub(super) fn is_obligation(word: u64) -> bool {
    matches!(listed(word), Some((Sense::Obligation | Sense::Modal, _)))
}

/// Whether the word with this key is "not", "except" or the like.
pub(crate) fn is_negation(word: u64) -> bool {
    matches!(listed(word), Some((Sense::Negation | Sense::Exception, _)))
}

/// Whether the text starts with the name of a month.
pub(crate) fn is_month(text: &str) -> bool {
    first_sense(text) == Some(Sense::Month)
}

pub(crate) fn starts_with_unit(text: &str) -> bool {
    matches!(first_sense(text), Some(Sense::Unit | Sense::Qualifier | Sense::Sign))
}

fn first_sense(text: &str) -> Option<Sense> {
    Some(listed(Words::of(text).next()?.key)?.0)
}

/// 3 for "three", "third", "drei" or 三.
pub(crate) fn spelled_number(word: &str) -> Option<u64> {
    listed(word_key(word)).filter(|&(sense, _)| sense == Sense::Number).map(|(_, millionths)| millionths / 1_000_000)
}

/// Whether it has several words, and could be one amount, date or number: "3 Mio. Euro", "1st of May", "5 ft 10". No two
/// words in a row are anything else.
pub(crate) fn is_all_of_figure(text: &str) -> bool {
    let mut all = Vec::new();
    tokens(text, Span::whole(text), &[], &mut all);
    let is_part = |token: &Token| {
        matches!(token.sense, Sense::Number | Sense::Scale | Sense::Sign | Sense::Month)
            || text[token.span].contains(|next: char| next.is_ascii_digit())
    };
    // "10 by May" is two.
    let parts_them = |token: &Token| matches!(&text[token.span], "by" | "on" | "in" | "at" | "for" | "from");
    let [first, later @ ..] = &all[..] else { return false };
    !later.is_empty()
        && is_part(first)
        && all.iter().zip(later).all(|(last, next)| is_part(last) || (is_part(next) && !parts_them(last)))
}
