//! Whether a side's block is surely the base's block that it was matched with. A block can be known by its words or by its
//! place. Each rule here finds a way in which those two disagree, and names the block that could as well be the one.

use super::content::Contents;
use super::identity::Nodes;
use super::twins::Twin;
use super::version::Version;
use crate::document::BlockKind;
use crate::document::references::is_listed;
use crate::merge::likeness::{common, likeness, sorted_words};
use crate::merge::sides::{BASE, MergeSide, VersionId};
use crate::span::{Change, Slice, Span};
use crate::text::has_digit;

/// How many blocks on either side are tried as a block's other self.
pub(super) const NEAR: usize = 6;
/// A shorter block may differ from an unrelated one in only a word.
const FEW_WORDS: usize = 12;
/// How many are tried where a whole section may lie between the two.
const LONGEST_SECTION: usize = 64;
/// So many deleted blocks are searched for a twin.
const MAX_DELETED: usize = 1000;
/// A block that was written where another left could be that one edited, if it is so like it, in percent.
pub(super) const MIN_LIKENESS: usize = 60;
/// The same where a false alarm costs little, as for a block that the other side deleted.
pub(super) const MIN_REWRITTEN_LIKENESS: usize = 40;
/// In bytes, on either side of an edit.
const KEPT_AROUND: usize = 16;
/// In bytes. Two names that start with so much in common are one, respelt.
pub(super) const STEM: usize = 4;
/// The headings of a first column that only counts the rows.
const COUNT_HEADINGS: &str = "no nr num number id pos ref step item rank line order clause";

/// What the other side did to the block. If it did nothing, it does not matter which block is which.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Touch {
    /// It edited or deleted it.
    Changed,
    /// It added something under it, or a reference to it.
    BuiltOn,
}

/// A node that the base and `side` both have.
#[derive(Clone, Copy)]
pub(super) struct Case<'a> {
    pub nodes: &'a Nodes,
    pub contents: &'a Contents,
    pub has_twin: &'a [[bool; 2]],
    pub node: usize,
    pub side: MergeSide,
    /// How many blocks on either side are tried as its other self.
    pub reach: usize,
}

type Rule = fn(&Case) -> Option<usize>;

/// These go by the block's own words. A rule gives the node itself if nothing is left to know it by.
const BY_WORDS: [Rule; 5] = [renamed_row, rewritten, moved_and_reworded, lookalike, copy];
const BY_PLACE: [Rule; 4] = [successor, lookalike_in_either_section, retitled_section, lead_of_twin];

/// A node that this one could be taken for.
pub(super) fn find(case: &Case, touch: Touch) -> Option<usize> {
    let may_differ = touch == Touch::Changed || case.contents.is_edited[case.node][case.side];
    // A heading with a new title still holds its section.
    let counts = |&rival: &usize| touch == Touch::Changed || rival != case.node || case.kind() != BlockKind::Heading;
    let by_words = may_differ.then(|| case.by_words()).flatten().filter(counts);
    by_words.or_else(|| BY_PLACE.iter().find_map(|rule| rule(case)))
}

impl Case<'_> {
    fn by_words(&self) -> Option<usize> {
        // A row may differ only in its columns.
        let is_recut =
            self.kind() == BlockKind::Row && !self.contents.is_edited[self.node][self.side] && !self.is_same();
        (self.is_one_to_one() && !is_recut).then(|| BY_WORDS.iter().find_map(|rule| rule(self)))?
    }

    fn is_one_to_one(&self) -> bool {
        self.nodes.blocks(self.node, BASE).len() + self.nodes.blocks(self.node, self.side).len() == 2
            && self.nodes.in_base > 1
    }

    fn kind(&self) -> BlockKind {
        self.nodes.block(self.node, BASE).kind
    }

    fn is_same(&self) -> bool {
        self.nodes.key(self.node, BASE) == self.nodes.key(self.node, self.side)
    }

    fn words(&self, version: impl Into<VersionId>) -> Vec<u64> {
        self.nodes.words(self.node, version)
    }

    fn parent(&self, version: impl Into<VersionId>) -> Option<usize> {
        self.nodes.parent(self.node, version)
    }

    fn keeps_half(&self) -> bool {
        let (was, is) = (self.words(BASE), self.words(self.side));
        common(&was, &is) >= was.len().min(is.len()).div_ceil(2)
    }

    /// The first other node of its kind that passes `test`, within `reach` of `centre` in the base or in the side. The test
    /// takes the node, its version and the opposite one.
    fn search(
        &self,
        centre: &dyn Fn(VersionId) -> Option<usize>,
        reach: usize,
        test: &dyn Fn(usize, VersionId, VersionId) -> bool,
    ) -> Option<usize> {
        let nodes = self.nodes;
        for (version, opposite) in [(self.side.into(), BASE), (BASE, self.side.into())] {
            let Some(centre) = centre(opposite).filter(|&centre| nodes.is_in(centre, version)) else {
                continue;
            };
            let (at, all) = (nodes.blocks(centre, version).start, &nodes.of[version]);
            for &other in all.slice(at.saturating_sub(reach)..all.len().min(at + reach + 1)) {
                let is_of_its_kind = nodes.block(other, version).kind == nodes.block(self.node, version).kind;
                if other != self.node && is_of_its_kind && test(other, version, opposite) {
                    return Some(other);
                }
            }
        }
        None
    }

    /// The same among the nodes that have its parent, or the one that it has in the opposite version.
    fn search_siblings(&self, test: &dyn Fn(usize, VersionId, VersionId) -> bool) -> Option<usize> {
        let is_sibling = |other: usize, version: VersionId, opposite: VersionId| {
            let parent = self.nodes.parent(other, version);
            (parent == self.parent(BASE) || parent == self.parent(self.side)) && test(other, version, opposite)
        };

        self.search(&|_| Some(self.node), self.reach, &is_sibling).or_else(|| self.search_former_section(&is_sibling))
    }

    /// The same around the parent that it has in the opposite version, if that is another.
    fn search_former_section(&self, test: &dyn Fn(usize, VersionId, VersionId) -> bool) -> Option<usize> {
        (self.parent(BASE) != self.parent(self.side))
            .then(|| self.search(&|opposite| self.parent(opposite), LONGEST_SECTION, test))?
    }

    /// The nearest node above it in a version that passes `test`.
    fn above(&self, version: VersionId, test: &dyn Fn(usize) -> bool) -> Option<usize> {
        let above = self.nodes.of[version].slice(..self.nodes.blocks(self.node, version).start);
        above.iter().rev().take(LONGEST_SECTION).copied().find(|&node| test(node))
    }
}

/// "Bob" may have made way for "Dev", who pays the same fee. Under "No." a row keeps its words and gets a new number, but
/// under "Week" it may well have kept its number and got another week's words.
fn renamed_row(case: &Case) -> Option<usize> {
    let Case { nodes, node, side, .. } = *case;
    let (base, version, at) = (nodes.version(BASE), nodes.version(side), nodes.blocks(node, side).start);
    let head = base.head(nodes.blocks(node, BASE).start).filter(|_| case.kind() == BlockKind::Row)?;
    let (name, is) = (*base.values(nodes.blocks(node, BASE).start).first()?, version.values(at));
    let is_renamed = if has_digit(name) {
        let heading = base.values(head).first()?.trim_matches(|mark: char| !mark.is_alphabetic());
        let mut near = (at.saturating_sub(LONGEST_SECTION)..version.parents.len()).take(2 * LONGEST_SECTION);
        !(heading.is_empty() || is_listed(COUNT_HEADINGS, heading) || is.contains(&name))
            && (nodes.is_moved(node, side) || near.any(|row| version.values(row).first() == Some(&name)))
    } else {
        let stem = name.as_bytes().slice(..name.len().min(STEM));
        let is_respelt =
            |cell: &&str| cell.as_bytes().get(..stem.len()).is_some_and(|own| own.eq_ignore_ascii_case(stem));
        !is.iter().any(is_respelt) && common(&sorted_words(name), &case.words(side)) == 0
    };
    is_renamed.then_some(node)
}

/// "Call Al" became "Email Cy".
fn rewritten(case: &Case) -> Option<usize> {
    let Case { nodes, node, side, .. } = *case;
    let is_harmless = || case.contents.is_edited[node][side.other()] && suits_any_wording(nodes, node, side);
    (case.kind() != BlockKind::Row && !case.keeps_half() && !is_harmless()).then_some(node)
}

/// "Keep the garden in order" is gone, and "Keep the boiler in order" is new at the end.
fn moved_and_reworded(case: &Case) -> Option<usize> {
    let (Case { nodes, node, side, .. }, was) = (*case, case.words(BASE));
    let is_reworded = case.contents.is_edited[node][side] && common(&was, &case.words(side)) < was.len();
    (case.kind() != BlockKind::Row && was.len() < FEW_WORDS && is_reworded && nodes.is_moved_alone(node, side))
        .then_some(node)
}

/// It was edited, and a neighbour is as like what it was. Or the Buyer's clause was made longer and copied for the Seller, so
/// that the copy is the more like.
fn lookalike(case: &Case) -> Option<usize> {
    let (nodes, was, is) = (case.nodes, case.words(BASE), case.words(case.side));
    let (least, kept) = (likeness(&was, &is), common(&was, &is));
    let is_as_like = |other: usize, version: VersionId, opposite: VersionId| {
        let (wanted, words) = (if version == BASE { &is } else { &was }, nodes.words(other, version));
        let alike = likeness(wanted, &words);
        if nodes.is_in(other, opposite) {
            alike >= least && likeness(&words, &nodes.words(other, opposite)) <= alike.min(99)
        } else {
            alike >= least || (alike >= MIN_REWRITTEN_LIKENESS && common(wanted, &words) >= kept)
        }
    };
    (!case.is_same()).then(|| case.search_siblings(&is_as_like))?
}

/// A twin of it came or went. Of two copies under the new titles "Linux" and "Windows", neither is the original.
fn copy(case: &Case) -> Option<usize> {
    let Case { nodes, node, side, .. } = *case;
    case.is_same().then_some(())?;
    let is_copy = |other: usize, version: VersionId, opposite: VersionId| {
        !nodes.is_in(other, opposite) && nodes.key(other, version) == nodes.key(node, version)
    };
    let lead = case.above(side.into(), &|above| nodes.block(above, side).kind != BlockKind::Code);
    if lead.is_some_and(|lead| lead >= nodes.in_base && nodes.version(side).is_title(nodes.blocks(lead, side).start)) {
        return case.search(&|_| Some(node), LONGEST_SECTION, &is_copy);
    }
    let has_same_neighbours =
        [false, true].iter().all(|&is_after| nodes.beside(node, BASE, is_after) == nodes.beside(node, side, is_after));
    case.search_siblings(&|other, version, opposite| {
        let next_key = |node: usize| nodes.beside(node, version, true).map(|next| nodes.key(next, version));
        is_copy(other, version, opposite) && (!has_same_neighbours || next_key(other) == next_key(node))
    })
}

/// "Fee 10, fee 20" became "fee 20, fee 30": the second did not move up.
fn successor(case: &Case) -> Option<usize> {
    let Case { nodes, node, side, .. } = *case;
    let before =
        nodes.beside(node, BASE, false).filter(|&before| nodes.is_moved(node, side) && nodes.is_in(before, side))?;
    let next = nodes.beside(before, side, true).filter(|&next| next >= nodes.in_base && case.is_one_to_one())?;
    (likeness(&case.words(BASE), &nodes.words(next, side)) >= MIN_LIKENESS).then_some(next)
}

/// "It seats 12" seems to have gone from "Oak Room" to "Elm Room", and "It seats 30" came or went in either: two figures
/// changed, and nothing moved.
fn lookalike_in_either_section(case: &Case) -> Option<usize> {
    let nodes = case.nodes;
    // A new heading above it is no sign that anything moved.
    (case.kind() != BlockKind::Row && case.is_one_to_one() && case.parent(case.side) < Some(nodes.in_base))
        .then_some(())?;
    case.search_former_section(&|other, version, opposite| {
        let section = case.parent(opposite);
        nodes.parent(other, version) == section
            && !(nodes.is_in(other, opposite) && nodes.parent(other, opposite) == section)
            && likeness(&case.words(opposite), &nodes.words(other, version)) >= MIN_LIKENESS
    })
}

/// "Monday" is gone, and its menu stands under a new "Wednesday" further down. That may be another day's menu.
fn retitled_section(case: &Case) -> Option<usize> {
    let Case { nodes, side, .. } = *case;
    let is_heading = |node: usize, version: VersionId| nodes.block(node, version).kind == BlockKind::Heading;
    let old = case.parent(BASE).filter(|&old| is_heading(old, BASE))?;
    let new = case.parent(side).filter(|&new| is_heading(new, side.into()))?;
    let (was, is) = (nodes.words(old, BASE), nodes.words(new, side));
    let is_retitled = (if new == old { case.contents.is_edited[old][side] } else { new >= nodes.in_base })
        && common(&was, &is) < was.len().min(is.len());
    let title_above = |node: usize, version: VersionId, opposite: VersionId| {
        Case { node, ..*case }.above(version, &|above| is_heading(above, version) && nodes.is_in(above, opposite))
    };
    let is_elsewhere = || match nodes.is_in(old, side) && old != new {
        true => nodes.blocks(old, side).start > nodes.blocks(new, side).start,
        false => {
            let titles = [title_above(old, BASE, side.into()), title_above(new, side.into(), BASE)];
            titles[0] != titles[1]
                && titles.into_iter().flatten().chain([case.node]).any(|node| nodes.is_moved(node, side))
        }
    };
    (is_retitled && nodes.beside(old, BASE, true) == nodes.beside(new, side, true) && is_elsewhere()).then_some(new)
}

/// A twin is known by what it is under, and by the nearest text above that has no twin, such as a question in bold. So those
/// must be known too.
fn lead_of_twin(case: &Case) -> Option<usize> {
    let Case { nodes, node, side, .. } = *case;
    let is_twin = |node: usize| case.has_twin[nodes.blocks(node, BASE).start][Twin::Anywhere];
    let is_unsure = |node: usize| {
        let lead = Case { node, reach: LONGEST_SECTION, ..*case };
        !lead.is_same() && (!lead.keeps_half() || lead.by_words().is_some())
    };
    is_twin(node).then_some(())?;
    let title = case.above(BASE, &|above| !is_twin(above));
    let title =
        title.filter(|&title| matches!(nodes.block(title, BASE).kind, BlockKind::Heading | BlockKind::Paragraph));
    let is_replaced = nodes.beside(node, side, false) >= Some(nodes.in_base);
    if title.is_some_and(|title| if nodes.is_in(title, side) { is_unsure(title) } else { is_replaced }) {
        return title;
    }
    let parent = case.parent(BASE)?;
    if !nodes.is_in(parent, side) {
        return (case.parent(side) >= Some(nodes.in_base)).then_some(parent);
    }
    // Two equal sentences may have been taken from their sections to make one for all.
    let mut deleted = (0..nodes.in_base).filter(|&own| !nodes.is_in(own, side)).take(MAX_DELETED);
    let is_folded =
        case.parent(side) != Some(parent) && deleted.any(|own| nodes.key(own, BASE) == nodes.key(node, BASE));
    if is_folded || is_unsure(parent) { Some(parent) } else { lead_of_twin(&Case { node: parent, ..*case }) }
}

/// Whether the other side's edits hold even if `side` wrote a new block in this one's place, as a translator does: each is
/// amid text that was kept, such as a link's target, or adds lines at the end.
fn suits_any_wording(nodes: &Nodes, node: usize, side: MergeSide) -> bool {
    let (texts, spans) = (nodes.texts(), nodes.spans(node, Version::body));
    let other = nodes.match_of(side.other(), nodes.blocks(node, BASE).start);
    let suits = |Change { old, new }: Change| {
        let around = Span::new(old.start.saturating_sub(KEPT_AROUND), old.end + KEPT_AROUND).within(spans[BASE]);
        let around = texts[BASE].as_bytes().slice(around.range());
        let is_kept = around.len() > KEPT_AROUND
            && texts[side][spans[side]].as_bytes().windows(around.len()).any(|own| own == around);
        let adds_lines = texts[side.other()].slice(..new.start).trim_end_matches([' ', '>']).ends_with('\n');
        is_kept || (old == Span::at(spans[BASE].end) && adds_lines)
    };
    other.is_paired() && !other.restyled && other.changes.iter().all(|edit| suits(edit.change))
}
