//! Matching by place: what is still unmatched between two links is paired in order.

use super::excerpts::{Excerpts, Sort};
use super::links::{Link, Links, single};
use super::pairs::MIN_SIMILARITY;
use super::{NEW, OLD, moves};
use crate::budget::Budget;
use crate::lists::{Gather, PushAll};
use crate::sequence::{Aligner, Anchoring, Interner, gaps_between, heaviest_chain};
use crate::sort::Order;
use crate::span::{Side, Slice, Span, per_side};

/// Each block is tried against the blocks this near to its own distance from either end of the gap.
const BAND: usize = 6;

/// A block that was much extended or cut down is still one block, if this much of the shorter version is in the
/// longer, that is at least so many words, and the two are at least this similar.
pub(super) const MIN_CONTAINMENT: usize = 80;
const MIN_CONTAINED_WORDS: usize = 5;
const MIN_CONTAINED_SIMILARITY: usize = 30;

/// A label or a row's first cell that stayed the same lowers the similarity that a pair needs, to this.
const MIN_NAMED_SIMILARITY: usize = 38;

/// Fills the holes in each move, and then the gaps between the links that stayed in place. `doubtful` links are tried
/// again here, where order speaks for them.
#[inline(never)]
pub(super) fn fill(blocks: &mut Excerpts, links: &mut Links, doubtful: &[Link]) {
    let mut hints = vec![None; links.all(OLD).len()];
    doubtful.iter().for_each(|link| hints[link.spans[OLD].start] = Some(link.spans[NEW].start));

    let mut moved = links.in_order_of(OLD);
    moved.retain(|link| link.moved);
    for pair in moves::runs(&moved, links).into_iter().flat_map(|run| run.windows(2)) {
        let [old, new] =
            per_side(|side| links.free(side, Span::new(pair[0].spans[side].end, pair[1].spans[side].start)));
        for (old, new) in pair_up(blocks, &old, &new, &hints) {
            if blocks.overlap(single(old, new)).similarity() >= moves::MIN_SIMILARITY {
                links.add(single(old, new), true);
            }
        }
    }
    for [old, new] in links.gaps() {
        pair_up(blocks, &old, &new, &hints).into_iter().for_each(|(old, new)| links.add(single(old, new), false));
    }
}

/// In a gap too long for the band, identical blocks go first.
fn pair_up(blocks: &mut Excerpts, old: &[usize], new: &[usize], hints: &[Option<usize>]) -> Vec<(usize, usize)> {
    if old.len().max(new.len()) <= 2 * BAND {
        return pair_similar(blocks, old, new, hints);
    }
    let mut interner = Interner::default();
    interner.reset(old.len() + new.len());
    let mut ids = |side: Side, list: &[usize]| -> Vec<u32> {
        list.iter().map(|&block| interner.id(blocks.get(side, block).key)).gather()
    };
    let (mut aligner, mut budget) = (Aligner::default(), Budget::new(0));
    let identical = aligner.align(&ids(OLD, old), &ids(NEW, new), Anchoring::WhenLarge, &mut budget);
    let mut pairs: Vec<_> = identical.iter().map(|&(i, j)| (old[i as usize], new[j as usize])).gather();
    for gap in gaps_between(identical, old.len(), new.len()).filter(|gap| !gap.is_one_sided()) {
        pairs.push_all(pair_similar(blocks, old.slice(gap.old.range()), new.slice(gap.new.range()), hints));
    }
    pairs
}

fn pair_similar(blocks: &mut Excerpts, old: &[usize], new: &[usize], hints: &[Option<usize>]) -> Vec<(usize, usize)> {
    best_pairs(old, new, hints, &mut |i, j| worth(blocks, old[i], new[j]))
}

/// The pairs in order that are worth most in all. `worth` is given places in the two lists.
pub(super) fn best_pairs(
    old: &[usize],
    new: &[usize],
    hints: &[Option<usize>],
    worth: &mut dyn FnMut(usize, usize) -> Option<usize>,
) -> Vec<(usize, usize)> {
    let mut candidates = Vec::new();
    // The band narrows as the gap grows: place says little in a long stretch with nothing sure in it.
    let band = if old.len().min(new.len()) <= 8 * BAND { BAND } else { 1 };
    for (i, &block) in old.iter().enumerate() {
        let near = |centre: usize| centre.saturating_sub(band)..(centre + band + 1).min(new.len());
        let hint = hints.get(block).and_then(|&hint| new.binary_search(&hint?).ok());
        let mut tried: Vec<_> = near(i).chain(near((i + new.len()).saturating_sub(old.len()))).chain(hint).gather();
        tried.order_by(|&item| item);
        tried.dedup();
        candidates.push_all(tried.into_iter().filter_map(|j| Some((i, j, worth(i, j)?))));
    }
    heaviest_chain(&candidates)
        .into_iter()
        .map(|chosen| (old[candidates[chosen].0], new[candidates[chosen].1]))
        .gather()
}

/// What pairing two blocks that stand in the same gap would explain, if it makes sense at all.
fn worth(blocks: &mut Excerpts, old: usize, new: usize) -> Option<usize> {
    let (a, b) = (blocks.get(OLD, old), blocks.get(NEW, new));
    let same_name = (a.name.is_some() && a.name == b.name) || (a.term.is_some() && a.term == b.term);
    let is_same_row = same_name && a.sort == Sort::Row && b.sort == Sort::Row;
    // Bare labels, and rules under a table's head, have no words to go by.
    let are_wordless = blocks.len(OLD, old) + blocks.len(NEW, new) == 0 && a.sort == b.sort;
    let same_sort = a.sort == b.sort;

    let overlap = blocks.overlap(single(old, new));
    let similarity = overlap.similarity();
    let is_contained = overlap.containment() >= MIN_CONTAINMENT && overlap.common >= MIN_CONTAINED_WORDS;
    // "The Buyer shall pay the fee" has half its words in common with "The Supplier shall keep the key".
    let mut shares_telling_word = || blocks.telling_overlap(single(old, new)).common > 0;
    let least = match () {
        () if is_same_row || are_wordless => 0,
        () if is_contained && same_name => MIN_CONTAINED_SIMILARITY / 2,
        () if is_contained => MIN_CONTAINED_SIMILARITY,
        () if same_name && similarity >= MIN_NAMED_SIMILARITY && shares_telling_word() => MIN_NAMED_SIMILARITY,
        () => MIN_SIMILARITY,
    };
    (similarity >= least).then(|| 4 * overlap.common * similarity + usize::from(same_name) + usize::from(same_sort) + 1)
}
