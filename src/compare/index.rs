//! Which excerpts share pairs of adjacent words. Candidates come from here, never from trying all against all.

use crate::lists::Gather;
use crate::sequence::Interner;
use crate::sort::Order;
use crate::span::{Side, Slice, per_side};
use std::cmp::Reverse;

/// A long excerpt is entered under about this many of its pairs: those with the lowest hashes, so that its parts and
/// its revisions choose the same ones.
const SAMPLE: usize = 24;

/// Of the excerpts that share a pair, only this many are looked at.
const MAX_POSTINGS: usize = 8;

/// Divisible by every count up to `MAX_POSTINGS`.
const RARE_VOTE: usize = 840;

/// How shared pairs count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Votes {
    /// The rarer the more: for finding an excerpt's own other version among its lookalikes.
    ByRarity,
    /// All alike: for finding the lookalikes.
    Equal,
}

pub(super) struct Index {
    /// By side: the pairs of each excerpt, and the excerpts of each pair.
    pairs: [Lists; 2],
    postings: [Lists; 2],
    /// By excerpt. All 0 between queries.
    tally: Vec<usize>,
}

/// Many short lists in one vector.
struct Lists {
    items: Vec<u32>,
    starts: Vec<u32>,
}

impl Lists {
    #[inline(always)]
    fn get(&self, list: usize) -> &[u32] {
        self.items.slice(self.starts[list] as usize..self.starts[list + 1] as usize)
    }

    /// For each of `kinds` items, the lists that hold it.
    fn inverted(&self, kinds: usize) -> Self {
        let mut starts = vec![0; kinds + 1];
        self.items.iter().for_each(|&item| starts[item as usize] += 1);
        (1..=kinds).for_each(|item| starts[item] += starts[item - 1]);
        let mut items = vec![0; self.items.len()];
        for list in (0..self.starts.len() - 1).rev() {
            for &item in self.get(list) {
                starts[item as usize] -= 1;
                items[starts[item as usize] as usize] = list as u32;
            }
        }
        Self { items, starts }
    }
}

/// The keys of the pairs that an excerpt is entered under. Each is written and then kept or not: a branch on a hash
/// would be guessed wrong half the time.
fn sampled_pairs<'a>(words: &[u32], keys: &'a mut Vec<u64>) -> &'a [u64] {
    keys.resize(keys.len().max(words.len()), 0);
    let limit = u64::from(u32::MAX) * SAMPLE as u64 / words.len().max(SAMPLE) as u64;
    let mut count = 0;
    for at in 1..words.len() {
        let key = u64::from(words[at - 1]) << 32 | u64::from(words[at]);
        keys[count] = key;
        count += usize::from((key + 1).wrapping_mul(0xd6e8_feb8_6659_fd93) >> 32 <= limit);
    }
    keys.slice(..count)
}

impl Index {
    pub(super) fn new(sides: [Vec<&[u32]>; 2]) -> Self {
        let mut interner = Interner::default();
        interner.reset(sides.iter().flatten().map(|words| words.len().min(SAMPLE)).sum::<usize>() / 2);
        // By pair, the last excerpt that had it, so that a repeat is entered once.
        let (mut last_seen, mut serial) = (Vec::new(), 0_u32);
        let mut chosen = Vec::new();
        let pairs = per_side(|side| {
            let mut lists = Lists { items: Vec::new(), starts: vec![0] };
            for words in &sides[side] {
                serial += 1;
                for &key in sampled_pairs(words, &mut chosen) {
                    let pair = interner.id(key);
                    if pair as usize == last_seen.len() {
                        last_seen.push(0);
                    }
                    if std::mem::replace(&mut last_seen[pair as usize], serial) != serial {
                        lists.items.push(pair);
                    }
                }
                lists.starts.push(lists.items.len() as u32);
            }
            lists
        });
        let postings = per_side(|side| pairs[side].inverted(last_seen.len()));
        Self { pairs, postings, tally: vec![0; sides[0].len().max(sides[1].len())] }
    }

    /// The `most` excerpts of the other side that share most with this one and are `wanted`, best first. Those far
    /// behind the best are left out.
    pub(super) fn candidates(
        &mut self,
        side: Side,
        excerpt: usize,
        votes: Votes,
        most: usize,
        wanted: &dyn Fn(usize) -> bool,
    ) -> Vec<usize> {
        let mut found = Vec::new();
        for &pair in self.pairs[side].get(excerpt) {
            let postings = self.postings[side.other()].get(pair as usize);
            let vote = match votes {
                Votes::Equal => 1,
                Votes::ByRarity if postings.len() > MAX_POSTINGS => continue,
                Votes::ByRarity => RARE_VOTE / postings.len().max(1),
            };
            for other in postings.iter().take(MAX_POSTINGS).map(|&other| other as usize) {
                if self.tally[other] == 0 {
                    found.push(other);
                }
                self.tally[other] += vote;
            }
        }
        let tallied = found.into_iter().map(|other| (Reverse(std::mem::take(&mut self.tally[other])), other));
        let mut ranked: Vec<_> = tallied.filter(|&(_, other)| wanted(other)).gather();
        let best = ranked.iter().map(|&(Reverse(votes), _)| votes).max().unwrap_or(0);
        ranked.retain(|&(Reverse(votes), _)| 2 * votes >= best);
        ranked.order_by(|&item| item);
        ranked.into_iter().take(most).map(|(_, other)| other).gather()
    }
}
