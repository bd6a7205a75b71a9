//! The allocator of the module for Word files, whose trees are millions of small blocks.

use super::HEAP;
use js_sys::Array;
use std::alloc::{GlobalAlloc, Layout};
use std::arch::wasm32::memory_size;
use std::hint::black_box;
use wasm_bindgen::{JsValue, throw_val};

use crate::error::ErrorCode;

const PAGE_BYTES: usize = 64 << 10;

/// Each growth takes this share more than was asked for. `HEAP` grows a page at a time, and every
/// growth can cost the host a garbage collection.
const HEADROOM_DIVISOR: usize = 4;

/// Near the end of the address space, more headroom than this would be refused.
const MAX_HEADROOM: usize = 64 << 20;

struct Growing;

#[global_allocator]
static ALLOCATOR: Growing = Growing;

// SAFETY: every call goes to `HEAP` unchanged.
unsafe impl GlobalAlloc for Growing {
    #[inline(never)]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let pages = memory_size(0);
        // SAFETY: the caller's promises are the ones that this needs.
        checked(unsafe { HEAP.alloc(layout) }, pages)
    }

    #[inline(never)]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        let pages = memory_size(0);
        // SAFETY: as above.
        checked(unsafe { HEAP.realloc(block, layout, size) }, pages)
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: as above.
        unsafe { HEAP.dealloc(block, layout) }
    }
}

fn checked(block: *mut u8, pages_before: usize) -> *mut u8 {
    if block.is_null() {
        out_of_memory();
    }
    if memory_size(0) != pages_before {
        add_headroom();
    }
    block
}

#[cold]
fn add_headroom() {
    let size = (memory_size(0) / HEADROOM_DIVISOR * PAGE_BYTES).clamp(PAGE_BYTES, MAX_HEADROOM);
    let Ok(layout) = Layout::array::<u8>(size) else { return };
    // SAFETY: the size is not zero, and a block that was granted is freed with the same layout.
    unsafe {
        let block = black_box(HEAP.alloc(layout));
        if !block.is_null() {
            HEAP.dealloc(block, layout);
        }
    }
}

/// Throws a refusal like any other. Its third item says that the call was cut short, and the instance must go.
#[cold]
fn out_of_memory() -> ! {
    let message = "the input is too large: it needs more memory than WebAssembly can have here";
    throw_val(Array::of3(&ErrorCode::TooLarge.as_str().into(), &message.into(), &JsValue::TRUE).into())
}
