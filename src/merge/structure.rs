//! Merging by the documents' structure. It costs two comparisons, so it is tried only where a plain merge conflicts
//! or a passage came or went, or both sides re-wrapped, or a line break would be lost.

use super::by_blocks::{Guide, MASKS};
use super::draft::Renumbering;
use super::edits::{Edit, Side, versions};
use super::region::{OURS, Outcome, Region, THEIRS};
use super::write::Writer;
use super::{moves, renumber, spacing};
use crate::diff::Differ;
use crate::document::{Block, Doc};
use crate::span::Span;
use crate::text::{has_line_end, is_blank, lines};

/// A change of fewer bytes than this on one line is too short to be a move or a new clause.
const MIN_PASSAGE: usize = 20;

/// A merge holds up to six comparisons at once. Texts with more lines than this could have too many blocks for that.
const MAX_LINES: usize = 1_500_000;

pub(super) fn is_worth_trying(sides: &[Side; 2], plain: &[Region]) -> bool {
    let has_passage = |side: &Side| {
        let mut texts =
            side.edits.iter().flat_map(|edit| [&side.texts.old[edit.change.old], &side.texts.new[edit.change.new]]);
        texts.any(|text| text.len() >= MIN_PASSAGE || (has_line_end(text) && !is_blank(text)))
    };
    let both_rewrapped = sides.iter().all(|side| side.edits.iter().any(Edit::is_spacing));
    let loses_break = |side| !spacing::lost_line_breaks(sides, side, plain).is_empty();
    (conflicts(plain) > 0
        || both_rewrapped
        || sides.iter().any(has_passage)
        || loses_break(OURS)
        || loses_break(THEIRS))
        && !versions(sides).iter().any(|text| text.contains(MASKS))
}

fn conflicts(regions: &[Region]) -> usize {
    regions.iter().filter(|region| region.outcome == Outcome::Conflict).count()
}

/// Replaces `regions` if structure does better, and returns the labels to put right in the result.
pub(super) fn improve(differ: &mut Differ, sides: &[Side; 2], regions: &mut Vec<Region>) -> Renumbering {
    let guide = |side: usize| Guide::new(sides[side].texts);
    let fits = versions(sides).iter().all(|text| lines(text).nth(MAX_LINES).is_none());
    let Some(guides) = fits.then(|| Some([guide(OURS)?, guide(THEIRS)?])).flatten() else {
        differ.settle_for_less();
        return Renumbering::default();
    };
    if guides.iter().any(|guide| guide.comparison.approximate) {
        differ.settle_for_less();
    }

    // Fewer conflicts are no proof of a better merge: a flat diff misses a move against a deletion, and takes a split
    // or a join for white space that may yield.
    let misleads = |side: usize| {
        let guide = &guides[side];
        let lost = spacing::lost_line_breaks(sides, side, regions);
        !guide.comparison.moves.is_empty()
            || regroups_unseen(guide, &sides[side])
            || lost.iter().any(|lost| parts_blocks(&guide.base, lost.old) != parts_blocks(&guide.side, lost.new))
    };
    let guided = moves::follow(differ, &guides);
    if conflicts(&guided) <= conflicts(regions) || misleads(OURS) || misleads(THEIRS) {
        *regions = guided;
    }
    renumbering(sides, &guides, regions)
}

/// Whether the side split or joined blocks where a flat diff sees no change, as at a line end that was a wrap before.
fn regroups_unseen(guide: &Guide, flat: &Side) -> bool {
    let is_unseen = |blocks: &[Block], span: fn(&Edit) -> Span| {
        blocks.windows(2).any(|pair| {
            let next = flat.edits.get(flat.edits.partition_point(|edit| span(edit).end < pair[0].span.end));
            next.is_none_or(|edit| span(edit).start > pair[1].body_start)
        })
    };
    guide.comparison.matches.iter().filter(|found| found.is_paired()).any(|found| {
        let [old, new] = guide.blocks(found);
        is_unseen(old, |edit| edit.change.old) || is_unseen(new, |edit| edit.change.new)
    })
}

/// Whether a run of white space reaches outside every block.
fn parts_blocks(doc: &Doc, space: Span) -> bool {
    let next = doc.blocks.get(doc.blocks.partition_point(|block| block.span.end < space.end));
    next.is_none_or(|block| block.span.start > space.start)
}

/// Numbers that clash are settled by numbering the result in sequence. That must come out the same from either
/// side's numbers; if it does not, the first of them stands as one conflict for all.
fn renumbering(sides: &[Side; 2], guides: &[Guide; 2], regions: &mut [Region]) -> Renumbering {
    let from = |side: usize| {
        let writer = Writer::new(sides, regions, side);
        let draft = writer.settled_for(OURS);
        let replacements = renumber::in_sequence(
            &guides[OURS].base,
            guides.each_ref().map(|guide| (&guide.side, &guide.comparison)),
            &draft.text,
        )?;
        let renumbering = Renumbering::new(regions, &draft, replacements);
        Some((renumbering.apply(draft).text, renumbering))
    };
    let is_clash = |region: &Region| region.outcome == Outcome::Clash;
    match from(OURS) {
        Some((text, renumbering))
            if !regions.iter().any(is_clash) || from(THEIRS).is_some_and(|other| other.0 == text) =>
        {
            renumbering
        }
        _ => {
            let is_edit = |region: &Region| matches!(region.outcome, Outcome::Edited(_));
            let tests: [&dyn Fn(&Region) -> bool; 3] = [&is_clash, &|region| region.is_numbering, &is_edit];
            let first = tests.into_iter().find_map(|test| regions.iter().position(test));
            first.into_iter().for_each(|first| regions[first].outcome = Outcome::Conflict);
            Renumbering::default()
        }
    }
}
