//! Where the working text has drifted from the shipped one, and which of that a correction repeats.
//!
//! The correction is aligned with both texts. Agreeing with the working text proves nothing by itself, as the two may
//! share a word by chance: the correction must also depart from the shipped text there.

use super::Drift;
use crate::diff::{Differ, Texts, tidy};
use crate::lists::Gather;
use crate::sort::Order;
use crate::span::{Change, Slice, Span};
use crate::text::{Splitter, hash, mix};
use std::ops::Range;

/// So many words in a row are seldom added, or dropped, by two writers independently.
const TELLING_RUN: usize = 4;
/// A replacement by fewer than one word for so many is in effect a deletion.
const DELETION_RATIO: usize = 4;
/// The words on each side of a seam: enough together to tell one place in a document from the rest.
const SEAM_REACH: usize = 3;

pub(super) fn find(differ: &mut Differ, correction: &str, shipped: &str, working: &str) -> Vec<Drift> {
    let texts = |old, new| Texts { old, new, splitter: Splitter::Word };
    let changes = differ.changes(texts(shipped, working));
    let mut drift: Vec<_> =
        changes.iter().map(|&change| Drift { change, in_correction: correction == working }).gather();
    if drift.is_empty() || correction == working || correction == shipped {
        return drift;
    }
    // Not joined into phrases, which would swallow a drifted word that has an edit on each side.
    let mut align = |texts| tidy::slide(texts, &differ.raw_changes(texts));
    let evidence = Evidence {
        from_shipped: align(texts(shipped, correction)),
        from_working: align(texts(working, correction)),
        correction: WordSpans::new(correction),
        shipped: WordSpans::new(shipped),
        working: WordSpans::new(working),
    };
    for Drift { change, in_correction } in &mut drift {
        *in_correction =
            evidence.leaves_alone(*change) || evidence.repeats_addition(*change) || evidence.repeats_removal(*change);
    }
    evidence.mark_by_seams(&mut drift);
    drift
}

/// The words of a text, without its spaces and punctuation.
struct WordSpans<'a> {
    text: &'a str,
    spans: Vec<Span>,
}

impl<'a> WordSpans<'a> {
    fn new(text: &'a str) -> Self {
        let tokens = Splitter::Word.tokens(text, Span::whole(text));
        Self { text, spans: tokens.filter(|&token| text[token].chars().any(char::is_alphanumeric)).gather() }
    }

    #[inline(never)]
    fn within(&self, span: Span) -> Range<usize> {
        let before = |at| self.spans.partition_point(|word| word.start < at);
        before(span.start)..before(span.end)
    }

    /// A key for the words on both sides of the gap before word `index`.
    #[inline(never)]
    fn seam(&self, index: usize) -> u64 {
        let around = self.spans.slice(index.saturating_sub(SEAM_REACH)..self.spans.len().min(index + SEAM_REACH));
        around.iter().fold(0, |key, &word| mix(key, hash(self.text[word].as_bytes())))
    }
}

struct Evidence<'a> {
    /// Both lead to the correction.
    from_shipped: Vec<Change>,
    from_working: Vec<Change>,
    correction: WordSpans<'a>,
    shipped: WordSpans<'a>,
    working: WordSpans<'a>,
}

impl Evidence<'_> {
    /// The correction reads as the working text does here, and not as the shipped one.
    fn leaves_alone(&self, drift: Change) -> bool {
        let is_wordless = self.shipped.within(drift.old).is_empty() && self.working.within(drift.new).is_empty();
        let disturbs = |edit: &Change| {
            // A word that was reworded beside drifted punctuation does not undo it. Text that came back may.
            let (written, lost) = (&self.correction.text[edit.new], &self.shipped.text[drift.old]);
            let may_restore = !is_wordless || written.starts_with(lost) || written.ends_with(lost);
            edit.old.overlaps(drift.new) || (!lost.is_empty() && may_restore)
        };
        !touching(&self.from_working, drift.new).iter().any(disturbs)
            && !touching(&self.from_shipped, drift.old).is_empty()
    }

    /// Half of the drift's words, or a telling run of them, are in the correction and did not come from the shipped text.
    fn repeats_addition(&self, drift: Change) -> bool {
        let added = &self.working.spans[self.working.within(drift.new)];
        let is_repeated = |word: Span| {
            let last =
                self.from_working.slice(..self.from_working.partition_point(|edit| edit.old.start < word.end)).last();
            let Change { old, new } = last.copied().unwrap_or_default();
            let Some(past) = word.start.checked_sub(old.end) else { return false };
            let next = self.from_shipped.partition_point(|edit| edit.new.end <= new.end + past);
            self.from_shipped.get(next).is_some_and(|edit| edit.new.start <= new.end + past)
        };
        let (count, run) = tally(added, &is_repeated);
        count > 0 && (2 * count >= added.len() || run >= TELLING_RUN)
    }

    /// The drift is a deletion, and the correction lacks half of its words without merely rewording a few.
    fn repeats_removal(&self, drift: Change) -> bool {
        let removed = &self.shipped.spans[self.shipped.within(drift.old)];
        if self.working.within(drift.new).len() * DELETION_RATIO > removed.len() {
            return false;
        }
        let edits = touching(&self.from_shipped, drift.old);
        let (count, run) = tally(removed, &|word| touching(edits, word).iter().any(|edit| edit.old.overlaps(word)));
        let Some((first, last)) = edits.first().zip(edits.last()) else { return false };
        let hull = first.cover(*last);
        let is_shorter = self.correction.within(hull.new).len() < self.shipped.within(hull.old).len();
        count > 0 && 2 * count >= removed.len() && (is_shorter || run >= TELLING_RUN)
    }

    /// Finds drift in passages that were moved, which no alignment follows: the words around one of its ends stand
    /// together once in the working text, never in the shipped one, and somewhere in the correction.
    fn mark_by_seams(&self, drift: &mut [Drift]) {
        let mut seams = Vec::new();
        for (index, drift) in drift.iter().enumerate().filter(|(_, drift)| !drift.in_correction) {
            let Range { start, end } = self.working.within(drift.change.new);
            // A seam of drifted punctuation is new only through some other drift nearby.
            if start < end || !self.shipped.within(drift.change.old).is_empty() {
                seams.push((self.working.seam(start), index));
                seams.push((self.working.seam(end), index));
            }
        }
        if seams.is_empty() {
            return;
        }
        seams.order_by(|seam| seam.0);
        let first_with = |key| seams.partition_point(|seam| seam.0 < key);
        let mut counts = vec![[0_u32; 3]; seams.len()];
        for (side, words) in [&self.shipped, &self.working, &self.correction].into_iter().enumerate() {
            for key in (0..=words.spans.len()).map(|index| words.seam(index)) {
                let at = first_with(key);
                if seams.get(at).is_some_and(|seam| seam.0 == key) {
                    counts[at][side] += 1;
                }
            }
        }
        for &(key, index) in &seams {
            drift[index].in_correction |= matches!(counts[first_with(key)], [0, 1, (1..)]);
        }
    }
}

/// The changes whose old side overlaps `span` or meets it.
#[inline(never)]
fn touching(changes: &[Change], span: Span) -> &[Change] {
    let rest = changes.slice(changes.partition_point(|change| change.old.end < span.start)..);
    rest.slice(..rest.partition_point(|change| change.old.start <= span.end))
}

/// How many words pass the test, and the most in a row.
fn tally(words: &[Span], passes: &dyn Fn(Span) -> bool) -> (usize, usize) {
    let (mut count, mut run, mut longest) = (0, 0, 0);
    for &word in words {
        run = if passes(word) { run + 1 } else { 0 };
        count += run.min(1);
        longest = longest.max(run);
    }
    (count, longest)
}
