//! Putting white space back between the words that the policy kept.

use super::{OLDEST_FIRST, Place, Tokens, word_at};
use crate::merge::hunk::preferred;
use crate::merge::sides::{OURS, per_version};
use crate::text::{is_blank, is_unspaced};

/// Marks that cling to the word before them, and to the word after.
const CLOSERS: &str = ".,;:!?)]}%’”»…";
const OPENERS: &str = "([{‘“«";

/// The white space that a side has between two words, or else what suits them now that they meet for the first time.
pub(super) fn space_between<'a>(versions: &[Tokens<'a>; 3], left: Place, right: Place) -> &'a str {
    let known = per_version(|version| {
        let index = left[version].filter(|&index| right[version] == Some(index + 1))?;
        Some(versions[version].space_after(index))
    });
    match known {
        [Some(ours), Some(theirs), base] => return if base == Some(ours) { theirs } else { ours },
        [Some(space), None, _] | [None, Some(space), _] | [None, None, Some(space)] => return space,
        [None, None, None] => {}
    }

    // The space on one side of a word, and the word beyond it, where they were first written.
    let beside = |place: Place, back: usize| {
        let mut found = OLDEST_FIRST.into_iter().filter(|&version| !is_blank(versions[version].text));
        let found = found.find_map(|version| Some((&versions[version], place[version]? - back)));
        found.map_or(("", ""), |(words, index)| (words.space_after(index), words.word(index + 1 - back)))
    };
    let ((after, follower), (before, forerunner)) = (beside(left, 0), beside(right, 1));
    let (first, second) = (word_at(versions, left), word_at(versions, right));
    let closes = |space: &str, word: &str| space.is_empty() && word.starts_with(|mark| CLOSERS.contains(mark));
    let opens = |space: &str, word: &str| space.is_empty() && word.starts_with(|mark| OPENERS.contains(mark));
    let is_spaced = |character: char| character.is_alphanumeric() && !is_unspaced(character);
    match (first, second) {
        _ if closes(before, second) || opens(after, first) => "",
        ("", "") if before.is_empty() => "",
        ("", _) if closes(after, follower) => before,
        ("", _) => after,
        (_, "") if opens(before, forerunner) => after,
        (_, "") => before,
        _ if after.is_empty() && before.is_empty() => {
            let is_word_end = first.ends_with(|last| is_spaced(last) || ".,;:".contains(last));
            if is_word_end && second.starts_with(is_spaced) { " " } else { "" }
        }
        _ if preferred([after, before, ""]) == OURS => after,
        _ => before,
    }
}

/// Whether no space belongs before this character.
pub(in crate::merge) fn ends_words(next: char) -> bool {
    next.is_whitespace() || CLOSERS.contains(next)
}
