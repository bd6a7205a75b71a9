//! What a few words say of the sentence that they are in.

use crate::document::references::is_listed;
use crate::text::{closing_stop, is_unspaced};

/// "It is due." does, with or without white space after it.
pub(super) fn ends_sentence(text: &str) -> bool {
    closing_stop(text.trim_end()).is_some()
}

/// "It is due. " is: another sentence can follow it directly.
pub(super) fn is_sentence(text: &str) -> bool {
    text.ends_with(|last: char| last.is_whitespace() || is_unspaced(last)) && ends_sentence(text)
}

/// Whether it is the call of a note, such as `[^1]`, and nothing else.
pub(super) fn is_call(text: &str) -> bool {
    text.starts_with("[^") && text.ends_with(']') && !text.contains(' ')
}

/// Whether its first word makes sense only after what its writer put it after: "However", "It", "Such". But "This Agreement"
/// names something.
pub(super) fn points_back(text: &str) -> bool {
    const OPENINGS: &str = "this that these those such it he she they his her their its both however but otherwise \
        nevertheless instead also then dies diese dieser dabei jedoch aber cela celle celui toutefois mais esto pero";
    let mut words = text.split(|next: char| !next.is_alphabetic()).filter(|word| !word.is_empty());
    words.next().is_some_and(|first| is_listed(OPENINGS, first))
        && words.next().is_some_and(|next| next.starts_with(char::is_lowercase))
}
