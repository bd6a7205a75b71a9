//! Every check stays, but a failed one traps at once, without a message. A native build gives the message.

use crate::Result;
use crate::constants::{Constants, WORD};
use std::ops::Range;
use walrus::{FunctionKind, Module};

/// How the names of the standard library's ways into a panic start. One that is missed here only costs bytes.
const ENTRIES: [&str; 17] = [
    "alloc::alloc::handle_alloc_error",
    "alloc::raw_vec::capacity_overflow",
    "alloc::raw_vec::handle_error",
    "core::cell::panic_",
    "core::option::expect_failed",
    "core::option::unwrap_failed",
    "core::panicking::",
    "core::result::unwrap_failed",
    "core::slice::copy_from_slice_impl::len_mismatch_fail",
    "core::slice::index::slice_index_fail",
    "core::slice::sort::shared::smallsort::panic_on_ord_violation",
    "core::str::slice_error_fail",
    "std::panicking::begin_panic",
    "std::panicking::panic_handler",
    "std::thread::local::panic_access_error",
    "<std::panicking::begin_panic::",
    "<std::panicking::panic_handler::",
];

/// A `core::panic::Location` is the address and the length of a file's name, a line and a column.
const LOCATION_SIZE: usize = 4 * WORD;

pub fn strip(module: &mut Module) -> Result<()> {
    for function in module.funcs.iter_mut().filter(|function| function.name.as_deref().is_some_and(is_entry)) {
        if let FunctionKind::Local(local) = &mut function.kind {
            let mut body = local.builder_mut().func_body();
            body.instrs_mut().clear();
            body.unreachable();
        }
    }

    let constants = Constants::of(module)?;
    let places = (0..constants.bytes.len()).step_by(WORD);
    let locations = places.filter_map(|at| Some([at..at + LOCATION_SIZE, source_file(&constants, at)?]));
    for unread in locations.flatten().collect::<Vec<_>>() {
        constants.bytes[unread].fill(0);
    }
    Ok(())
}

fn is_entry(name: &str) -> bool {
    // A crate's name may have a hash after it, in brackets.
    let plain: String = name.split(['[', ']']).step_by(2).collect();
    ENTRIES.iter().any(|entry| plain.starts_with(entry))
}

/// Where the file's name is, if a location is at `at`.
fn source_file(constants: &Constants, at: usize) -> Option<Range<usize>> {
    let start = (constants.word(at)? as usize).checked_sub(constants.address)?;
    let end = start + constants.word(at + WORD)? as usize;
    let name = constants.bytes.get(start..=end)?.strip_suffix(b".rs\0")?;
    name.iter().all(|&byte| byte >= b' ').then_some(start..end)
}
