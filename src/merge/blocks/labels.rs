//! The label that each merged block should have.

use super::identity::Nodes;
use super::reading::Reading;
use crate::compare::is_month;
use crate::document::renumber::{Item, Items, Numbering, Prefix, Step, split};
use crate::document::{Doc, Format};
use crate::lists::Gather;
use crate::merge::draft::Draft;
use crate::merge::sides::{BASE, MergeSide, OURS, SIDES, THEIRS, VersionId, on_both, on_either, per_side, per_version};
use crate::span::{Slice, Span};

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

fn have_same_labels(a: &Doc, b: &Doc, by_level: bool) -> bool {
    let [a, b] = [a, b].map(|doc| doc.blocks.iter().filter(|block| block.label.is_some()));
    a.map(|block| (&block.label, by_level.then_some(block.level)))
        .eq(b.map(|block| (&block.label, by_level.then_some(block.level))))
}

/// The node, and those of its list that a side added, deleted, moved or numbered otherwise.
pub(super) fn disturbers(nodes: &Nodes, node: usize) -> Vec<usize> {
    let parent = |node: usize| nodes.parent(node, nodes.holder(node));
    let disturbs = |&other: &usize| {
        let own = nodes.get(other);
        let labels =
            per_version(|version| own.is_in(version).then(|| nodes.block(other, version).label.as_ref()).flatten());
        let is_changed = |side: MergeSide| labels[side] != labels[BASE] || own.is_moved[side];
        labels != [None; 3] && parent(other) == parent(node) && on_either(is_changed)
    };
    (0..nodes.all.len()).filter(disturbs).chain([node]).gather()
}

/// The labels to replace in the draft, which `reading` is given too, and any node whose label is in doubt.
pub(super) fn corrections(nodes: &Nodes, reading: &mut Reading, draft: &Draft) -> (Vec<(Span, String)>, Option<usize>) {
    let label = |version: VersionId, block: Option<usize>| nodes.version(version).block(block?).label.as_ref();
    let clashes = |origins: &[Option<usize>; 3]| {
        let [ours, theirs, base] = per_version(|version| label(version, origins[version]));
        ours.and(theirs).is_some() && ours != theirs && ours != base && theirs != base
    };
    // A sequence that a side wrote itself needs no putting right, however odd it is.
    let is_a_sides = |&side: &MergeSide| {
        let [own, other, base] = [&nodes.version(side).doc, &nodes.version(side.other()).doc, &nodes.version(BASE).doc];
        // The same labels may have come about by chance, at other levels. In plain text a level is a guess, so there it
        // counts only if both sides changed the labels or their order.
        let is_marked_up = other.format == Format::Markdown && own.format == Format::Markdown;
        let has_moves = nodes.all.iter().any(|node| node.is_moved[side.other()]);
        have_same_labels(own, &reading.version.doc, is_marked_up || has_moves || !have_same_labels(other, base, false))
    };
    if SIDES.iter().any(is_a_sides) && !reading.origins.iter().any(clashes) {
        return (Vec::new(), None);
    }
    // A label that is out of sequence may have been read as part of the block above it.
    let is_labelled = |node: usize| on_both(|side| !nodes.is_in(node, side) || nodes.block(node, side).label.is_some());
    if let Some(&(_, node)) = draft.nodes.iter().find(|&&(_, node)| reading.blocks[node].is_none() && is_labelled(node))
    {
        return (Vec::new(), Some(node));
    }
    let (counted, doubtful) = count_all(nodes, reading, &clashes);
    let mut replacements = Vec::new();
    for (block, level, replacement) in counted {
        let block = &mut reading.version.doc.blocks[block];
        block.level = level;
        if let Some((span, text)) = replacement {
            block.label = Some(text.replace('\\', ""));
            replacements.push((span, text));
        }
    }
    (replacements, doubtful.and_then(|block| reading.nodes[block]))
}

/// A labelled block, its level, and any new text for its label.
type Counted = (usize, usize, Option<(Span, String)>);

/// Also gives the first block whose label is in doubt. The count goes on past it, for the sake of a chosen side.
fn count_all(
    nodes: &Nodes,
    reading: &Reading,
    clashes: &dyn Fn(&[Option<usize>; 3]) -> bool,
) -> (Vec<Counted>, Option<usize>) {
    let (merged, origins) = (&reading.version.doc, &reading.origins);
    let all = nodes.versions.each_ref().map(|version| Items::read(&version.doc, &|_| None));
    let versions = |block: usize| Versions {
        base: all[BASE].get(origins[block][BASE]),
        sides: per_side(|side| all[side].get(origins[block][side])),
    };
    // Out of sequence, the letter (i) passes for a numeral, and for the start of a list of its own.
    let items = Items::read(merged, &|block| {
        let written = Numbering::of(merged, merged.block(block), None)?;
        let item = versions(block).styled().filter(|_| written.is_ambiguous)?;
        // The sides may have the list at different depths. Where one agrees with the draft, that is its depth.
        let level = merged.block(block).level;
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

    let is_counted_plainly = all.iter().all(|items| items.0.iter().flatten().all(|item| item.step == Step::Next));
    let mut numbers = vec![Vec::new(); merged.blocks.len()];
    let (mut counted, mut doubtful) = (Vec::new(), None);
    for (block, item) in items.0.iter().enumerate() {
        let (own, is_clashing) = (versions(block), clashes(&origins[block]));
        let Some((item, written)) = item.as_ref().zip(Numbering::of(merged, merged.block(block), None)) else {
            let is_unlabelled = |side: MergeSide| origins[block][side].is_some() && own.sides[side].is_none();
            // A label that no side took away is no longer read as one.
            let is_lost = own.sides().next().is_some() && !is_unlabelled(OURS) && !is_unlabelled(THEIRS);
            doubtful = doubtful.or((is_clashing || is_lost).then_some(block));
            continue;
        };
        let before = item.sibling.or(item.latest.filter(|_| runs_on[block]));
        // The sides between them deleted the items that started its list anew.
        let is_cut_off = before.is_some_and(|before| {
            let mut pairs = own.sides.into_iter().zip(versions(before).sides);
            pairs.all(|(own, before)| own.zip(before).is_some_and(|(own, before)| own.run != before.run))
        });
        // Nobody parted it from the item above, so it cannot start a list. One side may have restyled the list, though.
        let above = |side: MergeSide| {
            let sibling = own.sides[side]?.sibling?;
            origins.slice(..block).iter().rfind(|above| above[side] == Some(sibling))
        };
        let follows = |side: MergeSide| {
            above(side).is_some_and(|added| {
                origins[block][side.other()].and(added[side.other()]).is_none() || above(side.other()).is_some()
            })
        };
        let number = |block: Option<usize>| block.map(|block| numbers[block].as_slice());
        let last = number(before).map(|before| split(before).1);
        let relabelled = || {
            // Words that somebody typed at a conflict count on as their neighbours do.
            let is_typed = own.sides().next().is_none();
            let own = if is_typed { Versions { base: None, sides: [Some(item), None] } } else { own };
            let mut values = prefix(own, number(item.parent), number(item.latest))?;
            values.push(if is_typed && is_counted_plainly { last.unwrap_or(0) + 1 } else { count(own, last)? });
            let label = &own.styled().filter(|side| side.label.values.len() == values.len())?.label;
            Some((if label.values == values { label.written().to_owned() } else { label.with(&values)? }, values))
        };
        // "1. Mai" may be a date, or "1. March on" an item.
        let is_date = is_month(&merged.text[merged.block(block).body()]) && !is_clashing;
        let label = relabelled().filter(|(text, _)| !is_date || text == written.written());
        let is_next = own.sides().all(|side| side.step == Step::Next);
        if label.is_none() || (is_cut_off && is_next) || (before.is_none() && on_either(follows)) {
            doubtful = doubtful.or(Some(block));
        }
        let (text, values) = label.unwrap_or_else(|| (written.written().into(), written.values.clone()));
        counted.push((block, item.level, (text != written.written()).then_some((written.span, text))));
        numbers[block] = values;
    }
    (counted, doubtful)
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
fn count(own: Versions, before: Option<u32>) -> Option<u32> {
    let value = |item: &Item| split(&item.label.values).1;
    let settled = || own.decider(|a, b| split(&a.label.values).1 == split(&b.label.values).1).map(value);
    let last = before.unwrap_or(0);
    match own.decider(|a, b| a.step == b.step).map(|side| side.step) {
        Some(Step::Next) => Some(last + 1),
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
