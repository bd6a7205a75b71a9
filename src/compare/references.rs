//! Following cross-references through a revision. A false alarm costs more than a miss, so doubt means silence.

mod mentions;

use super::model::{Comparison, Match, MatchKind, Move, Reference, ReferenceStatus};
use crate::document::Doc;
use crate::document::references::{Citation, Outline, Resolution};
use crate::lists::{Gather, PushAll};
use crate::sort::Order;
use crate::span::{NEW, OLD, SIDES, Side, Slice, per_side};
use crate::text::{is_blank, mix};
use mentions::{Key, Mention, mentions, pair_by};
use rustc_hash::FxHashMap;
use std::ops::Range;

/// How many of a section's blocks are asked where their heading went.
const WITNESSES: usize = 32;

/// The references that the revision affected. If it disturbed any label, also what [`cited`] would give.
pub(super) fn follow(old: &Doc, new: &Doc, matches: &[Match], moves: &[Move]) -> (Vec<Reference>, Option<Citations>) {
    if old.blocks.iter().all(|block| block.label.is_none()) {
        return (Vec::new(), None);
    }
    follow_labels(old, new, matches, moves)
}

#[inline(never)]
fn follow_labels(old: &Doc, new: &Doc, matches: &[Match], moves: &[Move]) -> (Vec<Reference>, Option<Citations>) {
    // While every label stands where it stood, only a reference that was itself edited or moved can be affected.
    let disturbed = matches.iter().any(|found| found.disturbs_labels(old, new));
    let is_suspect = |found: &Match| disturbed || found.moved || found.kind != MatchKind::Unchanged;
    let [before, after] = mentions([old, new], matches, moves, &is_suspect);
    if before.is_empty() && (after.is_empty() || !disturbed) {
        return (Vec::new(), disturbed.then(Vec::new));
    }
    let revision = Revision::new(old, new, matches);
    let mut pairs = revision.pair(&before, &after);
    pairs.order_by(|(_, is)| is.citation.span);
    // "Sections 1 to 3" may still be right when sections change places inside it, or another takes the place of an end.
    let is_replaced = |was: &Mention, is: &Mention| {
        revision.heir(was).is_none() && revision.new_outline.resolve(&is.citation, is.block) != Resolution::Missing
    };
    // Nor is "1 to 3.9" its correction, if the last of them became a part of the third.
    let level = |was: &Mention| Some(old.block(revision.old_outline.resolve(&was.citation, was.block).block()?).level);
    let are_level = |from, to| level(from) == level(to);
    let is_doubtful_range = |first: usize| match pairs.get(first..first + 2) {
        Some([(from, start), (to, end)]) if end.citation.ends_range && start.citation.phrase == end.citation.phrase => {
            is_replaced(from, start)
                || is_replaced(to, end)
                || revision.heir(from).zip(revision.heir(to)).is_some_and(|(first, last)| {
                    first > last || (are_level(from, to) && new.block(first).level != new.block(last).level)
                })
        }
        _ => false,
    };
    let judged =
        (0..pairs.len()).filter(|&index| !is_doubtful_range(index) && !is_doubtful_range(index.saturating_sub(1)));
    let references = judged.filter_map(|index| revision.judge(pairs[index].0, pairs[index].1)).gather();
    (references, disturbed.then(|| revision.citations([&before, &after], &pairs)))
}

impl Match {
    pub(crate) fn disturbs_labels(&self, old: &Doc, new: &Doc) -> bool {
        let is_kept = matches!(self.kind, MatchKind::Unchanged | MatchKind::Edited) && !self.moved && !self.restyled;
        let mut blocks = old.blocks.slice(self.old.clone()).iter().chain(new.blocks.slice(self.new.clone()));
        self.renumbered || (!is_kept && blocks.any(|block| block.label.is_some()))
    }
}

/// One version's wording of a reference.
pub(crate) struct Cited {
    pub citation: Citation,
    pub target: Resolution,
}

/// Every reference of either document, with its version in the other if it has one.
pub(crate) type Citations = Vec<[Option<Cited>; 2]>;

pub(crate) fn cited(old: &Doc, new: &Doc, comparison: &Comparison) -> Citations {
    let [before, after] = mentions([old, new], &comparison.matches, &comparison.moves, &|_| true);
    let revision = Revision::new(old, new, &comparison.matches);
    revision.citations([&before, &after], &revision.pair(&before, &after))
}

/// What became of a labelled block.
enum Fate {
    /// Any of these new blocks may stand for it, and the first does best.
    Kept(Range<usize>),
    Gone,
    Unclear,
}

struct Revision<'a> {
    old: &'a Doc,
    new: &'a Doc,
    old_outline: Outline<'a>,
    new_outline: Outline<'a>,
    matches: &'a [Match],
    match_of_old: Vec<usize>,
    /// For each inserted block, the place that it is at. A place is a stretch between two labels that stayed.
    inserted_at: Vec<Option<usize>>,
    place_of_match: Vec<usize>,
    /// Inserted blocks by their place, their level and the last number of their label.
    rewrites: FxHashMap<u64, usize>,
}

fn rewrite_key(place: usize, level: usize, ordinal: u64) -> u64 {
    mix(mix(mix(1, place as u64), level as u64), ordinal)
}

impl<'a> Revision<'a> {
    fn new(old: &'a Doc, new: &'a Doc, matches: &'a [Match]) -> Self {
        let new_outline = Outline::new(new);
        let (mut match_of_old, mut inserted_at) = (vec![0; old.blocks.len()], vec![None; new.blocks.len()]);
        let (mut place_of_match, mut rewrites, mut place) = (Vec::new(), FxHashMap::default(), 0);
        for (index, found) in matches.iter().enumerate() {
            match_of_old[found.old.clone()].fill(index);
            let block = found.new.start;
            if found.old.is_empty() {
                inserted_at[block] = Some(place);
                if let Some(ordinal) = new_outline.ordinal(block) {
                    rewrites.entry(rewrite_key(place, new.block(block).level, ordinal)).or_insert(block);
                }
            } else if !found.new.is_empty() && !found.moved && new.block(block).label.is_some() {
                place += 1;
            }
            place_of_match.push(place);
        }
        let old_outline = Outline::new(old);
        Self { old, new, old_outline, new_outline, matches, match_of_old, inserted_at, place_of_match, rewrites }
    }

    /// Finds each old mention's new version, by the surest sign first.
    fn pair<'m>(&self, before: &'m [Mention], after: &'m [Mention]) -> Vec<(&'m Mention, &'m Mention)> {
        let untouched: Key = &|mention| mention.edit.is_none().then(|| mention.citation.key());
        let list: Key = &|mention| mention.in_list;
        // Ahead of equal numbers: when "3 and 4" becomes "4 and 5", the two 4s have nothing to do with each other.
        let heir: Key = &|was| Some(self.heir(was)? as u64);
        let target: Key = &|is| Some(self.new_outline.resolve(&is.citation, is.block).block()? as u64);
        let number: Key = &|mention| Some(mention.citation.key());
        let edit: Key = &|mention| Some(mention.own_edit? as u64);
        pair_by(before, after, &[(untouched, untouched), (list, list), (heir, target), (number, number), (edit, edit)])
    }

    fn citations(&self, mentions: [&[Mention]; 2], pairs: &[(&Mention, &Mention)]) -> Citations {
        let cited = |side: Side, mention: &Mention| {
            let target = [&self.old_outline, &self.new_outline][side].resolve(&mention.citation, mention.block);
            Some(Cited { citation: mention.citation.clone(), target })
        };
        let mut all: Citations = pairs.iter().map(|(was, is)| [cited(OLD, was), cited(NEW, is)]).gather();
        for side in SIDES {
            let mut paired: Vec<_> = pairs.iter().map(|&(was, is)| [was, is][side].citation.span).gather();
            paired.order_by(|&span| span);
            let alone = mentions[side].iter().filter(|mention| paired.binary_search(&mention.citation.span).is_err());
            all.push_all(alone.map(|mention| per_side(|own| if own == side { cited(side, mention) } else { None })));
        }
        all
    }

    /// The match that an old block is in, and the place that that is at.
    fn match_of(&self, old: usize) -> (&'a Match, usize) {
        let index = self.match_of_old[old];
        (&self.matches[index], self.place_of_match[index])
    }

    /// The new block that stands for an old mention's target.
    fn heir(&self, was: &Mention) -> Option<usize> {
        match self.fate(self.old_outline.resolve(&was.citation, was.block).block()?) {
            Fate::Kept(blocks) => Some(blocks.start),
            _ => None,
        }
    }

    fn fate(&self, target: usize) -> Fate {
        let ((found, place), block) = (self.match_of(target), self.old.block(target));
        let only = |block: usize| Fate::Kept(block..block + 1);
        // A bare "§ 5" has no words to be matched by, and a new title leaves a section what it was.
        let is_bare = is_blank(&self.old.text[block.body()]);
        let content = (is_bare || found.new.is_empty()).then(|| self.surviving_content(target)).flatten();
        let heading = content.and_then(|content| {
            self.new_outline.enclosing(content).find(|&heading| self.new.block(heading).level == block.level)
        });
        if let Some(heading) = heading.filter(|&heading| is_bare || self.inserted_at[heading].is_some()) {
            return only(heading);
        }
        if !found.new.is_empty() {
            let labelled = found.new.clone().find(|&block| self.new.block(block).label.is_some());
            return labelled
                .filter(|_| !is_bare || !found.renumbered)
                .map_or(Fate::Unclear, |first| Fate::Kept(first..found.new.end));
        }
        let key = self.old_outline.ordinal(target).map(|ordinal| rewrite_key(place, block.level, ordinal));
        match key.and_then(|key| self.rewrites.get(&key)) {
            // A heading that went while its text stayed lives on only in one that stands over that text.
            Some(&rewrite)
                if content.is_none_or(|kept| self.new_outline.enclosing(kept).any(|outer| outer == rewrite)) =>
            {
                only(rewrite)
            }
            _ if content.is_some() => Fate::Unclear,
            _ => Fate::Gone,
        }
    }

    /// Where the blocks under `target` now start. One that moved speaks for them only if most of them were kept.
    fn surviving_content(&self, target: usize) -> Option<usize> {
        let under = |block: &usize| {
            self.old_outline.enclosing(*block).any(|outer| outer == target)
                && self.old.block(*block).level > self.old.block(target).level
        };
        let blocks = (target + 1..self.old.blocks.len()).take(WITNESSES).take_while(under);
        let worded = blocks.filter(|&block| !is_blank(&self.old.text[self.old.block(block).body()]));
        let mut kept = worded.map(|block| self.match_of(block).0).gather();
        let count = kept.len();
        kept.retain(|found| !found.new.is_empty());
        let witness = kept.iter().find(|found| !found.moved).or(kept.first().filter(|_| 2 * kept.len() > count));
        witness.map(|found| found.new.start)
    }

    fn judge(&self, was: &Mention, is: &Mention) -> Option<Reference> {
        let Resolution::Block { block: target, parts } = self.old_outline.resolve(&was.citation, was.block) else {
            return None;
        };
        let reading = self.new_outline.resolve(&is.citation, is.block);
        let written = &self.new.text[is.citation.span];
        let is_edited = was.citation.key() != is.citation.key();
        let report = |status, should_be| Some(Reference { span: is.citation.span, status, should_be });
        let (found, place) = self.match_of(target);
        let is_deleted = found.new.is_empty();
        if !is_edited && is_deleted && reading.block().is_some_and(|block| self.inserted_at[block] == Some(place)) {
            return None;
        }
        let fate = self.fate(target);
        // A wrong number may have named some block by chance, and be right now.
        if let Some(block) =
            reading.block().filter(|block| !matches!(&fate, Fate::Kept(heirs) if heirs.contains(block)))
        {
            let is_itself =
                is.citation.says_this(&self.new.text) && self.new_outline.enclosing(is.block).any(|own| own == block);
            let was_meant = was.citation.describes(&self.old.text, self.old.block(target));
            if is_itself || (!was_meant && is.citation.describes(&self.new.text, self.new.block(block))) {
                return None;
            }
        }
        let heirs = match fate {
            Fate::Kept(heirs) => heirs,
            Fate::Unclear => return None,
            Fate::Gone => {
                return match reading {
                    Resolution::Block { .. } if is_edited => report(ReferenceStatus::Retargeted, None),
                    Resolution::Ambiguous if is_edited => None,
                    _ => report(ReferenceStatus::Dangling, None),
                };
            }
        };
        let names_heir = |reading: Resolution| reading.block().is_some_and(|block| heirs.contains(&block));
        let needed_update = !names_heir(self.new_outline.resolve(&was.citation, is.block));
        if names_heir(reading) {
            return report(ReferenceStatus::Followed, Some(written.to_owned())).filter(|_| is_edited && needed_update);
        }
        let parts = is.citation.parts_after(&was.citation, parts);
        let should_be = self.new_outline.name(heirs.start, &is.citation, parts, is.block);
        match reading {
            _ if should_be.as_deref() == Some(written) => None,
            _ if !is_edited => report(ReferenceStatus::Stale, Some(should_be?)),
            Resolution::Block { .. } => report(ReferenceStatus::Retargeted, should_be),
            Resolution::Missing if needed_update => report(ReferenceStatus::Stale, Some(should_be?)),
            Resolution::Missing => report(ReferenceStatus::Dangling, should_be),
            Resolution::Ambiguous => None,
        }
    }
}
