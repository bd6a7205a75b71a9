//! Words that one side wrote in surroundings that the other side changed. They merge cleanly, but only a reader can tell
//! whether they still mean the same, so their block is listed for review.

use super::content::Contents;
use super::disputes::Disputes;
use super::identity::Nodes;
use super::notes::note_id;
use super::reading::Reading;
use super::rivals::STEM;
use super::version::Version;
use crate::compare::{Edit, is_negation};
use crate::document::BlockKind;
use crate::document::references::{is_keyword, is_listed};
use crate::merge::draft::Draft;
use crate::merge::likeness::common;
use crate::merge::prose::ends_sentence;
use crate::merge::sides::{BASE, MergeSide, SIDES, VersionId};
use crate::span::{Change, Slice};
use std::iter::successors;

/// How many blocks away a sibling is looked for, and how many edits of a block are looked at.
const NEAR: usize = 256;
/// In bytes. Reading a longer block again for each item under it would be slow, so any edit to it counts.
const LONGEST_TITLE: usize = 512;

/// Words that name a place by its order.
#[derive(Clone, Copy)]
struct Terms {
    /// Only beside "clause", "step" or the like, or after "as" or "see": not in "Click Next" or "above 2 GB".
    paired: &'static str,
    alone: &'static str,
    unspaced: &'static str,
}

const BACKWARDS: Terms = Terms {
    paired: "preceding previous foregoing above vorstehende vorstehenden vorherigen vorigen précédent précédente anterior",
    alone: "ditto ibid idem",
    unspaced: "前条 前項 前项 前款 上一条 同上",
};
const FORWARDS: Terms = Terms {
    paired: "following next below nachstehende nachstehenden folgenden suivant suivante siguiente",
    alone: "",
    unspaced: "次条 次項 下一条",
};
const OF_A_PAIR: Terms =
    Terms { paired: "", alone: "former latter erstere letztere", unspaced: "前者 后者 後者" };

impl Terms {
    fn count_in(self, text: &str) -> usize {
        let (mut count, mut last) = (self.unspaced.split(' ').filter(|&term| text.contains(term)).count(), "");
        for word in text.split(|next: char| !next.is_alphabetic()).filter(|word| !word.is_empty()) {
            let is_pair = (is_listed(self.paired, word) && (is_listed("as see", last) || is_keyword(last)))
                || (!last.is_empty() && is_listed(self.paired, last) && is_keyword(word));
            (count, last) = (count + usize::from(is_pair || is_listed(self.alone, word)), word);
        }
        count
    }
}

/// A node that `side` added or edited, and its first block in the result.
#[derive(Clone, Copy)]
struct Case<'a> {
    nodes: &'a Nodes,
    contents: &'a Contents,
    result: &'a Reading,
    node: usize,
    side: MergeSide,
    block: usize,
}

const RULES: [fn(&Case) -> bool; 7] = [
    left_by_its_lead,
    after_deleted_sentence,
    no_longer_last,
    under_another_title,
    refiled_entry,
    names_a_place_by_order,
    names_one_of_a_pair,
];

pub(super) fn list(nodes: &Nodes, contents: &Contents, disputes: &Disputes, result: &Reading, draft: &mut Draft) {
    for &(span, node) in draft.nodes.iter().filter(|&&(_, node)| !disputes.has(node)) {
        let Some(blocks) = result.blocks[node] else { continue };
        for side in SIDES {
            let case = Case { nodes, contents, result, node, side, block: blocks.start };
            let is_written = case.is_new() || (contents.is_edited[node][side] && !case.is_shared());
            if is_written && RULES.iter().any(|rule| rule(&case)) {
                draft.review.push(span);
            }
        }
    }
}

impl Case<'_> {
    fn is_new(&self) -> bool {
        let own = self.nodes.get(self.node);
        own.is_in(self.side) && !own.is_in(BASE) && !own.is_in(self.side.other())
    }

    /// Both sides have it in the same words.
    fn is_shared(&self) -> bool {
        self.nodes.key(self.node, self.side) == self.nodes.key(self.node, self.side.other())
    }

    /// A clause, an entry, a note or a heading does. But a heading with no marks is a guess, and may be any short line.
    fn stands_alone(&self) -> bool {
        let Case { nodes, node, side, .. } = *self;
        let own = nodes.block(node, side);
        own.label.is_some()
            || nodes.is_entry(node, side)
            || note_id(&nodes.version(side).doc, nodes.blocks(node, side).start).is_some()
            || (own.kind == BlockKind::Heading && own.body_start > own.span.start)
            || nodes.version(side).is_marked_as_title(nodes.blocks(node, side).start)
    }

    /// Whether the side has more of these words in it than the base has.
    fn has_gained(&self, terms: Terms) -> bool {
        let Case { nodes, node, .. } = *self;
        let count = |version: VersionId| terms.count_in(&nodes.text(version)[nodes.span(node, version, Version::body)]);
        count(self.side.into()) > count(BASE)
    }

    /// Whether it, or anything that it is under, has another sibling after it or before it than its writer gave it.
    fn has_other_neighbour(&self, is_after: bool) -> bool {
        let Case { nodes, result, side, .. } = *self;
        successors(Some(self.node), |&node| nodes.parent(node, side)).any(|node| {
            let was = sibling(nodes.version(side), nodes.blocks(node, side).start, is_after);
            let is = result.blocks[node].and_then(|blocks| sibling(&result.version, blocks.start, is_after));
            was.map(|block| nodes.at(side, block)) != is.and_then(|block| result.nodes[block])
        })
    }
}

fn sibling(version: &Version, block: usize, is_after: bool) -> Option<usize> {
    let parent = version.parent(block);
    let others = (1..NEAR).map(|step| if is_after { block + step } else { block.wrapping_sub(step) });
    let mut inside = others.take_while(|&other| version.parents.get(other) >= Some(&parent));
    inside.find(|&other| version.parent(other) == parent)
}

/// "— Ada Lovelace" was added after a quotation, which the other side moved or deleted.
fn left_by_its_lead(case: &Case) -> bool {
    let Case { nodes, result, node, side, block, .. } = *case;
    let has_left = |lead: usize| {
        lead < nodes.in_base
            && !nodes.stays(lead, side.other())
            && block.checked_sub(1).and_then(|above| result.nodes[above]) != Some(lead)
    };
    case.is_new() && !case.stands_alone() && nodes.beside(node, side, false).is_some_and(has_left)
}

/// "The charge is £10." was added after "Bikes can be hired.", which the other side deleted.
fn after_deleted_sentence(case: &Case) -> bool {
    let Case { nodes, contents, node, side, .. } = *case;
    let changes = |side: MergeSide| {
        nodes.match_of(side, nodes.blocks(node, BASE).start).changes.iter().take(NEAR).map(|edit| edit.change)
    };
    let follows_deleted = |added: Change| {
        changes(side.other()).any(|Change { old, new }| {
            new.is_empty() && old.end.abs_diff(added.old.start) <= 1 && ends_sentence(&nodes.text(BASE)[old])
        })
    };
    let is_sentence = |added: &Change| added.old.is_empty() && ends_sentence(&nodes.text(side)[added.new]);
    contents.is_edited[node][side.other()] && changes(side).filter(is_sentence).any(follows_deleted)
}

/// Signatures were added at the very end, and the other side added a section there or moved the last one up.
fn no_longer_last(case: &Case) -> bool {
    let Case { nodes, result, node, side, block, .. } = *case;
    let is_added = |node: usize| Case { node, ..*case }.is_new();
    let starts_ending = || {
        nodes.beside(node, side, false).is_some_and(|lead| !is_added(lead))
            && nodes.of[side].slice(nodes.blocks(node, side).start..).iter().all(|&later| is_added(later))
    };
    !case.stands_alone()
        && starts_ending()
        && result.nodes.slice(block..).iter().flatten().any(|&later| !is_added(later))
}

/// "Rats" was added under "Banned pets", which the other side deleted, or gave a title with none of its words. An item also
/// minds a new "not" there, and any word that went, unless a heading only respelt it.
fn under_another_title(case: &Case) -> bool {
    let Case { nodes, contents, node, side, .. } = *case;
    let Some(title) = nodes.parent(node, side).filter(|&title| case.is_new() && title < nodes.in_base) else {
        return false;
    };
    let (other, is_item) = (side.other(), nodes.block(node, side).kind == BlockKind::Item);
    if !contents.is_edited[title][other] {
        return !nodes.is_in(title, other);
    } else if nodes.spans(title, Version::body).iter().any(|span| span.len() > LONGEST_TITLE) {
        return is_item;
    }
    let takes_a_word = |edit: &Edit| {
        let (old, new) = (&nodes.text(BASE)[edit.change.old], &nodes.text(other)[edit.change.new]);
        let is_respelt = old.bytes().zip(new.bytes()).take_while(|(a, b)| a.eq_ignore_ascii_case(b)).count() >= STEM;
        old.contains(char::is_alphabetic) && !(is_respelt && nodes.block(title, side).kind == BlockKind::Heading)
    };
    let (was, is) = (nodes.words(title, BASE), nodes.words(title, other));
    let negations = |words: &[u64]| words.iter().filter(|&&word| is_negation(word)).count();
    let has_other_sense = || {
        negations(&was) != negations(&is)
            || (was != is && nodes.match_of(other, nodes.blocks(title, BASE).start).changes.iter().any(takes_a_word))
    };
    !Case { node: title, ..*case }.is_shared() && (common(&was, &is) == 0 || (is_item && has_other_sense()))
}

/// "Dogs" became "Dogs and cats", and the other side took it from "Allowed" to "Banned".
fn refiled_entry(case: &Case) -> bool {
    let Case { nodes, node, side, .. } = *case;
    !case.is_new()
        && nodes.is_entry(node, side)
        && nodes.is_moved_alone(node, side.other())
        && nodes.parent(node, side) != nodes.parent(node, side.other())
}

/// A new "the preceding clause" or "Same as above" has another one before it now.
fn names_a_place_by_order(case: &Case) -> bool {
    (case.has_other_neighbour(false) && case.has_gained(BACKWARDS))
        || (case.has_other_neighbour(true) && case.has_gained(FORWARDS))
}

/// A new "the latter" is in or after a block that the other side edited, perhaps to swap the two.
fn names_one_of_a_pair(case: &Case) -> bool {
    let Case { nodes, contents, node, side, .. } = *case;
    let is_edited = |node: usize| contents.is_edited[node][side.other()];
    (is_edited(node) || nodes.beside(node, side, false).is_some_and(is_edited)) && case.has_gained(OF_A_PAIR)
}
