//! The last resort: blocks that face each other with too few words in common are paired by the other signs that a reader
//! goes by.

use super::excerpts::{Excerpts, Sort};
use super::flat::Flat;
use super::links::{Link, Links, single};
use super::pairs::MIN_SIMILARITY;
use super::{NEW, OLD, gaps, openings};
use crate::document::BlockKind;
use crate::span::{SIDES, Side, on_both, per_side};

/// In bytes: about six words, where changing two or three leaves too little in common.
const SHORT_BLOCK: usize = 40;

/// Fewer words open many clauses alike: "The Supplier shall not".
const MIN_OPENING: usize = 6;

/// In words, the commonest aside.
const MIN_UNTRANSLATED: usize = 5;

/// A lead-in that another block this near has too, as `Note:` may, is no better than a label.
const NEAR: usize = 16;

/// What each sign is worth, in points of similarity. A pair needs [`MIN_SIMILARITY`] in all.
mod worth {
    /// Both have the same lead-in, and their neighbours do not.
    pub(super) const LEAD_IN: usize = super::MIN_SIMILARITY;
    /// Both are short, and nothing else changed there: the heading "Fee" becomes "Charges".
    pub(super) const LONE_AND_SHORT: usize = super::MIN_SIMILARITY;
    /// A translation keeps its names. Only a merge goes by this, and it checks each edit that it carries over.
    pub(super) const TRANSLATED: usize = super::MIN_SIMILARITY;
    /// One was only extended or cut down, where it stands.
    pub(super) const CONTAINED: usize = 30;
    pub(super) const OPENING: usize = 24;
    /// Each side has as many blocks there, and these have the same place among them.
    pub(super) const IN_STEP: usize = 16;
    /// One is short, and the other is not much longer.
    pub(super) const BRIEF: usize = 10;
    pub(super) const LABEL: usize = 6;
}

/// A `doubtful` link says that its blocks may be elsewhere, so those are left alone.
#[inline(never)]
pub(super) fn pair(flats: &[Flat; 2], blocks: &mut Excerpts, links: &mut Links, doubtful: &[Link]) {
    let mut is_in_doubt = per_side(|side| vec![false; links.all(side).len()]);
    for link in doubtful.iter().filter(|link| on_both(|side| links.is_free(side, link.spans[side].start))) {
        if blocks.overlap(link.spans).similarity() >= super::moves::CLOSE {
            SIDES.iter().for_each(|&side| is_in_doubt[side][link.spans[side].start] = true);
        }
    }
    for [old, new] in links.gaps() {
        let mut points = |i: usize, j: usize| {
            let rivals = (old.len() == new.len() && i == j).then_some(old.len() - 1);
            let pair = [old[i], new[j]];
            points(flats, blocks, pair, rivals)
                .filter(|&points| points >= MIN_SIMILARITY && on_both(|side| !is_in_doubt[side][pair[side]]))
        };
        for (old, new) in gaps::best_pairs(&old, &new, &[], &mut points) {
            links.add(single(old, new), false);
        }
    }
}

/// `others` is how many more blocks each side has in the gap, if these two are in step.
fn points(flats: &[Flat; 2], blocks: &mut Excerpts, pair: [usize; 2], others: Option<usize>) -> Option<usize> {
    let spans = single(pair[OLD], pair[NEW]);
    let [old, new] = blocks.firsts(spans);
    if old.sort != new.sort || old.term.zip(new.term).is_some_and(|(old, new)| old != new) {
        return None;
    }
    let (is_wording, has_label) =
        (matches!(old.sort, Sort::Prose | Sort::Heading), old.name.is_some() && old.name == new.name);
    // Lead-ins are equal only if their first words are.
    let may_lead = blocks.common_opening(spans) > 0;
    let leads = per_side(|side| if may_lead { openings::lead_in(&flats[side], pair[side]) } else { "" });
    let has_lead_in = old.sort != Sort::Code && leads[OLD].contains(char::is_alphabetic) && leads[OLD] == leads[NEW];
    let is_own = |side: Side| {
        let near = pair[side].saturating_sub(NEAR)..flats[side].bodies.len().min(pair[side] + NEAR);
        near.into_iter().all(|block| {
            block == pair[side]
                || openings::lead_in(&flats[side], block) != leads[side]
                || blocks.get(side, block).sort != old.sort
        })
    };
    let has_own_lead_in = has_lead_in && is_own(OLD) && is_own(NEW);
    let [old_len, new_len] = per_side(|side| flats[side].body(pair[side]).len());
    let (shorter, longer) = (old_len.min(new_len), old_len.max(new_len));
    let overlap = blocks.telling_overlap(spans);
    let signs = [
        (worth::LEAD_IN, has_own_lead_in),
        (worth::LONE_AND_SHORT, is_wording && others == Some(0) && shorter > 0 && longer <= SHORT_BLOCK),
        (worth::TRANSLATED, blocks.is_for_merge && others.is_some() && overlap.common >= MIN_UNTRANSLATED),
        (worth::CONTAINED, others.is_some() && overlap.containment() >= gaps::MIN_CONTAINMENT),
        (worth::OPENING, blocks.common_opening(spans) >= MIN_OPENING),
        (worth::IN_STEP, others.is_some()),
        (
            worth::BRIEF,
            is_wording && shorter <= SHORT_BLOCK && longer <= 2 * SHORT_BLOCK && (has_label || others.is_some()),
        ),
        (worth::LABEL, has_label || has_lead_in),
    ];
    Some(signs.iter().fold(overlap.similarity(), |sum, &(worth, holds)| sum + worth * usize::from(holds)))
}

/// In an editor or on a print, takes the blocks left between two links in order. An empty paragraph pairs with whatever
/// faces it. If both sides have as many left, so does a block without words, and so do two short blocks, or two rows of
/// different widths.
#[inline(never)]
pub(super) fn pair_short(flats: &[Flat; 2], links: &mut Links) {
    for [old, new] in links.gaps() {
        let are_as_many = old.len() == new.len();
        for (old, new) in old.into_iter().zip(new) {
            let (was, is) = (flats[OLD].doc.block(old), flats[NEW].doc.block(new));
            let differs_in = |kind| (was.kind == kind) != (is.kind == kind);
            let has_markup = was.kind == BlockKind::Markup || is.kind == BlockKind::Markup;
            if has_markup || differs_in(BlockKind::Row) || differs_in(BlockKind::Running) {
                continue;
            }
            let (old_len, new_len) = (flats[OLD].body(old).len(), flats[NEW].body(new).len());
            let are_short = old_len.min(new_len) == 0 || old_len.max(new_len) <= SHORT_BLOCK;
            let has_empty = was.span.is_empty() || is.span.is_empty();
            // The column that went may have held most of a row's words. Put back whole, that row would be too wide.
            if has_empty || (are_as_many && (are_short || was.cells.len() != is.cells.len())) {
                links.add(single(old, new), false);
            }
        }
    }
}
