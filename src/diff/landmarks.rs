//! Finding long equal runs without tokenising.
//!
//! A landmark is a short window of bytes at an offset that the bytes there choose, so equal text has equal landmarks.
//! Those that are unique on both sides are patience anchors, and each is grown into a run by SIMD comparison.
//!
//! Whole lines or sentences were rejected as the anchors: when every paragraph has an edit none is left, and a
//! moved heading then outweighs all the text that it jumped. Landmarks weigh text by its length, in any script.

use super::texts::{Texts, widen_within};
use crate::sequence::{Interner, unique_anchors};
use crate::span::{Change, push_change};
use crate::text::{mix, simd};

/// The coarsest landmarks that are still worth trying on a gap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Scale {
    Coarse,
    Fine,
    Tokens,
}

struct Level {
    scale: Scale,
    next: Scale,
    /// Bytes in a landmark, a multiple of eight.
    width: usize,
    /// Bytes between landmarks, on average.
    spacing: usize,
    /// A gap whose shorter side is under this is cheaper at the next level.
    least_gap: usize,
    /// The runs are trusted if they cover one part in this many of the shorter side. Fewer may be a moved passage
    /// amid text too heavily edited for landmarks of this width.
    least_cover: usize,
}

const LEVELS: [Level; 2] = [
    Level { scale: Scale::Coarse, next: Scale::Fine, width: 32, spacing: 96, least_gap: 4096, least_cover: 3 },
    Level { scale: Scale::Fine, next: Scale::Tokens, width: 16, spacing: 12, least_gap: 192, least_cover: usize::MAX },
];

#[derive(Debug, Default)]
pub(super) struct Landmarks {
    interner: Interner,
    /// For the old side and the new, the offset and the id of each landmark.
    offsets: [Vec<u32>; 2],
    ids: [Vec<u32>; 2],
}

impl Landmarks {
    /// The gaps that equal runs leave in `gap`, on token boundaries, and the scale to try on each. None if it has no
    /// runs worth keeping.
    pub(super) fn divide(&mut self, texts: Texts, gap: Change, scale: Scale) -> Option<Vec<(Change, Scale)>> {
        let shorter = gap.old.len().min(gap.new.len());
        // Fine landmarks lie inside lines and sentences, which are anchors in their own right.
        let levels = if texts.splitter.is_coarse() { &LEVELS[..1] } else { &LEVELS };
        levels.iter().filter(|level| level.scale >= scale && shorter >= level.least_gap).find_map(|level| {
            let inner = widen_within(gap, &self.unequal_parts(texts, gap, level), |old, new| texts.is_cut(old, new));
            let covered = gap.old.len() - inner.iter().map(|inner| inner.old.len()).sum::<usize>();
            // What repeats in a gap may be unique in a part of it. Trying again only on halves bounds the rereading.
            let size = |gap: Change| gap.old.len() + gap.new.len();
            let next = |inner| (inner, if size(inner) <= size(gap) / 2 { level.scale } else { level.next });
            (covered > shorter / level.least_cover).then(|| inner.into_iter().map(next).collect())
        })
    }

    fn unequal_parts(&mut self, texts: Texts, gap: Change, level: &Level) -> Vec<Change> {
        let (old, new) = texts.bytes(gap);
        self.interner.reset(old.len().max(new.len()) / level.spacing);
        self.collect(0, old, level);
        self.collect(1, new, level);

        let mut parts = Vec::new();
        let mut add = |part: Change| push_change(&mut parts, part.shifted(gap.old.start, gap.new.start));
        let prefix = simd::common_prefix(old, new);
        let mut done = (prefix, prefix);
        for (i, j) in unique_anchors(&self.ids[0], &self.ids[1]) {
            let (i, j) = (self.offsets[0][i as usize] as usize, self.offsets[1][j as usize] as usize);
            if i < done.0 || j < done.1 {
                continue;
            }
            let ahead = simd::common_prefix(&old[i..], &new[j..]);
            // Anything shorter was two windows with one hash.
            if ahead >= level.width {
                let behind = simd::common_suffix(&old[done.0..i], &new[done.1..j]);
                add(Change::new(done.0..i - behind, done.1..j - behind));
                done = (i + ahead, j + ahead);
            }
        }
        let suffix = simd::common_suffix(&old[done.0..], &new[done.1..]);
        add(Change::new(done.0..old.len() - suffix, done.1..new.len() - suffix));
        parts
    }

    fn collect(&mut self, side: usize, bytes: &[u8], level: &Level) {
        let (offsets, ids) = (&mut self.offsets[side], &mut self.ids[side]);
        offsets.clear();
        ids.clear();
        let mut free_from = 0;
        simd::sample(bytes, level.spacing, |at| {
            // A run of one character would otherwise be all landmarks.
            if at >= free_from && at + level.width <= bytes.len() {
                free_from = at + level.spacing / 4;
                offsets.push(at as u32);
            }
        });
        // In a loop of their own, the look-ups wait for memory side by side.
        ids.reserve_exact(offsets.len());
        for &at in offsets.iter() {
            let mut key = 0;
            for word in bytes[at as usize..][..level.width].as_chunks().0 {
                key = mix(key, u64::from_le_bytes(*word));
            }
            ids.push(self.interner.id(key));
        }
    }
}
