//! Scans that look at sixteen bytes at a time.
//!
//! Each scan is written once, over a few tests that give one bit for each lane. The tests have a simd128 form and a
//! portable one, which also serves as its reference.
//!
//! The module is compiled for size. Here and in the other hot loops, `inline(always)` marks what must not be a call.

#[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
use portable as lanes;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
use simd128 as lanes;

const LANES: usize = 16;
type Chunk = [u8; LANES];

/// Four chunks, for the scans that seldom stop.
pub(crate) type Block = [u8; 4 * LANES];

/// A chunk and the bytes after it that its last lane's sample reads.
type Sampled = [u8; LANES + 3];

/// Odd multipliers that spread four bytes of text evenly over sixteen bits.
const SAMPLE_MIX: [u16; 2] = [0x9e37, 0x6a09];

/// How many bytes the two share at the start.
pub(crate) fn common_prefix(a: &[u8], b: &[u8]) -> usize {
    let (most, mut same) = (a.len().min(b.len()), 0);
    for (a, b) in a.as_chunks().0.iter().zip(b.as_chunks().0) {
        match lanes::differing(a, b) {
            0 => same += LANES,
            mask => return same + mask.trailing_zeros() as usize,
        }
    }

    while same < most && a[same] == b[same] {
        same += 1;
    }
    same
}

/// For long texts: `==` compares a byte at a time in wasm.
pub(crate) fn is_same(a: &str, b: &str) -> bool {
    a.len() == b.len() && common_prefix(a.as_bytes(), b.as_bytes()) == a.len()
}

/// How many bytes the two share at the end.
pub(crate) fn common_suffix(a: &[u8], b: &[u8]) -> usize {
    let (most, mut same) = (a.len().min(b.len()), 0);
    while let (Some(a), Some(b)) = (a[..a.len() - same].last_chunk(), b[..b.len() - same].last_chunk()) {
        match lanes::differing(a, b) {
            0 => same += LANES,
            mask => return same + mask.leading_zeros() as usize,
        }
    }
    while same < most && a[a.len() - 1 - same] == b[b.len() - 1 - same] {
        same += 1;
    }
    same
}

/// The offset of the first byte that is `first` or `second`.
pub(crate) fn find_either(bytes: &[u8], first: u8, second: u8) -> Option<usize> {
    let mut rest = bytes;
    while let Some((block, after)) = rest.split_first_chunk()
        && !lanes::has_either(block, first, second)
    {
        rest = after;
    }
    // Not `find_lane`: most lines are short, and padding their last chunk would cost more than it saves.
    while let Some((chunk, after)) = rest.split_first_chunk() {
        match lanes::either(chunk, first, second) {
            0 => rest = after,
            mask => return Some(bytes.len() - rest.len() + mask.trailing_zeros() as usize),
        }
    }
    rest.iter().position(|&byte| byte == first || byte == second).map(|at| bytes.len() - rest.len() + at)
}

/// Whether the byte `first` is anywhere followed by `second`.
#[cfg(any(test, feature = "wasm-boundary"))]
pub(crate) fn has_pair(mut bytes: &[u8], first: u8, second: u8) -> bool {
    while let Some(block) = bytes.first_chunk()
        && !lanes::has_pair(block, first, second)
    {
        bytes = &bytes[size_of::<Block>()..];
    }
    bytes.windows(2).any(|pair| pair[0] == first && pair[1] == second)
}

/// The offset of the last byte that is `wanted`.
pub(crate) fn find_last(mut bytes: &[u8], wanted: u8) -> Option<usize> {
    while let Some((rest, _)) = bytes.split_last_chunk().filter(|(_, chunk)| lanes::either(chunk, wanted, wanted) == 0)
    {
        bytes = rest;
    }
    bytes.iter().rposition(|&byte| byte == wanted)
}

/// The offset of the first byte that some sentence's stop ends with.
pub(super) fn find_possible_stop(bytes: &[u8]) -> Option<usize> {
    find_lane(bytes, |chunk| {
        lanes::either(chunk, b'.', b'!')
            | lanes::either(chunk, b'?', 0x9f)
            | lanes::either(chunk, 0x81, 0x82)
            | lanes::either(chunk, 0xa4, 0xa6)
    })
}

/// The offset of the first character that starts with the same byte as some combining mark.
pub(super) fn find_possible_mark(bytes: &[u8]) -> Option<usize> {
    find_lane(bytes, |chunk| {
        lanes::either(chunk, 0xcc, 0xcd)
            | lanes::within(chunk, 0xd6, 0xd9)
            | lanes::either(chunk, 0xe0, 0xe1)
            | lanes::either(chunk, 0xe3, 0xe3)
    })
}

/// The offset of the first byte that could open or close Markdown's inline syntax.
pub(crate) fn find_possible_markup(bytes: &[u8]) -> Option<usize> {
    find_lane(bytes, |chunk| {
        lanes::within(chunk, b'[', b'`') | lanes::either(chunk, b'*', b'<') | lanes::either(chunk, b'!', b'!')
    })
}

/// The first offset from `from` on that is `wanted`. It may pass over ASCII that follows an ASCII letter.
#[inline(always)]
pub(crate) fn find_outside_words(bytes: &[u8], mut from: usize, wanted: impl Fn(usize) -> bool) -> Option<usize> {
    let mut letter_before = 0;
    while let Some(chunk) = bytes.get(from..)?.first_chunk() {
        let letters = lanes::letters(chunk);
        let mut mask = !(letters << 1 | letter_before) | lanes::within(chunk, 0x80, 0xff);
        while mask != 0 {
            let at = from + mask.trailing_zeros() as usize;
            if wanted(at) {
                return Some(at);
            }
            mask &= mask - 1;
        }
        (from, letter_before) = (from + LANES, letters >> (LANES - 1));
    }
    (from..bytes.len()).find(|&at| wanted(at))
}

/// The offset of the first byte whose lane passes the test. A zero must not pass, as the last chunk is padded.
#[inline(always)]
fn find_lane(bytes: &[u8], test: impl Fn(&Chunk) -> u16) -> Option<usize> {
    let mut padded = [0; LANES];
    let mut start = 0;
    while start < bytes.len() {
        let chunk = bytes[start..].first_chunk().unwrap_or_else(|| {
            padded.iter_mut().zip(&bytes[start..]).for_each(|(lane, &byte)| *lane = byte);
            &padded
        });
        match test(chunk) {
            0 => start += LANES,
            mask => return Some(start + mask.trailing_zeros() as usize),
        }
    }
    None
}

pub(crate) fn find_line_end(bytes: &[u8]) -> Option<usize> {
    find_either(bytes, b'\n', b'\r')
}

/// The standard library's reads eight bytes at a time in wasm.
pub(crate) fn is_ascii(bytes: &[u8]) -> bool {
    let (blocks, rest) = bytes.as_chunks();
    blocks.iter().all(lanes::is_ascii) && rest.is_ascii()
}

/// How many ASCII letters the chunk starts with.
#[inline(always)]
pub(super) fn leading_letters(chunk: &Chunk) -> usize {
    lanes::letters(chunk).trailing_ones() as usize
}

/// A length at the start whose only white space is single spaces, none of them at an end or beside a character of
/// three bytes or more. It may fall short of the longest.
pub(crate) fn plain_prefix(text: &str) -> usize {
    let (bytes, mut len) = (text.as_bytes(), 0);
    // The lanes that follow a space or a wide character of the chunk before. The start counts as such a character.
    let (mut space_before, mut wide_before) = (0, 1);
    while let Some(chunk) = bytes[len..].first_chunk() {
        let spaces = u32::from(lanes::within(chunk, b' ', b' '));
        let wide = u32::from(lanes::within(chunk, 0xe0, 0xff));
        // Controls, and the first bytes of all other white space.
        let doubtful =
            lanes::within(chunk, 0, 0x1f) | lanes::within(chunk, 0xc2, 0xc2) | lanes::within(chunk, 0xe1, 0xe3);
        let (after_space, after_wide) = (spaces << 1 | space_before, wide << 3 | wide << 4 | wide_before);
        let stops = doubtful | (after_space & (spaces | wide) | after_wide & spaces) as u16;
        if stops != 0 {
            len += stops.trailing_zeros() as usize;
            break;
        }
        (len, space_before, wide_before) = (len + LANES, after_space >> LANES, after_wide >> LANES);
    }
    while !text.is_char_boundary(len) || bytes[..len].last() == Some(&b' ') {
        len -= 1;
    }
    len
}

/// How many UTF-16 units the characters that start in these UTF-8 bytes take.
pub(crate) fn utf16_len(bytes: &[u8]) -> usize {
    let (chunks, rest) = bytes.as_chunks();
    let in_rest = match bytes.last_chunk() {
        Some(last) => {
            let count = |mask: u16| (u32::from(mask) >> (LANES - rest.len())).count_ones() as usize;
            count(!lanes::within(last, 0x80, 0xbf)) + count(lanes::within(last, 0xf0, 0xff))
        }
        None => rest.iter().map(|&byte| units_from(byte)).sum(),
    };
    chunks.iter().map(lanes::utf16_units).sum::<usize>() + in_rest
}

/// The same for the first `len` bytes of a block, with no branch.
#[cfg(any(test, feature = "wasm-boundary"))]
#[inline(always)]
pub(crate) fn utf16_len_within(block: &Block, len: usize) -> usize {
    let left_out = (size_of::<Block>() - len) as u32;
    let count = |mask: u64| mask.unbounded_shl(left_out).count_ones() as usize;
    count(!lanes::all_within(block, 0x80, 0xbf)) + count(lanes::all_within(block, 0xf0, 0xff))
}

/// How many of the bytes are from `low` to `high`.
pub(crate) fn count_within(bytes: &[u8], low: u8, high: u8) -> usize {
    let (chunks, rest) = bytes.as_chunks();
    let in_chunks: u32 = chunks.iter().map(|chunk| lanes::within(chunk, low, high).count_ones()).sum();
    in_chunks as usize + rest.iter().filter(|byte| (low..=high).contains(byte)).count()
}

fn units_from(byte: u8) -> usize {
    usize::from(byte & 0xc0 != 0x80) + usize::from(byte >= 0xf0)
}

/// Visits about one offset in `spacing`, chosen by the four bytes there, so that equal text has the same offsets
/// visited wherever it stands. The last chunk or two are not looked at.
#[inline(always)]
pub(crate) fn sample(bytes: &[u8], spacing: usize, mut visit: impl FnMut(usize)) {
    let below = (usize::from(u16::MAX) / spacing) as u16;
    let mut start = 0;
    while let Some(chunk) = bytes[start..].first_chunk() {
        let (mut mask, mut len) = (u64::from(lanes::sampled(chunk, below)), LANES);
        if let Some(block) = bytes[start..].first_chunk::<{ size_of::<Block>() + 3 }>() {
            mask |= sampled_from(block, LANES, below)
                | sampled_from(block, 2 * LANES, below)
                | sampled_from(block, 3 * LANES, below);
            len = size_of::<Block>();
        }
        while mask != 0 {
            visit(start + mask.trailing_zeros() as usize);
            mask &= mask - 1;
        }
        start += len;
    }
}

#[inline(always)]
fn sampled_from(block: &[u8], at: usize, below: u16) -> u64 {
    block[at..].first_chunk().map_or(0, |chunk| u64::from(lanes::sampled(chunk, below)) << at)
}

#[cfg(any(test, not(all(target_arch = "wasm32", target_feature = "simd128"))))]
mod portable {
    use super::{Block, Chunk, LANES, SAMPLE_MIX, Sampled, units_from};

    fn mask(test: impl Fn(usize) -> bool) -> u16 {
        (0..LANES).fold(0, |mask, lane| mask | u16::from(test(lane)) << lane)
    }

    pub(super) fn differing(a: &Chunk, b: &Chunk) -> u16 {
        if a == b { 0 } else { mask(|lane| a[lane] != b[lane]) }
    }

    pub(super) fn either(chunk: &Chunk, first: u8, second: u8) -> u16 {
        mask(|lane| chunk[lane] == first || chunk[lane] == second)
    }

    pub(super) fn within(chunk: &Chunk, low: u8, high: u8) -> u16 {
        mask(|lane| (low..=high).contains(&chunk[lane]))
    }

    pub(super) fn has_either(block: &Block, first: u8, second: u8) -> bool {
        block.contains(&first) || block.contains(&second)
    }

    #[cfg(any(test, feature = "wasm-boundary"))]
    pub(super) fn has_pair(bytes: &[u8; size_of::<Block>() + 1], first: u8, second: u8) -> bool {
        bytes.windows(2).any(|pair| pair == [first, second])
    }

    #[cfg(any(test, feature = "wasm-boundary"))]
    pub(super) fn all_within(block: &Block, low: u8, high: u8) -> u64 {
        block.iter().rfold(0, |mask, byte| mask << 1 | u64::from((low..=high).contains(byte)))
    }

    pub(super) fn letters(chunk: &Chunk) -> u16 {
        mask(|lane| chunk[lane].is_ascii_alphabetic())
    }

    pub(super) fn is_ascii(block: &Block) -> bool {
        block.is_ascii()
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
    use super::{Block, Chunk, LANES, SAMPLE_MIX, Sampled};
    use std::arch::wasm32::*;

    #[inline(always)]
    fn load(bytes: &[u8]) -> v128 {
        // SAFETY: the slice is sixteen bytes long, and `v128_load` needs no alignment.
        unsafe { v128_load(bytes[..LANES].as_ptr().cast()) }
    }

    #[inline(always)]
    pub(super) fn differing(a: &Chunk, b: &Chunk) -> u16 {
        !u8x16_bitmask(u8x16_eq(load(a), load(b)))
    }

    #[inline(always)]
    pub(super) fn either(chunk: &Chunk, first: u8, second: u8) -> u16 {
        let bytes = load(chunk);
        u8x16_bitmask(v128_or(u8x16_eq(bytes, u8x16_splat(first)), u8x16_eq(bytes, u8x16_splat(second))))
    }

    #[inline(always)]
    fn between(bytes: v128, low: u8, high: u8) -> u16 {
        u8x16_bitmask(u8x16_le(u8x16_sub(bytes, u8x16_splat(low)), u8x16_splat(high - low)))
    }

    #[inline(always)]
    pub(super) fn within(chunk: &Chunk, low: u8, high: u8) -> u16 {
        between(load(chunk), low, high)
    }

    /// Joins what a test gives for the offset of each chunk of a block. A loop would not be unrolled.
    macro_rules! over_block {
        ($join:path, |$at:ident| $test:expr) => {
            $join(over_block!($join, $at, $test, 0), over_block!($join, $at, $test, 2 * LANES))
        };
        ($join:path, $at:ident, $test:expr, $from:expr) => {
            $join(
                {
                    let $at = $from;
                    $test
                },
                {
                    let $at = $from + LANES;
                    $test
                },
            )
        };
    }

    #[inline(always)]
    fn equal(bytes: &[u8], wanted: u8) -> v128 {
        u8x16_eq(load(bytes), u8x16_splat(wanted))
    }

    #[inline(always)]
    pub(super) fn has_either(block: &Block, first: u8, second: u8) -> bool {
        v128_any_true(over_block!(v128_or, |at| v128_or(equal(&block[at..], first), equal(&block[at..], second))))
    }

    #[cfg(any(test, feature = "wasm-boundary"))]
    #[inline(always)]
    pub(super) fn has_pair(bytes: &[u8; size_of::<Block>() + 1], first: u8, second: u8) -> bool {
        v128_any_true(over_block!(v128_or, |at| v128_and(equal(&bytes[at..], first), equal(&bytes[at + 1..], second))))
    }

    #[cfg(any(test, feature = "wasm-boundary"))]
    #[inline(always)]
    pub(super) fn all_within(block: &Block, low: u8, high: u8) -> u64 {
        over_block!(std::ops::BitOr::bitor, |at| u64::from(between(load(&block[at..]), low, high)) << at)
    }

    #[inline(always)]
    pub(super) fn letters(chunk: &Chunk) -> u16 {
        between(v128_or(load(chunk), u8x16_splat(0x20)), b'a', b'z')
    }

    #[inline(always)]
    pub(super) fn is_ascii(block: &Block) -> bool {
        u8x16_bitmask(over_block!(v128_or, |at| load(&block[at..]))) == 0
    }

    #[inline(always)]
    pub(super) fn utf16_units(chunk: &Chunk) -> usize {
        let bytes = load(chunk);
        let starts = u8x16_bitmask(i8x16_ge(bytes, i8x16_splat(0xc0_u8 as i8)));
        let astral = u8x16_bitmask(u8x16_ge(bytes, u8x16_splat(0xf0)));
        (u32::from(starts) << LANES | u32::from(astral)).count_ones() as usize
    }

    #[inline(always)]
    pub(super) fn sampled(bytes: &Sampled, below: u16) -> u16 {
        let (even, odd) = (every_other_lane(bytes, below), every_other_lane(&bytes[1..], below));
        u8x16_bitmask(v128_bitselect(even, odd, u16x8_splat(0x00ff)))
    }

    #[inline(always)]
    fn every_other_lane(bytes: &[u8], below: u16) -> v128 {
        let first = u16x8_mul(load(bytes), u16x8_splat(SAMPLE_MIX[0]));
        let second = u16x8_mul(load(&bytes[2..]), u16x8_splat(SAMPLE_MIX[1]));
        u16x8_le(u16x8_add(first, second), u16x8_splat(below - 1))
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
            assert_eq!(has_pair(a, b'\0', b'\r'), text.contains("\0\r"));
            if let Some(block) = a.first_chunk() {
                assert_eq!(utf16_len_within(block, at.min(64)), utf16_len(&a[..at.min(64)]));
                assert_eq!(lanes::has_either(block, 0, b'b'), portable::has_either(block, 0, b'b'));
                assert_eq!(lanes::all_within(block, 0x80, 0xbf), portable::all_within(block, 0x80, 0xbf));
            }
            if let Some(block) = a.first_chunk() {
                assert_eq!(lanes::has_pair(block, 0, b'\r'), portable::has_pair(block, 0, b'\r'));
            }
            let mostly_ascii = [&[b'a'; 130][..at.min(130)], &a[..a.len().min(4)], &[b'a'; 60]].concat();
            assert_eq!(is_ascii(&mostly_ascii), mostly_ascii.is_ascii());
            if let Some(block) = mostly_ascii.first_chunk() {
                assert_eq!(lanes::is_ascii(block), portable::is_ascii(block));
            }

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
    fn a_plain_prefix_has_only_single_spaces_between_narrow_characters() {
        let mut random = Random::new(3);
        for _ in 0..20_000 {
            let text = random.text(&["ab", "some words", "я я", " ", "漢", "𠀀", "\u{a0}", "\u{2003}", "\t"], 12);
            let plain: Vec<_> = text[..plain_prefix(&text)].chars().collect();
            let is_narrow = |at: usize| plain.get(at).is_some_and(|c| c.len_utf8() < 3 && !c.is_whitespace());
            for at in (0..plain.len()).filter(|&at| plain[at].is_whitespace()) {
                assert!(plain[at] == ' ' && is_narrow(at.wrapping_sub(1)) && is_narrow(at + 1), "{text:?}");
            }
        }
        assert_eq!(plain_prefix("Пять слов and more\n, and then some more"), "Пять слов and more".len());
    }

    #[test]
    fn lanes_agree_with_the_portable_ones_on_any_bytes() {
        let mut random = Random::new(2);
        for _ in 0..3000 {
            let a: Chunk = std::array::from_fn(|_| random.below(256) as u8);
            let b = a.map(|byte| byte ^ u8::from(random.below(8) == 0));
            assert_eq!(lanes::differing(&a, &b), portable::differing(&a, &b));
            assert_eq!(lanes::either(&a, b[3], b[9]), portable::either(&a, b[3], b[9]));
            assert_eq!(lanes::within(&a, 0x1f, 0xe3), portable::within(&a, 0x1f, 0xe3));
            assert_eq!(lanes::letters(&a), portable::letters(&a));
            assert_eq!(lanes::utf16_units(&a), portable::utf16_units(&a));
        }
    }
}
