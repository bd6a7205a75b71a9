//! Documents and comparisons, whose long lists cross as rows of 32-bit words. `bench/boundary.ts` shows what that
//! saves over serde. `js/wire/` is the other end, and reads each member in the order in which it was written.
//!
//! | Member | In the words | Beside them |
//! | --- | --- | --- |
//! | A long list | Its length, then its items | |
//! | An enum | Its variant's place in the declaration | |
//! | A number that may be absent | 0, or the number plus 1 | |
//! | A string in a row | 0, or its length in UTF-16 units plus 1 | The string and LF, so that no surrogates pair up |
//! | Anything else | Whether it is there | A value made by serde |

mod change_set;
mod read;
mod structure;
mod write;

pub(super) use change_set::write_change_set;
pub(super) use read::Reader;
pub(super) use write::Writer;
