//! Which of a version's revisions must wait for the merge of the texts, because they meet earlier reviewers' changes.
//!
//! The version is the old side of the change set here, and the base the new: a deletion is what only the version has.

use super::looks::{Looks, look};
use crate::changes::{Revision, RevisionKind};
use crate::document::{BlockKind, Doc, Mark, MarkKind, TrackedChange, TrackedKind};
use crate::docx::elements::OBJECT;
use crate::docx::nearby::Nearby;
use crate::docx::tracking::is_stub;
use crate::docx::walk::Paragraph;
use crate::docx::write::{History, Pair, are_together};
use crate::lists::{Gather, PushAll};
use crate::sort::Order;
use crate::span::{NEW, OLD, Side, Slice, Span, overlapping};
use crate::text::{hash, mix};

const LOST_FORMAT: &str =
    "A change of formatting is in text that another reviewer moved, and shows only where that stood.";
const SHARED_FORMAT: &str =
    "Another reviewer changed the formatting of the same words. Word tracks the two as one change.";
const LOST_MARK: &str =
    "A picture, a note, a link or emphasis is in words that another reviewer changed too, and may be missing.";

/// What the earlier reviewers did.
pub(super) struct Earlier<'a> {
    /// In the file so far.
    pub changes: Vec<&'a TrackedChange>,
    /// The [`key`] of each of their revisions, in order. The same revision by two is written once.
    pub keys: &'a mut Vec<u64>,
}

/// Two reviewers' revisions have one key if they give the same part of the base the same words and marks. A move's key
/// leaves out where it goes, which the merge of the texts settles.
fn key(revision: &Revision, version: &Doc, looks: &Looks) -> u64 {
    let place = [revision.kind as usize, revision.new.start, revision.new.end].map(|number| number as u64);
    place.into_iter().fold(mix(hash(body(version, revision.old).as_bytes()), looks.key(revision.old)), mix)
}

/// For each revision, whether it is withheld, as those that `have_lost` a conflict are. Warns of what that may cost,
/// and adds the others' keys to the earlier ones.
pub(super) fn withheld(
    pair: &Pair,
    earlier: Earlier,
    have_lost: &[bool],
    is_clashing: &dyn Fn(usize) -> bool,
    warnings: &mut Vec<String>,
) -> Vec<bool> {
    let (docs, revisions, mut withheld) = (pair.docs(), &pair.changes.revisions, have_lost.to_vec());
    let is_in_note = |own: &&TrackedChange| {
        let around = Span::new(own.span.start.saturating_sub(1), own.span.end + 1);
        overlapping(&docs[NEW].blocks, around, |own| own.span).iter().any(|block| block.kind == BlockKind::Note)
    };
    let looks = docs.map(Looks::of);
    let has_changed_note = earlier.changes.iter().any(is_in_note);
    // Two who type in one blank paragraph would write one paragraph.
    let is_blank = |own: &&Paragraph| own.is_blank() && own.element.elements().any(is_stub);
    let is_typed_at = |&at: &usize| {
        earlier
            .changes
            .iter()
            .any(|own| own.kind == TrackedKind::Insertion && are_together(&docs[NEW].text, own.span, Span::at(at)))
    };
    let blanks = pair.walked[NEW].stories.body.paragraphs().into_iter().filter(is_blank);
    let filled = blanks.filter_map(|own| own.text_start.get()).filter(is_typed_at).gather();
    // A short paragraph that moved is a deletion and an insertion with the same words.
    let bodies = |kind, side: Side| {
        let all = revisions.iter().enumerate().filter(|own| own.1.kind == kind);
        all.map(|(at, own)| (at, body(docs[side], History::span(own, side)))).gather()
    };
    let (mut came, went) = (bodies(RevisionKind::Deletion, OLD), bodies(RevisionKind::Insertion, NEW));
    let twin = |&(at, words): &(usize, &str)| Some((at, came.remove(came.iter().position(|own| own.1 == words)?).0));
    let mut tied = went.iter().filter_map(twin).gather();
    let known = earlier.keys.len();
    let changes = Nearby::new(earlier.changes.iter().map(|own| own.span).zip(0..).gather());
    for (at, revision) in revisions.iter().enumerate() {
        // Word moves a note by writing it afresh, which would leave another's edit to it behind.
        let is_move = || revision.kind == RevisionKind::Move || tied.iter().any(|own| own.0 == at);
        let moves_note = has_changed_note && is_move() && docs[NEW].text[revision.new].contains(OBJECT);
        let is_beside = |&start: &usize| are_together(&docs[NEW].text, Span::at(start), revision.new);
        let fills_blank = revision.kind == RevisionKind::Deletion && filled.iter().any(is_beside);
        let key = key(revision, docs[OLD], &looks[OLD]);
        let is_repeat = earlier.keys.slice(..known).binary_search(&key).is_ok();
        earlier.keys.push_all((!have_lost[at]).then_some(key));
        let near = changes.together(&docs[NEW].text, revision.new).into_iter().map(|at| earlier.changes[at]).gather();
        let is_met = !withheld[at]
            && !is_repeat
            && (meets(revision, docs[OLD], &near, is_clashing(at), warnings) || fills_blank);
        warnings.push_all((is_met && adds_mark(revision, docs, &looks)).then(|| LOST_MARK.into()));
        withheld[at] |= is_repeat || is_met || moves_note;
    }
    earlier.keys.order_by(|&key| key);
    // The two halves of such a move wait together, and so do a move and the edits in it.
    tied.push_all(pair.owners.nested());
    while let Some(&(one, other)) = tied.iter().find(|own| withheld[own.0] != withheld[own.1]) {
        (withheld[one], withheld[other]) = (true, true);
    }
    withheld
}

/// Without its label, if it is a whole block.
fn body(doc: &Doc, span: Span) -> &str {
    let block = overlapping(&doc.blocks, span, |block| block.span).first().filter(|block| block.span == span);
    &doc.text[block.map_or(span, |block| block.body())]
}

/// Whether a revision must wait because of the `earlier` changes at its place. Formatting never waits, but may warn.
fn meets(
    revision: &Revision,
    version: &Doc,
    earlier: &[&TrackedChange],
    is_clashing: bool,
    warnings: &mut Vec<String>,
) -> bool {
    let mut met = earlier.iter();
    match revision.kind {
        RevisionKind::Spacing => false,
        RevisionKind::Restyling => {
            let other = met.find(|own| {
                matches!(own.kind, TrackedKind::Format | TrackedKind::MoveFrom) && own.span.overlaps(revision.new)
            });
            warnings.push_all(
                other.map(|own| if own.kind == TrackedKind::Format { SHARED_FORMAT } else { LOST_FORMAT }.into()),
            );
            false
        }
        // A block that only the version has waits only if another added it too. An automatic label is in no tracked change.
        RevisionKind::Deletion => {
            let body = body(version, revision.old);
            met.any(|own| own.kind == TrackedKind::Insertion && own.text.replace("\n\n", "\t").contains(body))
        }
        _ => is_clashing || met.any(|own| own.kind != TrackedKind::Format),
    }
}

/// Whether it brings a picture, a note, a link or emphasis. With the same words, an edit is to one of those.
fn adds_mark(revision: &Revision, [version, base]: [&Doc; 2], looks: &[Looks; 2]) -> bool {
    // New words take the look of the first that they replace, or else of those before them in their paragraph or cell.
    let Span { start, end } = revision.new;
    let follows_words = start == end && start > 0 && !matches!(base.text.as_bytes()[start - 1], b'\t' | b'\n');
    let model = start - usize::from(follows_words);
    // What moves takes all its marks along.
    let mut there = looks[NEW].on(Span::new(model, if revision.kind == RevisionKind::Move { end } else { model + 1 }));
    let mut wanted = looks[OLD].on(revision.old).into_iter().filter(|mark| mark.kind != MarkKind::Formatting);
    let is_new =
        |mark: &Mark| there.iter().position(|own| look(own) == look(mark)).map(|at| there.remove(at)).is_none();
    let is_same = version.text[revision.old] == base.text[revision.new] && revision.kind == RevisionKind::Edit;
    is_same || wanted.any(is_new)
}
