//! Pairing the paragraphs, tables and rows that the comparison says nothing of: empty ones, and those inside cells,
//! text boxes and repeated headers.

use crate::sequence::{Pair, gaps_between, heaviest_chain};
use crate::sort::Order;
use crate::span::{Change, Span};
use crate::text::{hash, is_unspaced, mix};
use std::borrow::Cow;

/// Up to this many candidate pairs are each weighed. A larger gap is first cut at its identical units.
const MAX_WEIGHED: usize = 4096;

/// Two units are versions of each other if at least this many in a hundred of their words are shared.
const MIN_SHARED_PERCENT: usize = 50;

#[derive(Debug)]
pub(super) struct Unit<'a> {
    pub text: Cow<'a, str>,
    /// Only units of one class can pair. None if it is spoken for.
    pub class: Option<u64>,
    /// The comparison saw it and found it no partner, so its place alone will not give it one.
    pub judged: bool,
}

/// `known` are ranges of units, in order within `bounds`. Adds the pairs that lie between them.
pub(super) fn complete(units: [&[Unit]; 2], known: &[Change], bounds: Change) -> Vec<Change> {
    let mut all = Vec::with_capacity(known.len());
    let (mut old, mut new) = (bounds.old.start, bounds.new.start);
    let end = Change { old: Span::at(bounds.old.end), new: Span::at(bounds.new.end) };
    for next in known.iter().chain([&end]) {
        let pairs = pair(&units[0][old..next.old.start], &units[1][new..next.new.start]);
        all.extend(pairs.into_iter().map(|(i, j)| single(old + i as usize, new + j as usize)));
        all.push(*next);
        (old, new) = (next.old.end, next.new.end);
    }
    all.pop();
    all
}

pub(super) const fn single(old: usize, new: usize) -> Change {
    Change::new(old..old + 1, new..new + 1)
}

type Pass = fn(&[Unit], &[Unit]) -> Vec<Pair>;

fn pair(old: &[Unit], new: &[Unit]) -> Vec<Pair> {
    let mut pairs = Vec::new();
    if old.is_empty() || new.is_empty() {
        return pairs;
    }
    for pass in [identical as Pass, similar, ends, in_place] {
        let mut found = Vec::new();
        for gap in gaps_between(&pairs, old.len(), new.len()).filter(|gap| !gap.is_one_sided()) {
            let inner = pass(&old[gap.old.range()], &new[gap.new.range()]);
            found.extend(inner.into_iter().map(|(i, j)| (i + gap.old.start as u32, j + gap.new.start as u32)));
        }
        pairs.extend(found);
        pairs.order_by(|pair| pair.0);
    }
    pairs
}

fn can_pair(old: &Unit, new: &Unit) -> bool {
    old.class.is_some() && old.class == new.class
}

fn identical(old: &[Unit], new: &[Unit]) -> Vec<Pair> {
    if old.len().saturating_mul(new.len()) <= MAX_WEIGHED {
        return Vec::new();
    }
    let key = |unit: &Unit| mix(hash(unit.text.as_bytes()), unit.class.unwrap_or(0));
    let mut all = Vec::new();
    for (side, units) in [old, new].into_iter().enumerate() {
        all.extend(units.iter().enumerate().map(|(index, unit)| (key(unit), side, index)));
    }
    all.order_by(|entry| entry.0);
    let mut candidates = Vec::new();
    for same in all.chunk_by(|a, b| a.0 == b.0) {
        // Copies pair in turn, unless one has come or gone.
        let (olds, news) = same.split_at(same.partition_point(|entry| entry.1 == 0));
        let pairs = olds.iter().zip(news).filter(|(a, b)| olds.len() == news.len() && can_pair(&old[a.2], &new[b.2]));
        candidates.extend(pairs.map(|(a, b)| (a.2, b.2, 1)));
    }
    candidates.order_by(|candidate| candidate.0);
    chain(&candidates)
}

/// The units that are the same at the start and at the end.
fn ends(old: &[Unit], new: &[Unit]) -> Vec<Pair> {
    let is_same = |&(i, j): &(usize, usize)| can_pair(&old[i], &new[j]) && old[i].text == new[j].text;
    let head = (0..old.len()).zip(0..new.len()).take_while(is_same).count();
    let tail = (head..old.len()).rev().zip((head..new.len()).rev()).take_while(is_same);
    (0..head).zip(0..head).chain(tail).map(|(i, j)| (i as u32, j as u32)).collect()
}

fn chain(candidates: &[(usize, usize, usize)]) -> Vec<Pair> {
    heaviest_chain(candidates).into_iter().map(|at| (candidates[at].0 as u32, candidates[at].1 as u32)).collect()
}

fn similar(old: &[Unit], new: &[Unit]) -> Vec<Pair> {
    if old.len().saturating_mul(new.len()) > MAX_WEIGHED {
        return Vec::new();
    }
    if let ([old], [new]) = (old, new)
        && !old.judged
        && !new.judged
    {
        return if can_pair(old, new) { vec![(0, 0)] } else { Vec::new() };
    }
    let [old_words, new_words]: [Vec<_>; 2] = [old, new].map(|units| units.iter().map(sorted_words).collect());
    let mut candidates = Vec::new();
    for (i, old) in old.iter().enumerate() {
        for (j, new) in new.iter().enumerate().filter(|(_, new)| can_pair(old, new)) {
            let shared = shared_count(&old_words[i], &new_words[j]);
            let is_same = old.text == new.text;
            let words = old_words[i].len() + new_words[j].len();
            if is_same || (shared > 0 && 200 * shared >= MIN_SHARED_PERCENT * words) {
                candidates.push((i, j, 2 * shared + usize::from(is_same)));
            }
        }
    }
    chain(&candidates)
}

fn in_place(old: &[Unit], new: &[Unit]) -> Vec<Pair> {
    let count = if old.len() == new.len() { old.len() } else { 0 };
    let fits = |&at: &usize| can_pair(&old[at], &new[at]) && !old[at].judged && !new[at].judged;
    (0..count).filter(fits).map(|at| (at as u32, at as u32)).collect()
}

fn sorted_words(unit: &Unit) -> Vec<u64> {
    let mut words = Vec::new();
    for word in unit.text.split_inclusive(|next: char| {
        is_unspaced(next) || (next.is_ascii() && !next.is_ascii_alphanumeric()) || next.len_utf8() == 4
    }) {
        let word = word.trim_end_matches(|next: char| next.is_ascii() && !next.is_ascii_alphanumeric());
        words.extend((!word.is_empty()).then(|| hash(word.as_bytes())));
    }
    words.order_by(|&word| word);
    words
}

fn shared_count(old: &[u64], new: &[u64]) -> usize {
    let (mut i, mut j, mut shared) = (0, 0, 0);
    while let (Some(a), Some(b)) = (old.get(i), new.get(j)) {
        shared += usize::from(a == b);
        (i, j) = (i + usize::from(a <= b), j + usize::from(b <= a));
    }
    shared
}
