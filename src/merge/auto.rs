//! Settling a conflict with nobody to ask. The policy works on words; white space is put back afterwards.

mod distance;
mod spaces;

pub(super) use spaces::ends_words;

use super::sides::{BASE, OURS, SIDES, THEIRS, VersionId, per_side, per_version};
use crate::diff::{Algorithm, Differ, Texts};
use crate::lists::PushAll;
use crate::span::{Change, Slice, Span};
use crate::text::{Splitter, is_blank};
use distance::distance;
use spaces::space_between;

/// The text to write for one conflict.
pub(super) fn settle(texts: [&str; 3]) -> String {
    let versions = per_version(|version| Tokens::new(texts[version]));
    let mut differ = Differ::exact(Algorithm::Patience);
    let edits = per_side(|side| versions[BASE].edits_to(&versions[side], &mut differ));
    let mut text = String::new();
    let kept = kept_words(&versions, &edits);
    for (&left, &right) in kept.iter().zip(kept.slice(1..)) {
        text.extend([space_between(&versions, left, right), word_at(&versions, right)]);
    }
    text
}

/// The order in which the versions are asked for a word and its spaces: where it was first written.
const OLDEST_FIRST: [VersionId; 3] = [BASE, VersionId::Ours, VersionId::Theirs];

/// The words and marks of a text, between an empty word at its start and another at its end.
struct Tokens<'a> {
    text: &'a str,
    spans: Vec<Span>,
}

impl<'a> Tokens<'a> {
    fn new(text: &'a str) -> Self {
        let mut spans = vec![Span::at(0)];
        spans.push_all(Splitter::Word.tokens(text, Span::whole(text)).filter(|&token| !is_blank(&text[token])));
        spans.push(Span::at(text.len()));
        Self { text, spans }
    }

    fn word(&self, index: usize) -> &'a str {
        &self.text[self.spans[index]]
    }

    fn phrase(&self, words: Span) -> &'a str {
        if words.is_empty() {
            ""
        } else {
            self.text.slice(self.spans[words.start].start..self.spans[words.end - 1].end)
        }
    }

    fn space_after(&self, index: usize) -> &'a str {
        self.text.slice(self.spans[index].end..self.spans[index + 1].start)
    }

    /// One word to a line, and where each word's line starts. A diff of this cannot be led astray by spaces.
    fn listed(&self) -> (String, Vec<usize>) {
        let (mut list, mut starts) = (String::new(), vec![0, 0]);
        for index in 1..self.spans.len() - 1 {
            list.extend([self.word(index), "\n"]);
            starts.push(list.len());
        }
        (list, starts)
    }

    /// Counted in words. Replacements with only marks between them are one, so that `10-20` is settled whole.
    fn edits_to(&self, side: &Self, differ: &mut Differ) -> Vec<Change> {
        let [(old, old_starts), (new, new_starts)] = [self, side].map(Self::listed);
        let in_words = |starts: &[usize], span: Span| {
            let [start, end] = [span.start, span.end].map(|at| starts.partition_point(|&start| start <= at) - 1);
            start..end
        };
        let mut edits: Vec<Change> = Vec::new();
        for change in differ.raw_changes(Texts { old: &old, new: &new, splitter: Splitter::GitLine }) {
            let edit = Change::new(in_words(&old_starts, change.old), in_words(&new_starts, change.new));
            match edits.last_mut() {
                Some(last)
                    if !last.is_one_sided()
                        && !edit.is_one_sided()
                        && !self.phrase(Span::new(last.old.end, edit.old.start)).contains(char::is_alphanumeric) =>
                {
                    *last = last.cover(edit);
                }
                _ => edits.push(edit),
            }
        }
        edits
    }
}

/// A word's index in each version that has it.
type Place = [Option<usize>; 3];

fn word_at<'a>(versions: &[Tokens<'a>; 3], place: Place) -> &'a str {
    OLDEST_FIRST.into_iter().find_map(|version| Some(versions[version].word(place[version]?))).unwrap_or_default()
}

/// The words of the result, in order.
fn kept_words(versions: &[Tokens; 3], edits: &[Vec<Change>; 2]) -> Vec<Place> {
    let applied = winners(versions, edits);
    let mut kept = Vec::new();
    let (mut passed, mut pending) = ([0; 2], [0; 2]);
    for index in 0..versions[BASE].spans.len() {
        let mut is_kept = true;
        // An insertion goes before the other side's replacement of the word that follows it.
        for insertions in [true, false] {
            for side in SIDES {
                let Some(edit) = applied[side].get(pending[side]) else { continue };
                if edit.old.start > index || edit.old.is_empty() != insertions {
                    continue;
                }
                if edit.old.start == index {
                    for word in edit.new.range() {
                        let mut place = [None; 3];
                        place[side] = Some(word);
                        kept.push(place);
                    }
                }
                is_kept &= insertions;
                pending[side] += usize::from(edit.old.end <= index + 1);
            }
        }
        let [ours, theirs] = per_side(|side| {
            let edits = &edits[side];
            passed[side] += edits.slice(passed[side]..).iter().take_while(|edit| edit.old.end <= index).count();
            let is_replaced = edits.get(passed[side]).is_some_and(|edit| edit.old.start <= index);
            let last = edits.slice(..passed[side]).last();
            (!is_replaced).then(|| last.map_or(index, |last| last.new.end + index - last.old.end))
        });
        if is_kept {
            kept.push([ours, theirs, Some(index)]);
        }
    }
    kept
}

/// The edits of each side that apply.
fn winners(versions: &[Tokens; 3], edits: &[Vec<Change>; 2]) -> [Vec<Change>; 2] {
    let [ours, theirs] = per_side(|side| {
        let mut survivors = edits[side].clone();
        let (own, other, rivals) = (&versions[side], &versions[side.other()], &edits[side.other()]);
        survivors.retain(|&edit| {
            let near = rivals.slice(rivals.partition_point(|rival| rival.old.end < edit.old.start)..);
            let mut near = near.iter().take_while(|rival| rival.old.start <= edit.old.end);
            edit.new.is_empty() || !near.any(|&rival| gives_way(own, edit, other, rival))
        });
        survivors
    });

    let mut applied = [Vec::new(), Vec::new()];
    let mut left = [&ours[..], &theirs[..]];
    while let Some(group) = next_group(&mut left) {
        let hulls = group.map(|edits| edits.first().zip(edits.last()).map(|(first, last)| first.cover(*last)));
        let loser = match hulls {
            [Some(ours), Some(theirs)] if !ours.new.is_empty() => {
                Some(if ours_wins(versions, ours, theirs) { THEIRS } else { OURS })
            }
            _ => None,
        };
        for side in SIDES.into_iter().filter(|&side| Some(side) != loser) {
            applied[side].extend_from_slice(group[side]);
        }
    }
    applied
}

/// New words give way to a deletion that reaches them, and an insertion to a replacement beside it that says it too.
fn gives_way(own: &Tokens, edit: Change, other: &Tokens, rival: Change) -> bool {
    if rival.new.is_empty() {
        return rival.old.overlaps(edit.old);
    }
    let len = edit.new.len();
    let repeats = |start| other.phrase(Span::new(start, start + len)) == own.phrase(edit.new);
    edit.old.is_empty()
        && !rival.old.is_empty()
        && len <= rival.new.len()
        && ((edit.old.start == rival.old.start && repeats(rival.new.start))
            || (edit.old.start == rival.old.end && repeats(rival.new.end - len)))
}

/// Takes the first edit that is left, with all that overlap it directly or through others. Deletions overlap only
/// deletions by now, so a group is all of one kind.
fn next_group<'a>(left: &mut [&'a [Change]; 2]) -> Option<[&'a [Change]; 2]> {
    let mut hull = left.iter().filter_map(|edits| edits.first()).map(|edit| edit.old).min()?;
    let mut taken = [0; 2];
    while let Some((side, edit)) = SIDES.into_iter().find_map(|side| {
        let edit = left[side].get(taken[side])?;
        (edit.old == hull || edit.old.overlaps(hull)).then_some((side, edit))
    }) {
        hull = hull.cover(edit.old);
        taken[side] += 1;
    }
    let group = per_side(|side| left[side].slice(..taken[side]));
    *left = per_side(|side| left[side].slice(taken[side]..));
    Some(group)
}

fn ours_wins(versions: &[Tokens; 3], ours: Change, theirs: Change) -> bool {
    let (own, other) = (versions[OURS].phrase(ours.new), versions[THEIRS].phrase(theirs.new));
    if own != other && (own.starts_with(other) || other.starts_with(own)) {
        return own.len() > other.len();
    }
    distance(versions[BASE].phrase(ours.old), own) >= distance(versions[BASE].phrase(theirs.old), other)
}
