//! Converting between the core's byte offsets and JavaScript's UTF-16 offsets, in any order.

use crate::span::Span;
use crate::text::simd::{Block, is_ascii, utf16_len, utf16_len_within};

/// Bytes between checkpoints: a look-up counts at most four SIMD vectors, and the table is a sixteenth of the text.
const BLOCK: usize = size_of::<Block>();

pub struct Offsets<'a> {
    bytes: &'a [u8],
    /// U+DF000 to U+DF7FF each stand for one surrogate (see `js/base/surrogates.ts`), so they count as one unit.
    has_stand_ins: bool,
    /// The units before each block. Empty for ASCII, where both kinds of offset are the same.
    checkpoints: Vec<usize>,
}

impl<'a> Offsets<'a> {
    pub fn new(text: &'a str, has_stand_ins: bool) -> Self {
        let mut offsets = Self { bytes: text.as_bytes(), has_stand_ins, checkpoints: Vec::new() };
        if !is_ascii(text.as_bytes()) {
            offsets.checkpoints = vec![0; text.len() / BLOCK + 1];
            for block in 0..text.len() / BLOCK {
                offsets.checkpoints[block + 1] = offsets.checkpoints[block] + offsets.count(block * BLOCK, BLOCK);
            }
        }
        offsets
    }

    pub fn to_utf16(&self, byte: usize) -> usize {
        match self.checkpoints.get(byte / BLOCK) {
            Some(units) => units + self.count(byte - byte % BLOCK, byte % BLOCK),
            None => byte,
        }
    }

    /// An offset inside a surrogate pair moves to the pair's end, and one past the text to the text's end.
    pub fn to_byte(&self, unit: usize) -> usize {
        let Some(block) = self.checkpoints.partition_point(|&units| units <= unit).checked_sub(1) else {
            return unit.min(self.bytes.len());
        };
        let (mut byte, mut units) = (block * BLOCK, self.checkpoints[block]);
        while byte < self.bytes.len() {
            let width = match self.bytes[byte] {
                0x80..0xC0 => 0,
                0xF0.. if !self.is_stand_in(byte) => 2,
                _ => 1,
            };
            if width > 0 && units >= unit {
                break;
            }
            units += width;
            byte += 1;
        }
        byte
    }

    /// A span of bytes, in UTF-16 units.
    pub fn span(&self, span: Span) -> Span {
        if self.checkpoints.is_empty() {
            return span;
        }
        Span::new(self.to_utf16(span.start), self.to_utf16(span.end))
    }

    /// The units of the characters that begin in the first `len` bytes of the block at `start`.
    fn count(&self, start: usize, len: usize) -> usize {
        let rest = &self.bytes[start..];
        match rest.first_chunk() {
            Some(block) if !self.has_stand_ins => utf16_len_within(block, len),
            _ => utf16_len(&rest[..len]) - (start..start + len).filter(|&at| self.is_stand_in(at)).count(),
        }
    }

    fn is_stand_in(&self, at: usize) -> bool {
        self.has_stand_ins && matches!(self.bytes[at..], [0xF3, 0x9F, 0x80..=0x9F, ..])
    }
}
