//! Which sentence of a block an edit belongs to.

use super::edits::{Edit, Role, SideDiff};
use crate::diff::Texts;
use crate::document::is_break;
use crate::lists::PushAll;
use crate::merge::likeness::{likeness, sorted_words};
use crate::merge::prose::{ends_sentence, points_back};
use crate::merge::sides::{SIDES, on_both};
use crate::span::{self, Change, NEW, OLD, Slice, Span, overlapping};
use crate::text::{after_space, is_blank, is_unspaced, trimmed};

/// How many sentences on either side are tried as a sentence's other self.
const NEAR: usize = 8;
/// In percent.
const MIN_RIVAL_LIKENESS: usize = 70;
const MIN_SWAPPED_LIKENESS: usize = 50;
/// In bytes. A single edit as short as this rearranges nothing.
const LONGEST_SLIGHT_EDIT: usize = 16;
/// So many edits of a sentence are tried against one another.
const MAX_SWAPPED: usize = 16;

/// So many sentences of a block are searched for one that left its place.
const MAX_SENTENCES: usize = 64;

/// False if a side edited a sentence of `whole` which the other may have moved or rearranged, and not reworded as its diff
/// has it. A diff sees "The fee is 5. The rent is 5." become "The rent is 5. The fee is 6." without anything
/// changing places.
pub(in crate::merge) fn have_sure_partners(sides: &[SideDiff; 2], whole: Span) -> bool {
    on_both(|side| {
        let own = &sides[side];
        let is_slight = |Change { old, new }: Change| old.len().max(new.len()) <= LONGEST_SLIGHT_EDIT;
        if matches!(overlapping(&own.edits, whole, |edit| edit.change.old), [only] if is_slight(only.change)) {
            return true;
        }
        let texts = [own.texts.old, own.texts.new];
        let all = [sentences(texts[OLD], whole), sentences(texts[NEW], own.version_of(whole, None))];
        let words = |end: span::Side, index: usize| all[end].get(index).map(|&span| sorted_words(&texts[end][span]));
        let is_reworded = |end: span::Side, sentence: Span| {
            overlapping(&own.edits, sentence, |edit| edit.change.on(end)).iter().any(|edit| edit.role == Role::Wording)
        };
        // The halves of a sentence that was cut in two are no rivals.
        let is_candidate = |end: span::Side, index: usize, partner: Span| {
            let sentence = all[end][index];
            let image = if end == OLD { own.version_of(sentence, None) } else { own.base_of(sentence) };
            is_reworded(end, sentence) && 2 * image.within(partner).len() < sentence.len()
        };
        let edits =
            overlapping(&sides[side.other()].edits, Span::new(whole.start, whole.end + 1), |edit| edit.change.old);
        let mut last = None;
        edits.iter().filter(|edit| edit.role == Role::Wording).all(|edit| {
            let place = edit.change.old;
            if has_lost_its_lead(own, &all, edit, sides[side.other()].texts.new) {
                return false;
            }
            let places = [place.start, own.version_of(place, None).start];
            let pair = [OLD, NEW].map(|end| all[end].partition_point(|sentence| sentence.end <= places[end]));
            if last.replace(pair) == Some(pair) {
                return true;
            }
            let Some((old, new)) = words(OLD, pair[OLD]).zip(words(NEW, pair[NEW])) else { return true };
            // "It costs 40." twice: each is known by the sentence before it.
            let near = |index: usize| (index.saturating_sub(NEAR)..=index + NEAR).filter(move |&other| other != index);
            let is_lead_edited = all[OLD].slice(..pair[OLD]).last().is_some_and(|&lead| is_reworded(OLD, lead));
            if is_lead_edited && near(pair[OLD]).any(|index| words(OLD, index).as_ref() == Some(&old)) {
                return false;
            }
            let least = likeness(&old, &new).max(MIN_RIVAL_LIKENESS);
            let has_rival = |end: span::Side, wanted: &[u64]| {
                near(pair[end]).any(|index| {
                    words(end, index).is_some_and(|words| likeness(&words, wanted) >= least)
                        && is_candidate(end, index, all[end.other()][pair[end.other()]])
                })
            };
            !has_swap(own, all[OLD][pair[OLD]]) && (least == 100 || !(has_rival(OLD, &new) || has_rival(NEW, &old)))
        })
    })
}

/// Whether `edit`, whose new words are in `text`, adds a sentence after one that has left its place in `side`. That matters if
/// the one that left is elsewhere in the block, or if the new one points back at it: "It is capped at 30."
fn has_lost_its_lead(side: &SideDiff, all: &[Vec<Span>; 2], edit: &Edit, text: &str) -> bool {
    let (Change { old: place, new: added }, Texts { old, new, .. }) = (edit.change, side.texts);
    let ended = all[OLD].partition_point(|sentence| trimmed(old, *sentence).end <= place.start);
    let lead = all[OLD].slice(..ended).last().map(|&lead| trimmed(old, lead));
    let Some(lead) = lead.filter(|lead| place.is_empty() && is_blank(&old[Span::new(lead.end, place.start)])) else {
        return false;
    };
    let was = sorted_words(&old[lead]);
    let alike = |span: Span| likeness(&was, &sorted_words(&new[span]));
    let in_place = alike(side.version_of(lead, None));
    let is_elsewhere = |&other: &Span| other.len() <= 2 * lead.len() && alike(other) > in_place.max(MIN_RIVAL_LIKENESS);
    in_place < 100
        && ends_sentence(&text[added])
        && (all[NEW].iter().take(MAX_SENTENCES).any(is_elsewhere)
            || (in_place < MIN_SWAPPED_LIKENESS && points_back(&text[added])))
}

/// Whether words of a sentence took one another's places. What stands beside them in a diff may then have gone along:
/// "200 g flour and 200 g sugar" becomes "200 g sugar and 200 g flour".
fn has_swap(side: &SideDiff, sentence: Span) -> bool {
    let edits = overlapping(&side.edits, sentence, |edit| edit.change.old);
    let mut replacements = Vec::new();
    // References that followed their clauses changed places with nothing.
    let own = edits.iter().filter(|edit| edit.role != Role::Reference);
    for Edit { change, .. } in own.take(if edits.len() > 1 { MAX_SWAPPED } else { 0 }) {
        let words = [sorted_words(&side.texts.old[change.old]), sorted_words(&side.texts.new[change.new])];
        replacements.push_all((!words[OLD].is_empty() && !words[NEW].is_empty()).then_some(words));
    }
    let takes_place = |a: &[Vec<u64>; 2], b: &[Vec<u64>; 2]| {
        likeness(&a[OLD], &b[NEW]) >= MIN_SWAPPED_LIKENESS.max(likeness(&a[OLD], &a[NEW]) + 1)
    };
    // One word that turns up again may be chance. So the word that it replaced must turn up too.
    let all = || replacements.iter();
    all().any(|a| all().any(|b| takes_place(a, b) && all().any(|c| takes_place(b, c))))
}

fn sentences(text: &str, whole: Span) -> Vec<Span> {
    let (mut sentences, mut start) = (Vec::new(), whole.start);
    // Nearly every byte follows a letter and perhaps spaces, where no sentence starts.
    let (bytes, mut may_start, mut at) = (text.as_bytes(), false, whole.start);
    while at < whole.end {
        let byte = bytes[at];
        if may_start && !byte.is_ascii_whitespace() && is_break(text, at) {
            sentences.push(Span::new(std::mem::replace(&mut start, at), at));
        }
        may_start = if byte == b' ' { may_start } else { !matches!(byte, b'a'..=b'z' | b'A'..=b'Z' | b',') };
        at += 1;
    }
    sentences.push(Span::new(start, whole.end));
    sentences
}

/// Where a side split a block after a comma or a stop, words that the other added there, with no such mark of their own,
/// start the second part.
pub(in crate::merge) fn pass_seams(sides: &mut [SideDiff; 2]) {
    for side in SIDES {
        for index in 0..sides[side].edits.len() {
            let (texts, Change { old, new }) = (sides[side].texts, sides[side].edits[index].change);
            let (added, edits) = (trimmed(texts.new, new), &sides[side.other()].edits);
            let next = edits.get(edits.partition_point(|edit| edit.change.old.end < old.start));
            let Some(seam) = next.filter(|edit| edit.role == Role::Split).map(|edit| edit.change.old) else { continue };
            let end = texts.new.len() - after_space(texts.new.slice(added.end..)).len();
            if seam.contains(old)
                && (end > added.end || texts.old.slice(..seam.start).ends_with(is_unspaced))
                && texts.old.slice(..seam.start).ends_with([',', ';', ':', '.', '，', '；', '：', '。'])
                && texts.new[added].ends_with(char::is_alphanumeric)
            {
                let change = Change { old: Span::at(seam.end), new: Span::new(added.start, end) };
                sides[side].edits[index] = Edit { change, first: change, last: change, role: Role::Opening };
            }
        }
    }
}
