//! Which of a version's revisions must wait for the merge of the texts, because they meet earlier reviewers' changes.
//!
//! The version is the old side of the change set here, and the base the new: a deletion is what only the version has.

use crate::changes::{Revision, RevisionKind};
use crate::document::{BlockKind, Doc, TrackedChange, TrackedKind};
use crate::docx::elements::OBJECT;
use crate::docx::tracking::is_stub;
use crate::docx::walk::Paragraph;
use crate::docx::write::{Pair, are_together};
use crate::lists::{Gather, PushAll};
use crate::span::{NEW, OLD, Span, overlapping};

const LOST_FORMAT: &str =
    "A change of formatting is in text that another reviewer moved, and shows only where that stood.";
const SHARED_FORMAT: &str =
    "Another reviewer changed the formatting of the same words. Word tracks the two as one change.";
const LOST_OBJECT: &str =
    "A picture, a note or a link is in words that another reviewer changed too, and may be missing.";

/// `withheld` has those that are known already. `is_clashing` tells of each revision whether it is in a conflict.
pub(super) fn add(
    withheld: &mut [bool],
    pair: &Pair,
    earlier: &[&TrackedChange],
    is_clashing: &dyn Fn(usize) -> bool,
    warnings: &mut Vec<String>,
) {
    let (docs, revisions) = (pair.docs(), &pair.changes.revisions);
    let is_in_note = |own: &&TrackedChange| {
        let near =
            overlapping(&docs[NEW].blocks, Span::new(own.span.start.saturating_sub(1), own.span.end + 1), |own| {
                own.span
            });
        near.iter().any(|block| block.kind == BlockKind::Note)
    };
    let has_changed_note = earlier.iter().any(is_in_note);
    // Two who type in one blank paragraph would write one paragraph.
    let is_filled = |own: &&Paragraph| own.is_blank() && own.element.elements().any(is_stub);
    let paragraphs = pair.walked[NEW].stories.body.paragraphs();
    let filled = paragraphs.into_iter().filter(is_filled).filter_map(|own| own.text_start.get()).gather();
    // A short paragraph that moved is a deletion and an insertion with the same words.
    let bodies = |kind, side: usize| {
        let all = revisions.iter().enumerate().filter(|own| own.1.kind == kind);
        all.map(|(at, own)| (at, body(docs[side], if side == OLD { own.old } else { own.new }))).gather()
    };
    let (mut came, went) = (bodies(RevisionKind::Deletion, OLD), bodies(RevisionKind::Insertion, NEW));
    let twin = |&(at, words): &(usize, &str)| Some((at, came.remove(came.iter().position(|own| own.1 == words)?).0));
    let mut tied = went.iter().filter_map(twin).gather();
    for (at, revision) in revisions.iter().enumerate() {
        // Word moves a note by writing it afresh, which would leave another's edit to it behind.
        let is_move = revision.kind == RevisionKind::Move || tied.iter().any(|own| own.0 == at);
        let moves_note = has_changed_note && is_move && docs[NEW].text[revision.new].contains(OBJECT);
        let is_beside = |&start: &usize| are_together(&docs[NEW].text, Span::at(start), revision.new);
        let fills_blank = revision.kind == RevisionKind::Deletion && filled.iter().any(is_beside);
        if !withheld[at] {
            let is_met = meets_earlier(revision, docs, earlier, is_clashing(at), warnings) || fills_blank;
            warnings.push_all((is_met && adds_object(revision, docs)).then(|| LOST_OBJECT.into()));
            withheld[at] = is_met || moves_note;
        }
    }
    tied.push_all(pair.owners.nested());
    while let Some(&(one, other)) = tied.iter().find(|own| withheld[own.0] != withheld[own.1]) {
        (withheld[one], withheld[other]) = (true, true);
    }
}

/// Without its label, if it is a whole block.
fn body(doc: &Doc, span: Span) -> &str {
    let block = overlapping(&doc.blocks, span, |block| block.span).first().filter(|block| block.span == span);
    &doc.text[block.map_or(span, |block| block.body())]
}

fn meets_earlier(
    revision: &Revision,
    [version, base]: [&Doc; 2],
    earlier: &[&TrackedChange],
    is_clashing: bool,
    warnings: &mut Vec<String>,
) -> bool {
    let mut met = earlier.iter().filter(|own| are_together(&base.text, own.span, revision.new));
    match revision.kind {
        RevisionKind::Spacing => false,
        RevisionKind::Restyling => {
            let other = met.find(|own| own.kind != TrackedKind::Deletion && own.span.overlaps(revision.new));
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

/// With the same words, an edit is to a picture or to where a link leads.
fn adds_object(revision: &Revision, [version, base]: [&Doc; 2]) -> bool {
    let (words, was) = (&version.text[revision.old], &base.text[revision.new]);
    words.matches(OBJECT).count() > was.matches(OBJECT).count() || (words == was && revision.kind == RevisionKind::Edit)
}
