//! The buffer that JavaScript encodes a call's texts into. It is kept between calls.
//!
//! It starts with 32-bit words: whether lone surrogates have stand-ins, then the offset in the
//! buffer at which each text ends. The texts follow, back to back. `js/runtime/engine.ts` is the writer.

use super::offsets::Offsets;
use crate::text::simd::has_pair;
use std::cell::RefCell;
use wasm_bindgen::prelude::*;

const WORD: usize = size_of::<u32>();

thread_local! {
    /// Words, not bytes, so that it is aligned for a `Uint32Array`.
    static BUFFER: RefCell<Vec<u32>> = const { RefCell::new(Vec::new()) };
}

#[derive(Clone, Copy)]
pub(super) struct Text<'a> {
    pub content: &'a str,
    pub has_stand_ins: bool,
}

impl<'a> Text<'a> {
    pub fn offsets(self) -> Offsets<'a> {
        Offsets::new(self.content, self.has_stand_ins)
    }
}

/// Makes the buffer at least `size` bytes long, keeping what it holds, and returns its address.
#[wasm_bindgen]
pub fn reserve(size: usize) -> usize {
    BUFFER.with_borrow_mut(|buffer| {
        let words = size.div_ceil(WORD);
        if let Some(more) = words.checked_sub(buffer.len()) {
            // Doubling would waste memory that wasm never gives back.
            buffer.reserve_exact(more);
            buffer.resize(words, 0);
        }
        buffer.as_mut_ptr().expose_provenance()
    })
}

/// Whether the first `len` bytes of the buffer may hold U+FFFD, which `TextEncoder` writes for a lone surrogate.
#[wasm_bindgen(js_name = mayHaveReplacement)]
pub fn may_have_replacement(len: usize) -> bool {
    BUFFER.with_borrow(|buffer| has_pair(&bytes_of(buffer)[..len], 0xef, 0xbf))
}

fn bytes_of(words: &[u32]) -> &[u8] {
    // SAFETY: the same memory and lifetime, and any word is four valid bytes.
    unsafe { std::slice::from_raw_parts(words.as_ptr().cast(), size_of_val(words)) }
}

/// Lends the call's texts to `work`.
///
/// # Safety
///
/// The buffer must hold `N` texts, each valid UTF-8. `TextEncoder` writes nothing else, and checking again
/// would take longer than many diffs do.
pub(super) unsafe fn with_texts<const N: usize, R>(work: impl FnOnce([Text; N]) -> R) -> R {
    BUFFER.with_borrow(|buffer| {
        let word = |index: usize| buffer[index] as usize;
        let bytes = bytes_of(buffer);

        work(std::array::from_fn(|index| {
            let start = if index == 0 { (N + 1) * WORD } else { word(index) };
            // SAFETY: the caller vouches for these bytes.
            let content = unsafe { str::from_utf8_unchecked(&bytes[start..word(index + 1)]) };
            Text { content, has_stand_ins: word(0) != 0 }
        }))
    })
}
