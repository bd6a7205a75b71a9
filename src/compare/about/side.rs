//! One version of an edit, read in its sentence.

use super::facts::{Fact, facts};
use super::tokens::{Token, tokens};
use super::vocabulary::{SURE, Sense, negated_stem};
use crate::compare::model::About;
use crate::document::references::label_spans;
use crate::document::{Block, BlockKind, Doc};
use crate::lists::Gather;
use crate::span::{Slice, Span};
use crate::text::{before_space, char_start, closing_stop, is_blank, is_han, sentence_len, simd};

/// In bytes: how far a sentence is read on each side of an edit.
const CONTEXT: usize = 200;
/// In bytes: a reference is looked for from so far before its sentence, which may seem to start after "Buchst.".
const KEYWORD: usize = 16;
/// In bytes: words that start alike for so long are forms of one word, and a word no longer says little.
const STEM: usize = 3;
/// In bytes: about one short word and its spaces.
const BESIDE: usize = 7;

pub(super) struct Version<'a> {
    pub text: &'a str,
    edit: Span,
    /// It is not code, markup or a heading.
    pub is_prose: bool,
    words: Vec<Token>,
    /// Which of them the edit has a part in.
    edited: Span,
    pub facts: Vec<Fact>,
}

impl<'a> Version<'a> {
    /// None in fenced code. Text that is only indented may be a table of prices.
    pub fn read(doc: &'a Doc, edit: Span) -> Option<Self> {
        let block =
            doc.blocks.get(doc.blocks.partition_point(|block| block.span.start <= edit.start).saturating_sub(1))?;
        if block.kind == BlockKind::Code && doc.text[block.span].trim_start().starts_with(['`', '~']) {
            return None;
        }
        let reach = within_reach(&doc.text, block, edit);
        let sentence = sentence_of(&doc.text, reach, edit);
        let text = doc.text.slice(..sentence.end);
        let cited = Span::new(char_start(text, sentence.start.saturating_sub(KEYWORD)).max(reach.start), sentence.end);
        let mut words = Vec::with_capacity(sentence.len() / 3);
        tokens(text, sentence, &label_spans(text, cited), &mut words);
        let facts = facts(text, &words, block.kind == BlockKind::Row);
        words.retain(|token| token.is_word);
        let first = words.partition_point(|word| word.span.end <= edit.start);
        let edited =
            Span::new(first, first + words[first..].iter().take_while(|word| word.span.overlaps(edit)).count());
        let is_prose = !matches!(block.kind, BlockKind::Code | BlockKind::Markup | BlockKind::Heading);
        Some(Self { text, edit, is_prose, words, edited, facts })
    }

    pub fn edited(&self) -> &[Token] {
        self.words.slice(self.edited.range())
    }

    pub fn word_before(&self, fact: &Fact) -> Option<&Token> {
        self.words.iter().rfind(|word| word.span.end <= fact.span.start)
    }

    /// The edit's words that state nothing weighty. Two Han characters make about a word.
    pub fn other_words(&self) -> usize {
        let mut halves = 0;
        for token in self.edited() {
            if !self.facts.iter().any(|fact| fact.weight > 0 && fact.span.overlaps(token.span)) {
                halves += if self.text[token.span].starts_with(is_han) { 1 } else { 2 };
            }
        }
        halves / 2
    }

    /// Whether the edit has a word with a meaning of its own that the other sentence has in no form.
    pub fn has_word_beyond(&self, other: &Self) -> bool {
        self.edited().iter().any(|token| {
            let word = self.text.as_bytes().slice(token.span.range());
            let is_akin = |its: &Token| {
                other
                    .text
                    .as_bytes()
                    .slice(its.span.start..)
                    .get(..STEM)
                    .is_some_and(|stem| stem.eq_ignore_ascii_case(&word[..STEM]))
            };
            matches!(token.sense, Sense::Plain | Sense::Party) && word.len() > STEM && !other.words.iter().any(is_akin)
        })
    }

    pub fn is_beside_negation(&self) -> bool {
        let reach = Span::new(self.edit.start.saturating_sub(BESIDE), self.edit.end + BESIDE);
        let negates = |fact: &Fact| fact.about == About::Negation && (fact.weight > 0 || fact.sense == Sense::Echo);
        self.facts.iter().any(|fact| negates(fact) && reach.overlaps(fact.span) && !self.touches(fact))
    }

    pub fn own(&self, about: About) -> impl Iterator<Item = &Fact> {
        self.facts.iter().filter(move |fact| fact.about == about && self.touches(fact))
    }

    /// The figure beside an empty edit is in it, as the 5 is when it becomes 5%.
    fn touches(&self, fact: &Fact) -> bool {
        self.between(fact).is_none_or(|gap| self.edit.is_empty() && fact.about == About::Figure && is_blank(gap))
    }

    /// The text between a fact and the edit. None if they overlap.
    fn between(&self, fact: &Fact) -> Option<&str> {
        let (from, to) = (fact.span.end.min(self.edit.end), fact.span.start.max(self.edit.start));
        (from <= to).then(|| &self.text[Span::new(from, to)])
    }

    /// The weight of the weightiest fact here that `other` does not have in its edit, or `anywhere`.
    pub fn lacking(&self, other: &Self, about: About, anywhere: bool) -> u8 {
        let mut weight = 0;
        for fact in self.own(about) {
            let is_near = |its: &Fact| {
                other.between(its).is_none_or(|gap| about == About::Figure && is_blank(gap.trim_matches(['(', ')'])))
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
    pub fn negations(&self, other: &Self) -> (usize, u8) {
        let (mut count, mut weight) = (0, 0);
        for fact in self.own(About::Negation) {
            (count, weight) = (count + 1, weight.max(fact.weight));
        }
        for token in self.edited() {
            let has = |word: &[u8]| {
                other.edited().iter().any(|its| other.text[its.span].as_bytes().eq_ignore_ascii_case(word))
            };
            let word = self.text[token.span].as_bytes();
            if negated_stem(word).is_some_and(|stem| has(stem) && !has(word)) {
                (count, weight) = (count + 1, SURE);
            }
        }
        (count, weight)
    }

    pub fn joins_sentences(&self) -> bool {
        sentence_len(&self.text[self.edit]) < self.edit.len()
    }

    /// Whether the two share two thirds of the shorter one's words, and half of the longer one's.
    pub fn is_much_like(&self, other: &Self) -> bool {
        let mut unmatched: Vec<u64> = other.words.iter().map(|token| token.value).gather();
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
    let start = edit.start.saturating_sub(CONTEXT).max(block.body_start);
    Span::new(char_start(text, start), char_start(text, (edit.end + CONTEXT).min(block.span.end))).cover(edit)
}

/// The sentences within `reach` that an edit has a part in.
fn sentence_of(text: &str, reach: Span, edit: Span) -> Span {
    let (mut start, mut at) = (reach.start, reach.start);
    while at < reach.end {
        let rest = &text[Span::new(at, reach.end)];
        let line = rest.slice(..simd::find_line_end(rest.as_bytes()).map_or(rest.len(), |end| end + 1));
        let piece = line.slice(..sentence_len(line));
        at += piece.len();
        if closing_stop(before_space(piece)).is_some() {
            if at > edit.start && at >= edit.end {
                break;
            }
            start = if at <= edit.start { at } else { start };
        }
    }
    Span::new(start, at)
}
