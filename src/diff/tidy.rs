//! Passes that turn a correct diff into a readable one.

use super::texts::{Texts, room_between};
use super::unfold::unfold;
use crate::span::{Change, Span, push_change};
use crate::text::{Splitter, Strength, has_line_end, is_blank, simd, strength};

pub(super) fn for_reading(texts: Texts, changes: &[Change]) -> Vec<Change> {
    let changes = join_phrases(texts, &slide(texts, changes));
    if texts.splitter == Splitter::Word { unfold(texts, &changes) } else { changes }
}

/// Joins the changes that a reader takes for one.
pub(crate) fn join_phrases(texts: Texts, changes: &[Change]) -> Vec<Change> {
    join(changes, |left, right| match texts.splitter {
        Splitter::Line | Splitter::GitLine => false,
        Splitter::Sentence => only_spaces_between(texts, left, right),
        Splitter::Word | Splitter::Char => only_spaces_between(texts, left, right) || stray_between(texts, left, right),
    })
}

/// Rests each insertion and deletion on the strongest boundaries that it can slide to; the last, if several tie.
pub(crate) fn slide(texts: Texts, changes: &[Change]) -> Vec<Change> {
    let mut slid = Vec::with_capacity(changes.len());
    let mut index = 0;
    while let Some(&(mut change)) = changes.get(index) {
        index += 1;
        loop {
            let (before, after) = (slid.last(), changes.get(index));
            let meets_before = |place: &Change| before.is_some_and(|before: &Change| before.old.end == place.old.start);
            let meets_after = |place: &Change| after.is_some_and(|after| after.old.start == place.old.end);
            if change.is_one_sided() {
                let score = |place: &Change| match rest_strength(texts, *place) {
                    // One change for two is better than any place but a whole sentence's.
                    (weaker, _) if weaker < Strength::SentenceEnd && (meets_before(place) || meets_after(place)) => {
                        (Strength::LineStart, Strength::Edge)
                    }
                    score => score,
                };
                let places = places(texts, change, room_between(texts.whole(), before, after));
                // Not `max_by_key`, which would score a change that has only one place.
                change = places.max_by(|a, b| score(a).cmp(&score(b))).unwrap_or(change);
            }
            // Two that meet are one change, which may slide further.
            if meets_after(&change) {
                change = change.cover(changes[index]);
                index += 1;
            } else if meets_before(&change) {
                change = slid.pop().map_or(change, |before| before.cover(change));
            } else {
                break;
            }
            change = texts.narrow(change);
            if change.old.len().max(change.new.len()) > MAX_REPEATED_SLIDE {
                break;
            }
        }
        push_change(&mut slid, change);
    }
    slid
}

/// A change that has grown past this by joining others stays put, or repetitive text would cost its square.
const MAX_REPEATED_SLIDE: usize = 4096;

/// How far a change is tried in each direction, for the same reason.
const MAX_SLIDE: usize = 4096;

/// Every place in `room` where the change would say the same, in order, its own included.
pub(crate) fn places(texts: Texts, change: Change, room: Change) -> impl Iterator<Item = Change> {
    let (text, span) = moving_side(texts, change);
    let (bytes, mut back, mut ahead) = (text.as_bytes(), 0, 0);
    if change.is_one_sided() {
        // The kept text of the two sides may differ by a tolerance, so each is checked.
        let (old, new) = texts.bytes(Change::new(room.old.start..change.old.start, room.new.start..change.new.start));
        let before = &bytes[..span.end];
        back = simd::common_suffix(&old[old.len().saturating_sub(MAX_SLIDE)..], before);
        back = simd::common_suffix(&new[new.len().saturating_sub(back)..], before);
        let (old, new) = texts.bytes(Change::new(change.old.end..room.old.end, change.new.end..room.new.end));
        let after = &bytes[span.start..];
        ahead = simd::common_prefix(&old[..old.len().min(MAX_SLIDE)], after);
        ahead = simd::common_prefix(&new[..new.len().min(ahead)], after);
    }
    let first =
        Change::new(change.old.start - back..change.old.end - back, change.new.start - back..change.new.end - back);
    (0..=back + ahead).map(move |by| first.shifted(by, by)).filter(move |place| {
        let Change { old, new } = *place;
        *place == change || (texts.is_cut(old.start, new.start) && texts.is_cut(old.end, new.end))
    })
}

fn moving_side<'a>(texts: Texts<'a>, change: Change) -> (&'a str, Span) {
    if change.old.is_empty() { (texts.new, change.new) } else { (texts.old, change.old) }
}

/// The weaker end of an insertion or deletion, then the stronger.
pub(crate) fn rest_strength(texts: Texts, change: Change) -> (Strength, Strength) {
    // Git has no preference, and a merge by line should agree with it.
    if texts.splitter == Splitter::GitLine {
        return (Strength::Nothing, Strength::Nothing);
    }
    let (text, span) = moving_side(texts, change);
    let (start, end) = (strength(text, span.start), strength(text, span.end));
    (start.min(end), start.max(end))
}

/// Joins neighbours for as long as `belong_together` holds. A joined change may go on to take in the one before it.
fn join(changes: &[Change], belong_together: impl Fn(Change, Change) -> bool) -> Vec<Change> {
    let mut joined: Vec<Change> = Vec::with_capacity(changes.len());
    for &(mut change) in changes {
        while let Some(before) = joined.pop_if(|before| belong_together(*before, change)) {
            change = before.cover(change);
        }
        joined.push(change);
    }
    joined
}

fn only_spaces_between(texts: Texts, left: Change, right: Change) -> bool {
    let kept = Span::new(left.old.end, right.old.start);
    let starts_with_word = matches!(texts.old.as_bytes()[kept.range()], [b'!'..=b'~', ..] | [b' ', b'!'..=b'~', ..]);
    !starts_with_word && is_blank(&texts.old[kept]) && !has_line_end(&texts.old[kept])
}

/// Kept text longer than this, about three short words, is never put down to chance.
pub(crate) const MAX_STRAY: usize = 18;

/// Unrelated passages, on each side, are at least this many times as long as a stray, plus one.
const PASSAGE_PER_STRAY: usize = 4;

/// And at least this long, so that two words changed around a comma stay two changes.
const MIN_PASSAGE: usize = 16;

/// Whether what two changes keep between them is a chance match, like "the" in two unrelated sentences.
fn stray_between(texts: Texts, left: Change, right: Change) -> bool {
    let changed = (left.old.len() + right.old.len()).min(left.new.len() + right.new.len());
    if changed < MIN_PASSAGE {
        return false;
    }
    let kept = &texts.old[left.old.end..right.old.start];
    let stray = kept.trim_matches(' ').len();
    if stray > MAX_STRAY {
        return false;
    }
    let passage = (PASSAGE_PER_STRAY * (stray + 1)).max(MIN_PASSAGE);
    let size = |change: Change| change.old.len() + change.new.len();
    // A small edit beside a rewritten passage is its own change, the more so on another line.
    let least_neighbour = if has_line_end(kept) { 2 * passage } else { 2 * stray };
    changed >= passage && size(left).min(size(right)) >= least_neighbour
}
