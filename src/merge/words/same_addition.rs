//! The same addition, made by both sides in different places. Applying both would say it twice, and nothing tells
//! which place is right.

use crate::document::is_break;
use crate::lists::{Gather, PushAll};
use crate::merge::hunk::{Hunk, Outcome};
use crate::merge::likeness::sorted_words;
use crate::merge::prose::ends_sentence;
use crate::merge::sides::{BASE, MergeSide};
use crate::text::{Words, mix};
use rustc_hash::FxHashMap;

/// Two people rarely add this many of the same words in a row by chance, however far apart.
const PHRASE_WORDS: usize = 6;
const SENTENCE_WORDS: usize = 3;

pub(in crate::merge) struct Addition {
    /// Where it is, by the caller's count.
    pub place: usize,
    pub side: MergeSide,
    words: Vec<u64>,
    pub sorted: Vec<u64>,
    /// So many words in a row must be the same in another for the two to be one.
    phrase_len: usize,
}

impl Addition {
    /// None if the change does more to replace than to add.
    pub fn of(place: usize, side: MergeSide, text: &str, replaced: usize) -> Option<Self> {
        let words: Vec<_> = (text.len() > 2 * replaced).then(|| Words::keys(text))?;
        let is_sentence = words.len() > SENTENCE_WORDS && ends_sentence(text);
        let phrase_len = if is_sentence { words.len().min(PHRASE_WORDS) } else { PHRASE_WORDS };
        (!words.is_empty()).then(|| Self { place, side, words, sorted: sorted_words(text), phrase_len })
    }

    fn phrases(&self, side: MergeSide) -> impl Iterator<Item = u64> {
        self.words
            .windows(self.phrase_len)
            .map(move |words| words.iter().fold(0, |phrase, &word| mix(phrase, word)) ^ side as u64)
    }
}

/// The places of each two additions, one by each side, that are mostly the same.
pub(in crate::merge) fn doubled(additions: &[Addition]) -> Vec<[usize; 2]> {
    let mut places = FxHashMap::<u64, usize>::default();
    for addition in additions {
        addition.phrases(addition.side).for_each(|phrase| _ = places.insert(phrase, addition.place));
    }
    let mut pairs = Vec::new();
    for addition in additions {
        let rivals: Vec<_> = addition.phrases(addition.side.other()).filter_map(|phrase| places.get(&phrase)).gather();
        if 2 * rivals.len() + PHRASE_WORDS > addition.words.len() + 1 {
            pairs.push_all(rivals.get(rivals.len() / 2).map(|&&rival| [addition.place, rival]));
        }
    }
    pairs
}

pub(super) fn mark(texts: [&str; 3], hunks: &mut [Hunk]) {
    let additions = hunks.iter().enumerate().filter_map(|(index, hunk)| match hunk.outcome {
        Outcome::Edited(side) => Addition::of(index, side, &texts[side][hunk.spans[side]], hunk.spans[BASE].len()),
        _ => None,
    });
    let additions: Vec<_> = additions.gather();
    let mut pairs = doubled(&additions);
    // Even one word is said twice if both put it into one sentence, and a short sentence if both put it into one block.
    for pair in additions.windows(2).filter(|pair| pair[0].side != pair[1].side && pair[0].words == pair[1].words) {
        let (left, right) = (hunks[pair[0].place].spans[BASE], hunks[pair[1].place].spans[BASE]);
        let is_near = || !(left.end + 1..right.start).any(|at| is_break(texts[BASE], at));
        if left.is_empty() && right.is_empty() && (pair[0].words.len() >= SENTENCE_WORDS || is_near()) {
            pairs.push([pair[0].place, pair[1].place]);
        }
    }
    for pair in pairs {
        let known =
            pair.iter().map(|&index| hunks[index].outcome).find(|outcome| matches!(outcome, Outcome::Conflict(_)));
        let outcome = known.unwrap_or(Outcome::Conflict(Some(hunks[pair[0].min(pair[1])].spans[BASE].start)));
        let [first, second] = pair.map(|index| &additions[additions.partition_point(|own| own.place < index)].words);
        pair.into_iter().for_each(|index| (hunks[index].outcome, hunks[index].is_echo) = (outcome, first == second));
    }
}
