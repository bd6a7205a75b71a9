//! Merging the order of the nodes. What a side left in place keeps the base's order, and each run of nodes that it added
//! or moved goes into a gap of that.

use super::disputes::{Disputes, PLACE};
use super::identity::Nodes;
use super::neighbours::{Arrival, doubt_neighbours};
use super::notes;
use crate::document::BlockKind;
use crate::lists::{Gather, PushAll};
use crate::merge::likeness::likeness;
use crate::merge::sides::{BASE, MergeSide, OURS, SIDES, THEIRS, per_side};
use crate::sequence::heaviest_chain;
use crate::sort::Order as _;
use crate::span::{Slice, Span};
use crate::text::mix;
use rustc_hash::FxHashMap;

/// Two additions at one place are one, with a conflict inside, if they have so many words and are so alike, in percent.
const MIN_ALIKE_WORDS: usize = 8;
const MIN_LIKENESS: usize = 70;
/// Worth more than any likeness.
const SAME_WORDS: usize = 101;
const SAME_NODE: usize = 200;
/// Each addition is tried against the other side's that are this near to its own place in the run.
const BAND: usize = 24;
/// The same addition under different parents is a coincidence, unless it has this many words.
const MIN_TELLING_WORDS: usize = 4;

pub(super) struct Order {
    /// The node of each place where one may be written.
    pub slots: Vec<usize>,
    /// By node and version, its slot.
    pub own: Vec<[Option<usize>; 3]>,
    /// By node, its slot if no side is preferred. It is not written there if a side deleted it, and nobody disputes that.
    pub homes: Vec<Option<usize>>,
}

/// Nodes that a side added or moved, between two that it left in place.
struct Run {
    /// The gaps of the base that it could stand in. There are several if the side took nodes away from there.
    gaps: Span,
    /// Each node, and the sides that have it here.
    entries: Vec<(usize, [bool; 2])>,
    /// The node that the other side moved, and that this run goes along with.
    leader: Option<usize>,
    /// It was made one with a run of the other side. Ours then holds the entries of both.
    is_woven: bool,
    /// All its nodes are in one dispute.
    is_disputed: bool,
}

pub(super) fn merge(nodes: &mut Nodes, disputes: &mut Disputes) -> Order {
    let [mut ours, mut theirs] = [runs(nodes, OURS, disputes), runs(nodes, THEIRS, disputes)];
    let mut first = 0;
    for own in ours.iter_mut().filter(|run| run.leader.is_none()) {
        first += theirs.slice(first..).partition_point(|other| other.gaps.end < own.gaps.start);
        let gaps = own.gaps;
        for other in theirs[first..].iter_mut().take_while(|other| other.gaps.start <= gaps.end) {
            if other.leader.is_none() {
                weave(nodes, [own, other], gaps, disputes);
            }
        }
    }
    ours.push_all(theirs.into_iter().filter(|run| !run.is_woven));
    ours.order_by(|run| (run.gaps.end, run.gaps.start));
    unite_elsewhere(nodes, &mut ours);

    let count = nodes.all.len();
    let mut order = Order { slots: Vec::new(), own: vec![[None; 3]; count], homes: vec![None; count] };
    let (mut followers, mut rest) = (vec![None; count], &ours[..]);
    for run in &ours {
        // A node can lead only one run.
        if let Some(earlier) = run.leader.and_then(|leader| followers[leader].replace(run)) {
            disputes.add(&[earlier.entries[0].0, run.entries[0].0], PLACE);
        }
    }
    for gap in 0..=nodes.in_base {
        let here;
        (here, rest) = rest.split_at(rest.partition_point(|run| run.gaps.end <= gap));
        for run in here {
            for &(node, sides) in &run.entries {
                SIDES
                    .into_iter()
                    .filter(|&side| sides[side])
                    .for_each(|side| order.own[node][side] = Some(order.slots.len()));
                order.slots.push(node);
                let follower = run.leader.is_none().then(|| followers[node].take()).flatten();
                let mut carried = vec![follower.map_or(&[][..], |run| &run.entries[..])];
                while let Some(entries) = carried.pop() {
                    let [(follower, _), later @ ..] = entries else { continue };
                    order.homes[*follower] = Some(order.slots.len());
                    order.slots.push(*follower);
                    carried.push(later);
                    carried.push_all(followers[*follower].take().map(|run| &run.entries[..]));
                }
            }
        }
        if gap < nodes.in_base {
            let slot = Some(order.slots.len());
            SIDES.into_iter().filter(|&side| nodes.stays(gap, side)).for_each(|side| order.own[gap][side] = slot);
            order.own[gap][BASE] = slot;
            order.slots.push(gap);
        }
    }
    for node in 0..count {
        let [ours, theirs, base] = order.own[node];
        let side = match per_side(|side| nodes.is_moved_alone(node, side)) {
            _ if theirs.is_none() || (theirs == base && ours.is_some()) || theirs == ours => OURS,
            _ if ours.is_none() || ours == base => THEIRS,
            [false, true] => THEIRS,
            [true, false] => OURS,
            _ => {
                disputes.add(&[node], PLACE);
                OURS
            }
        };
        order.homes[node] = order.homes[node].or(order.own[node][side]);
    }
    bind_families(nodes, disputes);
    order
}

fn runs(nodes: &mut Nodes, side: MergeSide, disputes: &mut Disputes) -> Vec<Run> {
    let (mut runs, mut entries, mut start) = (Vec::new(), Vec::new(), 0);
    let mut sequence = nodes.of[side].clone();
    sequence.dedup();
    sequence.push(nodes.in_base);
    for (position, &node) in sequence.iter().enumerate() {
        if position + 1 < sequence.len() && !(nodes.stays(node, side) && node >= start) {
            nodes.all[node].is_moved[side] = node < nodes.in_base;
            entries.push((node, per_side(|own| own == side)));
            continue;
        }
        let gaps = Span::new(std::mem::replace(&mut start, node + 1), node);
        let Some(&(first, _)) = entries.first() else { continue };
        let leader = leader(nodes, side, first, gaps);
        let added = entries.iter().map(|&(node, _)| node).filter(|&node| node >= nodes.in_base);
        let deleted = gaps.range().filter(|&node| !nodes.is_in(node, side));
        // New blocks that replace deleted ones are decided with those, or a choice could give both the old and the new.
        if let Some(replaced) = deleted.clone().next().filter(|_| added.clone().next().is_some()) {
            added.chain(deleted).for_each(|node| disputes.bind(PLACE, replaced, node));
        }
        let last = entries[entries.len() - 1].0;
        doubt_neighbours(&Arrival { nodes, side, first, last, gaps, is_led: leader.is_some() }, disputes);
        leader.into_iter().for_each(|leader| entries.iter().for_each(|&(node, _)| disputes.bind(PLACE, leader, node)));
        runs.push(Run { gaps, entries: std::mem::take(&mut entries), leader, is_woven: false, is_disputed: false });
    }
    runs
}

/// The node before a side's run, if the other side moved it along with the node after the run, or with what the run's
/// `first` node is under.
fn leader(nodes: &Nodes, side: MergeSide, first: usize, gaps: Span) -> Option<usize> {
    let other = side.other();
    let is_shared = |&node: &usize| nodes.stays(node, side) && nodes.is_in(node, other);
    let before = (0..gaps.start).rev().take(BAND).find(is_shared).filter(|&node| nodes.is_moved(node, other))?;
    let after = (gaps.end..nodes.in_base).take(BAND).find(is_shared).filter(|&node| nodes.is_moved(node, other));
    let next = std::iter::successors(nodes.beside(before, other, true), |&node| nodes.beside(node, other, true));
    let is_inside = after.is_some() && next.take(BAND).find(|&node| nodes.stays(node, side)) == after;
    let is_under = nodes.parent(first, side).is_some_and(|parent| {
        let mut above = std::iter::successors(Some(before), |&node| nodes.parent(node, other));
        nodes.is_moved(parent, other) && above.any(|node| node == parent)
    });
    (is_inside || is_under).then_some(before)
}

/// Makes one run of two that may stand in one gap: "A B" and "B C" give "A B C". Where each side has nodes of its own at
/// one place, as in "A B" and "C B", those are disputed. `gaps` are those that ours had at first.
fn weave(nodes: &mut Nodes, [ours, theirs]: [&mut Run; 2], gaps: Span, disputes: &mut Disputes) {
    // What takes the place of as many deleted nodes stands just where those did.
    let is_fixed = |run: &Run, gaps: Span, side: MergeSide| {
        let is_added = |&(node, _): &(usize, _)| node >= nodes.in_base;
        gaps.is_empty()
            || (run.entries.len() <= gaps.len()
                && run.entries.iter().all(is_added)
                && gaps.range().all(|node| !nodes.is_in(node, side)))
    };
    let are_rivals = gaps == theirs.gaps
        || gaps.overlaps(theirs.gaps)
        || !(is_fixed(ours, gaps, OURS) && is_fixed(theirs, theirs.gaps, THEIRS));
    if theirs.is_woven || ours.is_woven {
        let first = ours.entries[0].0;
        for run in [ours, theirs].into_iter().filter(|_| are_rivals) {
            // A long run may meet thousands of short ones.
            let count = if std::mem::replace(&mut run.is_disputed, true) { 1 } else { run.entries.len() };
            run.entries.slice(..count).iter().for_each(|&(node, _)| _ = disputes.add(&[first, node], PLACE));
        }
        return;
    }
    let [own, other] = [&*ours, &*theirs].map(|run| run.entries.iter().map(|&(node, _)| node).gather());
    let shared = alike(nodes, [&own, &other]);
    if shared.is_empty() && !are_rivals {
        return;
    }
    let (mut entries, mut done) = (Vec::new(), [0, 0]);
    for [i, j] in shared.into_iter().chain([[own.len(), other.len()]]) {
        let parts = [own.slice(done[OURS]..i), other.slice(done[THEIRS]..j)];
        let leading = SIDES.into_iter().find(|&side| parts[side.other()].is_empty() || goes_first(nodes, side, parts));
        if leading.is_none() && !parts[OURS].is_empty() {
            disputes.add(&parts.concat(), PLACE);
        }
        for side in if leading == Some(THEIRS) { [THEIRS, OURS] } else { SIDES } {
            entries.push_all(parts[side].iter().map(|&node| (node, per_side(|own| own == side))));
        }
        if let Some((&node, &same)) = own.get(i).zip(other.get(j)) {
            if node != same {
                nodes.unite(node, same);
            }
            entries.push((node, [true; 2]));
        }
        done = [i + 1, j + 1];
    }
    let gaps = Span::new(gaps.start.max(theirs.gaps.start), gaps.end.min(theirs.gaps.end));
    (ours.gaps, ours.entries, ours.is_woven, theirs.is_woven) = (gaps, entries, true, true);
}

/// The places in two runs of what both sides moved there, or added in the same or nearly the same words.
fn alike(nodes: &Nodes, runs: [&[usize]; 2]) -> Vec<[usize; 2]> {
    let [own, other] =
        per_side(|side| runs[side].iter().map(|&node| (nodes.key(node, side), nodes.words(node, side))).gather());
    let mut candidates = Vec::new();
    for (i, (key, words)) in own.iter().enumerate() {
        for (j, (other_key, other_words)) in other.iter().enumerate().take(i + BAND).skip(i.saturating_sub(BAND)) {
            let pair @ [a, b] = [runs[OURS][i], runs[THEIRS][j]];
            let kinds = per_side(|side| nodes.block(pair[side], side).kind);
            let is_prose = words.len() >= MIN_ALIKE_WORDS && !matches!(kinds[OURS], BlockKind::Row | BlockKind::Code);
            let worth = match () {
                () if a == b => SAME_NODE,
                () if a.min(b) < nodes.in_base || kinds[OURS] != kinds[THEIRS] => 0,
                () if key == other_key => SAME_WORDS,
                () if is_prose => likeness(words, other_words),
                () => 0,
            };
            candidates.push_all((worth >= MIN_LIKENESS).then_some((i, j, worth * words.len() + 1)));
        }
    }
    let chain: Vec<_> =
        heaviest_chain(&candidates).into_iter().map(|chosen| [candidates[chosen].0, candidates[chosen].1]).gather();
    // Two different additions may well share a fence, a brace or a table's head.
    let is_leaf = |node: usize, side: MergeSide| {
        nodes.beside(node, side, true).is_none_or(|next| nodes.parent(next, side) != Some(node))
    };
    let is_telling =
        |&[i, j]: &[usize; 2]| !own[i].1.is_empty() && is_leaf(runs[OURS][i], OURS) && is_leaf(runs[THEIRS][j], THEIRS);
    if chain.len() == own.len().min(other.len()) || chain.iter().any(is_telling) { chain } else { Vec::new() }
}

/// Whether one side's part must come before the other's, though they are at one place. It does if it still belongs to what
/// is above, while the other starts a new section, item or block of code; and rows that were only sorted go
/// before rows that were added. New notes go in the order of their calls.
fn goes_first(nodes: &Nodes, side: MergeSide, parts: [&[usize]; 2]) -> bool {
    let depth = |node: usize, side: MergeSide| {
        let block = nodes.block(node, side);
        let is_row = nodes.parent(node, side).is_some_and(|parent| nodes.block(parent, side).kind == BlockKind::Row);
        let indent = if block.kind == BlockKind::Code { nodes.indent(node, side) } else { 0 };
        (block.kind != BlockKind::Heading, block.level + usize::from(is_row) + indent)
    };
    let (own, other) = (parts[side], parts[side.other()]);
    if let Some((own, other)) = notes::rank(nodes, side, own).zip(notes::rank(nodes, side.other(), other)) {
        return own < other;
    }
    let is_deeper = |&node: &usize| depth(node, side) > depth(other[0], side.other());
    let is_sorted = |&node: &usize| {
        node < nodes.in_base && nodes.is_entry(node, side) && depth(node, side) >= depth(other[0], side.other())
    };
    let is_added = |&node: &usize| {
        node >= nodes.in_base && nodes.is_entry(node, side.other()) && depth(node, side.other()) <= depth(own[0], side)
    };
    // A paragraph at the margin ends a list whose items have no blank lines between them.
    let ends_list =
        || nodes.is_tight(other[0], side.other()) && !nodes.is_tight(own[0], side) && nodes.indent(own[0], side) == 0;
    !own.is_empty()
        && ((own.iter().all(is_deeper) && !ends_list()) || (own.iter().all(is_sorted) && other.iter().all(is_added)))
}

/// Takes the same addition, made by both sides in different places, for one node. Its place is then disputed.
fn unite_elsewhere(nodes: &mut Nodes, runs: &mut [Run]) {
    let slot = |nodes: &Nodes, node: usize, side: MergeSide| {
        let count = nodes.words(node, side).len();
        let is_telling =
            count >= MIN_TELLING_WORDS && !matches!(nodes.block(node, side).kind, BlockKind::Code | BlockKind::Row);
        let scope = if is_telling { 0 } else { nodes.parent(node, side).map_or(1, |parent| parent as u64 + 2) };
        (node >= nodes.in_base && !nodes.is_in_both(node) && count > 0).then(|| mix(nodes.key(node, side), scope))
    };
    let mut added = FxHashMap::<u64, usize>::default();
    for node in (nodes.in_base..nodes.all.len()).filter(|&node| nodes.is_in(node, OURS)) {
        slot(nodes, node, OURS).into_iter().for_each(|slot| _ = added.insert(slot, node));
    }
    // What the base says already, such as "None.", anybody may say again.
    let mut stock = FxHashMap::<u64, usize>::default();
    (0..nodes.in_base).for_each(|old| _ = stock.insert(nodes.key(old, BASE), old));
    for (node, _) in runs.iter_mut().flat_map(|run| &mut run.entries).filter(|(_, sides)| !sides[OURS]) {
        if let Some(same) = slot(nodes, *node, THEIRS)
            .and_then(|slot| added.remove(&slot))
            .filter(|_| !stock.contains_key(&nodes.key(*node, THEIRS)))
        {
            nodes.unite(same, std::mem::replace(node, same));
        }
    }
}

/// A node is decided with its parent, and a moved one with its neighbour, if one side did the same to both.
fn bind_families(nodes: &Nodes, disputes: &mut Disputes) {
    for (node, own) in nodes.all.iter().enumerate() {
        for side in SIDES.into_iter().filter(|&side| !own.stays(side) && (own.is_in(side) || own.is_in(BASE))) {
            let fate = |node: usize| (nodes.is_in(node, side), nodes.is_in(node, BASE), nodes.is_moved(node, side));
            let parent = nodes.parent(node, if own.is_in(side) { side.into() } else { BASE });
            let before =
                own.is_moved[side].then(|| nodes.beside(node, side, false).filter(|&before| before + 1 == node));
            for kin in [parent, before.flatten()].into_iter().flatten().filter(|&kin| fate(kin) == fate(node)) {
                disputes.bind(PLACE, kin, node);
            }
        }
    }
}
