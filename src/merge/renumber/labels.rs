//! The label that each merged block should have.

use super::{Replacements, Side};
use crate::compare::{Comparison, MatchKind};
use crate::document::Doc;
use crate::document::renumber::{Item, Items, Numbering, Prefix, Step, split};

/// One merged block as the base and the sides have it.
#[derive(Clone, Copy)]
struct Versions<'a> {
    base: Option<&'a Item<'a>>,
    sides: [Option<&'a Item<'a>>; 2],
}

impl<'a> Versions<'a> {
    fn sides(self) -> impl Iterator<Item = &'a Item<'a>> {
        self.sides.into_iter().flatten()
    }

    /// The side whose word counts on a matter. None if each changed it in its own way.
    fn decider(self, agree: fn(&Item, &Item) -> bool) -> Option<&'a Item<'a>> {
        let [Some(ours), Some(theirs)] = self.sides else { return self.sides().next() };
        let kept = |side| self.base.is_some_and(|base| agree(base, side));
        if agree(ours, theirs) || kept(theirs) { Some(ours) } else { kept(ours).then_some(theirs) }
    }

    /// The label to write the new numbers into.
    fn styled(self) -> Option<&'a Item<'a>> {
        self.decider(|a, b| a.label.style() == b.label.style())
    }
}

/// For each new block of a comparison, the old one whose label it took over.
fn origins(comparison: &Comparison, new: &Doc) -> Vec<Option<usize>> {
    let mut origins = vec![None; new.blocks.len()];
    for found in comparison.matches.iter().filter(|found| found.is_paired()) {
        origins[found.new.start] = Some(found.old.start);
    }
    origins
}

/// Whether a label that is out of sequence was read as part of the block above it.
fn swallows_label(side: &Doc, onward: &Comparison, other: &Comparison) -> bool {
    let joined = onward.matches.iter().filter(|found| found.kind == MatchKind::Joined);
    let mut absorbed = joined.flat_map(|found| &side.blocks[found.old.start + 1..found.old.end]);
    other.summary.joined == 0 && absorbed.any(|block| block.label.is_some())
}

fn labels(doc: &Doc) -> impl Iterator<Item = &String> {
    doc.blocks.iter().filter_map(|block| block.label.as_ref())
}

pub(super) fn corrections(
    base: &Doc,
    sides: [Side; 2],
    merged: &Doc,
    onward: &[Comparison; 2],
) -> Option<Replacements> {
    if [0, 1].into_iter().any(|side| swallows_label(sides[side].0, &onward[side], sides[1 - side].1)) {
        return None;
    }
    // A sequence that a side wrote itself needs no putting right, however odd it is.
    if sides.iter().any(|(side, _)| labels(side).eq(labels(merged))) {
        return Some(Vec::new());
    }
    let [base_items, side_items @ ..] = [base, sides[0].0, sides[1].0].map(|doc| Items::read(doc, &|_| None));
    let in_base = sides.map(|(side, comparison)| origins(comparison, side));
    let in_side = onward.each_ref().map(|comparison| origins(comparison, merged));
    let versions = |block: usize| Versions {
        base: [0, 1].into_iter().find_map(|side| base_items.get(in_base[side][in_side[side][block]?])),
        sides: [0, 1].map(|side| side_items[side].get(in_side[side][block])),
    };
    // Out of sequence, the letter (i) passes for a numeral, and for the start of a list of its own.
    let items = Items::read(merged, &|block| {
        let written = Numbering::of(merged, &merged.blocks[block], None)?;
        let item = versions(block).styled().filter(|_| written.is_ambiguous)?;
        // The sides may have the list at different depths. Where one agrees with the draft, that is its depth.
        let level = merged.blocks[block].level;
        let is_borne_out = versions(block).sides().any(|side| side.level == level);
        Some((if is_borne_out { level } else { item.level }, item.label.clone()))
    });
    let mut runs_on = vec![false; merged.blocks.len()];
    for (block, item) in items.0.iter().enumerate().rev() {
        runs_on[block] |= versions(block).sides().any(|side| side.runs_on);
        if let Some(sibling) = item.as_ref().and_then(|item| item.sibling) {
            runs_on[sibling] = runs_on[block];
        }
    }

    let mut numbers = vec![Vec::new(); merged.blocks.len()];
    let mut replacements = Vec::new();
    for (block, item) in items.0.iter().enumerate() {
        let own = versions(block);
        let Some(item) = item else {
            let is_unlabelled = |side: usize| in_side[side][block].is_some() && own.sides[side].is_none();
            // A label that no side took away is no longer read as one.
            if own.sides().next().is_some() && !is_unlabelled(0) && !is_unlabelled(1) {
                return None;
            }
            continue;
        };
        let written = Numbering::of(merged, &merged.blocks[block], None)?;
        if own.sides().next().is_none() {
            numbers[block] = written.values;
            continue;
        }
        let before = item.sibling.or(item.latest.filter(|_| runs_on[block]));
        // The sides between them deleted the items that started its list anew.
        let is_cut_off = before.is_some_and(|before| {
            let mut pairs = own.sides.into_iter().zip(versions(before).sides);
            pairs.all(|(own, before)| own.zip(before).is_some_and(|(own, before)| own.run != before.run))
        });
        // Nobody parted it from the item above, so it cannot start a list.
        let above = items.0[..block].iter().rposition(Option::is_some);
        let follows = |side: usize| {
            own.sides[side]
                .and_then(|item| item.sibling)
                .is_some_and(|sibling| above.and_then(|above| in_side[side][above]) == Some(sibling))
        };
        if before.is_none() && follows(0) && follows(1) {
            return None;
        }
        let number = |block: Option<usize>| block.map(|block| numbers[block].as_slice());
        let mut values = prefix(own, number(item.parent), number(item.latest))?;
        values.push(count(own, number(before).map(|before| split(before).1), is_cut_off)?);
        let label = &own.styled().filter(|side| side.label.values.len() == values.len())?.label;
        let text = if label.values == values { label.written().to_owned() } else { label.with(&values)? };
        if text != written.written() {
            replacements.push((written.span, text));
        }
        numbers[block] = values;
    }
    Some(replacements)
}

/// The 7 of `7.2`.
fn prefix(own: Versions, parent: Option<&[u32]>, latest: Option<&[u32]>) -> Option<Vec<u32>> {
    let decider = own.decider(|a, b| a.prefix == b.prefix)?;
    Some(match (&decider.prefix, latest) {
        (Prefix::Parent, _) => parent?.to_vec(),
        (Prefix::Within(rest), _) => [parent?, rest].concat(),
        (Prefix::Latest(step), Some(latest)) => {
            let mut prefix = split(latest).0.to_vec();
            *prefix.last_mut()? += step;
            prefix
        }
        (Prefix::Latest(_), None) => return None,
        (Prefix::Own(prefix), _) => prefix.clone(),
    })
}

/// The 2 of `7.2`, given the number before it.
fn count(own: Versions, before: Option<u32>, is_cut_off: bool) -> Option<u32> {
    let value = |item: &Item| split(&item.label.values).1;
    let settled = || own.decider(|a, b| split(&a.label.values).1 == split(&b.label.values).1).map(value);
    let last = before.unwrap_or(0);
    match own.decider(|a, b| a.step == b.step).map(|side| side.step) {
        Some(Step::Next) if !is_cut_off => Some(last + 1),
        Some(Step::Next) => None,
        Some(Step::Same) => before.or_else(settled),
        Some(Step::Restart(value)) => Some(value),
        // A gap that both sides carried along keeps its width.
        Some(step @ Step::Gap(width))
            if own.base.is_some() && own.base.into_iter().chain(own.sides()).all(|item| item.step == step) =>
        {
            Some(last + width)
        }
        // Any other leads up to a number that was chosen, unless both sides moved that.
        _ => {
            let is_moved = |side: &Item| own.base.is_some_and(|base| value(base) != value(side));
            settled().filter(|&value| value > last && own.sides().filter(|side| is_moved(side)).count() < 2)
        }
    }
}
