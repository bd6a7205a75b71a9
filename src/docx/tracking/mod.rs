//! Word's markup for tracked changes, as XML: which elements make one change, and how to accept or reject it.
//!
//! Everything else works on trees with no such markup. So a file is read through a *view*, in which each change is
//! accepted or rejected, and a [`Ledger`] keeps what that took out. Once new changes have been written into the view, the
//! ledger puts the file's own back among them.

mod changes;
mod last_mark;
mod ledger;
mod moved_comments;
mod resolve;
mod roles;
mod settings;
mod tidy;

pub use changes::Changes;
pub use last_mark::{add_spare_paragraph, remove_spare_paragraph};
pub use ledger::{Ledger, forget_markup, is_in_ledger, is_stub};
pub use moved_comments::follow_moves;
pub use resolve::{Decider, VOID, Verdict, end_with_paragraph, resolve};
pub use roles::{CHANGE, is_tracked};
pub use settings::{put_setting, set_settings};
pub use tidy::{order_notes, tidy};
