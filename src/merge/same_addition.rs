//! The same addition, made by both sides in different places. Applying both would say it twice, and nothing tells
//! which place is right.

use super::edits::Side;
use super::region::{OURS, Outcome, Region};
use crate::document::is_break;
use crate::lists::{Gather, PushAll};
use crate::span::Span;
use crate::text::{Splitter, hash, mix};
use rustc_hash::FxHashMap;

/// Two people rarely add this many of the same words in a row by chance, however far apart.
const PHRASE_WORDS: usize = 6;

pub(super) fn mark(sides: &[Side; 2], regions: &mut [Region]) {
    let base = sides[OURS].texts.old;
    let additions = regions.iter().enumerate().filter_map(|(index, region)| match region.outcome {
        Outcome::Edited(side) if region.versions[side].len() > 2 * region.base.len() => {
            Some(Addition { index, side, words: words(sides[side].texts.new, region.versions[side]) })
        }
        _ => None,
    });
    let additions: Vec<_> = additions.filter(|addition| !addition.words.is_empty()).gather();

    let mut doubled = Vec::new();
    for pair in additions.windows(2).filter(|pair| pair[0].side != pair[1].side && pair[0].words == pair[1].words) {
        let (left, right) = (regions[pair[0].index].base, regions[pair[1].index].base);
        if left.is_empty() && right.is_empty() && !(left.end + 1..right.start).any(|at| is_break(base, at)) {
            doubled.push_all([pair[0].index, pair[1].index]);
        }
    }

    let mut adders: FxHashMap<u64, [Option<usize>; 2]> = FxHashMap::default();
    for addition in &additions {
        addition.phrases().for_each(|phrase| adders.entry(phrase).or_default()[addition.side] = Some(addition.index));
    }
    for addition in &additions {
        let rivals: Vec<_> = addition.phrases().filter_map(|phrase| adders[&phrase][1 - addition.side]).gather();
        if 2 * rivals.len() > addition.phrases().count() {
            doubled.push(addition.index);
            doubled.push_all(rivals);
        }
    }
    for index in doubled {
        regions[index].outcome = Outcome::Conflict;
    }
}

struct Addition {
    index: usize,
    side: usize,
    words: Vec<u64>,
}

impl Addition {
    fn phrases(&self) -> impl Iterator<Item = u64> {
        self.words.windows(PHRASE_WORDS).map(|words| words.iter().fold(0, |phrase, &word| mix(phrase, word)))
    }
}

fn words(text: &str, span: Span) -> Vec<u64> {
    let tokens = Splitter::Word.tokens(text, span).map(|token| &text[token]);
    tokens.filter(|token| token.starts_with(char::is_alphanumeric)).map(|word| hash(word.as_bytes())).gather()
}
