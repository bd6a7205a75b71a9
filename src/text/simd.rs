//! Scans that look at sixteen bytes at a time.
//!
//! Each scan is written once, over a few tests that give one bit for each lane. The tests have a simd128 form and a
//! portable one, which also serves as its reference.

#[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
use portable as lanes;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
use simd128 as lanes;

const LANES: usize = 16;
type Chunk = [u8; LANES];

/// A chunk and the bytes after it that its last lane's sample reads.
type Sampled = [u8; LANES + 3];

/// Odd multipliers that spread four bytes of text evenly over sixteen bits.
const SAMPLE_MIX: [u16; 2] = [0x9e37, 0x6a09];

/// How many bytes the two share at the start.
pub(crate) fn common_prefix(a: &[u8], b: &[u8]) -> usize {
    let mut same = 0;
    for (a, b) in a.as_chunks().0.iter().zip(b.as_chunks().0) {
        match lanes::differing(a, b) {
            0 => same += LANES,
            mask => return same + mask.trailing_zeros() as usize,
        }
    }
    same + a[same..].iter().zip(&b[same..]).take_while(|(a, b)| a == b).count()
}

/// How many bytes the two share at the end.
pub(crate) fn common_suffix(a: &[u8], b: &[u8]) -> usize {
    let mut same = 0;
    for (a, b) in a.as_rchunks().1.iter().rev().zip(b.as_rchunks().1.iter().rev()) {
        match lanes::differing(a, b) {
            0 => same += LANES,
            mask => return same + mask.leading_zeros() as usize,
        }
    }
    let (a, b) = (&a[..a.len() - same], &b[..b.len() - same]);
    same + a.iter().rev().zip(b.iter().rev()).take_while(|(a, b)| a == b).count()
}

/// The offset of the first byte that is `first` or `second`.
pub(crate) fn find_either(bytes: &[u8], first: u8, second: u8) -> Option<usize> {
    let (chunks, rest) = bytes.as_chunks();
    for (index, chunk) in chunks.iter().enumerate() {
        let mask = lanes::either(chunk, first, second);
        if mask != 0 {
            return Some(index * LANES + mask.trailing_zeros() as usize);
        }
    }
    rest.iter().position(|&byte| byte == first || byte == second).map(|at| chunks.len() * LANES + at)
}

pub(crate) fn find_line_end(bytes: &[u8]) -> Option<usize> {
    find_either(bytes, b'\n', b'\r')
}

/// A length of ASCII text at the start with no control character, and no space but single ones between the rest.
/// It may fall short of the longest by a chunk.
pub(crate) fn plain_prefix(bytes: &[u8]) -> usize {
    let mut len = 0;
    while let Some(chunk) = bytes[len..].first_chunk().filter(|_| bytes[len] > b' ') {
        let (spaces, printable) = (lanes::either(chunk, b' ', b' '), lanes::printable(chunk));
        let plain = printable | (spaces & printable >> 1);
        len += plain.trailing_ones() as usize;
        if plain != u16::MAX {
            break;
        }
    }
    len
}

/// How many UTF-16 units the characters that start in these UTF-8 bytes take.
pub(crate) fn utf16_len(bytes: &[u8]) -> usize {
    let (chunks, rest) = bytes.as_chunks();
    chunks.iter().map(lanes::utf16_units).sum::<usize>() + rest.iter().map(|&byte| units_from(byte)).sum::<usize>()
}

fn units_from(byte: u8) -> usize {
    usize::from(byte & 0xc0 != 0x80) + usize::from(byte >= 0xf0)
}

/// Visits about one offset in `spacing`, chosen by the four bytes there, so that equal text has the same offsets
/// visited wherever it stands. The last chunk or two are not looked at.
pub(crate) fn sample(bytes: &[u8], spacing: usize, mut visit: impl FnMut(usize)) {
    let below = (usize::from(u16::MAX) / spacing) as u16;
    let mut start = 0;
    while let Some(chunk) = bytes[start..].first_chunk() {
        let mut mask = lanes::sampled(chunk, below);
        while mask != 0 {
            visit(start + mask.trailing_zeros() as usize);
            mask &= mask - 1;
        }
        start += LANES;
    }
}

#[cfg(any(test, not(all(target_arch = "wasm32", target_feature = "simd128"))))]
mod portable {
    use super::{Chunk, LANES, SAMPLE_MIX, Sampled, units_from};

    fn mask(test: impl Fn(usize) -> bool) -> u16 {
        (0..LANES).fold(0, |mask, lane| mask | u16::from(test(lane)) << lane)
    }

    pub(super) fn differing(a: &Chunk, b: &Chunk) -> u16 {
        if a == b { 0 } else { mask(|lane| a[lane] != b[lane]) }
    }

    pub(super) fn either(chunk: &Chunk, first: u8, second: u8) -> u16 {
        mask(|lane| chunk[lane] == first || chunk[lane] == second)
    }

    pub(super) fn printable(chunk: &Chunk) -> u16 {
        mask(|lane| chunk[lane].cast_signed() > 0x20)
    }

    pub(super) fn utf16_units(chunk: &Chunk) -> usize {
        chunk.iter().map(|&byte| units_from(byte)).sum()
    }

    pub(super) fn sampled(bytes: &Sampled, below: u16) -> u16 {
        let mixed = |at: usize, by: u16| u16::from_le_bytes([bytes[at], bytes[at + 1]]).wrapping_mul(by);
        mask(|lane| mixed(lane, SAMPLE_MIX[0]).wrapping_add(mixed(lane + 2, SAMPLE_MIX[1])) < below)
    }
}

#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod simd128 {
    use super::{Chunk, LANES, SAMPLE_MIX, Sampled};
    use std::arch::wasm32::*;

    fn load(bytes: &[u8]) -> v128 {
        // SAFETY: the slice is sixteen bytes long, and `v128_load` needs no alignment.
        unsafe { v128_load(bytes[..LANES].as_ptr().cast()) }
    }

    pub(super) fn differing(a: &Chunk, b: &Chunk) -> u16 {
        !u8x16_bitmask(u8x16_eq(load(a), load(b)))
    }

    pub(super) fn either(chunk: &Chunk, first: u8, second: u8) -> u16 {
        let bytes = load(chunk);
        u8x16_bitmask(v128_or(u8x16_eq(bytes, u8x16_splat(first)), u8x16_eq(bytes, u8x16_splat(second))))
    }

    pub(super) fn printable(chunk: &Chunk) -> u16 {
        u8x16_bitmask(i8x16_gt(load(chunk), i8x16_splat(0x20)))
    }

    pub(super) fn utf16_units(chunk: &Chunk) -> usize {
        let bytes = load(chunk);
        let starts = u8x16_bitmask(i8x16_ge(bytes, i8x16_splat(0xc0_u8 as i8)));
        let astral = u8x16_bitmask(u8x16_ge(bytes, u8x16_splat(0xf0)));
        (u32::from(starts) << LANES | u32::from(astral)).count_ones() as usize
    }

    pub(super) fn sampled(bytes: &Sampled, below: u16) -> u16 {
        let mixed = |at: usize, by: u16| u16x8_mul(load(&bytes[at..]), u16x8_splat(by));
        let every_other_lane = |from: usize| {
            u16x8_lt(u16x8_add(mixed(from, SAMPLE_MIX[0]), mixed(from + 2, SAMPLE_MIX[1])), u16x8_splat(below))
        };
        u8x16_bitmask(v128_bitselect(every_other_lane(0), every_other_lane(1), u16x8_splat(0x00ff)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;
    #[cfg(target_arch = "wasm32")]
    use wasm_bindgen_test::wasm_bindgen_test as test;

    #[test]
    fn scans_agree_with_scalar_loops() {
        let mut random = Random::new(1);
        for _ in 0..3000 {
            let text = random.text(&["a", "b", " ", "\n", "\r", "é", "漢", "🍎", "\0", "long run of text"], 30);
            let (a, mut b) = (text.as_bytes(), text.clone().into_bytes());
            let at = random.below(b.len() + 1);
            b.splice(at..(at + random.below(2)).min(b.len()), vec![b'x'; random.below(2)]);

            assert_eq!(common_prefix(a, &b), a.iter().zip(&b).take_while(|(a, b)| a == b).count());
            assert_eq!(common_suffix(a, &b), a.iter().rev().zip(b.iter().rev()).take_while(|(a, b)| a == b).count());
            assert_eq!(find_line_end(a), text.find(['\n', '\r']));
            assert_eq!(utf16_len(a), text.encode_utf16().count());

            let mut visited = Vec::new();
            sample(a, 4, |at| visited.push(at));
            let looked_at = 0..a.len().saturating_sub(3) / LANES * LANES;
            let chosen = |&at: &usize| {
                let chunk = a[at / LANES * LANES..].first_chunk().unwrap();
                portable::sampled(chunk, u16::MAX / 4) >> (at % LANES) & 1 == 1
            };
            assert_eq!(visited, looked_at.filter(chosen).collect::<Vec<_>>());
        }
    }

    #[test]
    fn lanes_agree_with_the_portable_ones_on_any_bytes() {
        let mut random = Random::new(2);
        for _ in 0..3000 {
            let a: Chunk = std::array::from_fn(|_| random.below(256) as u8);
            let b = a.map(|byte| byte ^ u8::from(random.below(8) == 0));
            assert_eq!(lanes::differing(&a, &b), portable::differing(&a, &b));
            assert_eq!(lanes::either(&a, b[3], b[9]), portable::either(&a, b[3], b[9]));
            assert_eq!(lanes::printable(&a), portable::printable(&a));
            assert_eq!(lanes::utf16_units(&a), portable::utf16_units(&a));
        }
    }
}
