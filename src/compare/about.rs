//! What each edit is about, judged by the values that its sentence states before and after. In doubt it is wording.

mod facts;
mod tokens;
mod vocabulary;

use super::model::{About, Match, Move};
use crate::document::references::label_spans;
use crate::document::{Block, BlockKind, Doc};
use crate::span::{Change, Span};
use crate::text::{closing_stop, figure_at, is_blank, is_han, sentence_len};
use facts::{Fact, SURE, facts};
use tokens::{Token, tokens};
use vocabulary::{Sense, caseless_key, meaning, negated_stem};

/// In bytes: how far a sentence is read on each side of an edit.
const CONTEXT: usize = 200;
/// In bytes. A longer edit is a passage that came, went or was rewritten, whatever words stand in it.
const LONGEST: usize = 300;
/// How many other words an edit may change and still be about one: "does not apply" to "applies".
const FEW_WORDS: usize = 3;
/// In bytes: words that start alike for so long are forms of one word, and a word no longer says little.
const STEM: usize = 3;
/// In bytes: about one short word and its spaces.
const BESIDE: usize = 7;
/// An edit to a reference may bring a few words with it, as in "and Section 4". With more it is a rewording.
const WORDS_WITH_REFERENCE: usize = 4;
/// An amount may come or go with a phrase, as in "or within 30 days of an automatic payment".
const WORDS_WITH_AMOUNT: usize = 10;

pub(super) fn classify(old: &Doc, new: &Doc, matches: &mut [Match], moves: &mut [Move]) {
    let in_matches = matches.iter_mut().flat_map(|found| &mut found.changes);
    for edit in in_matches.chain(moves.iter_mut().flat_map(|moved| &mut moved.changes)) {
        let Change { old: was, new: is } = edit.change;
        if was.len().max(is.len()) <= LONGEST
            && most_weight(&old.text, was, &new.text[is]) + most_weight(&new.text, is, &old.text[was]) >= SURE
        {
            edit.about = about(old, new, edit.change).unwrap_or(About::Wording);
        }
    }
}

/// The most that one version of an edit can weigh, by its own words. It spares most edits the reading of their sentences.
fn most_weight(text: &str, edit: Span, other_version: &str) -> u8 {
    let mut weight = if text[edit.end..].starts_with(char::is_numeric) { SURE } else { 0 };
    for Token { span, sense, .. } in tokens(&text[..edit.end], edit.start, &[]) {
        let word = &text[span];
        let may_be_label = word.bytes().all(|byte| byte.is_ascii_uppercase())
            || (word.starts_with(char::is_alphabetic)
                && (text[span.end..].starts_with(')') || (word.len() == 1 && word != "a")));
        let is_in_other = |stem: &str| {
            other_version.as_bytes().windows(stem.len()).any(|its| its.eq_ignore_ascii_case(stem.as_bytes()))
        };
        weight = weight.max(match sense {
            _ if may_be_label || word == "May" || negated_stem(word).is_some_and(is_in_other) => SURE,
            Sense::Plain | Sense::Each | Sense::Link | Sense::Of | Sense::Designator => 0,
            Sense::Paraphrase | Sense::Denial | Sense::Hedge | Sense::Auxiliary => 0,
            Sense::Modal => 1,
            _ => SURE,
        });
    }
    weight
}

#[inline(never)]
fn about(old: &Doc, new: &Doc, change: Change) -> Option<About> {
    if is_respelt_figure(&old.text[change.old], &new.text[change.new]) {
        return None;
    }
    let (was, is) = (Side::read(old, change.old)?, Side::read(new, change.new)?);
    let others = was.other_words().max(is.other_words());
    let is_single = was.edited.len().max(is.edited.len()) <= 1;
    let stands = || !was.joins_sentences() && !is.joins_sentences() && was.is_much_like(&is);
    // How much went and came that the other version lacks: in this edit, or anywhere in its sentence.
    let news = |about, anywhere| [was.lacking(&is, about, anywhere), is.lacking(&was, about, anywhere)];
    let is_exchange = |[went, came]: [u8; 2]| went > 0 && came > 0;

    let (here, anywhere) = (news(About::Figure, false), news(About::Figure, true));
    let is_figure = (is_exchange(here) && others <= FEW_WORDS)
        || (here.contains(&SURE) && is_single)
        || anywhere == [SURE; 2]
        || (anywhere.contains(&SURE) && others <= WORDS_WITH_AMOUNT && stands());
    let is_prose = was.is_prose && is.is_prose;
    if is_figure && (is_prose || here == [SURE; 2]) {
        return Some(About::Figure);
    }
    if !is_prose {
        return None;
    }

    let negations = [was.negations(&is), is.negations(&was)];
    let (more, fewer, [count, weight]) =
        if negations[0][0] > negations[1][0] { (&was, &is, negations[0]) } else { (&is, &was, negations[1]) };
    if count > negations[0][0].min(negations[1][0]) && weight > 0 {
        let total =
            |side: &Side| side.facts.iter().filter(|fact| fact.about == About::Negation && fact.weight > 0).count();
        let has_moved = total(more) > 0 && total(more) <= total(fewer);
        let opening = more.edited().first().filter(|_| fewer.other_words() <= 1);
        let qualifies = opening.is_some_and(|first| first.sense == Sense::Exception);
        // With other words it may say the same, as "does not respect" does for "breaks". "Without cause" needs its noun.
        let is_by_word = more.own(About::Negation).next().is_some();
        let says_more = || is_by_word && (was.has_word_beyond(&is) || is.has_word_beyond(&was));
        let is_bare = others <= FEW_WORDS
            && (!says_more() || opening.is_some_and(|first| first.value == caseless_key("without")));
        // "Cannot and will not", or "nor" for "and not".
        let is_doubled = is_by_word && fewer.is_beside_negation();
        let reverses = is_single || (weight == usize::from(SURE) && !has_moved && (is_bare || qualifies) && stands());
        if reverses && (qualifies || !is_doubled) {
            return Some(About::Negation);
        }
    }

    let (here, anywhere) = (news(About::Obligation, false), news(About::Obligation, true));
    // "The Supplier delivers" binds as "shall deliver" does. It does not say what "may deliver" or SHALL does.
    let is_marked = |side: &Side| {
        side.own(About::Obligation).any(|fact| {
            fact.key == caseless_key("may") || side.text[fact.span].bytes().all(|byte| byte.is_ascii_uppercase())
        })
    };
    let differs = is_exchange(anywhere) || is_marked(&was) || is_marked(&is);
    let is_small = others < FEW_WORDS + usize::from(is_exchange(anywhere));
    if (is_exchange(here) && others == 0) || (anywhere[0] + anywhere[1] >= SURE && is_small && differs && stands()) {
        return Some(About::Obligation);
    }
    let labels = |side: &Side| side.own(About::Reference).map(|fact| fact.key).collect::<Vec<_>>();
    (others <= WORDS_WITH_REFERENCE && labels(&was) != labels(&is)).then_some(About::Reference)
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

/// One version of an edit, in its sentence.
struct Side<'a> {
    text: &'a str,
    edit: Span,
    is_prose: bool,
    words: Vec<Token>,
    /// Which of them the edit has a part in.
    edited: Span,
    facts: Vec<Fact>,
}

impl<'a> Side<'a> {
    /// None in fenced code. Text that is only indented may be a table of prices.
    fn read(doc: &'a Doc, edit: Span) -> Option<Self> {
        let block =
            doc.blocks.get(doc.blocks.partition_point(|block| block.span.start <= edit.start).saturating_sub(1))?;
        if block.kind == BlockKind::Code && doc.text[block.span].trim_start().starts_with(['`', '~']) {
            return None;
        }
        let reach = within_reach(&doc.text, block, edit);
        let sentence = sentence_of(&doc.text, reach, edit);
        let text = &doc.text[..sentence.end];
        let mut words: Vec<_> = tokens(text, sentence.start, &label_spans(&doc.text, reach)).collect();
        let facts = facts(text, &words, block.kind == BlockKind::Row);
        words.retain(|token| token.is_word);
        let first = words.partition_point(|word| word.span.end <= edit.start);
        let edited =
            Span::new(first, first + words[first..].iter().take_while(|word| word.span.overlaps(edit)).count());
        let is_prose = !matches!(block.kind, BlockKind::Code | BlockKind::Markup);
        Some(Self { text, edit, is_prose, words, edited, facts })
    }

    fn edited(&self) -> &[Token] {
        &self.words[self.edited.range()]
    }

    /// The edit's words that state nothing weighty. Two Han characters make about a word.
    fn other_words(&self) -> usize {
        let mut halves = 0;
        for token in self.edited() {
            if !self.facts.iter().any(|fact| fact.weight > 0 && fact.span.overlaps(token.span)) {
                halves += if self.text[token.span].starts_with(is_han) { 1 } else { 2 };
            }
        }
        halves / 2
    }

    /// Whether the edit has a word with a meaning of its own that the other sentence has in no form.
    fn has_word_beyond(&self, other: &Self) -> bool {
        self.edited().iter().any(|token| {
            let word = &self.text.as_bytes()[token.span.range()];
            let is_akin = |its: &Token| {
                other.text.as_bytes()[its.span.start..]
                    .get(..STEM)
                    .is_some_and(|stem| stem.eq_ignore_ascii_case(&word[..STEM]))
            };
            token.sense == Sense::Plain && word.len() > STEM && !other.words.iter().any(is_akin)
        })
    }

    fn is_beside_negation(&self) -> bool {
        let reach = Span::new(self.edit.start.saturating_sub(BESIDE), self.edit.end + BESIDE);
        let negates =
            |fact: &Fact| fact.about == About::Negation && (fact.weight > 0 || &self.text[fact.span] == "nor");
        self.facts.iter().any(|fact| negates(fact) && reach.overlaps(fact.span) && !self.touches(fact))
    }

    fn own(&self, about: About) -> impl Iterator<Item = &Fact> {
        self.facts.iter().filter(move |fact| fact.about == about && self.touches(fact))
    }

    /// The figure beside an empty edit is in it, as the 5 is when it becomes 5%.
    fn touches(&self, fact: &Fact) -> bool {
        let (end, start) = (fact.span.end.min(self.edit.end), fact.span.start.max(self.edit.start));
        start < end || (self.edit.is_empty() && fact.about == About::Figure && is_blank(&self.text[end..start]))
    }

    /// The weight of the weightiest fact here that `other` does not have in its edit, or `anywhere`.
    fn lacking(&self, other: &Self, about: About, anywhere: bool) -> u8 {
        let mut weight = 0;
        for fact in self.own(about) {
            let is_near = |its: &Fact| {
                let (end, start) = (its.span.end.min(other.edit.end), its.span.start.max(other.edit.start));
                start < end || (about == About::Figure && is_blank(other.text[end..start].trim_matches(['(', ')'])))
            };
            // A paraphrase counts only in the edit: the "have" of "have agreed" is no "must".
            let is_in_reach = |its: &Fact| (anywhere && its.weight > 0) || is_near(its);
            if !other.facts.iter().any(|its| its.about == about && its.key == fact.key && is_in_reach(its)) {
                weight = weight.max(fact.weight);
            }
        }
        weight
    }

    /// How many negations the edit has, and the greatest weight of one. "Unlawful" is one if `other` has "lawful".
    fn negations(&self, other: &Self) -> [usize; 2] {
        let (mut count, mut weight) = (0, 0);
        for fact in self.own(About::Negation) {
            (count, weight) = (count + 1, weight.max(fact.weight));
        }
        for token in self.edited() {
            let has = |key: u64| other.edited().iter().any(|its| caseless_key(&other.text[its.span]) == key);
            let word = &self.text[token.span];
            if negated_stem(word).is_some_and(|stem| has(caseless_key(stem)) && !has(caseless_key(word))) {
                (count, weight) = (count + 1, SURE);
            }
        }
        [count, weight.into()]
    }

    fn joins_sentences(&self) -> bool {
        sentence_len(&self.text[self.edit]) < self.edit.len()
    }

    /// Whether the sentence is otherwise still there: two thirds of the shorter version, and half of the longer.
    fn is_much_like(&self, other: &Self) -> bool {
        let mut unmatched: Vec<u64> = other.words.iter().map(|token| token.value).collect();
        let counts = [self.words.len(), unmatched.len()];
        for token in &self.words {
            if let Some(at) = unmatched.iter().position(|&value| value == token.value) {
                unmatched.swap_remove(at);
            }
        }
        let shared = counts[1] - unmatched.len();
        shared * 3 >= counts[0].min(counts[1]) * 2 && shared * 2 >= counts[0].max(counts[1])
    }
}

fn within_reach(text: &str, block: &Block, edit: Span) -> Span {
    let boundary = |at: usize| (0..=at).rfind(|&at| text.is_char_boundary(at)).unwrap_or_default();
    let start = edit.start.saturating_sub(CONTEXT).max(block.body_start);
    Span::new(boundary(start), boundary((edit.end + CONTEXT).min(block.span.end))).cover(edit)
}

/// The sentences within `reach` that an edit has a part in.
fn sentence_of(text: &str, reach: Span, edit: Span) -> Span {
    let (mut start, mut at) = (reach.start, reach.start);
    while let Some(line) = text[at..reach.end].split_inclusive('\n').next() {
        let piece = &line[..sentence_len(line)];
        at += piece.len();
        if closing_stop(piece.trim_end()).is_some() {
            if at > edit.start && at >= edit.end {
                break;
            }
            start = if at <= edit.start { at } else { start };
        }
    }
    Span::new(start, at)
}

pub(super) fn is_obligation(word: &str) -> bool {
    matches!(meaning(word).0, Sense::Obligation | Sense::Modal)
}
